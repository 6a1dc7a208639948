//! Platforms that move and carry the fox, in a corner of the platformer's level.

mod common;
#[path = "platformer/fox.rs"]
mod fox;

use std::f32::consts::TAU;

use proscenium::map::{ColliderId, Colliders, Outline, Region};
use proscenium::prelude::*;

use crate::fox::{Controls, Fox};

const START: Vec2 = vec2(950.0, 207.0);
/// Where the planks lie in the tileset, and their size.
const PLANKS: (UVec2, UVec2) = (uvec2(16, 80), uvec2(48, 16));

fn main() -> Result<()> {
    common::run(app)
}

fn app() -> App {
    App::new("Lifts")
        .size(320, 180)
        .window_size(960, 540)
        .scaling(Scaling::PixelPerfect)
        .assets(common::assets("platformer"))
        .icon("icon.png")
        .setup(|cx| {
            cx.bindings_mut().bind("jump", Key::Space).bind("jump", Key::Up);
            cx.bindings_mut().bind("jump", Pad::South);
            Ok(())
        })
        .screen(Meadow::open)
}

/// A platform that goes to and fro.
struct Lift {
    collider: ColliderId,
    entity: EntityId,
    home: Vec2,
    travel: Vec2,
    /// Seconds for the way there and back.
    period: f32,
}

struct Meadow {
    ground: Colliders,
    lifts: Vec<Lift>,
    fox: Fox,
    sprite: EntityId,
}

impl Meadow {
    fn open(cx: &mut Context) -> Result<Self> {
        let map: Map = cx.load("level.tmj")?;
        let actors = cx.add_map(&map)?.actors;
        let mut ground = Colliders::new();
        ground.add_map(&map);

        let planks = cx.load::<Image>("tiles.png")?.region(PLANKS.0, PLANKS.1)?;
        let mut lifts = Vec::new();
        for (home, travel) in
            [(vec2(984.0, 192.0), vec2(0.0, -96.0)), (vec2(1136.0, 96.0), vec2(-96.0, 0.0))]
        {
            let top = Outline::Polyline(vec![home, home + vec2(planks.size().x, 0.0)]);
            let collider = ground.add(Region::new("", Colliders::ONE_WAY, top));
            let entity = Entity::sprite(&planks).anchor(Anchor::TOP_LEFT).at(home);
            let entity = cx.add_child(actors, entity)?;
            lifts.push(Lift { collider, entity, home, travel, period: 6.0 });
        }

        let sprite = AnimatedSprite::new(cx.load("sprites.json")?);
        let sprite = cx.add_child(actors, Entity::new(sprite).at(START).z(1))?;
        cx.follow(
            Follow::new(sprite).lag(secs(0.15)).dead_zone((16.0, 44.0)).offset((48.0, -40.0)),
        );
        cx.camera_mut().bounds = Some(map.bounds());
        Ok(Self { ground, lifts, fox: Fox::at(START), sprite })
    }

    fn show_fox(&self, cx: &mut Context, run: f32) -> Result<()> {
        let clip = match self.fox.on_floor {
            true if self.fox.velocity.x.abs() > 10.0 => "run",
            true => "idle",
            false if self.fox.velocity.y < 0.0 => "jump",
            false => "fall",
        };
        cx.play(self.sprite, clip)?;
        let sprite = cx.entity_mut(self.sprite)?;
        sprite.position = self.fox.feet;
        if run != 0.0 {
            sprite.scale.x = run.signum();
        }
        Ok(())
    }
}

impl Screen for Meadow {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        // The platforms move first. The fox keeps its footing, and so goes with the one it is on.
        let seconds = cx.time().as_secs_f32();
        for lift in &self.lifts {
            let share = (1.0 - (seconds / lift.period * TAU).cos()) / 2.0;
            let offset = lift.travel * share;
            self.ground.set_offset(lift.collider, offset);
            cx.set_position(lift.entity, lift.home + offset)?;
        }

        let controls = Controls::of(cx.input());
        self.fox.tick(&self.ground, controls, cx.dt());
        let has_fallen = cx.camera().bounds.is_some_and(|level| self.fox.feet.y > level.max.y);
        if has_fallen {
            self.fox = Fox::at(START);
            cx.entity_mut(self.sprite)?.teleport(START);
        }
        self.show_fox(cx, controls.run)
    }
}
