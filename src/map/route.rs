//! Paths over a mask.

use pathfinding::prelude::{astar, bfs};

use super::{Blocks, GridShape, Mask};
use crate::color::Color;
use crate::geom::{IVec2, Rect, Vec2, ivec2};
use crate::paint::{Painter, Path};
use crate::scene::Kind;

/// The cost of a straight step and of a diagonal one.
const STRAIGHT: u64 = 100;
const DIAGONAL: u64 = 141;

/// A way to look for routes over a mask. See [`Mask::search`].
#[must_use]
pub struct Search<'a> {
    mask: &'a Mask,
    who: Blocks,
    diagonals: bool,
    limit: usize,
    cost: Option<Box<dyn Fn(IVec2) -> u32 + 'a>>,
}

impl Mask {
    /// Starts a search for `who`, between cells that share a side.
    pub fn search(&self, who: Blocks) -> Search<'_> {
        Search { mask: self, who, diagonals: false, limit: 1 << 20, cost: None }
    }
}

impl<'a> Search<'a> {
    /// Also steps across corners, where both cells beside the corner are open.
    pub fn diagonals(self) -> Self {
        Self { diagonals: !matches!(self.mask.grid().shape, GridShape::Hexagonal { .. }), ..self }
    }

    /// Sets how much it costs to enter each cell, as a multiple of the usual, from 1.
    pub fn cost(self, cost: impl Fn(IVec2) -> u32 + 'a) -> Self {
        Self { cost: Some(Box::new(cost)), ..self }
    }

    /// Gives up after looking at this many cells. The default is 1,048,576.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// The route with the fewest steps, by breadth-first search. Costs are ignored.
    pub fn fewest_steps(&self, from: impl Into<IVec2>, to: impl Into<IVec2>) -> Option<Route> {
        let (goal, mut budget) = (Some(to.into()).filter(|&goal| self.is_open(goal))?, self.limit);
        let next = |&cell: &IVec2| self.steps(cell, &mut budget).map(|(next, _)| next);
        bfs(&from.into(), next, |&cell| cell == goal).map(|cells| self.route(cells))
    }

    /// The cheapest route, by A*.
    pub fn cheapest(&self, from: impl Into<IVec2>, to: impl Into<IVec2>) -> Option<Route> {
        let (goal, mut budget) = (Some(to.into()).filter(|&goal| self.is_open(goal))?, self.limit);
        let factor = |cell| self.cost.as_ref().map_or(1, |cost| u64::from(cost(cell).max(1)));
        let next = |&cell: &IVec2| {
            self.steps(cell, &mut budget).map(|(next, length)| (next, length * factor(next)))
        };
        astar(&from.into(), next, |&cell| self.estimate(cell, goal), |&cell| cell == goal)
            .map(|(cells, _)| self.route(cells))
    }

    /// The cheapest route between two points of the map, pulled straight wherever the line is clear.
    /// Pulling takes no account of costs.
    pub fn between(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Route> {
        let (from, to, grid) = (from.into(), to.into(), self.mask.grid());
        let Route { cells, points } = self.cheapest(grid.cell_at(from), grid.cell_at(to))?;
        let (mut pulled, mut last) = (vec![from], from);
        for point in points.into_iter().chain([to]) {
            let corner = pulled[pulled.len() - 1];
            if last != corner && !self.mask.is_clear(corner, point, self.who) {
                pulled.push(last);
            }
            last = point;
        }
        pulled.push(to);
        Some(Route { cells, points: pulled })
    }

    fn is_open(&self, cell: IVec2) -> bool {
        self.mask.area().contains(cell) && !self.mask.get(cell).intersects(self.who)
    }

    fn steps(
        &self,
        cell: IVec2,
        budget: &mut usize,
    ) -> impl Iterator<Item = (IVec2, u64)> + use<'_, 'a> {
        let grid = self.mask.grid();
        let corners = [ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)].into_iter().filter(
            move |&step| {
                self.diagonals
                    && IVec2::AXES
                        .into_iter()
                        .all(|axis| self.is_open(grid.beside(cell, step * axis)))
            },
        );
        let steps = grid
            .neighbours(cell)
            .map(|next| (next, STRAIGHT))
            .chain(corners.map(move |step| (grid.beside(cell, step), DIAGONAL)));
        let is_spent = *budget == 0;
        *budget = budget.saturating_sub(1);
        steps.filter(move |&(next, _)| !is_spent && self.is_open(next))
    }

    /// Never more than the true cost, so that the route found is the cheapest.
    fn estimate(&self, cell: IVec2, goal: IVec2) -> u64 {
        let gap = (cell.as_i64vec2() - goal.as_i64vec2()).abs().as_u64vec2();
        match self.mask.grid().shape {
            GridShape::Orthogonal | GridShape::Isometric if self.diagonals => {
                gap.max_element() * STRAIGHT + gap.min_element() * (DIAGONAL - STRAIGHT)
            }
            GridShape::Orthogonal | GridShape::Isometric => gap.element_sum() * STRAIGHT,
            // On a staggered grid, a diagonal step crosses two rows.
            _ => gap.max_element() * if self.diagonals { DIAGONAL / 2 } else { STRAIGHT },
        }
    }

    fn route(&self, cells: Vec<IVec2>) -> Route {
        Route { points: cells.iter().map(|&cell| self.mask.grid().center(cell)).collect(), cells }
    }
}

/// A way across a mask, with both of its ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    cells: Vec<IVec2>,
    points: Vec<Vec2>,
}

impl Route {
    /// The cells of the mask that it was found through.
    pub fn cells(&self) -> &[IVec2] {
        &self.cells
    }

    /// The points of the map to walk through.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }
}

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
    /// A line with no points yet. Give it those of a [`Route`].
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
