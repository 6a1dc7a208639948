//! What the tower's TOML files hold. `docs/tower.md` explains each key.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use proscenium::events::Expression;
use proscenium::prelude::*;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::rules::Ailment;
use crate::rules::skills::Skills;

/// Stats and items by name, each with an amount.
pub type Amounts = BTreeMap<String, i64>;

/// Among amounts and variables, the cap on health.
pub const HP_CAP: &str = "hpmax";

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
    /// What its saves go by.
    pub id: Option<String>,
    pub title: Option<String>,
    /// Of those who speak.
    pub names: BTreeMap<String, String>,
    pub look: Look,
    /// Files by the names that events and floors use, which may be the game's own.
    pub sounds: BTreeMap<String, PathBuf>,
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
    pub version: u32,
    events: IgnoredAny,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            id: None,
            title: None,
            names: BTreeMap::new(),
            look: Look::default(),
            sounds: BTreeMap::new(),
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
            version: 1,
            events: IgnoredAny,
        }
    }
}

impl Rules {
    pub const NEWEST_VERSION: u32 = 2;

    /// In version 1 only the ground hurts, and its routes count on that.
    pub fn do_things_hurt(&self) -> bool {
        self.version >= 2
    }
}

/// Files that stand in for the game's own.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// Four frames across, in rows for down, left, right and up.
    pub hero: Option<PathBuf>,
    pub title: Option<PathBuf>,
    pub ending: Option<PathBuf>,
    pub font: Option<PathBuf>,
    /// Its corners are a third of its size.
    pub skin: Option<PathBuf>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub floor: String,
    pub at: IVec2,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difficulty {
    pub id: String,
    pub name: Option<String>,
    pub about: Option<String>,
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
    pub name: Option<String>,
    /// The cells whose things are stowed from the start.
    pub stowed: Vec<IVec2>,
    /// Where its stairs up and down are, if events stand in for them.
    pub up: Option<IVec2>,
    pub down: Option<IVec2>,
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
        let (name, stowed, up, down, version, actors, events) = Default::default();
        Self {
            name,
            stowed,
            up,
            down,
            ratio: 1,
            dark: false,
            teleport: true,
            music: None,
            version,
            actors,
            events,
        }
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
    /// The key that opens it. If this is empty, it needs none.
    pub door: Option<String>,
    pub gate: bool,
    pub stairs: Option<Stairs>,
    pub damage: i64,
    pub afflicts: Option<Ailment>,
    pub unless: Option<String>,
    pub freezes: Option<String>,
    pub slippery: bool,
    pub one_way: Option<Direction>,
    /// The ways in which one cannot step off it, and onto it.
    pub no_exit: Vec<Direction>,
    pub no_entry: Vec<Direction>,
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

/// When equipment that is picked up is put on.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PutOn {
    #[default]
    IfBetter,
    Always,
    Never,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub name: Option<String>,
    pub about: Option<String>,
    pub gives: Amounts,
    pub scales: bool,
    pub grants: Option<Gift>,
    pub tool: Option<Tool>,
    /// Using it raises the trigger `use`.
    pub usable: bool,
    pub permanent: bool,
    pub cures: BTreeSet<Ailment>,
    pub slot: Option<String>,
    pub put_on: PutOn,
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
    #[serde(skip)]
    pub id: String,
    pub name: Option<String>,
    pub about: Option<String>,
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

impl Monster {
    /// Those that events can change.
    pub const FIGURES: [&str; 5] = ["hp", "atk", "def", "gold", "exp"];
}

/// One with no offers is run by an event, on the trigger `shop`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shop {
    pub name: Option<String>,
    #[serde(default = "gold")]
    pub currency: Stat,
    pub price: Option<Expression>,
    #[serde(default)]
    pub offers: Vec<Offer>,
}

fn gold() -> Stat {
    Stat::Gold
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub gives: Amounts,
    pub price: Option<Expression>,
    pub stock: Option<i64>,
}
