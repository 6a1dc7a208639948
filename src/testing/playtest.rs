//! A player that needs no teaching: it plays a game, and hands back a short way to what breaks.
//!
//! - A `take` is the input of one play, and a `run` is the game that gets it, under a probe.
//! - The `explorer` looks (`sight`), picks one of the `moves` by its earlier `tries`, and keeps in its `archive`
//!   what was new.
//! - A run notes each `symptom` that shows by itself, with the help of `saving` and `pointing`. `flaws`
//!   need a look at the screen, and the `audit` needs a second run.
//! - `shorten` cuts a take down, and `report`, `printing` and `page` tell of it.

mod archive;
mod audit;
mod coverage;
mod explorer;
mod flaws;
mod motion;
mod moves;
mod page;
mod pointing;
mod printing;
mod progress;
mod report;
mod run;
mod saving;
mod shorten;
mod sight;
mod symptom;
mod take;
mod tries;

use std::path::{Path, PathBuf};

use self::explorer::Explorer;
pub use self::report::{Finding, Report};
use self::run::{Game, Run};
pub use self::symptom::Fault;
use self::take::Take;
use crate::App;
use crate::error::{Error, Result, invalid};
use crate::game::Context;

/// Plays a game by itself, with no window and no OpenGL, and reports what breaks.
///
/// ```
/// # use proscenium::{prelude::*, testing::Playtest};
/// fn app() -> App {
///     App::new("Door").script(async |cx| {
///         while cx.ask("The door is locked.", ["Knock", "Kick"]).await? == 0 {}
///         Err(Error::other("nobody has drawn the broken door"))
///     })
/// }
///
/// let report = Playtest::new(|| Ok(app())).ticks(2_000).run()?;
/// assert!(report.findings()[0].to_string().contains("the broken door"));
/// # Ok::<(), Error>(())
/// ```
#[must_use = "a play-test does nothing until it is run"]
pub struct Playtest {
    game: Game,
    seed: u64,
    ticks: u64,
    start: Option<PathBuf>,
    page: Option<PathBuf>,
    ignored: Vec<String>,
}

impl Playtest {
    /// For the game that `make` builds. That is called again each time the tester starts over.
    pub fn new(make: impl Fn() -> Result<App> + 'static) -> Self {
        let game = Game::new(Box::new(make));
        Self { game, seed: 0, ticks: 100_000, start: None, page: None, ignored: Vec::new() }
    }

    /// Sets the seed of the tester's choices, and of the game if its app names none. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how long to play, counting the ticks that it takes to go back to a moment. The default is
    /// 100,000. Shortening what it finds comes on top.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// Adds something that must be true after every tick.
    pub fn invariant(mut self, name: &str, holds: impl Fn(&Context) -> bool + 'static) -> Self {
        self.game.invariants.push((name.into(), Box::new(holds)));
        self
    }

    /// Tells it how far a game has got, such as by its floor. It goes on most from where that is highest.
    pub fn progress(mut self, measure: impl Fn(&Context) -> i64 + 'static) -> Self {
        self.game.progress = Some(Box::new(measure));
        self
    }

    /// Adds something that some route must make true. A game that rests there has ended, and is not stuck.
    pub fn goal(mut self, name: &str, is_reached: impl Fn(&Context) -> bool + 'static) -> Self {
        self.game.goals.push((name.into(), Box::new(is_reached)));
        self
    }

    /// Has it play on from the end of a file that [`App::record`] wrote.
    pub fn start_from(self, recording: impl Into<PathBuf>) -> Self {
        Self { start: Some(recording.into()), ..self }
    }

    /// Leaves out the findings whose messages have these words: for what is so on purpose.
    pub fn ignore(mut self, words: &str) -> Self {
        self.ignored.push(words.into());
        self
    }

    /// Has it write `index.html` into a folder, with what was covered, and a picture and a replay of each
    /// finding. With no OpenGL, the page has no pictures.
    pub fn page(self, folder: impl Into<Option<PathBuf>>) -> Self {
        Self { page: folder.into(), ..self }
    }

    /// Plays. A run of more than a few seconds shows its progress on the standard error.
    ///
    /// # Errors
    /// If the app cannot be made, or a file cannot be read or written. What goes wrong in the game is a finding.
    pub fn run(self) -> Result<Report> {
        let start = match &self.start {
            Some(path) => self.recording(path)?,
            None => self.game.first_take(self.seed)?,
        };
        let mut explorer = Explorer::new(&self.game, start, self.seed, &self.ignored);
        explorer.play(self.ticks);
        let (found, coverage) = explorer.finish();
        let shortened: Vec<_> =
            found.into_iter().map(|it| shorten::shorten(&self.game, it)).collect();
        let findings = shortened.iter().map(|it| Finding::new(&self.game, it));
        let report = Report::new(findings.collect::<Result<_>>()?, &coverage);
        if let Some(folder) = &self.page {
            page::write(folder, &self.game, &report, &shortened, &coverage)?;
        }
        Ok(report)
    }

    /// Cuts down a replay in which a player met a panic, an error or a broken invariant, or ended up stuck.
    ///
    /// # Errors
    /// If the file is no replay of this game, or nothing goes wrong in it.
    pub fn shorten(self, replay: impl AsRef<Path>) -> Result<Finding> {
        let path = replay.as_ref();
        let mut run = Run::play(&self.game, &self.recording(path)?);
        let worst = run.found.iter().min_by_key(|it| it.symptom.fault).cloned();
        let found = worst.filter(|_| run.has_ended()).or_else(|| {
            let stuck = audit::find_stuck(&mut run);
            stuck.or_else(|| run.found.iter().min_by_key(|it| it.symptom.fault).cloned())
        });
        let found = found
            .ok_or_else(|| Error::file(path, invalid!("nothing goes wrong in this replay")))?;
        Finding::new(&self.game, &shorten::shorten(&self.game, found))
    }

    fn recording(&self, path: &Path) -> Result<Take> {
        let take = Take::load(path)?;
        take.setup.check(&self.game.app()?).map_err(|error| Error::file(path, error))?;
        Ok(take)
    }
}
