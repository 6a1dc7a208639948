use std::collections::{BTreeMap, BTreeSet};

use super::{Follow, Layer, Scene, Shadows};
use crate::assets::{Image, Sampling};
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2, vec2};
use crate::paint::Filters;
use crate::time::Duration;

/// The part of the screen that a camera draws in. Nothing spills outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Area {
    /// All of it, whatever its size.
    #[default]
    Full,
    /// Fractions of its size: the left half is `Rect::new(0.0, 0.0, 0.5, 1.0)`.
    Fraction(Rect),
    /// A rectangle in screen units.
    Fixed(Rect),
}

/// Where a camera looks at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CameraPose {
    pub center: Vec2,
    pub zoom: f32,
    pub rotation: f32,
    /// In screen units.
    pub jolt: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
struct Shake {
    strength: f32,
    length: Duration,
    elapsed: Duration,
}

/// Decides which part of a scene is shown, at what zoom, and where on the screen.
///
/// Until it is given a position, it keeps the world's origin at the top left of its area.
///
/// ```
/// # use proscenium::prelude::*;
/// fn set_up_camera(cx: &mut Context, hero: EntityId) {
///     let camera = cx.camera_mut();
///     camera.zoom = 2.0;
///     camera.follow = Some(Follow::new(hero).lag(secs(0.2)));
///     camera.bounds = Some(Rect::new(0.0, 0.0, 2000.0, 600.0));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    /// Screen units to a world unit.
    pub zoom: f32,
    /// Radians, clockwise. The world appears to turn the other way.
    pub rotation: f32,
    /// The part of the screen that it draws in.
    pub area: Area,
    /// The entity that it keeps in view. While this is set, it overrides [`Self::set_position`].
    pub follow: Option<Follow>,
    /// The part of the world that the view stays inside. A view too large for it is centred on it.
    pub bounds: Option<Rect>,
    /// Fills its area before the scene is drawn.
    pub background: Color,
    /// How images are sampled. `None` leaves it to the [`Scaling`](super::Scaling).
    pub sampling: Option<Sampling>,
    /// Whether entities are placed on whole device pixels. `None` leaves it to the scaling.
    pub pixel_snap: Option<bool>,
    /// An [`Image::target`] to draw into instead of the screen. Such a view gets no pointer input.
    pub target: Option<Image>,
    /// The camera position at which parallax layers line up. `None` is where a new camera looks,
    /// at the zoom that this one had when it first showed parallax.
    pub parallax_origin: Option<Vec2>,
    /// What is done to all that it shows. A stencil is in screen units.
    pub filters: Filters,
    /// The light where no [`Light`](super::Light) falls. White is full daylight, which costs nothing.
    pub ambient: Color,
    /// What blocks its lights.
    pub shadows: Shadows,
    position: Option<Vec2>,
    parallax: BTreeMap<Layer, Vec2>,
    /// The zoom that stands in for a missing `parallax_origin`. Were it the present one, zooming would
    /// slide the layers apart.
    parallax_zoom: Option<f32>,
    has_ticked: bool,
    hidden: BTreeSet<Layer>,
    shake: Shake,
    pub(super) shake_share: f32,
    /// The pose when this tick began, or `None` after a cut.
    previous: Option<CameraPose>,
    pub(super) screen: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            rotation: 0.0,
            area: Area::Full,
            follow: None,
            bounds: None,
            background: Color::TRANSPARENT,
            sampling: None,
            pixel_snap: None,
            target: None,
            parallax_origin: None,
            filters: Filters::new(),
            ambient: Color::WHITE,
            shadows: Shadows::new(),
            position: None,
            parallax: BTreeMap::new(),
            parallax_zoom: None,
            has_ticked: false,
            hidden: BTreeSet::new(),
            shake: Shake::default(),
            shake_share: 1.0,
            previous: None,
            screen: Vec2::ZERO,
        }
    }
}

impl Camera {
    /// The point of the world at the centre of its area.
    pub fn position(&self) -> Vec2 {
        let center = self.position.unwrap_or(self.rect().size() / 2.0 / self.zoom);
        let Some(bounds) = self.bounds else { return center };
        let view = Rect::from_center(Vec2::ZERO, self.rect().size() / self.zoom);
        let reach = view.transformed(Affine2::from_angle(self.rotation)).max;
        let (least, most) = (bounds.min + reach, bounds.max - reach);
        Vec2::select(least.cmple(most), center.max(least).min(most), bounds.center())
    }

    /// Looks at a point. Drawing moves there over one tick, unless [`Self::cut`] is called too.
    pub fn set_position(&mut self, position: impl Into<Vec2>) {
        self.position = Some(position.into());
    }

    /// Shows this tick's changes at once, with no interpolation.
    pub fn cut(&mut self) {
        self.previous = None;
    }

    /// Shakes the picture by up to `strength` screen units, dying away over `length`.
    /// Conversions and picking are not affected.
    pub fn shake(&mut self, strength: f32, length: Duration) {
        self.shake = Shake { strength, length, elapsed: Duration::ZERO };
    }

