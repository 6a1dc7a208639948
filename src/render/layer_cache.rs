//! Keeps one layer of one view as a display list, and patches that as the scene and the view change.
//!
//! [`LayerCache::update`] is the whole of it. The cache holds the entities within a *region* of the
//! world: what is in view and, once the camera has moved, a margin around that.

mod blends;
mod commands;
mod members;
mod motion;

use rustc_hash::FxHashMap;

use self::commands::{Bake, Walk};
use self::members::{Members, Traits};
use self::motion::Motions;
use super::entity_painter::{EntityPainter, PaintPass};
use super::list::{Difference, DisplayList};
use crate::bits::BitSet;
use crate::geom::{Rect, Vec2};
use crate::paint::recording::Reads;
use crate::paint::{MAX_TEXELS_A_PIXEL, Surface};
use crate::scene::changes::{ChangeLog, Changes};
use crate::scene::frames::ClipFrame;
use crate::scene::placement::Flags;
use crate::scene::{Layer, Row, SceneId, Shadows};

/// How far past the view the region reaches, as a share of the view's size.
const MARGIN: f32 = 0.2;
/// A layer with more paths than this for femtovg has its simple ones batched from then on.
const MANY_PATHS: usize = 100;

pub(super) struct LayerCache {
    pub list: DisplayList,
    /// Goes up when the part that is in view looks different.
    pub version: u64,
    layer: Layer,
    members: Members,
    motions: Motions,
    /// The slots whose recordings read anything of the view or the time.
    watchers: BitSet,
    /// What the list was last brought up to.
    last: Option<LastUpdate>,
    batches_paths: bool,
    /// The most that any recording has had.
    density: f32,
    /// The textures of cached groups, and the slots that show those and stencils.
    bakes: FxHashMap<Row, Bake>,
    extra_slots: Vec<u32>,
    /// The commands hold something of a group's, such as its bounds or the time for its shader.
    has_groups: bool,
    groups_read_time: bool,
    /// Working memory.
    rows: Vec<Row>,
    walk: Walk,
}

struct LastUpdate {
    scene: SceneId,
    epoch: u64,
    /// Its `visible` is the region.
    surface: Surface,
    reach: f32,
    shadows: Shadows,
    snapping: Option<(f32, Option<Row>, Vec2)>,
}

/// One update of a cache.
struct Update<'a> {
    cache: &'a mut LayerCache,
    painter: &'a mut EntityPainter,
    /// Its surface's `visible` is the region.
    pass: PaintPass<'a>,
    /// What touches this is a member, and what touches the second can be seen. Both allow for filters.
    near: Rect,
    in_view: Rect,
    /// Something in view looks different.
    has_changed: bool,
    needs_commands: bool,
}

impl LayerCache {
    pub fn new(layer: Layer) -> Self {
        let mut list = DisplayList::default();
        Self {
            members: Members::new(&mut list),
            list,
            version: 0,
            layer,
            motions: Motions::default(),
            watchers: BitSet::default(),
            last: None,
            batches_paths: false,
            density: 0.0,
            bakes: FxHashMap::default(),
            extra_slots: Vec::new(),
            has_groups: false,
            groups_read_time: false,
            rows: Vec::new(),
            walk: Walk::default(),
        }
    }

    /// Brings the list up to date. `followed` is the entity that the camera follows, if it snaps.
    pub fn update(&mut self, pass: PaintPass, followed: Option<Row>, painter: &mut EntityPainter) {
        let Some(index) = pass.placements.layer(self.layer) else {
            // The view may have been turned to a scene that never had this layer.
            if self.last.is_some() {
                *self = Self::new(self.layer);
            }
            return;
        };
        if !self.can_be_patched(&pass, &index.log) {
            *self = Self::new(self.layer);
        }
        let last = self.last.take();
        let reach = pass.placements.groups.reach();
        let snapping = pass.snapping.map(|it| (it.density, followed, it.carry));
        let region = region_for(&pass.surface, last.as_ref().map(|last| &last.surface));
        let mut update = Update::new(self, painter, pass, region);
        let surface = update.pass.surface;

        // Entities that were in the middle of a move in the last frame have arrived.
        update.end_old_motions();
        // What the game has changed since then.
        if last.is_some() {
            update.apply_log(&index.log);
        }
        // What the camera has brought near, or left behind.
        if last.as_ref().is_none_or(|last| (last.surface.visible, last.reach) != (region, reach)) {
            update.follow_region();
        }
        // Recordings that read the view, the shadows or the time.
        if let Some(last) = &last {
            update.follow_view(last);
            update.follow_snapping(last.snapping, snapping);
        }
        // Where in this tick the moving ones are now.
        update.interpolate();
        // The order and the draw calls, if any of that has changed them.
        update.finish();

        let scene = pass.scene.id();
        let shadows = pass.shadows.clone();
        let surface = Surface { batches_paths: self.batches_paths, ..surface };
        self.last =
            Some(LastUpdate { scene, epoch: index.log.epoch, surface, reach, shadows, snapping });
    }

