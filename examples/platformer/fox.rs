//! How the fox runs and jumps.

use proscenium::map::{Colliders, Footing, Mover};
use proscenium::prelude::*;

const SIZE: Vec2 = vec2(10.0, 14.0);
const RUN_SPEED: f32 = 105.0;
const ACCELERATION: f32 = 900.0;
const GRAVITY: f32 = 820.0;
const FALL_SPEED: f32 = 340.0;
const JUMP_SPEED: f32 = 290.0;
/// A jump still works this long after leaving a ledge, or when pressed this long before landing.
const GRACE: f32 = 0.1;

/// What the player asks for in one tick.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    pub run: f32,
    pub jump_pressed: bool,
    pub jump_held: bool,
    pub down: bool,
}

impl Controls {
    pub fn of(input: &Input) -> Self {
        Self {
            run: input.axis("left", "right"),
            jump_pressed: input.pressed("jump"),
            jump_held: input.held("jump"),
            down: input.held("down"),
        }
    }
}

#[derive(Clone, Default)]
pub struct Fox {
    pub feet: Vec2,
    pub velocity: Vec2,
    pub on_floor: bool,
    /// What it stands on, which carries it if that moves.
    footing: Option<Footing>,
    /// Seconds of grace left for each.
    can_jump: f32,
    wants_jump: f32,
    /// Letting go cuts a jump short, but not a bounce.
    is_jumping: bool,
}

impl Fox {
    pub fn at(feet: Vec2) -> Self {
        Self { feet, ..Self::default() }
    }

    pub fn body(&self) -> Rect {
        Rect::from_center(self.feet - vec2(0.0, SIZE.y / 2.0), SIZE)
    }

    pub fn bounce(&mut self, speed: f32) {
        self.velocity.y = -speed;
        self.on_floor = false;
        self.can_jump = 0.0;
        self.is_jumping = false;
    }

    /// Returns whether it jumped.
    pub fn tick(&mut self, ground: &Colliders, controls: Controls, dt: f32) -> bool {
        self.can_jump = if self.on_floor { GRACE } else { self.can_jump - dt };
        self.wants_jump = if controls.jump_pressed { GRACE } else { self.wants_jump - dt };
        let jumps = self.can_jump > 0.0 && self.wants_jump > 0.0;
        if jumps {
            self.bounce(JUMP_SPEED);
            self.wants_jump = 0.0;
            self.is_jumping = true;
        } else if self.is_jumping && !controls.jump_held && self.velocity.y < 0.0 {
            self.velocity.y *= 0.45;
            self.is_jumping = false;
        }
        let change = controls.run * RUN_SPEED - self.velocity.x;
        self.velocity.x += change.clamp(-ACCELERATION * dt, ACCELERATION * dt);
        self.velocity.y = (self.velocity.y + GRAVITY * dt).min(FALL_SPEED);

        let mut mover = Mover::platformer();
        mover.drops_through = controls.down;
        mover.footing = self.footing;
        let slide = mover.slide(ground, self.body(), self.velocity * dt);
        self.feet += slide.moved;
        self.footing = slide.footing;
        self.on_floor = slide.on_floor && self.velocity.y >= 0.0;
        if self.on_floor || slide.on_ceiling {
            self.velocity.y = 0.0;
        }
        jumps
    }
}
