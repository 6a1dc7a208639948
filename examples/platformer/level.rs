//! The screen: it gives the world the players' controls, and shows what happens.

use std::collections::BTreeMap;

use proscenium::game::Reloaded;
use proscenium::input::PadEvent;
use proscenium::map::Colliders;
use proscenium::prelude::*;

use crate::fox::Controls;
use crate::menus;
use crate::players::{self, Pair};
use crate::world::{Event, Role, Runner, Thing, World};

const MAP: &str = "level.tmj";
/// How far round the colour wheel the second fox is from the first, in radians.
const BLUE_FUR: f32 = 3.2;
const SOUNDS: [&str; 7] = ["jump", "coin", "spring", "stomp", "hurt", "checkpoint", "goal"];

pub struct Level {
    pub world: World,
    ground: Colliders,
    sheet: SpriteSheet,
    sounds: BTreeMap<&'static str, Sound>,
    /// The group of all that moves.
    actors: EntityId,
    /// In step with the world's runners: each one's fox, and the view that follows it.
    foxes: Vec<(EntityId, ViewId)>,
    /// In step with the world's things.
    things: Vec<EntityId>,
    hud: EntityId,
    reloads: Inbox<Reloaded>,
    pads: Inbox<PadEvent>,
}

impl Level {
    pub fn open(cx: &mut Context) -> Result<Self> {
        let (map, sheet): (Map, SpriteSheet) = (cx.load(MAP)?, cx.load("sprites.json")?);
        let (world, actors) = (World::new(&map)?, cx.add_map(&map)?.actors);
        let add = |thing: &Thing| {
            let sprite = Entity::new(AnimatedSprite::new(sheet.clone())).at(thing.feet);
            let id = cx.add_child(actors, sprite)?;
            cx.play(id, clip_of(thing.role)).map(|_| id)
        };
        let things = world.things.iter().map(add).collect::<Result<_>>()?;
        cx.camera_mut().bounds = Some(map.bounds());

        let load = |name| Ok((name, cx.load(format!("sounds/{name}.ogg"))?));
        let sounds = SOUNDS.into_iter().map(load).collect::<Result<_>>()?;
        let mut level = Self {
            world,
            ground: ground_of(&map),
            hud: menus::open_hud(cx, &sheet)?,
            sheet,
            sounds,
            actors,
            foxes: Vec::new(),
            things,
            reloads: cx.inbox(),
            pads: cx.inbox(),
        };
        level.add_fox(cx, cx.stage().world_view())?;
        if cx.state::<Pair>()?.0.is_some() {
            level.add_second_player(cx)?;
        }
        Ok(level)
    }

    /// Shows the newest runner, and has a view follow it.
    fn add_fox(&mut self, cx: &mut Context, view: ViewId) -> Result<EntityId> {
        let feet = self.world.runners[self.foxes.len()].fox.feet;
        let fox = Entity::new(AnimatedSprite::new(self.sheet.clone())).at(feet).z(1);
        let fox = cx.add_child(self.actors, fox)?;
        cx.play(fox, "idle")?;
        let follow = Follow::new(fox).lag(secs(0.15)).dead_zone((16.0, 44.0)).offset((28.0, -22.0));
        let camera = &mut cx.stage_mut().view_mut(view)?.camera;
        camera.follow = Some(follow);
        camera.cut();
        self.foxes.push((fox, view));
        Ok(fox)
    }

    fn add_second_player(&mut self, cx: &mut Context) -> Result<()> {
        self.world.add_runner();
        let view = players::split_screen(cx);
        let fox = self.add_fox(cx, view)?;
        *cx.entity_mut(fox)?.filters_mut() = Filters::new().colors(ColorMatrix::hue(BLUE_FUR));
        Ok(())
    }

    /// What each runner is steered by. One who plays alone has every device.
    fn controls(&self, cx: &Context) -> Result<Vec<Controls>> {
        Ok(match &cx.state::<Pair>()?.0 {
            None => vec![Controls::of(cx.input())],
            Some(pair) => pair.iter().map(|player| Controls::of(&cx.input().of(player))).collect(),
        })
    }

    fn show(&self, cx: &mut Context, who: usize, event: Event) -> Result<()> {
        let feet = self.world.runners[who].fox.feet;
        let (fox, view) = self.foxes[who];
        let sound = match event {
            Event::Jumped => self.puff(cx, "dust", feet).map(|()| "jump")?,
            Event::Landed => return self.puff(cx, "dust", feet),
            Event::Hurt => {
                cx.stage_mut().view_mut(view)?.camera.shake(3.0, secs(0.3));
                let device = match &cx.state::<Pair>()?.0 {
                    None => cx.input().last_device(),
                    Some(pair) => cx.input().of(&pair[who]).last_device(),
                };
                cx.rumble(device, 0.7, secs(0.25));
                "hurt"
            }
            Event::Respawned => {
                // It covers the whole screen, which would blind the other player.
                if self.foxes.len() == 1 {
                    cx.transition(Transition::Iris(vec2(0.42, 0.6)), secs(0.5));
                }
                return cx.entity_mut(fox).map(|fox| fox.teleport(feet));
            }
            Event::Met(index) => self.show_meeting(cx, index)?,
        };
        cx.audio().play(&self.sounds[sound]);
        Ok(())
    }

