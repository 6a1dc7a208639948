//! Keeps a run of slots sorted by z, y and age, at a cost that follows how many have changed.
//!
//! Those that have changed are sorted by themselves, and merged with the rest. If they are many, that is
//! a radix sort on y. Insertion sort on the last order is slower: in a crowd, each passes hundreds a frame.

use crate::scene::order::y_of;

/// Fewer than this are sorted faster by comparison.
const FEW: usize = 200;
/// The radix sort knows a y by two digits of this many bits.
const DIGIT_BITS: u32 = 11;
const RADIX: usize = 1 << DIGIT_BITS;

/// An entity's place in its run. Ranks are compared by their fields, in order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub depth: u64,
    pub serial: u64,
}

/// A slot, with its y as a step between the least and the greatest.
#[derive(Clone, Copy, Default)]
struct Item {
    step: u32,
    slot: u32,
}

/// Holds the working memory of sorts.
#[derive(Default)]
pub(super) struct RankSorter {
    items: Vec<Item>,
    spare: Vec<Item>,
    /// Where each arrival belongs.
    places: Vec<usize>,
}

impl RankSorter {
    /// `ranks` is by slot.
    pub fn sort(&mut self, slots: &mut [u32], ranks: &[Rank]) {
        let rank = |slot: &u32| ranks[*slot as usize];
        if slots.len() < FEW {
            return slots.sort_unstable_by_key(rank);
        }
        let widen = |(least, most): (u64, u64), depth: u64| (least.min(depth), most.max(depth));
        let (least, most) = slots.iter().map(|slot| rank(slot).depth).fold((u64::MAX, 0), widen);
        if least >> 32 == most >> 32 {
            return self.sort_by_y(slots, ranks, y_of(least), y_of(most));
        }
        // This takes little time, since there are few different values.
        let z = |slot: &u32| rank(slot).depth >> 32;
        slots.sort_unstable_by_key(z);
        for level in slots.chunk_by_mut(|a, b| z(a) == z(b)) {
            self.sort(level, ranks);
        }
    }

    fn sort_by_y(&mut self, slots: &mut [u32], ranks: &[Rank], top: f32, bottom: f32) {
        const LAST_STEP: u32 = (RADIX * RADIX - 1) as u32;
        let rank = |slot: &u32| ranks[*slot as usize];
        let scale = LAST_STEP as f32 / (bottom - top);
        if !scale.is_normal() {
            return slots.sort_unstable_by_key(rank);
        }
        self.items.clear();
        self.items.extend(slots.iter().map(|slot| {
            let step = (y_of(rank(slot).depth) - top) * scale;
            Item { step: (step as u32).min(LAST_STEP), slot: *slot }
        }));
        self.spare.resize(slots.len(), Item::default());
        sort_by_digit(&self.items, &mut self.spare, 0);
        sort_by_digit(&self.spare, &mut self.items, DIGIT_BITS);

        for (slot, item) in slots.iter_mut().zip(&self.items) {
            *slot = item.slot;
        }
        // Those on one step are level, or nearly.
        let mut rest = 0;
        while let Some(tied) = first_tie(&self.items[rest..]) {
            slots[rest + tied.start..rest + tied.end].sort_unstable_by_key(rank);
            rest += tied.end;
        }
    }

    /// Moves sorted `arrivals` into sorted `slots`.
    pub fn merge(&mut self, slots: &mut Vec<u32>, arrivals: &mut Vec<u32>, ranks: &[Rank]) {
        if slots.is_empty() {
            return std::mem::swap(slots, arrivals);
        }
        self.find_places(slots, arrivals, ranks);
        let mut unmoved = slots.len();
        slots.extend_from_slice(arrivals);
        // From the back, each arrival pushes those after it along by the arrivals that are left.
        while let Some(arrival) = arrivals.pop() {
            let place = self.places[arrivals.len()];
            slots.copy_within(place..unmoved, place + arrivals.len() + 1);
            slots[place + arrivals.len()] = arrival;
            unmoved = place;
        }
    }

    /// A binary search for each arrival. They take their steps together, so that they wait for memory
    /// together.
    fn find_places(&mut self, slots: &[u32], arrivals: &[u32], ranks: &[Rank]) {
        self.places.clear();
        self.places.resize(arrivals.len(), 0);
        // Each belongs in one of so many places, from its own on.
        let mut choices = slots.len() + 1;
        while choices > 1 {
            let half = choices / 2;
            for (place, &arrival) in self.places.iter_mut().zip(arrivals) {
                let is_later = ranks[slots[*place + half - 1] as usize] < ranks[arrival as usize];
                *place = std::hint::select_unpredictable(is_later, *place + half, *place);
            }
            choices -= half;
        }
    }
}

/// A counting sort from one slice into another. It keeps the order of those with the same digit.
fn sort_by_digit(from: &[Item], to: &mut [Item], shift: u32) {
    let digit = |item: &Item| (item.step >> shift) as usize % RADIX;
    let mut places = [0_u32; RADIX];
    for item in from {
        places[digit(item)] += 1;
    }
    let mut start = 0;
    for place in &mut places {
        start += std::mem::replace(place, start);
    }
    for item in from {
        let place = &mut places[digit(item)];
        to[*place as usize] = *item;
        *place += 1;
    }
}

/// The first stretch of several items on one step.
fn first_tie(items: &[Item]) -> Option<std::ops::Range<usize>> {
    let start = items.windows(2).position(|pair| pair[0].step == pair[1].step)?;
    let length = items[start..].iter().take_while(|item| item.step == items[start].step).count();
    Some(start..start + length)
}

#[cfg(test)]
mod tests {
    use super::{Rank, RankSorter};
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
            let rank = |_| Rank {
                depth: depth(dice.i32(0..levels), spread(dice.f32())),
                serial: dice.u64(..),
            };
            let ranks: Vec<_> = (0..3000).map(rank).collect();
            let mut slots: Vec<_> = (0..3000).collect();
            let mut expected = slots.clone();
            expected.sort_by_key(|&slot| ranks[slot as usize]);
            let mut arrivals = slots.split_off(2700);
            sorter.sort(&mut slots, &ranks);
            sorter.sort(&mut arrivals, &ranks);
            sorter.merge(&mut slots, &mut arrivals, &ranks);
            assert_eq!(slots, expected);
        }
    }
}
