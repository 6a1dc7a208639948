//! Skills that change what a fight costs.

use super::{Skill, no, parameters, stock};
use crate::rules::battle::Figure::{
    Atk, Blow, Def, Hardening, Hp, Opening, Recoil, Surcharge, Ward,
};
use crate::rules::battle::{Changes, Fighter, Figures, Stage};
use crate::rules::checked::Checked;

parameters! {
    FirstStrike {}
    MagicAttack {}
    Sturdy {}
    Mimic {}
    Invincible {}
    MultiHit { hits: i64 = "stock::<4>" }
    ArmorBreak { percent: i64 = "stock::<90>" }
    Counter { percent: i64 = "stock::<10>" }
    Purify { percent: i64 = "stock::<300>" }
    Vampire { percent: i64, heals: bool = "no" }
    FixedDamage { amount: i64 }
    Burst { round: i64, amount: i64 }
    Harden { def: i64 }
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hits<const N: i64> {}

/// Implements a skill that works in one stage.
macro_rules! in_stage {
    ($name:ty, $stage:ident, |$skill:pat_param, $hero:pat_param, $figures:pat_param, $changes:ident| $body:expr) => {
        impl Skill for $name {
            fn fight(
                &self,
                stage: Stage,
                $hero: &Fighter,
                $figures: &Figures,
                $changes: &mut Changes,
            ) {
                if let (Stage::$stage, $skill) = (stage, self) {
                    $body
                }
            }
        }
    };
}

in_stage!(Mimic, Shape, |_, hero, figures, changes| {
    changes.add(Atk, Checked::from(hero.atk) - figures[Atk]);
    changes.add(Def, Checked::from(hero.def) - figures[Def]);
});
in_stage!(Sturdy, Guard, |_, hero, figures, changes| {
    changes.add(Def, (Checked::from(hero.atk) - 1 - figures[Def]).at_least_zero());
});
in_stage!(Invincible, Guard, |_, hero, _, changes| changes.add(Ward, i64::from(!hero.has_cross)));
in_stage!(Harden, Guard, |skill, _, _, changes| changes.add(Hardening, skill.def));
in_stage!(MagicAttack, Blows, |_, _, figures, changes| changes
    .add(Blow, figures[Atk] - figures[Blow]));
in_stage!(Hits<2>, Blows, |_, _, _, changes| changes.multiply(Blow, 2));
in_stage!(Hits<3>, Blows, |_, _, _, changes| changes.multiply(Blow, 3));
in_stage!(MultiHit, Blows, |skill, _, _, changes| changes.multiply(Blow, skill.hits));
in_stage!(FixedDamage, Blows, |skill, _, _, changes| changes.add(Surcharge, skill.amount));
in_stage!(Counter, Blows, |skill, hero, _, changes| {
    changes.add(Recoil, Checked::from(hero.atk).percent(skill.percent));
});
in_stage!(Vampire, Blows, |skill, hero, _, changes| {
    let drain = Checked::from(hero.hp).percent(skill.percent);
    changes.add(Opening, drain);
    changes.add(Hp, drain * i64::from(skill.heals));
});
in_stage!(FirstStrike, Opening, |_, _, figures, changes| changes.add(Opening, figures[Blow]));
in_stage!(ArmorBreak, Opening, |skill, hero, _, changes| {
    changes.add(Opening, Checked::from(hero.def).percent(skill.percent));
});
in_stage!(Purify, Opening, |skill, hero, _, changes| {
    changes.add(Opening, Checked::from(hero.shield).percent(skill.percent));
});

impl Skill for Burst {
    fn over_rounds(&self, rounds: i128) -> Checked {
        Checked::from(if rounds >= self.round.into() { self.amount } else { 0 })
    }
}
