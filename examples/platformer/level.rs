//! The screen: it gives the world the player's controls, and shows what happens.

use std::collections::BTreeMap;

use proscenium::game::Reloaded;
use proscenium::map::Colliders;
use proscenium::prelude::*;

use crate::fox::Controls;
use crate::menus;
use crate::world::{Event, Role, World};

const MAP: &str = "level.tmj";
const SOUNDS: [&str; 7] = ["jump", "coin", "spring", "stomp", "hurt", "checkpoint", "goal"];

pub struct Level {
    pub world: World,
    ground: Colliders,
    sheet: SpriteSheet,
    sounds: BTreeMap<&'static str, Sound>,
    fox: EntityId,
    /// In step with the world's things.
    things: Vec<EntityId>,
    hud: EntityId,
    reloads: Inbox<Reloaded>,
}

impl Level {
    pub fn open(cx: &mut Context) -> Result<Self> {
        let (map, sheet): (Map, SpriteSheet) = (cx.load(MAP)?, cx.load("sprites.json")?);
        let (world, actors) = (World::new(&map)?, cx.add_map(&map)?.actors);
        let mut add = |clip: &str, at: Vec2, z: i32| {
            let id =
                cx.add_child(actors, Entity::new(AnimatedSprite::new(sheet.clone())).at(at).z(z))?;
            cx.play(id, clip).map(|_| id)
        };
        let things = world
            .things
            .iter()
            .map(|it| add(clip_of(it.role), it.feet, 0))
            .collect::<Result<_>>()?;
        let fox = add("idle", world.fox.feet, 1)?;
        cx.follow(Follow::new(fox).lag(secs(0.15)).dead_zone((16.0, 44.0)).offset((28.0, -22.0)));
        cx.camera_mut().bounds = Some(map.bounds());

        let load = |name| Ok((name, cx.load(format!("sounds/{name}.ogg"))?));
        let sounds = SOUNDS.into_iter().map(load).collect::<Result<_>>()?;
        let (hud, reloads) = (menus::open_hud(cx, &sheet)?, cx.inbox());
        Ok(Self { world, ground: ground_of(&map), sheet, sounds, fox, things, hud, reloads })
    }

    fn show(&self, cx: &mut Context, event: Event) -> Result<()> {
        let feet = self.world.fox.feet;
        let sound = match event {
            Event::Jumped => self.puff(cx, "dust", feet).map(|()| "jump")?,
            Event::Landed => return self.puff(cx, "dust", feet),
            Event::Hurt => {
                cx.camera_mut().shake(3.0, secs(0.3));
                "hurt"
            }
            Event::Respawned => {
                cx.transition(Transition::Iris(vec2(0.42, 0.6)), secs(0.5));
                return cx.entity_mut(self.fox).map(|fox| fox.teleport(feet));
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
        let fox = &self.world.fox;
        let clip = match fox.on_floor {
            _ if self.world.respawn_at.is_some() => "hurt",
            true if fox.velocity.x.abs() > 10.0 => "run",
            true => "idle",
            false if fox.velocity.y < 0.0 => "jump",
            false => "fall",
        };
        cx.play(self.fox, clip)?;
        let beetles = self.things.iter().zip(&self.world.things);
        let beetles = beetles.filter(|(_, thing)| matches!(thing.role, Role::Beetle(_)));
        for (id, feet) in beetles.map(|(id, thing)| (*id, thing.feet)).chain([(self.fox, fox.feet)])
        {
            let Ok(entity) = cx.entity_mut(id) else { continue };
            if (feet.x - entity.position.x).abs() > 0.1 {
                entity.scale.x = (feet.x - entity.position.x).signum();
            }
            entity.position = feet;
        }
        Ok(())
    }
}

impl Screen for Level {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        // The live tools have redrawn the map, but the colliders are ours.
        if self.reloads.pop().is_some_and(|reloaded| reloaded.path.ends_with(MAP)) {
            self.ground = ground_of(&cx.load(MAP)?);
        }
        let input = cx.input();
        if input.pressed("pause") {
            return menus::pause(cx);
        }
        let controls = Controls {
            run: input.axis("left", "right"),
            jump_pressed: input.pressed("jump"),
            jump_held: input.held("jump"),
            down: input.held("down"),
        };
        for event in self.world.tick(&self.ground, controls, cx.dt()) {
            self.show(cx, event)?;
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
