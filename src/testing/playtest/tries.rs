//! Remembers what has been tried, and picks what has not.

use rustc_hash::FxHashMap;

use super::moves::{Choice, Choices, Move};
use super::sight::{Sight, mix};
use crate::history::Random;

/// How many answers back a game is taken to remember, when nothing that it shows or stores tells.
const MEMORY: usize = 5;

/// The last widgets that were worked, each after the place where that was.
#[derive(Clone, Default)]
pub(super) struct Trail(Vec<TrailStep>);

#[derive(Clone, Copy)]
struct TrailStep {
    place: u64,
    choice: u64,
    /// The key under which it was counted.
    way: u64,
}

impl Trail {
    /// Coming back to a place from another starts afresh, since a game that asks again has mostly forgotten.
    fn arrive(&mut self, place: u64) {
        if self.0.last().is_some_and(|last| last.place != place) {
            self.0
                .truncate(self.0.iter().position(|step| step.place == place).unwrap_or(usize::MAX));
        }
    }

    fn way_to(&self, place: u64) -> u64 {
        let recent = &self.0[self.0.len().saturating_sub(MEMORY)..];
        recent.iter().fold(place, |way, step| mix(mix(way, step.place), step.choice)).rotate_left(1)
    }

    fn push(&mut self, step: TrailStep) {
        self.0.drain(..self.0.len().saturating_sub(4 * MEMORY));
        self.0.push(step);
    }
}

#[derive(Clone, Copy, Default)]
struct Record {
    tries: u32,
    changes: u32,
    endings: u32,
}

#[derive(Default)]
pub(super) struct Tries {
    /// By the shape of a place and a move, so that what is learnt on one line holds for the next.
    records: FxHashMap<u64, Record>,
    /// How often a widget was worked in one place, and there at the end of one trail.
    counts: FxHashMap<u64, u32>,
}

impl Tries {
    pub fn choose(
        &mut self,
        choices: &Choices,
        sight: &Sight,
        trail: &mut Trail,
        random: &mut Random,
    ) -> Option<Choice> {
        let weight = |choice: &Choice| {
            let Record { tries, changes, .. } = self.record(sight, choice);
            let promise =
                if tries == 0 { 3.0 } else { (changes as f32 + 1.0) / (tries as f32 + 1.0) };
            // What does nothing that shows may still count, as a secret code does.
            let least = if matches!(choice.action, Move::Hold(_)) { 0.005 } else { 0.1 };
            choice.weight * promise.max(least)
        };
        let chosen = *pick_by_weight(&choices.all, weight, random)?;
        if matches!(chosen.action, Move::Work(_)) {
            return self.least_worked(choices, sight, trail, random);
        }
        Some(chosen)
    }

    /// Taking turns at the end of each trail goes through every series of answers, and none twice.
    fn least_worked(
        &mut self,
        choices: &Choices,
        sight: &Sight,
        trail: &mut Trail,
        random: &mut Random,
    ) -> Option<Choice> {
        let place = mix(sight.place, sight.line.unwrap_or(0));
        trail.arrive(place);
        let way = trail.way_to(place);
        let spares_the_game = sight.line.is_none() && random.chance(0.8);
        let rank = |choice: &&Choice| {
            let Record { tries, endings, .. } = self.record(sight, choice);
            let count = |context| self.counts.get(&mix(context, choice.id)).copied().unwrap_or(0);
            (
                spares_the_game && tries > 1 && endings == tries,
                count(place) > 0,
                count(way),
                random.bits(),
            )
        };
        let widgets = choices.all.iter().filter(|it| matches!(it.action, Move::Work(_)));
        let chosen = *widgets.min_by_key(rank)?;
        for context in [place, way] {
            *self.counts.entry(mix(context, chosen.id)).or_default() += 1;
        }
        trail.push(TrailStep { place, choice: chosen.id, way: mix(way, chosen.id) });
        Some(chosen)
    }

    /// Going back to a moment takes its trail once more.
    pub fn retrace(&mut self, trail: &Trail) {
        trail.0.iter().for_each(|step| *self.counts.entry(step.way).or_default() += 1);
    }

    /// `has_changed` is `None` if the game has ended.
    pub fn note(&mut self, choice: &Choice, before: &Sight, has_changed: Option<bool>) {
        let record = self.records.entry(mix(before.shape, choice.id)).or_default();
        record.tries += 1;
        if has_changed == Some(true) || before.line.is_some() {
            record.changes += 1;
        }
        if has_changed.is_none() {
            record.endings += 1;
        }
    }

    fn record(&self, sight: &Sight, choice: &Choice) -> Record {
        self.records.get(&mix(sight.shape, choice.id)).copied().unwrap_or_default()
    }
}

pub(super) fn pick_by_weight<'a, T>(
    items: &'a [T],
    weight: impl Fn(&T) -> f32,
    random: &mut Random,
) -> Option<&'a T> {
    let mut left = random.float(0.0..1.0) * items.iter().map(&weight).sum::<f32>();
    let is_reached = |item: &&T| {
        left -= weight(item);
        left < 0.0
    };
    items.iter().find(is_reached).or(items.last())
}
