//! The monster manual, each monster's page, and the card that follows the mouse.

use std::collections::BTreeSet;

use proscenium::prelude::*;
use proscenium::ui::Opening;

use super::{muted, on_turning, open};
use crate::data::{Gift, Monster};
use crate::kit::Kit;
use crate::rules::battle::{Battle, Figure};
use crate::rules::{Hero, State, Survey};
use crate::view::words::{
    about, amounts, figure, floor_name, name, skill_details, skill_names, text,
};
use crate::view::{Layout, centre, damage_color};

/// The name of what is in the window of the manual, and of a monster's page.
pub const MANUAL: &str = "the_manual";

pub fn manual(cx: &mut Context, floor: usize) -> Result<()> {
    let kit = Kit::of(cx)?;
    let survey = Survey::new(State::new(&kit.tower, cx.history())?, &kit.tower.floors[floor])?;
    let battles = survey.monsters.iter().map(|&it| (it, survey.battle(it.monster, Some(it.at))));
    let mut battles: Vec<_> = battles
        .map(|(it, battle)| (battle.cost().map_or(i64::MAX, |cost| cost.damage), it, battle))
        .collect();
    // Auras and supporters can make two of a kind cost differently, and then both are listed.
    let mut listed = BTreeSet::new();
    battles.retain(|(damage, placed, _)| listed.insert((*damage, placed.id)));
    battles.sort_by_key(|(damage, ..)| *damage);
    let rows = battles.iter().enumerate().map(|(index, (_, placed, battle))| {
        let (at, facts) = (placed.at, summary(cx, placed.id, placed.monster, battle));
        let row =
            Element::row().gap(14.0).align(Align::Center).width_share(1.0).padding((8.0, 0.0));
        let row = with_verdict(cx, row.child(kit.picture(placed.id, 48.0)), facts, battle);
        Button::new("")
            .around(row)
            .named(if index == 0 { "first" } else { "" })
            .on_press(move |cx| monster_page(cx, floor, at))
    });
    let rows = Element::column().gap(6.0).padding(3.0).children(rows);
    let content = match battles.len() {
        0 => muted(Phrase::key("ui.no_monsters")).into_element(),
        1..=7 if battles.len() <= 5 || !Layout::of(cx).is_tall => rows,
        _ => ScrollArea::new(rows).height(if Layout::of(cx).is_tall { 880.0 } else { 560.0 }),
    };
    let title = format!("{} · {}", text(cx, "action.manual"), floor_name(cx, &survey.floor.id));
    open(cx, title, 860.0, content.named(MANUAL))?;
    on_turning(cx, move |cx| manual(cx, floor))
}

/// Adds a monster's facts to a row, with the verdict beside them, or on a tall screen under them.
fn with_verdict(cx: &Context, row: Element, facts: Element, battle: &Battle) -> Element {
    if Layout::of(cx).is_tall {
        row.child(facts.child(verdict(battle).align(Align::Start)).grow())
    } else {
        row.child(facts.grow()).child(verdict(battle).width(270.0))
    }
}

/// Its name, skills and figures, as this fight would find them.
fn summary(cx: &Context, id: &str, monster: &Monster, battle: &Battle) -> Element {
    let figures = battle.target.figures(&battle.hero);
    let [hp, atk, def] = [Figure::Hp, Figure::Atk, Figure::Def]
        .map(|it| figures[it].to_i64().map_or("???".into(), figure));
    let [.., gold, exp] =
        cx.history().get::<Hero>("hero").map_or([0; 5], |hero| hero.figures_of(monster));
    Element::column()
        .gap(2.0)
        .child(Label::new(format!(
            r"\b{}\b   \c[16]\r[gold]{}",
            name(cx, id),
            skill_names(cx, monster)
        )))
        .child(
            Label::new(format!(
                r"\i[hp] {hp}   \i[atk] {atk}   \i[def] {def}   \i[gold] {gold}   \i[exp] {exp}"
            ))
            .text_size(18.0),
        )
}

/// The damage, the next critical and what one defence saves.
fn verdict(battle: &Battle) -> Element {
    let damage = battle.cost().map(|cost| cost.damage);
    let cost = Phrase::key("ui.damage").with("damage", damage.map_or("???".into(), figure));
    let critical = battle
        .criticals()
        .next()
        .map_or(String::new(), |(more, saves)| format!(r"\i[atk]+{more}: −{}    ", figure(saves)));
    let hint = match (battle.defence_saves(1), damage.is_none().then(|| battle.attack_to_hurt())) {
        (_, Some(Some(more))) => Phrase::key("ui.needs_attack").with("more", more),
        (_, Some(None)) => Phrase::key("ui.invincible"),
        (Some(saves), _) if saves != 0 => format!(r"{critical}\i[def]+1: {}", change(saves)).into(),
        _ => critical.trim().into(),
    };
    let cost = Label::new(cost).bold().color(damage_color(damage, battle.hero.hp));
    Element::column().gap(2.0).align(Align::End).child(cost).child(muted(hint))
}

