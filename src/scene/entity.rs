use std::any::Any;
use std::cell::Cell;

use super::{Kind, Sprite, Text};
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2, vec2};
use crate::paint::{Filters, Material, Painter};
use crate::text::{RichText, TextStyle};

/// One of a scene's layers. Everything on a higher number is drawn over everything on a lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer(pub i16);

impl Layer {
    /// Where lights are. What is here brightens the layers below, as far as the camera's
    /// [`ambient`](super::Camera::ambient) leaves them dark. Higher layers are never dark.
    pub const LIGHT: Self = Self(1000);
}

/// How an entity orders children that have the same `z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sorting {
    /// The later added is in front.
    #[default]
    Insertion,
    /// The lower in the world is in front.
    Y,
    /// Each child takes its own place in the parent's y-sort, with this entity's `z` added to its
    /// own. Where the parent does not sort by y, this is the same as `Y`.
    Shared,
}

/// The point of an entity that lies at its position, and about which it turns and scales.
/// Children move with the picture when it changes.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Anchor {
    /// A point in the entity's own coordinates.
    Point(Vec2),
    /// A fraction of its bounds, from the top left.
    Fraction(Vec2),
}

impl Anchor {
    /// The origin of the entity's own coordinates. This is the default.
    pub const ORIGIN: Self = Self::Point(Vec2::ZERO);
    /// The top left corner.
    pub const TOP_LEFT: Self = Self::Fraction(vec2(0.0, 0.0));
    /// The middle of the top.
    pub const TOP: Self = Self::Fraction(vec2(0.5, 0.0));
    /// The top right corner.
    pub const TOP_RIGHT: Self = Self::Fraction(vec2(1.0, 0.0));
    /// The middle of the left side.
    pub const LEFT: Self = Self::Fraction(vec2(0.0, 0.5));
    /// The middle.
    pub const CENTER: Self = Self::Fraction(vec2(0.5, 0.5));
    /// The middle of the right side.
    pub const RIGHT: Self = Self::Fraction(vec2(1.0, 0.5));
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Self = Self::Fraction(vec2(0.0, 1.0));
    /// The middle of the bottom, where feet are.
    pub const BOTTOM: Self = Self::Fraction(vec2(0.5, 1.0));
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Self = Self::Fraction(vec2(1.0, 1.0));
}

type DrawClosure = Box<dyn Fn(&Entity, &mut Painter)>;

/// Sprites are stored inline, since scenes hold them by the hundred thousand.
enum Content {
    Group,
    Sprite(Sprite),
    Other(Box<dyn Kind>),
}

/// What few entities have.
#[derive(Default)]
struct Extras {
    name: Option<String>,
    data: Vec<Box<dyn Any>>,
    closure: Option<(Rect, DrawClosure)>,
    clip: Option<Rect>,
    filters: Option<Box<Filters>>,
    is_cached: bool,
    material: Option<Material>,
    parameters: [f32; 4],
}

/// An object in a [`Scene`](super::Scene). It has a transform, and a [`Kind`] that says what it
/// draws, such as a sprite or a text.
///
/// Build one with the chained methods and add it. Afterwards, change its fields through
/// [`entity_mut`](super::Scene::entity_mut).
///
/// ```
/// # use proscenium::prelude::*;
/// # let mut scene = Scene::new();
/// # let image = Image::new(Pixels::from_fn((16, 16), |_, _| [255; 4])?)?;
/// let hero = Entity::sprite(image).anchor(Anchor::BOTTOM).at((40.0, 90.0));
/// let id = scene.add(hero);
///
/// let hero = scene.entity_mut(id)?;
/// hero.position.x += 5.0;
/// hero.opacity = 0.5;
/// # Ok::<(), Error>(())
/// ```
#[must_use = "an entity is not shown until it is added to a scene"]
pub struct Entity {
    /// Where its anchor lies, in its parent's coordinates. Drawing interpolates from where it was at
    /// the last tick; use [`Self::teleport`] to jump.
    pub position: Vec2,
    /// How far above its position it is drawn and picked, with its descendants. It is still sorted by
    /// its position, and followed there: for jumps and flight in a world seen from above.
    pub elevation: f32,
    /// Radians, clockwise on screen.
    pub rotation: f32,
    /// Its size along each axis. Negative mirrors it.
    pub scale: Vec2,
    /// The point of it that lies at `position`.
    pub anchor: Anchor,
    /// Whether it and its descendants are drawn and picked.
    pub visible: bool,
    /// From 0 to 1. It multiplies that of its descendants.
    pub opacity: f32,
    /// Multiplies its colours and those of its descendants.
    pub tint: Color,
    /// Its order among its siblings: higher is in front. Below zero, it is also behind its parent.
    pub z: i32,
    /// Lifts it, with its descendants, to another layer than its parent's. It keeps the parent's
    /// transform and colour, and leaves its order and its clip.
    pub layer: Option<Layer>,
    /// How its children are ordered.
    pub sorting: Sorting,
    /// Whether pointers can hit it and its descendants.
    pub pickable: bool,
    pub(super) jump: Cell<Option<Jump>>,
    /// New whenever `content` or `extras` may have changed. It is no flag, since a game can swap two
    /// entities that are both unchanged.
    pub(super) stamp: u32,
    content: Content,
    extras: Option<Box<Extras>>,
    /// Its extras may hold more than a name and data. Most do not, and drawing then leaves them unread.
    has_drawing_extras: bool,
}

