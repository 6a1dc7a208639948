//! Brings placements up to date, for only the subtrees that changed.
//!
//! An edit marks a subtree dirty, and the next query places it, parents first. A leaf that has only
//! moved skips all that: see `moves.rs`.

use glam::{Mat2, Vec4};

use super::changes::Changes;
use super::entity::Jump;
use super::links::Links;
use super::placement::{Enclosure, Flags, OwnClip, Placement, Placements, Pose, index_of};
use super::turn::PreviousMatrix;
use super::{Entity, Layer, Row, Sorting};
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};
use crate::paint::{Clip, ClipBox};

/// The list of dirty subtrees keeps room for at least this many.
const KEPT_TOPS: usize = 1 << 16;

impl Placements {
    /// Notes that an entity has become the last child of its parent.
    pub fn attach(&mut self, links: &Links, row: Row) {
        if self.poses.len() <= row.index() {
            let length = row.index() + 1;
            self.poses.resize(length, Pose { flags: Flags::empty(), ..Pose::ROOT });
            self.placed.resize(length, Placement::ROOT);
            self.dirty.resize(length, Changes::empty());
            self.changes.resize(length, Changes::empty());
        }
        let parent = links.parent(row);
        self.poses[parent].flags |= Flags::IS_PARENT;
        self.poses[row].parent = parent;
        self.serials += 1;
        self.placed[row].serial = self.serials;
        // It may have been dirty only through its old parent, and so be on no list.
        self.dirty[row] = Changes::empty();
        self.mark_dirty(links, row, Changes::ORDER | Changes::PICTURE);
    }

    pub(super) fn mark_dirty(&mut self, links: &Links, top: Row, why: Changes) {
        self.revise_groups_around(top);
        let was_dirty = !self.dirty[top].is_empty();
        self.dirty[top] |= why;
        if was_dirty {
            return;
        }
        self.dirty_tops.push(top);
        let mut next = links.next_within(top, top, true);
        while let Some(row) = next {
            let was_clean = self.dirty[row].is_empty();
            self.dirty[row] |= Changes::INHERITED;
            next = links.next_within(top, row, was_clean);
        }
    }

    /// Notes that the picture of each group around an entity is about to change.
    #[inline]
    pub(super) fn revise_groups_around(&mut self, row: Row) {
        if !self.groups.is_empty() {
            self.groups.revise(self.enclosure(self[row].parent).group);
        }
    }

    pub fn forget(&mut self, row: Row) {
        self.unlist(row);
        if self[row].has(Flags::ENCLOSED) {
            self.enclosures.remove(&row);
            self.clips.remove(&row);
            self.groups.forget(row);
        }
        self.log_removal(row, self[row].layer);
        self.dirty[row] = Changes::empty();
        self.poses[row].flags = Flags::empty();
    }

    pub fn is_fresh(&self) -> bool {
        self.loan.is_none()
            && self.moves.is_empty()
            && self.new_frames.is_empty()
            && self.dirty_tops.is_empty()
    }

    /// Takes in the loan, the moves and the frames that are waiting.
    pub(super) fn empty_queues(&mut self, links: &Links) {
        self.end_loan(links);
        if !self.moves.is_empty() {
            self.make_moves(links);
        }
        if !self.new_frames.is_empty() {
            self.log_frames(links);
        }
    }

    pub fn refresh(&mut self, links: &Links) {
        self.empty_queues(links);
        let mut tops = std::mem::take(&mut self.dirty_tops);
        for top in tops.drain(..) {
            // Under a dirty parent, it is reached from higher up.
            if !self.dirty[top].is_empty() && self.dirty[links.parent(top)].is_empty() {
                for row in links.subtree(top) {
                    self.place(links, row);
                }
            }
        }
        tops.shrink_to(KEPT_TOPS);
        self.dirty_tops = tops;
    }

