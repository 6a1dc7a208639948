/// A button of a gamepad, or one way of pushing a stick. To tell gamepads apart, see [`Input::of`](super::Input::of).
///
/// Real ones are read only with the feature `gamepad`. In files, each name starts with `Pad`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Pad {
    /// The lowest face button: A on an Xbox pad.
    #[serde(rename = "PadSouth")]
    South,
    /// The right face button.
    #[serde(rename = "PadEast")]
    East,
    /// The left face button.
    #[serde(rename = "PadWest")]
    West,
    /// The top face button.
    #[serde(rename = "PadNorth")]
    North,
    /// Left on the D-pad.
    #[serde(rename = "PadLeft")]
    Left,
    /// Right on the D-pad.
    #[serde(rename = "PadRight")]
    Right,
    /// Up on the D-pad.
    #[serde(rename = "PadUp")]
    Up,
    /// Down on the D-pad.
    #[serde(rename = "PadDown")]
    Down,
    /// The left bumper.
    #[serde(rename = "PadLeftBumper")]
    LeftBumper,
    /// The right bumper.
    #[serde(rename = "PadRightBumper")]
    RightBumper,
    /// The left trigger.
    #[serde(rename = "PadLeftTrigger")]
    LeftTrigger,
    /// The right trigger.
    #[serde(rename = "PadRightTrigger")]
    RightTrigger,
    /// Select, Back or Share.
    #[serde(rename = "PadSelect")]
    Select,
    /// Start or Options.
    #[serde(rename = "PadStart")]
    Start,
    /// The left stick, pressed in.
    #[serde(rename = "PadLeftStick")]
    LeftStick,
    /// The left stick, pushed left.
    #[serde(rename = "PadLeftStickLeft")]
    LeftStickLeft,
    /// The left stick, pushed right.
    #[serde(rename = "PadLeftStickRight")]
    LeftStickRight,
    /// The left stick, pushed up.
    #[serde(rename = "PadLeftStickUp")]
    LeftStickUp,
    /// The left stick, pushed down.
    #[serde(rename = "PadLeftStickDown")]
    LeftStickDown,
    /// The right stick, pressed in.
    #[serde(rename = "PadRightStick")]
    RightStick,
    /// The right stick, pushed left.
    #[serde(rename = "PadRightStickLeft")]
    RightStickLeft,
    /// The right stick, pushed right.
    #[serde(rename = "PadRightStickRight")]
    RightStickRight,
    /// The right stick, pushed up.
    #[serde(rename = "PadRightStickUp")]
    RightStickUp,
    /// The right stick, pushed down.
    #[serde(rename = "PadRightStickDown")]
    RightStickDown,
}
