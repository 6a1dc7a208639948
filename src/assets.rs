//! Loading and caching: images, data files and formats of your own.
//!
//! Everything loaded is a cheap handle. Asking for a path again gives the same asset for as long as
//! one handle to it lives, and dropping the last handle frees it.
//!
//! ```
//! # use proscenium::prelude::*;
//! #[derive(serde::Deserialize)]
//! struct Monster {
//!     health: u32,
//! }
//!
//! let assets = Assets::new().embed("bat.toml", b"health = 35");
//! let bat: Handle<Monster> = assets.load("bat.toml")?;
//! assert_eq!(bat.health, 35);
//! # Ok::<(), Error>(())
//! ```

pub(crate) mod atlas;
pub(crate) mod bitmap;
mod file;
pub(crate) mod image;
mod pixels;
mod source;

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

pub use self::file::File;
pub(crate) use self::file::decode_text;
pub use self::image::{Filter, Image};
pub use self::pixels::Pixels;
pub(crate) use self::source::Bytes;
use self::source::Source;
pub(crate) use self::source::normalize;
use crate::{Error, Result};

/// Something that [`Assets::load`] can make from a path.
///
/// For a format of your own, implement this with [`Assets::cached`].
pub trait Asset: Sized {
    /// Loads it, or finds it in the cache.
    fn load(assets: &Assets, path: &Path) -> Result<Self>;
}

/// A shared, cached value. Cloning is cheap. Any serde type loads into one from TOML or JSON.
#[derive(Debug)]
pub struct Handle<T>(pub(crate) Rc<T>);

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: DeserializeOwned + 'static> Asset for Handle<T> {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        assets.cached(path, |file| file.parse())
    }
}

type Cache = FxHashMap<(TypeId, PathBuf), Weak<dyn Any>>;

/// Where a game's files come from, and the cache of what was made from them.
#[derive(Default)]
pub struct Assets {
    source: Source,
    cache: RefCell<Cache>,
}

impl Assets {
    /// Reads paths as they are, relative to the working directory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads paths relative to a folder.
    pub fn folder(folder: impl Into<PathBuf>) -> Self {
        Self { source: Source::folder(folder.into()), ..Self::default() }
    }

    /// Adds a file held in memory, usually from `include_bytes!`. It wins over the folder.
    #[must_use]
    pub fn embed(
        mut self,
        path: impl AsRef<Path>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Self {
        self.source.embed(path.as_ref(), Arc::new(bytes));
        self
    }

    /// Loads an [`Image`], a [`Handle`] to a serde type, or any other [`Asset`].
    ///
    /// # Errors
    /// [`Error::File`] if the file is missing, corrupt or past a limit.
    pub fn load<A: Asset>(&self, path: impl AsRef<Path>) -> Result<A> {
        A::load(self, path.as_ref())
    }

    /// The `T` already made from `path`, or else the one that `decode` makes from the file.
    /// An error from `decode` is given the file's path.
    pub fn cached<T: 'static>(
        &self,
        path: &Path,
        decode: impl FnOnce(&File<'_>) -> Result<T>,
    ) -> Result<Handle<T>> {
        let key = (TypeId::of::<T>(), source::normalize(path));
        let known = self.cache.borrow().get(&key).and_then(Weak::upgrade);
        if let Some(value) = known.and_then(|value| value.downcast().ok()) {
            return Ok(Handle(value));
        }
        let value = Rc::new(self.read(&key.1, decode)?);
        let mut cache = self.cache.borrow_mut();
        if cache.len() == cache.capacity() {
            cache.retain(|_, entry| entry.strong_count() > 0);
        }
        cache.insert(key, Rc::<T>::downgrade(&value));
        Ok(Handle(value))
    }

    /// As [`Self::cached`], but the file is read each time, and nothing is kept.
    pub fn read<T>(
        &self,
        path: impl AsRef<Path>,
        decode: impl FnOnce(&File<'_>) -> Result<T>,
    ) -> Result<T> {
        let path = source::normalize(path.as_ref());
        let value =
            self.source.read(&path).and_then(|bytes| decode(&File::new(self, &path, bytes)));
        value.map_err(|cause| Error::file(self.source.describe(&path), cause))
    }

    /// The path of every loaded `T`, by its address.
    pub(crate) fn paths_of<T: 'static>(&self) -> FxHashMap<*const T, PathBuf> {
        let cache = self.cache.borrow();
        let loaded = cache
            .iter()
            .filter(|((kind, _), it)| *kind == TypeId::of::<T>() && it.strong_count() > 0);
        loaded.map(|((_, path), value)| (value.as_ptr().cast(), path.clone())).collect()
    }

    /// How many loaded assets are still in use.
    pub fn live_count(&self) -> usize {
        self.cache.borrow().values().filter(|entry| entry.strong_count() > 0).count()
    }
}
