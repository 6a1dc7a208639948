//! Rasterises one glyph's outline, for the fonts that fontdue cannot take.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use skrifa::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use skrifa::{Font, GlyphId};

use super::is_sane;
use crate::geom::{Vec2, vec2};
use crate::text::coverage::{Coverage, PHASES};

/// In font units, with y up.
pub(super) fn elements(font: &Font, glyph: GlyphId) -> Option<Vec<PathElement>> {
    let mut elements = Vec::new();
    let outline = font.outline_glyphs().get(glyph)?;
    outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut elements).ok()?;
    Some(elements)
}

pub(super) fn rasterize(font: &Font, glyph: GlyphId, size: f32, phase: u8) -> Option<Coverage> {
    let elements = elements(font, glyph)?;
    let scale = vec2(size, -size) / f32::from(font.units_per_em());
    let shift = vec2(f32::from(phase) / f32::from(PHASES), 0.0);
    let points = || elements.iter().flat_map(points_of).map(|point| point * scale + shift);
    let min = points().reduce(Vec2::min)?.floor();
    let extent = points().reduce(Vec2::max)?.ceil() - min;
    if !is_sane(extent, size) {
        return None;
    }

    let mut rasterizer = Rasterizer::new(extent.x as usize, extent.y as usize);
    let to_pixels = |at: Vec2| Point::from((at * scale + shift - min).to_array());
    let mut start = point(0.0, 0.0);
    let mut pen = start;
    for element in &elements {
        let points: smallvec::SmallVec<[Point; 3]> = points_of(element).map(to_pixels).collect();
        match (element, points.as_slice()) {
            (PathElement::MoveTo { .. }, &[to]) => start = to,
            (_, &[to]) => rasterizer.draw_line(pen, to),
            (_, &[control, to]) => rasterizer.draw_quad(pen, control, to),
            (_, &[first, second, to]) => rasterizer.draw_cubic(pen, first, second, to),
            _ => rasterizer.draw_line(pen, start),
        }
        pen = points.last().copied().unwrap_or(start);
    }
    let mut coverage = Coverage::blank(min.as_ivec2(), extent.as_uvec2());
    rasterizer.for_each_pixel_2d(|x, y, amount| coverage.raise(x, y, (amount * 255.0) as u8));
    Some(coverage)
}

/// Its control points, and then its end.
fn points_of(element: &PathElement) -> impl Iterator<Item = Vec2> {
    let (points, count) = match *element {
        PathElement::MoveTo { x, y } | PathElement::LineTo { x, y } => ([vec2(x, y); 3], 1),
        PathElement::QuadTo { cx0, cy0, x, y } => ([vec2(cx0, cy0), vec2(x, y), Vec2::ZERO], 2),
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
            ([vec2(cx0, cy0), vec2(cx1, cy1), vec2(x, y)], 3)
        }
        PathElement::Close => ([Vec2::ZERO; 3], 0),
    };
    points.into_iter().take(count)
}
