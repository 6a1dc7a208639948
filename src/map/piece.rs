//! The convex parts that colliders are cut into.

use std::f32::consts::PI;

use parry2d::bounding_volume::Aabb;
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::{Shape, SharedShape, TriMesh};
use smallvec::SmallVec;

use super::body::{point, vector};
use super::gap::RoundedBox;
use super::{Body, Outline};
use crate::geom::Vec2;

/// A moving body comes no nearer than this to a piece, so that rounding cannot put it inside.
const LEAST_GAP: f64 = 0.01;

/// Names something that was added to [`Colliders`](super::Colliders).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId(pub(super) u64);

/// Where a ray or a moving body first touches a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it touches.
    pub collider: ColliderId,
    /// How much of the way it gets, from 0 to 1.
    pub share: f32,
    /// Where it touches.
    pub point: Vec2,
    /// Of length 1, out of the collider.
    pub normal: Vec2,
}

/// A convex part of a collider.
pub(super) struct Piece {
    pub collider: ColliderId,
    /// Which of the collider's parts it is.
    pub part: usize,
    pub is_one_way: bool,
    /// Where it was added.
    shape: SharedShape,
    /// The shape's, clockwise on the screen.
    corners: SmallVec<[Vec2; 4]>,
    pub offset: Vec2,
    /// How far it went when it was last moved.
    pub last_move: Vec2,
}

impl Piece {
    pub fn new(collider: ColliderId, part: usize, is_one_way: bool, shape: SharedShape) -> Self {
        let corners = corners_of(&*shape);
        let offset = Vec2::ZERO;
        Self { collider, part, is_one_way, shape, corners, offset, last_move: Vec2::ZERO }
    }

    fn pose(&self) -> Pose {
        Pose::translation(self.offset.x, self.offset.y)
    }

    pub fn bounds(&self) -> Aabb {
        self.shape.compute_local_aabb().translated(vector(self.offset))
    }

    /// Where a straight line first meets it.
    pub fn cast_ray(&self, from: Vec2, to: Vec2) -> Option<Hit> {
        let ray = Ray::new(vector(from - self.offset), vector(to - from));
        let hit = self.shape.cast_local_ray_and_get_normal(&ray, 1.0, true)?;
        let share = hit.time_of_impact;
        let normal = point(hit.normal).normalize_or_zero();
        Some(Hit { collider: self.collider, share, point: from.lerp(to, share), normal })
    }

    pub fn contact(&self, body: Body, reach: f32) -> Option<(Vec2, f32)> {
        body.contact(&self.pose(), &*self.shape, reach)
    }

    pub fn overlaps(&self, body: Body) -> bool {
        self.contact(body, 0.0).is_some()
    }

    /// Where a moving body first comes within `gap` of it. A body that is moving away does not.
    pub fn stop(&self, body: Body, motion: Vec2, gap: f32) -> Option<Hit> {
        let cast = self.cast(body, motion, gap);
        let Some(latest) = self.latest_stop(body, motion) else { return cast };
        Some(cast.filter(|cast| cast.share <= latest.share).unwrap_or(latest))
    }

    /// Where a body that is outside it must stop at the latest, to stay outside.
    pub fn latest_stop(&self, body: Body, motion: Vec2) -> Option<Hit> {
        let body = RoundedBox::new(body, self.offset);
        let motion = motion.as_dvec2();
        let (share, gap) = body.approach(&self.corners, motion, LEAST_GAP)?;
        let point = body.moved(motion * share).point_across(&self.corners, gap);
        Some(Hit {
            collider: self.collider,
            share: share as f32,
            point: point.as_vec2() + self.offset,
            normal: gap.normal.as_vec2(),
        })
    }

    /// As [`Self::overlaps`], but exact.
    pub fn holds(&self, body: Body) -> bool {
        self.gap_to(body) <= 0.0
    }

    /// Whether a body that is outside it would be in it, too near it or behind it after a jump.
    pub fn bars(&self, body: Body, jump: Vec2) -> bool {
        let center = body.bounds().center();
        !self.holds(body)
            && (self.gap_to(body.translated(jump)) < LEAST_GAP
                || self.cast_ray(center, center + jump).is_some())
    }

    fn gap_to(&self, body: Body) -> f64 {
        RoundedBox::new(body, self.offset).gap(&self.corners).width
    }

    fn cast(&self, body: Body, motion: Vec2, gap: f32) -> Option<Hit> {
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            target_distance: gap,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let cast = |pose: &Pose, own: &dyn Shape| {
            query::cast_shapes(
                &self.pose(),
                Vector::ZERO,
                &*self.shape,
                pose,
                vector(motion),
                own,
                options,
            )
        };
        let hit = body.with_shape(cast).ok()??;
        let hit = Hit {
            collider: self.collider,
            share: hit.time_of_impact,
            point: point(hit.witness1) + self.offset,
            normal: point(hit.normal1),
        };
        (hit.normal.dot(motion) < 0.0).then_some(hit)
    }
}

fn corners_of(shape: &dyn Shape) -> SmallVec<[Vec2; 4]> {
    if let Some(segment) = shape.as_segment() {
        return [segment.a, segment.b].into_iter().map(point).collect();
    }
    if let Some(triangle) = shape.as_triangle() {
        let [a, b, c] = triangle.vertices().map(point);
        let corners = if (b - a).perp_dot(c - a) < 0.0 { [a, c, b] } else { [a, b, c] };
        return corners.into_iter().collect();
    }
    let corners = shape.as_convex_polygon().map_or(&[][..], |polygon| polygon.points());
    corners.iter().copied().map(point).collect()
}

pub(super) fn convex_parts(outline: &Outline) -> Vec<SharedShape> {
    let (Outline::Polygon(points) | Outline::Polyline(points)) = outline else { return Vec::new() };
    let mut points: Vec<_> =
        points.iter().copied().filter(|point| point.is_finite()).map(vector).collect();
    points.dedup();
    let segments = |points: &[Vector]| {
        points.windows(2).map(|ends| SharedShape::segment(ends[0], ends[1])).collect()
    };
    if matches!(outline, Outline::Polyline(_)) {
        return segments(&points);
    }
    let corner = |index: usize| points[index % points.len()];
    let area: f32 = (0..points.len())
        .map(|at| (corner(at) - corner(0)).perp_dot(corner(at + 1) - corner(0)))
        .sum();
    let is_convex = (0..points.len()).all(|at| {
        (corner(at + 1) - corner(at)).perp_dot(corner(at + 2) - corner(at + 1)) * area >= 0.0
    });
    // A star turns the same way at every corner too, but goes round more than once.
    let turn = |at: usize| {
        point(corner(at + 1) - corner(at)).angle_to(point(corner(at + 2) - corner(at + 1)))
    };
    let is_star = is_convex && (0..points.len()).map(turn).sum::<f32>().abs() > 3.0 * PI;
    if area < 0.0 {
        points.reverse();
    }
    let parts = match area.abs() > 1e-3 && !is_star {
        true if is_convex => SharedShape::convex_polyline(points.clone()).map(|shape| vec![shape]),
        true => TriMesh::from_polygon(points.clone())
            .map(|mesh| mesh.triangles().map(SharedShape::new).collect()),
        false => None,
    };
    // One with no area, or that crosses itself, is solid along its sides.
    points.extend(points.first().copied().filter(|_| points.len() > 2));
    parts.unwrap_or_else(|| segments(&points))
}
