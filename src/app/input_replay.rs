//! Replays of raw input: everything from outside that can reach a game's state.

use std::collections::BTreeMap;

use base64::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::App;
use crate::error::{Error, Result, invalid};
use crate::game::host::Host;
use crate::game::runner::Runner;
use crate::game::window::WindowMode;
use crate::game::{Context, LoadReport};
use crate::geom::{UVec2, Vec2};
use crate::history::folder::Folder;
use crate::history::store::Files;
use crate::history::{History, Random, Replay, Simulation};
use crate::input::{Input, InputEvent, KeyLabels};
use crate::ordered;
use crate::scene::viewport::Viewport;
use crate::time::Duration;

/// Makes the app again, to seek back in a replay.
pub(super) type Maker = Box<dyn Fn() -> Result<App>>;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Raw {
    /// Always the first command.
    Setup(Box<Setup>),
    /// The screen's size.
    Resize(Vec2),
    /// What the player or the system made of the window.
    Window {
        fullscreen: bool,
        size: UVec2,
    },
    KeyLabels(KeyLabels),
    Clipboard(String),
    /// How far files that load in the background have got.
    Loading(Box<LoadReport>),
    /// The play-tester looks at the game in another language.
    Language(String),
    #[serde(untagged)]
    Input(InputEvent),
}

impl Raw {
    pub fn apply(self, runner: &mut Runner) -> Result<()> {
        let cx = &mut runner.context;
        match self {
            Self::Setup(_) => {}
            Self::Resize(size) => runner.resize(size)?,
            Self::Window { fullscreen, size } => {
                cx.window.mode = WindowMode { fullscreen, size, ..cx.window.mode };
            }
            Self::KeyLabels(labels) => {
                cx.host.key_labels = labels;
                cx.bindings_revision += 1;
            }
            // A screen may have brought tables of its own since.
            Self::Language(language) => _ = cx.strings_mut().set_language(&language),
            Self::Loading(report) => cx.note_loading(*report),
            Self::Clipboard(text) => cx.replayed_clipboard = Some(text),
            Self::Input(event) => cx.input.push(event),
        }
        Ok(())
    }

    /// For one that comes from a file.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Resize(size) => check_size(*size),
            Self::Window { size, .. } => crate::game::window::check_size(*size),
            _ => Ok(()),
        }
    }

    /// How much memory it holds besides its own size, near enough.
    pub fn heap_size(&self) -> usize {
        match self {
            Self::Clipboard(text)
            | Self::Input(InputEvent::Text(text) | InputEvent::Compose(text)) => text.len(),
            Self::Input(InputEvent::FilePicked(Some(file))) => file.heap_size(),
            _ => 0,
        }
    }
}

/// How the recorded game started.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Setup {
    game: String,
    tick_rate: u32,
    size: Vec2,
    /// The saves and settings that it used, as they were, in Base64.
    files: BTreeMap<String, String>,
    #[serde(default)]
    key_labels: KeyLabels,
    /// The system's, which chose the language that it started in.
    #[serde(default)]
    languages: Vec<String>,
    /// The play-tester has it start in the first of those, whatever it would choose.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    insists: bool,
    #[serde(default)]
    edits_by_word: bool,
}

impl Setup {
    pub fn new(app: &App, size: Vec2, host: &Host) -> Self {
        Self {
            game: app.window.title.clone(),
            tick_rate: app.tick_rate,
            size,
            files: BTreeMap::new(),
            key_labels: host.key_labels.clone(),
            languages: host.languages.clone(),
            insists: false,
            edits_by_word: host.edits_by_word,
        }
    }

    pub fn of(replay: &Replay<Raw>) -> Result<&Self> {
        match replay.commands().first() {
            Some((_, Raw::Setup(setup))) => Ok(setup),
            _ => Err(invalid!("the replay does not say how its game started")),
        }
    }

    pub fn add_files(&mut self, files: Files) {
        let encoded = files.into_iter().map(|(name, bytes)| (name, BASE64_STANDARD.encode(bytes)));
        self.files.extend(encoded);
    }

    pub fn check(&self, app: &App) -> Result<()> {
        let Self { game, tick_rate, .. } = self;
        if *game != app.window.title {
            return Err(invalid!("this is a replay of {game:?}, not of {:?}", app.window.title));
        }
        if *tick_rate != app.tick_rate {
            return Err(invalid!(
                "the replay has {tick_rate} ticks a second, not {}",
                app.tick_rate
            ));
        }
        check_size(self.size)
    }

    /// Starts the game on a copy of its saves, so that a replay cannot overwrite the real ones.
    pub fn start(
        &self,
        mut app: App,
        seed: u64,
        mut host: Host,
        viewport: Viewport,
    ) -> Result<Runner> {
        host.key_labels = self.key_labels.clone();
        host.languages = self.languages.clone();
        host.edits_by_word = self.edits_by_word;
        app.saves.folder = self.folder()?;
        if let Some(language) = self.languages.first().filter(|_| self.insists).cloned() {
            app = app.setup(move |cx| {
                // Its tables may come only with the first screen, and then follow the system's.
                _ = cx.strings_mut().set_language(&language);
                Ok(())
            });
        }
        let mut runner = app.start(seed, host, viewport.showing(self.size))?;
        runner.context.set_state(self.clone());
        Ok(runner)
    }

