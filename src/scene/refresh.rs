//! Brings placements up to date, for only the subtrees that changed.

use glam::{Mat2, Vec4};
use slotmap::Key as _;

use super::links::{Links, Node};
use super::placement::{Enclosure, Flags, LayerIndex, Placement, Placements, Turn};
use super::{Entity, Key, Kind, Layer, Row, Sorting};
use crate::color::Color;
use crate::geom::{Affine2, Rect};
use crate::paint::Clip;

impl Placements {
    /// Notes that an entity has become the last child of its parent.
    pub fn attach(&mut self, links: &Links, key: Key) {
        let (row, parent) = (key.row(), links.nodes[key].parent.row());
        if self.placed.len() <= row.0 as usize {
            self.placed.resize(row.0 as usize + 1, Placement::root());
            self.stale.resize(self.placed.len(), false);
        }
        self.unlist(row);
        self.serials += 1;
        self.placed[parent].flags |= Flags::IS_PARENT;
        let placement = &mut self.placed[row];
        (placement.key, placement.serial) = (key, self.serials);
        if links.nodes[key].has_children() {
            self.layers.iter_mut().for_each(|index| index.order_revision += 1);
        }
        // It may have been stale only through its old parent, and so be on no list.
        self.stale[row] = false;
        self.touch(links, key, &links.nodes[key]);
    }

    #[inline]
    pub fn touch(&mut self, links: &Links, top: Key, node: &Node) {
        self.groups.touch(links, top);
        if !std::mem::replace(&mut self.stale[top.row()], true) {
            self.touched.push(top.row());
            if node.has_children() {
                self.touch_descendants(links, top);
            }
        }
    }

    fn touch_descendants(&mut self, links: &Links, top: Key) {
        let mut next = links.next_within(top, top, true);
        while let Some(key) = next {
            next =
                links.next_within(top, key, !std::mem::replace(&mut self.stale[key.row()], true));
        }
    }

    pub fn forget(&mut self, key: Key) {
        self.unlist(key.row());
        if self[key].has(Flags::ENCLOSED) {
            self.enclosures.remove(&key);
            self.clips.remove(&key);
        }
        self.groups.forget(key);
        self.stale[key.row()] = false;
        self.placed[key.row()].flags = Flags::empty();
    }

    pub fn is_fresh(&self) -> bool {
        self.touched.is_empty()
    }

    pub fn refresh(&mut self, links: &Links) {
        let mut touched = std::mem::take(&mut self.touched);
        for top in touched.drain(..) {
            if !self.stale[top] {
                continue;
            }
            let top = self.placed[top].key;
            let (mut key, mut node) = (top, &links.nodes[top]);
            // Under a stale parent, it is reached from higher up.
            if self.stale[node.parent.row()] {
                continue;
            }
            loop {
                self.place(key, node);
                let has_more = key != top || node.has_children();
                let Some(next) = has_more.then(|| links.next_within(top, key, true)).flatten()
                else {
                    break;
                };
                (key, node) = (next, &links.nodes[next]);
            }
        }
        self.touched = touched;
    }

    /// Places at once a plain sprite of which only the position has changed. Returns false, having
    /// done nothing, for any other entity.
    #[inline]
    pub fn shift(&mut self, row: Row, node: &Node) -> bool {
        let (entity, parent, old) =
            (&node.entity, &self.placed[node.parent.row()], &self.placed[row]);
        let is_again = old.changed_at == self.tick;
        let mut unusual = Flags::IS_PARENT | Flags::ENCLOSED;
        unusual.set(Flags::JUMPED | Flags::TURNED, is_again);
        let is_plain = old.flags & (unusual | Flags::LISTED) == Flags::LISTED && !self.stale[row];
        let Some(sprite) = entity.plain_sprite().filter(|_| is_plain && !self.has_jumped(parent))
        else {
            return false;
        };
        let origin = parent.world().transform_point2(entity.transform().translation);
        let bounds = sprite.bounds().transformed(Affine2 { translation: origin, ..old.world() });
        let previous = if is_again { old.previous } else { old.origin };
        let (swept, index) =
            (bounds.swept(previous - origin), index_of(&mut self.layers, old.layer));
        if bounds.is_empty() || !index.grid.holds(old.spot, swept) {
            return false;
        }
        let in_y_sort = parent.has(Flags::SORTS_BY_Y) && parent.layer == old.layer;
        let y =
            if in_y_sort { parent.world().transform_point2(entity.position).y + 0.0 } else { 0.0 };
        index.revision += 1;
        index.order_revision += u64::from(y != old.y);
        if previous != origin {
            index.moved_at = Some(self.tick);
        }
        let new = &mut self.placed[row];
        (new.origin, new.previous, new.bounds, new.y) = (origin, previous, bounds, y);
        (new.changed_at, new.flags) = (self.tick, new.flags - Flags::JUMPED - Flags::TURNED);
        self.recomputed += 1;
        true
    }

