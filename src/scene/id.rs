use std::sync::atomic::{AtomicU32, Ordering};

slotmap::new_key_type! {
    /// An entity within one scene.
    pub(crate) struct Key;
}

fn unique() -> u32 {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

/// Names an entity. Once that is removed the id is stale, and never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EntityId {
    pub(super) scene: SceneId,
    pub(super) key: Key,
}

/// Names a scene. An [`EntityId`] converts into the id of the scene that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SceneId(u32);

/// Names a view on a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ViewId(u32);

impl SceneId {
    pub(super) fn new() -> Self {
        Self(unique())
    }
}

impl ViewId {
    pub(super) fn new() -> Self {
        Self(unique())
    }
}

impl From<EntityId> for SceneId {
    fn from(id: EntityId) -> Self {
        id.scene
    }
}
