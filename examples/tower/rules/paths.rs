//! Ways across a floor: for a click, an instant move and the teleporter.

use pathfinding::prelude::dijkstra;
use proscenium::prelude::*;

use super::{Survey, WAYS};
use crate::data::Gift;

/// A clicked path goes round items, events and harm if it can, and through them if it must.
const DETOUR: u32 = 1000;

impl Survey<'_> {
    fn has_event(&self, trigger: &str, cell: IVec2) -> bool {
        let files = [&self.floor.events, &self.state.tower.events];
        files.iter().any(|events| events.reacts(trigger, cell, &self.state).unwrap_or(true))
    }

    /// Whether nothing at all happens on a step.
    fn is_quiet(&self, from: IVec2, to: IVec2) -> bool {
        self.is_empty(to)
            && self.ground(to).is_some_and(|ground| !ground.slippery)
            && self
                .threats(to)
                .all(|(_, threat)| matches!(threat, super::skills::Threat::Pincer(_)))
            && self.cell_damage(to) == 0
            && self.hazards(to).all(|it| it.afflicts.is_none())
            && !self.has_event("arrive", to)
            && !self.has_event("leave", from)
    }

    /// The length of the shortest quiet walk to a cell that passes a test.
    pub fn quiet_steps(&self, is_goal: impl Fn(IVec2) -> bool) -> Option<i64> {
        let onward = |&from: &IVec2| {
            let ways = WAYS
                .into_iter()
                .filter(move |it| self.can_cross(from, it.1) && self.is_quiet(from, from + it.1));
            ways.map(move |(_, way)| (from + way, 1))
        };
        dijkstra(&self.state.hero.at, onward, |&cell| is_goal(cell)).map(|(_, steps)| steps)
    }

    /// Where a step ends, after any slide.
    pub fn slide(&self, from: IVec2, way: IVec2) -> IVec2 {
        let mut at = from + way;
        while self.ground(at).is_some_and(|it| it.slippery)
            && self.can_cross(at, way)
            && self.is_open(at + way)
        {
            at += way;
        }
        at
    }

    /// The steps that reach a cell or bump into it, each with the cell that it ends on.
    pub fn path_to(&self, goal: IVec2) -> Option<Vec<(IVec2, IVec2)>> {
        let target = self.monster(goal).map_or(goal, |monster| monster.at);
        let is_goal = |cell: IVec2| self.monster(cell).map_or(cell, |monster| monster.at) == target;
        let onward = |&from: &IVec2| {
            WAYS.into_iter().filter_map(move |(_, way)| {
                let next = from + way;
                let can_bump = self.now.thing(next).is_some()
                    || self.has_actor(next)
                    || self.monster(next).is_some();
                if is_goal(next) && can_bump && !self.is_open(next) {
                    return Some((next, 1));
                }
                let end = (self.can_cross(from, way) && self.is_open(next))
                    .then(|| self.slide(from, way))?;
                let is_stairs = self.block(end).is_some_and(|block| block.stairs.is_some())
                    || self.floor.stairs.contains(&Some(end));
                let harm =
                    u32::from(self.cell_damage(end) > 0 || self.is_ambushed(end)) * DETOUR * 10;
                (is_goal(end) || !is_stairs)
                    .then(|| (end, if self.is_quiet(from, end) { 1 } else { DETOUR + harm }))
            })
        };
        let (cells, _) = dijkstra(&self.state.hero.at, onward, |&cell| is_goal(cell))?;
        Some(cells.windows(2).map(|pair| ((pair[1] - pair[0]).signum(), pair[1])).collect())
    }

    /// The text key of why the teleporter cannot be used here, if it cannot.
    pub fn why_no_flight(&self) -> Option<&'static str> {
        let stairs: Vec<_> = self.floor.stairs.iter().flatten().collect();
        let is_by_stairs = |cell: IVec2| stairs.iter().any(|at| at.manhattan_distance(cell) <= 1);
        if !self.state.hero.has(self.state.tower, Gift::Teleporter) {
            Some("refused.no_teleporter")
        } else if !self.floor.settings.teleport {
            Some("refused.sealed")
        } else if !self.state.tower.rules.teleport_anywhere
            && self.quiet_steps(is_by_stairs).is_none()
        {
            Some("refused.no_stairs")
        } else {
            None
        }
    }
}
