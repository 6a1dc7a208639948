//! What the tower's tests share.

mod authoring;
mod battles;
mod files;
mod importing;
mod keeping;
mod peach;
mod playing;
mod routes;
mod rules;
mod stored;

use std::path::{Path, PathBuf};

use proscenium::prelude::*;

use crate::data::Tower;
use crate::rules::{Game, Pending, Route};
use crate::{DAWN, common};

fn dawn() -> Tower {
    Tower::load(&common::assets("tower"), DAWN.as_ref()).unwrap()
}

fn dawn_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/tower").join(DAWN)
}

fn route(name: &str) -> Route {
    Route::read(&dawn_folder().join(format!("routes/{name}.route"))).unwrap()
}

/// A tower and a game in it, with no screen.
struct Table {
    tower: Tower,
    history: History,
    pending: Pending,
}

impl Table {
    fn new(tower: Tower) -> Self {
        let mut table = Self { tower, history: History::default(), pending: Pending::default() };
        table.game().start("").unwrap();
        table
    }

    fn game(&mut self) -> Game<'_> {
        Game { tower: &self.tower, history: &mut self.history, pending: &mut self.pending }
    }

    fn hero(&mut self) -> crate::rules::Hero {
        self.game().state().unwrap().hero.clone()
    }
}

/// A copy of our tower to change, in a folder with an awkward name.
struct Draft(tempfile::TempDir);

impl Draft {
    fn new() -> Self {
        let draft = Self(tempfile::Builder::new().prefix("我的 tower").tempdir().unwrap());
        for folder in ["", "art", "floors", "maps", "lang", "routes"] {
            std::fs::create_dir_all(draft.0.path().join(folder)).unwrap();
            for file in dawn_folder()
                .join(folder)
                .read_dir()
                .unwrap()
                .flatten()
                .filter(|it| it.path().is_file())
            {
                std::fs::copy(file.path(), draft.0.path().join(folder).join(file.file_name()))
                    .unwrap();
            }
        }
        draft
    }

    fn edit(&self, file: &str, change: impl FnOnce(String) -> String) -> &Self {
        let path = self.0.path().join(file);
        std::fs::write(&path, change(std::fs::read_to_string(&path).unwrap())).unwrap();
        self
    }

    /// Returns the line that it changed.
    fn replace(&self, file: &str, old: &str, new: &str) -> usize {
        let mut line = 0;
        self.edit(file, |text| {
            line = 1 + text[..text.find(old).unwrap()].matches('\n').count();
            text.replacen(old, new, 1)
        });
        line
    }

    fn load(&self) -> Result<Tower> {
        Tower::load(&Assets::new(), self.0.path())
    }
}
