//! A running game's history, and restoring it.

use super::task::{Role, TaskState};
use super::{Context, Script, Task};
use crate::error::Result;
use crate::history::{CheckpointId, History, Random, Saves};

/// Where [`Context::restore`] goes.
#[non_exhaustive]
pub enum Restore {
    /// See [`History::back`].
    Back,
    /// See [`History::forward`].
    Forward,
    /// A checkpoint on any branch.
    Checkpoint(CheckpointId),
    /// Another history altogether: a loaded one, or a new game.
    History(Box<History>),
}

impl From<CheckpointId> for Restore {
    fn from(id: CheckpointId) -> Self {
        Self::Checkpoint(id)
    }
}

impl From<History> for Restore {
    fn from(history: History) -> Self {
        Self::History(Box::new(history))
    }
}

/// What a restore replaced. See [`Screen::restored`](super::Screen::restored).
#[derive(Clone, Debug)]
pub struct Restored(Option<Vec<String>>);

impl Restored {
    pub(super) const EVERYTHING: Self = Self(None);

    /// Whether a section may differ from before.
    pub fn changed(&self, key: &str) -> bool {
        self.0.as_ref().is_none_or(|keys| keys.iter().any(|known| known == key))
    }
}

/// What brings a task that outlives a restore up to date with it.
pub(super) struct Resync {
    task: Task,
    run: Box<dyn FnMut(&mut Context)>,
}

/// The state that is saved and rewound.
impl Context {
    /// The game's state and checkpoints. Every screen sees the same.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The game's state, to change or to make a checkpoint of.
    pub fn history_mut(&mut self) -> &mut History {
        &mut self.history
    }

    /// The generator that is saved with the state. It starts from [`App::seed`](crate::App::seed).
    pub fn random(&mut self) -> &mut Random {
        self.history.random()
    }

    /// The save slots and settings.
    pub fn saves(&self) -> &Saves {
        &self.saves
    }

    /// Puts the state back, or forward, and returns whether there was anywhere to go.
    ///
    /// Checkpoints hold data and no running code. So this cancels every screen's scripts, tweens,
    /// timers and clips at once, and at the end of the tick calls each one's
    /// [`restored`](super::Screen::restored). Listeners stay, unless a script started them, and so do
    /// particles, trails, bound text, [`ShownMap::track`](crate::map::ShownMap::track) and a fade
    /// that is clearing the screen.
    pub fn restore(&mut self, to: impl Into<Restore>) -> Result<bool> {
        let replaced = match to.into() {
            Restore::Back => self.history.back()?.map(Some),
            Restore::Forward => self.history.forward()?.map(Some),
            Restore::Checkpoint(id) => Some(Some(self.history.jump(id)?)),
            Restore::History(history) => {
                self.history = *history;
                self.load_count += 1;
                Some(None)
            }
        };
        let Some(replaced) = replaced else { return Ok(false) };
        self.stop_for_restore(replaced);
        Ok(true)
    }

    /// As a restore to the present state.
    pub(super) fn restore_in_place(&mut self) {
        self.stop_for_restore(None);
    }

    /// `replaced` has the keys of the sections that differ, unless any may.
    fn stop_for_restore(&mut self, replaced: Option<Vec<String>>) {
        self.stop_tasks();
        self.restore_count += 1;
        let earlier = self.restored.take().map_or(Some(Vec::new()), |earlier| earlier.0);
        self.restored = Some(Restored(earlier.zip(replaced).map(|keys| [keys.0, keys.1].concat())));
    }

    pub(super) fn stop_tasks(&mut self) {
        let tasks = || self.screens.iter().flat_map(|screen| screen.tasks.iter());
        for task in tasks().filter(|task| task.role.get() == Role::Scenery) {
            task.leave_parent();
        }
        let stays = |task: &TaskState| matches!(task.role.get(), Role::Listener | Role::Scenery);
        tasks().filter(|task| !stays(task)).for_each(TaskState::cancel);
    }

    /// Whether the state has been restored, and the screens have yet to be told.
    pub(crate) fn is_restoring(&self) -> bool {
        self.restored.is_some()
    }

    /// Lets a task outlive a restore. `resync` runs each time that its screen has caught up with one.
    pub(crate) fn keep_through_restores(
        &mut self,
        task: &Task,
        resync: impl FnMut(&mut Self) + 'static,
    ) {
        task.state.role.set(Role::Scenery);
        let resyncs = &mut self.screen_mut().resyncs;
        if resyncs.len() == resyncs.capacity() {
            resyncs.retain(|it| it.task.is_running());
            resyncs.reserve(resyncs.len());
        }
        resyncs.push(Resync { task: task.clone(), run: Box::new(resync) });
    }

    pub(super) fn resync_scenery(&mut self) {
        let mut resyncs = std::mem::take(&mut self.screen_mut().resyncs);
        for resync in resyncs.iter_mut().filter(|it| it.task.is_running()) {
            (resync.run)(self);
        }
        self.screen_mut().resyncs = resyncs;
    }
}

impl Script {
    /// Runs code with the game's [history](Context::history_mut).
    pub fn history<R>(&self, run: impl FnOnce(&mut History) -> R + 'static) -> R {
        run(self.lagging_context().history_mut())
    }

    /// Runs code with the game's [generator](Context::random).
    pub fn random<R>(&self, run: impl FnOnce(&mut Random) -> R + 'static) -> R {
        run(self.lagging_context().random())
    }
}
