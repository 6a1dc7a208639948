//! The shape of the tree. Siblings are a linked list, so that adding and removing cost the same
//! among ten as among a million, and no walk recurses, so that depth has no limit.

use slotmap::{Key as _, SlotMap};

use super::{Entity, Key};

pub(crate) struct Node {
    pub entity: Entity,
    pub parent: Key,
    children: Ends,
    before: Key,
    after: Key,
}

#[derive(Clone, Copy, Default)]
struct Ends {
    first: Key,
    last: Key,
}

impl Node {
    #[inline]
    pub fn has_children(&self) -> bool {
        !self.children.first.is_null()
    }
}

/// The null key stands for the root, which is no entity.
#[derive(Default)]
pub(crate) struct Links {
    pub nodes: SlotMap<Key, Node>,
    roots: Ends,
}

fn some(key: Key) -> Option<Key> {
    (!key.is_null()).then_some(key)
}

impl Links {
    pub fn insert(&mut self, parent: Key, entity: Entity) -> Key {
        let none = Key::null();
        let children = Ends::default();
        let node = Node { entity, parent, children, before: none, after: none };
        let key = self.nodes.insert(node);
        self.attach(key, parent);
        key
    }

    pub fn attach(&mut self, key: Key, parent: Key) {
        let ends = self.ends_mut(parent);
        let before = std::mem::replace(&mut ends.last, key);
        match some(before) {
            Some(before) => self.nodes[before].after = key,
            None => ends.first = key,
        }
        let node = &mut self.nodes[key];
        (node.parent, node.before, node.after) = (parent, before, Key::null());
    }

    pub fn detach(&mut self, key: Key) {
        let Node { parent, before, after, .. } = self.nodes[key];
        match some(before) {
            Some(before) => self.nodes[before].after = after,
            None => self.ends_mut(parent).first = after,
        }
        match some(after) {
            Some(after) => self.nodes[after].before = before,
            None => self.ends_mut(parent).last = before,
        }
    }

    fn ends_mut(&mut self, parent: Key) -> &mut Ends {
        self.nodes.get_mut(parent).map_or(&mut self.roots, |node| &mut node.children)
    }

    /// Removes a subtree, leaves first, telling `removed` of each key.
    pub fn remove(&mut self, top: Key, mut removed: impl FnMut(Key)) {
        let mut key = top;
        while self.nodes.contains_key(top) {
            while let Some(child) = some(self.nodes[key].children.first) {
                key = child;
            }
            self.detach(key);
            removed(key);
            key = self.nodes.remove(key).map_or(top, |node| node.parent);
        }
    }

    pub fn children(&self, parent: Key) -> impl Iterator<Item = Key> {
        let ends = self.nodes.get(parent).map_or(self.roots, |node| node.children);
        std::iter::successors(some(ends.first), |&key| some(self.nodes[key].after))
    }

    /// `key`, then its parent, and so on.
    pub fn lineage(&self, key: Key) -> impl Iterator<Item = Key> {
        std::iter::successors(some(key), |&key| some(self.nodes[key].parent))
    }

    /// `top` and its descendants, parents first.
    pub fn subtree(&self, top: Key) -> impl Iterator<Item = Key> {
        std::iter::successors(Some(top), move |&key| self.next_within(top, key, true))
    }

    /// The step of [`Self::subtree`], which can pass over the descendants of `key`.
    #[inline]
    pub fn next_within(&self, top: Key, key: Key, descend: bool) -> Option<Key> {
        some(self.nodes[key].children.first).filter(|_| descend).or_else(|| {
            self.lineage(key)
                .take_while(|&key| key != top)
                .find_map(|key| some(self.nodes[key].after))
        })
    }

    /// Whether `key` is `top` or lies under it.
    pub fn is_within(&self, key: Key, top: Key) -> bool {
        // The way up from `key` to `top` is no longer than the subtree is large. Stopping at the
        // shorter keeps it cheap to build a long chain from either end.
        self.lineage(key).zip(self.subtree(top)).any(|(ancestor, _)| ancestor == top)
    }
}
