//! Monsters' skills. A new one is a small type that implements [`Skill`], and a line in `REGISTRY`.

mod aftermath;
mod combat;
mod field;
mod formula;

use proscenium::prelude::*;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::field::{Aura, Threat};
use super::Hero;
use super::battle::{Changes, Fighter, Figures, Stage};
use super::checked::Checked;

/// Every method has a default, so a skill says only what it changes.
#[allow(unused_variables)]
pub trait Skill {
    /// Asks for changes to the figures, which it sees as this stage found them.
    fn fight(&self, stage: Stage, hero: &Fighter, figures: &Figures, changes: &mut Changes) {}

    /// What it deals besides its blows, if it lives to answer this many strikes.
    fn over_rounds(&self, rounds: i128) -> Checked {
        Checked::ZERO
    }

    /// What it does to the hero who has beaten it.
    fn after_win(&self, hero: &mut Hero, weakening: [i64; 2]) {}

    /// Whether it is back when the hero next enters the floor.
    fn respawns(&self) -> bool {
        false
    }

    /// Whether it does anything to other cells.
    fn threatens(&self) -> bool {
        false
    }

    /// What it does to a cell at some offset from its own.
    fn threat(&self, offset: IVec2) -> Option<Threat> {
        None
    }

    fn aura(&self) -> Option<&Aura> {
        None
    }

    /// Whether it joins the fights of its neighbours.
    fn supports(&self) -> bool {
        false
    }
}

type Read = fn(Value) -> serde_json::Result<(Box<dyn Skill>, Value)>;

fn read<S: Skill + Serialize + DeserializeOwned + 'static>(
    table: Value,
) -> serde_json::Result<(Box<dyn Skill>, Value)> {
    let skill: S = serde_json::from_value(table)?;
    serde_json::to_value(&skill).map(|parameters| (Box::new(skill) as _, parameters))
}

/// After a win, skills apply in this order.
const REGISTRY: [(&str, Read); 30] = [
    ("first_strike", read::<combat::FirstStrike>),
    ("magic_attack", read::<combat::MagicAttack>),
    ("sturdy", read::<combat::Sturdy>),
    ("double_hit", read::<combat::Hits<2>>),
    ("triple_hit", read::<combat::Hits<3>>),
    ("multi_hit", read::<combat::MultiHit>),
    ("mimic", read::<combat::Mimic>),
    ("invincible", read::<combat::Invincible>),
    ("armor_break", read::<combat::ArmorBreak>),
    ("counter", read::<combat::Counter>),
    ("purify", read::<combat::Purify>),
    ("vampire", read::<combat::Vampire>),
    ("fixed_damage", read::<combat::FixedDamage>),
    ("burst", read::<combat::Burst>),
    ("harden", read::<combat::Harden>),
    ("formula", formula::Formula::read),
    ("poison", read::<aftermath::Poison>),
    ("weaken", read::<aftermath::Weaken>),
    ("curse", read::<aftermath::Curse>),
    ("hatred", read::<aftermath::Hatred>),
    ("self_destruct", read::<aftermath::SelfDestruct>),
    ("degrade", read::<aftermath::Degrade>),
    ("respawn", read::<aftermath::Respawn>),
    ("zone", read::<field::Zone>),
    ("laser", read::<field::Laser>),
    ("repulse", read::<field::Repulse>),
    ("pincer", read::<field::Pincer>),
    ("ambush", read::<field::Ambush>),
    ("aura", read::<field::Aura>),
    ("support", read::<field::Support>),
];

/// Declares skills' types, with their parameters and the defaults of those that have one.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty $(= $default:literal)?),* })*) => {$(
        $(#[$doc])*
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[serde(default = $default)])? pub $field: $kind,)*
        }
    )*};
}
use parameters;

fn stock<const N: i64>() -> i64 {
    N
}

fn no() -> bool {
    false
}

pub struct Known {
    pub kind: &'static str,
    /// With the defaults filled in, for the manual.
    pub parameters: Map<String, Value>,
    skill: Box<dyn Skill>,
}

/// A monster's skills, read from a list of tables that each have a `kind`.
#[derive(Default)]
pub struct Skills(pub Vec<Known>);

impl Skills {
    pub fn iter(&self) -> impl Iterator<Item = &dyn Skill> {
        self.0.iter().map(|known| &*known.skill)
    }

    #[cfg(test)]
    pub fn kinds() -> impl Iterator<Item = &'static str> {
        REGISTRY.iter().map(|(kind, _)| *kind)
    }
}

impl<'de> Deserialize<'de> for Skills {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut found = std::collections::BTreeMap::new();
        for mut table in Vec::<Map<String, Value>>::deserialize(deserializer)? {
            let name = table.remove("kind").ok_or_else(|| D::Error::missing_field("kind"))?;
            let index = REGISTRY.iter().position(|(kind, _)| name == *kind);
            let index =
                index.ok_or_else(|| D::Error::custom(format!("there is no skill {name}")))?;
            if table.values().any(|value| value.as_i64().is_some_and(|number| number < 0))
                && name != "aura"
                && name != "formula"
            {
                return Err(D::Error::custom(format!("the skill {name} has a negative number")));
            }
            let (kind, read) = REGISTRY[index];
            let (skill, parameters) =
                read(table.into()).map_err(|it| D::Error::custom(format!("in {name}: {it}")))?;
            let parameters = parameters.as_object().cloned().unwrap_or_default();
            // A monster may have several formulas.
            let place = (index, if kind == "formula" { found.len() } else { 0 });
            if found.insert(place, Known { kind, parameters, skill }).is_some() {
                return Err(D::Error::custom(format!("the skill {name} is listed twice")));
            }
        }
        Ok(Self(found.into_values().collect()))
    }
}
