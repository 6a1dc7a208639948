//! A fox runs for the flag, through one level made in Tiled's format.
//!
//! `fox` and `world` are the rules, with no drawing. `level` is the screen that shows what they do,
//! `players` lets a second one join, and `menus` has the windows.

#[path = "../common/mod.rs"]
mod common;
mod fox;
mod level;
mod menus;
mod players;
#[cfg(test)]
mod tests;
mod world;

use proscenium::prelude::*;

fn main() -> Result<()> {
    common::run(app)
}

fn app() -> App {
    App::new("Fox Run")
        .size(320, 180)
        .window_size(960, 540)
        .scaling(Scaling::PixelPerfect)
        .assets(common::assets("platformer"))
        .icon("icon.png")
        .setup(|cx| {
            let bindings = cx.bindings_mut();
            bindings.bind("jump", Key::Space).bind("jump", Key::Up).bind("jump", Key::W);
            bindings.bind("jump", Pad::South).bind("pause", Key::Escape).bind("pause", Pad::Start);
            bindings.bind("left", Key::A).bind("right", Key::D).bind("down", Key::S);
            bindings.bind("join", Key::Digit2).bind("join", Pad::Select);
            cx.set_state(players::Pair(None));
            if let Err(error) = cx.load_preferences() {
                log::warn!("{error}");
            }
            let music = cx.load("sounds/music.ogg")?;
            cx.audio().play_music(&music, secs(1.0));
            Ok(())
        })
        .screen(level::Level::open)
}
