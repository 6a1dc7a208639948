//! A loose grid with several cell sizes, so that culling looks only near the view.
//!
//! An entity is listed once, in the cell that holds its centre, on the finest level whose cells are
//! as large as it is. It then reaches at most half a cell outside.

use rustc_hash::FxHashMap;

use super::Key;
use crate::geom::{IVec2, Rect, Vec2};

/// The last level has one cell, for things of any size.
const CELL_SIZES: [f32; 7] = [128.0, 512.0, 2048.0, 8192.0, 65_536.0, 524_288.0, f32::INFINITY];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    level: u8,
    at: IVec2,
}

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub cell: Cell,
    index: u32,
}

#[derive(Default)]
pub(crate) struct Grid {
    levels: [FxHashMap<IVec2, Vec<Key>>; CELL_SIZES.len()],
    /// Emptied cells, kept so that steady movement allocates nothing.
    spare: Vec<Vec<Key>>,
}

#[inline]
fn cell_at(point: Vec2, size: f32) -> IVec2 {
    // On the last level this is zero or NaN, and both convert to zero.
    (point / size).floor().as_ivec2()
}

impl Grid {
    #[inline]
    pub(super) fn cell_for(bounds: Rect) -> Cell {
        let extent = bounds.size().max_element();
        let level =
            CELL_SIZES.iter().position(|&size| extent <= size).unwrap_or(CELL_SIZES.len() - 1);
        Cell { level: level as u8, at: cell_at(bounds.center(), CELL_SIZES[level]) }
    }

    pub(super) fn insert(&mut self, cell: Cell, key: Key) -> Spot {
        let level = &mut self.levels[usize::from(cell.level)];
        let keys = level.entry(cell.at).or_insert_with(|| self.spare.pop().unwrap_or_default());
        keys.push(key);
        Spot { cell, index: keys.len() as u32 - 1 }
    }

    /// Returns the key that took the spot, if one did.
    pub(super) fn remove(&mut self, Spot { cell, index }: Spot) -> Option<Key> {
        let level = &mut self.levels[usize::from(cell.level)];
        let keys = level.get_mut(&cell.at)?;
        keys.swap_remove(index as usize);
        let moved = keys.get(index as usize).copied();
        if keys.is_empty() {
            self.spare.extend(level.remove(&cell.at));
        }
        moved
    }

    /// Visits, in no particular order, every cell that could hold something touching `rect`.
    pub(super) fn near(&self, rect: Rect, mut visit: impl FnMut(&[Key])) {
        for (level, size) in self.levels.iter().zip(CELL_SIZES) {
            let reach = rect.expanded(size / 2.0);
            let (min, max) = (cell_at(reach.min, size), cell_at(reach.max, size));
            if (max.as_dvec2() - min.as_dvec2() + 1.0).element_product() > level.len() as f64 {
                let inside =
                    level.iter().filter(|&(at, _)| at.cmpge(min).all() && at.cmple(max).all());
                inside.for_each(|(_, keys)| visit(keys));
            } else {
                let cells =
                    (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
                cells.filter_map(|at| level.get(&at)).for_each(|keys| visit(keys));
            }
        }
    }
}
