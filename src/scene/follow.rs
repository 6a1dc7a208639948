use super::EntityId;
use crate::geom::Vec2;
use crate::time::Duration;

/// How a camera keeps an entity in view. An [`EntityId`] converts into a rigid follow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Follow {
    /// The entity. When it is removed the camera stays where it is; when it teleports, it cuts.
    pub target: EntityId,
    /// How long the camera takes to cover half of the way. Zero is rigid.
    pub lag: Duration,
    /// The size of a box around the view's centre, in world units, in which the target moves freely.
    pub dead_zone: Vec2,
    /// Where to look, from the target.
    pub offset: Vec2,
}

impl Follow {
    /// Keeps the target exactly in the centre.
    pub fn new(target: EntityId) -> Self {
        Self { target, lag: Duration::ZERO, dead_zone: Vec2::ZERO, offset: Vec2::ZERO }
    }

    /// Sets the lag.
    pub fn lag(self, lag: Duration) -> Self {
        Self { lag, ..self }
    }

    /// Sets the dead zone.
    pub fn dead_zone(self, size: impl Into<Vec2>) -> Self {
        Self { dead_zone: size.into(), ..self }
    }

    /// Sets the offset.
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Where a camera at `center` is after `dt`, when it wants to look at `goal`.
    pub(super) fn advance(&self, center: Vec2, goal: Vec2, dt: Duration) -> Vec2 {
        let slack = self.dead_zone.abs() / 2.0;
        let goal = center.max(goal - slack).min(goal + slack);
        if self.lag.is_zero() {
            return goal;
        }
        let left = (center - goal) * 0.5_f32.powf(dt.div_duration_f32(self.lag));
        // Arriving for good lets a still scene stop drawing.
        if left.length() < 0.01 { goal } else { goal + left }
    }
}

impl From<EntityId> for Follow {
    fn from(target: EntityId) -> Self {
        Self::new(target)
    }
}
