//! Shows that a long run is still going.

use std::cell::Cell;

use web_time::Instant;

use crate::time::Duration;

const INTERVAL: Duration = Duration::from_secs(10);

pub(super) struct Progress(Cell<Instant>);

impl Progress {
    pub fn new() -> Self {
        Self(Instant::now().into())
    }

    /// Prints a line, if it is a while since the last.
    pub fn show(&self, line: impl FnOnce() -> String) {
        if self.0.get().elapsed() > INTERVAL {
            self.0.set(Instant::now());
            eprintln!("play-test: {}", line());
        }
    }
}
