//! Brings the sections of an older save, in all of its checkpoints, up to date.

use std::collections::BTreeMap;

use super::records::Builder;
use crate::Result;
use crate::history::blob::Blob;
use crate::history::sections::{Change, Key, blame, key_text};
use crate::history::{Checkpoint, History, Section};

/// The sections that take the place of one old section.
/// See [`Saves::migrate`](super::Saves::migrate).
pub struct Migrated {
    key: Key,
    sections: Vec<(Key, Blob)>,
}

impl Migrated {
    /// The old section's key.
    pub fn key(&self) -> &str {
        key_text(&self.key)
    }

    /// Puts a value under the old section's key.
    pub fn keep(&mut self, value: impl Section) -> Result<()> {
        self.sections.push((self.key.clone(), Blob::encode(&value)?));
        Ok(())
    }

    /// Puts a value under another key, to rename or split the section or to add a new one.
    pub fn insert(&mut self, key: &str, value: impl Section) -> Result<()> {
        self.sections.push((key.as_bytes().to_vec().into(), Blob::encode(&value)?));
        Ok(())
    }
}

type Convert = dyn Fn(&Blob, &mut Migrated) -> Result<()>;

pub(super) struct Migration {
    pub from: u32,
    key: String,
    convert: Box<Convert>,
}

impl Migration {
    pub fn new<Old: Section>(
        from: u32,
        key: &str,
        convert: impl Fn(Old, &mut Migrated) -> Result<()> + 'static,
    ) -> Self {
        let convert = move |old: &Blob, new: &mut Migrated| convert(old.decode()?, new);
        Self { from, key: key.into(), convert: Box::new(convert) }
    }

    pub fn run(&self, old: &History) -> Result<History> {
        let mut builder = Builder::default();
        for node in old.checkpoints() {
            let changes = self.rewrite(&node.changes)?.into_iter();
            let changes = changes.map(|(key, after)| Change { key, before: None, after }).collect();
            builder.add(Checkpoint { changes, children: Vec::new(), ..node.clone() })?;
        }
        let mut new = builder.finish(old.current, old.ahead.first().copied())?;
        new.random = old.random;
        new.tree.next_id = old.tree.next_id;
        for (key, blob) in self.rewrite(&old.sections.edits()?)? {
            new.sections.edit(&key, blob);
        }
        Ok(new)
    }

    /// What each section becomes in a step.
    fn rewrite(&self, changes: &[Change]) -> Result<BTreeMap<Key, Option<Blob>>> {
        let mut outcome = BTreeMap::new();
        for Change { key, before, after } in changes {
            for (key, _) in self.convert(key, before)? {
                outcome.entry(key).or_insert(None);
            }
            outcome.extend(self.convert(key, after)?.into_iter().map(|(key, it)| (key, Some(it))));
        }
        Ok(outcome)
    }

    fn convert(&self, key: &Key, blob: &Option<Blob>) -> Result<Vec<(Key, Blob)>> {
        let Some(blob) = blob else { return Ok(Vec::new()) };
        let rest = key_text(key).strip_prefix(&self.key);
        if !rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/')) {
            return Ok(vec![(key.clone(), blob.clone())]);
        }
        let mut migrated = Migrated { key: key.clone(), sections: Vec::new() };
        (self.convert)(blob, &mut migrated).map_err(|error| blame(key, error))?;
        Ok(migrated.sections)
    }
}
