//! What has been seen, and the moments that are worth going back to.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sight::{Fact, Sight, mix};
use super::take::Take;
use super::tries::{Trail, pick_by_weight};
use crate::history::Random;
use crate::ordered;

const MAX_MOMENTS: usize = 2000;
/// A family with more values than this is a clock or the like, and no more of them are kept.
const MAX_VALUES: u32 = 5000;
/// The start's weight, beside 1 for a new place that has not been gone back to.
const START_WEIGHT: f32 = 0.1;

/// A point in a take.
pub(super) struct Moment {
    pub tick: u64,
    pub trail: Trail,
    /// From 0 to 1: how remarkable it was.
    pub worth: f32,
    pub progress: i64,
}

struct Kept {
    take: Rc<Take>,
    moment: Moment,
    visits: Cell<u32>,
}

pub(super) struct Archive {
    /// The first is the start.
    kept: Vec<Kept>,
    places: FxHashSet<u64>,
    facts: FxHashSet<u64>,
    family_sizes: FxHashMap<u64, u32>,
    pub best_progress: i64,
}

impl Archive {
    pub fn new(start: Take) -> Self {
        let moment =
            Moment { tick: start.ticks, trail: Trail::default(), worth: 0.0, progress: i64::MIN };
        let (places, facts, family_sizes) = Default::default();
        let kept = vec![Kept { take: start.into(), moment, visits: Cell::new(0) }];
        Self { kept, places, facts, family_sizes, best_progress: i64::MIN }
    }

    /// Takes a sight in. Returns 1 for a new place, less for a new fact, and 0 if nothing is new.
    pub fn novelty_of(&mut self, sight: &Sight) -> f32 {
        let new_views = sight.views.iter().filter(|&&view| self.places.insert(view)).count();
        // The same answers to another question are a place of their own.
        let is_new_question =
            sight.line.is_some() && sight.is_modal() && self.places.insert(mix(sight.place, 1));
        let mut worth = f32::from(new_views > 0 || is_new_question);
        for &Fact { family, value, .. } in &sight.facts {
            let size = self.family_sizes.entry(family).or_default();
            if *size >= MAX_VALUES {
                worth = worth.max(f32::MIN_POSITIVE);
            } else if self.facts.insert(mix(family, value)) {
                *size += 1;
                worth = worth.max(0.9 / (*size as f32).sqrt());
            }
        }
        worth
    }

    pub fn keep(&mut self, take: Take, moments: Vec<Moment>) {
        let take = Rc::new(take);
        let kept = |moment| Kept { take: take.clone(), moment, visits: Cell::new(0) };
        self.kept.extend(moments.into_iter().map(kept));
        if self.kept.len() > 2 * MAX_MOMENTS {
            let best = self.best_progress;
            let rank =
                |it: &Kept| it.weight() + f32::from(best > i64::MIN && it.moment.progress == best);
            ordered::sort_by(&mut self.kept[1..], |a, b| rank(b).total_cmp(&rank(a)));
            self.kept.truncate(MAX_MOMENTS);
        }
    }

    /// The input up to a moment, and the trail there.
    pub fn pick(&self, random: &mut Random) -> (Take, Trail) {
        let only_best = self.best_progress > i64::MIN && random.chance(0.6);
        let weight = |kept: &Kept| match kept {
            _ if only_best && kept.moment.progress < self.best_progress => 0.0,
            _ if std::ptr::eq(kept, &self.kept[0]) => START_WEIGHT,
            _ => kept.weight(),
        };
        let kept = pick_by_weight(&self.kept, weight, random).unwrap_or(&self.kept[0]);
        kept.visits.update(|visits| visits + 1);
        (kept.take.until(kept.moment.tick), kept.moment.trail.clone())
    }
}

impl Kept {
    fn weight(&self) -> f32 {
        // The way back to a late moment takes ticks from the rest.
        let cost = (1.0 + self.moment.tick as f32 / 2000.0).sqrt();
        (self.moment.worth / (1.0 + self.visits.get() as f32)).powi(2) / cost
    }
}
