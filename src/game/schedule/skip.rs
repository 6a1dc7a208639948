//! Fast-forwards tasks. Their time runs ahead of the screen's, on a clock of their own.
//!
//! This is rare and brief, so each of its steps simply looks at every activity.

use std::rc::Rc;

use super::Schedule;
use crate::game::conditions::Lane;
use crate::game::task::Runs;
use crate::game::{Context, Task};
use crate::time::Duration;

/// How many steps a skip may take in one tick, before the rest plays at normal speed.
const MAX_STEPS: u32 = 200_000;

impl Context {
    /// Fast-forwards a task to the state in which it would have ended, running every callback.
    ///
    /// A tween, timer or clip finishes at once; an endless one stops where it is. A script finishes
    /// within the tick, with everything that it started: its waits, presses and lines of dialog take no
    /// time, and it stops only for a choice, a message, a screen, or an `until` that is not yet true.
    pub fn finish<T>(&mut self, task: &Task<T>) {
        let task = &task.state;
        task.each_in_family(|member| {
            member.set_paused(false);
            member.set_skipping(true);
        });
        task.leads_skip.set(true);

        let Runs::Activity(index) = task.runs.get() else { return };
        let index = index as usize;
        let activity = self.schedule().activities.get(index).and_then(Option::as_ref);
        let Some(activity) = activity.filter(|it| Rc::ptr_eq(it.promise.state(), task)) else {
            // It is another screen's.
            return;
        };
        if task.endless.get() {
            return activity.promise.finish(());
        }
        // Boundary by boundary, so that the branches of a parallel end in order.
        while task.is_active()
            && let Some(dt) = self.schedule().until_boundary(index)
        {
            self.run_out_of_turn(index, dt);
        }
    }

    fn run_out_of_turn(&mut self, index: usize, dt: Duration) {
        self.run_activity(index, dt);
        let schedule = self.schedule_mut();
        schedule.note_run(index);
        schedule.due.insert(index);
    }
}

impl Schedule {
    /// `None` while it is running.
    fn until_boundary(&self, index: usize) -> Option<Duration> {
        if let Some(end) = self.end_of_frame(index) {
            return Some(Duration::from_nanos(
                end.saturating_sub(self.clock.moment_of(index).time),
            ));
        }
        let process = self.activities[index].as_ref()?.process.as_ref()?;
        Some(process.next_event().saturating_sub(self.lag(index)))
    }

    fn is_skipping(&self, index: usize) -> bool {
        self.task(index).is_some_and(|task| Lane::Skipping.moves(task))
    }

    fn next_skipped_event(&self) -> Option<Duration> {
        let skipping = self.live.iter().filter(|&index| self.is_skipping(index));
        let until_event = |index: usize| match &self.activities[index] {
            Some(activity) if !activity.has_started => Some(Duration::ZERO),
            _ => self.until_boundary(index),
        };
        skipping.filter_map(until_event).min()
    }

    fn holds_up_skip(&self) -> bool {
        let mut tasks = self.live.iter().filter_map(|index| self.task(index));
        tasks.any(|task| task.holds_up_skip() && !task.endless.get())
    }
}

/// The clock of the tasks being fast-forwarded in one tick.
#[derive(Default)]
pub(in crate::game) struct Skip {
    steps: u32,
    since_tick: Duration,
}

impl Skip {
    pub fn has_stepped(&self) -> bool {
        self.steps > 0
    }

    /// Takes a step, if that could bring skipped tasks nearer to their end. What they merely
    /// started, such as a loop in the background, is no reason to go on.
    pub fn try_step(&mut self, cx: &mut Context) -> bool {
        if !cx.screen().notices.may_be_skipping.get() {
            return false;
        }
        let conditions = &cx.screen().conditions;
        // A replay cannot wait for real ticks.
        let needs_tick =
            conditions.skip_awaits_tick() || (cx.is_resuming() && conditions.skip_awaits_test());
        if cx.schedule().holds_up_skip() || needs_tick {
            self.count_step(cx);
            self.step(cx);
            return true;
        }
        if cx.screen().conditions.skip_press() {
            self.count_step(cx);
            return true;
        }
        let screen = cx.screen();
        let is_any = screen.tasks.iter().any(|task| task.is_running() && task.is_skipping());
        screen.notices.may_be_skipping.set(is_any);
        false
    }

    fn count_step(&mut self, cx: &Context) {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            log::warn!("a skipped script does not seem to end, so it plays on at normal speed");
            for task in cx.screen().tasks.iter() {
                task.set_skipping(false);
            }
        }
    }

    fn step(&mut self, cx: &mut Context) {
        cx.catch_up_all();
        // Conditions are asked once a tick, so while there are any, ticks are played out too.
        let has_conditions = cx.screen().conditions.has_any(Lane::Skipping);
        let until_tick = has_conditions.then(|| cx.step().saturating_sub(self.since_tick));
        let until_event = cx.schedule().next_skipped_event();
        let dt = until_event.into_iter().chain(until_tick).min().unwrap_or_default();

        let count = cx.schedule().activities.len();
        let mut turn = 0;
        while let Some(index) = cx.schedule().live.next_from(turn).filter(|&index| index < count) {
            turn = index + 1;
            if cx.schedule().is_skipping(index) {
                cx.run_out_of_turn(index, dt);
            }
        }
        cx.read_notices();
        cx.drop_ended_activities();
        cx.stage_mut().advance_cameras(dt);

        self.since_tick = self.since_tick.saturating_add(dt);
        if until_tick.is_none_or(|until| dt >= until) {
            self.since_tick = Duration::ZERO;
            cx.check_conditions(Lane::Skipping);
        }
    }
}
