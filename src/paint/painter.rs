use super::list::{Command, DisplayList, Ink, Vector};
use super::{Brush, Path, Stroke};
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

/// A rectangle, at any angle, outside which nothing is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clip {
    pub rect: Rect,
    pub to_world: Affine2,
}

impl Clip {
    /// Exact when the two are aligned; otherwise `outer` counts as its bounding box.
    pub fn within(self, outer: Option<&Self>) -> Self {
        let Some(outer) = outer else { return self };
        let outer = outer.rect.transformed(self.to_world.inverse() * outer.to_world);
        Self { rect: self.rect.intersection(outer), ..self }
    }
}

/// What a display list is being painted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    pub to_pixels: Affine2,
    /// The part of the world to paint.
    pub visible: Rect,
    pub sampling: Sampling,
    pub time: Duration,
    /// The texture being drawn into, which cannot be read at the same time.
    pub target: Option<TextureId>,
}

/// Draws one entity, in that entity's own coordinates. Its transform, tint and opacity are applied.
///
/// Images, rectangles and text are batched and cheap. Paths cost far more each, and each ends a batch.
pub struct Painter<'a> {
    pub(super) list: &'a mut DisplayList,
    pub(super) glyphs: &'a mut GlyphCache,
    pub(super) surface: &'a Surface,
    pub(crate) transform: Affine2,
    pub(crate) tint: Color,
    pub(crate) clip: Option<Clip>,
    pub(super) blend: Blend,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        list: &'a mut DisplayList,
        glyphs: &'a mut GlyphCache,
        surface: &'a Surface,
    ) -> Self {
        let (transform, tint, blend) = (Affine2::IDENTITY, Color::WHITE, Blend::Normal);
        Self { list, glyphs, surface, transform, tint, clip: None, blend }
    }

    /// A new painter for another list, with the same glyphs.
    pub(crate) fn onto<'b>(
        &'b mut self,
        list: &'b mut DisplayList,
        surface: &'b Surface,
    ) -> Painter<'b> {
        Painter::new(list, self.glyphs, surface)
    }

    pub(crate) fn push(&mut self, command: Command) {
        self.list.command(command);
    }

    #[inline]
    fn fork(&mut self) -> Painter<'_> {
        Painter { list: self.list, glyphs: self.glyphs, ..*self }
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

    /// A painter that draws only inside `rect`.
    pub fn clipped(&mut self, rect: Rect) -> Painter<'_> {
        let clip = Clip { rect, to_world: self.transform }.within(self.clip.as_ref());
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
        let Self { transform, tint, blend, clip, .. } = *self;
        if path.0.is_finite() && transform.inverse().is_finite() {
            let vector = Vector { path: path.clone(), ink, transform, tint, blend, clip };
            self.list.command(Command::Vector(vector));
        }
    }

    /// The part of this entity that needs painting. A large kind can skip the rest.
    pub fn visible_rect(&self) -> Rect {
        let to_local = self.transform.inverse();
        let visible = self.surface.visible.transformed(to_local);
        self.clip.map_or(visible, |clip| {
            visible.intersection(clip.rect.transformed(to_local * clip.to_world))
        })
    }

    /// How many device pixels one local unit covers. A line `1.0 / this` wide is a hairline.
    pub fn pixels_per_unit(&self) -> f32 {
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
        self.list.reads_pixel_grid |= is_upright;
        is_upright.then_some(grid)
    }

    /// The screen's game time. An entity that asks is painted again whenever time has passed.
    pub fn time(&mut self) -> Duration {
        self.list.reads_time = true;
        self.surface.time
    }
}
