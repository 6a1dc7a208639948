//! Advances tweens, timers and clips, which are all called activities here.
//!
//! A tick is cut into steps at each moment when the game's code has to run. In a step, every
//! activity takes its turn in the order of starting. So a long tick gives the same events in the
//! same order as many short ones, and what a callback or script starts gets the rest of the tick.
//!
//! That is what a game sees, but a step does far less. It runs only what is *due*: what passes a
//! boundary in this step (`deadlines.rs`), runs code on every step, or has had something happen to
//! it. It is always safe to make an activity due. A tween that is just changing its entity lags
//! behind until something could tell (`lazy.rs`), and a clip with no events shows its next frame by a
//! short way (`clips.rs`).
//!
//! An activity's index is its place in the order. Ended ones leave gaps, which are closed between
//! ticks once they are the greater part.

mod clips;
mod deadlines;
mod lazy;
mod skip;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use self::clips::PlainClip;
use self::deadlines::Deadlines;
use self::lazy::LazyTweens;
pub(super) use self::skip::Skip;
use super::task::{Runs, TaskState};
use super::tween::Motion;
use super::{Context, Promise, Task};
use crate::Result;
use crate::bits::BitSet;
use crate::scene::{EntityId, SceneId};
use crate::time::Duration;

/// A reading of the schedule's clock.
pub(super) type Nanos = u64;

#[inline]
pub(super) fn nanos(time: Duration) -> Nanos {
    time.as_nanos().try_into().unwrap_or(Nanos::MAX)
}

pub(super) trait Process {
    /// How long until it ends or passes a boundary.
    fn next_event(&self) -> Duration;

    /// Whether the game's code runs at its boundaries even when nothing awaits it.
    fn has_callbacks(&self) -> bool;

    /// What it does from now until its next boundary.
    fn work(&self) -> Work {
        Work::Nothing
    }

    /// Tells one whose work is a [`PlainClip`] how far that has got: how many frames it has shown, and
    /// how long after its own last advance the present one ends.
    fn seek(&mut self, _shown: u64, _left: Duration) {}

    /// Returns whether it has finished.
    fn advance(&mut self, cx: &mut Context, dt: Duration) -> Result<bool>;
}

/// What an activity does between two boundaries.
pub(super) enum Work {
    Nothing,
    /// It changes one entity, and reads nothing. A lone move or fade is given as a [`Motion`].
    OnEntity(EntityId, Option<Motion>),
    /// Nothing, and at its boundaries it only shows the next frame.
    Clip(PlainClip),
    /// Anything else, which cannot be put off.
    EveryStep,
}

struct Activity {
    promise: Promise,
    /// Taken out while it runs, since it needs the whole context.
    process: Option<Box<dyn Process>>,
    has_started: bool,
    /// The time to which its process has been advanced.
    time: Nanos,
    paused_at: Option<Nanos>,
    /// The owner under which `by_owner` lists it.
    owner: Option<EntityId>,
}

/// The end of a step.
#[derive(Clone, Copy, Default)]
struct Moment {
    step: u64,
    time: Nanos,
}

#[derive(Default)]
struct Clock {
    /// The end of the step that is under way, or else of the last one.
    now: Moment,
    before: Moment,
    /// Those whose turn in this step is not over.
    waiting: Range<usize>,
}

impl Clock {
    /// How far an activity has got, as the game must see it.
    #[inline]
    fn moment_of(&self, index: usize) -> Moment {
        if self.waiting.contains(&index) { self.before } else { self.now }
    }
}

#[derive(Default)]
pub(super) struct Schedule {
    activities: Vec<Option<Activity>>,
    /// The indices that are not gaps.
    live: BitSet,
    gaps: usize,
    clock: Clock,
    deadlines: Deadlines,
    lazy: LazyTweens,
    /// By activity, and only as long as it has had to be.
    plain_clips: Vec<Option<PlainClip>>,
    /// Those that run at their next turn.
    due: BitSet,
    /// Those to drop when this step is over.
    ended: BitSet,
    /// May list some that have ended, or have another owner by now.
    by_owner: FxHashMap<EntityId, SmallVec<[u32; 2]>>,
    /// The stage's scenes, to notice one going with all its entities.
    scenes: Vec<SceneId>,
    /// Scratch space.
    removed: Vec<EntityId>,
}

impl Schedule {
    fn task(&self, index: usize) -> Option<&Rc<TaskState>> {
        Some(self.activities.get(index)?.as_ref()?.promise.state())
    }

    /// How far an activity's process is behind what the game must see.
    fn lag(&self, index: usize) -> Duration {
        let Some(activity) = &self.activities[index] else { return Duration::ZERO };
        let reached = activity.paused_at.unwrap_or(self.clock.moment_of(index).time);
        Duration::from_nanos(reached - activity.time)
    }

