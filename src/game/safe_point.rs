//! Saving when no script is half done.

use std::cell::Cell;
use std::rc::Rc;

use super::task::{Awaits, Role, Runs, TaskState};
use super::{Context, Promise, Script, Task};
use crate::error::{Error, Result, invalid};
use crate::history::SaveInfo;
use crate::time::Duration;

/// How long scripts may keep a safe point from coming, in game time.
const PATIENCE: Duration = Duration::from_secs(60);

/// It is given an error if no safe point can come.
type Callback = Box<dyn FnOnce(&mut Context, Result<()>) -> Result<()>>;

/// Work that waits for a safe point.
pub(super) struct Deferred {
    promise: Promise,
    run: Callback,
    waited: Duration,
}

/// A script that is half done, and the index of its screen.
type Blocker = (usize, Rc<TaskState>);

/// Safe points.
impl Context {
    /// Runs code at the end of the first tick in which no script is half done, on any screen.
    ///
    /// Scripts that are [in the background](Task::in_background) do not count, nor do those that
    /// await this task or this screen, nor does a [resumable](Self::add_script) one that is at a line.
    /// Any other on a frozen screen below could never end, so that
    /// is an error. So is waiting for 60 s of game time, not counting time in which the scripts
    /// wait for the player. This task outlives the script that asks, but not the screen or a restore.
    #[track_caller]
    pub fn at_safe_point(&mut self, run: impl FnOnce(&mut Self) -> Result<()> + 'static) -> Task {
        self.defer(Box::new(|cx, reached| reached.and_then(|()| run(cx))))
    }

