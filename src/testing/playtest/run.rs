//! One play of a game, from its start. It is driven just as a replay is, so its input replays.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};

use super::pointing::PointerWatch;
use super::progress::Progress;
use super::saving::SaveWatch;
use super::symptom::{Fault, Found, Symptom};
use super::take::Take;
use crate::App;
use crate::app::input_replay::{Raw, state_hash};
use crate::assets::Pixels;
use crate::error::{Result, invalid};
use crate::game::Context;
use crate::game::host::{Graphics, Host};
use crate::game::runner::Runner;
use crate::geom::UVec2;
use crate::history::{Replay, SaveNote};
use crate::input::{Asked, Binding, InputEvent};
use crate::ordered;
use crate::paint::ShaderUse;
use crate::probe::{self, Probe, Words};
use crate::render::Frame;
use crate::text::TextFault;
use crate::ui::Pointed;

/// As in a recording.
const HASH_INTERVAL: u64 = 30;

type Test = (String, Box<dyn Fn(&Context) -> bool>);
type Measure = Box<dyn Fn(&Context) -> i64>;

/// A game, with what its maker has said of it.
pub(super) struct Game {
    make: Box<dyn Fn() -> Result<App>>,
    pub invariants: Vec<Test>,
    pub goals: Vec<Test>,
    pub progress: Option<Measure>,
    pub notices: Progress,
}

impl Game {
    pub fn new(make: Box<dyn Fn() -> Result<App>>) -> Self {
        Self {
            make,
            invariants: Vec::new(),
            goals: Vec::new(),
            progress: None,
            notices: Progress::new(),
        }
    }

    /// One that is only to look at.
    pub fn app(&self) -> Result<App> {
        let app = Sandbox::new().0.during(|| catch_unwind(AssertUnwindSafe(|| (self.make)())));
        let app = app.unwrap_or_else(|panic| {
            Err(invalid!("making the app panicked: {}", words_of(&*panic)))
        })?;
        app.check().map(|()| app)
    }

    pub fn first_take(&self, seed: u64) -> Result<Take> {
        let (setup, _, own_seed) = self.app()?.headless_start();
        Ok(Take::new(setup, own_seed.unwrap_or(seed)))
    }
}

/// A probe with a temporary folder, which is made only if the game writes.
struct Sandbox(Probe);

/// Where a panic was. Unwinding loses that.
struct PanicPlace(String);

impl Sandbox {
    fn new() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let usual = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| match panic.location() {
                Some(place) if probe::is_on() => probe::note(|| PanicPlace(place.to_string())),
                _ => usual(panic),
            }));
        });
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let name = format!("proscenium-playtest-{}-{number}", std::process::id());
        Self(Probe { scratch: std::env::temp_dir().join(name), ..Probe::default() })
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if self.0.has_written {
            // A folder that was named may never have been made.
            _ = std::fs::remove_dir_all(&self.0.scratch);
        }
    }
}

fn words_of(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or(panic.downcast_ref().copied()).unwrap_or("a value that is not text")
}

/// Takes every shader, and gives a blank picture for a save's thumbnail.
struct NoGraphics;

impl Graphics for NoGraphics {
    fn draws(&self) -> bool {
        false
    }

    fn capture(&mut self, _: &Frame, size: UVec2) -> Result<Pixels> {
        Pixels::new(size, vec![0; size.x as usize * size.y as usize * 4])
    }

    fn compile(&mut self, _: &Rc<str>, _: ShaderUse) -> Result<bool> {
        Ok(true)
    }
}

pub(super) struct Run<'a> {
    pub game: &'a Game,
    runner: Option<Runner>,
    sandbox: Sandbox,
    has_failed: bool,
    /// All that it has been given.
    pub take: Take,
    /// How its loading went. That is not part of the take, since it follows from the rest.
    loading: Vec<(u64, Raw)>,
    /// Until this tick, it goes as it did for the player whose take this is.
    loading_is_given_until: u64,
    /// Of its state, at each interval.
    pub hashes: Vec<Option<u64>>,
    pub found: Vec<Found>,
    pub words: Vec<Words>,
    /// Each with the tick at which that last happened.
    pub asked: Vec<(Asked, u64)>,
    held: Vec<Binding>,
    pub goals_reached: Vec<bool>,
    pub saves: SaveWatch,
    pub pointers: PointerWatch,
}

impl<'a> Run<'a> {
    /// Starts the game as a take does, but gives it none of the input.
    pub fn start(game: &'a Game, take: &Take) -> Self {
        Self::start_with(game, take, Rc::new(RefCell::new(NoGraphics)))
    }

