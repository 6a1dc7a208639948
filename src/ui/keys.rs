//! Gives keys to widgets, and keeps from the game those that windows take.

use std::cell::Cell;

use super::manager::OpenWindow;
use super::{UiEvent, WidgetInput};
use crate::Result;
use crate::anim::Direction;
use crate::game::Context;
use crate::geom::Vec2;
use crate::input::{Binding, Bindings, Key, Modifiers, Typed};

const MOVES: [(&str, Direction); 4] = [
    ("left", Direction::West),
    ("right", Direction::East),
    ("up", Direction::North),
    ("down", Direction::South),
];
/// What a focused window takes even when it is not modal.
const UI_ACTIONS: [&str; 7] = ["left", "right", "up", "down", "confirm", "cancel", "next"];

/// The key that may repeat. One held since before a window opened must not run through it.
#[derive(Default)]
struct Repeating(Cell<Option<Binding>>);

impl Context {
    /// Lets an action through to the game even while a window has the keyboard: a key for
    /// fullscreen, or for skipping a cutscene.
    pub fn set_global(&mut self, action: &str, is_global: bool) {
        self.global_actions.retain(|known| known != action);
        self.global_actions.extend(is_global.then(|| action.into()));
    }

    /// A click on a window, or the wheel over one, triggers no action.
    pub(super) fn keep_mouse_from_game(&mut self) {
        if self.is_on_top() && self.input.has_new_mouse_press() {
            let hit = self.last_pressed().unwrap_or_else(|| self.hovered().next());
            if hit.is_some_and(|id| self.window_of(id).is_some()) {
                self.input.consume_where(|_, key| matches!(key, Binding::Mouse(_)));
            }
        }
    }

    pub(super) fn route_keys(&mut self) -> Result<()> {
        if !self.is_on_top() {
            return Ok(());
        }
        let active = self.active_window();
        let takes_text = self.focused_caret().is_some();
        let is_modal = active.as_ref().is_some_and(|window| window.is_modal());
        let mut is_used = active.is_some();
        for typed in self.input.typed.clone() {
            // What is left of this tick was not meant for a window that has only just opened.
            if self.active_window().map(|it| it.id) != active.as_ref().map(|it| it.id) {
                break;
            }
            let input = match typed {
                Typed::Key { key, modifiers, is_repeat } => {
                    is_used |= self.take_key(active.as_deref(), key, modifiers, is_repeat)?;
                    continue;
                }
                Typed::Shortcut { letter: 'v', .. } if takes_text => {
                    WidgetInput::Text(self.clipboard_text().unwrap_or_default())
                }
                Typed::Shortcut { letter, .. } => WidgetInput::Shortcut(letter),
                Typed::Text(text) => WidgetInput::Text(text),
                Typed::Compose(text) => WidgetInput::Compose(text),
            };
            self.give(self.focus(), |_| input.clone())?;
        }

        let global = &self.global_actions;
        let is_taken = |bindings: &Bindings, key| {
            let moves_focus = UI_ACTIONS.iter().any(|action| bindings.triggers(key, action));
            (takes_text || is_modal || (is_used && moves_focus))
                && !global.iter().any(|action| bindings.triggers(key, action))
        };
        if takes_text {
            self.input.consume_where(is_taken);
        } else {
            self.input.lend_where(is_taken);
        }
        Ok(())
    }

