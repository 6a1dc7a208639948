//! What a material and a skeleton cost, against plain sprites.

#[path = "common/timing.rs"]
mod timing;

use proscenium::anim::{Armature, Skeleton};
use proscenium::paint::Material;
use proscenium::prelude::*;
use serde_json::json;

use crate::timing::{median_of, seconds};

const COUNT: u16 = 500;
/// As DragonBones' sample dragon has: each with a bone, and keys to move and turn that.
const SLOTS: u16 = 18;
const TICK: Duration = Duration::from_micros(16_667);

fn empty() -> Result<Harness> {
    Harness::new(App::new("Bench").size(1280, 720))
}

fn place(number: u16) -> Vec2 {
    vec2(f32::from(number % 25) * 48.0 + 40.0, f32::from(number / 25) * 32.0 + 40.0)
}

fn picture() -> Result<Pixels> {
    Pixels::from_fn((32, 32), |x, y| {
        [x as u8 * 8, y as u8 * 8, 128, if x + y > 8 { 255 } else { 0 }]
    })
}

/// Sprites that move, each with a parameter that changes if they have a material.
fn crowd(material: Option<Material>) -> Result<Harness> {
    let (mut game, image) = (empty()?, Image::new(picture()?)?);
    let cx = game.context();
    for number in 0..COUNT {
        let id = cx.add(Entity::sprite(&image).at(place(number)));
        cx.tween(Tween::move_to(id, place(number) + 20.0, secs(1)).yoyo().forever());
        if material.is_some() {
            cx.entity_mut(id)?.set_material(material.clone());
            let strength = Property::entity(id, |entity| &mut entity.parameters_mut()[0]);
            cx.tween(Tween::to(strength, 1.0, secs(0.3)).yoyo().forever());
        }
    }
    Ok(game)
}

fn rigs() -> Result<Harness> {
    let names = || (0..SLOTS).map(|number| number.to_string());
    let keys = |name: &str| {
        [0, 9, -4, 6, 0].map(|value| json!({ "duration": 5, "tweenEasing": 0, name: value }))
    };
    let bones = (0..SLOTS).map(|it| json!({ "name": it.to_string(), "parent": it.checked_sub(1).map(|it| (it / 2).to_string()), "transform": { "x": 6 } }));
    let armature = json!({
        "bone": bones.collect::<Vec<_>>(),
        "slot": names().map(|it| json!({ "name": it, "parent": it })).collect::<Vec<_>>(),
        "skin": [{ "slot": names().map(|it| json!({ "name": it, "display": [{ "name": "a" }] })).collect::<Vec<_>>() }],
        "animation": [{ "name": "walk", "duration": 20, "playTimes": 0,
            "bone": names().map(|it| json!({ "name": it, "translateFrame": keys("y"), "rotateFrame": keys("rotate") })).collect::<Vec<_>>() }],
    });
    let assets = Assets::new()
        .embed("a_ske.json", json!({ "version": "5.5", "armature": [armature] }).to_string())
        .embed(
            "a_tex.json",
            json!({ "SubTexture": [{ "name": "a", "width": 32, "height": 32 }] }).to_string(),
        )
        .embed("a_tex.png", picture()?.to_png()?);
    let armature: Armature = assets.load(std::env::var("RIG").unwrap_or("a_ske.json".into()))?;

    let mut game = empty()?;
    for number in 0..COUNT {
        let id = game.context().add(Entity::new(Skeleton::new(armature.clone())).at(place(number)));
        game.context().play(id, "walk")?;
    }
    Ok(game)
}

/// One sprite for each slot of those, moved and turned through its fields.
fn loose_parts() -> Result<Harness> {
    let (mut game, image) = (empty()?, Image::new(picture()?)?);
    let cx = game.context();
    let parts: Vec<_> =
        (0..COUNT * SLOTS).map(|it| cx.add(Entity::sprite(&image).at(place(it / SLOTS)))).collect();
    cx.every(TICK, move |cx| {
        let step = Vec2::from_angle(cx.time().as_secs_f32() * 5.0);
        for &id in &parts {
            let part = cx.entity_mut(id)?;
            part.position += step;
            part.rotation += 0.02;
        }
        Ok(())
    });
    Ok(game)
}

fn main() -> Result<()> {
    let (mut shaded, mut plain) = (crowd(Some(Material::flash(Color::WHITE)))?, crowd(None)?);
    let whole = |game: &mut Harness| seconds(|| game.frame(TICK).and_then(|()| game.draw()));
    let [with, without] = median_of(201, || Ok([whole(&mut shaded)?, whole(&mut plain)?]))?;
    let calls = shaded.paint().draw_calls;
    println!(
        "500 sprites, whole frame: {:.2} ms in {calls} call with a material, {:.2} ms without",
        with * 1e3,
        without * 1e3
    );

    let (mut rigs, mut parts) = (rigs()?, loose_parts()?);
    let cpu = |game: &mut Harness| seconds(|| game.frame(TICK).and_then(|()| game.draw_dry()));
    let [boned, loose] = median_of(201, || Ok([cpu(&mut rigs)?, cpu(&mut parts)?]))?;
    let quads = [rigs.paint().quads, parts.paint().quads];
    println!(
        "CPU: {:.2} ms for 500 skeletons, {:.2} ms for sprites; {quads:?} quads",
        boned * 1e3,
        loose * 1e3
    );
    println!(r#"{{"materials_frame":{:.2},"skeletons_cpu":{:.2}}}"#, with / without, boned / loose);
    Ok(())
}
