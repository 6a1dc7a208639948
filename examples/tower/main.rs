//! A magic tower: a puzzle RPG with no chance in it. Every fight's cost is known beforehand, and the
//! game lies in the order in which one spends health and keys.
//!
//! `data` reads the files and `rules` plays by them, with no drawing. `play` is the screen, which
//! shows each outcome through `board`, `effects` and `status`.

mod art;
mod board;
#[path = "../common/mod.rs"]
mod common;
mod data;
mod effects;
mod menus;
mod play;
mod rules;
mod status;
#[cfg(test)]
mod tests;

use proscenium::prelude::*;

fn main() -> Result<()> {
    common::run(app)
}

fn app() -> App {
    App::new("The Dawn Chalice")
        .size(320, 224)
        .window_size(960, 672)
        .scaling(Scaling::PixelPerfect)
        .assets(common::assets("tower"))
        .setup(|cx| {
            cx.bindings_mut().bind("fullscreen", Key::F11);
            cx.set_global("fullscreen", true);
            Ok(())
        })
        .screen(play::Play::open)
}
