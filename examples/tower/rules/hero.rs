use std::collections::{BTreeMap, BTreeSet};

use proscenium::prelude::*;
use serde::{Deserialize, Serialize};

use super::battle::Fighter;
use super::checked::Checked;
use crate::data::{Amounts, Gift, HP_CAP, Monster, Stat, Tower};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ailment {
    Poison,
    Weaken,
    Curse,
}

/// The item in each slot.
type Outfit = BTreeMap<String, String>;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hero {
    pub floor: String,
    pub at: IVec2,
    pub facing: IVec2,
    pub difficulty: String,
    /// Without equipment.
    pub stats: BTreeMap<Stat, i64>,
    pub bag: BTreeMap<String, i64>,
    pub worn: Outfit,
    pub outfits: BTreeMap<u8, Outfit>,
    pub ailments: BTreeSet<Ailment>,
    /// The attack and defence that a cure gives back.
    pub weakened_by: [i64; 2],
    pub hatred: i64,
    pub levels_gained: usize,
    /// For each shop that he has opened, how often he has bought each offer.
    pub shops: BTreeMap<String, BTreeMap<usize, i64>>,
    /// Whether he won, and the key of the last words.
    pub end: Option<(bool, String)>,
    pub commands: usize,
    pub steps: i64,
    pub kills: i64,
    pub damage_taken: i64,
    // These are left out while unused, so that a tower without them has the states that it always had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp_cap: Option<i64>,
    /// The figures that events have changed, by names such as `slime.atk`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub monsters: BTreeMap<String, i64>,
}

impl Hero {
    pub fn base(&self, stat: Stat) -> i64 {
        self.stats.get(&stat).copied().unwrap_or(0)
    }

    pub fn add(&mut self, stat: Stat, amount: i64) {
        self.set(stat, self.base(stat).saturating_add(amount));
    }

    pub fn set(&mut self, stat: Stat, value: i64) {
        let cap = self.hp_cap.filter(|_| stat == Stat::Hp);
        self.stats.insert(stat, value.min(cap.unwrap_or(i64::MAX)));
    }

    /// A cap of 0 or less is none.
    pub fn set_hp_cap(&mut self, cap: i64) {
        self.hp_cap = Some(cap).filter(|&cap| cap > 0);
        self.add(Stat::Hp, 0);
    }

    /// Its [figures](Monster::FIGURES), as events have left them.
    pub fn figures_of(&self, monster: &Monster) -> [i64; 5] {
        let mut figures = [monster.hp, monster.atk, monster.def, monster.gold, monster.exp];
        if !self.monsters.is_empty() {
            for (figure, name) in figures.iter_mut().zip(Monster::FIGURES) {
                *figure = self
                    .monsters
                    .get(&format!("{}.{name}", monster.id))
                    .copied()
                    .unwrap_or(*figure);
            }
        }
        figures
    }

    /// With equipment: flat bonuses first, then percentages.
    pub fn stat(&self, tower: &Tower, stat: Stat) -> i64 {
        let (mut flat, mut percent) = (Checked::from(self.base(stat)), Checked::from(100));
        for item in self.worn.values().filter_map(|id| tower.items.get(id)) {
            flat = flat + item.bonus.get(&stat).copied().unwrap_or(0);
            percent = percent + item.percent.get(&stat).copied().unwrap_or(0);
        }
        flat.percent(percent).to_i64().unwrap_or(i64::MAX)
    }

    pub fn count(&self, item: &str) -> i64 {
        self.bag.get(item).copied().unwrap_or(0)
    }

    pub fn set_count(&mut self, item: &str, count: i64) {
        if count > 0 {
            self.bag.insert(item.into(), count);
        } else {
            self.bag.remove(item);
            self.worn.retain(|_, worn| worn != item);
        }
    }

    pub fn receive(&mut self, tower: &Tower, amounts: &Amounts, ratio: i64) {
        // The cap goes first, to make room for the health that comes with it.
        if let Some(more) = amounts.get(HP_CAP).filter(|_| tower.is_hp_cap(HP_CAP)) {
            self.set_hp_cap(self.hp_cap.unwrap_or(0).saturating_add(more.saturating_mul(ratio)));
        }
        for (name, amount) in amounts.iter().filter(|(name, _)| !tower.is_hp_cap(name)) {
            let amount = amount.saturating_mul(ratio);
            match Stat::named(name) {
                Some(stat) => self.add(stat, amount),
                None => self.set_count(name, self.count(name).saturating_add(amount)),
            }
        }
    }

    /// What being weakened would take from his attack and defence.
    pub fn weakening(&self, tower: &Tower) -> [i64; 2] {
        [Stat::Atk, Stat::Def].map(|stat| {
            let share = tower
                .rules
                .weaken_percent
                .and_then(|it| Checked::from(self.base(stat)).percent(it).to_i64());
            share.unwrap_or(tower.rules.weaken)
        })
    }

    /// Returns whether he did not have it already.
    pub fn afflict(&mut self, ailment: Ailment, weakening: [i64; 2]) -> bool {
        let is_new = self.ailments.insert(ailment);
        if is_new && ailment == Ailment::Weaken {
            self.weakened_by = weakening;
            self.add(Stat::Atk, -weakening[0]);
            self.add(Stat::Def, -weakening[1]);
        }
        is_new
    }

    pub fn can_unlock(&self, key: &str) -> bool {
        key.is_empty() || self.count(key) > 0
    }

    pub fn has(&self, tower: &Tower, gift: Gift) -> bool {
        self.bag.keys().any(|id| tower.items.get(id).is_some_and(|item| item.grants == Some(gift)))
    }

    pub fn fighter(&self, tower: &Tower) -> Fighter {
        let [hp, atk, def, shield] =
            [Stat::Hp, Stat::Atk, Stat::Def, Stat::Shield].map(|it| self.stat(tower, it));
        Fighter {
            hp,
            atk,
            def,
            shield,
            hatred: self.hatred,
            has_cross: self.has(tower, Gift::Cross),
        }
    }
}
