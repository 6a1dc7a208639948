use crate::color::Color;
use crate::geom::{Rect, Vec2, vec2};
use crate::paint::{Brush, Painter, Path, Stroke};

const TAIL_HALF_WIDTH: f32 = 9.0;
/// How far along its tangents a cubic curve's handles lie, to follow a quarter circle.
const ARC_HANDLE: f32 = 0.5523;

/// A skin drawn with paths: a rounded rectangle with a fill, a border and a shadow.
#[derive(Clone, Debug)]
#[must_use]
pub struct VectorSkin {
    top: Color,
    bottom: Color,
    radius: f32,
    border: Option<(f32, Color)>,
    shadow: Option<(f32, Color)>,
}

impl VectorSkin {
    /// One colour, with round corners.
    pub fn new(fill: Color) -> Self {
        Self { top: fill, bottom: fill, radius: 10.0, border: None, shadow: None }
    }

    /// Fades the fill to another colour at the bottom.
    pub fn gradient_to(self, bottom: Color) -> Self {
        Self { bottom, ..self }
    }

    /// Sets the radius of the corners.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Adds a border, inside the edge.
    pub fn border(self, width: f32, color: Color) -> Self {
        Self { border: Some((width, color)), ..self }
    }

    /// Adds a shadow that fades over the width `blur`.
    pub fn shadow(self, blur: f32, color: Color) -> Self {
        Self { shadow: Some((blur, color)), ..self }
    }

    pub(super) fn overhang(&self) -> f32 {
        self.shadow.map_or(0.0, |(blur, _)| blur)
    }

    pub(super) fn draw(&self, painter: &mut Painter, rect: Rect, tip: Option<Vec2>) {
        if let Some((blur, color)) = self.shadow {
            let cast = rect.translated((0.0, blur / 3.0));
            painter.fill(
                &Path::rect(cast.expanded(blur / 2.0)),
                Brush::soft_rect(cast, self.radius, blur, color),
            );
        }
        let half_border = self.border.map_or(0.0, |(width, _)| width / 2.0);
        let path = outline(rect.expanded(-half_border), self.radius - half_border, tip);
        painter.fill(
            &path,
            Brush::linear(
                rect.min,
                (rect.min.x, rect.max.y),
                [(0.0, self.top), (1.0, self.bottom)],
            ),
        );
        if let Some((width, color)) = self.border {
            painter.stroke(&path, &Stroke::new(width, color));
        }
    }
}

/// The corners of a tail on the top or bottom edge, in clockwise order around the window.
fn tail(rect: Rect, corner: f32, tip: Vec2) -> [Vec2; 3] {
    let room = (rect.size().x / 2.0 - corner - TAIL_HALF_WIDTH).max(0.0);
    let x = rect.center().x + (tip.x - rect.center().x).max(-room).min(room);
    let (y, way) = if tip.y < rect.center().y { (rect.min.y, 1.0) } else { (rect.max.y, -1.0) };
    [vec2(x - way * TAIL_HALF_WIDTH, y), tip, vec2(x + way * TAIL_HALF_WIDTH, y)]
}

/// One path round the window and its tail, so that no border runs between them.
fn outline(rect: Rect, radius: f32, tip: Option<Vec2>) -> Path {
    let Some(tip) = tip else { return Path::rounded_rect(rect, radius) };
    let radius = radius.min(rect.size().min_element() / 2.0).max(0.0);
    let tail_side = if tip.y < rect.center().y { 0 } else { 2 };
    let corners =
        [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)].map(|corner| rect.point_at(corner));
    let mut path = Path::new().move_to(rect.min + Vec2::X * radius);
    for (side, (corner, along)) in
        corners.into_iter().zip([Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]).enumerate()
    {
        if side == tail_side {
            path = tail(rect, radius, tip).into_iter().fold(path, Path::line_to);
        }
        let (start, end) = (corner - along * radius, corner + along.perp() * radius);
        path = path.line_to(start).cubic_to(
            start.lerp(corner, ARC_HANDLE),
            end.lerp(corner, ARC_HANDLE),
            end,
        );
    }
    path.close()
}

/// A tail for a skin made of pictures, to be drawn under it.
pub(super) fn draw_loose_tail(
    painter: &mut Painter,
    rect: Rect,
    tip: Vec2,
    [outer, inner]: [Color; 2],
) {
    let path = Path::polygon(tail(rect.expanded(-2.0), TAIL_HALF_WIDTH, tip));
    painter.fill(&path, inner);
    painter.stroke(&path, &Stroke::new(2.0, outer));
}
