//! Settings: a TOML file beside the saves, which undo and loading leave alone.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Saves;
use crate::assets::decode_text;
use crate::error::{Error, Result};

const FILE: &str = "settings.toml";

/// Settings, such as a best score or a control mode. They belong to no slot.
impl Saves {
    /// A setting, if it has been stored.
    pub fn setting<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.in_file(FILE, || {
            let value = self.settings()?.remove(key).map(toml::Value::try_into).transpose();
            value.map_err(|error| Error::other(format!("in `{key}`: {}", error.message())))
        })
    }

    /// Stores a setting at once, leaving the others as they are in the file.
    /// A file that cannot be understood is an error, and is not overwritten.
    pub fn set_setting(&self, key: &str, value: impl Serialize) -> Result<()> {
        self.in_file(FILE, || {
            let _lock = self.folder.lock_to_write().map_err(Error::other)?;
            let mut settings = self.settings()?;
            settings.insert(key.into(), toml::Value::try_from(value).map_err(Error::other)?);
            self.folder.write(FILE, settings.to_string().as_bytes()).map_err(Error::other)
        })
    }

    fn settings(&self) -> Result<toml::Table> {
        if self.folder.stamp(FILE).map_err(Error::other)?.is_none() {
            return Ok(toml::Table::new());
        }
        let bytes = self.folder.read(FILE, 0..u64::MAX).map_err(Error::other)?;
        decode_text(&bytes)?.parse().map_err(Error::other)
    }
}
