//! A set of small numbers, a bit each, which is gone through in order.

use std::ops::Range;

#[derive(Default)]
pub(crate) struct BitSet {
    words: Vec<u64>,
    /// A bit for each word that is not zero, so that a search skips 4,096 numbers at a time.
    summary: Vec<u64>,
}

impl BitSet {
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words.get(index / 64).is_some_and(|word| word & bit(index) != 0)
    }

    pub fn is_empty(&self) -> bool {
        self.next_from(0).is_none()
    }

    /// Returns whether it is new.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let place = index / 64;
        if self.words.len() <= place {
            self.grow(place + 1);
        }
        let old = self.words[place];
        self.words[place] |= bit(index);
        if old == 0 {
            self.summary[place / 64] |= bit(place);
        }
        old & bit(index) == 0
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        self.words.resize(words, 0);
        self.summary.resize(words.div_ceil(64), 0);
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        let place = index / 64;
        let Some(word) = self.words.get_mut(place) else { return };
        *word &= !bit(index);
        if *word == 0 {
            self.summary[place / 64] &= !bit(place);
        }
    }

    #[inline]
    pub fn set(&mut self, index: usize, is_in: bool) {
        if is_in {
            self.insert(index);
        } else {
            self.remove(index);
        }
    }

    pub fn clear(&mut self) {
        for (group, filled) in self.summary.iter_mut().enumerate() {
            for place in bits_of(std::mem::take(filled), group) {
                self.words[place] = 0;
            }
        }
    }

    /// The least member from `start` on. Stepping by this lets the set change on the way.
    #[inline]
    pub fn next_from(&self, start: usize) -> Option<usize> {
        let rest = self.words.get(start / 64)? >> (start % 64);
        if rest != 0 {
            return Some(start + rest.trailing_zeros() as usize);
        }
        let place = first_bit_from(&self.summary, start / 64 + 1)?;
        Some(place * 64 + self.words[place].trailing_zeros() as usize)
    }

    /// Removes and returns the least member from `start` on.
    #[inline]
    pub fn take_from(&mut self, start: usize) -> Option<usize> {
        self.next_from(start).inspect(|&index| self.remove(index))
    }

    /// Its members as ranges of consecutive ones, which a crowd can be gone through by with no look at
    /// the set. None crosses a multiple of 64.
    #[inline]
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.filled_places().flat_map(|place| ranges_of(self.words[place], place))
    }

    /// Short ranges that between them hold all its members.
    pub fn filled_ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.filled_places().map(|place| place * 64..(place + 1) * 64)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.filled_places().flat_map(|place| bits_of(self.words[place], place))
    }

    /// Where the words that are not zero lie.
    fn filled_places(&self) -> impl Iterator<Item = usize> {
        self.summary.iter().enumerate().flat_map(|(place, &word)| bits_of(word, place))
    }
}

/// The numbers that a word at some place stands for.
#[inline]
fn bits_of(mut word: u64, place: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place * 64 + lowest)
    })
}

/// The stretches of ones in a word at some place.
#[inline]
fn ranges_of(mut word: u64, place: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = (word != 0).then(|| word.trailing_zeros() as usize)?;
        // Adding its lowest bit carries through the stretch, and sets the bit after it.
        let carried = word.wrapping_add(1 << start);
        word &= carried;
        Some(place * 64 + start..place * 64 + carried.trailing_zeros() as usize)
    })
}

#[inline]
fn bit(index: usize) -> u64 {
    1 << (index % 64)
}

fn first_bit_from(words: &[u64], start: usize) -> Option<usize> {
    let rest = words.get(start / 64)? >> (start % 64);
    if rest != 0 {
        return Some(start + rest.trailing_zeros() as usize);
    }
    let later = start / 64 + 1;
    let place = later + words[later..].iter().position(|&word| word != 0)?;
    Some(place * 64 + words[place].trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::BitSet;

    #[test]
    fn it_agrees_with_an_ordered_set() {
        let mut dice = fastrand::Rng::with_seed(1);
        let mut bits = BitSet::default();
        let mut model = BTreeSet::new();
        for _ in 0..5000 {
            let index = dice.usize(..30_000);
            if dice.bool() {
                assert_eq!(bits.insert(index), model.insert(index));
            } else {
                let expected = model.range(index..).next().copied();
                assert_eq!(bits.take_from(index), expected);
                model.retain(|&member| Some(member) != expected);
            }
        }
        for index in 100..300 {
            assert_eq!(bits.insert(index), model.insert(index));
        }
        assert!(bits.iter().eq(bits.ranges().flatten()));
        assert!(bits.iter().eq(model));
        bits.clear();
        assert_eq!(bits.next_from(0), None);
    }
}
