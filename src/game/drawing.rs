//! Hands the screens to the renderer.

use super::Context;
use crate::assets::Pixels;
use crate::error::{Error, Result};
use crate::geom::{Rect, UVec2};
use crate::render::{Renderer, ScreenToDraw};

/// Drawing.
impl Context {
    /// The renderer.
    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    /// The renderer, to change how kinds are drawn.
    pub fn renderer_mut(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// Draws the screen as it is now, in device pixels: for the thumbnail of a save, say.
    pub fn screenshot(&mut self) -> Result<Pixels> {
        self.capture(1.0)?.cropped(self.viewport.pixels_of(Rect::EVERYTHING))
    }

    /// Draws the whole window, `progress` of the way through the tick.
    pub(crate) fn capture(&mut self, progress: f32) -> Result<Pixels> {
        let graphics = self.host.graphics.clone().ok_or(Error::Cancelled)?;
        if graphics.borrow().draws() {
            self.prepare_frame(progress);
            self.renderer.is_unshown = true;
        }
        graphics.borrow_mut().capture(&self.renderer.frame, self.viewport.window.max(UVec2::ONE))
    }

    /// Builds the frame, and returns whether it differs from the last one shown.
    pub(crate) fn prepare_frame(&mut self, progress: f32) -> bool {
        let Self { screens, renderer, viewport, .. } = self;
        let lowest = screens.iter().rposition(|screen| screen.background.a >= 1.0).unwrap_or(0);
        let shown = screens[lowest..].iter();
        let shown = shown.map(|it| ScreenToDraw {
            stage: &it.stage,
            background: it.background,
            overlay_color: it.overlay_color,
            time: it.time,
        });
        renderer.prepare(shown, *viewport, progress)
    }
}
