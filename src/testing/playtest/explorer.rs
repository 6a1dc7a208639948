//! Plays in episodes. Each goes back to a promising moment, plays on until nothing new turns up, and
//! may end with an audit.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::archive::{Archive, Moment};
use super::audit::{self, PATIENCE, Response};
use super::coverage::Coverage;
use super::flaws;
use super::motion::Motion;
use super::moves::{self, Choices, Move};
use super::run::{Game, Run};
use super::saving;
use super::sight::{Sight, digest};
use super::symptom::{Fault, Found, Symptom};
use super::take::Take;
use super::tries::{Trail, Tries};
use crate::app::input_replay::Raw;
use crate::geom::Vec2;
use crate::history::Random;
use crate::input::{Asked, InputEvent, PointerId};
use crate::ordered;

/// What is less new than this does not keep an episode going.
const NOTABLE: f32 = 0.1;
/// The least number of moves with nothing new after which an episode ends.
const MOVES: u64 = 40;
/// Starting a game takes about as long as this many ticks do.
const TICKS_A_START: u64 = 30;
const MAX_OF_A_FAULT: usize = 25;
/// With fewer ticks than this, a line that was not reached says nothing about the game.
const THOROUGH: u64 = 20_000;

pub(super) struct Explorer<'a> {
    game: &'a Game,
    start: Take,
    ignored: &'a [String],
    random: Random,
    archive: Archive,
    tries: Tries,
    coverage: Coverage,
    found: Vec<Found>,
    known_causes: FxHashSet<u64>,
    /// Whether the top screen of each stack has code for pointers.
    points: FxHashMap<u64, bool>,
    /// The places where an audit was made, and whether the player was stuck there.
    audited: FxHashMap<u64, bool>,
    audit_ticks: u64,
    waits_for_saves: u32,
    relaunches: FxHashSet<u64>,
    /// Something in the game has been ready for input.
    has_listened: bool,
    last_news: u64,
    limit: u64,
    motion: Motion,
    /// The calm states in which an audit was made on suspicion.
    suspected: FxHashSet<u64>,
}

/// One run, and where the explorer has got with it.
struct Episode<'a> {
    run: Run<'a>,
    trail: Trail,
    moments: Vec<Moment>,
    /// The ticks of the run that have been counted.
    counted: u64,
    /// How many moves in a row have changed nothing.
    vain_moves: u64,
}

impl<'a> Explorer<'a> {
    pub fn new(game: &'a Game, mut start: Take, seed: u64, ignored: &'a [String]) -> Self {
        if start.ticks > 0 {
            // The recorded player may have been holding keys.
            let tick = start.ticks;
            start.events.extend(
                [InputEvent::FocusLost, InputEvent::FocusGained].map(|it| (tick, Raw::Input(it))),
            );
            start.ticks += 1;
        }
        Self {
            game,
            archive: Archive::new(start.clone()),
            start,
            ignored,
            random: Random::new(seed),
            tries: Tries::default(),
            coverage: Coverage::default(),
            found: Vec::new(),
            known_causes: FxHashSet::default(),
            points: FxHashMap::default(),
            audited: FxHashMap::default(),
            audit_ticks: 0,
            waits_for_saves: 0,
            relaunches: FxHashSet::default(),
            has_listened: false,
            last_news: 0,
            limit: 0,
            motion: Motion::default(),
            suspected: FxHashSet::default(),
        }
    }

    pub fn play(&mut self, ticks: u64) {
        self.limit = ticks;
        while self.coverage.ticks < ticks && self.coverage.starts <= ticks / TICKS_A_START {
            let mut episode = self.go_back();
            let way_back = episode.run.take.ticks;
            let is_hopeless = episode.run.has_ended() && self.coverage.starts == 1;
            self.play_on(&mut episode, way_back);
            self.close(episode);
            if is_hopeless {
                break;
            }
        }
    }

