use crate::assets::Image;
use crate::error::{Result, invalid};
use crate::geom::{IVec2, Rect, UVec2, Vec2, ivec2};
use crate::paint::Painter;
use crate::scene::Kind;

const MAX_CELLS: u64 = 1 << 26;
const EMPTY: u16 = u16::MAX;

/// The kind that draws a grid of tiles, with its top left corner at the origin.
///
/// A tile is two bytes, not an entity, and only those in view cost any time. Pointers hit only
/// cells that have a tile.
#[derive(Clone, Debug)]
#[must_use]
pub struct TileLayer {
    tiles: Vec<Image>,
    cell_size: Vec2,
    size: IVec2,
    cells: Vec<u16>,
}

impl TileLayer {
    /// An empty grid of up to 2^26 cells, each as large as the first of up to 65,535 `tiles`.
    pub fn new(tiles: Vec<Image>, size: impl Into<UVec2>) -> Result<Self> {
        let (size, count) = (size.into(), tiles.len());
        let cells = size.as_u64vec2().element_product();
        if !(1..=MAX_CELLS).contains(&cells) {
            return Err(invalid!(
                "the layer is {}x{}; it must have 1 to {MAX_CELLS} cells",
                size.x,
                size.y
            ));
        }
        let first = tiles.first().filter(|_| count <= EMPTY.into());
        let cell_size =
            first.ok_or_else(|| invalid!("a layer takes 1 to {EMPTY} tiles, not {count}"))?.size();
        Ok(Self { tiles, cell_size, size: size.as_ivec2(), cells: vec![EMPTY; cells as usize] })
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> UVec2 {
        self.size.as_uvec2()
    }

    /// The tile in a cell. `None` if that is empty or outside the grid.
    pub fn get(&self, cell: impl Into<IVec2>) -> Option<usize> {
        Some(self.cells[self.index(cell.into())?]).filter(|&tile| tile != EMPTY).map(usize::from)
    }

    /// Puts a tile in a cell, or empties it.
    pub fn set(&mut self, cell: impl Into<IVec2>, tile: Option<usize>) -> Result<()> {
        let (cell, size) = (cell.into(), self.size);
        let index = self
            .index(cell)
            .ok_or_else(|| invalid!("the cell {cell} is outside a layer of {size}"))?;
        self.cells[index] = self.encode(tile)?;
        Ok(())
    }

    /// Puts a tile in every cell, or empties them all.
    pub fn fill(&mut self, tile: Option<usize>) -> Result<()> {
        self.encode(tile).map(|tile| self.cells.fill(tile))
    }

    /// The cell at a point in the layer's own coordinates.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> Option<IVec2> {
        let point = point.into();
        self.bounds().contains(point).then(|| (point / self.cell_size).as_ivec2())
    }

    /// The rectangle of a cell, in the layer's own coordinates.
    pub fn cell_rect(&self, cell: impl Into<IVec2>) -> Rect {
        // Neighbours compute their shared edge alike, so no gap can open between them.
        let cell = cell.into().as_vec2();
        Rect { min: cell * self.cell_size, max: (cell + 1.0) * self.cell_size }
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.size))
            .all()
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    fn encode(&self, tile: Option<usize>) -> Result<u16> {
        match tile {
            Some(tile) if tile >= self.tiles.len() => {
                Err(invalid!("there is no tile {tile} among {}", self.tiles.len()))
            }
            tile => Ok(tile.map_or(EMPTY, |tile| tile as u16)),
        }
    }
}

impl Kind for TileLayer {
    fn bounds(&self) -> Rect {
        Rect::from_size(self.size.as_vec2() * self.cell_size)
    }

    fn draw(&self, painter: &mut Painter) {
        let visible = painter.visible_rect().intersection(self.bounds());
        let (first, end) = (
            (visible.min / self.cell_size).as_ivec2(),
            (visible.max / self.cell_size).ceil().as_ivec2(),
        );
        let end = end.min(self.size);
        for cell in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| ivec2(x, y))) {
            if let Some(tile) = self.get(cell) {
                painter.image(&self.tiles[tile], self.cell_rect(cell));
            }
        }
    }

    fn contains(&self, point: Vec2) -> bool {
        self.cell_at(point).and_then(|cell| self.get(cell)).is_some()
    }
}
