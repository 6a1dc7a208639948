//! A glyph that has colours, or was drawn as pixels.

use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::coverage::Coverage;
use crate::assets::Pixels;
use crate::geom::{IVec2, Rect, UVec2, Vec2, uvec2};

pub(super) struct Picture {
    /// The top left corner, from the glyph's origin on the baseline.
    pub corner: IVec2,
    /// Premultiplied.
    pub pixels: RgbaImage,
}

impl Picture {
    pub fn new(corner: IVec2, size: UVec2, premultiplied: Vec<u8>) -> Option<Self> {
        Some(Self { corner, pixels: RgbaImage::from_raw(size.x, size.y, premultiplied)? })
    }

    pub fn from_pixels(pixels: Pixels) -> Self {
        let picture = Self::new(IVec2::ZERO, pixels.size(), pixels.into_premultiplied());
        picture.unwrap_or(Self { corner: IVec2::ZERO, pixels: RgbaImage::default() })
    }

    pub fn white(coverage: &Coverage) -> Option<Self> {
        let pixels = coverage.values.iter().flat_map(|&value| [value; 4]).collect();
        Self::new(coverage.corner, coverage.size, pixels)
    }

    pub fn size(&self) -> UVec2 {
        uvec2(self.pixels.width(), self.pixels.height())
    }

    /// Made to fill the whole pixels nearest to `rect`.
    pub fn stretched(&self, rect: Rect, keeps_pixels: bool) -> Option<Self> {
        let corner = rect.min.round();
        let size = (rect.max.round() - corner).max(Vec2::ONE).as_uvec2();
        let filter = if keeps_pixels { FilterType::Nearest } else { FilterType::Triangle };
        let is_empty = self.size().min_element() == 0;
        let pixels = (!is_empty).then(|| imageops::resize(&self.pixels, size.x, size.y, filter))?;
        Some(Self { corner: corner.as_ivec2(), pixels })
    }

    /// Inside a clear border, for filtering to fade into.
    pub fn bordered(&self) -> Self {
        let mut pixels = RgbaImage::new(self.pixels.width() + 2, self.pixels.height() + 2);
        imageops::replace(&mut pixels, &self.pixels, 1, 1);
        Self { corner: self.corner - 1, pixels }
    }

    pub fn silhouette(&self) -> Coverage {
        let values = self.pixels.pixels().map(|pixel| pixel[3]).collect();
        Coverage { corner: self.corner, size: self.size(), values }
    }
}