    /// Makes a layer scroll at a multiple of the camera's speed: 0 is fixed, and 0.5 is far away.
    pub fn set_parallax(&mut self, layer: Layer, factor: impl Into<Vec2>) {
        self.parallax.insert(layer, factor.into());
    }

    /// Shows or hides a layer for this camera alone.
    pub fn set_layer_visible(&mut self, layer: Layer, visible: bool) {
        _ = if visible { self.hidden.remove(&layer) } else { self.hidden.insert(layer) };
    }

    /// Whether this camera shows a layer.
    pub fn is_layer_visible(&self, layer: Layer) -> bool {
        !self.hidden.contains(&layer)
    }

    /// Its area in screen units, or in pixels of its target.
    pub fn rect(&self) -> Rect {
        let size = self.target.as_ref().map_or(self.screen, |image| image.bitmap.size.as_vec2());
        match self.area {
            Area::Full => Rect::from_size(size),
            Area::Fraction(part) => Rect { min: part.min * size, max: part.max * size },
            Area::Fixed(rect) => rect,
        }
    }

    /// The upright rectangle around all that it sees of the world.
    pub fn visible_rect(&self) -> Rect {
        self.rect().transformed(self.transform(Vec2::ONE).inverse())
    }

    /// Where a point of the world appears on screen, on a layer with no parallax.
    pub fn world_to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.transform(Vec2::ONE).transform_point2(point.into())
    }

    /// The point of the world at a point of the screen, on a layer with no parallax.
    pub fn screen_to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        self.transform(Vec2::ONE).inverse().transform_point2(point.into())
    }

    /// The transform from one layer of the world to the screen, with its parallax.
    pub fn layer_to_screen(&self, layer: Layer) -> Affine2 {
        self.transform(self.parallax(layer))
    }

    fn transform(&self, parallax: Vec2) -> Affine2 {
        CameraPose { jolt: Vec2::ZERO, ..self.pose() }.to_screen(self, parallax)
    }

    pub(crate) fn parallax(&self, layer: Layer) -> Vec2 {
        self.parallax.get(&layer).copied().unwrap_or(Vec2::ONE)
    }

    fn pose(&self) -> CameraPose {
        let Shake { strength, length, elapsed } = self.shake;
        let left = if elapsed < length { 1.0 - elapsed.div_duration_f32(length) } else { 0.0 };
        let (time, strength) = (elapsed.as_secs_f32(), strength * self.shake_share);
        let jolt = vec2((time * 83.0).sin(), (time * 107.0).cos()) * strength * left * left;
        CameraPose { center: self.position(), zoom: self.zoom, rotation: self.rotation, jolt }
    }

    /// The pose to draw with, `progress` of the way through this tick.
    pub(crate) fn drawn(&self, progress: f32) -> CameraPose {
        let to = self.pose();
        let Some(from) = self.previous.filter(|from| *from != to && progress < 1.0) else {
            return to;
        };
        let zoom = from.zoom + (to.zoom - from.zoom) * progress;
        let turn = Vec2::from_angle(to.rotation - from.rotation).to_angle();
        let center = from.center + (to.center - from.center) * progress;
        CameraPose {
            center,
            zoom,
            rotation: from.rotation + turn * progress,
            jolt: from.jolt.lerp(to.jolt, progress),
        }
    }

    pub(super) fn begin_tick(&mut self) {
        self.previous = Some(self.pose());
        self.has_ticked = true;
    }

    pub(super) fn advance(&mut self, scene: &Scene, dt: Duration) {
        self.shake.elapsed = self.shake.length.min(self.shake.elapsed.saturating_add(dt));
        self.follow_target(scene, dt);
        // A zoom of next to nothing is only the start of an effect.
        let is_settled =
            self.has_ticked && self.position.is_some() && (0.05..f32::MAX).contains(&self.zoom);
        if is_settled && !self.parallax.is_empty() {
            self.parallax_zoom.get_or_insert(self.zoom);
        }
    }

    fn follow_target(&mut self, scene: &Scene, dt: Duration) {
        let Some(follow) = self.follow else { return };
        let Ok(position) = scene.world_position(follow.target) else {
            self.follow = None;
            return;
        };
        let goal = position + follow.offset;
        if !goal.is_finite() {
            return;
        }
        if self.position.is_none() || scene.has_jumped(follow.target) {
            self.set_position(goal);
            self.cut();
        } else {
            self.set_position(follow.advance(self.position(), goal, dt));
        }
    }
}

impl CameraPose {
    /// The transform from the world to the screen, for a camera in this pose.
    pub fn to_screen(self, camera: &Camera, parallax: Vec2) -> Affine2 {
        let area = camera.rect();
        let home_zoom = camera.parallax_zoom.unwrap_or(self.zoom);
        let home = camera.parallax_origin.unwrap_or(area.size() / 2.0 / home_zoom);
        let center = self.center * parallax + home * (1.0 - parallax);
        let scale = Vec2::splat(self.zoom);
        Affine2::from_scale_angle_translation(scale, -self.rotation, area.center() + self.jolt)
            * Affine2::from_translation(-center)
    }
}
