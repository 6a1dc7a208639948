//! Finds what is in view and puts it in draw order, without walking the rest of the tree.
//!
//! A *run* is a set of entities sorted against each other, usually one entity's children. Each
//! visible entity becomes an item in its run, and each run an item in the run above. One sort orders
//! them all, and a walk from the top flattens them.

use std::ops::Range;

use rustc_hash::FxHashMap;
use slotmap::Key as _;

use super::links::{Links, Node};
use super::placement::{Placement, Placements};
use super::{Key, Layer};
use crate::geom::Rect;

const TOP: u32 = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    run: u32,
    /// `z` in the upper half and `y` in the lower.
    depth: u64,
    serial: u64,
}

impl Rank {
    #[inline]
    fn new(run: u32, z: i32, y: f32, serial: u64) -> Self {
        // Flipping these bits makes signed and floating-point numbers compare as unsigned ones.
        let z = z.cast_unsigned() ^ (1 << 31);
        let y = if y.is_sign_negative() { !y.to_bits() } else { y.to_bits() | (1 << 31) };
        Self { run, depth: u64::from(z) << 32 | u64::from(y), serial }
    }
}

#[derive(Clone, Copy)]
enum Content {
    Entity(Key),
    Run(u32),
}

/// Working memory, kept between frames so that they allocate nothing.
#[derive(Default)]
pub(crate) struct Sorter {
    items: Vec<(Rank, Content)>,
    run_numbers: FxHashMap<Key, u32>,
    /// Siblings tend to come together, and this spares them the lookup.
    last_run: (Key, u32),
    runs: Vec<Range<usize>>,
    walk: Vec<Range<usize>>,
}

impl Sorter {
    /// Visits the entities of a layer that touch `rect`, back to front.
    pub fn visit(
        &mut self,
        links: &Links,
        placements: &Placements,
        layer: Layer,
        rect: Rect,
        visit: impl FnMut(Key),
    ) {
        let Some(index) = placements.layers.get(&layer) else { return };
        self.clear();
        index.grid.near(rect, |keys| {
            for &key in keys {
                if placements.is_in(&placements.placed[key], rect) {
                    self.add(links, placements, key);
                }
            }
        });
        self.flatten(visit);
    }

    /// Visits some entities of one layer, back to front.
    pub fn visit_all(
        &mut self,
        links: &Links,
        placements: &Placements,
        keys: impl Iterator<Item = Key>,
        visit: impl FnMut(Key),
    ) {
        self.clear();
        keys.for_each(|key| self.add(links, placements, key));
        self.flatten(visit);
    }

    fn clear(&mut self) {
        self.items.clear();
        self.run_numbers.clear();
        self.last_run = (Key::null(), TOP);
    }

    fn flatten(&mut self, mut visit: impl FnMut(Key)) {
        self.items.sort_unstable_by_key(|&(rank, _)| rank);

        self.runs.clear();
        let mut start = 0;
        for run in self.items.chunk_by(|a, b| a.0.run == b.0.run) {
            self.runs.push(start..start + run.len());
            start += run.len();
        }
        self.walk.extend(self.runs.first().cloned());
        while let Some(run) = self.walk.last_mut() {
            match run.next().map(|index| self.items[index].1) {
                Some(Content::Entity(key)) => visit(key),
                Some(Content::Run(number)) => self.walk.push(self.runs[number as usize].clone()),
                None => _ = self.walk.pop(),
            }
        }
    }

    #[inline]
    fn add(&mut self, links: &Links, placements: &Placements, key: Key) {
        let (node, placement) = (&links.nodes[key], &placements.placed[key]);
        let rank = if node.has_children() && !placement.shares_run {
            // Its own picture goes after its children with a negative z, and before the rest.
            Rank::new(self.run_number(links, placements, key), 0, f32::NEG_INFINITY, 0)
        } else {
            rank(self.run_number(links, placements, placement.run), node, placement)
        };
        self.items.push((rank, Content::Entity(key)));
    }

    /// Numbers the run of `owner`'s children, and on first sight hangs it in the runs above.
    #[inline]
    fn run_number(&mut self, links: &Links, placements: &Placements, owner: Key) -> u32 {
        if self.last_run.0 != owner {
            let (number, mut is_new) = self.lookup(owner);
            let mut inner = (owner, number);
            while is_new {
                let placement = &placements.placed[inner.0];
                let outer;
                (outer, is_new) = self.lookup(placement.run);
                self.items
                    .push((rank(outer, &links.nodes[inner.0], placement), Content::Run(inner.1)));
                inner = (placement.run, outer);
            }
            self.last_run = (owner, number);
        }
        self.last_run.1
    }

    fn lookup(&mut self, owner: Key) -> (u32, bool) {
        if owner.is_null() {
            return (TOP, false);
        }
        let next = self.run_numbers.len() as u32 + 1;
        let number = *self.run_numbers.entry(owner).or_insert(next);
        (number, number == next)
    }
}

#[inline]
fn rank(run: u32, node: &Node, placement: &Placement) -> Rank {
    Rank::new(run, placement.z, placement.y, node.serial)
}
