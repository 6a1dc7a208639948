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

#[cfg(feature = "aseprite")]
pub(crate) mod aseprite;
pub(crate) mod atlas;
pub(crate) mod bitmap;
mod copies;
pub(crate) mod fetch;
mod file;
pub(crate) mod image;
mod pixels;
mod source;
mod watch;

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
pub use self::image::{Image, Sampling};
pub use self::pixels::Pixels;
pub(crate) use self::source::Bytes;
use self::source::Source;
pub(crate) use self::source::normalize;
#[cfg(feature = "tools")]
pub(crate) use self::watch::Renewal;
use self::watch::Watch;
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

/// Each asset, with the revision at which it was loaded.
type Cache = FxHashMap<(TypeId, PathBuf), (Weak<dyn Any>, u64)>;

/// Loads a game's files, from a folder or from memory, and caches what was made from them.
///
/// ```
/// # use proscenium::prelude::*;
/// let assets = Assets::folder("assets");
/// let app = App::new("Quest").assets(assets).setup(|cx| {
///     let hero: Image = cx.load("hero.png")?; // reads assets/hero.png
///     cx.add(Entity::sprite(hero));
///     Ok(())
/// });
/// ```
#[derive(Default)]
pub struct Assets {
    source: Source,
    cache: RefCell<Cache>,
    watch: RefCell<Watch>,
    #[cfg(feature = "story")]
    kept: RefCell<FxHashMap<PathBuf, Rc<dyn Any>>>,
}

impl Assets {
    /// Reads paths as they are. A relative one is looked for in the working directory, then in the
    /// project under `cargo run`, then beside the program. A bundled game looks beside itself first.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads paths relative to a folder, which is found as [`Self::new`] says.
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
    /// An error from `decode` is given the file's path. A file that [changed](Self::poll_changes) is
    /// decoded again, and if that fails, the old `T` is kept.
    pub fn cached<T: 'static>(
        &self,
        path: &Path,
        decode: impl FnOnce(&File<'_>) -> Result<T>,
    ) -> Result<Handle<T>> {
        let key = (TypeId::of::<T>(), source::normalize(path));
        let known =
            self.known(&key).and_then(|(value, at)| Some((value.downcast::<T>().ok()?, at)));
        let changed_at = self.watch.borrow_mut().note_use(&key.1);
        let value = match known {
            Some((value, loaded_at)) if loaded_at >= changed_at => return Ok(Handle(value)),
            Some((old, _)) => self.read_again(&key.1, old, decode),
            None => Rc::new(self.read(&key.1, decode)?),
        };
        self.remember(key, Rc::<T>::downgrade(&value), changed_at);
        Ok(Handle(value))
    }

    /// What the cache has, with the revision at which it was loaded.
    fn known(&self, key: &(TypeId, PathBuf)) -> Option<(Rc<dyn Any>, u64)> {
        let cache = self.cache.borrow();
        let (value, loaded_at) = cache.get(key)?;
        Some((value.upgrade()?, *loaded_at))
    }

    fn remember(&self, key: (TypeId, PathBuf), value: Weak<dyn Any>, revision: u64) {
        let mut cache = self.cache.borrow_mut();
        if cache.len() == cache.capacity() {
            cache.retain(|_, (value, _)| value.strong_count() > 0);
        }
        cache.insert(key, (value, revision));
    }

    /// As [`Self::cached`], but the file is read each time, and nothing is kept.
    pub fn read<T>(
        &self,
        path: impl AsRef<Path>,
        decode: impl FnOnce(&File<'_>) -> Result<T>,
    ) -> Result<T> {
        let path = source::normalize(path.as_ref());
        self.watch.borrow_mut().begin_reading(&path, self.source.stamp(&path));
        let (path, part) = source::split_part(&path);
        let value =
            self.source.read(path).and_then(|bytes| decode(&File::new(self, path, part, bytes)));
        self.watch.borrow_mut().end_reading();
        value.map_err(|cause| Error::file(self.source.describe(path), cause))
    }

    /// Keeps what was last made from a file in the cache for good.
    #[cfg(feature = "story")]
    pub(crate) fn keep<T: 'static>(&self, path: &Path, asset: &Handle<T>) {
        self.kept.borrow_mut().insert(path.into(), asset.0.clone());
    }

    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.source.exists(&source::normalize(path))
    }

    /// The path of every loaded `T`, by its address.
    pub(crate) fn paths_of<T: 'static>(&self) -> FxHashMap<*const T, PathBuf> {
        let loaded = self.loaded().into_iter().filter(|(value, _)| value.is::<T>());
        loaded.map(|(value, path)| (Rc::as_ptr(&value).cast(), path)).collect()
    }

    /// Every loaded `T`.
    pub(crate) fn all<T: 'static>(&self) -> Vec<Rc<T>> {
        self.loaded().into_iter().filter_map(|(value, _)| value.downcast().ok()).collect()
    }

    /// Everything in use that came from a file, even if a newer version has been loaded since.
    fn loaded(&self) -> Vec<(Rc<dyn Any>, PathBuf)> {
        let (cache, watch) = (self.cache.borrow(), self.watch.borrow());
        let current = cache.iter().map(|((_, path), (value, _))| (value, path));
        let all = current.chain(watch.superseded.iter().map(|(value, path)| (value, path)));
        all.filter_map(|(value, path)| Some((value.upgrade()?, path.clone()))).collect()
    }

    /// How many loaded assets are still in use.
    pub fn live_count(&self) -> usize {
        self.loaded().len()
    }
}