#[inline]
fn new_stamp() -> u32 {
    thread_local! {
        static LAST: Cell<u32> = const { Cell::new(0) };
    }
    LAST.set(LAST.get().wrapping_add(1));
    LAST.get()
}

impl Entity {
    /// An entity of any kind.
    pub fn new(kind: impl Kind) -> Self {
        let mut entity = Self::group();
        entity.set_kind(kind);
        entity
    }

    /// An entity that draws nothing itself, to hold others.
    pub fn group() -> Self {
        Self {
            position: Vec2::ZERO,
            elevation: 0.0,
            rotation: 0.0,
            scale: Vec2::ONE,
            anchor: Anchor::ORIGIN,
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            z: 0,
            layer: None,
            sorting: Sorting::Insertion,
            pickable: true,
            jump: Cell::new(Some(Jump::Teleport)),
            stamp: new_stamp(),
            content: Content::Group,
            extras: None,
            has_drawing_extras: false,
        }
    }

    /// A [`Sprite`], or an image as one.
    pub fn sprite(sprite: impl Into<Sprite>) -> Self {
        Self { content: Content::Sprite(sprite.into()), ..Self::group() }
    }

    /// A [`Text`].
    pub fn text(text: impl Into<RichText>, style: TextStyle) -> Self {
        Self::new(Text::new(text, style))
    }

    /// Sets the position.
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Sets the elevation.
    pub fn elevation(self, elevation: f32) -> Self {
        Self { elevation, ..self }
    }

