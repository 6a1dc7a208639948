//! The entities of a layer that are near the view, in a tree of sorted runs.
//!
//! A *run* is a set of entities sorted against each other, usually one entity's children. A member is
//! here because it is drawn, or because it owns the run of another member, or both.
//!
//! Invariants, once [`Members::sort`] has run:
//! - each member's rank stands once, in the run of its `owner`;
//! - a member that is not drawn has a run that is not empty;
//! - [`Members::TOP`] is no entity, and owns the top run.

use crate::bits::BitSet;
use crate::geom::Rect;
use crate::paint::recording::Reads;
use crate::render::list::DisplayList;
use crate::render::ranks::{self, Rank, RankSorter};
use crate::scene::Row;
use crate::scene::order::depth;
use crate::scene::placement::Placements;

const NONE: u32 = u32::MAX;
/// Rows are mapped to slots in pages of this many, since few of a large scene's are near the view.
const PAGE_ROWS: usize = 256;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(super) struct Traits: u8 {
        /// It draws something within the region.
        const DRAWN = 1;
        /// It is filtered or cached.
        const IS_GROUP = 1 << 1;
        /// It is drawn as part of a group, which may be itself.
        const IN_GROUP = 1 << 2;
        /// The game's own code draws it, and must run again whenever it has been borrowed.
        const VOLATILE = 1 << 3;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    rank: Rank,
    /// All that it covered in the tick in which it last changed.
    pub bounds: Rect,
    pub row: Row,
    /// The slot of the member in whose run it stands.
    owner: u32,
    /// Its place among those that are moving, if it is there.
    pub motion: u32,
    pub traits: Traits,
    pub reads: Reads,
}

impl Member {
    const VACANT: Self = Self {
        rank: Rank::LEAST,
        bounds: Rect::ZERO,
        row: Row::ROOT,
        owner: NONE,
        motion: NONE,
        traits: Traits::empty(),
        reads: Reads::empty(),
    };
}

#[derive(Default)]
struct Run {
    /// Sorted, but may hold ranks that are out of date.
    ranks: Vec<Rank>,
    /// The ranks that have changed, while they are being sorted.
    arrivals: Vec<Rank>,
    /// How many members stand in it, and how many of them are still as `ranks` has them.
    members: u32,
    settled: u32,
    is_unsorted: bool,
}

pub(super) struct Members {
    /// By slot. A slot that the list uses for something else is vacant here.
    members: Vec<Member>,
    /// By the slot of the owner.
    runs: Vec<Option<Box<Run>>>,
    /// The slots that have a run, so that a walk need not look at `runs` for each.
    pub owners: BitSet,
    slots: Vec<Option<Box<[u32; PAGE_ROWS]>>>,
    /// The slots whose ranks in their runs are out of date.
    stale: BitSet,
    unsorted_runs: Vec<u32>,
    sorter: RankSorter,
}

impl std::ops::Index<u32> for Members {
    type Output = Member;

    #[inline]
    fn index(&self, slot: u32) -> &Member {
        &self.members[slot as usize]
    }
}

impl std::ops::IndexMut<u32> for Members {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut Member {
        &mut self.members[slot as usize]
    }
}

impl Members {
    pub const TOP: u32 = 0;

    /// The list must be a new one.
    pub fn new(list: &mut DisplayList) -> Self {
        let top = list.add_slot();
        debug_assert_eq!(top, Self::TOP);
        Self {
            members: vec![Member::VACANT],
            runs: vec![Some(Box::default())],
            owners: BitSet::default(),
            slots: Vec::new(),
            stale: BitSet::default(),
            unsorted_runs: Vec::new(),
            sorter: RankSorter::default(),
        }
    }

    pub fn slots(&self) -> std::ops::Range<u32> {
        0..self.members.len() as u32
    }

    #[inline]
    pub fn slot_of(&self, row: Row) -> Option<u32> {
        let page = self.slots.get(row.index() / PAGE_ROWS)?.as_ref()?;
        Some(page[row.index() % PAGE_ROWS]).filter(|&slot| slot != NONE)
    }

    fn set_slot(&mut self, row: Row, slot: u32) {
        let page = row.index() / PAGE_ROWS;
        self.slots.resize(self.slots.len().max(page + 1), None);
        self.slots[page].get_or_insert_with(|| Box::new([NONE; PAGE_ROWS]))
            [row.index() % PAGE_ROWS] = slot;
    }

    /// A member's run, back to front.
    pub fn run_of(&self, slot: u32) -> &[Rank] {
        self.runs[slot as usize].as_ref().map_or(&[], |run| &run.ranks)
    }

    /// Makes an entity a member, with those above it. `None` if there are no more slots.
    pub fn add(
        &mut self,
        row: Row,
        placements: &Placements,
        list: &mut DisplayList,
    ) -> Option<u32> {
        let slot = self.take_slot(row, list)?;
        self.restack(slot, placements, list);
        Some(slot)
    }

