//! The toolbar, the layers, the palette and the status line. Each is made again only when what it
//! shows has changed.

use std::collections::BTreeMap;
use std::rc::Rc;

use proscenium::map::{Art, Content, Region};
use proscenium::prelude::*;
use proscenium::ui::{Edges, Opening};

use crate::dialogs;
use crate::orders::{Order, TOOLS};
use crate::tools::Workbench;

const WIDTH: f32 = 260.0;
const TOP: f32 = 54.0;
const BOTTOM: f32 = 42.0;
const SWATCH: f32 = 52.0;
const COLUMNS: usize = 4;

/// The part of the screen that the panels leave to the map.
pub fn free_room(cx: &Context) -> Rect {
    let (min, size) = (vec2(WIDTH, TOP), cx.stage().size());
    Rect { min, max: (size - vec2(WIDTH, BOTTOM)).max(min + 100.0) }
}

#[derive(Default)]
pub struct Panels {
    /// Each window, with what it was made from.
    shown: BTreeMap<&'static str, (String, EntityId)>,
    arts: Option<Vec<Art>>,
    search: String,
}

pub fn button(text: &str, hint: &str, order: Order) -> Element {
    Button::new(text).named(text).tooltip(hint).on_press(move |cx| order.clone().send(cx))
}

fn toggle(text: &str, hint: &str, is_on: bool, order: Order) -> Element {
    Button::new(text)
        .selected(is_on)
        .named(text)
        .tooltip(hint)
        .on_press(move |cx| order.clone().send(cx))
}

fn heading(text: impl Into<Phrase>) -> Label {
    Label::new(text).tone(Tone::Accent).bold()
}

impl Panels {
    pub fn forget_palette(&mut self) {
        self.arts = None;
    }

    pub fn search(&mut self, text: String) {
        self.search = text.to_lowercase();
    }

    pub fn update(&mut self, cx: &mut Context, bench: &Workbench, is_walking: bool) -> Result<()> {
        let (document, undo) = (&bench.document, &bench.document.undo);
        let file = document
            .path
            .as_ref()
            .and_then(|path| path.file_name())
            .map_or("Untitled".into(), |it| it.to_string_lossy());
        cx.set_title(format!("{file}{} - Map editor", if undo.is_changed() { " *" } else { "" }));
        if bench.drag.is_none() {
            let tools = (
                bench.tool,
                bench.shows_grid,
                bench.snaps,
                is_walking,
                undo.undo_name(),
                undo.redo_name(),
            );
            let keys = TOOLS.map(|(_, key, _)| cx.binding_name(key));
            let facts = format!("{tools:?}{keys:?}");
            self.show(cx, "toolbar", facts, || toolbar(bench, &keys, is_walking))?;
            let layers: Vec<_> =
                document.map().leaves().iter().map(|(it, _)| (&it.name, it.visible)).collect();
            self.show(cx, "layers", format!("{:?}", (layers, bench.layer, &bench.locked)), || {
                layer_list(bench)
            })?;
            self.update_side(cx, bench)?;
        }
        let (size, cell, zoom) = (document.map().area.size, bench.cell(), cx.camera().zoom * 100.0);
        let hint = if is_walking {
            "Arrows walk, a click moves the hero, and Esc ends"
        } else {
            TOOLS[bench.tool as usize].2
        };
        let status = format!(
            "{} x {} cells    at {}, {}    {zoom:.0}%    {hint}.    The wheel zooms, and the right button pans.",
            size.x, size.y, cell.x, cell.y
        );
        let line = || {
            Window::new(Label::new("").tone(Tone::Muted).max_lines(1).named("status"))
                .place(Place::BOTTOM)
                .fill_width()
                .margin(3.0)
        };
        let window = self.show(cx, "status", String::new(), line)?;
        cx.widget_mut::<Label>(cx.find_in(window, "status")?).map(|label| label.set_text(status))
    }

    fn show(
        &mut self,
        cx: &mut Context,
        name: &'static str,
        facts: String,
        make: impl FnOnce() -> Window,
    ) -> Result<EntityId> {
        if let Some((_, window)) = self.shown.get(name).filter(|(known, _)| *known == facts) {
            return Ok(*window);
        }
        let window = cx.open(make().opening(Opening::Instant))?;
        self.shown
            .insert(name, (facts, window))
            .into_iter()
            .for_each(|(_, old)| _ = cx.remove(old));
        Ok(window)
    }

