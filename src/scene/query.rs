//! Questions about where entities are in the world.

use std::cell::Ref;

use super::order::Sorter;
use super::placement::{Flags, Placements};
use super::{EntityId, Layer, Row, Scene};
use crate::Result;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};

impl Scene {
    /// The transform from an entity's own coordinates to the world's.
    pub fn world_transform(&self, id: EntityId) -> Result<Affine2> {
        Ok(self.placements().world(self.row(id)?))
    }

    /// Where an entity's anchor lies in the world, but for its own [elevation](super::Entity::elevation).
    pub fn world_position(&self, id: EntityId) -> Result<Vec2> {
        let entity = self.entity(id)?;
        match self.parent(id) {
            _ if entity.elevation == 0.0 => self.drawn_position(id),
            Some(parent) => Ok(self.world_transform(parent)?.transform_point2(entity.position)),
            None => Ok(entity.position),
        }
    }

    /// Where an entity's anchor is drawn.
    pub(crate) fn drawn_position(&self, id: EntityId) -> Result<Vec2> {
        Ok(self.world_transform(id)?.transform_point2(self.entity(id)?.anchor_point()))
    }

    /// The upright rectangle around an entity's own picture in the world.
    pub fn world_bounds(&self, id: EntityId) -> Result<Rect> {
        Ok(self.entity(id)?.bounds().transformed(self.world_transform(id)?))
    }

    /// An entity's tint and opacity, multiplied by those of its ancestors.
    pub fn world_tint(&self, id: EntityId) -> Result<Color> {
        Ok(self.placements().placed[self.row(id)?].tint)
    }

    /// The layer that an entity is drawn on.
    pub fn world_layer(&self, id: EntityId) -> Result<Layer> {
        Ok(self.placements()[self.row(id)?].layer)
    }

    /// Whether an entity and all its ancestors are visible. One whose transform is not finite is not.
    pub fn is_visible(&self, id: EntityId) -> bool {
        self.row(id).is_ok_and(|row| self.placements()[row].has(Flags::VISIBLE))
    }

    /// The visible entities that draw within a rectangle of the world, back to front.
    pub fn draw_order(&self, rect: Rect) -> Vec<EntityId> {
        let placements = self.placements();
        let mut sorter = Sorter::default();
        let mut order = Vec::new();
        for index in &placements.layers {
            let rows = sorter.within(&placements, index.layer, rect);
            order.extend(rows.iter().map(|&row| self.id_of(row)));
        }
        order
    }

    /// The topmost pickable entity at a point of the world.
    pub fn pick(&self, point: impl Into<Vec2>) -> Option<EntityId> {
        let point = point.into();
        self.pick_where(|_| Some(point), |_| true)
    }

    /// How many times an entity has been placed since the scene was made: a measure of its work.
    #[doc(hidden)]
    pub fn recomputed_count(&self) -> u64 {
        self.placements().recomputed
    }

    /// Whether an entity was added or teleported during this tick, or just before it.
    pub(crate) fn has_jumped(&self, id: EntityId) -> bool {
        let placements = self.placements();
        self.row(id)
            .is_ok_and(|row| placements.is_cut || placements.unseen_jumps.contains(row.index()))
    }

    /// Says that all that follows an entity has seen the jumps so far.
    pub(super) fn forget_jumps(&mut self) {
        let placements = self.placements.get_mut();
        placements.refresh(&self.links);
        placements.unseen_jumps.clear();
    }

    /// Picks with a point for each layer, since parallax shifts them, among the accepted entities.
    pub(crate) fn pick_where(
        &self,
        point_on: impl Fn(Layer) -> Option<Vec2>,
        accept: impl Fn(EntityId) -> bool,
    ) -> Option<EntityId> {
        let placements = self.placements();
        // It is taken out, since a kind's `contains` may pick too.
        let mut sorter = self.sorter.take();
        let topmost = placements.layers.iter().rev().find_map(|index| {
            let point = point_on(index.layer)?;
            let near = sorter.within(&placements, index.layer, Rect::from_center(point, Vec2::ONE));
            let hits = near.iter().rev().filter(|&&row| self.is_hit(&placements, row, point));
            hits.map(|&row| self.id_of(row)).find(|&id| accept(id))
        });
        self.sorter.replace(sorter);
        topmost
    }

    fn is_hit(&self, placements: &Placements, row: Row, point: Vec2) -> bool {
        let within = |frame: Affine2| frame.inverse().transform_point2(point);
        let is_within_stencil = |group: Row| {
            let stencil = self.links.entity(group).filters().and_then(|it| it.stencil.as_ref());
            stencil.is_none_or(|stencil| stencil.contains(within(placements.world(group))))
        };
        let clip = placements.clip_of(row, 1.0);
        placements[row].has(Flags::PICKABLE)
            && clip.is_none_or(|clip| clip.contains(point))
            && self.links.entity(row).contains(within(placements.world(row)))
            && placements.groups_of(row).all(is_within_stencil)
    }

    /// The placements, brought up to date.
    pub(crate) fn placements(&self) -> Ref<'_, Placements> {
        // Whoever holds a borrow already has refreshed them, so the mutable one never conflicts.
        if !self.placements.borrow().is_fresh() {
            self.placements.borrow_mut().refresh(&self.links);
        }
        self.placements.borrow()
    }

    /// Says that every view has seen the changes so far.
    pub(crate) fn end_frame(&self) {
        let mut placements = self.placements.borrow_mut();
        placements.refresh(&self.links);
        placements.end_frame();
    }

    pub(super) fn begin_tick(&mut self) {
        let placements = self.placements.get_mut();
        placements.refresh(&self.links);
        placements.begin_tick();
    }
}
