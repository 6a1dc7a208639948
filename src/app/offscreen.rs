//! OpenGL with no window to show. Each system makes such a context in its own way.

#[cfg_attr(windows, path = "offscreen/wgl.rs")]
#[cfg_attr(target_os = "macos", path = "offscreen/cgl.rs")]
#[cfg_attr(target_family = "wasm", path = "offscreen/none.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "offscreen/egl.rs")]
mod context;

use std::mem::ManuallyDrop;

use self::context::GlContext;
use crate::Result;
use crate::geom::UVec2;
use crate::render::Frame;
use crate::render::gl::Gpu;

pub(super) struct Offscreen {
    gpu: ManuallyDrop<Gpu>,
    context: GlContext,
}

impl Offscreen {
    /// A dry one draws nothing.
    #[cfg(not(target_family = "wasm"))]
    pub fn new(is_dry: bool) -> Result<Self> {
        let context = GlContext::new()?;
        context.make_current()?;
        let load = |name: &std::ffi::CStr| {
            let stub = crate::render::gl::stubs::stub(name).filter(|_| is_dry);
            stub.unwrap_or_else(|| context.function(name))
        };
        // SAFETY: the context is current, and is made so again before each use and before the drop.
        let mut gpu = unsafe { Gpu::new(load) }?;
        gpu.fails_on_gl_errors = true;
        Ok(Self { gpu: ManuallyDrop::new(gpu), context })
    }

    #[cfg(target_family = "wasm")]
    pub fn new(_: bool) -> Result<Self> {
        Err(crate::Error::Graphics("a browser cannot draw without its canvas".into()))
    }

    /// Another harness on this thread may have drawn since, so the context is made current first.
    pub fn gpu(&mut self) -> Result<&mut Gpu> {
        self.context.make_current()?;
        Ok(&mut self.gpu)
    }

    /// Draws into the context's surface or, where it has none to trust, into a texture.
    pub fn draw(&mut self, frame: &Frame, size: UVec2) -> Result<&mut Gpu> {
        self.gpu.check_size(size)?;
        let has_surface = self.context.fit_surface(size)?;
        let gpu = self.gpu()?;
        if has_surface { gpu.draw(frame) } else { gpu.draw_offscreen(frame, size) }?;
        Ok(gpu)
    }

    pub fn count_objects(&mut self) -> Result<usize> {
        #[cfg(not(target_family = "wasm"))]
        return self.gpu()?.count_objects();
        #[cfg(target_family = "wasm")]
        match self.context {}
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        if self.context.make_current().is_ok() {
            // SAFETY: it is not used again, and its own context is current as it deletes objects.
            unsafe { ManuallyDrop::drop(&mut self.gpu) };
        }
    }
}
