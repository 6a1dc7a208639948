//! The smallest game: a sprite that moves, and some text.

mod common;

use proscenium::prelude::*;

fn main() -> Result<()> {
    common::run(|| {
        App::new("Hello")
            .size(320, 180)
            .window_size(960, 540)
            .scaling(Scaling::PixelPerfect)
            .assets(common::assets("hello"))
            .icon("icon.png")
            .screen(open)
    })
}

fn open(cx: &mut Context) -> Result<()> {
    cx.add(Entity::sprite(cx.load::<Image>("stage.png")?));
    let ghost = cx.add(Entity::sprite(cx.load::<Image>("ghost.png")?).at((84.0, 96.0)));
    let drift = Tween::move_by(ghost, (120.0, 0.0), secs(2.0)).ease(Ease::InOut(Curve::Sine));
    cx.tween(drift.yoyo().forever());

    let style = TextStyle::new(16.0).bold().outline(1.5, Color::hex(0x14101f));
    cx.add(Entity::text("Hello, Proscenium!", style).anchor(Anchor::CENTER).at((160.0, 64.0)));
    Ok(())
}
