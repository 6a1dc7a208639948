//! Questions about where entities are in the world.

use std::cell::Ref;

use super::order::Sorter;
use super::placement::{Flags, Placements};
use super::{EntityId, Layer, Scene};
use crate::Result;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};

impl Scene {
    /// The transform from an entity's own coordinates to the world's.
    pub fn world_transform(&self, id: EntityId) -> Result<Affine2> {
        Ok(self.placements()[self.key(id)?].world())
    }

    /// Where an entity's anchor lies in the world.
    pub fn world_position(&self, id: EntityId) -> Result<Vec2> {
        Ok(self.world_transform(id)?.transform_point2(self.entity(id)?.anchor_point()))
    }

    /// The upright rectangle around an entity's own picture in the world.
    pub fn world_bounds(&self, id: EntityId) -> Result<Rect> {
        Ok(self.entity(id)?.bounds().transformed(self.world_transform(id)?))
    }

    /// An entity's tint and opacity, multiplied by those of its ancestors.
    pub fn world_tint(&self, id: EntityId) -> Result<Color> {
        Ok(self.placements()[self.key(id)?].tint)
    }

    /// The layer that an entity is drawn on.
    pub fn world_layer(&self, id: EntityId) -> Result<Layer> {
        Ok(self.placements()[self.key(id)?].layer)
    }

    /// Whether an entity and all its ancestors are visible. One whose transform is not finite is not.
    pub fn is_visible(&self, id: EntityId) -> bool {
        self.key(id).is_ok_and(|key| self.placements()[key].has(Flags::VISIBLE))
    }

    /// The visible entities that draw within a rectangle of the world, back to front.
    pub fn draw_order(&self, rect: Rect) -> Vec<EntityId> {
        let (placements, mut sorter, mut order) =
            (self.placements(), Sorter::default(), Vec::new());
        for index in &placements.layers {
            let rows = sorter.within(&placements, index.layer, rect).iter();
            order.extend(rows.map(|&row| self.id_of(placements.placed[row].key)));
        }
        order
    }

    /// The topmost pickable entity at a point of the world.
    pub fn pick(&self, point: impl Into<Vec2>) -> Option<EntityId> {
        let point = point.into();
        self.pick_where(|_| Some(point), |_| true)
    }

    /// How many times an entity has been placed since the scene was made: a measure of its work.
    pub fn recomputed_count(&self) -> u64 {
        self.placements().recomputed
    }

    /// Whether an entity was added or teleported during this tick.
    pub(crate) fn has_jumped(&self, id: EntityId) -> bool {
        let placements = self.placements();
        self.key(id).is_ok_and(|key| placements.has_jumped(&placements[key]))
    }

    /// Picks with a point for each layer, since parallax shifts them, among the accepted entities.
    pub(crate) fn pick_where(
        &self,
        point_on: impl Fn(Layer) -> Option<Vec2>,
        accept: impl Fn(EntityId) -> bool,
    ) -> Option<EntityId> {
        let (placements, mut sorter) = (self.placements(), Sorter::default());
        placements.layers.iter().rev().find_map(|index| {
            let point = point_on(index.layer)?;
            let near = sorter.within(&placements, index.layer, Rect::from_center(point, Vec2::ONE));
            let topmost = near.iter().map(|&row| placements.placed[row].key).rfind(|&key| {
                let placement = &placements[key];
                let within = |frame: Affine2| frame.inverse().transform_point2(point);
                let clip = placements.clip_of(placement, 1.0);
                placement.has(Flags::PICKABLE)
                    && clip.is_none_or(|clip| clip.rect.contains(within(clip.to_world)))
                    && self.links.nodes[key].entity.contains(within(placement.world()))
                    && placements.groups_of(placement).all(|group| {
                        let filters = self.links.nodes[group].entity.filters();
                        let stencil = filters.and_then(|filters| filters.stencil.as_ref());
                        stencil.is_none_or(|it| it.contains(within(placements[group].world())))
                    })
                    && accept(self.id_of(key))
            });
            topmost.map(|key| self.id_of(key))
        })
    }

    /// The placements, brought up to date.
    pub(crate) fn placements(&self) -> Ref<'_, Placements> {
        // Whoever holds a borrow already has refreshed them, so the mutable one never conflicts.
        if !self.placements.borrow().is_fresh() {
            self.placements.borrow_mut().refresh(&self.links);
        }
        self.placements.borrow()
    }

    pub(super) fn begin_tick(&mut self) {
        let placements = self.placements.get_mut();
        placements.refresh(&self.links);
        placements.begin_tick();
    }
}
