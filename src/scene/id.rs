use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU32, Ordering};

slotmap::new_key_type! {
    /// An entity within one scene.
    pub(crate) struct Key;
}

impl Key {
    /// Its place in a table that runs beside the slot map. The null key's is 0.
    #[inline]
    pub fn row(self) -> Row {
        Row((self.0.as_ffi() as u32).wrapping_add(1))
    }
}

/// An entity's place in the scene's tables. Unlike a [`Key`], it is used again once that is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Row(pub u32);

impl Row {
    /// That of the root, which is no entity.
    pub const ROOT: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Itself, unless it is the root's.
    #[inline]
    pub fn entity(self) -> Option<Self> {
        (self != Self::ROOT).then_some(self)
    }
}

impl<T> Index<Row> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, row: Row) -> &T {
        &self[row.0 as usize]
    }
}

impl<T> IndexMut<Row> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, row: Row) -> &mut T {
        &mut self[row.0 as usize]
    }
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
    #[inline]
    fn from(id: EntityId) -> Self {
        id.scene
    }
}
