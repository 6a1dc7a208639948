//! The save slots, six to a page.

use std::rc::Rc;

use proscenium::prelude::*;

use super::transfer::{IS_WEB, export, import};
use super::{
    Entry, close, complain, confirm, muted, on_turning, open, pager, resume, tell_of_kept_file,
};
use crate::kit::{GREEN, Kit, RED};
use crate::rules::State;
use crate::slots;
use crate::view::Layout;
use crate::view::words::floor_name;

const PER_PAGE: usize = 6;
const PAGES: usize = 1000;

/// The page that was last open.
struct Bookmark(usize);

/// While saving, the picture of the board from before the window covered it.
type Mode = Option<Rc<Pixels>>;

pub fn save(cx: &mut Context) -> Result<()> {
    let screen = cx.screenshot()?;
    let scale = screen.size().as_vec2() / cx.stage().size();
    let Rect { min, max } = Layout::of(cx).board;
    let board = screen.cropped(Rect { min: min * scale, max: max * scale })?.shrunk_to(156);
    page_of(cx, Some(Rc::new(board)), cx.state().map_or(0, |&Bookmark(page)| page))
}

pub fn load(cx: &mut Context) -> Result<()> {
    page_of(cx, None, cx.state().map_or(0, |&Bookmark(page)| page))
}

fn page_of(cx: &mut Context, mode: Mode, page: usize) -> Result<()> {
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
    let field = field.on_event(move |cx, event| match &**event {
        UiEvent::Submitted(path) if !is_saving => {
            import(cx, path.trim()).or_else(|error| complain(cx, &error))
        }
        _ => Ok(()),
    });
    let transfer = Button::new(Phrase::key(if is_saving { "ui.export" } else { "ui.import" }))
        .on_press(move |cx| {
            let typed = typed(cx);
            if is_saving { export(cx, &typed) } else { import(cx, &typed) }
                .or_else(|error| complain(cx, &error))
        });
    let mut bottom = Element::row().wrap().gap(8.0).align(Align::Center).justify(Align::Center);
    // A page has no paths to type.
    if is_saving || !IS_WEB {
        bottom = bottom.child(field.width(280.0).grow().named("typed"));
    }
    let bottom = bottom.child(transfer);
    let pager = pager(page, PAGES, move |cx, page| page_of(cx, turned.clone(), page));
    let content = Element::column().gap(8.0).child(cards).child(bottom.child(pager));
    // The two windows must not be taken for each other.
    let title = if is_saving { r"\i[save] \r[red]{title}" } else { r"\i[load] \r[green]{title}" };
    let title = Phrase::from(title).with_phrase(
        "title",
        Phrase::key(if is_saving { "ui.save_where" } else { "ui.load_which" }),
    );
    open(cx, title, 860.0, content)?;
    on_turning(cx, move |cx| page_of(cx, mode.clone(), page))
}

fn card(cx: &Context, mode: Mode, number: usize, is_first: bool) -> Result<Element> {
    let slot = Kit::of(cx)?.slot(number);
    let column = Element::column().gap(2.0).align(Align::Center).height(236.0).width(244.0);
    let line = |text: String| {
        Label::new(text).text_size(16.0).text_align(TextAlign::Center).shrink_to_fit().width(240.0)
    };
    let content = match cx.saves().exists(&slot).then(|| cx.saves().info(&slot)) {
        None => {
            let hint = mode.is_some().then(|| muted(Phrase::key("ui.save_here")).color(GREEN));
            column
                .justify(Align::Center)
                .child(muted(number.to_string()).text_size(30.0))
                .children(hint)
        }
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
    let is_used = cx.saves().exists(&slot);
    let back = move |mode: Mode| {
        move |cx: &mut Context| page_of(cx, mode.clone(), (number - 1) / PER_PAGE)
    };
    let (kept, return_to) = (mode.clone(), mode.clone());
    let delete = Button::new("")
        .around(Kit::of(cx)?.picture("close", 20.0))
        .tooltip(Phrase::key("ui.delete"));
    let delete =
        delete.align_self(Align::Start).named(format!("delete {number}")).on_press(move |cx| {
            let (slot, done) = (slot.clone(), back(kept.clone()));
            let yes =
                Entry::new("ui.delete", move |cx| cx.saves().delete(&slot).and_then(|()| done(cx)));
            confirm(
                cx,
                Phrase::key("ui.delete_slot").with("number", number),
                yes,
                back(return_to.clone()),
            )
        });
    let button = Button::new("")
        .around(content)
        .named(if is_first { "first" } else { "" })
        .on_press(move |cx| {
            let outcome = match mode.clone() {
                Some(picture) => {
                    let note = typed(cx);
                    let store = move |cx: &mut Context| store(cx, number, &note, &picture);
                    let question = Phrase::key("ui.overwrite_slot").with("number", number);
                    if is_used {
                        confirm(cx, question, Entry::new("ui.overwrite", store), back(mode.clone()))
                    } else {
                        store(cx)
                    }
                }
                None if is_used => resume(cx, number.to_string()),
                None => Ok(()),
            };
            outcome.or_else(|error| complain(cx, &error))
        });
    Ok(Element::stack()
        .child(button)
        .children(is_used.then(|| delete.width(cx.theme().row_height()))))
}

/// What is in the window's field, if it has one.
fn typed(cx: &Context) -> String {
    let field = cx.ui_scene().find("typed").and_then(|field| cx.widget::<TextField>(field).ok());
    field.map_or("", |field| field.text().trim()).into()
}

fn store(cx: &mut Context, number: usize, note: &str, picture: &Pixels) -> Result<()> {
    let kit = Kit::of(cx)?;
    let info =
        slots::describe(State::new(&kit.tower, cx.history())?, note).with_thumbnail(picture)?;
    let kept = slots::write(cx, &kit.slot(number), cx.history(), &info)?;
    tell_of_kept_file(cx, kept)?;
    cx.toast(Phrase::key("ui.saved"))?;
    close(cx)
}

/// Has `fill` write the first free slot, and shows its page.
pub(super) fn fill_free_slot(
    cx: &mut Context,
    fill: impl FnOnce(&Saves, &str) -> Result<()>,
) -> Result<()> {
    let free = (0..PAGES * PER_PAGE).find(|index| !slots::exists(cx, index + 1));
    let free = free.ok_or_else(|| Error::other("every slot is taken"))?;
    fill(cx.saves(), &Kit::of(cx)?.slot(free + 1))?;
    page_of(cx, None, free / PER_PAGE)
}
