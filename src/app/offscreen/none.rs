//! A browser has no context but its canvas's.

pub enum GlContext {}

impl GlContext {
    pub fn fit_surface(&mut self, _: crate::geom::UVec2) -> crate::Result<bool> {
        match *self {}
    }

    pub fn make_current(&self) -> crate::Result<()> {
        match *self {}
    }
}
