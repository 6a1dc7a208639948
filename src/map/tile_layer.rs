use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::art::ArtKey;
use super::art::Frame;
use super::{CellArea, Grid, GridShape, Tile, autotile};
use crate::assets::{Image, Pixels, Sampling};
use crate::error::{Result, invalid};
use crate::geom::{IVec2, Rect, UVec2, Vec2, vec2};
use crate::paint::{Flip, Painter};
use crate::scene::Kind;

pub(super) const MAX_CELLS: u64 = 1 << 26;
const SIDE: u32 = 32;
const CHUNK_CELLS: usize = (SIDE * SIDE) as usize;

/// A place in the palette, from 1. Zero is an empty cell.
pub(super) type Code = u16;

#[derive(Clone, Debug)]
struct Chunk {
    codes: [Code; CHUNK_CELLS],
    /// The sheet's cells for each terrain tile, worked out when the chunk is first drawn.
    quarters: OnceCell<Box<[[u8; 4]; CHUNK_CELLS]>>,
    /// A pixel for each cell, made when the chunk is first seen from afar.
    overview: OnceCell<Option<Image>>,
}

impl Chunk {
    fn filled(code: Code) -> Rc<Self> {
        Rc::new(Self {
            codes: [code; CHUNK_CELLS],
            quarters: OnceCell::new(),
            overview: OnceCell::new(),
        })
    }
}

/// The kind that draws a grid of tiles.
///
/// A tile is two bytes in a chunk, not an entity. Empty chunks take no memory, clones share theirs,
/// and only the cells in view cost any time. Pointers hit only cells that have a tile.
///
/// Where a cell is no larger than a device pixel, as on a minimap, it is drawn in its tile's mean colour.
///
/// ```
/// # use proscenium::prelude::*;
/// fn add_field(cx: &mut Context, grass: Image, rock: Image) -> Result<EntityId> {
///     let grid = Grid::orthogonal((16.0, 16.0));
///     let mut tiles = TileLayer::new(grid, (40, 30))?;
///     tiles.fill(grass)?;
///     tiles.set((3, 2), rock)?;
///     Ok(cx.add(Entity::new(tiles)))
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TileLayer {
    grid: Grid,
    area: CellArea,
    /// Each tile with its sign in the map's file, if it has one.
    pub(super) palette: Vec<(Tile, Option<String>)>,
    codes: FxHashMap<(ArtKey, Flip, u8), Code>,
    chunks: Vec<Option<Rc<Chunk>>>,
    /// How far any tile reaches outside its cell.
    reach: f32,
    rebuilt: Cell<u64>,
}

impl TileLayer {
    /// An empty layer of up to 2^26 cells.
    pub fn new(grid: Grid, area: impl Into<CellArea>) -> Result<Self> {
        let area = area.into();
        grid.check()?;
        area.check(MAX_CELLS)?;
        let chunks = vec![None; (area.size.x.div_ceil(SIDE) * area.size.y.div_ceil(SIDE)) as usize];
        Ok(Self {
            grid,
            area,
            palette: Vec::new(),
            codes: FxHashMap::default(),
            chunks,
            reach: 0.0,
            rebuilt: Cell::new(0),
        })
    }

    /// Its geometry.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its cells.
    pub fn area(&self) -> CellArea {
        self.area
    }

    /// The tile in a cell. `None` if that is empty or outside the layer.
    #[inline]
    pub fn get(&self, cell: impl Into<IVec2>) -> Option<&Tile> {
        self.tile(self.code(cell.into()))
    }

    /// Puts a tile in a cell. A layer can have 65,535 different ones.
    pub fn set(&mut self, cell: impl Into<IVec2>, tile: impl Into<Tile>) -> Result<()> {
        let code = self.intern(tile.into())?;
        self.put(cell.into(), code)
    }

    /// Empties a cell.
    pub fn erase(&mut self, cell: impl Into<IVec2>) -> Result<()> {
        self.put(cell.into(), 0)
    }

    /// Puts a tile in every cell.
    pub fn fill(&mut self, tile: impl Into<Tile>) -> Result<()> {
        let code = self.intern(tile.into())?;
        // Chunks cannot be shared here, since the terrain at their edges may come to differ.
        self.chunks.fill_with(|| Some(Chunk::filled(code)));
        Ok(())
    }

