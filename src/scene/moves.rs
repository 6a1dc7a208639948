//! The short way for a plain leaf that has only moved, which is where a crowded frame spends its time.
//!
//! Moves wait in a short queue, and are made together. Entities that are moved one after another
//! mostly share a parent and a layer, and then those are looked up once.

use super::Row;
use super::changes::Changes;
use super::links::Links;
use super::placement::{Flags, Placements, Pose, index_of};
use super::refresh::sort_y;
use crate::geom::Vec2;

/// The queue stays in the processor's nearest cache.
const QUEUE_LENGTH: usize = 512;

const LASTS_A_TICK: Flags = Flags::JUMPED.union(Flags::TURNED);

#[derive(Clone, Copy)]
pub(super) struct Move {
    row: Row,
    position: Vec2,
}

impl Placements {
    /// Notes that only an entity's position has been set.
    #[inline]
    pub(super) fn note_move(&mut self, links: &Links, row: Row, position: Vec2) {
        self.moves.push(Move { row, position });
        if self.moves.len() >= QUEUE_LENGTH {
            self.make_moves(links);
        }
    }

    /// Call this before an entity is placed or removed.
    #[inline(never)]
    pub(super) fn make_moves(&mut self, links: &Links) {
        let mut moves = std::mem::take(&mut self.moves);
        let mut rest = &moves[..];
        while let Some(first) = rest.first() {
            let made = self.move_siblings(rest);
            if made == 0 {
                self.note_edit(links, first.row, false, false);
            } else {
                self.follow_in_grid(links, &rest[..made]);
            }
            self.recomputed += made as u64;
            rest = &rest[made.max(1)..];
        }
        moves.clear();
        self.moves = moves;
    }

    /// Makes moves for as long as they are of plain leaves with the first one's parent and layer.
    /// Returns how many that was.
    fn move_siblings(&mut self, moves: &[Move]) -> usize {
        let Pose { parent, layer, .. } = self[moves[0].row];
        if self.has_jumped(parent) {
            return 0;
        }
        let to_world = self.world(parent);
        let tick = self.tick;
        let log = &mut index_of(&mut self.layers, layer).log;
        let poses = &mut self.poses[..];
        let dirty = &self.dirty[..poses.len()];
        let logged = &mut self.changes[..poses.len()];

        for (made, &Move { row, position }) in moves.iter().enumerate() {
            let pose = &mut poses[row.index()];
            if pose.flags & (Flags::PLAIN | Flags::IS_PARENT | Flags::ENCLOSED) != Flags::PLAIN
                || (pose.parent, pose.layer) != (parent, layer)
                || !dirty[row.index()].is_empty()
            {
                return made;
            }
            if pose.changed_at != tick {
                pose.changed_at = tick;
                pose.previous = pose.origin;
                pose.flags -= LASTS_A_TICK;
            } else if pose.flags.intersects(LASTS_A_TICK) {
                return made;
            }

            let origin = to_world.transform_point2(position - pose.to_anchor);
            let changes =
                if is_same(origin, pose.origin) { Changes::empty() } else { Changes::POSE };
            pose.origin = origin;
            if pose.has(Flags::IN_Y_SORT) {
                pose.y = sort_y(to_world, position);
            }
            log.note(row, &mut logged[row.index()], changes | Changes::BORROWED);
        }
        moves.len()
    }

    /// Finds new cells for those of one layer that have moved out of theirs.
    fn follow_in_grid(&mut self, links: &Links, mut moves: &[Move]) {
        while let Some(stray) = self.first_stray(moves) {
            let row = moves[stray].row;
            let pose = &self[row];
            // Bounds that are not finite count as empty.
            if pose.extent.translated(pose.origin).is_empty() {
                self.note_edit(links, row, false, false);
            } else {
                self.keep_listed(row, pose.swept_bounds());
            }
            moves = &moves[stray + 1..];
        }
    }

    #[inline]
    fn first_stray(&self, moves: &[Move]) -> Option<usize> {
        let grid = &self.layer(self[moves.first()?.row].layer)?.grid;
        moves.iter().position(|it| {
            let pose = &self[it.row];
            // Its cell holds where it came from, and so all the way if it holds this.
            !grid.holds(pose.slot, pose.extent.translated(pose.origin))
        })
    }
}

/// Comparing bits takes a quarter of the instructions.
#[inline]
fn is_same(one: Vec2, other: Vec2) -> bool {
    bytemuck::cast::<_, u64>(one) == bytemuck::cast::<_, u64>(other)
}