    /// The panel at the right, which depends on the kind of layer.
    fn update_side(&mut self, cx: &mut Context, bench: &Workbench) -> Result<()> {
        let side = |content: Element| {
            Window::new(content.gap(6.0).grow())
                .place(Place::RIGHT)
                .width(WIDTH - 6.0)
                .fill_height()
                .margin(margins())
        };
        match bench.content() {
            Some(Content::Mask(_)) => self
                .show(cx, "side", format!("{:?}", bench.flags), || side(flags(bench.flags)))
                .map(drop),
            Some(Content::Regions(_)) => self
                .show(cx, "side", format!("{:?}", bench.region()), || {
                    side(region_form(bench.region()))
                })
                .map(drop),
            _ => {
                let is_new = self.arts.is_none();
                let window = self.show(cx, "side", "palette".into(), || side(palette()))?;
                let arts = self.arts.get_or_insert_with(|| bench.document.map().arts(cx.assets()));
                let name = bench.art.as_ref().map_or("Nothing chosen", Art::id);
                cx.widget_mut::<Label>(cx.find_in(window, "chosen")?)?
                    .set_text(Phrase::plain(name));
                let shelf = cx.find_in(window, "shelf")?;
                if is_new || cx.entity(shelf)?.data() != Some(&self.search) {
                    cx.entity_mut(shelf)?.set_data(self.search.clone());
                    cx.find_in(shelf, "swatches").into_iter().for_each(|old| _ = cx.remove(old));
                    let found =
                        arts.iter().filter(|art| art.id().to_lowercase().contains(&self.search));
                    cx.add_widget(
                        shelf,
                        swatches(found.cloned().collect()).grow().named("swatches"),
                    )?;
                }
                Ok(())
            }
        }
    }
}

fn margins() -> Edges {
    Edges { top: TOP, bottom: BOTTOM, ..3.0.into() }
}

/// `keys` names the key of each tool.
fn toolbar(bench: &Workbench, keys: &[String], is_walking: bool) -> Window {
    let step = |verb: &str, name: Option<&str>, keys: &str, order| {
        button(verb, &format!("{verb} {}  {keys}", name.unwrap_or_default().to_lowercase()), order)
            .enabled(name.is_some())
    };
    let tools = TOOLS.map(|(tool, _, hint)| {
        toggle(
            &format!("{tool:?}"),
            &format!("{hint}  {}", keys[tool as usize]),
            tool == bench.tool,
            Order::Tool(tool),
        )
    });
    let row = Element::row()
        .gap(4.0)
        .child(button("New", "Start another map  Ctrl+N", Order::New))
        .child(button("Open", "Open a native or Tiled map  Ctrl+O", Order::Open))
        .child(button("Save", "Save  Ctrl+S", Order::Save))
        .child(button("Save as", "Save under another name  Ctrl+Shift+S", Order::SaveAs))
        .child(step("Undo", bench.document.undo.undo_name(), "Ctrl+Z", Order::Undo))
        .child(step("Redo", bench.document.undo.redo_name(), "Ctrl+Y", Order::Redo))
        .child(Element::spacer())
        .children(tools)
        .child(Element::spacer())
        .child(toggle("Grid", "Show the grid  G", bench.shows_grid, Order::Grid))
        .child(toggle("Snap", "Keep things to the corners of cells  N", bench.snaps, Order::Snap))
        .child(button("Fit", "Show the whole map  Home", Order::Fit))
        .child(toggle("Walk", "Try blocking and depth  W", is_walking, Order::Walk));
    Window::new(row).place(Place::TOP).fill_width().margin(3.0)
}

fn layer_list(bench: &Workbench) -> Window {
    let leaves = bench.document.map().leaves();
    let rows = leaves.iter().enumerate().rev().map(|(index, (layer, _))| {
        let switch = |is_on, name: &str, order: fn(usize, bool) -> Order| {
            Checkbox::new("", is_on).named(format!("{name} {}", layer.name)).tooltip(name).on_event(
                move |cx, event| match **event {
                    UiEvent::Toggled(is_on) => order(index, is_on).send(cx),
                    _ => Ok(()),
                },
            )
        };
        let name = Label::new(Phrase::plain(&layer.name)).shrink_to_fit().width(130.0);
        let choose = Button::new("")
            .selected(index == bench.layer)
            .around(name)
            .grow()
            .named(format!("layer {}", layer.name));
        let row = Element::row()
            .gap(2.0)
            .align(Align::Center)
            .child(choose.on_press(move |cx| Order::Layer(index).send(cx)));
        row.child(switch(layer.visible, "Show", Order::Show)).child(switch(
            bench.locked.contains(&layer.name),
            "Lock",
            Order::Lock,
        ))
    });
    let name = TextField::new(leaves.get(bench.layer).map_or("", |(layer, _)| &layer.name))
        .tooltip("Type a name and press Enter");
    let buttons = Element::row()
        .gap(4.0)
        .child(
            Button::new("Add")
                .named("Add")
                .tooltip("Add a layer on top")
                .on_press(dialogs::add_layer),
        )
        .child(button("Remove", "Remove this layer", Order::RemoveLayer))
        .child(button("Up", "Bring it forward", Order::RaiseLayer(1)))
        .child(button("Down", "Send it back", Order::RaiseLayer(-1)));
    let content = Element::column()
        .gap(6.0)
        .child(
            Element::row()
                .child(heading("Layers").grow())
                .child(Label::new("show  lock").tone(Tone::Muted).text_size(13.0)),
        )
        .child(
            ScrollArea::new(Element::column().gap(3.0).padding(2.0).children(rows))
                .height(60.0)
                .grow(),
        )
        .child(name.on_event(|cx, event| {
            if let UiEvent::Submitted(name) = &**event {
                Order::Rename(name.clone()).send(cx)
            } else {
                Ok(())
            }
        }))
        .child(buttons);
    Window::new(content.grow())
        .place(Place::LEFT)
        .width(WIDTH - 6.0)
        .fill_height()
        .margin(margins())
}

