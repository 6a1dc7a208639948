//! A CGL context, which needs no window at all. glutin's own goes through the main thread to become
//! current, and would wait for ever in a test.

use std::ffi::{CStr, c_void};
use std::ptr::null_mut;

use cgl::{CGLContextObj, CGLError, kCGLNoError, kCGLPFAOpenGLProfile};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use winit::raw_window_handle::AppKitDisplayHandle;

use crate::Result;
use crate::geom::UVec2;
use crate::render::gl::unusable;

/// `kCGLOGLPVersion_3_2_Core`, which gives the newest core profile that the machine has.
const CORE_PROFILE: i32 = 0x3200;

pub struct GlContext {
    context: CGLContextObj,
    /// Only for finding functions.
    display: Display,
}

impl GlContext {
    pub fn new() -> Result<Self> {
        let attributes = [kCGLPFAOpenGLProfile, CORE_PROFILE, 0];
        let mut format = null_mut();
        let mut count = 0;
        let mut context = null_mut();
        // SAFETY: the display's handle holds nothing, the attributes end with their zero, and CGL
        // refuses a null format with an error.
        unsafe {
            let display =
                Display::new(AppKitDisplayHandle::new().into(), DisplayApiPreference::Cgl);
            let display = display.map_err(unusable)?;
            check(cgl::CGLChoosePixelFormat(attributes.as_ptr(), &mut format, &mut count))?;
            let made = cgl::CGLCreateContext(format, null_mut(), &mut context);
            cgl::CGLDestroyPixelFormat(format);
            check(made).map(|()| Self { context, display })
        }
    }

    /// Returns whether there is a surface to draw on. There is none.
    pub fn fit_surface(&mut self, _: UVec2) -> Result<bool> {
        Ok(false)
    }

    pub fn make_current(&self) -> Result<()> {
        // SAFETY: the context lives as long as `self`, which cannot leave its thread.
        check(unsafe { cgl::CGLSetCurrentContext(self.context) })
    }

    pub fn function(&self, name: &CStr) -> *const c_void {
        self.display.get_proc_address(name)
    }
}

impl Drop for GlContext {
    fn drop(&mut self) {
        // SAFETY: it is not used again, and is no longer current.
        unsafe {
            cgl::CGLSetCurrentContext(null_mut());
            cgl::CGLDestroyContext(self.context);
        }
    }
}

fn check(code: CGLError) -> Result<()> {
    if code == kCGLNoError { Ok(()) } else { Err(unusable(format!("CGL's error {code}"))) }
}
