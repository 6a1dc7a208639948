//! Where saves and settings lie: a folder on the disk, or else a store.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use super::store::{Files, Store};
use crate::disk::{check_length, names_in, part_of, read_file, replace};
use crate::ordered;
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

/// For a recording: each file of a folder as it was when first used, or `None` if it was absent.
#[derive(Clone, Default)]
pub(crate) struct UsedFiles(Rc<RefCell<Option<UseLog>>>);

#[derive(Default)]
struct UseLog {
    files: BTreeMap<String, Option<Vec<u8>>>,
    size: usize,
}

impl UsedFiles {
    fn note(&self, name: &str, read: impl FnOnce() -> Option<Vec<u8>>) {
        if let Some(log) = self.0.borrow_mut().as_mut().filter(|it| !it.files.contains_key(name)) {
            let bytes = read();
            log.size += name.len() + bytes.as_ref().map_or(0, Vec::len);
            log.files.insert(name.into(), bytes);
        }
    }

    pub fn as_they_were(&self) -> Files {
        let log = self.0.borrow();
        let files = log.iter().flat_map(|log| &log.files);
        ordered::map_of(files.filter_map(|(name, bytes)| Some((name.clone(), bytes.clone()?))))
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.0.borrow().as_ref().map_or(0, |log| log.size)
    }

    pub fn stop(&self) {
        self.0.take();
    }
}

#[derive(Default)]
pub(crate) struct Folder {
    /// `None` if the files are in `store`.
    path: Option<PathBuf>,
    store: Store,
    used: UsedFiles,
    has_swept: Cell<bool>,
}

impl Folder {
    pub fn lasting(path: PathBuf) -> Self {
        #[cfg(target_family = "wasm")]
        return Self { store: Store::Browser(format!("{}/", path.display())), ..Self::default() };
        #[cfg(not(target_family = "wasm"))]
        Self { path: Some(crate::probe::path_to_write(&path)), ..Self::default() }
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
        ordered::map_of(
            names.filter_map(|name| self.store.get(&name).ok().map(|bytes| (name, bytes))),
        )
    }

    /// Starts to keep each file as it is when first used.
    pub fn watch_use(&self) -> UsedFiles {
        self.used.0.replace(Some(UseLog::default()));
        self.used.clone()
    }

    /// A file's path, if it is on the disk. Everything that uses a file asks here first.
    fn locate(&self, name: &str) -> Option<PathBuf> {
        let path = self.path.as_ref().map(|folder| folder.join(name));
        self.used.note(name, || match &path {
            Some(path) => read_file(path, 0..u64::MAX).ok(),
            None => self.store.get(name).ok(),
        });
        path
    }

    /// Keeps other running copies out, until the result is dropped.
    pub(super) fn lock_to_write(&self) -> io::Result<Option<File>> {
        let Some(folder) = &self.path else { return Ok(None) };
        fs::create_dir_all(folder)?;
        // Windows locks no file that was opened only to append to.
        let mut options = File::options();
        let file =
            options.read(true).write(true).create(true).truncate(false).open(folder.join(LOCK))?;
        match file.lock() {
            // Some network drives have no locks, and a save without one is better than none.
            Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(None),
            locked => locked?,
        }
        if !self.has_swept.replace(true) {
            sweep(folder);
        }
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

    /// Gives a file a name that nothing reads, and returns its new path.
    pub(super) fn set_aside(&self, name: &str) -> io::Result<PathBuf> {
        let taken = self.names()?;
        let mut names = (1..).map(|number| format!("{name}.{number}.old"));
        let free = names.find(|name| !taken.contains(name)).unwrap_or_default();
        self.rename(name, &free)?;
        Ok(self.describe(&free))
    }

    fn rename(&self, name: &str, to: &str) -> io::Result<()> {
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

/// Removes what killed writes have left. The caller has the lock, so none is under way.
fn sweep(folder: &Path) {
    for name in names_in(folder).iter().filter(|name| name.to_str().is_some_and(is_temporary)) {
        if let Err(error) = fs::remove_file(folder.join(name)) {
            log::info!("{} cannot be cleared away: {error}", name.display());
        }
    }
}

/// A file is written as `.NAME.` and six random letters or digits, and then renamed.
fn is_temporary(name: &str) -> bool {
    let parts = name.strip_prefix('.').and_then(|rest| rest.rsplit_once('.'));
    parts.is_some_and(|(file, random)| {
        let is_random = random.len() == 6 && random.chars().all(|it| it.is_ascii_alphanumeric());
        is_random && (file.ends_with(".save") || file == "settings.toml")
    })
}

/// Wine and Linux lock any handle, so this checks for the access that Windows asks.
#[cfg(not(target_family = "wasm"))]
#[test]
fn the_lock_is_taken_on_a_handle_that_can_read() {
    let folder = tempfile::tempdir().unwrap();
    let mut lock = Folder::lasting(folder.path().into()).lock_to_write().unwrap().unwrap();
    assert_eq!(io::Read::read(&mut lock, &mut [0]).unwrap(), 0);
}
