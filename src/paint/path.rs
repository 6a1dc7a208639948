use std::rc::Rc;

use kurbo::{BezPath, ParamCurveNearest, Point, Shape};

use crate::geom::{Rect, Vec2, vec2};

/// How closely curves follow a true circle, as a share of its radius.
const ROUNDNESS: f64 = 1e-4;

/// A vector outline of lines and curves, to fill or stroke. Cloning is cheap.
///
/// A part that winds the other way than the one around it is a hole.
///
/// ```
/// # use proscenium::prelude::*;
/// let leaf = Path::new()
///     .move_to((0.0, 0.0))
///     .quad_to((20.0, -20.0), (40.0, 0.0))
///     .quad_to((20.0, 20.0), (0.0, 0.0))
///     .close();
/// assert!(leaf.contains((20.0, 5.0)));
///
/// let entity = Entity::new(Shape::new(leaf).fill(Color::hex(0x4caf50)));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Path(pub(crate) Rc<BezPath>);

fn point(point: impl Into<Vec2>) -> Point {
    let point = point.into();
    Point::new(point.x.into(), point.y.into())
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// A rectangle.
    pub fn rect(rect: Rect) -> Self {
        Self::polygon([
            rect.min,
            vec2(rect.max.x, rect.min.y),
            rect.max,
            vec2(rect.min.x, rect.max.y),
        ])
    }

    /// A rectangle with round corners.
    pub fn rounded_rect(rect: Rect, radius: f32) -> Self {
        if radius > 0.0 && rect.size().is_finite() && !rect.is_empty() {
            let radius = f64::from(radius.min(rect.size().min_element() / 2.0));
            let shape = kurbo::RoundedRect::from_points(point(rect.min), point(rect.max), radius);
            return Self(Rc::new(shape.to_path(radius * ROUNDNESS)));
        }
        Self::rect(rect)
    }

    /// A circle.
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::ellipse(center, Vec2::splat(radius))
    }

    /// An upright ellipse.
    pub fn ellipse(center: impl Into<Vec2>, radii: impl Into<Vec2>) -> Self {
        let (center, radii) = (point(center), point(radii));
        let stretch = kurbo::Affine::new([radii.x, 0.0, 0.0, radii.y, center.x, center.y]);
        Self(Rc::new(stretch * kurbo::Circle::new(Point::ZERO, 1.0).to_path(ROUNDNESS)))
    }

    /// Straight lines through the points.
    pub fn polyline(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        points.into_iter().fold(Self::new(), Self::line_to)
    }

    /// Straight lines through the points and back to the first.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::polyline(points).close()
    }

    /// Starts a new part.
    pub fn move_to(mut self, to: impl Into<Vec2>) -> Self {
        Rc::make_mut(&mut self.0).move_to(point(to));
        self
    }

    /// Adds a straight line.
    pub fn line_to(self, to: impl Into<Vec2>) -> Self {
        self.extend(to.into(), BezPath::line_to)
    }

    /// Adds a quadratic curve.
    pub fn quad_to(self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.extend(to.into(), |path, to| path.quad_to(point(control), to))
    }

    /// Adds a cubic curve.
    pub fn cubic_to(
        self,
        first: impl Into<Vec2>,
        second: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Self {
        self.extend(to.into(), |path, to| path.curve_to(point(first), point(second), to))
    }

    /// Joins the end of this part to its start.
    pub fn close(mut self) -> Self {
        if !self.0.elements().is_empty() {
            Rc::make_mut(&mut self.0).close_path();
        }
        self
    }

    /// A segment with nothing before it only starts the path.
    fn extend(mut self, to: Vec2, add: impl FnOnce(&mut BezPath, Point)) -> Self {
        if self.0.elements().is_empty() {
            return self.move_to(to);
        }
        add(Rc::make_mut(&mut self.0), point(to));
        self
    }

    /// Points along it, with straight lines between them that follow its curves closely.
    pub fn points(&self) -> Vec<Vec2> {
        let mut points = Vec::new();
        if self.0.is_finite() {
            let tolerance = (self.0.bounding_box().size().max_side() * ROUNDNESS).max(0.1);
            kurbo::flatten(&*self.0, tolerance, |step| {
                points.extend(step.end_point().or(self.0.elements()[0].end_point()))
            });
        }
        points.into_iter().map(|Point { x, y }| vec2(x as f32, y as f32)).collect()
    }

    /// The smallest rectangle around it.
    pub fn bounds(&self) -> Rect {
        let kurbo::Rect { x0, y0, x1, y1 } = self.0.bounding_box();
        Rect { min: vec2(x0 as f32, y0 as f32), max: vec2(x1 as f32, y1 as f32) }
    }

    /// Whether filling it would cover the point.
    pub fn contains(&self, at: impl Into<Vec2>) -> bool {
        let at = point(at);
        // A fill closes every part, but `winding` takes the path as it is.
        let parts = self.0.elements().chunk_by(|_, next| !matches!(next, kurbo::PathEl::MoveTo(_)));
        let closed = parts.map(|part| part.iter().copied().chain([kurbo::PathEl::ClosePath]));
        closed.map(|part| part.collect::<BezPath>().winding(at)).sum::<i32>() != 0
    }

    /// How far the point is from the outline.
    pub fn distance_to(&self, at: impl Into<Vec2>) -> f32 {
        let at = point(at);
        let squares = self.0.segments().map(|segment| segment.nearest(at, 1e-3).distance_sq);
        squares.fold(f64::INFINITY, f64::min).sqrt() as f32
    }
}
