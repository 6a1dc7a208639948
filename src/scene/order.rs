//! Finds what is in view and puts it in draw order, without walking the rest of the tree.
//!
//! A *run* is a set of entities sorted against each other, usually one entity's children. Each
//! visible entity becomes an item in its run, and each run an item in the run above. One sort orders
//! them all, and a walk from the top flattens them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::placement::{Flags, Placement, Placements};
use super::ranks::{Rank, Ranks};
use super::{Layer, Row, SceneId};
use crate::geom::Rect;

const TOP: u32 = 0;
const MANY: usize = 1000;
/// Marks an item that is the number of a run, and not the row of an entity.
const IS_RUN: u32 = 1 << 31;

/// It keeps its memory, and if it can its order, from one frame to the next.
#[derive(Default)]
pub(crate) struct Sorter {
    order: Vec<Row>,
    /// The scene, the revision of the layer's order, and the fingerprint of the cells, last time.
    source: Option<(SceneId, u64, u64)>,
    /// `order` has all the members of those cells, and not only those that were in view.
    is_whole: bool,
    /// A bit for each row, all clear between uses.
    marks: Vec<u64>,
    ranks: Ranks,
    run_numbers: FxHashMap<Row, u32>,
    /// How many items each run has, and then where they lie once sorted.
    runs: Vec<Range<usize>>,
    walk: Vec<Range<usize>>,
}

impl Sorter {
    /// The entities of a layer that touch `rect`, back to front.
    pub fn within(&mut self, placements: &Placements, layer: Layer, rect: Rect) -> &[Row] {
        self.gather(placements, layer, rect);
        self.sort(placements, |placement| placements.is_in(placement, rect))
    }

    /// As [`Self::within`], but perhaps with others near, so that the order lasts while they move.
    pub fn around(
        &mut self,
        scene: SceneId,
        placements: &Placements,
        layer: Layer,
        rect: Rect,
    ) -> &[Row] {
        let Some(index) = placements.layer(layer) else { return &[] };
        let mut fingerprint = 0_u64;
        index.grid.near(rect, |cell| fingerprint = fingerprint.wrapping_add(cell.fingerprint));
        let source = Some((scene, index.order_revision, fingerprint));
        if std::mem::replace(&mut self.source, source) != source {
            self.is_whole = false;
            self.within(placements, layer, rect);
        } else if !std::mem::replace(&mut self.is_whole, true) {
            self.gather(placements, layer, rect);
            self.sort(placements, |_| true);
        }
        &self.order
    }

    /// Some entities of one layer, back to front.
    pub fn sorted(placements: &Placements, order: Vec<Row>) -> Vec<Row> {
        let mut sorter = Self { order, ..Self::default() };
        sorter.sort(placements, |_| true);
        sorter.order
    }

    fn gather(&mut self, placements: &Placements, layer: Layer, rect: Rect) {
        self.order.clear();
        if let Some(index) = placements.layer(layer) {
            index.grid.near(rect, |cell| index.grid.list(cell, &mut self.order));
        }
        // Reading many placements is far quicker in the order in which they lie in memory.
        if self.order.len() > MANY.max(placements.placed.len() / 64) {
            self.marks.resize(placements.placed.len().div_ceil(64), 0);
            self.order
                .drain(..)
                .for_each(|Row(row)| self.marks[row as usize / 64] |= 1 << (row % 64));
            for (index, word) in self.marks.iter_mut().enumerate() {
                while *word != 0 {
                    self.order.push(Row(index as u32 * 64 + word.trailing_zeros()));
                    *word &= *word - 1;
                }
            }
        }
    }

    fn sort(&mut self, placements: &Placements, keeps: impl Fn(&Placement) -> bool) -> &[Row] {
        self.ranks.clear();
        self.run_numbers.clear();
        self.runs.clear();
        self.runs.push(0..0);
        // Siblings tend to come together, and this spares them the lookup.
        let (mut order, mut last) = (std::mem::take(&mut self.order), (Row::ROOT, TOP));
        for row in order.drain(..) {
            let placement = &placements.placed[row];
            if !keeps(placement) {
                continue;
            }
            let has_run = placement.has(Flags::IS_PARENT) && !placement.has(Flags::SHARES_RUN);
            let owner = if has_run { row } else { placement.run };
            if last.0 != owner {
                last = (owner, self.run_number(placements, owner));
            }
            // Its own picture goes after its children with a negative z, and before the rest.
            let own = || Rank::new(last.1, 0, f32::NEG_INFINITY, 0, row.0);
            self.add(if has_run { own() } else { rank(last.1, placement, row.0) });
        }

        let items = self.ranks.sort();
        let mut start = 0;
        for run in &mut self.runs {
            (*run, start) = (start..start + run.end, start + run.end);
        }
        self.walk.push(self.runs[TOP as usize].clone());
        while let Some(run) = self.walk.pop() {
            let before = order.len();
            order.extend(
                items[run.clone()].iter().take_while(|&&it| it < IS_RUN).map(|&it| Row(it)),
            );
            let next = run.start + order.len() - before;
            if next < run.end {
                self.walk.extend([
                    next + 1..run.end,
                    self.runs[(items[next] - IS_RUN) as usize].clone(),
                ]);
            }
        }
        self.order = order;
        &self.order
    }

    #[inline]
    fn add(&mut self, rank: Rank) {
        self.runs[rank.run as usize].end += 1;
        self.ranks.push(rank);
    }

    /// Numbers the run of `owner`'s children, and on first sight hangs it in the runs above.
    #[inline(never)]
    fn run_number(&mut self, placements: &Placements, owner: Row) -> u32 {
        let (number, mut is_new) = self.lookup(owner);
        let mut inner = (owner, number);
        while is_new {
            let placement = &placements.placed[inner.0];
            let outer;
            (outer, is_new) = self.lookup(placement.run);
            self.add(rank(outer, placement, IS_RUN + inner.1));
            inner = (placement.run, outer);
        }
        number
    }

    fn lookup(&mut self, owner: Row) -> (u32, bool) {
        if owner == Row::ROOT {
            return (TOP, false);
        }
        let next = self.runs.len() as u32;
        let number = *self.run_numbers.entry(owner).or_insert(next);
        self.runs.extend((number == next).then_some(0..0));
        (number, number == next)
    }
}

#[inline]
fn rank(run: u32, placement: &Placement, item: u32) -> Rank {
    Rank::new(run, placement.z, placement.y, placement.serial, item)
}
