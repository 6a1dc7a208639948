use std::f32::consts::TAU;
use std::ops::Range;

use super::{DOT, along};
use crate::assets::Image;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};
use crate::history::Random;
use crate::paint::{Blend, Painter};
use crate::scene::Kind;
use crate::time::Duration;

/// An emitter holds no more than this, and gives off none while it is full.
const MAX_PARTICLES: usize = 1 << 18;

/// The settings of a particle effect: how its particles look and move. Start one with
/// [`Context::emit`](crate::game::Context::emit) or [`burst`](crate::game::Context::burst).
///
/// Each particle takes its own values from the ranges. The effect has a seed of its own, so it
/// never disturbs the game's random numbers.
///
/// ```
/// # use proscenium::prelude::*;
/// fn explode(cx: &mut Context, at: Vec2) {
///     let sparks = Particles::new()
///         .speed(60.0..140.0)
///         .life(0.3..0.6)
///         .gravity((0.0, 200.0))
///         .colors([Color::hex(0xfbcf4f), Color::hex(0xe2524b)]);
///     cx.burst(sparks, at, 40);
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Particles {
    /// How many [`Context::emit`](crate::game::Context::emit) gives off in a second.
    pub rate: f32,
    /// Where they start, from their source.
    pub area: Rect,
    /// Seconds that one lasts.
    pub life: Range<f32>,
    /// Its first speed.
    pub speed: Range<f32>,
    /// Its first direction.
    pub angle: Range<f32>,
    /// Its turning, in radians a second.
    pub spin: Range<f32>,
    /// Its width.
    pub size: Range<f32>,
    /// Its acceleration.
    pub gravity: Vec2,
    /// How fast it slows: 1 takes 63% of its speed in a second.
    pub drag: f32,
    /// Multiples of its size, evenly spaced over its life.
    pub scales: Vec<f32>,
    /// Its colours, evenly spaced over its life.
    pub colors: Vec<Color>,
    /// Its picture. By default it is a disc.
    pub image: Option<Image>,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// The same seed gives the same particles.
    pub seed: u64,
}

macro_rules! setters {
    ($($field:ident: $kind:ty),*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
        pub fn $field(self, $field: $kind) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )*};
}

impl Default for Particles {
    fn default() -> Self {
        Self::new()
    }
}

impl Particles {
    /// White discs that fly every way, and shrink away within a second.
    pub fn new() -> Self {
        Self {
            rate: 30.0,
            area: Rect::ZERO,
            life: 0.5..1.0,
            speed: 20.0..60.0,
            angle: 0.0..TAU,
            spin: 0.0..0.0,
            size: 3.0..5.0,
            gravity: Vec2::ZERO,
            drag: 0.0,
            scales: vec![1.0, 0.0],
            colors: vec![Color::WHITE],
            image: None,
            blend: Blend::Normal,
            seed: 0,
        }
    }

    setters!(rate: f32, area: Rect, life: Range<f32>, speed: Range<f32>, angle: Range<f32>);
    setters!(spin: Range<f32>, size: Range<f32>, gravity: impl Into<Vec2>, drag: f32);
    setters!(scales: impl Into<Vec<f32>>, colors: impl Into<Vec<Color>>, image: Image);
    setters!(blend: Blend, seed: u64);
}

#[derive(Clone)]
struct Particle {
    position: Vec2,
    velocity: Vec2,
    spin: f32,
    size: f32,
    age: f32,
    life: f32,
}

/// The kind that draws [`Particles`], all in one batch.
#[derive(Clone)]
pub struct Emitter {
    /// What it gives off. Set the rate to zero to stop it for a while.
    pub particles: Particles,
    live: Vec<Particle>,
    dice: Random,
    time: Duration,
    /// The part of a particle that is left over from the last tick.
    due: f32,
    source: Option<Vec2>,
    bounds: Rect,
}

