//! Advances tweens, timers and clips.
//!
//! A tick is cut into steps at each moment when code has to run, and everything is brought up to
//! that moment first. So a long tick gives the same events in the same order as many short ones, and
//! what a callback or script starts gets the rest of the tick.

use super::{Context, Promise, Task};
use crate::Result;
use crate::time::Duration;

pub(super) trait Process {
    /// How long until it ends or passes a boundary.
    fn next_event(&self) -> Duration;

    /// Whether the game's code runs at its boundaries even when nothing awaits it.
    fn has_callbacks(&self) -> bool;

    /// Returns whether it has finished.
    fn advance(&mut self, cx: &mut Context, dt: Duration) -> Result<bool>;
}

struct Activity {
    promise: Promise,
    /// Taken out while it runs, since it needs the whole context.
    process: Option<Box<dyn Process>>,
    has_started: bool,
}

pub(super) enum Test {
    NextTick,
    Press(String),
    Ask(Box<dyn FnMut(&Context) -> bool>),
}

/// Something asked once a tick.
struct Condition {
    promise: Promise,
    test: Test,
}

#[derive(Default)]
pub(super) struct Schedule {
    activities: Vec<Activity>,
    conditions: Vec<Condition>,
}

/// Which tasks a step moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Normal,
    /// Those being fast-forwarded, whose time runs ahead of the screen's.
    Skipping,
}

impl Lane {
    fn moves(self, promise: &Promise) -> bool {
        promise.control().is_active() && (self == Self::Normal || promise.is_skipping())
    }
}

fn holds_up_skip(promise: &Promise) -> bool {
    Lane::Skipping.moves(promise) && promise.control().is_awaited_by_skip()
}

impl Context {
    /// Fast-forwards a task to the state in which it would have ended, running every callback.
    ///
    /// A tween, timer or clip finishes at once; an endless one stops where it is. A script finishes
    /// within the tick, with everything that it started: its waits, presses and lines of dialog take no
    /// time, and it stops only for a choice, a message or a screen.
    pub fn finish<T>(&mut self, task: &Task<T>) {
        task.control.each_in_family(|control| {
            control.paused.set(false);
            control.skipping.set(true);
        });
        task.control.leads_skip.set(true);
        let is_it =
            |activity: &Activity| std::rc::Rc::ptr_eq(activity.promise.control(), &task.control);
        match self.schedule().activities.iter().position(is_it) {
            Some(index) if task.control.endless.get() => {
                self.schedule().activities[index].promise.finish(())
            }
            Some(index) => {
                // Boundary by boundary, so that the branches of a parallel end in order.
                while let Some(process) = self.schedule().activities[index]
                    .process
                    .as_ref()
                    .filter(|_| task.control.is_active())
                {
                    self.advance_one(index, process.next_event());
                }
            }
            None => {}
        }
    }

    #[track_caller]
    pub(super) fn start(&mut self, process: impl Process + 'static, endless: bool) -> Task {
        let promise = self.promise();
        let task = promise.task();
        task.control.endless.set(endless);
        let activity = Activity { promise, process: Some(Box::new(process)), has_started: false };
        self.screen_mut().schedule.activities.push(activity);
        task
    }

    #[track_caller]
    pub(super) fn await_condition(&mut self, test: Test) -> Task {
        let promise = self.promise();
        let task = promise.task();
        self.screen_mut().schedule.conditions.push(Condition { promise, test });
        task
    }

    pub(super) fn check_conditions(&mut self, lane: Lane) {
        let mut conditions = std::mem::take(&mut self.screen_mut().schedule.conditions);
        for Condition { promise, test } in
            conditions.iter_mut().filter(|it| lane.moves(&it.promise))
        {
            let is_met = match test {
                Test::NextTick => true,
                Test::Press(action) => lane == Lane::Normal && self.input().pressed(action),
                Test::Ask(ask) => ask(self),
            };
            if is_met {
                promise.finish(());
            }
        }
        conditions.retain(|condition| condition.promise.control().is_running());
        self.screen_mut().schedule.conditions = conditions;
    }

    /// How long until code has to run.
    pub(super) fn next_event(&self, lane: Lane) -> Option<Duration> {
        let activities = self.schedule().activities.iter().filter(|it| lane.moves(&it.promise));
        let times = activities.filter_map(|Activity { promise, process, has_started }| {
            let process = process.as_ref()?;
            let matters =
                lane == Lane::Skipping || promise.control().is_awaited() || process.has_callbacks();
            // Starting at once lets a tween show its first value in this frame.
            if *has_started { matters.then(|| process.next_event()) } else { Some(Duration::ZERO) }
        });
        times.min()
    }

    /// Whether more time could bring skipped tasks nearer to their end. What they merely started,
    /// such as a loop in the background, is no reason to go on.
    pub(super) fn can_skip(&self) -> bool {
        let Schedule { activities, conditions } = self.schedule();
        activities
            .iter()
            .any(|it| holds_up_skip(&it.promise) && !it.promise.control().endless.get())
            || conditions
                .iter()
                .any(|it| matches!(it.test, Test::NextTick) && holds_up_skip(&it.promise))
    }

    /// Makes up one press that a skipped script waits for. Returns whether there was one.
    pub(super) fn skip_press(&self) -> bool {
        let is_it =
            |it: &&Condition| matches!(it.test, Test::Press(_)) && holds_up_skip(&it.promise);
        self.schedule().conditions.iter().find(is_it).inspect(|it| it.promise.finish(())).is_some()
    }

    pub(super) fn has_conditions(&self, lane: Lane) -> bool {
        self.schedule().conditions.iter().any(|condition| lane.moves(&condition.promise))
    }

    pub(super) fn advance(&mut self, lane: Lane, dt: Duration) {
        // What is started during this step begins at its end.
        for index in 0..self.schedule().activities.len() {
            if lane.moves(&self.schedule().activities[index].promise) {
                self.advance_one(index, dt);
            }
        }
        self.screen_mut()
            .schedule
            .activities
            .retain(|activity| activity.promise.control().is_running());
    }

    fn advance_one(&mut self, index: usize, dt: Duration) {
        let control = self.schedule().activities[index].promise.control().clone();
        if !self.check_owner(&control) {
            return;
        }
        let Some(mut process) = self.screen_mut().schedule.activities[index].process.take() else {
            return;
        };
        let outcome = self.as_task(Some(&control), |cx| process.advance(cx, dt));
        let activity = &mut self.screen_mut().schedule.activities[index];
        (activity.process, activity.has_started) = (Some(process), true);
        match outcome {
            Ok(true) => activity.promise.finish(()),
            Ok(false) => {}
            Err(error) => self.fail(&control, error),
        }
    }

    /// Cancels the tasks whose owners are gone, even paused ones, and forgets those that have ended.
    pub(super) fn sweep(&mut self) {
        let mut tasks = std::mem::take(&mut self.screen_mut().tasks);
        tasks.retain(|control| self.check_owner(control));
        self.screen_mut().tasks = tasks;
    }

    fn schedule(&self) -> &Schedule {
        &self.screen().schedule
    }
}