    pub fn start_with(game: &'a Game, take: &Take, graphics: Rc<RefCell<dyn Graphics>>) -> Self {
        let last_report = take.events.iter().rfind(|(_, it)| matches!(it, Raw::Loading(_)));
        let mut run = Self {
            game,
            runner: None,
            sandbox: Sandbox::new(),
            has_failed: false,
            take: take.until(0),
            loading: Vec::new(),
            loading_is_given_until: last_report.map_or(0, |(tick, _)| tick + 1),
            hashes: Vec::new(),
            found: Vec::new(),
            words: Vec::new(),
            asked: Vec::new(),
            held: Vec::new(),
            goals_reached: vec![false; game.goals.len()],
            saves: SaveWatch::new(take.memories.clone()),
            pointers: PointerWatch::default(),
        };
        run.guard(|runner| {
            let app = (game.make)()?;
            let (_, viewport, _) = app.headless_start();
            let host = Host { graphics: Some(graphics), ..Host::default() };
            *runner = Some(take.setup.start(app, take.seed, host, viewport)?);
            Ok(())
        });
        run
    }

    pub fn play(game: &'a Game, take: &Take) -> Self {
        let mut run = Self::start(game, take);
        run.follow(take, |_| false);
        run
    }

    /// Gives it a take's input, until that or the game ends, or `stops`.
    pub fn follow(&mut self, take: &Take, stops: impl Fn(&Self) -> bool) {
        let mut events = take.events.iter().peekable();
        while self.take.ticks < take.ticks && !self.has_ended() && !stops(self) {
            while let Some((_, event)) = events.next_if(|(tick, _)| *tick == self.take.ticks) {
                self.submit(event.clone());
            }
            self.tick();
        }
    }

    pub fn has_ended(&self) -> bool {
        self.has_failed || self.runner.as_ref().is_none_or(|it| it.context.has_quit)
    }

    pub fn is_holding(&self, key: Binding) -> bool {
        self.held.contains(&key)
    }

    pub fn send(&mut self, event: InputEvent) {
        self.submit(Raw::Input(event));
    }

    pub fn submit(&mut self, command: Raw) {
        if self.has_ended() {
            return;
        }
        self.take.events.push((self.take.ticks, command.clone()));
        match command {
            Raw::Input(InputEvent::KeyDown(key)) => self.held.push(key.into()),
            Raw::Input(InputEvent::KeyUp(key)) => self.held.retain(|&it| it != key.into()),
            Raw::Input(InputEvent::Pad(pad, 0.0)) => self.held.retain(|&it| it != pad.into()),
            Raw::Input(InputEvent::Pad(pad, _)) => self.held.push(pad.into()),
            Raw::Input(InputEvent::FocusLost) => self.held.clear(),
            _ => {}
        }
        self.saves.note_input(&command);
        let mut pointers = std::mem::take(&mut self.pointers);
        self.with(|runner| {
            pointers.note_input(&command, runner);
            command.apply(runner)
        });
        self.pointers = pointers;
    }

    pub fn wait(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        if self.has_ended() {
            return;
        }
        let (game, tick) = (self.game, self.take.ticks);
        self.saves.count_loads(self.runner.as_ref().map_or(0, |it| it.context.load_count));
        let reports = self.look_mut(|runner| runner.context.advance_loading());
        for report in reports.into_iter().flatten() {
            if tick >= self.loading_is_given_until {
                let command = Raw::Loading(report.into());
                self.loading.push((tick, command.clone()));
                self.with(|runner| command.apply(runner));
            }
        }
        self.take.ticks += 1;
        let mut reached = std::mem::take(&mut self.goals_reached);
        let broken = self.with(|runner| {
            runner.tick()?;
            let cx = &mut runner.context;
            cx.replayed_clipboard = None;
            for ((_, goal), is_reached) in game.goals.iter().zip(&mut reached) {
                *is_reached = *is_reached || probe::unheard(|| goal(cx));
            }
            Ok(game
                .invariants
                .iter()
                .filter(|(_, holds)| !probe::unheard(|| holds(cx)))
                .collect::<Vec<_>>())
        });
        self.goals_reached = reached;
        for (name, _) in broken.into_iter().flatten() {
            self.note(Symptom::new(
                Fault::Invariant,
                name,
                format!("the invariant `{name}` is broken"),
            ));
        }
        if self.take.ticks.is_multiple_of(HASH_INTERVAL) {
            let hash = self.look(|runner| state_hash(&runner.context).ok());
            self.hashes.push(hash.flatten());
        }
        self.watch();
    }

