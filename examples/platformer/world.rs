//! The fox among the things of the level.

use proscenium::map::Colliders;
use proscenium::prelude::*;

use crate::fox::{Controls, Fox};

const SPRING_SPEED: f32 = 440.0;
const STOMP_SPEED: f32 = 220.0;
const BEETLE_SPEED: f32 = 24.0;
const RESPAWN_SECONDS: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Coin,
    Spring,
    Spikes,
    Checkpoint,
    Goal,
    /// It paces this far to each side of where it starts.
    Beetle(f32),
}

#[derive(Clone)]
pub struct Thing {
    pub role: Role,
    pub feet: Vec2,
    home: Vec2,
    is_used: bool,
}

/// What the screen should show and play.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Jumped,
    Landed,
    Hurt,
    Respawned,
    /// The fox has used the thing with this index.
    Met(usize),
}

#[derive(Clone)]
pub struct World {
    pub fox: Fox,
    pub things: Vec<Thing>,
    pub coins: u32,
    pub falls: u32,
    pub seconds: f32,
    pub has_won: bool,
    /// When a fox that is hurt comes back.
    pub respawn_at: Option<f32>,
    checkpoint: Vec2,
    bottom: f32,
}

impl World {
    pub fn new(map: &Map) -> Result<Self> {
        let (mut things, mut start) = (Vec::new(), Vec2::ZERO);
        for region in map.regions() {
            let feet = region.outline.center(&map.grid);
            let role = match region.kind.as_str() {
                "coin" => Role::Coin,
                "spring" => Role::Spring,
                "spikes" => Role::Spikes,
                "checkpoint" => Role::Checkpoint,
                "goal" => Role::Goal,
                "beetle" => Role::Beetle(region.data.get("range")?),
                other => {
                    start = if other == "start" { feet } else { start };
                    continue;
                }
            };
            things.push(Thing { role, feet, home: feet, is_used: false });
        }
        Ok(Self {
            fox: Fox::at(start),
            things,
            coins: 0,
            falls: 0,
            seconds: 0.0,
            has_won: false,
            respawn_at: None,
            checkpoint: start,
            bottom: map.bounds().max.y + 20.0,
        })
    }

    pub fn score(&self) -> u32 {
        let swiftness = (120.0 - self.seconds).max(0.0) as u32;
        (self.coins * 100 + swiftness * 10).saturating_sub(self.falls * 100)
    }

    pub fn tick(&mut self, ground: &Colliders, controls: Controls, dt: f32) -> Vec<Event> {
        let mut events = Vec::new();
        if self.has_won {
            self.fox.tick(ground, Controls::default(), dt);
            return events;
        }
        self.seconds += dt;
        self.things.iter_mut().for_each(|thing| thing.pace(self.seconds));
        if self.respawn_at.take_if(|time| self.seconds >= *time).is_some() {
            self.fox = Fox::at(self.checkpoint);
            events.push(Event::Respawned);
        } else if self.respawn_at.is_none() {
            let was_falling = self.fox.velocity.y > 120.0;
            events.extend(self.fox.tick(ground, controls, dt).then_some(Event::Jumped));
            events.extend((was_falling && self.fox.on_floor).then_some(Event::Landed));
            events.extend((0..self.things.len()).filter_map(|index| self.touch(index)));
            if self.fox.feet.y > self.bottom || events.contains(&Event::Hurt) {
                (self.respawn_at, self.falls) =
                    (Some(self.seconds + RESPAWN_SECONDS), self.falls + 1);
                return vec![Event::Hurt];
            }
        }
        events
    }

    fn touch(&mut self, index: usize) -> Option<Event> {
        let (thing, fox) = (&mut self.things[index], &mut self.fox);
        if thing.is_used || !thing.body().overlaps(fox.body()) {
            return None;
        }
        match thing.role {
            Role::Coin => self.coins += 1,
            Role::Checkpoint => self.checkpoint = thing.feet,
            Role::Goal => self.has_won = true,
            Role::Spring if fox.velocity.y < 0.0 => return None,
            Role::Spring => fox.bounce(SPRING_SPEED),
            Role::Beetle(_) if fox.velocity.y > 0.0 && !fox.on_floor => fox.bounce(STOMP_SPEED),
            Role::Beetle(_) | Role::Spikes => return Some(Event::Hurt),
        }
        thing.is_used = thing.role != Role::Spring;
        Some(Event::Met(index))
    }
}

impl Thing {
    fn body(&self) -> Rect {
        let size = match self.role {
            Role::Coin => vec2(12.0, 14.0),
            Role::Spring | Role::Beetle(_) => vec2(14.0, 10.0),
            Role::Spikes => vec2(12.0, 6.0),
            // These cannot be jumped over.
            Role::Checkpoint | Role::Goal => vec2(10.0, 160.0),
        };
        Rect::from_center(self.feet - vec2(0.0, size.y / 2.0), size)
    }

    fn pace(&mut self, seconds: f32) {
        if let Role::Beetle(range) = self.role
            && !self.is_used
        {
            self.feet.x =
                self.home.x + (seconds * BEETLE_SPEED % (range * 4.0) - range * 2.0).abs() - range;
        }
    }
}
