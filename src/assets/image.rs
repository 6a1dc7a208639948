use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use glam::U16Vec2;

use super::atlas::Atlas;
use super::bitmap::Bitmap;
use super::pixels::check_size;
use super::{Asset, Assets, Pixels};
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::{UVec2, Vec2, uvec2};

/// The largest texture that every OpenGL ES 3 and WebGL 2 device supports.
pub(crate) const PAGE_SIDE: u32 = 2048;

thread_local! {
    static ATLAS: RefCell<Atlas> = const { RefCell::new(Atlas::new(PAGE_SIDE)) };
}

/// How an image's pixels are sampled when it is scaled or rotated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sampling {
    /// Hard-edged, for pixel art.
    Nearest,
    /// Smooth.
    Linear,
}

/// A picture that can be drawn, or a rectangle of one. Cloning is cheap.
///
/// Images are packed into shared textures, so that many draw in one batch. One too large for a
/// texture is split, and still draws as one.
///
/// ```
/// # use proscenium::prelude::*;
/// fn add_key(cx: &mut Context) -> Result<EntityId> {
///     let icons: Image = cx.load("icons.png")?;
///     let key = icons.region((32, 0), (16, 16))?;
///     Ok(cx.add(Entity::sprite(key)))
/// }
/// ```
#[derive(Clone)]
pub struct Image {
    pub(crate) bitmap: Rc<Bitmap>,
    pub(crate) origin: U16Vec2,
    pub(crate) extent: U16Vec2,
    pub(crate) sampling: Option<Sampling>,
}

impl Image {
    /// Makes pixels drawable.
    pub fn new(pixels: Pixels) -> Result<Self> {
        Ok(Self::whole(Rc::new(pack(pixels)?)))
    }

    /// A blank image for a camera to draw into: see [`Camera::target`](crate::scene::Camera::target).
    pub fn target(size: impl Into<UVec2>) -> Result<Self> {
        Ok(Self::whole(Rc::new(Bitmap::target(check_size(size.into())?))))
    }

    pub(crate) fn whole(bitmap: Rc<Bitmap>) -> Self {
        Self { origin: U16Vec2::ZERO, extent: bitmap.size.as_u16vec2(), bitmap, sampling: None }
    }

    /// Width and height in pixels.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.extent.as_vec2()
    }

    /// A rectangle of this image, sharing its pixels. Its neighbours never bleed into it.
    pub fn region(&self, corner: impl Into<UVec2>, size: impl Into<UVec2>) -> Result<Self> {
        let (corner, size) = (corner.into(), size.into());
        if corner.saturating_add(size).cmpgt(self.extent.into()).any() {
            let (width, height) = self.extent.into();
            return Err(invalid!(
                "the {}x{} region at ({}, {}) reaches outside the {width}x{height} image",
                size.x,
                size.y,
                corner.x,
                corner.y
            ));
        }
        let origin = self.origin + corner.as_u16vec2();
        Ok(Self { origin, extent: size.as_u16vec2(), ..self.clone() })
    }

    /// Cuts the image into cells of one size, row by row. Partial cells are left out.
    pub fn cells(&self, size: impl Into<UVec2>) -> Result<Vec<Self>> {
        let size = size.into();
        let count = UVec2::from(self.extent).checked_div(size).unwrap_or_default();
        let (width, height) = self.extent.into();
        if size.cmpgt(self.extent.into()).any() {
            return Err(invalid!(
                "a cell of {}x{} does not fit in this {width}x{height} image",
                size.x,
                size.y
            ));
        }
        if !(1..=1 << 20).contains(&count.element_product()) {
            return Err(invalid!(
                "a {width}x{height} image must hold 1 to 1,048,576 cells of {}x{}",
                size.x,
                size.y
            ));
        }
        let cells = (0..count.y).flat_map(|row| (0..count.x).map(move |column| uvec2(column, row)));
        cells.map(|cell| self.region(cell * size, size)).collect()
    }

    /// A copy of its pixels. One that a camera draws into has none in main memory, and reads as clear.
    pub fn to_pixels(&self) -> Result<Pixels> {
        Pixels::from_fn(self.extent, |x, y| self.color_at(uvec2(x, y)).to_bytes())
    }

    /// The colour of one pixel, or nothing outside the image.
    pub(crate) fn color_at(&self, at: UVec2) -> Color {
        let at = (at + UVec2::from(self.origin)).as_usizevec2();
        let pixels = self.bitmap.pixels.borrow();
        let pixel = pixels.as_chunks::<4>().0.get(at.y * self.bitmap.size.x as usize + at.x);
        let [r, g, b, a] = pixel.copied().unwrap_or_default().map(f32::from);
        Color::rgb(r / a.max(1.0), g / a.max(1.0), b / a.max(1.0)).with_alpha(a / 255.0)
    }

    /// Gives the whole picture that this is a part of a normal map, for [lights with a
    /// height](crate::scene::Light::height). Every sprite, tile and mesh of that picture then has it, for
    /// as long as the picture stays loaded. Its green points up, as in OpenGL's convention.
    ///
    /// # Errors
    /// Unless it is as large as the whole picture.
    pub fn set_normal_map(&self, normals: &Self) -> Result<()> {
        let (own, other) = (self.bitmap.size, UVec2::from(normals.extent));
        if own != other || self.bitmap.target_page().is_some() {
            return Err(invalid!(
                "a normal map of {}x{} needs a loaded picture of that size, not one of {}x{}",
                other.x,
                other.y,
                own.x,
                own.y
            ));
        }
        let pixels = normals.to_pixels()?;
        let stored = pixels.bytes().as_chunks().0.iter().flat_map(|&[red, green, _, alpha]| {
            if alpha == 0 { [128, 128, 255, 255] } else { [red, green, 255, 255] }
        });
        self.bitmap.normals.replace(Some(stored.collect()));
        self.bitmap.note_change();
        self.bitmap.queue_upload();
        Ok(())
    }

    /// The same image, always sampled this way, whatever the camera's sampling.
    #[must_use]
    pub fn with_sampling(self, sampling: Sampling) -> Self {
        Self { sampling: Some(sampling), ..self }
    }
}

fn pack(pixels: Pixels) -> Result<Bitmap> {
    pack_premultiplied(pixels.size(), pixels.into_premultiplied())
}

pub(super) fn pack_premultiplied(size: UVec2, pixels: Vec<u8>) -> Result<Bitmap> {
    ATLAS.with_borrow_mut(|atlas| Bitmap::new(size, pixels, atlas))
}

impl Asset for Image {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        Ok(Self::whole(assets.cached(path, |file| pack(file.pixels()?))?.0))
    }
}

/// Two images are equal when they are the same rectangle of the same loaded picture.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.bitmap, &other.bitmap)
            && (self.origin, self.extent, self.sampling)
                == (other.origin, other.extent, other.sampling)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{} at {})", self.extent.x, self.extent.y, self.origin)
    }
}
