//! A context on an EGL device, which needs no display server.

use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;

use glutin::api::egl::config::Config;
use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::api::egl::surface::Surface;
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder, GetGlConfig};
use glutin::context::Robustness;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};

use crate::Result;
use crate::app::desktop::surface::{create_context, plainest};
use crate::geom::UVec2;
use crate::render::gl::unusable;

pub struct GlContext {
    surface: Surface<PbufferSurface>,
    size: UVec2,
    context: PossiblyCurrentContext,
}

impl GlContext {
    pub fn new() -> Result<Self> {
        let mut outcome = Err(unusable("there is no EGL device"));
        for device in Device::query_devices().map_err(unusable)? {
            outcome = outcome.or_else(|_| Self::on(&device));
        }
        outcome
    }

    fn on(device: &Device) -> Result<Self> {
        let template = ConfigTemplateBuilder::new()
            .with_stencil_size(8)
            .with_depth_size(0)
            .with_surface_type(ConfigSurfaceTypes::PBUFFER);
        // SAFETY: with no native display or window, there is no handle that could dangle.
        unsafe {
            let display = Display::with_device(device, None).map_err(unusable)?;
            let config = plainest(display.find_configs(template.build()).map_err(unusable)?)?;
            let surface = create_surface(&config, UVec2::ONE)?;
            let context = create_context(&display, &config, None, Robustness::NotRobust)?;
            let context = context.make_current(&surface).map_err(unusable)?;
            Ok(Self { surface, size: UVec2::ONE, context })
        }
    }

    /// Returns whether there is a surface to draw on. A pbuffer gives the very pixels that a window
    /// does, where a texture differs at a few edges.
    pub fn fit_surface(&mut self, size: UVec2) -> Result<bool> {
        if size != self.size {
            self.surface = create_surface(&self.context.config(), size)?;
            self.size = size;
        }
        Ok(true)
    }

    pub fn make_current(&self) -> Result<()> {
        if self.surface.is_current(&self.context) {
            return Ok(());
        }
        self.context.make_current(&self.surface).map_err(unusable)
    }

    pub fn function(&self, name: &CStr) -> *const c_void {
        self.context.display().get_proc_address(name)
    }
}

impl Drop for GlContext {
    /// EGL frees a context only once it is not current.
    fn drop(&mut self) {
        _ = self.context.make_not_current_in_place();
    }
}

fn create_surface(config: &Config, size: UVec2) -> Result<Surface<PbufferSurface>> {
    let [width, height] = size.to_array().map(|it| NonZeroU32::new(it).unwrap_or(NonZeroU32::MIN));
    let attributes = SurfaceAttributesBuilder::<PbufferSurface>::new().build(width, height);
    // SAFETY: a pbuffer refers to no native handle.
    unsafe { config.display().create_pbuffer_surface(config, &attributes) }.map_err(unusable)
}
