//! The tower example, running on the floor that is being edited.

use std::process::{Command, Output};
use std::thread::JoinHandle;

use proscenium::prelude::*;

use super::Floor;
use crate::common::Attended;

pub struct Trial(JoinHandle<std::io::Result<Output>>);

impl Trial {
    pub fn start(cx: &Context, floor: &Floor, cell: IVec2) -> Result<Self> {
        // Cargo builds the game beside this program. A play-test must not start it.
        let editor = std::env::current_exe().map_err(Error::other)?;
        let program = editor.with_file_name(format!("tower{}", std::env::consts::EXE_SUFFIX));
        if cx.state::<Attended>().is_err() || !program.is_file() {
            return Err(Error::other("error.no_game"));
        }
        let mut command = Command::new(program);
        command.arg("--tower").arg(&floor.folder);
        command.arg("--start").arg(format!("{},{},{}", floor.id, cell.x, cell.y));
        Ok(Self(std::thread::spawn(move || command.output())))
    }

    pub fn has_ended(&self) -> bool {
        self.0.is_finished()
    }

    /// What the game said, if it failed: most often, the mistakes in the tower's files.
    pub fn complaint(self) -> Option<String> {
        match self.0.join().ok()? {
            Ok(output) if output.status.success() => None,
            Ok(output) => Some(String::from_utf8_lossy(&output.stderr).into()),
            Err(error) => Some(error.to_string()),
        }
    }
}
