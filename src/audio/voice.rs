//! The game's hold on a sound that is playing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use super::AT_ONCE;
use crate::time::Duration;

/// What a voice tells its player. Each `Duration` but that of `Seek` is how long the change takes.
#[cfg_attr(not(feature = "audio"), allow(dead_code))]
pub(super) enum Command {
    Stop(Duration),
    Pause(Duration),
    Resume(Duration),
    Seek(Duration),
    Volume(f32, Duration),
    Pitch(f32, Duration),
    Pan(f32, Duration),
    /// The loudness and side that come of where it is in the world.
    Place(f32, f32, Duration),
}

/// What a player tells its voice. It depends on the device, so no game may see it: a replay would
/// not play the same.
#[derive(Default)]
pub(super) struct Status {
    pub is_paused: AtomicBool,
    pub has_ended: AtomicBool,
    /// The voice itself sets this. It may still be fading out.
    was_stopped: AtomicBool,
}

/// A sound that was started. It plays on if this is dropped, and once it has ended these do nothing.
#[derive(Clone)]
pub struct Voice(pub(super) Option<(Sender<Command>, Arc<Status>)>);

impl Voice {
    /// Fades it out and ends it.
    pub fn stop(self, fade: Duration) {
        if let Some((_, status)) = &self.0 {
            status.was_stopped.store(true, Ordering::Relaxed);
        }
        self.send(Command::Stop(fade.max(AT_ONCE)));
    }

    /// Fades it out and holds it where it then is.
    pub fn pause(&self, fade: Duration) {
        self.send(Command::Pause(fade.max(AT_ONCE)));
    }

    /// Fades it back in after a pause.
    pub fn resume(&self, fade: Duration) {
        self.send(Command::Resume(fade.max(AT_ONCE)));
    }

    /// Goes on from another time of its recording.
    pub fn seek(&self, time: Duration) {
        self.send(Command::Seek(time));
    }

    /// Changes its amplitude over some time. See [`Sound::volume`](super::Sound::volume).
    pub fn set_volume(&self, volume: f32, time: Duration) {
        self.send(Command::Volume(volume, time.max(AT_ONCE)));
    }

    /// Changes its speed over some time. See [`Sound::pitch`](super::Sound::pitch).
    pub fn set_pitch(&self, pitch: f32, time: Duration) {
        self.send(Command::Pitch(pitch, time));
    }

    /// Moves it to one side over some time. See [`Sound::pan`](super::Sound::pan).
    pub fn set_pan(&self, pan: f32, time: Duration) {
        self.send(Command::Pan(pan, time.max(AT_ONCE)));
    }

    pub(crate) fn silent() -> Self {
        Self(None)
    }

    pub(crate) fn place(&self, loudness: f32, pan: f32, time: Duration) {
        self.send(Command::Place(loudness, pan, time));
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.0.as_ref().is_none_or(|(_, status)| status.has_ended.load(Ordering::Relaxed))
    }

    pub(super) fn was_stopped(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, status)| status.was_stopped.load(Ordering::Relaxed))
    }

    pub(super) fn is_sounding(&self) -> bool {
        let is_paused = self.0.as_ref().is_some_and(|(_, it)| it.is_paused.load(Ordering::Relaxed));
        !is_paused && !self.has_ended()
    }

    fn send(&self, command: Command) {
        if let Some((commands, _)) = self.0.as_ref().filter(|_| !self.has_ended()) {
            // It may have ended just now.
            _ = commands.send(command);
        }
    }
}
