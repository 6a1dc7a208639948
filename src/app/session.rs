//! A running game, with what records or replays it. Hosts give it input and ticks.

use std::path::PathBuf;

use super::input_replay::{Keyframe, Maker, Raw, Replayed, Setup, state_hash};
use super::recorder::{Recorder, RecordingClipboard};
use super::{App, Settings};
use crate::error::Result;
use crate::game::host::Host;
use crate::game::runner::Runner;
use crate::geom::UVec2;
use crate::history::folder::UsedFiles;
use crate::history::{Playback, Player};
use crate::input::{InputEvent, KeyLabels};
use crate::scene::viewport::Viewport;
use crate::time::Duration;

/// How much game time a game gets to save in, when the system will not wait for it.
const CLOSING_TIME: Duration = Duration::from_secs(5);

pub(crate) struct Session {
    pub runner: Runner,
    settings: Settings,
    /// The window's size in device pixels, and its scale factor.
    window: (UVec2, f32),
    playing: Option<(Player<Raw, Keyframe>, Maker)>,
    /// Idle while a replay plays.
    recorder: Option<Recorder>,
    /// Where the recording has yet to be written.
    recording_path: Option<PathBuf>,
}

impl Session {
    pub fn start(mut app: App, host: Host, window: UVec2, scale_factor: f32) -> Result<Self> {
        let settings = app.settings.clone();
        let viewport = settings.viewport(app.window.mode.scaling, window, scale_factor);
        let recording_path = app.record.take();
        let recorder = app.recorder.take();
        let recorder = recorder.or_else(|| recording_path.as_ref().map(|_| Recorder::default()));
        let mut playing = None;
        let runner = if let Some((replay, make)) = app.replay.take() {
            let setup = Setup::of(&replay)?;
            if let Some(recorder) = &recorder {
                recorder.begin(replay.seed(), setup.clone(), UsedFiles::default());
            }
            let runner = setup.start(app, replay.seed(), host, viewport)?;
            playing = Some((Player::new(replay), make));
            runner
        } else {
            let seed = app.seed.unwrap_or(host.seed);
            if let Some(recorder) = &recorder {
                let setup = Setup::new(&app, viewport.size, &host);
                recorder.begin(seed, setup, app.saves.folder.watch_use());
            }
            app.start(seed, host, viewport)?
        };
        let window = (window, scale_factor);
        let mut session = Self { runner, settings, window, playing, recorder, recording_path };
        session.fit()?;
        session.record_clipboard();
        Ok(session)
    }

    pub fn viewport(&self) -> Viewport {
        self.runner.context.viewport
    }

    pub fn resize(&mut self, window: UVec2, scale_factor: f32) -> Result<()> {
        self.window = (window, scale_factor);
        self.fit()
    }

    /// A replay keeps the size that it was recorded at, whatever the window's.
    fn fit(&mut self) -> Result<()> {
        let cx = &mut self.runner.context;
        let old_size = cx.stage().size();
        let (window, scale_factor) = self.window;
        let viewport = self.settings.viewport(cx.scaling(), window, scale_factor);
        if self.playing.is_some() {
            cx.viewport = viewport.showing(old_size);
            return Ok(());
        }
        cx.viewport = viewport;
        if viewport.size == old_size {
            return Ok(());
        }
        self.set_in_game(true);
        self.submit(Raw::Resize(viewport.size))?;
        self.set_in_game(false);
        Ok(())
    }

    /// Queues input for the next tick. A game being replayed gets none.
    pub fn send(&mut self, event: InputEvent) {
        // Only a resize can fail.
        _ = self.submit(Raw::Input(event));
    }

    /// Tells the game what the player or the system has made of its window.
    pub fn window_changed(&mut self, fullscreen: bool, size: UVec2) -> Result<()> {
        let mode = self.runner.context.window.mode;
        if (mode.fullscreen, mode.size) == (fullscreen, size) {
            return Ok(());
        }
        self.submit(Raw::Window { fullscreen, size })
    }

    pub fn set_key_labels(&mut self, labels: &KeyLabels) -> Result<()> {
        if *labels == self.runner.context.host.key_labels {
            return Ok(());
        }
        self.submit(Raw::KeyLabels(labels.clone()))
    }

    /// The one way in for what comes from outside, so that a replay does just what the game did.
    fn submit(&mut self, command: Raw) -> Result<()> {
        if self.playing.is_some() {
            return Ok(());
        }
        if let Some(recorder) = &self.recorder {
            recorder.record(command.clone());
        }
        command.apply(&mut self.runner)
    }

    fn set_in_game(&self, is_in_game: bool) {
        if let Some(recorder) = &self.recorder {
            recorder.set_in_game(is_in_game);
        }
    }

    pub fn tick(&mut self) -> Result<()> {
        for report in self.runner.context.advance_loading() {
            self.submit(Raw::Loading(report.into()))?;
        }
        if let Some((player, make)) = &mut self.playing {
            self.runner.context.audio().is_hushed = player.playback().is_seeking();
            let outcome = player.advance(&mut Replayed { runner: &mut self.runner, make });
            self.runner.context.audio().is_hushed = false;
            // The replay holds the answer.
            self.runner.context.file_request = None;
            return outcome.and_then(|()| self.fit());
        }
        self.set_in_game(true);
        let mut outcome = self.runner.tick();
        // A tick that fails is recorded too, since that is the one that a bug report needs.
        if let Some(recorder) = &self.recorder {
            outcome = recorder.end_tick(|| state_hash(&self.runner.context)).and(outcome);
        }
        outcome.and_then(|()| self.fit())
    }

    /// Ends a game that the system will not wait for. It is asked to close, as by the window's
    /// button, and runs ahead of the clock for long enough to save.
    pub fn close_now(&mut self) -> Result<()> {
        self.send(InputEvent::CloseRequested);
        let mut time = Duration::ZERO;
        while self.playing.is_none() && !self.runner.context.has_quit && time < CLOSING_TIME {
            self.tick()?;
            time += self.runner.context.tick_length;
        }
        self.runner.context.quit();
        Ok(())
    }

    /// The controls, while a replay plays.
    pub fn playback(&mut self) -> Option<&mut Playback> {
        self.playing.as_mut().map(|(player, _)| player.playback_mut())
    }

    /// Hands a replayed game to the player.
    pub fn take_over(&mut self) -> Result<()> {
        let Some((player, _)) = self.playing.take() else { return Ok(()) };
        let replay = player.take_over();
        if let Some(recorder) = self.recorder.as_ref().filter(|_| replay.ticks() > 0) {
            recorder.continue_from(replay);
        }
        // The recorded player may have been holding keys.
        self.send(InputEvent::FocusLost);
        self.send(InputEvent::FocusGained);
        self.fit()
    }

    fn record_clipboard(&mut self) {
        if let Some(recorder) = self.recorder.clone() {
            let clipboard = &mut self.runner.context.host.clipboard;
            let inner = std::mem::replace(clipboard, Box::new(None));
            *clipboard = Box::new(RecordingClipboard { inner, recorder });
        }
    }

    /// Writes the recording, if one was asked for.
    pub fn finish(&mut self) -> Result<()> {
        self.runner.context.store_read_lines();
        let Some(path) = self.recording_path.take() else { return Ok(()) };
        self.take_over()?;
        let hash = || state_hash(&self.runner.context).ok();
        let replay = self.recorder.as_ref().and_then(|recorder| recorder.to_replay(hash));
        replay.map_or(Ok(()), |replay| replay.save(path))
    }
}

/// An error or a panic is what a recording is most wanted for.
impl Drop for Session {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            log::error!("the replay was not written: {error}");
        }
    }
}
