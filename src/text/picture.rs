//! A glyph that has colours, or was drawn as pixels.

use super::coverage::Coverage;
use crate::assets::Pixels;
use crate::geom::{IVec2, Rect, UVec2, Vec2};

pub(super) struct Picture {
    /// The top left corner, from the glyph's origin on the baseline.
    pub corner: IVec2,
    size: UVec2,
    /// Rows of premultiplied RGBA.
    pub pixels: Vec<u8>,
}

impl Picture {
    pub fn new(corner: IVec2, size: UVec2, premultiplied: Vec<u8>) -> Option<Self> {
        let is_whole = premultiplied.len() as u64 == size.as_u64vec2().element_product() * 4;
        is_whole.then_some(Self { corner, size, pixels: premultiplied })
    }

    pub fn from_pixels(pixels: Pixels) -> Self {
        Self { corner: IVec2::ZERO, size: pixels.size(), pixels: pixels.into_premultiplied() }
    }

    pub fn white(coverage: &Coverage) -> Option<Self> {
        let pixels = coverage.values.iter().flat_map(|&value| [value; 4]).collect();
        Self::new(coverage.corner, coverage.size, pixels)
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Made to fill the whole pixels nearest to `rect`.
    pub fn stretched(&self, rect: Rect, keeps_pixels: bool) -> Option<Self> {
        if self.size.min_element() == 0 {
            return None;
        }
        let corner = rect.min.round();
        let size = (rect.max.round() - corner).max(Vec2::ONE).as_uvec2();
        let columns = weights(self.size.x, size.x, keeps_pixels);
        let source = self.pixels.as_chunks::<4>().0;
        let mut pixels = Vec::new();
        for row in weights(self.size.y, size.y, keeps_pixels) {
            for column in &columns {
                let mut sum = glam::Vec4::ZERO;
                for &(y, down) in &row {
                    for &(x, across) in column {
                        let pixel = source[y * self.size.x as usize + x].map(f32::from);
                        sum += glam::Vec4::from(pixel) * down * across;
                    }
                }
                pixels.extend(sum.round().to_array().map(|value| value as u8));
            }
        }
        Some(Self { corner: corner.as_ivec2(), size, pixels })
    }

    /// Inside a clear border, for filtering to fade into.
    pub fn bordered(&self) -> Self {
        let size = self.size + 2;
        let mut pixels = vec![0; size.element_product() as usize * 4];
        let rows = self.pixels.chunks((self.size.x as usize * 4).max(1));
        for (inner, outer) in rows.zip(pixels.chunks_mut(size.x as usize * 4).skip(1)) {
            outer[4..][..inner.len()].copy_from_slice(inner);
        }
        Self { corner: self.corner - 1, size, pixels }
    }

    pub fn silhouette(&self) -> Coverage {
        let values = self.pixels.as_chunks::<4>().0.iter().map(|pixel| pixel[3]).collect();
        Coverage { corner: self.corner, size: self.size, values }
    }
}

/// For each new pixel along one axis, the old ones that it is made of, with their shares. Those
/// fall off in a triangle, which is as wide as it must be to leave no old pixel out.
fn weights(old: u32, new: u32, takes_nearest: bool) -> Vec<Vec<(usize, f32)>> {
    let ratio = old as f32 / new as f32;
    let reach = ratio.max(1.0);
    let shares = |index: u32| {
        let middle = (index as f32 + 0.5) * ratio;
        if takes_nearest {
            return vec![((middle as usize).min(old as usize - 1), 1.0)];
        }
        let near = (middle - reach) as usize..((middle + reach).ceil() as usize).min(old as usize);
        let weight = |at: usize| (1.0 - (at as f32 + 0.5 - middle).abs() / reach).max(0.0);
        let total: f32 = near.clone().map(weight).sum();
        near.map(|at| (at, weight(at) / total)).collect()
    };
    (0..new).map(shares).collect()
}
