//! Everything that follows from an entity's fields and its ancestors', cached and kept up to date
//! for only the subtrees that changed.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use slotmap::{Key as _, SecondaryMap};

use super::grid::{Grid, Spot};
use super::groups::Groups;
use super::links::{Links, Node};
use super::{Key, Layer, Sorting};
use crate::color::Color;
use crate::geom::{Affine2, Rect};
use crate::paint::Clip;

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub world: Affine2,
    /// `world` and `bounds` as they were when the tick `changed_at` began.
    previous: Affine2,
    previous_bounds: Rect,
    changed_at: u32,
    /// It was added or teleported during the tick `changed_at`, so it does not glide.
    jumped: bool,
    bounds: Rect,
    pub tint: Color,
    pub visible: bool,
    pub pickable: bool,
    pub layer: Layer,
    /// The entity whose clip applies.
    clipper: Key,
    /// The filtered or cached entity that it is drawn as part of, which may be itself.
    pub group: Key,
    /// The ancestor among whose children it is sorted, or null for the top of its layer.
    pub run: Key,
    pub z: i32,
    /// Zero unless its run is sorted by y.
    pub y: f32,
    pub sorts_by_y: bool,
    /// Its children are sorted in its own run.
    pub shares_run: bool,
    spot: Option<Spot>,
}

impl Placement {
    /// What an entity with no parent inherits from.
    #[inline]
    fn root() -> Self {
        Self {
            world: Affine2::IDENTITY,
            previous: Affine2::IDENTITY,
            previous_bounds: Rect::ZERO,
            changed_at: 0,
            jumped: false,
            bounds: Rect::ZERO,
            tint: Color::WHITE,
            visible: true,
            pickable: true,
            layer: Layer(0),
            clipper: Key::null(),
            group: Key::null(),
            run: Key::null(),
            z: 0,
            y: 0.0,
            sorts_by_y: false,
            shares_run: false,
            spot: None,
        }
    }

    #[inline]
    fn swept_bounds(&self) -> Rect {
        if self.previous_bounds.is_empty() {
            self.bounds
        } else {
            self.bounds.union(self.previous_bounds)
        }
    }
}

#[derive(Default)]
pub(crate) struct LayerIndex {
    pub grid: Grid,
    /// Changes whenever anything on the layer does.
    pub revision: u64,
    /// The last tick in which something on it moved.
    moved_at: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Placements {
    pub placed: SecondaryMap<Key, Placement>,
    pub layers: BTreeMap<Layer, LayerIndex>,
    /// Each clip, narrowed by those above it, in its entity's coordinates.
    clips: FxHashMap<Key, Rect>,
    pub groups: Groups,
    /// The tops of stale subtrees, and perhaps some keys under them or since removed.
    touched: Vec<Key>,
    tick: u32,
    /// Nothing glides during this tick.
    pub is_cut: bool,
    pub recomputed: u64,
}

impl Placements {
    #[inline]
    pub fn touch(&mut self, links: &Links, top: Key) {
        self.groups.touch(links, top);
        let node = &links.nodes[top];
        if node.stale.replace(true) {
            return;
        }
        self.touched.push(top);
        let mut next = node.has_children().then(|| links.next_within(top, top, true)).flatten();
        while let Some(key) = next {
            next = links.next_within(top, key, !links.nodes[key].stale.replace(true));
        }
    }

    pub fn forget(&mut self, key: Key) {
        if let Some(Placement { layer, spot: Some(spot), .. }) = self.placed.remove(key) {
            self.unlist(layer, spot);
        }
        self.clips.remove(&key);
        self.groups.forget(key);
    }

    pub fn is_fresh(&self) -> bool {
        self.touched.is_empty()
    }

    pub fn refresh(&mut self, links: &Links) {
        let mut touched = std::mem::take(&mut self.touched);
        for top in touched.drain(..) {
            let Some(node) = links.nodes.get(top).filter(|node| node.stale.get()) else { continue };
            // Under a stale parent, it is reached from higher up.
            if links.nodes.get(node.parent).is_some_and(|parent| parent.stale.get()) {
                continue;
            }
            self.place(top, node);
            if node.has_children() {
                links.subtree(top).skip(1).for_each(|key| self.place(key, &links.nodes[key]));
            }
        }
        self.touched = touched;
    }

    /// From now on, what moves glides from where it is now.
    pub fn begin_tick(&mut self) {
        (self.tick, self.is_cut) = (self.tick.wrapping_add(1), false);
    }

    #[inline]
    fn place(&mut self, key: Key, node: &Node) {
        let mut new = self.inherit(key, node);
        let old = self.placed.get(key);
        new.jumped |= old.is_none_or(|old| old.changed_at == self.tick && old.jumped);
        (new.previous, new.previous_bounds) = match old.filter(|_| !new.jumped) {
            Some(old) if old.changed_at == self.tick => (old.previous, old.previous_bounds),
            Some(old) if old.visible && can_glide(old.world, new.world) => (old.world, old.bounds),
            _ => (new.world, new.bounds),
        };
        let listed = old.and_then(|old| Some((old.layer, old.spot?)));
        self.relist(key, &mut new, listed);
        self.placed.insert(key, new);
        node.stale.set(false);
        self.recomputed += 1;
    }

