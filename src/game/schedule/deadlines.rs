//! When each activity next passes a boundary.
//!
//! Most deadlines are ticks away, and most ticks are one step. So they are kept in a dense table,
//! which is read through once a tick, and only those within the tick go into heaps. Nothing is ever
//! taken out of the middle of a heap: an entry that no longer matches the table is stale.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Nanos;
use crate::bits::BitSet;

const NEVER: Nanos = Nanos::MAX;

type Heap = BinaryHeap<Reverse<(Nanos, u32)>>;

#[derive(Default)]
pub(super) struct Deadlines {
    /// By activity.
    times: Vec<Nanos>,
    /// The activities at whose deadlines the game's code runs, so that a step must end there.
    cutting: BitSet,
    /// The end of this tick. The heaps have every deadline up to it.
    horizon: Nanos,
    upcoming: Heap,
    /// Those of the upcoming that cut the tick.
    cuts: Heap,
}

impl Deadlines {
    pub fn set(&mut self, index: usize, time: Nanos, cuts_tick: bool) {
        if self.times.len() <= index {
            self.times.resize(index + 1, NEVER);
        }
        self.times[index] = time;
        self.cutting.set(index, cuts_tick);
        self.queue_if_near(index, time);
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(time) = self.times.get_mut(index) {
            *time = NEVER;
        }
    }

    /// Begins a tick that ends at `horizon`.
    pub fn gather_until(&mut self, horizon: Nanos) {
        self.horizon = horizon.min(NEVER - 1);
        self.upcoming.clear();
        self.cuts.clear();
        for index in 0..self.times.len() {
            self.queue_if_near(index, self.times[index]);
        }
    }

    #[inline]
    fn queue_if_near(&mut self, index: usize, time: Nanos) {
        if time > self.horizon {
            return;
        }
        let entry = Reverse((time, index as u32));
        self.upcoming.push(entry);
        if self.cutting.contains(index) {
            self.cuts.push(entry);
        }
    }

    pub fn next_cut(&mut self) -> Option<Nanos> {
        while let Some(&Reverse((time, index))) = self.cuts.peek() {
            let index = index as usize;
            if self.times[index] == time && self.cutting.contains(index) {
                return Some(time);
            }
            self.cuts.pop();
        }
        None
    }

    /// Adds to `due` those whose deadlines are at or before `now`.
    pub fn take_until(&mut self, now: Nanos, due: &mut BitSet) {
        if now >= self.horizon {
            // All of them, so their order does not matter.
            for Reverse((_, index)) in self.upcoming.drain() {
                due.insert(index as usize);
            }
        }
        while let Some(&Reverse((time, index))) = self.upcoming.peek()
            && time <= now
        {
            self.upcoming.pop();
            due.insert(index as usize);
        }
    }
}
