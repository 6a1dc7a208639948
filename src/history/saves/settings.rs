//! Settings: a TOML file beside the saves, which undo and loading leave alone.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Saves;
use crate::assets::decode_text;
use crate::error::{Error, Result};
use crate::typos;

const FILE: &str = "settings.toml";

/// Settings, such as a best score or a control mode. They belong to no slot.
///
/// A file that cannot be understood is kept as `settings.toml.1.old`, with a warning, and the game
/// goes on with no settings.
impl Saves {
    /// A setting, if it has been stored.
    pub fn setting<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.in_file(FILE, || {
            let mut settings = match self.read_settings()? {
                Ok(settings) => settings,
                Err(damage) => self.lock_and_recover().unwrap_or_else(|error| {
                    log::warn!("{FILE} is damaged, and cannot be set aside: {damage}: {error}");
                    toml::Table::new()
                }),
            };
            let value = settings.remove(key).map(toml::Value::try_into).transpose();
            value.map_err(|error| Error::other(format!("in `{key}`: {}", error.message())))
        })
    }

    /// Stores a setting at once, leaving the others as they are in the file.
    pub fn set_setting(&self, key: &str, value: impl Serialize) -> Result<()> {
        if self.is_frozen {
            return Ok(());
        }
        self.in_file(FILE, || {
            let _lock = self.folder.lock_to_write().map_err(Error::other)?;
            let mut settings = self.read_or_set_aside()?;
            settings.insert(key.into(), toml::Value::try_from(value).map_err(Error::other)?);
            let text = settings.to_string();
            // Written all the same, such a value would take every other setting with it.
            parse(&text).map_err(|_| Error::other(format!("`{key}` is nested too deeply")))?;
            self.folder.write(FILE, text.as_bytes()).map_err(Error::other)
        })
    }

    /// Another running copy may have mended the file, so it is read again under the lock.
    fn lock_and_recover(&self) -> Result<toml::Table> {
        let _lock = self.folder.lock_to_write().map_err(Error::other)?;
        self.read_or_set_aside()
    }

    fn read_or_set_aside(&self) -> Result<toml::Table> {
        self.read_settings()?.or_else(|damage| {
            let kept = self.folder.set_aside(FILE).map_err(Error::other)?;
            log::warn!("{FILE} is damaged, and was set aside as {}: {damage}", kept.display());
            Ok(toml::Table::new())
        })
    }

    /// The outer error is the disk's, and the inner one says what is wrong with the text.
    fn read_settings(&self) -> Result<Result<toml::Table>> {
        if self.folder.stamp(FILE).map_err(Error::other)?.is_none() {
            return Ok(Ok(toml::Table::new()));
        }
        let bytes = self.folder.read(FILE, 0..u64::MAX).map_err(Error::other)?;
        Ok(decode_text(&bytes).and_then(|text| parse(&text)))
    }
}

fn parse(text: &str) -> Result<toml::Table> {
    text.parse().map_err(|error| Error::other(typos::explain(text, error)))
}
