//! A shop, and the list of those that have been found.

use proscenium::prelude::*;

use super::{Entry, close, frame, list, muted, open, show};
use crate::kit::{Kit, RED};
use crate::play::Act;
use crate::rules::{Command, State};
use crate::view::words::{amounts, figure, text};

pub fn shops(cx: &mut Context) -> Result<()> {
    let kit = Kit::of(cx)?;
    let found = State::new(&kit.tower, cx.history())?
        .hero
        .shops
        .keys()
        .filter(|id| kit.tower.shops.contains_key(*id));
    let entries: Vec<_> = found
        .cloned()
        .map(|id| Entry::new(&format!("name.{id}"), move |cx| visit(cx, &id)))
        .collect();
    let content = if entries.is_empty() {
        muted(Phrase::key("ui.no_shops")).into_element()
    } else {
        list(entries)
    };
    open(cx, Phrase::key("action.shops"), 420.0, content).map(drop)
}

fn visit(cx: &mut Context, id: &str) -> Result<()> {
    if Kit::of(cx)?.tower.shops[id].offers.is_empty() {
        close(cx).and_then(|()| Act::Do(Command::Visit(id.into())).send(cx))
    } else {
        shop(cx, id, 0)
    }
}

/// It opens beside the hero's figures, so that he can watch them change.
pub fn shop(cx: &mut Context, id: &str, cursor: usize) -> Result<()> {
    let kit = Kit::of(cx)?;
    let (state, shop) = (State::new(&kit.tower, cx.history())?, &kit.tower.shops[id]);
    let (currency, mut offers) = (shop.currency.name(), Element::column().gap(6.0));
    for (index, offer) in shop.offers.iter().enumerate() {
        let (price, can_buy) = state.quote(id, shop, index)?;
        let is_sold_out = !can_buy && price <= state.hero.base(shop.currency);
        let price = Label::new(if is_sold_out {
            text(cx, "ui.sold_out")
        } else {
            format!(r"{} \i[{currency}]", figure(price))
        });
        let row =
            Element::row().padding((10.0, 6.0)).child(Label::new(amounts(cx, &offer.gives)).grow());
        let (button, id) = (
            Button::new("").around(row.child(if can_buy { price } else { price.color(RED) })),
            id.to_owned(),
        );
        offers = offers.child(button.named(if index == cursor { "first" } else { "" }).on_press(
            move |cx| {
                let id = id.clone();
                Act::Do(Command::Buy(id.clone(), index)).send(cx)?;
                Act::open(move |cx| self::shop(cx, &id, index)).send(cx)
            },
        ));
    }
    let purse = format!(
        r"{}  {} \i[{currency}]",
        text(cx, "ui.purse"),
        figure(state.hero.base(shop.currency))
    );
    let content = offers.child(muted(purse).text_align(TextAlign::Right));
    let window = frame(cx, Phrase::key(format!("name.{id}")), content)?.width(500.0);
    show(cx, window.place(Place::RIGHT).margin(78.0).backdrop(Color::TRANSPARENT)).map(drop)
}
