//! Reads a file's header, frames and chunks.

use super::reader::Reader;
use super::{Cel, CelForm, Document, Frame, Layer, SliceKey, Tag, Tileset, blend};
use crate::assets::pixels::check_size;
use crate::error::{Result, invalid};
use crate::geom::ivec2;
use crate::ordered;
use crate::time::Duration;

const FILE_MARK: u16 = 0xa5e0;
const FRAME_MARK: u16 = 0xf1fa;
const MAX_LAYERS: usize = 1024;
const MAX_DEPTH: usize = 32;
const MAX_NAME_BYTES: usize = 512;

/// The header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_BLENDS: u32 = 2;

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        if bytes.get(4..6) != Some(&FILE_MARK.to_le_bytes()) {
            return Err(invalid!("this is not an Aseprite file"));
        }
        let mut file = Reader(bytes);
        let mut header = Reader(&file.take(128)?[6..]);
        let (count, size) = (header.u16()?, check_size(header.size()?)?);
        let (depth, flags) = (header.u16()?, header.u32()?);
        if count == 0 || ![8, 16, 32].contains(&depth) {
            return Err(invalid!("the header is damaged: {count} frames of {depth} bits a pixel"));
        }
        header.take(10)?;
        let [clear_index, .., pixel_width, pixel_height] = header.bytes::<8>()?;
        let bytes_a_pixel = usize::from(depth / 8);
        let mut document = Self { size, bytes_a_pixel, clear_index, ..Self::default() };
        if pixel_width != pixel_height && pixel_width.min(pixel_height) > 0 {
            document.warn("pixels that are not square");
        }
        for number in 0..count {
            let read = file.block().and_then(|frame| document.read_frame(frame, flags));
            read.map_err(|cause| invalid!("frame {}: {cause}", number + 1))?;
        }
        Ok(document)
    }

    fn warn(&mut self, unsupported: &str) {
        self.warnings.insert(format!("not supported: {unsupported}"));
    }

    fn read_frame(&mut self, mut frame: Reader<'a>, flags: u32) -> Result<()> {
        if frame.u16()? != FRAME_MARK {
            return Err(invalid!("it is damaged"));
        }
        let (old_count, milliseconds, _, count) =
            (frame.u16()?, frame.u16()?, frame.u16()?, frame.u32()?);
        let mut cels = Vec::new();
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = frame.block()?;
            match chunk.u16()? {
                0x0004 | 0x0011 | 0x2019 if !self.frames.is_empty() && self.bytes_a_pixel == 1 => {
                    self.warn("a palette that changes from frame to frame");
                }
                0x0004 if self.palette.is_empty() => self.read_old_palette(chunk, 255)?,
                0x0011 if self.palette.is_empty() => self.read_old_palette(chunk, 63)?,
                0x2004 => self.read_layer(chunk, flags)?,
                0x2005 => cels.extend(self.read_cel(chunk)?),
                0x2007 if chunk.u16()? == 2 => {
                    self.warn("colour profiles; the colours are read as sRGB")
                }
                0x2018 => self.read_tags(chunk)?,
                0x2019 => self.read_palette(chunk)?,
                0x2022 => self.read_slice(chunk)?,
                0x2023 => self.read_tileset(chunk)?,
                // The rest change no picture: users' data, the names of other files, and old masks.
                0x0004 | 0x0011 | 0x2006..=0x2008 | 0x2016 | 0x2017 | 0x2020 => {}
                _ => self.warn("a chunk from a newer Aseprite"),
            }
        }
        ordered::sort_by_key(&mut cels, |cel| cel.layer);
        cels.dedup_by_key(|cel| cel.layer);
        self.frames
            .push(Frame { duration: Duration::from_millis(milliseconds.max(1).into()), cels });
        Ok(())
    }

    fn set_color(&mut self, index: usize, color: [u8; 4]) {
        self.palette.resize(256, [0; 4]);
        if let Some(entry) = self.palette.get_mut(index) {
            *entry = color;
        }
    }

    fn read_old_palette(&mut self, mut chunk: Reader, most: u16) -> Result<()> {
        let mut index = 0;
        for _ in 0..chunk.u16()? {
            index += usize::from(chunk.u8()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.u8()?.wrapping_sub(1) {
                let [r, g, b] = chunk.bytes()?.map(|value| (u16::from(value) * 255 / most) as u8);
                self.set_color(index, [r, g, b, 255]);
                index += 1;
            }
        }
        Ok(())
    }

    fn read_palette(&mut self, mut chunk: Reader) -> Result<()> {
        let (_, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.take(8)?;
        for index in first..=last {
            let has_name = chunk.u16()? & 1 != 0;
            self.set_color(index as usize, chunk.bytes()?);
            if has_name {
                chunk.string()?;
            }
        }
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Reader, file_flags: u32) -> Result<()> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        chunk.size()?;
        let (blend, [opacity, ..]) = (chunk.u16()?, chunk.bytes::<4>()?);
        let name = chunk.string()?;
        if self.layers.len() >= MAX_LAYERS || depth > MAX_DEPTH || name.len() > MAX_NAME_BYTES {
            return Err(invalid!(
                "a file may have {MAX_LAYERS} layers, {MAX_DEPTH} deep, with names of {MAX_NAME_BYTES} bytes"
            ));
        }
        if blend > blend::LAST_MODE {
            self.warn(&format!("the blend mode of the layer `{name}`"));
        }
        let last = self.layers.len().checked_sub(1);
        let lineage: Vec<usize> =
            std::iter::successors(last, |&index| self.layers[index].parent).collect();
        let parent =
            depth.checked_sub(1).and_then(|depth| lineage.iter().rev().nth(depth)).copied();
        let is_group = kind == 1;
        let has_own_blend = is_group && file_flags & GROUPS_HAVE_BLENDS != 0;
        self.layers.push(Layer {
            name,
            parent,
            is_visible: flags & VISIBLE != 0 && flags & REFERENCE == 0,
            is_background: flags & BACKGROUND != 0,
            is_group,
            has_own_blend,
            blend,
            opacity: if file_flags & LAYERS_HAVE_OPACITY != 0 { opacity } else { 255 },
            tileset: if kind == 2 { chunk.u32()? } else { 0 },
        });
        Ok(())
    }

    fn read_cel(&mut self, mut chunk: Reader<'a>) -> Result<Option<Cel<'a>>> {
        let layer = usize::from(chunk.u16()?);
        let corner = ivec2(chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        if self.layers.get(layer).is_none_or(|layer| layer.is_group) {
            return Err(invalid!("a cel is on no layer"));
        }
        if kind == 1 {
            let cels =
                self.frames.get(usize::from(chunk.u16()?)).map_or(&[][..], |frame| &frame.cels);
            let place = cels.binary_search_by_key(&layer, |cel| cel.layer);
            let linked = cels[place.map_err(|_| invalid!("a cel is linked to none"))?];
            return Ok(Some(Cel { z, corner, opacity, ..linked }));
        }
        let size = chunk.size()?;
        let form = match kind {
            0 => CelForm::Raw,
            2 => CelForm::Compressed,
            3 if chunk.u16()? == 32 => {
                let bits = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
                chunk.take(10)?;
                CelForm::Tiles(bits)
            }
            _ => {
                self.warn("a kind of cel from a newer Aseprite");
                return Ok(None);
            }
        };
        Ok(Some(Cel { layer, z, corner, opacity, size, data: chunk.0, form }))
    }

    fn read_tags(&mut self, mut chunk: Reader) -> Result<()> {
        let count = chunk.u16()?;
        chunk.take(8)?;
        for _ in 0..count {
            let frames = chunk.u16()?.into()..usize::from(chunk.u16()?) + 1;
            let (direction, repeats) = (chunk.u8()?, chunk.u16()?);
            chunk.take(10)?;
            let (is_reversed, is_ping_pong) = (direction & 1 != 0, direction & 2 != 0);
            self.tags.push(Tag {
                name: chunk.string()?,
                frames,
                is_reversed,
                is_ping_pong,
                repeats,
            });
        }
        Ok(())
    }

    fn read_slice(&mut self, mut chunk: Reader) -> Result<()> {
        let (count, flags, _, name) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.string()?);
        let keys = (0..count).map(|_| {
            Ok(SliceKey {
                frame: chunk.u32()? as usize,
                bounds: chunk.rect()?,
                center: (flags & 1 != 0).then(|| chunk.rect()).transpose()?,
                pivot: (flags & 2 != 0).then(|| chunk.point()).transpose()?,
            })
        });
        self.slices.push((name, keys.collect::<Result<_>>()?));
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Reader<'a>) -> Result<()> {
        const LINKED: u32 = 1;
        const EMBEDDED: u32 = 2;
        let (id, flags, count, tile) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.size()?);
        chunk.take(16)?;
        let name = chunk.string()?;
        if flags & EMBEDDED == 0 {
            self.warn(&format!("the tileset `{name}`, which lies in another file"));
            return Ok(());
        }
        chunk.take(if flags & LINKED != 0 { 12 } else { 4 })?;
        self.tilesets.push(Tileset { id, count, tile: check_size(tile)?, data: chunk.0 });
        Ok(())
    }
}
