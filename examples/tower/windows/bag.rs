//! What the hero carries and wears.

use std::cell::Cell;
use std::rc::Rc;

use proscenium::prelude::*;

use super::{Choice, close, muted, on_turning, open};
use crate::data::Item;
use crate::kit::Kit;
use crate::play::Act;
use crate::rules::{Command, State};
use crate::view::words::{about, name, text};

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
            Item { tool: None, usable: false, cures, .. } if cures.is_empty() => Self::All,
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
    let (mut lines, mut verbs, mut acts) = (Vec::new(), Vec::new(), Vec::<Choice>::new());
    for (index, (id, own)) in carried.iter().cloned().enumerate() {
        let is_worn = hero.worn.values().any(|worn| *worn == id);
        let note = match hero.count(&id) {
            _ if is_worn => format!(r"\r[green]{}", text(cx, "ui.worn")),
            1 => String::new(),
            count => format!("×{count}"),
        };
        lines.push(format!(r"\i[{id}]  {}  {note}", name(cx, &id)));
        verbs.push(match own {
            Pocket::Equipment if is_worn => "ui.take_off",
            Pocket::Equipment => "ui.put_on",
            Pocket::Tools | Pocket::All => "ui.use",
        });
        acts.push(Rc::new(move |cx| match own {
            Pocket::Tools => close(cx).and_then(|()| Act::Do(Command::Use(id.clone())).send(cx)),
            Pocket::Equipment if is_worn => change(cx, Command::Unequip(id.clone()), pocket, index),
            Pocket::Equipment => change(cx, Command::Equip(id.clone()), pocket, index),
            Pocket::All => Ok(()),
        }));
    }
    let abouts: Vec<_> = carried.iter().map(|(id, _)| about(cx, id)).collect();
    let about = Label::new(text(cx, "ui.empty"))
        .text_size(18.0)
        .shrink_to_fit()
        .height(76.0)
        .grow()
        .named("about");
    let verb = Button::new("").width(150.0).named("verb");
    let mut menu = Menu::new(lines).max_rows(12);
    menu.set_cursor(cursor);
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
        .children(
            (!carried.is_empty())
                .then(|| menu.named("first").height(290.0_f32.max(4.0 * cx.theme().row_height()))),
        )
        .child(
            Element::row()
                .gap(10.0)
                .align(Align::Center)
                .child(about)
                .children((!carried.is_empty()).then_some(verb)),
        )
        .children(
            (pocket == Pocket::Equipment).then(|| outfits(hero.outfits.keys().copied().collect())),
        );
    let window = open(cx, Phrase::key("action.bag"), 600.0, content)?;
    on_turning(cx, move |cx| bag(cx, pocket, cursor))?;
    let Ok(list) = cx.find_in(window, "first") else { return Ok(()) };
    let (about, verb) = (cx.find_in(window, "about")?, cx.find_in(window, "verb")?);
    let show = move |cx: &mut Context, index: usize| {
        cx.widget_mut::<Label>(about)?.set_text(abouts[index].clone());
        cx.widget_mut::<Button>(verb)?.set_text(Phrase::key(verbs[index]));
        cx.set_enabled(verb, carried[index].1 != Pocket::All)
    };
    show(cx, cx.widget::<Menu>(list)?.cursor())?;

    // A tap on a line only shows what the item is. The button beside that acts, as Enter does.
    let tapped_at = Rc::new(Cell::new(None));
    let noted = tapped_at.clone();
    cx.listen_at(list, move |cx, event: &mut Message<PointerEvent>| {
        noted.set(Some(cx.time()).filter(|_| event.phase == PointerPhase::Up).or(noted.get()));
        Ok(())
    });
    cx.listen_at(window, move |cx, event: &mut Message<UiEvent>| match **event {
        UiEvent::Highlighted(index) => show(cx, index),
        UiEvent::Chosen(index) if tapped_at.get() != Some(cx.time()) => acts[index](cx),
        UiEvent::Pressed if event.target() == Some(verb) => {
            acts[cx.widget::<Menu>(list)?.cursor()](cx)
        }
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
                .min_width(48.0)
                .enabled(!needs_one || kept.contains(&number));
            button.on_press(move |cx| change(cx, command(number), Pocket::Equipment, 0))
        });
        Element::row()
            .wrap()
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
