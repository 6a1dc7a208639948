//! The page's canvas, as a window with a WebGL 2 context. `desktop.rs` has the same interface.

use web_sys::HtmlCanvasElement;
use web_sys::js_sys::Math;
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

use super::translate::KEY_CODES;
use crate::assets::Pixels;
use crate::game::host::Clipboard;
use crate::geom::{Rect, UVec2, uvec2, vec2};
use crate::input::{InputEvent, KeyLabels};
use crate::render::gl::Gpu;
use crate::{Error, Result, page};

pub(super) struct NativeWindow {
    /// With how often the context had been lost before it was made.
    gpu: Option<(Gpu, u32)>,
    canvas: HtmlCanvasElement,
    window: Window,
}

impl NativeWindow {
    /// The page's style sets the size.
    pub fn open(event_loop: &ActiveEventLoop, title: &str, _: UVec2) -> Result<Self> {
        let canvas = page::begin().map_err(page::thrown).map_err(Error::other)?;
        let attributes = Window::default_attributes().with_canvas(Some(canvas.clone()));
        let window = event_loop.create_window(attributes).map_err(Error::other)?;
        let gpu = Some((Gpu::on_canvas(&canvas)?, page::context_losses()));
        let opened = Self { gpu, canvas, window };
        opened.set_title(title);
        opened.resize();
        opened.window.request_redraw();
        Ok(opened)
    }

    pub fn clipboard() -> Box<dyn Clipboard> {
        Box::new(PageClipboard)
    }

    pub fn seed() -> u64 {
        Math::random().to_bits()
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    pub fn is_wayland(&self) -> bool {
        false
    }

    /// Its size in device pixels, and its scale factor.
    pub fn measure(&self) -> (UVec2, f32) {
        let scale_factor = self.window.scale_factor() as f32;
        let styled = vec2(self.canvas.client_width() as f32, self.canvas.client_height() as f32);
        let styled = (styled * scale_factor).round();
        let known = uvec2(self.window.inner_size().width, self.window.inner_size().height);
        // winit's figure is exact, but is zero until the browser has reported it.
        let is_current = known.as_vec2().abs_diff_eq(styled, scale_factor + 1.0);
        (if is_current { known } else { styled.as_uvec2() }, scale_factor)
    }

    /// `None` while the context is lost.
    pub fn gpu(&mut self) -> Option<&mut Gpu> {
        self.gpu
            .take_if(|(_, losses)| page::is_context_lost() || *losses != page::context_losses());
        self.gpu.as_mut().map(|(gpu, _)| gpu)
    }

    /// Returns whether there is a new context, in place of one that was lost.
    pub fn recover(&mut self) -> Result<bool> {
        if self.gpu().is_some() || page::is_context_lost() {
            return Ok(false);
        }
        match Gpu::on_canvas(&self.canvas) {
            Ok(gpu) => self.gpu = Some((gpu, page::context_losses())),
            Err(_) if page::is_context_lost() => {}
            Err(error) => return Err(error),
        }
        Ok(self.gpu.is_some())
    }

    pub fn resize(&self) {
        let (size, _) = self.measure();
        self.canvas.set_width(size.x);
        self.canvas.set_height(size.y);
    }

    /// A browser shows what was drawn as soon as the game returns to it.
    pub fn present(&mut self) -> Result<()> {
        Ok(())
    }

    /// A browser always waits for the display.
    pub fn set_vsync(&mut self, _: bool) {}

    pub fn set_title(&self, title: &str) {
        page::set_title(title);
    }

    pub fn set_icon(&self, icon: &Pixels) -> Result<()> {
        page::set_icon(&icon.to_png()?);
        Ok(())
    }

    pub fn is_fullscreen(&self) -> bool {
        page::is_fullscreen()
    }

    pub fn set_fullscreen(&self, fullscreen: bool) {
        page::set_fullscreen(fullscreen);
    }

    /// Turns the input method and a phone's keyboard on, beside a caret in device pixels, or off.
    pub fn set_caret(&self, caret: Option<Rect>, _: bool) {
        match caret {
            Some(caret) => page::start_typing(caret.min.x, caret.min.y, caret.size().y),
            None => page::stop_typing(),
        }
    }

    /// Learns the keyboard's layout, from the browsers that tell it.
    pub fn read_layout(&self, labels: &mut KeyLabels) {
        for &(key, code) in KEY_CODES {
            let typed = page::key_label(&format!("{code:?}"));
            if let Some(typed) = typed.and_then(|text| text.parse().ok()) {
                labels.learn(key, typed);
            }
        }
    }

    pub fn pick_file(&mut self, extensions: &[String]) {
        let accepted: Vec<_> = extensions.iter().map(|extension| format!(".{extension}")).collect();
        page::pick_file(&accepted.join(","));
    }

    /// Input that does not come through winit.
    pub fn next_input(&mut self) -> Option<InputEvent> {
        let event = serde_json::from_str(&page::next_input()?);
        event.inspect_err(|error| log::error!("the page sent unknown input: {error}")).ok()
    }
}

/// A page may read the system's clipboard only as the player pastes, so it keeps that text.
struct PageClipboard;

impl Clipboard for PageClipboard {
    fn get(&mut self) -> Option<String> {
        Some(page::clipboard())
    }

    fn set(&mut self, text: String) {
        page::copy(&text);
    }
}
