//! Keeps drawing from interpolating across a jump that a tween makes, as when it starts over.

use super::property::Reach;
use crate::Result;
use crate::game::Context;
use crate::geom::Affine2;
use crate::scene::Layer;

/// A whole turn brings an entity back to where it was, but for rounding.
const SAME_POSE: f32 = 1e-3;

/// Makes a change that takes no time. If that moves its entity or camera, this tick shows no motion.
pub(super) fn at_once(
    cx: &mut Context,
    reach: Reach,
    change: impl FnOnce(&mut Context) -> Result<()>,
) -> Result<()> {
    let before = pose(cx, reach);
    let position = reach.entity().and_then(|id| Some(cx.entity(id).ok()?.position));
    change(cx)?;
    let poses = before.zip(pose(cx, reach));
    if poses.is_none_or(|(before, after)| before.abs_diff_eq(after, SAME_POSE)) {
        return Ok(());
    }
    match reach {
        Reach::Entity(id) => {
            let entity = cx.entity_mut(id)?;
            if position.is_some_and(|before| before.abs_diff_eq(entity.position, SAME_POSE)) {
                entity.skip_interpolation();
            } else {
                entity.teleport(entity.position);
            }
        }
        Reach::Camera(view) => cx.stage_mut().view_mut(view)?.camera.cut(),
        Reach::NoEntity | Reach::Anything => {}
    }
    Ok(())
}

fn pose(cx: &Context, reach: Reach) -> Option<Affine2> {
    match reach {
        Reach::Entity(id) => Some(cx.entity(id).ok()?.transform()),
        Reach::Camera(view) => Some(cx.stage().view(view).ok()?.camera.layer_to_screen(Layer(0))),
        Reach::NoEntity | Reach::Anything => None,
    }
}
