//! The map being edited, and the two actions that all edits are made of.

use std::any::Any;
use std::path::{Path, PathBuf};

use proscenium::history::{Action, UndoStack, write_atomically};
use proscenium::map::{CellArea, Content, MapLayer};
use proscenium::prelude::*;

/// What a cell holds, on a layer of tiles or on a mask.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Nothing,
    Tile(Tile),
    Flags(Blocks),
}

/// The map, and what of it the scene has yet to show.
pub struct Canvas {
    pub map: Map,
    pub changed_cells: Vec<(usize, IVec2)>,
    pub is_reshaped: bool,
}

/// Sets cells of one layer. Applying and undoing both swap its inks with the map's.
struct Paint {
    layer: usize,
    cells: Vec<(IVec2, Ink)>,
}

/// Any other edit, as the whole map on its other side. Copies share their tiles, so this is small.
struct Swap(Map);

impl Paint {
    fn swap(canvas: &mut Canvas, layer: usize, (cell, ink): &mut (IVec2, Ink)) -> Result<()> {
        let content = &mut layer_mut(&mut canvas.map, layer)?.content;
        let before = ink_at(content, *cell);
        match (content, std::mem::replace(ink, before)) {
            (Content::Tiles(tiles), Ink::Tile(tile)) => tiles.set(*cell, tile)?,
            (Content::Tiles(tiles), _) => tiles.erase(*cell)?,
            (Content::Mask(mask), Ink::Flags(flags)) => mask.set(*cell, flags)?,
            (Content::Mask(mask), _) => mask.set(*cell, Blocks::NONE)?,
            _ => {}
        }
        canvas.changed_cells.push((layer, *cell));
        Ok(())
    }
}

impl Action<Canvas> for Paint {
    fn apply(&mut self, canvas: &mut Canvas) -> Result<()> {
        self.cells.iter_mut().try_for_each(|cell| Self::swap(canvas, self.layer, cell))
    }

    fn undo(&mut self, canvas: &mut Canvas) -> Result<()> {
        self.cells.iter_mut().rev().try_for_each(|cell| Self::swap(canvas, self.layer, cell))
    }

    fn absorb(&mut self, next: &mut dyn Any) -> bool {
        let next = next.downcast_mut::<Self>().filter(|next| next.layer == self.layer);
        next.map(|next| self.cells.append(&mut next.cells)).is_some()
    }
}

impl Action<Canvas> for Swap {
    fn apply(&mut self, canvas: &mut Canvas) -> Result<()> {
        std::mem::swap(&mut self.0, &mut canvas.map);
        canvas.is_reshaped = true;
        Ok(())
    }

    fn undo(&mut self, canvas: &mut Canvas) -> Result<()> {
        self.apply(canvas)
    }

    /// Of a drag, only where it began need be kept.
    fn absorb(&mut self, next: &mut dyn Any) -> bool {
        next.is::<Self>()
    }
}

pub struct Document {
    pub canvas: Canvas,
    pub undo: UndoStack<Canvas>,
    /// Where it is saved. A new or imported map has no file yet.
    pub path: Option<PathBuf>,
    /// The map as it was read, with the file's own bytes: its comments and its spacing.
    original: Option<(Map, PathBuf, Vec<u8>)>,
}

impl Document {
    pub fn new(map: Map) -> Self {
        let canvas = Canvas { map, changed_cells: Vec::new(), is_reshaped: true };
        Self { canvas, undo: UndoStack::new(), path: None, original: None }
    }

    pub fn open(assets: &Assets, path: &Path) -> Result<Self> {
        let path = absolute(path)?;
        assets.poll_changes();
        let map: Map = assets.load(&path)?;
        if !is_native(&path) {
            return Ok(Self::new(map));
        }
        let original =
            (map.clone(), path.clone(), assets.read(&path, |file| Ok(file.bytes().to_vec()))?);
        Ok(Self { path: Some(path), original: Some(original), ..Self::new(map) })
    }

