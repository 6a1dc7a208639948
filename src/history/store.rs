//! Named files with no disk under them: in memory, or in a browser's local storage.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind::NotFound};

#[cfg(target_family = "wasm")]
use {crate::page::thrown, base64::prelude::*};

pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(super) enum Store {
    Memory(RefCell<Files>),
    /// Each key is this prefix and a file's name, and each value is Base64.
    #[cfg(target_family = "wasm")]
    Browser(String),
}

impl Default for Store {
    fn default() -> Self {
        Self::Memory(RefCell::default())
    }
}

impl Store {
    pub fn names(&self) -> io::Result<Vec<String>> {
        match self {
            Self::Memory(files) => Ok(files.borrow().keys().cloned().collect()),
            #[cfg(target_family = "wasm")]
            Self::Browser(prefix) => {
                let storage = storage()?;
                let keys = (0..).map_while(|index| storage.key(index).ok()?);
                let names = keys.filter_map(|key| Some(key.strip_prefix(prefix)?.to_owned()));
                Ok(names.filter(|name| !name.contains('/')).collect())
            }
        }
    }

    pub fn get(&self, name: &str) -> io::Result<Vec<u8>> {
        match self {
            Self::Memory(files) => Ok(files.borrow().get(name).ok_or(NotFound)?.clone()),
            #[cfg(target_family = "wasm")]
            Self::Browser(prefix) => {
                let text = storage()?.get_item(&format!("{prefix}{name}")).map_err(thrown)?;
                BASE64_STANDARD.decode(text.ok_or(NotFound)?).map_err(io::Error::other)
            }
        }
    }

    pub fn set(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Memory(files) => _ = files.borrow_mut().insert(name.into(), bytes.into()),
            #[cfg(target_family = "wasm")]
            Self::Browser(prefix) => {
                let (key, text) = (format!("{prefix}{name}"), BASE64_STANDARD.encode(bytes));
                storage()?.set_item(&key, &text).map_err(thrown)?;
            }
        }
        Ok(())
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        match self {
            Self::Memory(files) => Ok(_ = files.borrow_mut().remove(name).ok_or(NotFound)?),
            #[cfg(target_family = "wasm")]
            Self::Browser(prefix) => {
                self.get(name)?;
                storage()?.remove_item(&format!("{prefix}{name}")).map_err(thrown)
            }
        }
    }
}

#[cfg(target_family = "wasm")]
fn storage() -> io::Result<web_sys::Storage> {
    let storage = web_sys::window().map(|it| it.local_storage()).transpose().map_err(thrown)?;
    storage.flatten().ok_or_else(|| io::Error::other("this browser keeps no local storage"))
}
