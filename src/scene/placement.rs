//! Everything that follows from an entity's fields and its ancestors', cached.

use glam::Mat2;
use rustc_hash::FxHashMap;

use super::grid::{Grid, Spot};
use super::groups::Groups;
use super::{Key, Layer, Row};
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};
use crate::paint::Clip;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct Flags: u16 {
        const VISIBLE = 1;
        const PICKABLE = 1 << 1;
        /// It has a spot in its layer's grid: it is visible, and draws something.
        const LISTED = 1 << 2;
        /// It was added or teleported during the tick `changed_at`, so it does not glide.
        const JUMPED = 1 << 3;
        /// It turned or was scaled during the tick `changed_at`, and so has an entry in `turns`.
        const TURNED = 1 << 4;
        /// It has an entry in `enclosures`.
        const ENCLOSED = 1 << 5;
        const SORTS_BY_Y = 1 << 6;
        /// Its children are sorted in its own run.
        const SHARES_RUN = 1 << 7;
        /// It may have children.
        const IS_PARENT = 1 << 8;
    }
}

/// There is one for every entity, so what few of them need is kept in tables beside it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Placement {
    pub(super) matrix: Mat2,
    pub(super) origin: Vec2,
    /// `origin` as it was when the tick `changed_at` began.
    pub(super) previous: Vec2,
    pub tint: Color,
    pub key: Key,
    pub(super) changed_at: u32,
    pub flags: Flags,
    pub layer: Layer,
    pub(super) bounds: Rect,
    /// When it was added to its parent, which settles ties in the draw order.
    pub(super) serial: u64,
    pub(super) z: i32,
    /// Zero unless its run is sorted by y.
    pub(super) y: f32,
    /// The ancestor among whose children it is sorted, or the root for the top of its layer.
    pub(super) run: Row,
    pub(super) spot: Spot,
}

impl Placement {
    /// What an entity with no parent inherits from.
    pub(super) fn root() -> Self {
        Self {
            matrix: Mat2::IDENTITY,
            origin: Vec2::ZERO,
            previous: Vec2::ZERO,
            tint: Color::WHITE,
            key: Key::default(),
            changed_at: 0,
            flags: Flags::VISIBLE | Flags::PICKABLE,
            layer: Layer(0),
            bounds: Rect::ZERO,
            serial: 0,
            z: 0,
            y: 0.0,
            run: Row::ROOT,
            spot: Spot::default(),
        }
    }

    #[inline]
    pub fn world(&self) -> Affine2 {
        Affine2 { matrix2: self.matrix, translation: self.origin }
    }

    /// Reads from each line of the processor's cache that painting needs.
    #[inline]
    pub fn sample(&self) -> f32 {
        self.matrix.x_axis.x + self.tint.a + self.bounds.max.y
    }

    #[inline]
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.contains(flags)
    }
}

/// Of an entity that turned or was scaled during a tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    pub previous: Mat2,
    pub swept: Rect,
}

/// Either key may be null.
#[derive(Clone, Copy, Default)]
pub(crate) struct Enclosure {
    /// The entity whose clip applies.
    pub clipper: Key,
    /// The filtered or cached entity that it is drawn as part of, which may be itself.
    pub group: Key,
}

#[derive(Default)]
pub(crate) struct LayerIndex {
    pub layer: Layer,
    pub grid: Grid,
    /// Changes whenever anything on the layer does.
    pub revision: u64,
    /// Changes whenever something on the layer takes another place in its order.
    pub(super) order_revision: u64,
    /// The last tick in which something on it moved.
    pub(super) moved_at: Option<u32>,
}