    fn take_slot(&mut self, row: Row, list: &mut DisplayList) -> Option<u32> {
        let slot = list.add_slot();
        if slot as usize >= Rank::MAX_SLOTS {
            list.free_slot(slot);
            return None;
        }
        let length = self.members.len().max(slot as usize + 1);
        self.members.resize(length, Member::VACANT);
        self.runs.resize_with(length, || None);
        self[slot] = Member { row, motion: self[slot].motion, ..Member::VACANT };
        self.set_slot(row, slot);
        Some(slot)
    }

    /// Gives a member the run and the rank that its entity has now.
    pub fn restack(&mut self, mut slot: u32, placements: &Placements, list: &mut DisplayList) {
        loop {
            let row = self[slot].row;
            let placement = &placements.placed[row];
            let known = placement.run.entity().map_or(Some(Self::TOP), |run| self.slot_of(run));
            let owner = known.or_else(|| self.take_slot(placement.run, list)).unwrap_or(Self::TOP);
            self.unsettle(slot);
            let old_owner = std::mem::replace(&mut self[slot].owner, owner);
            self[slot].rank =
                Rank::new(depth(placement.z, placements[row].y), placement.serial, slot);
            self[slot].traits.set(Traits::IS_GROUP, placements.enclosure(row).group == Some(row));
            self.run_to_sort(owner).members += 1;
            self.leave_run(old_owner, list);
            if known.is_some() || owner == Self::TOP {
                return;
            }
            slot = owner;
        }
    }

    /// Gives a member a new y. Returns whether that differs.
    #[inline]
    pub fn set_y(&mut self, slot: u32, y: f32) -> bool {
        let old = self[slot].rank.depth;
        let new = old >> 32 << 32 | depth(i32::MIN, y);
        if new != old {
            self[slot].rank.depth = new;
            self.unsettle(slot);
        }
        new != old
    }

    /// Notes that a member's rank, as its run has it, is out of date.
    #[inline]
    fn unsettle(&mut self, slot: u32) {
        let owner = self[slot].owner;
        if self.stale.insert(slot as usize) && owner != NONE {
            self.run_to_sort(owner).settled -= 1;
        }
    }

    #[inline]
    fn run_to_sort(&mut self, owner: u32) -> &mut Run {
        let run = self.runs[owner as usize].get_or_insert_default();
        if !run.is_unsorted {
            run.is_unsorted = true;
            self.unsorted_runs.push(owner);
            self.owners.insert(owner as usize);
        }
        run
    }

    /// Stops drawing a member. It stays for as long as others stand in its run.
    pub fn hide(&mut self, slot: u32, list: &mut DisplayList) {
        self[slot].traits -= Traits::DRAWN;
        self[slot].reads = Reads::empty();
        list.erase(slot);
        let owner = self.free_if_idle(slot, list);
        self.leave_run(owner, list);
    }

    /// As [`Self::hide`], for a member whose row may already be another entity's.
    pub fn forget(&mut self, slot: u32, list: &mut DisplayList) {
        self.set_slot(self[slot].row, NONE);
        self[slot].row = Row::ROOT;
        self.hide(slot, list);
    }

    /// Takes one member out of a run, and frees each owner that this leaves with no reason to stay.
    fn leave_run(&mut self, mut owner: u32, list: &mut DisplayList) {
        while owner != NONE {
            self.run_to_sort(owner).members -= 1;
            owner = self.free_if_idle(owner, list);
        }
    }

    /// Returns the owner of the run that the member has left, if it was freed.
    fn free_if_idle(&mut self, slot: u32, list: &mut DisplayList) -> u32 {
        let has_members = self.runs[slot as usize].as_ref().is_some_and(|run| run.members > 0);
        if slot == Self::TOP || has_members || self[slot].traits.contains(Traits::DRAWN) {
            return NONE;
        }
        self.unsettle(slot);
        if let Some(row) = self[slot].row.entity() {
            self.set_slot(row, NONE);
        }
        list.free_slot(slot);
        let Member { owner, motion, .. } = self[slot];
        self[slot] = Member { motion, ..Member::VACANT };
        owner
    }

    /// Puts every run that has changed in order. Returns whether there was any.
    pub fn sort(&mut self) -> bool {
        if self.unsorted_runs.is_empty() {
            return false;
        }
        for slot in self.stale.iter() {
            let member = &self.members[slot];
            if let Some(Some(run)) = self.runs.get_mut(member.owner as usize) {
                run.arrivals.push(member.rank);
            }
        }
        for owner in self.unsorted_runs.drain(..) {
            let Some(run) = &mut self.runs[owner as usize] else { continue };
            if run.settled == 0 {
                run.ranks.clear();
            } else if run.settled as usize != run.ranks.len() {
                run.ranks.retain(|rank| !self.stale.contains(rank.slot() as usize));
            }
            self.sorter.sort(&mut run.arrivals);
            ranks::merge(&mut run.ranks, &mut run.arrivals);
            debug_assert_eq!(run.ranks.len(), run.members as usize);
            run.settled = run.members;
            run.is_unsorted = false;
            if run.members == 0 {
                self.owners.remove(owner as usize);
            }
        }
        self.stale.clear();
        true
    }
}
