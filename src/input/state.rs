//! What a game can ask of a tick's input. `intake.rs` makes that from events.

mod intake;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use super::gesture::Pointers;
use super::sticks::Tilts;
use super::{
    Binding, Bindings, Device, InputEvent, Key, PadEvent, PadId, PickedFile, Player, PointerId,
};
use crate::geom::{Vec2, vec2};
use crate::probe;
use crate::time::Duration;

const REPEAT_DELAY: Duration = Duration::from_millis(350);

/// A key or button that is down, or that came up during this tick.
#[derive(Clone)]
struct KeyState {
    key: Binding,
    device: Device,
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
    Pad(PadEvent),
}

/// For the [probe]: what the game has asked about.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(target_family = "wasm", allow(dead_code))]
pub(crate) enum Asked {
    Binding(Binding),
    AnyKey,
    Shortcuts,
    Mouse,
    /// The screen has no code for pointers.
    NoPointer,
}

/// The state of the keyboard, gamepads and pointers during one tick. Get it from
/// [`Context::input`](crate::game::Context::input), and ask it about named actions.
///
/// Each press is seen by exactly one tick, however short it was and however slow the frames are.
///
/// ```
/// # use proscenium::prelude::*;
/// fn steer(cx: &mut Context, hero: EntityId) -> Result<()> {
///     let step = cx.input().direction() * 80.0 * cx.dt();
///     cx.entity_mut(hero)?.position += step;
///     if cx.input().pressed("confirm") {
///         cx.play(hero, "attack")?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone, Default)]
pub struct Input {
    pub(crate) bindings: Arc<Bindings>,
    waiting: VecDeque<InputEvent>,
    keys: Vec<KeyState>,
    tilts: Tilts,
    /// In the order of connecting.
    pads: Vec<PadId>,
    last_device: Device,
    /// How far the wheel has turned since it last made a whole notch.
    wheel: f32,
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
        let strength = |&binding: &Binding| {
            let states = || self.keys.iter().filter(move |state| state.key == binding);
            let tilts =
                || binding_pad(binding).into_iter().flat_map(|pad| self.tilts.strengths(pad));
            let is_free = |device| !states().any(|state| state.device == device && state.consumed);
            let analog =
                tilts().filter(|&(device, _)| is_free(device)).map(|(_, strength)| strength);
            let is_down = |state: &KeyState| {
                let is_analog = tilts().any(|(device, _)| device == state.device);
                (state.held || state.pressed) && !state.consumed && !is_analog
            };
            analog.fold(f32::from(states().any(is_down)), f32::max)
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
        probe::note(|| Asked::AnyKey);
        let is_seen = |key: &&KeyState| key.pressed && (!key.consumed || key.loan != Loan::None);
        let keys = self.keys.iter().filter(is_seen).map(|key| key.key);
        keys.filter(|key| !matches!(key, Binding::Mouse(_)))
    }

    /// The same tick as one player's devices and bindings make it.
    pub fn of(&self, player: &Player) -> Self {
        let is_theirs = |device| player.devices().contains(&device);
        let mut tilts = self.tilts.clone();
        tilts.retain(is_theirs);
        let last_device = Some(self.last_device).filter(|&device| is_theirs(device));
        Self {
            bindings: player.bindings.as_ref().unwrap_or(&self.bindings).clone(),
            waiting: VecDeque::new(),
            keys: self.keys.iter().filter(|key| is_theirs(key.device)).cloned().collect(),
            tilts,
            pads: self.pads.iter().copied().filter(|&pad| is_theirs(Device::Pad(pad))).collect(),
            last_device: last_device.or(player.devices().first().copied()).unwrap_or_default(),
            wheel: 0.0,
            pointers: if is_theirs(Device::Keyboard) {
                self.pointers.clone()
            } else {
                Pointers::default()
            },
            typed: Vec::new(),
            notifications: Vec::new(),
            is_away: self.is_away,
            misspelt: None,
        }
    }

    /// A new player with a device on which an action was pressed in this tick, unless one of
    /// `players` has that device already: for "press A to join".
    pub fn joining(&self, action: &str, players: &[Player]) -> Option<Player> {
        let is_new = |device: &Device| players.iter().all(|it| !it.devices().contains(device));
        let mut devices = self.keys_of(action).filter(|key| key.pressed).map(|key| key.device);
        devices.find(is_new).map(|device| Player::new([device]))
    }

    /// What was last pressed, pushed or touched.
    pub fn last_device(&self) -> Device {
        self.last_device
    }

    /// The gamepads that are plugged in, from the oldest.
    pub fn pads(&self) -> &[PadId] {
        &self.pads
    }

    /// Hides the first press of this tick from all else, and returns it.
    pub(crate) fn take_press(&mut self) -> Option<Binding> {
        let binding = self.keys.iter().find(|key| key.pressed && !key.consumed)?.key;
        self.consume_where(|_, key| key == binding);
        self.typed.clear();
        Some(binding)
    }

    /// Whether one key was pressed in this tick, whatever it is bound to.
    pub fn key_pressed(&self, key: Key) -> bool {
        probe::note(|| Asked::Binding(key.into()));
        self.keys.iter().any(|state| state.key == key.into() && state.pressed && !state.consumed)
    }

    /// The letters typed with Ctrl, or Command on a Mac, in this tick, each with whether Shift was
    /// down at that moment.
    pub fn shortcuts(&self) -> impl Iterator<Item = (char, bool)> {
        probe::note(|| Asked::Shortcuts);
        self.typed.iter().filter_map(|typed| match typed {
            &Typed::Shortcut { letter, is_shifted } => Some((letter, is_shifted)),
            _ => None,
        })
    }

    /// Whether one key is down, whatever it is bound to.
    pub fn key_held(&self, key: Key) -> bool {
        probe::note(|| Asked::Binding(key.into()));
        self.keys.iter().any(|state| state.key == key.into() && state.held && !state.consumed)
    }

    /// Where the mouse is in screen units, if it is over the window.
    pub fn mouse_position(&self) -> Option<Vec2> {
        probe::note(|| Asked::Mouse);
        self.mouse_place()
    }

    /// As [`Self::mouse_position`], for the library's own use, which is no sign that the game wants it.
    pub(crate) fn mouse_place(&self) -> Option<Vec2> {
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

    /// Whether some input has yet to be seen by a tick.
    #[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
    pub(crate) fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(crate) fn has_new_mouse_press(&self) -> bool {
        self.keys.iter().any(|key| key.pressed && matches!(key.key, Binding::Mouse(_)))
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
        if let Some(&first) = bound.first() {
            probe::note(|| Asked::Binding(first));
        }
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
}

fn binding_pad(binding: Binding) -> Option<super::Pad> {
    match binding {
        Binding::Pad(pad) => Some(pad),
        _ => None,
    }
}

impl KeyState {
    fn pressed(device: Device, key: Binding) -> Self {
        Self {
            key,
            device,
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
