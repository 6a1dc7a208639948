//! The geometry of cells. It agrees with Tiled's, but that an isometric grid starts at the origin.

use serde::{Deserialize, Serialize};

use crate::error::{Result, invalid};
use crate::geom::{IVec2, Rect, UVec2, Vec2, ivec2, vec2};

/// Which rows or columns of a staggered or hexagonal grid are shifted by half a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on are shifted right.
    OddRows,
    /// Rows 0, 2, 4 and so on are shifted right.
    EvenRows,
    /// Columns 1, 3, 5 and so on are shifted down.
    OddColumns,
    /// Columns 0, 2, 4 and so on are shifted down.
    EvenColumns,
}

/// The shape of cells, and how they are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
#[non_exhaustive]
pub enum GridShape {
    /// Rectangles.
    Orthogonal,
    /// Diamonds. x runs down to the right and y down to the left, from the origin at the top.
    Isometric,
    /// Diamonds in zigzag rows, which fill a rectangle.
    Staggered {
        /// Which are shifted.
        stagger: Stagger,
    },
    /// Hexagons.
    Hexagonal {
        /// Which are shifted.
        stagger: Stagger,
        /// The length of the two sides that are upright or level.
        side: f32,
    },
}

/// The order in which an orthogonal grid's tiles are drawn, which shows where they overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RenderOrder {
    /// Rows from the top, each from the left.
    #[default]
    RightDown,
    /// Rows from the bottom, each from the left.
    RightUp,
    /// Rows from the top, each from the right.
    LeftDown,
    /// Rows from the bottom, each from the right.
    LeftUp,
}

/// A rectangle of cells. A size converts into one that starts at (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellArea {
    /// The cell with the least column and row.
    pub first: IVec2,
    /// How many columns and rows it has.
    pub size: UVec2,
}

impl<T: Into<UVec2>> From<T> for CellArea {
    fn from(size: T) -> Self {
        Self { first: IVec2::ZERO, size: size.into() }
    }
}

impl CellArea {
    /// Whether it has a cell.
    pub fn contains(self, cell: impl Into<IVec2>) -> bool {
        self.local(cell.into()).is_some()
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let last = self.last();
        (self.first.y..=last.y).flat_map(move |y| (self.first.x..=last.x).map(move |x| ivec2(x, y)))
    }

    pub(super) fn last(self) -> IVec2 {
        self.first.saturating_add_unsigned(self.size).saturating_sub(IVec2::ONE)
    }

    /// A cell counted from `first`.
    #[inline]
    pub(super) fn local(self, cell: IVec2) -> Option<UVec2> {
        Some(cell.wrapping_sub(self.first).as_uvec2()).filter(|local| local.cmplt(self.size).all())
    }

    /// Returns the number of cells, if that is within the limit.
    pub(super) fn check(self, limit: u64) -> Result<usize> {
        let (count, far) = (self.size.as_u64vec2().element_product(), 1 << 20);
        if count > limit
            || self.first.min_element() < -far
            || self.last().max(self.first).max_element() > far
        {
            let UVec2 { x, y } = self.size;
            return Err(invalid!(
                "{x}x{y} cells are past the limit of {limit} in all, each within {far} of the origin"
            ));
        }
        Ok(count as usize)
    }
}

/// How cells lie in the world.
///
/// ```
/// # use proscenium::prelude::*;
/// let grid = Grid::orthogonal((16.0, 16.0));
/// assert_eq!(grid.cell_at((40.0, 5.0)), ivec2(2, 0));
/// assert_eq!(grid.center((2, 0)), vec2(40.0, 8.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grid {
    /// The shape of its cells.
    #[serde(flatten)]
    pub shape: GridShape,
    /// The size of the box round one cell.
    pub tile: Vec2,
    /// For orthogonal grids.
    #[serde(default, skip_serializing_if = "super::properties::is_default")]
    pub order: RenderOrder,
}

/// The measures of a staggered or hexagonal grid.
struct Zigzag {
    /// The axis along which lines are counted: 1 for rows, 0 for columns.
    across: usize,
    shifts_even: bool,
    side: f32,
}

impl Zigzag {
    fn is_shifted(&self, cell: IVec2) -> bool {
        (cell[self.across] & 1 == 0) == self.shifts_even
    }
}

impl Grid {
    /// A grid whose cells fit a box of the size `tile`.
    pub fn new(shape: GridShape, tile: impl Into<Vec2>) -> Self {
        Self { shape, tile: tile.into(), order: RenderOrder::default() }
    }

