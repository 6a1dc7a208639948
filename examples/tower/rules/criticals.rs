//! What more attack or defence would change, found exactly without trying every value.

use super::battle::{Battle, Fighter};

/// No search looks further than this for more attack.
const FURTHEST: i64 = 1 << 60;

impl Battle<'_> {
    /// Each extra attack at which the damage falls below all before it, with what that saves.
    pub fn criticals(&self) -> impl Iterator<Item = (i64, i64)> {
        let damage = self.cost().map(|cost| cost.damage);
        let records = std::iter::successors(damage.map(|it| (0, it)), |&(extra, best)| {
            self.next_critical(extra, best)
        });
        records
            .skip(1)
            .map(move |(extra, lower)| (extra, damage.unwrap_or(0).saturating_sub(lower)))
    }

    /// Searches ranges of doubling length, until each enemy falls to one strike.
    fn next_critical(&self, after: i64, best: i64) -> Option<(i64, i64)> {
        let (mut least, mut length) = (after + 1, 1);
        while least < FURTHEST {
            let most = least + length - 1;
            let bound = self.bound(least, most);
            let is_last =
                bound.is_some_and(|(_, turns)| turns <= 1 + self.supporters.len() as i128);
            match self.first_below(best, least, most) {
                None if !is_last => (least, length) = (most + 1, length * 2),
                found => return found,
            }
        }
        None
    }

    /// Halves a range, leaving out each part whose bound shows that it cannot do better.
    fn first_below(&self, best: i64, least: i64, most: i64) -> Option<(i64, i64)> {
        match self.bound(least, most) {
            Some((damage, _)) if damage.0.is_none_or(|damage| damage >= best.into()) => {
                return None;
            }
            Some((damage, _)) if least == most => return Some((least, damage.to_i64()?)),
            None if least == most || self.bound(least, least).is_none() => return None,
            _ => {}
        }
        let middle = least.midpoint(most);
        self.first_below(best, least, middle).or_else(|| self.first_below(best, middle + 1, most))
    }

    /// What some more defence saves, unless the fight cannot be won before or after.
    pub fn defence_saves(&self, extra: i64) -> Option<i64> {
        let hero = Fighter { def: self.hero.def.saturating_add(extra), ..self.hero };
        self.cost()?.damage.checked_sub(Self { hero, ..self.clone() }.cost()?.damage)
    }

    /// The least extra attack with which the fight can be won, if there is any.
    pub fn attack_to_hurt(&self) -> Option<i64> {
        let wins = |extra| self.bound(extra, extra).is_some();
        let mut enough =
            (0..=FURTHEST.ilog2()).map(|power| 1 << power).find(|&extra| wins(extra))?;
        let mut too_little = enough / 2;
        while enough - too_little > 1 {
            let middle = too_little.midpoint(enough);
            *if wins(middle) { &mut enough } else { &mut too_little } = middle;
        }
        Some(enough)
    }
}
