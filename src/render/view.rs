//! Paints one layer of one view, or finds that the last painting still holds.

use rustc_hash::FxHashMap;

use super::snap::Snapper;
use super::tools::{Cache, Job, Tools};
use crate::assets::Sampling;
use crate::geom::{Affine2, Rect, Vec2};
use crate::paint::list::DisplayList;
use crate::paint::{Stencil, Surface};
use crate::scene::order::Sorter;
use crate::scene::viewport::Viewport;
use crate::scene::{Camera, Key, Layer, Scene, SceneId, Shadows, ViewId};
use crate::time::Duration;

/// How far past the view a still layer is painted, as a share of the view's size, so that a moving
/// camera can keep the same list for many frames.
const MARGIN: f32 = 0.2;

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
    /// `None` while vacant. One with no layer is for the camera's stencil.
    pub owner: Option<(ViewId, Option<Layer>)>,
    pub stencil: Option<Stencil>,
    pub in_use: bool,
    painted: Option<(Source, Surface)>,
    snapper: Snapper,
    sorter: Sorter,
    shadows: Shadows,
    caches: FxHashMap<Key, Cache>,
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
        let followed = followed.filter(|&key| placements[key].layer == layer).map(|key| {
            let origin = placements.drawn(&placements[key], progress).translation;
            (key, origin * to_pixels.matrix2.x_axis.x)
        });
        if snaps {
            to_pixels.translation =
                self.snapper.snap(to_pixels.translation, followed.map(|(_, at)| at));
        }

        let Some(index) = placements.layer(layer) else { return (to_pixels, 0) };
        let progress = if placements.is_gliding(index) { progress } else { 1.0 };
        let source = Source { scene: scene.id(), revision: index.revision, progress, snaps };
        let default_sampling =
            if viewport.pixel_art { Sampling::Nearest } else { Sampling::Linear };
        let mut surface = Surface {
            to_pixels,
            // A pixel more allows for snapping and smoothed edges.
            visible: area.expanded(1.0).transformed(to_pixels.inverse()),
            sampling: camera.sampling.unwrap_or(default_sampling),
            time,
            target: camera
                .target
                .as_ref()
                .and_then(|image| image.bitmap.target_page())
                .map(|page| page.id),
        };
        if layer == Layer::LIGHT && self.shadows != camera.shadows {
            (self.shadows, self.painted) = (camera.shadows.clone(), None);
        }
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
        let (placements, surface, shadows) = (&*placements, &surface, &self.shadows);
        let in_view = surface.visible.expanded(placements.groups.reach);
        let job = Job { scene, placements, in_view, surface, shadows, progress, snaps, followed };
        let order = self.sorter.around(scene.id(), placements, layer, in_view);
        (to_pixels, tools.paint(job, order, &mut self.caches, list))
    }
}

fn still_holds(list: &DisplayList, painted: &Surface, wanted: &Surface) -> bool {
    let scroll = wanted.to_pixels.translation - painted.to_pixels.translation;
    painted.to_pixels.matrix2 == wanted.to_pixels.matrix2
        && (painted.sampling, painted.target) == (wanted.sampling, wanted.target)
        && painted.visible.encloses(wanted.visible)
        && (!list.reads_time || painted.time == wanted.time)
        && (!list.reads_pixel_grid || scroll.abs_diff_eq(scroll.round(), 1e-3))
}
