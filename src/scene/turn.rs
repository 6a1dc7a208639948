//! The poses in between, for an entity that turned or was scaled during a tick.
//!
//! Blending two transforms would take each point along a chord, and so shrink what turns. Instead the
//! angle is blended, and the entity swings about the anchor of the outermost one that turned with it.

use glam::Mat2;

use crate::geom::{Affine2, Rect, Vec2};

/// Below this many radians, a chord is as good as its arc.
const LEAST_ANGLE: f32 = 1e-3;

/// An entity's matrix before it turned, and what else it takes to interpolate from that.
#[derive(Clone, Copy, Default)]
pub(super) struct PreviousMatrix {
    /// As it was when the tick began.
    pub matrix: Mat2,
    /// The point of the world that it swings about, when the tick began and now.
    pub pivots: [Vec2; 2],
    /// In its own coordinates.
    anchor: Vec2,
    /// All that it covers during the tick.
    pub swept: Rect,
}

impl PreviousMatrix {
    /// `outer` is its parent's turn, if that has one.
    pub fn new(
        from: Affine2,
        to: Affine2,
        anchor: Vec2,
        picture: Rect,
        outer: Option<&Self>,
    ) -> Self {
        let own_pivots = [from, to].map(|world| world.transform_point2(anchor));
        let pivots = outer.map_or(own_pivots, |outer| outer.pivots);
        let ends = [from, to].map(|world| picture.transformed(world));
        let mut swept = ends[0].union(ends[1]);

        let arms = [own_pivots[0] - pivots[0], own_pivots[1] - pivots[1]];
        let reach = |end: usize| {
            let corners =
                (ends[end].min - own_pivots[end]).abs().max(ends[end].max - own_pivots[end]);
            corners.length()
        };
        let own_angle = angle_between(from.matrix2.x_axis, to.matrix2.x_axis);
        let swing = angle_between(arms[0], arms[1]);
        let bulge =
            bulge(own_angle, reach(0), reach(1)) + bulge(swing, arms[0].length(), arms[1].length());
        if bulge.is_finite() {
            swept = swept.expanded(bulge);
        }
        Self { matrix: from.matrix2, pivots, anchor, swept }
    }

    /// The pose `progress` of the way to `to`, for an entity whose origin began at `origin`.
    pub fn pose(&self, origin: Vec2, to: Affine2, progress: f32) -> Affine2 {
        let from = Affine2 { matrix2: self.matrix, translation: origin };
        let angle = angle_between(from.matrix2.x_axis, to.matrix2.x_axis);
        if angle == 0.0 {
            let matrix2 = from.matrix2 + (to.matrix2 - from.matrix2) * progress;
            return Affine2 { matrix2, translation: origin.lerp(to.translation, progress) };
        }
        let unturned = Mat2::from_angle(-angle) * to.matrix2;
        let matrix2 = Mat2::from_angle(angle * progress)
            * (from.matrix2 + (unturned - from.matrix2) * progress);

        let first_arm = from.transform_point2(self.anchor) - self.pivots[0];
        let last_arm = to.transform_point2(self.anchor) - self.pivots[1];
        let swing = angle_between(first_arm, last_arm);
        let arm = first_arm.lerp(Mat2::from_angle(-swing) * last_arm, progress);
        let arm = Mat2::from_angle(swing * progress) * arm;
        let anchor = self.pivots[0].lerp(self.pivots[1], progress) + arm;
        Affine2 { matrix2, translation: anchor - matrix2 * self.anchor }
    }
}

/// Zero if it is too small to matter, if either has no direction, or if one has been mirrored.
fn angle_between(from: Vec2, to: Vec2) -> f32 {
    let (sine, cosine) = (from.perp_dot(to), from.dot(to));
    if cosine < 0.0 || sine.abs() <= cosine * LEAST_ANGLE { 0.0 } else { sine.atan2(cosine) }
}

/// At most how far a point strays from its chord, as it turns and its distance from the pivot changes.
fn bulge(angle: f32, first: f32, last: f32) -> f32 {
    first.max(last) * angle * angle / 8.0 + (first - last).abs() * angle.abs() / 4.0
}
