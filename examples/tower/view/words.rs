//! Figures and names as text, in the language of the moment.

use proscenium::prelude::*;

use crate::data::{Amounts, HP_CAP, Monster, Stat};
use crate::rules::skills::Known;

/// The text under a key, with its control codes.
pub fn text(cx: &Context, key: &str) -> String {
    cx.strings().get(key).unwrap_or(key.rsplit('.').next().unwrap_or(key)).into()
}

pub fn name(cx: &Context, id: &str) -> String {
    let own = format!("name.{id}");
    // A tower may have an item with the cap's id, and then names it.
    let is_cap = id == HP_CAP && cx.strings().get(&own).is_none();
    let is_stat = is_cap || Stat::named(id).is_some();
    text(cx, &if is_stat { format!("stat.{id}") } else { own })
}

/// Empty for what has no description.
pub fn about(cx: &Context, id: &str) -> String {
    cx.strings().get(&format!("about.{id}")).unwrap_or_default().into()
}

/// A key into the string tables, or else the words themselves.
pub fn phrase(text: &str) -> Phrase {
    Phrase::key(text).or(text)
}

pub fn floor_name(cx: &Context, id: &str) -> String {
    text(cx, &format!("floor.{id}"))
}

/// A number in at most five signs, so that it fits on a cell.
pub fn short(number: i64) -> String {
    let units = [
        (10_i64.pow(15), "Q"),
        (10_i64.pow(12), "T"),
        (10_i64.pow(9), "B"),
        (1_000_000, "M"),
        (1000, "k"),
    ];
    match units
        .into_iter()
        .find(|(unit, _)| number.unsigned_abs() >= unit.unsigned_abs().max(10_000))
    {
        Some((unit, sign)) if (number / unit).abs() < 100 => {
            format!("{}.{}{sign}", number / unit, (number / (unit / 10) % 10).abs())
        }
        Some((unit, sign)) => format!("{}{sign}", number / unit),
        None => number.to_string(),
    }
}

/// In full, while that fits a line.
pub fn figure(number: i64) -> String {
    if number.unsigned_abs() < 10_000_000 { number.to_string() } else { short(number) }
}

/// Such as "Health +200  Attack +2".
pub fn amounts(cx: &Context, amounts: &Amounts) -> String {
    let parts = amounts.iter().map(|(id, amount)| format!(r"\i[{id}] {} {amount:+}", name(cx, id)));
    parts.collect::<Vec<_>>().join("   ")
}

pub fn skill_names(cx: &Context, monster: &Monster) -> String {
    let names = monster.skills.0.iter().map(|skill| skill_text(cx, skill, "name"));
    names.collect::<Vec<_>>().join(" · ")
}

/// A formula brings its own words, or the keys of those.
fn skill_text(cx: &Context, skill: &Known, part: &str) -> String {
    if skill.kind != "formula" {
        return text(cx, &format!("skill.{}.{part}", skill.kind));
    }
    let own = skill.parameters.get(part).and_then(|it| it.as_str()).unwrap_or_default();
    cx.strings().get(own).unwrap_or(own).into()
}

/// What a skill does, with its own numbers. Each switch that is on, and a range, adds a sentence.
pub fn skill_details(cx: &Context, skill: &Known) -> Phrase {
    let key = |part: &str| format!("skill.{}.{part}", skill.kind);
    let extras =
        skill.parameters.iter().filter(|(_, value)| value.as_bool().unwrap_or(!value.is_null()));
    let extras: String = extras.filter_map(|(name, _)| cx.strings().get(&key(name))).collect();
    let line = format!(
        r"\r[gold]{}\r  {}{extras}",
        skill_text(cx, skill, "name"),
        skill_text(cx, skill, "about")
    );
    skill
        .parameters
        .iter()
        .fold(line.into(), |phrase: Phrase, (name, value)| phrase.with(name, value))
}
