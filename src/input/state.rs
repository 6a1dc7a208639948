use std::cell::RefCell;
use std::collections::VecDeque;

use super::gesture::{Gesture, Pointers};
use super::{Binding, Bindings, InputEvent, Key, Pad, PickedFile, PointerId};
use crate::geom::{Vec2, vec2};
use crate::time::Duration;

/// A stick counts as pressed past the first, until it is back under the second.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;
const DEAD_ZONE: f32 = 0.2;
const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_INTERVAL: Duration = Duration::from_millis(70);

/// A key or button that is down, or that came up during this tick.
#[derive(Clone)]
struct KeyState {
    key: Binding,
    held: bool,
    pressed: bool,
    repeated: bool,
    consumed: bool,
    loan: Loan,
    /// It was consumed in this tick, after the game had seen it held.
    is_taken: bool,
    until_repeat: Duration,
}

/// Whether a consumed key is only lent to a window, and so still counts among the presses.
#[derive(Clone, Copy, PartialEq)]
enum Loan {
    None,
    /// A window had it in the last tick. Unless one takes it in this tick too, it is given back.
    Due,
    Renewed,
}

/// What the UI is told, in the order in which it happened.
#[derive(Clone, Debug)]
pub(crate) enum Typed {
    Text(String),
    Compose(String),
    Shortcut { letter: char, is_shifted: bool },
    Key { key: Binding, modifiers: Modifiers, is_repeat: bool },
}

/// They mean the same on every system, since a replay must.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Modifiers {
    pub shift: bool,
    /// Control, or a Mac's Option.
    pub word: bool,
    pub command: bool,
}

/// What came in this tick that is for the game as a whole, and no key or pointer.
#[derive(Clone)]
pub(crate) enum Notification {
    CloseRequested,
    Focus(bool),
    FilePicked(Option<PickedFile>),
}

/// The state of the keyboard and pointers during one tick.
///
/// Each press is seen by exactly one tick, however short it was and however slow the frames are.
#[derive(Clone, Default)]
pub struct Input {
    pub(crate) bindings: Bindings,
    waiting: VecDeque<InputEvent>,
    keys: Vec<KeyState>,
    /// How far each stick or trigger is pushed, past the dead zone.
    tilts: Vec<(Pad, f32)>,
    pointers: Pointers,
    pub(crate) typed: Vec<Typed>,
    pub(crate) notifications: Vec<Notification>,
    is_away: bool,
    /// The unknown actions that have been warned of. `None` in the input that covered screens see,
    /// which lacks the game's bindings.
    misspelt: Option<RefCell<Vec<String>>>,
}

impl Input {
    /// Whether the action was pressed in this tick.
    pub fn pressed(&self, action: &str) -> bool {
        self.keys_of(action).any(|key| key.pressed)
    }

    /// Whether the action is down. A press too short to span a tick is held for one.
    pub fn held(&self, action: &str) -> bool {
        self.keys_of(action).any(|key| key.held || key.pressed)
    }

    /// Whether the last key holding the action came up in this tick, or was taken by a window.
    pub fn released(&self, action: &str) -> bool {
        let is_taken = |key: &KeyState| key.is_taken && self.bindings.triggers(key.key, action);
        (self.keys_of(action).next().is_some() || self.keys.iter().any(is_taken))
            && self.keys_of(action).all(|key| !key.held)
    }

    /// True on the press, and then at a steady rate while it is held: for moving through menus.
    pub fn repeated(&self, action: &str) -> bool {
        self.keys_of(action).any(|key| key.pressed || key.repeated)
    }

    /// How hard an action is held: 0 or 1 for a key, and anything between for a stick or trigger.
    pub fn strength(&self, action: &str) -> f32 {
        let strength = |binding: &Binding| {
            let state = self.keys.iter().find(|state| state.key == *binding);
            let tilt = self.tilts.iter().find(|(pad, _)| Binding::Pad(*pad) == *binding);
            match (state, tilt) {
                (Some(state), _) if state.consumed => 0.0,
                (_, Some((_, tilt))) => *tilt,
                (state, None) => f32::from(state.is_some_and(|state| state.held || state.pressed)),
            }
        };
        self.bound_to(action).iter().map(strength).fold(0.0, f32::max)
    }

    /// From -1 to 1, from two opposed actions.
    pub fn axis(&self, negative: &str, positive: &str) -> f32 {
        self.strength(positive) - self.strength(negative)
    }

