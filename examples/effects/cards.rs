//! One function for each effect.

use std::f32::consts::{PI, TAU};

use proscenium::anim::Lerp;
use proscenium::map::{Art, Library};
use proscenium::paint::Stencil;
use proscenium::prelude::*;

use crate::meshes;

pub const CARD: Vec2 = vec2(64.0, 50.0);
pub const GOLD: Color = Color::hex(0xfbcf4f);
pub const RED: Color = Color::hex(0xe2524b);
const BLUE: Color = Color::hex(0x79cbf2);

type Show = fn(&mut Context, Card) -> Result<()>;

pub const CARDS: [(&str, Show); 25] = [
    ("Tone", tone),
    ("Colour matrix", hues),
    ("Blur", blur),
    ("Outline", outline),
    ("Own shader", ripple),
    ("Opacity: parts, group", opacity),
    ("Clip: rectangle", clip_by_rectangle),
    ("Clip: path", clip_by_path),
    ("Clip: alpha mask", clip_by_mask),
    ("Cached subtree", cached),
    ("Coloured lights", lights),
    ("Cone and shadows", shadows),
    ("Particles", fire),
    ("Bursts", bursts),
    ("Trail", trail),
    ("Mesh", meshes::banner),
    ("Rope", meshes::chain),
    ("Tiled sprite", meshes::river),
    ("Mipmaps", meshes::mipmaps),
    ("Soft shadows", meshes::soft_shadows),
    ("Hit flash", meshes::flash),
    ("Palette swap", meshes::palette),
    ("Dissolve", meshes::dissolve),
    ("Own material", meshes::shine),
    ("Normal map", meshes::normal_map),
];

/// A scene and camera of its own, with the origin in the middle of a stone floor.
#[derive(Clone, Copy)]
pub struct Card {
    root: EntityId,
    view: ViewId,
}

impl Card {
    pub fn add(cx: &mut Context, area: Rect) -> Result<Self> {
        let mut scene = Scene::new();
        let root = scene.add(Entity::group());
        let mut view = View::new(cx.stage_mut().add_scene(scene));
        view.camera.area = Area::Fixed(area);
        view.camera.set_position(Vec2::ZERO);
        let card = Self { root, view: cx.stage_mut().add_view(view) };
        let mut floor = TileLayer::new(Grid::orthogonal((16.0, 16.0)), (4, 4))?;
        floor.fill(art(cx, "cellar_floor")?)?;
        card.put(cx, Entity::new(floor).named("floor").anchor(Anchor::CENTER).z(-1))?;
        Ok(card)
    }

    pub fn put(self, cx: &mut Context, entity: Entity) -> Result<EntityId> {
        cx.add_child(self.root, entity)
    }

    /// Puts a picture from the tower's library at a point, under a group of its own.
    pub fn stand(self, cx: &mut Context, id: &str, at: impl Into<Vec2>) -> Result<EntityId> {
        let (group, art) = (self.put(cx, Entity::group().at(at))?, art(cx, id)?);
        cx.add_child(group, Entity::new(art).anchor(Anchor::CENTER))?;
        Ok(group)
    }

    pub fn camera(self, cx: &mut Context) -> Result<&mut Camera> {
        Ok(&mut cx.stage_mut().view_mut(self.view)?.camera)
    }
}

pub fn art(cx: &Context, id: &str) -> Result<Art> {
    cx.load::<Library>("tower/dawn/library.toml")?.art(cx.assets(), id)
}

/// Tweens a value there and back, for ever.
pub fn swing<T: Lerp>(cx: &mut Context, property: Property<T>, end: T) -> Result<()> {
    cx.tween(Tween::to(property, end, secs(1.5)).ease(Ease::InOut(Curve::Sine)).yoyo().forever());
    Ok(())
}

pub fn turn(cx: &mut Context, id: EntityId, seconds: f32) -> Result<()> {
    cx.tween(Tween::by(Property::entity(id, |it| &mut it.rotation), TAU, secs(seconds)).forever());
    Ok(())
}

fn tone(cx: &mut Context, card: Card) -> Result<()> {
    card.stand(cx, "dragon", Vec2::ZERO)?;
    let colors = Property::entity(card.root, |it| &mut it.filters_mut().colors);
    swing(cx, colors, ColorMatrix::tone(-0.1, -0.03, 0.18, 0.8))
}

