//! The map being edited, and the three actions that all edits are made of.

use std::any::Any;
use std::path::{Component, Path, PathBuf};

use proscenium::history::{Action, UndoStack, write_atomically};
use proscenium::map::{CellArea, Content, MapLayer};
use proscenium::prelude::*;

use crate::files::{Files, read_text};
use crate::node::{Node, Step, below, then};
use crate::patch::patch;

/// What a cell holds, on a layer of tiles or on a mask.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Nothing,
    Tile(Tile),
    Flags(Blocks),
}

/// The map with the files beside it, and what of them the scene has yet to show.
pub struct Canvas {
    pub map: Map,
    pub files: Files,
    pub changed_cells: Vec<(usize, IVec2)>,
    pub is_reshaped: bool,
    pub have_files_changed: bool,
}

/// Sets cells of one layer. Applying and undoing both swap its inks with the map's.
struct Paint {
    layer: usize,
    cells: Vec<(IVec2, Ink)>,
}

/// Any other edit, as the whole map on its other side. Copies share their tiles, so this is small.
struct Swap(Map);

/// An edit to another file, as all of that file on its other side.
struct SwapFile(PathBuf, Node);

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

impl Action<Canvas> for SwapFile {
    fn apply(&mut self, canvas: &mut Canvas) -> Result<()> {
        std::mem::swap(&mut self.1, canvas.files.get(&self.0)?);
        canvas.have_files_changed = true;
        Ok(())
    }

    fn undo(&mut self, canvas: &mut Canvas) -> Result<()> {
        self.apply(canvas)
    }
}

pub struct Document {
    pub canvas: Canvas,
    pub undo: UndoStack<Canvas>,
    /// Where it is saved. A new or imported map has no file yet.
    pub path: Option<PathBuf>,
    /// The map as it was read, and the file's own text: its comments and its spacing.
    original: Option<(Map, String)>,
}

impl Document {
    pub fn new(map: Map) -> Self {
        let canvas = Canvas {
            map,
            files: Files::default(),
            changed_cells: Vec::new(),
            is_reshaped: true,
            have_files_changed: true,
        };
        Self { canvas, undo: UndoStack::new(), path: None, original: None }
    }

    pub fn open(assets: &Assets, path: &Path) -> Result<Self> {
        let path = absolute(path)?;
        assets.poll_changes();
        let map: Map = assets.load(&path)?;
        if !is_native(&path) {
            return Ok(Self::new(map));
        }
        let original = (map.for_file(&path), read_text(&path)?);
        Ok(Self { path: Some(path), original: Some(original), ..Self::new(map) })
    }

    pub fn save(&mut self, path: &Path) -> Result<()> {
        let path = absolute(path)?;
        if !is_native(&path) {
            return Err(Error::other("error.not_toml"));
        }
        let text = self.text_for(&path)?;
        // A running game reloads at each write, and the map may need what those files add.
        self.canvas.files.save()?;
        write_atomically(&path, text)?;
        self.undo.mark_saved();
        self.path = Some(path);
        Ok(())
    }

    /// The text to save, which has been read back, so that no file is left that cannot be opened.
    fn text_for(&self, path: &Path) -> Result<String> {
        let new = node_of(&self.map().for_file(path))?;
        let read_back =
            |text: &str| node_of(&load(path, text.into(), &self.canvas.files)?.for_file(path));
        if let Some((original, text)) = &self.original {
            let mut old = node_of(original)?;
            if original.area.size != self.map().area.size {
                mark_cells_stale(&mut old);
            }
            let text = patch(text, &old, &new)?;
            if read_back(&text).is_ok_and(|read| read == new) {
                return Ok(text);
            }
        }
        let text = patch("", &Node::EMPTY, &new)?;
        read_back(&text).map(|_| text)
    }

    /// Its file, or a stand-in for its paths to start from.
    pub fn place(&self) -> Result<PathBuf> {
        self.path.clone().map_or_else(|| absolute("untitled.toml".as_ref()), Ok)
    }

    pub fn as_node(&self) -> Result<Node> {
        node_of(&self.map().for_file(self.place()?))
    }

    /// The files that `map`, from [`Self::as_node`], takes its art from.
    pub fn libraries(&self, map: &Node) -> Result<Vec<PathBuf>> {
        let folder = self.place()?.with_file_name("");
        let names = map.list("libraries").iter().filter_map(Node::text);
        names.map(|name| absolute(&folder.join(name))).collect()
    }

    pub fn file(&mut self, path: &Path) -> Result<&Node> {
        self.canvas.files.get(path).map(|node| &*node)
    }

    /// Replaces some of the other files as one step, and perhaps the map's own too. The map is then
    /// read again from memory, which checks it and shows what its libraries have gained.
    pub fn edit_files(
        &mut self,
        name: &str,
        files: Vec<(PathBuf, Node)>,
        map: Option<Node>,
    ) -> Result<()> {
        let place = self.place()?;
        self.undo.group(name, &mut self.canvas, |undo, canvas| {
            for (path, node) in files {
                if *canvas.files.get(&path)? != node {
                    undo.apply(canvas, SwapFile(path, node))?;
                }
            }
            let Some(map) = map else { return Ok(()) };
            let map = load(&place, patch("", &Node::EMPTY, &map)?, &canvas.files)?;
            undo.apply(canvas, Swap(map))
        })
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

/// The one spelling of a file's path, with no `..` in it.
pub fn absolute(path: &Path) -> Result<PathBuf> {
    let whole = std::path::absolute(path).map_err(|error| Error::file(path, error))?;
    let mut plain = PathBuf::new();
    for part in whole.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    Ok(plain)
}

/// Reads a map's text as if it and the changed files had been saved.
fn load(path: &Path, text: String, files: &Files) -> Result<Map> {
    let mut assets = Assets::new().embed(path, text);
    for (path, text) in files.changed()? {
        assets = assets.embed(path, text);
    }
    assets.load(path)
}

/// A layer of one tile means the same at any size, but rows that spell it out are of the old size.
fn mark_cells_stale(map: &mut Node) {
    for layer in leaves(map, &[]) {
        let kind = map.at(&below(&layer, "type")).and_then(Node::text);
        if matches!(kind, Some("tiles" | "mask")) {
            map.put(&below(&layer, "rows"), Node::Text(String::new()));
            map.remove(&below(&layer, "fill"));
        }
    }
}

/// The paths of the layers that are no groups, within the map or group at a path.
pub fn leaves(map: &Node, parent: &[Step]) -> Vec<Vec<Step>> {
    let list = below(parent, "layers");
    let layers = map.at(&list).map_or(&[][..], Node::items);
    let within = |(index, layer): (usize, &Node)| {
        let path = then(&list, Step::Index(index));
        let is_group = layer.get("type").and_then(Node::text) == Some("group");
        if is_group { leaves(map, &path) } else { vec![path] }
    };
    layers.iter().enumerate().flat_map(within).collect()
}

fn node_of(map: &Map) -> Result<Node> {
    Node::parse_file(&map.to_toml()?)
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
        let place =
            layers.iter().position(holds_it).ok_or_else(|| Error::other("error.no_layer"))?;
        if !matches!(layers[place].content, Content::Group(_)) {
            return Ok((layers, place));
        }
        let Content::Group(inner) = &mut layers[place].content else { unreachable!() };
        layers = inner;
    }
}
