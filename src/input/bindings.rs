use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::de::value::StrDeserializer;
use serde::{Deserialize, Deserializer, Serialize};

use super::{InputEvent, Key, Mouse, Pad, PointerButton, PointerId};
use crate::error::{Result, invalid};
use crate::geom::Vec2;

/// Something that can trigger an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Binding {
    /// A key.
    Key(Key),
    /// A button or stick of any gamepad.
    Pad(Pad),
    /// A button of the mouse, or its wheel.
    Mouse(Mouse),
}

impl Binding {
    /// The input that presses it, and that releases it. A mouse does so at a point.
    pub(crate) fn events(self, at: Vec2) -> [InputEvent; 2] {
        let click = |button| {
            let mouse = PointerId::Mouse;
            [InputEvent::PointerDown(mouse, button, at), InputEvent::PointerUp(mouse, button, at)]
        };
        let wheel = |way| [InputEvent::PointerMove(PointerId::Mouse, at), InputEvent::Wheel(way)];
        match self {
            Self::Key(key) => [InputEvent::KeyDown(key), InputEvent::KeyUp(key)],
            Self::Pad(pad) => [InputEvent::Pad(pad, 1.0), InputEvent::Pad(pad, 0.0)],
            Self::Mouse(Mouse::Left) => click(PointerButton::Primary),
            Self::Mouse(Mouse::Right) => click(PointerButton::Secondary),
            Self::Mouse(Mouse::Middle) => click(PointerButton::Middle),
            Self::Mouse(Mouse::WheelUp) => wheel(Vec2::Y),
            Self::Mouse(Mouse::WheelDown) => wheel(Vec2::NEG_Y),
        }
    }

    /// Its name in files.
    pub(crate) fn id(self) -> String {
        serde_json::to_value(self).ok().and_then(|it| Some(it.as_str()?.into())).unwrap_or_default()
    }
}

impl From<Mouse> for Binding {
    fn from(mouse: Mouse) -> Self {
        Self::Mouse(mouse)
    }
}

impl<'de> Deserialize<'de> for Binding {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let text = || StrDeserializer::<D::Error>::new(&name);
        let found = Key::deserialize(text())
            .map(Self::Key)
            .or_else(|_| Pad::deserialize(text()).map(Self::Pad))
            .or_else(|_| Mouse::deserialize(text()).map(Self::Mouse));
        found.map_err(|_| {
            D::Error::custom(format!(
                "`{name}` is no key or button; write names as `T`, `PageUp` or `PadSouth`"
            ))
        })
    }
}

impl From<Pad> for Binding {
    fn from(pad: Pad) -> Self {
        Self::Pad(pad)
    }
}

impl From<Key> for Binding {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

/// The input map: the keys and buttons that trigger each named action. It serialises as a table
/// such as `jump = ["Space", "W"]`.
///
/// ```
/// # use proscenium::prelude::*;
/// # let mut game = Harness::new(App::new("Jump"))?;
/// # let cx = game.context();
/// let bindings = cx.bindings_mut();
/// bindings.bind("jump", Key::Space);
/// bindings.bind("jump", Pad::South);
/// bindings.bind("left", Key::A); // as well as the arrow key
/// assert!(bindings.triggers(Key::Space, "jump"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<String, Vec<Binding>>);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self::empty();
        bindings
            .bind("left", Key::Left)
            .bind("right", Key::Right)
            .bind("up", Key::Up)
            .bind("down", Key::Down)
            .bind("confirm", Key::Enter)
            .bind("confirm", Key::NumpadEnter)
            .bind("confirm", Key::Space)
            .bind("cancel", Key::Escape)
            .bind("next", Key::Tab)
            .bind("skip_text", Key::ControlLeft)
            .bind("backlog", Key::PageUp);
        for (action, pads) in [
            ("left", [Pad::Left, Pad::LeftStickLeft].as_slice()),
            ("right", &[Pad::Right, Pad::LeftStickRight]),
            ("up", &[Pad::Up, Pad::LeftStickUp]),
            ("down", &[Pad::Down, Pad::LeftStickDown]),
            ("confirm", &[Pad::South]),
            ("cancel", &[Pad::East]),
            ("next", &[Pad::RightBumper]),
            ("skip_text", &[Pad::RightTrigger]),
            ("backlog", &[Pad::LeftBumper]),
        ] {
            pads.iter().for_each(|&pad| _ = bindings.bind(action, pad));
        }
        bindings
    }
}

impl Bindings {
    /// With not even the usual actions: for a [`Player`](super::Player) with a part of the keyboard.
    pub fn empty() -> Self {
        Self(BTreeMap::new())
    }

    /// Not among the defaults, since a game with no story may have its own use for these keys and names.
    pub(crate) fn for_stories() -> Self {
        let mut bindings = Self::empty();
        bindings.bind("step_back", Key::Backspace).bind("step_back", Pad::LeftTrigger);
        bindings.bind("step_forward", Key::PageDown).bind("step_forward", Pad::North);
        bindings
    }

    /// Adds one more way to trigger an action.
    pub fn bind(&mut self, action: &str, binding: impl Into<Binding>) -> &mut Self {
        let (bound, binding) = (self.0.entry(action.into()).or_default(), binding.into());
        if !bound.contains(&binding) {
            bound.push(binding);
        }
        self
    }

    /// Removes everything that triggers an action. To rebind, follow this with [`Self::bind`].
    pub fn unbind(&mut self, action: &str) -> &mut Self {
        // The empty entry is what lets stored bindings say that an action has none.
        if let Some(bindings) = self.0.get_mut(action) {
            bindings.clear();
        }
        self
    }

    /// Takes the actions that another set has, and keeps the rest.
    pub(crate) fn overlay(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Takes from another set the actions that this one lacks.
    pub(crate) fn add_missing(&mut self, other: &Self) {
        for (action, bound) in &other.0 {
            self.0.entry(action.clone()).or_insert_with(|| bound.clone());
        }
    }

    /// The first key or button of a pad that triggers an action.
    pub(crate) fn key_for(&self, action: &str) -> Option<Binding> {
        self.get(action).iter().copied().find(|it| !matches!(it, Binding::Mouse(_)))
    }

    /// Fails for an action that has never been bound, which is likely misspelt.
    pub(crate) fn check(&self, action: &str) -> Result<()> {
        if self.0.contains_key(action) {
            return Ok(());
        }
        let known = self.actions().collect::<Vec<_>>().join(", ");
        Err(invalid!("there is no action `{action}`; these are bound: {known}")
            .suggesting(action, self.actions()))
    }

    /// What triggers an action. Empty for an unknown one.
    pub fn get(&self, action: &str) -> &[Binding] {
        self.0.get(action).map_or(&[], Vec::as_slice)
    }

    /// Whether something is bound to an action.
    pub fn triggers(&self, binding: impl Into<Binding>, action: &str) -> bool {
        self.get(action).contains(&binding.into())
    }

    /// The bound actions, in alphabetical order.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(_, bound)| !bound.is_empty()).map(|(action, _)| action.as_str())
    }
}