    /// A grid of rectangles.
    pub fn orthogonal(tile: impl Into<Vec2>) -> Self {
        Self::new(GridShape::Orthogonal, tile)
    }

    pub(super) fn check(&self) -> Result<()> {
        let has_sound_side =
            self.zigzag().is_none_or(|it| (0.0..=self.tile[it.across]).contains(&it.side));
        if !self.tile.to_array().iter().all(|side| (0.01..=16_384.0).contains(side))
            || !has_sound_side
        {
            return Err(invalid!(
                "a tile must be 0.01 to 16384 a side, and no smaller than a hexagon's `side`"
            ));
        }
        Ok(())
    }

    fn zigzag(&self) -> Option<Zigzag> {
        let (stagger, side) = match self.shape {
            GridShape::Orthogonal | GridShape::Isometric => return None,
            GridShape::Staggered { stagger } => (stagger, 0.0),
            GridShape::Hexagonal { stagger, side } => (stagger, side),
        };
        let across = usize::from(matches!(stagger, Stagger::OddRows | Stagger::EvenRows));
        Some(Zigzag {
            across,
            shifts_even: matches!(stagger, Stagger::EvenRows | Stagger::EvenColumns),
            side,
        })
    }

    /// The distance from one column and row to the next, on any grid but an isometric one.
    fn pitch(&self) -> Vec2 {
        let mut pitch = self.tile;
        if let Some(Zigzag { across, side, .. }) = self.zigzag() {
            // Tiled keeps these on whole pixels.
            pitch[across] = (((self.tile[across] - side) / 2.0).floor() + side).max(0.01);
        }
        pitch
    }

    /// The box round a cell.
    #[inline]
    pub fn cell_rect(&self, cell: impl Into<IVec2>) -> Rect {
        let (cell, tile) = (cell.into(), self.tile);
        let at = cell.as_vec2();
        let min = match (self.shape, self.zigzag()) {
            // Neighbours compute their shared edge alike, so no gap can open between them.
            (GridShape::Orthogonal, _) => return Rect { min: at * tile, max: (at + 1.0) * tile },
            (_, None) => vec2(at.x - at.y - 1.0, at.x + at.y) * tile / 2.0,
            (_, Some(zigzag)) => {
                let mut min = at * self.pitch();
                min[1 - zigzag.across] +=
                    f32::from(zigzag.is_shifted(cell)) * tile[1 - zigzag.across] / 2.0;
                min
            }
        };
        Rect { min, max: min + tile }
    }

    /// The middle of a cell.
    pub fn center(&self, cell: impl Into<IVec2>) -> Vec2 {
        self.cell_rect(cell).center()
    }

    /// The corners of a cell, in order round it.
    pub fn corners(&self, cell: impl Into<IVec2>) -> Vec<Vec2> {
        let rect = self.cell_rect(cell);
        let fractions = match self.zigzag().filter(|zigzag| zigzag.side > 0.0) {
            Some(Zigzag { across, side, .. }) => {
                let near = (1.0 - side / self.tile[across]) / 2.0;
                let pointed = [
                    (0.5, 0.0),
                    (1.0, near),
                    (1.0, 1.0 - near),
                    (0.5, 1.0),
                    (0.0, 1.0 - near),
                    (0.0, near),
                ];
                pointed.map(|(x, y)| if across == 1 { (x, y) } else { (y, x) }).into()
            }
            None if self.shape == GridShape::Orthogonal => {
                vec![(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
            }
            None => vec![(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)],
        };
        fractions.into_iter().map(|fraction| rect.point_at(fraction)).collect()
    }

    /// A point in fractions of cells, on a grid whose cells form a plain lattice.
    pub(super) fn to_lattice(self, point: Vec2) -> Option<Vec2> {
        let at = point / self.tile;
        match self.shape {
            GridShape::Orthogonal => Some(at),
            GridShape::Isometric => Some(vec2(at.y + at.x, at.y - at.x)),
            _ => None,
        }
    }

    /// The cell that a point lies in.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        let point = point.into();
        let Some(Zigzag { across, side, .. }) = self.zigzag() else {
            return self.to_lattice(point).unwrap_or_default().floor().as_ivec2();
        };
        // Below 1 inside the cell, and above it outside.
        let reach = |cell: &IVec2| {
            let offset = ((point - self.center(*cell)) / self.tile * 2.0).abs();
            offset[1 - across]
                .max(offset[across] + offset[1 - across] * (1.0 - side / self.tile[across]))
        };
        let first = (point / self.pitch()).floor().as_ivec2().saturating_sub(IVec2::ONE);
        CellArea { first, size: UVec2::splat(2) }
            .cells()
            .min_by(|a, b| reach(a).total_cmp(&reach(b)))
            .unwrap_or(first)
    }

    /// The cell at a step along the two axes of a diamond or square: (1, 0) is east, or down to the right.
    #[inline]
    pub(super) fn beside(&self, cell: IVec2, step: IVec2) -> IVec2 {
        match self.shape {
            GridShape::Orthogonal | GridShape::Isometric => cell.saturating_add(step),
            _ => self.cell_at(
                self.center(cell)
                    + ivec2(step.x - step.y, step.x + step.y).as_vec2() * self.tile / 2.0,
            ),
        }
    }

    /// The cells that share a side with one: four, or six on a hexagonal grid.
    pub fn neighbours(&self, cell: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        let mut found = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, IVec2::ZERO, IVec2::ZERO];
        match self.zigzag().filter(|zigzag| zigzag.side > 0.0) {
            Some(zigzag) => {
                let (across, along) = (IVec2::AXES[zigzag.across], IVec2::AXES[1 - zigzag.across]);
                let lean = if zigzag.is_shifted(cell) { along } else { -along };
                found = [along, -along, across, -across, across + lean, lean - across]
                    .map(|step| cell.saturating_add(step));
            }
            None => found = found.map(|step| self.beside(cell, step)),
        }
        found.into_iter().filter(move |&other| other != cell)
    }

