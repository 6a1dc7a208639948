//! A pushing puzzle in which jellies of one colour stick together.
//!
//! `puzzle` is the rules, with no drawing, and `kinds` the registry of blocks. `game` is the screen,
//! and `view` draws the bodies. The levels are maps, which the editor example can change.

#[path = "../common/mod.rs"]
mod common;
mod game;
mod kinds;
mod puzzle;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;

use proscenium::prelude::*;

use crate::game::Game;

#[derive(clap::Args)]
struct Options {
    /// Play this level's file, and not the built-in ones
    level: Option<PathBuf>,
}

fn main() -> Result<()> {
    common::run_with(|options: &Options| {
        let level =
            options.level.as_ref().map(std::path::absolute).transpose().map_err(Error::other)?;
        Ok(Some(app(level.map_or_else(built_in_levels, |level| vec![level]))))
    })
}

fn built_in_levels() -> Vec<PathBuf> {
    (1..=8).map(|number| format!("levels/{number}.toml").into()).collect()
}

fn app(levels: Vec<PathBuf>) -> App {
    App::new("Jelly Garden")
        .size(256, 192)
        .window_size(1024, 768)
        .scaling(Scaling::PixelPerfect)
        .assets(common::assets("blocks"))
        .icon("icon.png")
        .screen(move |cx| {
            game::bind_keys(cx);
            let music = cx.load("sounds/music.ogg")?;
            cx.audio().play_music(&music, secs(1.0));
            let reached =
                cx.saves().setting("level").ok().flatten().filter(|&level| level < levels.len());
            Game::open(cx, levels.into(), reached.unwrap_or(0))
        })
}
