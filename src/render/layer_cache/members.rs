//! The entities of a layer that are near the view, in a tree of sorted runs.
//!
//! A *run* is a set of entities sorted against each other, usually one entity's children. A member is
//! here because it is drawn, or because it owns the run of another member, or both.
//!
//! Invariants, once [`Members::sort`] has run:
//! - each member stands once, in the run of its owner, where its rank puts it;
//! - a member that is not drawn has a run that is not empty;
//! - [`Members::TOP`] is no entity, and owns the top run.

use crate::bits::BitSet;
use crate::geom::{Rect, Vec2};
use crate::paint::recording::Reads;
use crate::render::list::DisplayList;
use crate::render::ranks::{Rank, RankSorter};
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

/// All that a member covered in the tick in which it last changed.
#[derive(Clone, Copy)]
pub(super) enum Cover {
    /// This, about its origin, all along its travel. Moving such a member takes only a new travel.
    Carried(Rect),
    Fixed(Rect),
}

/// The way that a member's origin went in the tick in which it last changed.
#[derive(Clone, Copy, Default)]
pub(super) struct Travel {
    pub to: Vec2,
    pub from: Vec2,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub cover: Cover,
    pub row: Row,
    pub traits: Traits,
    pub reads: Reads,
}

impl Member {
    const VACANT: Self = Self {
        cover: Cover::Fixed(Rect::ZERO),
        row: Row::ROOT,
        traits: Traits::empty(),
        reads: Reads::empty(),
    };
}

#[derive(Default)]
struct Run {
    /// Sorted, but for those that are stale.
    slots: Vec<u32>,
    /// Its stale members, while they are being sorted.
    arrivals: Vec<u32>,
    /// How many members stand in it.
    members: u32,
    is_unsorted: bool,
}

pub(super) struct Members {
    /// By slot. A slot that the list uses for something else is vacant here.
    members: Vec<Member>,
    /// By slot, and apart, since interpolating reads nothing else.
    pub travels: Vec<Travel>,
    /// By slot, and apart, since sorting reads nothing else.
    ranks: Vec<Rank>,
    /// By slot: that of the member in whose run it stands.
    owner_of: Vec<u32>,
    /// By the slot of the owner.
    runs: Vec<Option<Box<Run>>>,
    /// The slots that have a run, so that a walk need not look at `runs` for each.
    pub owners: BitSet,
    slots: Vec<Option<Box<[u32; PAGE_ROWS]>>>,
    /// The slots whose places in their runs are out of date.
    stale: BitSet,
    unsorted_runs: Vec<u32>,
    /// Working memory.
    gathered: Vec<u32>,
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
            travels: vec![Travel::default()],
            ranks: vec![Rank::default()],
            owner_of: vec![NONE],
            runs: vec![Some(Box::default())],
            owners: BitSet::default(),
            slots: Vec::new(),
            stale: BitSet::default(),
            unsorted_runs: Vec::new(),
            gathered: Vec::new(),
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

    /// The slots of a member's run, back to front.
    pub fn run_of(&self, slot: u32) -> &[u32] {
        self.runs[slot as usize].as_ref().map_or(&[], |run| &run.slots)
    }

    pub fn depth_of(&self, slot: u32) -> u64 {
        self.ranks[slot as usize].depth
    }

    #[inline]
    pub fn bounds_of(&self, slot: u32) -> Rect {
        let Travel { from, to } = self.travels[slot as usize];
        match self[slot].cover {
            Cover::Carried(extent) => extent.spanning(from, to),
            Cover::Fixed(bounds) => bounds,
        }
    }

    /// Gives a member that is drawn the travel and the cover that its entity has now.
    pub fn place(&mut self, slot: u32, placements: &Placements) {
        let Member { row, traits, reads, .. } = self[slot];
        let pose = &placements[row];
        self.travels[slot as usize] =
            Travel { from: placements.previous_origin(row), to: pose.origin };
        let is_plain = traits == Traits::DRAWN
            && !reads.contains(Reads::POSITION)
            && !placements.has_turned(row);
        self[slot].cover = if is_plain {
            Cover::Carried(pose.extent)
        } else {
            Cover::Fixed(placements.drawn_bounds(row))
        };
    }

