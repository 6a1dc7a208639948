//! What the hero carries and wears.

use std::rc::Rc;

use proscenium::prelude::*;

use super::{Entry, close, list_at, muted, open};
use crate::data::Item;
use crate::kit::Kit;
use crate::play::Act;
use crate::rules::{Command, State};
use crate::view::words::{name, text};

#[derive(Clone, Copy, PartialEq)]
pub enum Pocket {
    All,
    Tools,
    Equipment,
}

impl Pocket {
    fn of(item: &Item) -> Self {
        match item {
            Item { slot: Some(_), .. } => Self::Equipment,
            Item { tool: None, cures, .. } if cures.is_empty() => Self::All,
            _ => Self::Tools,
        }
    }
}

pub fn bag(cx: &mut Context, pocket: Pocket, cursor: usize) -> Result<()> {
    let kit = Kit::of(cx)?;
    let hero = State::new(&kit.tower, cx.history())?.hero;
    let carried =
        hero.bag.keys().filter_map(|id| Some((id.clone(), Pocket::of(kit.tower.items.get(id)?))));
    let mut carried: Vec<_> =
        carried.filter(|(_, own)| pocket == Pocket::All || *own == pocket).collect();
    carried.sort_by_key(|(_, own)| (*own != Pocket::Tools, *own != Pocket::Equipment));
    let entries = carried.iter().cloned().enumerate().map(|(index, (id, own))| {
        let is_worn = hero.worn.values().any(|worn| *worn == id);
        let note = match hero.count(&id) {
            _ if is_worn => format!(r"\r[green]{}", text(cx, "ui.worn")),
            1 => String::new(),
            count => format!("×{count}"),
        };
        let line = format!(r"\i[{id}]  {}  {note}", name(cx, &id));
        Entry(
            line.into(),
            Rc::new(move |cx| match own {
                Pocket::Tools => {
                    close(cx).and_then(|()| Act::Do(Command::Use(id.clone())).send(cx))
                }
                Pocket::Equipment => change(
                    cx,
                    if is_worn { Command::Unequip } else { Command::Equip }(id.clone()),
                    pocket,
                    index,
                ),
                Pocket::All => Ok(()),
            }),
        )
    });
    let abouts: Vec<_> = carried.iter().map(|(id, _)| Phrase::key(format!("about.{id}"))).collect();
    let about = Label::new(abouts.get(cursor).cloned().unwrap_or(Phrase::key("ui.empty")))
        .text_size(18.0)
        .lines(2)
        .named("about");
    let tabs = [
        (Pocket::All, "ui.everything"),
        (Pocket::Tools, "action.tools"),
        (Pocket::Equipment, "action.equipment"),
    ];
    let tabs = tabs.map(|(tab, key)| {
        Button::new(Phrase::key(key))
            .selected(tab == pocket)
            .grow()
            .on_press(move |cx| bag(cx, tab, 0))
    });
    let content = Element::column()
        .gap(10.0)
        .child(Element::row().gap(6.0).children(tabs))
        .children((!carried.is_empty()).then(|| list_at(entries, cursor).height(290.0)))
        .child(about)
        .children(
            (pocket == Pocket::Equipment).then(|| outfits(hero.outfits.keys().copied().collect())),
        );
    let window = open(cx, Phrase::key("action.bag"), 600.0, content)?;
    cx.listen_at(window, move |cx, event: &mut Message<UiEvent>| match **event {
        UiEvent::Highlighted(index) => cx
            .widget_mut::<Label>(cx.find_in(window, "about")?)
            .map(|it| it.set_text(abouts[index].clone())),
        _ => Ok(()),
    });
    Ok(())
}

fn change(cx: &mut Context, command: Command, pocket: Pocket, cursor: usize) -> Result<()> {
    Act::Do(command).send(cx)?;
    Act::open(move |cx| bag(cx, pocket, cursor)).send(cx)
}

/// Buttons for sets of equipment, as Alt and a digit are.
fn outfits(kept: Vec<u8>) -> Element {
    let row = |key: &str, command: fn(u8) -> Command, needs_one: bool| {
        let buttons = (1..=6).map(|number| {
            let button = Button::new(number.to_string())
                .width(48.0)
                .enabled(!needs_one || kept.contains(&number));
            button.on_press(move |cx| change(cx, command(number), Pocket::Equipment, 0))
        });
        Element::row()
            .gap(6.0)
            .align(Align::Center)
            .child(muted(Phrase::key(key)).grow())
            .children(buttons)
    };
    Element::column().gap(6.0).child(row("ui.wear_set", Command::WearOutfit, true)).child(row(
        "ui.keep_set",
        Command::KeepOutfit,
        false,
    ))
}
