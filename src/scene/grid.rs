//! A loose grid with several cell sizes, so that culling looks only near the view.
//!
//! An entity is listed once, in the cell that holds its centre, on the finest level whose cells are
//! as large as it is. It stays there until it reaches more than half a cell outside.

use rustc_hash::FxHashMap;

use super::Row;
use crate::geom::{IVec2, Rect, Vec2};

/// The last level has one cell, for things of any size.
const CELL_SIZES: [f32; 7] = [128.0, 512.0, 2048.0, 8192.0, 65_536.0, 524_288.0, f32::INFINITY];
const BLOCK_ROWS: u32 = 15;
const NO_BLOCK: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct GridSlot {
    cell: u32,
    /// Counted through all the blocks.
    place: u32,
}

impl GridSlot {
    pub const NONE: Self = Self { cell: 0, place: 0 };
}

/// Lists are chains of these from one pool, so that steady movement allocates nothing.
#[derive(Clone, Copy)]
struct Block {
    rows: [Row; BLOCK_ROWS as usize],
    next: u32,
}

#[derive(Clone, Copy)]
struct Cell {
    /// All that its members may cover.
    reach: Rect,
    level: u8,
    at: IVec2,
    /// Only this first block may be partly filled.
    block: u32,
    count: u32,
}

#[derive(Default)]
pub(crate) struct Grid {
    levels: [FxHashMap<IVec2, u32>; CELL_SIZES.len()],
    cells: Pool<Cell>,
    blocks: Pool<Block>,
}

struct Pool<T> {
    items: Vec<T>,
    vacant: Vec<u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), vacant: Vec::new() }
    }
}

impl<T> Pool<T> {
    fn add(&mut self, item: T) -> u32 {
        if let Some(index) = self.vacant.pop() {
            self.items[index as usize] = item;
            return index;
        }
        self.items.push(item);
        self.vacant.reserve(self.items.capacity());
        self.items.len() as u32 - 1
    }
}

fn cell_at(point: Vec2, size: f32) -> IVec2 {
    // On the last level this is zero or NaN, and both convert to zero.
    (point / size).floor().as_ivec2()
}

fn level_for(bounds: Rect) -> u8 {
    let extent = bounds.size().max_element();
    CELL_SIZES.iter().position(|&size| extent <= size).unwrap_or(CELL_SIZES.len() - 1) as u8
}

impl Grid {
    /// Whether an entity with these bounds may keep its slot.
    #[inline]
    pub(super) fn holds(&self, slot: GridSlot, bounds: Rect) -> bool {
        let cell = &self.cells.items[slot.cell as usize];
        cell.reach.encloses(bounds) && (cell.level == 0 || cell.level == level_for(bounds))
    }

    pub(super) fn insert(&mut self, bounds: Rect, row: Row) -> GridSlot {
        let level = level_for(bounds);
        let size = CELL_SIZES[usize::from(level)];
        let at = cell_at(bounds.center(), size);
        let index = *self.levels[usize::from(level)].entry(at).or_insert_with(|| {
            let reach = Rect::from_center((at.as_vec2() + 0.5) * size, Vec2::splat(size * 2.0));
            let reach = if size.is_finite() { reach } else { Rect::EVERYTHING };
            self.cells.add(Cell { reach, level, at, block: NO_BLOCK, count: 0 })
        });
        let cell = &mut self.cells.items[index as usize];
        let within = cell.count % BLOCK_ROWS;
        if within == 0 {
            cell.block = self.blocks.add(Block { rows: <_>::default(), next: cell.block });
        }
        self.blocks.items[cell.block as usize].rows[within as usize] = row;
        cell.count += 1;
        GridSlot { cell: index, place: cell.block * BLOCK_ROWS + within }
    }

    /// Returns the entity that took the slot, which may be the one that left it.
    pub(super) fn remove(&mut self, slot: GridSlot) -> Row {
        let (cell, blocks) = (&mut self.cells.items[slot.cell as usize], &mut self.blocks);
        debug_assert!(cell.count > 0, "a slot was given up twice");
        cell.count -= 1;
        let (first, within) = (&blocks.items[cell.block as usize], cell.count % BLOCK_ROWS);
        let (last, next) = (first.rows[within as usize], first.next);
        blocks.items[(slot.place / BLOCK_ROWS) as usize].rows[(slot.place % BLOCK_ROWS) as usize] =
            last;
        if within == 0 {
            blocks.vacant.push(std::mem::replace(&mut cell.block, next));
        }
        if cell.count == 0 {
            self.cells.vacant.extend(self.levels[usize::from(cell.level)].remove(&cell.at));
        }
        last
    }

    /// Appends, in no particular order, the members of every cell that could touch `rect`.
    pub fn near(&self, rect: Rect, rows: &mut Vec<Row>) {
        let mut visit = |index: &u32| self.list(&self.cells.items[*index as usize], rows);
        for (level, size) in self.levels.iter().zip(CELL_SIZES).filter(|it| !it.0.is_empty()) {
            let reach = rect.expanded(size / 2.0);
            let (min, max) = (cell_at(reach.min, size), cell_at(reach.max, size));
            if (max.as_dvec2() - min.as_dvec2() + 1.0).element_product() > level.len() as f64 {
                let inside =
                    level.iter().filter(|&(at, _)| at.cmpge(min).all() && at.cmple(max).all());
                inside.for_each(|(_, index)| visit(index));
            } else {
                let cells =
                    (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
                cells.filter_map(|at| level.get(&at)).for_each(&mut visit);
            }
        }
    }

    /// Appends a cell's members.
    fn list(&self, cell: &Cell, rows: &mut Vec<Row>) {
        let (mut next, mut count) = (cell.block, (cell.count - 1) % BLOCK_ROWS + 1);
        while let Some(block) = self.blocks.items.get(next as usize) {
            rows.extend_from_slice(&block.rows[..count as usize]);
            next = block.next;
            count = BLOCK_ROWS;
        }
    }
}
