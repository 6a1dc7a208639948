//! Tweens that lag behind the clock until something could tell.
//!
//! Between its boundaries, a tween on one entity only writes a value that follows from the time. Of
//! all those writes, just the last before each read matters. So such a tween is left alone, and
//! catches up before its entity is used, before any of the game's code gets the whole context, and
//! at the end of the tick.
//!
//! Catching up writes what stepping would have left. In the middle of a step, that is first the
//! last step's values of those still waiting for their turn, and then this step's of the others.
//! No tween writes twice for one step, since the game may have set the same field since.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::bits::BitSet;
use crate::game::Context;
use crate::game::tween::Motion;
use crate::scene::EntityId;

struct LazyTween {
    entity: EntityId,
    /// The step whose value it last wrote.
    step: u64,
    /// With this, its process need not run.
    motion: Option<Motion>,
}

#[derive(Default)]
pub(super) struct LazyTweens {
    /// By activity.
    table: Vec<Option<LazyTween>>,
    members: BitSet,
    /// In order. May list some that have since ended, or gone on to another entity.
    by_entity: FxHashMap<EntityId, SmallVec<[u32; 2]>>,
    /// Whose turn it was when all last caught up, if they have in this step.
    caught_up_at: Option<usize>,
    is_catching_up: bool,
}

impl LazyTweens {
    pub fn insert(&mut self, index: usize, entity: EntityId, motion: Option<Motion>, step: u64) {
        if self.table.len() <= index {
            self.table.resize_with(index + 1, || None);
        }
        self.table[index] = Some(LazyTween { entity, step, motion });
        self.members.insert(index);

        let others = self.by_entity.entry(entity).or_default();
        if let Err(place) = others.binary_search(&(index as u32)) {
            others.insert(place, index as u32);
            others.retain(|other| self.members.contains(*other as usize));
        }
    }

    pub fn remove(&mut self, index: usize) {
        if self.members.contains(index) {
            self.members.remove(index);
            self.table[index] = None;
        }
    }

    pub fn begin_step(&mut self) {
        self.caught_up_at = None;
    }

    pub fn on_entity(&self, entity: EntityId) -> &[u32] {
        self.by_entity.get(&entity).map_or(&[], |indices| indices)
    }

    fn entity_of(&self, index: usize) -> Option<EntityId> {
        self.members.contains(index).then(|| Some(self.table[index].as_ref()?.entity))?
    }
}

impl Context {
    /// Call this before the game's code gets the whole context.
    pub(in crate::game) fn catch_up_all(&mut self) {
        let schedule = self.schedule_mut();
        let waiting = schedule.clock.waiting.clone();
        let turn = if waiting.is_empty() { usize::MAX } else { waiting.start };
        match schedule.lazy.caught_up_at.replace(turn) {
            Some(last_turn) => self.catch_up_range(last_turn..turn),
            None => {
                self.catch_up_range(turn..usize::MAX);
                self.catch_up_range(0..turn);
            }
        }
    }

    /// Call this before an entity's own fields are read or set.
    pub(in crate::game) fn catch_up_entity(&mut self, entity: EntityId) {
        let schedule = self.schedule();
        if schedule.lazy.is_catching_up {
            return;
        }
        let is_on_it = |index: &usize| schedule.lazy.entity_of(*index) == Some(entity);
        let indices = schedule.lazy.on_entity(entity).iter().map(|&index| index as usize);
        let mut indices: SmallVec<[usize; 4]> = indices.filter(is_on_it).collect();
        indices.sort_by_key(|&index| schedule.clock.moment_of(index).step);
        for index in indices {
            self.catch_up(index);
        }
    }

    /// If an activity is lazy, all on its entity catch up.
    pub(super) fn catch_up_with(&mut self, index: usize) {
        if let Some(entity) = self.schedule().lazy.entity_of(index) {
            self.catch_up_entity(entity);
        }
    }

    fn catch_up_range(&mut self, range: Range<usize>) {
        let mut from = range.start;
        while let Some(index) = self.schedule().lazy.members.next_from(from)
            && index < range.end
        {
            self.catch_up(index);
            from = index + 1;
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, index: usize) {
        let screen = self.screen_mut();
        let moment = screen.schedule.clock.moment_of(index);
        let Some(tween) = &mut screen.schedule.lazy.table[index] else { return };
        if tween.step == moment.step {
            return;
        }
        tween.step = moment.step;
        let succeeded = match &tween.motion {
            Some(motion) => motion.apply(&mut screen.stage, tween.entity, moment.time).is_ok(),
            None => self.catch_up_process(index),
        };
        if !succeeded {
            // It will fail again at its turn, which is when the game must hear of it.
            self.schedule_mut().due.insert(index);
        }
    }

    #[inline(never)]
    fn catch_up_process(&mut self, index: usize) -> bool {
        let schedule = self.schedule_mut();
        let lag = schedule.lag(index);
        let Some(mut process) = schedule.take_process(index) else { return true };
        schedule.lazy.is_catching_up = true;
        let succeeded = process.advance(self, lag).is_ok();

        let schedule = self.schedule_mut();
        schedule.lazy.is_catching_up = false;
        if let Some(activity) = &mut schedule.activities[index] {
            activity.process = Some(process);
            if succeeded {
                activity.time = schedule.clock.moment_of(index).time;
            }
        }
        succeeded
    }
}
