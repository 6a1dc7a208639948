//! The convex parts that colliders are cut into.

use parry2d::bounding_volume::Aabb;
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::{Shape, SharedShape, TriMesh};

use super::body::{point, vector};
use super::{Body, Outline};
use crate::geom::Vec2;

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
    pub shape: SharedShape,
    pub offset: Vec2,
    /// How far it went when it was last moved.
    pub last_move: Vec2,
}

impl Piece {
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
    if area < 0.0 {
        points.reverse();
    }
    let parts = match area.abs() > 1e-3 {
        true if is_convex => SharedShape::convex_polyline(points.clone()).map(|shape| vec![shape]),
        true => TriMesh::from_polygon(points.clone())
            .map(|mesh| mesh.triangles().map(SharedShape::new).collect()),
        false => None,
    };
    // One with no area, or that crosses itself, is solid along its sides.
    points.extend(points.first().copied().filter(|_| points.len() > 2));
    parts.unwrap_or_else(|| segments(&points))
}
