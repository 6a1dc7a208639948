//! Short flourishes on the board. None of them holds up the player.

use proscenium::prelude::*;

use crate::art::{Art, CELL, GOLD, INK};
use crate::board::{Board, OVERLAY, corner_of};

fn middle_of(cell: IVec2) -> Vec2 {
    corner_of(cell) + CELL as f32 / 2.0
}

/// Removes an entity once a tween is over.
fn see_off(cx: &mut Context, id: EntityId, tween: Tween) {
    cx.tween(tween.then(Tween::call(move |cx| {
        cx.remove(id);
        Ok(())
    })));
}

/// Text that rises from a cell and fades.
pub fn float(
    cx: &mut Context,
    board: &Board,
    cell: IVec2,
    text: String,
    color: Color,
) -> Result<()> {
    let style = TextStyle::new(7.0).bold().color(color).outline(1.0, INK);
    let text =
        Entity::text(cx.rich_text(&text.into()), style).anchor(Anchor::BOTTOM).layer(OVERLAY);
    let id = cx.add_child(board.root, text.at(middle_of(cell) - Vec2::Y * 4.0).z(1))?;
    let rise = Tween::move_by(id, (0.0, -8.0), secs(0.9)).ease(Ease::Out(Curve::Cubic));
    see_off(cx, id, rise.with(Tween::fade_to(id, 0.0, secs(0.3)).delay(secs(0.6))));
    Ok(())
}

pub fn slay(cx: &mut Context, board: &mut Board, art: &Art, cell: IVec2) -> Result<()> {
    let monster = board.take(cell)?;
    cx.remove(cx.find_in(monster, "cost")?);
    see_off(cx, monster, Tween::fade_to(monster, 0.0, secs(0.2)));
    let slash = Entity::new(AnimatedSprite::new(art.slash.clone())).at(corner_of(cell)).z(2);
    let slash = cx.add_child(board.root, slash)?;
    play_out(cx, slash, "0")
}

pub fn open_door(cx: &mut Context, board: &mut Board, cell: IVec2) -> Result<()> {
    let door = board.take(cell)?;
    let clip = cx.kind::<AnimatedSprite>(door)?.action().unwrap_or_default().to_owned();
    play_out(cx, door, &clip)
}

/// Removes an entity once its clip is over.
fn play_out(cx: &mut Context, id: EntityId, clip: &str) -> Result<()> {
    let playing = cx.play(id, clip)?;
    cx.spawn(async move |cx| playing.await.map(|()| cx.remove(id)));
    Ok(())
}

/// Dots along a clicked route, each of which goes as the hero reaches it.
pub fn mark_route(
    cx: &mut Context,
    board: &Board,
    from: IVec2,
    route: &[Direction],
    step_time: Duration,
) -> Result<EntityId> {
    let marks = cx.add_child(board.root, Entity::group())?;
    let mut cell = from;
    for (steps, way) in (1..).zip(route) {
        cell += way.offset();
        let dot =
            Shape::new(Path::circle((0.0, 0.0), 1.5)).fill(GOLD).stroke(Stroke::new(0.6, INK));
        let dot = cx.add_child(marks, Entity::new(dot).at(middle_of(cell)))?;
        see_off(cx, dot, Tween::wait(step_time * steps));
    }
    Ok(marks)
}
