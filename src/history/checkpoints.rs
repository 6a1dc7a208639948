//! The tree of checkpoints. Each holds only how it differs from its parent.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Random;
use super::blob::Blob;
use super::sections::{Change, Key};
use crate::error::{Result, invalid};

/// Names a checkpoint, through saving and loading too. A later checkpoint has a greater id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CheckpointId(pub(super) u64);

/// A state of a [`History`](super::History) that can be returned to.
#[derive(Clone)]
pub struct Checkpoint {
    pub(super) id: CheckpointId,
    pub(super) parent: Option<CheckpointId>,
    pub(super) children: Vec<CheckpointId>,
    pub(super) label: Rc<str>,
    pub(super) name: Option<Rc<str>>,
    pub(super) random: Random,
    pub(super) changes: Rc<[Change]>,
}

impl Checkpoint {
    /// Its id.
    pub fn id(&self) -> CheckpointId {
        self.id
    }

    /// The one before it. Only the first has none.
    pub fn parent(&self) -> Option<CheckpointId> {
        self.parent
    }

    /// Those that follow it, oldest first: more than one where the game branched.
    pub fn children(&self) -> &[CheckpointId] {
        &self.children
    }

    /// What the game said of it, such as `before the dragon`.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its [name](super::History::set_name), which keeps it from being pruned.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

#[derive(Clone, Default)]
pub(super) struct Tree {
    /// Parents come before their children.
    pub nodes: BTreeMap<CheckpointId, Checkpoint>,
    pub next_id: u64,
}

impl Tree {
    pub fn get(&self, id: CheckpointId) -> Result<&Checkpoint> {
        self.nodes.get(&id).ok_or_else(|| invalid!("there is no such checkpoint; was it pruned?"))
    }

    pub fn add(&mut self, node: Checkpoint) {
        if let Some(parent) = node.parent.and_then(|id| self.nodes.get_mut(&id)) {
            parent.children.push(node.id);
        }
        self.next_id = self.next_id.max(node.id.0.saturating_add(1));
        self.nodes.insert(node.id, node);
    }

    /// The checkpoints to leave on the way up from `from`, and those to enter, last first.
    pub fn route(&self, from: CheckpointId, to: CheckpointId) -> Result<[Vec<&Checkpoint>; 2]> {
        let (mut ends, mut route) = ([self.get(from)?, self.get(to)?], [Vec::new(), Vec::new()]);
        while ends[0].id != ends[1].id {
            let later = usize::from(ends[1].id > ends[0].id);
            route[later].push(ends[later]);
            let parent = ends[later].parent.ok_or_else(|| invalid!("a checkpoint has no parent"));
            ends[later] = self.get(parent?)?;
        }
        Ok(route)
    }

    /// What the sections on a route are at its end.
    pub fn outcome<'a>(route: &[Vec<&'a Checkpoint>; 2]) -> BTreeMap<&'a Key, &'a Option<Blob>> {
        let undone = route[0].iter().flat_map(|node| node.changes.iter());
        let redone = route[1].iter().rev().flat_map(|node| node.changes.iter());
        let mut outcome = BTreeMap::new();
        outcome.extend(undone.map(|change| (&change.key, &change.before)));
        outcome.extend(redone.map(|change| (&change.key, &change.after)));
        outcome
    }

    /// Removes checkpoints, handing their changes down to those that remain.
    pub fn remove(&mut self, mut is_doomed: impl FnMut(&Checkpoint) -> bool) {
        type Inheritance = (Option<CheckpointId>, BTreeMap<Key, Change>);
        let mut inherited: BTreeMap<CheckpointId, Inheritance> = BTreeMap::new();
        for (id, mut node) in std::mem::take(&mut self.nodes) {
            let (is_doomed, inheritance) = (is_doomed(&node), inherited.remove(&id));
            let children = std::mem::take(&mut node.children);
            if !is_doomed && inheritance.is_none() {
                self.add(node);
                continue;
            }
            let (parent, mut changes) = inheritance.unwrap_or((node.parent, BTreeMap::new()));
            for change in node.changes.iter() {
                changes.entry(change.key.clone()).or_insert(change.clone()).after =
                    change.after.clone();
            }
            if is_doomed {
                let copies = std::iter::repeat_n((parent, changes), children.len());
                inherited.extend(children.into_iter().zip(copies));
            } else {
                let changes = changes.into_values().filter(|it| it.before != it.after).collect();
                self.add(Checkpoint { parent, changes, ..node });
            }
        }
    }
}
