//! Particles, trails, fades and transitions.
//!
//! Filters and lights belong to entities and cameras: see [`Filters`](crate::paint::Filters) and
//! [`Light`](crate::scene::Light).
//!
//! ```
//! # use proscenium::prelude::*;
//! # let mut game = Harness::new(App::new("Sparks"))?;
//! let sparks = Particles::new().speed(40.0..90.0).life(0.2..0.5).colors([Color::hex(0xfbcf4f)]);
//! let burst = game.context().burst(sparks, (100.0, 80.0), 30);
//! game.context().flash(Color::WHITE, secs(0.2));
//! game.run_for(secs(0.6))?;
//! assert!(!game.context().contains(burst));
//! # Ok::<(), Error>(())
//! ```

mod materials;
mod particles;
mod screen;
mod trail;

pub use self::particles::{Emitter, Particles};
pub use self::trail::Trail;
use crate::Result;
use crate::anim::Lerp;
use crate::assets::{Image, Pixels, Sampling};
use crate::color::Color;
use crate::game::{Context, Script, Service};
use crate::geom::{Vec2, vec2};
pub use crate::render::Transition;
use crate::scene::{Entity, EntityId};
use crate::time::Duration;

const DOT_SIDE: u32 = 32;

thread_local! {
    /// A white disc with a smooth edge.
    static DOT: Option<Image> = Pixels::from_fn((DOT_SIDE, DOT_SIDE), |x, y| {
        let radius = DOT_SIDE as f32 / 2.0;
        let inside = radius - (vec2(x as f32, y as f32) + 0.5 - radius).length();
        Color::WHITE.with_alpha(((inside - 0.5) / 3.0).clamp(0.0, 1.0)).to_bytes()
    })
    .and_then(Image::new)
    .map(|image| image.with_sampling(Sampling::Linear))
    .ok();
}

/// The value at a place from 0 to 1 along evenly spaced ones.
fn along<T: Lerp>(values: &[T], place: f32) -> Option<T> {
    let at = place.clamp(0.0, 1.0) * values.len().checked_sub(1)? as f32;
    let from = values.get(at as usize)?;
    Some(from.mix(values.get(at as usize + 1).unwrap_or(from), at.fract()))
}

/// A screen's emitters and trails, each with the entity that it follows.
#[derive(Default)]
struct Running(Vec<(EntityId, Option<EntityId>)>);

/// Particles and trails. Each is an entity at the top of its source's scene, which can be reordered
/// or put under another. It removes itself once its source is gone and all of it has faded.
impl Context {
    /// Gives off particles at a steady rate from wherever an entity is.
    pub fn emit(&mut self, particles: Particles, source: EntityId) -> Result<EntityId> {
        let emitter = Entity::new(Emitter::new(particles, self.time())).pickable(false);
        self.follow_with(emitter, source)
    }

    /// Gives off some particles at once, from a point of the world.
    pub fn burst(&mut self, particles: Particles, at: impl Into<Vec2>, count: usize) -> EntityId {
        let (mut emitter, at) = (Emitter::new(particles, self.time()), at.into());
        emitter.burst(at, if self.is_resuming() { 0 } else { count });
        let id = self.add(Entity::new(emitter).pickable(false));
        self.run_effect(id, None);
        id
    }

    /// Leaves a trail behind an entity.
    pub fn trail(&mut self, trail: Trail, source: EntityId) -> Result<EntityId> {
        self.follow_with(Entity::new(trail).pickable(false), source)
    }

    fn follow_with(&mut self, effect: Entity, source: EntityId) -> Result<EntityId> {
        self.entity(source)?;
        let id = self.stage_mut().scene_mut(source)?.add(effect);
        self.run_effect(id, Some(source));
        Ok(id)
    }

    fn run_effect(&mut self, id: EntityId, source: Option<EntityId>) {
        if self.local::<Running>().is_none() {
            self.install(
                Running::default(),
                Service { early: |_| Ok(()), late: Self::advance_effects },
            );
        }
        if let Some(running) = self.local_mut::<Running>() {
            running.0.push((id, source));
        }
    }

    fn advance_effects(&mut self) -> Result<()> {
        let Running(mut running) = self.local_mut().map(std::mem::take).unwrap_or_default();
        running.retain(|&(id, source)| {
            let lives = self.advance_effect(id, source, self.time()).unwrap_or(false);
            if !lives {
                self.remove(id);
            }
            lives
        });
        self.local_mut()
            .into_iter()
            .for_each(|kept: &mut Running| kept.0 = std::mem::take(&mut running));
        Ok(())
    }

    /// Returns whether it has more to show.
    fn advance_effect(
        &mut self,
        id: EntityId,
        source: Option<EntityId>,
        now: Duration,
    ) -> Result<bool> {
        let scene = self.stage_mut().scene_mut(id)?;
        let (to_own, entity) = (scene.world_transform(id)?.inverse(), scene.entity(id)?);
        let time = entity.kind().map(Emitter::time).or(entity.kind().map(Trail::time));
        // Borrowing it would have it painted again, even on a paused screen.
        if time == Some(now) {
            return Ok(true);
        }
        let jumped = source.is_some_and(|source| scene.has_jumped(source));
        let at = source.and_then(|source| scene.drawn_position(source).ok());
        let (at, entity) = (at.map(|at| to_own.transform_point2(at)), scene.entity_mut(id)?);
        let shows = match entity.kind_mut::<Emitter>() {
            Some(emitter) => emitter.advance(now, at, jumped),
            None => entity.kind_mut::<Trail>().is_some_and(|trail| trail.advance(now, at, jumped)),
        };
        Ok(shows || at.is_some())
    }
}

/// Particles and trails.
impl Script {
    /// See [`Context::emit`].
    pub fn emit(&self, particles: Particles, source: EntityId) -> Result<EntityId> {
        self.context().emit(particles, source)
    }

    /// See [`Context::burst`].
    pub fn burst(&self, particles: Particles, at: impl Into<Vec2>, count: usize) -> EntityId {
        let at = at.into();
        self.context().burst(particles, at, count)
    }

    /// See [`Context::trail`].
    pub fn trail(&self, trail: Trail, source: EntityId) -> Result<EntityId> {
        self.context().trail(trail, source)
    }
}
