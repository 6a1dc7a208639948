//! A running game's history: restoring it, and saving it at a safe point.

use std::cell::Cell;
use std::rc::Rc;

use super::task::{Role, TaskState};
use super::{Context, Promise, Script, Task};
use crate::error::{Error, Result, invalid};
use crate::history::{CheckpointId, History, Random, SaveInfo, Saves};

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
    /// Whether a section may differ from before.
    pub fn changed(&self, key: &str) -> bool {
        self.0.as_ref().is_none_or(|keys| keys.iter().any(|known| known == key))
    }
}

/// It is given an error if no safe point can come.
type Callback = Box<dyn FnOnce(&mut Context, Result<()>) -> Result<()>>;

/// Work that waits for a safe point.
pub(super) struct Deferred {
    promise: Promise,
    run: Callback,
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
    /// [`restored`](super::Screen::restored). Listeners stay, unless a script started them.
    pub fn restore(&mut self, to: impl Into<Restore>) -> Result<bool> {
        let replaced = match to.into() {
            Restore::Back => self.history.back()?.map(Some),
            Restore::Forward => self.history.forward()?.map(Some),
            Restore::Checkpoint(id) => Some(Some(self.history.jump(id)?)),
            Restore::History(history) => {
                self.history = *history;
                Some(None)
            }
        };
        let Some(replaced) = replaced else { return Ok(false) };
        let tasks = self.screens.iter().flat_map(|screen| screen.tasks.iter());
        tasks.filter(|task| task.role.get() != Role::Listener).for_each(TaskState::cancel);
        let earlier = self.restored.take().map_or(Some(Vec::new()), |earlier| earlier.0);
        self.restored = Some(Restored(earlier.zip(replaced).map(|keys| [keys.0, keys.1].concat())));
        Ok(true)
    }

    /// Runs code at the end of the first tick in which no script is half done, on any screen.
    ///
    /// Scripts that are [in the background](Task::in_background) do not count, nor do those that
    /// await this task or this screen. Any other on a frozen screen below could never end, so that
    /// is an error. This task outlives the script that asks, but not the screen or a restore.
    #[track_caller]
    pub fn at_safe_point(&mut self, run: impl FnOnce(&mut Self) -> Result<()> + 'static) -> Task {
        self.defer(Box::new(|cx, reached| reached.and_then(|()| run(cx))))
    }

    #[track_caller]
    fn defer(&mut self, run: Callback) -> Task {
        let origin = std::panic::Location::caller();
        let promise = self.detached(|cx| cx.promise_from(origin));
        let task = promise.task();
        self.screen_mut().deferred.push(Deferred { promise, run });
        task
    }

    /// Saves [at a safe point](Self::at_safe_point), then tells `done` how that went.
    #[track_caller]
    pub fn save(
        &mut self,
        slot: &str,
        info: SaveInfo,
        done: impl FnOnce(&mut Self, Result<()>) -> Result<()> + 'static,
    ) -> Task {
        let slot = slot.to_owned();
        self.defer(Box::new(move |cx, reached| {
            let outcome = reached.and_then(|()| cx.saves.save(&slot, &cx.history, &info));
            done(cx, outcome)
        }))
    }

    /// The scripts that are half done, from the bottom up, each with the index of its screen.
    pub(super) fn busy_scripts(&self) -> impl Iterator<Item = (usize, &Rc<TaskState>)> {
        let screens = self.screens.iter().enumerate();
        let tasks = screens.flat_map(|(index, it)| it.tasks.iter().map(move |task| (index, task)));
        tasks.filter(|(_, task)| task.role.get() == Role::Script && task.is_running())
    }

    pub(super) fn run_deferred(&mut self) {
        let Some(top) = self.screens.iter().rposition(|it| !it.deferred.is_empty()) else { return };
        let deferred = self.screens.iter().flat_map(|screen| &screen.deferred);
        let pushes = self.screens[..=top].iter().filter_map(|it| Some(&it.closer.as_ref()?.task));
        let awaited = deferred.map(|it| it.promise.state()).chain(pushes);
        let excused: Vec<_> = awaited.flat_map(TaskState::awaiters).collect();
        let blockers: Vec<_> = self
            .busy_scripts()
            .filter(|(_, task)| !excused.iter().any(|known| Rc::ptr_eq(known, task)))
            .map(|(index, task)| (index, task.clone()))
            .collect();
        let frozen = blockers.iter().find(|(index, _)| !self.is_awake(*index));
        for index in 0..self.screens.len() {
            let stuck = frozen.filter(|(below, _)| *below < index);
            if stuck.is_none() && !blockers.is_empty() {
                continue;
            }
            self.current = index;
            for Deferred { promise, run } in std::mem::take(&mut self.screen_mut().deferred) {
                let reached = stuck.map_or(Ok(()), |(_, script)| {
                    Err(script.blame(invalid!(
                        "this script is half done on a covered screen, so the game cannot be saved; \
                         if it changes no saved state, mark it `in_background`"
                    )))
                });
                match promise.state().is_running().then(|| run(self, reached)) {
                    Some(Err(error)) => self.fail(promise.state(), error),
                    _ => promise.finish(()),
                }
            }
        }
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

    /// Saves as soon as every other script is at a [safe point](Context::at_safe_point).
    pub async fn save(&self, slot: &str, info: SaveInfo) -> Result<()> {
        let outcome = Rc::new(Cell::new(None));
        let told = outcome.clone();
        let task = self.context().save(slot, info, move |_, outcome| {
            told.set(Some(outcome));
            Ok(())
        });
        task.await?;
        outcome.take().unwrap_or(Err(Error::Cancelled))
    }
}
