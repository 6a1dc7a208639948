//! An OpenGL context with no display, through an EGL device.

#[cfg(not(any(target_vendor = "apple", target_family = "wasm")))]
pub(super) use egl::Offscreen;
#[cfg(any(target_vendor = "apple", target_family = "wasm"))]
pub(super) use missing::Offscreen;

#[cfg(not(any(target_vendor = "apple", target_family = "wasm")))]
mod egl {
    use std::ffi::CStr;
    use std::mem::ManuallyDrop;
    use std::num::NonZeroU32;

    use glutin::api::egl::context::PossiblyCurrentContext;
    use glutin::api::egl::device::Device;
    use glutin::api::egl::display::Display;
    use glutin::api::egl::{config::Config, surface::Surface};
    use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::display::GetGlDisplay;
    use glutin::prelude::*;
    use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};

    use crate::Result;
    use crate::app::surface::{create_context, plainest};
    use crate::assets::Pixels;
    use crate::geom::UVec2;
    use crate::paint::Shader;
    use crate::render::Frame;
    use crate::render::gl::stubs::stub;
    use crate::render::gl::{Gpu, unusable};

    pub struct Offscreen {
        gpu: ManuallyDrop<Gpu>,
        surface: Surface<PbufferSurface>,
        size: UVec2,
        context: PossiblyCurrentContext,
        config: Config,
    }

    impl Offscreen {
        /// A dry one draws nothing.
        pub fn new(is_dry: bool) -> Result<Self> {
            let mut outcome = Err(unusable("there is no EGL device"));
            for device in Device::query_devices().map_err(unusable)? {
                outcome = outcome.or_else(|_| Self::on(&device, is_dry));
            }
            outcome
        }

        fn on(device: &Device, is_dry: bool) -> Result<Self> {
            // SAFETY: with no native display or window, there is no handle that could dangle.
            let display = unsafe { Display::with_device(device, None) }.map_err(unusable)?;
            let template = ConfigTemplateBuilder::new()
                .with_stencil_size(8)
                .with_depth_size(0)
                .with_surface_type(ConfigSurfaceTypes::PBUFFER);
            // SAFETY: as above.
            let configs = unsafe { display.find_configs(template.build()) }.map_err(unusable)?;
            let config =
                plainest(configs).ok_or_else(|| unusable("no format has a stencil buffer"))?;
            let surface = create_surface(&config, UVec2::ONE)?;
            // SAFETY: as above.
            let context = unsafe { create_context(&display, &config, None) }?;
            let context = context.make_current(&surface).map_err(unusable)?;
            let load = |name: &CStr| {
                stub(name).filter(|_| is_dry).unwrap_or_else(|| display.get_proc_address(name))
            };
            // SAFETY: the context is current, and is made so again before each use and before the drop.
            let gpu = ManuallyDrop::new(unsafe { Gpu::new(load) }?);
            Ok(Self { gpu, surface, size: UVec2::ONE, context, config })
        }

        pub fn capture(&mut self, frame: &Frame, size: UVec2) -> Result<Pixels> {
            self.draw(frame, size).and_then(|()| self.gpu.read(size))
        }

        pub fn draw(&mut self, frame: &Frame, size: UVec2) -> Result<()> {
            if size != self.size {
                self.gpu.check_size(size)?;
                (self.surface, self.size) = (create_surface(&self.config, size)?, size);
            }
            // Another harness on this thread may have drawn since.
            if !self.surface.is_current(&self.context) {
                self.context.make_current(&self.surface).map_err(unusable)?;
            }
            self.gpu.draw(frame).map(|()| self.gpu.finish())
        }

        pub fn compile(&mut self, shader: &Shader) -> Result<()> {
            self.context.make_current(&self.surface).map_err(unusable)?;
            self.gpu.compile(shader)
        }

        pub fn count_objects(&mut self) -> Result<usize> {
            self.context.make_current(&self.surface).map_err(unusable)?;
            self.gpu.count_objects()
        }
    }

    impl Drop for Offscreen {
        fn drop(&mut self) {
            if self.context.make_current(&self.surface).is_ok() {
                // SAFETY: it is not used again, and its own context is current as it deletes objects.
                unsafe { ManuallyDrop::drop(&mut self.gpu) };
                _ = self.context.make_not_current_in_place();
            }
        }
    }

    fn create_surface(config: &Config, size: UVec2) -> Result<Surface<PbufferSurface>> {
        let [width, height] =
            size.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        let attributes = SurfaceAttributesBuilder::<PbufferSurface>::new().build(width, height);
        // SAFETY: a pbuffer refers to no native handle.
        unsafe { config.display().create_pbuffer_surface(config, &attributes) }.map_err(unusable)
    }
}

#[cfg(any(target_vendor = "apple", target_family = "wasm"))]
mod missing {
    use crate::assets::Pixels;
    use crate::geom::UVec2;
    use crate::paint::Shader;
    use crate::render::Frame;
    use crate::{Error, Result};

    pub enum Offscreen {}

    impl Offscreen {
        pub fn new(_: bool) -> Result<Self> {
            Err(Error::Graphics(
                "drawing with no window needs EGL, which macOS and browsers lack".into(),
            ))
        }

        pub fn capture(&mut self, _: &Frame, _: UVec2) -> Result<Pixels> {
            match *self {}
        }

        pub fn draw(&mut self, _: &Frame, _: UVec2) -> Result<()> {
            match *self {}
        }

        pub fn compile(&mut self, _: &Shader) -> Result<()> {
            match *self {}
        }

        pub fn count_objects(&mut self) -> Result<usize> {
            match *self {}
        }
    }
}