    #[inline]
    fn inherit(&mut self, key: Key, node: &Node) -> Placement {
        let (entity, root) = (&node.entity, Placement::root());
        let parent = self.placed.get(node.parent).unwrap_or(&root);
        let world = parent.world * entity.transform();
        let local_bounds = entity.drawn_bounds();
        let layer = entity.layer.unwrap_or(parent.layer);
        let is_lifted = layer != parent.layer;
        let (run, z) = match (is_lifted, parent.shares_run) {
            (true, _) => (Key::null(), entity.z),
            (_, true) => (parent.run, parent.z.saturating_add(entity.z)),
            _ => (node.parent, entity.z),
        };
        let in_y_sort = parent.sorts_by_y && !is_lifted;
        let mut clipper = if is_lifted { Key::null() } else { parent.clipper };
        if let Some(rect) = entity.clip() {
            let outer = self.clip(clipper, 1.0);
            self.clips.insert(key, Clip { rect, to_world: world }.within(outer.as_ref()).rect);
            clipper = key;
        }
        let outer = if is_lifted { Key::null() } else { parent.group };
        let scale = || world.matrix2.x_axis.length().max(world.matrix2.y_axis.length());
        let group = self.groups.place(key, entity, outer, scale);
        Placement {
            world,
            group,
            changed_at: self.tick,
            jumped: entity.teleported.take() || (parent.jumped && parent.changed_at == self.tick),
            bounds: if local_bounds.is_empty() {
                Rect::ZERO
            } else {
                local_bounds.transformed(world)
            },
            tint: parent.tint
                * entity.tint
                * Color::WHITE.with_alpha(entity.opacity.clamp(0.0, 1.0)),
            visible: parent.visible && entity.visible && world.is_finite(),
            pickable: parent.pickable && entity.pickable,
            layer,
            clipper,
            run,
            z,
            // Adding zero turns -0 into 0, which must not count as different keys.
            y: if in_y_sort { parent.world.transform_point2(entity.position).y + 0.0 } else { 0.0 },
            sorts_by_y: entity.sorting != Sorting::Insertion,
            shares_run: entity.sorting == Sorting::Shared && in_y_sort && group != key,
            ..root
        }
    }

    /// Puts the entity in the cell of its layer's grid that it now belongs to, if any.
    #[inline]
    fn relist(&mut self, key: Key, new: &mut Placement, old: Option<(Layer, Spot)>) {
        let is_shown = new.visible && !new.bounds.is_empty();
        let cell = is_shown.then(|| Grid::cell_for(new.swept_bounds()));
        let stays = |&(layer, spot): &(Layer, Spot)| layer == new.layer && Some(spot.cell) == cell;
        new.spot = old.filter(stays).map(|(_, spot)| spot);
        if let Some((layer, spot)) = old.filter(|old| !stays(old)) {
            self.unlist(layer, spot);
        }
        if let Some(cell) = cell {
            let index = self.layers.entry(new.layer).or_default();
            index.revision += 1;
            if new.previous != new.world {
                index.moved_at = Some(self.tick);
            }
            new.spot = new.spot.or_else(|| Some(index.grid.insert(cell, key)));
        }
    }

    fn unlist(&mut self, layer: Layer, spot: Spot) {
        let Some(index) = self.layers.get_mut(&layer) else { return };
        index.revision += 1;
        if let Some(moved) = index.grid.remove(spot).and_then(|key| self.placed.get_mut(key)) {
            moved.spot = Some(spot);
        }
    }

    /// Whether anything on a layer is between two places.
    pub fn is_gliding(&self, index: &LayerIndex) -> bool {
        index.moved_at == Some(self.tick) && !self.is_cut
    }

    /// Whether the entity was added or teleported during this tick.
    pub fn has_jumped(&self, placement: &Placement) -> bool {
        self.is_cut || (placement.jumped && placement.changed_at == self.tick)
    }

    /// Whether the entity is visible and draws something.
    pub fn is_shown(&self, key: Key) -> bool {
        self.placed[key].spot.is_some()
    }

    /// All that the entity may draw on in this tick.
    pub fn drawn_bounds(&self, key: Key) -> Rect {
        let placement = &self.placed[key];
        if placement.changed_at == self.tick { placement.swept_bounds() } else { placement.bounds }
    }

    /// Whether the entity touches `rect` at any moment of this tick.
    #[inline]
    pub fn is_in(&self, placement: &Placement, rect: Rect) -> bool {
        placement.bounds.overlaps(rect)
            || (placement.changed_at == self.tick && placement.swept_bounds().overlaps(rect))
    }

    /// The transform to draw with, `progress` of the way through this tick.
    #[inline]
    pub fn drawn(&self, placement: &Placement, progress: f32) -> Affine2 {
        let Placement { previous: from, world: to, .. } = *placement;
        if placement.changed_at != self.tick || progress >= 1.0 {
            return to;
        }
        Affine2 {
            matrix2: from.matrix2 + (to.matrix2 - from.matrix2) * progress,
            translation: from.translation + (to.translation - from.translation) * progress,
        }
    }

    #[inline]
    pub fn clip_of(&self, placement: &Placement, progress: f32) -> Option<Clip> {
        self.clip(placement.clipper, progress)
    }

    #[inline]
    fn clip(&self, clipper: Key, progress: f32) -> Option<Clip> {
        let to_world = self.drawn(self.placed.get(clipper)?, progress);
        Some(Clip { rect: *self.clips.get(&clipper)?, to_world })
    }
}

/// Blending the transforms before and after a flip or a half turn would squash the entity flat.
#[inline]
fn can_glide(from: Affine2, to: Affine2) -> bool {
    let (from, to) = (from.matrix2, to.matrix2);
    from.x_axis.dot(to.x_axis) >= 0.0 && from.y_axis.dot(to.y_axis) >= 0.0
}