    #[inline(always)]
    fn place(&mut self, key: Key, node: &Node) {
        let (row, entity, parent) = (key.row(), &node.entity, &self[node.parent]);
        let local_bounds = entity.drawn_bounds();
        let world = parent.world() * entity.transform();
        let bounds = local_bounds.transformed(world);
        let tint =
            parent.tint * entity.tint * Color::WHITE.with_alpha(entity.opacity.clamp(0.0, 1.0));
        let layer = entity.layer.unwrap_or(parent.layer);
        let (run, z, in_y_sort) = match (layer != parent.layer, parent.has(Flags::SHARES_RUN)) {
            (true, _) => (Row::ROOT, entity.z, false),
            (_, true) => (parent.run, parent.z.saturating_add(entity.z), true),
            _ => (node.parent.row(), entity.z, parent.has(Flags::SORTS_BY_Y)),
        };
        // Adding zero turns -0 into 0, which must not count as different keys.
        let y =
            if in_y_sort { parent.world().transform_point2(entity.position).y + 0.0 } else { 0.0 };

        let mut flags = parent.flags & (Flags::VISIBLE | Flags::PICKABLE | Flags::JUMPED);
        let mut keep = |flag, holds: bool| flags.set(flag, flags.contains(flag) & holds);
        keep(Flags::VISIBLE, entity.visible && is_finite(world));
        keep(Flags::PICKABLE, entity.pickable);
        keep(Flags::JUMPED, parent.changed_at == self.tick);
        if entity.teleported.get() {
            entity.teleported.set(false);
            flags |= Flags::JUMPED;
        }
        flags.set(Flags::IS_PARENT, node.has_children());
        if entity.sorting != Sorting::Insertion {
            let shares = entity.sorting == Sorting::Shared && in_y_sort && !entity.is_flattened();
            flags |= if shares { Flags::SORTS_BY_Y | Flags::SHARES_RUN } else { Flags::SORTS_BY_Y };
        }
        if entity.may_enclose() || (parent.flags | self[key].flags).contains(Flags::ENCLOSED) {
            let outer = if layer == parent.layer { node.parent } else { Key::null() };
            flags |= self.enclose(key, entity, outer, world);
        }
        if layer != self[key].layer {
            self.change_layer(row, layer);
        }

        let (tick, old) = (self.tick, &mut self.placed[row]);
        let is_again = old.changed_at == tick;
        if is_again {
            flags |= old.flags & (Flags::JUMPED | Flags::TURNED);
        }
        if flags.contains(Flags::JUMPED) || (!is_again && !old.has(Flags::VISIBLE)) {
            (old.previous, old.matrix, flags) =
                (world.translation, world.matrix2, flags - Flags::TURNED);
        } else if !is_again {
            old.previous = old.origin;
        }
        let mut swept = bounds.swept(old.previous - world.translation);
        if old.matrix != world.matrix2 || flags.contains(Flags::TURNED) {
            (flags, swept) = self.turn(row, flags, world, local_bounds);
        }

        let old = &mut self.placed[row];
        let shape = Flags::IS_PARENT | Flags::SHARES_RUN;
        let is_reordered = (old.run, old.z, old.y, old.flags & shape) != (run, z, y, flags & shape);
        let has_moved = old.previous != world.translation || flags.contains(Flags::TURNED);
        (old.matrix, old.origin, old.bounds, old.tint) =
            (world.matrix2, world.translation, bounds, tint);
        (old.run, old.z, old.y, old.changed_at) = (run, z, y, tick);
        old.flags = flags | (old.flags & Flags::LISTED);
        (self.stale[row], self.recomputed) = (false, self.recomputed + 1);

        let is_shown =
            flags.contains(Flags::VISIBLE) && !local_bounds.is_empty() && !bounds.is_empty();
        let index = index_of(&mut self.layers, layer);
        // An entity that draws nothing may still carry its descendants to another place in the order.
        index.order_revision += u64::from(is_reordered);
        if !is_shown {
            return self.unlist(row);
        }
        index.revision += 1;
        if has_moved {
            index.moved_at = Some(tick);
        }
        if !(old.has(Flags::LISTED) && index.grid.holds(old.spot, swept)) {
            self.relist(row, swept);
        }
    }

