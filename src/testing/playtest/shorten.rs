//! Cuts a take down to what its symptom needs.

use super::audit::{self, PATIENCE, Response};
use super::flaws;
use super::run::{Game, Run};
use super::symptom::{Fault, Found};
use super::take::Take;
use crate::app::input_replay::Raw;

/// What may be spent on one finding, counting a start of the game as `START` ticks.
const EFFORT: u64 = 1_500_000;
const START: u64 = 200;
/// How long a symptom may come late, once presses before it are gone.
const GRACE: u64 = 120;
/// A press that only hurries something along can be left out by waiting this long.
const WAIT: u64 = 400;
/// Up to this many gestures, every run of neighbours is tried too, since some only undo each other.
const FEW: usize = 40;

struct Shortener<'a> {
    game: &'a Game,
    best: Found,
    spent: u64,
    /// For how long input must change nothing.
    patience: u64,
}

pub(super) fn shorten(game: &Game, found: Found) -> Found {
    if found.symptom.fault == Fault::Unreached {
        return Found { is_shortest: true, ..found };
    }
    // Telling that a player is stuck takes long, so it is first done hastily.
    let mut hasty = Shortener { game, best: found.clone(), spent: 0, patience: 300 };
    hasty.run();
    let mut careful = Shortener { game, best: found, spent: 0, patience: PATIENCE };
    if hasty.best.symptom.fault != Fault::Stuck || careful.shows(&hasty.best.take).is_some() {
        return hasty.best;
    }
    careful.run();
    careful.best
}

