//! When each activity next passes a boundary.
//!
//! Most deadlines are ticks away, and most ticks are one step. So they are kept in a dense table,
//! which is read through once a tick, and those within the tick are sorted only as far as cutting it needs.
//! Nothing is ever taken out of the middle of a heap: an entry that no longer matches the table is stale.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Nanos;
use crate::bits::BitSet;

const NEVER: Nanos = Nanos::MAX;

type Entry = Reverse<(Nanos, u32)>;
type Heap = BinaryHeap<Entry>;

#[derive(Default)]
pub(super) struct Deadlines {
    /// By activity.
    times: Vec<Nanos>,
    /// The activities at whose deadlines the game's code runs, so that a step must end there.
    cutting: BitSet,
    /// The end of this tick. Every deadline up to it is in `unsorted` or in `upcoming`.
    horizon: Nanos,
    unsorted: Vec<Entry>,
    upcoming: Heap,
    /// Those of both that cut the tick.
    cuts: Heap,
}

impl Deadlines {
    pub fn set(&mut self, index: usize, time: Nanos, cuts_tick: bool) {
        if self.times.len() <= index {
            self.times.resize(index + 1, NEVER);
        }
        self.cutting.set(index, cuts_tick);
        self.postpone(index, time);
    }

    #[inline]
    pub fn time_of(&self, index: usize) -> Nanos {
        self.times[index]
    }

    /// Moves a deadline that has been set.
    #[inline]
    pub fn postpone(&mut self, index: usize, time: Nanos) {
        self.times[index] = time;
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
        self.unsorted.clear();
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
        self.unsorted.push(entry);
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
            for Reverse((_, index)) in self.unsorted.drain(..).chain(self.upcoming.drain()) {
                due.insert(index as usize);
            }
        }
        self.upcoming.extend(self.unsorted.drain(..));
        while let Some(&Reverse((time, index))) = self.upcoming.peek()
            && time <= now
        {
            self.upcoming.pop();
            due.insert(index as usize);
        }
    }
}
