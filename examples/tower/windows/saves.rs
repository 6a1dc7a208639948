//! The save slots, six to a page.

use std::rc::Rc;

use proscenium::history::write_atomically;
use proscenium::prelude::*;

use super::{close, complain, muted, open, pager};
use crate::kit::{Kit, RED};
use crate::play::{Play, describe};
use crate::rules::State;
use crate::screens::go_to;
use crate::view::Layout;
use crate::view::words::floor_name;

const PER_PAGE: usize = 6;
const PAGES: usize = 1000;
const IS_WEB: bool = cfg!(target_family = "wasm");

/// The page that was last open.
struct Bookmark(usize);

/// While saving, the picture of the board from before the window covered it.
type Mode = Option<Rc<Pixels>>;

pub fn save(cx: &mut Context) -> Result<()> {
    let screen = cx.screenshot()?;
    let scale = screen.size().as_vec2() / cx.stage().size();
    let Rect { min, max } = Layout::of(cx).board;
    let board = screen.cropped(Rect { min: min * scale, max: max * scale })?.shrunk_to(156);
    slots(cx, Some(Rc::new(board)), cx.state().map_or(0, |&Bookmark(page)| page))
}

pub fn load(cx: &mut Context) -> Result<()> {
    slots(cx, None, cx.state().map_or(0, |&Bookmark(page)| page))
}

/// Loads a slot, if it fits this tower.
pub fn resume(cx: &mut Context, slot: &str) -> Result<()> {
    let history = cx.saves().load(slot)?;
    State::new(&Kit::of(cx)?.tower, &history)?;
    cx.restore(history)?;
    go_to(cx, Play::open);
    Ok(())
}

/// Saves now. A file there that cannot be read is kept under another name.
pub fn write_slot(cx: &mut Context, slot: &str, info: &SaveInfo) -> Result<()> {
    let saves = cx.saves();
    match saves.save(slot, cx.history(), info) {
        Err(_) if saves.exists(slot) && saves.load(slot).is_err() => {
            let kept = saves.set_aside(slot)?;
            saves.save(slot, cx.history(), info)?;
            cx.toast(Phrase::key("ui.set_aside").with("path", kept.display())).map(drop)
        }
        outcome => outcome,
    }
}

fn slots(cx: &mut Context, mode: Mode, page: usize) -> Result<()> {
    cx.set_state(Bookmark(page));
    let cards =
        (1..=PER_PAGE).map(|place| card(cx, mode.clone(), page * PER_PAGE + place, place == 1));
    let cards = Element::grid(if Layout::of(cx).is_tall { 2 } else { 3 })
        .gap(8.0)
        .children(cards.collect::<Result<Vec<_>>>()?);
    let (is_saving, turned) = (mode.is_some(), mode.clone());
    let field =
        TextField::new("").placeholder(Phrase::key(if is_saving { "ui.note" } else { "ui.file" }));
    let field = if is_saving { field.max_length(24) } else { field };
    let transfer = Button::new(Phrase::key(if is_saving { "ui.export" } else { "ui.import" }))
        .on_press(move |cx| {
            if is_saving { export(cx) } else { import(cx) }.or_else(|error| complain(cx, &error))
        });
    let mut bottom = Element::row().wrap().gap(8.0).align(Align::Center).justify(Align::Center);
    // A page has no paths to type.
    if is_saving || !IS_WEB {
        bottom = bottom.child(field.width(280.0).grow().named("typed"));
    }
    let bottom = bottom.child(transfer);
    let content = Element::column().gap(8.0).child(cards).child(bottom.child(pager(
        page,
        PAGES,
        move |cx, page| slots(cx, turned.clone(), page),
    )));
    open(cx, Phrase::key(if is_saving { "action.save" } else { "action.load" }), 860.0, content)
        .map(drop)
}