    fn can_be_patched(&self, pass: &PaintPass, log: &ChangeLog) -> bool {
        let Some(last) = &self.last else { return true };
        let (old, new) = (last.surface.coarse_scale, pass.surface.coarse_scale);
        let needs_other_mipmaps = old != new && self.density / old.min(new) > MAX_TEXELS_A_PIXEL;
        last.scene == pass.scene.id()
            && !needs_other_mipmaps
            && log.follows(last.epoch)
            && (last.surface.sampling, last.surface.target)
                == (pass.surface.sampling, pass.surface.target)
            && !self.list.is_mostly_free()
    }
}

/// The part of the world to keep. It stays while it holds the view, so that a scrolling camera
/// changes nothing for many frames.
fn region_for(surface: &Surface, last: Option<&Surface>) -> Rect {
    let visible = surface.visible;
    match last.filter(|last| last.to_pixels.matrix2 == surface.to_pixels.matrix2) {
        Some(last) if last.visible.encloses(visible) => last.visible,
        Some(_) => visible.expanded(visible.size().min_element() * MARGIN),
        None => visible,
    }
}

impl<'a> Update<'a> {
    fn new(
        cache: &'a mut LayerCache,
        painter: &'a mut EntityPainter,
        pass: PaintPass<'a>,
        region: Rect,
    ) -> Self {
        cache.list.begin_revision();
        let reach = pass.placements.groups.reach();
        let surface =
            Surface { visible: region, batches_paths: cache.batches_paths, ..pass.surface };
        Self {
            cache,
            painter,
            near: region.expanded(reach),
            in_view: pass.surface.visible.expanded(reach),
            pass: PaintPass { surface, ..pass },
            has_changed: false,
            needs_commands: false,
        }
    }

    fn apply_log(&mut self, log: &ChangeLog) {
        for &row in &log.removed {
            if let Some(slot) = self.cache.members.slot_of(row) {
                self.note_change(slot);
                self.cache.members.forget(slot, &mut self.cache.list);
                self.needs_commands = true;
            }
        }
        for mut rows in log.changed.ranges() {
            while !rows.is_empty() {
                rows.start = self.follow_plain_moves(rows.clone());
                if let Some(index) = rows.next() {
                    let row = Row(index as u32);
                    let changes = self.pass.placements.changes[row];
                    self.apply_change(self.cache.members.slot_of(row), row, changes);
                }
            }
        }
        for index in log.new_frames.iter() {
            self.follow_clip(Row(index as u32));
        }
    }

    /// Shows the frame that an entity's clip has gone on to. Its other changes must have been applied.
    #[inline]
    fn follow_clip(&mut self, row: Row) {
        let placements = self.pass.placements;
        let Some(slot) = self.cache.members.slot_of(row) else { return };
        let frame = placements.frames[row];
        if let Some(differs) = self.cache.list.show_frame(slot, frame) {
            if differs && !self.has_changed {
                self.note_change(slot);
            }
            return;
        }
        // With a new picture it has just been drawn, and the game may have set another frame.
        let is_up_to_date = placements.changes[row].contains(Changes::PICTURE);
        if !is_up_to_date && self.cache.members[slot].traits.contains(Traits::DRAWN) {
            self.redraw(slot, Some(frame));
            self.track_motion(slot);
        }
    }