    #[track_caller]
    fn defer(&mut self, run: Callback) -> Task {
        let origin = std::panic::Location::caller();
        let promise = self.detached(|cx| cx.promise_from(origin));
        let task = promise.task();
        task.state.awaits.set(Awaits::Game);
        if self.is_resuming() && self.is_in_script() {
            promise.finish(());
        } else {
            self.screen_mut().deferred.push(Deferred { promise, run, waited: Duration::ZERO });
        }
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
            cx.store_read_lines();
            let outcome = reached.and_then(|()| cx.saves.save(&slot, &cx.history, &info));
            done(cx, outcome)
        }))
    }

    /// Saves now, for a player who waits, or says which script is in the way. Those that await `menu` or
    /// a screen are not, nor is a resumable one that is at a line.
    pub(crate) fn save_from_menu(
        &mut self,
        slot: &str,
        info: &SaveInfo,
        menu: &Task,
    ) -> Result<()> {
        let pushes = self.screens.iter().filter_map(|it| Some(&it.closer.as_ref()?.task));
        let excused: Vec<_> = pushes.chain([&menu.state]).flat_map(TaskState::awaiters).collect();
        let is_in_the_way = |task: &Rc<TaskState>| match task.is_resumable.get() {
            true => !self.rests_at_line(task),
            false => !is_among(task, &excused),
        };
        if let Some((_, script)) = self.busy_scripts().find(|(_, task)| is_in_the_way(task)) {
            return Err(blame(script, "is half done"));
        }
        self.store_read_lines();
        self.saves.save(slot, &self.history, info)
    }

    /// Says whether a window has the focus. A script that then awaits a message, a condition or a
    /// promise is taken to await the player.
    pub(crate) fn set_window_focused(&mut self, is_focused: bool) {
        self.screen_mut().has_focused_window = is_focused;
    }

    /// The scripts that are half done, from the bottom up, each with the index of its screen.
    pub(super) fn busy_scripts(&self) -> impl Iterator<Item = (usize, &Rc<TaskState>)> {
        let screens = self.screens.iter().enumerate();
        let tasks = screens.flat_map(|(index, it)| it.tasks.iter().map(move |task| (index, task)));
        tasks.filter(|(_, task)| task.role.get() == Role::Script && task.is_running())
    }

    /// The scripts that keep a safe point from coming, oldest first. `None` if nothing waits for one.
    fn blockers(&self) -> Option<Vec<Blocker>> {
        let top = self.screens.iter().rposition(|it| !it.deferred.is_empty())?;
        let deferred = self.screens.iter().flat_map(|screen| &screen.deferred);
        let pushes = self.screens[..=top].iter().filter_map(|it| Some(&it.closer.as_ref()?.task));
        // A resumable script can come back only at a line, and not under a screen that it has pushed.
        let pushers = pushes.flat_map(TaskState::awaiters).filter(|task| !task.is_resumable.get());
        let excused: Vec<_> =
            deferred.flat_map(|it| it.promise.state().awaiters()).chain(pushers).collect();
        let blockers = self
            .busy_scripts()
            .filter(|(_, task)| !is_among(task, &excused) && !self.rests_at_line(task));
        Some(blockers.map(|(index, task)| (index, task.clone())).collect())
    }

    /// Those of the blockers whose time passes, and that do not wait for the player.
    fn dawdlers<'a>(&self, blockers: &'a [Blocker]) -> impl Iterator<Item = &'a Blocker> {
        let mut excused = Vec::new();
        for screen in &self.screens {
            let is_for_player = |task: &&Rc<TaskState>| match task.awaits.get() {
                Awaits::Game => false,
                Awaits::Unknown => {
                    screen.has_focused_window && matches!(task.runs.get(), Runs::Nothing)
                }
                Awaits::Player => true,
            };
            let waits = screen.tasks.iter().filter(|task| task.is_running()).filter(is_for_player);
            excused.extend(waits.flat_map(TaskState::awaiters));
        }
        blockers.iter().filter(move |(index, task)| {
            let mut lineage = std::iter::successors(Some(task.clone()), |task| task.parent());
            self.is_awake(*index) && !lineage.any(|task| is_among(&task, &excused))
        })
    }

    /// Adds this tick to the time that deferred work has waited.
    pub(super) fn age_deferred(&mut self) {
        let Some(blockers) = self.blockers() else { return };
        let steps = self.dawdlers(&blockers).map(|(index, _)| self.step_of(*index));
        let step = steps.max().unwrap_or_default();
        for deferred in self.screens.iter_mut().flat_map(|screen| &mut screen.deferred) {
            deferred.waited += step;
        }
    }

    pub(super) fn run_deferred(&mut self) {
        let Some(blockers) = self.blockers() else { return };
        let frozen = blockers.iter().find(|(index, _)| !self.is_awake(*index));
        for index in 0..self.screens.len() {
            self.current = index;
            let stuck = frozen.filter(|(below, _)| *below < index);
            let is_due =
                |it: &mut Deferred| blockers.is_empty() || stuck.is_some() || it.waited >= PATIENCE;
            let due: Vec<_> = self.screen_mut().deferred.extract_if(.., is_due).collect();
            for Deferred { promise, run, .. } in due {
                let culprit = self.dawdlers(&blockers).next().or(blockers.first());
                let reached = match (stuck, culprit) {
                    (Some((_, script)), _) => {
                        Err(blame(script, "is half done on a covered screen"))
                    }
                    (None, Some((_, script))) => Err(blame(script, "has not ended in 60 s")),
                    (None, None) => Ok(()),
                };
                match promise.state().is_running().then(|| run(self, reached)) {
                    Some(Err(error)) => self.fail(promise.state(), error),
                    _ => promise.finish(()),
                }
            }
        }
    }
}

fn is_among(task: &Rc<TaskState>, tasks: &[Rc<TaskState>]) -> bool {
    tasks.iter().any(|known| Rc::ptr_eq(known, task))
}

fn blame(script: &TaskState, problem: &str) -> Error {
    script.blame(invalid!(
        "this script {problem}, so the game cannot be saved; \
         if it changes no saved state, mark it `in_background`"
    ))
}

impl Script {
    /// Saves as soon as every other script is at a [safe point](Context::at_safe_point).
    ///
    /// A [resumable](Context::add_script) script goes on at once, and is saved at its next line or its end.
    pub async fn save(&self, slot: &str, info: SaveInfo) -> Result<()> {
        if self.state.is_resumable.get() {
            self.context().save(slot, info, |_, outcome| outcome);
            return Ok(());
        }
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
