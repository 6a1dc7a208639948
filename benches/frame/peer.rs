//! macroquad owns its window and its loop, so it runs as the program in `benches/peer`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use proscenium::prelude::*;

use crate::Contender;

pub struct Peer {
    child: Child,
    answers: BufReader<ChildStdout>,
    pub driver: String,
}

impl Peer {
    /// Builds it if need be. With no display, it runs under Xvfb.
    pub fn start() -> Result<Self> {
        let mut words = vec![env!("CARGO"), "run", "--quiet", "--release", "--package", "peer"];
        if std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
            words.splice(..0, ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24"]);
        }
        // `PEER` is a command to use instead, on a machine with no cargo.
        let chosen = std::env::var("PEER").unwrap_or_default();
        let words = if chosen.is_empty() { words } else { chosen.split(' ').collect() };
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let failed = |cause| Error::other(format!("{}: {cause}; try `./dev install`", words[0]));
        let mut child = command.spawn().map_err(failed)?;
        let answers = BufReader::new(child.stdout.take().ok_or(Error::Cancelled)?);
        let mut peer = Self { child, answers, driver: String::new() };
        peer.driver = peer.answer()?;
        Ok(peer)
    }

    fn answer(&mut self) -> Result<String> {
        let line = (&mut self.answers).lines().next();
        line.ok_or_else(|| Error::other("the macroquad program ended"))?.map_err(Error::other)
    }

    pub fn ask(&mut self, order: &str) -> Result<String> {
        writeln!(self.child.stdin.as_ref().ok_or(Error::Cancelled)?, "{order}")
            .map_err(Error::other)?;
        self.answer()
    }
}

impl Contender for Peer {
    fn whole(&mut self) -> Result<f64> {
        self.ask("time whole")?.parse().map_err(Error::other)
    }

    fn cpu(&mut self, frames: u32) -> Result<f64> {
        self.ask(&format!("time {frames}"))?.parse().map_err(Error::other)
    }

    fn picture(&mut self) -> Result<Pixels> {
        let file = tempfile::NamedTempFile::with_suffix(".png").map_err(Error::other)?;
        self.ask(&format!("save {}", file.path().display()))?;
        Pixels::decode(&std::fs::read(&file).map_err(Error::other)?)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.child.wait();
    }
}
