//! The body of a save file: records in postcard, one after another.

use std::rc::Rc;

use serde::{Deserialize, Serialize, Serializer};

use super::header::damaged;
use crate::error::{Error, Result};
use crate::history::blob::Blob;
use crate::history::sections::{Change, Key};
use crate::history::shared::Shared;
use crate::history::{Checkpoint, CheckpointId, History, Random};

/// Bytes in one piece, where serde would write a slice byte by byte.
#[derive(Deserialize)]
pub(super) struct Raw<'a>(pub &'a [u8]);

impl Serialize for Raw<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// A key, and the section's hash and bytes unless it was removed.
pub(super) type Stored<'a> = (Raw<'a>, Option<([u8; 8], Raw<'a>)>);

#[derive(Serialize, Deserialize)]
pub(super) enum Record<'a> {
    Checkpoint {
        id: CheckpointId,
        parent: Option<CheckpointId>,
        label: &'a str,
        name: Option<&'a str>,
        random: Random,
        changes: Vec<Stored<'a>>,
    },
    /// Only the last counts.
    Present {
        current: Option<CheckpointId>,
        /// Where going forward ends.
        tip: Option<CheckpointId>,
        next_id: u64,
        random: Random,
        edits: Vec<Stored<'a>>,
    },
    /// Only the last counts.
    Info { title: &'a str, saved_at: u64, details: Vec<(&'a str, &'a str)>, thumbnail: Raw<'a> },
}

impl Record<'_> {
    pub fn write(&self, bytes: &mut Vec<u8>) -> Result<()> {
        postcard::to_io(self, bytes).map(drop).map_err(Error::other)
    }
}

/// Writes the checkpoints from the id `first` on, and then the present state.
pub(super) fn write_history(history: &History, first: u64, bytes: &mut Vec<u8>) -> Result<()> {
    for (_, node) in history.tree.nodes.range(CheckpointId(first)..) {
        let Checkpoint { id, parent, random, .. } = *node;
        let (label, name, changes) = (node.label(), node.name(), store(&node.changes));
        Record::Checkpoint { id, parent, label, name, random, changes }.write(bytes)?;
    }
    let History { current, random, .. } = *history;
    let (tip, edits) = (history.ahead.first().copied(), history.sections.edits()?);
    Record::Present { current, tip, next_id: history.tree.next_id, random, edits: store(&edits) }
        .write(bytes)
}

fn store(changes: &[Change]) -> Vec<Stored<'_>> {
    let stored = changes.iter().map(|Change { key, after, .. }| {
        let blob = after.as_ref().map(|blob| (blob.hash.to_le_bytes(), Raw(&blob.packed)));
        (Raw(key), blob)
    });
    stored.collect()
}

/// Builds the history that a body holds, decoding no section.
pub(super) fn read_history(body: &Shared) -> Result<History> {
    let restore = |(Raw(key), stored): Stored| -> (Key, Option<Blob>) {
        let blob = stored.map(|(hash, Raw(packed))| Blob {
            hash: u64::from_le_bytes(hash),
            packed: body.slice(packed),
        });
        (body.slice(key), blob)
    };
    let (mut builder, mut rest, mut present) = (Builder::default(), &body[..], None);
    while !rest.is_empty() {
        let record;
        (record, rest) = postcard::take_from_bytes(rest).map_err(|_| damaged())?;
        match record {
            Record::Checkpoint { id, parent, label, name, random, changes } => {
                let (label, name, children) = (label.into(), name.map(Into::into), Vec::new());
                let changes = changes.into_iter().map(restore);
                let changes = changes.map(|(key, after)| Change { key, before: None, after });
                let changes = changes.collect();
                builder.add(Checkpoint { id, parent, children, label, name, random, changes })?;
            }
            Record::Present { .. } => present = Some(record),
            Record::Info { .. } => {}
        }
    }
    let Some(Record::Present { current, tip, next_id, random, edits }) = present else {
        return Err(damaged());
    };
    let mut history = builder.finish(current, tip)?;
    history.random = random;
    history.tree.next_id = next_id.max(history.tree.next_id);
    edits.into_iter().map(restore).for_each(|(key, blob)| history.sections.edit(&key, blob));
    Ok(history)
}

/// Puts a tree together from checkpoints that know only what each section became.
#[derive(Default)]
pub(super) struct Builder(History);

impl Builder {
    pub fn add(&mut self, node: Checkpoint) -> Result<()> {
        let tree = &mut self.0.tree;
        let fits = match node.parent {
            Some(parent) => tree.nodes.contains_key(&parent) && node.id.0 >= tree.next_id,
            None => tree.nodes.is_empty(),
        };
        fits.then(|| tree.add(node)).ok_or_else(damaged)
    }

    /// Walks the tree once to learn what each section was before, and stops at `current`.
    pub fn finish(
        self,
        current: Option<CheckpointId>,
        tip: Option<CheckpointId>,
    ) -> Result<History> {
        let mut history = self.0;
        let History { tree, sections, .. } = &mut history;
        let root = tree.nodes.first_key_value();
        sections.reserve(root.map_or(0, |(_, root)| root.changes.len()));
        let mut waiting: Vec<_> = root.map(|(id, _)| *id).into_iter().collect();
        let mut at = None;
        while let Some(id) = waiting.pop() {
            let parent = tree.get(id)?.parent;
            while let Some(left) = at.filter(|_| at != parent).map(|id| tree.get(id)).transpose()? {
                for change in left.changes.iter() {
                    sections.set(change.key.clone(), change.before.clone());
                }
                at = left.parent;
            }
            let node = tree.nodes.get_mut(&id).ok_or_else(damaged)?;
            for change in Rc::make_mut(&mut node.changes) {
                change.before = sections.set(change.key.clone(), change.after.clone());
            }
            waiting.extend(node.children.iter().rev());
            at = Some(id);
        }
        if at.is_some() != current.is_some() {
            return Err(damaged());
        }
        history.random = at.and_then(|id| history.find(id)).map_or(history.random, |it| it.random);
        history.current = at;
        for id in tip.into_iter().chain(current) {
            history.jump(id).map_err(|_| damaged())?;
            if tip.is_none_or(|tip| tip == id) {
                history.ahead.clear();
            }
        }
        Ok(history)
    }
}
