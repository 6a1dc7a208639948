//! Where bytes come from: a folder, or memory.

use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{fs, io};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::disk::{names_in, read_file};
use crate::error::{Error, Result, invalid};
use crate::ordered;

/// A file's contents, which an asset such as a font can keep without copying them.
pub(crate) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

pub(super) type Stamp = (u64, Option<std::time::SystemTime>);

/// Here a name in the wrong letter case opens all the same, and fails only on other systems.
const IGNORES_CASE: bool = cfg!(any(windows, target_vendor = "apple"));

/// The folders that a relative path may start from, in the order in which they are tried.
/// The empty path is the working directory.
static ROOTS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let program = std::env::current_exe().ok();
    let beside = program.as_deref().and_then(Path::parent).map(|folder| {
        let is_in_app = folder.ends_with("Contents/MacOS");
        if is_in_app { folder.with_file_name("Resources") } else { folder.into() }
    });
    let working = Some(PathBuf::new());
    // Cargo sets this for what it runs.
    let project = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let roots =
        if crate::IS_BUNDLED { [beside, working, None] } else { [working, project, beside] };
    roots.into_iter().flatten().collect()
});

#[derive(Default)]
pub(super) struct Source {
    folder: PathBuf,
    embedded: FxHashMap<PathBuf, Bytes>,
    /// The names in each folder whose spelling has been checked.
    listings: RefCell<FxHashMap<PathBuf, FxHashSet<OsString>>>,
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
        if self.embedded.contains_key(path) { path.into() } else { self.locate(path) }
    }

    /// Differs after a file is written. `None` for one that is missing or embedded.
    pub fn stamp(&self, path: &Path) -> Option<Stamp> {
        let (path, _) = split_part(path);
        if self.embedded.contains_key(path) {
            return None;
        }
        let metadata = fs::metadata(self.locate(path)).ok()?;
        Some((metadata.len(), metadata.modified().ok()))
    }

    pub fn exists(&self, path: &Path) -> bool {
        let (path, _) = split_part(path);
        self.embedded.contains_key(path) || read_file(&self.locate(path), 0..0).is_ok()
    }

    /// Where a file is, or else its embedded bytes.
    pub fn whereabouts(&self, path: &Path) -> Result<PathBuf, Bytes> {
        self.embedded.get(path).cloned().map_or_else(|| Ok(self.locate(path)), Err)
    }

    /// All the files under a folder, but for hidden ones. Any other path is taken to be a file.
    pub fn files_at(&self, path: &Path) -> Vec<PathBuf> {
        let embedded = self.embedded.keys().filter(|known| known.starts_with(path));
        let mut files: Vec<_> = embedded.cloned().collect();
        let mut waiting = vec![path.to_path_buf()];
        while let Some(next) = waiting.pop() {
            let mut names = names_in(&self.locate(&next));
            if names.is_empty()
                && !self.locate(&next).is_dir()
                && (next != path || files.is_empty())
            {
                files.push(next);
                continue;
            }
            // A page names a folder once for each file in it.
            ordered::sort(&mut names);
            names.dedup();
            let shown = names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b"."));
            waiting.extend(shown.map(|name| next.join(name)));
        }
        files
    }

    pub fn read(&self, path: &Path) -> Result<Bytes> {
        if let Some(bytes) = self.embedded.get(path) {
            return Ok(bytes.clone());
        }
        let found = self.locate(path);
        let bytes = read_file(&found, 0..u64::MAX).map_err(|error| self.explain(path, error))?;
        if IGNORES_CASE {
            self.warn_of_case(path, &found);
        }
        Ok(Arc::new(bytes))
    }

    /// Where a file is. For a missing one, where it most likely should be.
    fn locate(&self, path: &Path) -> PathBuf {
        let path = self.folder.join(path);
        if path.is_absolute() {
            return path;
        }
        let root_with = |part: &Path| ROOTS.iter().find(|root| root.join(part).exists());
        let mut parts = path.ancestors().filter(|part| !part.as_os_str().is_empty());
        let root = parts.find_map(root_with).or(ROOTS.first());
        root.map_or(path.clone(), |root| root.join(&path))
    }

    /// A game made on Windows may spell a name in the wrong case, and find out only now.
    fn explain(&self, path: &Path, error: io::Error) -> Error {
        let is_twin = |other: &&PathBuf| differs_in_case(other.as_os_str(), path.as_os_str());
        let embedded = self.embedded.keys().find(is_twin).cloned();
        let whole = self.folder.join(path);
        let twin = embedded.or_else(|| ROOTS.iter().find_map(|root| self.respell(root, &whole)));
        let Some(twin) = twin else { return Error::other(error) };
        let shown = twin.strip_prefix(&self.folder).unwrap_or(&twin);
        invalid!("not found; `{}` differs only in letter case", shown.display())
    }

    /// Only what the game spelt by itself is checked. An absolute path is the player's or the
    /// system's, and listing its folders might make macOS ask for permission.
    fn warn_of_case(&self, path: &Path, found: &Path) {
        let whole = normalize(&self.folder.join(path));
        let Some(spelt) = [&whole, path].into_iter().find(|it| !it.has_root()) else { return };
        let found = normalize(found);
        let root = found.ancestors().nth(spelt.components().count());
        if let Some(twin) = root.and_then(|root| self.respell(root, spelt)) {
            log::warn!(
                "`{}` differs in letter case from `{}`, so Linux and browsers will not find it",
                spelt.display(),
                twin.display()
            );
        }
    }

    /// A path from `root` as the disk spells it, if that differs, and only in letter case.
    fn respell(&self, root: &Path, path: &Path) -> Option<PathBuf> {
        let mut respelt = PathBuf::new();
        for component in path.components() {
            match component {
                Component::Normal(name) => respelt.push(self.find_name(root.join(&respelt), name)?),
                other => respelt.push(other),
            }
        }
        (respelt != path).then_some(respelt)
    }

    fn find_name(&self, folder: PathBuf, name: &OsStr) -> Option<OsString> {
        let mut listings = self.listings.borrow_mut();
        let names = listings.entry(folder.clone()).or_default();
        if !names.contains(name) {
            *names = names_in(&folder).into_iter().collect();
        }
        let twin = || names.iter().filter(|other| differs_in_case(other, name)).min();
        names.get(name).or_else(twin).cloned()
    }
}

fn differs_in_case(a: &OsStr, b: &OsStr) -> bool {
    a != b && a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase()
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

/// Cuts `world.ldtk#Cave` into the file and the part of it. Only some formats have parts, so that a
/// `#` stays a plain character in other names.
pub(super) fn split_part(path: &Path) -> (&Path, &str) {
    let text = path.to_str().unwrap_or_default();
    let has_parts = |at: &usize| {
        let file = text[..*at].to_ascii_lowercase();
        [".ase", ".aseprite", ".ldtk", "_ske.json"].iter().any(|ending| file.ends_with(ending))
    };
    match text.match_indices('#').map(|(at, _)| at).find(has_parts) {
        Some(at) => (Path::new(&text[..at]), &text[at + 1..]),
        None => (path, ""),
    }
}
