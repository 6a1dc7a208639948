//! Paths over a mask.

use std::collections::VecDeque;

use pathfinding::prelude::{astar, bfs};

use super::{Blocks, GridShape, Mask};
use crate::bits::BitSet;
use crate::geom::{IVec2, Vec2, ivec2};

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
        let (from, goal) = (from.into(), to.into());
        let mut effort = Effort::new(self, from, goal)?;
        let next = |&cell: &IVec2| self.steps(cell, effort.goes_on()).map(|(next, _)| next);
        bfs(&from, next, |&cell| cell == goal).map(|cells| self.route(cells))
    }

    /// The cheapest route, by A*.
    pub fn cheapest(&self, from: impl Into<IVec2>, to: impl Into<IVec2>) -> Option<Route> {
        let (from, goal) = (from.into(), to.into());
        let mut effort = Effort::new(self, from, goal)?;
        let factor = |cell| self.cost.as_ref().map_or(1, |cost| u64::from(cost(cell).max(1)));
        let next = |&cell: &IVec2| {
            self.steps(cell, effort.goes_on()).map(|(next, length)| (next, length * factor(next)))
        };
        astar(&from, next, |&cell| self.estimate(cell, goal), |&cell| cell == goal)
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
        goes_on: bool,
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
        steps.filter(move |&(next, _)| goes_on && self.is_open(next))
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

/// Decides when a search gives up.
///
/// A search for a goal that is walled in would cover all the rest of the map. So a long search also
/// floods outwards from the goal, which is far cheaper for each cell, and ends if that runs dry.
struct Effort<'s, 'a> {
    search: &'s Search<'a>,
    from: IVec2,
    looked_at: usize,
    /// By their place in the mask.
    flooded: BitSet,
    front: VecDeque<IVec2>,
    /// The flood has reached the start, so there is a route.
    has_met: bool,
}

impl<'s, 'a> Effort<'s, 'a> {
    /// Most searches are over by now.
    const FLOOD_AFTER: usize = 256;
    const FLOODED_PER_CELL: usize = 4;

    fn new(search: &'s Search<'a>, from: IVec2, goal: IVec2) -> Option<Self> {
        search.is_open(goal).then(|| Self {
            search,
            from,
            looked_at: 0,
            flooded: BitSet::default(),
            front: VecDeque::from([goal]),
            has_met: false,
        })
    }

    /// Whether the search may look at one more cell.
    fn goes_on(&mut self) -> bool {
        self.looked_at += 1;
        if self.looked_at > Self::FLOOD_AFTER {
            for _ in 0..Self::FLOODED_PER_CELL {
                self.flood_one();
            }
        }
        self.looked_at <= self.search.limit && (self.has_met || !self.front.is_empty())
    }

    /// A step across a corner needs the cells beside it open, so sides alone reach as much.
    fn flood_one(&mut self) {
        let Some(cell) = self.front.pop_front() else { return };
        let mask = self.search.mask;
        for next in mask.grid().neighbours(cell) {
            if next == self.from {
                self.has_met = true;
                return self.front.clear();
            }
            let Some(local) = mask.area().local(next) else { continue };
            let place = local.y as usize * mask.area().size.x as usize + local.x as usize;
            if self.search.is_open(next) && self.flooded.insert(place) {
                self.front.push_back(next);
            }
        }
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
