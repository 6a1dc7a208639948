//! A magic tower: a puzzle RPG with no chance in it. Every fight's cost is known beforehand, and the
//! game lies in the order in which one spends health, keys and gold.
//!
//! `data` reads a tower's files and `rules` plays by them, with no drawing. `play` is the screen,
//! which shows the rules' messages through `view` and opens `windows`. `slots` guards the saves.
//! `console` has the subcommands, of which `authoring` and `import` are for those who make towers.

#[cfg(not(target_family = "wasm"))]
mod authoring;
#[path = "../common/mod.rs"]
mod common;
mod console;
mod data;
#[cfg(not(target_family = "wasm"))]
mod import;
mod kit;
mod play;
mod rules;
mod screens;
mod slots;
#[cfg(test)]
mod tests;
mod trial;
mod view;
mod windows;

use std::path::{Path, PathBuf};

use proscenium::prelude::*;

use crate::kit::Kit;
use crate::rules::Route;
use crate::screens::EarlyError;
use crate::trial::Trial;

/// Our own tower, among the assets.
const DAWN: &str = "dawn";

#[derive(Clone, Default, clap::Args)]
struct Options {
    /// Play the tower in this folder
    #[arg(long, value_name = "DIR", global = true)]
    tower: Option<PathBuf>,
    /// Watch a play-through, in place of the title screen
    #[arg(long, value_name = "FILE.route")]
    route: Option<PathBuf>,
    /// Start a game on this cell, with saves of its own
    #[arg(long, value_name = "FLOOR,X,Y", conflicts_with = "route")]
    start: Option<Trial>,
    #[command(subcommand)]
    command: Option<console::Command>,
}

fn main() -> Result<()> {
    common::run_with(|options: &Options| {
        let folder = folder_of(options.tower.as_deref())?;
        if let Some(command) = &options.command {
            return console::run(command, &folder).map(|()| None);
        }
        Ok(Some(match (&options.route, options.start.clone()) {
            (Some(path), _) => watching(folder, Route::read(path)),
            (_, Some(trial)) => trying(folder, trial),
            _ => app(folder, None),
        }))
    })
}

/// A tower's path among the assets. An absolute one leads outside them.
fn folder_of(chosen: Option<&Path>) -> Result<PathBuf> {
    let usual = option_env!("TOWER_IN_BUNDLE").unwrap_or(DAWN);
    chosen.map_or(Ok(usual.into()), common::platform::absolute)
}

/// An installed copy may outlive the folder that it was built from, so it carries the files too.
fn assets() -> Assets {
    #[cfg(not(target_family = "wasm"))]
    if !common::IS_BUNDLED && !common::assets_path("tower").exists() {
        static FILES: include_dir::Dir =
            include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets/tower");
        fn embed(assets: Assets, folder: &'static include_dir::Dir) -> Assets {
            let files = folder.files().fold(assets, |all, it| all.embed(it.path(), it.contents()));
            folder.dirs().fold(files, embed)
        }
        return embed(Assets::new(), &FILES);
    }
    common::assets("tower")
}

fn app(folder: PathBuf, route: Option<Route>) -> App {
    match route {
        Some(route) => watching(folder, Ok(route)),
        None => prepared(folder, None).screen(screens::Title::open),
    }
}

fn trying(folder: PathBuf, trial: Trial) -> App {
    prepared(folder, Some(trial)).screen(|cx| play::Play::begin(cx, ""))
}

fn watching(folder: PathBuf, route: Result<Route>) -> App {
    prepared(folder, None).screen(move |cx| {
        let kit = Kit::of(cx)?;
        match route.and_then(|route| route.check(&kit.tower).map(|()| route)) {
            Ok(route) => cx.replace(move |cx| play::Play::watch(cx, &route)),
            // A page has no terminal, and whoever followed a bad link may still want to play.
            Err(error) if cfg!(target_family = "wasm") => {
                cx.set_state(EarlyError(Some(error)));
                cx.replace(screens::Title::open);
            }
            Err(error) => return Err(error),
        }
        Ok(())
    })
}

/// All of the app but its first screen.
fn prepared(folder: PathBuf, trial: Option<Trial>) -> App {
    App::new("Tower of Dawn")
        .size(320, 240)
        .portrait_size(218, 387)
        .window_size(960, 720)
        .scaling(Scaling::Sharp)
        .assets(assets())
        .icon("icon.png")
        .setup(move |cx| {
            if let Some(trial) = trial {
                cx.set_state(trial);
            }
            play::bind_keys(cx);
            Kit::install(cx, &folder)?;
            let error = cx.load_preferences().err();
            cx.set_state(EarlyError(error));
            Ok(())
        })
}