    /// Returns whether the key moved the focus into a window.
    fn take_key(
        &mut self,
        window: Option<&OpenWindow>,
        key: Binding,
        modifiers: Modifiers,
        is_repeat: bool,
    ) -> Result<bool> {
        let repeating = self.shared_local::<Repeating>();
        if !is_repeat {
            repeating.0.set(window.map(|_| key));
        } else if repeating.0.get() != Some(key) {
            return Ok(false);
        }
        if let (Some(window), Binding::Key(key)) = (window, key) {
            self.stop_glide();
            if self.give_key(window, key, modifiers)? {
                return Ok(false);
            }
        }
        if self.bindings().triggers(key, "next") {
            return Ok(self.cycle_focus(modifiers.shift));
        }
        let Some(window) = window else { return Ok(false) };

        let has_worked_widget = self.give_action(window, key, is_repeat)?;
        let has_opened_window = self.active_window().is_some_and(|it| it.serial > window.serial);
        // A prompt for a key to bind must not take the very press that asked for it.
        let is_global = self.global_actions.iter().any(|it| self.bindings().triggers(key, it));
        if (has_worked_widget || has_opened_window) && !is_global {
            self.input.consume_where(|_, other| other == key);
        }
        Ok(false)
    }

    /// Offers a key as itself. Returns whether a widget consumed it.
    fn give_key(&mut self, window: &OpenWindow, key: Key, modifiers: Modifiers) -> Result<bool> {
        let Some(focus) = self.focus() else { return Ok(false) };
        let edits_by_word = self.focused_caret().is_some() && self.host.edits_by_word;
        let is_for_words = matches!(key, Key::Left | Key::Right | Key::Backspace | Key::Delete);
        if edits_by_word && is_for_words && modifiers.word {
            let by_word = WidgetInput::WordKey(key, modifiers.shift);
            if self.offer(focus, &|_| by_word.clone())? {
                return Ok(true);
            }
        }
        let key = match key {
            Key::Left if edits_by_word && modifiers.command => Key::Home,
            Key::Right if edits_by_word && modifiers.command => Key::End,
            key => key,
        };
        let taker = self.give(Some(focus), |_| WidgetInput::Key(key, modifiers.shift))?;

        let is_in_list = self.scrollers(focus).any(|(id, _)| id != focus);
        let way = match key {
            Key::Home => Some(Vec2::NEG_Y),
            Key::End => Some(Vec2::Y),
            Key::PageUp if taker.is_none() => Some(Vec2::NEG_Y),
            Key::PageDown if taker.is_none() => Some(Vec2::Y),
            _ => None,
        };
        if let Some(way) = way.filter(|_| is_in_list && taker != Some(focus)) {
            self.send_focus_to_end(window, way);
        }
        Ok(taker.is_some())
    }

    /// Offers a key as what it is bound to. Returns whether it was `confirm`, and a widget used it.
    fn give_action(&mut self, window: &OpenWindow, key: Binding, is_repeat: bool) -> Result<bool> {
        let focus = self.focus();
        let is = |action| self.bindings().triggers(key, action);
        if let Some(&(_, direction)) = MOVES.iter().find(|(action, _)| is(action)) {
            let taker = self.give(focus, |_| WidgetInput::Move(direction))?;
            if taker.is_none() && self.move_focus(direction).is_none() {
                self.scroll_past_focus(direction)?;
            }
        } else if is("confirm") && !is_repeat {
            let takes_text = self.focused_caret().is_some();
            if let (Some(field), Binding::Pad(_), true) = (focus, key, takes_text) {
                return self.open_keyboard(field).map(|()| true);
            }
            if self.give(focus, |_| WidgetInput::Confirm)?.is_some() {
                return Ok(true);
            }
            self.send_to(window.id, UiEvent::Confirmed)?;
        } else if is("cancel")
            && !is_repeat
            && !self.send_to(window.id, UiEvent::Cancelled)?.is_consumed()
            && self.is_open(window.id)
        {
            self.clear_focus();
        }
        Ok(false)
    }

    /// Lets the arrows reach text that lies beyond a list's first or last widget.
    fn scroll_past_focus(&mut self, direction: Direction) -> Result<()> {
        let Some(focus) = self.focus() else { return Ok(()) };
        let step = -direction.vector() * self.theme().row_height();
        let list = self.scrollers(focus).find(|&(id, _)| id != focus).map(|(id, _)| id);
        self.give(list, |_| WidgetInput::Swipe(step)).map(drop)
    }
}