    fn take_process(&mut self, index: usize) -> Option<Box<dyn Process>> {
        self.activities[index].as_mut()?.process.take()
    }

    /// Notes that an activity has been run, and so does not lag.
    fn note_run(&mut self, index: usize) {
        if let Some(activity) = &mut self.activities[index] {
            activity.time = self.clock.moment_of(index).time;
            activity.paused_at = None;
        }
        self.plan(index);
    }

    /// Decides when an activity must next be looked at. If it is lazy, it must have caught up.
    fn plan(&mut self, index: usize) {
        self.settle_clip(index);
        let Some(activity) = &mut self.activities[index] else { return };
        let task = activity.promise.state();
        let moment = self.clock.moment_of(index);
        self.deadlines.remove(index);
        self.lazy.remove(index);

        if !task.is_running() {
            self.ended.insert(index);
            return;
        }
        if task.is_paused() {
            activity.paused_at.get_or_insert(moment.time);
            return;
        }
        if let Some(paused_at) = activity.paused_at.take() {
            activity.time += moment.time - paused_at;
        }
        if let Some(owner) = task.owner().filter(|&owner| Some(owner) != activity.owner) {
            activity.owner = Some(owner);
            self.by_owner.entry(owner).or_default().push(index as u32);
        }

        if !activity.has_started {
            // Starting at once lets a tween show its first value in this frame.
            self.deadlines.set(index, moment.time, true);
            return;
        }
        let Some(process) = &activity.process else { return };
        let deadline = activity.time.saturating_add(nanos(process.next_event()));
        let cuts_tick = task.is_awaited() || process.has_callbacks();
        self.deadlines.set(index, deadline, cuts_tick);
        match process.work() {
            Work::Clip(clip) if task.owner() == Some(clip.entity) && deadline < Nanos::MAX => {
                self.note_plain_clip(index, clip);
            }
            Work::Nothing | Work::Clip(_) => {}
            Work::OnEntity(entity, motion) => {
                let motion = motion.map(|motion| motion.seen_at(activity.time));
                self.lazy.insert(index, entity, motion, moment.step);
            }
            Work::EveryStep => _ = self.due.insert(index),
        }
    }

    /// Every lazy tween must have caught up, and every notice have been read.
    fn close_gaps(&mut self) {
        debug_assert!(self.clock.waiting.is_empty(), "indices must stay as they are within a step");
        for index in 0..self.plain_clips.len() {
            self.settle_clip(index);
        }
        self.plain_clips = Vec::new();
        let due = std::mem::take(&mut self.due);
        let old = std::mem::take(&mut self.activities);
        self.gaps = 0;
        self.deadlines = Deadlines::default();
        self.lazy = LazyTweens::default();
        self.live.clear();
        self.ended.clear();
        self.by_owner = FxHashMap::default();
        for (old_index, activity) in old.into_iter().enumerate() {
            let Some(mut activity) = activity else { continue };
            let index = self.activities.len();
            activity.promise.state().runs.set(Runs::Activity(index as u32));
            activity.owner = None;
            self.activities.push(Some(activity));
            self.live.insert(index);
            self.due.set(index, due.contains(old_index));
            self.plan(index);
        }
    }
}

impl Context {
    #[track_caller]
    pub(super) fn start(&mut self, process: impl Process + 'static, endless: bool) -> Task {
        let promise = self.promise();
        let task = promise.task();
        let schedule = self.schedule_mut();
        let index = schedule.activities.len();
        task.state.endless.set(endless);
        task.state.runs.set(Runs::Activity(index as u32));
        schedule.activities.push(Some(Activity {
            promise,
            process: Some(Box::new(process)),
            has_started: false,
            time: schedule.clock.now.time,
            paused_at: None,
            owner: None,
        }));
        schedule.live.insert(index);
        schedule.plan(index);
        task
    }

    /// Gets ready for steps that add up to `length`.
    pub(super) fn begin_steps(&mut self, length: Duration) {
        self.read_notices();
        let schedule = self.schedule_mut();
        if schedule.gaps > 64 + schedule.activities.len() / 2 {
            schedule.close_gaps();
        }
        let end = schedule.clock.now.time.saturating_add(nanos(length));
        schedule.deadlines.gather_until(end);
    }

    /// How long until the game's code has to run, if it has to in this tick.
    pub(super) fn next_cut(&mut self) -> Option<Duration> {
        let schedule = self.schedule_mut();
        let cut = schedule.deadlines.next_cut()?;
        Some(Duration::from_nanos(cut.saturating_sub(schedule.clock.now.time)))
    }

