//! The input of one play, which can be cut and played again.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::saving::Memories;
use crate::app::input_replay::{Raw, Setup};
use crate::error::{Error, Result};
use crate::history::Replay;
use crate::input::{InputEvent, Key, Pad, PadId, PointerId};

#[derive(Clone)]
pub(super) struct Take {
    pub setup: Rc<Setup>,
    pub seed: u64,
    /// How the game looked when the saves that it starts with were made.
    pub memories: Rc<Memories>,
    /// Each with the tick that it comes before.
    pub events: Vec<(u64, Raw)>,
    pub ticks: u64,
}

/// What can be held down.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Held {
    Key(Key),
    Pad(PadId, Pad),
    Pointer(PointerId),
}

/// Events that go or stay together: a press from down to up, or else one alone.
pub(super) struct Gesture {
    pub events: Vec<usize>,
    pub is_press: bool,
}

impl Take {
    pub fn new(setup: Setup, seed: u64) -> Self {
        Self { setup: setup.into(), seed, memories: Rc::default(), events: Vec::new(), ticks: 0 }
    }

    pub fn load(path: &Path) -> Result<Self> {
        let replay = Replay::<Raw>::load(path)?;
        let checked = replay.commands().iter().try_for_each(|(_, command)| command.check());
        let setup = checked.and(Setup::of(&replay)).map_err(|error| Error::file(path, error))?;
        let events = replay.commands()[1..].to_vec();
        Ok(Self { events, ticks: replay.ticks(), ..Self::new(setup.clone(), replay.seed()) })
    }

    /// Its first ticks.
    pub fn until(&self, ticks: u64) -> Self {
        let events = self.events[..self.events.partition_point(|(tick, _)| *tick < ticks)].to_vec();
        let (setup, memories) = (self.setup.clone(), self.memories.clone());
        Self { setup, seed: self.seed, memories, events, ticks }
    }

    pub fn presses(&self) -> usize {
        self.gestures().iter().filter(|it| it.is_press).count()
    }

    pub fn gestures(&self) -> Vec<Gesture> {
        let mut gestures: Vec<Gesture> = Vec::new();
        let mut open = FxHashMap::default();
        for (index, (_, event)) in self.events.iter().enumerate() {
            let (held, is_down) = hold_of(event).unzip();
            match held.and_then(|held| Some((held, *open.get(&held)?))) {
                Some((held, gesture)) => {
                    let gesture: &mut Gesture = &mut gestures[gesture];
                    gesture.events.push(index);
                    if is_down == Some(Some(false)) {
                        open.remove(&held);
                    }
                }
                None => {
                    let is_press = is_down == Some(Some(true));
                    open.extend(held.filter(|_| is_press).map(|held| (held, gestures.len())));
                    gestures.push(Gesture { events: vec![index], is_press });
                }
            }
        }
        gestures
    }

    /// With all else at the same ticks.
    pub fn without<'a>(&self, gestures: impl IntoIterator<Item = &'a Gesture>) -> Self {
        let mut is_kept = vec![true; self.events.len()];
        gestures.into_iter().flat_map(|it| &it.events).for_each(|&index| is_kept[index] = false);
        let kept = self.events.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept);
        Self { events: kept.map(|(event, _)| event.clone()).collect(), ..self.until(0) }
            .lasting(self.ticks)
    }

    pub fn lasting(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// With a span of time made another length. What came after its new end now comes at that.
    pub fn stretched(mut self, span: Range<u64>, length: u64) -> Self {
        let end = span.start + length;
        let moved =
            |tick: u64| if tick >= span.end { tick - span.end + end } else { tick.min(end) };
        self.events.iter_mut().for_each(|(tick, _)| *tick = moved(*tick));
        self.ticks = moved(self.ticks).max(self.events.last().map_or(0, |(tick, _)| tick + 1));
        self
    }
}

/// What an event is about, and whether that goes down or comes up. A move does neither.
fn hold_of(event: &Raw) -> Option<(Held, Option<bool>)> {
    let Raw::Input(event) = event else { return None };
    Some(match *event {
        InputEvent::KeyDown(key) => (Held::Key(key), Some(true)),
        InputEvent::KeyUp(key) => (Held::Key(key), Some(false)),
        InputEvent::Pad(pad, value) => (Held::Pad(PadId(0), pad), Some(value > 0.0)),
        InputEvent::PadOf(id, pad, value) => (Held::Pad(id, pad), Some(value > 0.0)),
        InputEvent::PointerDown(pointer, ..) => (Held::Pointer(pointer), Some(true)),
        InputEvent::PointerMove(pointer, _) => (Held::Pointer(pointer), None),
        InputEvent::PointerUp(pointer, ..) | InputEvent::PointerGone(pointer) => {
            (Held::Pointer(pointer), Some(false))
        }
        _ => return None,
    })
}
