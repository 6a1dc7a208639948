//! The desktop's clipboard.

use crate::game::host::Clipboard;

/// Opened on first use, since most games never touch it.
#[derive(Default)]
pub struct SystemClipboard(Option<arboard::Clipboard>);

impl SystemClipboard {
    fn with<T>(
        &mut self,
        run: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let opened = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        let outcome = opened.and_then(|clipboard| run(self.0.insert(clipboard)));
        outcome.inspect_err(|error| log::info!("the clipboard cannot be used: {error}")).ok()
    }
}

impl Clipboard for SystemClipboard {
    fn get(&mut self) -> Option<String> {
        self.with(arboard::Clipboard::get_text)
    }

    fn set(&mut self, text: String) {
        self.with(|clipboard| clipboard.set_text(text));
    }
}