    /// One step. What is started during it begins at its end.
    pub(super) fn advance(&mut self, dt: Duration) {
        let schedule = self.schedule_mut();
        let count = schedule.activities.len();
        let before = schedule.clock.now;
        let now = Moment { step: before.step + 1, time: before.time.saturating_add(nanos(dt)) };
        schedule.clock = Clock { now, before, waiting: 0..count };
        schedule.lazy.begin_step();
        schedule.deadlines.take_until(now.time, &mut schedule.due);

        let mut turn = 0;
        loop {
            let screen = self.screen_mut();
            let Some(index) = screen.schedule.advance_plain_clips(&mut screen.stage, turn) else {
                break;
            };
            turn = index + 1;
            self.take_turn(index, dt);
        }
        self.schedule_mut().clock.waiting = 0..0;
        self.drop_ended_activities();
    }

    fn take_turn(&mut self, index: usize, dt: Duration) {
        let schedule = self.schedule_mut();
        schedule.clock.waiting.start = index;
        if !schedule.task(index).is_some_and(|task| task.is_active()) {
            schedule.due.remove(index);
            return;
        }
        self.catch_up_with(index);
        self.run_activity(index, dt);

        let schedule = self.schedule_mut();
        schedule.clock.waiting.start = index + 1;
        schedule.due.remove(index);
        schedule.note_run(index);
        self.read_notices();
    }

    /// Advances an activity by `dt` past what the game has seen of it. [`Schedule::note_run`] must
    /// follow.
    fn run_activity(&mut self, index: usize, dt: Duration) {
        let Some(task) = self.schedule().task(index).cloned() else { return };
        if !self.check_owner(&task) {
            return;
        }
        let schedule = self.schedule_mut();
        let dt = dt.saturating_add(schedule.lag(index));
        schedule.lazy.remove(index);
        schedule.settle_clip(index);
        let Some(mut process) = schedule.take_process(index) else { return };

        let outcome = self.as_task(Some(&task), |cx| process.advance(cx, dt));

        let Some(activity) = &mut self.schedule_mut().activities[index] else { return };
        activity.process = Some(process);
        activity.has_started = true;
        match outcome {
            Ok(true) => activity.promise.finish(()),
            Ok(false) => {}
            Err(error) => self.fail(&task, error),
        }
    }

    /// Takes in what has happened to tasks and entities since this was last called. Time must not
    /// pass between a change and this.
    pub(super) fn read_notices(&mut self) {
        self.read_removals();
        self.read_task_changes();
    }

    fn read_task_changes(&mut self) {
        while let Some(index) = self.screen().notices.take_changed_activity() {
            self.catch_up_with(index);
            let schedule = self.schedule_mut();
            schedule.due.insert(index);
            schedule.plan(index);
        }
    }

    /// Whatever has lost an entity finds that out at its next turn.
    fn read_removals(&mut self) {
        let screen = self.screen_mut();
        let schedule = &mut screen.schedule;
        let ids = screen.stage.scenes().map(|scene| scene.id());
        let mut are_all_known = ids.eq(schedule.scenes.iter().copied());
        for scene in screen.stage.scenes_mut() {
            are_all_known &= scene.take_removals(&mut schedule.removed);
        }
        if are_all_known && schedule.removed.is_empty() {
            return;
        }

        screen.notices.may_have_orphans.set(true);
        for entity in schedule.removed.drain(..) {
            let owned = schedule.by_owner.remove(&entity).unwrap_or_default();
            for &index in owned.iter().chain(schedule.lazy.on_entity(entity)) {
                schedule.due.insert(index as usize);
            }
        }
        if !are_all_known {
            schedule.scenes = screen.stage.scenes().map(|scene| scene.id()).collect();
            for index in schedule.live.iter() {
                schedule.due.insert(index);
            }
        }
    }

    /// Dropping one drops what its callbacks hold, which may cancel others.
    pub(super) fn drop_ended_activities(&mut self) {
        let mut from = 0;
        while let Some(index) = self.schedule_mut().ended.take_from(from) {
            from = index + 1;
            let schedule = self.schedule_mut();
            if let Some(activity) = schedule.activities[index].take() {
                activity.promise.state().runs.set(Runs::Nothing);
                schedule.live.remove(index);
                schedule.gaps += 1;
            }
            self.read_task_changes();
        }
    }

    #[inline]
    fn schedule(&self) -> &Schedule {
        &self.screen().schedule
    }

    #[inline]
    fn schedule_mut(&mut self) -> &mut Schedule {
        &mut self.screen_mut().schedule
    }
}
