//! Draws the cels of each frame over each other.

use std::collections::BTreeMap;
use std::io::Read;

use super::blend::{Rgba, blend, times};
use super::{Cel, CelForm, Document, Frame, Layer};
use crate::assets::Pixels;
use crate::assets::pixels::check_size;
use crate::error::{Result, invalid};
use crate::geom::{IVec2, UVec2, uvec2};
use crate::ordered;

/// For all the frames together, and for any one cel or tileset.
const MAX_PIXELS: u64 = 1 << 26;
/// For all that is blended. Linked cels take no room in a file, so its size does not bound this.
const MAX_WORK: u64 = 1 << 29;

struct Composer<'a> {
    document: &'a Document<'a>,
    shown: &'a [bool],
    /// The pixels of each tileset that has been needed, by its id.
    tilesets: BTreeMap<u32, Vec<u8>>,
}

fn area(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

impl Document<'_> {
    /// Every frame with some layers, each at [its corner](Self::corner_of).
    pub(super) fn compose(&self, shown: &[bool]) -> Result<Pixels> {
        self.check_limits(shown)?;
        let rows = (self.frames.len() as u32).div_ceil(self.columns());
        let size = check_size(self.size * uvec2(self.columns(), rows))?;
        let mut sheet = vec![[0; 4]; area(size) as usize];
        let mut composer = Composer { document: self, shown, tilesets: BTreeMap::new() };
        for (number, frame) in self.frames.iter().enumerate() {
            let canvas = composer.draw_group(frame, None);
            let canvas = canvas.map_err(|cause| invalid!("frame {}: {cause}", number + 1))?;
            let corner = self.corner_of(number).as_usizevec2();
            for (y, row) in canvas.chunks(self.size.x as usize).enumerate() {
                sheet[(corner.y + y) * size.x as usize + corner.x..][..row.len()]
                    .copy_from_slice(row);
            }
        }
        Pixels::new(size, sheet.into_flattened())
    }

    fn check_limits(&self, shown: &[bool]) -> Result<()> {
        let frames = area(self.size) * self.frames.len() as u64;
        let cels = self.frames.iter().flat_map(|frame| &frame.cels).filter(|cel| shown[cel.layer]);
        let covered =
            |cel: &Cel| if matches!(cel.form, CelForm::Tiles(_)) { area(self.size) } else { 0 };
        let groups = self.layers.iter().filter(|layer| layer.has_own_blend).count() as u64;
        let tiles = self
            .tilesets
            .iter()
            .map(|set| area(set.tile) * u64::from(set.count))
            .fold(0, u64::saturating_add);
        let work =
            cels.clone().map(|cel| area(cel.size) + covered(cel)).sum::<u64>() + groups * frames;
        let largest = cels.map(|cel| area(cel.size)).chain([frames, tiles]).max();
        if largest > Some(MAX_PIXELS) || work > MAX_WORK {
            return Err(invalid!(
                "it is past the limit of {MAX_PIXELS} pixels in all its frames, or {MAX_WORK} in all its cels"
            ));
        }
        Ok(())
    }

    fn color(&self, bytes: &[u8], layer: &Layer) -> Rgba {
        match *bytes {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [gray, alpha] => [gray, gray, gray, alpha],
            [index] if index != self.clear_index || layer.is_background => {
                self.palette.get(usize::from(index)).copied().unwrap_or_default()
            }
            _ => [0; 4],
        }
    }
}

