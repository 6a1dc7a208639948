/// What happened in a window. It is sent to the widget concerned, and bubbles up through the window
/// to every listener; [`Message::target`](crate::game::Message::target) is that widget.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum UiEvent {
    /// A button was pressed.
    Pressed,
    /// A menu's cursor moved to an entry.
    Highlighted(usize),
    /// A menu's entry or a tab was chosen.
    Chosen(usize),
    /// A checkbox was switched.
    Toggled(bool),
    /// A slider was moved.
    Slid(f32),
    /// A text field was changed.
    Edited(String),
    /// Enter was pressed in a text field.
    Submitted(String),
    /// `confirm` was pressed in a window, and no widget used it.
    Confirmed,
    /// `cancel` was pressed in a window.
    Cancelled,
    /// A window has finished opening.
    Opened,
    /// A window has been asked to close. Veto this to keep it open.
    Closing,
    /// A typewriter has typed one grapheme: the moment for a voice blip.
    Typed(String),
    /// A typewriter has reached a `\signal` code.
    Signal(String),
    /// A typewriter has shown the last of its text.
    TextShown,
    /// The player has pressed on past the end of a typewriter's text.
    TextDismissed,
}
