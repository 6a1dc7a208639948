//! The settings that the library itself knows how to store and apply.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::window::WindowPreferences;
use super::{Comfort, Context};
use crate::error::Result;
use crate::input::Bindings;

/// Not plain `window`, which a game may be using for a setting of its own.
const WINDOW: &str = "window_preferences";
const COMFORT: &str = "comfort_preferences";

/// The player's preferences.
impl Context {
    /// Stores the bindings, the language, the volumes, the [comfort](Self::comfort), and the window's size, scaling and
    /// fullscreen among the settings.
    pub fn store_preferences(&self) -> Result<()> {
        self.saves.set_setting("bindings", self.bindings())?;
        self.saves.set_setting("volumes", self.host.audio.volumes())?;
        if let Some(language) = self.strings().language().filter(|_| !self.strings().is_pseudo()) {
            self.saves.set_setting("language", language)?;
        }
        if self.preference::<Comfort>(COMFORT)?.unwrap_or_default() != self.comfort {
            self.saves.set_setting(COMFORT, self.comfort)?;
        }
        self.store_window()
    }

    /// Applies what [`Self::store_preferences`] stored. Call it after setting the game's defaults,
    /// which hold for whatever is not stored, or cannot be understood; that is warned of.
    ///
    /// A game that has called this stores its window's preferences again as it closes.
    pub fn load_preferences(&mut self) -> Result<()> {
        self.usual_bindings();
        if let Some(comfort) = self.preference(COMFORT)? {
            self.configure_comfort(|own| *own = comfort);
        }
        if let Some(bindings) = self.preference("bindings")? {
            self.bindings_mut().overlay(bindings);
        }
        let volumes: BTreeMap<String, f32> = self.preference("volumes")?.unwrap_or_default();
        for (group, volume) in volumes {
            self.audio().set_volume(&group, volume);
        }
        if let Some(language) = self.preference::<String>("language")?
            && !self.strings().is_pseudo()
            && let Err(error) = self.strings_mut().set_language(&language)
        {
            log::warn!("the stored language is left out: {error}");
        }
        let window: WindowPreferences = self.preference(WINDOW)?.unwrap_or_default();
        window.apply(&mut self.window.mode);
        self.remembers_window = true;
        Ok(())
    }

    /// The game's own bindings. Call this before the player's replace any.
    pub(crate) fn usual_bindings(&mut self) -> &Bindings {
        let usual = self.usual_bindings.get_or_insert_with(Bindings::empty);
        usual.add_missing(&self.input.bindings);
        usual
    }

    /// Those that the game or the player has bound already stay as they are.
    pub(crate) fn bind_story_actions(&mut self) {
        let for_stories = Bindings::for_stories();
        self.bindings_mut().add_missing(&for_stories);
        if let Some(usual) = &mut self.usual_bindings {
            usual.add_missing(&for_stories);
        }
    }

    /// Fails for an action that is unknown. A story's may be named before it begins, as on a title screen.
    pub(crate) fn require_action(&mut self, action: &str) -> Result<()> {
        if !Bindings::for_stories().get(action).is_empty() {
            self.bind_story_actions();
        }
        self.bindings().check(action)
    }

    pub(crate) fn store_window(&self) -> Result<()> {
        let chosen = WindowPreferences::between(self.usual_window, self.window.mode);
        if self.preference::<WindowPreferences>(WINDOW)?.unwrap_or_default() == chosen {
            return Ok(());
        }
        self.saves.set_setting(WINDOW, chosen)
    }

    fn preference<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let Some(value) = self.saves.setting::<toml::Value>(key)? else { return Ok(None) };
        let read = value.try_into().inspect_err(|error: &toml::de::Error| {
            log::warn!("`{key}` in settings.toml is left out: {}", error.message());
        });
        Ok(read.ok())
    }
}
