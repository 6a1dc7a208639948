//! What one entity has drawn, as plain data. The renderer keeps it until it is out of date.

use std::cell::Cell;
use std::num::NonZeroU32;
use std::ops::Range;
use std::rc::Rc;

use super::{Blend, Brush, Clip, Material, Path, Stroke};
use crate::assets::Sampling;
use crate::assets::atlas::TextureId;
use crate::assets::bitmap::Bitmap;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};
use crate::time::Duration;

#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub position: Vec2,
    pub texel: [u16; 2],
    /// Premultiplied.
    pub color: [u8; 4],
}

/// Two triangles, as `quad.vert` reads them. Each corner is free, so a mesh is made of these too: a
/// lone triangle repeats a corner.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    pub corners: [Corner; 4],
    /// Sampling stays inside these texels, which is what prevents seams and bleeding.
    pub region: [u16; 4],
    /// The slot of the display list whose offset is added to the corners.
    pub slot: u32,
    /// [`Self::HAS_FRACTIONS`], and if it has a material, the number of its [`Shading`].
    pub extra: u32,
}

impl Quad {
    /// Its corners' texels are fractions of its region, from 0 to 65,535.
    pub const HAS_FRACTIONS: u32 = 1 << 31;
}

/// What a material is told of an entity. It takes a quad's place in a display list, but not in the order.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Shading {
    parameters: [f32; 4],
    to_local: [f32; 4],
    origin: Vec2,
    padding: [f32; 10],
}

impl Shading {
    pub fn new(parameters: [f32; 4], transform: Affine2) -> Self {
        let to_local = transform.matrix2.inverse().to_cols_array();
        Self { parameters, to_local, origin: transform.translation, ..Self::default() }
    }
}

/// What quads must agree in to be drawn together, packed to be compared at once: a texture, its
/// sampling and a blend mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct QuadStyle(NonZeroU32);

impl QuadStyle {
    const BLENDS: [Blend; 4] = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen];
    const TEXTURE_SHIFT: u32 = 4;

    #[inline]
    pub fn new(texture: TextureId, sampling: Sampling, blend: Blend) -> Self {
        let is_linear = u32::from(sampling == Sampling::Linear);
        Self(
            NonZeroU32::MIN
                | (blend as u32) << 1
                | is_linear << 3
                | texture.0 << Self::TEXTURE_SHIFT,
        )
    }

    pub fn has_texture(self, texture: TextureId) -> bool {
        self == Self::new(texture, self.sampling(), self.blend())
    }

    pub fn sampling(self) -> Sampling {
        if self.0.get() >> 3 & 1 == 1 { Sampling::Linear } else { Sampling::Nearest }
    }

    pub fn blend(self) -> Blend {
        Self::BLENDS[self.0.get() as usize >> 1 & 3]
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum Ink {
    Fill(Brush),
    Stroke(Stroke),
}

/// A path for femtovg to draw.
#[derive(Clone, PartialEq)]
pub(crate) struct Vector {
    pub path: Path,
    pub ink: Ink,
    pub transform: Affine2,
    pub tint: Color,
    pub blend: Blend,
    pub clip: Option<Clip>,
}

/// A recording is a row of these, back to front.
#[derive(Clone, PartialEq)]
pub(crate) enum Piece {
    /// The next so many quads.
    Quads {
        count: u32,
        style: QuadStyle,
        material: Option<Material>,
        clip: Option<Clip>,
    },
    Vector(Vector),
    /// What follows is drawn apart, within these bounds.
    BeginGroup(Rect),
    /// Each quad that follows takes the place of what it covers, at this opacity. So translucent
    /// quads that overlap look like one.
    Opacity(f32),
    EndGroup(Blend),
    /// Ends a group whose colours say how much of what is behind it to take away.
    EndShade,
}

/// Some quads that go round a loop of frames. All the frames are recorded, so that the renderer can
/// show the next without drawing the entity again.
#[derive(Clone)]
pub(crate) struct Flipbook {
    /// Which of the recording's quads.
    pub quads: Range<usize>,
    /// Where its frames start among [`Recording::frames`].
    pub first_frame: usize,
    /// When each frame ends, from the start of the loop.
    pub ends: Rc<[Duration]>,
}

/// The frame of a loop that shows at a time, and for how much longer.
pub(crate) fn frame_at(ends: &[Duration], time: Duration) -> (usize, Duration) {
    let length = ends.last().map_or(1, Duration::as_nanos).max(1);
    let time = Duration::from_nanos((time.as_nanos() % length) as u64);
    let frame = ends.partition_point(|end| *end <= time);
    (frame, ends.get(frame).map_or(Duration::MAX, |end| *end - time))
}

bitflags::bitflags! {
    /// What a recording depends on besides its entity, and so what puts it out of date.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct Reads: u8 {
        /// Where the entity is. Without this, the recording can simply be moved.
        const POSITION = 1;
        /// The part of the world that is kept.
        const REGION = 1 << 1;
        /// The view's zoom and rotation.
        const SCALE = 1 << 2;
        /// Where device pixels lie in the world.
        const PIXEL_GRID = 1 << 3;
        const TIME = 1 << 4;
        const SHADOWS = 1 << 5;
        /// The time, but only through its flipbooks.
        const FLIPBOOKS = 1 << 6;
        /// Whether simple paths are being batched.
        const PATH_BATCHING = 1 << 7;
    }
}

