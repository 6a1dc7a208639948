//! A map editor.
//!
//! `document` is the map with its undoable edits, and `tools` turns the pointer into those. `editor`
//! is the screen, with the `panels`, `dialogs` and `gizmos`; they give `orders`, which `actions`
//! carries out. `walk` tries the map out.
//!
//! Other `files` are read as `node`s, edited in a `form`, and written back by `patch`. The forms
//! themselves are in `art` and `tower`.

mod actions;
mod art;
#[path = "../common/mod.rs"]
mod common;
mod dialogs;
mod document;
mod draft;
mod editor;
mod field;
mod files;
mod form;
mod gizmos;
mod layers;
mod node;
mod orders;
mod panels;
mod patch;
mod selection;
#[cfg(test)]
mod tests;
mod tools;
mod tower;
mod walk;
mod words;

use std::path::PathBuf;

use clap::builder::ArgPredicate;
use proscenium::prelude::*;

#[derive(clap::Args)]
struct Options {
    /// A native or Tiled map, or a tower's folder; without one, the editor starts on a copy of the village
    map: Option<PathBuf>,
    /// Keep the file dialog in this folder; under --playtest, it is the assets
    #[arg(long, value_name = "DIR")]
    #[arg(default_value_if("playtest", ArgPredicate::IsPresent, editor::ASSETS))]
    within: Option<PathBuf>,
}

fn main() -> Result<()> {
    common::run_with(|options: &Options| {
        let within = options.within.as_deref().map(document::absolute).transpose()?;
        Ok(Some(app(options.map.clone()).state(dialogs::Within(within))))
    })
}

fn app(map: Option<PathBuf>) -> App {
    App::new("Map editor")
        .size(1280, 760)
        .screen(move |cx| editor::Editor::open(cx, map.as_deref()))
}
