//! The entities, and the shape of their tree.
//!
//! Siblings are a linked list, so that adding and removing cost the same among ten as among a
//! million, and no walk recurses, so that depth has no limit. The links lie in a small table of their
//! own, by row, so that mending them touches no entity. In a link, [`Row::ROOT`] also means "none".
//!
//! The slot map only deals out keys. So an id is checked in eight bytes, and setting a position need
//! not wait for its entity to come from memory.

use slotmap::{Key as _, KeyData, SlotMap};

use super::{Entity, Key, Row};

#[derive(Clone, Copy, Default)]
struct Link {
    /// What a key has besides its row.
    version: u32,
    parent: Row,
    first_child: Row,
    last_child: Row,
    before: Row,
    after: Row,
}

pub(crate) struct Links {
    keys: SlotMap<Key, ()>,
    /// By row. A vacant row holds an empty group.
    entities: Vec<Entity>,
    /// By row. The first is the root's.
    links: Vec<Link>,
}

impl Default for Links {
    fn default() -> Self {
        Self { keys: SlotMap::default(), entities: Vec::new(), links: vec![Link::default()] }
    }
}

impl Links {
    pub fn count(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub fn contains(&self, key: Key) -> bool {
        self.keys.contains_key(key)
    }

    #[inline]
    pub fn key(&self, row: Row) -> Key {
        let index = row.0.wrapping_sub(1);
        KeyData::from_ffi(u64::from(self.links[row].version) << 32 | u64::from(index)).into()
    }

    #[inline]
    pub fn entity(&self, row: Row) -> &Entity {
        &self.entities[row]
    }

    #[inline]
    pub fn entity_mut(&mut self, row: Row) -> &mut Entity {
        &mut self.entities[row]
    }

    #[inline]
    pub fn parent(&self, row: Row) -> Row {
        self.links[row].parent
    }

    #[inline]
    pub fn has_children(&self, row: Row) -> bool {
        self.links[row].first_child != Row::ROOT
    }

    pub fn insert(&mut self, parent: Row, entity: Entity) -> Key {
        let key = self.keys.insert(());
        let row = key.row();
        if self.links.len() <= row.index() {
            self.links.resize(row.index() + 1, Link::default());
            self.entities.resize_with(row.index() + 1, Entity::group);
        }
        self.entities[row] = entity;
        self.links[row] = Link { version: (key.data().as_ffi() >> 32) as u32, ..Link::default() };
        self.attach(row, parent);
        key
    }

    /// Makes a row the last child of another.
    pub fn attach(&mut self, row: Row, parent: Row) {
        debug_assert!(row != Row::ROOT && row != parent);
        let before = std::mem::replace(&mut self.links[parent].last_child, row);
        match before.entity() {
            Some(before) => self.links[before].after = row,
            None => self.links[parent].first_child = row,
        }
        let link = &mut self.links[row];
        link.parent = parent;
        link.before = before;
        link.after = Row::ROOT;
    }

    pub fn detach(&mut self, row: Row) {
        let Link { parent, before, after, .. } = self.links[row];
        match before.entity() {
            Some(before) => self.links[before].after = after,
            None => self.links[parent].first_child = after,
        }
        match after.entity() {
            Some(after) => self.links[after].before = before,
            None => self.links[parent].last_child = before,
        }
    }

    /// Removes a subtree, leaves first, telling `removed` of each key.
    pub fn remove(&mut self, top: Row, mut removed: impl FnMut(Key)) {
        let mut row = top;
        loop {
            while self.has_children(row) {
                row = self.links[row].first_child;
            }
            let key = self.key(row);
            self.detach(row);
            removed(key);
            self.keys.remove(key);
            self.entities[row] = Entity::group();
            if row == top {
                return;
            }
            row = self.parent(row);
        }
    }

    pub fn children(&self, parent: Row) -> impl Iterator<Item = Row> {
        let first = self.links[parent].first_child.entity();
        std::iter::successors(first, |&row| self.links[row].after.entity())
    }

    /// `row`, then its parent, and so on.
    pub fn lineage(&self, row: Row) -> impl Iterator<Item = Row> {
        std::iter::successors(row.entity(), |&row| self.parent(row).entity())
    }

    /// `top` and its descendants, parents first.
    pub fn subtree(&self, top: Row) -> impl Iterator<Item = Row> {
        std::iter::successors(Some(top), move |&row| self.next_within(top, row, true))
    }

    /// The step of [`Self::subtree`], which can pass over the descendants of `row`.
    #[inline]
    pub fn next_within(&self, top: Row, row: Row, descend: bool) -> Option<Row> {
        if descend && self.has_children(row) {
            return Some(self.links[row].first_child);
        }
        let mut way_up = self.lineage(row).take_while(|&row| row != top);
        way_up.find_map(|row| self.links[row].after.entity())
    }

    /// Whether `row` is `top` or lies under it.
    pub fn is_within(&self, row: Row, top: Row) -> bool {
        // The way up from `row` to `top` is no longer than the subtree is large. Stopping at the
        // shorter keeps it cheap to build a long chain from either end.
        self.lineage(row).zip(self.subtree(top)).any(|(ancestor, _)| ancestor == top)
    }
}
