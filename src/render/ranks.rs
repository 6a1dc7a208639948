//! Keeps a run of entities sorted by z, y and age, at a cost that follows how many have changed.
//!
//! Those that have changed are sorted by themselves, by radix if they are many, and merged with the
//! rest. Insertion sort on the last order is slower: in a crowd, each passes hundreds a frame.

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Fewer than this are sorted faster by comparison.
const FEW: usize = 400;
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

/// Sorts ranks. `spare` is working memory.
pub(super) fn sort(ranks: &mut Vec<Rank>, spare: &mut Vec<Rank>) {
    if ranks.len() < FEW {
        return ranks.sort_unstable();
    }
    let first = ranks[0].depth;
    let mut differing = ranks.iter().fold(0, |bits, rank| bits | (rank.depth ^ first));
    let length = ranks.len();
    spare.resize(length.max(spare.len()), Rank::default());
    let (mut from, mut to) = (&mut ranks[..], &mut spare[..length]);
    let mut is_in_spare = false;
    // Each pass sorts by the lowest bits that still differ.
    while differing != 0 {
        let shift = differing.trailing_zeros();
        differing &= !((DIGITS as u64 - 1) << shift);
        distribute(from, to, shift);
        std::mem::swap(&mut from, &mut to);
        is_in_spare = !is_in_spare;
    }
    if is_in_spare {
        to.copy_from_slice(from);
    }
    for tied in ranks.chunk_by_mut(|a, b| a.depth == b.depth).filter(|tied| tied.len() > 1) {
        tied.sort_unstable();
    }
}

/// Copies ranks in the order of one digit, keeping the order of those that agree in it.
fn distribute(from: &[Rank], to: &mut [Rank], shift: u32) {
    let digit = |rank: &Rank| (rank.depth >> shift) as usize % DIGITS;
    let mut places = [0_u32; DIGITS];
    for rank in from {
        places[digit(rank)] += 1;
    }
    let mut start = 0;
    for place in &mut places {
        start += std::mem::replace(place, start);
    }
    for rank in from {
        let place = &mut places[digit(rank)];
        to[*place as usize] = *rank;
        *place += 1;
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
