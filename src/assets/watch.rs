//! Notices files that change, and knows which others were made from them.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use super::bitmap::Bitmap;
use super::source::Stamp;
use super::{Assets, File};
use crate::{Error, Result};

#[derive(Default)]
struct Watched {
    stamp: Option<Stamp>,
    /// The revision at which it, or a file that it uses, last changed.
    changed_at: u64,
    users: BTreeSet<PathBuf>,
}

#[derive(Default)]
pub(super) struct Watch {
    files: BTreeMap<PathBuf, Watched>,
    /// The files being decoded, outermost first.
    reading: Vec<PathBuf>,
    revision: u64,
    /// Assets that newer ones have replaced in the cache.
    pub superseded: Vec<(Weak<dyn Any>, PathBuf)>,
    problems: Vec<Error>,
}

impl Watch {
    /// Notes that the file being decoded uses another, and returns when that last changed.
    pub fn note_use(&mut self, path: &Path) -> u64 {
        let Some(file) = self.files.get_mut(path) else { return 0 };
        file.users.extend(self.reading.last().cloned());
        file.changed_at
    }

    pub fn begin_reading(&mut self, path: &Path, stamp: Option<Stamp>) {
        self.files.entry(path.into()).or_insert(Watched { stamp, ..Watched::default() });
        self.note_use(path);
        self.reading.push(path.into());
    }

    pub fn end_reading(&mut self) {
        self.reading.pop();
    }
}

/// Files that change while the game runs.
impl Assets {
    /// Looks at every file that has been read, and returns a revision number that grows whenever any
    /// has changed. Loading those again then gives their new contents. An image that keeps its size
    /// changes at once, wherever it is shown.
    pub fn poll_changes(&self) -> u64 {
        let mut watch = self.watch.borrow_mut();
        let changed = watch.files.iter_mut().filter_map(|(path, file)| {
            let stamp = self.source.stamp(path);
            (std::mem::replace(&mut file.stamp, stamp) != stamp).then(|| path.clone())
        });
        let changed: Vec<_> = changed.collect();
        watch.revision += u64::from(!changed.is_empty());
        let (revision, mut waiting) = (watch.revision, changed.clone());
        while let Some(path) = waiting.pop() {
            if let Some(file) = watch.files.get_mut(&path).filter(|file| file.changed_at < revision)
            {
                file.changed_at = revision;
                waiting.extend(file.users.iter().cloned());
            }
        }
        drop(watch);
        for path in changed {
            self.repaint(path, revision);
        }
        revision
    }

    /// The files that have changed after a revision, and those that use them.
    pub fn changed_since(&self, revision: u64) -> Vec<PathBuf> {
        let watch = self.watch.borrow();
        let changed = watch.files.iter().filter(|(_, file)| file.changed_at > revision);
        changed.map(|(path, _)| path.clone()).collect()
    }

    /// Puts a picture's new pixels in place of the old, if it is in use and is as large as before.
    fn repaint(&self, path: PathBuf, revision: u64) {
        let key = (TypeId::of::<Bitmap>(), path);
        let known = self.known(&key);
        let Some(bitmap) = known.and_then(|(value, _)| value.downcast::<Bitmap>().ok()) else {
            return;
        };
        match self.read(&key.1, |file| file.pixels()) {
            Ok(pixels) if pixels.size() != bitmap.size => return,
            Ok(pixels) => {
                bitmap.pixels.replace(pixels.into_premultiplied());
                bitmap.note_change();
            }
            Err(error) => self.report(error),
        }
        self.cache.borrow_mut().entry(key).and_modify(|(_, loaded_at)| *loaded_at = revision);
    }

    pub(super) fn read_again<T: 'static>(
        &self,
        path: &Path,
        old: Rc<T>,
        decode: impl FnOnce(&File<'_>) -> Result<T>,
    ) -> Rc<T> {
        match self.read(path, decode) {
            Ok(new) => {
                let superseded = &mut self.watch.borrow_mut().superseded;
                superseded.retain(|(value, _)| value.strong_count() > 0);
                superseded.push((Rc::<T>::downgrade(&old), path.into()));
                Rc::new(new)
            }
            Err(error) => {
                self.report(error);
                old
            }
        }
    }

    fn report(&self, error: Error) {
        log::error!("{error}");
        if cfg!(feature = "tools") {
            self.watch.borrow_mut().problems.push(error);
        }
    }

    /// Why changed files could not be used.
    #[cfg(feature = "tools")]
    pub(crate) fn take_problems(&self) -> Vec<Error> {
        std::mem::take(&mut self.watch.borrow_mut().problems)
    }
}

/// Finds the newer versions of assets.
#[cfg(feature = "tools")]
pub(crate) struct Renewal<'a> {
    assets: &'a Assets,
    /// The files that have ever changed, by the addresses of what was made from them.
    paths: rustc_hash::FxHashMap<*const (), PathBuf>,
}

#[cfg(feature = "tools")]
impl<'a> Renewal<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        let watch = assets.watch.borrow();
        let has_changed =
            |path: &PathBuf| watch.files.get(path).is_some_and(|it| it.changed_at > 0);
        let changed = assets.loaded().into_iter().filter(|(_, path)| has_changed(path));
        Self { assets, paths: changed.map(|(it, path)| (Rc::as_ptr(&it).cast(), path)).collect() }
    }

    /// The asset that takes the place of one with the contents `old`, if there is a newer one.
    pub fn of<A: super::Asset, T>(
        &self,
        old: &Rc<T>,
        contents: fn(&A) -> &Rc<T>,
    ) -> Result<Option<A>> {
        let new = self.paths.get(&Rc::as_ptr(old).cast()).map(|path| self.assets.load(path));
        Ok(new.transpose()?.filter(|new| !Rc::ptr_eq(contents(new), old)))
    }
}
