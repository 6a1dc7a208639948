//! What goes into a frame, and the plain data that comes out for GL.

use std::rc::Rc;

use crate::assets::atlas::Page;
use crate::color::Color;
use crate::geom::{Affine2, Rect, UVec2};
use crate::paint::list::DisplayList;
use crate::scene::Stage;
use crate::time::Duration;

/// One screen to draw.
pub(crate) struct Shot<'a> {
    pub stage: &'a Stage,
    pub background: Color,
    pub time: Duration,
}

#[derive(PartialEq)]
pub(crate) enum Step {
    /// Clears a camera's texture, or else the window, and draws there from now on.
    Begin { target: Option<Rc<Page>>, size: UVec2, color: Color },
    /// Blends a colour over some device pixels.
    Fill { area: Rect, color: Color },
    /// Draws one of the frame's lists within some device pixels.
    List { index: usize, version: u64, area: Rect, to_pixels: Affine2 },
}

#[derive(Default)]
pub(crate) struct Frame {
    pub steps: Vec<Step>,
    /// One for each layer of each view. An index stays with its layer while that is shown.
    pub lists: Vec<DisplayList>,
}
