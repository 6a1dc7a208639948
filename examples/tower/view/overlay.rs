//! The figures over the board: what each fight and each harmful cell would cost.

use std::collections::BTreeMap;

use proscenium::prelude::*;

use super::board::{ABOVE_DARK, CELL};
use super::words::short;
use crate::kit::{GREEN, INK, RED};
use crate::rules::Survey;

const ORANGE: Color = Color::hex(0xffa347);

pub fn damage_color(damage: Option<i64>, hp: i64) -> Color {
    match damage.map(|damage| i128::from(damage) * 3 / i128::from(hp.max(1))) {
        _ if damage.is_some_and(|damage| damage <= 0) => GREEN,
        Some(0) => Color::WHITE,
        Some(1) => Color::hex(0xfbe04f),
        Some(2) => ORANGE,
        _ => RED,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Corner {
    Critical,
    Damage,
    Harm,
}

type Mark = (String, Color);
type Marks = BTreeMap<(i32, i32, Corner), Mark>;

#[derive(Default)]
pub struct Overlay {
    shown: BTreeMap<(i32, i32, Corner), (Mark, EntityId)>,
}

impl Overlay {
    fn marks(survey: &Survey) -> Marks {
        let mut marks = Marks::new();
        for placed in &survey.monsters {
            let (battle, IVec2 { x, y }) =
                (survey.battle(placed.monster, Some(placed.at)), placed.at);
            let damage = battle.cost().map(|cost| cost.damage);
            let color = damage_color(damage, survey.fighter.hp);
            marks.insert((x, y, Corner::Damage), (damage.map_or("???".into(), short), color));
            let more = if damage.is_some() {
                battle.criticals().next().map(|it| it.0)
            } else {
                battle.attack_to_hurt()
            };
            marks.extend(more.map(|more| {
                ((x, y, Corner::Critical), (format!("+{}", short(more)), Color::hex(0xc6f2fb)))
            }));
        }
        for cell in survey.floor.map.area.cells() {
            let damage = survey.cell_damage(cell);
            if (damage > 0 || survey.is_ambushed(cell)) && survey.is_open(cell) {
                marks.insert(
                    (cell.x, cell.y, Corner::Harm),
                    (if damage > 0 { short(damage) } else { "!".into() }, ORANGE),
                );
            }
        }
        marks
    }

    /// Works out what a floor's marks should be, and returns the code that makes them so.
    pub fn plan(survey: Option<&Survey>) -> impl FnOnce(&mut Self, &mut Context) + use<> {
        let marks = survey.map(Self::marks).unwrap_or_default();
        |overlay, cx| overlay.show(cx, marks)
    }

    /// Touches only the marks that differ.
    fn show(&mut self, cx: &mut Context, marks: Marks) {
        for (_, (_, stale)) in
            self.shown.extract_if(.., |key, (mark, _)| marks.get(key) != Some(mark))
        {
            cx.remove(stale);
        }
        for (key @ (x, y, corner), mark) in marks {
            self.shown.entry(key).or_insert_with(|| {
                let (size, place) = match corner {
                    Corner::Critical => (4.2, vec2(0.0, 0.0)),
                    Corner::Damage => (5.6, vec2(1.0, 1.0)),
                    Corner::Harm => (4.6, vec2(0.5, 0.5)),
                };
                let style =
                    TextStyle::new(size).bold().color(mark.1).outline(0.8, INK).line_height(1.0);
                let text = Entity::text(mark.0.as_str(), style).anchor(Anchor::Fraction(place));
                (
                    mark,
                    cx.add(
                        text.at((ivec2(x, y).as_vec2() + place) * CELL)
                            .layer(ABOVE_DARK)
                            .pickable(false),
                    ),
                )
            });
        }
    }
}
