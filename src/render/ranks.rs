//! Keeps a run of entities sorted by z, y and age, at a cost that follows how many have changed.
//!
//! Those that have changed are sorted by themselves, in buckets of y if they are many, and merged with
//! the rest. Insertion sort on the last order is slower: in a crowd, each passes hundreds a frame.

use crate::scene::order::y_of;

/// Fewer than this are sorted faster by comparison.
const FEW: usize = 200;
/// A bucket with more than this is not left to insertion sort.
const CROWDED: u32 = 24;
const SLOT_BITS: u32 = 24;

/// An entity's place in its run. Ranks are compared by their fields, in order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub depth: u64,
    /// Its serial number, and below that its slot.
    age: u64,
}

impl Rank {
    pub const LEAST: Self = Self { depth: 0, age: 0 };
    pub const MAX_SLOTS: usize = 1 << SLOT_BITS;

    #[inline]
    pub fn new(depth: u64, serial: u64, slot: u32) -> Self {
        Self { depth, age: serial << SLOT_BITS | u64::from(slot) }
    }

    #[inline]
    pub fn slot(self) -> u32 {
        self.age as u32 % Self::MAX_SLOTS as u32
    }
}

/// Holds the working memory of sorts.
#[derive(Default)]
pub(super) struct RankSorter {
    spare: Vec<Rank>,
    /// Where each bucket's next rank goes.
    places: Vec<u32>,
}

impl RankSorter {
    pub fn sort(&mut self, ranks: &mut [Rank]) {
        if ranks.len() < FEW {
            return ranks.sort_unstable();
        }
        let (least, most) = depth_range(ranks);
        let z = |depth: u64| depth >> 32;
        if z(least) == z(most) {
            return self.sort_by_y(ranks, y_of(least), y_of(most));
        }
        // This takes little time, since there are few different values.
        ranks.sort_unstable_by_key(|rank| z(rank.depth));
        for level in ranks.chunk_by_mut(|a, b| z(a.depth) == z(b.depth)) {
            self.sort(level);
        }
    }

    /// Deals ranks into about as many buckets as there are ranks, which leaves them nearly sorted.
    fn sort_by_y(&mut self, ranks: &mut [Rank], top: f32, bottom: f32) {
        let count = ranks.len();
        let scale = count as f32 / (bottom - top);
        if !scale.is_normal() {
            return ranks.sort_unstable();
        }
        let bucket = |rank: &Rank| (((y_of(rank.depth) - top) * scale) as usize).min(count - 1);
        self.places.clear();
        self.places.resize(count, 0);
        self.spare.resize(count.max(self.spare.len()), Rank::LEAST);
        let places = &mut self.places[..];
        let dealt = &mut self.spare[..count];

        for rank in ranks.iter() {
            places[bucket(rank)] += 1;
        }
        let is_any_crowded = places.iter().fold(0, |most, &size| size.max(most)) > CROWDED;
        let mut start = 0;
        for place in places.iter_mut() {
            start += std::mem::replace(place, start);
        }
        for rank in ranks.iter() {
            let place = &mut places[bucket(rank)];
            dealt[*place as usize] = *rank;
            *place += 1;
        }

        if is_any_crowded {
            let mut start = 0;
            for &end in places.iter() {
                if end - start > CROWDED {
                    dealt[start as usize..end as usize].sort_unstable();
                }
                start = end;
            }
        }
        insert_in_order(dealt, ranks);
    }
}

fn depth_range(ranks: &[Rank]) -> (u64, u64) {
    let widen =
        |(least, most): (u64, u64), rank: &Rank| (least.min(rank.depth), most.max(rank.depth));
    ranks.iter().fold((u64::MAX, 0), widen)
}

/// Insertion sort from one slice into another.
fn insert_in_order(from: &[Rank], to: &mut [Rank]) {
    for (mut place, &rank) in from.iter().enumerate() {
        while place > 0 && to[place - 1] > rank {
            to[place] = to[place - 1];
            place -= 1;
        }
        to[place] = rank;
    }
}

/// Moves sorted `arrivals` into sorted `ranks`.
pub(super) fn merge(ranks: &mut Vec<Rank>, arrivals: &mut Vec<Rank>) {
    if ranks.is_empty() {
        return std::mem::swap(ranks, arrivals);
    }
    let mut unmoved = ranks.len();
    ranks.extend_from_slice(arrivals);
    // From the back, each arrival pushes those after it along by the arrivals that are left.
    while let Some(arrival) = arrivals.pop() {
        let place = place_from_back(&ranks[..unmoved], arrival);
        ranks.copy_within(place..unmoved, place + arrivals.len() + 1);
        ranks[place + arrivals.len()] = arrival;
        unmoved = place;
    }
}

/// Where a rank belongs, found in steps that double, since it is likely near the end.
fn place_from_back(ranks: &[Rank], rank: Rank) -> usize {
    let mut reach = 1;
    while reach < ranks.len() && ranks[ranks.len() - reach] > rank {
        reach *= 2;
    }
    let start = ranks.len().saturating_sub(reach);
    start + ranks[start..].partition_point(|other| *other < rank)
}

#[cfg(test)]
mod tests {
    use super::{Rank, RankSorter, merge};
    use crate::scene::order::depth;

    #[test]
    fn sorting_and_merging_agree_with_a_plain_sort() {
        let spreads: [fn(f32) -> f32; 6] = [
            |share| share * 700.0 - 300.0,
            |share| (share * 9.0).floor(),
            |share| share.powi(20) * 1e30,
            |share| (share - 0.5) * 2.0 * f32::MAX,
            |share| if share < 0.01 { f32::NAN } else { share },
            |_| 0.0,
        ];
        let mut dice = fastrand::Rng::with_seed(1);
        let mut sorter = RankSorter::default();
        for (spread, levels) in spreads.into_iter().flat_map(|it| [(it, 1), (it, 3)]) {
            let rank = |slot| {
                Rank::new(depth(dice.i32(0..levels), spread(dice.f32())), dice.u64(..99), slot)
            };
            let mut ranks: Vec<_> = (0..3000).map(rank).collect();
            let mut expected = ranks.clone();
            expected.sort();
            let mut arrivals = ranks.split_off(2700);
            sorter.sort(&mut ranks);
            sorter.sort(&mut arrivals);
            merge(&mut ranks, &mut arrivals);
            assert!(ranks == expected);
        }
    }
}
