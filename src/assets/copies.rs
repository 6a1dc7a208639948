//! Other forms of a rectangle of a picture, each made when it is first drawn.
//!
//! A mipmap here is a copy of one rectangle alone, not of its whole page. So a cell of a sheet never
//! takes on its neighbours' colours, however small it is drawn.

use std::rc::Rc;

use glam::U16Vec2;

use super::Image;
use super::atlas::Atlas;
use super::bitmap::Bitmap;
use super::image::{PAGE_SIDE, pack_premultiplied};
use crate::geom::{UVec2, uvec2};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct CopyKey {
    origin: U16Vec2,
    extent: U16Vec2,
    /// How many times it is halved.
    level: u32,
    /// It fills a texture, so that a shader can sample it by itself.
    is_alone: bool,
}

impl Image {
    /// The image halved so many times. `None` for one that a camera draws into.
    pub(crate) fn halved(&self, level: u32) -> Option<Self> {
        self.copy(level.min(self.extent.max_element().next_power_of_two().ilog2()), false)
    }

    /// A mesh cannot be cut where its image is, so one larger than a page is shrunk to fit.
    pub(crate) fn in_one_piece(self) -> Option<Self> {
        if self.bitmap.pieces.len() == 1 {
            return Some(self);
        }
        let pages = u32::from(self.extent.max_element()).div_ceil(PAGE_SIDE);
        self.copy(pages.next_power_of_two().ilog2(), false)
    }

    /// The image with a texture to itself.
    pub(crate) fn alone(&self) -> Option<Self> {
        if self.bitmap.target_page().is_some() { Some(self.clone()) } else { self.copy(0, true) }
    }

    fn copy(&self, level: u32, is_alone: bool) -> Option<Self> {
        if self.bitmap.target_page().is_some() || self.extent.min_element() == 0 {
            return None;
        }
        let key = CopyKey { origin: self.origin, extent: self.extent, level, is_alone };
        let mut copies = self.bitmap.copies.borrow_mut();
        if let std::collections::hash_map::Entry::Vacant(place) = copies.entry(key) {
            place.insert(Rc::new(self.make_copy(key)?));
        }
        Some(Self { sampling: self.sampling, ..Self::whole(copies.get(&key)?.clone()) })
    }

    fn make_copy(&self, key: CopyKey) -> Option<Bitmap> {
        let size = UVec2::from(self.extent).map(|side| side.div_ceil(1 << key.level));
        let pixels = self.averaged(&self.bitmap.pixels.borrow(), size);
        let copy = if key.is_alone {
            Bitmap::from_slot(size, pixels, Atlas::alone(size)?)
        } else {
            pack_premultiplied(size, pixels).ok()?
        };
        copy.is_mipmap.set(key.level > 0);
        let normals = self.bitmap.normals.borrow();
        copy.normals.replace(normals.as_ref().map(|normals| self.averaged(normals, size)));
        Some(copy)
    }

    /// Its rectangle of some pixels that are laid out as its bitmap's, shrunk to a size.
    fn averaged(&self, source: &[u8], size: UVec2) -> Vec<u8> {
        let source = source.as_chunks::<4>().0;
        let corner_of = |pixel: UVec2| {
            (pixel * UVec2::from(self.extent) / size + UVec2::from(self.origin)).as_usizevec2()
        };
        let mean = |pixel: UVec2| {
            let (min, max) = (corner_of(pixel), corner_of(pixel + 1));
            let mut sums = [0_u64; 4];
            for row in min.y..max.y {
                for texel in &source[row * self.bitmap.size.x as usize..][min.x..max.x] {
                    sums.iter_mut().zip(texel).for_each(|(sum, &value)| *sum += u64::from(value));
                }
            }
            let count = (max - min).element_product() as u64;
            sums.map(|sum| ((sum + count / 2) / count) as u8)
        };
        (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y))).flat_map(mean).collect()
    }
}
