//! Actors that step from cell to cell.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Grid;
use crate::error::{Result, invalid};
use crate::game::{Context, Task, Tween};
use crate::geom::IVec2;
use crate::scene::EntityId;
use crate::time::Duration;

/// The message sent to an actor of [`Walkers`] about its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// It has set out from this cell.
    Leave(IVec2),
    /// It has got to this cell.
    Arrive(IVec2),
    /// It could not enter this cell, because of this actor or else the ground.
    Collide(IVec2, Option<EntityId>),
}

/// Entities that each hold one cell of a grid.
///
/// Moves made together are resolved together, and their order makes no difference: one actor can
/// follow another into the cell that it leaves, and three or more can go round in a ring. Two cannot
/// swap, and of two that want one cell, the one added first gets it.
///
/// ```
/// # use proscenium::prelude::*;
/// # let mut game = Harness::new(App::new("Walkers"))?;
/// # let cx = game.context();
/// let hero = cx.add(Entity::group());
/// let mut walkers = Walkers::new(Grid::orthogonal((16.0, 16.0)));
/// walkers.place(cx, hero, (2, 3))?;
///
/// let is_open = |cell: IVec2| cell.x < 10;
/// walkers.step(cx, [(hero, ivec2(3, 3))], is_open, secs(0.2));
/// assert_eq!(walkers.cell_of(hero), Some(ivec2(3, 3)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walkers {
    grid: Grid,
    /// Each actor's cell, and when it was added.
    actors: BTreeMap<EntityId, (IVec2, u64)>,
    holders: FxHashMap<IVec2, EntityId>,
    added: u64,
    /// The stage's stamp when every actor was last known to exist.
    checked_at: Option<u64>,
}

impl Walkers {
    /// No actors yet.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            actors: BTreeMap::new(),
            holders: FxHashMap::default(),
            added: 0,
            checked_at: None,
        }
    }

    /// Puts an entity in the middle of a cell. It is an error if another holds that.
    pub fn place(
        &mut self,
        cx: &mut Context,
        actor: EntityId,
        cell: impl Into<IVec2>,
    ) -> Result<()> {
        let cell = cell.into();
        if self.actor_at(cell).is_some_and(|holder| holder != actor && cx.contains(holder)) {
            return Err(invalid!("the cell {cell} is taken"));
        }
        cx.entity_mut(actor)?.teleport(self.grid.center(cell));
        let rank = self.actors.get(&actor).map_or(self.added, |&(_, rank)| rank);
        self.actor_at(cell).into_iter().chain([actor]).for_each(|old| self.remove(old));
        if self.checked_at != Some(cx.stage().removal_stamp()) {
            self.checked_at = None;
        }
        self.added += 1;
        self.actors.insert(actor, (cell, rank));
        self.holders.insert(cell, actor);
        Ok(())
    }

    /// Frees an actor's cell. One whose entity is removed is freed by the next step.
    pub fn remove(&mut self, actor: EntityId) {
        if let Some((cell, _)) = self.actors.remove(&actor) {
            self.holders.remove(&cell);
        }
    }

    /// The cell that an actor holds: while it walks, the one that it is going to.
    pub fn cell_of(&self, actor: EntityId) -> Option<IVec2> {
        self.actors.get(&actor).map(|&(cell, _)| cell)
    }

    /// The actor that holds a cell.
    pub fn actor_at(&self, cell: impl Into<IVec2>) -> Option<EntityId> {
        self.holders.get(&cell.into()).copied()
    }

    /// Moves actors to cells (not by offsets), all at once, where `is_open` allows. Each is sent
    /// [`Step::Leave`] or [`Step::Collide`] later in this tick, and [`Step::Arrive`] when the walk is
    /// over. The task fails if one was never [placed](Self::place).
    #[track_caller]
    pub fn step(
        &mut self,
        cx: &mut Context,
        moves: impl IntoIterator<Item = (EntityId, IVec2)>,
        is_open: impl Fn(IVec2) -> bool,
        duration: Duration,
    ) -> Task {
        self.forget_removed(cx);
        let moves: Vec<_> = moves.into_iter().collect();
        if moves.iter().any(|&(actor, _)| cx.contains(actor) && self.cell_of(actor).is_none()) {
            return cx.spawn(async |_| Err(invalid!("an actor needs `place` before it can step")));
        }
        let ranked = moves.into_iter().filter_map(|(actor, to)| {
            self.actors.get(&actor).map(|&(from, rank)| (rank, (actor, from, to)))
        });
        let mut moves = ranked.collect::<BTreeMap<_, _>>().into_values().collect::<Vec<_>>();
        moves.retain(|(_, from, to)| from != to);
        let stopped = self.resolve(&moves, is_open);

        let going = || moves.iter().filter(|(actor, ..)| !stopped.contains_key(actor));
        going().for_each(|(_, from, _)| _ = self.holders.remove(from));
        for &(actor, _, to) in going() {
            self.holders.insert(to, actor);
            self.actors.entry(actor).and_modify(|(cell, _)| *cell = to);
        }
        let tell = Tween::send_to::<Step>;
        // Each has a tween of its own, so that removing one actor does not stop the others.
        let walks = moves.iter().map(|&(actor, from, to)| match stopped.get(&actor) {
            Some(&by) => tell(actor, Step::Collide(to, by)),
            None => tell(actor, Step::Leave(from))
                .then(Tween::move_to(actor, self.grid.center(to), duration))
                .then(tell(actor, Step::Arrive(to))),
        });
        let walks: Vec<_> = walks.map(|walk| cx.tween(walk)).collect();
        cx.spawn(async |_| {
            for walk in walks {
                _ = walk.await;
            }
            Ok(())
        })
    }

    fn forget_removed(&mut self, cx: &Context) {
        let stamp = cx.stage().removal_stamp();
        if self.checked_at.replace(stamp) != Some(stamp) {
            self.actors.retain(|&actor, _| cx.contains(actor));
            self.holders.retain(|_, actor| cx.contains(*actor));
        }
    }

    /// The actors that cannot go, each with whoever is in its way.
    fn resolve(
        &self,
        moves: &[(EntityId, IVec2, IVec2)],
        is_open: impl Fn(IVec2) -> bool,
    ) -> BTreeMap<EntityId, Option<EntityId>> {
        let goals: BTreeMap<_, _> = moves.iter().map(|&(actor, _, to)| (actor, to)).collect();
        let (mut claims, mut waiting) = (FxHashMap::default(), Vec::new());
        for &(actor, from, to) in moves {
            let stays_or_swaps =
                |holder: &EntityId| goals.get(holder).is_none_or(|&goal| goal == from);
            match self.actor_at(to).filter(stays_or_swaps).or(claims.get(&to).copied()) {
                _ if !is_open(to) => waiting.push((actor, None)),
                Some(other) => waiting.push((actor, Some(other))),
                None => _ = claims.insert(to, actor),
            }
        }
        // Whoever stays stops the one who counted on its leaving.
        let mut stopped = BTreeMap::new();
        while let Some((actor, by)) = waiting.pop() {
            stopped.insert(actor, by);
            waiting.extend(
                self.cell_of(actor)
                    .and_then(|cell| claims.remove(&cell))
                    .map(|follower| (follower, Some(actor))),
            );
        }
        stopped
    }
}
