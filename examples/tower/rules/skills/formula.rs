//! A skill that a tower's author writes as formulas.

use proscenium::events::{Expression, Value, Variables};
use proscenium::prelude::*;
use serde::Deserialize;

use super::Skill;
use crate::rules::battle::{Changes, Fighter, Figure, Figures, Stage};
use crate::rules::checked::Checked;

/// What a formula can read. The plain names are the monster's.
const NAMES: [&str; 8] =
    ["hp", "atk", "def", "blow", "hero.hp", "hero.atk", "hero.def", "hero.shield"];

/// Each formula gives a new value to the figure of its name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Formula {
    #[expect(dead_code, reason = "the manual reads this from the skill's parameters")]
    name: String,
    #[expect(dead_code, reason = "the manual reads this from the skill's parameters")]
    about: Option<String>,
    hp: Option<Expression>,
    atk: Option<Expression>,
    def: Option<Expression>,
    blow: Option<Expression>,
    recoil: Option<Expression>,
    surcharge: Option<Expression>,
    opening: Option<Expression>,
}

impl Formula {
    pub fn read(
        table: serde_json::Value,
    ) -> serde_json::Result<(Box<dyn Skill>, serde_json::Value)> {
        let skill = Self::deserialize(&table)?;
        let names = skill.formulas().flat_map(|(.., formula)| formula.names());
        if let Some(unknown) = names.into_iter().find(|name| !NAMES.contains(&name.as_str())) {
            let error = Error::other(format!("there is no variable `{unknown}`"))
                .suggesting(unknown, NAMES);
            return Err(serde::de::Error::custom(error));
        }
        Ok((Box::new(skill), table))
    }

    fn formulas(&self) -> impl Iterator<Item = (Stage, Figure, &Expression)> {
        let all = [
            (Stage::Shape, Figure::Hp, &self.hp),
            (Stage::Shape, Figure::Atk, &self.atk),
            (Stage::Shape, Figure::Def, &self.def),
            (Stage::Blows, Figure::Blow, &self.blow),
            (Stage::Blows, Figure::Recoil, &self.recoil),
            (Stage::Blows, Figure::Surcharge, &self.surcharge),
            (Stage::Opening, Figure::Opening, &self.opening),
        ];
        all.into_iter()
            .filter_map(|(stage, figure, formula)| Some((stage, figure, formula.as_ref()?)))
    }
}

impl Skill for Formula {
    fn fight(&self, stage: Stage, hero: &Fighter, figures: &Figures, changes: &mut Changes) {
        for (_, figure, formula) in self.formulas().filter(|it| it.0 == stage) {
            // One that fails makes the fight one that cannot be won, as an overflow does.
            let value = formula.evaluate(&Sides(hero, figures)).and_then(|it| it.number());
            let value = value.map_or(Checked(None), Checked::from);
            // What other skills have added to the opening stays.
            changes
                .add(figure, if stage == Stage::Opening { value } else { value - figures[figure] });
        }
    }
}

struct Sides<'a>(&'a Fighter, &'a Figures);

impl Variables for Sides<'_> {
    fn get(&self, name: &str) -> Result<Option<Value>> {
        let Self(hero, figures) = self;
        let own =
            [Figure::Hp, Figure::Atk, Figure::Def, Figure::Blow].map(|it| figures[it].to_i64());
        let values = own.into_iter().chain([hero.hp, hero.atk, hero.def, hero.shield].map(Some));
        Ok(NAMES
            .into_iter()
            .zip(values)
            .find(|it| it.0 == name)
            .and_then(|it| it.1)
            .map(Value::from))
    }
}
