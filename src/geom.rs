//! Points, rectangles and transforms.
//!
//! ```
//! # use proscenium::prelude::*;
//! let room = Rect::new(10.0, 10.0, 80.0, 40.0);
//! assert_eq!(room.center(), vec2(50.0, 30.0));
//! assert!(room.contains((10.0, 49.9)));
//! ```

pub use glam::{Affine2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use glam::{Vec4, Vec4Swizzles};

/// Turns the four edges of a rectangle into numbers that all grow as it does.
const OUTWARDS: Vec4 = Vec4::new(-1.0, -1.0, 1.0, 1.0);

/// An axis-aligned rectangle. It includes its top and left edges, but not the other two.
///
/// ```
/// # use proscenium::prelude::*;
/// let room = Rect::new(0.0, 0.0, 100.0, 60.0);
/// let hero = Rect::from_center((95.0, 30.0), (16.0, 16.0));
/// assert!(room.overlaps(hero));
/// assert!(!room.encloses(hero));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[repr(C)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The empty rectangle at the origin.
    pub const ZERO: Self = Self { min: Vec2::ZERO, max: Vec2::ZERO };
    /// The whole plane: bounds for something that must never be culled.
    pub const EVERYTHING: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    /// A rectangle from its top left corner and size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// A rectangle with its top left corner at the origin.
    pub fn from_size(size: impl Into<Vec2>) -> Self {
        Self { min: Vec2::ZERO, max: size.into() }
    }

    /// A rectangle around a point.
    pub fn from_center(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (center, half) = (center.into(), size.into() / 2.0);
        Self { min: center - half, max: center + half }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min / 2.0 + self.max / 2.0
    }

    /// The point at a fraction of the width and height: (0, 0) is `min` and (1, 1) is `max`.
    #[inline]
    pub fn point_at(self, fraction: impl Into<Vec2>) -> Vec2 {
        // This form gives the edges exactly, so rectangles that touch leave no gap.
        let fraction = fraction.into();
        self.min * (1.0 - fraction) + self.max * fraction
    }

    /// Whether it has no area. A rectangle with a NaN in it is empty.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether the point is inside.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        (self.lanes() * OUTWARDS).cmpge(other.lanes() * OUTWARDS).all()
    }

    /// Whether the two overlap. Touching along an edge is not enough.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.lanes() * OUTWARDS).cmpgt(other.lanes().zwxy() * OUTWARDS).all()
    }

    /// The part that is in both, which may be empty.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    /// The smallest rectangle around both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Larger by `margin` on every side, or smaller if that is negative.
    #[must_use]
    pub fn expanded(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Moved by `offset`.
    #[must_use]
    #[inline]
    pub fn translated(self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The smallest upright rectangle around this one once transformed.
    #[must_use]
    #[inline]
    pub fn transformed(self, transform: Affine2) -> Self {
        let (matrix, edges) = (Vec4::from(transform.matrix2.to_cols_array()), self.lanes());
        let (first, second) = (matrix * edges.xxyy(), matrix * edges.zzww());
        let (min, max) = (first.min(second), first.max(second));
        let shift = Vec4::from((transform.translation, transform.translation));
        let edges = Vec4::from((min.xy(), max.xy())) + Vec4::from((min.zw(), max.zw())) + shift;
        // Zero times anything that is not finite is NaN.
        if edges * 0.0 == Vec4::ZERO { Self::from_lanes(edges) } else { Self::EVERYTHING }
    }

    /// The box round some points, or an empty one at the origin if there are none.
    #[inline]
    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes
            .reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
            .unwrap_or(Self::ZERO)
    }

    /// All that it covers, translated by every offset on the line between two offsets.
    #[inline]
    pub(crate) fn spanning(self, from: Vec2, to: Vec2) -> Self {
        let (from, to) = (Vec4::from((from, from)), Vec4::from((to, to)));
        Self::from_lanes(self.lanes() + Vec4::from((from.min(to).xy(), from.max(to).xy())))
    }

    /// Left, top, right and bottom, for the processor to work on at once.
    #[inline]
    pub(crate) fn lanes(self) -> Vec4 {
        (self.min, self.max).into()
    }

    #[inline]
    fn from_lanes(lanes: Vec4) -> Self {
        Self { min: lanes.xy(), max: lanes.zw() }
    }
}

/// Rounds to a whole pixel. The bias keeps exact halves, which layouts produce all the time, from
/// flipping between two pixels with floating-point noise.
#[inline]
pub(crate) fn round_to_pixel(point: Vec2) -> Vec2 {
    // With four lanes glam needs no call into libm.
    let floor = (glam::Vec4::from((point, point)) + 0.5173).floor();
    vec2(floor.x, floor.y)
}

/// A point as other programs' JSON has it: `{ "x": 1, "y": 2 }`, where 0 may be left out.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct JsonPoint {
    x: f32,
    y: f32,
}

impl From<JsonPoint> for Vec2 {
    fn from(JsonPoint { x, y }: JsonPoint) -> Self {
        Self::new(x, y)
    }
}
