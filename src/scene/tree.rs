use std::cell::RefCell;

use super::frames::FrameChange;
use super::links::Links;
use super::loan::Loan;
use super::order::Sorter;
use super::placement::Placements;
use super::{Entity, EntityId, Kind, Row, SceneId};
use crate::error::{Error, Result, invalid};
use crate::geom::{Affine2, Vec2};

/// How many removals a scene remembers one by one.
const MAX_REMOVALS: usize = 4096;

/// A scene graph: a tree of entities, in which children move with their parents.
///
/// World transforms are cached, and only the subtrees that have changed are computed
/// again. Every method that takes an id returns [`Error::StaleId`] for one that was removed.
///
/// ```
/// # use proscenium::prelude::*;
/// let mut scene = Scene::new();
/// let ship = scene.add(Entity::group().at((100.0, 50.0)));
/// let turret = scene.add_child(ship, Entity::group().at((8.0, 0.0)))?;
/// assert_eq!(scene.world_position(turret)?, vec2(108.0, 50.0));
///
/// scene.remove(ship);
/// assert!(!scene.contains(turret));
/// # Ok::<(), Error>(())
/// ```
pub struct Scene {
    id: SceneId,
    pub(crate) links: Links,
    /// In a cell so that queries, which bring it up to date first, can take `&self`.
    pub(super) placements: RefCell<Placements>,
    pub(super) sorter: RefCell<Sorter>,
    /// What has been removed since this was last emptied, up to [`MAX_REMOVALS`].
    removals: Vec<EntityId>,
    pub(super) removal_count: u64,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self {
            id: SceneId::new(),
            links: Links::default(),
            placements: RefCell::default(),
            sorter: RefCell::default(),
            removals: Vec::new(),
            removal_count: 0,
        }
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> SceneId {
        self.id
    }

    /// How many entities it has.
    pub fn len(&self) -> usize {
        self.links.count()
    }

    /// Whether it has no entities.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds an entity with no parent.
    pub fn add(&mut self, entity: Entity) -> EntityId {
        self.insert(Row::ROOT, entity)
    }

    /// Adds an entity under another.
    pub fn add_child(&mut self, parent: EntityId, entity: Entity) -> Result<EntityId> {
        Ok(self.insert(self.row(parent)?, entity))
    }

    fn insert(&mut self, parent: Row, entity: Entity) -> EntityId {
        let placements = self.placements.get_mut();
        placements.end_loan(&self.links);
        let key = self.links.insert(parent, entity);
        placements.attach(&self.links, key.row());
        EntityId { scene: self.id, key }
    }

    /// Removes an entity and its descendants. Returns whether it was there.
    pub fn remove(&mut self, id: EntityId) -> bool {
        let Ok(row) = self.row(id) else { return false };
        let placements = self.placements.get_mut();
        placements.empty_queues(&self.links);
        placements.revise_groups_around(row);
        self.removal_count += 1;
        self.links.remove(row, |key| {
            placements.forget(key.row());
            if self.removals.len() < MAX_REMOVALS {
                self.removals.push(EntityId { scene: self.id, key });
            }
        });
        true
    }

    /// Moves the ids that were removed since the last call to `into`. Returns whether those are all.
    pub(crate) fn take_removals(&mut self, into: &mut Vec<EntityId>) -> bool {
        let are_all = self.removals.len() < MAX_REMOVALS;
        into.append(&mut self.removals);
        are_all
    }

    /// Removes every entity.
    pub fn clear(&mut self) {
        for root in self.roots().collect::<Vec<_>>() {
            self.remove(root);
        }
    }

    /// Makes an entity the last child of another, or of none. Its own fields stay as they are, so it
    /// jumps to its new place.
    ///
    /// # Errors
    /// [`Error::ParentCycle`] if `parent` is the entity or one of its descendants.
    pub fn reparent(&mut self, id: EntityId, parent: impl Into<Option<EntityId>>) -> Result<()> {
        self.relink(id, parent.into())?;
        self.entity(id)?.jump.set(Some(super::entity::Jump::Teleport));
        Ok(())
    }

    /// As [`Self::reparent`], but changes its position, rotation and scale so that it stays where it
    /// is in the world. Any shear that this would take is lost.
    pub fn reparent_in_place(
        &mut self,
        id: EntityId,
        parent: impl Into<Option<EntityId>>,
    ) -> Result<()> {
        let parent = parent.into();
        let frame = parent.map_or(Ok(Affine2::IDENTITY), |parent| self.world_transform(parent))?;
        let local = frame.inverse() * self.world_transform(id)?;
        if !local.is_finite() {
            return Err(invalid!("an entity cannot keep its place under a parent with no size"));
        }
        self.relink(id, parent)?;
        let entity = self.entity_mut(id)?;
        let matrix = local.matrix2;
        let mirror = 1_f32.copysign(matrix.determinant());
        entity.position = local.transform_point2(entity.anchor_point());
        entity.scale = (matrix.x_axis.length() * mirror, matrix.y_axis.length()).into();
        entity.rotation = (matrix.x_axis * mirror).to_angle();
        Ok(())
    }

