use std::f32::consts::{PI, TAU};

use super::occluders::Occluders;
use super::{Entity, Kind, Layer};
use crate::color::Color;
use crate::geom::{Rect, Vec2};
use crate::paint::{Blend, Brush, Painter, Path};

/// The kind that lights a dark world: see [`Camera::ambient`](super::Camera::ambient).
/// Add one with [`Entity::light`], perhaps as a child of whoever carries it.
///
/// ```
/// # use proscenium::prelude::*;
/// fn light_cave(cx: &mut Context, hero: EntityId) -> Result<()> {
///     cx.camera_mut().ambient = Color::hex(0x202030);
///     let torch = Light::new(Color::hex(0xffd9a0), 120.0);
///     cx.add_child(hero, Entity::light(torch))?;
///     Ok(())
/// }
/// ```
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
    /// Whether the camera's [`Shadows`](super::Shadows) block it.
    pub casts_shadows: bool,
    /// The radius of what shines. The larger that is, the softer its shadows are; at zero they are hard.
    pub softness: f32,
    /// How far above the picture it hangs. Unless that is zero, it shades what has a
    /// [normal map](crate::assets::Image::set_normal_map), and the more so the lower it is.
    pub height: f32,
}

impl Light {
    /// A point light that casts shadows.
    pub fn new(color: Color, radius: f32) -> Self {
        Self { color, radius, cone: TAU, casts_shadows: true, softness: 0.0, height: 0.0 }
    }

    /// Narrows it to a cone.
    pub fn cone(self, cone: f32) -> Self {
        Self { cone, ..self }
    }

    /// Sets the [softness](#structfield.softness).
    pub fn softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    /// Sets the [height](#structfield.height).
    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Lets it shine through walls.
    pub fn without_shadows(self) -> Self {
        Self { casts_shadows: false, ..self }
    }

    /// Casts a ray to each side of every corner that is not hidden, and enough others to go round.
    fn lit_outline(&self, edges: &[[Vec2; 2]]) -> Vec<Vec2> {
        let half = (self.cone / 2.0).clamp(0.0, PI);
        let reach = self.radius * 1.01;
        let occluders = Occluders::new(edges, reach);
        let beside_ends =
            occluders.ends().map(Vec2::to_angle).flat_map(|it| [it - 1e-3, it + 1e-3]);
        let around = (-16..=16).map(|step| half * step as f32 / 16.0);
        let mut angles: Vec<_> = beside_ends.filter(|it| it.abs() < half).chain(around).collect();
        angles.sort_by(f32::total_cmp);
        let points = angles.into_iter().map(|angle| occluders.cast(angle));
        let mut points: Vec<_> = points.chain((half < PI).then_some(Vec2::ZERO)).collect();
        // Corners closer than this make spikes in a path's smoothed edge.
        points.dedup_by(|next, last| next.distance(*last) < reach * 0.004);
        points
    }
}

impl Kind for Light {
    fn bounds(&self) -> Rect {
        Rect::from_center(Vec2::ZERO, Vec2::splat(self.radius * 2.0))
    }

    fn draw(&self, painter: &mut Painter) {
        let edges =
            if self.casts_shadows { painter.shadow_edges(self.bounds()) } else { Vec::new() };
        let glow = |painter: &mut Painter, edges| {
            painter.glow(&self.lit_outline(edges), self.color, self.radius, self.height);
        };
        if self.softness > 0.0 && !edges.is_empty() {
            let softness = self.softness.clamp(0.01, f32::MAX);
            return painter
                .with_soft_shadows(self.bounds(), &edges, softness, |painter| glow(painter, &[]));
        }
        if self.height > 0.0 {
            return glow(painter, &edges);
        }
        let stops = (0..=8).map(|step| {
            let place = step as f32 / 8.0;
            (place, self.color.with_alpha(self.color.a * (1.0 - place * place).powi(2)))
        });
        let brush = Brush::radial(Vec2::ZERO, self.radius, stops);
        painter.blended(Blend::Add).fill(&Path::polygon(self.lit_outline(&edges)), brush);
    }

    fn contains(&self, _: Vec2) -> bool {
        false
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

impl Entity {
    /// A [`Light`] on [`Layer::LIGHT`].
    pub fn light(light: Light) -> Self {
        Self::new(light).layer(Layer::LIGHT)
    }
}