    /// The way that `left`, `right`, `up` and `down` point, no longer than 1.
    pub fn direction(&self) -> Vec2 {
        vec2(self.axis("left", "right"), self.axis("up", "down")).clamp_length_max(1.0)
    }

    /// The keys and buttons pressed in this tick, in order: for a "press a key to bind" prompt.
    ///
    /// This sees them under a modal window too, but for typing in a text field and the press that
    /// worked a widget or opened a window. For a hotkey, use an action or [`Self::key_pressed`].
    pub fn presses(&self) -> impl Iterator<Item = Binding> {
        let is_seen = |key: &&KeyState| key.pressed && (!key.consumed || key.loan != Loan::None);
        self.keys.iter().filter(is_seen).map(|key| key.key)
    }

    /// Whether one key was pressed in this tick, whatever it is bound to.
    pub fn key_pressed(&self, key: Key) -> bool {
        self.keys.iter().any(|state| state.key == key.into() && state.pressed && !state.consumed)
    }

    /// The letters typed with Ctrl, or Command on a Mac, in this tick, each with whether Shift was
    /// down at that moment.
    pub fn shortcuts(&self) -> impl Iterator<Item = (char, bool)> {
        self.typed.iter().filter_map(|typed| match typed {
            &Typed::Shortcut { letter, is_shifted } => Some((letter, is_shifted)),
            _ => None,
        })
    }

    /// Whether one key is down, whatever it is bound to.
    pub fn key_held(&self, key: Key) -> bool {
        self.keys.iter().any(|state| state.key == key.into() && state.held && !state.consumed)
    }

    /// Where the mouse is in screen units, if it is over the window.
    pub fn mouse_position(&self) -> Option<Vec2> {
        self.pointers.mouse_position()
    }

    /// Hides some of the keys that are down, until they are pressed again.
    pub(crate) fn consume_where(&mut self, hides: impl Fn(&Bindings, Binding) -> bool) {
        for key in self.keys.iter_mut().filter(|key| hides(&self.bindings, key.key)) {
            key.consume();
            key.loan = Loan::None;
        }
    }

    /// Hides some of the keys that are down, for as long as this is called in every tick.
    pub(crate) fn lend_where(&mut self, hides: impl Fn(&Bindings, Binding) -> bool) {
        let is_free = |key: &KeyState| !key.consumed || key.loan != Loan::None;
        for key in self.keys.iter_mut().filter(|key| is_free(key) && hides(&self.bindings, key.key))
        {
            key.consume();
            key.loan = Loan::Renewed;
        }
    }

    pub(crate) fn is_pressing(&self, pointer: PointerId) -> bool {
        self.pointers.is_pressing(pointer)
    }

    /// Whether the mouse or a finger is dragging.
    pub(crate) fn is_dragging(&self) -> bool {
        self.pointers.is_dragging()
    }

    /// Whether an action is down, even if its keys have been consumed.
    pub(crate) fn is_down(&self, action: &str) -> bool {
        self.keys.iter().any(|key| key.held && self.bindings.triggers(key.key, action))
    }

    /// Higher for an action that was pressed later.
    pub(super) fn recency(&self, action: &str) -> Option<usize> {
        self.keys.iter().rposition(|key| self.bindings.triggers(key.key, action))
    }

    fn modifiers(&self) -> Modifiers {
        let is_down = |key: Key| self.keys.iter().any(|it| it.held && it.key == key.into());
        let is_any_down = |keys: &[Key]| keys.iter().copied().any(is_down);
        Modifiers {
            shift: is_any_down(&[Key::ShiftLeft, Key::ShiftRight]),
            word: is_any_down(&[Key::ControlLeft, Key::ControlRight, Key::AltLeft, Key::AltRight]),
            command: is_any_down(&[Key::SuperLeft, Key::SuperRight]),
        }
    }

    fn bound_to(&self, action: &str) -> &[Binding] {
        let bound = self.bindings.get(action);
        if let Some(warned) = self.misspelt.as_ref().filter(|_| bound.is_empty())
            && !warned.borrow().iter().any(|known| known == action)
            && let Err(error) = self.bindings.check(action)
        {
            log::warn!("{error}");
            warned.borrow_mut().push(action.into());
        }
        bound
    }

    fn keys_of(&self, action: &str) -> impl Iterator<Item = &KeyState> {
        let bound = self.bound_to(action);
        self.keys.iter().filter(|key| !key.consumed && bound.contains(&key.key))
    }

    pub(crate) fn push(&mut self, event: InputEvent) {
        self.waiting.push_back(event);
    }