    fn relink(&mut self, id: EntityId, parent: Option<EntityId>) -> Result<()> {
        let row = self.row(id)?;
        let parent = parent.map_or(Ok(Row::ROOT), |parent| self.row(parent))?;
        if self.links.is_within(parent, row) {
            return Err(Error::ParentCycle);
        }
        let placements = self.placements.get_mut();
        placements.end_loan(&self.links);
        placements.revise_groups_around(row);
        self.links.detach(row);
        self.links.attach(row, parent);
        placements.attach(&self.links, row);
        Ok(())
    }

    /// Whether the id names an entity of this scene.
    pub fn contains(&self, id: EntityId) -> bool {
        self.row(id).is_ok()
    }

    /// An entity.
    #[inline]
    pub fn entity(&self, id: EntityId) -> Result<&Entity> {
        Ok(self.links.entity(self.row(id)?))
    }

    /// An entity, to change. The scene finds out by itself what was changed, and places and draws
    /// only that again.
    #[inline]
    pub fn entity_mut(&mut self, id: EntityId) -> Result<&mut Entity> {
        let row = self.row(id)?;
        let placements = self.placements.get_mut();
        placements.end_loan(&self.links);
        let entity = self.links.entity_mut(row);
        placements.loan = Some(Loan::new(row, entity));
        Ok(entity)
    }

    /// Sets an entity's position. This is a little cheaper than going through [`Self::entity_mut`],
    /// since its other fields need not be compared.
    #[inline]
    pub fn set_position(&mut self, id: EntityId, position: impl Into<Vec2>) -> Result<()> {
        let position = position.into();
        let row = self.row(id)?;
        let placements = self.placements.get_mut();
        placements.end_loan(&self.links);
        self.links.entity_mut(row).position = position;
        placements.note_move(&self.links, row, position);
        Ok(())
    }

    /// Has `change` show another frame of an entity's clip, or give up, and do nothing else.
    #[inline]
    pub(crate) fn change_frame(
        &mut self,
        id: EntityId,
        change: impl FnOnce(&mut Entity) -> Option<FrameChange>,
    ) {
        let Ok(row) = self.row(id) else { return };
        let placements = self.placements.get_mut();
        placements.end_loan(&self.links);
        if let Some(change) = change(self.links.entity_mut(row)) {
            placements.note_frame(&self.links, row, change);
        }
    }

    /// An entity's kind. It is an error if that is not a `K`.
    pub fn kind<K: Kind>(&self, id: EntityId) -> Result<&K> {
        self.entity(id)?.kind().ok_or_else(wrong_kind::<K>)
    }

    /// An entity's kind, to change. It is an error if that is not a `K`.
    pub fn kind_mut<K: Kind>(&mut self, id: EntityId) -> Result<&mut K> {
        self.entity_mut(id)?.kind_mut().ok_or_else(wrong_kind::<K>)
    }

    /// An entity's parent. `None` at the top, or for a stale id.
    pub fn parent(&self, id: EntityId) -> Option<EntityId> {
        self.lineage(id).nth(1)
    }

    /// An entity, then its parent, and so on to the top.
    pub fn lineage(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.links.lineage(self.row(id).unwrap_or_default()).map(|row| self.id_of(row))
    }

    /// An entity's children, in the order in which they were added.
    pub fn children(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        let rows = self.row(id).ok().into_iter().flat_map(|row| self.links.children(row));
        rows.map(|row| self.id_of(row))
    }

    /// An entity and all its descendants, parents first.
    pub fn subtree(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        let rows = self.row(id).ok().into_iter().flat_map(|row| self.links.subtree(row));
        rows.map(|row| self.id_of(row))
    }

    /// The entities that have no parent, in the order in which they were added.
    pub fn roots(&self) -> impl Iterator<Item = EntityId> {
        self.links.children(Row::ROOT).map(|row| self.id_of(row))
    }

    /// Every entity, parents first.
    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &Entity)> {
        let ids = self.roots().flat_map(|root| self.subtree(root));
        ids.map(|id| (id, self.links.entity(id.key.row())))
    }

    /// The first entity with a name. This looks at every entity, so keep the id.
    pub fn find(&self, name: &str) -> Option<EntityId> {
        self.iter().find(|(_, entity)| entity.name() == Some(name)).map(|(id, _)| id)
    }

    /// The first entity with a name among `top` and its descendants.
    pub fn find_in(&self, top: EntityId, name: &str) -> Option<EntityId> {
        self.subtree(top).find(|id| self.links.entity(id.key.row()).name() == Some(name))
    }

    #[inline]
    pub(crate) fn row(&self, id: EntityId) -> Result<Row> {
        if id.scene == self.id && self.links.contains(id.key) {
            Ok(id.key.row())
        } else {
            Err(Error::StaleId)
        }
    }

    pub(super) fn id_of(&self, row: Row) -> EntityId {
        EntityId { scene: self.id, key: self.links.key(row) }
    }
}

fn wrong_kind<K>() -> Error {
    invalid!("that entity is not a `{}`", std::any::type_name::<K>())
}
