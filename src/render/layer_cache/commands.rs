//! Flattens the tree of runs into the list's order and commands, with the filtered and cached groups.
//!
//! The walk cannot change the list that it reads. So what a group adds to that, its stencil and the quad
//! of its texture, is recorded beforehand.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::members::{Members, Traits};
use super::{LayerCache, Update, blends};
use crate::assets::Image;
use crate::assets::image::PAGE_SIDE;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};
use crate::paint::Surface;
use crate::render::entity_painter::PaintPass;
use crate::render::list::{Baked, Batcher, Command, Filtering, GroupComposite};
use crate::scene::Row;
use crate::scene::order::OWN_DEPTH;
use crate::scene::placement::Flags;

/// The texture of a cached group.
pub(super) struct Bake {
    revision: Option<u64>,
    tint: Color,
    density: f32,
    /// Nothing, if the group draws nothing.
    picture: Option<(Rc<Baked>, Image, Rect)>,
}

/// How a group is drawn in this frame.
struct GroupPlan {
    /// `None` if it can be drawn straight onto what is behind it.
    filtering: Option<Filtering>,
    stencil: Option<u32>,
    content: Content,
}

enum Content {
    Nothing,
    Members,
    Texture {
        baked: Rc<Baked>,
        slot: u32,
    },
    /// A texture cannot hold how its parts blend with what is behind it, so its list is drawn.
    List(Rc<Baked>, Affine2),
}

/// What is left to do, the last first.
enum Task {
    /// A stretch of a member's run.
    Run(u32, Range<usize>),
    /// A member's own picture.
    Picture(u32),
    /// The end of a group, and which command began it.
    EndGroup(u32, Option<usize>),
}

#[derive(Default)]
pub(super) struct Walk {
    tasks: Vec<Task>,
    plans: FxHashMap<u32, GroupPlan>,
    /// For each group that is open, all that its members cover so far.
    bounds: Vec<Option<Rect>>,
}

