//! Gives keys and pointers to widgets, and keeps from the game those that windows take.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::manager::OpenWindow;
use super::{Reply, ScrollArea, UiEvent, WidgetInput};
use crate::Result;
use crate::anim::Direction;
use crate::game::{Context, Message, PointerEvent};
use crate::geom::{Affine2, Vec2};
use crate::input::{Binding, PointerButton, PointerPhase, Typed};
use crate::scene::EntityId;

const MOVES: [(&str, Direction); 4] = [
    ("left", Direction::West),
    ("right", Direction::East),
    ("up", Direction::North),
    ("down", Direction::South),
];
/// What a focused window takes even when it is not modal.
const UI_ACTIONS: [&str; 7] = ["left", "right", "up", "down", "confirm", "cancel", "next"];

#[derive(Default)]
struct Routing {
    /// Where the last press began, and where its widget was then.
    press: Cell<(Vec2, Vec2)>,
    hovered: RefCell<Vec<EntityId>>,
    /// The key that may repeat. One held since before a window opened must not run through it.
    repeating: Cell<Option<Binding>>,
}

impl Context {
    /// Lets an action through to the game even while a window has the keyboard: a key for
    /// fullscreen, or for skipping a cutscene.
    pub fn set_global(&mut self, action: &str, is_global: bool) {
        self.global_actions.retain(|known| known != action);
        self.global_actions.extend(is_global.then(|| action.into()));
    }

    pub(super) fn route_keys(&mut self) -> Result<()> {
        if !self.is_on_top() {
            return Ok(());
        }
        let routing = self.shared_local::<Routing>();
        let active = self.active_window();
        let takes_text = self.focused_caret().is_some();
        let takes_all =
            takes_text || active.as_ref().is_some_and(|window| window.backdrop.is_some());
        let mut is_used = active.is_some();
        for typed in self.input.typed.clone() {
            // What is left of this tick was not meant for a window that has only just opened.
            if self.active_window().map(|window| window.id)
                != active.as_ref().map(|window| window.id)
            {
                break;
            }
            match (typed, &active) {
                (Typed::Key { key, is_shifted, is_repeat }, _) => {
                    if !is_repeat {
                        routing.repeating.set(active.as_ref().map(|_| key));
                    } else if routing.repeating.get() != Some(key) {
                        continue;
                    }
                    is_used |= self.route_key(active.as_ref(), key, is_shifted, is_repeat)?;
                }
                (Typed::Shortcut { letter: 'v', .. }, Some(window)) if takes_text => {
                    let pasted = self.clipboard_text().unwrap_or_default();
                    self.give(window.focus.get(), |_| WidgetInput::Text(pasted.clone()))?;
                }
                (Typed::Text(text), Some(window)) => {
                    _ = self.give(window.focus.get(), |_| WidgetInput::Text(text.clone()))?
                }
                (Typed::Compose(text), Some(window)) => {
                    _ = self.give(window.focus.get(), |_| WidgetInput::Compose(text.clone()))?
                }
                (Typed::Shortcut { letter, .. }, Some(window)) => {
                    _ = self.give(window.focus.get(), |_| WidgetInput::Shortcut(letter))?
                }
                (_, None) => {}
            }
        }
        let global = &self.global_actions;
        self.input.consume_where(|bindings, key| {
            let is_taken = takes_all
                || (is_used && UI_ACTIONS.iter().any(|action| bindings.triggers(key, action)));
            is_taken && !global.iter().any(|action| bindings.triggers(key, action))
        });
        Ok(())
    }

    /// Returns whether the key moved the focus into a window.
    fn route_key(
        &mut self,
        window: Option<&Rc<OpenWindow>>,
        key: Binding,
        is_shifted: bool,
        is_repeat: bool,
    ) -> Result<bool> {
        let focus = window.and_then(|window| window.focus.get());
        if let Binding::Key(key) = key
            && self.give(focus, |_| WidgetInput::Key(key, is_shifted))?
        {
            return Ok(false);
        }
        let is = |action| self.bindings().triggers(key, action);
        if is("next") {
            return Ok(self.cycle_focus(is_shifted));
        }
        let Some(window) = window else { return Ok(false) };
        if let Some(&(_, direction)) = MOVES.iter().find(|(action, _)| is(action)) {
            if !self.give(focus, |_| WidgetInput::Move(direction))? {
                self.move_focus(direction);
            }
        } else if is("confirm") && !is_repeat {
            if !self.give(focus, |_| WidgetInput::Confirm)? {
                self.send_to(window.id, UiEvent::Confirmed)?;
            }
        } else if is("cancel")
            && !is_repeat
            && !self.send_to(window.id, UiEvent::Cancelled)?.is_consumed()
            && self.is_open(window.id)
        {
            self.clear_focus();
        }
        Ok(false)
    }

