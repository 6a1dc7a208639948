//! The display list: one layer of one view as plain data, which is kept and patched from frame to frame.
//!
//! Each entity near the view has a *slot*, which holds its last recording. Three tables go to the GPU,
//! and each changes for a reason of its own:
//!
//! | Table | Holds | Changes when an entity |
//! |---|---|---|
//! | `quads` | each slot's quads, in no order | looks different |
//! | `offsets` | where each slot's quads are put | moves |
//! | `order` | the numbers of the quads, back to front | comes, goes, passes another or shows a frame again |
//!
//! `commands` cut the order into draw calls, with paths and filters between them.

mod batcher;
mod reels;
pub(crate) mod table;

use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use smallvec::SmallVec;

pub(super) use self::batcher::Batcher;
use self::reels::Reel;
use self::table::Table;
use crate::assets::Sampling;
use crate::assets::atlas::Page;
use crate::assets::bitmap::Bitmap;
use crate::geom::{Affine2, Rect, Vec2};
use crate::paint::recording::{Flipbook, Piece, Quad, QuadStyle, Recording, Vector, frame_at};
use crate::paint::{Blend, Clip, Filters, Material};
use crate::time::Duration;

/// How many textures one batch can read, so that sprites and text from several pages mix freely.
pub(crate) const BATCH_TEXTURES: usize = 4;

pub(crate) type BatchTextures = [Option<(Rc<Page>, Sampling)>; BATCH_TEXTURES];

/// A stretch of the order that one GL call draws.
pub(crate) struct Batch {
    pub quads: Range<usize>,
    pub textures: BatchTextures,
    pub blend: Blend,
    pub material: Option<Material>,
    pub clip: Option<Clip>,
}

impl Batch {
    /// Whether it has one texture and no clip, which software rasterisers draw much faster.
    pub fn is_simple(&self) -> bool {
        self.clip.is_none() && self.textures[1].is_none()
    }
}

pub(crate) enum Command {
    Quads(Batch),
    Vector(Vector),
    /// Draws apart from here until the matching `EndGroup`, up to `reach` device pixels past `bounds`.
    BeginGroup {
        bounds: Rect,
        reach: f32,
        /// If it starts as a copy of what is behind it, the opacity with which it then replaces that.
        over_backdrop: Option<f32>,
    },
    /// Until this group ends, quads take the place of what they cover, at this opacity.
    Opacity(f32),
    EndGroup(GroupComposite),
    /// Fills a texture that the next quad shows, unless that has been done.
    Bake(Rc<Baked>),
    /// Draws a cached group's own list, with a transform from that to this one.
    Replay(Rc<Baked>, Affine2),
}

/// What becomes of something drawn apart.
#[derive(PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a box would be allocated in every frame")]
pub(crate) enum GroupComposite {
    /// Its opacity multiplies what is behind it.
    Stencil,
    /// Its colours are taken away from what is behind it, in proportion.
    Shade,
    Filtered(Filtering),
}

#[derive(PartialEq)]
pub(crate) struct Filtering {
    pub filters: Filters,
    pub opacity: f32,
    pub pixels_per_unit: f32,
    pub time: f32,
}

impl GroupComposite {
    /// With no filters.
    pub fn plain(blend: Blend) -> Self {
        let filters = Filters::new().blend(blend);
        Self::Filtered(Filtering { filters, opacity: 1.0, pixels_per_unit: 1.0, time: 0.0 })
    }
}

pub(crate) struct Baked {
    pub page: Rc<Page>,
    pub list: DisplayList,
    pub to_pixels: Affine2,
}

/// Where a slot's quads lie. Building the order reads one for every entity, so it is kept small.
#[derive(Clone, Copy, Default, PartialEq)]
struct Span {
    first: u32,
    /// Its record's style, if it is one quad.
    single: Option<QuadStyle>,
}

/// The rest of what a slot holds.
#[derive(Default)]
struct Record {
    count: u32,
    /// That of all its quads, if it has only those, and no clip or material. Otherwise it has pieces.
    style: Option<QuadStyle>,
    /// How many quads it has room for: none, or a power of two.
    capacity: u32,
    bitmaps: SmallVec<[Rc<Bitmap>; 1]>,
    details: Option<Box<Details>>,
}

