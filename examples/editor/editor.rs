//! The screen: it keeps the scene and the panels in step with the workbench.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use proscenium::map::ShownMap;
use proscenium::prelude::*;
use proscenium::ui::VectorSkin;

use crate::document::{Document, Ink, ink_at};
use crate::orders::Order;
use crate::panels::{self, Panels};
use crate::selection::Clipping;
use crate::tools::{Tool, Workbench};
use crate::tower::{Floor, Trial, first_map};
use crate::walk::Walker;
use crate::{dialogs, gizmos, words};

pub const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");

pub struct Editor {
    /// Shared with the entity that draws the gizmos.
    pub bench: Rc<RefCell<Workbench>>,
    pub shown: ShownMap,
    pub walker: Option<Walker>,
    pub clipboard: Option<Clipping>,
    /// What to do once the map has been saved, or its changes given up.
    pub afterwards: Option<Order>,
    pub panels: Panels,
    pub trials: Vec<Trial>,
    gizmos: EntityId,
    orders: Inbox<Order>,
    /// Where on the screen a drag of the view has got to.
    panning: Option<Vec2>,
}

impl Editor {
    pub fn open(cx: &mut Context, path: Option<&Path>) -> Result<Self> {
        let document = match path {
            Some(folder) if folder.is_dir() => Document::open(cx.assets(), &first_map(folder)?)?,
            Some(path) => Document::open(cx.assets(), path)?,
            None => {
                let village = format!("{ASSETS}/village/village.toml");
                let mut copy = Document::open(cx.assets(), village.as_ref())?;
                copy.path = None;
                copy
            }
        };
        Self::with(cx, document)
    }

    pub fn with(cx: &mut Context, document: Document) -> Result<Self> {
        let mut theme = Theme::default();
        theme.skin = Skin::from(
            VectorSkin::new(Color::hex(0x221c35)).border(1.0, Color::hex(0x454562)).radius(4.0),
        )
        .padding(8.0);
        theme.text = theme.text.size(15.0).font(words::load(cx)?);
        theme.radius = 4.0;
        cx.set_theme(theme);
        cx.camera_mut().sampling = Some(Sampling::Nearest);
        crate::orders::bind_keys(cx);

        let (shown, bench) =
            (cx.add_map(document.map())?, Rc::new(RefCell::new(Workbench::new(document))));
        let drawn = bench.clone();
        let gizmos = Entity::group()
            .drawn_with(Rect::EVERYTHING, move |_, painter| gizmos::draw(&drawn.borrow(), painter));
        let gizmos = cx.add(gizmos.layer(Layer(500)).pickable(false));
        let (walker, clipboard, afterwards, panning, panels) = Default::default();
        let mut editor = Self {
            bench,
            shown,
            walker,
            clipboard,
            afterwards,
            panels,
            trials: Vec::new(),
            gizmos,
            orders: cx.inbox(),
            panning,
        };
        editor.adopt(cx).map(|()| editor)
    }

    /// Shows a document that has just been put on the workbench.
    pub fn adopt(&mut self, cx: &mut Context) -> Result<()> {
        self.fit(cx);
        self.panels.forget_palette();
        self.sync(cx)?;
        dialogs::report_losses(cx, &self.bench.borrow().document.map().warnings)
    }

    pub fn fit(&self, cx: &mut Context) {
        let (bounds, room) = (self.bench.borrow().document.map().bounds(), panels::free_room(cx));
        let zoom = (room.size() * 0.92 / bounds.size()).min_element().clamp(0.05, 8.0);
        let zoom = if zoom >= 1.0 { zoom.floor() } else { zoom };
        let position = bounds.center() + (cx.stage().size() / 2.0 - room.center()) / zoom;
        let camera = cx.camera_mut();
        camera.zoom = zoom;
        camera.set_position(position);
        camera.cut();
    }

