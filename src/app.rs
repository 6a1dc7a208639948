//! Sets a game up, and runs it in a window or without one.

#[cfg(target_family = "wasm")]
mod browser;
mod clock;
mod crash;
#[cfg(not(target_family = "wasm"))]
#[allow(unsafe_code)]
mod desktop;
mod gamepads;
pub(crate) mod headless;
pub(crate) mod input_replay;
#[allow(unsafe_code)]
mod offscreen;
mod recorder;
mod replay_controls;
pub(crate) mod session;
mod signals;
mod strings_command;
mod translate;
mod window;

use std::panic::Location;
use std::path::{Path, PathBuf};

#[cfg(target_family = "wasm")]
use self::browser as platform;
#[cfg(not(target_family = "wasm"))]
use self::desktop as platform;
use self::input_replay::{Maker, Raw};
use self::recorder::Recorder;
use crate::assets::Assets;
use crate::error::{Error, Result, invalid};
use crate::game::host::Host;
use crate::game::runner::Runner;
use crate::game::window::{WindowState, check_size};
use crate::game::{Context, Opener, Screen, Script, opener};
use crate::geom::{UVec2, uvec2};
use crate::history::{History, Replay, Saves};
use crate::scene::Scaling;
use crate::scene::viewport::Viewport;
use crate::time::period;

type Setup = Box<dyn FnOnce(&mut Context) -> Result<()>>;

/// What a host needs to know of an app.
#[derive(Clone)]
pub(crate) struct Settings {
    pub size: UVec2,
    pub portrait_size: Option<UVec2>,
    pub window_size: Option<UVec2>,
    pub frames: Option<u64>,
    pub screenshot: Option<PathBuf>,
}

impl Settings {
    /// The window's first size, in logical pixels.
    pub fn window_size(&self) -> UVec2 {
        self.window_size.unwrap_or(self.size)
    }

    pub fn viewport(&self, scaling: Scaling, window: UVec2, scale_factor: f32) -> Viewport {
        let size = self.portrait_size.filter(|_| window.y > window.x).unwrap_or(self.size);
        Viewport::new(scaling, size.as_vec2(), window, scale_factor)
    }
}

/// The builder that sets a game up and runs it. Give it a [screen](Self::screen) or a
/// [script](Self::script), then [run](Self::run) it, or hand it to a
/// [`Harness`](crate::testing::Harness).
///
/// ```no_run
/// # use proscenium::prelude::*;
/// fn main() -> Result<()> {
///     App::new("Hello")
///         .size(640, 360)
///         .assets(Assets::folder("assets"))
///         .script(async |cx| cx.say("Hello, world!").await)
///         .run()
/// }
/// ```
#[must_use = "an app does nothing until it is run"]
pub struct App {
    pub(crate) settings: Settings,
    window: WindowState,
    tick_rate: u32,
    headless: bool,
    assets: Assets,
    setups: Vec<Setup>,
    first: Opener,
    saves: Saves,
    seed: Option<u64>,
    record: Option<PathBuf>,
    replay: Option<(Replay<Raw>, Maker)>,
    crash_reports: bool,
    /// The one that crash reports are written from, once the app runs.
    recorder: Option<Recorder>,
}

