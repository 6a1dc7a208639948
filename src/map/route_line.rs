use crate::color::Color;
use crate::geom::{Rect, Vec2};
use crate::paint::{Painter, Path};
use crate::scene::Kind;

/// The kind that draws a route as a line of dots, with a larger one at its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct RouteLine {
    /// The points that it runs through. Dots are counted from the last, so they stay in place as the
    /// start is walked away.
    pub points: Vec<Vec2>,
    /// The colour of the dots.
    pub color: Color,
    /// The radius of the dots. They lie six times this apart.
    pub radius: f32,
}

impl RouteLine {
    /// A line with no points yet. Give it those of a [`Route`](super::Route).
    pub fn new(color: Color, radius: f32) -> Self {
        Self { points: Vec::new(), color, radius }
    }
}

impl Kind for RouteLine {
    fn bounds(&self) -> Rect {
        self.points
            .iter()
            .map(|&point| Rect::from_center(point, Vec2::splat(self.radius * 4.0)))
            .reduce(Rect::union)
            .unwrap_or_default()
    }

    fn draw(&self, painter: &mut Painter) {
        let (spacing, visible) =
            ((self.radius * 6.0).max(1.0), painter.visible_rect().expanded(self.radius * 2.0));
        let (mut ahead, mut radius) = (0.0, self.radius * 2.0);
        for leg in self.points.windows(2).rev() {
            let length = leg[0].distance(leg[1]);
            let count = ((length - ahead) / spacing).ceil().clamp(0.0, 1e5);
            for dot in (0..count as u32)
                .map(|index| leg[1].move_towards(leg[0], ahead + index as f32 * spacing))
            {
                if visible.contains(dot) {
                    painter.fill(&Path::circle(dot, radius), self.color);
                }
                radius = self.radius;
            }
            ahead += count * spacing - length;
        }
    }

    fn contains(&self, _: Vec2) -> bool {
        false
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
