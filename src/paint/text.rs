//! Laid-out text as glyph quads, rasterised for the device's pixels.

use std::ops::Range;

use super::recording::Piece;
use super::{Blend, Painter};
use crate::assets::Sampling;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2, round_to_pixel, vec2};
use crate::text::glyph_cache::MAX_GLYPH_SIZE;
use crate::text::ruby::RUBY_SCALE;
use crate::text::shape::{Glyph, ICON_EMS};
use crate::text::{SpanStyle, TextLayout};

/// How much a face with no bold of its own is thickened, in ems.
const THICKENING: f32 = 0.018;
/// How far a face with no italic of its own leans: the tangent of 14 degrees.
const SLANT: f32 = 0.25;
/// Above this size in pixels, whole-pixel spacing looks even.
const MAX_SUBPIXEL_SIZE: f32 = 40.0;

/// One pass over the text: the shadow, the outline or the letters.
#[derive(Clone, Copy)]
struct TextPass {
    /// `None` for the letters, which have their own colours.
    color: Option<Color>,
    growth: f32,
    offset: Vec2,
    /// If the text is drawn apart, the opacity that has been taken out of the painter's tint.
    apart: Option<f32>,
}

/// How the glyphs of one grapheme are drawn.
#[derive(Clone, Copy)]
struct GlyphStyle<'a> {
    size: f32,
    growth: f32,
    /// Device pixels to a unit.
    density: f32,
    /// To device pixels and back, if glyphs are placed on them.
    grid: Option<&'a (Affine2, Affine2)>,
    color: Color,
    /// For a shadow or an outline.
    is_silhouette: bool,
}