    /// Sets the rotation.
    pub fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the same scale on both axes.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale: Vec2::splat(scale), ..self }
    }

    /// Sets the anchor.
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Sets whether it is visible.
    pub fn visible(self, visible: bool) -> Self {
        Self { visible, ..self }
    }

    /// Sets the opacity.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets the tint.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets its order among its siblings.
    pub fn z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// Lifts it to a layer.
    pub fn layer(self, layer: Layer) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// Sets how its children are ordered.
    pub fn sorting(self, sorting: Sorting) -> Self {
        Self { sorting, ..self }
    }

    /// Sets whether pointers can hit it.
    pub fn pickable(self, pickable: bool) -> Self {
        Self { pickable, ..self }
    }

    /// Names it, for [`Scene::find`](super::Scene::find).
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.set_name(name);
        self
    }

    /// Attaches a value of the game's own. It holds one value of each type.
    pub fn with_data<T: 'static>(mut self, value: T) -> Self {
        self.set_data(value);
        self
    }

    /// Draws it with a closure, which wins over its kind and over the renderer's functions.
    /// `bounds` replace the kind's.
    pub fn drawn_with(
        mut self,
        bounds: Rect,
        draw: impl Fn(&Entity, &mut Painter) + 'static,
    ) -> Self {
        self.set_draw(bounds, draw);
        self
    }

    /// Draws it and its descendants together, and then filters that. Its opacity applies to the whole,
    /// so that where its parts overlap, those behind do not show through.
    pub fn filtered(mut self, filters: Filters) -> Self {
        *self.filters_mut() = filters;
        self
    }

    /// Draws its own picture through a shader. Its descendants keep their own.
    pub fn with_material(mut self, material: Material) -> Self {
        self.set_material(Some(material));
        self
    }

    /// Keeps it and its descendants as one texture, drawn again only when one of them changes or the
    /// view zooms. Moving, turning and fading the whole is then cheap. Animation by time stands still.
    pub fn cached(mut self) -> Self {
        self.set_cached(true);
        self
    }

    /// Moves it at once, where setting `position` would be drawn as a motion over one tick.
    pub fn teleport(&mut self, position: impl Into<Vec2>) {
        self.position = position.into();
        self.jump.set(Some(Jump::Teleport));
    }

    /// Has this tick's turning and scaling drawn at once. To what follows it, it has not moved.
    pub(crate) fn skip_interpolation(&mut self) {
        self.jump.update(|jump| jump.or(Some(Jump::InPlace)));
    }

    /// Its kind, if that is a `K`.
    pub fn kind<K: Kind>(&self) -> Option<&K> {
        (self.any_kind()? as &dyn Any).downcast_ref()
    }

    /// Its kind, to change, if that is a `K`.
    pub fn kind_mut<K: Kind>(&mut self) -> Option<&mut K> {
        self.stamp = new_stamp();
        let kind: &mut dyn Any = match &mut self.content {
            Content::Group => return None,
            Content::Sprite(sprite) => sprite,
            Content::Other(kind) => &mut **kind,
        };
        kind.downcast_mut()
    }

    /// Replaces its kind.
    pub fn set_kind(&mut self, kind: impl Kind) {
        self.stamp = new_stamp();
        self.content = match (&kind as &dyn Any).downcast_ref::<Sprite>() {
            Some(sprite) => Content::Sprite(sprite.clone()),
            None => Content::Other(Box::new(kind)),
        };
    }

    /// Its name.
    pub fn name(&self) -> Option<&str> {
        self.extras.as_ref()?.name.as_deref()
    }

    /// Names it. Names need not be unique.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.extras_mut().name = Some(name.into());
    }

    /// The attached value of this type.
    pub fn data<T: 'static>(&self) -> Option<&T> {
        self.extras.as_ref()?.data.iter().find_map(|value| value.downcast_ref())
    }

    /// The attached value of this type, to change.
    pub fn data_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.extras.as_mut()?.data.iter_mut().find_map(|value| value.downcast_mut())
    }

    /// Attaches a value, replacing any of the same type.
    pub fn set_data<T: 'static>(&mut self, value: T) {
        self.remove_data::<T>();
        self.extras_mut().data.push(Box::new(value));
    }

    /// Takes away the attached value of this type.
    pub fn remove_data<T: 'static>(&mut self) -> Option<T> {
        let data = &mut self.extras.as_mut()?.data;
        let index = data.iter().position(|value| value.is::<T>())?;
        data.swap_remove(index).downcast().ok().map(|value| *value)
    }

    /// See [`Self::drawn_with`].
    pub fn set_draw(&mut self, bounds: Rect, draw: impl Fn(&Entity, &mut Painter) + 'static) {
        self.drawing_extras_mut().closure = Some((bounds, Box::new(draw)));
    }

    /// Takes away its draw closure.
    pub fn reset_draw(&mut self) {
        self.drawing_extras_mut().closure = None;
    }

    /// The rectangle, in its own coordinates, outside which it and its descendants are neither drawn
    /// nor picked.
    #[inline]
    pub fn clip(&self) -> Option<Rect> {
        self.drawing_extras()?.clip
    }

    /// Sets or takes away its [clip](Self::clip).
    pub fn set_clip(&mut self, clip: Option<Rect>) {
        self.drawing_extras_mut().clip = clip;
    }

    /// Its [filters](Self::filtered).
    pub fn filters(&self) -> Option<&Filters> {
        self.drawing_extras()?.filters.as_deref()
    }

    /// Its [filters](Self::filtered), to change. It gets some if it had none.
    pub fn filters_mut(&mut self) -> &mut Filters {
        self.drawing_extras_mut().filters.get_or_insert_default()
    }

    /// Takes away its filters.
    pub fn reset_filters(&mut self) {
        self.drawing_extras_mut().filters = None;
    }

    /// Its [material](Self::with_material).
    #[inline]
    pub fn material(&self) -> Option<&Material> {
        self.drawing_extras()?.material.as_ref()
    }

    /// Sets or takes away its [material](Self::with_material).
    pub fn set_material(&mut self, material: Option<Material>) {
        self.drawing_extras_mut().material = material;
    }

    /// The four numbers of its own that its material gets. They start at zero.
    pub fn parameters(&self) -> [f32; 4] {
        self.extras.as_ref().map_or([0.0; 4], |extras| extras.parameters)
    }

    /// Its [parameters](Self::parameters), to change or to tween.
    pub fn parameters_mut(&mut self) -> &mut [f32; 4] {
        &mut self.extras_mut().parameters
    }

    /// Whether it is [cached](Self::cached).
    pub fn is_cached(&self) -> bool {
        self.drawing_extras().is_some_and(|extras| extras.is_cached)
    }

    /// Sets whether it is [cached](Self::cached).
    pub fn set_cached(&mut self, is_cached: bool) {
        self.drawing_extras_mut().is_cached = is_cached;
    }

    /// Whether it has a clip or is flattened.
    #[inline]
    pub(super) fn may_enclose(&self) -> bool {
        self.clip().is_some() || self.is_flattened()
    }

    /// Whether it has a picture of its own.
    pub(super) fn draws(&self) -> bool {
        self.any_kind().is_some() || self.closure().is_some()
    }

    #[inline]
    pub(super) fn is_self_contained(&self) -> bool {
        self.closure().is_none() && self.any_kind().is_none_or(Kind::is_self_contained)
    }

    #[inline]
    pub(crate) fn is_flattened(&self) -> bool {
        self.drawing_extras().is_some_and(|extras| extras.is_cached || extras.filters.is_some())
    }

    /// The rectangle of its own picture, in its own coordinates. Children do not count.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match (self.closure(), &self.content) {
            (Some((bounds, _)), _) => *bounds,
            (None, Content::Group) => Rect::ZERO,
            (None, Content::Sprite(sprite)) => sprite.bounds(),
            (None, Content::Other(kind)) => kind.bounds(),
        }
    }

    /// The transform from its own coordinates to its parent's.
    #[inline]
    pub fn transform(&self) -> Affine2 {
        let mut transform = if self.rotation == 0.0 {
            Affine2::from_scale(self.scale)
        } else {
            Affine2::from_scale_angle_translation(self.scale, self.rotation, Vec2::ZERO)
        };
        transform.translation = self.position - self.to_position(transform.matrix2);
        transform
    }

    /// From its origin to its position, in its parent's coordinates.
    #[inline]
    pub(super) fn to_position(&self, matrix: glam::Mat2) -> Vec2 {
        matrix * self.anchor_point() + Vec2::new(0.0, self.elevation)
    }

    #[inline]
    pub(super) fn anchor_point(&self) -> Vec2 {
        match self.anchor {
            Anchor::Point(point) => point,
            Anchor::Fraction(fraction) => self.bounds().point_at(fraction),
        }
    }

    /// Everything that it may draw on, in its own coordinates.
    #[inline]
    pub(crate) fn drawn_bounds(&self) -> Rect {
        match &self.content {
            Content::Other(kind) => self.bounds().expanded(kind.overhang()),
            _ => self.bounds(),
        }
    }

    pub(super) fn contains(&self, point: Vec2) -> bool {
        match self.closure() {
            Some((bounds, _)) => bounds.contains(point),
            None => self.any_kind().is_some_and(|kind| kind.contains(point)),
        }
    }

    #[inline]
    pub(crate) fn any_kind(&self) -> Option<&dyn Kind> {
        match &self.content {
            Content::Group => None,
            Content::Sprite(sprite) => Some(sprite),
            Content::Other(kind) => Some(&**kind),
        }
    }

    /// Grows whenever its picture may have changed.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn stamp(&self) -> u32 {
        self.stamp
    }

    #[inline]
    pub(crate) fn closure(&self) -> Option<&(Rect, DrawClosure)> {
        self.drawing_extras()?.closure.as_ref()
    }

    #[inline]
    fn drawing_extras(&self) -> Option<&Extras> {
        self.extras.as_deref().filter(|_| self.has_drawing_extras)
    }

    fn drawing_extras_mut(&mut self) -> &mut Extras {
        self.has_drawing_extras = true;
        self.extras_mut()
    }

    fn extras_mut(&mut self) -> &mut Extras {
        self.stamp = new_stamp();
        self.extras.get_or_insert_default()
    }
}

impl std::fmt::Debug for Entity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Entity").field("name", &self.name()).field("position", &self.position))
            .finish_non_exhaustive()
    }
}

/// Why an entity is not interpolated to its new pose.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Jump {
    InPlace,
    /// Cameras and trails break off too.
    Teleport,
}