fn hues(cx: &mut Context, card: Card) -> Result<()> {
    let dragon = card.stand(cx, "dragon", Vec2::ZERO)?;
    let paint = move |cx: &mut Context, angle| {
        cx.entity_mut(dragon).map(|it| it.filters_mut().colors = ColorMatrix::hue(angle))
    };
    cx.tween(Tween::value(0.0, TAU, secs(5), paint).forever());
    Ok(())
}

fn blur(cx: &mut Context, card: Card) -> Result<()> {
    card.stand(cx, "dragon", Vec2::ZERO)?;
    swing(cx, Property::camera(card.view, |camera| &mut camera.filters.blur), 2.0)
}

fn outline(cx: &mut Context, card: Card) -> Result<()> {
    let queen = card.stand(cx, "frost_queen", Vec2::ZERO)?;
    *cx.entity_mut(queen)?.filters_mut() = Filters::new().outline(0.7, BLUE);
    swing(cx, Property::entity(queen, |it| it.filters_mut()), Filters::new().outline(2.0, GOLD))
}

fn ripple(cx: &mut Context, card: Card) -> Result<()> {
    let shader = cx.shader(
        "vec4 shade(vec2 uv) {
            return picture(uv + vec2(sin(uv.y * 14.0 + time * 4.0) * 2.5 / size.x, 0.0));
        }",
    )?;
    let dragon = card.stand(cx, "dragon", Vec2::ZERO)?;
    cx.entity_mut(dragon).map(|it| *it.filters_mut() = Filters::new().shader(shader, 3.0))
}

fn opacity(cx: &mut Context, card: Card) -> Result<()> {
    for (x, is_group) in [(-14.0, false), (14.0, true)] {
        let (king, shield) = (card.stand(cx, "eclipse_king", (x, 0.0))?, art(cx, "frost_shield")?);
        cx.add_child(king, Entity::new(shield).anchor(Anchor::CENTER).at((2.0, 4.0)))?;
        if is_group {
            *cx.entity_mut(king)?.filters_mut() = Filters::new();
        }
        swing(cx, Property::entity(king, |it| &mut it.opacity), 0.4)?;
    }
    Ok(())
}

/// A group with a dragon that paces within it.
fn cage(cx: &mut Context, card: Card) -> Result<EntityId> {
    let (cage, dragon) = (card.put(cx, Entity::group())?, card.stand(cx, "dragon", (-8.0, 0.0))?);
    cx.stage_mut().scene_mut(cage)?.reparent(dragon, cage)?;
    let sky =
        Shape::new(Path::rect(Rect::from_center(Vec2::ZERO, CARD))).fill(Color::hex(0x428ddb));
    cx.add_child(cage, Entity::new(sky).z(-1))?;
    swing(cx, Property::position(dragon), vec2(8.0, 0.0)).map(|()| cage)
}

fn clip_by_rectangle(cx: &mut Context, card: Card) -> Result<()> {
    let cage = cage(cx, card)?;
    cx.entity_mut(cage).map(|it| it.set_clip(Some(Rect::new(-20.0, -18.0, 40.0, 32.0))))
}

fn clip_by_path(cx: &mut Context, card: Card) -> Result<()> {
    let point = |number: u8| {
        Vec2::from_angle(f32::from(number) * PI / 8.0) * [23.0, 16.0][usize::from(number % 2)]
    };
    let (cage, star) = (cage(cx, card)?, Path::polygon((0..16).map(point)));
    cx.entity_mut(cage).map(|it| it.filters_mut().stencil = Some(star.into()))
}

fn clip_by_mask(cx: &mut Context, card: Card) -> Result<()> {
    let fading = |x, y| {
        Color::WHITE.with_alpha(2.0 - uvec2(x, y).as_vec2().distance(Vec2::splat(15.5)) / 7.5)
    };
    let mask = Image::new(Pixels::from_fn((32, 32), |x, y| fading(x, y).to_bytes())?)?;
    let (cage, stencil) =
        (cage(cx, card)?, Stencil::Image(mask, Rect::from_center(Vec2::ZERO, (48.0, 48.0))));
    cx.entity_mut(cage).map(|it| it.filters_mut().stencil = Some(stencil))
}

fn cached(cx: &mut Context, card: Card) -> Result<()> {
    let rose = card.put(cx, Entity::group().cached())?;
    for number in (0..120_u8).rev().map(f32::from) {
        let (at, color) =
            (Vec2::from_angle(number * 2.4) * number.sqrt() * 1.75, GOLD.mix(&RED, number / 120.0));
        let petal = Shape::new(Path::circle(at, 1.6 + number / 70.0)).fill(color);
        cx.add_child(rose, Entity::new(petal.stroke(Stroke::new(0.4, Color::hex(0x661f3d)))))?;
    }
    turn(cx, rose, 12.0)
}

