//! The cards of meshes, materials and lights with depth.

use std::f32::consts::TAU;

use proscenium::paint::Material;
use proscenium::prelude::*;
use proscenium::scene::{Mesh, Rope, TiledSprite};

use crate::cards::{CARD, Card, GOLD, RED, art, darken, swing, turn};

fn picture(cx: &Context, name: &str) -> Result<Image> {
    cx.load(format!("effects/{name}.png"))
}

/// Calls `pose` with an angle that goes round for ever.
fn cycle(
    cx: &mut Context,
    seconds: f32,
    pose: impl Fn(&mut Context, f32) -> Result<()> + 'static,
) -> Result<()> {
    cx.tween(Tween::value(0.0, TAU, secs(seconds), pose).forever());
    Ok(())
}

/// The first of an entity's parameters, which drives each built-in material.
fn parameter(id: EntityId) -> Property<f32> {
    Property::entity(id, |entity| &mut entity.parameters_mut()[0])
}

fn shaded(cx: &mut Context, card: Card, id: &str, material: Material) -> Result<EntityId> {
    let figure = Entity::new(art(cx, id)?).anchor(Anchor::CENTER);
    card.put(cx, figure.with_material(material))
}

pub fn banner(cx: &mut Context, card: Card) -> Result<()> {
    let image = picture(cx, "banner")?;
    let size = image.size();
    let banner = card.put(cx, Entity::new(Mesh::grid(image, 12, 1)).at(-size / 2.0))?;
    cycle(cx, 1.4, move |cx, angle| {
        for vertex in &mut cx.kind_mut::<Mesh>(banner)?.vertices {
            let wave = Vec2::from_angle(vertex.uv.x * 8.0 - angle) * vertex.uv.x;
            let light = 0.82 + 0.18 * wave.x;
            vertex.position = vertex.uv * size + Vec2::Y * wave.y * 4.0;
            vertex.color = Color::rgb(light, light, light);
        }
        Ok(())
    })
}

pub fn chain(cx: &mut Context, card: Card) -> Result<()> {
    let rope = Rope::new(picture(cx, "chain")?, [Vec2::ZERO; 0]).repeating();
    let chain = card.put(cx, Entity::new(rope))?;
    cycle(cx, 2.0, move |cx, angle| {
        let sway = Vec2::Y * angle.sin() * 45.0;
        let curve = Path::new().move_to((-36.0, 0.0)).cubic_to(
            vec2(-8.0, 0.0) + sway,
            vec2(8.0, 0.0) - sway,
            (36.0, 0.0),
        );
        cx.kind_mut::<Rope>(chain).map(|rope| rope.points = curve.points())
    })
}

pub fn river(cx: &mut Context, card: Card) -> Result<()> {
    let water = picture(cx, "water")?;
    let one_copy = water.size();
    let river = card.put(cx, Entity::new(TiledSprite::new(water, CARD)).anchor(Anchor::CENTER))?;
    card.stand(cx, "barrel", Vec2::ZERO)?;
    let scroll = Property::kind(river, |river: &mut TiledSprite| &mut river.scroll);
    cx.tween(Tween::to(scroll, one_copy, secs(1.6)).forever());
    Ok(())
}

pub fn flash(cx: &mut Context, card: Card) -> Result<()> {
    let dragon = shaded(cx, card, "dragon", Material::flash(Color::WHITE))?;
    let hit = Track::new(1.0).key(secs(0.4), 0.0, Ease::Linear).key(secs(1.1), 0.0, Ease::Linear);
    cx.tween(Tween::track(parameter(dragon), hit).forever());
    Ok(())
}

pub fn palette(cx: &mut Context, card: Card) -> Result<()> {
    let material = Material::palette(&picture(cx, "palettes")?);
    let dragon = shaded(cx, card, "dragon", material)?;
    cx.every(secs(0.6), move |cx| {
        let row = &mut cx.entity_mut(dragon)?.parameters_mut()[0];
        *row = (*row + 1.0) % 4.0;
        Ok(())
    });
    Ok(())
}

pub fn dissolve(cx: &mut Context, card: Card) -> Result<()> {
    let king = shaded(cx, card, "eclipse_king", Material::dissolve(GOLD, 5.0))?;
    swing(cx, parameter(king), 0.9)
}

/// All the gems are one draw call.
pub fn shine(cx: &mut Context, card: Card) -> Result<()> {
    let material = cx.load_material("effects/shine.frag")?;
    material.set("glint", Color::hex(0xfff2a6))?;
    for (index, id) in
        (0_u8..).zip(["red_gem", "lucky_coin", "blue_gem", "iron_shield", "chalice", "iron_sword"])
    {
        let treasure = shaded(cx, card, id, material.clone())?;
        let cell = vec2(f32::from(index % 3), f32::from(index / 3));
        let treasure = cx.entity_mut(treasure)?;
        treasure.position = (cell - vec2(1.0, 0.5)) * 19.0;
        treasure.parameters_mut()[0] = cell.element_sum() * 0.2;
    }
    Ok(())
}

pub fn mipmaps(cx: &mut Context, card: Card) -> Result<()> {
    let tiles = TiledSprite::new(cx.load::<Image>("paperdoll/ground.png")?, CARD * 16.0);
    let ground = card.put(cx, Entity::new(tiles).anchor(Anchor::CENTER).scale(0.4))?;
    swing(cx, Property::entity(ground, |ground| &mut ground.scale), Vec2::splat(0.07))
}

/// A torch that circles the middle of a card.
fn torch(cx: &mut Context, card: Card, light: Light) -> Result<()> {
    darken(cx, card)?;
    let ring = card.put(cx, Entity::group())?;
    let at = vec2(-18.0, 0.0);
    cx.add_child(ring, Entity::light(light).at(at))?;
    let flame = Shape::new(Path::circle(at, 2.0)).fill(GOLD).stroke(Stroke::new(0.7, RED));
    cx.add_child(ring, Entity::new(flame).layer(Layer(Layer::LIGHT.0 + 1)))?;
    turn(cx, ring, 6.0)
}

pub fn soft_shadows(cx: &mut Context, card: Card) -> Result<()> {
    card.stand(cx, "crate", Vec2::ZERO)?;
    card.camera(cx)?.shadows.add_polygon([(-6.0, -6.0), (6.0, -6.0), (6.0, 6.0), (-6.0, 6.0)]);
    torch(cx, card, Light::new(Color::hex(0xfff2a6), 85.0).softness(4.0))
}

pub fn normal_map(cx: &mut Context, card: Card) -> Result<()> {
    let cobbles = picture(cx, "cobbles")?;
    cobbles.set_normal_map(&picture(cx, "cobbles_normals")?)?;
    card.put(cx, Entity::new(TiledSprite::new(cobbles, CARD)).anchor(Anchor::CENTER))?;
    torch(cx, card, Light::new(Color::hex(0xfff2a6), 60.0).height(9.0))
}
