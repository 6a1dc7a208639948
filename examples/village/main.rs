//! An isometric village and a painted shop, both read from map files.
//!
//! Click to walk, or use the arrows. A right click or Space throws a fireball, which crosses water but
//! not walls.

#[path = "../common/mod.rs"]
mod common;
mod fireball;
mod hero;
mod hud;
mod place;
#[cfg(test)]
mod tests;

use proscenium::prelude::*;

fn main() -> Result<()> {
    common::run(app)
}

fn app() -> App {
    App::new("Village")
        .size(480, 270)
        .window_size(960, 540)
        .scaling(Scaling::PixelPerfect)
        .assets(common::assets("village"))
        .icon("icon.png")
        .screen(|cx| place::Place::open(cx, "village.toml", "start"))
}
