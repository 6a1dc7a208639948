//! How much game time the play-tester gets through in a second, on the dialog example.

#![allow(dead_code, unused_imports, reason = "this uses only part of the example")]

#[path = "../examples/common/mod.rs"]
mod common;
#[path = "../examples/dialog"]
mod dialog {
    pub mod novel;
    pub mod room;
    pub mod setup;
    pub mod skins;
    pub mod title;
    pub mod toolbar;
}

use std::time::Instant;

use dialog::*;
use proscenium::Result;
use proscenium::testing::Playtest;

fn main() -> Result<()> {
    let start = Instant::now();
    let report =
        Playtest::new(|| Ok(setup::app(setup::Options::default()))).ticks(300_000).run()?;
    let speed = report.time().div_duration_f64(start.elapsed());
    println!("{report}\n{{\"playtest_speed\":{speed:.0}}}");
    Ok(())
}
