//! The hero's picture: our doll, which shows what he wears, or a tower's own sheet.

use proscenium::prelude::*;

use super::CELL;
use crate::kit::Kit;
use crate::rules::Hero;

pub fn new(cx: &Context, kit: &Kit) -> Result<Entity> {
    let Some(path) = &kit.tower.rules.look.hero else {
        let mut doll = Doll::new(cx.load("hero/rig.toml")?);
        doll.wear(cx.load("hero/body.toml")?)?;
        return Ok(Entity::new(doll));
    };
    let image: Image = cx.load(kit.tower.folder.join(path))?;
    let mut sheet = SpriteSheet::grid(&image, image.size().as_uvec2() / 4)?.pivot((0.5, 1.0));
    for (first, way) in (0..).step_by(4).zip(["down", "left", "right", "up"]) {
        let still = Clip::new(first..first + 1, secs(1));
        sheet = sheet
            .with_clip(&format!("stand_{way}"), still.clone())?
            .with_clip(&format!("attack_{way}"), still)?
            .with_clip(&format!("walk_{way}"), Clip::new(first..first + 4, secs(0.1)))?;
    }
    Ok(Entity::new(AnimatedSprite::new(sheet)).scale(CELL / kit.tower.cell_side()))
}

pub fn face(cx: &mut Context, figure: EntityId, way: IVec2) -> Result<()> {
    let way = Direction::from_vector(way.as_vec2()).unwrap_or_default();
    match cx.kind_mut::<Doll>(figure) {
        Ok(doll) => doll.face(way),
        Err(_) => cx.kind_mut::<AnimatedSprite>(figure)?.face(way),
    }
    Ok(())
}

/// Stops his legs, and lets a blow finish.
pub fn rest(cx: &mut Context, figure: EntityId) -> Result<()> {
    let is_done = |doll: &Doll| {
        doll.action() == "walk"
            || (doll.action() == "attack" && doll.frame() + 1 == doll.frame_count())
    };
    if cx.kind(figure).map_or(true, is_done) { cx.play(figure, "stand").map(drop) } else { Ok(()) }
}

/// Shows the equipment that there are parts for.
pub fn dress(cx: &mut Context, figure: EntityId, hero: &Hero) -> Result<()> {
    for slot in ["sword", "shield"] {
        let part =
            hero.worn.get(slot).and_then(|id| cx.load::<Part>(format!("hero/{id}.toml")).ok());
        let Ok(doll) = cx.kind_mut::<Doll>(figure) else { return Ok(()) };
        doll.take_off(slot);
        part.into_iter().try_for_each(|part| doll.wear(part).map(drop))?;
    }
    Ok(())
}
