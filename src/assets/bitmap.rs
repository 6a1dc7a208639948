//! The pixels behind an image, and where they lie in the atlas.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use glam::U16Vec2;
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Page, Slot, TextureId};
use super::copies::CopyKey;
use crate::error::{Result, invalid};
use crate::geom::{Rect, UVec2, uvec2};

thread_local! {
    static CHANGES: Cell<u64> = const { Cell::new(0) };
}

/// How often the pixels or the normals of a bitmap that had been drawn have been replaced. What was
/// painted before may be out of date.
pub(crate) fn change_count() -> u64 {
    CHANGES.get()
}

pub(crate) struct Bitmap {
    pub size: UVec2,
    /// Premultiplied RGBA. Empty for a camera's texture.
    pub pixels: RefCell<Vec<u8>>,
    /// Its normal map, laid out as its pixels are: red and green as in the file, and then 255 twice.
    pub normals: RefCell<Option<Vec<u8>>>,
    pub(super) copies: RefCell<FxHashMap<CopyKey, Rc<Bitmap>>>,
    /// It is a shrunk copy of another, and is never shrunk again.
    pub is_mipmap: Cell<bool>,
    /// One piece, unless the bitmap is larger than a page.
    pub pieces: Vec<Piece>,
    /// Where it lies, if that is in one piece on an atlas page.
    pub home: Option<(TextureId, U16Vec2)>,
    /// Whether its pages know to upload its pixels as they are now.
    pub is_queued: Cell<bool>,
    /// Its place among the bitmaps of the recording that last took it.
    pub recorded_at: Cell<usize>,
}

pub(crate) struct Piece {
    pub slot: Slot,
    /// The part of the bitmap that this piece draws.
    pub drawn: Rect,
    /// The part that it stores: one texel more where it meets another piece, so that linear
    /// filtering runs smoothly across the cut.
    pub stored: Rect,
}

impl Bitmap {
    pub fn new(size: UVec2, pixels: Vec<u8>, atlas: &mut Atlas) -> Result<Self> {
        let whole = Rect::from_size(size.as_vec2());
        let mut pieces = Vec::new();
        for rows in cuts(size.y, atlas.side()) {
            for columns in cuts(size.x, atlas.side()) {
                let min = uvec2(columns.start, rows.start).as_vec2();
                let drawn = Rect { min, max: uvec2(columns.end, rows.end).as_vec2() };
                let stored = drawn.expanded(1.0).intersection(whole);
                let slot = atlas.allocate(stored.size().as_uvec2());
                let slot =
                    slot.ok_or_else(|| invalid!("the picture does not fit an atlas page"))?;
                pieces.push(Piece { slot, drawn, stored });
            }
        }
        Ok(Self::from_pieces(size, pixels, pieces))
    }

    pub fn target(size: UVec2) -> Self {
        Self::from_slot(size, Vec::new(), Slot::target(size))
    }

    pub(super) fn from_slot(size: UVec2, pixels: Vec<u8>, slot: Slot) -> Self {
        let whole = Rect::from_size(size.as_vec2());
        Self::from_pieces(size, pixels, vec![Piece { slot, drawn: whole, stored: whole }])
    }

    /// Says that its pixels or its normals have been replaced.
    pub(super) fn note_change(&self) {
        let had_copies = !self.copies.take().is_empty();
        let was_drawn = self.is_queued.replace(false);
        if was_drawn || had_copies {
            CHANGES.set(CHANGES.get() + 1);
        }
    }

    /// The texture, if this is one for a camera to draw into.
    pub fn target_page(&self) -> Option<&Rc<Page>> {
        self.pieces.first().map(|piece| &piece.slot.page).filter(|page| page.is_target())
    }

    /// Says that it is about to be drawn.
    #[inline]
    pub fn queue_upload(self: &Rc<Self>) {
        if !self.is_queued.replace(true) && self.target_page().is_none() {
            for piece in &self.pieces {
                piece.slot.page.queue_upload(self);
            }
        }
    }

    fn from_pieces(size: UVec2, pixels: Vec<u8>, pieces: Vec<Piece>) -> Self {
        let home = match pieces.as_slice() {
            [Piece { slot, .. }] if !slot.page.is_target() => {
                Some((slot.page.id, slot.origin.as_u16vec2()))
            }
            _ => None,
        };
        Self {
            size,
            home,
            pixels: pixels.into(),
            normals: RefCell::default(),
            copies: RefCell::default(),
            is_mipmap: Cell::new(false),
            pieces,
            is_queued: Cell::new(false),
            recorded_at: Cell::new(0),
        }
    }
}

/// Divides a length so that each part, with its overlap, fits a page.
fn cuts(length: u32, page_side: u32) -> impl Iterator<Item = Range<u32>> {
    let step = if length <= page_side { page_side } else { page_side - 2 };
    (0..length).step_by(step as usize).map(move |start| start..length.min(start + step))
}