/// One is used over and over, so that drawing allocates nothing.
#[derive(Default)]
pub(crate) struct Recording {
    pub quads: Vec<Quad>,
    pub pieces: Vec<Piece>,
    pub flipbooks: Vec<Flipbook>,
    pub frames: Vec<Quad>,
    pub shadings: Vec<Shading>,
    /// The most texels to a unit of the world that any image has, which tells at what zoom one needs a mipmap.
    pub density: f32,
    /// Keeps what the quads show in the atlas for as long as they may be drawn.
    pub bitmaps: Vec<Rc<Bitmap>>,
    /// In a cell, since a painter is asked for its visible rectangle through `&self`.
    pub reads: Cell<Reads>,
}

impl Recording {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.pieces.clear();
        self.flipbooks.clear();
        self.frames.clear();
        self.shadings.clear();
        self.density = 0.0;
        self.bitmaps.clear();
        self.reads.take();
    }

    #[inline]
    pub fn note(&self, reads: Reads) {
        self.reads.set(self.reads.get() | reads);
    }

    #[inline]
    pub fn keep(&mut self, bitmap: &Rc<Bitmap>) {
        // A bitmap remembers its place here, which spares a search.
        let known = self.bitmaps.get(bitmap.recorded_at.get());
        if !known.is_some_and(|known| Rc::ptr_eq(known, bitmap)) {
            bitmap.recorded_at.set(self.bitmaps.len());
            bitmap.queue_upload();
            self.bitmaps.push(bitmap.clone());
        }
    }

    #[inline(always)]
    pub fn push(
        &mut self,
        quad: Quad,
        style: QuadStyle,
        material: Option<&Material>,
        clip: Option<&Clip>,
    ) {
        self.quads.push(quad);
        match self.pieces.last_mut() {
            Some(Piece::Quads { count, style: last, material: last_material, clip: last_clip })
                if *last == style
                    && last_material.as_ref() == material
                    && last_clip.as_ref() == clip =>
            {
                *count += 1;
            }
            _ => self.pieces.push(Piece::Quads {
                count: 1,
                style,
                material: material.cloned(),
                clip: clip.cloned(),
            }),
        }
    }

    /// That of all its quads, if it has only those, and no clip or material.
    pub fn sole_style(&self) -> Option<QuadStyle> {
        match self.pieces[..] {
            [Piece::Quads { style, material: None, clip: None, .. }] => Some(style),
            _ => None,
        }
    }

    pub fn assign_slot(&mut self, slot: u32) {
        for quad in self.quads.iter_mut().chain(&mut self.frames) {
            quad.slot = slot;
        }
    }

    /// Puts its shadings after its quads, and tells those where that is, if the first has this number.
    pub fn append_shadings(&mut self, first: u32) {
        if self.shadings.is_empty() {
            return;
        }
        let start = first + self.quads.len() as u32;
        for quad in self.quads.iter_mut().chain(&mut self.frames) {
            quad.extra += start;
        }
        self.quads.extend(self.shadings.drain(..).map(bytemuck::cast::<_, Quad>));
    }

    /// Moves all its quads.
    pub fn translate(&mut self, offset: Vec2) {
        for corner in self.quads.iter_mut().chain(&mut self.frames).flat_map(|it| &mut it.corners) {
            corner.position += offset;
        }
        for shading in &mut self.shadings {
            shading.origin += offset;
        }
    }
}