#[derive(Default)]
struct Details {
    pieces: Vec<Piece>,
    flipbooks: Vec<Flipbook>,
    frames: Vec<Quad>,
    /// The times during which no flipbook turns.
    shown: Range<Duration>,
}

/// How a slot differs after [`DisplayList::store`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Difference {
    None,
    /// Its quads were patched in place.
    Quads,
    /// The order and the commands must be built again.
    Commands,
}

pub(crate) struct DisplayList {
    /// Names its textures on the GL side.
    pub id: u64,
    /// Goes up before anything is written.
    pub revision: u64,
    pub quads: Table<Quad>,
    pub offsets: Table<Vec2>,
    pub order: Table<u32>,
    pub commands: Vec<Command>,
    spans: Vec<Span>,
    records: Vec<Record>,
    /// By slot. This and the next are empty until any slot has had a reel.
    reels: Vec<Reel>,
    /// By slot: where its quads start in the order. That holds unless a rebuild is due.
    order_starts: Vec<u32>,
    free_slots: Vec<u32>,
    /// The first quad of each free range, by the logarithm of its length.
    free_ranges: [Vec<u32>; 32],
    quads_in_use: usize,
}

impl Default for DisplayList {
    fn default() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self {
            id: COUNT.fetch_add(1, Ordering::Relaxed),
            revision: 1,
            quads: Table::default(),
            offsets: Table::default(),
            order: Table::default(),
            commands: Vec::new(),
            spans: Vec::new(),
            records: Vec::new(),
            reels: Vec::new(),
            order_starts: Vec::new(),
            free_slots: Vec::new(),
            free_ranges: Default::default(),
            quads_in_use: 0,
        }
    }
}

impl DisplayList {
    /// A list of one recording in the world's coordinates.
    pub(super) fn of(recording: &mut Recording) -> Self {
        let mut list = Self::default();
        let slot = list.add_slot();
        list.store(slot, recording);
        list.rebuild(|batcher| batcher.draw(slot));
        list
    }

    pub(super) fn begin_revision(&mut self) {
        self.revision += 1;
        self.quads.revision = self.revision;
        self.offsets.revision = self.revision;
        self.order.revision = self.revision;
    }

    pub(super) fn draw_calls(&self) -> usize {
        let calls = |command: &Command| match command {
            Command::BeginGroup { .. } | Command::Bake(_) | Command::Opacity(_) => 0,
            Command::Quads(_) | Command::Vector(_) | Command::EndGroup(_) => 1,
            Command::Replay(baked, _) => baked.list.draw_calls(),
        };
        self.commands.iter().map(calls).sum()
    }

    /// Calls `visit` with the material of each batch that has one.
    pub(super) fn each_material(&self, visit: &mut impl FnMut(&Material)) {
        for command in &self.commands {
            match command {
                Command::Quads(Batch { material: Some(material), .. }) => visit(material),
                Command::Replay(baked, _) => baked.list.each_material(visit),
                _ => {}
            }
        }
    }

    /// Free ranges are never merged, so a list that once held far more is better made afresh.
    pub(super) fn is_mostly_free(&self) -> bool {
        self.quads.items().len() > self.quads_in_use * 8 + (1 << 16)
    }

