//! Save slots: one file each, which a later save of the same game only adds to.

mod header;
mod info;
mod migration;
mod records;
mod settings;

use std::cell::RefCell;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use self::header::{Header, cut_short, damaged};
pub use self::info::{SaveInfo, Slot};
pub use self::migration::Migrated;
use self::migration::Migration;
use super::folder::{Folder, Stamp};
use super::shared::Shared;
use super::{History, Section, write_atomically};
use crate::disk::read_file;
use crate::error::{Error, Result, invalid};
use crate::input::PickedFile;
use crate::ordered;
use crate::probe;

const EXTENSION: &str = ".save";

/// For the [probe]: what has become of a save, with the hash of its state.
#[cfg_attr(target_family = "wasm", allow(dead_code))]
pub(crate) enum SaveNote {
    Saved(u64),
    Loaded(u64),
    Failed(String),
}
/// A file is written whole again once it is this much more than twice as long as it then was.
const SLACK: u64 = 64 << 10;

/// A file as this program last wrote or loaded it.
#[derive(Clone, Copy)]
struct Known {
    header: Header,
    stamp: Option<Stamp>,
    lineage: u64,
    /// The first checkpoint that it lacks.
    next_id: u64,
}

/// A game's folder of save slots and settings. Give it to [`App::saves`](crate::App::saves).
///
/// A slot holds a whole [`History`], checkpoints and all. Its name is 1 to 60 letters of any
/// language, digits, spaces, `-` and `_`. A write that fails or is killed leaves the slot as it was.
///
/// ```
/// # use proscenium::prelude::*;
/// let saves = Saves::in_memory(); // `Saves::for_game` keeps them on the disk
/// let mut history = History::new(0);
/// history.insert("level", 3_u32);
/// saves.save("quick", &history, &SaveInfo::new("The old mine"))?;
///
/// let loaded = saves.load("quick")?;
/// assert_eq!(*loaded.get::<u32>("level")?, 3);
/// # Ok::<(), Error>(())
/// ```
pub struct Saves {
    pub(crate) folder: Folder,
    version: u32,
    migrations: Vec<Migration>,
    known: RefCell<FxHashMap<String, Known>>,
    /// A script is being run again, and has written all that it writes before.
    pub(crate) is_frozen: bool,
}

impl Saves {
    /// Saves in a folder of this name within the platform's folder for user data. The variable
    /// `PROSCENIUM_DATA` names another parent folder. In a browser they go in local storage.
    pub fn for_game(name: &str) -> Result<Self> {
        check_name(name)?;
        Ok(Self::in_folder(Self::usual_parent()?.join(name)))
    }

    /// The folder that holds each game's own.
    pub(crate) fn usual_parent() -> Result<PathBuf> {
        let chosen = std::env::var_os("PROSCENIUM_DATA").filter(|path| !path.is_empty());
        #[cfg(target_family = "wasm")]
        let usual = || Some(PathBuf::new());
        #[cfg(not(target_family = "wasm"))]
        let usual = dirs::data_dir;
        let parent = chosen.map(PathBuf::from).or_else(usual);
        parent.ok_or_else(|| invalid!("there is no home; set PROSCENIUM_DATA"))
    }

