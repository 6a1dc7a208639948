mod codecs;

use std::path::Path;

use crate::error::{Error, Result, invalid};
use crate::geom::{Rect, UVec2, uvec2};

/// A picture in main memory: rows of RGBA bytes from the top, with straight alpha.
///
/// Screenshots are `Pixels`, and an [`Image`](super::Image) to draw is made from them.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels(Buffer);

#[derive(Clone, PartialEq, Eq)]
struct Buffer {
    size: UVec2,
    rgba: Vec<u8>,
}

impl Pixels {
    /// The longest side that a picture may have.
    pub const MAX_SIDE: u32 = 16_384;

    /// Wraps `width * height * 4` bytes.
    pub fn new(size: impl Into<UVec2>, rgba: Vec<u8>) -> Result<Self> {
        let size = check_size(size.into())?;
        let (actual, expected) = (rgba.len(), size.element_product() as usize * 4);
        if actual != expected {
            let UVec2 { x: width, y: height } = size;
            return Err(invalid!(
                "a {width}x{height} picture takes {expected} bytes, not {actual}"
            ));
        }
        Ok(Self(Buffer { size, rgba }))
    }

    /// Asks `pixel` for the colour at each `x` and `y`.
    pub fn from_fn(size: impl Into<UVec2>, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Result<Self> {
        Ok(Self::filled(check_size(size.into())?, pixel))
    }

    fn filled(size: UVec2, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity(size.element_product() as usize * 4);
        for y in 0..size.y {
            (0..size.x).for_each(|x| rgba.extend(pixel(x, y)));
        }
        Self(Buffer { size, rgba })
    }

    /// Decodes a PNG or JPEG. One past [`Self::MAX_SIDE`] is refused from its header alone.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        codecs::decode(bytes)
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// One pixel, or `None` outside the picture.
    pub fn get(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let is_inside = x < self.0.size.x && y < self.0.size.y;
        is_inside.then(|| self.row(y)[x as usize])
    }

    fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.0.size.x as usize;
        &self.0.rgba.as_chunks().0[y as usize * width..][..width]
    }

    /// All the bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0.rgba
    }

    /// The part of it within a rectangle. It is an error if that is nothing.
    pub fn cropped(&self, rect: Rect) -> Result<Self> {
        let rect = rect.intersection(Rect::from_size(self.size().as_vec2()));
        let (corner, size) = (rect.min.round().as_uvec2(), rect.size().round().as_uvec2());
        let size = check_size(size)?.min(self.0.size.saturating_sub(corner));
        let rows = (corner.y..corner.y + size.y).map(|y| self.row(y));
        let parts = rows.map(|row| row[corner.x as usize..][..size.x as usize].as_flattened());
        Self::new(size, parts.collect::<Vec<_>>().concat())
    }

    /// A copy of the same shape, with no side longer than `side`.
    #[must_use]
    pub fn shrunk_to(&self, side: u32) -> Self {
        let longest = self.size().max_element();
        let size = (self.size() * side.min(longest) / longest).max(UVec2::ONE);
        // Each new pixel is the mean of a block of old ones.
        let edge = |x, y| (uvec2(x, y) * self.0.size + size - 1) / size;
        Self::filled(size, |x, y| {
            let (first, end) = (edge(x, y), edge(x + 1, y + 1));
            let mut sums = [0_u64; 4];
            for row in (first.y..end.y).map(|y| self.row(y)) {
                for pixel in &row[first.x as usize..end.x as usize] {
                    (0..4).for_each(|channel| sums[channel] += u64::from(pixel[channel]));
                }
            }
            let count = u64::from((end - first).element_product());
            sums.map(|sum| ((sum + count / 2) / count) as u8)
        })
    }

    /// Encodes it as a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        codecs::encode_png(self)
    }

    /// Writes a PNG file, creating its folder if need be.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        crate::disk::replace(path, &self.to_png()?).map_err(|error| Error::file(path, error))
    }

    pub(crate) fn from_premultiplied(size: UVec2, mut rgba: Vec<u8>) -> Result<Self> {
        for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
            let alpha = u32::from(*alpha).max(1);
            *color =
                color.map(|value| ((u32::from(value) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
        Self::new(size, rgba)
    }

    pub(crate) fn into_premultiplied(self) -> Vec<u8> {
        let mut rgba = self.0.rgba;
        for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
            if *alpha < 255 {
                *color =
                    color.map(|value| ((u32::from(value) * u32::from(*alpha) + 127) / 255) as u8);
            }
        }
        rgba
    }
}

impl std::fmt::Debug for Pixels {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Pixels({}x{})", self.0.size.x, self.0.size.y)
    }
}

pub(super) fn check_size(size: UVec2) -> Result<UVec2> {
    if size.min_element() == 0 || size.max_element() > Pixels::MAX_SIDE {
        let (width, height, limit) = (size.x, size.y, Pixels::MAX_SIDE);
        return Err(invalid!("the picture is {width}x{height}; each side must be 1 to {limit} px"));
    }
    Ok(size)
}
