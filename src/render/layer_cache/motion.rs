//! Puts each moving member where it is at this moment of the tick.
//!
//! For most, that is one offset, worked out from a dense table with no look at the scene. A member that
//! turns, or whose recording depends on where it is, has to be recorded again for each frame.

use std::ops::Range;

use super::members::{Cover, Traits, Travel};
use super::{LayerCache, Update};
use crate::bits::BitSet;
use crate::geom::{Vec2, round_to_pixel};
use crate::paint::recording::Reads;
use crate::render::entity_painter::Snapping;
use crate::scene::Row;
use crate::scene::changes::Changes;
use crate::scene::placement::{Flags, interpolate};

#[derive(Default)]
pub(super) struct Motions {
    /// The scene's tick that these are of, and how far through it they were last drawn.
    tick: u32,
    progress: f32,
    /// The slots whose offsets follow their travels.
    moving: BitSet,
    redrawn: BitSet,
    /// Some have been added since the offsets were last written.
    has_new: bool,
    /// Any of them may be in view.
    pub is_seen: bool,
    /// A group with a stencil is moving, though all its members may be still.
    pub has_stencil: bool,
}

impl Motions {
    fn has_any(&self) -> bool {
        self.has_stencil || !self.moving.is_empty() || !self.redrawn.is_empty()
    }

    /// Leaves a slot's offset as it is, whatever an earlier member of it was doing.
    pub fn cancel(&mut self, slot: u32) {
        self.moving.remove(slot as usize);
    }
}