    /// Saves in any folder, which is made when first written to.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Folder::lasting(folder.into()), ..Self::in_memory() }
    }

    /// Saves that last only as long as this value. An app has these unless it is given others.
    pub fn in_memory() -> Self {
        let (folder, known) = Default::default();
        Self { folder, version: 1, migrations: Vec::new(), known, is_frozen: false }
    }

    /// Says how a section of version `from` of the game's data becomes one of the next. The data's
    /// version is one more than the highest `from`, or else 1.
    ///
    /// It applies to the section `key` and to those that start with `key/`, in every checkpoint.
    /// A new field with `#[serde(default)]` needs no migration.
    ///
    /// ```
    /// # use proscenium::history::Saves;
    /// // Version 1 counted whole coins, and version 2 counts hundredths.
    /// let saves = Saves::in_memory().migrate(1, "gold", |old: u64, new| new.keep(old * 100));
    /// ```
    #[must_use]
    pub fn migrate<Old: Section>(
        mut self,
        from: u32,
        key: &str,
        convert: impl Fn(Old, &mut Migrated) -> Result<()> + 'static,
    ) -> Self {
        self.migrations.push(Migration::new(from, key, convert));
        ordered::sort_by_key(&mut self.migrations, |migration| migration.from);
        Self { version: self.version.max(from.saturating_add(1)), ..self }
    }

    /// The folder, unless it is in memory or in a browser.
    pub fn path(&self) -> Option<&Path> {
        self.folder.path()
    }

    /// Every slot, sorted by name. Only headers and descriptions are read.
    pub fn list(&self) -> Result<Vec<Slot>> {
        let mut files = self.in_file("", || self.folder.names().map_err(Error::other))?;
        ordered::sort(&mut files);
        let names = files.iter().filter_map(|file| file.strip_suffix(EXTENSION));
        Ok(names.map(|name| Slot { name: name.into(), info: self.info(name) }).collect())
    }

    /// Whether a slot has a file, sound or not.
    pub fn exists(&self, slot: &str) -> bool {
        self.in_slot(slot, |file| self.folder.stamp(file).map_err(Error::other))
            .is_ok_and(|stamp| stamp.is_some())
    }

    /// A slot's description.
    pub fn info(&self, slot: &str) -> Result<SaveInfo> {
        self.in_slot(slot, |file| {
            let _lock = self.folder.lock_to_read();
            let header = self.header(file)?;
            let bytes = self.folder.read(file, header.info_start..header.end);
            match bytes.map_err(Error::other)? {
                bytes if header.info_start + (bytes.len() as u64) < header.end => Err(cut_short()),
                bytes if crc32fast::hash(&bytes) != header.info_checksum => Err(damaged()),
                bytes => SaveInfo::parse(&bytes),
            }
        })
    }

    /// Writes a slot. If this history was last saved there or loaded from there, only what is new
    /// is written.
    ///
    /// # Errors
    /// Besides the disk's, if the slot holds a damaged, foreign or newer file: see [`Self::set_aside`].
    pub fn save(&self, slot: &str, history: &History, info: &SaveInfo) -> Result<()> {
        if self.is_frozen {
            return Ok(());
        }
        let outcome = self.write(slot, history, info);
        probe::note(|| match outcome.as_ref().map(|()| history.state_hash()) {
            Ok(hash) => SaveNote::Saved(hash.unwrap_or_default()),
            Err(error) => SaveNote::Failed(error.to_string()),
        });
        outcome
    }

    fn write(&self, slot: &str, history: &History, info: &SaveInfo) -> Result<()> {
        self.in_slot(slot, |file| {
            let _lock = self.folder.lock_to_write().map_err(Error::other)?;
            let base =
                self.check_before_writing(file)?.filter(|Known { header, lineage, .. }| {
                    *lineage == history.lineage && header.end < header.compact_length * 2 + SLACK
                });
            let mut body = Vec::new();
            records::write_history(history, base.map_or(0, |base| base.next_id), &mut body)?;
            let info_at = body.len();
            info.write(&mut body)?;
            let mut header = base.map_or(Header::new(self.version), |base| base.header);
            header.extend(&body, info_at);
            let written = match base {
                Some(base) => self.folder.append(file, base.header.end, &body, &header.to_bytes()?),
                None => {
                    header.compact_length = header.end;
                    self.folder.write(file, &[header.to_bytes()?, body].concat())
                }
            };
            written.map_err(Error::other)?;
            self.remember(file, header, history)
        })
    }

    /// Reads a slot, migrating it if it is old. Its sections are decoded when first used.
    pub fn load(&self, slot: &str) -> Result<History> {
        self.in_slot(slot, |file| {
            let _lock = self.folder.lock_to_read();
            let (header, history) = self.open(self.read(file)?)?;
            if header.version == self.version {
                self.remember(file, header, &history)?;
            }
            probe::note(|| SaveNote::Loaded(history.state_hash().unwrap_or_default()));
            Ok(history)
        })
    }

    /// Deletes a slot.
    pub fn delete(&self, slot: &str) -> Result<()> {
        if self.is_frozen {
            return Ok(());
        }
        self.in_slot(slot, |file| {
            let _lock = self.folder.lock_to_write().map_err(Error::other)?;
            self.folder.remove(file).map_err(Error::other)
        })
    }

    /// Frees a slot whose file cannot be used, by giving that a name that is not listed.
    /// Returns the new path.
    pub fn set_aside(&self, slot: &str) -> Result<PathBuf> {
        self.in_slot(slot, |file| {
            let _lock = self.folder.lock_to_write().map_err(Error::other)?;
            self.folder.set_aside(file).map_err(Error::other)
        })
    }

    /// Copies a slot to one file anywhere, to share or to keep.
    pub fn export(&self, slot: &str, to: impl AsRef<Path>) -> Result<()> {
        let bytes = self.in_slot(slot, |file| {
            let _lock = self.folder.lock_to_read();
            let bytes = self.read(file)?;
            Header::parse(&bytes, self.version)?.body(&bytes)?;
            Ok(bytes)
        })?;
        write_atomically(to, &*bytes)
    }

    /// Copies an exported file into a slot, if it loads.
    pub fn import(&self, from: impl AsRef<Path>, slot: &str) -> Result<()> {
        let from = from.as_ref();
        let bytes = read_file(from, 0..u64::MAX).map_err(|error| Error::file(from, error))?;
        self.import_bytes(from, bytes, slot)
    }

    /// As [`Self::import`], for a file that the player [picked](crate::game::Context::pick_file).
    pub fn import_picked(&self, file: &PickedFile, slot: &str) -> Result<()> {
        self.import_bytes(Path::new(file.name()), file.bytes()?, slot)
    }

    fn import_bytes(&self, from: &Path, bytes: Vec<u8>, slot: &str) -> Result<()> {
        let bytes = Shared::from(bytes);
        self.open(bytes.clone()).map_err(|error| Error::file(from, error))?;
        self.in_slot(slot, |file| {
            let _lock = self.folder.lock_to_write().map_err(Error::other)?;
            self.check_before_writing(file)?;
            self.folder.write(file, &bytes).map_err(Error::other)
        })
    }

    fn open(&self, file: Shared) -> Result<(Header, History)> {
        let header = Header::parse(&file, self.version)?;
        let history = records::read_history(&file.slice(header.body(&file)?))?;
        let mut migrations = self.migrations.iter().filter(|it| it.from >= header.version);
        Ok((header, migrations.try_fold(history, |old, migration| migration.run(&old))?))
    }

    fn read(&self, file: &str) -> Result<Shared> {
        // The header comes first, so that a huge foreign file is refused unread.
        let end = self.header(file)?.end;
        self.folder.read(file, 0..end).map(Shared::from).map_err(Error::other)
    }

    fn header(&self, file: &str) -> Result<Header> {
        match self.folder.read(file, 0..Header::LENGTH) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(invalid!("there is no save in this slot"))
            }
            bytes => Header::parse(&bytes.map_err(Error::other)?, self.version),
        }
    }

    /// Fails if a file is there that must not be overwritten. Returns what is known of it, if
    /// nothing else has written to it since.
    fn check_before_writing(&self, file: &str) -> Result<Option<Known>> {
        let stamp = self.folder.stamp(file).map_err(Error::other)?;
        let check = || {
            let header = self.header(file)?;
            let known = self.known.borrow().get(file).copied();
            let known = known.filter(|known| (known.header, known.stamp) == (header, stamp));
            if known.is_none() {
                header.body(&self.read(file)?)?;
            }
            Ok(known)
        };
        let checked: Result<_> = if stamp.is_some() { check() } else { Ok(None) };
        checked.map_err(|error| invalid!("{error}, so it was not overwritten"))
    }

    fn remember(&self, file: &str, header: Header, history: &History) -> Result<()> {
        let stamp = self.folder.stamp(file).map_err(Error::other)?;
        let known =
            Known { header, stamp, lineage: history.lineage, next_id: history.tree.next_id };
        self.known.borrow_mut().insert(file.into(), known);
        Ok(())
    }

    fn in_slot<T>(&self, slot: &str, work: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        check_name(slot)?;
        let file = format!("{slot}{EXTENSION}");
        self.in_file(&file, || work(&file))
    }

    fn in_file<T>(&self, file: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|error| Error::file(self.folder.describe(file), error))
    }
}

/// Writing systems need more than letters: marks, joiners and signs. File systems mind only ASCII.
fn is_fit_for_a_name(character: char) -> bool {
    let changes_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let ends_a_line = matches!(character, '\u{2028}' | '\u{2029}');
    if character.is_ascii() {
        character.is_alphanumeric() || " -_".contains(character)
    } else {
        !character.is_control() && !changes_direction && !ends_a_line
    }
}

fn check_name(name: &str) -> Result<()> {
    let is_plain = name.chars().all(is_fit_for_a_name);
    if !is_plain || name.trim() != name || !(1..=60).contains(&name.chars().count()) {
        return Err(invalid!(
            "{name:?} cannot name a save: use 1 to 60 letters, digits, inner spaces, `-` and `_`"
        ));
    }
    let lower = name.to_ascii_lowercase();
    let is_device = match lower.trim_end_matches(char::is_numeric) {
        "com" | "lpt" => lower.chars().count() == 4,
        _ => ["con", "prn", "aux", "nul"].contains(&lower.as_str()),
    };
    if is_device {
        Err(invalid!("{name:?} cannot name a save: Windows reserves it"))
    } else {
        Ok(())
    }
}
