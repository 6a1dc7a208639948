//! Records raw input, for [`App::record`](super::App::record) and for crash reports.

use std::cell::RefCell;
use std::rc::Rc;

use super::input_replay::{Raw, Setup};
use crate::error::Result;
use crate::game::host::Clipboard;
use crate::history::Replay;
use crate::history::folder::UsedFiles;

/// The most that a recording for a crash report may hold: over seven hours of a mouse that never
/// rests, and months of keys.
pub(super) const MAX_BYTES: usize = 64 << 20;
/// A recording that nobody asked for must cost next to nothing, so it hashes the state seldom.
const QUIET_HASH_INTERVAL: u64 = 600;

/// A handle to a recording. It is shared, so that the recording outlives a game that panics.
#[derive(Clone, Default)]
pub(super) struct Recorder(Rc<RefCell<Recording>>);

#[derive(Default)]
struct Recording {
    /// `None` before the game starts, and once `room` has run out.
    replay: Option<Replay<Raw>>,
    files: UsedFiles,
    /// How many more bytes it may take, if there is a bound.
    room: Option<usize>,
    /// Game code is running, or failed before it could return.
    is_in_game: bool,
}

impl Recorder {
    pub fn bounded(bytes: usize) -> Self {
        Self(Rc::new(RefCell::new(Recording { room: Some(bytes), ..Recording::default() })))
    }

    pub fn begin(&self, seed: u64, setup: Setup, files: UsedFiles) {
        let mut replay = Replay::of_input(seed);
        replay.record(Raw::Setup(Box::new(setup)));
        let mut recording = self.0.borrow_mut();
        recording.replay = Some(replay);
        recording.files = files;
    }

    /// Goes on from a replay that the player has taken over.
    pub fn continue_from(&self, mut replay: Replay<Raw>) {
        replay.mark_as_input();
        self.0.borrow_mut().replay = Some(replay);
    }

    pub fn record(&self, command: Raw) {
        let mut recording = self.0.borrow_mut();
        if let Some(replay) = recording.spend(size_of::<(u64, Raw)>() + command.heap_size()) {
            replay.record(command);
        }
    }

    /// Notes whether game code is running. If that fails, the replay gets a last tick to fail in.
    pub fn set_in_game(&self, is_in_game: bool) {
        self.0.borrow_mut().is_in_game = is_in_game;
    }

    pub fn end_tick(&self, hash: impl FnOnce() -> Result<u64>) -> Result<()> {
        let mut recording = self.0.borrow_mut();
        recording.is_in_game = false;
        let is_quiet = recording.room.is_some();
        let Some(replay) = &mut recording.replay else { return Ok(()) };
        if !is_quiet {
            return replay.end_tick(hash);
        }
        replay.end_tick_unchecked();
        // A state that cannot be hashed must not end a game that never asked to be recorded.
        if replay.ticks().is_multiple_of(QUIET_HASH_INTERVAL)
            && let Ok(hash) = hash()
            && let Some(replay) = recording.spend(size_of::<(u64, u64)>())
        {
            replay.record_hash(hash);
        }
        Ok(())
    }

    /// The recording so far, with the saves and settings that it used. `hash` is asked for the
    /// last state, unless the game failed half way through changing that.
    pub fn to_replay(&self, hash: impl FnOnce() -> Option<u64>) -> Option<Replay<Raw>> {
        // A panic may have come from within the recorder.
        let recording = self.0.try_borrow().ok()?;
        let mut replay = recording.replay.clone()?;
        if let Some(Raw::Setup(setup)) = replay.first_mut() {
            setup.add_files(recording.files.as_they_were());
        }
        if recording.is_in_game {
            replay.end_tick_unchecked();
        } else if let Some(hash) = hash().filter(|_| replay.ticks() > 0) {
            replay.record_hash(hash);
        }
        Some(replay)
    }
}

impl Recording {
    /// The replay, if it has room for so many more bytes. A replay needs all input from the start,
    /// so one that outgrows its bound is dropped whole.
    fn spend(&mut self, bytes: usize) -> Option<&mut Replay<Raw>> {
        if let Some(room) = &mut self.room {
            *room = room.saturating_sub(bytes);
            if *room <= self.files.size() {
                self.replay = None;
                self.files.stop();
            }
        }
        self.replay.as_mut()
    }
}

/// A clipboard that records what the game reads from it.
pub(super) struct RecordingClipboard {
    pub inner: Box<dyn Clipboard>,
    pub recorder: Recorder,
}

impl Clipboard for RecordingClipboard {
    fn get(&mut self) -> Option<String> {
        let text = self.inner.get().filter(|text| !text.is_empty());
        self.recorder.record(Raw::Clipboard(text.clone().unwrap_or_default()));
        text
    }

    fn set(&mut self, text: String) {
        self.inner.set(text);
    }
}

#[test]
fn a_bounded_recording_holds_hours_of_the_mouse_and_then_lets_go() {
    use crate::input::{InputEvent, PointerId};

    let recorder = Recorder::bounded(MAX_BYTES);
    let setup = Setup::new(&crate::App::new(""), crate::geom::Vec2::ONE, &<_>::default());
    recorder.begin(0, setup, UsedFiles::default());
    let play_hours = |hours: u32| {
        for _ in 0..hours * 3600 * 60 {
            recorder.record(Raw::Input(InputEvent::PointerMove(PointerId::Mouse, <_>::default())));
            recorder.end_tick(|| Ok(0)).unwrap();
        }
    };
    play_hours(7);
    assert_eq!(recorder.to_replay(|| None).map(|it| it.ticks()), Some(7 * 3600 * 60));
    play_hours(1);
    assert!(recorder.0.borrow().replay.is_none());
}