    /// The cell at a point in the layer's own coordinates.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> Option<IVec2> {
        Some(self.grid.cell_at(point)).filter(|&cell| self.area.contains(cell))
    }

    /// How many times a chunk's terrain has been worked out: a measure of its work.
    #[doc(hidden)]
    pub fn rebuilt_count(&self) -> u64 {
        self.rebuilt.get()
    }

    /// Takes the tiles of another layer, moved by some cells, as far as they fit.
    pub(super) fn copy_from(&mut self, old: &Self, shift: IVec2) -> Result<()> {
        self.palette = old.palette.clone();
        self.codes = old.codes.clone();
        self.reach = old.reach;
        self.area.cells().try_for_each(|cell| self.put(cell, old.code(cell.wrapping_sub(shift))))
    }

    pub(super) fn intern(&mut self, tile: Tile) -> Result<Code> {
        let key = (tile.art.key(), tile.flip, tile.sixths);
        if let Some(&code) = self.codes.get(&key) {
            return Ok(code);
        }
        let code = Code::try_from(self.palette.len() + 1)
            .map_err(|_| invalid!("a layer can have 65,535 different tiles"))?;
        let cell = Rect::from_size(self.grid.tile);
        if !tile.art.is_terrain() {
            let rect = tile.rect(cell).transformed(tile.turn(tile.rect(cell)));
            self.reach =
                self.reach.max((cell.min - rect.min).max(rect.max - cell.max).max_element());
        } else if matches!(self.grid.shape, GridShape::Hexagonal { .. }) {
            return Err(invalid!("an autotile has four quarters, and cannot fill a hexagon"));
        }
        self.codes.insert(key, code);
        self.palette.push((tile, None));
        Ok(code)
    }

    #[inline]
    pub(super) fn code(&self, cell: IVec2) -> Code {
        self.locate(cell)
            .and_then(|(chunk, index)| Some(self.chunks[chunk].as_ref()?.codes[index]))
            .unwrap_or(0)
    }

    pub(super) fn put(&mut self, cell: IVec2, code: Code) -> Result<()> {
        let (chunk, index) =
            self.locate(cell).ok_or_else(|| invalid!("the cell {cell} is outside the layer"))?;
        let before = self.code(cell);
        if before == code {
            return Ok(());
        }
        let changed = Rc::make_mut(self.chunks[chunk].get_or_insert_with(|| Chunk::filled(0)));
        changed.codes[index] = code;
        changed.quarters.take();
        changed.overview.take();
        // Across a chunk's edge, the few neighbours are mended where they lie.
        let is_at_edge = (self.area.local(cell).unwrap_or_default() + 2) % SIDE;
        if is_at_edge.min_element() < 4 {
            for other in autotile::NEIGHBOURS.map(|step| self.grid.beside(cell, step)) {
                self.mend(other, chunk);
            }
        }
        Ok(())
    }

    fn mend(&mut self, cell: IVec2, except: usize) -> Option<()> {
        let (chunk, index) = self.locate(cell).filter(|&(chunk, _)| chunk != except)?;
        let quarters = self
            .get(cell)
            .filter(|tile| tile.art.is_terrain())
            .map(|_| self.pick_quarters(cell))?;
        Rc::make_mut(self.chunks[chunk].as_mut()?).quarters.get_mut()?[index] = quarters;
        Some(())
    }

    #[inline]
    fn tile(&self, code: Code) -> Option<&Tile> {
        self.palette.get(usize::from(code).checked_sub(1)?).map(|(tile, _)| tile)
    }

    #[inline]
    fn locate(&self, cell: IVec2) -> Option<(usize, usize)> {
        let local = self.area.local(cell)?;
        let (chunk, within) = (local / SIDE, local % SIDE);
        Some((
            (chunk.y * self.area.size.x.div_ceil(SIDE) + chunk.x) as usize,
            (within.y * SIDE + within.x) as usize,
        ))
    }

    /// Terrain runs on past the edge of the layer, as it does in RPG Maker.
    fn pick_quarters(&self, cell: IVec2) -> [u8; 4] {
        let Some(own) = self.get(cell).filter(|tile| tile.art.is_terrain()) else { return [0; 4] };
        let joins = |other: IVec2| {
            !self.area.contains(other) || self.get(other).is_some_and(|it| it.art.joins(&own.art))
        };
        let bits =
            autotile::NEIGHBOURS.into_iter().rev().map(|step| joins(self.grid.beside(cell, step)));
        autotile::pick(bits.fold(0, |mask, bit| mask << 1 | u8::from(bit)))
    }

    fn quarters(&self, cell: IVec2) -> Option<[u8; 4]> {
        let (chunk, index) = self.locate(cell)?;
        let quarters = self.chunks[chunk].as_ref()?.quarters.get_or_init(|| {
            self.rebuilt.update(|count| count + 1);
            let within =
                |index: usize| UVec2::new(index as u32 % SIDE, index as u32 / SIDE).as_ivec2();
            Box::new(std::array::from_fn(|other| {
                self.pick_quarters(cell - within(index) + within(other))
            }))
        });
        Some(quarters[index])
    }

    #[inline]
    fn draw_cell(&self, painter: &mut Painter, cell: IVec2) {
        let Some(tile) = self.get(cell) else { return };
        tile.art.animate(painter, |painter, frame| self.draw_frame(painter, cell, tile, frame));
    }

    #[inline]
    fn draw_frame(&self, painter: &mut Painter, cell: IVec2, tile: &Tile, frame: &Frame) {
        let rect = self.grid.cell_rect(cell);
        if frame.quarters.is_empty() {
            let rect = tile.rect(rect);
            return match tile.sixths {
                0 => painter.flipped_image(&frame.image, rect, tile.flip),
                _ => painter.transformed(tile.turn(rect)).flipped_image(
                    &frame.image,
                    rect,
                    tile.flip,
                ),
            };
        }
        for (quarter, piece) in
            autotile::QUARTERS.into_iter().zip(self.quarters(cell).unwrap_or_default())
        {
            let Vec2 { x, y } = quarter.as_vec2();
            let is_square = self.grid.shape == GridShape::Orthogonal;
            let corner = if is_square { vec2(x, y) / 2.0 } else { vec2(1.0 + x - y, x + y) / 4.0 };
            let part = Rect { min: rect.point_at(corner), max: rect.point_at(corner + 0.5) };
            painter.image(&frame.quarters[usize::from(piece)], part);
        }
    }

    /// Draws each chunk that is in view as one quad.
    fn draw_overview(&self, painter: &mut Painter, visible: Rect) {
        let across = self.area.size.x.div_ceil(SIDE);
        for (index, chunk) in (0..).zip(&self.chunks) {
            let Some(chunk) = chunk else { continue };
            let offset = UVec2::new(index % across, index / across) * SIDE;
            let size = (self.area.size - offset).min(UVec2::splat(SIDE));
            let first = self.area.first + offset.as_ivec2();
            if !self.grid.bounds(CellArea { first, size }).overlaps(visible) {
                continue;
            }
            // Two steps at a time, so that a staggered grid's zigzag cancels out.
            let center = self.grid.center(first);
            let [right, down] =
                IVec2::AXES.map(|way| (self.grid.center(first + way * 2) - center) / 2.0);
            let corner = center - (right + down) / 2.0;
            let (width, height) = (right * size.x as f32, down * size.y as f32);
            if let Some(image) = chunk.overview.get_or_init(|| self.overview(chunk, size)) {
                painter.warped_image(
                    image,
                    [corner, corner + width, corner + width + height, corner + height],
                );
            }
        }
    }

    fn overview(&self, chunk: &Chunk, size: UVec2) -> Option<Image> {
        let color = |x, y| {
            self.tile(chunk.codes[(y * SIDE + x) as usize])
                .map_or([0; 4], |tile| tile.art.mean_color().to_bytes())
        };
        let premultiplied = Pixels::from_fn(size, color).ok()?;
        let pixels = Pixels::from_premultiplied(size, premultiplied.bytes().into()).ok()?;
        Some(Image::new(pixels).ok()?.with_sampling(Sampling::Linear))
    }
}

impl Kind for TileLayer {
    fn bounds(&self) -> Rect {
        self.grid.bounds(self.area)
    }

    fn draw(&self, painter: &mut Painter) {
        let visible = painter.visible_rect().expanded(self.reach);
        if (self.grid.tile * painter.pixels_per_unit()).max_element() <= 1.0 {
            return self.draw_overview(painter, visible);
        }
        self.grid.visit(self.area, visible, |cell| self.draw_cell(painter, cell));
    }

    fn contains(&self, point: Vec2) -> bool {
        self.get(self.grid.cell_at(point)).is_some()
    }

    fn overhang(&self) -> f32 {
        self.reach
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

impl PartialEq for TileLayer {
    fn eq(&self, other: &Self) -> bool {
        (self.grid, self.area) == (other.grid, other.area)
            && self.area.cells().all(|cell| self.get(cell) == other.get(cell))
    }
}
