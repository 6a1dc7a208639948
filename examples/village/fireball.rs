//! A spell that flies until the mask says that air spells cannot pass.

use proscenium::map::{Mask, ShownMap};
use proscenium::prelude::*;

const RANGE: f32 = 230.0;
const SPEED: f32 = 220.0;
/// How far over the ground it is drawn.
const HEIGHT: f32 = 14.0;

/// The game's own message to the regions where a fireball bursts.
#[derive(Clone)]
pub struct Scorch;

pub fn throw(cx: &mut Context, map: &ShownMap, mask: &Mask, from: Vec2, aim: Vec2) -> Result<()> {
    let farthest = from + aim.normalize_or(Vec2::Y) * RANGE;
    let end = mask.first_block(from, farthest, Blocks::AIR_SPELLS).unwrap_or(farthest);
    let flying = sheet(cx, "fireball.png", 16, Clip::new(0..4, secs(0.06)))?;
    let bursting = sheet(cx, "burst.png", 32, Clip::new(0..5, secs(0.06)).times(1))?;
    let ball = Entity::new(flying).at(from).elevation(HEIGHT).named("fireball");
    let (ball, map) = (cx.add_child(map.actors, ball)?, map.clone());
    cx.spawn(async move |cx| {
        cx.play(ball, "play")?;
        cx.tween(Tween::move_to(ball, end, secs(from.distance(end) / SPEED))).await?;
        cx.stop(ball);
        cx.edit(ball, |ball| ball.set_kind(bursting))?;
        cx.with(move |cx| map.send_at(cx, end, Scorch))?;
        cx.play(ball, "play")?.await?;
        cx.remove(ball);
        Ok(())
    });
    Ok(())
}

fn sheet(cx: &Context, file: &str, side: u32, clip: Clip) -> Result<AnimatedSprite> {
    SpriteSheet::grid(&cx.load(file)?, (side, side))?
        .pivot((0.5, 0.5))
        .with_clip("play", clip)
        .map(AnimatedSprite::new)
}
