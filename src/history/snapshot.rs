//! Looking at earlier states without going to them, for scripts that are run again.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::blob::Blob;
use super::checkpoints::Tree;
use super::sections::{Change, Key, blame};
use super::{CheckpointId, History, Section};
use crate::error::{Result, invalid};

/// The state at one checkpoint of a history.
pub(crate) struct Snapshot {
    pub id: CheckpointId,
    /// It has no checkpoints of its own.
    pub state: History,
    lineage: u64,
}

impl Snapshot {
    pub fn is_of(&self, history: &History, id: CheckpointId) -> bool {
        (self.lineage, self.id) == (history.lineage, id)
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { state: self.state.try_clone()?, ..*self })
    }

    /// Costs as much as the checkpoints on the way hold.
    pub fn move_to(&mut self, history: &History, id: CheckpointId) -> Result<()> {
        for (key, blob) in Tree::outcome(&history.tree.route(self.id, id)?) {
            self.state.sections.set(key.clone(), blob.clone());
        }
        self.state.random = history.tree.get(id)?.random;
        self.id = id;
        Ok(())
    }
}

impl History {
    /// What the keys of the library's own sections begin with.
    pub(crate) const OWN_PREFIX: &str = "proscenium/";

    /// The section that names a checkpoint which pruning must keep.
    pub(crate) const KEPT: &str = "proscenium/story/start";

    /// Pruning also keeps those after it that have this label.
    pub(crate) const KEPT_LABEL: &str = "proscenium/story/entry";

    /// A hash of the generator and of the game's own sections.
    pub(crate) fn hash_of_game(&self) -> Result<u64> {
        let is_games = |key: &&Key| !key.starts_with(Self::OWN_PREFIX.as_bytes());
        self.sections.keys().filter(is_games).try_fold(self.random.0, |sum, key| {
            let hash = self.sections.blob(key)?.map_or(0, |blob| blob.hash);
            Ok(sum.wrapping_add(xxh3_64_with_seed(key, hash)))
        })
    }

    pub(crate) fn snapshot_at(&self, id: CheckpointId) -> Result<Snapshot> {
        let current = self.current.ok_or_else(|| invalid!("there are no checkpoints"))?;
        let mut state = Self::new(0);
        state.sections = self.sections.try_clone()?;
        for edit in state.sections.take_edits()? {
            state.sections.set(edit.key, edit.before);
        }
        let mut snapshot = Snapshot { id: current, state, lineage: self.lineage };
        snapshot.move_to(self, id)?;
        Ok(snapshot)
    }

    /// One section as it was at a checkpoint. This is quick if it changed there.
    pub(crate) fn section_at<T: Section>(&self, id: CheckpointId, key: &str) -> Result<Option<T>> {
        let blob = self.blob_at(id, key);
        blob.map(|blob| blob.decode().map_err(|error| blame(key.as_bytes(), error))).transpose()
    }

    /// Tells whether that is the same as another, without decoding it.
    pub(crate) fn hash_at(&self, id: CheckpointId, key: &str) -> Option<u64> {
        self.blob_at(id, key).map(|blob| blob.hash)
    }

    fn blob_at(&self, id: CheckpointId, key: &str) -> Option<&Blob> {
        let lineage = std::iter::successors(self.find(id), |node| self.find(node.parent?));
        let mut changes = lineage.flat_map(|node| node.changes.iter());
        changes.find(|change| *change.key == *key.as_bytes())?.after.as_ref()
    }

    /// A section, if there is one.
    pub(crate) fn get_any<T: Section>(&self, key: &str) -> Result<Option<&T>> {
        self.contains(key).then(|| self.get(key)).transpose()
    }

    /// A section to change, which is added if there is none.
    pub(crate) fn get_or_default<T: Section + Default>(&mut self, key: &str) -> Result<&mut T> {
        if !self.contains(key) {
            self.insert(key, T::default());
        }
        self.get_mut(key)
    }

    /// As [`Self::checkpoint`], but if the game has gone this very way before, it takes that way again
    /// and starts no branch.
    pub(crate) fn checkpoint_once(&mut self, label: &str) -> Result<CheckpointId> {
        let children = self.current().map_or(&[][..], |current| &current.children);
        if !children.is_empty() {
            let outcome = |changes: &[Change]| -> Vec<_> {
                let hash = |change: &Change| change.after.as_ref().map(|blob| blob.hash);
                changes.iter().map(|change| (change.key.clone(), hash(change))).collect()
            };
            let edits = outcome(&self.sections.edits()?);
            let mut children = children.iter().filter_map(|&id| self.find(id));
            let twin = children.find(|it| {
                (it.label(), it.random) == (label, self.random) && outcome(&it.changes) == edits
            });
            if let Some(id) = twin.map(|twin| twin.id) {
                self.sections.take_edits()?;
                self.current = Some(id);
                if self.ahead.pop() != Some(id) {
                    self.ahead.clear();
                }
                return Ok(id);
            }
        }
        self.checkpoint(label)
    }
}
