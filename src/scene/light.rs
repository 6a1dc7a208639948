use std::f32::consts::{PI, TAU};

use super::{Entity, Kind, Layer, Shadows};
use crate::color::Color;
use crate::geom::{Rect, Vec2};
use crate::paint::{Blend, Brush, Painter, Path};

/// The kind that lights a dark world: see [`Camera::ambient`](super::Camera::ambient).
/// Add one with [`Entity::light`], perhaps as a child of whoever carries it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Light {
    /// Its colour at its centre. The alpha is its strength.
    pub color: Color,
    /// Where it has faded to nothing.
    pub radius: f32,
    /// The whole angle of its cone, which points along the entity's x axis. A full turn is a point light.
    pub cone: f32,
    /// Whether the camera's [`Shadows`] block it.
    pub casts_shadows: bool,
}

impl Light {
    /// A point light that casts shadows.
    pub fn new(color: Color, radius: f32) -> Self {
        Self { color, radius, cone: TAU, casts_shadows: true }
    }

    /// Narrows it to a cone.
    pub fn cone(self, cone: f32) -> Self {
        Self { cone, ..self }
    }

    /// Lets it shine through walls.
    pub fn without_shadows(self) -> Self {
        Self { casts_shadows: false, ..self }
    }

    pub(crate) fn draw_among(&self, painter: &mut Painter, shadows: &Shadows) {
        let edges = match self.casts_shadows {
            true => shadows.edges_around(painter.transform, self.bounds()),
            false => Vec::new(),
        };
        let stops = (0..=8).map(|step| {
            let place = step as f32 / 8.0;
            (place, self.color.with_alpha(self.color.a * (1.0 - place * place).powi(2)))
        });
        let brush = Brush::radial(Vec2::ZERO, self.radius, stops);
        painter.blended(Blend::Add).fill(&Path::polygon(self.lit_outline(&edges)), brush);
    }

    /// Casts a ray to each side of every corner, and enough others to go round the circle.
    fn lit_outline(&self, edges: &[[Vec2; 2]]) -> Vec<Vec2> {
        let (half, reach) = ((self.cone / 2.0).clamp(0.0, PI), self.radius * 1.01);
        let ends = edges.iter().flat_map(|&edge| within_circle(edge, reach)).flatten();
        let beside_ends = ends.map(Vec2::to_angle).flat_map(|it| [it - 1e-3, it + 1e-3]);
        let around = (-16..=16).map(|step| half * step as f32 / 16.0);
        let mut angles: Vec<_> = beside_ends.filter(|it| it.abs() < half).chain(around).collect();
        angles.sort_by(f32::total_cmp);
        let points = angles.into_iter().map(Vec2::from_angle).map(|ray| {
            let hits = edges.iter().filter_map(|&[from, to]| {
                let crossing = ray.perp_dot(to - from);
                let share = from.perp_dot(ray) / crossing;
                let distance = from.perp_dot(to - from) / crossing;
                ((-1e-4..=1.0001).contains(&share) && distance > 0.0).then_some(distance)
            });
            ray * hits.fold(reach, f32::min)
        });
        let mut points: Vec<_> = points.chain((half < PI).then_some(Vec2::ZERO)).collect();
        // Corners closer than this make spikes in a path's smoothed edge.
        points.dedup_by(|next, last| next.distance(*last) < reach * 0.004);
        points
    }
}

/// The part of an edge that lies within a circle about the origin.
fn within_circle([from, to]: [Vec2; 2], radius: f32) -> Option<[Vec2; 2]> {
    let (way, length) = (to - from).normalize_and_length();
    let (nearest, half_chord) =
        (-from.dot(way), (radius * radius - from.perp_dot(way).powi(2)).sqrt());
    let (start, end) = ((nearest - half_chord).max(0.0), (nearest + half_chord).min(length));
    (half_chord > 0.0 && start < end).then(|| [from + way * start, from + way * end])
}

impl Kind for Light {
    fn bounds(&self) -> Rect {
        Rect::from_center(Vec2::ZERO, Vec2::splat(self.radius * 2.0))
    }

    fn draw(&self, painter: &mut Painter) {
        self.draw_among(painter, &Shadows::default());
    }

    fn contains(&self, _: Vec2) -> bool {
        false
    }
}

impl Entity {
    /// A [`Light`] on [`Layer::LIGHT`].
    pub fn light(light: Light) -> Self {
        Self::new(light).layer(Layer::LIGHT)
    }
}
