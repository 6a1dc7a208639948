//! What every example shares: its command line, its log, and its folders.

#![allow(dead_code, reason = "not every example uses every function")]

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
pub mod platform;

use std::path::PathBuf;

use clap::{Args, Parser};
use proscenium::prelude::*;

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
    CommandLine { own, headless, frames, screenshot, record, replay, data }: CommandLine<Own>,
    make: impl Fn(&Own) -> Result<Option<App>> + 'static,
) -> Result<()> {
    #[cfg(feature = "tools")]
    let make = move |own: &Own| make(own).map(|app| app.map(App::live_tools));
    let Some(mut app) = make(&own)? else { return Ok(()) };
    if let Some(file) = replay {
        app = App::replay(file, move || make(&own)?.ok_or(Error::Cancelled))?;
    }
    let saves = match data {
        Some(folder) => Saves::in_folder(folder),
        None if headless => Saves::in_memory(),
        None => Saves::for_game(concat!("proscenium-", env!("CARGO_CRATE_NAME")))?,
    };
    app.saves(saves).headless(headless).frames(frames).screenshot(screenshot).record(record).run()
}
