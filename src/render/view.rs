//! What the renderer keeps for one layer of one view, and how the view's camera sees that layer.

use rustc_hash::FxHashSet;

use super::entity_painter::{EntityPainter, PaintPass, Snapping};
use super::layer_cache::LayerCache;
use super::snap::Snapper;
use crate::assets::Sampling;
use crate::geom::{Affine2, Rect, Vec2, round_to_pixel};
use crate::paint::Surface;
use crate::scene::viewport::Viewport;
use crate::scene::{Camera, Layer, Row, Scene, Shadows};
use crate::time::Duration;

/// One view at one moment.
pub(super) struct ViewMoment<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub viewport: Viewport,
    /// In device pixels.
    pub area: Rect,
    pub time: Duration,
    /// How far through the tick.
    pub progress: f32,
}

impl ViewMoment<'_> {
    /// From screen units to device pixels.
    pub fn screen_to_pixels(&self) -> Affine2 {
        let Viewport { scale, origin, .. } = self.viewport;
        Affine2::from_translation(origin) * Affine2::from_scale(Vec2::splat(scale))
    }

    pub fn surface(&self, to_pixels: Affine2) -> Surface {
        let usual = if self.viewport.pixel_art { Sampling::Nearest } else { Sampling::Linear };
        let target = self.camera.target.as_ref().and_then(|image| image.bitmap.target_page());
        Surface {
            to_pixels,
            // A pixel more allows for snapping and smoothed edges.
            visible: self.area.expanded(1.0).transformed(to_pixels.inverse()),
            sampling: self.camera.sampling.unwrap_or(usual),
            time: self.time,
            target: target.map(|page| page.id),
            batches_paths: false,
            coarse_scale: Surface::coarse_scale_of(to_pixels),
        }
    }
}

pub(super) struct ViewLayer {
    pub cache: LayerCache,
    layer: Layer,
    snapper: Snapper,
    followed: FxHashSet<Row>,
}

impl ViewLayer {
    pub fn new(layer: Layer) -> Self {
        let cache = LayerCache::new(layer);
        Self { cache, layer, snapper: Snapper::default(), followed: FxHashSet::default() }
    }

    /// The view stays on the same pixels.
    pub fn forget_paintings(&mut self) {
        self.cache = LayerCache::new(self.layer);
    }

    /// Brings the cache up to date, and returns the transform from the world to device pixels.
    pub fn update(&mut self, moment: &ViewMoment, painter: &mut EntityPainter) -> Affine2 {
        let ViewMoment { scene, camera, viewport, .. } = *moment;
        let placements = scene.placements();
        let pose = camera.drawn(moment.progress);
        let mut to_pixels =
            moment.screen_to_pixels() * pose.to_screen(camera, camera.parallax(self.layer));
        let progress = if placements.is_cut { 1.0 } else { moment.progress };

        let snaps = camera.pixel_snap.unwrap_or(viewport.pixel_art) && pose.rotation == 0.0;
        let followed = camera.follow.filter(|_| snaps).and_then(|it| scene.row(it.target).ok());
        let followed = followed.filter(|&row| placements[row].layer == self.layer);
        self.followed.clear();
        self.followed.extend(followed.into_iter().flat_map(|row| scene.links.subtree(row)));
        let density = to_pixels.matrix2.x_axis.x;
        let followed_at = followed.map(|row| placements.drawn(row, progress).translation * density);
        if snaps {
            to_pixels.translation = self.snapper.snap(to_pixels.translation, followed_at);
        }
        let carry = followed_at.map_or(Vec2::ZERO, |at| round_to_pixel(at) - at);

        let no_shadows = Shadows::new();
        let pass = PaintPass {
            scene,
            placements: &placements,
            surface: moment.surface(to_pixels),
            shadows: if self.layer == Layer::LIGHT { &camera.shadows } else { &no_shadows },
            progress,
            snapping: snaps.then_some(Snapping { density, followed: &self.followed, carry }),
            baking: None,
        };
        self.cache.update(pass, followed, painter);
        to_pixels
    }
}
