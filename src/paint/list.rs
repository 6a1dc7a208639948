//! The display list: what to draw, as plain data in world coordinates.

use std::num::NonZeroU64;
use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Blend, Brush, Clip, Filters, Path, Stroke};
use crate::assets::Sampling;
use crate::assets::atlas::{Page, TextureId};
use crate::assets::bitmap::Bitmap;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};

/// How many textures one batch can read, so that sprites and text from several pages mix freely.
pub(crate) const BATCH_TEXTURES: usize = 4;

#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: Vec2,
    pub texel: [u16; 2],
    /// Sampling stays inside these texels, which is what prevents seams and bleeding.
    pub region: [u16; 4],
    /// Premultiplied.
    pub color: [u8; 4],
    /// An index into the batch's textures.
    pub texture: u32,
}

/// A run of quads that one GL call draws.
pub(crate) struct Batch {
    /// For the last batch, this runs past the end of the list.
    pub quads: Range<usize>,
    pub textures: [Option<(TextureId, Sampling)>; BATCH_TEXTURES],
    pub blend: Blend,
    pub clip: Option<Clip>,
}

pub(crate) enum Ink {
    Fill(Brush),
    Stroke(Stroke),
}

pub(crate) struct Vector {
    pub path: Path,
    pub ink: Ink,
    pub transform: Affine2,
    pub tint: Color,
    pub blend: Blend,
    pub clip: Option<Clip>,
}

pub(crate) enum Command {
    Quads(Batch),
    Vector(Vector),
    /// Draws apart from here until the matching `Close`, up to `reach` device pixels past `bounds`.
    Open {
        bounds: Rect,
        reach: f32,
    },
    Close(Finish),
    /// Fills a texture that the next quad shows, unless that has been done.
    Bake(Rc<Baked>),
}

/// What becomes of something drawn apart.
#[derive(PartialEq)]
pub(crate) enum Finish {
    /// Its opacity multiplies what is behind it.
    Stencil,
    Composite(Box<Composite>),
}

#[derive(PartialEq)]
pub(crate) struct Composite {
    pub filters: Filters,
    pub opacity: f32,
    pub pixels_per_unit: f32,
    pub time: f32,
}

pub(crate) struct Baked {
    pub page: Rc<Page>,
    pub list: DisplayList,
    pub to_pixels: Affine2,
}

/// A texture, a sampling and a blend mode, packed to be compared at once.
type BatchKey = NonZeroU64;

#[derive(Default)]
pub(crate) struct DisplayList {
    /// Different each time the list is filled, so that the GL side knows when to upload it.
    pub version: u64,
    /// Its first version, which names its buffer on the GL side.
    pub id: u64,
    pub quads: Vec<[Vertex; 4]>,
    pub commands: Vec<Command>,
    /// Keeps what the quads show in the atlas for as long as this list may be drawn.
    pub bitmaps: Vec<Rc<Bitmap>>,
    /// Something in it moves with time, so it must be painted again when time passes.
    pub reads_time: bool,
    /// Something in it was placed on device pixels, so it holds only for the same pixel grid.
    pub reads_pixel_grid: bool,
    /// What the last quad was drawn with, if it had no clip and nothing has followed it, and the index
    /// of its texture.
    joined: (Option<BatchKey>, u32),
}

impl DisplayList {
    pub fn clear(&mut self) {
        static COUNT: AtomicU64 = AtomicU64::new(1);
        self.version = COUNT.fetch_add(1, Ordering::Relaxed);
        self.id = if self.id == 0 { self.version } else { self.id };
        self.quads.clear();
        self.commands.clear();
        self.bitmaps.clear();
        self.joined.0 = None;
        (self.reads_time, self.reads_pixel_grid) = (false, false);
    }

    pub fn draw_calls(&self) -> usize {
        self.commands
            .iter()
            .filter(|it| !matches!(it, Command::Open { .. } | Command::Bake(_)))
            .count()
    }

    #[inline]
    pub fn keep(&mut self, bitmap: &Rc<Bitmap>) {
        if bitmap.listed_in.get() != self.version {
            bitmap.listed_in.set(self.version);
            self.bitmaps.push(bitmap.clone());
        }
    }

    /// Adds a command after the quads so far.
    pub fn command(&mut self, command: Command) {
        if let Some(Command::Quads(batch)) = self.commands.last_mut() {
            batch.quads.end = self.quads.len();
        }
        self.joined.0 = None;
        self.commands.push(command);
    }

    /// Makes sure that the last command is a batch for the next quads, and returns the index of
    /// their texture there.
    #[inline]
    pub fn join_batch(
        &mut self,
        texture: (TextureId, Sampling),
        blend: Blend,
        clip: Option<&Clip>,
    ) -> u32 {
        let key = BatchKey::from(texture.0.0) | (texture.1 as u64) << 32 | (blend as u64) << 40;
        if self.joined.0 != Some(key) || clip.is_some() {
            let index = self.find_batch(texture, blend, clip);
            self.joined = (clip.is_none().then_some(key), index);
        }
        self.joined.1
    }

    #[inline(never)]
    fn find_batch(
        &mut self,
        texture: (TextureId, Sampling),
        blend: Blend,
        clip: Option<&Clip>,
    ) -> u32 {
        if let Some(Command::Quads(batch)) = self.commands.last_mut()
            && batch.blend == blend
            && batch.clip.as_ref() == clip
            && let Some(index) = batch.textures.iter().position(|t| t.is_none_or(|t| t == texture))
        {
            batch.textures[index] = Some(texture);
            return index as u32;
        }
        let mut textures = [None; BATCH_TEXTURES];
        textures[0] = Some(texture);
        let (quads, clip) = (self.quads.len()..usize::MAX, clip.copied());
        self.command(Command::Quads(Batch { quads, textures, blend, clip }));
        0
    }

    /// Adds a quad to the batch that has been [joined](Self::join_batch).
    #[inline(always)]
    pub fn push(
        &mut self,
        corners: [Vec2; 4],
        texels: [[u16; 2]; 4],
        region: [u16; 4],
        color: [u8; 4],
        texture: u32,
    ) {
        let vertex =
            |at: usize| Vertex { position: corners[at], texel: texels[at], region, color, texture };
        self.quads.push([vertex(0), vertex(1), vertex(2), vertex(3)]);
    }
}