impl Composer<'_> {
    /// Draws what lies in a group that is drawn apart, or else in none.
    fn draw_group(&mut self, frame: &Frame, group: Option<usize>) -> Result<Vec<Rgba>> {
        let Document { layers, size, .. } = self.document;
        let is_apart = |&index: &usize| layers[index].has_own_blend && self.shown[index];
        let is_member = |&index: &usize| {
            let mut around =
                std::iter::successors(layers[index].parent, |&outer| layers[outer].parent);
            self.shown[index] && around.find(is_apart) == group
        };
        // A cel's z moves it that many layers, and breaks the tie with the one that is there.
        let cels = frame.cels.iter().filter(|cel| is_member(&cel.layer));
        let cels =
            cels.map(|cel| ((cel.layer as i32 + i32::from(cel.z), cel.z), cel.layer, Some(cel)));
        let groups = (0..layers.len()).filter(is_apart).filter(is_member);
        let mut members: Vec<_> =
            cels.chain(groups.map(|index| ((index as i32, 0), index, None))).collect();
        ordered::sort_by_key(&mut members, |(order, ..)| *order);

        let mut canvas = vec![[0; 4]; area(*size) as usize];
        for (_, index, cel) in members {
            let layer = &layers[index];
            match cel {
                Some(cel) => self.draw_cel(cel, layer, &mut canvas)?,
                None => {
                    for (below, above) in
                        canvas.iter_mut().zip(self.draw_group(frame, Some(index))?)
                    {
                        *below = blend(layer.blend, *below, above, layer.opacity);
                    }
                }
            }
        }
        Ok(canvas)
    }

    fn draw_cel(&mut self, cel: &Cel, layer: &Layer, canvas: &mut [Rgba]) -> Result<()> {
        let document = self.document;
        let depth = document.bytes_a_pixel;
        let count = area(cel.size) as usize;
        let CelForm::Tiles([number_bits, flip_x, flip_y, diagonal]) = cel.form else {
            let pixels = match cel.form {
                CelForm::Raw => read_exactly(cel.data, count * depth)?,
                _ => inflate(cel.data, count * depth)?,
            };
            let pixel = |at: UVec2| &pixels[(at.y * cel.size.x + at.x) as usize * depth..][..depth];
            self.lay(cel, cel.size, layer, canvas, pixel);
            return Ok(());
        };
        let Some(set) = document.tilesets.iter().find(|set| set.id == layer.tileset) else {
            return Ok(());
        };
        let tile_bytes = area(set.tile) as usize * depth;
        if let std::collections::btree_map::Entry::Vacant(place) = self.tilesets.entry(set.id) {
            place.insert(inflate(set.data, tile_bytes * set.count as usize)?);
        }
        let (cells, tiles) = (inflate(cel.data, count * 4)?, &self.tilesets[&set.id]);
        self.lay(cel, cel.size * set.tile, layer, canvas, |at| {
            let (cell, mut within) = (at / set.tile, at % set.tile);
            let code =
                u32::from_le_bytes(cells.as_chunks().0[(cell.y * cel.size.x + cell.x) as usize]);
            let flipped = set.tile - 1 - within;
            within =
                UVec2::select(glam::bvec2(code & flip_x != 0, code & flip_y != 0), flipped, within);
            if code & diagonal != 0 {
                within = uvec2(within.y, within.x).min(set.tile - 1);
            }
            let tile = tiles.chunks_exact(tile_bytes).nth((code & number_bits) as usize);
            tile.map_or(&[], |tile| {
                &tile[(within.y * set.tile.x + within.x) as usize * depth..][..depth]
            })
        });
        Ok(())
    }

    /// Blends the part of a cel that is on the canvas. `pixel` gives the bytes at a point of it.
    fn lay<'p>(
        &self,
        cel: &Cel,
        size: UVec2,
        layer: &Layer,
        canvas: &mut [Rgba],
        pixel: impl Fn(UVec2) -> &'p [u8],
    ) {
        let whole = self.document.size.as_ivec2();
        let (min, max) = (cel.corner.max(IVec2::ZERO), (cel.corner + size.as_ivec2()).min(whole));
        let opacity = times(cel.opacity, layer.opacity);
        for y in min.y..max.y {
            for x in min.x..max.x {
                let above =
                    self.document.color(pixel((IVec2::new(x, y) - cel.corner).as_uvec2()), layer);
                let below = &mut canvas[(y * whole.x + x) as usize];
                *below = blend(layer.blend, *below, above, opacity);
            }
        }
    }
}

fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>> {
    read_exactly(flate2::read::ZlibDecoder::new(data), length)
}

/// The buffer grows with what is really there, whatever a damaged file claims.
fn read_exactly(source: impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match source.take(length as u64).read_to_end(&mut bytes) {
        Ok(read) if read == length => Ok(bytes),
        _ => Err(invalid!("its pixels are cut short or damaged")),
    }
}
