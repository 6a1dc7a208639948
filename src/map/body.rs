//! The shapes that move among colliders, on parry's geometry.

use parry2d::math::{Pose, Vector};
use parry2d::query;
use parry2d::shape::{Ball, Cuboid, Shape};

use crate::geom::{Rect, Vec2};

/// A shape that moves or is asked about. A [`Rect`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Body {
    /// An upright rectangle.
    Rect(Rect),
    /// A centre and a radius.
    Circle(Vec2, f32),
}

pub(super) fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

pub(super) fn point(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

impl From<Rect> for Body {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

impl Body {
    /// The box round it.
    pub fn bounds(self) -> Rect {
        match self {
            Self::Rect(rect) => rect,
            Self::Circle(center, radius) => Rect::from_center(center, Vec2::splat(radius * 2.0)),
        }
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        match self {
            Self::Rect(rect) => Self::Rect(rect.translated(offset)),
            Self::Circle(center, radius) => Self::Circle(center + offset, radius),
        }
    }

    /// Whether it overlaps another body.
    pub fn overlaps(self, other: impl Into<Self>) -> bool {
        other.into().with_shape(|pose, shape| self.contact(pose, shape, 0.0).is_some())
    }

    pub(super) fn with_shape<R>(self, run: impl FnOnce(&Pose, &dyn Shape) -> R) -> R {
        let (center, half) = (self.bounds().center(), self.bounds().size().abs() / 2.0);
        let pose = Pose::translation(center.x, center.y);
        match self {
            Self::Rect(_) => run(&pose, &Cuboid::new(vector(half))),
            Self::Circle(..) => run(&pose, &Ball::new(half.x)),
        }
    }

    /// The way out from a shape nearer than `reach`, and the distance, which is negative inside it.
    pub(super) fn contact(self, pose: &Pose, shape: &dyn Shape, reach: f32) -> Option<(Vec2, f32)> {
        let contact = self
            .with_shape(|own_pose, own| query::contact(pose, shape, own_pose, own, reach))
            .ok()??;
        (contact.dist < reach).then(|| (point(contact.normal1), contact.dist))
    }
}