fn card(cx: &Context, mode: Mode, number: usize, is_first: bool) -> Result<Element> {
    let slot = Kit::of(cx)?.slot(number);
    let column = Element::column().gap(2.0).align(Align::Center).height(236.0).width(244.0);
    let line = |text: String| {
        Label::new(text).text_size(16.0).text_align(TextAlign::Center).shrink_to_fit().width(240.0)
    };
    let content = match cx.saves().exists(&slot).then(|| cx.saves().info(&slot)) {
        None => column.justify(Align::Center).child(muted(number.to_string()).text_size(30.0)),
        Some(Err(_)) => {
            column.justify(Align::Center).child(Label::new(Phrase::key("ui.unreadable")).color(RED))
        }
        Some(Ok(info)) => {
            let [floor, hp, atk, def] = ["floor", "hp", "atk", "def"]
                .map(|key| info.get(key).unwrap_or_default().replace('\\', ""));
            let picture = info.thumbnail().map(Image::new).transpose()?;
            column
                .child(line(format!(r"\r[gold]{number}\r  {}", floor_name(cx, &floor))))
                .children(picture.map(|image| Picture::new(image.with_sampling(Sampling::Linear))))
                .child(line(format!(r"\i[hp] {hp}  \i[atk] {atk}  \i[def] {def}")))
                .child(
                    muted(Phrase::plain(info.title()))
                        .text_size(15.0)
                        .shrink_to_fit()
                        .max_width(240.0),
                )
        }
    };
    let button = Button::new("").around(content).named(if is_first { "first" } else { "" });
    Ok(button.on_press(move |cx| {
        let outcome = match &mode {
            Some(picture) => store(cx, &slot, picture),
            None if cx.saves().exists(&slot) => resume(cx, &slot),
            None => Ok(()),
        };
        outcome.or_else(|error| complain(cx, &error))
    }))
}

fn typed(cx: &Context) -> Result<String> {
    let field = cx.ui_scene().find("typed").ok_or(Error::StaleId)?;
    Ok(cx.widget::<TextField>(field)?.text().trim().into())
}

fn store(cx: &mut Context, slot: &str, picture: &Pixels) -> Result<()> {
    let info = describe(State::new(&Kit::of(cx)?.tower, cx.history())?, &typed(cx)?)
        .with_thumbnail(picture)?;
    write_slot(cx, slot, &info)?;
    cx.toast(Phrase::key("ui.saved"))?;
    close(cx)
}

/// Writes the game as it is now, and its route, beside the saves or as downloads.
fn export(cx: &mut Context) -> Result<()> {
    let kit = Kit::of(cx)?;
    let (state, slot) = (State::new(&kit.tower, cx.history())?, kit.slot("export"));
    let folder = cx
        .saves()
        .path()
        .or(IS_WEB.then_some("".as_ref()))
        .ok_or_else(|| Error::other("this game keeps no saves; run it with --data"))?;
    let file = folder
        .join("exported")
        .join(kit.slot(format!("{}-{}.save", state.hero.floor, state.hero.commands)));
    cx.saves().save(&slot, cx.history(), &describe(state, &typed(cx)?))?;
    cx.saves().export(&slot, &file)?;
    write_atomically(file.with_extension("route"), state.route()?.to_string())?;
    if IS_WEB {
        return cx.toast(Phrase::key("ui.saved")).map(drop);
    }
    cx.set_clipboard_text(file.display().to_string());
    open(
        cx,
        Phrase::key("ui.export"),
        820.0,
        Label::new(Phrase::key("ui.exported").with("path", file.display())),
    )
    .map(drop)
}

/// Imports the file whose path was typed, or else asks for one.
fn import(cx: &mut Context) -> Result<()> {
    let path = if IS_WEB { String::new() } else { typed(cx)? };
    if !path.is_empty() {
        return fill_free_slot(cx, |saves, slot| saves.import(path.trim_matches('"'), slot));
    }
    let ask = async |cx: &Script| {
        let Some(file) = cx.pick_file(&["save"]).await? else { return Ok(()) };
        cx.with(move |cx| {
            fill_free_slot(cx, |saves, slot| saves.import_picked(&file, slot))
                .or_else(|error| complain(cx, &error))
        })
    };
    cx.spawn(ask).in_background();
    Ok(())
}

/// Has `fill` write the first free slot, and shows its page.
fn fill_free_slot(cx: &mut Context, fill: impl FnOnce(&Saves, &str) -> Result<()>) -> Result<()> {
    let kit = Kit::of(cx)?;
    let free = (0..PAGES * PER_PAGE).find(|index| !cx.saves().exists(&kit.slot(index + 1)));
    let free = free.ok_or_else(|| Error::other("every slot is taken"))?;
    fill(cx.saves(), &kit.slot(free + 1))?;
    slots(cx, None, free / PER_PAGE)
}