impl Painter<'_> {
    /// Draws text with its top left corner at the origin.
    pub fn text(&mut self, layout: &TextLayout) {
        self.text_range(layout, 0..layout.grapheme_count());
    }

    /// Draws only some graphemes, each where it stands in the whole text.
    pub fn text_range(&mut self, layout: &TextLayout, graphemes: Range<usize>) {
        if let Some(survey) = &mut self.resources.survey {
            return survey.extend(super::survey::DrawnText::new(layout, graphemes, self.transform));
        }
        let style = layout.style();
        let apart = self.needs_a_group(layout).then_some(self.tint.a);
        let letters = TextPass { color: None, growth: 0.0, offset: Vec2::ZERO, apart };
        let growth = style.outline.map_or(0.0, |(width, _)| width);
        let passes = [
            style.shadow.map(|(offset, color)| TextPass {
                color: Some(color),
                growth,
                offset,
                apart,
            }),
            style.outline.map(|(_, color)| TextPass { color: Some(color), growth, ..letters }),
            Some(letters),
        ];
        let mut painter = self.transformed(Affine2::from_scale(Vec2::splat(layout.scale)));
        let draw = |painter: &mut Painter| {
            for pass in passes.into_iter().flatten() {
                painter.text_pass(layout, &graphemes, pass);
            }
        };
        if apart.is_some() { painter.in_a_group(draw) } else { draw(&mut painter) }
    }

    /// Outlines overlap each other and lie under the letters, which shows if any is translucent.
    fn needs_a_group(&self, layout: &TextLayout) -> bool {
        let style = layout.style();
        let Some((_, outline)) = style.outline else { return false };
        let shadow = style.shadow.map(|(_, color)| color);
        let colors = [Some(self.tint), Some(style.color), Some(outline), shadow];
        let is_translucent = |span: &SpanStyle| {
            span.opacity.is_some_and(|it| it < 1.0) || span.color.is_some_and(|it| it.a < 1.0)
        };
        colors.into_iter().flatten().any(|color| color.a < 1.0)
            || layout.text().spans.iter().any(|span| is_translucent(&span.style))
    }

    fn in_a_group(&mut self, draw: impl FnOnce(&mut Painter)) {
        let (first_piece, first_quad) = (self.recording.pieces.len(), self.recording.quads.len());
        self.recording.pieces.push(Piece::BeginGroup(Rect::ZERO));
        let mut inner = self.blended(Blend::Normal);
        inner.tint.a = 1.0;
        draw(&mut inner);

        let corners = self.recording.quads[first_quad..].iter().flat_map(|quad| &quad.corners);
        let points = corners.map(|corner| Rect { min: corner.position, max: corner.position });
        let bounds = points.reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) });
        let Some(bounds) = bounds else { return self.recording.pieces.truncate(first_piece) };
        self.recording.pieces[first_piece] = Piece::BeginGroup(bounds);
        self.recording.pieces.push(Piece::EndGroup(self.blend));
    }

    /// The colour to draw with. In a group, its opacity is set apart from it.
    fn ink(&mut self, color: Color, pass: TextPass) -> Color {
        let Some(opacity) = pass.apart else { return color };
        let opacity = Piece::Opacity((opacity * color.a).clamp(0.0, 1.0));
        let is_setting = |piece: &&Piece| matches!(piece, Piece::Opacity(_) | Piece::BeginGroup(_));
        if self.recording.pieces.iter().rfind(is_setting) != Some(&opacity) {
            self.recording.pieces.push(opacity);
        }
        color.with_alpha(1.0)
    }

    fn text_pass(&mut self, layout: &TextLayout, graphemes: &Range<usize>, pass: TextPass) {
        let (shaped, style) = (&layout.shaped, layout.style());
        let visible = self.visible_rect().expanded(layout.overhang());
        let grid = self.pixel_grid().map(|grid| (grid, grid.inverse()));
        let density = self.pixels_per_unit();
        let first = layout.lines.partition_point(|line| {
            line.bottom < visible.min.y || line.clusters.end <= graphemes.start
        });
        let lines = layout.lines[first..].iter();
        for line in lines.take_while(|l| l.top < visible.max.y && l.clusters.start < graphemes.end)
        {
            let mut shift = 0.0;
            // Centring can start a line between pixels, which would blur a pixel font.
            if self.surface.sampling == Sampling::Nearest {
                shift = self.snap((line.left + pass.offset.x, 0.0)).x - pass.offset.x - line.left;
            }
            for (index, edges) in layout.edges(line).take_while(|(index, _)| *index < graphemes.end)
            {
                let (left, cluster) = (edges.start + shift, &shaped.clusters[index]);
                if index < graphemes.start || edges.end < visible.min.x || left > visible.max.x {
                    continue;
                }
                let (span, size) = (shaped.span(index), shaped.size(index));
                let motion = self.motion(&span.style, index) * size / 10.0;
                let pen = vec2(left, line.baseline) + motion + pass.offset;
                let fade = Color::WHITE.with_alpha(span.style.opacity.unwrap_or(1.0));
                if let (Some(icon), None) = (&span.icon, pass.color) {
                    let center = pen + vec2(cluster.advance / 2.0, -0.35 * size);
                    let rect = Rect::from_center(center, (cluster.advance, size * ICON_EMS));
                    let rect = Rect { min: self.snap(rect.min), max: self.snap(rect.max) };
                    let fade = self.ink(fade, pass);
                    self.tinted(fade).image(icon, rect);
                }
                let color = pass.color.or(span.style.color).unwrap_or(style.color);
                let color = self.ink(color * fade, pass);
                let grid = grid.as_ref().filter(|_| motion == Vec2::ZERO);
                let glyph_style = GlyphStyle {
                    size,
                    growth: pass.growth,
                    density,
                    grid,
                    color,
                    is_silhouette: pass.color.is_some(),
                };
                shaped.glyphs(index).iter().for_each(|glyph| self.glyph(glyph, pen, glyph_style));
            }
        }
    }

    #[inline]
    fn glyph(
        &mut self,
        glyph: &Glyph,
        pen: Vec2,
        GlyphStyle { size, growth, density, grid, color, is_silhouette }: GlyphStyle,
    ) {
        let size = if glyph.is_ruby { size * RUBY_SCALE } else { size };
        let is_picture = glyph.face.has_pictures();
        let grid = grid.filter(|_| size * density <= MAX_GLYPH_SIZE);
        let density = density.min(MAX_GLYPH_SIZE / size);
        let pixels = size * density;
        if pixels.is_nan() || pixels < 0.5 {
            return;
        }
        let (mut origin, mut fraction) = (pen + glyph.offset, 0.0);
        if let Some((grid, inverse)) = grid {
            let exact = grid.transform_point2(origin);
            let mut whole = round_to_pixel(exact);
            if pixels <= MAX_SUBPIXEL_SIZE && !is_picture {
                // A sixth of a pixel rounds to the nearest third.
                let x = exact.x + 1.0 / 6.0 + 1e-3;
                // Without SSE 4.1, `floor` is a call into libm.
                let left = whole.x - f32::from(u8::from(x < whole.x));
                whole.x = left;
                fraction = x - left;
            }
            origin = inverse.transform_point2(whole);
        }
        let thickening = if glyph.thicken && !is_picture { THICKENING * size } else { 0.0 };
        let growth = (growth + thickening) * density;
        let cached = self.resources.glyphs.get(
            &glyph.face,
            glyph.id,
            pixels,
            growth,
            fraction,
            is_silhouette,
        );
        let Some(cached) = cached else { return };
        let rect = Rect { min: cached.rect.min / density, max: cached.rect.max / density };
        let mut painter =
            self.tinted(if cached.is_color { Color::WHITE.with_alpha(color.a) } else { color });
        if !(glyph.slant || (glyph.thicken && is_picture)) {
            return painter.image(&cached.image, rect.translated(origin));
        }

        let lean = if glyph.slant { -SLANT } else { 0.0 };
        let mut painter = painter.transformed(Affine2::from_cols(Vec2::X, vec2(lean, 1.0), origin));
        painter.image(&cached.image, rect);
        // A bitmap font is made bold by drawing it again, a whole number of pixels on.
        if glyph.thicken && is_picture {
            let step =
                (pixels * 2.0 * THICKENING).max(pixels / glyph.face.units_per_em).round().max(1.0);
            painter.image(&cached.image, rect.translated((step / density, 0.0)));
        }
    }

    /// How far wave and shake move a grapheme now, in tenths of its size.
    #[inline]
    fn motion(&mut self, style: &SpanStyle, grapheme: usize) -> Vec2 {
        if style.wave == 0.0 && style.shake == 0.0 {
            return Vec2::ZERO;
        }
        let (time, place) = (self.time().as_secs_f64(), grapheme as f64);
        let wave = (time * 7.0 - place * 0.7).sin() as f32;
        let jolt = (time * 24.0).floor() + place * 17.0;
        let shake = vec2((jolt * 12.99).sin() as f32, (jolt * 78.23).sin() as f32);
        Vec2::Y * wave * style.wave + shake * style.shake / 2.0
    }
}
