//! Convex paths of one colour as batched quads, for layers with many paths.
//!
//! femtovg works every path out again in each frame, and makes a draw call of it. It has no way to
//! keep the result or to hand it over, so the commonest paths are cut into quads here instead. As in
//! femtovg, an edge fades over one device pixel.

use kurbo::PathEl;

use super::recording::{Corner, Ink, Quad, QuadStyle, Reads};
use super::{LineJoin, Paint, Painter, Path, Stroke};
use crate::assets::Sampling;
use crate::color::Color;
use crate::geom::{Affine2, Vec2, vec2};

/// How far a curve's polygon may lie from it, in device pixels.
const TOLERANCE: f64 = 0.08;
const MAX_CORNERS: usize = 256;
/// In device pixels.
const MAX_SIDE: f32 = 1e4;
/// Points nearer than this are one, in device pixels.
const SAME_POINT: f32 = 0.01;
/// A sharper corner would grow a spike. This is the length of its miter, as a share of the width.
const MAX_MITER: f32 = 2.4;
/// A corner with a shorter miter than this is a bend of a curve, where joins make no difference.
const SMOOTH_MITER: f32 = 1.05;

/// A convex polygon in device pixels. Each corner has the step that moves both its sides out by one.
#[derive(Default)]
pub(crate) struct Outline(Vec<(Vec2, Vec2)>);

impl Outline {
    /// Returns whether the path is one convex loop. A fill closes a loop by itself, and a stroke not.
    fn trace(&mut self, path: &Path, to_pixels: Affine2, must_close: bool) -> bool {
        let elements = path.0.elements();
        let parts = elements.iter().filter(|it| matches!(it, PathEl::MoveTo(_))).count();
        let is_closed = elements.last() == Some(&PathEl::ClosePath);
        if parts != 1 || elements.len() > MAX_CORNERS || (must_close && !is_closed) {
            return false;
        }
        // The points of a curve grow with its size, and are all made before they can be counted.
        if !path.bounds().transformed(to_pixels).size().cmplt(Vec2::splat(MAX_SIDE)).all() {
            return false;
        }
        let corners = &mut self.0;
        corners.clear();
        let transform = kurbo::Affine::new(to_pixels.to_cols_array().map(f64::from));
        kurbo::flatten(elements.iter().map(|&it| transform * it), TOLERANCE, |element| {
            if let Some(point) = element.end_point() {
                corners.push((vec2(point.x as f32, point.y as f32), Vec2::ZERO));
            }
        });
        corners.dedup_by(|next, last| next.0.distance(last.0) < SAME_POINT);
        let first = corners.first().map_or(Vec2::ZERO, |corner| corner.0);
        corners.pop_if(|last| last.0.distance(first) < SAME_POINT);
        (3..=MAX_CORNERS).contains(&corners.len()) && self.find_miters()
    }

    /// Returns whether it is convex, and has no sharp corner.
    fn find_miters(&mut self) -> bool {
        let count = self.0.len();
        let area: f32 = self.sides().map(|(from, to)| from.0.perp_dot(to.0)).sum();
        let mut turned = 0.0;
        for index in 0..count {
            let point = self.0[index].0;
            let arriving = (point - self.0[(index + count - 1) % count].0).normalize();
            let leaving = (self.0[(index + 1) % count].0 - point).normalize();
            let turn = arriving.angle_to(leaving) * area.signum();
            let miter =
                -(arriving + leaving).perp() * area.signum() / (1.0 + arriving.dot(leaving));
            if turn < -1e-3 || miter.length() > MAX_MITER || !miter.is_finite() {
                return false;
            }
            turned += turn;
            self.0[index].1 = miter;
        }
        // A star also turns only one way, but goes round twice.
        turned < std::f32::consts::TAU * 1.5
    }

    fn sides(&self) -> impl Iterator<Item = ((Vec2, Vec2), (Vec2, Vec2))> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    /// Whether every side still runs the same way when all are moved in by a distance.
    fn can_shrink(&self, distance: f32) -> bool {
        self.sides().all(|(from, to)| {
            let side = to.0 - from.0;
            side.dot(side - (to.1 - from.1) * distance) > 0.0
        })
    }