    /// Makes an entity a member, with those above it.
    pub fn add(&mut self, row: Row, placements: &Placements, list: &mut DisplayList) -> u32 {
        let slot = self.take_slot(row, list);
        self.restack(slot, placements, list);
        slot
    }

    fn take_slot(&mut self, row: Row, list: &mut DisplayList) -> u32 {
        let slot = list.add_slot();
        let length = self.members.len().max(slot as usize + 1);
        self.members.resize(length, Member::VACANT);
        self.travels.resize(length, Travel::default());
        self.ranks.resize(length, Rank::default());
        self.owner_of.resize(length, NONE);
        self.runs.resize_with(length, || None);
        self[slot] = Member { row, ..Member::VACANT };
        self.set_slot(row, slot);
        slot
    }

    /// Gives a member the run and the rank that its entity has now.
    pub fn restack(&mut self, mut slot: u32, placements: &Placements, list: &mut DisplayList) {
        loop {
            let row = self[slot].row;
            let placement = &placements.placed[row];
            let known = placement.run.entity().map_or(Some(Self::TOP), |run| self.slot_of(run));
            let owner = known.unwrap_or_else(|| self.take_slot(placement.run, list));
            let old_owner = std::mem::replace(&mut self.owner_of[slot as usize], owner);
            self.ranks[slot as usize] =
                Rank { depth: depth(placement.z, placements[row].y), serial: placement.serial };
            self.stale.insert(slot as usize);
            self[slot].traits.set(Traits::IS_GROUP, placements.enclosure(row).group == Some(row));
            self.run_to_sort(owner).members += 1;
            self.leave_run(old_owner, list);
            if known.is_some() {
                return;
            }
            slot = owner;
        }
    }

    /// Gives a member a new y. Returns whether that differs.
    #[inline(always)]
    pub fn set_y(&mut self, slot: u32, y: f32) -> bool {
        let rank = &mut self.ranks[slot as usize];
        let new = rank.depth >> 32 << 32 | depth(i32::MIN, y);
        let differs = new != rank.depth;
        if differs {
            rank.depth = new;
            self.stale.insert(slot as usize);
        }
        differs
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
        self[slot].cover = Cover::Fixed(self.bounds_of(slot));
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
        self.stale.insert(slot as usize);
        if let Some(row) = self[slot].row.entity() {
            self.set_slot(row, NONE);
        }
        list.free_slot(slot);
        self[slot] = Member::VACANT;
        std::mem::replace(&mut self.owner_of[slot as usize], NONE)
    }

    /// Puts every run that has changed in order. Returns whether there was any.
    pub fn sort(&mut self) -> bool {
        self.gather_arrivals();
        let has_any = !self.unsorted_runs.is_empty();
        for owner in self.unsorted_runs.drain(..) {
            let Some(run) = &mut self.runs[owner as usize] else { continue };
            let settled = run.members as usize - run.arrivals.len();
            if settled == 0 {
                run.slots.clear();
            } else if settled != run.slots.len() {
                run.slots.retain(|&slot| !self.stale.contains(slot as usize));
            }
            self.sorter.sort(&mut run.arrivals, &self.ranks);
            self.sorter.merge(&mut run.slots, &mut run.arrivals, &self.ranks);
            debug_assert_eq!(run.slots.len(), run.members as usize);
            run.is_unsorted = false;
            if run.members == 0 {
                self.owners.remove(owner as usize);
            }
        }
        self.stale.clear();
        has_any
    }

    /// Lists each stale member among the arrivals of its run.
    fn gather_arrivals(&mut self) {
        let mut stale = std::mem::take(&mut self.gathered);
        for slots in self.stale.ranges() {
            stale.extend(slots.start as u32..slots.end as u32);
        }
        let owner_of = std::mem::take(&mut self.owner_of);
        let owner = |slot: &u32| owner_of[*slot as usize];
        for siblings in stale.chunk_by(|a, b| owner(a) == owner(b)) {
            if owner(&siblings[0]) != NONE {
                self.run_to_sort(owner(&siblings[0])).arrivals.extend_from_slice(siblings);
            }
        }
        self.owner_of = owner_of;
        stale.clear();
        self.gathered = stale;
    }
}