impl Shortener<'_> {
    fn run(&mut self) {
        // One that does not show again is left as it was seen.
        if !self.attempt(self.best.take.clone()) {
            return;
        }
        self.drop_languages();
        self.drop_halves();
        loop {
            while self.drop_singles() || self.drop_neighbours() || self.drop_pairs() {}
            self.hasten();
            if !self.drop_singles() {
                break;
            }
        }
        self.best.is_shortest = self.spent < EFFORT;
    }

    /// Keeps a take if it still shows the symptom.
    fn attempt(&mut self, take: Take) -> bool {
        self.game.notices.show(|| {
            format!(
                "shortening, now at {} presses: {}",
                self.best.take.presses(),
                self.best.symptom.message
            )
        });
        let found = if self.spent < EFFORT { self.shows(&take) } else { None };
        found.map(|found| self.best = found).is_some()
    }

    fn shows(&mut self, take: &Take) -> Option<Found> {
        let (fault, cause) = (self.best.symptom.fault, self.best.symptom.cause);
        let has_shown = |run: &Run| run.found.iter().any(|it| it.symptom.cause == cause);
        let mut run = Run::start(self.game, take);
        run.follow(take, has_shown);
        let symptom = match fault {
            Fault::Replay | Fault::Stuck => {
                let mut twin = Run::play(self.game, take);
                let symptom = match fault {
                    Fault::Replay => audit::divergence(&mut run, &mut twin),
                    _ => match audit::response(&mut run, &mut twin, self.patience) {
                        Response::None(symptom) => Some(symptom),
                        _ => None,
                    },
                };
                self.spent += START + twin.take.ticks;
                symptom.filter(|it| it.cause == cause).map(|it| it.after(take.clone()))
            }
            _ => {
                if !has_shown(&run) {
                    flaws::examine(&mut run, |it| it.cause != cause);
                }
                run.follow(&take.until(0).lasting(take.ticks + GRACE), has_shown);
                if !has_shown(&run) {
                    flaws::examine(&mut run, |it| it.cause != cause);
                }
                run.found.iter().find(|it| it.symptom.cause == cause).cloned()
            }
        };
        self.spent += START + run.take.ticks;
        symptom
    }

    /// Tries it without some neighbouring gestures: with the gap closed, and with all else on time.
    fn drop_range(&mut self, start: usize, count: usize) -> bool {
        let (take, gestures) = (&self.best.take, self.best.take.gestures());
        let Some(dropped) =
            gestures.get(start..(start + count).min(gestures.len())).filter(|it| !it.is_empty())
        else {
            return false;
        };
        let tick_of = |index: usize| gestures.get(index).map(|it| take.events[it.events[0]].0);
        let from = tick_of(start).unwrap_or(0);
        let on_time = take.without(dropped);
        let sooner = tick_of(start + count)
            .filter(|&to| to > from)
            .map(|to| on_time.clone().stretched(from..to, 0));
        let sooner = sooner.filter(|_| count > 1 || gestures.len() <= FEW);
        let may_hurry = count == 1 && dropped[0].is_press && gestures.len() <= FEW / 2;
        let later = may_hurry.then(|| {
            let starts = (start + 1..gestures.len()).rev().filter_map(tick_of);
            let slow = starts.fold(on_time.clone(), |take, tick| take.stretched(tick..tick, WAIT));
            let ticks = slow.ticks + WAIT;
            slow.lasting(ticks)
        });
        sooner.into_iter().chain([on_time]).chain(later).any(|take| self.attempt(take))
    }

    fn count(&self) -> usize {
        if self.spent < EFFORT { self.best.take.gestures().len() } else { 0 }
    }

    /// Goes through it from the end, in pieces of one length. Returns whether any could go.
    fn sweep(&mut self, length: usize, stride: usize) -> bool {
        let mut has_dropped = false;
        let mut end = self.count();
        while end >= length && self.spent < EFFORT {
            has_dropped |= self.drop_range(end - length, length);
            end = end.saturating_sub(stride).min(self.count());
        }
        has_dropped
    }

    /// Most changes of language were only for a look, and each is slow.
    fn drop_languages(&mut self) {
        let (take, mut changes) = (&self.best.take, self.best.take.gestures());
        changes.retain(|it| matches!(take.events[it.events[0]].1, Raw::Language(_)));
        changes.pop();
        if !changes.is_empty() {
            self.attempt(take.without(&changes));
        }
    }

    fn drop_halves(&mut self) {
        let mut length = self.count();
        while length > 1 {
            // Where many small pieces are all needed, smaller ones will be too.
            if !self.sweep(length, length) && self.count() / length >= FEW / 2 {
                return;
            }
            length = (length / 2).min(self.count());
        }
    }

    fn drop_singles(&mut self) -> bool {
        self.sweep(1, 1)
    }

    fn drop_neighbours(&mut self) -> bool {
        let most = if self.count() <= FEW { FEW / 4 } else { 0 };
        (2..=most).any(|length| self.sweep(length, 1))
    }

    /// Such as a step left early on, and the step right that makes up for it.
    fn drop_pairs(&mut self) -> bool {
        let count = Some(self.count()).filter(|&count| count <= FEW / 2).unwrap_or(0);
        let (take, gestures) = (self.best.take.clone(), self.best.take.gestures());
        let mut pairs =
            (0..count).flat_map(|first| (first + 2..count).map(move |second| [first, second]));
        pairs.any(|pair| self.attempt(take.without(pair.map(|index| &gestures[index]))))
    }

    /// Shrinks each wait, from the last.
    fn hasten(&mut self) {
        for index in (0..=self.best.take.events.len()).rev() {
            let wait = |take: &Take| {
                let start =
                    index.checked_sub(1).map_or(Some(0), |it| Some(take.events.get(it)?.0))?;
                Some(start..take.events.get(index).map_or(take.ticks, |(tick, _)| *tick))
            };
            let mut least = 1;
            // It stops when it is within a fifth or so.
            while let Some(span) =
                wait(&self.best.take).filter(|it| it.end - it.start > least + least / 4)
            {
                let length = if least == 1 { 1 } else { least.midpoint(span.end - span.start) };
                let before = self.best.take.ticks;
                if !self.attempt(self.best.take.clone().stretched(span, length))
                    || self.best.take.ticks >= before
                {
                    least = length + 1;
                }
            }
        }
    }
}