    fn is_smooth(&self) -> bool {
        self.0.iter().all(|(_, miter)| miter.length() < SMOOTH_MITER)
    }
}

/// Turns rings around an outline into quads.
struct Mesher<'a, 'b> {
    painter: &'a mut Painter<'b>,
    outline: &'a Outline,
    to_world: Affine2,
    style: QuadStyle,
    /// Of the one white pixel.
    texel: [u16; 2],
}

impl Painter<'_> {
    /// Draws a path as quads, if it is simple enough. Returns whether it did.
    pub(super) fn batch_path(&mut self, path: &Path, ink: &Ink) -> bool {
        let (Ink::Fill(brush) | Ink::Stroke(Stroke { brush, .. })) = ink;
        let (Paint::Solid(color), None) = (&brush.0, &self.clip) else { return false };
        let Some(white) = self.resources.glyphs.white().cloned() else { return false };
        let Some((page, home)) = white.bitmap.home else { return false };
        self.recording.note(Reads::SCALE);
        // Pixels are counted from the entity's origin, so that they keep their precision.
        let view = self.surface.to_pixels.matrix2;
        let to_pixels = Affine2::from_mat2(view * self.transform.matrix2);
        let to_world = Affine2::from_mat2_translation(view.inverse(), self.transform.translation);
        let axes = to_pixels.matrix2;
        let density = axes.x_axis.length().midpoint(axes.y_axis.length());

        let mut outline = std::mem::take(&mut self.resources.outline);
        let is_convex = outline.trace(path, to_pixels, matches!(ink, Ink::Stroke(_)));
        self.recording.keep(&white.bitmap);
        let color = *color * self.tint;
        let style = QuadStyle::new(page, Sampling::Linear, self.blend);
        let mut mesher =
            Mesher { painter: self, outline: &outline, to_world, style, texel: home.into() };
        let is_drawn = is_convex
            && match ink {
                Ink::Fill(_) => mesher.fill(color),
                Ink::Stroke(stroke) => mesher.stroke(stroke.width * density, stroke.join, color),
            };
        self.resources.outline = outline;
        is_drawn
    }
}

impl Mesher<'_, '_> {
    fn fill(&mut self, color: Color) -> bool {
        if !self.outline.can_shrink(0.5) {
            return false;
        }
        let last = self.outline.0.len() - 1;
        for second in (1..last).step_by(2) {
            let fan = [0, second, second + 1, last.min(second + 2)];
            self.push(fan.map(|index| self.corner(self.outline.0[index], -0.5, color)));
        }
        self.band((-0.5, color), (0.5, Color::TRANSPARENT));
        true
    }

    fn stroke(&mut self, width: f32, join: LineJoin, color: Color) -> bool {
        // A line thinner than a pixel is a pixel wide, and fainter.
        let color = color.with_alpha(color.a * width.min(1.0));
        let solid = (width.max(1.0) - 1.0) / 2.0;
        let has_plain_joins = join == LineJoin::Miter || self.outline.is_smooth();
        if !has_plain_joins || !self.outline.can_shrink(solid + 1.0) {
            return false;
        }
        self.band((-solid - 1.0, Color::TRANSPARENT), (-solid, color));
        self.band((-solid, color), (solid, color));
        self.band((solid, color), (solid + 1.0, Color::TRANSPARENT));
        true
    }

    /// Fills what lies between two rings, each given by how far out it is and its colour.
    fn band(&mut self, inner: (f32, Color), outer: (f32, Color)) {
        for (from, to) in self.outline.sides() {
            let corners = [(from, inner), (from, outer), (to, outer), (to, inner)];
            self.push(corners.map(|(at, (distance, color))| self.corner(at, distance, color)));
        }
    }

    fn corner(&self, (point, miter): (Vec2, Vec2), distance: f32, color: Color) -> Corner {
        let position = self.to_world.transform_point2(point + miter * distance);
        Corner { position, texel: self.texel, color: color.premultiplied_bytes() }
    }

    fn push(&mut self, corners: [Corner; 4]) {
        let [x, y] = self.texel;
        let quad = Quad { corners, region: [x, y, x + 1, y + 1], slot: 0, extra: 0 };
        self.painter.recording.push(quad, self.style, None, None);
    }
}
