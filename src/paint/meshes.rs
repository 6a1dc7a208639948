//! Textured triangles, as batched quads.

use super::Painter;
use super::recording::{Corner, Quad, QuadStyle};
use crate::assets::Image;
use crate::color::Color;
use crate::geom::Vec2;

/// A corner of a mesh's triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// The point of the image that it shows, from 0 at the top left to 1 at the bottom right.
    pub uv: Vec2,
    /// Multiplies the image.
    pub color: Color,
}

impl Vertex {
    /// A white vertex.
    pub fn new(position: impl Into<Vec2>, uv: impl Into<Vec2>) -> Self {
        Self { position: position.into(), uv: uv.into(), color: Color::WHITE }
    }

    /// Sets the colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl Painter<'_> {
    /// Draws triangles, each of three indices into `vertices`. With no image they have only their
    /// vertices' colours. They are batched with sprites, and their edges are not smoothed.
    ///
    /// A triangle with an index past the end is left out.
    pub fn mesh(&mut self, image: Option<&Image>, vertices: &[Vertex], triangles: &[[u32; 3]]) {
        let vertices_of = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| vertices.get(index as usize).copied());
            Some([a?, b?, c?])
        };
        self.triangles(image, triangles.iter().filter_map(vertices_of));
    }

    pub(crate) fn triangles(
        &mut self,
        image: Option<&Image>,
        triangles: impl Iterator<Item = [Vertex; 3]> + Clone,
    ) {
        self.quads(image, triangles.map(|[a, b, c]| [a, b, c, c]));
    }

    /// Each is cut along the diagonal from its first corner.
    pub(crate) fn quads(
        &mut self,
        image: Option<&Image>,
        quads: impl Iterator<Item = [Vertex; 4]> + Clone,
    ) {
        let Some(image) = image.or(self.resources.glyphs.white()).cloned() else { return };
        let shrunk = self.mipmap(&image, || units_per_texel(&image, quads.clone()));
        let Some(image) = shrunk.unwrap_or(image).in_one_piece() else { return };
        let Some(slot) = image.bitmap.pieces.first().map(|piece| &piece.slot) else { return };
        if self.surface.target == Some(slot.page.id) || image.extent.min_element() == 0 {
            return;
        }
        self.recording.keep(&image.bitmap);
        let mut min = slot.origin.as_u16vec2() + image.origin;
        // GL stores what it draws from the bottom row up.
        let is_upside_down = slot.page.is_target();
        if is_upside_down {
            min.y = slot.page.size.y as u16 - min.y - image.extent.y;
        }
        let region = bytemuck::cast([min, min + image.extent]);
        let sampling = image.sampling.unwrap_or(self.surface.sampling);
        let style = QuadStyle::new(slot.page.id, sampling, self.blend);
        for quad in quads {
            let corners = quad.map(|Vertex { position, uv, color }| {
                let uv = if is_upside_down { uv.with_y(1.0 - uv.y) } else { uv };
                Corner {
                    position: self.transform.transform_point2(position),
                    texel: (uv * f32::from(u16::MAX) + 0.5).as_u16vec2().into(),
                    color: (self.tint * color).premultiplied_bytes(),
                }
            });
            if corners.iter().all(|corner| corner.position.is_finite()) {
                self.push(Quad { corners, region, slot: 0, extra: Quad::HAS_FRACTIONS }, style);
            }
        }
    }
}

/// On average, over all that is drawn.
fn units_per_texel(image: &Image, quads: impl Iterator<Item = [Vertex; 4]>) -> Vec2 {
    let area = |[a, b, c, d]: [Vec2; 4]| (c - a).perp_dot(d - b).abs();
    let areas =
        quads.map(|quad| Vec2::new(area(quad.map(|it| it.position)), area(quad.map(|it| it.uv))));
    let Vec2 { x: drawn, y: share } = areas.sum();
    Vec2::splat((drawn / (share * image.size().element_product())).sqrt())
}
