use std::fmt;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, invalid};
use crate::typos;

/// A game's own data on a map, layer, object, tile or region: named values of any serde type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Properties(pub(super) toml::Table);

impl Properties {
    /// One value. It is an error if it is missing or of another type.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let unknown = || invalid!("there is no property `{name}`").suggesting(name, self.names());
        let value = self.0.get(name).ok_or_else(unknown)?;
        value.clone().try_into().map_err(|cause| invalid!("the property `{name}`: {cause}"))
    }

    /// Sets one value. It is an error if TOML cannot hold it.
    pub fn set(&mut self, name: &str, value: impl Serialize) -> Result<()> {
        self.0.insert(name.into(), toml::Value::try_from(value).map_err(Error::other)?);
        Ok(())
    }

    /// Takes a value away. Returns whether there was one.
    pub fn remove(&mut self, name: &str) -> bool {
        self.0.remove(name).is_some()
    }

    /// All the values, as the fields of one type.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.0.clone().try_into().map_err(|cause| Error::other(typos::with_suggestion(cause, &[])))
    }

    /// The names of its values.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

/// One line of TOML, such as `to = "shop", price = 3`.
impl fmt::Display for Properties {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let table = toml::Value::Table(self.0.clone()).to_string();
        formatter.write_str(table[1..table.len() - 1].trim())
    }
}

impl FromStr for Properties {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let table = format!("{{{text}}}").parse().and_then(toml::Value::try_into);
        let explained = |cause: toml::de::Error| typos::explain(text, cause.message());
        table.map(Self).map_err(|cause| invalid!("this is not TOML: {}", explained(cause)))
    }
}

/// Files leave out what has its default value.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
