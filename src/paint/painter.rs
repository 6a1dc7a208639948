use super::convex::Outline;
use super::recording::{Ink, Piece, Quad, QuadStyle, Reads, Recording, Shading, Vector};
use super::shadows::Shadows;
use super::{Brush, Clip, ClipBox, Material, Path, Stroke};
use crate::assets::Sampling;
use crate::assets::atlas::TextureId;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2, round_to_pixel};
use crate::text::glyph_cache::GlyphCache;
use crate::time::Duration;

/// How what is drawn combines with what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blend {
    /// It covers it.
    #[default]
    Normal,
    /// It adds to it, for light and fire.
    Add,
    /// It darkens it, for shadows.
    Multiply,
    /// It brightens it without passing white.
    Screen,
}

/// What an entity is being painted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub to_pixels: Affine2,
    /// The part of the world to paint.
    pub visible: Rect,
    pub sampling: Sampling,
    pub time: Duration,
    /// The texture being drawn into, which cannot be read at the same time.
    pub target: Option<TextureId>,
    /// Whether simple paths become quads: see `convex.rs`.
    pub batches_paths: bool,
    /// Device pixels to a unit, in coarse steps, so that zooming seldom changes which mipmaps are drawn.
    pub coarse_scale: f32,
}

impl Surface {
    pub fn coarse_scale_of(to_pixels: Affine2) -> f32 {
        const STEPS_TO_DOUBLE: f32 = 4.0;
        let scale = to_pixels.matrix2.x_axis.length().max(to_pixels.matrix2.y_axis.length());
        ((scale.log2() * STEPS_TO_DOUBLE).round() / STEPS_TO_DOUBLE).exp2()
    }
}

/// What painters share, and keep from frame to frame.
#[derive(Default)]
pub(crate) struct PaintResources {
    pub glyphs: GlyphCache,
    pub(super) outline: Outline,
    /// While this is there, text is listed in it and not drawn.
    pub(super) survey: Option<Vec<super::survey::DrawnText>>,
}

