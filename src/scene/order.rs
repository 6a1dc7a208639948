//! Puts the entities in some part of the world in draw order, without walking the rest of the tree.
//! This serves picking and queries. The renderer keeps its own order from frame to frame.
//!
//! A *run* is a set of entities sorted against each other, usually one entity's children. Each
//! entity becomes an item in its run, and each run an item in the run above. One sort orders them
//! all, and a walk from the top flattens them.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::placement::Placements;
use super::{Layer, Row};
use crate::geom::Rect;

/// Items are sorted by these fields, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    run: u32,
    depth: u64,
    serial: u64,
    row: u32,
    /// Whether it is the entity's own picture, in its own run, or the whole of that run.
    is_picture: bool,
}

/// A number that orders entities by z, and then by y.
#[inline]
pub(crate) fn depth(z: i32, y: f32) -> u64 {
    // Flipping these bits makes signed and floating-point numbers compare as unsigned ones.
    let z = z.cast_unsigned() ^ (1 << 31);
    let y = if y.is_sign_negative() { !y.to_bits() } else { y.to_bits() | (1 << 31) };
    u64::from(z) << 32 | u64::from(y)
}

/// The y that a depth was made from.
#[inline]
pub(crate) fn y_of(depth: u64) -> f32 {
    let y = depth as u32;
    f32::from_bits(if y >> 31 == 1 { y ^ (1 << 31) } else { !y })
}

/// An entity's own picture goes after its children with a negative z, and before the rest.
pub(crate) const OWN_DEPTH: u64 = 1 << 63;

/// It keeps its memory from one use to the next.
#[derive(Default)]
pub(crate) struct Sorter {
    order: Vec<Row>,
    items: Vec<Item>,
    has_item: FxHashSet<Row>,
    walk: Vec<Range<usize>>,
}

impl Sorter {
    /// The entities of a layer that touch `rect`, back to front.
    pub fn within(&mut self, placements: &Placements, layer: Layer, rect: Rect) -> &[Row] {
        self.order.clear();
        self.items.clear();
        self.has_item.clear();
        if let Some(index) = placements.layer(layer) {
            index.grid.near(rect, &mut self.order);
        }
        for row in self.order.drain(..).filter(|&row| placements.drawn_bounds(row).overlaps(rect)) {
            let own =
                Item { run: row.0, depth: OWN_DEPTH, serial: 0, row: row.0, is_picture: true };
            self.items.push(own);
            let mut inner = row;
            while inner != Row::ROOT && self.has_item.insert(inner) {
                let placement = &placements.placed[inner];
                self.items.push(Item {
                    run: placement.run.0,
                    depth: depth(placement.z, placements[inner].y),
                    serial: placement.serial,
                    row: inner.0,
                    is_picture: false,
                });
                inner = placement.run;
            }
        }
        self.items.sort_unstable();
        self.flatten();
        &self.order
    }

    fn flatten(&mut self) {
        let run_of = |row: u32| {
            let start = self.items.partition_point(|item| item.run < row);
            start..self.items.partition_point(|item| item.run <= row)
        };
        self.walk.push(run_of(Row::ROOT.0));
        while let Some(run) = self.walk.last_mut() {
            match run.next().map(|index| self.items[index]) {
                Some(item) if item.is_picture => self.order.push(Row(item.row)),
                Some(item) => self.walk.push(run_of(item.row)),
                None => _ = self.walk.pop(),
            }
        }
    }
}
