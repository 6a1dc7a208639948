//! What the keys, panels and dialogs ask for, and the doing of it.

use std::path::PathBuf;

use proscenium::map::{Art, Content, MapLayer, Mask, Region};
use proscenium::prelude::*;

use crate::dialogs;
use crate::document::{Document, absolute, siblings};
use crate::editor::Editor;
use crate::selection::Clipping;
use crate::tools::{Tool, Workbench};
use crate::walk::Walker;

#[derive(Clone)]
pub enum Order {
    New,
    Create(Box<Map>),
    Open,
    Load(PathBuf),
    Save,
    SaveAs,
    SaveTo(PathBuf),
    Quit,
    /// Goes on with what had to wait for the question about unsaved work.
    Discard,
    Undo,
    Redo,
    Copy,
    Cut,
    Paste,
    Delete,
    SelectAll,
    Confirm,
    Cancel,
    Tool(Tool),
    Walk,
    Grid,
    Snap,
    Fit,
    Art(Art),
    Flags(Blocks),
    Search(String),
    AddLibrary(PathBuf),
    AddPicture(PathBuf),
    Layer(usize),
    AddLayer(&'static str),
    RemoveLayer,
    RaiseLayer(isize),
    Rename(String),
    Show(usize, bool),
    Lock(usize, bool),
    Region(Region),
}

pub const TOOLS: [(Tool, Key, &str); 8] = [
    (Tool::Brush, Key::B, "Paints, places, or draws a region's corners"),
    (Tool::Rectangle, Key::R, "Fills a block of cells, or makes a region of it"),
    (Tool::Fill, Key::F, "Fills all the like cells that touch"),
    (Tool::Eraser, Key::E, "Clears cells, or removes a thing"),
    (Tool::Picker, Key::I, "Takes up what is under the pointer"),
    (Tool::Select, Key::S, "Selects cells or a thing, and drags them"),
    (Tool::Depth, Key::D, "Click an object, click along the front of its base, and press Enter"),
    (Tool::Resize, Key::Z, "Drag the map's border"),
];
const KEYS: [(&str, Key, Order); 7] = [
    ("walk", Key::W, Order::Walk),
    ("grid", Key::G, Order::Grid),
    ("snap", Key::N, Order::Snap),
    ("fit", Key::Home, Order::Fit),
    ("delete", Key::Delete, Order::Delete),
    ("finish", Key::Enter, Order::Confirm),
    ("cancel", Key::Escape, Order::Cancel),
];

pub fn bind_keys(cx: &mut Context) {
    KEYS.into_iter().for_each(|(action, key, _)| _ = cx.bindings_mut().bind(action, key));
}

pub fn from_keys(cx: &Context) -> Option<Order> {
    let (input, is_typing) =
        (cx.input(), cx.focus().is_some_and(|id| cx.widget::<TextField>(id).is_ok()));
    let shortcut = input.shortcuts().next().filter(|_| !is_typing && !dialogs::is_open(cx));
    let is_shifted = shortcut.is_some_and(|(_, is_shifted)| is_shifted);
    match shortcut.map(|(letter, _)| letter) {
        Some('n') => Some(Order::New),
        Some('o') => Some(Order::Open),
        Some('s') => Some(if is_shifted { Order::SaveAs } else { Order::Save }),
        Some('z') => Some(if is_shifted { Order::Redo } else { Order::Undo }),
        Some('y') => Some(Order::Redo),
        Some('c') => Some(Order::Copy),
        Some('x') => Some(Order::Cut),
        Some('v') => Some(Order::Paste),
        Some('a') => Some(Order::SelectAll),
        Some('q') => Some(Order::Quit),
        Some(_) => None,
        None => {
            let tool = TOOLS.into_iter().find(|&(_, key, _)| input.key_pressed(key));
            tool.map(|(tool, ..)| Order::Tool(tool))
                .or_else(|| KEYS.into_iter().find(|it| input.pressed(it.0)).map(|it| it.2))
        }
    }
}

impl Order {
    pub fn send(self, cx: &mut Context) -> Result<()> {
        cx.send(self).map(drop)
    }
}

impl Editor {
    pub fn carry_out(&mut self, cx: &mut Context, order: Order) -> Result<()> {
        let shared = self.bench.clone();
        let (is_changed, path) =
            (shared.borrow().document.undo.is_changed(), shared.borrow().document.path.clone());
        match order {
            Order::New | Order::Open | Order::Quit if is_changed => {
                self.afterwards = Some(order);
                dialogs::ask_to_save(cx)
            }
            Order::New | Order::Open | Order::Quit => self.leave(cx, order),
            Order::Discard => self.afterwards.take().map_or(Ok(()), |order| self.leave(cx, order)),
            Order::Create(map) => self.take_up(cx, Document::new(*map)),
            Order::Load(path) => self.take_up(cx, Document::open(cx.assets(), &path)?),
            Order::Save | Order::SaveAs => match path {
                Some(path) if matches!(order, Order::Save) => Order::SaveTo(path).send(cx),
                path => dialogs::choose_file(cx, dialogs::SAVE, path.as_deref(), Order::SaveTo),
            },
            Order::SaveTo(path) => {
                shared.borrow_mut().document.save(&path)?;
                cx.toast("Saved").and_then(|_| Order::Discard.send(cx))
            }
            Order::Fit => {
                self.fit(cx);
                Ok(())
            }
            Order::Walk | Order::Cancel if self.walker.is_some() => {
                self.stop_walking(cx);
                Ok(())
            }
            Order::Walk => Walker::start(cx, shared.borrow().document.map(), &self.shown)
                .map(|it| self.walker = Some(it)),
            order => {
                self.afterwards = None;
                self.stop_walking(cx);
                self.edit(cx, &mut shared.borrow_mut(), order)
            }
        }
    }

