//! A snowball rolls down an endless slope. Brush past the trees for a bonus, but miss their trunks.
//!
//! `run` is the screen, with the ball and the score. `forest` draws and recycles the trees, and
//! `menus` has the windows.

#[path = "../common/mod.rs"]
mod common;
mod forest;
mod menus;
mod run;
#[cfg(test)]
mod tests;

use proscenium::prelude::*;

const SIZE: Vec2 = vec2(480.0, 720.0);
const INK: Color = Color::hex(0x222f66);

fn main() -> Result<()> {
    common::run(app)
}

fn app() -> App {
    App::new("Snowball")
        .size(SIZE.x as u32, SIZE.y as u32)
        .scaling(Scaling::Letterbox)
        .assets(common::assets("snowball"))
        .icon("icon.png")
        .setup(|cx| {
            cx.bindings_mut().bind("left", Key::A).bind("right", Key::D);
            cx.set_theme(menus::theme());
            cx.load_preferences().or_else(|error| menus::complain(cx, &error))?;
            let music = cx.load("music.ogg")?;
            cx.audio().play_music(&music, secs(1.0));
            Ok(())
        })
        .screen(run::Run::open)
}
