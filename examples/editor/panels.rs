//! The toolbar, the layers, the palette and the status line. Each is made again only when what it
//! shows has changed.

use std::collections::BTreeMap;
use std::rc::Rc;

use proscenium::map::{Art, Content, Region};
use proscenium::prelude::*;
use proscenium::ui::{Edges, Opening};

use crate::dialogs::{self, text_button};
use crate::draft::label;
use crate::orders::{Order, TOOLS, TOWER_TOOLS};
use crate::tools::{Tool, Workbench};
use crate::tower::{Floor, TABLES, Topic};
use crate::words;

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

/// Its hint has the same key as its text, after `about.`.
fn toggle(key: &str, shortcut: &str, is_on: bool, order: Order) -> Element {
    let about = Phrase::key(format!("about.{key}"));
    let hint = Phrase::from("{about}  {keys}").with_phrase("about", about).with("keys", shortcut);
    let button = Button::new(Phrase::key(key)).selected(is_on).tooltip(hint);
    button.on_press(move |cx| order.clone().send(cx))
}

fn button(key: &str, shortcut: &str, order: Order) -> Element {
    toggle(key, shortcut, false, order)
}

fn tool_button(bench: &Workbench, tool: Tool, shortcut: &str) -> Element {
    toggle(&tool.key(), shortcut, tool == bench.tool, Order::Tool(tool))
}