fn palette() -> Element {
    let search =
        TextField::new("").placeholder("Search").named("search").on_event(
            |cx, event| match &**event {
                UiEvent::Edited(text) => Order::Search(text.clone()).send(cx),
                _ => Ok(()),
            },
        );
    let add = |text: &str, purpose, order| {
        Button::new(text)
            .named(text)
            .grow()
            .on_press(move |cx| dialogs::choose_file(cx, purpose, None, order))
    };
    Element::column()
        .child(
            Element::row()
                .gap(8.0)
                .child(heading("Palette"))
                .child(Label::new("").shrink_to_fit().grow().named("chosen")),
        )
        .child(search)
        .child(Element::column().grow().named("shelf"))
        .child(
            Element::row()
                .gap(4.0)
                .child(add("Add library", dialogs::LIBRARY, Order::AddLibrary as fn(_) -> _))
                .child(add("Add picture", dialogs::PICTURE, Order::AddPicture)),
        )
}

/// Only the rows in view are made, so a library may be of any size.
fn swatches(arts: Rc<[Art]>) -> Element {
    let rows = ScrollArea::rows(arts.len().div_ceil(COLUMNS), SWATCH + 3.0, move |row| {
        Element::row().gap(3.0).children(
            arts.iter().skip(row * COLUMNS).take(COLUMNS).cloned().map(|art| {
                let scale = (SWATCH - 4.0) / art.image().size().max_element();
                let image = art.image().with_sampling(if scale >= 1.0 {
                    Sampling::Nearest
                } else {
                    Sampling::Linear
                });
                let picture =
                    Picture::new(image).scale(if scale >= 1.0 { scale.floor() } else { scale });
                let swatch = Button::new("")
                    .around(picture)
                    .padding(0.0)
                    .width(SWATCH)
                    .height(SWATCH)
                    .named(art.id());
                swatch
                    .tooltip(Phrase::plain(art.id()))
                    .on_press(move |cx| Order::Art(art.clone()).send(cx))
            }),
        )
    });
    rows.height(60.0)
}

fn flags(flags: Blocks) -> Element {
    let boxes = (0..8).map(|bit| {
        let name = ["Walkers", "Ground spells", "Air spells"]
            .get(bit)
            .map_or(format!("Own flag {}", 1 << bit), |it| (*it).into());
        Checkbox::new(name.as_str(), flags.0 >> bit & 1 == 1).named(name).on_event(
            move |cx, event| match **event {
                UiEvent::Toggled(_) => Order::Flags(Blocks(flags.0 ^ 1 << bit)).send(cx),
                _ => Ok(()),
            },
        )
    });
    Element::column().child(heading("The brush blocks")).children(boxes)
}

fn region_form(region: Option<&Region>) -> Element {
    let form = Element::column().child(heading("Region"));
    let Some(region) = region.cloned() else {
        let help = "Click its corners with the brush and press Enter, or drag a rectangle. Select one to move or edit it.";
        return form.child(Label::new(help).tone(Tone::Muted));
    };
    let fields = [
        ("id", region.id.clone()),
        ("type", region.kind.clone()),
        ("data", region.data.to_string()),
    ];
    let fields = fields.iter().flat_map(|(name, text)| {
        [Label::new(*name).tone(Tone::Muted).into_element(), TextField::new(text).named(*name)]
    });
    let form = form.children(fields).child(
        Label::new("Data is TOML, such as: to = \"shop\", price = 3")
            .tone(Tone::Muted)
            .text_size(13.0),
    );
    form.child(Button::new("Apply").named("Apply")).on_event(move |cx, event| {
        if !matches!(**event, UiEvent::Pressed | UiEvent::Submitted(_)) {
            return Ok(());
        }
        let mut region = region.clone();
        (region.id, region.kind) = (dialogs::typed(cx, "id")?, dialogs::typed(cx, "type")?);
        match dialogs::typed(cx, "data")?.parse() {
            Ok(data) => region.data = data,
            Err(error) => return cx.toast(Phrase::plain(error)).map(drop),
        }
        Order::Region(region).send(cx)
    })
}
