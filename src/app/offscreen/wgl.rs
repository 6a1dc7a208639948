//! The context of a window that is never shown. The window is not winit's, which allows a program
//! one event loop, on one thread, where tests run many games on many.

use std::ffi::{CStr, c_void};
use std::io;
use std::num::{NonZeroIsize, NonZeroU32};
use std::ptr::null;
use std::sync::{Mutex, PoisonError};

use glutin::config::ConfigTemplateBuilder;
use glutin::context::{PossiblyCurrentContext, Robustness};
use glutin::display::{Display, DisplayApiPreference, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, WindowSurface};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CS_OWNDC, CreateWindowExW, DefWindowProcW, DestroyWindow, RegisterClassW, WNDCLASSW, WS_POPUP,
};
use windows_sys::w;
use winit::raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};

use crate::Result;
use crate::app::desktop::surface::{create_context, plainest};
use crate::geom::UVec2;
use crate::render::gl::unusable;

/// Fields drop in this order, so the window outlives what was made from it.
pub struct GlContext {
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    _window: HiddenWindow,
}

impl GlContext {
    pub fn new() -> Result<Self> {
        // Drivers are known to fail when two threads choose pixel formats at once.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let window = HiddenWindow::new().map_err(unusable)?;
        let handle = RawWindowHandle::Win32(window.0);
        let template = ConfigTemplateBuilder::new().compatible_with_native_window(handle);
        let attributes = SurfaceAttributesBuilder::<WindowSurface>::new();
        let attributes = attributes.build(handle, NonZeroU32::MIN, NonZeroU32::MIN);
        // SAFETY: the window is dropped after all that is made from its handle.
        unsafe {
            let api = DisplayApiPreference::WglThenEgl(Some(handle));
            let display =
                Display::new(WindowsDisplayHandle::new().into(), api).map_err(unusable)?;
            let config = plainest(display.find_configs(template.build()).map_err(unusable)?)?;
            let context = create_context(&display, &config, Some(handle), Robustness::NotRobust)?;
            let surface = display.create_window_surface(&config, &attributes).map_err(unusable)?;
            let context = context.make_current(&surface).map_err(unusable)?;
            Ok(Self { surface, context, _window: window })
        }
    }

    /// Returns whether there is a surface to draw on. The pixels of a hidden window are undefined.
    pub fn fit_surface(&mut self, _: UVec2) -> Result<bool> {
        Ok(false)
    }

    pub fn make_current(&self) -> Result<()> {
        if self.context.is_current() {
            return Ok(());
        }
        self.context.make_current(&self.surface).map_err(unusable)
    }

    pub fn function(&self, name: &CStr) -> *const c_void {
        self.context.display().get_proc_address(name)
    }
}

impl Drop for GlContext {
    fn drop(&mut self) {
        _ = self.context.make_not_current_in_place();
    }
}

struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> io::Result<Self> {
        let name = w!("ProsceniumOffscreen");
        // SAFETY: the name is a static string with its zero, and a class may be zero elsewhere.
        let (window, instance) = unsafe {
            let instance = GetModuleHandleW(null());
            let class = WNDCLASSW {
                style: CS_OWNDC,
                lpfnWndProc: Some(DefWindowProcW),
                hInstance: instance,
                lpszClassName: name,
                ..std::mem::zeroed()
            };
            // This fails from the second window on, when the class is there already.
            RegisterClassW(&class);
            (CreateWindowExW(0, name, name, WS_POPUP, 0, 0, 1, 1, 0, 0, instance, null()), instance)
        };
        let window = NonZeroIsize::new(window).ok_or_else(io::Error::last_os_error)?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(instance);
        Ok(Self(handle))
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: the window is ours, and this is the thread that made it.
        unsafe { DestroyWindow(self.0.hwnd.get()) };
    }
}
