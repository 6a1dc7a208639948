//! What every example shares: its command line, its log, and its folders.

#![allow(dead_code, reason = "not every example uses every function")]

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
pub mod platform;

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};
use proscenium::prelude::*;

/// Whether `./dev bundle` is building this for players.
pub const IS_BUNDLED: bool = option_env!("PROSCENIUM_BUNDLE").is_some();

/// A state that is there when a person plays in a window: not in a test, a play-test or a replay.
pub struct Attended;

#[derive(Parser)]
#[command(about = None, long_about = None)]
struct CommandLine<Own: Args> {
    #[command(flatten)]
    own: Own,
    /// Run with no window, each frame exactly 1/60 s of game time
    #[arg(long)]
    headless: bool,
    /// End after this many frames
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Save the last frame
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Record all input to a file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a file made by --record; give the same other options as then
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Keep saves and settings here; without this, a run with no window keeps none
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Have the play-tester play this many ticks, from the end of --replay if that is given
    #[arg(long, value_name = "TICKS")]
    playtest: Option<u64>,
    /// Write the play-tester's page, with its pictures and replays, into a folder
    #[arg(long, value_name = "DIR", requires = "playtest")]
    playtest_page: Option<PathBuf>,
    #[command(flatten)]
    window: WindowOptions,
}

#[derive(Args, Clone, Copy)]
struct WindowOptions {
    /// Fit the game into its window another way
    #[arg(long, value_name = "HOW")]
    scaling: Option<Fit>,
    /// Resize the window
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    window_size: Option<UVec2>,
    /// Draw at most this many frames a second
    #[arg(long, value_name = "N")]
    max_fps: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Fit {
    /// Fill the window, with even and crisp pixels
    Sharp,
    /// Enlarge by a whole factor only
    PixelPerfect,
    /// Fill the window, smoothly
    Letterbox,
}

fn parse_size(text: &str) -> Result<UVec2, &'static str> {
    let sides = text.split_once(['x', 'X']);
    let size = sides.and_then(|(x, y)| Some(uvec2(x.parse().ok()?, y.parse().ok()?)));
    size.ok_or("write a size as 1280x720")
}

impl WindowOptions {
    /// This runs after the app's own setup, so it wins over stored preferences.
    fn apply(self, cx: &mut Context) -> Result<()> {
        match self.scaling {
            Some(Fit::Sharp) => cx.set_scaling(Scaling::Sharp),
            Some(Fit::PixelPerfect) => cx.set_scaling(Scaling::PixelPerfect),
            Some(Fit::Letterbox) => cx.set_scaling(Scaling::Letterbox),
            None => {}
        }
        cx.set_frame_cap(self.max_fps);
        self.window_size.map_or(Ok(()), |size| cx.set_window_size(size.x, size.y))
    }
}

/// The files in one folder of `assets`.
pub fn assets(folder: &str) -> Assets {
    Assets::folder(assets_path(folder))
}

pub fn assets_path(folder: &str) -> PathBuf {
    [platform::ROOT, "assets", folder].iter().collect()
}

/// Runs an example that has no options of its own.
pub fn run(make: fn() -> App) -> Result<()> {
    run_with(move |()| Ok(Some(make())))
}

/// Runs the app that `make` builds from the example's own options, if it builds one.
pub fn run_with<Own: Args + 'static>(
    make: impl Fn(&Own) -> Result<Option<App>> + 'static,
) -> Result<()> {
    platform::run(|command_line| launch(command_line, make))
}

fn launch<Own: Args + 'static>(
    command_line: CommandLine<Own>,
    make: impl Fn(&Own) -> Result<Option<App>> + 'static,
) -> Result<()> {
    let CommandLine { own, headless, frames, screenshot, record, replay, data, window, .. } =
        command_line;
    let make =
        move |own: &Own| make(own).map(|app| app.map(|app| app.setup(move |cx| window.apply(cx))));
    if let Some(ticks) = command_line.playtest {
        let make =
            move || make(&own)?.ok_or_else(|| Error::other("this command has no game to play"));
        return platform::playtest(make, ticks, replay, command_line.playtest_page);
    }
    #[cfg(feature = "tools")]
    let make = move |own: &Own| make(own).map(|app| app.map(App::live_tools));
    let Some(mut app) = make(&own)? else { return Ok(()) };
    if let Some(file) = replay {
        app = App::replay(file, move || make(&own)?.ok_or(Error::Cancelled))?;
    } else if !headless {
        app = app.state(Attended);
    }
    let saves = match data {
        Some(folder) => Saves::in_folder(folder),
        None if headless => Saves::in_memory(),
        None => Saves::for_game(concat!("proscenium-", env!("CARGO_CRATE_NAME")))?,
    };
    app.saves(saves).headless(headless).frames(frames).screenshot(screenshot).record(record).run()
}
