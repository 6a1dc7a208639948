//! Paints one layer of one view, or finds that the last painting still holds.

use std::any::{Any, TypeId};

use rustc_hash::{FxHashMap, FxHashSet};

use super::snap::Snapper;
use crate::assets::Filter;
use crate::geom::{Affine2, Rect, Vec2, round_to_pixel};
use crate::paint::list::DisplayList;
use crate::paint::{Painter, Surface};
use crate::scene::order::Sorter;
use crate::scene::viewport::Viewport;
use crate::scene::{Camera, Entity, Key, Layer, Scene, SceneId, ViewId};
use crate::text::glyph_cache::GlyphCache;
use crate::time::Duration;

/// How far past the view a still layer is painted, as a share of the view's size, so that a moving
/// camera can keep the same list for many frames.
const MARGIN: f32 = 0.2;

pub(super) type DrawFunction = Box<dyn Fn(&dyn Any, &mut Painter)>;

/// What all views paint with.
#[derive(Default)]
pub(super) struct Tools {
    pub functions: FxHashMap<TypeId, DrawFunction>,
    pub glyphs: GlyphCache,
    sorter: Sorter,
    followed: FxHashSet<Key>,
}

/// One layer of one view at one moment.
pub(super) struct Request<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub layer: Layer,
    pub viewport: Viewport,
    /// In device pixels.
    pub area: Rect,
    pub time: Duration,
    pub progress: f32,
}

/// What a list was painted from, other than the surface.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    scene: SceneId,
    revision: u64,
    progress: f32,
    snaps: bool,
}

#[derive(Default)]
pub(super) struct Painting {
    /// `None` while vacant.
    pub owner: Option<(ViewId, Layer)>,
    pub in_use: bool,
    painted: Option<(Source, Surface)>,
    snapper: Snapper,
}

impl Painting {
    /// Brings `list` up to date. Returns the transform to draw it with, and how many entities that took.
    pub fn update(
        &mut self,
        request: &Request,
        list: &mut DisplayList,
        tools: &mut Tools,
    ) -> (Affine2, usize) {
        let Request { scene, camera, layer, viewport, area, time, progress } = *request;
        let placements = scene.placements();
        let pose = camera.drawn(progress);
        let mut to_pixels = Affine2::from_translation(viewport.origin)
            * Affine2::from_scale(Vec2::splat(viewport.scale))
            * pose.to_screen(camera, camera.parallax(layer));
        let snaps = camera.pixel_snap.unwrap_or(viewport.pixel_art) && pose.rotation == 0.0;
        let followed =
            camera.follow.filter(|_| snaps).and_then(|follow| scene.key(follow.target).ok());
        let followed = followed.filter(|&key| placements.placed[key].layer == layer).map(|key| {
            let origin = placements.drawn(&placements.placed[key], progress).translation;
            (key, origin * to_pixels.matrix2.x_axis.x)
        });
        if snaps {
            to_pixels.translation =
                self.snapper.snap(to_pixels.translation, followed.map(|(_, at)| at));
        }

        let index = &placements.layers[&layer];
        let progress = if placements.is_gliding(index) { progress } else { 1.0 };
        let source = Source { scene: scene.id(), revision: index.revision, progress, snaps };
        let default_filter = if viewport.pixel_art { Filter::Nearest } else { Filter::Linear };
        let mut surface = Surface {
            to_pixels,
            // A pixel more allows for snapping and smoothed edges.
            visible: area.expanded(1.0).transformed(to_pixels.inverse()),
            filter: camera.filter.unwrap_or(default_filter),
            time,
            target: camera
                .target
                .as_ref()
                .and_then(|image| image.bitmap.target_page())
                .map(|page| page.id),
        };
        if let Some((_, painted)) = self.painted.filter(|(painted, _)| *painted == source) {
            if still_holds(list, &painted, &surface) {
                return (to_pixels, 0);
            }
            if !list.reads_time {
                surface.visible =
                    surface.visible.expanded(surface.visible.size().min_element() * MARGIN);
            }
        }
        self.painted = Some((source, surface));
        (to_pixels, tools.paint(request, &surface, snaps, followed, list))
    }
}

fn still_holds(list: &DisplayList, painted: &Surface, wanted: &Surface) -> bool {
    let scroll = wanted.to_pixels.translation - painted.to_pixels.translation;
    painted.to_pixels.matrix2 == wanted.to_pixels.matrix2
        && (painted.filter, painted.target) == (wanted.filter, wanted.target)
        && painted.visible.encloses(wanted.visible)
        && (!list.reads_time || painted.time == wanted.time)
        && (!list.reads_pixel_grid || scroll.abs_diff_eq(scroll.round(), 1e-3))
}

impl Tools {
    fn paint(
        &mut self,
        request: &Request,
        surface: &Surface,
        snaps: bool,
        followed: Option<(Key, Vec2)>,
        list: &mut DisplayList,
    ) -> usize {
        let Request { scene, layer, progress, .. } = *request;
        let (placements, density) = (scene.placements(), surface.to_pixels.matrix2.x_axis.x);
        // The followed entity's descendants are rounded from it, so that they are as steady as it is.
        let carry = followed.map_or(Vec2::ZERO, |(_, at)| round_to_pixel(at) - at);
        self.followed.clear();
        self.followed.extend(followed.into_iter().flat_map(|(key, _)| scene.links.subtree(key)));

        list.clear();
        let mut painter = Painter::new(list, &mut self.glyphs, surface);
        let mut count = 0;
        self.sorter.visit(&scene.links, &placements, layer, surface.visible, |key| {
            let placement = &placements.placed[key];
            if placement.tint.a > 0.0 {
                let mut transform = placements.drawn(placement, progress);
                if snaps {
                    let carry = if self.followed.contains(&key) { carry } else { Vec2::ZERO };
                    transform.translation =
                        round_to_pixel(transform.translation * density + carry) / density;
                }
                (painter.transform, painter.tint) = (transform, placement.tint);
                painter.clip = placements.clip_of(placement, progress);
                draw(&scene.links.nodes[key].entity, &self.functions, &mut painter);
                count += 1;
            }
        });
        count
    }
}

#[inline]
fn draw(entity: &Entity, functions: &FxHashMap<TypeId, DrawFunction>, painter: &mut Painter) {
    if let Some((_, closure)) = entity.closure() {
        closure(entity, painter);
    } else if let Some(kind) = entity.any_kind() {
        let any: &dyn Any = kind;
        match functions.get(&any.type_id()) {
            Some(function) => function(any, painter),
            None => kind.draw(painter),
        }
    }
}
