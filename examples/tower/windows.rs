//! The windows that open over the game, one at a time, and the parts that they share.

mod bag;
mod loading;
mod manual;
mod menus;
mod saves;
mod shops;
mod timeline;
mod transfer;

use std::rc::Rc;

use proscenium::prelude::*;
use proscenium::ui::Opening;

pub use self::bag::{Pocket, bag};
use self::loading::confirm;
pub use self::loading::{leave, overtaken, resume, tell_of_kept_file};
pub use self::manual::{MANUAL, card, manual, monster_page};
pub use self::menus::{defeat, difficulties, help, menu, settings, statistics, teleporter};
pub use self::saves::{load, save};
pub use self::shops::{shop, shops};
pub use self::timeline::timeline;
pub use self::transfer::export;
use crate::kit::{INK, Kit, RED};
use crate::view::Layout;

/// The window that is open.
struct Current(EntityId);

/// How to open it again, for a screen of another shape.
struct Reopen(Choice);

/// A window whose layout depends on the screen's shape says this once it is open.
fn on_turning(
    cx: &mut Context,
    reopen: impl Fn(&mut Context) -> Result<()> + 'static,
) -> Result<()> {
    let &Current(window) = cx.state()?;
    cx.entity_mut(window).map(|window| window.set_data(Reopen(Rc::new(reopen))))
}

/// What makes the open window anew. One that has nothing of the kind just stays.
pub fn reopener(cx: &Context) -> Option<Choice> {
    let &Current(window) = cx.state().ok().filter(|_| is_open(cx))?;
    cx.entity(window).ok()?.data().map(|Reopen(reopen)| reopen.clone())
}

pub fn is_open(cx: &Context) -> bool {
    cx.state().is_ok_and(|&Current(window)| cx.is_open(window))
}

pub fn close(cx: &mut Context) -> Result<()> {
    cx.state().map(|&Current(window)| window).map_or(Ok(()), |window| cx.close(window))
}

/// A window with a title and a button to close it, for [`show`].
fn frame(cx: &Context, title: impl Into<Phrase>, content: impl IntoElement) -> Result<Window> {
    let cross = Button::new("")
        .around(Kit::of(cx)?.picture("close", 32.0))
        .named("close")
        .tooltip(Phrase::key("ui.close"))
        .on_press(close);
    let title = Label::new(title).text_size(26.0).bold().tone(Tone::Accent).shrink_to_fit();
    let top = Element::row().gap(16.0).align(Align::Center).child(title.grow()).child(cross);
    let content = Element::column().gap(10.0).child(top).child(content);
    Ok(Window::new(content).modal().backdrop(INK.with_alpha(0.55)).cancellable())
}

/// Opens a window in place of the one that is open, with the focus on the widget named `first`.
fn show(cx: &mut Context, window: Window) -> Result<EntityId> {
    let old = cx.state().map(|&Current(window)| window).ok().filter(|&window| cx.is_open(window));
    if let Some(old) = old {
        cx.remove(old);
    }
    let window = cx.open(if old.is_some() { window.opening(Opening::Instant) } else { window })?;
    cx.set_state(Current(window));
    Kit::of(cx)?.play(cx, "select");
    cx.find_in(window, "first").map_or(Ok(()), |first| cx.set_focus(first)).map(|()| window)
}

fn open(
    cx: &mut Context,
    title: impl Into<Phrase>,
    width: f32,
    content: impl IntoElement,
) -> Result<EntityId> {
    show(cx, frame(cx, title, content)?.width(width.min(Layout::of(cx).widest_window)))
}

fn muted(text: impl Into<Phrase>) -> Label {
    Label::new(text).tone(Tone::Muted).text_size(17.0)
}

pub fn complain(cx: &mut Context, error: &Error) -> Result<()> {
    log::error!("{error}");
    let text =
        ScrollArea::new(Label::new(Phrase::plain(error)).color(RED).text_size(17.0)).height(170.0);
    open(cx, Phrase::key("ui.problem"), 820.0, text)?;
    let words = error.to_string();
    on_turning(cx, move |cx| complain(cx, &Error::other(words.clone())))
}

type Choice = Rc<dyn Fn(&mut Context) -> Result<()>>;

/// A line of a menu, and what choosing it does.
pub struct Entry(Phrase, Choice);

impl Entry {
    pub fn new(key: &str, choose: impl Fn(&mut Context) -> Result<()> + 'static) -> Self {
        Self(Phrase::key(key), Rc::new(choose))
    }
}

pub fn list(entries: impl IntoIterator<Item = Entry>) -> Element {
    list_at(entries, 0)
}

/// A menu with its cursor on an entry.
fn list_at(entries: impl IntoIterator<Item = Entry>, cursor: usize) -> Element {
    let entries: Vec<_> = entries.into_iter().collect();
    let mut menu = Menu::new(entries.iter().map(|entry| entry.0.clone())).max_rows(12);
    menu.set_cursor(cursor.min(entries.len().saturating_sub(1)));
    menu.named("first").on_event(move |cx, event| match **event {
        UiEvent::Chosen(index) => entries[index].1(cx).or_else(|error| complain(cx, &error)),
        _ => Ok(()),
    })
}

/// Buttons that turn pages by one and by ten. `open` gets the page's number, from 0.
fn pager(
    page: usize,
    count: usize,
    open: impl Fn(&mut Context, usize) -> Result<()> + Clone + 'static,
) -> Element {
    let turn = |sign: &'static str, by: isize| {
        let (open, goal) = (open.clone(), page.saturating_add_signed(by).min(count - 1));
        Button::new(sign).min_width(52.0).named(sign).on_press(move |cx| {
            open(cx, goal)?;
            let &Current(window) = cx.state()?;
            cx.set_focus(cx.find_in(window, sign)?)
        })
    };
    let number =
        Label::new(format!("{} / {count}", page + 1)).text_align(TextAlign::Center).width(110.0);
    let row = Element::row().gap(6.0).align(Align::Center).justify(Align::Center);
    row.children([turn("«", -10), turn("‹", -1), number, turn("›", 1), turn("»", 10)])
}
