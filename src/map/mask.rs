use std::ops::BitOr;
use std::rc::Rc;

use super::{CellArea, Grid, GridShape};
use crate::error::{Result, invalid};
use crate::geom::{IVec2, Vec2};
use crate::scene::Shadows;

const MAX_CELLS: u64 = 1 << 28;

/// Who a cell of a [`Mask`] blocks: eight flags, combined with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Blocks(pub u8);

impl Blocks {
    /// Nobody.
    pub const NONE: Self = Self(0);
    /// Whoever walks.
    pub const WALKERS: Self = Self(1);
    /// Spells that run along the ground.
    pub const GROUND_SPELLS: Self = Self(2);
    /// Spells that fly. The five flags above this one, from `Blocks(8)`, are the game's own.
    pub const AIR_SPELLS: Self = Self(4);
    /// Everybody. So is every cell outside the mask.
    pub const ALL: Self = Self(255);

    /// Whether the two have a flag in common.
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Blocks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One byte of [`Blocks`] for each cell of a grid finer than a map's tiles. Clones share their cells
/// until one is changed.
///
/// ```
/// # use proscenium::prelude::*;
/// use proscenium::map::Mask;
///
/// // Eight tiles a side, each cut into four cells of 8 px.
/// let mut mask = Mask::new(Grid::orthogonal((16.0, 16.0)), uvec2(8, 8), 2)?;
/// mask.set((3, 0), Blocks::WALKERS)?;
/// assert!(mask.is_blocked((28.0, 4.0), Blocks::WALKERS));
/// assert!(!mask.is_clear((4.0, 4.0), (60.0, 4.0), Blocks::WALKERS));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    grid: Grid,
    area: CellArea,
    pub(super) subdivisions: u32,
    flags: Rc<Vec<Blocks>>,
}

impl Mask {
    /// An open mask for a map's grid and area, with 1 to 16 cells along each side of a tile: usually 2.
    ///
    /// Staggered diamonds and hexagons cannot be divided into their like, so for those, more than one
    /// subdivision gives rectangles that cover the map.
    pub fn new(map_grid: Grid, map_area: impl Into<CellArea>, subdivisions: u32) -> Result<Self> {
        let (map_area, tile) = (map_area.into(), map_grid.tile / subdivisions as f32);
        if !(1..=16).contains(&subdivisions) {
            return Err(invalid!("a mask has 1 to 16 subdivisions, not {subdivisions}"));
        }
        map_grid.check().and(map_area.check(MAX_CELLS))?;
        let (grid, area) = match map_grid.shape {
            _ if subdivisions == 1 => (map_grid, map_area),
            GridShape::Orthogonal | GridShape::Isometric => {
                let area = CellArea {
                    first: map_area.first * subdivisions as i32,
                    size: map_area.size * subdivisions,
                };
                (Grid::new(map_grid.shape, tile), area)
            }
            _ => {
                let bounds = map_grid.bounds(map_area);
                let (first, end) = ((bounds.min / tile).floor(), (bounds.max / tile).ceil());
                (
                    Grid::orthogonal(tile),
                    CellArea { first: first.as_ivec2(), size: (end - first).as_uvec2() },
                )
            }
        };
        Ok(Self {
            grid,
            area,
            subdivisions,
            flags: Rc::new(vec![Blocks::NONE; area.check(MAX_CELLS)?]),
        })
    }

    /// The geometry of its own cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its own cells.
    pub fn area(&self) -> CellArea {
        self.area
    }

    /// Who a cell blocks.
    #[inline]
    pub fn get(&self, cell: impl Into<IVec2>) -> Blocks {
        self.index(cell.into()).map_or(Blocks::ALL, |index| self.flags[index])
    }

    /// Sets who a cell blocks.
    pub fn set(&mut self, cell: impl Into<IVec2>, blocks: Blocks) -> Result<()> {
        let cell = cell.into();
        let index =
            self.index(cell).ok_or_else(|| invalid!("the cell {cell} is outside the mask"))?;
        Rc::make_mut(&mut self.flags)[index] = blocks;
        Ok(())
    }

    /// Whether a point of the map is closed to `who`.
    pub fn is_blocked(&self, point: impl Into<Vec2>, who: Blocks) -> bool {
        self.get(self.grid.cell_at(point)).intersects(who)
    }

    /// The outline of the cells that are closed to `who`, to block lights with.
    pub fn shadows(&self, who: Blocks) -> Shadows {
        let mut shadows = Shadows::new();
        for cell in self.area.cells().filter(|&cell| self.get(cell).intersects(who)) {
            let (center, corners) = (self.grid.center(cell), self.grid.corners(cell));
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if !self.is_blocked(center.lerp(from.midpoint(to), 1.5), who) {
                    shadows.add_edge([from, to]);
                }
            }
        }
        shadows
    }

    /// Whether `who` can go straight from one point to another.
    pub fn is_clear(&self, from: impl Into<Vec2>, to: impl Into<Vec2>, who: Blocks) -> bool {
        self.first_block(from, to, who).is_none()
    }

    /// Where a straight line first enters a cell that is closed to `who`, or leaves the mask.
    /// It cannot slip between two cells that touch at a corner.
    pub fn first_block(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        who: Blocks,
    ) -> Option<Vec2> {
        let (from, to) = (from.into(), to.into());
        let is_closed = |cell: IVec2| !self.area.contains(cell) || self.get(cell).intersects(who);
        if !(to - from).is_finite() || is_closed(self.grid.cell_at(from)) {
            return Some(from);
        }
        let Some((start, end)) = self.grid.to_lattice(from).zip(self.grid.to_lattice(to)) else {
            let step = self.grid.tile.min_element() / 16.0;
            let mut points = (1..=(from.distance(to) / step).ceil() as u64)
                .map(|n| from.move_towards(to, n as f32 * step));
            return points.find(|&point| is_closed(self.grid.cell_at(point)));
        };
        let (way, mut cell) = (end - start, start.floor().as_ivec2());
        loop {
            // The share of the way at which the line crosses into the next column, and the next row.
            let edge = cell.as_vec2() + Vec2::select(way.cmpgt(Vec2::ZERO), Vec2::ONE, Vec2::ZERO);
            let shares = Vec2::select(way.cmpeq(Vec2::ZERO), Vec2::INFINITY, (edge - start) / way);
            let axis = shares.min_position();
            if shares[axis] >= 1.0 && cell == end.floor().as_ivec2() || shares[axis] > 1.0 {
                return None;
            }
            cell[axis] += way[axis].signum() as i32;
            if is_closed(cell) {
                return Some(from.lerp(to, shares[axis]));
            }
        }
    }

    #[inline]
    fn index(&self, cell: IVec2) -> Option<usize> {
        self.area
            .local(cell)
            .map(|local| local.y as usize * self.area.size.x as usize + local.x as usize)
    }
}
