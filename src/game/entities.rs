//! Short ways from a context to its screen's entities, whichever scene they are in.

use super::Context;
use crate::error::{Result, invalid};
use crate::geom::Vec2;
use crate::scene::{Camera, Entity, EntityId, Follow, Kind, Scene, Stage};

/// This screen's entities and cameras.
impl Context {
    /// All of this screen's scenes and views.
    #[inline]
    pub fn stage(&self) -> &Stage {
        &self.screen().stage
    }

    /// All of this screen's scenes and views, to change.
    #[inline]
    pub fn stage_mut(&mut self) -> &mut Stage {
        &mut self.screen_mut().stage
    }

    /// The world scene.
    pub fn scene(&self) -> &Scene {
        &self.stage().world
    }

    /// The world scene, to change.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.stage_mut().world
    }

    /// The scene that lies over the world.
    pub fn ui_scene(&self) -> &Scene {
        &self.stage().ui
    }

    /// The scene that lies over the world, to change.
    pub fn ui_scene_mut(&mut self) -> &mut Scene {
        &mut self.stage_mut().ui
    }

    /// The world's camera.
    pub fn camera(&self) -> &Camera {
        self.stage().camera()
    }

    /// The world's camera, to change.
    pub fn camera_mut(&mut self) -> &mut Camera {
        self.stage_mut().camera_mut()
    }

    /// The UI's camera. Its zoom sets the size of all windows.
    pub fn ui_camera(&self) -> &Camera {
        self.stage().ui_camera()
    }

    /// The UI's camera, to change.
    pub fn ui_camera_mut(&mut self) -> &mut Camera {
        self.stage_mut().ui_camera_mut()
    }

    /// Makes the world's camera follow an entity.
    pub fn follow(&mut self, follow: impl Into<Follow>) {
        self.camera_mut().follow = Some(follow.into());
    }

    /// Adds an entity to the world.
    pub fn add(&mut self, entity: Entity) -> EntityId {
        let id = self.scene_mut().add(entity);
        self.note_added(id)
    }

    /// Adds an entity under another.
    pub fn add_child(&mut self, parent: EntityId, entity: Entity) -> Result<EntityId> {
        let id = self.stage_mut().scene_mut(parent)?.add_child(parent, entity)?;
        Ok(self.note_added(id))
    }

    /// Removes an entity and its descendants, ending their tweens, clips and listeners.
    /// Returns whether it was there.
    pub fn remove(&mut self, id: EntityId) -> bool {
        self.stage_mut().scene_mut(id).is_ok_and(|scene| scene.remove(id))
    }

    /// Whether an entity is on this screen.
    pub fn contains(&self, id: EntityId) -> bool {
        self.entity(id).is_ok()
    }

    /// The first entity with a name among `top` and its descendants, such as a widget of a window.
    pub fn find_in(&self, top: EntityId, name: &str) -> Result<EntityId> {
        let scene = self.stage().scene(top)?;
        scene.find_in(top, name).ok_or_else(|| {
            let names = scene.subtree(top).filter_map(|id| scene.entity(id).ok()?.name());
            invalid!("there is no entity named `{name}` there").suggesting(name, names)
        })
    }

    /// An entity.
    #[inline]
    pub fn entity(&self, id: EntityId) -> Result<&Entity> {
        self.stage().scene(id)?.entity(id)
    }

    /// An entity, to change.
    #[inline]
    pub fn entity_mut(&mut self, id: EntityId) -> Result<&mut Entity> {
        self.stage_mut().scene_mut(id)?.entity_mut(id)
    }

    /// Moves an entity: see [`Scene::set_position`].
    #[inline]
    pub fn set_position(&mut self, id: EntityId, position: impl Into<Vec2>) -> Result<()> {
        self.stage_mut().scene_mut(id)?.set_position(id, position)
    }

    /// An entity's kind. It is an error if that is not a `K`.
    pub fn kind<K: Kind>(&self, id: EntityId) -> Result<&K> {
        self.stage().scene(id)?.kind(id)
    }

    /// An entity's kind, to change. It is an error if that is not a `K`.
    pub fn kind_mut<K: Kind>(&mut self, id: EntityId) -> Result<&mut K> {
        self.stage_mut().scene_mut(id)?.kind_mut(id)
    }

    /// Where an entity's anchor lies in its scene.
    pub fn world_position(&self, id: EntityId) -> Result<Vec2> {
        self.stage().scene(id)?.world_position(id)
    }
}