    fn folder(&self) -> Result<Folder> {
        let decode = |(name, text): (&String, _)| {
            let bytes = BASE64_STANDARD.decode(text).map_err(Error::other)?;
            Ok((name.clone(), bytes))
        };
        ordered::try_map_of(self.files.iter().map(decode)).map(Folder::in_memory)
    }
}

/// For the play-tester.
#[cfg(not(target_family = "wasm"))]
impl Setup {
    pub fn game(&self) -> &str {
        &self.game
    }

    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    pub fn language(&self) -> Option<&str> {
        self.languages.first().map(String::as_str).filter(|_| self.insists)
    }

    pub fn in_language(&self, language: &str) -> Self {
        Self { languages: vec![language.into()], insists: true, ..self.clone() }
    }

    pub fn set_files(&mut self, files: Files) {
        self.files.clear();
        self.add_files(files);
    }

    /// Whether a harness starts a game just so.
    pub fn is_plain(&self) -> bool {
        self.files.is_empty() && self.languages.is_empty() && self.edits_by_word
    }
}

fn check_size(size: Vec2) -> Result<()> {
    let is_sane = size.cmpgt(Vec2::ZERO).all() && size.max_element() <= 1e6;
    if is_sane { Ok(()) } else { Err(invalid!("the replay has a screen of the size {size}")) }
}

/// Covers the history, and to the nearest unit where every entity of every world is, so that it
/// means something in a game that keeps no history too.
pub(crate) fn state_hash(cx: &Context) -> Result<u64> {
    let mut hasher = Xxh3::with_seed(cx.history().state_hash()?);
    for stage in cx.stages() {
        // A sum, since a rebuilt scene may hold the same entities in another order.
        let places = stage.world.iter().map(|(_, entity)| {
            let [x, y] = entity.position.round().as_ivec2().to_array().map(i32::cast_unsigned);
            Random::new(u64::from(x) << 32 | u64::from(y)).bits()
        });
        hasher.update(&places.fold(0, u64::wrapping_add).to_le_bytes());
    }
    Ok(hasher.digest())
}

pub(super) struct Keyframe {
    history: History,
    input: Input,
    files: Files,
    time: Duration,
    window: WindowMode,
    key_labels: KeyLabels,
    /// Which screen it was taken on, and at what size.
    screen: (u64, Vec2),
}

/// The game, as a player of raw input sees it.
pub(super) struct Replayed<'a> {
    pub runner: &'a mut Runner,
    pub make: &'a Maker,
}

impl Simulation for Replayed<'_> {
    type Command = Raw;
    type Keyframe = Keyframe;

    fn command(&mut self, command: &Raw) -> Result<()> {
        command.check()?;
        command.clone().apply(self.runner)
    }

    fn tick(&mut self) -> Result<()> {
        let outcome = self.runner.tick();
        // Whoever watches decides when the program ends.
        self.runner.context.has_quit = false;
        self.runner.context.replayed_clipboard = None;
        outcome
    }

    fn hash(&mut self) -> Result<u64> {
        state_hash(&self.runner.context)
    }

    fn restart(&mut self, seed: u64) -> Result<()> {
        let (app, cx) = ((self.make)()?, &mut self.runner.context);
        let (setup, host) = (cx.state::<Setup>()?.clone(), std::mem::take(&mut cx.host));
        *self.runner = setup.start(app, seed, host, cx.viewport)?;
        Ok(())
    }

    fn keyframe(&mut self) -> Result<Option<Keyframe>> {
        let Some(id) = self.runner.restorable_screen() else { return Ok(None) };
        let cx = &self.runner.context;
        Ok(Some(Keyframe {
            history: cx.history().try_clone()?,
            input: cx.input.clone(),
            files: cx.saves().folder.memory(),
            time: cx.time(),
            window: cx.window.mode,
            key_labels: cx.host.key_labels.clone(),
            screen: (id, cx.stage().size()),
        }))
    }

    fn restore(&mut self, keyframe: &Keyframe) -> Result<bool> {
        let cx = &mut self.runner.context;
        if cx.only_screen().map(|id| (id, cx.stage().size())) != Some(keyframe.screen) {
            return Ok(false);
        }
        cx.input = keyframe.input.clone();
        cx.window.mode = keyframe.window;
        cx.host.key_labels = keyframe.key_labels.clone();
        cx.saves.folder = Folder::in_memory(keyframe.files.clone());
        self.runner.rewind(keyframe.history.try_clone()?, keyframe.time).map(|()| true)
    }
}