    /// The box round some cells.
    pub fn bounds(&self, area: impl Into<CellArea>) -> Rect {
        let area = area.into();
        let (first, last) = (area.first, area.last());
        // On a zigzag grid, the line next to an outer one may stick out further.
        let lines = |axis: usize| [first[axis], first[axis].saturating_add(1), last[axis]];
        let outer = lines(1).into_iter().flat_map(|y| lines(0).map(|x| ivec2(x, y)));
        outer
            .filter(|&cell| area.contains(cell))
            .map(|cell| self.cell_rect(cell))
            .reduce(Rect::union)
            .unwrap_or_default()
    }

    /// The cells of `area` whose boxes may touch `rect`, back to front.
    pub fn cells_in(&self, area: CellArea, rect: Rect) -> Vec<IVec2> {
        let mut cells = Vec::new();
        self.visit(area, rect, |cell| cells.push(cell));
        cells
    }

    /// Visits the cells of `area` whose boxes may touch `rect`, back to front.
    #[inline]
    pub(super) fn visit(&self, area: CellArea, rect: Rect, mut visit: impl FnMut(IVec2)) {
        let (first, last, rect) = (area.first, area.last(), rect.intersection(self.bounds(area)));
        if rect.is_empty() {
            return;
        }
        if self.shape == GridShape::Isometric {
            // Each line of the screen has one sum x + y, and runs along the difference x - y.
            let (min, max) = (
                (rect.min / self.tile * 2.0).floor().as_ivec2(),
                (rect.max / self.tile * 2.0).ceil().as_ivec2(),
            );
            for sum in min.y - 1..max.y {
                let least = (sum + min.x + 1).div_euclid(2).max(first.x).max(sum - last.y);
                let most = (sum + max.x).div_euclid(2).min(last.x).min(sum - first.y);
                (least..=most).for_each(|x| visit(ivec2(x, sum - x)));
            }
            return;
        }
        let zigzag = self.zigzag();
        let min =
            ((rect.min / self.pitch()).floor().as_ivec2() - i32::from(zigzag.is_some())).max(first);
        let max = ((rect.max / self.pitch()).ceil().as_ivec2() - 1).min(last);
        let order = if zigzag.is_some() { RenderOrder::RightDown } else { self.order };
        let goes_left = matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp);
        let goes_up = matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp);
        for y in (min.y..=max.y).map(|y| if goes_up { min.y + max.y - y } else { y }) {
            let row =
                (min.x..=max.x).map(|x| ivec2(if goes_left { min.x + max.x - x } else { x }, y));
            match zigzag.as_ref().filter(|zigzag| zigzag.across == 0) {
                Some(zigzag) => {
                    let higher = row.clone().filter(|&cell| !zigzag.is_shifted(cell));
                    higher.chain(row.filter(|&cell| zigzag.is_shifted(cell))).for_each(&mut visit);
                }
                None => row.for_each(&mut visit),
            }
        }
    }
}
