//! An example as a program, with a command line and a terminal.

use std::io::Write;
use std::path::{Path, PathBuf};

use proscenium::prelude::*;

/// Where `assets` is. The library finds a bundled game's by a relative path.
pub const ROOT: &str = if super::IS_BUNDLED { "" } else { env!("CARGO_MANIFEST_DIR") };

pub fn run<Options: clap::Parser>(launch: impl FnOnce(Options) -> Result<()>) -> Result<()> {
    env_logger::init_from_env(env_logger::Env::default().default_filter_or("warn"));
    launch(Options::parse())
}

/// It is an error if the play-tester finds anything.
pub fn playtest(
    make: impl Fn() -> Result<App> + 'static,
    ticks: u64,
    start: Option<PathBuf>,
    page: Option<PathBuf>,
) -> Result<()> {
    if super::IS_BUNDLED {
        // This is known at compile time, so the players' download has none of its code.
        return Err(Error::other("the play-tester is left out of a bundled game"));
    }
    // A warning would come again at each of its thousands of starts.
    log::set_max_level(log::LevelFilter::Error);
    let playtest = proscenium::testing::Playtest::new(make).ticks(ticks).page(page);
    let report =
        start.into_iter().fold(playtest, |playtest, file| playtest.start_from(file)).run()?;
    print(&report.to_string())?;
    if report.findings().is_empty() {
        Ok(())
    } else {
        Err(Error::other("the play-test has findings"))
    }
}

/// Unlike `println!`, this does not panic when the reader has gone.
pub fn print(line: &str) -> Result<()> {
    writeln!(std::io::stdout(), "{line}").map_err(Error::other)
}

pub fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|error| Error::file(path, error))
}
