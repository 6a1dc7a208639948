//! The exact distance between a body and a convex polygon, in double precision.
//!
//! parry's casts are iterative and in single precision, and now and then miss a side that a body starts
//! close to. Stored replays rest on their every bit, so they still place a body, and this checks them.

use glam::DVec2;

use super::Body;
use crate::geom::Vec2;

/// Each step at least halves what is left, even where a circle grazes a corner.
const MAX_STEPS: usize = 64;
const CLOSE_ENOUGH: f64 = 1e-5;

/// A body, as a box with a rounded margin. A rectangle has no margin, and a circle no box.
#[derive(Clone, Copy)]
pub(super) struct RoundedBox {
    pub center: DVec2,
    half: DVec2,
    radius: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// From the polygon to the body.
    pub normal: DVec2,
    /// Not above zero if they overlap.
    pub width: f64,
}

impl RoundedBox {
    /// `body` as seen from `origin`.
    pub fn new(body: Body, origin: Vec2) -> Self {
        let (center, half, radius) = match body {
            Body::Rect(rect) => {
                let (min, max) = (rect.min.as_dvec2(), rect.max.as_dvec2());
                (min.midpoint(max), (max - min).abs() / 2.0, 0.0)
            }
            Body::Circle(center, radius) => (center.as_dvec2(), DVec2::ZERO, radius.abs().into()),
        };
        Self { center: center - origin.as_dvec2(), half, radius }
    }

    /// The widest gap lies across a side of either shape, or between their nearest corners.
    /// `corners` go clockwise on the screen.
    pub fn gap(self, corners: &[Vec2]) -> Gap {
        let corners = || corners.iter().map(|corner| corner.as_dvec2());
        let gap_from = |normal: DVec2, front: DVec2| {
            let reach = self.half.dot(normal.abs()) + self.radius;
            Gap { normal, width: (self.center - front).dot(normal) - reach }
        };
        let sides = corners().zip(corners().cycle().skip(1));
        let across_sides = sides
            .filter_map(|(from, to)| Some(gap_from((from - to).perp().try_normalize()?, from)));

        let to_box = corners().map(|corner| self.nearest_to(corner) - corner);
        let shortest = to_box.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let axes = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let others = axes.into_iter().chain(shortest.and_then(DVec2::try_normalize));
        let across_others = others.filter_map(|normal| {
            let front = corners().max_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)))?;
            Some(gap_from(normal, front))
        });

        let widest = across_sides.chain(across_others).max_by(|a, b| a.width.total_cmp(&b.width));
        widest.unwrap_or(Gap { normal: DVec2::X, width: f64::INFINITY })
    }

    /// The share of a motion after which the gap would fall below `least`, or below what it is if
    /// that is less, and the gap then. `None` if that never happens, or they overlap already.
    pub fn approach(self, corners: &[Vec2], motion: DVec2, least: f64) -> Option<(f64, Gap)> {
        let mut gap = self.gap(corners);
        if gap.width <= 0.0 || gap.width.is_nan() {
            return None;
        }
        let least = least.min(gap.width);
        let mut share = 0.0;
        // The gap is a convex function of the share, so Newton's method never overshoots.
        for _ in 0..MAX_STEPS {
            let speed = -gap.normal.dot(motion);
            let spare = (gap.width - least).max(0.0);
            if spare >= speed * (1.0 - share) {
                return None;
            }
            if spare < CLOSE_ENOUGH {
                break;
            }
            share += spare / speed;
            gap = self.moved(motion * share).gap(corners);
        }
        Some((share, gap))
    }

    pub fn moved(self, offset: DVec2) -> Self {
        Self { center: self.center + offset, ..self }
    }

    /// The polygon's point on the other side of a gap.
    pub fn point_across(self, corners: &[Vec2], gap: Gap) -> DVec2 {
        let corners = corners.iter().map(|corner| corner.as_dvec2());
        let distance = |corner: &DVec2| corner.distance_squared(self.center);
        let nearest = corners.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        // Where a whole side of the box faces the gap, any point of it beside the polygon will do.
        let on_side = self.nearest_to(nearest.unwrap_or(self.center));
        let on_corner = self.center - self.half * gap.normal.signum();
        let on_box = DVec2::select(gap.normal.cmpeq(DVec2::ZERO), on_side, on_corner);
        on_box - gap.normal * (self.radius + gap.width)
    }

    fn nearest_to(self, point: DVec2) -> DVec2 {
        point.max(self.center - self.half).min(self.center + self.half)
    }
}
