//! The foxes among the things of the level.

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

/// One player's fox.
#[derive(Clone)]
pub struct Runner {
    pub fox: Fox,
    /// When it comes back, if it is hurt.
    pub respawn_at: Option<f32>,
}

/// What a fox did, for the screen to show and play.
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
    /// They share their coins and their checkpoint, and win together.
    pub runners: Vec<Runner>,
    pub things: Vec<Thing>,
    pub coins: u32,
    pub falls: u32,
    pub seconds: f32,
    pub has_won: bool,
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
            runners: vec![Runner { fox: Fox::at(start), respawn_at: None }],
            things,
            coins: 0,
            falls: 0,
            seconds: 0.0,
            has_won: false,
            checkpoint: start,
            bottom: map.bounds().max.y + 20.0,
        })
    }

    pub fn score(&self) -> u32 {
        let swiftness = (120.0 - self.seconds).max(0.0) as u32;
        (self.coins * 100 + swiftness * 10).saturating_sub(self.falls * 100)
    }

    /// Adds a fox at the checkpoint.
    pub fn add_runner(&mut self) {
        self.runners.push(Runner { fox: Fox::at(self.checkpoint), respawn_at: None });
    }

    /// Takes the controls of each runner, and returns each event with the index of its runner.
    pub fn tick(
        &mut self,
        ground: &Colliders,
        controls: &[Controls],
        dt: f32,
    ) -> Vec<(usize, Event)> {
        if self.has_won {
            for runner in &mut self.runners {
                runner.fox.tick(ground, Controls::default(), dt);
            }
            return Vec::new();
        }
        self.seconds += dt;
        self.things.iter_mut().for_each(|thing| thing.pace(self.seconds));
        let mut events = Vec::new();
        for (who, &controls) in controls.iter().enumerate() {
            events
                .extend(self.run(who, ground, controls, dt).into_iter().map(|event| (who, event)));
        }
        events
    }

    fn run(&mut self, who: usize, ground: &Colliders, controls: Controls, dt: f32) -> Vec<Event> {
        let Runner { fox, respawn_at } = &mut self.runners[who];
        if respawn_at.take_if(|time| self.seconds >= *time).is_some() {
            *fox = Fox::at(self.checkpoint);
            return vec![Event::Respawned];
        }
        if respawn_at.is_some() {
            return Vec::new();
        }
        let mut events = Vec::new();
        let was_falling = fox.velocity.y > 120.0;
        events.extend(fox.tick(ground, controls, dt).then_some(Event::Jumped));
        events.extend((was_falling && fox.on_floor).then_some(Event::Landed));
        let has_fallen = fox.feet.y > self.bottom;
        events.extend((0..self.things.len()).filter_map(|index| self.touch(who, index)));
        if has_fallen || events.contains(&Event::Hurt) {
            self.runners[who].respawn_at = Some(self.seconds + RESPAWN_SECONDS);
            self.falls += 1;
            return vec![Event::Hurt];
        }
        events
    }

    fn touch(&mut self, who: usize, index: usize) -> Option<Event> {
        let (thing, fox) = (&mut self.things[index], &mut self.runners[who].fox);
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