    #[inline(never)]
    fn apply_change(&mut self, slot: Option<u32>, row: Row, changes: Changes) {
        let placements = self.pass.placements;
        let is_near = self.is_near(row);
        let Some(slot) = slot else {
            if is_near {
                self.show(row);
            }
            return;
        };
        let member = self.cache.members[slot];
        let is_drawn = member.traits.contains(Traits::DRAWN);
        let is_group = placements.enclosure(row).group == Some(row);
        let was_group = member.traits.contains(Traits::IS_GROUP);
        if changes.contains(Changes::ORDER) || is_group != was_group {
            self.note_change(slot);
            self.cache.members.restack(slot, placements, &mut self.cache.list);
            if self.cache.members.slot_of(row) != Some(slot) {
                // It stayed only for its former parent, which stayed only for it.
                return self.apply_change(None, row, changes);
            }
            self.has_changed |= self.shows_members(slot);
        } else if self.cache.members.set_y(slot, placements[row].y) {
            self.note_change(slot);
            self.has_changed |= self.shows_members(slot);
        }
        if is_group && changes != Changes::BORROWED {
            self.needs_commands = true;
            self.note_change(slot);
            self.has_changed |= self.shows_members(slot);
        }

        let must_redraw = changes.contains(Changes::PICTURE)
            || (changes.contains(Changes::BORROWED) && member.traits.contains(Traits::VOLATILE))
            || (changes.contains(Changes::POSE) && member.reads.contains(Reads::POSITION));
        if is_near && (must_redraw || !is_drawn) {
            self.draw(slot);
        } else if is_near && changes.contains(Changes::POSE) {
            self.note_change(slot);
            self.cache.members.place(slot, placements);
            self.note_change(slot);
            self.track_motion(slot);
        } else if !is_near && is_drawn {
            self.hide(slot);
        }
    }

    fn is_near(&self, row: Row) -> bool {
        let pose = &self.pass.placements[row];
        pose.has(Flags::LISTED)
            && pose.layer == self.cache.layer
            && self.pass.placements.drawn_bounds(row).overlaps(self.near)
    }

    /// Whether anything in a member's run may be in view.
    fn shows_members(&self, slot: u32) -> bool {
        let members = &self.cache.members;
        members.run_of(slot).iter().any(|&inner| {
            members.owners.contains(inner as usize)
                || members.bounds_of(inner).overlaps(self.in_view)
        })
    }

    /// Notes that a member is not drawn as it was.
    fn note_change(&mut self, slot: u32) {
        let members = &self.cache.members;
        let traits = members[slot].traits;
        self.has_changed = self.has_changed
            || (traits.contains(Traits::DRAWN) && members.bounds_of(slot).overlaps(self.in_view));
        self.needs_commands |= traits.contains(Traits::IN_GROUP);
    }

    /// Starts to draw an entity, unless it is drawn already.
    fn show(&mut self, row: Row) {
        let cache = &mut *self.cache;
        let known = cache.members.slot_of(row);
        let slot =
            known.unwrap_or_else(|| cache.members.add(row, self.pass.placements, &mut cache.list));
        if !cache.members[slot].traits.contains(Traits::DRAWN) {
            self.draw(slot);
        }
    }

    fn hide(&mut self, slot: u32) {
        self.note_change(slot);
        self.cache.members.hide(slot, &mut self.cache.list);
        self.needs_commands = true;
    }

    /// Records a member afresh, and has it follow its entity through this tick.
    fn draw(&mut self, slot: u32) {
        self.redraw(slot, None);
        self.track_motion(slot);
    }