impl Update<'_> {
    /// Returns how many paths femtovg is left to draw.
    pub(super) fn build_commands(&mut self) -> usize {
        self.plan_groups();
        let LayerCache { list, members, walk, .. } = &mut *self.cache;
        list.rebuild(|batcher| walk.flatten(members, &self.pass, batcher));
        list.commands.iter().filter(|command| matches!(command, Command::Vector(_))).count()
    }

    fn plan_groups(&mut self) {
        let cache = &mut *self.cache;
        for slot in cache.extra_slots.drain(..) {
            cache.list.free_slot(slot);
        }
        cache.walk.plans.clear();
        cache.has_groups = false;
        cache.groups_read_time = false;
        let is_cached = |row: Row| self.pass.scene.links.entity(row).is_cached();
        cache.bakes.retain(|&row, _| cache.members.slot_of(row).is_some() && is_cached(row));

        let placements = self.pass.placements;
        for row in placements.groups.rows() {
            let Some(slot) = self.cache.members.slot_of(row) else { continue };
            let outer = placements.groups_of(row).nth(1);
            let is_drawn_here = match self.pass.baking {
                // The group that is being baked is drawn plainly, and those around it not at all.
                Some((baked, _)) => placements.groups_of(row).skip(1).any(|outer| outer == baked),
                None => !outer.is_some_and(|outer| placements.enclosure(outer).is_cached),
            };
            if is_drawn_here {
                let plan = self.plan_group(row, outer);
                self.cache.walk.plans.insert(slot, plan);
                self.cache.has_groups = true;
            }
        }
    }

    fn plan_group(&mut self, row: Row, outer: Option<Row>) -> GroupPlan {
        let entity = self.pass.scene.links.entity(row);
        let opacity = self.pass.tint_within(row, outer).a;
        if opacity <= 0.0 {
            return GroupPlan { filtering: None, stencil: None, content: Content::Nothing };
        }
        let pixels_per_unit = self.painter.begin(&self.pass, row, Color::WHITE).pixels_per_unit();
        let filters = entity.filters().cloned().unwrap_or_default();
        let is_baked = entity.is_cached() && self.pass.baking.is_none();
        let mut is_apart = filters.have_effect() || (opacity < 1.0 && !is_baked);

        let mut content = Content::Members;
        if is_baked {
            content = self.show_texture(row, pixels_per_unit, if is_apart { 1.0 } else { opacity });
            is_apart |= opacity < 1.0 && matches!(content, Content::List(..));
        }
        let stencil = filters.stencil.as_ref().map(|stencil| {
            stencil.draw(&mut self.painter.begin(&self.pass, row, Color::WHITE));
            self.store_extra()
        });
        if stencil.is_some() && self.pass.placements.is_moving(row) {
            self.cache.motions.has_stencil = true;
            self.cache.motions.is_seen = true;
        }
        let reads_time = filters.reads_time();
        self.cache.groups_read_time |= reads_time;
        let time = if reads_time { self.pass.surface.time.as_secs_f32() } else { 0.0 };
        let filtering = is_apart.then_some(Filtering { filters, opacity, pixels_per_unit, time });
        GroupPlan { filtering, stencil, content }
    }

    /// Keeps the last recording, in the world's coordinates, until the commands are next built.
    fn store_extra(&mut self) -> u32 {
        let slot = self.cache.list.add_slot();
        self.cache.list.store(slot, &mut self.painter.recording);
        self.cache.extra_slots.push(slot);
        self.cache.motions.cancel(slot);
        slot
    }

    fn show_texture(&mut self, group: Row, density: f32, opacity: f32) -> Content {
        let placements = self.pass.placements;
        let revision = placements.groups.revision(group);
        let tint = placements.placed[group].tint.with_alpha(1.0);
        let holds = |bake: &Bake| {
            (bake.revision, bake.tint) == (revision, tint)
                && (0.5..1.001).contains(&(density / bake.density))
        };
        let bake = self.cache.bakes.remove(&group).filter(holds);
        let bake = bake.unwrap_or_else(|| Bake {
            revision,
            tint,
            density,
            picture: self.bake(group, density),
        });
        let picture = bake.picture.clone();
        self.cache.bakes.insert(group, bake);
        let Some((baked, image, rect)) = picture else { return Content::Nothing };
        if blends::has_any(&baked.list.commands) {
            return Content::List(baked, self.pass.transform(group));
        }
        self.painter.begin(&self.pass, group, Color::WHITE.with_alpha(opacity)).image(&image, rect);
        Content::Texture { baked, slot: self.store_extra() }
    }

    /// Makes a list of all of a group, in view or not, in its own coordinates.
    fn bake(&mut self, group: Row, density: f32) -> Option<(Rc<Baked>, Image, Rect)> {
        let PaintPass { scene, placements, .. } = self.pass;
        let to_cache = placements.world(group).inverse();
        let rows = scene.links.subtree(group).filter(|&row| {
            placements[row].has(Flags::LISTED) && placements.groups_of(row).any(|it| it == group)
        });
        let rows: Vec<_> = rows.collect();
        let bounds = rows.iter().map(|&row| {
            scene.links.entity(row).drawn_bounds().transformed(to_cache * placements.world(row))
        });
        let bounds = bounds.reduce(Rect::union)?.expanded(placements.groups.reach());
        let density = density.min((PAGE_SIDE - 4) as f32 / bounds.size().max_element());
        let min = (bounds.min * density).floor() - 1.0;
        let max = (bounds.max * density).ceil() + 1.0;
        let image = Image::target((max - min).as_uvec2()).ok()?;
        let rect = Rect { min: min / density, max: max / density };
        let to_pixels = Affine2::from_scale_angle_translation(Vec2::splat(density), 0.0, -min);

        let pass = PaintPass {
            surface: Surface {
                to_pixels,
                visible: rect,
                coarse_scale: Surface::coarse_scale_of(to_pixels),
                ..self.pass.surface
            },
            progress: 1.0,
            snapping: None,
            baking: Some((group, to_cache)),
            ..self.pass
        };
        let mut cache = LayerCache::new(self.cache.layer);
        let mut update = Update::new(&mut cache, self.painter, pass, rect);
        for row in rows {
            update.show(row);
        }
        update.finish();
        let page = image.bitmap.target_page()?.clone();
        Some((Rc::new(Baked { page, list: cache.list, to_pixels }), image, rect))
    }
}

