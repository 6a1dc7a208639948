use std::sync::atomic::{AtomicU64, Ordering};

use super::checkpoints::Tree;
use super::sections::{Sections, key_text};
use super::{Checkpoint, CheckpointId, Random, Section};
use crate::Result;
use crate::ordered;

/// The game state that is saved, and a tree of checkpoints of it for undo. The state is a set of
/// *sections*: serde values, each under a key.
///
/// Borrowing a section mutably is what marks it as changed. Split the state where it changes
/// separately: the hero, the flags, each floor.
///
/// ```
/// # use proscenium::prelude::*;
/// let mut history = History::new(0);
/// history.insert("gold", 50_u32);
/// history.checkpoint("before the shop")?;
///
/// *history.get_mut::<u32>("gold")? -= 20;
/// history.back()?; // in a running game, use `cx.restore(Restore::Back)`
/// assert_eq!(*history.get::<u32>("gold")?, 50);
/// # Ok::<(), Error>(())
/// ```
pub struct History {
    pub(super) sections: Sections,
    pub(super) random: Random,
    pub(super) tree: Tree,
    pub(super) current: Option<CheckpointId>,
    /// The way that `back` came, nearest last.
    pub(super) ahead: Vec<CheckpointId>,
    /// Stays the same for as long as the tree only grows, so that a save can be added to.
    pub(super) lineage: u64,
    limit: usize,
    /// How many checkpoints there may be before the next pruning.
    prune_at: usize,
}

impl Default for History {
    fn default() -> Self {
        Self::new(0)
    }
}

fn new_lineage() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

/// The present state.
impl History {
    /// An empty state with no checkpoints, whose generator starts from a seed.
    pub fn new(seed: u64) -> Self {
        Self {
            sections: Sections::default(),
            random: Random::new(seed),
            tree: Tree::default(),
            current: None,
            ahead: Vec::new(),
            lineage: new_lineage(),
            limit: usize::MAX,
            prune_at: usize::MAX,
        }
    }

    /// Adds or replaces a section.
    pub fn insert(&mut self, key: &str, value: impl Section) {
        self.sections.insert(key.as_bytes(), value);
    }

    /// A section. It is an error if there is none, or if it is not a `T`.
    pub fn get<T: Section>(&self, key: &str) -> Result<&T> {
        self.sections.get(key.as_bytes())
    }

    /// A section, to change.
    pub fn get_mut<T: Section>(&mut self, key: &str) -> Result<&mut T> {
        self.sections.get_mut(key.as_bytes())
    }

    /// Removes a section, if it is there.
    pub fn remove(&mut self, key: &str) {
        self.sections.edit(key.as_bytes(), None);
    }

    /// Whether there is a section under a key.
    pub fn contains(&self, key: &str) -> bool {
        self.sections.contains(key.as_bytes())
    }

    /// The keys of all sections, sorted.
    pub fn keys(&self) -> Vec<&str> {
        let mut keys: Vec<_> = self.sections.keys().map(|key| key_text(key)).collect();
        ordered::sort(&mut keys);
        keys
    }

    /// The generator that is saved and restored with the state.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// A hash of the sections and the generator, the same on every platform and in every release.
    pub fn state_hash(&self) -> Result<u64> {
        Ok(self.sections.hash()? ^ self.random.clone().bits())
    }

    /// Each section's key and hash, in no order.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn section_hashes(&self) -> impl Iterator<Item = (&str, u64)> {
        self.sections.hashes()
    }

    /// A copy with all its checkpoints. The two share their encoded sections.
    pub fn try_clone(&self) -> Result<Self> {
        let (tree, ahead) = (self.tree.clone(), self.ahead.clone());
        Ok(Self {
            sections: self.sections.try_clone()?,
            tree,
            ahead,
            lineage: new_lineage(),
            ..*self
        })
    }
}

/// Checkpoints. Going to one never loses anything: edits since the last become a checkpoint first,
/// with an empty label. These methods return the keys of the sections that they replaced.
///
/// In a running game, use [`Context::restore`](crate::game::Context::restore), which also stops
/// scripts and has the screen rebuilt.
impl History {
    /// Records the present state after the current checkpoint. If that has others after it
    /// already, this starts a branch. If nothing has changed, it is returned instead.
    pub fn checkpoint(&mut self, label: &str) -> Result<CheckpointId> {
        let id = self.record(label)?;
        if self.tree.nodes.len() > self.prune_at {
            self.prune(self.limit);
        }
        Ok(id)
    }