    /// Returns the sound to play.
    fn show_meeting(&self, cx: &mut Context, index: usize) -> Result<&'static str> {
        let (id, thing) = (self.things[index], &self.world.things[index]);
        Ok(match thing.role {
            Role::Coin => {
                cx.remove(id);
                self.puff(cx, "sparkle", thing.feet).map(|()| "coin")?
            }
            Role::Beetle(_) => {
                cx.remove(id);
                self.puff(cx, "beetle_flat", thing.feet).map(|()| "stomp")?
            }
            Role::Spring => cx.play(id, "spring_bounce").map(|_| "spring")?,
            Role::Checkpoint => cx.play(id, "checkpoint_lit").map(|_| "checkpoint")?,
            Role::Spikes => "hurt",
            Role::Goal => {
                for (seed, color) in (0..).zip([0xfbcf4f, 0xe2524b, 0xf2f4f7]) {
                    let confetti =
                        Particles::new().seed(seed).colors([Color::hex(color)]).size(2.0..4.0);
                    let confetti =
                        confetti.angle(-2.4..-0.7).speed(60.0..190.0).gravity((0.0, 200.0));
                    cx.burst(confetti.life(1.0..1.8), thing.feet - vec2(0.0, 28.0), 25);
                }
                let world = self.world.clone();
                cx.after(secs(1.2), move |cx| menus::open_results(cx, &world));
                "goal"
            }
        })
    }

    /// Plays a clip once, and removes it.
    fn puff(&self, cx: &mut Context, clip: &str, at: Vec2) -> Result<()> {
        let id = cx.add(Entity::new(AnimatedSprite::new(self.sheet.clone())).at(at));
        let played = cx.play(id, clip)?;
        cx.spawn(async move |cx| played.await.map(|()| cx.remove(id)));
        Ok(())
    }

    fn pose(&self, cx: &mut Context) -> Result<()> {
        for (Runner { fox, respawn_at }, &(id, _)) in self.world.runners.iter().zip(&self.foxes) {
            let clip = match fox.on_floor {
                _ if respawn_at.is_some() => "hurt",
                true if fox.velocity.x.abs() > 10.0 => "run",
                true => "idle",
                false if fox.velocity.y < 0.0 => "jump",
                false => "fall",
            };
            cx.play(id, clip)?;
            walk_to(cx.entity_mut(id)?, fox.feet);
        }
        for (thing, &id) in self.world.things.iter().zip(&self.things) {
            if let Role::Beetle(_) = thing.role
                && let Ok(beetle) = cx.entity_mut(id)
            {
                walk_to(beetle, thing.feet);
            }
        }
        Ok(())
    }
}

/// Moves an entity, and has it face the way that it goes.
fn walk_to(entity: &mut Entity, feet: Vec2) {
    if (feet.x - entity.position.x).abs() > 0.1 {
        entity.scale.x = (feet.x - entity.position.x).signum();
    }
    entity.position = feet;
}

impl Screen for Level {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        // The live tools have redrawn the map, but the colliders are ours.
        if self.reloads.pop().is_some_and(|reloaded| reloaded.path.ends_with(MAP)) {
            self.ground = ground_of(&cx.load(MAP)?);
        }
        let is_unplugged = matches!(self.pads.pop().as_deref(), Some(PadEvent::Disconnected(_)));
        let may_pause = !self.world.has_won && !cx.is_paused();
        if cx.input().pressed("pause") || (is_unplugged && may_pause) {
            return menus::pause(cx);
        }
        if self.foxes.len() == 1
            && let Some(pair) = players::joining(cx.input())
        {
            cx.set_state(Pair(Some(pair)));
            self.add_second_player(cx)?;
        }
        let controls = self.controls(cx)?;
        for (who, event) in self.world.tick(&self.ground, &controls, cx.dt()) {
            self.show(cx, who, event)?;
        }
        self.pose(cx)?;
        menus::update_hud(cx, self.hud, &self.world)
    }
}

pub fn ground_of(map: &Map) -> Colliders {
    let mut ground = Colliders::new();
    ground.add_map(map);
    ground
}

fn clip_of(role: Role) -> &'static str {
    match role {
        Role::Coin => "coin",
        Role::Spring => "spring",
        Role::Spikes => "spikes",
        Role::Checkpoint => "checkpoint",
        Role::Goal => "goal",
        Role::Beetle(_) => "beetle",
    }
}