impl Walk {
    fn flatten(&mut self, members: &Members, pass: &PaintPass, batcher: &mut Batcher) {
        self.tasks.push(Task::Run(Members::TOP, 0..members.run_of(Members::TOP).len()));
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Run(owner, stretch) => self.draw_run(owner, stretch, members, pass, batcher),
                Task::Picture(slot) => {
                    self.cover(slot, members, pass);
                    batcher.draw(slot);
                }
                Task::EndGroup(slot, begun) => self.end_group(slot, begun, members, pass, batcher),
            }
        }
    }

    /// Draws a stretch of a run, up to the first member that has a run of its own or is a group.
    fn draw_run(
        &mut self,
        owner: u32,
        stretch: Range<usize>,
        members: &Members,
        pass: &PaintPass,
        batcher: &mut Batcher,
    ) {
        let is_plain = self.plans.is_empty();
        let slots = &members.run_of(owner)[..stretch.end];
        let is_owner = |slot: u32| members.owners.contains(slot as usize);
        let mut index = stretch.start;
        loop {
            if is_plain {
                index += batcher.draw_singles(&slots[index..], is_owner);
            }
            let Some(&slot) = slots.get(index) else { return };
            index += 1;
            let is_group = !is_plain && members[slot].traits.contains(Traits::IS_GROUP);
            if is_group || is_owner(slot) {
                self.tasks.push(Task::Run(owner, index..stretch.end));
                return self.enter(slot, members, batcher);
            }
            self.cover(slot, members, pass);
            batcher.draw(slot);
        }
    }

    fn enter(&mut self, slot: u32, members: &Members, batcher: &mut Batcher) {
        if let Some(plan) = self.plans.get(&slot) {
            if matches!(plan.content, Content::Nothing) {
                return;
            }
            let begun = plan.filtering.as_ref().map(|_| {
                // Its bounds are filled in at its end.
                batcher.push(Command::BeginGroup {
                    bounds: Rect::ZERO,
                    reach: 0.0,
                    over_backdrop: None,
                });
                batcher.commands.len() - 1
            });
            match &plan.content {
                Content::Texture { baked, slot } => {
                    batcher.push(Command::Bake(baked.clone()));
                    batcher.draw(*slot);
                }
                Content::List(baked, to_world) => {
                    batcher.push(Command::Replay(baked.clone(), *to_world))
                }
                Content::Nothing | Content::Members => {}
            }
            self.bounds.push(None);
            self.tasks.push(Task::EndGroup(slot, begun));
        }
        // The members of a cached group hold no quads here, and only add to its bounds.
        let run = members.run_of(slot);
        let behind = run.partition_point(|&inner| members.depth_of(inner) < OWN_DEPTH);
        self.tasks.push(Task::Run(slot, behind..run.len()));
        self.tasks.push(Task::Picture(slot));
        self.tasks.push(Task::Run(slot, 0..behind));
    }

    /// Adds a member to the bounds of the group that is open, if any.
    fn cover(&mut self, slot: u32, members: &Members, pass: &PaintPass) {
        if !self.bounds.is_empty() && members[slot].traits.contains(Traits::DRAWN) {
            self.widen(pass.placements.drawn_bounds(members[slot].row));
        }
    }

    fn widen(&mut self, more: Rect) {
        if let Some(bounds) = self.bounds.last_mut() {
            *bounds = Some(bounds.map_or(more, |bounds| bounds.union(more)));
        }
    }

    fn end_group(
        &mut self,
        slot: u32,
        begun: Option<usize>,
        members: &Members,
        pass: &PaintPass,
        batcher: &mut Batcher,
    ) {
        let covered = self.bounds.pop().flatten();
        if let Some(covered) = covered {
            self.widen(covered.expanded(pass.placements.groups.reach_of(members[slot].row)));
        }
        let Some(plan) = self.plans.get_mut(&slot) else { return };
        let (Some(begun), Some(mut filtering)) = (begun, plan.filtering.take()) else { return };
        let to_list = pass.baking.map_or(Affine2::IDENTITY, |(_, to_cache)| to_cache);
        let bounds = covered.unwrap_or_default().transformed(to_list);
        let reach = filtering.filters.reach() * filtering.pixels_per_unit;
        let needs_backdrop = blends::settle(&mut filtering.filters, &batcher.commands[begun + 1..]);
        let over_backdrop = needs_backdrop.then_some(filtering.opacity);
        batcher.commands[begun] = Command::BeginGroup { bounds, reach, over_backdrop };
        if let Some(stencil) = plan.stencil {
            batcher.push(Command::BeginGroup { bounds, reach, over_backdrop: None });
            batcher.draw(stencil);
            batcher.push(Command::EndGroup(GroupComposite::Stencil));
        }
        batcher.push(Command::EndGroup(GroupComposite::Filtered(filtering)));
    }
}