    fn watch(&mut self) {
        if self.saves.is_watching() || self.pointers.is_watching() {
            let (mut saves, mut pointers) =
                (std::mem::take(&mut self.saves), std::mem::take(&mut self.pointers));
            let symptoms =
                self.look(|runner| [saves.after_tick(runner), pointers.after_tick(runner)]);
            self.saves = saves;
            self.pointers = pointers;
            symptoms.into_iter().flatten().flatten().for_each(|symptom| self.note(symptom));
        }
    }

    /// Looks at a game that has not failed. Even this may run its code, such as a widget's.
    pub fn look<T>(&mut self, look: impl FnOnce(&Runner) -> T) -> Option<T> {
        self.look_mut(|runner| look(runner))
    }

    pub fn look_mut<T>(&mut self, look: impl FnOnce(&mut Runner) -> T) -> Option<T> {
        self.with(|runner| Ok(look(runner)))
    }

    fn with<T>(&mut self, run: impl FnOnce(&mut Runner) -> Result<T>) -> Option<T> {
        if self.has_failed {
            return None;
        }
        self.guard(|runner| runner.as_mut().map(run).transpose()).flatten()
    }

    fn guard<T>(&mut self, run: impl FnOnce(&mut Option<Runner>) -> Result<T>) -> Option<T> {
        let runner = &mut self.runner;
        let outcome = self.sandbox.0.during(|| catch_unwind(AssertUnwindSafe(|| run(runner))));
        let place = self.read_notes();
        let symptom = match outcome {
            Ok(Ok(value)) => return Some(value),
            Ok(Err(error)) => Symptom::of_error(&error),
            Err(panic) => {
                let words = words_of(&*panic);
                match place {
                    Some(place) => {
                        Symptom::new(Fault::Panic, &place, format!("panic at {place}: {words}"))
                    }
                    None => Symptom::new(Fault::Panic, words, format!("panic: {words}")),
                }
            }
        };
        self.has_failed = true;
        self.note(symptom);
        None
    }

    /// Returns the place of the last panic.
    fn read_notes(&mut self) -> Option<String> {
        let mut place = None;
        for note in std::mem::take(&mut self.sandbox.0.notes) {
            if let Some(&asked) = note.downcast_ref::<Asked>() {
                match self.asked.iter_mut().find(|(known, _)| *known == asked) {
                    Some((_, tick)) => *tick = self.take.ticks,
                    None => self.asked.push((asked, self.take.ticks)),
                }
            } else if let Some(fault) = note.downcast_ref::<TextFault>() {
                let language = self.runner.as_ref().and_then(|it| it.context.strings().language());
                let language = language.or(self.take.setup.language());
                self.note(Symptom::of_text(fault, language));
            } else if let Some(note) = note.downcast_ref::<SaveNote>() {
                if let Some(symptom) = self.saves.note(note) {
                    self.note(symptom);
                }
            } else if let Some(Pointed(widget)) = note.downcast_ref() {
                if let Some(symptom) = self.pointers.note_event(*widget) {
                    self.note(symptom);
                }
            } else if let Some(PanicPlace(at)) = note.downcast_ref() {
                place = Some(at.clone());
            } else if let Ok(words) = note.downcast() {
                self.words.push(*words);
            }
        }
        place
    }

    pub fn note(&mut self, symptom: Symptom) {
        if self.found.iter().all(|it| it.symptom.cause != symptom.cause) {
            // A command that fails as it comes needs a tick to come before.
            let last = self.take.events.last().map_or(0, |(tick, _)| tick + 1);
            self.found.push(symptom.after(self.take.clone().lasting(self.take.ticks.max(last))));
        }
    }

    /// What [`App::replay`] plays, up to a tick that it has reached or failed in.
    pub fn to_replay(&self, ticks: u64) -> Replay<Raw> {
        let mut replay = Replay::of_input(self.take.seed);
        replay.record(Raw::Setup(Box::new((*self.take.setup).clone())));
        let mut commands: Vec<_> = self.take.events.iter().chain(&self.loading).collect();
        ordered::sort_by_key(&mut commands, |(tick, _)| *tick);
        let (mut commands, mut hashes) = (commands.into_iter().peekable(), self.hashes.iter());
        for tick in 0..ticks {
            while let Some((_, command)) = commands.next_if(|(at, _)| *at == tick) {
                replay.record(command.clone());
            }
            replay.end_tick_unchecked();
            if replay.ticks().is_multiple_of(HASH_INTERVAL)
                && let Some(&Some(hash)) = hashes.next()
            {
                replay.record_hash(hash);
            }
        }
        replay
    }
}

/// A game that has panicked half way may do so again as it goes.
impl Drop for Run<'_> {
    fn drop(&mut self) {
        let runner = self.runner.take();
        _ = self.sandbox.0.during(|| catch_unwind(AssertUnwindSafe(|| drop(runner))));
    }
}
