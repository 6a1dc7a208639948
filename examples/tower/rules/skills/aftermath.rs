//! Skills that work after the hero has won.

use super::{Skill, parameters, stock};
use crate::data::Stat;
use crate::rules::battle::{Changes, Fighter, Figure, Figures, Stage};
use crate::rules::{Ailment, Hero};

parameters! {
    Poison {}
    Weaken {}
    Curse {}
    Hatred {}
    SelfDestruct {}
    Degrade { atk: i64 = "stock::<0>", def: i64 = "stock::<0>" }
    Respawn {}
}

impl Skill for Poison {
    fn after_win(&self, hero: &mut Hero, _: [i64; 2]) {
        hero.ailments.insert(Ailment::Poison);
    }
}

impl Skill for Weaken {
    fn after_win(&self, hero: &mut Hero, weakening: [i64; 2]) {
        hero.afflict(Ailment::Weaken, weakening);
    }
}

impl Skill for Curse {
    fn after_win(&self, hero: &mut Hero, _: [i64; 2]) {
        hero.ailments.insert(Ailment::Curse);
    }
}

impl Skill for Hatred {
    fn fight(&self, stage: Stage, hero: &Fighter, _: &Figures, changes: &mut Changes) {
        if stage == Stage::Blows {
            changes.add(Figure::Surcharge, hero.hatred);
        }
    }

    fn after_win(&self, hero: &mut Hero, _: [i64; 2]) {
        hero.hatred /= 2;
    }
}

impl Skill for SelfDestruct {
    fn after_win(&self, hero: &mut Hero, _: [i64; 2]) {
        hero.stats.insert(Stat::Hp, 1);
    }
}

impl Skill for Degrade {
    fn after_win(&self, hero: &mut Hero, _: [i64; 2]) {
        for (stat, amount) in [(Stat::Atk, self.atk), (Stat::Def, self.def)] {
            hero.add(stat, -amount.min(hero.base(stat).max(0)));
        }
    }
}

impl Skill for Respawn {
    fn respawns(&self) -> bool {
        true
    }
}
