//! Draws a frame with OpenGL: quads through our own batch, and paths through femtovg, in one order.
//!
//! Every `unsafe` block under this module is a GL call. Each relies on the promise made to
//! [`Gpu::new`], and on passing only objects that this context made.

mod backdrop;
mod blending;
mod commands;
mod groups;
mod materials;
#[cfg(not(target_family = "wasm"))]
mod measuring;
mod normals;
mod passes;
mod program;
mod quads;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod stubs;
mod tables;
mod textures;
mod vectors;
#[cfg(target_family = "wasm")]
mod web;

use std::rc::Rc;

use glow::HasContext;

use self::groups::{OpenGroup, RenderTargetPool};
use self::materials::Materials;
use self::passes::Passes;
use self::quads::Quads;
use self::textures::Textures;
use self::vectors::Vectors;
use super::frame::{Frame, FrameStep};
use crate::assets::Pixels;
use crate::assets::atlas::{Page, Slot};
use crate::assets::image::PAGE_SIDE;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::geom::{Affine2, Rect, UVec2};
use crate::paint::ShaderUse;

/// An error that tells the player what to install.
pub(crate) fn unusable(cause: impl std::fmt::Display) -> Error {
    if cfg!(target_family = "wasm") {
        return Error::Graphics(format!("this browser has no usable WebGL 2: {cause}"));
    }
    let advice = match std::env::consts::OS {
        "windows" => "Install the newest driver from the maker of the graphics card.",
        "macos" => "Update macOS, which has the graphics driver.",
        _ => {
            "Install or update the graphics driver. On Debian or Ubuntu:\n    \
             sudo apt-get install libegl1 libgl1 libgl1-mesa-dri"
        }
    };
    Error::Graphics(format!("no usable OpenGL 3.3 or OpenGL ES 3.0: {cause}\n{advice}"))
}

/// Where a list is being drawn.
#[derive(Clone, Copy)]
struct DrawTarget {
    /// Of the window or texture, in device pixels.
    size: UVec2,
    area: Rect,
    to_pixels: Affine2,
}

/// The GL objects of one context. They are freed with the context.
pub(crate) struct Gpu {
    gl: glow::Context,
    quads: Quads,
    textures: Textures,
    vectors: Vectors,
    passes: Passes,
    materials: Materials,
    /// What materials are told, in seconds.
    time: f32,
    /// Those of what the lights being drawn shine on.
    normals: Option<Rc<Page>>,
    spares: RenderTargetPool,
    groups: Vec<OpenGroup>,
    /// What a copy of the target is written through, once one has been needed.
    copier: Option<glow::Framebuffer>,
    /// How a list was being drawn outside each of its groups that is open.
    outer_targets: Vec<DrawTarget>,
    target: Target,
    /// What stands for the window in a frame that is not to be shown.
    offscreen: Option<Rc<Page>>,
    max_side: u32,
    /// Its name and version, for a crash report.
    pub driver: String,
    /// In a debug build, whether a wrong GL call is an error, as in a test, or is only logged.
    pub fails_on_gl_errors: bool,
    has_logged_error: bool,
}

/// What is being drawn into: a texture, or else the window.
#[derive(Clone, Default)]
struct Target {
    page: Option<Rc<Page>>,
    size: UVec2,
}

impl Target {
    fn texture(page: &Rc<Page>) -> Self {
        Self { page: Some(page.clone()), size: page.size }
    }
}

impl Gpu {
    /// # Safety
    /// `load` must give the functions of a context with a stencil buffer, which must be current
    /// whenever this value is used or dropped.
    #[cfg(not(target_family = "wasm"))]
    pub unsafe fn new(
        mut load: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self> {
        // SAFETY: the caller promises a current context and its functions.
        let gl = unsafe { glow::Context::from_loader_function_cstr(&mut load) };
        // SAFETY: as above.
        let renderer = || unsafe { femtovg::renderer::OpenGl::new_from_function_cstr(load) };
        Self::with(gl, || Vectors::new(renderer().map_err(unusable)?))
    }

    fn with(gl: glow::Context, vectors: impl FnOnce() -> Result<Vectors>) -> Result<Self> {
        let version = gl.version();
        if (version.major, version.minor) < if version.is_embedded { (3, 0) } else { (3, 3) } {
            return Err(unusable(format!(
                "the driver has only {}.{}",
                version.major, version.minor
            )));
        }
        // SAFETY: these calls take only plain values.
        let max_side = unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as u32;
        // SAFETY: as above.
        let describe = |name| unsafe { gl.get_parameter_string(name) };
        let driver = [glow::VENDOR, glow::RENDERER, glow::VERSION].map(describe).join("; ");
        if max_side < PAGE_SIDE {
            return Err(unusable(format!("textures are limited to {max_side} px")));
        }
        log::info!("drawing with {driver}");
        Ok(Self {
            vectors: vectors()?,
            quads: Quads::new(&gl)?,
            textures: Textures::new(&gl)?,
            passes: Passes::new(&gl)?,
            materials: Materials::default(),
            time: 0.0,
            normals: None,
            spares: RenderTargetPool::default(),
            groups: Vec::new(),
            copier: None,
            outer_targets: Vec::new(),
            target: Target::default(),
            offscreen: None,
            max_side,
            driver,
            fails_on_gl_errors: false,
            has_logged_error: false,
            gl,
        })
    }

    /// Draws a frame into the window.
    pub fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.offscreen = None;
        self.draw_into(frame, None)
    }

