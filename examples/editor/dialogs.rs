//! The windows that ask for something, one at a time.

use std::path::{Path, PathBuf};

use proscenium::map::{Content, GridShape, MapLayer, Prop};
use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::document::absolute;
use crate::editor::ASSETS;
use crate::orders::{LAYER_KINDS, Order};

/// A file dialog's title, and the extensions that it lists.
type Purpose = (&'static str, &'static [&'static str]);

pub const OPEN: Purpose = ("Open a map", &["toml", "tmx", "tmj", "json"]);
pub const SAVE: Purpose = ("Save the map", &["toml"]);
pub const LIBRARY: Purpose = ("Add a library", &["toml"]);
pub const PICTURE: Purpose = ("Add a picture", &["png", "jpg", "jpeg"]);

struct Current(EntityId);

pub fn is_open(cx: &Context) -> bool {
    cx.state().is_ok_and(|&Current(window)| cx.is_open(window))
}

fn close(cx: &mut Context) -> Result<()> {
    cx.state().map(|&Current(window)| window).map_or(Ok(()), |window| cx.close(window))
}

fn open(
    cx: &mut Context,
    title: &str,
    content: Element,
    buttons: impl IntoIterator<Item = Element>,
) -> Result<()> {
    close(cx)?;
    let buttons = Element::row().gap(6.0).justify(Align::End).children(buttons);
    let content = Element::column()
        .gap(10.0)
        .padding(8.0)
        .child(Label::new(title).text_size(20.0).bold().tone(Tone::Accent))
        .child(content);
    let content = content.child(buttons.child(Button::new("Back").named("Back").on_press(close)));
    let window = Window::new(content).width(620.0).modal().backdrop(Color::BLACK.with_alpha(0.45));
    let window = cx.open(window.opening(Opening::Instant))?;
    cx.listen_at(
        window,
        |cx, event: &mut Message<UiEvent>| {
            if **event == UiEvent::Cancelled { close(cx) } else { Ok(()) }
        },
    );
    cx.set_state(Current(window));
    Ok(())
}

/// A button that closes the dialog and gives an order.
fn answer(text: &str, order: Order) -> Element {
    Button::new(text)
        .named(format!("answer {text}"))
        .on_press(move |cx| close(cx).and_then(|()| order.clone().send(cx)))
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
    if warnings.is_empty() {
        Ok(())
    } else {
        inform(cx, "Not all of this map could be kept", &warnings.join("\n"))
    }
}

pub fn ask_to_save(cx: &mut Context) -> Result<()> {
    let answers = [answer("Save", Order::Save), answer("Discard", Order::Discard)];
    open(
        cx,
        "Save your changes?",
        Label::new("This map has changes that are not saved.").into_element(),
        answers,
    )
}

pub fn add_layer(cx: &mut Context) -> Result<()> {
    let about = [
        "a grid of tiles and autotiled terrain",
        "whole pictures, such as a painted ground",
        "small pictures that lie flat",
        "things that stand up, sorted with the actors",
        "what blocks whom",
        "places that send messages",
        "an empty layer for the game's own data",
    ];
    let rows = LAYER_KINDS.into_iter().zip(about).map(|(kind, about)| {
        Element::row()
            .gap(10.0)
            .align(Align::Center)
            .child(answer(kind, Order::AddLayer(kind)).width(100.0))
            .child(Label::new(about))
    });
    open(cx, "Add a layer", Element::column().gap(4.0).children(rows), [])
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
            let question = Label::new(Phrase::plain(format!("{} exists already.", path.display())));
            open(cx, "Replace it?", question.into_element(), [answer("Replace", order(path))])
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
        (TextField::new("").placeholder("A name or a path").named("file"), submit.clone());
    let content = Element::column()
        .gap(6.0)
        .child(place.shrink_to_fit())
        .child(field.on_event(move |cx, event| {
            if matches!(**event, UiEvent::Submitted(_)) { on_enter(cx) } else { Ok(()) }
        }))
        .child(menu.on_event(move |cx, event| {
            if let UiEvent::Chosen(index) = **event { go(cx, paths[index].clone()) } else { Ok(()) }
        }));
    open(cx, purpose.0, content, [Button::new("OK").on_press(submit)])
}

pub fn new_map(cx: &mut Context) -> Result<()> {
    let library = format!("{ASSETS}/tower/dawn/library.toml");
    let fields =
        [("Cells", "20 x 15"), ("Cell size", "16 x 16"), ("Library", &library), ("Painting", "")]
            .map(|(name, text)| {
                let field = TextField::new(text)
                    .placeholder("The path of a picture, for a painted map")
                    .grow()
                    .named(name);
                Element::row().align(Align::Center).child(Label::new(name).width(90.0)).child(field)
            });
    let content = Element::column()
        .gap(6.0)
        .children(fields)
        .child(Checkbox::new("Isometric", false).named("Isometric"));
    let create = Button::new("Create").named("Create").on_press(|cx| match described_map(cx) {
        Ok(map) => close(cx).and_then(|()| Order::Create(map.into()).send(cx)),
        Err(error) => cx.toast(Phrase::plain(error)).map(drop),
    });
    open(cx, "New map", content, [create])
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
            _ => Err(Error::other(format!("{name} needs two whole numbers, such as 20 x 15."))),
        }
    };
    let is_isometric =
        cx.widget::<Checkbox>(cx.ui_scene().find("Isometric").ok_or(Error::StaleId)?)?.checked;
    let grid = Grid::new(
        if is_isometric { GridShape::Isometric } else { GridShape::Orthogonal },
        pair("Cell size")?.as_vec2(),
    );
    let (mut map, library, painting) =
        (Map::new(grid, pair("Cells")?), typed(cx, "Library")?, typed(cx, "Painting")?);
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
