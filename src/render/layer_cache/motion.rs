//! Puts each moving member where it is at this moment of the tick.
//!
//! For most, that is one offset, worked out from a dense list with no look at the scene. A member that
//! turns, or whose recording depends on where it is, has to be recorded again for each frame.

use super::members::{Members, Traits};
use super::{LayerCache, Update};
use crate::bits::BitSet;
use crate::geom::{Vec2, round_to_pixel};
use crate::paint::recording::Reads;
use crate::render::entity_painter::Snapping;
use crate::scene::Row;
use crate::scene::changes::Changes;
use crate::scene::placement::{Flags, interpolate};

#[derive(Clone, Copy)]
struct Motion {
    from: Vec2,
    to: Vec2,
    /// The top's, once the member has been placed some other way.
    slot: u32,
}

#[derive(Default)]
pub(super) struct Motions {
    /// The scene's tick that these are of, and how far through it they were last drawn.
    tick: u32,
    progress: f32,
    moving: Vec<Motion>,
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
        self.has_stencil || !self.moving.is_empty() || self.redrawn.next_from(0).is_some()
    }

    /// `place` is where the member's last motion was put.
    #[inline]
    fn start(&mut self, motion: Motion, place: &mut u32) {
        match self.moving.get_mut(*place as usize) {
            Some(known) if known.slot == motion.slot => *known = motion,
            _ => {
                *place = self.moving.len() as u32;
                self.moving.push(motion);
            }
        }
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
    /// crowded frame spends its time here. Returns how many that was.
    #[inline(never)]
    pub(super) fn follow_plain_moves(&mut self, rows: &[u32]) -> usize {
        let placements = self.pass.placements;
        let poses = &placements.poses[..];
        let changes = &placements.changes[..poses.len()];
        let (near, in_view, tick) = (self.near, self.in_view, placements.tick);
        let LayerCache { members, motions, .. } = &mut *self.cache;

        let mut is_any_seen = false;
        let mut count = 0;
        for row in rows.iter().copied().map(Row) {
            let Some(slot) = members.slot_of(row) else { break };
            let pose = &poses[row.index()];
            let member = &mut members[slot];
            let bounds = pose.swept_bounds();
            if changes[row.index()] - Changes::BORROWED != Changes::POSE
                || pose.flags & (Flags::LISTED | Flags::TURNED | Flags::IS_PARENT) != Flags::LISTED
                || pose.changed_at != tick
                || member.traits != Traits::DRAWN
                || member.reads.contains(Reads::POSITION)
                || !bounds.overlaps(near)
            {
                break;
            }
            is_any_seen =
                is_any_seen || bounds.overlaps(in_view) || member.bounds.overlaps(in_view);
            member.bounds = bounds;
            motions
                .start(Motion { from: pose.previous, to: pose.origin, slot }, &mut member.motion);
            if pose.has(Flags::IN_Y_SORT) {
                members.set_y(slot, pose.y);
            }
            count += 1;
        }
        motions.has_new |= count > 0;
        motions.is_seen |= is_any_seen;
        self.has_changed |= is_any_seen;
        count
    }

    /// Has any member follow its entity through this tick.
    pub(super) fn track_motion(&mut self, slot: u32) {
        let placements = self.pass.placements;
        let member = self.cache.members[slot];
        let row = member.row;
        let is_seen = member.bounds.overlaps(self.in_view);
        let is_pinned = member.reads.contains(Reads::POSITION);
        let clipper = placements.enclosure(row).clipper;
        let is_moving =
            placements.is_moving(row) || clipper.is_some_and(|it| placements.is_moving(it));

        let motions = &mut self.cache.motions;
        let must_redraw = is_moving && (is_pinned || placements.has_turned(row));
        motions.redrawn.set(slot as usize, must_redraw);
        motions.is_seen |= is_seen && is_moving;
        if is_pinned {
            self.cancel_motion(slot);
        } else {
            let motion =
                Motion { from: placements.previous_origin(row), to: placements[row].origin, slot };
            motions.start(motion, &mut self.cache.members[slot].motion);
            motions.has_new = true;
        }
    }

    /// Leaves a slot's offset as it is, whatever an earlier member of it was doing.
    pub(super) fn cancel_motion(&mut self, slot: u32) {
        if self.cache.members.slots().contains(&slot)
            && let Some(old) =
                self.cache.motions.moving.get_mut(self.cache.members[slot].motion as usize)
            && old.slot == slot
        {
            old.slot = Members::TOP;
        }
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
        let origin = |motion: &Motion| interpolate(motion.from, motion.to, progress);
        match self.pass.snapping {
            Some(Snapping { density, .. }) => {
                self.write_offsets_by(|motion| round_to_pixel(origin(motion) * density) / density);
            }
            None => self.write_offsets_by(origin),
        }
    }

    fn write_offsets_by(&mut self, offset: impl Fn(&Motion) -> Vec2) {
        let moving = &self.cache.motions.moving;
        let table = &mut self.cache.list.offsets;
        if moving.len() < table.rows() {
            for motion in moving {
                table.set(motion.slot as usize, offset(motion));
            }
        } else {
            let offsets = table.write_all();
            for motion in moving {
                offsets[motion.slot as usize] = offset(motion);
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
