//! Connected regions of a square grid, and their outlines.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Result, invalid};
use crate::geom::IVec2;
use crate::ordered;

/// Clockwise on screen.
const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// One of the things in some [`Clusters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Member(usize);

impl Member {
    /// How many were added before it.
    pub fn index(self) -> usize {
        self.0
    }
}

/// Names a cluster for as long as it keeps its members and its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClusterId(u64);

#[derive(Clone, Debug)]
struct Entry<K> {
    cell: IVec2,
    kind: Option<K>,
    /// The one of its kind on each side.
    neighbours: [Option<Member>; 4],
    cluster: ClusterId,
}

/// Things on cells, of which those of one kind that touch by a side form a cluster.
///
/// After a move, each thing's neighbours are compared with what they were. Only clusters in which
/// those differ are worked out again, and get new ids.
///
/// ```
/// # use proscenium::{prelude::*, map::Clusters};
/// let mut jellies = Clusters::new();
/// let (left, right) = (jellies.add((0, 0), Some("red"))?, jellies.add((2, 0), Some("red"))?);
/// jellies.move_by(&[left], (1, 0))?;
/// assert_eq!(jellies.cluster_of(left), jellies.cluster_of(right));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clusters<K> {
    entries: Vec<Entry<K>>,
    cells: FxHashMap<IVec2, Member>,
    clusters: BTreeMap<ClusterId, Vec<Member>>,
    ids: u64,
}

impl<K: PartialEq> Default for Clusters<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: PartialEq> Clusters<K> {
    /// With nothing in it.
    pub fn new() -> Self {
        Self { entries: Vec::new(), cells: FxHashMap::default(), clusters: BTreeMap::new(), ids: 0 }
    }

    /// Puts a thing on a free cell. One of no kind never joins another.
    pub fn add(&mut self, cell: impl Into<IVec2>, kind: Option<K>) -> Result<Member> {
        let (cell, member) = (cell.into(), Member(self.entries.len()));
        if self.cells.contains_key(&cell) {
            return Err(invalid!("the cell {cell} is taken"));
        }
        let cluster = self.new_id();
        self.entries.push(Entry { cell, kind, neighbours: [None; 4], cluster });
        self.cells.insert(cell, member);
        self.clusters.insert(cluster, vec![member]);
        self.regroup(&[member]);
        Ok(member)
    }

    /// Moves some things together. It is an error, and nothing moves, if one would land on another.
    pub fn move_by(&mut self, members: &[Member], offset: impl Into<IVec2>) -> Result<()> {
        let (offset, moving) = (offset.into(), members.iter().copied().collect::<BTreeSet<_>>());
        for &member in &moving {
            let to = self.cell_of(member).and_then(|cell| cell.checked_add(offset));
            let to = to.ok_or_else(|| invalid!("that is no member, or it would leave the grid"))?;
            if self.at(to).is_some_and(|other| !moving.contains(&other)) {
                return Err(invalid!("the cell {to} is taken"));
            }
        }
        moving.iter().for_each(|member| _ = self.cells.remove(&self.entries[member.0].cell));
        for &member in &moving {
            self.entries[member.0].cell += offset;
            self.cells.insert(self.entries[member.0].cell, member);
        }
        self.regroup(members);
        Ok(())
    }

    /// The thing on a cell.
    pub fn at(&self, cell: impl Into<IVec2>) -> Option<Member> {
        self.cells.get(&cell.into()).copied()
    }

    /// Where a thing is.
    pub fn cell_of(&self, member: Member) -> Option<IVec2> {
        self.entries.get(member.0).map(|entry| entry.cell)
    }

    /// The cluster that a thing is in.
    pub fn cluster_of(&self, member: Member) -> Option<ClusterId> {
        self.entries.get(member.0).map(|entry| entry.cluster)
    }

    /// The things of a cluster, in the order in which they were added. None, if it has ended.
    pub fn members(&self, cluster: ClusterId) -> &[Member] {
        self.clusters.get(&cluster).map_or(&[], Vec::as_slice)
    }

    /// Every cluster, oldest first.
    pub fn clusters(&self) -> impl Iterator<Item = ClusterId> {
        self.clusters.keys().copied()
    }

    fn new_id(&mut self) -> ClusterId {
        self.ids += 1;
        ClusterId(self.ids)
    }

    fn neighbours(&self, member: Member) -> [Option<Member>; 4] {
        let Entry { cell, kind, .. } = &self.entries[member.0];
        let is_alike = |other: &Member| kind.is_some() && self.entries[other.0].kind == *kind;
        SIDES.map(|side| self.at(cell.checked_add(side)?).filter(is_alike))
    }

    fn regroup(&mut self, moved: &[Member]) {
        let around = |&member: &Member| {
            [self.entries[member.0].neighbours, self.neighbours(member)]
                .into_iter()
                .flatten()
                .flatten()
                .chain([member])
        };
        let mut loose = BTreeSet::new();
        for member in moved.iter().flat_map(around).collect::<BTreeSet<_>>() {
            let now = self.neighbours(member);
            if std::mem::replace(&mut self.entries[member.0].neighbours, now) != now {
                loose.extend(
                    self.clusters.remove(&self.entries[member.0].cluster).into_iter().flatten(),
                );
            }
        }
        while let Some(first) = loose.pop_first() {
            let (cluster, mut members, mut next) = (self.new_id(), vec![first], 0);
            while let Some(entry) = members.get(next).map(|member| &mut self.entries[member.0]) {
                entry.cluster = cluster;
                next += 1;
                members
                    .extend(entry.neighbours.iter().flatten().filter(|other| loose.remove(other)));
            }
            ordered::sort(&mut members);
            self.clusters.insert(cluster, members);
        }
    }
}

/// The outlines of some cells, each as its corners: clockwise round the outside of a region, and
/// anticlockwise round a hole. The corner (x, y) is the top left of that cell. Cells that touch only
/// at a corner are outlined apart.
pub fn outlines(cells: impl IntoIterator<Item = IVec2>) -> Vec<Vec<IVec2>> {
    let cells: FxHashSet<_> = cells.into_iter().collect();
    let is_edge = |cell: IVec2, side: usize| {
        cells.contains(&cell) && !cells.contains(&cell.wrapping_add(SIDES[side]))
    };
    let edges = cells.iter().flat_map(|&cell| {
        (0..4).filter(move |&side| is_edge(cell, side)).map(move |side| (cell.y, cell.x, side))
    });
    let (mut edges, mut outlines) = (edges.collect::<BTreeSet<_>>(), Vec::new());
    while let Some(&(y, x, mut side)) = edges.first() {
        let (mut cell, mut corners) = (IVec2::new(x, y), Vec::new());
        while edges.remove(&(cell.y, cell.x, side)) {
            let (onward, end) = (
                (side + 1) % 4,
                cell.wrapping_add([IVec2::X, IVec2::ONE, IVec2::Y, IVec2::ZERO][side]),
            );
            let (ahead, before) = (cell.wrapping_add(SIDES[onward]), side);
            (cell, side) = match () {
                () if is_edge(cell, onward) => (cell, onward),
                () if is_edge(ahead, side) => (ahead, side),
                () => (ahead.wrapping_add(SIDES[side]), (side + 3) % 4),
            };
            corners.extend((side != before).then_some(end));
        }
        outlines.push(corners);
    }
    outlines
}