    fn record(&mut self, label: &str) -> Result<CheckpointId> {
        let changes = self.sections.take_edits()?;
        if let Some(current) = self.current()
            && changes.is_empty()
            && current.random == self.random
        {
            return Ok(current.id);
        }
        let id = CheckpointId(self.tree.next_id);
        self.tree.add(Checkpoint {
            id,
            parent: self.current.replace(id),
            children: Vec::new(),
            label: label.into(),
            name: None,
            random: self.random,
            changes: changes.into(),
        });
        self.ahead.clear();
        Ok(id)
    }

    /// The checkpoint that the present state started from.
    pub fn current(&self) -> Option<&Checkpoint> {
        self.find(self.current?)
    }

    /// A checkpoint, unless it was pruned.
    pub fn find(&self, id: CheckpointId) -> Option<&Checkpoint> {
        self.tree.nodes.get(&id)
    }

    /// Every checkpoint, oldest first.
    pub fn checkpoints(&self) -> impl DoubleEndedIterator<Item = &Checkpoint> + ExactSizeIterator {
        self.tree.nodes.values()
    }

    /// Whether the state differs from the current checkpoint.
    pub fn is_edited(&self) -> Result<bool> {
        let has_rolled = self.current().is_none_or(|current| current.random != self.random);
        Ok(has_rolled || !self.sections.edits()?.is_empty())
    }

    /// Goes to the nearest earlier state: the current checkpoint if there have been edits, or else
    /// the one before it. `None` if there is nothing earlier.
    pub fn back(&mut self) -> Result<Option<Vec<String>>> {
        if self.current.is_none() {
            return Ok(None);
        }
        self.record("")?;
        self.current().and_then(Checkpoint::parent).map(|id| self.jump(id)).transpose()
    }

    /// Goes one checkpoint on: the way that `back` came, or else along the newest branch.
    /// `None` at the end of a branch, and after an edit.
    pub fn forward(&mut self) -> Result<Option<Vec<String>>> {
        let newest = self.current().and_then(|current| current.children.last());
        match self.ahead.last().or(newest) {
            Some(&next) if !self.is_edited()? => self.jump(next).map(Some),
            _ => Ok(None),
        }
    }

    /// Goes to any checkpoint.
    pub fn jump(&mut self, to: CheckpointId) -> Result<Vec<String>> {
        let random = self.tree.get(to)?.random;
        let from = self.record("")?;
        let route = self.tree.route(from, to)?;
        let mut replaced = Vec::new();
        for (key, blob) in Tree::outcome(&route) {
            if self.sections.blob(key)? != blob.as_ref() {
                self.sections.set(key.clone(), blob.clone());
                replaced.push(key_text(key).into());
            }
        }
        self.ahead.extend(route[0].iter().map(|node| node.id));
        for entered in route[1].iter().rev() {
            if self.ahead.pop() != Some(entered.id) {
                self.ahead.clear();
            }
        }
        self.current = Some(to);
        self.random = random;
        Ok(replaced)
    }

    /// Names a checkpoint, so that it is never pruned, or takes its name away.
    pub fn set_name(&mut self, id: CheckpointId, name: Option<&str>) -> Result<()> {
        self.tree.get(id)?;
        self.tree.nodes.entry(id).and_modify(|node| node.name = name.map(Into::into));
        self.lineage = new_lineage();
        Ok(())
    }

    /// Forgets all but the newest `keep` of the checkpoints that may be pruned. The first, the
    /// current, the named ones and those that a running script needs may not. Every one that remains holds the same state as before.
    pub fn prune(&mut self, keep: usize) {
        let (current, start) = (self.current, self.get::<CheckpointId>(Self::KEPT).ok().copied());
        let is_for_script = |it: &Checkpoint| {
            start.is_some_and(|start| {
                it.id == start || (it.id > start && it.label() == Self::KEPT_LABEL)
            })
        };
        let may_go = |it: &Checkpoint| {
            it.name.is_none() && it.parent.is_some() && Some(it.id) != current && !is_for_script(it)
        };
        let newest_doomed = self.checkpoints().rev().filter(|it| may_go(it)).nth(keep);
        if let Some(last) = newest_doomed.map(Checkpoint::id) {
            self.tree.remove(|it| it.id <= last && may_go(it));
            self.ahead.retain(|id| self.tree.nodes.contains_key(id));
            self.lineage = new_lineage();
        }
        // Pruning walks the whole tree, so it is done in batches.
        let count = self.tree.nodes.len();
        self.prune_at = self.limit.max(count).saturating_add(count / 4);
    }

    /// Prunes down to `keep` now, and whenever the tree has grown by a quarter. There is no limit
    /// at first, or after loading.
    pub fn set_limit(&mut self, keep: usize) {
        self.limit = keep;
        self.prune(keep);
    }
}
