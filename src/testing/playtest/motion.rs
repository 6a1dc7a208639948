//! Learns what changes by itself, such as a clock or a bird, to tell that from what the player does.

use rustc_hash::FxHashMap;

use super::sight::{Sight, mix};

/// So many pauses must be seen before anything is judged.
const LEAST_PAUSES: u32 = 3;

/// For each family of facts, in how many pauses it was there, and in how many of those it changed.
#[derive(Default)]
pub(super) struct Motion(FxHashMap<u64, (u32, u32)>);

impl Motion {
    /// Nothing was pressed between the two.
    pub fn note_pause(&mut self, before: &Sight, after: &Sight) {
        for (old, new) in
            before.facts.iter().zip(&after.facts).filter(|(old, new)| old.family == new.family)
        {
            let (pauses, changes) = self.0.entry(old.family).or_default();
            *pauses += 1;
            *changes += u32::from(old.exactly != new.exactly);
        }
    }

    /// A hash of all that mostly holds still.
    pub fn calm_state(&self, sight: &Sight) -> u64 {
        let is_restless =
            |&(pauses, changes): &(u32, u32)| pauses >= LEAST_PAUSES && 2 * changes > pauses;
        let calm = sight.facts.iter().filter(|it| !self.0.get(&it.family).is_some_and(is_restless));
        calm.fold(sight.place, |sum, it| sum.wrapping_add(mix(it.family, it.exactly)))
    }
}
