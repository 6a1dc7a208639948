//! PNG and JPEG files, to and from RGBA bytes.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Pixels, check_size};
use crate::error::{Error, Result, invalid};
use crate::geom::{UVec2, uvec2};

/// How the files of other formats begin, to tell someone what they have.
const OTHER_FORMATS: [(&[u8], &str); 8] = [
    (b"GIF8", "GIF"),
    (b"RIFF", "WEBP"),
    (b"BM", "BMP"),
    (b"II*\0", "TIFF"),
    (b"MM\0*", "TIFF"),
    (b"DDS ", "DDS"),
    (b"qoif", "QOI"),
    (b"\0\0\x01\0", "ICO"),
];

pub(super) fn decode(bytes: &[u8]) -> Result<Pixels> {
    if bytes.starts_with(b"\x89PNG\r\n\x1a\n") {
        return decode_png(bytes);
    } else if bytes.starts_with(b"\xff\xd8\xff") {
        return decode_jpeg(bytes);
    }
    match OTHER_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)) {
        Some((_, name)) => {
            Err(invalid!("this is {name}, not a PNG or JPEG image; convert it to PNG"))
        }
        None => Err(invalid!("this is not a PNG or JPEG image")),
    }
}

fn decode_png(bytes: &[u8]) -> Result<Pixels> {
    let damaged = |cause| invalid!("this PNG image is damaged: {cause}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    // Palettes, depths below 8 bits and a transparent colour become plain channels.
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    let size = check_size(decoder.read_header_info().map_err(damaged)?.size().into())?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let turn = orientation(reader.info().exif_metadata.as_deref());
    let length = reader.output_buffer_size();
    let mut samples = vec![0; length.ok_or_else(|| invalid!("this PNG image is too large"))?];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    if frame.bit_depth == png::BitDepth::Sixteen {
        let narrow = |&pair| ((u32::from(u16::from_be_bytes(pair)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(narrow).collect();
    }
    upright(Pixels::new(size, to_rgba(samples, frame.color_type.samples()))?, turn)
}

fn decode_jpeg(bytes: &[u8]) -> Result<Pixels> {
    let damaged = |cause| invalid!("this JPEG image is damaged: {cause}");
    let options = DecoderOptions::default().set_strict_mode(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = check_size(uvec2(width as u32, height as u32))?;
    let turn = orientation(decoder.exif().map(Vec::as_slice));
    if is_cut_short(bytes) {
        return Err(invalid!("this JPEG image is cut short; part of the file is missing"));
    }
    let colors = match decoder.input_colorspace() {
        Some(grey @ (ColorSpace::Luma | ColorSpace::LumaA)) => grey,
        _ => ColorSpace::RGB,
    };
    let options = options.jpeg_set_out_colorspace(colors);
    let samples = JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode();
    upright(Pixels::new(size, to_rgba(samples.map_err(damaged)?, colors.num_components()))?, turn)
}

/// The decoder fills in what a JPEG lacks with grey, and says nothing.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // A whole file may have more after that mark, so only decoding tells if it is not last.
    if jpeg.ends_with(&END_OF_IMAGE) {
        return false;
    }
    let mut decoder = JpegDecoder::new(ZCursor::new(jpeg));
    decoder.set_incremental_mode(true);
    decoder.decode().is_err_and(|error| error.is_recoverable_eof())
}

fn to_rgba(samples: Vec<u8>, channels: usize) -> Vec<u8> {
    let pixels: Vec<_> = match channels {
        1 => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        3 => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        _ => return samples,
    };
    pixels.into_flattened()
}

/// Which way up a camera was held, as Exif's number from 1 to 8.
fn orientation(exif: Option<&[u8]>) -> Option<u32> {
    const TAG: u32 = 0x112;
    const ENTRY_LENGTH: usize = 12;
    let exif = exif?;
    let number = |at: usize, length: usize| {
        let bytes = exif.get(at..at.checked_add(length)?)?.iter();
        let push = |sum: u32, &byte: &u8| sum << 8 | u32::from(byte);
        Some(if exif.starts_with(b"II") { bytes.rev().fold(0, push) } else { bytes.fold(0, push) })
    };
    let table = number(4, 4)? as usize;
    let mut entries = (0..number(table, 2)? as usize).map(|index| table + 2 + index * ENTRY_LENGTH);
    number(entries.find(|&entry| number(entry, 2) == Some(TAG))? + 8, 2)
}

fn upright(stored: Pixels, orientation: Option<u32>) -> Result<Pixels> {
    let Some(orientation @ 2..=8) = orientation else { return Ok(stored) };
    let UVec2 { x: width, y: height } = stored.size();
    let is_on_its_side = orientation >= 5;
    let size = if is_on_its_side { uvec2(height, width) } else { stored.size() };
    Pixels::from_fn(size, |x, y| {
        let (x, y) = if is_on_its_side { (y, x) } else { (x, y) };
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
        stored.get(x, y).unwrap_or_default()
    })
}

pub(super) fn encode_png(pixels: &Pixels) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.size().x, pixels.size().y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().map_err(Error::other)?;
    writer.write_image_data(pixels.bytes()).map_err(Error::other)?;
    writer.finish().map_err(Error::other)?;
    Ok(bytes)
}