    /// Brings the scene up to date: cell by cell if that is all that has changed.
    fn sync(&mut self, cx: &mut Context) -> Result<()> {
        let bench = &mut *self.bench.borrow_mut();
        if std::mem::take(&mut bench.document.canvas.have_files_changed) {
            self.panels.forget_palette();
            bench.marks.clear();
            if let Some(floor) = Floor::of(&bench.document) {
                // A broken file is told of when its form is opened, and the map can still be edited.
                bench.marks = floor.marks(&mut bench.document, cx.assets()).unwrap_or_default();
            }
        }
        let canvas = &mut bench.document.canvas;
        let (cells, leaves) = (std::mem::take(&mut canvas.changed_cells), canvas.map.leaves());
        if std::mem::take(&mut canvas.is_reshaped) {
            self.shown = cx.update_map(self.shown.root, &canvas.map)?;
            cx.set_background(
                canvas.map.background.unwrap_or(Color::hex(0x14101f)).with_alpha(1.0),
            );
            bench.layer = bench.layer.min(leaves.len().saturating_sub(1));
        } else {
            for (layer, cell) in cells {
                let Ok(tiles) = cx.kind_mut::<TileLayer>(self.shown.layers[layer]) else {
                    continue;
                };
                match ink_at(&leaves[layer].0.content, cell) {
                    Ink::Tile(tile) => tiles.set(cell, tile)?,
                    _ => tiles.erase(cell)?,
                }
            }
        }
        cx.entity_mut(self.gizmos)?.visible = self.walker.is_none();
        self.panels.update(cx, bench, self.walker.is_some())
    }

    fn handle(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        let (mut bench, screen) = (self.bench.borrow_mut(), event.screen_position);
        let is_primary =
            event.button == Some(PointerButton::Primary) && !cx.input().key_held(Key::Space);
        let camera = cx.camera_mut();
        let point = camera.screen_to_world(screen);
        bench.reach = 8.0 / camera.zoom;
        let offset = bench.document.layer(bench.layer).map_or(Vec2::ZERO, |(_, offset)| offset);
        match event.phase {
            PointerPhase::Wheel => {
                camera.zoom = (camera.zoom * 1.25_f32.powf(event.delta.y)).clamp(0.05, 16.0);
                camera.set_position(camera.position() + point - camera.screen_to_world(screen));
                camera.cut();
            }
            PointerPhase::Down if !is_primary => self.panning = Some(screen),
            PointerPhase::Down => match &self.walker {
                Some(walker) => walker.drop_at(cx, point)?,
                None if matches!(bench.tool, Tool::Events | Tool::Play) => {
                    Order::Cell(bench.document.map().grid.cell_at(point)).send(cx)?
                }
                None => bench.move_to(point - offset).and_then(|()| bench.press())?,
            },
            PointerPhase::Move => match &mut self.panning {
                Some(last) => camera.set_position(
                    camera.position() + (std::mem::replace(last, screen) - screen) / camera.zoom,
                ),
                None => bench.move_to(point - offset)?,
            },
            PointerPhase::Up | PointerPhase::Cancel if self.panning.take().is_none() => {
                bench.release()?
            }
            _ => {}
        }
        Ok(())
    }
}

impl Screen for Editor {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if self.bench.borrow().drag.is_none() {
            crate::orders::from_keys(cx).into_iter().try_for_each(|order| order.send(cx))?;
        }
        let mut has_changed = false;
        while let Some(order) = self.orders.pop() {
            has_changed = true;
            self.carry_out(cx, order.into_inner()).or_else(|error| self.error(cx, error))?;
        }
        let may_tell = !dialogs::is_open(cx);
        let ended = self.trials.extract_if(.., |trial| may_tell && trial.has_ended());
        if let Some(complaint) = ended.filter_map(Trial::complaint).last() {
            dialogs::inform(cx, "dialog.game_failed", &complaint)?;
        }
        let (way, dt) = (cx.input().direction(), cx.dt());
        match &self.walker {
            Some(walker) => walker.tick(cx, way)?,
            None if way != Vec2::ZERO => {
                let camera = cx.camera_mut();
                camera.set_position(camera.position() + way * 700.0 * dt / camera.zoom);
            }
            None => {}
        }
        if has_changed { self.sync(cx) } else { Ok(()) }
    }

    fn pointer(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        if event.phase == PointerPhase::Down {
            cx.clear_focus();
        }
        self.handle(cx, event).or_else(|error| self.error(cx, error))?;
        self.sync(cx)
    }

    fn close_requested(&mut self, cx: &mut Context) -> Result<()> {
        Order::Quit.send(cx)
    }

    /// Nothing that goes wrong may lose the map.
    fn error(&mut self, cx: &mut Context, error: Error) -> Result<()> {
        match error {
            Error::File { .. } if !dialogs::is_open(cx) => {
                dialogs::inform(cx, "dialog.failed", &error.to_string())
            }
            _ => cx.toast(words::explain(cx, &error)).map(drop),
        }
    }
}
