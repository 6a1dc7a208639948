//! What a play-test hands back.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use super::coverage::Coverage;
use super::printing;
use super::run::{Game, Run};
use super::symptom::{Fault, Found};
use crate::error::{Error, Result};
use crate::history::write_atomically;
use crate::time::Duration;

/// Something that is wrong with a game, and the way there. It displays as one line.
#[derive(Clone, PartialEq)]
pub struct Finding {
    fault: Fault,
    message: String,
    presses: usize,
    is_shortest: bool,
    replay: String,
    test: String,
}

impl Finding {
    pub(super) fn new(game: &Game, Found { symptom, take, is_shortest }: &Found) -> Result<Self> {
        let mut run = Run::play(game, take);
        // One that does not replay the same may have ended sooner this time.
        run.take.events.clone_from(&take.events);
        Ok(Self {
            fault: symptom.fault,
            message: symptom.message.clone(),
            presses: take.presses(),
            is_shortest: *is_shortest,
            replay: serde_json::to_string(&run.to_replay(take.ticks.max(1)))
                .map_err(Error::other)?,
            test: printing::as_test(take, symptom),
        })
    }

    /// What sort of thing it is.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// How many times its replay presses a key, a button or a pointer.
    pub fn presses(&self) -> usize {
        self.presses
    }

    /// Writes a file for [`App::replay`](crate::App::replay), which ends where this shows.
    pub fn save_replay(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path, &self.replay)
    }

    /// The same input as a test to paste, for a game whose app is made by `app()`.
    pub fn as_test(&self) -> &str {
        &self.test
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let caveat =
            if self.is_shortest { "" } else { " (its replay could not be fully shortened)" };
        write!(f, "{}{caveat}", self.message)
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match (self.fault, self.presses) {
            (Fault::Unreached, _) => write!(f, "{self}"),
            (_, 1) => write!(f, "{self}, after 1 press"),
            (_, presses) => write!(f, "{self}, after {presses} presses"),
        }
    }
}

/// The outcome of a [`Playtest`](super::Playtest). It displays as its findings, and a line on what was covered.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    findings: Vec<Finding>,
    unreached: Vec<String>,
    time: Duration,
    pub(super) summary: String,
}

impl Report {
    pub(super) fn new(findings: Vec<Finding>, coverage: &Coverage) -> Self {
        let gaps = coverage.gaps();
        let unreached: Vec<_> = gaps
            .iter()
            .flat_map(|gap| gap.texts.iter().map(|text| format!("{}: {text}", gap.part)))
            .collect();
        let Coverage { ticks, seconds, starts, .. } = coverage;
        let (minutes, places, texts) =
            (seconds / 60.0, coverage.places.len(), coverage.text_count());
        let mut summary =
            format!("Played {ticks} ticks ({minutes:.0} min). Starts: {starts}. Places: {places}.");
        if texts > 0 {
            summary += &format!(" Lines and choices: {} of {texts}.", texts - unreached.len());
        }
        summary += &format!(" Findings: {}.", findings.len());
        Self { findings, unreached, time: Duration::from_secs_f64(*seconds), summary }
    }

    /// One for each cause, the gravest first. A sound game has none.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The lines and choices of stories and events that were never shown, each after its knot or event.
    /// They are findings too only if the tester had long run out of new things to see.
    pub fn unreached(&self) -> &[String] {
        &self.unreached
    }

    /// How much game time was played.
    pub fn time(&self) -> Duration {
        self.time
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.findings.iter().try_for_each(|finding| writeln!(f, "{finding:?}"))?;
        f.write_str(&self.summary)
    }
}