    /// Records a member as it is at this moment. If that is as it was, nothing changes. `frame` is
    /// given if nothing else has changed since it was last recorded.
    fn redraw(&mut self, slot: u32, frame: Option<ClipFrame>) {
        let cache = &mut *self.cache;
        let old = cache.members[slot];
        let enclosure = self.pass.placements.enclosure(old.row);
        let mut new = old;
        new.traits |= Traits::DRAWN;
        new.traits.set(Traits::IN_GROUP, enclosure.group.is_some());

        let mut difference = Difference::Commands;
        if enclosure.is_cached && self.pass.baking.is_none() {
            // Its group's texture shows it.
            cache.list.erase(slot);
            new.reads = Reads::empty();
        } else {
            let recorded = self.painter.record(&self.pass, old.row);
            let recording = &mut self.painter.recording;
            new.reads = recorded.reads;
            cache.density = cache.density.max(recording.density);
            new.traits.set(Traits::VOLATILE, recorded.is_volatile);
            // A reel is for pictures that follow from the frame alone.
            let may_join_reel = new.traits == Traits::DRAWN && new.reads.is_empty();
            difference = match frame {
                Some(frame) if may_join_reel => cache.list.store_frame(slot, frame, recording),
                _ => cache.list.store(slot, recording),
            };
            if recorded.offset != cache.list.offsets.items()[slot as usize] {
                cache.list.offsets.set(slot as usize, recorded.offset);
                difference = difference.max(Difference::Quads);
            }
        }
        cache.watchers.set(slot as usize, !(new.reads - Reads::POSITION).is_empty());

        let differs = difference != Difference::None || new.traits != old.traits;
        if differs {
            self.note_change(slot);
        }
        let old_bounds = self.cache.members.bounds_of(slot);
        self.cache.members[slot] = new;
        self.cache.members.place(slot, self.pass.placements);
        if differs {
            self.note_change(slot);
        }
        self.needs_commands |= difference == Difference::Commands;
        self.needs_commands |= new.traits.contains(Traits::IN_GROUP)
            && self.cache.members.bounds_of(slot) != old_bounds;
    }

    fn follow_region(&mut self) {
        for slot in self.cache.members.slots() {
            let members = &self.cache.members;
            if members[slot].traits.contains(Traits::DRAWN)
                && !members.bounds_of(slot).overlaps(self.near)
            {
                self.hide(slot);
            }
        }
        let mut rows = std::mem::take(&mut self.cache.rows);
        if let Some(index) = self.pass.placements.layer(self.cache.layer) {
            index.grid.near(self.near, &mut rows);
        }
        let is_drawn = |slot| self.cache.members[slot].traits.contains(Traits::DRAWN);
        rows.retain(|&row| {
            !self.cache.members.slot_of(row).is_some_and(is_drawn) && self.is_near(row)
        });
        // With slots in the order of rows, both are later read in the order of memory.
        rows.sort_unstable_by_key(|row| row.0);
        for row in rows.drain(..) {
            self.show(row);
        }
        self.cache.rows = rows;
    }

    fn follow_view(&mut self, last: &LastUpdate) {
        let (old, new) = (&last.surface, &self.pass.surface);
        let is_rescaled = old.to_pixels.matrix2 != new.to_pixels.matrix2;
        let scroll = new.to_pixels.translation - old.to_pixels.translation;
        let mut outdated = Reads::empty();
        outdated.set(Reads::REGION, old.visible != new.visible);
        outdated.set(Reads::SCALE, is_rescaled);
        outdated.set(Reads::PIXEL_GRID, !scroll.abs_diff_eq(scroll.round(), 1e-3));
        outdated.set(Reads::TIME | Reads::FLIPBOOKS, old.time != new.time);
        outdated.set(Reads::SHADOWS, last.shadows != *self.pass.shadows);

        if self.cache.groups_read_time && old.time != new.time {
            self.has_changed = true;
            self.needs_commands = true;
        }
        self.needs_commands |= self.cache.has_groups && is_rescaled;
        // What moves in the margin may be in view now.
        self.cache.motions.is_seen |= old.to_pixels != new.to_pixels;
        self.refresh_watchers(outdated);
    }

    fn refresh_watchers(&mut self, outdated: Reads) {
        let mut next = if outdated.is_empty() { None } else { self.cache.watchers.next_from(0) };
        while let Some(index) = next {
            let slot = index as u32;
            let due = self.cache.members[slot].reads & outdated;
            if due == Reads::FLIPBOOKS {
                if self.cache.list.turn_flipbooks(slot, self.pass.surface.time) {
                    self.note_change(slot);
                }
            } else if !due.is_empty() {
                self.draw(slot);
            }
            next = self.cache.watchers.next_from(index + 1);
        }
    }

    fn finish(&mut self) {
        if self.cache.members.sort() || self.needs_commands {
            let paths = self.build_commands();
            if paths > MANY_PATHS && !self.cache.batches_paths {
                self.cache.batches_paths = true;
                self.pass.surface.batches_paths = true;
                self.refresh_watchers(Reads::PATH_BATCHING);
                self.build_commands();
            }
        }
        if self.has_changed {
            self.cache.version += 1;
        }
    }
}
