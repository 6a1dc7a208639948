//! A map editor.
//!
//! `document` is the map with its undoable edits, and `tools` turns the pointer into those. `editor`
//! is the screen, with the `panels`, `dialogs` and `gizmos`. `walk` tries the map out.

#[path = "../common/mod.rs"]
mod common;
mod dialogs;
mod document;
mod editor;
mod gizmos;
mod orders;
mod panels;
mod selection;
#[cfg(test)]
mod tests;
mod tools;
mod walk;

use std::path::PathBuf;

use proscenium::prelude::*;

#[derive(clap::Args)]
struct Options {
    /// A native or Tiled map; without one, the editor starts on a copy of the village
    map: Option<PathBuf>,
}

fn main() -> Result<()> {
    common::run_with(|options: &Options| Ok(Some(app(options.map.clone()))))
}

fn app(map: Option<PathBuf>) -> App {
    App::new("Map editor")
        .size(1280, 760)
        .screen(move |cx| editor::Editor::open(cx, map.as_deref()))
}