fn change(saves: i64) -> String {
    format!("{}{}", ["+", "", "−"][(saves.signum() + 1) as usize], figure(saves.saturating_abs()))
}

pub fn monster_page(cx: &mut Context, floor: usize, at: IVec2) -> Result<()> {
    let kit = Kit::of(cx)?;
    let survey = Survey::new(State::new(&kit.tower, cx.history())?, &kit.tower.floors[floor])?;
    let Some(placed) = survey.monster(at) else { return Ok(()) };
    let (id, battle) = (placed.id, survey.battle(placed.monster, Some(at)));
    let top = Element::row().gap(16.0).align(Align::Center).child(kit.picture(id, 96.0));
    let turns =
        battle.cost().map(|cost| muted(Phrase::key("ui.turns").with("turns", figure(cost.turns))));
    let attack = table("ui.criticals", "atk", battle.criticals().take(6));
    let defence = table(
        "ui.defence_table",
        "def",
        [1, 2, 5, 10, 20, 50].into_iter().filter_map(|it| Some((it, battle.defence_saves(it)?))),
    );
    let content = Element::column()
        .gap(10.0)
        .child(with_verdict(
            cx,
            top,
            summary(cx, id, placed.monster, &battle).children(turns),
            &battle,
        ))
        .child(muted(about(cx, id)))
        .children(
            placed
                .monster
                .skills
                .0
                .iter()
                .map(|skill| Label::new(skill_details(cx, skill)).text_size(18.0)),
        )
        .children(battle.cost().map(|_| Element::grid(2).gap(40.0).child(attack).child(defence)))
        .child(
            Button::new(Phrase::key("ui.all_monsters"))
                .align_self(Align::Center)
                .named("first")
                .on_press(move |cx| manual(cx, floor)),
        );
    let title = name(cx, id);
    open(cx, title, 820.0, content.named(MANUAL))?;
    on_turning(cx, move |cx| monster_page(cx, floor, at))
}

fn table(title: &str, icon: &str, rows: impl Iterator<Item = (i64, i64)>) -> Element {
    let cells =
        rows.flat_map(|(more, saves)| [format!(r"\i[{icon}] +{}", figure(more)), change(saves)]);
    let mut cells: Vec<_> = cells.map(|cell| Label::new(cell).text_size(18.0)).collect();
    cells.extend(cells.is_empty().then(|| muted(Phrase::key("ui.none"))));
    Element::column()
        .gap(4.0)
        .child(Label::new(Phrase::key(title)).tone(Tone::Accent))
        .child(Element::grid(2).gap(2.0).children(cells))
}

/// What to show beside a cell that the mouse is over, if there is anything to say.
pub fn card(cx: &Context, survey: &Survey, cell: IVec2) -> Result<Option<Window>> {
    let State { hero, tower, .. } = survey.state;
    let content = match (
        survey.monster(cell),
        survey.now.thing(cell).and_then(|id| tower.items.get_key_value(id)),
    ) {
        (Some(placed), _) if hero.has(tower, Gift::Manual) => {
            let battle = survey.battle(placed.monster, Some(placed.at));
            summary(cx, placed.id, placed.monster, &battle)
                .child(verdict(&battle).align(Align::Start))
        }
        (Some(placed), _) => Element::column().child(Label::new(name(cx, placed.id)).bold()),
        (_, Some((id, item))) => {
            let ratio = if item.scales { survey.floor.settings.ratio } else { 1 };
            let gives = item
                .gives
                .iter()
                .map(|(name, amount)| (name.clone(), amount.saturating_mul(ratio)))
                .collect();
            let words = if item.gives.is_empty() { about(cx, id) } else { amounts(cx, &gives) };
            Element::column().child(Label::new(name(cx, id)).bold()).child(muted(words))
        }
        _ => return Ok(None),
    };
    // It keeps to the half of the board that the mouse is not in.
    let layout = Layout::of(cx);
    let is_high = cx.camera().world_to_screen(centre(cell)).y < layout.board.center().y;
    let window =
        Window::new(content).place(if is_high { Place::BOTTOM_RIGHT } else { Place::TOP_RIGHT });
    Ok(Some(window.max_width(590.0).margin(layout.clear_of_bars(15.0)).opening(Opening::Instant)))
}
