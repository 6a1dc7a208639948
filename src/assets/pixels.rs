use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbaImage, imageops};
use zune_jpeg::zune_core::bytestream::ZCursor;

use crate::error::{Error, Result, invalid};
use crate::geom::{Rect, UVec2};

/// A picture in main memory: rows of RGBA bytes from the top, with straight alpha.
///
/// Screenshots are `Pixels`, and an [`Image`](super::Image) to draw is made from them.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels(RgbaImage);

impl Pixels {
    /// The longest side that a picture may have.
    pub const MAX_SIDE: u32 = 16_384;

    /// Wraps `width * height * 4` bytes.
    pub fn new(size: impl Into<UVec2>, rgba: Vec<u8>) -> Result<Self> {
        let size = check_size(size.into())?;
        let (actual, expected) = (rgba.len(), size.element_product() as usize * 4);
        let image = RgbaImage::from_raw(size.x, size.y, rgba).filter(|_| actual == expected);
        image.map(Self).ok_or_else(|| {
            invalid!("a {}x{} picture takes {expected} bytes, not {actual}", size.x, size.y)
        })
    }

    /// Asks `pixel` for the colour at each `x` and `y`.
    pub fn from_fn(size: impl Into<UVec2>, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Result<Self> {
        let size = check_size(size.into())?;
        Ok(Self(RgbaImage::from_fn(size.x, size.y, |x, y| pixel(x, y).into())))
    }

    /// Decodes a PNG or JPEG. One past [`Self::MAX_SIDE`] is refused from its header alone.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let format = match image::guess_format(bytes) {
            Ok(format) if format.reading_enabled() => format,
            Ok(other) => {
                let name = format!("{other:?}").to_uppercase();
                return Err(invalid!("this is {name}, not a PNG or JPEG image; convert it to PNG"));
            }
            Err(_) => return Err(invalid!("this is not a PNG or JPEG image")),
        };
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut limits = Limits::default();
        // Enough for the largest picture at 16 bits a channel.
        limits.max_alloc = Some(u64::from(Self::MAX_SIDE).pow(2) * 9);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(Error::other)?;
        check_size(decoder.dimensions().into())?;
        if format == ImageFormat::Jpeg && is_cut_short(bytes) {
            return Err(invalid!("this JPEG image is cut short; part of the file is missing"));
        }
        let orientation = decoder.orientation().map_err(Error::other)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(Error::other)?;
        image.apply_orientation(orientation);
        Ok(Self(image.into_rgba8()))
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.0.dimensions().into()
    }

    /// One pixel, or `None` outside the picture.
    pub fn get(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        self.0.get_pixel_checked(x, y).map(|pixel| pixel.0)
    }

    /// All the bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The part of it within a rectangle. It is an error if that is nothing.
    pub fn cropped(&self, rect: Rect) -> Result<Self> {
        let rect = rect.intersection(Rect::from_size(self.size().as_vec2()));
        let (corner, size) = (rect.min.round().as_uvec2(), rect.size().round().as_uvec2());
        let UVec2 { x: width, y: height } = check_size(size)?;
        Ok(Self(imageops::crop_imm(&self.0, corner.x, corner.y, width, height).to_image()))
    }

    /// A copy of the same shape, with no side longer than `side`.
    #[must_use]
    pub fn shrunk_to(&self, side: u32) -> Self {
        let longest = self.size().max_element();
        let size = (self.size() * side.min(longest) / longest).max(UVec2::ONE);
        Self(imageops::thumbnail(&self.0, size.x, size.y))
    }

    /// Encodes it as a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        self.0.write_to(&mut bytes, ImageFormat::Png).map_err(Error::other)?;
        Ok(bytes.into_inner())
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
        let mut rgba = self.0.into_raw();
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
        write!(f, "Pixels({}x{})", self.0.width(), self.0.height())
    }
}

/// `image` fills in what a JPEG lacks with grey, and says nothing.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // A whole file may have more after that mark, so only decoding tells if it is not last.
    if jpeg.ends_with(&END_OF_IMAGE) {
        return false;
    }
    let mut decoder = zune_jpeg::JpegDecoder::new(ZCursor::new(jpeg));
    decoder.set_incremental_mode(true);
    decoder.decode().is_err_and(|error| error.is_recoverable_eof())
}

pub(super) fn check_size(size: UVec2) -> Result<UVec2> {
    if size.min_element() == 0 || size.max_element() > Pixels::MAX_SIDE {
        let (width, height, limit) = (size.x, size.y, Pixels::MAX_SIDE);
        return Err(invalid!("the picture is {width}x{height}; each side must be 1 to {limit} px"));
    }
    Ok(size)
}
