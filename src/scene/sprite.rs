use glam::Vec2Swizzles;

use super::Kind;
use crate::assets::Image;
use crate::geom::{Rect, Vec2};
use crate::paint::{Blend, Flip, Painter};

/// The kind that draws an image. For a part of one, use [`Image::region`].
///
/// ```
/// # use proscenium::prelude::*;
/// fn add_hero(cx: &mut Context) -> Result<EntityId> {
///     let image: Image = cx.load("hero.png")?;
///     let sprite = Sprite::new(image).pivot((0.5, 1.0)); // the origin is at the feet
///     Ok(cx.add(Entity::new(sprite).at((160.0, 120.0))))
/// }
///
/// fn face_left(cx: &mut Context, hero: EntityId) -> Result<()> {
///     cx.kind_mut::<Sprite>(hero)?.flip_x = true;
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Sprite {
    /// Mirrors it left to right, within its bounds.
    pub flip_x: bool,
    /// Mirrors it top to bottom, within its bounds.
    pub flip_y: bool,
    /// How it combines with what is behind it.
    pub blend: Blend,
    image: Image,
    /// Stored a quarter turn clockwise, as sheet packers do.
    pub(super) turned: bool,
    bounds: Rect,
    /// Clear edges were trimmed off, so the image does not fill `bounds`, and starts at `corner`.
    is_trimmed: bool,
    corner: Vec2,
}

impl Sprite {
    /// The image at its own size, with its top left corner at the origin.
    pub fn new(image: Image) -> Self {
        let bounds = Rect::from_size(image.size());
        Self::packed(image, false, bounds, bounds)
    }

    pub(crate) fn packed(image: Image, turned: bool, bounds: Rect, picture: Rect) -> Self {
        Self {
            flip_x: false,
            flip_y: false,
            blend: Blend::Normal,
            image,
            turned,
            bounds,
            is_trimmed: picture != bounds,
            corner: picture.min,
        }
    }

    /// Puts the origin at a fraction of the picture, from its top left: (0.5, 1.0) is the feet.
    /// Unlike an [`Anchor`](super::Anchor), this makes that point the origin for children too.
    pub fn pivot(self, fraction: impl Into<Vec2>) -> Self {
        let shift = -self.bounds.point_at(fraction);
        Self { bounds: self.bounds.translated(shift), corner: self.corner + shift, ..self }
    }

    /// Sets both flips.
    pub fn flipped(self, flip_x: bool, flip_y: bool) -> Self {
        Self { flip_x, flip_y, ..self }
    }

    /// Sets the blend mode.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// The image that it draws.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Where its pixels lie, without the clear edges that a packer trimmed off.
    #[inline]
    pub(crate) fn picture(&self) -> Rect {
        if !self.is_trimmed {
            return self.bounds;
        }
        let size = self.image.size();
        Rect { min: self.corner, max: self.corner + if self.turned { size.yx() } else { size } }
    }

    /// Draws it with another blend mode than its own.
    #[inline]
    pub(crate) fn draw_blended(&self, painter: &mut Painter, blend: Blend) {
        let mut rect = self.picture();
        let mut flip = Flip::NONE;
        if self.flip_x | self.flip_y | self.turned {
            let mirrored = self.bounds.min + self.bounds.max - rect.max;
            let corner = Vec2::select(glam::bvec2(self.flip_x, self.flip_y), mirrored, rect.min);
            rect = Rect::from_size(rect.size()).translated(corner);
            flip = Flip { x: self.flip_x, y: self.flip_y != self.turned, diagonal: self.turned };
        }
        painter.blended(blend).flipped_image(&self.image, rect, flip);
    }

    /// The same sprite with its image as that is now, if the file has changed its size.
    #[cfg(feature = "tools")]
    pub(crate) fn renewed(&self, renewal: &crate::assets::Renewal) -> crate::Result<Option<Self>> {
        let old = &self.image;
        let Some(new) = renewal.of(&old.bitmap, |new: &Image| &new.bitmap)? else {
            return Ok(None);
        };
        let new = Image { sampling: old.sampling, ..new };
        if old.size() != old.bitmap.size.as_vec2() {
            return Ok(Some(Self { image: new.region(old.origin, old.extent)?, ..self.clone() }));
        }
        let mut sprite = self.clone();
        sprite.set_frame(Self::new(new).pivot(-self.bounds.min / self.bounds.size()));
        Ok(Some(sprite))
    }

    /// Shows another image or frame, keeping its flips and blend mode.
    pub fn set_frame(&mut self, frame: impl Into<Self>) {
        *self = frame.into().flipped(self.flip_x, self.flip_y).blend(self.blend);
    }
}

impl From<Image> for Sprite {
    fn from(image: Image) -> Self {
        Self::new(image)
    }
}

impl From<&Image> for Sprite {
    fn from(image: &Image) -> Self {
        Self::new(image.clone())
    }
}

impl Kind for Sprite {
    #[inline]
    fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline]
    fn draw(&self, painter: &mut Painter) {
        self.draw_blended(painter, self.blend);
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