    /// Works out all that follows from an entity's fields and its parent's placement.
    fn place(&mut self, links: &Links, row: Row) {
        let entity = links.entity(row);
        let why = std::mem::replace(&mut self.dirty[row], Changes::empty());
        let parent = self[row].parent;
        debug_assert!(self.dirty[parent].is_empty(), "parents are placed first");
        debug_assert_eq!(parent, links.parent(row));
        self.move_to_layer(row, entity.layer.unwrap_or(self[parent].layer));
        let old_pose = self[row];
        let old = self.placed[row];
        let was_turning = self.has_turned(row);

        let local = entity.transform();
        let world = self.world(parent) * local;
        let picture = entity.drawn_bounds();
        let opacity = Color::WHITE.with_alpha(entity.opacity.clamp(0.0, 1.0));
        self.placed[row].tint = self.placed[parent].tint * entity.tint * opacity;
        self.poses[row].to_anchor = entity.to_position(local.matrix2);
        self.inherit_flags(row, entity, world);
        self.poses[row].flags.set(Flags::IS_PARENT, links.has_children(row));
        self.place_in_order(row, entity);
        self.set_transform(row, &old_pose, world, picture, entity);
        if entity.may_enclose() || (self[parent].flags | old_pose.flags).contains(Flags::ENCLOSED) {
            self.enclose(row, entity);
        }
        self.list_in_grid(row, picture);
        self.recomputed += 1;

        let (pose, new) = (&self[row], &self.placed[row]);
        let is_enclosed = (pose.flags | old_pose.flags).contains(Flags::ENCLOSED);
        let has_turn_changed = was_turning != self.has_turned(row);
        let is_cut_short = old_pose.changed_at == self.tick && pose.previous != old_pose.previous;
        let mut changes = why - Changes::INHERITED;
        if (pose.origin, pose.extent, pose.y) != (old_pose.origin, old_pose.extent, old_pose.y)
            || pose.has(Flags::LISTED) != old_pose.has(Flags::LISTED)
            || is_cut_short
        {
            changes |= Changes::POSE;
        }
        if pose.extent != old_pose.extent {
            changes |= Changes::AREA;
        }
        if new.matrix != old.matrix || new.tint != old.tint || has_turn_changed || is_enclosed {
            changes |= Changes::PICTURE;
        }
        let is_sorted_otherwise = pose.has(Flags::IN_Y_SORT) != old_pose.has(Flags::IN_Y_SORT);
        if (new.run, new.z) != (old.run, old.z) || is_sorted_otherwise {
            changes |= Changes::ORDER;
        }
        self.log(row, changes);
    }

    fn move_to_layer(&mut self, row: Row, layer: Layer) {
        let old = self[row].layer;
        if layer != old {
            self.unlist(row);
            self.log_removal(row, old);
            self.poses[row].layer = layer;
        }
    }

    fn inherit_flags(&mut self, row: Row, entity: &Entity, world: Affine2) {
        let parent = self[row].parent;
        let matrix = Vec4::from(world.matrix2.to_cols_array());
        let is_finite =
            is_finite(matrix * 0.0 + Vec4::from((world.translation, world.translation)));
        let is_visible = self[parent].has(Flags::VISIBLE) && entity.visible && is_finite;
        let is_pickable = self[parent].has(Flags::PICKABLE) && entity.pickable;
        let jump = entity.jump.take();
        if jump == Some(Jump::Teleport) || self.unseen_jumps.contains(parent.index()) {
            self.unseen_jumps.insert(row.index());
        }
        let has_jumped = jump.is_some()
            || self.has_now(parent, Flags::JUMPED)
            || self.has_now(row, Flags::JUMPED);
        let flags = &mut self.poses[row].flags;
        flags.set(Flags::VISIBLE, is_visible);
        flags.set(Flags::PICKABLE, is_pickable);
        flags.set(Flags::JUMPED, has_jumped);
        flags.set(Flags::SELF_CONTAINED, entity.is_self_contained());
    }

    /// Finds the run that an entity is sorted in, and what it is sorted by there.
    fn place_in_order(&mut self, row: Row, entity: &Entity) {
        let parent = self[row].parent;
        let above = self.placed[parent];
        let (run, z, in_y_sort) = if self[row].layer != self[parent].layer {
            (Row::ROOT, entity.z, false)
        } else if self[parent].has(Flags::SHARES_RUN) {
            (above.run, above.z.saturating_add(entity.z), true)
        } else {
            (parent, entity.z, self[parent].has(Flags::SORTS_BY_Y))
        };
        self.placed[row].run = run;
        self.placed[row].z = z;
        self.poses[row].y =
            if in_y_sort { sort_y(self.world(parent), entity.position) } else { 0.0 };
        let shares_run = entity.sorting == Sorting::Shared && in_y_sort && !entity.is_flattened();
        let flags = &mut self.poses[row].flags;
        flags.set(Flags::IN_Y_SORT, in_y_sort);
        flags.set(Flags::SORTS_BY_Y, entity.sorting != Sorting::Insertion);
        flags.set(Flags::SHARES_RUN, shares_run);
    }

    /// Stores an entity's transform, and the one that drawing interpolates from.
    fn set_transform(
        &mut self,
        row: Row,
        old: &Pose,
        world: Affine2,
        picture: Rect,
        entity: &Entity,
    ) {
        let is_again = old.changed_at == self.tick;
        let was_hidden = !is_again && !old.has(Flags::VISIBLE);
        let mut from = Affine2 {
            matrix2: self.placed[row].matrix,
            translation: if is_again { old.previous } else { old.origin },
        };
        if is_again && old.has(Flags::TURNED) {
            from.matrix2 = self.previous_matrices[row].matrix;
        }
        let is_turned = from.matrix2 != world.matrix2;
        let is_flipped = is_turned && !can_interpolate(from.matrix2, world.matrix2);
        let jumps = self[row].has(Flags::JUMPED) || was_hidden || is_flipped;

        self.placed[row].matrix = world.matrix2;
        let pose = &mut self.poses[row];
        pose.origin = world.translation;
        pose.previous = if jumps { world.translation } else { from.translation };
        pose.extent = picture.transformed(Affine2::from_mat2(world.matrix2));
        pose.changed_at = self.tick;
        pose.flags.set(Flags::TURNED, is_turned && !jumps);
        if pose.has(Flags::TURNED) {
            let parent = pose.parent;
            let outer = self.has_turned(parent).then(|| &self.previous_matrices[parent]);
            let turn = PreviousMatrix::new(from, world, entity.anchor_point(), picture, outer);
            let length = self.previous_matrices.len().max(row.index() + 1);
            self.previous_matrices.resize(length, PreviousMatrix::default());
            self.previous_matrices[row] = turn;
        }
    }

