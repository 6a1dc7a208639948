//! Entities that are drawn together with their descendants: filtered or cached ones.

use rustc_hash::FxHashMap;
use slotmap::Key as _;

use super::links::Links;
use super::{Entity, Key};

#[derive(Clone, Copy)]
struct Group {
    /// The group that it lies in, or null.
    outer: Key,
    /// Changes when its picture does, but not when it only moves.
    revision: u64,
}

#[derive(Default)]
pub(crate) struct Groups {
    groups: FxHashMap<Key, Group>,
    revisions: u64,
    /// How far any group's filters have reached past their content, in the world.
    pub reach: f32,
}

impl Groups {
    /// Notes whether an entity is a group, and returns the group that its own picture is in.
    #[inline]
    pub fn place(&mut self, key: Key, entity: &Entity, outer: Key, scale: impl Fn() -> f32) -> Key {
        if !entity.is_flattened() {
            return outer;
        }
        self.revisions += 1;
        self.groups.entry(key).or_insert(Group { outer, revision: self.revisions }).outer = outer;
        self.reach = self.reach.max(entity.filters().map_or(0.0, |it| it.reach() * scale()));
        key
    }

    #[inline]
    pub fn forget(&mut self, key: Key) {
        if !self.groups.is_empty() {
            self.groups.remove(&key);
        }
    }

    /// Notes that an entity is about to change.
    #[inline]
    pub fn touch(&mut self, links: &Links, key: Key) {
        if !self.groups.is_empty() {
            self.revise(links, key);
        }
    }

    fn revise(&mut self, links: &Links, key: Key) {
        let entity = &links.nodes[key].entity;
        let draws = entity.any_kind().is_some() || entity.closure().is_some();
        self.revisions += 1;
        for ancestor in links.lineage(key).skip(usize::from(!draws)) {
            self.groups.entry(ancestor).and_modify(|group| group.revision = self.revisions);
        }
    }

    pub fn revision(&self, group: Key) -> Option<u64> {
        self.groups.get(&group).map(|group| group.revision)
    }

    /// A group, unless it is null, and then those around it.
    pub fn outwards(&self, group: Key) -> impl Iterator<Item = Key> {
        let some = |key: Key| (!key.is_null()).then_some(key);
        std::iter::successors(some(group), move |key| some(self.groups.get(key)?.outer))
    }
}
