use std::collections::VecDeque;

use super::gesture::{Gesture, Pointers};
use super::{Binding, Bindings, InputEvent, Key};
use crate::geom::{Vec2, vec2};
use crate::time::Duration;

const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_INTERVAL: Duration = Duration::from_millis(70);

/// A key that is down, or that came up during this tick.
#[derive(Clone)]
struct KeyState {
    key: Key,
    held: bool,
    pressed: bool,
    repeated: bool,
    consumed: bool,
    /// It was consumed in this tick, after the game had seen it held.
    is_taken: bool,
    until_repeat: Duration,
}

/// What the UI is told, in the order in which it happened.
#[derive(Clone, Debug)]
pub(crate) enum Typed {
    Text(String),
    Compose(String),
    Shortcut(char),
    Key { key: Key, is_shifted: bool, is_repeat: bool },
}

/// The state of the keyboard and pointers during one tick.
///
/// Each press is seen by exactly one tick, however short it was and however slow the frames are.
#[derive(Clone, Default)]
pub struct Input {
    pub(crate) bindings: Bindings,
    waiting: VecDeque<InputEvent>,
    keys: Vec<KeyState>,
    pointers: Pointers,
    pub(crate) typed: Vec<Typed>,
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

    /// -1, 0 or 1, from two opposed actions.
    pub fn axis(&self, negative: &str, positive: &str) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// The way that `left`, `right`, `up` and `down` point: zero, or of length 1.
    pub fn direction(&self) -> Vec2 {
        vec2(self.axis("left", "right"), self.axis("up", "down")).normalize_or_zero()
    }

    /// The keys pressed in this tick, in order: for a "press a key to bind" prompt.
    pub fn pressed_keys(&self) -> impl Iterator<Item = Key> {
        self.keys.iter().filter(|key| key.pressed && !key.consumed).map(|key| key.key)
    }

    /// Whether one key is down, whatever it is bound to.
    pub fn key_held(&self, key: Key) -> bool {
        self.keys.iter().any(|state| state.key == key && state.held && !state.consumed)
    }

    /// Where the mouse is in screen units, if it is over the window.
    pub fn mouse_position(&self) -> Option<Vec2> {
        self.pointers.mouse_position()
    }

    /// Hides some of the keys that are down, until they are pressed again.
    pub(crate) fn consume_where(&mut self, hides: impl Fn(&Bindings, Key) -> bool) {
        for key in
            self.keys.iter_mut().filter(|key| !key.consumed && hides(&self.bindings, key.key))
        {
            (key.consumed, key.is_taken) = (true, !key.pressed);
        }
    }

    /// Whether an action is down, even if its keys have been consumed.
    pub(crate) fn is_down(&self, action: &str) -> bool {
        self.keys.iter().any(|key| key.held && self.bindings.triggers(key.key, action))
    }

    /// Higher for an action that was pressed later.
    pub(super) fn recency(&self, action: &str) -> Option<usize> {
        self.keys.iter().rposition(|key| self.bindings.triggers(key.key, action))
    }

    fn is_shifted(&self) -> bool {
        self.keys.iter().any(|key| key.held && matches!(key.key, Key::ShiftLeft | Key::ShiftRight))
    }

    fn keys_of(&self, action: &str) -> impl Iterator<Item = &KeyState> {
        let bound = self.bindings.get(action);
        self.keys.iter().filter(|key| !key.consumed && bound.contains(&Binding::Key(key.key)))
    }

    pub(crate) fn push(&mut self, event: InputEvent) {
        self.waiting.push_back(event);
    }

    /// Starts a tick with the events that have arrived, and appends what the pointers did.
    pub(crate) fn begin_tick(&mut self, dt: Duration, gestures: &mut Vec<Gesture>) {
        self.keys.retain(|key| key.held);
        for key in &mut self.keys {
            (key.pressed, key.is_taken) = (false, false);
            key.repeated = key.until_repeat <= dt;
            let next = if key.repeated { REPEAT_INTERVAL } else { Duration::ZERO };
            key.until_repeat = (key.until_repeat + next).saturating_sub(dt);
        }
        let is_shifted = self.is_shifted();
        self.typed.clear();
        self.typed.extend(self.keys.iter().filter(|key| key.repeated).map(|key| Typed::Key {
            key: key.key,
            is_shifted,
            is_repeat: true,
        }));
        self.pointers.advance(dt, gestures);
        while let Some(event) = self.waiting.pop_front() {
            match event {
                InputEvent::KeyDown(key) => match self.keys.iter().find(|state| state.key == key) {
                    Some(state) if state.held => {}
                    // A second press within one tick would hide the first, so it waits for the next.
                    Some(_) => return self.waiting.push_front(event),
                    None => {
                        self.keys.push(KeyState::pressed(key));
                        let is_shifted = self.is_shifted();
                        self.typed.push(Typed::Key { key, is_shifted, is_repeat: false });
                    }
                },
                InputEvent::KeyUp(key) => {
                    self.keys.iter_mut().for_each(|state| state.held &= state.key != key);
                }
                InputEvent::Text(text) => self.typed.push(Typed::Text(text)),
                InputEvent::Compose(text) => self.typed.push(Typed::Compose(text)),
                InputEvent::Shortcut(letter) => self.typed.push(Typed::Shortcut(letter)),
                InputEvent::FocusLost => {
                    self.keys.iter_mut().for_each(|state| state.held = false);
                    self.pointers.cancel_all(gestures);
                }
                _ => self.pointers.apply(&event, gestures),
            }
        }
    }
}

impl KeyState {
    fn pressed(key: Key) -> Self {
        Self {
            key,
            held: true,
            pressed: true,
            repeated: false,
            consumed: false,
            is_taken: false,
            until_repeat: REPEAT_DELAY,
        }
    }
}
