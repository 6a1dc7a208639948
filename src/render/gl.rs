//! Draws a frame with OpenGL: quads through our own batch, and paths through femtovg, in one order.
//!
//! Every `unsafe` block under this module is a GL call. Each relies on the promise made to
//! [`Gpu::new`], and on passing only objects that this context made.

mod quads;
mod textures;
mod vectors;

use std::ffi::{CStr, c_void};
use std::rc::Rc;

use glow::HasContext;

use self::quads::Quads;
use self::textures::Textures;
use self::vectors::Vectors;
use super::frame::{Frame, Step};
use crate::assets::Pixels;
use crate::assets::atlas::Page;
use crate::assets::image::PAGE_SIDE;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geom::{Affine2, Rect, UVec2};
use crate::paint::Blend;
use crate::paint::list::{Command, DisplayList};

/// An error that tells the player what to install.
pub(crate) fn unusable(cause: impl std::fmt::Display) -> Error {
    Error::Graphics(format!(
        "no usable OpenGL 3.3 or OpenGL ES 3.0: {cause}\n\
         Install or update the graphics driver. On Debian or Ubuntu:\n    \
         sudo apt-get install libegl1 libgl1 libgl1-mesa-dri"
    ))
}

/// Where a list is being drawn.
#[derive(Clone, Copy)]
struct Placing {
    /// Of the window or texture, in device pixels.
    size: UVec2,
    area: Rect,
    to_pixels: Affine2,
}

/// The source and destination factors for colour, on premultiplied values.
fn blend_factors(blend: Blend) -> (u32, u32) {
    match blend {
        Blend::Normal => (glow::ONE, glow::ONE_MINUS_SRC_ALPHA),
        Blend::Add => (glow::ONE, glow::ONE),
        Blend::Multiply => (glow::DST_COLOR, glow::ONE_MINUS_SRC_ALPHA),
        Blend::Screen => (glow::ONE, glow::ONE_MINUS_SRC_COLOR),
    }
}

/// The GL objects of one context. They are freed with the context.
pub(crate) struct Gpu {
    gl: glow::Context,
    quads: Quads,
    textures: Textures,
    vectors: Vectors,
    max_side: u32,
}

impl Gpu {
    /// # Safety
    /// `load` must give the functions of a context with a stencil buffer, which must be current
    /// whenever this value is used or dropped.
    pub unsafe fn new(mut load: impl FnMut(&CStr) -> *const c_void) -> Result<Self> {
        // SAFETY: the caller promises a current context and its functions.
        let gl = unsafe { glow::Context::from_loader_function_cstr(&mut load) };
        let version = gl.version();
        if (version.major, version.minor) < if version.is_embedded { (3, 0) } else { (3, 3) } {
            return Err(unusable(format!(
                "the driver has only {}.{}",
                version.major, version.minor
            )));
        }
        // SAFETY: as above.
        let (max_side, name, renderer) = unsafe {
            let max_side = gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) as u32;
            let name = gl.get_parameter_string(glow::RENDERER);
            (max_side, name, femtovg::renderer::OpenGl::new_from_function_cstr(load))
        };
        if max_side < PAGE_SIDE {
            return Err(unusable(format!("textures are limited to {max_side} px")));
        }
        log::info!("drawing with {name}, {version:?}");
        let vectors = Vectors::new(renderer.map_err(unusable)?)?;
        Ok(Self { quads: Quads::new(&gl)?, textures: Textures::new(&gl)?, vectors, max_side, gl })
    }

    pub fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.textures.collect(&self.gl, &mut self.vectors);
        self.quads.collect(&self.gl, &frame.lists);
        let mut size = UVec2::ONE;
        for step in &frame.steps {
            match *step {
                Step::Begin { ref target, size: next, color } => {
                    size = next;
                    let image = target.as_ref().map(|page| self.target(page));
                    self.vectors.begin(image.transpose()?, size);
                    self.clear(Rect::from_size(size.as_vec2()), size, color);
                }
                Step::Fill { area, color } if color.a >= 1.0 => self.clear(area, size, color),
                Step::Fill { area, color } => self.vectors.fill(area, color),
                Step::List { index, area, to_pixels, .. } => {
                    self.draw_list(index, &frame.lists[index], Placing { size, area, to_pixels })?;
                }
            }
        }
        self.vectors.flush();
        Ok(())
    }

    pub fn check_size(&self, size: UVec2) -> Result<()> {
        if size.max_element() > self.max_side {
            let (width, height, limit) = (size.x, size.y, self.max_side);
            let message =
                format!("cannot draw at {width}x{height}: this GPU's limit is {limit} px");
            return Err(Error::Graphics(message));
        }
        Ok(())
    }

    fn target(&mut self, page: &Rc<Page>) -> Result<femtovg::ImageId> {
        self.check_size(page.size)?;
        self.textures.target(page, &mut self.vectors)
    }

    fn draw_list(&mut self, index: usize, list: &DisplayList, placing: Placing) -> Result<()> {
        if self.quads.upload(&self.gl, index, list)? {
            for bitmap in &list.bitmaps {
                match bitmap.target_page() {
                    // No camera may have drawn into it yet.
                    Some(page) => _ = self.target(page)?,
                    None => self.textures.upload(&self.gl, bitmap)?,
                }
            }
        }
        for command in &list.commands {
            match command {
                Command::Vector(vector) => self.vectors.draw(vector, placing),
                Command::Quads(batch) => {
                    self.vectors.flush();
                    self.scissor(placing.area, placing.size);
                    let texel_sizes = self.textures.bind(&self.gl, batch);
                    self.quads.draw(&self.gl, index, batch, texel_sizes, placing);
                    self.textures.unbind(&self.gl, batch);
                }
            }
        }
        Ok(())
    }

    fn clear(&mut self, area: Rect, size: UVec2, color: Color) {
        self.vectors.flush();
        self.scissor(area, size);
        let Color { r, g, b, a } = color.premultiplied();
        // SAFETY: these calls take only plain values.
        unsafe {
            self.gl.clear_color(r, g, b, a);
            self.gl.stencil_mask(0xff);
            self.gl.clear(glow::COLOR_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
    }

    fn scissor(&self, area: Rect, size: UVec2) {
        let (corner, extent) = (area.min.as_ivec2(), area.size().as_ivec2());
        // SAFETY: these calls take only plain values.
        unsafe {
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(corner.x, size.y as i32 - corner.y - extent.y, extent.x, extent.y);
        }
    }

    /// Reads back the frame just drawn.
    pub fn read(&self, size: UVec2) -> Result<Pixels> {
        let row = size.x as usize * 4;
        let mut rgba = vec![0; row * size.y as usize];
        // SAFETY: `rgba` has room for exactly the rectangle that is read.
        unsafe {
            let into = glow::PixelPackData::Slice(Some(&mut rgba));
            self.gl.read_pixels(
                0,
                0,
                size.x as i32,
                size.y as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                into,
            );
        }
        let upright = rgba.rchunks(row.max(1)).flatten().copied().collect();
        Pixels::from_premultiplied(size, upright)
    }
}
