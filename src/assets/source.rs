//! Where bytes come from: a folder, or memory.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use rustc_hash::FxHashMap;

use crate::disk::read_file;
use crate::error::{Error, Result, invalid};

/// A file's contents, which an asset such as a font can keep without copying them.
pub(crate) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

pub(super) type Stamp = (u64, Option<std::time::SystemTime>);

#[derive(Default)]
pub(super) struct Source {
    folder: PathBuf,
    embedded: FxHashMap<PathBuf, Bytes>,
}

impl Source {
    pub fn folder(folder: PathBuf) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn embed(&mut self, path: &Path, bytes: Bytes) {
        self.embedded.insert(normalize(path), bytes);
    }

    /// The path to show in an error.
    pub fn describe(&self, path: &Path) -> PathBuf {
        if self.embedded.contains_key(path) { path.into() } else { self.folder.join(path) }
    }

    /// Differs after a file is written. `None` for one that is missing or embedded.
    pub fn stamp(&self, path: &Path) -> Option<Stamp> {
        let metadata = fs::metadata(self.folder.join(path)).ok();
        let metadata = metadata.filter(|_| !self.embedded.contains_key(path))?;
        Some((metadata.len(), metadata.modified().ok()))
    }

    pub fn read(&self, path: &Path) -> Result<Bytes> {
        if let Some(bytes) = self.embedded.get(path) {
            return Ok(bytes.clone());
        }
        let path = self.folder.join(path);
        Ok(Arc::new(read_file(&path, 0..u64::MAX).map_err(|error| explain(&path, error))?))
    }
}

/// A game made on Windows may spell a name in the wrong case and never notice.
fn explain(path: &Path, error: io::Error) -> Error {
    let twin = || {
        let name = path.file_name()?;
        let folder = Path::new(".").join(path.parent()?);
        let mut names = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name());
        names.find(|other| other != name && other.eq_ignore_ascii_case(name))
    };
    match twin() {
        Some(twin) => invalid!("not found; `{}` differs only in letter case", twin.display()),
        None => Error::other(error),
    }
}

/// One spelling for each file, so that the cache and embedded files match: `a\b/../c` is `a/c`.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let slashed = match path.to_str() {
        Some(text) if !cfg!(windows) => text.replace('\\', "/").into(),
        _ => path.to_path_buf(),
    };
    let mut normal = PathBuf::new();
    for component in slashed.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}
