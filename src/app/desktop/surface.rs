//! A window's OpenGL context, which is made anew if the driver loses it.

use std::ffi::c_void;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Robustness, Version,
};
use glutin::display::{Display, DisplayApiPreference, GetGlDisplay};
use glutin::error::ErrorKind;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::GlWindow as _;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

use crate::Result;
use crate::render::gl::{Gpu, unusable};

/// How long a driver may take to come back after a reset.
const PATIENCE: Duration = Duration::from_secs(30);

/// Fields drop in this order, which keeps the window alive for all that was made from it.
pub struct GlWindow {
    /// The context, or when it was lost.
    live: Result<LiveContext, Instant>,
    surface: Surface<WindowSurface>,
    config: Config,
    waits_for_display: bool,
    pub window: Window,
}

/// Fields drop in this order, which keeps the context current for `gpu`.
struct LiveContext {
    gpu: Gpu,
    context: PossiblyCurrentContext,
    /// `glGetGraphicsResetStatus`, if the driver tells of resets.
    reset_status: Option<extern "system" fn() -> u32>,
}

impl GlWindow {
    pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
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
        let config = unsafe {
            let display = Display::new(native, preferred_api(early_handle)).map_err(unusable)?;
            plainest(display.find_configs(template.build()).map_err(unusable)?)?
        };
        let window = early
            .map_or_else(|| glutin_winit::finalize_window(event_loop, attributes, &config), Ok);
        let window = window.map_err(unusable)?;
        let attributes = window.build_surface_attributes(<_>::default()).map_err(unusable)?;
        // SAFETY: the window is dropped after the surface.
        let surface = unsafe { config.display().create_window_surface(&config, &attributes) };
        let surface = surface.map_err(unusable)?;
        let live = Ok(LiveContext::new(&config, &surface, &window)?);
        Ok(Self { live, surface, config, waits_for_display: true, window })
    }

    /// Makes a new context if the last was lost. Returns whether it did, and so all is to be drawn.
    pub fn recover(&mut self) -> Result<bool> {
        let has_reset = |live: &LiveContext| live.reset_status.is_some_and(|status| status() != 0);
        if self.live.as_ref().is_ok_and(has_reset) {
            self.lose();
        }
        let Err(lost_at) = self.live else { return Ok(false) };
        match LiveContext::new(&self.config, &self.surface, &self.window) {
            Ok(live) => self.live = Ok(live),
            Err(error) if lost_at.elapsed() > PATIENCE => return Err(error),
            Err(_) => return Ok(false),
        }
        self.resize();
        self.set_waits_for_display(self.waits_for_display);
        Ok(true)
    }

    fn lose(&mut self) {
        log::warn!("the graphics driver was reset");
        self.live = Err(Instant::now());
    }

    /// `None` while the context is lost.
    pub fn gpu(&mut self) -> Option<&mut Gpu> {
        self.live.as_mut().ok().map(|live| &mut live.gpu)
    }

    pub fn resize(&self) {
        if let Ok(live) = &self.live {
            self.window.resize_surface(&self.surface, &live.context);
        }
    }

    pub fn set_waits_for_display(&mut self, waits: bool) {
        self.waits_for_display = waits;
        let interval =
            if waits { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        if let Ok(live) = &self.live
            && let Err(error) = self.surface.set_swap_interval(&live.context, interval)
        {
            log::info!("the driver does not let vsync be set: {error}");
        }
    }

    pub fn present(&mut self) -> Result<()> {
        let Ok(live) = &self.live else { return Ok(()) };
        match self.surface.swap_buffers(&live.context) {
            Err(error) if error.error_kind() == ErrorKind::ContextLost => self.lose(),
            outcome => outcome.map_err(unusable)?,
        }
        Ok(())
    }
}

impl LiveContext {
    fn new(config: &Config, surface: &Surface<WindowSurface>, window: &Window) -> Result<Self> {
        let display = config.display();
        let handle = Some(raw_handle(window)?);
        // SAFETY: the window is dropped after the context.
        let create = |robustness| unsafe { create_context(&display, config, handle, robustness) };
        // Only a robust context tells of a reset, and not every driver has one.
        let robust = create(Robustness::RobustLoseContextOnReset);
        let is_robust = robust.is_ok();
        let context = robust.or_else(|_| create(Robustness::NotRobust))?;
        let context = context.make_current(surface).map_err(unusable)?;
        let status = display.get_proc_address(match context.context_api() {
            ContextApi::Gles(_) => c"glGetGraphicsResetStatusEXT",
            ContextApi::OpenGl(_) => c"glGetGraphicsResetStatusARB",
        });
        // SAFETY: this is the only context that its thread has. A robust one has the extension whose
        // function this is, and a null pointer becomes `None`.
        unsafe {
            let gpu = Gpu::new(|name| display.get_proc_address(name))?;
            let status =
                std::mem::transmute::<*const c_void, Option<extern "system" fn() -> u32>>(status);
            Ok(Self { gpu, context, reset_status: status.filter(|_| is_robust) })
        }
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
pub fn plainest<C: GlConfig>(configs: impl Iterator<Item = C>) -> Result<C> {
    let plainest = configs.min_by_key(|config| {
        let is_see_through = config.supports_transparency() == Some(true);
        (config.float_pixels(), config.alpha_size() != 8, config.num_samples(), is_see_through)
    });
    plainest.ok_or_else(|| unusable("no format has a stencil buffer"))
}

/// An OpenGL 3.3 context, or else an OpenGL ES 3.0 one.
///
/// # Safety
/// `window` must outlive the context.
pub unsafe fn create_context<D: GlDisplay>(
    display: &D,
    config: &D::Config,
    window: Option<RawWindowHandle>,
    robustness: Robustness,
) -> Result<D::NotCurrentContext> {
    let create = |api| {
        let attributes = ContextAttributesBuilder::new().with_robustness(robustness);
        // SAFETY: the caller's promise.
        unsafe { display.create_context(config, &attributes.with_context_api(api).build(window)) }
    };
    create(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .or_else(|_| create(ContextApi::Gles(Some(Version::new(3, 0)))))
        .map_err(unusable)
}
