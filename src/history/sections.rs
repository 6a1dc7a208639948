//! The present state: values that are decoded when first read, and encoded again only if changed.

use std::any::{Any, type_name};
use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::blob::Blob;
use super::shared::Shared;
use crate::error::{Error, Result, invalid};

/// What a [`History`](super::History) can hold: any serde type.
///
/// One that would not come back as it is cannot be stored: one nested over 127 deep, say, or with
/// a `Some(None)`. A `HashMap` or `HashSet` is stored in a fixed order, but a game that goes through
/// one meets another order in each run. A change made through a `Cell` is not noticed.
pub trait Section: Serialize + DeserializeOwned + 'static {}

impl<T: Serialize + DeserializeOwned + 'static> Section for T {}

trait Value: Any {
    fn encode(&self) -> Result<Blob>;
    fn hash_unchecked(&self) -> Result<u64>;
}

impl<T: Section> Value for T {
    fn encode(&self) -> Result<Blob> {
        Blob::encode(self)
    }

    fn hash_unchecked(&self) -> Result<u64> {
        rmp_serde::to_vec_named(self).map(|plain| xxh3_64(&plain)).map_err(Error::other)
    }
}

/// UTF-8. A loaded key is a slice of the file, so that loading allocates nothing for it.
pub(super) type Key = Shared;

pub(super) fn key_text(key: &[u8]) -> &str {
    str::from_utf8(key).unwrap_or_default()
}

pub(super) fn blame(key: &[u8], error: Error) -> Error {
    invalid!("in the section `{}`: {error}", key_text(key))
}

/// A section on both sides of a step. `None` means that it is absent.
#[derive(Clone)]
pub(super) struct Change {
    pub key: Key,
    pub before: Option<Blob>,
    pub after: Option<Blob>,
}

/// At least one of the two is set.
struct Entry {
    blob: OnceCell<Blob>,
    value: OnceCell<Box<dyn Value>>,
}

impl Entry {
    /// A value that cannot be stored still has a hash, since a game that never stores it can replay.
    fn hash(&self, key: &[u8]) -> Result<u64> {
        match (self.blob(key), self.value.get()) {
            (Ok(blob), _) => Ok(blob.hash),
            (Err(error), Some(value)) => value.hash_unchecked().map_err(|_| error),
            (Err(error), None) => Err(error),
        }
    }

    fn blob(&self, key: &[u8]) -> Result<&Blob> {
        match (self.blob.get(), self.value.get()) {
            (Some(blob), _) => Ok(blob),
            (None, Some(value)) => {
                let blob = value.encode().map_err(|error| blame(key, error))?;
                Ok(self.blob.get_or_init(|| blob))
            }
            (None, None) => Err(missing(key)),
        }
    }
}

#[derive(Default)]
pub(super) struct Sections {
    entries: FxHashMap<Key, Entry>,
    /// What each section that may have changed was at the last checkpoint.
    touched: BTreeMap<Key, Option<Blob>>,
}

impl Sections {
    pub fn reserve(&mut self, count: usize) {
        self.entries.reserve(count);
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.entries.keys()
    }

    pub fn contains(&self, key: &[u8]) -> bool {
        self.entries.contains_key(key)
    }

    pub fn get<T: Section>(&self, key: &[u8]) -> Result<&T> {
        let entry = self.entries.get(key).ok_or_else(|| missing(key))?;
        let value: &dyn Any = match entry.value.get() {
            Some(value) => &**value,
            None => {
                let value: T = entry.blob(key)?.decode().map_err(|error| blame(key, error))?;
                &**entry.value.get_or_init(|| Box::new(value))
            }
        };
        value.downcast_ref().ok_or_else(|| blame(key, invalid!("it is no `{}`", type_name::<T>())))
    }

    pub fn get_mut<T: Section>(&mut self, key: &[u8]) -> Result<&mut T> {
        self.get::<T>(key)?;
        self.touch(key);
        let value = self.entries.get_mut(key).and_then(|entry| {
            entry.blob.take();
            (&mut **entry.value.get_mut()? as &mut dyn Any).downcast_mut()
        });
        value.ok_or_else(|| missing(key))
    }

    pub fn insert(&mut self, key: &[u8], value: impl Section) {
        let value = OnceCell::from(Box::new(value) as Box<dyn Value>);
        let key = self.touch(key);
        self.entries.insert(key, Entry { blob: OnceCell::new(), value });
    }

    /// As [`Self::set`], but as an edit.
    pub fn edit(&mut self, key: &[u8], blob: Option<Blob>) {
        let key = self.touch(key);
        self.set(key, blob);
    }

    /// Puts in another version of a section, and returns the old one.
    #[inline]
    pub fn set(&mut self, key: Key, blob: Option<Blob>) -> Option<Blob> {
        let old = match blob {
            Some(blob) => {
                self.entries.insert(key, Entry { blob: blob.into(), value: OnceCell::new() })
            }
            None => self.entries.remove(&key),
        };
        old?.blob.into_inner()
    }

    pub fn blob(&self, key: &[u8]) -> Result<Option<&Blob>> {
        self.entries.get(key).map(|entry| entry.blob(key)).transpose()
    }

    fn touch(&mut self, key: &[u8]) -> Key {
        let known = self.entries.get_key_value(key);
        let key = known.map_or_else(|| key.to_vec().into(), |(key, _)| key.clone());
        let before = || known.and_then(|(_, entry)| entry.blob.get().cloned());
        self.touched.entry(key.clone()).or_insert_with(before);
        key
    }

    /// What really differs from the last checkpoint.
    pub fn edits(&self) -> Result<Vec<Change>> {
        let mut edits = Vec::with_capacity(self.touched.len());
        for (key, before) in &self.touched {
            let after = self.blob(key)?;
            if before.as_ref() != after {
                let (key, before, after) = (key.clone(), before.clone(), after.cloned());
                edits.push(Change { key, before, after });
            }
        }
        Ok(edits)
    }

    /// Returns the edits, and tracks changes from here on.
    pub fn take_edits(&mut self) -> Result<Vec<Change>> {
        let edits = self.edits()?;
        self.touched.clear();
        Ok(edits)
    }

    pub fn hash(&self) -> Result<u64> {
        self.entries.iter().try_fold(0_u64, |sum, (key, entry)| {
            Ok(sum.wrapping_add(xxh3_64_with_seed(key, entry.hash(key)?)))
        })
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn hashes(&self) -> impl Iterator<Item = (&str, u64)> {
        self.entries.iter().map(|(key, entry)| (key_text(key), entry.hash(key).unwrap_or_default()))
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self { touched: self.touched.clone(), ..Self::default() };
        for (key, entry) in &self.entries {
            copy.set(key.clone(), Some(entry.blob(key)?.clone()));
        }
        Ok(copy)
    }
}

fn missing(key: &[u8]) -> Error {
    invalid!("there is no section `{}`", key_text(key))
}