pub(crate) struct Placements {
    pub placed: Vec<Placement>,
    /// By row, and only as long as it has had to be.
    pub(super) turns: Vec<Turn>,
    pub(super) enclosures: FxHashMap<Key, Enclosure>,
    /// Each clip, narrowed by those above it, in its entity's coordinates.
    pub(super) clips: FxHashMap<Key, Rect>,
    /// From the bottom up.
    pub layers: Vec<LayerIndex>,
    pub groups: Groups,
    /// By row: its placement is out of date. If so, so is that of every descendant.
    pub(super) stale: Vec<bool>,
    /// The tops of stale subtrees, and perhaps some rows under them or since vacated.
    pub(super) touched: Vec<Row>,
    pub(super) serials: u64,
    pub(super) tick: u32,
    /// Nothing glides during this tick.
    pub is_cut: bool,
    pub recomputed: u64,
}

impl Default for Placements {
    fn default() -> Self {
        let (turns, enclosures, clips, layers, groups, touched) = Default::default();
        let (serials, tick, is_cut, recomputed) = Default::default();
        let (placed, stale) = (vec![Placement::root()], vec![false]);
        Self {
            placed,
            turns,
            enclosures,
            clips,
            layers,
            groups,
            stale,
            touched,
            serials,
            tick,
            is_cut,
            recomputed,
        }
    }
}

impl std::ops::Index<Key> for Placements {
    type Output = Placement;

    #[inline]
    fn index(&self, key: Key) -> &Placement {
        &self.placed[key.row()]
    }
}

impl Placements {
    pub fn layer(&self, layer: Layer) -> Option<&LayerIndex> {
        self.layers.get(self.layers.binary_search_by_key(&layer, |index| index.layer).ok()?)
    }

    /// From now on, what moves glides from where it is now.
    pub fn begin_tick(&mut self) {
        (self.tick, self.is_cut) = (self.tick.wrapping_add(1), false);
    }

    /// Whether anything on a layer is between two places.
    pub fn is_gliding(&self, index: &LayerIndex) -> bool {
        index.moved_at == Some(self.tick) && !self.is_cut
    }

    /// Whether the entity was added or teleported during this tick.
    pub fn has_jumped(&self, placement: &Placement) -> bool {
        self.is_cut || (placement.has(Flags::JUMPED) && placement.changed_at == self.tick)
    }

    /// All that the entity may draw on in this tick.
    #[inline]
    pub fn drawn_bounds(&self, placement: &Placement) -> Rect {
        let Placement { bounds, previous, origin, .. } = *placement;
        if placement.changed_at != self.tick {
            bounds
        } else if placement.has(Flags::TURNED) {
            self.turns[placement.key.row()].swept
        } else {
            bounds.swept(previous - origin)
        }
    }

    /// Whether the entity touches `rect` at any moment of this tick.
    #[inline]
    pub fn is_in(&self, placement: &Placement, rect: Rect) -> bool {
        placement.bounds.overlaps(rect) || self.drawn_bounds(placement).overlaps(rect)
    }

    /// The transform to draw with, `progress` of the way through this tick.
    #[inline]
    pub fn drawn(&self, placement: &Placement, progress: f32) -> Affine2 {
        let mut drawn = placement.world();
        if progress < 1.0 && placement.changed_at == self.tick {
            drawn.translation =
                placement.previous + (placement.origin - placement.previous) * progress;
            if placement.has(Flags::TURNED) {
                let from = self.turns[placement.key.row()].previous;
                drawn.matrix2 = from + (placement.matrix - from) * progress;
            }
        }
        drawn
    }

    #[inline]
    pub fn enclosure(&self, placement: &Placement) -> Enclosure {
        let found = placement.has(Flags::ENCLOSED).then(|| self.enclosures.get(&placement.key));
        found.flatten().copied().unwrap_or_default()
    }

    /// The filtered and cached entities that one is drawn as part of, from the innermost.
    pub fn groups_of(&self, placement: &Placement) -> impl Iterator<Item = Key> + use<'_> {
        self.groups.outwards(self.enclosure(placement).group)
    }

    pub fn clip_of(&self, placement: &Placement, progress: f32) -> Option<Clip> {
        let clipper = self.enclosure(placement).clipper;
        Some(Clip {
            rect: *self.clips.get(&clipper)?,
            to_world: self.drawn(&self[clipper], progress),
        })
    }
}
