//! The page's canvas, as a window with a WebGL 2 context. In a browser it stands for `surface.rs`.

use web_sys::HtmlCanvasElement;
use web_sys::js_sys::Math;
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

use crate::game::host::Clipboard;
use crate::geom::{UVec2, uvec2, vec2};
use crate::render::gl::Gpu;
use crate::{Error, Result, page};

pub(super) struct GlWindow {
    pub gpu: Gpu,
    canvas: HtmlCanvasElement,
    pub window: Window,
}

impl GlWindow {
    /// The page's style sets the size.
    pub fn open(event_loop: &ActiveEventLoop, title: &str, _: UVec2) -> Result<Self> {
        let canvas = page::begin().map_err(page::thrown).map_err(Error::other)?;
        let attributes = Window::default_attributes().with_canvas(Some(canvas.clone()));
        let window = event_loop.create_window(attributes).map_err(Error::other)?;
        let opened = Self { gpu: Gpu::on_canvas(&canvas)?, canvas, window };
        opened.set_title(title);
        opened.resize();
        opened.window.request_redraw();
        Ok(opened)
    }

    /// A page cannot read the system's in the middle of a tick, so the game has its own.
    pub fn clipboard() -> Box<dyn Clipboard> {
        Box::new(None)
    }

    pub fn seed() -> u64 {
        Math::random().to_bits()
    }

    /// Its size in device pixels, and its scale factor.
    pub fn measure(&self) -> (UVec2, f32) {
        let (known, scale_factor) = (self.window.inner_size(), self.window.scale_factor() as f32);
        let styled = vec2(self.canvas.client_width() as f32, self.canvas.client_height() as f32);
        let (known, styled) = (uvec2(known.width, known.height), (styled * scale_factor).round());
        // winit's figure is exact, but is zero until the browser has reported it.
        let is_current = known.as_vec2().abs_diff_eq(styled, scale_factor + 1.0);
        (if is_current { known } else { styled.as_uvec2() }, scale_factor)
    }

    pub fn set_title(&self, title: &str) {
        page::set_title(title);
    }

    pub fn resize(&self) {
        let (size, _) = self.measure();
        self.canvas.set_width(size.x);
        self.canvas.set_height(size.y);
    }

    /// A browser always waits for the display.
    pub fn set_vsync(&self, _: bool) {}

    /// A browser shows what was drawn as soon as the game returns to it.
    pub fn present(&self) -> Result<()> {
        Ok(())
    }
}
