//! A running game, with what records or replays it. Hosts give it input and ticks.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::App;
use super::raw::{Keyframe, Raw, Replayed, Setup, Witness, state_hash};
use crate::error::{Error, Result};
use crate::game::host::Host;
use crate::game::runner::Runner;
use crate::geom::UVec2;
use crate::history::{Playback, Player, Replay};
use crate::input::InputEvent;
use crate::scene::viewport::Viewport;

pub(super) type Maker = Box<dyn Fn() -> Result<App>>;

struct Recorder {
    path: PathBuf,
    replay: Replay<Raw>,
    /// What the game has read from the clipboard during this tick.
    pasted: Rc<RefCell<Vec<Raw>>>,
}

pub(crate) struct Session {
    pub runner: Runner,
    settings: super::Settings,
    /// The window's size in device pixels, and its scale factor.
    window: (UVec2, f32),
    playing: Option<(Player<Raw, Keyframe>, Maker)>,
    /// Idle while a replay plays.
    recorder: Option<Recorder>,
}

impl Session {
    pub fn start(mut app: App, host: Host, window: UVec2, scale_factor: f32) -> Result<Self> {
        let (settings, record) = (app.settings.clone(), app.record.take());
        let viewport = settings.viewport(window, scale_factor);
        let seed = app.seed.unwrap_or(host.seed);
        let (mut replay, mut playing) = (Replay::new(seed), None);
        let runner = match app.replay.take() {
            Some((played, make)) => {
                let runner = Setup::of(&played)?.start(app, played.seed(), host, viewport)?;
                playing = Some((Player::new(played), make));
                runner
            }
            None => {
                replay.record(Raw::Setup(Setup::new(&app, viewport.size)));
                record.iter().for_each(|_| app.saves.folder.start_witnessing());
                app.start(seed, host, viewport)?
            }
        };
        let recorder = record.map(|path| Recorder { path, replay, pasted: Rc::default() });
        let mut session =
            Self { runner, settings, window: (window, scale_factor), playing, recorder };
        session.fit()?;
        session.witness_clipboard();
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
        let (old, (window, scale_factor)) = (self.runner.context.stage().size(), self.window);
        let viewport = self.settings.viewport(window, scale_factor);
        if self.playing.is_some() {
            self.runner.context.viewport = viewport.showing(old);
            return Ok(());
        }
        self.runner.context.viewport = viewport;
        if viewport.size == old {
            return Ok(());
        }
        self.record(|| Raw::Resize(viewport.size));
        self.runner.resize(viewport.size)
    }

    /// Queues input for the next tick. A game being replayed gets none.
    pub fn send(&mut self, event: InputEvent) {
        if self.playing.is_none() {
            self.record(|| Raw::Input(event.clone()));
            self.runner.context.input.push(event);
        }
    }

    fn record(&mut self, command: impl FnOnce() -> Raw) {
        if let Some(recorder) = &mut self.recorder {
            recorder.replay.record(command());
        }
    }

    pub fn tick(&mut self) -> Result<()> {
        if let Some((player, make)) = &mut self.playing {
            self.runner.context.audio().is_hushed = player.playback().is_seeking();
            let outcome = player.advance(&mut Replayed { runner: &mut self.runner, make });
            self.runner.context.audio().is_hushed = false;
            return outcome.and_then(|()| self.fit());
        }
        let Some(Recorder { replay, pasted, .. }) = &mut self.recorder else {
            return self.runner.tick();
        };
        // A tick that fails is recorded too, since that is the one that a bug report needs.
        let outcome = self.runner.tick();
        pasted.take().into_iter().for_each(|command| replay.record(command));
        replay.end_tick(|| state_hash(&self.runner.context)).and(outcome)
    }

    /// The controls, while a replay plays.
    pub fn playback(&mut self) -> Option<&mut Playback> {
        self.playing.as_mut().map(|(player, _)| player.playback_mut())
    }

    /// Hands a replayed game to the player.
    pub fn take_over(&mut self) -> Result<()> {
        let Some((player, _)) = self.playing.take() else { return Ok(()) };
        let replay = player.take_over();
        if let Some(recorder) = self.recorder.as_mut().filter(|_| replay.ticks() > 0) {
            recorder.replay = replay;
        }
        // The recorded player may have been holding keys.
        self.send(InputEvent::FocusLost);
        self.fit()
    }

    fn witness_clipboard(&mut self) {
        if let Some(recorder) = &self.recorder {
            let clipboard = &mut self.runner.context.host.clipboard;
            let inner = std::mem::replace(clipboard, Box::new(None));
            *clipboard = Box::new(Witness { inner, pasted: recorder.pasted.clone() });
        }
    }

    /// Writes the recording, if there is one.
    pub fn finish(&mut self) -> Result<()> {
        if self.recorder.is_some() {
            self.take_over()?;
        }
        let Some(Recorder { path, mut replay, .. }) = self.recorder.take() else { return Ok(()) };
        let cx = &self.runner.context;
        if let Some(Raw::Setup(setup)) = replay.first_mut() {
            setup.add_files(cx.saves().folder.witnessed());
        }
        if std::thread::panicking() {
            // The tick that panicked never ended, and its state is not one to compare with.
            _ = replay.end_tick(|| Err(Error::Cancelled));
        } else if replay.ticks() > 0 {
            replay.record_hash(state_hash(cx)?);
        }
        replay.save(path)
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
