//! What input comes from, and who it belongs to.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Bindings;

/// One of several gamepads. A pad keeps its number for as long as it is plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PadId(pub u32);

/// Something that a player plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad(PadId),
    /// A touch screen, with its [controls](crate::ui::TouchControls).
    Touch,
}

/// The message that a gamepad has come or gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadEvent {
    /// It was plugged in, or was there at the start.
    Connected(PadId),
    /// It was unplugged, which releases all its buttons.
    Disconnected(PadId),
}

/// A button of the mouse, or a notch of its wheel. In files, each name starts with `Mouse`.
///
/// One that is used on a window does not reach the game's actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mouse {
    /// The primary button.
    #[serde(rename = "MouseLeft")]
    Left,
    /// The secondary button.
    #[serde(rename = "MouseRight")]
    Right,
    /// The wheel, pressed.
    #[serde(rename = "MouseMiddle")]
    Middle,
    /// The wheel, turned away from the player. It is pressed for one tick.
    #[serde(rename = "MouseWheelUp")]
    WheelUp,
    /// The wheel, turned towards the player.
    #[serde(rename = "MouseWheelDown")]
    WheelDown,
}

/// The devices of one of several players. See [`Input::of`](super::Input::of).
///
/// Two can share the keyboard, each with bindings of their own.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Player {
    devices: Vec<Device>,
    pub(super) bindings: Option<Arc<Bindings>>,
}

impl Player {
    /// A player with some devices, and the game's bindings.
    pub fn new(devices: impl IntoIterator<Item = Device>) -> Self {
        Self { devices: devices.into_iter().collect(), bindings: None }
    }

    /// Gives the player bindings in place of the game's.
    pub fn with_bindings(self, bindings: Bindings) -> Self {
        Self { bindings: Some(Arc::new(bindings)), ..self }
    }

    /// What the player plays with.
    pub fn devices(&self) -> &[Device] {
        &self.devices
    }
}