impl Emitter {
    pub(super) fn new(particles: Particles, time: Duration) -> Self {
        let dice = Random::new(particles.seed);
        Self { particles, live: Vec::new(), dice, time, due: 0.0, source: None, bounds: Rect::ZERO }
    }

    /// How many particles there are now.
    pub fn count(&self) -> usize {
        self.live.len()
    }

    /// Gives off some at once, from a point in its own coordinates.
    pub fn burst(&mut self, at: impl Into<Vec2>, count: usize) {
        let at = at.into();
        (0..count.min(MAX_PARTICLES - self.live.len())).for_each(|_| self.give_off(at, 0.0));
        self.measure();
    }

    pub(super) fn time(&self) -> Duration {
        self.time
    }

    /// Returns whether any particles are left.
    pub(super) fn advance(&mut self, now: Duration, source: Option<Vec2>, jumped: bool) -> bool {
        let dt = now.saturating_sub(std::mem::replace(&mut self.time, now)).as_secs_f32();
        self.live.retain_mut(|particle| particle.advance(&self.particles, dt));
        let before = std::mem::replace(&mut self.source, source).filter(|_| !jumped);
        if let Some(source) = source {
            self.due += (self.particles.rate * dt).max(0.0).min(MAX_PARTICLES as f32);
            let count = (self.due as usize).min(MAX_PARTICLES - self.live.len());
            self.due = self.due.fract();
            // Spread over the tick, so that a fast source leaves a stream and not puffs.
            for share in (0..count).rev().map(|number| number as f32 / count as f32) {
                self.give_off(source.lerp(before.unwrap_or(source), share), dt * share);
            }
        }
        self.measure();
        !self.live.is_empty()
    }

    fn give_off(&mut self, at: Vec2, age: f32) {
        let Particles { area, life, speed, angle, spin, size, .. } = &self.particles;
        let mut roll = |range: &Range<f32>| self.dice.float(range.clone());
        let mut particle = Particle {
            position: at + area.point_at((roll(&(0.0..1.0)), roll(&(0.0..1.0)))),
            velocity: Vec2::from_angle(roll(angle)) * roll(speed),
            spin: roll(spin),
            size: roll(size),
            age: 0.0,
            life: roll(life),
        };
        if particle.advance(&self.particles, age) {
            self.live.push(particle);
        }
    }

    fn measure(&mut self) {
        let tallness = self.particles.image.as_ref().map_or(1.0, |it| it.size().y / it.size().x);
        let scale = self.particles.scales.iter().copied().fold(1.0, f32::max) * tallness.hypot(1.0);
        let rects =
            self.live.iter().map(|it| Rect::from_center(it.position, Vec2::splat(it.size * scale)));
        self.bounds = rects.reduce(Rect::union).unwrap_or_default();
    }
}

impl Particle {
    /// Returns whether it lives on.
    fn advance(&mut self, particles: &Particles, dt: f32) -> bool {
        let before = self.velocity;
        self.velocity = (before + particles.gravity * dt) * (-particles.drag * dt).exp();
        self.position += before.midpoint(self.velocity) * dt;
        self.age += dt;
        self.age < self.life && self.position.is_finite()
    }
}

impl Kind for Emitter {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn draw(&self, painter: &mut Painter) {
        let Particles { scales, colors, image, blend, .. } = &self.particles;
        let Some(image) = image.clone().or_else(|| DOT.with(Clone::clone)) else { return };
        let rect = Rect::from_center(Vec2::ZERO, image.size() / image.size().x);
        let mut painter = painter.blended(*blend);
        for Particle { position, spin, size, age, life, .. } in &self.live {
            let scale = Vec2::splat(size * along(scales, age / life).unwrap_or(1.0));
            let place = Affine2::from_scale_angle_translation(scale, spin * age, *position);
            let color = along(colors, age / life).unwrap_or(Color::WHITE);
            painter.transformed(place).tinted(color).image(&image, rect);
        }
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
