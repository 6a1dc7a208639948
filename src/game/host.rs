//! What a game asks of whatever runs it. A window follows these; a test can read them.

use crate::geom::Rect;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WindowState {
    pub title: String,
    pub fullscreen: bool,
    pub vsync: bool,
    /// Where the caret of a focused text field is, in screen units, for the input method.
    pub caret: Option<Rect>,
}

pub(crate) trait Clipboard {
    fn get(&mut self) -> Option<String>;
    fn set(&mut self, text: String);
}

/// With no window, the clipboard is the game's own.
impl Clipboard for Option<String> {
    fn get(&mut self) -> Option<String> {
        self.clone()
    }

    fn set(&mut self, text: String) {
        *self = Some(text);
    }
}
