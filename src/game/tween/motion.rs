//! A move or a fade as plain data, so that thousands can be kept in one dense table.

use crate::Result;
use crate::anim::{Ease, Lerp};
use crate::game::schedule::Nanos;
use crate::geom::Vec2;
use crate::scene::{EntityId, Stage};
use crate::time::Duration;

/// A field of an entity, with its start and its end.
#[derive(Clone, Copy)]
pub(super) enum Span {
    Position(Vec2, Vec2),
    Opacity(f32, f32),
}

pub(in crate::game) struct Motion {
    pub(super) span: Span,
    pub(super) ease: Ease,
    pub(super) backwards: bool,
    pub(super) duration: Duration,
    /// Added to the clock, wrapping, this gives how long it has run.
    pub(super) offset: Nanos,
}

impl Motion {
    /// Ties it to a clock that read `time` when it was made.
    pub fn seen_at(self, time: Nanos) -> Self {
        Self { offset: self.offset.wrapping_sub(time), ..self }
    }

    /// Writes what its tween would at `time`, which must be before its end.
    #[inline]
    pub fn apply(&self, stage: &mut Stage, entity: EntityId, time: Nanos) -> Result<()> {
        let elapsed = Duration::from_nanos(time.wrapping_add(self.offset));
        let progress = progress(elapsed, self.duration, self.ease, self.backwards);
        let scene = stage.scene_mut(entity)?;
        match self.span {
            Span::Position(start, end) => scene.set_position(entity, start.mix(&end, progress))?,
            Span::Opacity(start, end) => {
                scene.entity_mut(entity)?.opacity = start.mix(&end, progress);
            }
        }
        Ok(())
    }
}

/// How far along a change is.
#[inline]
pub(super) fn progress(elapsed: Duration, duration: Duration, ease: Ease, backwards: bool) -> f32 {
    let has_ended = elapsed >= duration && duration != Duration::MAX;
    let time = if has_ended { 1.0 } else { elapsed.div_duration_f32(duration) };
    ease.apply(std::hint::select_unpredictable(backwards, 1.0 - time, time))
}