    /// Notes the clip and the group that an entity is in. `outer` is what it inherits those from.
    #[inline(never)]
    fn enclose(&mut self, key: Key, entity: &Entity, outer: Key, world: Affine2) -> Flags {
        let Enclosure { mut clipper, group } = self.enclosure(&self[outer]);
        if let Some(rect) = entity.clip() {
            let outer = self.clip_of(&self[outer], 1.0);
            self.clips.insert(key, Clip { rect, to_world: world }.within(outer.as_ref()).rect);
            clipper = key;
        }
        let scale = || world.matrix2.x_axis.length().max(world.matrix2.y_axis.length());
        let group = self.groups.place(key, entity, group, scale);
        if clipper != key {
            self.clips.remove(&key);
        }
        if clipper.is_null() && group.is_null() {
            self.enclosures.remove(&key);
            return Flags::empty();
        }
        self.enclosures.insert(key, Enclosure { clipper, group });
        Flags::ENCLOSED
    }

    /// Returns the flags, and all that it sweeps, for an entity that has turned or been scaled.
    #[inline(never)]
    fn turn(&mut self, row: Row, flags: Flags, world: Affine2, local: Rect) -> (Flags, Rect) {
        let (old, bounds) = (&mut self.placed[row], local.transformed(world));
        let from =
            if flags.contains(Flags::TURNED) { self.turns[row].previous } else { old.matrix };
        if !can_glide(from, world.matrix2) {
            old.previous = world.translation;
            return (flags - Flags::TURNED, bounds);
        }
        let swept =
            bounds.union(local.transformed(Affine2 { matrix2: from, translation: old.previous }));
        self.turns.resize(self.turns.len().max(row.0 as usize + 1), Turn::default());
        self.turns[row] = Turn { previous: from, swept };
        (flags | Flags::TURNED, swept)
    }

    #[inline(never)]
    fn change_layer(&mut self, row: Row, layer: Layer) {
        self.unlist(row);
        self.placed[row].layer = layer;
        index_of(&mut self.layers, layer).order_revision += 1;
    }

    #[inline(never)]
    fn relist(&mut self, row: Row, swept: Rect) {
        self.unlist(row);
        let placement = &mut self.placed[row];
        placement.flags |= Flags::LISTED;
        placement.spot =
            index_of(&mut self.layers, placement.layer).grid.insert(swept, row, placement.serial);
    }

    fn unlist(&mut self, row: Row) {
        let placement = &mut self.placed[row];
        if placement.has(Flags::LISTED) {
            placement.flags -= Flags::LISTED;
            let (index, spot) = (index_of(&mut self.layers, placement.layer), placement.spot);
            index.revision += 1;
            let moved = index.grid.remove(spot, placement.serial);
            self.placed[moved].spot = spot;
        }
    }
}

#[inline]
fn index_of(layers: &mut Vec<LayerIndex>, layer: Layer) -> &mut LayerIndex {
    #[inline(never)]
    fn find(layers: &mut Vec<LayerIndex>, layer: Layer) -> &mut LayerIndex {
        let found = layers.binary_search_by_key(&layer, |index| index.layer);
        let place = found
            .inspect_err(|&place| layers.insert(place, LayerIndex { layer, ..<_>::default() }));
        &mut layers[place.unwrap_or_else(|place| place)]
    }
    if layers.first().is_some_and(|first| first.layer == layer) {
        &mut layers[0]
    } else {
        find(layers, layer)
    }
}

#[inline]
fn is_finite(Affine2 { matrix2, translation }: Affine2) -> bool {
    // Zero times anything that is not finite is NaN.
    let zeros = Vec4::from(matrix2.to_cols_array()) * 0.0 * Vec4::from((translation, translation));
    zeros == Vec4::ZERO
}

/// Blending the transforms before and after a flip or a half turn would squash the entity flat.
fn can_glide(from: Mat2, to: Mat2) -> bool {
    from.x_axis.dot(to.x_axis) >= 0.0 && from.y_axis.dot(to.y_axis) >= 0.0
}