/// Turns a card's floor pale, so that lights show well on it, and its daylight off.
pub fn darken(cx: &mut Context, card: Card) -> Result<()> {
    let (floor, ice) = (cx.find_in(card.root, "floor")?, art(cx, "ice")?);
    cx.kind_mut::<TileLayer>(floor)?.fill(ice)?;
    card.camera(cx).map(|camera| camera.ambient = Color::hex(0x352d4d))
}

fn lights(cx: &mut Context, card: Card) -> Result<()> {
    card.stand(cx, "statue", Vec2::ZERO)?;
    darken(cx, card)?;
    let ring = card.put(cx, Entity::group())?;
    for (third, color) in (0_u8..).zip([RED, Color::hex(0x8ccf5e), Color::hex(0x428ddb)]) {
        let at = Vec2::from_angle(f32::from(third) * TAU / 3.0) * 17.0;
        cx.add_child(ring, Entity::light(Light::new(color, 26.0)).at(at))?;
        let orb =
            Shape::new(Path::circle(at, 1.5)).fill(color).stroke(Stroke::new(0.5, Color::WHITE));
        cx.add_child(ring, Entity::new(orb).layer(Layer(Layer::LIGHT.0 + 1)))?;
    }
    turn(cx, ring, 5.0)
}

fn shadows(cx: &mut Context, card: Card) -> Result<()> {
    card.stand(cx, "brazier", (-23.0, 0.0))?;
    darken(cx, card)?;
    for at in [vec2(2.0, -12.0), vec2(10.0, 13.0)] {
        card.stand(cx, "crate", at)?;
        let corners = [vec2(-7.0, -7.0), vec2(7.0, -7.0), vec2(7.0, 7.0), vec2(-7.0, 7.0)];
        card.camera(cx)?.shadows.add_polygon(corners.map(|corner| at + corner));
    }
    let light = Light::new(Color::hex(0xfff2a6), 95.0);
    card.put(cx, Entity::light(Light::new(GOLD, 13.0)).at((-23.0, 0.0)))?;
    let beam = card.put(cx, Entity::light(light.cone(1.1)).at((-23.0, 0.0)).rotation(-0.5))?;
    swing(cx, Property::entity(beam, |it| &mut it.rotation), 0.5)
}

fn fire(cx: &mut Context, card: Card) -> Result<()> {
    let brazier = card.stand(cx, "brazier", (0.0, 14.0))?;
    let flames =
        Particles::new().rate(70.0).area(Rect::new(-4.0, -5.0, 8.0, 2.0)).angle(-1.9..-1.25);
    let flames = flames.speed(14.0..34.0).size(4.0..8.0).colors([GOLD, RED, RED.with_alpha(0.0)]);
    cx.emit(flames.blend(Blend::Add), brazier).map(drop)
}

fn bursts(cx: &mut Context, card: Card) -> Result<()> {
    let gem = art(cx, "blue_gem")?.image().clone();
    let gems = Particles::new().rate(0.0).image(gem).size(6.0..11.0).spin(-6.0..6.0).life(0.9..1.4);
    let gems =
        gems.angle(-2.2..-0.9).speed(40.0..75.0).gravity((0.0, 110.0)).scales([1.0, 1.0, 1.0, 0.0]);
    let barrel = card.stand(cx, "barrel", (0.0, 14.0))?;
    let emitter = cx.emit(gems, barrel)?;
    cx.every(secs(0.5), move |cx| {
        cx.kind_mut::<Emitter>(emitter).map(|it| it.burst((0.0, 8.0), 7))
    });
    Ok(())
}

fn trail(cx: &mut Context, card: Card) -> Result<()> {
    let wisp = card.stand(cx, "wisp", Vec2::ZERO)?;
    let fly = move |cx: &mut Context, angle: f32| {
        cx.entity_mut(wisp)
            .map(|it| it.position = vec2(angle.sin() * 22.0, (angle * 2.0).sin() * 13.0))
    };
    cx.tween(Tween::value(0.0, TAU, secs(2.4), fly).forever());
    let trail =
        cx.trail(Trail::new(9.0, secs(1.1), [Color::WHITE, BLUE, Color::hex(0xad6bd6)]), wisp)?;
    cx.entity_mut(wisp)?.z = 1;
    cx.stage_mut().scene_mut(trail)?.reparent(trail, card.root)
}
