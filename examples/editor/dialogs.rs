//! The windows that ask for something, one at a time.

use std::path::{Path, PathBuf};

use proscenium::map::{Content, GridShape, MapLayer, Prop};
use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::document::absolute;
use crate::draft::label;
use crate::editor::ASSETS;
use crate::layers::LAYER_KINDS;
use crate::orders::Order;
use crate::tower::Topic;

/// The key of a file dialog's title, and the extensions that it lists.
type Purpose = (&'static str, &'static [&'static str]);

pub const OPEN: Purpose = ("dialog.open", &["toml", "tmx", "tmj", "json"]);
pub const SAVE: Purpose = ("dialog.save", &["toml"]);
pub const LIBRARY: Purpose = ("dialog.library", &["toml"]);
pub const PICTURE: Purpose = ("dialog.picture", &["png", "jpg", "jpeg"]);
pub const SHEET: Purpose = ("dialog.sheet", PICTURE.1);

/// The folder that the file dialog may not leave. What a folder lists is not recorded, so a
/// play-tester that strayed into one that changes would find that the editor does not replay.
pub struct Within(pub Option<PathBuf>);

struct Current(EntityId);

pub fn current(cx: &Context) -> Option<EntityId> {
    cx.state().ok().map(|&Current(window)| window).filter(|&window| cx.is_open(window))
}

pub fn is_open(cx: &Context) -> bool {
    current(cx).is_some()
}

pub fn close(cx: &mut Context) -> Result<()> {
    current(cx).map_or(Ok(()), |window| cx.close(window))
}

/// Opens a dialog in place of any other. `cancel` is what Escape does.
pub fn show(
    cx: &mut Context,
    title: Phrase,
    content: Element,
    buttons: impl IntoIterator<Item = Element>,
    cancel: fn(&mut Context) -> Result<()>,
) -> Result<()> {
    close(cx)?;
    let content = Element::column()
        .gap(10.0)
        .padding(8.0)
        .child(Label::new(title).text_size(20.0).bold().tone(Tone::Accent))
        .child(content)
        .child(Element::row().gap(6.0).justify(Align::End).children(buttons));
    let window = Window::new(content).width(620.0).modal().backdrop(Color::BLACK.with_alpha(0.45));
    let window = cx.open(window.opening(Opening::Instant))?;
    cx.listen_at(window, move |cx, event: &mut Message<UiEvent>| match **event {
        UiEvent::Cancelled => cancel(cx),
        _ => Ok(()),
    });
    cx.set_state(Current(window));
    Ok(())
}

/// Shows a dialog that has a button to leave it by.
fn open(
    cx: &mut Context,
    title: &str,
    content: Element,
    buttons: impl IntoIterator<Item = Element>,
) -> Result<()> {
    let back = text_button("dialog.back").on_press(close);
    show(cx, Phrase::key(title), content, buttons.into_iter().chain([back]), close)
}

pub fn text_button(key: &str) -> Element {
    Button::new(Phrase::key(key)).into_element()
}

/// A button that closes the dialog and gives an order.
fn answer(text: impl Into<Phrase>, order: Order) -> Element {
    Button::new(text).on_press(move |cx| close(cx).and_then(|()| order.clone().send(cx)))
}

/// The text of the field with a name.
pub fn typed(cx: &Context, name: &str) -> Result<String> {
    let field = cx.ui_scene().find(name).ok_or(Error::StaleId)?;
    Ok(cx.widget::<TextField>(field)?.text().trim().into())
}

pub fn inform(cx: &mut Context, title: &str, text: &str) -> Result<()> {
    open(
        cx,
        title,
        ScrollArea::new(Label::new(Phrase::plain(text)).named("report")).height(160.0),
        [],
    )
}

pub fn report_losses(cx: &mut Context, warnings: &[String]) -> Result<()> {
    if warnings.is_empty() { Ok(()) } else { inform(cx, "dialog.losses", &warnings.join("\n")) }
}

pub fn ask_to_save(cx: &mut Context) -> Result<()> {
    let answers = [
        answer(Phrase::key("button.save"), Order::SaveFirst),
        answer(Phrase::key("dialog.discard"), Order::Discard),
    ];
    open(
        cx,
        "dialog.unsaved",
        Label::new(Phrase::key("dialog.unsaved_why")).into_element(),
        answers,
    )
}

pub fn add_layer(cx: &mut Context) -> Result<()> {
    let rows = LAYER_KINDS.map(|kind| {
        Element::row()
            .gap(10.0)
            .align(Align::Center)
            .child(answer(Phrase::key(format!("layer.{kind}")), Order::AddLayer(kind)).width(100.0))
            .child(Label::new(Phrase::key(format!("about.layer.{kind}"))))
    });
    open(cx, "dialog.add_layer", Element::column().gap(4.0).children(rows), [])
}

/// What there is at a cell of a tower's floor.
pub fn choose_topic(cx: &mut Context, cell: IVec2, topics: Vec<(Phrase, Topic)>) -> Result<()> {
    let rows = topics.into_iter().map(|(text, topic)| answer(text, Order::Topic(topic)));
    let title = Phrase::key("cell.title").with("x", cell.x).with("y", cell.y);
    let back = text_button("dialog.back").on_press(close);
    show(cx, title, Element::column().gap(4.0).children(rows), [back], close)
}

pub fn choose_file(
    cx: &mut Context,
    purpose: Purpose,
    near: Option<&Path>,
    order: fn(PathBuf) -> Order,
) -> Result<()> {
    browse(cx, purpose, absolute(near.and_then(Path::parent).unwrap_or(".".as_ref()))?, order)
}

fn browse(
    cx: &mut Context,
    purpose: Purpose,
    folder: PathBuf,
    order: fn(PathBuf) -> Order,
) -> Result<()> {
    let folder = match cx.state() {
        Ok(Within(Some(top))) if !folder.starts_with(top) => top.clone(),
        _ => folder,
    };
    let is_wanted = |path: &PathBuf| {
        path.is_dir()
            || path
                .extension()
                .is_some_and(|it| purpose.1.iter().any(|known| it.eq_ignore_ascii_case(known)))
    };
    let mut paths: Vec<_> = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(is_wanted)
        .collect();
    paths.sort_by_cached_key(|path| (!path.is_dir(), path.clone()));
    let name = |path: &PathBuf| {
        format!(
            "{}{}",
            path.file_name().unwrap_or_default().display(),
            if path.is_dir() { "/" } else { "" }
        )
    };
    let entries = ["../".into()].into_iter().chain(paths.iter().map(name)).map(Phrase::plain);
    let (menu, place) = (
        Menu::new(entries).max_rows(11).height(330.0),
        Label::new(Phrase::plain(folder.display())).tone(Tone::Muted),
    );
    paths.insert(0, folder.parent().unwrap_or(&folder).into());

    let go = move |cx: &mut Context, path: PathBuf| match path {
        _ if path.is_dir() => browse(cx, purpose, path, order),
        _ if purpose == SAVE && path.exists() => {
            let question =
                Label::new(Phrase::key("dialog.exists_why").with("path", path.display()));
            open(
                cx,
                "dialog.exists",
                question.into_element(),
                [answer(Phrase::key("dialog.replace"), order(path))],
            )
        }
        _ => close(cx).and_then(|()| order(path).send(cx)),
    };
    let submit = move |cx: &mut Context| {
        let mut path = folder.join(typed(cx, "file")?.trim_matches('"'));
        if purpose == SAVE && !path.is_dir() && path.extension().is_none() {
            path.set_extension("toml");
        }
        go(cx, path)
    };
    let (field, on_enter) =
        (TextField::new("").placeholder(Phrase::key("hint.file")).named("file"), submit.clone());
    let content = Element::column()
        .gap(6.0)
        .child(place.shrink_to_fit())
        .child(field.on_event(move |cx, event| {
            if matches!(**event, UiEvent::Submitted(_)) { on_enter(cx) } else { Ok(()) }
        }))
        .child(menu.on_event(move |cx, event| {
            if let UiEvent::Chosen(index) = **event { go(cx, paths[index].clone()) } else { Ok(()) }
        }));
    open(cx, purpose.0, content, [text_button("dialog.ok").on_press(submit)])
}

pub fn new_map(cx: &mut Context) -> Result<()> {
    let library = format!("{ASSETS}/tower/dawn/library.toml");
    let fields =
        [("cells", "20 x 15"), ("size", "16 x 16"), ("library", &library), ("painting", "")].map(
            |(name, text)| {
                let field = TextField::new(text)
                    .placeholder(Phrase::key("hint.painting"))
                    .grow()
                    .named(name);
                Element::row()
                    .align(Align::Center)
                    .child(Label::new(label(name)).width(90.0))
                    .child(field)
            },
        );
    let content = Element::column()
        .gap(6.0)
        .children(fields)
        .child(Checkbox::new(label("isometric"), false).named("isometric"));
    let create = text_button("dialog.create").on_press(|cx| match described_map(cx) {
        Ok(map) => close(cx).and_then(|()| Order::Create(map.into()).send(cx)),
        Err(error) => cx.toast(crate::words::explain(cx, &error)).map(drop),
    });
    let tower = answer(Phrase::key("dialog.new_floor"), Order::AskForFloor);
    open(cx, "dialog.new", content, [tower, Element::spacer(), create])
}

/// A painted map takes its number of cells from its picture.
fn described_map(cx: &Context) -> Result<Map> {
    let pair = |name: &str| {
        let text = typed(cx, name)?;
        let numbers: Vec<_> = text
            .split(['x', 'X', '×', ',', ' '])
            .filter(|it| !it.is_empty())
            .map(|it| it.parse().ok())
            .collect();
        match numbers[..] {
            [Some(x @ 1..), Some(y @ 1..)] => Ok(uvec2(x, y)),
            _ => Err(Error::other("error.map_size")),
        }
    };
    let is_isometric =
        cx.widget::<Checkbox>(cx.ui_scene().find("isometric").ok_or(Error::StaleId)?)?.checked;
    let grid = Grid::new(
        if is_isometric { GridShape::Isometric } else { GridShape::Orthogonal },
        pair("size")?.as_vec2(),
    );
    let (mut map, library, painting) =
        (Map::new(grid, pair("cells")?), typed(cx, "library")?, typed(cx, "painting")?);
    if !library.is_empty() {
        map.add_library(cx.assets(), &absolute(library.as_ref())?.to_string_lossy())?;
    }
    let ground = if painting.is_empty() {
        Content::Tiles(TileLayer::new(grid, map.area)?)
    } else {
        let art = map.add_picture(cx.assets(), absolute(painting.as_ref())?)?;
        let cells = (art.size() / grid.tile).ceil().as_uvec2();
        map.area = if is_isometric { UVec2::splat(cells.element_sum()) } else { cells }.into();
        let corner = if is_isometric {
            (grid.bounds(map.area).center() - art.size() / 2.0).round()
        } else {
            Vec2::ZERO
        };
        Content::Cover(vec![Prop::new(art, corner)])
    };
    map.layers.push(MapLayer::new("ground", ground));
    Ok(map)
}