impl App {
    /// An empty game in a 960x540 window with this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            settings: Settings {
                size: uvec2(960, 540),
                portrait_size: None,
                window_size: None,
                frames: None,
                screenshot: None,
            },
            window: WindowState { title: title.into(), vsync: true, ..WindowState::default() },
            tick_rate: 60,
            headless: false,
            assets: Assets::new(),
            setups: Vec::new(),
            first: opener(|_| Ok(())),
            saves: Saves::in_memory(),
            seed: None,
            record: None,
            replay: None,
            crash_reports: crate::IS_BUNDLED,
            recorder: None,
        }
    }

    /// The app that `make` builds, playing a file that [`Self::record`] wrote. It works on a copy of
    /// the saves and settings that were used then. Seeking back may call `make` again.
    ///
    /// In a window, Space pauses, N steps, Z and C change speed, the arrows seek and Escape takes
    /// over. With none, it plays to the end, and a divergence is an error.
    pub fn replay(
        path: impl AsRef<Path>,
        make: impl Fn() -> Result<Self> + 'static,
    ) -> Result<Self> {
        let (replay, app) = (Replay::load(&path)?, make()?);
        let fits = input_replay::Setup::of(&replay).and_then(|setup| setup.check(&app));
        fits.map_err(|error| Error::file(path.as_ref(), error))?;
        Ok(Self { replay: Some((replay, Box::new(make))), ..app })
    }

    /// Records all input, and writes it to a file when the game ends, fails, panics or is stopped
    /// by Ctrl-C.
    pub fn record(self, path: impl Into<Option<PathBuf>>) -> Self {
        Self { record: path.into(), ..self }
    }

    /// Sets whether a game that fails or panics in its window tells the player so, and leaves a
    /// report with a replay in `crashes`, beside its saves. That is the default only in a game that
    /// `proscenium bundle` built.
    pub fn crash_reports(self, crash_reports: bool) -> Self {
        Self { crash_reports, ..self }
    }

    /// Sets where saves and settings go. By default they last only until the game ends.
    pub fn saves(self, saves: Saves) -> Self {
        Self { saves, ..self }
    }

    /// Sets the seed of [`Context::random`]. By default it is new for each run in a window, and 0
    /// with none.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the size that the game is designed for, in screen units.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.settings.size = uvec2(width, height);
        self
    }

    /// Sets a size to use in place of [`Self::size`] while the window is taller than it is wide, as
    /// on a phone. [`Screen::resized`] is told of each change.
    pub fn portrait_size(mut self, width: u32, height: u32) -> Self {
        self.settings.portrait_size = Some(uvec2(width, height));
        self
    }

    /// Opens the window at another size than [`Self::size`], in logical pixels.
    ///
    /// Either is shrunk to fit the display. For pixel art, a whole multiple of the app's size stays
    /// one on a display that is scaled by 125% or 150%.
    pub fn window_size(mut self, width: u32, height: u32) -> Self {
        self.settings.window_size = Some(uvec2(width, height));
        self
    }

    /// Sets how the screen is fitted into the window.
    pub fn scaling(mut self, scaling: Scaling) -> Self {
        self.window.mode.scaling = scaling;
        self
    }

    /// Sets whether it starts filling the display.
    pub fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.window.mode.fullscreen = fullscreen;
        self
    }

    /// Gives the window, or the browser's tab, an icon: a square picture among the assets. macOS
    /// shows only the one that `proscenium bundle` puts in the app, and Wayland only a launcher's.
    pub fn icon(self, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        self.setup(|cx| {
            cx.window.icon = Some(cx.load(path)?);
            Ok(())
        })
    }

    /// Sets whether frames wait for the display's refresh, as they do by default.
    pub fn vsync(mut self, vsync: bool) -> Self {
        self.window.vsync = vsync;
        self
    }

    /// Turns on the live tools: F3 shows figures, F4 opens the inspector, and assets that change on
    /// the disk are loaded again.
    #[cfg(feature = "tools")]
    pub fn live_tools(self) -> Self {
        self.setup(crate::tools::install)
    }

    /// Sets the ticks a second, from 1 to 1000. The default is 60.
    pub fn tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// Sets where files come from.
    pub fn assets(self, assets: Assets) -> Self {
        Self { assets, ..self }
    }

    /// Stores a value for every screen to reach: see [`Context::state`].
    pub fn state<T: 'static>(self, value: T) -> Self {
        self.setup(|cx| {
            cx.set_state(value);
            Ok(())
        })
    }

    /// Starts a script on the first screen.
    #[track_caller]
    pub fn script(self, script: impl AsyncFnOnce(&Script) -> Result<()> + 'static) -> Self {
        let origin = Location::caller();
        self.setup(move |cx| {
            cx.spawn_from(origin, script);
            Ok(())
        })
    }

    /// Runs code before the first screen is made: to bind keys, add string tables and so on.
    pub fn setup(mut self, setup: impl FnOnce(&mut Context) -> Result<()> + 'static) -> Self {
        self.setups.push(Box::new(setup));
        self
    }

    /// Sets the function that makes the first screen.
    pub fn screen<S: Screen>(self, open: impl FnOnce(&mut Context) -> Result<S> + 'static) -> Self {
        Self { first: opener(open), ..self }
    }

    /// Runs with no window, each frame exactly 1/60 s of game time, so that every run is the same.
    /// Unless [`Self::frames`] says otherwise, that is one frame, or the whole of a replay.
    pub fn headless(self, headless: bool) -> Self {
        Self { headless, ..self }
    }

    /// Ends the game after a number of frames.
    pub fn frames(mut self, frames: impl Into<Option<u64>>) -> Self {
        self.settings.frames = frames.into();
        self
    }

    /// Saves the last frame as a PNG when the game ends.
    pub fn screenshot(mut self, path: impl Into<Option<PathBuf>>) -> Self {
        self.settings.screenshot = path.into();
        self
    }

    /// Runs the game until it quits or its window is closed. A program can open a window only once,
    /// and must do so on its main thread. In a browser this returns at once, the game runs on, and the
    /// page shows any error.
    ///
    /// # Errors
    /// Whatever a screen or script returned, or [`Error::Graphics`].
    pub fn run(self) -> Result<()> {
        self.check()?;
        let Some(app) = strings_command::follow(self)? else { return Ok(()) };
        if app.headless { headless::run(app) } else { window::run(app) }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Settings { size, portrait_size, window_size, .. } = self.settings;
        for size in [Some(size), portrait_size, window_size].into_iter().flatten() {
            check_size(size)?;
        }
        if !(1..=1000).contains(&self.tick_rate) {
            return Err(invalid!("the tick rate is {}; it must be 1 to 1000", self.tick_rate));
        }
        Ok(())
    }

    /// How it starts with no window, and from what seed if it names one.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn headless_start(&self) -> (input_replay::Setup, Viewport, Option<u64>) {
        let viewport =
            self.settings.viewport(self.window.mode.scaling, self.settings.window_size(), 1.0);
        let mut setup = input_replay::Setup::new(self, viewport.size, &Host::default());
        setup.add_files(self.saves.folder.memory());
        (setup, viewport, self.seed)
    }

    fn start(self, seed: u64, host: Host, viewport: Viewport) -> Result<Runner> {
        let mut context = Context::new(viewport, period(self.tick_rate));
        context.assets = self.assets;
        context.window = self.window;
        context.window.mode.size = self.settings.window_size();
        context.usual_window = context.window.mode;
        context.host = host;
        context.saves = self.saves;
        context.history = History::new(seed);
        let first = move |cx: &mut Context| {
            self.setups.into_iter().try_for_each(|setup| setup(cx))?;
            // This tells the system's languages even to strings that were made apart from the context.
            cx.strings_mut();
            (self.first)(cx)
        };
        Runner::start(context, Box::new(first))
    }
}
