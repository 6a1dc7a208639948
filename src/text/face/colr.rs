//! Paints the layered colour glyphs of a `COLR` table.

use skrifa::font::glyph::color::{Brush, ColorStop, CompositeMode, Extend, PaintSink};
use skrifa::font::glyph::outline::PathElement;
use skrifa::raw::types::{BoundingBox, Matrix};
use skrifa::{Font, GlyphId};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, Paint, Path, PathBuilder,
    Pixmap, PixmapPaint, Point, RadialGradient, Shader, SpreadMode, SweepGradient, Transform,
};

use super::{is_sane, outline};
use crate::geom::vec2;
use crate::text::picture::Picture;

/// How many pixels the fills, clips and layers of a glyph may cover between them. It bounds the time
/// and memory that a damaged font can take.
const BUDGET: usize = 1 << 29;

pub(super) fn paint(font: &Font, glyph: GlyphId, size: f32) -> Option<Picture> {
    let glyph = font.color_glyphs().get(glyph)?;
    let extents = glyph.extents().ok()?;
    let scale = size / f32::from(font.units_per_em());
    let top_left = vec2(extents.x_bearing, -extents.y_bearing) * scale;
    let min = top_left.floor();
    let extent = (top_left + vec2(extents.width, extents.height) * scale).ceil() - min;
    if !is_sane(extent, size) {
        return None;
    }
    let mut canvas = Canvas {
        font,
        transform: Transform::from_row(scale, 0.0, 0.0, -scale, -min.x, -min.y),
        saved_transforms: Vec::new(),
        clips: Vec::new(),
        pixmap: Pixmap::new(extent.x as u32, extent.y as u32)?,
        layers_below: Vec::new(),
        passes_left: BUDGET / extent.element_product() as usize,
    };
    glyph.paint(&mut canvas).ok()?;
    (canvas.passes_left > 0)
        .then(|| Picture::new(min.as_ivec2(), extent.as_uvec2(), canvas.pixmap.take()))?
}

struct Canvas<'a> {
    font: &'a Font,
    transform: Transform,
    saved_transforms: Vec<Transform>,
    /// Each includes those before it.
    clips: Vec<Mask>,
    pixmap: Pixmap,
    layers_below: Vec<(Pixmap, CompositeMode)>,
    /// At 0 the glyph is given up.
    passes_left: usize,
}

impl Canvas<'_> {
    fn spend(&mut self) -> bool {
        self.passes_left = self.passes_left.saturating_sub(1);
        self.passes_left > 0
    }

    fn path(&self, glyph: GlyphId) -> Option<Path> {
        let mut path = PathBuilder::new();
        for element in outline::elements(self.font, glyph)? {
            match element {
                PathElement::MoveTo { x, y } => path.move_to(x, y),
                PathElement::LineTo { x, y } => path.line_to(x, y),
                PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to(cx0, cy0, x, y),
                PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                    path.cubic_to(cx0, cy0, cx1, cy1, x, y);
                }
                PathElement::Close => path.close(),
            }
        }
        self.in_pixels(path.finish()?)
    }

    /// tiny-skia's fixed-point edges overflow far outside the picture.
    fn in_pixels(&self, path: Path) -> Option<Path> {
        let path = path.transform(self.transform)?;
        let bounds = path.bounds();
        let edges = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
        edges.iter().all(|edge| edge.abs() < 8000.0).then_some(path)
    }

    /// With no path, nothing shows.
    fn push_clip(&mut self, path: Option<Path>) {
        if !self.spend() {
            return;
        }
        let Some(mut mask) = Mask::new(self.pixmap.width(), self.pixmap.height()) else { return };
        match (path, self.clips.last()) {
            (Some(path), Some(outer)) => {
                mask.clone_from(outer);
                mask.intersect_path(&path, FillRule::Winding, true, Transform::identity());
            }
            (Some(path), None) => {
                mask.fill_path(&path, FillRule::Winding, true, Transform::identity())
            }
            (None, _) => {}
        }
        self.clips.push(mask);
    }

    /// An index past the palette stands for the colour of the text, which is taken as white.
    fn color(&self, index: u16, alpha: f32) -> Color {
        let palette = self.font.palettes().get(0);
        let entry = palette.and_then(|palette| palette.colors().get(usize::from(index)));
        let mut color =
            entry.map_or(Color::WHITE, |it| Color::from_rgba8(it.red, it.green, it.blue, it.alpha));
        color.apply_opacity(alpha);
        color
    }

    fn shader(&self, brush: Brush) -> Option<Shader<'static>> {
        let stop =
            |it: &ColorStop| GradientStop::new(it.offset, self.color(it.palette_index, it.alpha));
        let stops = |stops: &[ColorStop]| stops.iter().map(stop).collect();
        let point = |at: skrifa::raw::types::Point<f32>| Point::from_xy(at.x, at.y);
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.color(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => LinearGradient::new(
                point(p0),
                point(p1),
                stops(color_stops),
                spread(extend),
                self.transform,
            ),
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (stops, spread) = (stops(color_stops), spread(extend));
                RadialGradient::new(
                    point(c0),
                    r0.max(0.0),
                    point(c1),
                    r1.max(0.0),
                    stops,
                    spread,
                    self.transform,
                )
            }
            // Its angles are clockwise, which is tiny-skia's way where y is down.
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                let (center, flipped) =
                    (Point::from_xy(c0.x, -c0.y), self.transform.pre_scale(1.0, -1.0));
                SweepGradient::new(
                    center,
                    start_angle,
                    end_angle,
                    stops(color_stops),
                    spread(extend),
                    flipped,
                )
            }
        }
    }
}

