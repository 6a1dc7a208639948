use std::ops::{Bound, Range, RangeBounds};

use serde::{Deserialize, Serialize};

/// A seeded random generator: SplitMix64.
///
/// A seed gives the same results on every platform and in every release. That is why the few lines
/// are our own: general crates keep the right to change how they pick from a range.
///
/// ```
/// # use proscenium::history::Random;
/// let mut dice = Random::new(1);
/// assert_eq!([dice.int(1..7), dice.int(1..7), dice.int(1..7)], [4, 5, 6]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(pub(super) u64);

impl Random {
    /// A generator that starts from a seed.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits, such as the seed for another generator.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A whole number in a range such as `0..6` or `1..=6`. An empty range gives its start.
    pub fn int(&mut self, range: impl RangeBounds<i32>) -> i32 {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => i32::MIN,
        };
        let end = match range.end_bound() {
            Bound::Included(&last) => i64::from(last) + 1,
            Bound::Excluded(&end) => end.into(),
            Bound::Unbounded => i64::from(i32::MAX) + 1,
        };
        start.wrapping_add_unsigned(self.below((end - i64::from(start)).max(0) as u64) as u32)
    }

    /// A number between the ends of a range.
    pub fn float(&mut self, range: Range<f32>) -> f32 {
        let fraction = (self.bits() >> 40) as f32 / (1 << 24) as f32;
        range.start + (range.end - range.start) * fraction
    }

    /// True with a probability from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.float(0.0..1.0) < probability
    }

    /// One of some items, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// Puts items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u64
    }
}
