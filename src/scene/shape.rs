use super::Kind;
use crate::geom::{Rect, Vec2};
use crate::paint::{Blend, Brush, Painter, Path, Stroke};

/// The kind that fills and strokes a vector path. Pointers hit only what it covers.
///
/// ```
/// # use proscenium::prelude::*;
/// # let mut scene = Scene::new();
/// let circle = Path::circle((0.0, 0.0), 12.0);
/// let outline = Stroke::new(2.0, Color::BLACK);
/// let coin = Shape::new(circle).fill(Color::hex(0xfbcf4f)).stroke(outline);
/// scene.add(Entity::new(coin).at((80.0, 60.0)));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Shape {
    /// The outline.
    pub path: Path,
    /// What the inside is painted with.
    pub fill: Option<Brush>,
    /// The line around it, drawn over the fill.
    pub stroke: Option<Stroke>,
    /// How it combines with what is behind it.
    pub blend: Blend,
}

impl Shape {
    /// A shape that shows nothing until it is given a fill or a stroke.
    pub fn new(path: Path) -> Self {
        Self { path, fill: None, stroke: None, blend: Blend::Normal }
    }

    /// Sets the fill.
    pub fn fill(self, brush: impl Into<Brush>) -> Self {
        Self { fill: Some(brush.into()), ..self }
    }

    /// Sets the stroke.
    pub fn stroke(self, stroke: Stroke) -> Self {
        Self { stroke: Some(stroke), ..self }
    }

    /// Sets the blend mode.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    fn half_width(&self) -> f32 {
        self.stroke.as_ref().map_or(0.0, |stroke| stroke.width.max(0.0) / 2.0)
    }
}

impl Kind for Shape {
    fn bounds(&self) -> Rect {
        self.path.bounds().expanded(self.half_width())
    }

    fn draw(&self, painter: &mut Painter) {
        let mut painter = painter.blended(self.blend);
        if let Some(brush) = &self.fill {
            painter.fill(&self.path, brush.clone());
        }
        if let Some(stroke) = &self.stroke {
            painter.stroke(&self.path, stroke);
        }
    }

    fn contains(&self, point: Vec2) -> bool {
        (self.fill.is_some() && self.path.contains(point))
            || (self.stroke.is_some() && self.path.distance_to(point) <= self.half_width())
    }

    fn overhang(&self) -> f32 {
        self.half_width() * Stroke::MITER_LIMIT
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
