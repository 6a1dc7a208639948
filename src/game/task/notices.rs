//! How a screen hears what was done through a task's handle, which has no context to tell.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::bits::BitSet;

/// What stands behind a task.
#[derive(Clone, Copy)]
pub(in crate::game) enum Runs {
    /// A promise, or something that has been dropped.
    Nothing,
    /// With its index in the schedule.
    Activity(u32),
    Script(ScriptKey),
}

/// Counts up, in the order in which a screen's scripts were started.
pub(in crate::game) type ScriptKey = u64;

/// The scripts that may have to be polled. It has a lock because a waker may go to another thread.
#[derive(Clone, Default)]
pub(in crate::game) struct ReadyQueue(Arc<Mutex<BTreeSet<ScriptKey>>>);

impl ReadyQueue {
    pub fn insert(&self, key: ScriptKey) {
        self.keys().insert(key);
    }

    /// Removes and returns the least key from `start` on.
    pub fn take_from(&self, start: ScriptKey) -> Option<ScriptKey> {
        take_from(&mut self.keys(), start)
    }

    fn keys(&self) -> MutexGuard<'_, BTreeSet<ScriptKey>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn take_from(keys: &mut BTreeSet<ScriptKey>, start: ScriptKey) -> Option<ScriptKey> {
    let key = *keys.range(start..).next()?;
    keys.take(&key)
}

/// Shared by a screen and all its tasks.
#[derive(Default)]
pub(in crate::game) struct Notices {
    /// Those that have ended, been paused or released, or gained an owner or a first waiter.
    pub(super) changed_activities: RefCell<BitSet>,
    ended_scripts: RefCell<BTreeSet<ScriptKey>>,
    pub ready_scripts: ReadyQueue,
    /// How many tasks have ended since the last sweep.
    pub ended: Cell<usize>,
    /// A task may have lost its owner since the last sweep.
    pub may_have_orphans: Cell<bool>,
    pub may_be_skipping: Cell<bool>,
}

impl Notices {
    #[inline]
    pub fn take_changed_activity(&self) -> Option<usize> {
        self.changed_activities.borrow_mut().take_from(0)
    }

    pub fn note_ended_script(&self, key: ScriptKey) {
        self.ended_scripts.borrow_mut().insert(key);
    }

    /// Removes and returns the least key, from `start` on, of a script that has ended.
    pub fn take_ended_script(&self, start: ScriptKey) -> Option<ScriptKey> {
        take_from(&mut self.ended_scripts.borrow_mut(), start)
    }
}
