//! Where saves and settings lie. All of this module's work on the disk is in this file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;

use crate::{Error, Result};

const MAX_FILE_BYTES: u64 = 1 << 30;
const LOCK: &str = ".lock";

pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// Writes a file so that, whatever happens, it holds either all of the old bytes or all of the new.
/// Its folder is made if need be.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path.as_ref(), bytes.as_ref()).map_err(|error| Error::file(path.as_ref(), error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Reads as much of a range as the file has.
pub(super) fn read_file(path: &Path, range: Range<u64>) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("this is not a file"));
    }
    let length = range.end.min(metadata.len()).saturating_sub(range.start);
    check_length(length)?;
    if length == metadata.len() {
        return fs::read(path);
    }
    let (mut file, mut bytes) = (File::open(path)?, Vec::with_capacity(length as usize));
    file.seek(SeekFrom::Start(range.start))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_length(length: u64) -> io::Result<()> {
    match length {
        0..=MAX_FILE_BYTES => Ok(()),
        _ => Err(io::Error::other("the file is past the limit of 1 GiB")),
    }
}

/// Differs whenever anything has written to a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

#[derive(Default)]
pub(crate) struct Folder {
    /// `None` for one in memory.
    path: Option<PathBuf>,
    memory: RefCell<Files>,
    /// While a replay is recorded: each file as it was when first used, or `None` if absent.
    witnessed: RefCell<Option<BTreeMap<String, Option<Vec<u8>>>>>,
}

impl Folder {
    pub fn on_disk(path: PathBuf) -> Self {
        Self { path: Some(path), ..Self::default() }
    }

    pub fn in_memory(files: Files) -> Self {
        Self { memory: files.into(), ..Self::default() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The path to show in an error.
    pub(super) fn describe(&self, name: &str) -> PathBuf {
        self.path().unwrap_or(Path::new("")).join(name)
    }

    pub fn memory(&self) -> Files {
        self.memory.borrow().clone()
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
                None => self.memory.borrow().get(name).cloned(),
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
            None => Ok(self.memory.borrow().keys().cloned().collect()),
        }
    }

    /// `None` if there is no such file.
    pub(super) fn stamp(&self, name: &str) -> io::Result<Option<Stamp>> {
        match self.locate(name).map(fs::metadata) {
            Some(Ok(it)) => Ok(Some(Stamp { length: it.len(), modified: it.modified().ok() })),
            Some(Err(error)) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Some(Err(error)) => Err(error),
            None => {
                let length = self.memory.borrow().get(name).map(|bytes| bytes.len() as u64);
                Ok(length.map(|length| Stamp { length, modified: None }))
            }
        }
    }

    pub(super) fn read(&self, name: &str, range: Range<u64>) -> io::Result<Vec<u8>> {
        if let Some(path) = self.locate(name) {
            return read_file(&path, range);
        }
        let memory = self.memory.borrow();
        let bytes = memory.get(name).ok_or(io::ErrorKind::NotFound)?;
        let [start, end] = [range.start, range.end].map(|at| at.min(bytes.len() as u64) as usize);
        Ok(bytes.get(start..end).unwrap_or_default().to_vec())
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        check_length(bytes.len() as u64)?;
        match self.locate(name) {
            Some(path) => replace(&path, bytes)?,
            None => _ = self.memory.borrow_mut().insert(name.into(), bytes.into()),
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
            None => Ok(self
                .memory
                .borrow_mut()
                .remove(name)
                .map(drop)
                .ok_or(io::ErrorKind::NotFound)?),
        }
    }
}