    fn go_back(&mut self) -> Episode<'a> {
        let (mut take, trail) = self.archive.pick(&mut self.random);
        self.tries.retrace(&trail);
        let languages: Vec<_> = self.coverage.languages.iter().collect();
        let language =
            self.random.pick(&languages).filter(|_| languages.len() > 1).map(|it| it.to_string());
        let language = language.filter(|_| self.random.chance(0.3));
        if let Some(language) = language.as_ref().filter(|_| take.ticks == 0) {
            take.setup = take.setup.in_language(language).into();
        }
        let mut run = Run::play(self.game, &take);
        if let Some(language) = language.filter(|it| language_of(&mut run).as_ref() != Some(it)) {
            run.submit(Raw::Language(language));
        }
        run.tick();
        self.coverage.starts += 1;
        Episode { run, trail, moments: Vec::new(), counted: 0, vain_moves: 0 }
    }

    fn play_on(&mut self, episode: &mut Episode<'a>, way_back: u64) {
        // Mostly short, but now and then very long: some things take a hundred presses, or an hour.
        let patience = MOVES << self.random.bits().trailing_zeros().min(24).div_euclid(2);
        let mut dull_moves: u64 = 1;
        let mut last = None;
        let skips = self.random.chance(0.7);
        let mut seen = episode.run.look(Sight::of);
        while let Some(mut sight) = seen.take().filter(|_| !episode.run.has_ended()) {
            let worth = self.take_in(episode, &sight);
            dull_moves = if worth >= NOTABLE { 0 } else { dull_moves };
            // Something may also come to rest in the wrong place, long after it was new.
            if dull_moves == 0 || (dull_moves >= MOVES / 2 && dull_moves.is_power_of_two()) {
                let Some(later) = self.examine(&mut episode.run, worth >= 1.0) else { break };
                sight = later;
            }
            self.count(episode);
            let run = &mut episode.run;
            let points = self.points_on(run, &sight);
            moves::set_skipping(run, skips && sight.line.is_some());
            let choices = Choices::new(run, &sight, points);
            self.has_listened |= !choices.is_idle;
            let is_dead_end = self.audited.get(&sight.place) == Some(&true) && choices.is_idle;
            let has_paid = run.take.ticks >= 2 * way_back;
            // A game that has never listened can only be watched, and starting again would show the same.
            let is_over = if !self.has_listened && self.audited.contains_key(&sight.place) {
                false
            } else {
                // A script that is under way may just be taking its time.
                let allowance = if choices.is_idle && !is_dead_end && is_busy(run) { 9 } else { 1 };
                (dull_moves > patience * allowance && has_paid)
                    || (is_dead_end && patience == MOVES && !is_busy(run))
            };
            if is_over || self.coverage.ticks >= self.limit {
                break;
            }

            // A step that has led somewhere is often worth another.
            let again = last.take().filter(|_| !sight.is_modal() && self.random.chance(0.4));
            let choice = again.or_else(|| {
                self.tries.choose(&choices, &sight, &mut episode.trail, &mut self.random)
            });
            let Some(choice) = choice else { break };

            let pressed = choices.make(choice.action, run, &sight, &mut self.random);
            self.let_saves_settle(run);
            seen = run.look(Sight::of).filter(|_| !run.has_ended());
            if let Some(after) = seen.as_ref().filter(|_| matches!(choice.action, Move::Wait(20..)))
            {
                self.motion.note_pause(&sight, after);
            }
            let before = self.motion.calm_state(pressed.as_ref().unwrap_or(&sight));
            let has_changed = seen.as_ref().map(|it| self.motion.calm_state(it) != before);
            episode.vain_moves =
                if has_changed == Some(false) { episode.vain_moves + 1 } else { 0 };
            self.tries.note(&choice, &sight, has_changed);
            last = Some(choice).filter(|it| {
                matches!(it.action, Move::Tap(_))
                    && has_changed == Some(true)
                    && sight.line.is_none()
            });
            dull_moves += 1;
        }
    }

    /// Whether the top screen has code for pointers. Moving the mouse over a corner tells.
    fn points_on(&mut self, run: &mut Run, sight: &Sight) -> bool {
        if sight.is_modal() {
            return self.points.get(&sight.screens).copied().unwrap_or(true);
        }
        *self.points.entry(sight.screens).or_insert_with(|| {
            run.send(InputEvent::PointerMove(PointerId::Mouse, Vec2::ONE));
            run.tick();
            !run.asked.contains(&(Asked::NoPointer, run.take.ticks))
        })
    }

    /// Notes what is new, and returns how new that is.
    fn take_in(&mut self, episode: &mut Episode, sight: &Sight) -> f32 {
        let (run, coverage) = (&mut episode.run, &mut self.coverage);
        let mut worth = self.archive.novelty_of(sight);

        if worth >= 1.0 {
            coverage.places.push(sight.labels().take(6).collect::<Vec<_>>().join(" | "));
            run.look(|runner| {
                coverage.screens.extend(runner.screen_names());
                coverage
                    .languages
                    .extend(runner.context.strings().languages().into_iter().map(String::from));
            });
        }
        let measure = self.game.progress.as_ref();
        let progress =
            measure.and_then(|measure| run.look(|it| measure(&it.context))).unwrap_or(i64::MIN);
        if progress > self.archive.best_progress {
            self.archive.best_progress = progress;
            worth = worth.max(0.99);
        }
        if worth > 0.0 && !sight.is_in_backlog {
            self.last_news = coverage.ticks;
        }
        if worth > 0.02 {
            episode.moments.push(Moment {
                tick: run.take.ticks,
                trail: episode.trail.clone(),
                worth,
                progress,
            });
        }
        worth
    }

    /// Looks the screen over, and a new place in each language. Returns the sight afterwards.
    fn examine(&mut self, run: &mut Run, is_new_place: bool) -> Option<Sight> {
        let is_known = |it: &Symptom| self.known_causes.contains(&it.cause);
        if is_new_place {
            moves::set_skipping(run, false);
        }
        for _ in 0..if is_new_place { 30 } else { 0 } {
            if run.look(|it| it.context.is_a_window_opening()) != Some(true) {
                break;
            }
            run.tick();
        }
        flaws::examine(run, is_known);
        let own = language_of(run).filter(|_| is_new_place && self.coverage.languages.len() > 1);
        if let Some(own) = own {
            for language in self.coverage.languages.iter().filter(|&it| *it != own).chain([&own]) {
                run.submit(Raw::Language(language.clone()));
                run.wait(2);
                flaws::examine(run, is_known);
            }
        }
        run.look(Sight::of).filter(|_| !run.has_ended())
    }

    /// A game that saves at every step would leave no time to play.
    fn let_saves_settle(&mut self, run: &mut Run) {
        if run.saves.is_watching() && self.random.chance(30.0 / (30 + self.waits_for_saves) as f32)
        {
            self.waits_for_saves += 1;
            let end = run.take.ticks + saving::LONGEST_WATCH;
            while run.saves.is_watching() && !run.has_ended() && run.take.ticks < end {
                run.tick();
            }
        }
    }

    /// Takes over what a run has found and used since the last time.
    fn count(&mut self, episode: &mut Episode) {
        let run = &mut episode.run;
        let ticks = run.take.ticks - std::mem::replace(&mut episode.counted, run.take.ticks);
        self.add_ticks(run, ticks);
        run.words.drain(..).for_each(|words| self.coverage.note(words));
        let reached =
            self.game.goals.iter().zip(&run.goals_reached).filter(|(_, is_reached)| **is_reached);
        self.coverage.goals_reached.extend(reached.map(|((name, _), _)| name.clone()));
        run.found.iter().for_each(|found| self.keep(found));
        let (done, places) =
            ((self.coverage.ticks * 100 / self.limit.max(1)).min(100), self.coverage.places.len());
        self.game
            .notices
            .show(|| format!("{done}%, {places} places, {} findings", self.found.len()));
    }

    fn add_ticks(&mut self, run: &Run, ticks: u64) {
        self.coverage.ticks += ticks;
        self.coverage.seconds += ticks as f64 / f64::from(run.take.setup.tick_rate());
    }

    /// Of two ways to one cause, the shorter stays.
    fn keep(&mut self, found: &Found) {
        let Symptom { cause, fault, message } = &found.symptom;
        if self.known_causes.insert(*cause) {
            let has_room =
                self.found.iter().filter(|it| it.symptom.fault == *fault).count() < MAX_OF_A_FAULT;
            if has_room && !self.ignored.iter().any(|words| message.contains(words)) {
                self.found.push(found.clone());
            }
        } else if let Some(known) = self.found.iter_mut().find(|it| it.symptom.cause == *cause)
            && found.take.events.len() < known.take.events.len()
        {
            *known = found.clone();
        }
    }

    fn close(&mut self, mut episode: Episode<'a>) {
        // What has been sent since the last tick would be missing from a replay.
        episode.run.tick();
        self.count(&mut episode);
        let take = episode.run.take.clone();
        self.keep_saves(&mut episode.run);
        self.audit(&mut episode);
        self.archive.keep(take, episode.moments);
    }

    /// Starting the game again with its saves is a moment too: the one in which Continue is pressed.
    fn keep_saves(&mut self, run: &mut Run) {
        let files =
            run.look(|it| it.context.saves().folder.memory()).filter(|_| run.saves.has_saved);
        let Some(files) = files else { return };
        let is_new = self.relaunches.insert(digest(files.keys().collect::<Vec<_>>()));
        let mut setup = (*run.take.setup).clone();
        setup.set_files(files);
        let take =
            Take { memories: Rc::clone(&run.saves.memories), ..Take::new(setup, run.take.seed) };
        let worth = if is_new { 1.0 } else { NOTABLE };
        self.archive.keep(
            take,
            vec![Moment { tick: 0, trail: Trail::default(), worth, progress: i64::MIN }],
        );
    }

    fn audit(&mut self, episode: &mut Episode<'a>) {
        let run = &mut episode.run;
        let Some(sight) = run.look(Sight::of) else { return };
        let place = sight.place;
        let is_suspect = episode.vain_moves >= MOVES / 2
            && self.audited.get(&place) != Some(&true)
            && self.suspected.insert(self.motion.calm_state(&sight));
        let known = self.audited.get(&place).copied();
        let has_diverged = self.found.iter().any(|it| it.symptom.fault == Fault::Replay);
        let share = if known.is_none() { 2 } else { 16 };
        if (self.audit_ticks > self.coverage.ticks / share && !is_suspect) || has_diverged {
            return;
        }
        let take = run.take.clone();
        let mut twin = Run::play(self.game, &take);
        let mut symptom = audit::divergence(run, &mut twin);

        if !self.has_listened {
            self.audited.insert(place, false);
        } else if symptom.is_none() && known != Some(true) {
            match audit::response(run, &mut twin, PATIENCE) {
                Response::Heard | Response::MovedOn => {}
                Response::None(stuck) => symptom = Some(stuck),
            }
            self.audited.insert(place, symptom.is_some());
        }
        if let Some(symptom) = symptom {
            self.keep(&symptom.after(take.clone()));
        }
        self.audit_ticks += twin.take.ticks + run.take.ticks - take.ticks;
        self.add_ticks(&twin, twin.take.ticks);
        self.count(episode);
    }

    pub fn finish(mut self) -> (Vec<Found>, Coverage) {
        self.found.retain(|it| {
            it.symptom.fault != Fault::Stuck || audit::once_listened(self.game, &it.take)
        });
        let missed =
            self.game.goals.iter().filter(|(name, _)| !self.coverage.goals_reached.contains(name));
        let mut unreached: Vec<_> = missed
            .map(|(name, _)| {
                Symptom::new(Fault::Unreached, name, format!("no route reached the goal `{name}`"))
            })
            .collect();
        // While new things still turn up, what was missed may just be far away.
        if self.limit >= THOROUGH && self.last_news < self.coverage.ticks.min(self.limit) / 2 {
            unreached.extend(self.coverage.gaps().iter().map(|gap| gap.symptom()));
        }
        for symptom in unreached {
            self.keep(&symptom.after(self.start.until(0)));
        }
        ordered::sort_by_key(&mut self.found, |it| it.symptom.fault);
        (self.found, self.coverage)
    }
}

fn language_of(run: &mut Run) -> Option<String> {
    run.look(|it| it.context.strings().language().map(String::from)).flatten()
}

fn is_busy(run: &mut Run) -> bool {
    run.look(|runner| runner.is_busy()) == Some(true)
}
