//! The files that are edited along with a map: its libraries, and a tower's tables and events.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use proscenium::history::write_atomically;
use proscenium::prelude::*;

use crate::node::Node;
use crate::patch::patch;

/// What a file that does not exist yet is taken to hold.
const BLANK: &str = "version = 1\n";

struct File {
    now: Node,
    /// As it was when it was last read or written.
    saved: Node,
}

/// Each is read when it is first asked for.
#[derive(Default)]
pub struct Files(BTreeMap<PathBuf, File>);

impl Files {
    pub fn get(&mut self, path: &Path) -> Result<&mut Node> {
        let file = match self.0.entry(path.into()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let node = Node::parse_file(&text_or_blank(path)?);
                let node = node.map_err(|error| Error::file(path, error))?;
                place.insert(File { now: node.clone(), saved: node })
            }
        };
        Ok(&mut file.now)
    }

    /// Whether a file is on the disk, or will be after saving.
    pub fn exists(&self, path: &Path) -> bool {
        path.is_file() || self.0.get(path).is_some_and(|file| file.now != file.saved)
    }

    /// The texts of those that have changed. Our changes are laid over what is on the disk now, so
    /// those made in another program meanwhile are kept.
    pub fn changed(&self) -> Result<Vec<(PathBuf, String)>> {
        let text_of = |(path, file): (&PathBuf, &File)| {
            let text = patch(&text_or_blank(path)?, &file.saved, &file.now);
            Ok((path.clone(), text.map_err(|error| Error::file(path, error))?))
        };
        self.0.iter().filter(|(_, file)| file.now != file.saved).map(text_of).collect()
    }

    pub fn save(&mut self) -> Result<()> {
        for (path, text) in self.changed()? {
            write_atomically(&path, text)?;
            self.0.entry(path).and_modify(|file| file.saved = file.now.clone());
        }
        Ok(())
    }
}

pub fn create_if_missing(path: &Path) -> Result<()> {
    if path.exists() { Ok(()) } else { write_atomically(path, text_or_blank(path)?) }
}

/// A file's text, with its byte order mark if it is UTF-8 and has one.
pub fn read_text(path: &Path) -> Result<String> {
    Assets::new().read(path, |file| {
        let has_mark = file.bytes().starts_with("\u{feff}".as_bytes());
        Ok(format!("{}{}", if has_mark { "\u{feff}" } else { "" }, file.text()?))
    })
}

fn text_or_blank(path: &Path) -> Result<String> {
    read_text(path).or_else(|error| if path.exists() { Err(error) } else { Ok(BLANK.into()) })
}