    /// Offers input to a widget and then to each around it. Returns whether any consumed it.
    pub(super) fn give(
        &mut self,
        first: Option<EntityId>,
        input: impl Fn(&Affine2) -> WidgetInput,
    ) -> Result<bool> {
        let mut lineage = self.lineage(first);
        // The first entity that is no widget is the window.
        lineage.truncate(lineage.iter().take_while(|&&id| self.node(id).is_ok()).count());
        for id in lineage {
            if !self.node(id).is_ok_and(|node| node.look.enabled) {
                continue;
            }
            let input = input(&self.stage().scene(id)?.world_transform(id)?.inverse());
            let (node, mut reply) = (self.node_mut(id)?, Reply::default());
            node.widget.input(&input, &node.look, &mut reply);
            node.has_changed |= reply.has_changed;
            reply.copied.into_iter().for_each(|text| self.set_clipboard_text(text));
            reply.events.into_iter().try_for_each(|event| self.send_to(id, event).map(drop))?;
            if reply.is_consumed {
                if matches!(input, WidgetInput::Move(_) | WidgetInput::Key(..))
                    && self.node(id).is_ok()
                {
                    ScrollArea::reveal(self, id)?;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Handles a pointer event that has bubbled up to a window, which lets none past.
    pub(super) fn pointer_in(
        &mut self,
        id: EntityId,
        event: &mut Message<PointerEvent>,
    ) -> Result<()> {
        use PointerPhase::*;
        let (window, PointerEvent { phase, position, delta, .. }) = (self.window(id)?, **event);
        let widget = self.lineage(event.entity).into_iter().find(|&id| self.node(id).is_ok());
        let is_primary = event.button.is_none_or(|button| button == PointerButton::Primary);
        if let Some(widget) = widget.filter(|_| is_primary && matches!(phase, Down | Up | Cancel)) {
            // What lies on a button presses that too.
            for id in self.lineage(Some(widget)) {
                _ = self.set_look(id, |look| &mut look.pressed, phase == Down);
            }
            if phase == Down {
                self.raise(id)?;
                self.focus_by_pointer(&window, widget);
            }
        }
        let input = |to_local: &Affine2| match phase {
            Wheel => WidgetInput::Wheel(delta),
            _ => WidgetInput::Pointer(phase, to_local.transform_point2(position)),
        };
        // A press that drags a scroll area or the window along is no press of the widget under it.
        if let Some(widget) = widget.filter(|_| matches!(phase, Down | Up)) {
            let place = self.world_position(widget)?;
            let routing = self.shared_local::<Routing>();
            let (pointer_start, widget_start) = routing.press.replace((position, place));
            let is_carried = place.distance(widget_start) > pointer_start.distance(position) / 2.0;
            if phase == Up && is_carried && pointer_start != position {
                self.give(Some(widget), |_| WidgetInput::Pointer(Cancel, Vec2::ZERO))?;
            }
        }
        if !(is_primary && !matches!(phase, Enter | Leave) && self.give(widget, input)?) {
            window.each_component(self, |component, cx| {
                if event.is_consumed() || !cx.is_open(id) {
                    Ok(())
                } else {
                    component.pointer(cx, id, event)
                }
            })?;
        }
        event.consume();
        Ok(())
    }

    pub(super) fn update_hover(&mut self) {
        let routing = self.shared_local::<Routing>();
        let mut before = routing.hovered.borrow_mut();
        if !self.hovered().eq(before.iter().copied()) {
            let now: Vec<_> = self.hovered().collect();
            // Most of these entities may not be widgets, and then there is nothing to set.
            for &id in before.iter().chain(&now) {
                _ = self.set_look(id, |look| &mut look.hovered, now.contains(&id));
            }
            *before = now;
        }
    }
}
