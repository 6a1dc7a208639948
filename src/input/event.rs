use serde::{Deserialize, Serialize};

use super::{Key, Pad, PadId, PickedFile};
use crate::geom::Vec2;

/// The mouse, or one finger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PointerId {
    /// The mouse.
    Mouse,
    /// A finger. The number is the same from its touching down to its lifting.
    Touch(u64),
}

/// A mouse button. A finger counts as the primary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PointerButton {
    /// Usually the left.
    Primary,
    /// Usually the right.
    Secondary,
    /// The wheel, pressed.
    Middle,
}

/// Raw input as plain data, from a window or from a test. Positions are in screen units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key went down. The system's auto-repeat is not sent.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// How far a gamepad's button is pressed, or its stick pushed one way, from 0 to 1. It is that of
    /// the pad with the number 0.
    Pad(Pad, f32),
    /// Text was typed, or an input method committed it.
    Text(String),
    /// An input method is composing this text. Empty when it stops.
    Compose(String),
    /// A letter was pressed with Control or Command, as the keyboard's layout names it. On a layout
    /// of another script, such as Russian, it is the key's US letter.
    Shortcut(char),
    /// A button or finger went down.
    PointerDown(PointerId, PointerButton, Vec2),
    /// A pointer moved.
    PointerMove(PointerId, Vec2),
    /// A button or finger came up.
    PointerUp(PointerId, PointerButton, Vec2),
    /// The mouse left the window, or the system took a touch away.
    PointerGone(PointerId),
    /// The wheel turned, in lines. Positive is up or left.
    Wheel(Vec2),
    /// The window lost the keyboard, which releases every key and pointer.
    FocusLost,
    /// The player asked to close the window: see [`Screen::close_requested`](crate::game::Screen::close_requested).
    CloseRequested,
    /// The window has the keyboard again: see [`Screen::focus_changed`](crate::game::Screen::focus_changed).
    FocusGained,
    /// The player's answer to [`Context::pick_file`](crate::game::Context::pick_file).
    FilePicked(Option<PickedFile>),
    /// As [`Self::Pad`], for one of several.
    PadOf(PadId, Pad, f32),
    /// A gamepad was plugged in.
    PadConnected(PadId),
    /// A gamepad was unplugged.
    PadDisconnected(PadId),
}
