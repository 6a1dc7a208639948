//! A set of small numbers, a bit each, which is gone through in order.

#[derive(Default)]
pub(crate) struct BitSet {
    words: Vec<u64>,
}

impl BitSet {
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Returns whether it is new.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        if self.words.len() <= index / 64 {
            self.words.resize(index / 64 + 1, 0);
        }
        let word = &mut self.words[index / 64];
        let old = *word;
        *word |= 1 << (index % 64);
        *word != old
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        if let Some(word) = self.words.get_mut(index / 64) {
            *word &= !(1 << (index % 64));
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
        self.words.clear();
    }

    /// Adds all that another has.
    pub fn add_all(&mut self, other: &Self) {
        self.words.resize(self.words.len().max(other.words.len()), 0);
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word |= other;
        }
    }

    /// The least member from `start` on. Stepping by this lets the set change on the way.
    #[inline]
    pub fn next_from(&self, start: usize) -> Option<usize> {
        let first = self.words.get(start / 64)? >> (start % 64);
        if first != 0 {
            return Some(start + first.trailing_zeros() as usize);
        }
        let later = start / 64 + 1;
        let word = later + self.words[later..].iter().position(|&word| word != 0)?;
        Some(word * 64 + self.words[word].trailing_zeros() as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let without_lowest = |word: &u64| Some(word & (word - 1)).filter(|&rest| rest != 0);
            let rests = std::iter::successors(Some(word).filter(|&it| it != 0), without_lowest);
            rests.map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }
}
