//! Lights that feel normal maps, and shadows with soft edges.

use std::f32::consts::{FRAC_PI_4, TAU};

use super::recording::Piece;
use super::{Blend, Material, Painter, Vertex};
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};

thread_local! {
    static FLAT: Material = Material::built_in(include_str!("materials/light.frag"), []);
    static RAISED: Material = Material::built_in(include_str!("materials/light.frag"), [("light_normals", 0.0.into())]);
    static SHADOW: Material = Material::built_in(include_str!("materials/shadow.frag"), []);
}

impl Painter<'_> {
    /// Lights the inside of an outline, all of which can be seen from the origin.
    pub(crate) fn glow(&mut self, outline: &[Vec2], color: Color, radius: f32, height: f32) {
        let material =
            if height > 0.0 { RAISED.with(Clone::clone) } else { FLAT.with(Clone::clone) };
        let closed = outline.iter().chain(outline.first()).copied();
        self.blended(Blend::Add)
            .tinted(color)
            .shaded(&material, [radius, height, 0.0, 0.0])
            .fan(closed);
    }

    /// Draws a light of the radius `softness` at the origin, less what some edges hide of it.
    pub(crate) fn with_soft_shadows(
        &mut self,
        bounds: Rect,
        edges: &[[Vec2; 2]],
        softness: f32,
        draw_light: impl FnOnce(&mut Painter),
    ) {
        let group = Piece::BeginGroup(bounds.transformed(self.transform));
        self.recording.pieces.push(group.clone());
        draw_light(self);
        self.recording.pieces.push(group);
        let material = SHADOW.with(Clone::clone);
        let reach = bounds.size().max_element() / softness * 0.6;
        let mut painter = self.transformed(Affine2::from_scale(Vec2::splat(softness)));
        painter.tint = Color::WHITE;
        painter.blend = Blend::Add;
        for edge in edges {
            let [from, to] = edge.map(|point| point / softness);
            painter
                .shaded(&material, [from.x, from.y, to.x, to.y])
                .fan(sector_behind(from, to, reach));
        }
        self.recording.pieces.extend([Piece::EndShade, Piece::EndGroup(Blend::Add)]);
    }

    fn fan(&mut self, rim: impl Iterator<Item = Vec2> + Clone) {
        let sides = rim.clone().zip(rim.skip(1));
        self.triangles(
            None,
            sides.map(|(a, b)| [Vec2::ZERO, a, b].map(|at| Vertex::new(at, Vec2::ZERO))),
        );
    }
}

/// The rim of a sector about the origin that holds all the shadow of an edge.
fn sector_behind(from: Vec2, to: Vec2, reach: f32) -> impl Iterator<Item = Vec2> + Clone {
    let spread = |end: Vec2| end.length_recip().min(1.0).asin();
    let margin = spread(from).max(spread(to));
    let start = from.to_angle() - margin;
    let width = (from.angle_to(to) + 2.0 * margin).min(TAU);
    let steps = (width / FRAC_PI_4).ceil().max(1.0);
    (0..=steps as u32)
        .map(move |step| Vec2::from_angle(start + width * step as f32 / steps) * reach)
}
