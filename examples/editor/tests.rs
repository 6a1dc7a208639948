//! What the editor's tests share.

mod forms;
mod maps;
mod patches;
mod peach;

use std::path::{Path, PathBuf};

use proscenium::map::Content;
use proscenium::prelude::*;

use crate::app;
use crate::editor::{ASSETS, Editor};

/// Someone at the editor, with only a mouse and a keyboard.
struct Hands(Harness);

impl Hands {
    fn open(map: Option<PathBuf>) -> Result<Self> {
        Harness::new(app(map)).map(Self)
    }

    fn map(&mut self) -> Map {
        self.0.screen::<Editor>().unwrap().bench.borrow().document.map().clone()
    }

    fn click(&mut self, name: &str) -> Result<()> {
        self.0.ticks(2)?;
        let scene = self.0.context().ui_scene();
        let middle = scene
            .world_bounds(scene.find(name).ok_or_else(|| Error::other(format!("no {name}")))?)?
            .center();
        self.0.click(middle).and_then(|()| self.0.tick())
    }

    /// Presses what has a label.
    fn press(&mut self, label: &str) -> Result<()> {
        self.0.ticks(2)?;
        self.0.press_widget(label)?;
        self.0.ticks(2)
    }

    fn press_all(&mut self, labels: &[&str]) -> Result<()> {
        labels.iter().try_for_each(|label| self.press(label))
    }

    /// Types into the open form, by its fields' keys.
    fn fill_form(&mut self, answers: &[(&str, &str)]) -> Result<()> {
        answers.iter().try_for_each(|(key, text)| self.fill_in(&format!("field {key}"), text))
    }

    fn pick_file(&mut self, button: &str, path: &Path) -> Result<()> {
        self.press(button)?;
        self.fill_in("file", &path.to_string_lossy())?;
        self.0.press(Key::Enter)?;
        self.0.tick()
    }

    fn tap_cell(&mut self, cell: (i32, i32)) -> Result<()> {
        let middle = self.map().grid.center(cell);
        self.tap(&[middle.into()])
    }

    fn shows(&self, words: &str) -> bool {
        self.0.widgets().iter().any(|widget| widget.label.contains(words))
    }

    fn control(&mut self, letter: char) -> Result<()> {
        self.0.send(InputEvent::Shortcut(letter));
        self.0.ticks(2)
    }

    fn fill_in(&mut self, field: &str, text: &str) -> Result<()> {
        self.click(field).and_then(|()| self.control('a')).and_then(|()| self.0.type_text(text))
    }

    fn choose(&mut self, art: &str) -> Result<()> {
        self.fill_in("search", art)?;
        self.click(art).and_then(|()| self.0.press(Key::Escape))
    }

    fn add_layer(&mut self, kind: &str) -> Result<()> {
        self.press_all(&["Add", kind])
    }

    /// Presses a tool's key, and drags between two points of the map.
    fn drag(&mut self, tool: Key, from: (f32, f32), to: (f32, f32)) -> Result<()> {
        self.0.press(tool)?;
        let [from, to] = [from, to].map(|point| self.0.context().camera().world_to_screen(point));
        self.0.drag(from, to)
    }

    fn tap(&mut self, points: &[(f32, f32)]) -> Result<()> {
        points.iter().try_for_each(|&point| {
            let point = self.0.context().camera().world_to_screen(point);
            self.0.click(point)
        })
    }

    fn save_as(&mut self, path: &Path) -> Result<()> {
        self.pick_file("Save as", path)
    }
}

fn asset(path: &str) -> PathBuf {
    Path::new(ASSETS).join(path)
}

fn tile(map: &Map, layer: &str, cell: (i32, i32)) -> Option<String> {
    let Content::Tiles(tiles) = &map.layer(layer)?.content else { return None };
    tiles.get(cell).map(|tile| tile.art.id().into())
}

/// A copy of some folder of the assets, under an awkward name.
fn copy_of(folder: &str) -> tempfile::TempDir {
    fn copy(from: &Path, to: &Path) {
        std::fs::create_dir_all(to).unwrap();
        for entry in from.read_dir().unwrap().flatten() {
            if entry.path().is_dir() {
                copy(&entry.path(), &to.join(entry.file_name()));
            } else {
                std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
            }
        }
    }
    let to = tempfile::Builder::new().prefix("我的 copy").tempdir().unwrap();
    copy(&asset(folder), to.path());
    to
}

fn text_of(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The lines that only the first text has, and those that only the second has.
fn differences<'a>(old: &'a str, new: &'a str) -> [Vec<&'a str>; 2] {
    let only_in = |one: &'a str, other: &str| {
        one.lines().filter(|line| other.lines().all(|it| it != *line)).collect()
    };
    [only_in(old, new), only_in(new, old)]
}
