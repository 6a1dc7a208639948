//! Where saves and settings lie: a folder on the disk, or else a store.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::store::{Files, Store};
use crate::disk::{check_length, part_of, read_file, replace};
use crate::{Error, Result};

const LOCK: &str = ".lock";

/// Writes a file so that, whatever happens, it holds either all of the old bytes or all of the new.
/// Its folder is made if need be. In a browser, the player is offered it as a download.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path.as_ref(), bytes.as_ref()).map_err(|error| Error::file(path.as_ref(), error))
}

/// Differs whenever anything has written to a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

#[derive(Default)]
pub(crate) struct Folder {
    /// `None` if the files are in `store`.
    path: Option<PathBuf>,
    store: Store,
    /// While a replay is recorded: each file as it was when first used, or `None` if absent.
    witnessed: RefCell<Option<BTreeMap<String, Option<Vec<u8>>>>>,
}

impl Folder {
    pub fn lasting(path: PathBuf) -> Self {
        #[cfg(target_family = "wasm")]
        return Self { store: Store::Browser(format!("{}/", path.display())), ..Self::default() };
        #[cfg(not(target_family = "wasm"))]
        Self { path: Some(path), ..Self::default() }
    }

    pub fn in_memory(files: Files) -> Self {
        Self { store: Store::Memory(files.into()), ..Self::default() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The path to show in an error.
    pub(super) fn describe(&self, name: &str) -> PathBuf {
        self.path().unwrap_or(Path::new("")).join(name)
    }

    pub fn memory(&self) -> Files {
        let names = self.store.names().unwrap_or_default().into_iter();
        names.filter_map(|name| self.store.get(&name).ok().map(|bytes| (name, bytes))).collect()
    }

    pub fn start_witnessing(&self) {
        self.witnessed.replace(Some(BTreeMap::new()));
    }

    pub fn witnessed(&self) -> Files {
        let witnessed = self.witnessed.borrow().clone().unwrap_or_default();
        witnessed.into_iter().filter_map(|(name, bytes)| Some((name, bytes?))).collect()
    }

    /// A file's path, if it is on the disk. Everything that uses a file asks here first.
    fn locate(&self, name: &str) -> Option<PathBuf> {
        let path = self.path.as_ref().map(|folder| folder.join(name));
        if let Some(witnessed) = &mut *self.witnessed.borrow_mut() {
            witnessed.entry(name.into()).or_insert_with(|| match &path {
                Some(path) => read_file(path, 0..u64::MAX).ok(),
                None => self.store.get(name).ok(),
            });
        }
        path
    }

    /// Keeps other running copies out, until the result is dropped.
    pub(super) fn lock_to_write(&self) -> io::Result<Option<File>> {
        let Some(folder) = &self.path else { return Ok(None) };
        fs::create_dir_all(folder)?;
        let file = File::options().create(true).append(true).open(folder.join(LOCK))?;
        file.lock()?;
        Ok(Some(file))
    }

    /// Keeps writers out. Where nothing has ever written, there is no lock, and none is needed.
    pub(super) fn lock_to_read(&self) -> Option<File> {
        File::open(self.path()?.join(LOCK)).ok().filter(|file| file.lock_shared().is_ok())
    }

    pub(super) fn names(&self) -> io::Result<Vec<String>> {
        match self.path() {
            Some(folder) if !folder.try_exists()? => Ok(Vec::new()),
            Some(folder) => fs::read_dir(folder)?
                .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
                .collect(),
            None => self.store.names(),
        }
    }

    /// `None` if there is no such file.
    pub(super) fn stamp(&self, name: &str) -> io::Result<Option<Stamp>> {
        let stamp = match self.locate(name) {
            Some(path) => fs::metadata(path)
                .map(|it| Stamp { length: it.len(), modified: it.modified().ok() }),
            None => {
                self.store.get(name).map(|it| Stamp { length: it.len() as u64, modified: None })
            }
        };
        match stamp {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            stamp => stamp.map(Some),
        }
    }

    pub(super) fn read(&self, name: &str, range: Range<u64>) -> io::Result<Vec<u8>> {
        match self.locate(name) {
            Some(path) => read_file(&path, range),
            None => self.store.get(name).map(|bytes| part_of(bytes, range)),
        }
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        check_length(bytes.len() as u64)?;
        match self.locate(name) {
            Some(path) => replace(&path, bytes)?,
            None => self.store.set(name, bytes)?,
        }
        Ok(())
    }

    /// Puts `more` at `end`, and only once that is on the disk, overwrites the header. A header
    /// lies within one sector, so it is written whole or not at all.
    pub(super) fn append(
        &self,
        name: &str,
        end: u64,
        more: &[u8],
        header: &[u8],
    ) -> io::Result<()> {
        check_length(end + more.len() as u64)?;
        let Some(path) = self.locate(name) else {
            let old = self.read(name, header.len() as u64..end)?;
            return self.write(name, &[header, &old, more].concat());
        };
        let mut file = File::options().write(true).open(path)?;
        for (at, bytes) in [(end, more), (0, header)] {
            file.seek(SeekFrom::Start(at))?;
            file.write_all(bytes)?;
            file.sync_data()?;
        }
        Ok(())
    }

    pub(super) fn rename(&self, name: &str, to: &str) -> io::Result<()> {
        if let Some(path) = self.locate(name) {
            return fs::rename(&path, path.with_file_name(to));
        }
        self.write(to, &self.read(name, 0..u64::MAX)?)?;
        self.remove(name)
    }

    pub(super) fn remove(&self, name: &str) -> io::Result<()> {
        match self.locate(name) {
            Some(path) => fs::remove_file(path),
            None => self.store.remove(name),
        }
    }
}