    pub fn save(&mut self, path: &Path) -> Result<()> {
        let path = absolute(path)?;
        if !is_native(&path) {
            return Err(Error::file(path, "the name of a native map must end in .toml"));
        }
        match &self.original {
            Some((map, from, bytes)) if from.parent() == path.parent() && map == self.map() => {
                write_atomically(&path, bytes)?
            }
            _ => write_atomically(&path, self.map().for_file(&path).to_toml()?)?,
        }
        self.undo.mark_saved();
        self.path = Some(path);
        Ok(())
    }

    pub fn map(&self) -> &Map {
        &self.canvas.map
    }

    /// A layer, with its offset and those of its groups.
    pub fn layer(&self, index: usize) -> Option<(&MapLayer, Vec2)> {
        self.map().leaves().get(index).copied()
    }

    /// Paints those of some cells that lie on the layer and would change.
    pub fn paint(
        &mut self,
        layer: usize,
        cells: impl IntoIterator<Item = (IVec2, Ink)>,
    ) -> Result<()> {
        let Some((MapLayer { content, .. }, _)) = self.layer(layer) else { return Ok(()) };
        let (_, area) = cells_of(self.map(), content);
        let cells: Vec<_> = cells
            .into_iter()
            .filter(|(cell, ink)| area.contains(*cell) && ink_at(content, *cell) != *ink)
            .collect();
        if cells.is_empty() {
            Ok(())
        } else {
            self.undo.apply(&mut self.canvas, Paint { layer, cells })
        }
    }

    /// Makes any change to a copy of the map, and keeps that if it worked and differs.
    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Map) -> Result<()>) -> Result<()> {
        let mut map = self.map().clone();
        change(&mut map)?;
        if map == *self.map() {
            return Ok(());
        }
        self.undo.group(name, &mut self.canvas, |undo, canvas| undo.apply(canvas, Swap(map)))
    }

    pub fn edit_layer(
        &mut self,
        name: &str,
        index: usize,
        change: impl FnOnce(&mut MapLayer),
    ) -> Result<()> {
        self.edit(name, |map| layer_mut(map, index).map(change))
    }
}

pub fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|error| Error::file(path, error))
}

fn is_native(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub fn ink_at(content: &Content, cell: IVec2) -> Ink {
    match content {
        Content::Tiles(tiles) => tiles.get(cell).cloned().map_or(Ink::Nothing, Ink::Tile),
        Content::Mask(mask) if mask.get(cell) != Blocks::NONE => Ink::Flags(mask.get(cell)),
        _ => Ink::Nothing,
    }
}

/// The cells that tools work in: a mask has finer ones than its map.
pub fn cells_of(map: &Map, content: &Content) -> (Grid, CellArea) {
    if let Content::Mask(mask) = content {
        (*mask.grid(), mask.area())
    } else {
        (map.grid, map.area)
    }
}

fn layer_mut(map: &mut Map, index: usize) -> Result<&mut MapLayer> {
    siblings(map, index).map(|(layers, place)| &mut layers[place])
}

/// The list that holds one of [`Map::leaves`], which may be a group's, and its place there.
pub fn siblings(map: &mut Map, mut index: usize) -> Result<(&mut Vec<MapLayer>, usize)> {
    fn count(layer: &MapLayer) -> usize {
        if let Content::Group(inner) = &layer.content { inner.iter().map(count).sum() } else { 1 }
    }
    let mut layers = &mut map.layers;
    loop {
        let holds_it =
            |layer: &MapLayer| index.checked_sub(count(layer)).map(|rest| index = rest).is_none();
        let place = layers
            .iter()
            .position(holds_it)
            .ok_or_else(|| Error::other("there is no such layer"))?;
        if !matches!(layers[place].content, Content::Group(_)) {
            return Ok((layers, place));
        }
        let Content::Group(inner) = &mut layers[place].content else { unreachable!() };
        layers = inner;
    }
}
