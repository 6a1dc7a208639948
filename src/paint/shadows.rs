use std::rc::Rc;

use crate::geom::{Affine2, Rect, Vec2};

/// Edges are looked up by the bounds of runs of this many.
const RUN: usize = 32;

#[derive(Clone, Debug)]
struct Run {
    bounds: Rect,
    /// Clockwise around what blocks the light.
    edges: Vec<[Vec2; 2]>,
}

/// What blocks a [`Light`](crate::scene::Light), in the world's coordinates. Cloning is cheap.
///
/// A shape is lit itself, and its shadow begins behind it. For a map's walls, see
/// [`Mask::shadows`](crate::map::Mask::shadows).
#[derive(Clone, Debug, Default)]
pub struct Shadows(Option<Rc<Vec<Run>>>);

impl Shadows {
    /// Nothing blocks the light.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a polygon, convex or not.
    pub fn add_polygon(&mut self, corners: impl IntoIterator<Item: Into<Vec2>>) {
        let corners: Vec<Vec2> = corners.into_iter().map(Into::into).collect();
        let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
        let is_clockwise = edges().map(|(from, to)| from.perp_dot(*to)).sum::<f32>() >= 0.0;
        edges().for_each(|(&a, &b)| self.add_edge(if is_clockwise { [a, b] } else { [b, a] }));
    }

    pub(crate) fn add_edge(&mut self, edge @ [from, to]: [Vec2; 2]) {
        let bounds = Rect { min: from.min(to), max: from.max(to) }.expanded(0.5);
        let runs = Rc::make_mut(self.0.get_or_insert_default());
        match runs.last_mut().filter(|run| run.edges.len() < RUN) {
            Some(run) => {
                run.bounds = run.bounds.union(bounds);
                run.edges.push(edge);
            }
            None => runs.push(Run { bounds, edges: vec![edge] }),
        }
    }

    /// The edges within a light's bounds that face away from it, in its own coordinates.
    pub(super) fn edges_around(&self, light: Affine2, bounds: Rect) -> Vec<[Vec2; 2]> {
        let (area, origin, to_light) =
            (bounds.transformed(light), light.translation, light.inverse());
        let runs = self.0.iter().flat_map(|runs| runs.iter()).filter(|it| it.bounds.overlaps(area));
        let edges = runs.flat_map(|run| &run.edges).filter(|[from, to]| {
            let around = Rect { min: from.min(*to), max: from.max(*to) }.expanded(0.5);
            around.overlaps(area) && (from - origin).perp_dot(to - origin) > 0.0
        });
        edges.map(|edge| edge.map(|point| to_light.transform_point2(point))).collect()
    }
}

/// Two are equal when one is an unchanged clone of the other.
impl PartialEq for Shadows {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }
}
