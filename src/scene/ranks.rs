//! Sorts the items of a frame by run, z, y and age. Many are sorted by radix, in linear time.

const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Fewer than this are sorted faster by comparison.
const FEW: usize = 400;

/// Its fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub run: u32,
    z: u32,
    y: u32,
    serial: u64,
    item: u32,
}

impl Rank {
    #[inline]
    pub fn new(run: u32, z: i32, y: f32, serial: u64, item: u32) -> Self {
        // Flipping these bits makes signed and floating-point numbers compare as unsigned ones.
        let z = z.cast_unsigned() ^ (1 << 31);
        let y = if y.is_sign_negative() { !y.to_bits() } else { y.to_bits() | (1 << 31) };
        Self { run, z, y, serial, item }
    }

    #[inline]
    fn fields(&self) -> [u64; 4] {
        [self.run.into(), self.z.into(), self.y.into(), self.serial]
    }
}

#[derive(Default)]
pub(super) struct Ranks {
    ranks: Vec<Rank>,
    /// Each has a summary of a rank in its upper half, and that rank's index in its lower.
    keys: Vec<u64>,
    spare: Vec<u64>,
    items: Vec<u32>,
}

impl Ranks {
    pub fn clear(&mut self) {
        self.ranks.clear();
    }

    #[inline]
    pub fn push(&mut self, rank: Rank) {
        self.ranks.push(rank);
    }

    /// The items, lowest rank first.
    pub fn sort(&mut self) -> &[u32] {
        self.items.clear();
        if self.ranks.len() < FEW {
            self.ranks.sort_unstable();
            self.items.extend(self.ranks.iter().map(|rank| rank.item));
            return &self.items;
        }
        self.summarise();
        self.sort_keys();
        let rank = |key: &u64| &self.ranks[*key as u32 as usize];
        for tied in self.keys.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|it| it.len() > 1) {
            tied.sort_unstable_by_key(rank);
        }
        self.items.extend(self.keys.iter().map(|key| rank(key).item));
        &self.items
    }

    /// Packs into 32 bits the highest of the bits in which the ranks differ.
    fn summarise(&mut self) {
        let first = self.ranks[0].fields();
        let differing = self.ranks.iter().fold([0; 4], |bits: [u64; 4], rank| {
            std::array::from_fn(|field| bits[field] | (rank.fields()[field] ^ first[field]))
        });
        let mut room = 32;
        // Each field loses its lowest bits, and those above the highest that differs.
        let cuts = differing.map(|bits| {
            let width = u64::BITS - bits.leading_zeros();
            let kept = width.min(room);
            room -= kept;
            ((width - kept).min(63), (1 << kept) - 1, room + 32 * u32::from(kept > 0))
        });
        self.keys.clear();
        self.keys.extend(self.ranks.iter().enumerate().map(|(index, rank)| {
            let fields = rank.fields().into_iter().zip(cuts);
            fields.fold(index as u64, |key, (field, (cut, mask, place))| {
                key | (field >> cut & mask) << place
            })
        }));
    }

    fn sort_keys(&mut self) {
        let digit =
            |key: u64, pass: usize| (key >> (31 + pass as u32 * DIGIT_BITS)) as usize % DIGITS;
        let mut counts = [[0_u32; DIGITS]; 3];
        for &key in &self.keys {
            (0..3).for_each(|pass| counts[pass][digit(key, pass)] += 1);
        }
        self.spare.resize(self.keys.len(), 0);
        for (pass, places) in counts.iter_mut().enumerate() {
            if places[digit(self.keys[0], pass)] as usize == self.keys.len() {
                continue;
            }
            places.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            for &key in &self.keys {
                let place = &mut places[digit(key, pass)];
                self.spare[*place as usize] = key;
                *place += 1;
            }
            std::mem::swap(&mut self.keys, &mut self.spare);
        }
    }
}