impl Update<'_> {
    pub(super) fn end_old_motions(&mut self) {
        let placements = self.pass.placements;
        if self.cache.motions.tick == placements.tick {
            return;
        }
        let motions = &mut self.cache.motions;
        let was_under_way = motions.progress < 1.0;
        let has_any = motions.has_any();
        self.has_changed |= was_under_way && has_any && motions.is_seen;
        // A group's bounds held all that its members swept.
        self.needs_commands |= has_any && self.cache.has_groups;
        if was_under_way {
            self.write_offsets(1.0);
            // The scene may have moved on, so they are drawn again once its changes are in.
            self.cache.motions.has_new = true;
        } else {
            self.cache.motions.redrawn.clear();
        }
        let motions = &mut self.cache.motions;
        motions.tick = placements.tick;
        motions.moving.clear();
        motions.is_seen = false;
        motions.has_stencil = false;
    }

    /// Follows entities for as long as they have only moved, and their recordings can go along. A
    /// crowded frame spends its time here. Returns the row at which it stopped.
    ///
    /// One that drifts out of the region stays a member until it leaves its cell of the grid.
    #[inline(never)]
    pub(super) fn follow_plain_moves(&mut self, rows: Range<usize>) -> usize {
        let placements = self.pass.placements;
        let poses = &placements.poses[rows.clone()];
        let changes = &placements.changes[rows.clone()];
        let (near, in_view, tick) = (self.near, self.in_view, placements.tick);
        let LayerCache { members, motions, .. } = &mut *self.cache;

        let mut row = rows.start;
        for (pose, &changes) in poses.iter().zip(changes) {
            let Some(slot) = members.slot_of(Row(row as u32)) else { break };
            if changes - (Changes::BORROWED | Changes::AREA) != Changes::POSE
                || pose.flags & (Flags::LISTED | Flags::TURNED | Flags::IS_PARENT) != Flags::LISTED
                || pose.changed_at != tick
                || !matches!(members[slot].cover, Cover::Carried(_))
            {
                break;
            }
            // Once one has been seen, the rest make no difference.
            if !(motions.is_seen && self.has_changed)
                && (pose.swept_bounds().overlaps(in_view)
                    || members.bounds_of(slot).overlaps(in_view))
            {
                motions.is_seen = true;
                self.has_changed = true;
            }
            if changes.contains(Changes::AREA) {
                if !pose.swept_bounds().overlaps(near) {
                    break;
                }
                members[slot].cover = Cover::Carried(pose.extent);
            }
            members.travels[slot as usize] = Travel { from: pose.previous, to: pose.origin };
            motions.moving.insert(slot as usize);
            if pose.has(Flags::IN_Y_SORT) {
                members.set_y(slot, pose.y);
            }
            row += 1;
        }
        motions.has_new |= row > rows.start;
        row
    }

    /// Has any member follow its entity through this tick. It must have been placed.
    pub(super) fn track_motion(&mut self, slot: u32) {
        let placements = self.pass.placements;
        let member = self.cache.members[slot];
        let row = member.row;
        let is_seen = self.cache.members.bounds_of(slot).overlaps(self.in_view);
        let is_pinned = member.reads.contains(Reads::POSITION);
        let clipper = placements.enclosure(row).clipper;
        let is_moving =
            placements.is_moving(row) || clipper.is_some_and(|it| placements.is_moving(it));

        let motions = &mut self.cache.motions;
        let must_redraw = is_moving && (is_pinned || placements.has_turned(row));
        motions.redrawn.set(slot as usize, must_redraw);
        motions.is_seen |= is_seen && is_moving;
        motions.moving.set(slot as usize, !is_pinned);
        motions.has_new |= !is_pinned;
    }

    pub(super) fn interpolate(&mut self) {
        let motions = &mut self.cache.motions;
        let progress = self.pass.progress;
        let has_progressed = std::mem::replace(&mut motions.progress, progress) != progress;
        if !std::mem::take(&mut motions.has_new) && !has_progressed {
            return;
        }
        let has_any = motions.has_any();
        self.has_changed |= has_progressed && has_any && motions.is_seen;
        self.needs_commands |= has_any && self.cache.has_groups;
        self.write_offsets(progress);

        let mut next = self.cache.motions.redrawn.next_from(0);
        while let Some(index) = next {
            if self.cache.members[index as u32].traits.contains(Traits::DRAWN) {
                self.draw(index as u32);
            }
            next = self.cache.motions.redrawn.next_from(index + 1);
        }
        self.cache.motions.has_new = false;
        self.place_followed();
    }

    fn write_offsets(&mut self, progress: f32) {
        let origin = |travel: &Travel| interpolate(travel.from, travel.to, progress);
        match self.pass.snapping {
            Some(Snapping { density, .. }) => {
                self.write_offsets_by(|travel| round_to_pixel(origin(travel) * density) / density);
            }
            None => self.write_offsets_by(origin),
        }
    }

    fn write_offsets_by(&mut self, offset_of: impl Fn(&Travel) -> Vec2) {
        let LayerCache { members, motions, list, .. } = &mut *self.cache;
        for slots in motions.moving.ranges() {
            let travels = &members.travels[slots.clone()];
            for (offset, travel) in list.offsets.write(slots).iter_mut().zip(travels) {
                *offset = offset_of(travel);
            }
        }
    }

    /// Each is the density, the entity that is followed and its carry, if the view snaps.
    pub(super) fn follow_snapping(
        &mut self,
        old: Option<(f32, Option<Row>, Vec2)>,
        new: Option<(f32, Option<Row>, Vec2)>,
    ) {
        let without_carry = |(density, followed, _)| (density, followed);
        if old.map(without_carry) != new.map(without_carry) {
            for slot in self.cache.members.slots() {
                self.place_again(slot);
            }
            self.cache.motions.has_new = true;
        } else if old != new {
            self.place_followed();
        }
        self.needs_commands |= old != new && self.cache.has_groups;
    }

    /// The followed entity's descendants are rounded otherwise than the rest.
    fn place_followed(&mut self) {
        let snapping = self.pass.snapping;
        for &row in snapping.iter().flat_map(|snapping| snapping.followed) {
            if let Some(slot) = self.cache.members.slot_of(row) {
                self.place_again(slot);
            }
        }
    }

    fn place_again(&mut self, slot: u32) {
        let member = &self.cache.members[slot];
        if !member.traits.contains(Traits::DRAWN) {
            return;
        }
        if member.reads.contains(Reads::POSITION) {
            return self.draw(slot);
        }
        let offset = self.pass.transform(member.row).translation;
        if offset != self.cache.list.offsets.items()[slot as usize] {
            self.cache.list.offsets.set(slot as usize, offset);
            self.note_change(slot);
        }
    }
}
