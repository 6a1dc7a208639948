//! Paints entities into a list, gathering those of filtered and cached groups.

use std::any::{Any, TypeId};
use std::hint::black_box;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::Key as _;

use crate::assets::Image;
use crate::assets::image::PAGE_SIDE;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2, round_to_pixel};
use crate::paint::list::{Baked, Command, Composite, DisplayList, Finish};
use crate::paint::{Painter, Surface};
use crate::scene::order::Sorter;
use crate::scene::placement::{Flags, Placement, Placements};
use crate::scene::{Entity, Key, Light, Row, Scene, Shadows, Sprite};
use crate::text::glyph_cache::GlyphCache;

const READ_AHEAD: usize = 64;

pub(super) type DrawFunction = Box<dyn Fn(&dyn Any, &mut Painter)>;

/// What all views paint with.
#[derive(Default)]
pub(super) struct Tools {
    pub functions: FxHashMap<TypeId, DrawFunction>,
    pub glyphs: GlyphCache,
    followed: FxHashSet<Key>,
}

/// The texture of a cached group.
pub(super) struct Cache {
    revision: Option<u64>,
    tint: Color,
    density: f32,
    /// Nothing, if the group draws nothing.
    picture: Option<(Rc<Baked>, Image, Rect)>,
}

/// One painting of one layer.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub scene: &'a Scene,
    pub placements: &'a Placements,
    /// Entities outside this are left out.
    pub in_view: Rect,
    pub surface: &'a Surface,
    pub shadows: &'a Shadows,
    pub progress: f32,
    pub snaps: bool,
    /// The entity that the camera follows, and where it is in device pixels.
    pub followed: Option<(Key, Vec2)>,
}

struct Brushwork<'a> {
    job: Job<'a>,
    functions: &'a FxHashMap<TypeId, DrawFunction>,
    followed: &'a FxHashSet<Key>,
    caches: &'a mut FxHashMap<Key, Cache>,
    /// From the world to the list's coordinates, within a cache.
    to_cache: Option<Affine2>,
    count: usize,
}

impl Tools {
    /// Returns how many entities it painted.
    pub fn paint(
        &mut self,
        job: Job,
        order: &[Row],
        caches: &mut FxHashMap<Key, Cache>,
        list: &mut DisplayList,
    ) -> usize {
        let Job { scene, surface, .. } = job;
        self.followed.clear();
        self.followed
            .extend(job.followed.into_iter().flat_map(|(key, _)| scene.links.subtree(key)));
        caches.retain(|&key, _| scene.links.nodes.get(key).is_some_and(|it| it.entity.is_cached()));

        list.clear();
        let (functions, followed) = (&self.functions, &self.followed);
        let mut work = Brushwork { job, functions, followed, caches, to_cache: None, count: 0 };
        work.paint(order, Key::null(), &mut Painter::new(list, &mut self.glyphs, surface));
        work.count
    }
}