/// Draws one entity, in that entity's own coordinates. Its transform, tint and opacity are applied.
///
/// Images, rectangles and text are batched and cheap. A path costs far more, and ends a batch,
/// unless it is convex, of one colour, and among many.
///
/// One is passed to [`Kind::draw`](crate::scene::Kind::draw), and to an entity's draw closure:
///
/// ```
/// # use proscenium::prelude::*;
/// let bounds = Rect::new(0.0, 0.0, 32.0, 48.0);
/// let flag = Entity::group().drawn_with(bounds, |_entity, painter| {
///     let pole = Rect::new(0.0, 0.0, 2.0, 48.0);
///     painter.rect(pole, Color::WHITE);
///
///     let cloth = Path::polygon([(2.0, 0.0), (32.0, 10.0), (2.0, 20.0)]);
///     painter.fill(&cloth, Color::hex(0xe2524b));
/// });
/// ```
pub struct Painter<'a> {
    pub(super) recording: &'a mut Recording,
    pub(super) resources: &'a mut PaintResources,
    pub(super) surface: &'a Surface,
    shadows: &'a Shadows,
    pub(crate) transform: Affine2,
    pub(crate) tint: Color,
    pub(crate) clip: Option<Clip>,
    pub(super) blend: Blend,
    /// With the number of its shading in the recording.
    pub(super) material: Option<(&'a Material, u32)>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        recording: &'a mut Recording,
        resources: &'a mut PaintResources,
        surface: &'a Surface,
        shadows: &'a Shadows,
    ) -> Self {
        Self {
            recording,
            resources,
            surface,
            shadows,
            transform: Affine2::IDENTITY,
            tint: Color::WHITE,
            clip: None,
            blend: Blend::Normal,
            material: None,
        }
    }

    #[inline]
    fn fork(&mut self) -> Painter<'_> {
        Painter {
            recording: self.recording,
            resources: self.resources,
            clip: self.clip.clone(),
            ..*self
        }
    }

    /// A painter whose coordinates are moved, turned or scaled.
    #[inline]
    pub fn transformed(&mut self, transform: Affine2) -> Painter<'_> {
        Painter { transform: self.transform * transform, ..self.fork() }
    }

    /// A painter whose origin is at `offset`.
    #[inline]
    pub fn translated(&mut self, offset: impl Into<Vec2>) -> Painter<'_> {
        self.transformed(Affine2::from_translation(offset.into()))
    }

    /// A painter that multiplies every colour by `tint`.
    #[inline]
    pub fn tinted(&mut self, tint: Color) -> Painter<'_> {
        Painter { tint: self.tint * tint, ..self.fork() }
    }

    /// A painter that blends another way.
    #[inline]
    pub fn blended(&mut self, blend: Blend) -> Painter<'_> {
        Painter { blend, ..self.fork() }
    }

    /// A painter that draws images, meshes, rectangles and text through a material. Paths take none.
    pub fn shaded<'b>(&'b mut self, material: &'b Material, parameters: [f32; 4]) -> Painter<'b> {
        let mut painter = self.fork();
        painter.set_material(material, parameters);
        painter
    }

    pub(crate) fn set_material(&mut self, material: &'a Material, parameters: [f32; 4]) {
        self.material = Some((material, self.recording.shadings.len() as u32));
        self.recording.shadings.push(Shading::new(parameters, self.transform));
    }

    /// Adds a quad whose corners are in the world's coordinates.
    #[inline(always)]
    pub(super) fn push(&mut self, mut quad: Quad, style: QuadStyle) {
        let (material, shading) = self.material.unzip();
        quad.extra |= shading.unwrap_or(0);
        self.recording.push(quad, style, material, self.clip.as_ref());
    }

    /// A painter that draws only inside `rect`.
    pub fn clipped(&mut self, rect: Rect) -> Painter<'_> {
        self.recording.note(Reads::POSITION);
        let clip = Clip::within(ClipBox { rect, to_world: self.transform }, self.clip.as_ref());
        Painter { clip: Some(clip), ..self.fork() }
    }

    /// Fills a path.
    pub fn fill(&mut self, path: &Path, brush: impl Into<Brush>) {
        self.vector(path, Ink::Fill(brush.into()));
    }

    /// Draws a line along a path.
    pub fn stroke(&mut self, path: &Path, stroke: &Stroke) {
        if stroke.width > 0.0 && stroke.width.is_finite() {
            self.vector(path, Ink::Stroke(stroke.clone()));
        }
    }

    fn vector(&mut self, path: &Path, ink: Ink) {
        let Self { transform, tint, blend, .. } = *self;
        if !path.0.is_finite() || !transform.inverse().is_finite() {
            return;
        }
        if !self.surface.batches_paths || !self.batch_path(path, &ink) {
            let clip = self.clip.clone();
            let vector = Vector { path: path.clone(), ink, transform, tint, blend, clip };
            self.recording.pieces.push(Piece::Vector(vector));
            self.recording.note(Reads::POSITION | Reads::PATH_BATCHING);
        }
    }

    /// The edges that block a light at the origin, within its bounds.
    pub(crate) fn shadow_edges(&self, bounds: Rect) -> Vec<[Vec2; 2]> {
        self.recording.note(Reads::POSITION | Reads::SHADOWS);
        self.shadows.edges_around(self.transform, bounds)
    }

    /// The part of this entity that needs painting. A large kind can skip the rest, and is drawn
    /// again when it moves or the camera goes far enough.
    pub fn visible_rect(&self) -> Rect {
        self.recording.note(Reads::POSITION | Reads::REGION);
        let to_local = self.transform.inverse();
        let visible = self.surface.visible.transformed(to_local);
        let clip = self.clip.as_ref().map(|clip| clip.inner.seen_from(self.transform));
        clip.map_or(visible, |clip| visible.intersection(clip))
    }

    /// How many device pixels one local unit covers. A line `1.0 / this` wide is a hairline.
    pub fn pixels_per_unit(&self) -> f32 {
        self.recording.note(Reads::SCALE);
        let matrix = self.surface.to_pixels.matrix2 * self.transform.matrix2;
        matrix.x_axis.length().max(matrix.y_axis.length())
    }

    /// The nearest point that lies between device pixels, for edges that must be sharp.
    /// While the entity is rotated, it is the point itself.
    pub fn snap(&mut self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        self.pixel_grid().map_or(point, |grid| {
            grid.inverse().transform_point2(round_to_pixel(grid.transform_point2(point)))
        })
    }

    /// The transform from local units to device pixels, if it keeps the axes upright.
    pub(super) fn pixel_grid(&mut self) -> Option<Affine2> {
        let grid = self.surface.to_pixels * self.transform;
        let [a, b, c, d] = grid.matrix2.to_cols_array();
        let is_upright = b.abs() < a.abs() * 1e-5 && c.abs() < d.abs() * 1e-5;
        self.recording.note(Reads::SCALE);
        if is_upright {
            self.recording.note(Reads::POSITION | Reads::PIXEL_GRID);
        }
        is_upright.then_some(grid)
    }

    /// The screen's game time. An entity that asks is painted again whenever time has passed.
    pub fn time(&mut self) -> Duration {
        self.recording.note(Reads::TIME);
        self.surface.time
    }
}
