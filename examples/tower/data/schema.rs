//! What the tower's TOML files hold. `docs/tower.md` explains each key.

use std::collections::{BTreeMap, BTreeSet};

use proscenium::events::Expression;
use proscenium::prelude::*;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::rules::Ailment;
use crate::rules::skills::Skills;

/// Stats and items by name, each with an amount.
pub type Amounts = BTreeMap<String, i64>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    Hp,
    Atk,
    Def,
    Shield,
    Gold,
    Exp,
}

impl Stat {
    pub const ALL: [Self; 6] =
        [Self::Hp, Self::Atk, Self::Def, Self::Shield, Self::Gold, Self::Exp];

    pub fn name(self) -> &'static str {
        ["hp", "atk", "def", "shield", "gold", "exp"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stat| stat.name() == name)
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub floors: Vec<String>,
    pub languages: Vec<String>,
    pub start: Start,
    pub hero: Amounts,
    pub difficulties: Vec<Difficulty>,
    pub levels: Vec<Level>,
    pub negative_damage: bool,
    pub fatal_steps: bool,
    pub teleport_anywhere: bool,
    pub weaken: i64,
    pub weaken_percent: Option<i64>,
    version: IgnoredAny,
    events: IgnoredAny,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            floors: Vec::new(),
            languages: vec!["en".into()],
            start: Start::default(),
            hero: Amounts::new(),
            difficulties: Vec::new(),
            levels: Vec::new(),
            negative_damage: false,
            fatal_steps: false,
            teleport_anywhere: false,
            weaken: 20,
            weaken_percent: None,
            version: IgnoredAny,
            events: IgnoredAny,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub floor: String,
    pub at: IVec2,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difficulty {
    pub id: String,
    #[serde(default)]
    pub gives: Amounts,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub exp: i64,
    pub gives: Amounts,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FloorSettings {
    pub ratio: i64,
    pub dark: bool,
    pub teleport: bool,
    pub music: Option<String>,
    version: IgnoredAny,
    actors: IgnoredAny,
    events: IgnoredAny,
}

impl Default for FloorSettings {
    fn default() -> Self {
        let (version, actors, events) = Default::default();
        Self { ratio: 1, dark: false, teleport: true, music: None, version, actors, events }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stairs {
    Up,
    Down,
}

impl Stairs {
    pub fn opposite(self) -> Self {
        if self == Self::Up { Self::Down } else { Self::Up }
    }
}

/// A ground, or a thing that is neither an item nor a monster.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Block {
    pub solid: bool,
    pub breaks: Vec<Tool>,
    pub door: Option<String>,
    pub gate: bool,
    pub stairs: Option<Stairs>,
    pub damage: i64,
    pub unless: Option<String>,
    pub freezes: Option<String>,
    pub slippery: bool,
    pub one_way: Option<Direction>,
    pub pushable: bool,
    pub light: f32,
}

impl Block {
    pub fn is_in_the_way(&self) -> bool {
        self.solid || self.gate || self.pushable || self.door.is_some()
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Pickaxe,
    Bomb,
    MirrorWings,
    IcePick,
    FreezeBadge,
    Earthquake,
    UpWings,
    DownWings,
    JumpShoes,
}

/// What an item does just by being in the bag.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gift {
    Manual,
    Teleporter,
    Cross,
    LuckyCoin,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub gives: Amounts,
    pub scales: bool,
    pub grants: Option<Gift>,
    pub tool: Option<Tool>,
    pub permanent: bool,
    pub cures: BTreeSet<Ailment>,
    pub slot: Option<String>,
    pub bonus: BTreeMap<Stat, i64>,
    pub percent: BTreeMap<Stat, i64>,
    pub light: f32,
}

impl Item {
    /// Whether it is at least as good in every way, and so is put on without asking.
    pub fn outclasses(&self, other: &Self) -> bool {
        let of = |table: &BTreeMap<Stat, i64>, stat| table.get(stat).copied().unwrap_or(0);
        Stat::ALL.iter().all(|it| {
            of(&self.bonus, it) >= of(&other.bonus, it)
                && of(&self.percent, it) >= of(&other.percent, it)
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    pub hp: i64,
    pub atk: i64,
    pub def: i64,
    #[serde(default)]
    pub gold: i64,
    #[serde(default)]
    pub exp: i64,
    #[serde(default)]
    pub skills: Skills,
    #[serde(default)]
    pub boss: bool,
    /// The side of the square that it covers. Less than 3 is one cell.
    #[serde(default)]
    pub size: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shop {
    pub currency: Stat,
    pub price: Expression,
    pub offers: Vec<Offer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub gives: Amounts,
    pub price: Option<Expression>,
    pub stock: Option<i64>,
}