fn heading(key: &str) -> Label {
    Label::new(Phrase::key(key)).tone(Tone::Accent).bold()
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
            .map_or(words::plain_text(cx, "untitled").into(), |it| it.to_string_lossy());
        let star = if undo.is_changed() { " *" } else { "" };
        cx.set_title(format!("{file}{star} - {}", words::plain_text(cx, "title")));
        if bench.drag.is_none() {
            let tools = (
                bench.tool,
                bench.shows_grid,
                bench.snaps,
                is_walking,
                undo.undo_name(),
                undo.redo_name(),
            );
            let keys = TOOLS.map(|(_, key)| cx.binding_name(key));
            let facts = format!("{tools:?}{keys:?}");
            self.show(cx, "toolbar", facts, || toolbar(bench, &keys, is_walking))?;
            let layers: Vec<_> =
                document.map().leaves().iter().map(|(it, _)| (&it.name, it.visible)).collect();
            let tower_tools = Floor::of(document)
                .map(|_| TOWER_TOOLS.map(|(tool, key)| (tool, cx.binding_name(key))));
            let language = words::other_language(cx);
            let tool = tower_tools.as_ref().map(|tools| (tools, bench.tool));
            let facts = format!("{:?}", (layers, bench.layer, &bench.locked, tool, language));
            let tower = tower_tools.map(|tools| tower_buttons(bench, tools));
            self.show(cx, "layers", facts, || layer_list(bench, tower, language))?;
            self.update_side(cx, bench)?;
        }
        let (size, cell, zoom) = (document.map().area.size, bench.cell(), cx.camera().zoom * 100.0);
        let hint = if is_walking { "walking".into() } else { bench.tool.key() };
        let status = Phrase::key("status")
            .with("size", format!("{} x {}", size.x, size.y))
            .with("cell", format!("{}, {}", cell.x, cell.y))
            .with("zoom", format!("{zoom:.0}"))
            .with_phrase("hint", Phrase::key(format!("about.{hint}")));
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
                let name = bench.art.as_ref().map(|art| Phrase::plain(art.id()));
                let name = name.unwrap_or_else(|| Phrase::key("panel.nothing_chosen"));
                cx.widget_mut::<Label>(cx.find_in(window, "chosen")?)?.set_text(name);
                cx.set_enabled(cx.find_in(window, "properties")?, bench.prop().is_some())?;
                cx.set_enabled(cx.find_in(window, "share")?, bench.prop().is_some())?;
                let shelf = cx.find_in(window, "shelf")?;
                if is_new || cx.entity(shelf)?.data() != Some(&self.search) {
                    cx.entity_mut(shelf)?.set_data(self.search.clone());
                    if let Ok(old) = cx.find_in(shelf, "swatches") {
                        cx.remove(old);
                    }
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
    let undo = &bench.document.undo;
    let step = |key: &str, name: Option<&str>, shortcut: &str, order: Order| {
        let what = Phrase::key(name.filter(|it| !it.is_empty()).unwrap_or("step.any"));
        let hint =
            Phrase::key(format!("about.{key}")).with_phrase("step", what).with("keys", shortcut);
        let button = text_button(key).tooltip(hint).enabled(name.is_some());
        button.on_press(move |cx| order.clone().send(cx))
    };
    let tools = TOOLS.map(|(tool, _)| tool_button(bench, tool, &keys[tool as usize]));
    let row = Element::row()
        .gap(4.0)
        .child(button("button.new", "Ctrl+N", Order::New))
        .child(button("button.open", "Ctrl+O", Order::Open))
        .child(button("button.save", "Ctrl+S", Order::Save))
        .child(button("button.save_as", "Ctrl+Shift+S", Order::SaveAs))
        .child(step("button.undo", undo.undo_name(), "Ctrl+Z", Order::Undo))
        .child(step("button.redo", undo.redo_name(), "Ctrl+Y", Order::Redo))
        .child(Element::spacer())
        .children(tools)
        .child(Element::spacer())
        .child(toggle("button.grid", "G", bench.shows_grid, Order::Grid))
        .child(toggle("button.snap", "N", bench.snaps, Order::Snap))
        .child(button("button.fit", "Home", Order::Fit))
        .child(toggle("button.walk", "W", is_walking, Order::Walk));
    Window::new(row).place(Place::TOP).fill_width().margin(3.0)
}

/// `tools` has the name of each one's key.
fn tower_buttons(bench: &Workbench, tools: [(Tool, String); 2]) -> Element {
    let tools = tools.map(|(tool, key)| tool_button(bench, tool, &key));
    let tables = TABLES
        .map(|table| button(&format!("table.{table}"), "", Order::Topic(Topic::Whole(table))));
    let new_floor = button("button.new_floor", "", Order::NewFloor).span(2);
    let buttons = Element::grid(2).gap(4.0).children(tools).children(tables).child(new_floor);
    Element::column().gap(6.0).child(heading("panel.tower")).child(buttons)
}

fn layer_list(
    bench: &Workbench,
    tower: Option<Element>,
    (code, language): (&'static str, &str),
) -> Window {
    let leaves = bench.document.map().leaves();
    let rows = leaves.iter().enumerate().rev().map(|(index, (layer, _))| {
        let switch = |is_on, name: &str, order: fn(usize, bool) -> Order| {
            Checkbox::new("", is_on)
                .named(format!("{name} {}", layer.name))
                .tooltip(Phrase::key(format!("panel.{name}")))
                .on_event(move |cx, event| match **event {
                    UiEvent::Toggled(is_on) => order(index, is_on).send(cx),
                    _ => Ok(()),
                })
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
        row.child(switch(layer.visible, "show", Order::Show)).child(switch(
            bench.locked.contains(&layer.name),
            "lock",
            Order::Lock,
        ))
    });
    let name = TextField::new(leaves.get(bench.layer).map_or("", |(layer, _)| &layer.name))
        .tooltip(Phrase::key("panel.rename"));
    let buttons = Element::row()
        .gap(4.0)
        .child(
            text_button("button.add")
                .tooltip(Phrase::key("about.button.add"))
                .on_press(dialogs::add_layer),
        )
        .child(button("button.remove", "", Order::RemoveLayer))
        .child(button("button.up", "", Order::RaiseLayer(1)))
        .child(button("button.down", "", Order::RaiseLayer(-1)));
    let content = Element::column()
        .gap(6.0)
        .child(
            Element::row()
                .child(heading("panel.layers").grow())
                .child(Label::new(Phrase::key("panel.columns")).tone(Tone::Muted).text_size(13.0)),
        )
        .child(
            ScrollArea::new(Element::column().gap(3.0).padding(2.0).children(rows))
                .height(60.0)
                .grow(),
        )
        .children(tower)
        .child(Button::new(language).on_press(move |cx| Order::Language(code).send(cx)))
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
    let search = TextField::new("")
        .placeholder(Phrase::key("panel.search"))
        .named("search")
        .on_event(|cx, event| match &**event {
            UiEvent::Edited(text) => Order::Search(text.clone()).send(cx),
            _ => Ok(()),
        });
    let add = |key: &str, purpose, order| {
        text_button(key).grow().on_press(move |cx| dialogs::choose_file(cx, purpose, None, order))
    };
    Element::column()
        .child(
            Element::row()
                .gap(8.0)
                .child(heading("panel.palette"))
                .child(Label::new("").shrink_to_fit().grow().named("chosen")),
        )
        .child(search)
        .child(Element::column().grow().named("shelf"))
        .child(button("button.properties", "", Order::Properties).named("properties"))
        .child(button("button.share", "", Order::ShareDepthLine).named("share"))
        .child(Element::row().child(add(
            "button.import",
            dialogs::SHEET,
            Order::Sheet as fn(_) -> _,
        )))
        .child(
            Element::row()
                .gap(4.0)
                .child(add("step.add_library", dialogs::LIBRARY, Order::AddLibrary))
                .child(add("step.add_picture", dialogs::PICTURE, Order::AddPicture)),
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
        let key = ["walkers", "ground", "air"].get(bit).unwrap_or(&"own");
        let name = Phrase::key(format!("mask.{key}")).with("flag", 1 << bit);
        Checkbox::new(name, flags.0 >> bit & 1 == 1).on_event(move |cx, event| match **event {
            UiEvent::Toggled(_) => Order::Flags(Blocks(flags.0 ^ 1 << bit)).send(cx),
            _ => Ok(()),
        })
    });
    Element::column().child(heading("mask.title")).children(boxes)
}

fn region_form(region: Option<&Region>) -> Element {
    let form = Element::column().child(heading("step.region"));
    let Some(region) = region.cloned() else {
        let help = Phrase::key("panel.region_help");
        return form.child(Label::new(help).tone(Tone::Muted));
    };
    let fields = [
        ("id", region.id.clone()),
        ("type", region.kind.clone()),
        ("data", region.data.to_string()),
    ];
    let fields = fields.iter().flat_map(|(name, text)| {
        [
            Label::new(label(name)).tone(Tone::Muted).into_element(),
            TextField::new(text).named(*name),
        ]
    });
    let form = form
        .children(fields)
        .child(Label::new(Phrase::key("panel.region_data")).tone(Tone::Muted).text_size(13.0));
    form.child(text_button("panel.apply")).on_event(move |cx, event| {
        if !matches!(**event, UiEvent::Pressed | UiEvent::Submitted(_)) {
            return Ok(());
        }
        let mut region = region.clone();
        region.id = dialogs::typed(cx, "id")?;
        region.kind = dialogs::typed(cx, "type")?;
        match dialogs::typed(cx, "data")?.parse() {
            Ok(data) => region.data = data,
            Err(error) => return cx.toast(Phrase::plain(error)).map(drop),
        }
        Order::Region(region).send(cx)
    })
}
