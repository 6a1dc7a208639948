use std::cell::RefCell;

use slotmap::Key as _;

use super::links::Links;
use super::placement::Placements;
use super::{Entity, EntityId, Key, Kind, SceneId};
use crate::error::{Error, Result, invalid};
use crate::geom::{Affine2, Vec2};

/// A tree of entities.
///
/// World transforms are cached, and only the subtrees that were borrowed mutably are computed
/// again. Every method that takes an id returns [`Error::StaleId`] for one that was removed.
pub struct Scene {
    id: SceneId,
    pub(crate) links: Links,
    /// In a cell so that queries, which bring it up to date first, can take `&self`.
    pub(super) placements: RefCell<Placements>,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self { id: SceneId::new(), links: Links::default(), placements: RefCell::default() }
    }

    /// Its id.
    pub fn id(&self) -> SceneId {
        self.id
    }

    /// How many entities it has.
    pub fn len(&self) -> usize {
        self.links.nodes.len()
    }

    /// Whether it has no entities.
    pub fn is_empty(&self) -> bool {
        self.links.nodes.is_empty()
    }

    /// Adds an entity with no parent.
    pub fn add(&mut self, entity: Entity) -> EntityId {
        self.insert(Key::null(), entity)
    }

    /// Adds an entity under another.
    pub fn add_child(&mut self, parent: EntityId, entity: Entity) -> Result<EntityId> {
        Ok(self.insert(self.key(parent)?, entity))
    }

    fn insert(&mut self, parent: Key, entity: Entity) -> EntityId {
        let key = self.links.insert(parent, entity);
        self.placements.get_mut().attach(&self.links, key);
        self.id_of(key)
    }

    /// Removes an entity and its descendants. Returns whether it was there.
    pub fn remove(&mut self, id: EntityId) -> bool {
        let placements = self.placements.get_mut();
        let is_there = id.scene == self.id && self.links.nodes.contains_key(id.key);
        if is_there {
            placements.groups.touch(&self.links, id.key);
            self.links.remove(id.key, |key| placements.forget(key));
        }
        is_there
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
        self.entity(id)?.teleported.set(true);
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
        let key = self.key(id)?;
        let parent = parent.map_or(Ok(Key::null()), |parent| self.key(parent))?;
        if self.links.is_within(parent, key) {
            return Err(Error::ParentCycle);
        }
        self.placements.get_mut().groups.touch(&self.links, key);
        self.links.detach(key);
        self.links.attach(key, parent);
        self.placements.get_mut().attach(&self.links, key);
        Ok(())
    }

    /// Whether the id names an entity of this scene.
    pub fn contains(&self, id: EntityId) -> bool {
        self.key(id).is_ok()
    }

    /// An entity.
    #[inline]
    pub fn entity(&self, id: EntityId) -> Result<&Entity> {
        Ok(&self.links.nodes[self.key(id)?].entity)
    }

    /// An entity, to change. This is what marks it and its descendants to be placed and drawn again.
    #[inline]
    pub fn entity_mut(&mut self, id: EntityId) -> Result<&mut Entity> {
        let node = self.links.nodes.get(id.key).filter(|_| id.scene == self.id);
        let (Some(node), key) = (node, id.key) else { return Err(Error::StaleId) };
        self.placements.get_mut().touch(&self.links, key, node);
        Ok(&mut self.links.nodes[key].entity)
    }

    /// Sets an entity's position. For a sprite with no children this is cheaper than going
    /// through [`Self::entity_mut`], since nothing else about it has to be looked at.
    #[inline]
    pub fn set_position(&mut self, id: EntityId, position: impl Into<Vec2>) -> Result<()> {
        let node = self.links.nodes.get_mut(id.key).filter(|_| id.scene == self.id);
        let (Some(node), placements) = (node, self.placements.get_mut()) else {
            return Err(Error::StaleId);
        };
        node.entity.position = position.into();
        if !placements.shift(id.key.row(), node) {
            placements.touch(&self.links, id.key, &self.links.nodes[id.key]);
        }
        Ok(())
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
        self.links.lineage(self.key(id).unwrap_or_default()).map(|key| self.id_of(key))
    }

    /// An entity's children, in the order in which they were added.
    pub fn children(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        let keys = self.key(id).ok().into_iter().flat_map(|key| self.links.children(key));
        keys.map(|key| self.id_of(key))
    }

    /// An entity and all its descendants, parents first.
    pub fn subtree(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        let keys = self.key(id).ok().into_iter().flat_map(|key| self.links.subtree(key));
        keys.map(|key| self.id_of(key))
    }

    /// The entities that have no parent, in the order in which they were added.
    pub fn roots(&self) -> impl Iterator<Item = EntityId> {
        self.links.children(Key::null()).map(|key| self.id_of(key))
    }

    /// Every entity, parents first.
    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &Entity)> {
        let ids = self.roots().flat_map(|root| self.subtree(root));
        ids.map(|id| (id, &self.links.nodes[id.key].entity))
    }

    /// The first entity with a name. This looks at every entity, so keep the id.
    pub fn find(&self, name: &str) -> Option<EntityId> {
        self.iter().find(|(_, entity)| entity.name() == Some(name)).map(|(id, _)| id)
    }

    /// The first entity with a name among `top` and its descendants.
    pub fn find_in(&self, top: EntityId, name: &str) -> Option<EntityId> {
        self.subtree(top).find(|id| self.links.nodes[id.key].entity.name() == Some(name))
    }

    #[inline]
    pub(crate) fn key(&self, id: EntityId) -> Result<Key> {
        if id.scene == self.id && self.links.nodes.contains_key(id.key) {
            Ok(id.key)
        } else {
            Err(Error::StaleId)
        }
    }

    pub(super) fn id_of(&self, key: Key) -> EntityId {
        EntityId { scene: self.id, key }
    }
}

fn wrong_kind<K>() -> Error {
    invalid!("that entity is not a `{}`", std::any::type_name::<K>())
}