    /// Starts a tick with the events that have arrived, and appends what the pointers did.
    pub(crate) fn begin_tick(&mut self, dt: Duration, gestures: &mut Vec<Gesture>) {
        self.misspelt.get_or_insert_default();
        self.keys.retain(|key| key.held);
        for key in &mut self.keys {
            key.pressed = false;
            key.is_taken = false;
            key.age_loan(&self.bindings);
            key.repeated = key.until_repeat <= dt;
            let next = if key.repeated { REPEAT_INTERVAL } else { Duration::ZERO };
            key.until_repeat = (key.until_repeat + next).saturating_sub(dt);
        }
        let modifiers = self.modifiers();
        self.typed.clear();
        self.typed.extend(self.keys.iter().filter(|key| key.repeated).map(|key| Typed::Key {
            key: key.key,
            modifiers,
            is_repeat: true,
        }));
        self.pointers.advance(dt, gestures);
        while let Some(event) = self.waiting.pop_front() {
            match event {
                InputEvent::KeyDown(key) if self.press(key.into()) => {}
                InputEvent::Pad(pad, value) if self.tilt(pad, value) => {}
                // A second press within one tick would hide the first, so it waits for the next.
                InputEvent::KeyDown(_) | InputEvent::Pad(..) => {
                    return self.waiting.push_front(event);
                }
                InputEvent::KeyUp(key) => self.release(key.into()),
                InputEvent::Text(text) => self.typed.push(Typed::Text(text)),
                InputEvent::Compose(text) => self.typed.push(Typed::Compose(text)),
                InputEvent::Shortcut(letter) => {
                    self.typed.push(Typed::Shortcut { letter, is_shifted: self.modifiers().shift })
                }
                InputEvent::CloseRequested => self.request_close(),
                InputEvent::FilePicked(file) => {
                    self.notifications.push(Notification::FilePicked(file))
                }
                InputEvent::FocusGained => self.set_focus(true),
                InputEvent::FocusLost => {
                    self.set_focus(false);
                    self.keys.iter_mut().for_each(|state| state.held = false);
                    self.tilts.clear();
                    self.pointers.cancel_all(gestures);
                }
                _ => self.pointers.apply(&event, gestures),
            }
        }
    }

    /// Several requests in one tick count as one.
    fn request_close(&mut self) {
        if !self.notifications.iter().any(|it| matches!(it, Notification::CloseRequested)) {
            self.notifications.push(Notification::CloseRequested);
        }
    }

    fn set_focus(&mut self, has_focus: bool) {
        if self.is_away == has_focus {
            self.is_away = !has_focus;
            self.notifications.push(Notification::Focus(has_focus));
        }
    }

    /// Returns false if it has been both pressed and released in this tick.
    fn press(&mut self, key: Binding) -> bool {
        if let Some(state) = self.keys.iter().find(|state| state.key == key) {
            return state.held;
        }
        self.keys.push(KeyState::pressed(key));
        self.typed.push(Typed::Key { key, modifiers: self.modifiers(), is_repeat: false });
        true
    }

    fn release(&mut self, key: Binding) {
        self.keys.iter_mut().for_each(|state| state.held &= state.key != key);
    }

    /// Returns what [`Self::press`] does.
    fn tilt(&mut self, pad: Pad, value: f32) -> bool {
        self.tilts.retain(|(known, _)| *known != pad);
        if value > DEAD_ZONE {
            self.tilts.push((pad, ((value - DEAD_ZONE) / (1.0 - DEAD_ZONE)).min(1.0)));
        }
        if value >= PRESS {
            return self.press(pad.into());
        } else if value < RELEASE || value.is_nan() {
            self.release(pad.into());
        }
        true
    }
}

impl KeyState {
    fn pressed(key: Binding) -> Self {
        Self {
            key,
            held: true,
            pressed: true,
            repeated: false,
            consumed: false,
            loan: Loan::None,
            is_taken: false,
            until_repeat: REPEAT_DELAY,
        }
    }

    fn consume(&mut self) {
        if !self.consumed {
            self.consumed = true;
            self.is_taken = !self.pressed;
        }
    }

    fn age_loan(&mut self, bindings: &Bindings) {
        match self.loan {
            Loan::None => {}
            Loan::Renewed => self.loan = Loan::Due,
            Loan::Due => {
                self.loan = Loan::None;
                // The press that closed the window was not meant for the game.
                self.consumed =
                    ["confirm", "cancel"].iter().any(|action| bindings.triggers(self.key, action));
            }
        }
    }
}