    /// Draws a frame into a texture. The pixels of a window that is hidden or covered are undefined.
    pub fn draw_offscreen(&mut self, frame: &Frame, size: UVec2) -> Result<()> {
        let page = self.offscreen.take().filter(|page| page.size == size);
        let page = page.unwrap_or_else(|| Slot::target(size).page.clone());
        self.offscreen = Some(page.clone());
        self.draw_into(frame, Some(&page))
    }

    fn draw_into(&mut self, frame: &Frame, window: Option<&Rc<Page>>) -> Result<()> {
        self.groups.clear();
        self.outer_targets.clear();
        self.spares.age();
        self.passes.collect(&self.gl);
        self.materials.collect(&self.gl);
        self.textures.collect(&self.gl, &mut self.vectors);
        self.draw_frame(frame, window)?;
        self.vectors.flush();
        self.quads.collect(&self.gl);
        self.check_errors("a frame")
    }

    /// In a debug build, asks whether a call was wrong. femtovg asks too, and keeps the answer, so
    /// this must follow our own calls before it runs again.
    fn check_errors(&mut self, work: &str) -> Result<()> {
        /// `GL_CONTEXT_LOST` and WebGL's like, which are no fault of ours.
        const LOST: [u32; 2] = [glow::CONTEXT_LOST, 0x9242];
        if !cfg!(debug_assertions) {
            return Ok(());
        }
        // SAFETY: this call takes nothing.
        let code = unsafe { self.gl.get_error() };
        if code == glow::NO_ERROR || LOST.contains(&code) {
            return Ok(());
        }
        let error = Error::Graphics(format!("OpenGL's error {code:#x}, in drawing {work}"));
        if self.fails_on_gl_errors {
            return Err(error);
        }
        if !std::mem::replace(&mut self.has_logged_error, true) {
            log::error!("{error}; later ones are not logged");
        }
        Ok(())
    }

    /// Waits until the GPU has drawn all that it was given.
    pub fn finish(&self) {
        // SAFETY: this call takes nothing.
        unsafe { self.gl.finish() }
    }

    /// Draws a frame, with a texture in place of the window if one is given.
    fn draw_frame(&mut self, frame: &Frame, window: Option<&Rc<Page>>) -> Result<()> {
        for (number, step) in frame.steps.iter().enumerate() {
            match *step {
                FrameStep::Begin { ref target, size, color } => {
                    self.bind(Target { page: target.as_ref().or(window).cloned(), size })?;
                    self.clear(Rect::from_size(size.as_vec2()), color);
                }
                FrameStep::Fill { area, color } if color.a >= 1.0 => self.clear(area, color),
                FrameStep::Fill { area, color } => self.vectors.fill(area, color),
                FrameStep::List { index, time, area, to_pixels, .. } => {
                    self.time = time;
                    if let Some(kept) = &frame.lists[index] {
                        self.draw_list(kept.list(), area, to_pixels)?;
                    }
                }
                FrameStep::BeginGroup { area, color } => {
                    let whole =
                        DrawTarget { size: self.target.size, area, to_pixels: Affine2::IDENTITY };
                    self.begin_group(area, 0.0, whole, color)?;
                }
                FrameStep::Normals { since } => {
                    self.draw_normals(frame, &frame.steps[since..number])?
                }
                FrameStep::EndGroup(ref composite) => {
                    self.end_group(composite)?;
                    self.drop_normals();
                }
                FrameStep::Shrink { ref source, area } => self.shrink(source, area)?,
                FrameStep::Transition { ref old, area, style, progress } => {
                    self.once_into(&old.page, |gpu| gpu.draw_frame(&old.frame, Some(&old.page)))?;
                    self.transition(&old.page, area, style, progress)?;
                }
            }
        }
        Ok(())
    }

    /// Compiles a game's shader, and returns whether that reads the time.
    pub fn compile(&mut self, source: &Rc<str>, purpose: ShaderUse) -> Result<bool> {
        match purpose {
            ShaderUse::Filter => self.passes.compile(&self.gl, source),
            ShaderUse::Material => self.materials.compile(&self.gl, source),
        }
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

    fn image_of(&mut self, page: &Rc<Page>) -> Result<femtovg::ImageId> {
        self.check_size(page.size)?;
        self.textures.target(&self.gl, page, &mut self.vectors)
    }

    /// Draws into another target from now on, and returns the one before.
    fn bind(&mut self, target: Target) -> Result<Target> {
        let image = target.page.as_ref().map(|page| self.image_of(page)).transpose()?;
        self.vectors.begin(image, target.size);
        Ok(std::mem::replace(&mut self.target, target))
    }

    /// Fills a texture, unless this context has done so.
    fn once_into(
        &mut self,
        page: &Rc<Page>,
        draw: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.image_of(page)?;
        if self.textures.mark_filled(page) {
            let outer = self.bind(Target::texture(page))?;
            // A new texture is blank, but its stencil buffer holds whatever was in that memory.
            self.clear(Rect::from_size(page.size.as_vec2()), Color::TRANSPARENT);
            draw(self)?;
            self.bind(outer)?;
        }
        Ok(())
    }

    fn clear(&mut self, area: Rect, color: Color) {
        self.vectors.flush();
        self.scissor(area);
        let Color { r, g, b, a } = color.premultiplied();
        // SAFETY: these calls take only plain values.
        unsafe {
            self.gl.clear_color(r, g, b, a);
            self.gl.stencil_mask(0xff);
            self.gl.clear(glow::COLOR_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
    }

    fn scissor(&self, area: Rect) {
        let (corner, extent) = (area.min.as_ivec2(), area.size().as_ivec2());
        // SAFETY: these calls take only plain values.
        unsafe {
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(
                corner.x,
                self.target.size.y as i32 - corner.y - extent.y,
                extent.x,
                extent.y,
            );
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
