//! The short way for a plain leaf that has only moved, which is where a crowded frame spends its time.
//!
//! Moves wait in a short queue, and are made together. Entities that are moved one after another
//! mostly share a parent and a layer, and then those are looked up once.

use super::Row;
use super::changes::Changes;
use super::links::Links;
use super::placement::{Flags, Placements, index_of};
use super::refresh::sort_y;
use crate::geom::Vec2;

/// The queue stays in the processor's nearest cache.
const QUEUE_LENGTH: usize = 512;

const PLAIN: Flags = Flags::LISTED.union(Flags::SELF_CONTAINED);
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
            }
            rest = &rest[made.max(1)..];
        }
        moves.clear();
        self.moves = moves;
    }

    /// Makes moves for as long as they are of plain leaves with the first one's parent and layer.
    /// Returns how many that was.
    fn move_siblings(&mut self, moves: &[Move]) -> usize {
        let first = &self[moves[0].row];
        let (parent, layer) = (first.parent, first.layer);
        if self.has_jumped(parent) {
            return 0;
        }
        let to_world = self.world(parent);
        let tick = self.tick;
        let index = index_of(&mut self.layers, layer);
        let poses = &mut self.poses[..];
        let dirty = &self.dirty[..poses.len()];
        let logged = &mut self.changes[..poses.len()];

        let mut made = 0;
        for &Move { row, position } in moves {
            let pose = &mut poses[row.index()];
            let is_again = pose.changed_at == tick;
            let origin = to_world.transform_point2(position - pose.to_anchor);
            let bounds = pose.extent.translated(origin);
            // Bounds that are not finite count as empty.
            if pose.flags & (PLAIN | Flags::IS_PARENT | Flags::ENCLOSED) != PLAIN
                || (pose.parent, pose.layer) != (parent, layer)
                || (is_again && pose.flags.intersects(LASTS_A_TICK))
                || !dirty[row.index()].is_empty()
                || bounds.is_empty()
            {
                break;
            }

            let changes = if origin == pose.origin { Changes::empty() } else { Changes::POSE };
            index.log.note(row, &mut logged[row.index()], changes | Changes::BORROWED);
            if !is_again {
                pose.previous = pose.origin;
            }
            pose.origin = origin;
            pose.changed_at = tick;
            pose.flags -= LASTS_A_TICK;
            if pose.has(Flags::IN_Y_SORT) {
                pose.y = sort_y(to_world, position);
            }
            let swept = bounds.swept(pose.previous - origin);
            if !index.grid.holds(pose.slot, swept) {
                let old_slot = pose.slot;
                let displaced = index.grid.remove(old_slot);
                poses[displaced.index()].slot = old_slot;
                poses[row.index()].slot = index.grid.insert(swept, row);
            }
            made += 1;
        }
        self.recomputed += made as u64;
        made
    }
}
