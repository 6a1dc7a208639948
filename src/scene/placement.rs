//! Everything that follows from an entity's fields and its ancestors', cached in tables by row.
//!
//! A crowded frame is bound by memory, so the tables are split by how often they are needed:
//!
//! | Table | Holds | Is needed |
//! |---|---|---|
//! | [`Pose`] | one line of the processor's cache | to move an entity, cull it and draw it |
//! | [`Placement`] | its matrix, tint and place in the order | when anything else about it changes |
//! | the rest | clips, groups, turns | by few entities |
//!
//! `refresh.rs` fills them, and `changes.rs` tells the renderer what that changed.

use std::ops::Index;

use glam::Mat2;
use rustc_hash::FxHashMap;

use super::changes::{ChangeLog, Changes};
use super::frames::ClipFrame;
use super::grid::{Grid, GridSlot};
use super::groups::Groups;
use super::loan::Loan;
use super::moves::Move;
use super::turn::PreviousMatrix;
use super::{Layer, Row};
use crate::bits::BitSet;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};
use crate::paint::{Clip, ClipBox};

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct Flags: u16 {
        const VISIBLE = 1;
        const PICKABLE = 1 << 1;
        /// It has a slot in its layer's grid: it is visible, and draws something.
        const LISTED = 1 << 2;
        /// It was added or teleported during the tick `changed_at`, so it is not interpolated.
        const JUMPED = 1 << 3;
        /// It turned or was scaled during the tick `changed_at`, and so has a [`PreviousMatrix`].
        const TURNED = 1 << 4;
        /// It has an [`Enclosure`].
        const ENCLOSED = 1 << 5;
        const SORTS_BY_Y = 1 << 6;
        /// It is sorted by y among the members of its run.
        const IN_Y_SORT = 1 << 7;
        /// Its children are sorted in its own run.
        const SHARES_RUN = 1 << 8;
        /// It may have children.
        const IS_PARENT = 1 << 9;
        /// Its picture and bounds change only when its kind is borrowed: it is one of ours.
        const SELF_CONTAINED = 1 << 10;

        /// What the short ways for a move and a new picture need.
        const PLAIN = Self::LISTED.bits() | Self::SELF_CONTAINED.bits();
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Pose {
    /// Where the origin of its own coordinates lies in the world.
    pub origin: Vec2,
    /// `origin` as it was when the tick `changed_at` began.
    pub previous: Vec2,
    /// From its origin to its position, in its parent's coordinates.
    pub(super) to_anchor: Vec2,
    /// The upright box around its picture in the world, measured from `origin`.
    pub extent: Rect,
    /// What it is sorted by. Zero unless it is in a y-sort.
    pub y: f32,
    pub changed_at: u32,
    pub(super) parent: Row,
    pub(super) slot: GridSlot,
    pub flags: Flags,
    pub layer: Layer,
}

const _: () = assert!(size_of::<Pose>() == 64);

impl Pose {
    /// What an entity with no parent inherits from.
    pub(super) const ROOT: Self = Self {
        origin: Vec2::ZERO,
        previous: Vec2::ZERO,
        to_anchor: Vec2::ZERO,
        extent: Rect::ZERO,
        y: 0.0,
        changed_at: 0,
        parent: Row::ROOT,
        slot: GridSlot::NONE,
        flags: Flags::VISIBLE.union(Flags::PICKABLE),
        layer: Layer(0),
    };

    #[inline]
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.contains(flags)
    }

    /// All that it covered on its way during the tick `changed_at`, unless it turned.
    #[inline]
    pub fn swept_bounds(&self) -> Rect {
        self.extent.spanning(self.previous, self.origin)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub matrix: Mat2,
    pub tint: Color,
    /// When it was added to its parent, which settles ties in the draw order.
    pub serial: u64,
    pub z: i32,
    /// The ancestor among whose children it is sorted, or the root for the top of its layer.
    pub run: Row,
}

impl Placement {
    pub(super) const ROOT: Self =
        Self { matrix: Mat2::IDENTITY, tint: Color::WHITE, serial: 0, z: 0, run: Row::ROOT };
}

/// An entity's clip, narrowed by those above it, in its own coordinates.
#[derive(Clone, Copy)]
pub(super) struct OwnClip {
    pub rect: Rect,
    /// The nearest entity above whose clip lies at an angle, so that narrowing is not enough.
    pub slanted: Option<Row>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Enclosure {
    /// The entity whose clip applies.
    pub clipper: Option<Row>,
    /// The filtered or cached entity that it is drawn as part of, which may be itself.
    pub group: Option<Row>,
    /// Whether that, or any group around it, is cached.
    pub is_cached: bool,
}

#[derive(Default)]
pub(crate) struct LayerIndex {
    pub layer: Layer,
    pub grid: Grid,
    pub log: ChangeLog,
}

pub(crate) struct Placements {
    pub poses: Vec<Pose>,
    pub placed: Vec<Placement>,
    /// By row, and only as long as it has had to be.
    pub(super) previous_matrices: Vec<PreviousMatrix>,
    pub(super) enclosures: FxHashMap<Row, Enclosure>,
    pub(super) clips: FxHashMap<Row, OwnClip>,
    /// The rows that have jumped since cameras and trails last looked, which may be in another tick.
    pub(super) unseen_jumps: BitSet,
    /// From the bottom up.
    pub layers: Vec<LayerIndex>,
    pub groups: Groups,
    /// The entity that was last borrowed, until it has been compared with what it was.
    pub(super) loan: Option<Loan>,
    /// Those that have yet to be made.
    pub(super) moves: Vec<Move>,
    /// Those that have yet to be logged.
    pub(super) new_frames: Vec<(Row, ClipFrame)>,
    /// By row, once any clip has played: the frame that was last logged.
    pub frames: Vec<ClipFrame>,
    /// By row: why its placement is out of date, if it is. If so, so is that of every descendant.
    pub(super) dirty: Vec<Changes>,
    /// The tops of dirty subtrees, and perhaps some rows under them or since vacated.
    pub(super) dirty_tops: Vec<Row>,
    /// By row: what has changed since the last frame. Such a row is in its layer's log.
    pub changes: Vec<Changes>,
    pub(super) serials: u64,
    pub tick: u32,
    /// Nothing is interpolated during this tick.
    pub is_cut: bool,
    pub recomputed: u64,
}

impl Default for Placements {
    fn default() -> Self {
        Self {
            poses: vec![Pose::ROOT],
            placed: vec![Placement::ROOT],
            previous_matrices: Vec::new(),
            enclosures: FxHashMap::default(),
            clips: FxHashMap::default(),
            unseen_jumps: BitSet::default(),
            layers: Vec::new(),
            groups: Groups::default(),
            loan: None,
            moves: Vec::new(),
            new_frames: Vec::new(),
            frames: Vec::new(),
            dirty: vec![Changes::empty()],
            dirty_tops: Vec::new(),
            changes: vec![Changes::empty()],
            serials: 0,
            tick: 0,
            is_cut: false,
            recomputed: 0,
        }
    }
}

impl Index<Row> for Placements {
    type Output = Pose;

    #[inline]
    fn index(&self, row: Row) -> &Pose {
        &self.poses[row]
    }
}

impl Placements {
    pub fn layer(&self, layer: Layer) -> Option<&LayerIndex> {
        self.layers.get(self.layers.binary_search_by_key(&layer, |index| index.layer).ok()?)
    }

    /// From now on, what moves is interpolated from where it is now.
    pub fn begin_tick(&mut self) {
        self.tick = self.tick.wrapping_add(1);
        self.is_cut = false;
    }

    #[inline]
    pub fn world(&self, row: Row) -> Affine2 {
        Affine2 { matrix2: self.placed[row].matrix, translation: self[row].origin }
    }

    /// Whether the entity was added or teleported during this tick.
    #[inline]
    pub fn has_jumped(&self, row: Row) -> bool {
        self.is_cut || self.has_now(row, Flags::JUMPED)
    }

    /// Whether the entity turned or was scaled during this tick.
    #[inline]
    pub fn has_turned(&self, row: Row) -> bool {
        self.has_now(row, Flags::TURNED)
    }

    #[inline]
    pub(super) fn has_now(&self, row: Row, flag: Flags) -> bool {
        self[row].has(flag) && self[row].changed_at == self.tick
    }

    /// Where its origin was when this tick began.
    #[inline]
    pub fn previous_origin(&self, row: Row) -> Vec2 {
        let pose = &self[row];
        if pose.changed_at == self.tick { pose.previous } else { pose.origin }
    }

    /// Whether it is drawn differently at different moments of this tick.
    pub fn is_moving(&self, row: Row) -> bool {
        self.has_turned(row) || self.previous_origin(row) != self[row].origin
    }

    /// All that the entity may draw on in this tick.
    #[inline]
    pub fn drawn_bounds(&self, row: Row) -> Rect {
        if self.has_turned(row) {
            return self.previous_matrices[row].swept;
        }
        self[row].extent.spanning(self.previous_origin(row), self[row].origin)
    }

    /// The transform to draw with, `progress` of the way through this tick.
    #[inline]
    pub fn drawn(&self, row: Row, progress: f32) -> Affine2 {
        let mut drawn = self.world(row);
        if progress < 1.0 && self.has_turned(row) {
            return self.previous_matrices[row].pose(self[row].previous, drawn, progress);
        }
        drawn.translation = interpolate(self.previous_origin(row), drawn.translation, progress);
        drawn
    }

    #[inline]
    pub fn enclosure(&self, row: Row) -> Enclosure {
        if !self[row].has(Flags::ENCLOSED) {
            return Enclosure::default();
        }
        self.enclosures.get(&row).copied().unwrap_or_default()
    }

    /// The filtered and cached entities that one is drawn as part of, from the innermost.
    pub fn groups_of(&self, row: Row) -> impl Iterator<Item = Row> + use<'_> {
        self.groups.outwards(self.enclosure(row).group)
    }

    pub fn clip_of(&self, row: Row, progress: f32) -> Option<Clip> {
        let mut next = Some(self.enclosure(row).clipper?);
        let mut boxes = std::iter::from_fn(|| {
            let clipper = next?;
            let clip = self.clips.get(&clipper)?;
            next = clip.slanted;
            Some(ClipBox { rect: clip.rect, to_world: self.drawn(clipper, progress) })
        });
        Some(Clip::new(boxes.next()?, boxes))
    }
}

/// A point `progress` of the way through a tick. At its end, it is exactly `to`.
#[inline]
pub(crate) fn interpolate(from: Vec2, to: Vec2, progress: f32) -> Vec2 {
    if progress < 1.0 { from + (to - from) * progress } else { to }
}

/// A layer's index, which is made if need be.
#[inline]
pub(super) fn index_of(layers: &mut Vec<LayerIndex>, layer: Layer) -> &mut LayerIndex {
    #[inline(never)]
    fn search(layers: &mut Vec<LayerIndex>, layer: Layer) -> usize {
        layers.binary_search_by_key(&layer, |index| index.layer).unwrap_or_else(|place| {
            layers.insert(place, LayerIndex { layer, ..LayerIndex::default() });
            place
        })
    }
    let is_first = layers.first().is_some_and(|first| first.layer == layer);
    let place = if is_first { 0 } else { search(layers, layer) };
    &mut layers[place]
}