impl Brushwork<'_> {
    /// Paints entities that all lie within one group, or within none.
    fn paint(&mut self, mut rows: &[Row], group: Key, painter: &mut Painter) {
        let Job { placements, in_view, .. } = self.job;
        // A group's opacity is applied to it as a whole, so it is taken out of its members'.
        let faded = placements[group].tint.a;
        let has_shortcut = group.is_null() && !self.functions.contains_key(&TypeId::of::<Sprite>());
        loop {
            if has_shortcut {
                rows = &rows[self.paint_sprites(rows, painter)..];
            }
            let [row, rest @ ..] = rows else { return };
            let placement = &placements.placed[*row];
            let inner = placements.groups_of(placement).take_while(|&it| it != group).last();
            let is_inside = |row: &&Row| {
                placements.groups_of(&placements.placed[**row]).any(|it| Some(it) == inner)
            };
            let count = 1 + inner.map_or(0, |_| rest.iter().take_while(is_inside).count());
            let is_seen = |row: &Row| placements.is_in(&placements.placed[*row], in_view);
            match inner {
                _ if !rows[..count].iter().any(is_seen) => {}
                Some(inner) => self.paint_group(&rows[..count], inner, faded, painter),
                None => {
                    self.aim(painter, placement.key, faded);
                    self.draw(&self.job.scene.links.nodes[placement.key].entity, painter);
                }
            }
            rows = &rows[count..];
        }
    }

    /// Paints as long as the entities are sprites with no clip, and returns how many were. This is
    /// the loop in which a crowded frame spends its time.
    #[inline(never)]
    fn paint_sprites(&mut self, rows: &[Row], painter: &mut Painter) -> usize {
        let Job { scene, placements, in_view, progress, snaps, .. } = self.job;
        painter.clip = None;
        let mut count = 0;
        let stop = rows.iter().enumerate().position(|(index, &row)| {
            if index % READ_AHEAD == READ_AHEAD - 1 {
                read_ahead(self.job, &rows[index..]);
            }
            let placement = &placements.placed[row];
            let sprite = scene.links.nodes[placement.key].entity.plain_sprite();
            let Some(sprite) = sprite.filter(|_| !placement.has(Flags::ENCLOSED)) else {
                return true;
            };
            if placement.tint.a > 0.0 && placements.is_in(placement, in_view) {
                let mut transform = placements.drawn(placement, progress);
                if snaps {
                    transform.translation = self.snapped(placement, transform.translation);
                }
                sprite.stamp(painter, transform, placement.tint);
                count += 1;
            }
            false
        });
        self.count += count;
        stop.unwrap_or(rows.len())
    }

    /// The followed entity's descendants are rounded from it, to be as steady as it is.
    fn snapped(&self, placement: &Placement, origin: Vec2) -> Vec2 {
        let carry = self.job.followed.filter(|_| self.followed.contains(&placement.key));
        let carry = carry.map_or(Vec2::ZERO, |(_, at)| round_to_pixel(at) - at);
        let density = self.job.surface.to_pixels.matrix2.x_axis.x;
        round_to_pixel(origin * density + carry) / density
    }

    /// Sets a painter up for an entity.
    #[inline]
    fn aim(&self, painter: &mut Painter, key: Key, faded: f32) {
        let Job { placements, progress, .. } = self.job;
        let placement = &placements[key];
        painter.transform = placements.drawn(placement, progress);
        painter.tint = placement.tint.with_alpha(placement.tint.a / faded);
        painter.clip = placements.clip_of(placement, progress);
        if let Some(to_cache) = self.to_cache {
            painter.transform = to_cache * painter.transform;
            painter.clip.iter_mut().for_each(|clip| clip.to_world = to_cache * clip.to_world);
        } else if self.job.snaps {
            painter.transform.translation = self.snapped(placement, painter.transform.translation);
        }
    }

    #[inline]
    fn draw(&mut self, entity: &Entity, painter: &mut Painter) {
        if painter.tint.a <= 0.0 {
            return;
        }
        self.count += 1;
        if let Some((_, closure)) = entity.closure() {
            closure(entity, painter);
        } else if let Some(kind) = entity.any_kind() {
            let any: &dyn Any = kind;
            match (self.functions.get(&any.type_id()), any.downcast_ref::<Light>()) {
                (Some(function), _) => function(any, painter),
                (_, Some(light)) => light.draw_among(painter, self.job.shadows),
                _ => kind.draw(painter),
            }
        }
    }

    fn paint_group(&mut self, rows: &[Row], group: Key, faded: f32, painter: &mut Painter) {
        let Job { scene, placements, .. } = self.job;
        let entity = &scene.links.nodes[group].entity;
        self.aim(painter, group, faded);
        let (opacity, pixels_per_unit) = (painter.tint.a, painter.pixels_per_unit());
        if opacity <= 0.0 {
            return;
        }
        let filters = entity.filters().cloned().unwrap_or_default();
        let is_apart = filters.have_effect() || (opacity < 1.0 && !entity.is_cached());
        let bounds = rows.iter().map(|&row| {
            let placement = &placements.placed[row];
            let is_nested = placements.enclosure(placement).group != group;
            placements.drawn_bounds(placement).expanded(if is_nested {
                placements.groups.reach
            } else {
                0.0
            })
        });
        let bounds = bounds.reduce(Rect::union);
        let bounds = bounds.unwrap_or_default().transformed(self.to_cache.unwrap_or_default());
        let reach = filters.reach() * pixels_per_unit;
        if is_apart {
            painter.push(Command::Open { bounds, reach });
        }
        if entity.is_cached() && self.to_cache.is_none() {
            self.paint_cached(group, if is_apart { 1.0 } else { opacity }, painter);
        } else {
            self.paint(rows, group, painter);
        }
        if let Some(stencil) = &filters.stencil {
            self.aim(painter, group, 1.0);
            painter.tint = Color::WHITE;
            painter.push(Command::Open { bounds, reach });
            stencil.draw(painter);
            painter.push(Command::Close(Finish::Stencil));
        }
        if is_apart {
            let reads_time = filters.shader.as_ref().is_some_and(|shader| shader.reads_time());
            let time = if reads_time { painter.time().as_secs_f32() } else { 0.0 };
            let composite = Composite { filters, opacity, pixels_per_unit, time };
            painter.push(Command::Close(Finish::Composite(Box::new(composite))));
        }
    }

    fn paint_cached(&mut self, group: Key, opacity: f32, painter: &mut Painter) {
        let placements = self.job.placements;
        let (revision, density) = (placements.groups.revision(group), painter.pixels_per_unit());
        let tint = placements[group].tint.with_alpha(1.0);
        let holds = |cache: &Cache| {
            (cache.revision, cache.tint) == (revision, tint)
                && (0.5..1.001).contains(&(density / cache.density))
        };
        let cache = self.caches.remove(&group).filter(holds).unwrap_or_else(|| Cache {
            revision,
            tint,
            density,
            picture: self.bake(group, density, painter),
        });
        if let Some((baked, image, rect)) = &cache.picture {
            painter.push(Command::Bake(baked.clone()));
            painter.tint = Color::WHITE.with_alpha(opacity);
            painter.image(image, *rect);
        }
        self.caches.insert(group, cache);
    }

    /// Paints all of a group, in view or not, in its own coordinates.
    fn bake(
        &mut self,
        group: Key,
        density: f32,
        painter: &mut Painter,
    ) -> Option<(Rc<Baked>, Image, Rect)> {
        let Job { scene, placements, .. } = self.job;
        let to_cache = placements[group].world().inverse();
        let members = scene.links.subtree(group).filter(|&key| {
            placements[key].has(Flags::LISTED)
                && placements.groups_of(&placements[key]).any(|it| it == group)
        });
        let rows = Sorter::sorted(placements, members.map(Key::row).collect());
        let bounds = rows.iter().map(|&row| &placements.placed[row]).map(|placement| {
            let bounds = scene.links.nodes[placement.key].entity.drawn_bounds();
            bounds.transformed(to_cache * placement.world())
        });
        let bounds = bounds.reduce(Rect::union)?.expanded(placements.groups.reach);
        let density = density.min((PAGE_SIDE - 4) as f32 / bounds.size().max_element());
        let (min, max) =
            ((bounds.min * density).floor() - 1.0, (bounds.max * density).ceil() + 1.0);
        let (image, rect) = (
            Image::target((max - min).as_uvec2()).ok()?,
            Rect { min: min / density, max: max / density },
        );
        let to_pixels = Affine2::from_scale_angle_translation(Vec2::splat(density), 0.0, -min);

        let (mut list, surface) =
            (DisplayList::default(), Surface { to_pixels, visible: rect, ..*self.job.surface });
        list.clear();
        let job = Job { surface: &surface, progress: 1.0, in_view: Rect::EVERYTHING, ..self.job };
        let mut work = Brushwork { job, to_cache: Some(to_cache), caches: self.caches, ..*self };
        work.paint(&rows, group, &mut painter.onto(&mut list, &surface));
        self.count = work.count;
        let page = image.bitmap.target_page()?.clone();
        Some((Rc::new(Baked { page, list, to_pixels }), image, rect))
    }
}

/// Sorted entities lie all over memory. Reading the next few in tight loops lets the processor wait
/// for them all at once, and not for each in turn.
#[inline(never)]
fn read_ahead(Job { scene, placements, .. }: Job, rows: &[Row]) {
    let rows = &rows[..rows.len().min(READ_AHEAD)];
    if rows.is_sorted_by_key(|row| row.0) {
        return;
    }
    let placed = || rows.iter().map(|&row| &placements.placed[row]);
    black_box(placed().fold(0.0, |sum, it| sum + it.sample()));
    black_box(
        placed()
            .filter(|it| {
                scene.links.nodes[it.key].entity.plain_sprite().is_some_and(Sprite::sample)
            })
            .count(),
    );
}
