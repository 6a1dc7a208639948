//! What a fight costs, in closed form.
//!
//! The figures of a fight pass through the [`Stage`]s in order. In each, every skill sees the figures
//! as the stage found them, and asks for [`Changes`]. So the order of skills never matters.

use std::ops::Index;

use super::checked::Checked;
use super::skills::Skills;

/// The hero, as a fight sees him.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
pub struct Fighter {
    pub hp: i64,
    pub atk: i64,
    pub def: i64,
    pub shield: i64,
    pub hatred: i64,
    pub has_cross: bool,
}

#[derive(Clone, Copy)]
pub struct Enemy<'a> {
    /// Health, attack and defence.
    pub stats: [i64; 3],
    /// The percentages that auras add to those.
    pub aura: [i64; 3],
    pub skills: &'a Skills,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// The enemy takes its shape.
    Shape,
    /// It braces against the hero's attack.
    Guard,
    /// Auras have been added, and its blow is known. Most skills work here.
    Blows,
    /// Its blow is final.
    Opening,
}

#[derive(Clone, Copy)]
pub enum Figure {
    Hp,
    Atk,
    Def,
    /// What it deals in answer to each strike but the last.
    Blow,
    /// What it deals before the first strike.
    Opening,
    /// What each strike costs the hero, the last too.
    Recoil,
    /// What it deals that the shield cannot absorb.
    Surcharge,
    /// The defence that it gains after each strike.
    Hardening,
    /// It cannot be hurt if this is above zero.
    Ward,
}

#[derive(Clone, Copy)]
pub struct Figures([Checked; 9]);

impl Index<Figure> for Figures {
    type Output = Checked;

    fn index(&self, figure: Figure) -> &Checked {
        &self.0[figure as usize]
    }
}

/// Flat changes are applied first, then the sum of the percentages, then the factors.
#[derive(Default)]
pub struct Changes(Vec<(Figure, Change)>);

#[derive(Clone, Copy)]
enum Change {
    Flat(Checked),
    Percent(i64),
    Factor(i64),
}

impl Changes {
    pub fn add(&mut self, figure: Figure, amount: impl Into<Checked>) {
        self.0.push((figure, Change::Flat(amount.into())));
    }

    pub fn add_percent(&mut self, figure: Figure, percent: i64) {
        self.0.push((figure, Change::Percent(percent)));
    }

    pub fn multiply(&mut self, figure: Figure, factor: i64) {
        self.0.push((figure, Change::Factor(factor)));
    }

    fn apply(&mut self, figures: &mut Figures) {
        self.0.sort_unstable_by_key(|(figure, _)| *figure as usize);
        for changes in self.0.chunk_by(|a, b| a.0 as usize == b.0 as usize) {
            let figure = &mut figures.0[changes[0].0 as usize];
            let (mut percent, mut factor) = (Checked::from(100), Checked::from(1));
            for (_, change) in changes {
                match *change {
                    Change::Flat(amount) => *figure = *figure + amount,
                    Change::Percent(more) => percent = percent + more,
                    Change::Factor(more) => factor = factor * more,
                }
            }
            *figure = figure.percent(percent) * factor;
        }
        self.0.clear();
    }
}

impl Enemy<'_> {
    /// Runs the pipeline.
    pub fn figures(&self, hero: &Fighter) -> Figures {
        let (mut figures, mut changes) = (Figures([Checked::ZERO; 9]), Changes::default());
        figures.0[..3].copy_from_slice(&self.stats.map(Checked::from));
        for stage in [Stage::Shape, Stage::Guard, Stage::Blows, Stage::Opening] {
            if stage == Stage::Blows {
                let auras = [Figure::Hp, Figure::Atk, Figure::Def].into_iter().zip(self.aura);
                auras
                    .filter(|it| it.1 != 0)
                    .for_each(|(figure, percent)| changes.add_percent(figure, percent));
                changes.apply(&mut figures);
                figures.0[Figure::Blow as usize] =
                    (figures[Figure::Atk] - hero.def).at_least_zero();
            }
            self.skills.iter().for_each(|skill| skill.fight(stage, hero, &figures, &mut changes));
            changes.apply(&mut figures);
        }
        figures
    }
}

/// How often the hero must strike, if he can win at all.
fn strikes(hero: &Fighter, figures: &Figures) -> Option<i128> {
    let (first, hp) =
        ((Checked::from(hero.atk) - figures[Figure::Def]).0?, figures[Figure::Hp].0?.max(1));
    let loss = figures[Figure::Hardening].0?;
    if first <= 0 || figures[Figure::Ward].0? > 0 {
        return None;
    } else if loss <= 0 {
        return Some((hp - 1) / first + 1);
    }
    // n strikes deal n * first - loss * n * (n - 1) / 2. This is the lower root of that.
    let slope = Checked(Some(first)) * 2 + Checked(Some(loss));
    let discriminant = slope * slope - Checked(Some(hp)) * Checked(Some(loss)) * 8;
    let count = (slope.0? - discriminant.0?.checked_isqrt()? - 1) / (2 * loss) + 1;
    let dealt = Checked(Some(count)) * (slope - Checked(Some(loss * count)));
    (dealt.0? / 2 >= hp).then_some(count)
}

/// A fight against one enemy, and any that support it.
#[derive(Clone)]
pub struct Battle<'a> {
    pub hero: Fighter,
    pub target: Enemy<'a>,
    pub supporters: Vec<Enemy<'a>>,
    /// Whether a spare shield heals the hero.
    pub negative_damage: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub damage: i64,
    pub turns: i64,
}

impl Battle<'_> {
    /// `None` if it cannot be won, or costs more than a number can say.
    pub fn cost(&self) -> Option<Cost> {
        let (damage, turns) = self.bound(0, 0)?;
        Some(Cost { damage: damage.to_i64()?, turns: turns.try_into().ok()? })
    }

    /// The damage and turns with the rounds of `most` more attack, each as dear as with `least` more.
    ///
    /// More attack never adds a round and never makes one cheaper. So no attack in that range costs
    /// less than this, and if the two are equal it is exact.
    pub(super) fn bound(&self, least: i64, most: i64) -> Option<(Checked, i128)> {
        let stronger = |extra: i64, shield| Fighter {
            atk: self.hero.atk.saturating_add(extra),
            shield,
            ..self.hero
        };
        let meet = |enemy: &Enemy, shield| {
            let (weak, strong) = (stronger(least, shield), stronger(most, shield));
            let figures = enemy.figures(&weak);
            Some((
                figures,
                strikes(&strong, &if least == most { figures } else { enemy.figures(&strong) })?,
            ))
        };
        let (figures, own_turns) = meet(&self.target, self.hero.shield)?;
        let (mut help, mut turns) = (Checked::ZERO, own_turns);
        for supporter in &self.supporters {
            let (figures, more) = meet(supporter, 0)?;
            turns = turns.checked_add(more)?;
            help = help + self.damage(supporter, &figures, turns, Checked::ZERO);
        }
        Some((self.damage(&self.target, &figures, own_turns, help - self.hero.shield), turns))
    }

    fn damage(&self, enemy: &Enemy, figures: &Figures, turns: i128, more: Checked) -> Checked {
        let timed = enemy.skills.iter().fold(more, |sum, skill| sum + skill.over_rounds(turns - 1));
        let turns = Checked(Some(turns));
        let damage = figures[Figure::Opening]
            + (turns - 1) * figures[Figure::Blow]
            + turns * figures[Figure::Recoil]
            + timed;
        (if self.negative_damage { damage } else { damage.at_least_zero() })
            + figures[Figure::Surcharge]
    }
}
