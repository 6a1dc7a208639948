//! The panel beside the board: the floor, the hero's figures, his keys and what he wears.

use std::collections::BTreeMap;

use proscenium::prelude::*;
use proscenium::ui::Opening;

use super::words::{figure, floor_name, name, short, text};
use super::{Layout, MARGIN};
use crate::data::Stat;
use crate::kit::{Kit, RED};
use crate::rules::State;

pub struct Status {
    window: Option<EntityId>,
    /// What it was last made from.
    shown: String,
}

impl Status {
    pub fn new() -> Self {
        Self { window: None, shown: String::new() }
    }

    pub fn update(&mut self, cx: &mut Context, floor: usize) -> Result<()> {
        let (kit, layout) = (Kit::of(cx)?, Layout::of(cx));
        let state @ State { hero, tower, .. } = State::new(&kit.tower, cx.history())?;
        let facts = (
            cx.strings().language(),
            floor,
            &hero.stats,
            hero.hp_cap,
            &hero.bag,
            &hero.worn,
            &hero.ailments,
        );
        if std::mem::replace(&mut self.shown, format!("{facts:?}{}", layout.is_tall)) == self.shown
        {
            return Ok(());
        }
        let number =
            Phrase::key("ui.floor").with("number", floor + 1).with("count", tower.floors.len());
        let title = Phrase::key("ui.window_title").with_phrase("title", Phrase::key("title"));
        let title = title.with("floor", state.floor.index + 1).with("hp", hero.base(Stat::Hp));
        let title = cx.rich_text(&title).as_str().to_owned();
        let number = centred(number).tone(Tone::Muted).text_size(16.0);
        let place = centred(floor_name(cx, &tower.floors[floor].id)).tone(Tone::Accent).bold();
        let place = place.text_size(24.0).shrink_to_fit().height(36.0);
        // A tall screen has no room for the names, and the icons serve.
        let row = |icon, name, value| row(&kit, icon, name, value, layout.is_tall);
        let level = row("level", text(cx, "stat.level"), (hero.levels_gained + 1).to_string());
        let figures =
            Stat::ALL.map(|stat| row(stat.name(), name(cx, stat.name()), value(state, stat)));
        let (keys, column) =
            (keys(&kit, state, if layout.is_tall { 5 } else { 3 }), Element::column().gap(7.0));
        let content = if layout.is_tall {
            let line = || Element::row().gap(12.0).align(Align::Center).justify(Align::Fill);
            let belongings = belongings(cx, &kit, state, Element::row());
            // The figures come last, where notices do not cover them.
            column
                .child(line().child(place).child(number))
                .child(line().height(48.0).child(keys.width(350.0)).child(belongings))
                .child(Element::grid(4).gap(12.0).child(level).children(figures))
        } else {
            let column = column.child(number).child(place).child(level).children(figures);
            column.child(keys.margin((0.0, 8.0))).child(belongings(
                cx,
                &kit,
                state,
                Element::column(),
            ))
        };
        let window = Window::new(content).width(layout.panel.x).height(layout.panel.y);
        let window =
            cx.open(window.opening(Opening::Instant).place(Place::TOP_LEFT).margin(MARGIN))?;
        if let Some(old) = self.window.replace(window) {
            cx.remove(old);
        }
        cx.set_title(title);
        Ok(())
    }
}

fn centred(text: impl Into<Phrase>) -> Label {
    Label::new(text).text_align(TextAlign::Center)
}

fn value(State { hero, tower, .. }: State, stat: Stat) -> String {
    let next = tower.rules.levels.get(hero.levels_gained).filter(|_| stat == Stat::Exp);
    let limit = next.map(|level| level.exp).or(hero.hp_cap.filter(|_| stat == Stat::Hp));
    figure(hero.stat(tower, stat))
        + &limit.map_or(String::new(), |limit| format!(r"\c[15] / {}", short(limit)))
}

fn row(kit: &Kit, icon: &str, name: String, value: String, is_brief: bool) -> Element {
    let row = Element::row().gap(10.0).align(Align::Center).child(kit.picture(icon, 32.0));
    let value = Label::new(value).bold().text_size(24.0);
    if is_brief {
        row.child(value.shrink_to_fit().width(100.0).height(33.0)).tooltip(name)
    } else {
        row.child(Label::new(name).tone(Tone::Muted).text_size(18.0).grow())
            .child(value.shrink_to_fit().max_width(140.0))
    }
}

fn keys(kit: &Kit, State { hero, tower, .. }: State, columns: u16) -> Element {
    // The three that open the most doors are always shown, and the rest once he has one.
    let mut doors: BTreeMap<&String, usize> = BTreeMap::new();
    let things = tower.floors.iter().take(20).flat_map(|floor| floor.start.things());
    let placed = things.filter_map(|(_, id)| tower.blocks.get(id));
    for key in tower
        .blocks
        .values()
        .chain(placed)
        .filter_map(|block| block.door.as_ref())
        .filter(|key| !key.is_empty())
    {
        *doors.entry(key).or_default() += 1;
    }
    let mut ids: Vec<_> = doors.keys().copied().collect();
    // Of keys that are as common as each other, the genre's usual ones come in its order.
    let usual = |id: &str| ["red", "blue", "yellow"].iter().position(|it| id.starts_with(it));
    ids.sort_by_key(|id| std::cmp::Reverse((doors[id], usual(id))));
    let ids = ids
        .into_iter()
        .enumerate()
        .filter(|&(rank, id)| rank < 3 || hero.count(id) > 0)
        .map(|(_, id)| id);
    Element::grid(columns).gap(6.0).children(ids.map(|id| {
        let count = Label::new(hero.count(id).to_string()).bold().text_size(24.0);
        Element::row()
            .gap(4.0)
            .align(Align::Center)
            .child(kit.picture(id, 32.0))
            .child(count)
            .tooltip(Phrase::key(format!("name.{id}")))
    }))
}

fn belongings(cx: &Context, kit: &Kit, State { hero, .. }: State, holder: Element) -> Element {
    let worn = hero
        .worn
        .values()
        .rev()
        .map(|id| kit.picture(id, 48.0).tooltip(Phrase::key(format!("name.{id}"))));
    let ailments = hero.ailments.iter().map(|ailment| {
        let id = format!("{ailment:?}").to_lowercase();
        Label::new(format!(r"\i[{id}] {}", text(cx, &format!("ailment.{id}"))))
            .color(RED)
            .text_size(17.0)
    });
    let ailments = Element::row().wrap().gap(8.0).children(ailments);
    holder
        .gap(6.0)
        .child(Element::row().gap(12.0).justify(Align::Center).children(worn))
        .child(ailments)
}
