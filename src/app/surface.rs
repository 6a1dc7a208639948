//! A window with an OpenGL context.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;

use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::GlWindow as _;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::clipboard::SystemClipboard;
use crate::Result;
use crate::game::host::Clipboard;
use crate::geom::{UVec2, uvec2};
use crate::render::gl::{Gpu, unusable};

/// Fields drop in this order, which keeps the context current for `gpu` and the window alive for both.
pub(super) struct GlWindow {
    pub gpu: Gpu,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub window: Window,
}

impl GlWindow {
    pub fn open(event_loop: &ActiveEventLoop, title: &str, size: UVec2) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        // Windows needs the window before it can list formats, and X11 the format before the window.
        let early = cfg!(windows).then(|| event_loop.create_window(attributes.clone()));
        let early = early.transpose().map_err(unusable)?;
        let early_handle = early.as_ref().map(raw_handle).transpose()?;
        let native = event_loop.display_handle().map_err(unusable)?.as_raw();
        let mut template = ConfigTemplateBuilder::new().with_stencil_size(8).with_depth_size(0);
        if let Some(handle) = early_handle {
            template = template.compatible_with_native_window(handle);
        }
        // SAFETY: the event loop and the window outlive everything made from their handles.
        let (display, config) = unsafe {
            let display = Display::new(native, preferred_api(early_handle)).map_err(unusable)?;
            let config = plainest(display.find_configs(template.build()).map_err(unusable)?);
            (display, config.ok_or_else(|| unusable("no format has a stencil buffer"))?)
        };
        let window = early
            .map_or_else(|| glutin_winit::finalize_window(event_loop, attributes, &config), Ok);
        let window = window.map_err(unusable)?;
        let surface_attributes =
            window.build_surface_attributes(<_>::default()).map_err(unusable)?;
        // SAFETY: the window is dropped after the surface and the context, and this is the only
        // context that its thread ever makes current.
        unsafe {
            let context = create_context(&display, &config, Some(raw_handle(&window)?))?;
            let surface =
                display.create_window_surface(&config, &surface_attributes).map_err(unusable)?;
            let context = context.make_current(&surface).map_err(unusable)?;
            let gpu = Gpu::new(|name| display.get_proc_address(name))?;
            Ok(Self { gpu, surface, context, window })
        }
    }

    pub fn clipboard() -> Box<dyn Clipboard> {
        Box::new(SystemClipboard::default())
    }

    pub fn seed() -> u64 {
        RandomState::new().hash_one(())
    }

    /// Its size in device pixels, and its scale factor.
    pub fn measure(&self) -> (UVec2, f32) {
        let size = self.window.inner_size();
        (uvec2(size.width, size.height), self.window.scale_factor() as f32)
    }

    pub fn set_title(&self, title: &str) {
        self.window.set_title(title);
    }

    pub fn resize(&self) {
        self.window.resize_surface(&self.surface, &self.context);
    }

    pub fn set_vsync(&self, vsync: bool) {
        let interval =
            if vsync { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        if let Err(error) = self.surface.set_swap_interval(&self.context, interval) {
            log::info!("the driver does not let vsync be set: {error}");
        }
    }

    pub fn present(&self) -> Result<()> {
        self.surface.swap_buffers(&self.context).map_err(unusable)
    }
}

fn raw_handle(window: &Window) -> Result<RawWindowHandle> {
    Ok(window.window_handle().map_err(unusable)?.as_raw())
}

fn preferred_api(_window: Option<RawWindowHandle>) -> DisplayApiPreference {
    #[cfg(windows)]
    return DisplayApiPreference::WglThenEgl(_window);
    #[cfg(target_os = "macos")]
    return DisplayApiPreference::Cgl;
    #[cfg(not(any(windows, target_os = "macos")))]
    DisplayApiPreference::EglThenGlx(Box::new(winit::platform::x11::register_xlib_error_hook))
}

/// Eight bits a channel, with no multisampling, which would blur the edges between tiles, and no
/// see-through window.
pub(super) fn plainest<C: GlConfig>(configs: impl Iterator<Item = C>) -> Option<C> {
    configs.min_by_key(|config| {
        let is_see_through = config.supports_transparency() == Some(true);
        (config.float_pixels(), config.alpha_size() != 8, config.num_samples(), is_see_through)
    })
}

/// An OpenGL 3.3 context, or else an OpenGL ES 3.0 one.
///
/// # Safety
/// `window` must outlive the context.
pub(super) unsafe fn create_context<D: GlDisplay>(
    display: &D,
    config: &D::Config,
    window: Option<RawWindowHandle>,
) -> Result<D::NotCurrentContext> {
    let create = |api| {
        let attributes = ContextAttributesBuilder::new().with_context_api(api).build(window);
        // SAFETY: the caller's promise.
        unsafe { display.create_context(config, &attributes) }
    };
    create(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .or_else(|_| create(ContextApi::Gles(Some(Version::new(3, 0)))))
        .map_err(unusable)
}
