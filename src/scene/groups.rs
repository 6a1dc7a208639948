//! Entities that are drawn together with their descendants: filtered or cached ones.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::Row;
use crate::geom::Rect;

struct Group {
    /// The group that it lies in.
    outer: Option<Row>,
    /// Changes when its picture does, but not when it only moves.
    revision: u64,
    /// How far its filters reach past its content, in the world.
    reach: f32,
    /// What its own clip and those around it leave, in its own coordinates.
    clip: Option<Rect>,
}

#[derive(Default)]
pub(crate) struct Groups {
    groups: FxHashMap<Row, Group>,
    revisions: u64,
    /// The furthest reach of any, unless one has changed since that was worked out.
    furthest: Cell<Option<f32>>,
}

impl Groups {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.groups.keys().copied()
    }

    /// Notes that an entity is a group.
    pub fn place(&mut self, row: Row, outer: Option<Row>, reach: f32, clip: Option<Rect>) {
        self.revisions += 1;
        let known = self.groups.get(&row);
        if known.is_none_or(|known| known.reach != reach) {
            self.furthest.set(None);
        }
        // Rounding shifts a clip a little when the group moves along with it.
        let is_same = |known: &&Group| match (known.clip, clip) {
            (Some(old), Some(new)) => old.lanes().abs_diff_eq(new.lanes(), 0.01),
            (old, new) => old == new,
        };
        let kept = known.filter(is_same).map(|known| (known.revision, known.clip));
        let (revision, clip) = kept.unwrap_or((self.revisions, clip));
        self.groups.insert(row, Group { outer, revision, reach, clip });
    }

    pub fn forget(&mut self, row: Row) {
        if self.groups.remove(&row).is_some() {
            self.furthest.set(None);
        }
    }

    /// Notes that the picture of a group, and so of those around it, is about to change.
    pub fn revise(&mut self, innermost: Option<Row>) {
        self.revisions += 1;
        let mut next = innermost;
        // A row that has been reused may, until it is placed, lead round in a ring.
        while let Some(group) = next.and_then(|row| self.groups.get_mut(&row))
            && group.revision != self.revisions
        {
            group.revision = self.revisions;
            next = group.outer;
        }
    }

    pub fn revision(&self, group: Row) -> Option<u64> {
        self.groups.get(&group).map(|group| group.revision)
    }

    pub fn reach_of(&self, group: Row) -> f32 {
        self.groups.get(&group).map_or(0.0, |group| group.reach)
    }

    /// How far any group's filters reach past their content, in the world.
    pub fn reach(&self) -> f32 {
        let measure = || self.groups.values().map(|group| group.reach).fold(0.0, f32::max);
        let furthest = self.furthest.get().unwrap_or_else(measure);
        self.furthest.set(Some(furthest));
        furthest
    }

    /// A group, and then those around it.
    pub fn outwards(&self, group: Option<Row>) -> impl Iterator<Item = Row> {
        std::iter::successors(group, |row| self.groups.get(row)?.outer)
    }
}