    /// Notes the clip and the group that an entity is in. One lifted to another layer leaves both.
    #[inline(never)]
    fn enclose(&mut self, row: Row, entity: &Entity) {
        let parent = self[row].parent;
        let outer = if self[row].layer == self[parent].layer { parent } else { Row::ROOT };
        let world = self.world(row);
        let mut enclosure = self.enclosure(outer);

        let outer_clip = self.clip_of(outer, 1.0);
        let own_box = entity.clip().map(|rect| ClipBox { rect, to_world: world });
        let clip = own_box.map(|own_box| {
            let is_aligned =
                outer_clip.as_ref().is_none_or(|it| own_box.is_aligned_with(&it.inner));
            let further = enclosure.clipper.and_then(|clipper| self.clips.get(&clipper)?.slanted);
            let slanted = if is_aligned { further } else { enclosure.clipper };
            OwnClip { rect: Clip::within(own_box, outer_clip.as_ref()).inner.rect, slanted }
        });
        if let Some(clip) = clip {
            self.clips.insert(row, clip);
            enclosure.clipper = Some(row);
        } else {
            self.clips.remove(&row);
        }
        if entity.is_flattened() {
            let scale = world.matrix2.x_axis.length().max(world.matrix2.y_axis.length());
            let reach = entity.filters().map_or(0.0, |filters| filters.reach() * scale);
            let from_outside = outer_clip.map(|clip| clip.inner.seen_from(world));
            self.groups.place(row, enclosure.group, reach, clip.map(|it| it.rect).or(from_outside));
            if clip.is_some_and(|clip| clip.slanted.is_some()) {
                // Its rectangle does not tell where the slanted clip cuts it.
                self.groups.revise(Some(row));
            }
            enclosure.group = Some(row);
            enclosure.is_cached |= entity.is_cached();
        } else {
            self.groups.forget(row);
        }

        let is_enclosed = enclosure != Enclosure::default();
        self.poses[row].flags.set(Flags::ENCLOSED, is_enclosed);
        if is_enclosed {
            self.enclosures.insert(row, enclosure);
        } else {
            self.enclosures.remove(&row);
        }
    }

    fn list_in_grid(&mut self, row: Row, picture: Rect) {
        let pose = self[row];
        let has_area = !picture.is_empty() && !pose.extent.translated(pose.origin).is_empty();
        if !pose.has(Flags::VISIBLE) || !has_area {
            return self.unlist(row);
        }
        self.keep_listed(row, self.drawn_bounds(row));
    }

    /// Lists an entity in a cell that holds all that it sweeps, unless it is in one.
    #[inline]
    pub(super) fn keep_listed(&mut self, row: Row, swept: Rect) {
        let pose = &self.poses[row];
        let grid = &index_of(&mut self.layers, pose.layer).grid;
        if !pose.has(Flags::LISTED) || !grid.holds(pose.slot, swept) {
            self.relist(row, swept);
        }
    }

    #[inline(never)]
    fn relist(&mut self, row: Row, swept: Rect) {
        self.unlist(row);
        let pose = &mut self.poses[row];
        pose.flags |= Flags::LISTED;
        pose.slot = index_of(&mut self.layers, pose.layer).grid.insert(swept, row);
        self.log(row, Changes::AREA);
    }

    fn unlist(&mut self, row: Row) {
        let pose = &mut self.poses[row];
        if pose.has(Flags::LISTED) {
            pose.flags -= Flags::LISTED;
            let slot = pose.slot;
            let moved = index_of(&mut self.layers, pose.layer).grid.remove(slot);
            self.poses[moved].slot = slot;
        }
    }
}

/// Adding zero turns -0 into 0, which must not count as different keys.
#[inline]
pub(super) fn sort_y(parent: Affine2, position: Vec2) -> f32 {
    parent.transform_point2(position).y + 0.0
}

/// Zero times anything that is not finite is NaN.
#[inline]
fn is_finite(lanes: Vec4) -> bool {
    lanes * 0.0 == Vec4::ZERO
}

/// Blending the transforms before and after a flip or a half turn would squash the entity flat.
fn can_interpolate(from: Mat2, to: Mat2) -> bool {
    from.x_axis.dot(to.x_axis) >= 0.0 && from.y_axis.dot(to.y_axis) >= 0.0
}