    fn leave(&mut self, cx: &mut Context, order: Order) -> Result<()> {
        match order {
            Order::New => dialogs::new_map(cx),
            Order::Open => dialogs::choose_file(
                cx,
                dialogs::OPEN,
                self.bench.borrow().document.path.as_deref(),
                Order::Load,
            ),
            _ => {
                cx.quit();
                Ok(())
            }
        }
    }

    fn take_up(&mut self, cx: &mut Context, document: Document) -> Result<()> {
        self.stop_walking(cx);
        // What was copied may be of another library.
        (*self.bench.borrow_mut(), self.clipboard) = (Workbench::new(document), None);
        self.adopt(cx)
    }

    fn stop_walking(&mut self, cx: &mut Context) {
        self.walker.take().into_iter().for_each(|walker| walker.stop(cx));
    }

    fn edit(&mut self, cx: &mut Context, bench: &mut Workbench, order: Order) -> Result<()> {
        let Workbench { document, layer, .. } = bench;
        match order {
            Order::Undo => document.undo.undo(&mut document.canvas).map(|_| bench.deselect())?,
            Order::Redo => document.undo.redo(&mut document.canvas).map(|_| bench.deselect())?,
            Order::Copy | Order::Cut | Order::Delete | Order::Paste => {
                self.use_clipboard(bench, &order)?
            }
            Order::SelectAll => {
                (bench.selection, bench.tool) = (Some(bench.cells().1), Tool::Select)
            }
            Order::Confirm => bench.finish_points(cx.assets())?,
            Order::Cancel => bench.deselect(),
            Order::Tool(tool) if tool == bench.tool => {}
            Order::Tool(tool) => {
                (bench.tool, bench.points, bench.selection) = (tool, Vec::new(), None)
            }
            Order::Grid => bench.shows_grid ^= true,
            Order::Snap => bench.snaps ^= true,
            Order::Art(art) => {
                bench.art = Some(art);
                bench.tool = if matches!(bench.tool, Tool::Rectangle | Tool::Fill) {
                    bench.tool
                } else {
                    Tool::Brush
                };
            }
            Order::Flags(flags) => bench.flags = flags,
            Order::Search(text) => self.panels.search(text),
            Order::AddLibrary(path) => {
                self.panels.forget_palette();
                document.edit("Add library", |map| {
                    map.add_library(cx.assets(), &absolute(&path)?.to_string_lossy())
                })?;
            }
            Order::AddPicture(path) => {
                self.panels.forget_palette();
                document.edit("Add picture", |map| {
                    map.add_picture(cx.assets(), absolute(&path)?).map(|art| bench.art = Some(art))
                })?;
            }
            Order::Region(region) => {
                let chosen = bench.chosen;
                document.edit_layer("Edit region", *layer, |layer| {
                    if let (Content::Regions(regions), Some(index)) = (&mut layer.content, chosen) {
                        regions[index] = region;
                    }
                })?;
            }
            order => edit_layers(bench, order)?,
        }
        Ok(())
    }

