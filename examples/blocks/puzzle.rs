//! The rules: what a step or a shift of the boundary moves, and how to take it back.

use std::collections::BTreeSet;

use proscenium::history::Action;
use proscenium::map::{Clusters, Content, Member, Outline};
use proscenium::prelude::*;

use crate::kinds::{self, BlockKind};

pub struct Puzzle {
    pub blocks: Clusters<&'static str>,
    /// In step with the blocks' indices.
    pub kinds: Vec<(Member, BlockKind)>,
    pub player: IVec2,
    /// The first and the last cell that anything may be on.
    pub boundary: [IVec2; 2],
    pub shifts_left: u32,
    whole: [IVec2; 2],
    walls: BTreeSet<[i32; 2]>,
    goals: Vec<(IVec2, BlockKind)>,
}

/// One turn. Moving the blocks back is all that it takes to split what it merged.
pub struct Turn {
    way: IVec2,
    pushed: Vec<Member>,
    /// The side of the boundary that moves, as the way that it faces; with none, the player moves.
    edge: Option<IVec2>,
}

fn tiles<'a>(map: &'a Map, layer: &str) -> impl Iterator<Item = (IVec2, &'a str)> {
    let layer = map
        .layer(layer)
        .and_then(|it| if let Content::Tiles(tiles) = &it.content { Some(tiles) } else { None });
    map.area.cells().filter_map(move |cell| Some((cell, layer?.get(cell)?.art.id())))
}

impl Puzzle {
    pub fn new(map: &Map) -> Result<Self> {
        if tiles(map, "ground").next().is_none() {
            return Err(Error::other("a level needs tiles on a layer named `ground`"));
        }
        let (mut blocks, mut kinds, mut players) = (Clusters::new(), Vec::new(), Vec::new());
        for (cell, id) in tiles(map, "things") {
            if id.starts_with("player") {
                players.push(cell);
            } else {
                let kind = kinds::named(id)?;
                kinds.push((blocks.add(cell, kind.jelly.map(|_| kind.name))?, kind));
            }
        }
        let goals = tiles(map, "goals")
            .map(|(cell, id)| Ok((cell, kinds::named(id.trim_end_matches("_goal"))?)));
        let (goals, whole) = (
            goals.collect::<Result<Vec<_>>>()?,
            [map.area.first, map.area.first + map.area.size.as_ivec2() - 1],
        );
        let ([player], false) = (&players[..], goals.is_empty()) else {
            return Err(Error::other(
                "a level needs one `player` on its layer `things`, and something on `goals`",
            ));
        };
        let fence = map.regions().into_iter().find_map(|region| match region.outline {
            Outline::Polygon(corners) if region.kind == "boundary" => {
                let lines =
                    corners.iter().map(|corner| (corner / map.grid.tile).round().as_ivec2());
                Some([
                    lines.clone().reduce(IVec2::min)?.max(whole[0]),
                    (lines.reduce(IVec2::max)? - 1).min(whole[1]),
                ])
            }
            _ => None,
        });
        let walls = tiles(map, "ground")
            .filter(|(_, id)| *id == "wall")
            .map(|(cell, _)| cell.to_array())
            .collect();
        let shifts_left = map.data.get("shifts").unwrap_or(0);
        Ok(Self {
            blocks,
            kinds,
            player: *player,
            boundary: fence.unwrap_or(whole),
            shifts_left,
            whole,
            walls,
            goals,
        })
    }

    pub fn is_solved(&self) -> bool {
        self.goals.iter().all(|(cell, kind)| {
            self.blocks.at(*cell).is_some_and(|block| self.kinds[block.index()].1 == *kind)
        })
    }

    fn is_free(&self, cell: IVec2, [first, last]: [IVec2; 2]) -> bool {
        cell.cmpge(first).all() && cell.cmple(last).all() && !self.walls.contains(&cell.to_array())
    }

    /// Every block that moves if some do: their bodies, and the bodies in the way of those.
    /// `None` if any is blocked.
    fn chain(
        &self,
        mut waiting: Vec<Member>,
        way: IVec2,
        boundary: [IVec2; 2],
    ) -> Option<Vec<Member>> {
        let (mut bodies, mut pushed) = (BTreeSet::new(), Vec::new());
        while let Some(block) = waiting.pop() {
            let body = self.blocks.cluster_of(block)?;
            for &member in if bodies.insert(body) { self.blocks.members(body) } else { &[] } {
                let to = Some(self.blocks.cell_of(member)? + way)
                    .filter(|&to| self.is_free(to, boundary))?;
                waiting.extend(self.blocks.at(to));
                pushed.push(member);
            }
        }
        Some(pushed)
    }

    pub fn step(&self, way: IVec2) -> Option<Turn> {
        let to = Some(self.player + way).filter(|&to| self.is_free(to, self.boundary))?;
        Some(Turn {
            way,
            pushed: self.chain(self.blocks.at(to).into_iter().collect(), way, self.boundary)?,
            edge: None,
        })
    }

    /// Moves an edge outwards, or inwards with the blocks that lie along it.
    pub fn shift(&self, edge: IVec2, way: IVec2) -> Option<Turn> {
        let boundary = shifted(self.boundary, edge, way);
        let is_allowed = self.shifts_left > 0
            && edge.dot(way) != 0
            && boundary.iter().all(|corner| *corner == corner.clamp(self.whole[0], self.whole[1]))
            && self.is_free(self.player, boundary);
        let is_cut_off = |block: &Member| {
            self.blocks.cell_of(*block).is_some_and(|cell| !self.is_free(cell, boundary))
        };
        let pushed = self.chain(
            self.kinds.iter().map(|(block, _)| *block).filter(is_cut_off).collect(),
            way,
            boundary,
        )?;
        let crushes =
            pushed.iter().any(|&block| self.blocks.cell_of(block) == Some(self.player - way));
        (is_allowed && !crushes).then_some(Turn { way, pushed, edge: Some(edge) })
    }
}

fn shifted(mut boundary: [IVec2; 2], edge: IVec2, way: IVec2) -> [IVec2; 2] {
    boundary[usize::from(edge.element_sum() > 0)] += way;
    boundary
}

impl Turn {
    pub fn pushes(&self) -> bool {
        !self.pushed.is_empty() || self.edge.is_some()
    }

    fn slide(&self, puzzle: &mut Puzzle, way: IVec2) -> Result<()> {
        puzzle.blocks.move_by(&self.pushed, way)?;
        match self.edge {
            Some(edge) => puzzle.boundary = shifted(puzzle.boundary, edge, way),
            None => puzzle.player += way,
        }
        Ok(())
    }
}

impl Action<Puzzle> for Turn {
    fn apply(&mut self, puzzle: &mut Puzzle) -> Result<()> {
        self.slide(puzzle, self.way).map(|()| puzzle.shifts_left -= u32::from(self.edge.is_some()))
    }

    fn undo(&mut self, puzzle: &mut Puzzle) -> Result<()> {
        self.slide(puzzle, -self.way).map(|()| puzzle.shifts_left += u32::from(self.edge.is_some()))
    }
}
