//! What every example shares: its command line, its log, and the folder of assets.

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
}

/// The files in one folder of `assets`.
#[allow(dead_code, reason = "not every example uses every function")]
pub fn assets(folder: &str) -> Assets {
    Assets::folder(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("assets").join(folder))
}

/// Runs an example that has no options of its own.
#[allow(dead_code, reason = "not every example uses every function")]
pub fn run(app: App) -> Result<()> {
    run_with(|()| Ok(Some(app)))
}

/// Runs the app that `make` builds from the example's own options, if it builds one.
pub fn run_with<Own: Args>(make: impl FnOnce(Own) -> Result<Option<App>>) -> Result<()> {
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("warn"));
    let CommandLine { own, headless, frames, screenshot } = CommandLine::parse();
    let Some(app) = make(own)? else { return Ok(()) };
    app.headless(headless).frames(frames).screenshot(screenshot).run()
}