    fn use_clipboard(&mut self, bench: &mut Workbench, order: &Order) -> Result<()> {
        let copied =
            bench.selection.and_then(|area| Clipping::copy(&bench.document, bench.layer, area));
        if matches!(order, Order::Copy | Order::Cut) {
            self.clipboard = copied.clone().or(self.clipboard.take());
        }
        if matches!(order, Order::Copy) {
            return Ok(());
        }
        bench.check_unlocked()?;
        let (layer, cell) = (bench.layer, bench.cell());
        bench.document.undo.begin(if matches!(order, Order::Paste) { "Paste" } else { "Delete" });
        let outcome = match (order, &self.clipboard, copied, bench.chosen) {
            (Order::Paste, Some(clipping), ..) => clipping
                .paste(&mut bench.document, layer, cell)
                .map(|area| (bench.selection, bench.tool) = (Some(area), Tool::Select)),
            (Order::Cut | Order::Delete, _, Some(copied), _) => {
                copied.remove(&mut bench.document, layer)
            }
            (Order::Delete, _, _, Some(item)) => bench.remove(item),
            _ => Ok(()),
        };
        bench.document.undo.end();
        outcome
    }
}

fn edit_layers(bench: &mut Workbench, order: Order) -> Result<()> {
    bench.deselect();
    let Workbench { document, layer, locked, .. } = bench;
    let names: Vec<_> =
        document.map().leaves().iter().map(|(layer, _)| layer.name.clone()).collect();
    match order {
        Order::Layer(index) => *layer = index,
        Order::Lock(index, true) => _ = locked.insert(names[index].clone()),
        Order::Lock(index, false) => _ = locked.remove(&names[index]),
        Order::Show(index, visible) => {
            document.edit_layer("Show or hide", index, |layer| layer.visible = visible)?
        }
        Order::Rename(name) => document.edit_layer("Rename", *layer, |layer| layer.name = name)?,
        Order::RemoveLayer => document.edit("Remove layer", |map| {
            siblings(map, *layer).map(|(layers, place)| _ = layers.remove(place))
        })?,
        Order::RaiseLayer(by) => document.edit("Reorder", |map| {
            let (layers, place) = siblings(map, *layer)?;
            if let Some(other) = place.checked_add_signed(by).filter(|other| *other < layers.len())
            {
                layers.swap(place, other);
                *layer =
                    map.leaves().iter().position(|it| it.0.name == names[*layer]).unwrap_or(*layer);
            }
            Ok(())
        })?,
        Order::AddLayer(kind) => document.edit("Add layer", |map| {
            let candidates = std::iter::once(kind.to_owned())
                .chain((2..).map(|number| format!("{kind} {number}")));
            let name =
                candidates.into_iter().find(|name| !names.contains(name)).unwrap_or_default();
            map.layers.push(MapLayer::new(name, empty_content(map, kind)?));
            *layer = names.len();
            Ok(())
        })?,
        _ => {}
    }
    Ok(())
}

pub const LAYER_KINDS: [&str; 7] =
    ["tiles", "cover", "decals", "objects", "mask", "regions", "data"];

fn empty_content(map: &Map, kind: &str) -> Result<Content> {
    Ok(match kind {
        "tiles" => Content::Tiles(TileLayer::new(map.grid, map.area)?),
        "cover" => Content::Cover(Vec::new()),
        "decals" => Content::Decals(Vec::new()),
        "objects" => Content::Objects(Vec::new()),
        "mask" => Content::Mask(Mask::new(map.grid, map.area, 2)?),
        "regions" => Content::Regions(Vec::new()),
        _ => Content::Extension(kind.into(), <_>::default()),
    })
}