    /// An empty slot with no offset.
    pub(super) fn add_slot(&mut self) -> u32 {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.spans.push(Span::default());
            self.records.push(Record::default());
            self.offsets.grow(self.spans.len());
            if !self.reels.is_empty() {
                self.make_reel_tables();
            }
            self.spans.len() as u32 - 1
        });
        self.offsets.set(slot as usize, Vec2::ZERO);
        slot
    }

    pub(super) fn free_slot(&mut self, slot: u32) {
        self.erase(slot);
        self.free_slots.push(slot);
    }

    pub(super) fn erase(&mut self, slot: u32) {
        self.make_room(slot as usize, 0);
        self.spans[slot as usize] = Span::default();
        self.records[slot as usize] = Record::default();
    }

    /// Puts a recording in a slot, and leaves the recording fit only to be cleared.
    pub(super) fn store(&mut self, slot: u32, recording: &mut Recording) -> Difference {
        let index = slot as usize;
        let shape = |list: &Self| {
            (list.spans[index].first, list.records[index].count, list.records[index].style)
        };
        let old_shape = shape(self);
        recording.assign_slot(slot);
        if self.has_reel(index) && self.is_like_last(index, recording) {
            self.reels[index].blank();
        } else {
            self.make_room(index, recording.quads.len() + recording.shadings.len());
        }
        let count = recording.quads.len() as u32;
        let style = recording.sole_style();
        self.records[index].count = count;
        self.records[index].style = style;
        self.spans[index].single = style.filter(|_| count == 1);
        let has_new_shape = shape(self) != old_shape;
        let first = self.spans[index].first;
        recording.append_shadings(first);
        let has_new_quads = self.write_quads(first as usize, &recording.quads);

        let record = &mut self.records[index];
        // A glyph may have been dropped, and another put in its very place on the page.
        let has_new_bitmaps =
            !record.bitmaps.iter().map(Rc::as_ptr).eq(recording.bitmaps.iter().map(Rc::as_ptr));
        if has_new_bitmaps {
            record.bitmaps.clear();
            record.bitmaps.extend(recording.bitmaps.drain(..));
        }
        if style.is_some() {
            recording.pieces.clear();
        }
        let old_pieces = record.details.as_ref().map_or(&[][..], |details| &details.pieces);
        let has_new_pieces = old_pieces != recording.pieces;
        if has_new_pieces || !recording.flipbooks.is_empty() || record.details.is_some() {
            record.details.get_or_insert_default().take_from(recording);
        }

        if has_new_shape || has_new_pieces {
            Difference::Commands
        } else if has_new_quads || has_new_bitmaps {
            Difference::Quads
        } else {
            Difference::None
        }
    }

    /// Returns whether they differ from what was there.
    fn write_quads(&mut self, first: usize, quads: &[Quad]) -> bool {
        let range = first..first + quads.len();
        let bytes = bytemuck::cast_slice::<Quad, u8>;
        let differ = bytes(&self.quads.items()[range.clone()]) != bytes(quads);
        if differ {
            self.quads.write(range).copy_from_slice(quads);
        }
        differ
    }

    /// Gives a slot a range for so many quads, unless the one that it has is about right.
    fn make_room(&mut self, index: usize, count: usize) {
        self.drop_reel(index);
        let old = self.records[index].capacity as usize;
        if count <= old && old <= count * 4 {
            return;
        }
        if old > 0 {
            self.free_ranges[old.ilog2() as usize].push(self.spans[index].first);
        }
        let new = if count == 0 { 0 } else { count.next_power_of_two() };
        let reused = new.checked_ilog2().and_then(|size| self.free_ranges[size as usize].pop());
        self.spans[index].first = reused.unwrap_or_else(|| {
            let end = self.quads.items().len();
            self.quads.grow(end + new);
            if new == 0 { 0 } else { end as u32 }
        });
        self.records[index].capacity = new as u32;
        self.quads_in_use = self.quads_in_use + new - old;
    }

    /// Shows the frames that a slot's flipbooks have at a time. Returns whether any has turned.
    pub(super) fn turn_flipbooks(&mut self, slot: u32, time: Duration) -> bool {
        let record = &mut self.records[slot as usize];
        let Some(mut details) = record.details.take_if(|it| !it.shown.contains(&time)) else {
            return false;
        };
        let first = self.spans[slot as usize].first as usize;
        let mut has_turned = false;
        let mut soonest = Duration::MAX;
        for Flipbook { quads, first_frame, ends } in &details.flipbooks {
            let (frame, left) = frame_at(ends, time);
            let shown = &details.frames[first_frame + frame * quads.len()..][..quads.len()];
            has_turned |= self.write_quads(first + quads.start, shown);
            soonest = soonest.min(left);
        }
        details.shown = time..time.saturating_add(soonest);
        self.records[slot as usize].details = Some(details);
        has_turned
    }

    /// Builds the order and the commands anew.
    pub(super) fn rebuild(&mut self, build: impl FnOnce(&mut Batcher)) {
        let Self { spans, records, order_starts, commands, .. } = self;
        self.order.refill(|order| {
            let mut batcher = Batcher::new(spans, records, order, order_starts, commands);
            build(&mut batcher);
            batcher.end_batch();
        });
    }
}

impl Details {
    fn take_from(&mut self, recording: &mut Recording) {
        self.pieces.clear();
        self.pieces.append(&mut recording.pieces);
        self.flipbooks.clear();
        self.flipbooks.append(&mut recording.flipbooks);
        self.frames.clear();
        self.frames.append(&mut recording.frames);
        self.shown = Range::default();
    }
}
