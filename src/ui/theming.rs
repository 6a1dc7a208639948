//! Which theme is in use, and changing it on every screen.

use std::rc::Rc;

use super::Theme;
use super::manager::WindowManager;
use crate::game::Context;

/// The theme that new screens start with.
struct LastTheme(Rc<Theme>);

/// Themes.
impl Context {
    /// The theme of every window.
    pub fn theme(&self) -> Rc<Theme> {
        let usual = || Rc::new(Theme::default().with_text_scale(self.comfort().text_size));
        let inherited =
            || self.state::<LastTheme>().map_or_else(|_| usual(), |last| last.0.clone());
        self.local::<Rc<WindowManager>>().map_or_else(inherited, |manager| manager.theme())
    }

    /// Restyles the windows of every screen, open ones too.
    pub fn set_theme(&mut self, theme: Theme) {
        let theme = Rc::new(theme.with_text_scale(self.comfort().text_size));
        self.window_manager();
        self.on_each_screen(|cx| {
            if let Some(manager) = cx.local::<Rc<WindowManager>>() {
                manager.theme.replace(theme.clone());
                manager.theme_revision.update(|revision| revision + 1);
            }
        });
        self.set_state(LastTheme(theme));
    }
}