impl PaintSink for Canvas<'_> {
    fn push_transform(&mut self, Matrix { xx, yx, xy, yy, dx, dy }: Matrix<f32>) {
        self.saved_transforms.push(self.transform);
        self.transform = self.transform.pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy));
    }

    fn pop_transform(&mut self) {
        self.transform = self.saved_transforms.pop().unwrap_or(self.transform);
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.push_clip(self.path(glyph));
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        let rect = tiny_skia::Rect::from_ltrb(x_min, y_min, x_max, y_max);
        self.push_clip(rect.and_then(|rect| self.in_pixels(PathBuilder::from_rect(rect))));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        let (width, height) = (self.pixmap.width() as f32, self.pixmap.height() as f32);
        if self.spend()
            && let Some(shader) = self.shader(brush)
            && let Some(all) = tiny_skia::Rect::from_xywh(0.0, 0.0, width, height)
        {
            let paint = Paint { shader, anti_alias: false, ..Paint::default() };
            self.pixmap.fill_rect(all, &paint, Transform::identity(), self.clips.last());
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        if self.spend()
            && let Some(layer) = Pixmap::new(self.pixmap.width(), self.pixmap.height())
        {
            self.layers_below.push((std::mem::replace(&mut self.pixmap, layer), mode));
        }
    }

    fn pop_layer(&mut self) {
        let Some((below, mode)) = self.layers_below.pop() else { return };
        let layer = std::mem::replace(&mut self.pixmap, below);
        let paint = PixmapPaint { blend_mode: blend_mode(mode), ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
    }
}

fn spread(extend: Extend) -> SpreadMode {
    match extend {
        Extend::Repeat => SpreadMode::Repeat,
        Extend::Reflect => SpreadMode::Reflect,
        _ => SpreadMode::Pad,
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    use BlendMode::*;
    /// In the order of the table's numbers.
    #[rustfmt::skip]
    const MODES: [BlendMode; 28] = [
        Clear, Source, Destination, SourceOver, DestinationOver, SourceIn, DestinationIn, SourceOut,
        DestinationOut, SourceAtop, DestinationAtop, Xor, Plus, Screen, Overlay, Darken, Lighten,
        ColorDodge, ColorBurn, HardLight, SoftLight, Difference, Exclusion, Multiply, Hue, Saturation,
        Color, Luminosity,
    ];
    MODES.get(mode as usize).copied().unwrap_or(SourceOver)
}
