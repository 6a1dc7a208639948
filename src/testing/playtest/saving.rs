//! Watches the game's own saves and loads, and compares how it looked at the two.
//!
//! Only what holds still is compared, so that a clock, a toast or someone who walks about is no fault.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::sight::{digest, free_texts, is_bookkeeping, without_numbers};
use super::symptom::{Fault, Symptom, quoted};
use crate::app::input_replay::Raw;
use crate::game::runner::Runner;
use crate::history::SaveNote;
use crate::input::InputEvent;
use crate::scene::EntityId;
use crate::ui::Role;

/// How many ticks with no input it takes to tell what holds still after a save, and after a load.
const AFTER_SAVE: u64 = 30;
const AFTER_LOAD: [u64; 2] = [60, 150];
/// A game that keeps a watch going for longer than this saves or loads all the time.
pub(super) const LONGEST_WATCH: u64 = AFTER_LOAD[0] + AFTER_LOAD[1];
const MAX_THINGS: usize = 2000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    Section(String),
    /// A text, without its numbers.
    Text(String),
    Named(String),
    Entity(EntityId),
}

/// How each thing stands, or `None` for a name that several have.
#[derive(Clone)]
pub(super) struct Scene {
    screen: u64,
    things: BTreeMap<Thing, Option<String>>,
}

/// By the hash of the state that was saved.
pub(super) type Memories = FxHashMap<u64, Scene>;

enum Phase {
    Saved(u64),
    /// The game has read a save, but may only be looking at it.
    Read(u64),
    Loaded(u64),
}

#[derive(Default)]
pub(super) struct SaveWatch {
    pub memories: Rc<Memories>,
    phase: Option<Phase>,
    age: u64,
    first: Option<Scene>,
    /// How many histories the game had been given, when last seen.
    loads: u64,
    pub has_saved: bool,
}

impl SaveWatch {
    pub fn new(memories: Rc<Memories>) -> Self {
        Self { memories, ..Self::default() }
    }

    /// While this is so, input spoils the comparison.
    pub fn is_watching(&self) -> bool {
        self.phase.is_some()
    }

    pub fn note_input(&mut self, command: &Raw) {
        let is_release = |it: &InputEvent| {
            matches!(it, InputEvent::KeyUp(_) | InputEvent::PointerUp(..) | InputEvent::Pad(_, 0.0))
        };
        if !matches!(command, Raw::Input(event) if is_release(event)) {
            self.phase = None;
        }
    }

    pub fn note(&mut self, note: &SaveNote) -> Option<Symptom> {
        let phase = match *note {
            // A game may well save at once what it has just loaded.
            SaveNote::Saved(_) if matches!(self.phase, Some(Phase::Read(_) | Phase::Loaded(_))) => {
                return None;
            }
            SaveNote::Saved(hash) => Phase::Saved(hash),
            SaveNote::Loaded(hash) if self.memories.contains_key(&hash) => Phase::Read(hash),
            SaveNote::Loaded(_) => return None,
            SaveNote::Failed(ref error) => {
                let message = format!("a save cannot be made: {error}");
                return Some(Symptom::new(Fault::Save, error.rsplit(".save").next(), message));
            }
        };
        self.has_saved |= matches!(phase, Phase::Saved(_));
        self.phase = Some(phase);
        self.age = 0;
        self.first = None;
        None
    }

    pub fn after_tick(&mut self, runner: &Runner) -> Option<Symptom> {
        self.age += 1;
        match *self.phase.as_ref()? {
            Phase::Saved(hash) if self.age == 1 => {
                // The game may have saved another state than its own, or gone on since.
                if runner.context.history().state_hash().ok() == Some(hash) {
                    self.first = Some(Scene::of(runner));
                } else {
                    self.phase = None;
                }
            }
            Phase::Saved(hash) if self.age == AFTER_SAVE => {
                self.phase = None;
                let still = self.first.take()?.shared_with(&Scene::of(runner));
                Rc::make_mut(&mut self.memories).insert(hash, still);
            }
            Phase::Read(hash) if runner.context.load_count != self.loads => {
                self.phase = Some(Phase::Loaded(hash));
                self.age = 0;
            }
            Phase::Read(_) if self.age > AFTER_LOAD[0] => self.phase = None,
            Phase::Loaded(_) if self.age == AFTER_LOAD[0] => self.first = Some(Scene::of(runner)),
            Phase::Loaded(hash) if self.age == AFTER_LOAD[1] => {
                self.phase = None;
                let still = self.first.take()?.shared_with(&Scene::of(runner));
                return self.memories.get(&hash)?.difference(&still);
            }
            _ => {}
        }
        None
    }

    /// Call this before each tick.
    pub fn count_loads(&mut self, loads: u64) {
        if !matches!(self.phase, Some(Phase::Read(_))) {
            self.loads = loads;
        }
    }
}

impl Scene {
    fn of(runner: &Runner) -> Self {
        let cx = &runner.context;
        let mut things = BTreeMap::new();
        let mut add = |thing, value: String| {
            things.entry(thing).and_modify(|it| *it = None).or_insert(Some(value));
        };
        for (key, hash) in cx.history().section_hashes().filter(|(key, _)| !is_bookkeeping(key)) {
            add(Thing::Section(key.into()), hash.to_string());
        }
        let windows = cx.shown_windows();
        let labels = windows.iter().filter(|it| !it.is_modal).flat_map(|it| &it.widgets);
        let labels = labels.map(|it| &it.description).filter(|it| it.role == Role::Text);
        for text in labels.map(|it| it.label.as_str()).chain(free_texts(cx).map(|(_, text)| text)) {
            add(Thing::Text(without_numbers(text)), quoted(text));
        }
        let world = cx.scene();
        for (id, entity) in world.iter().take(MAX_THINGS).filter(|&(id, _)| world.is_visible(id)) {
            let thing = entity.name().map_or(Thing::Entity(id), |name| Thing::Named(name.into()));
            add(thing, entity.position.round().as_ivec2().to_string());
        }
        Self { screen: digest(runner.screen_names().last()), things }
    }

    fn shared_with(mut self, later: &Self) -> Self {
        self.things
            .retain(|thing, value| value.is_some() && later.things.get(thing) == Some(value));
        self
    }

    fn difference(&self, loaded: &Self) -> Option<Symptom> {
        let changes = self.things.iter().filter_map(|(thing, before)| {
            let (before, after) = (before.as_ref()?, loaded.things.get(thing)?.as_ref()?);
            let is_comparable = self.screen == loaded.screen || matches!(thing, Thing::Section(_));
            (before != after && is_comparable).then_some((thing, before, after))
        });
        let (thing, before, after) = changes.into_iter().next()?;
        let (what, change) = match thing {
            Thing::Section(key) => (format!("the section `{key}`"), "differs".into()),
            Thing::Text(_) => ("a text".into(), format!("was {before}, and is {after}")),
            Thing::Named(name) => {
                (format!("the entity `{name}`"), format!("was at {before}, and is at {after}"))
            }
            Thing::Entity(_) => ("an entity".into(), format!("was at {before}, and is at {after}")),
        };
        let message = format!("a save does not load to the same state: {what} {change}");
        Some(Symptom::new(Fault::Save, self.screen, message))
    }
}
