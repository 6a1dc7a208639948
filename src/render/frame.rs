//! What goes into a frame, and the plain data that comes out for GL.

use std::rc::Rc;

use crate::assets::atlas::Page;
use crate::color::Color;
use crate::geom::{Affine2, Rect, UVec2, Vec2};
use crate::paint::list::{DisplayList, Finish};
use crate::scene::Stage;
use crate::time::Duration;

/// How an old picture gives way to a new. See [`Context::transition`](crate::game::Context::transition).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Transition {
    /// One fades into the other.
    CrossFade,
    /// The old fades to a colour, and that to the new.
    Through(Color),
    /// An edge sweeps across in a direction.
    Wipe(Vec2),
    /// A circle opens from a point, given as fractions of the screen.
    Iris(Vec2),
    /// Small squares change in a random order.
    Dissolve,
}

/// One screen to draw.
pub(crate) struct Shot<'a> {
    pub stage: &'a Stage,
    pub background: Color,
    pub veil: Color,
    pub time: Duration,
}

#[derive(PartialEq)]
pub(crate) enum Step {
    /// Clears a camera's texture, or else the window, and draws there from now on.
    Begin {
        target: Option<Rc<Page>>,
        size: UVec2,
        color: Color,
    },
    /// Blends a colour over some device pixels.
    Fill {
        area: Rect,
        color: Color,
    },
    /// Draws one of the frame's lists within some device pixels.
    List {
        index: usize,
        version: u64,
        area: Rect,
        to_pixels: Affine2,
    },
    /// Draws apart from here until the matching `Close`, over a colour.
    Open {
        area: Rect,
        color: Color,
    },
    Close(Finish),
    /// Fills some device pixels with a texture of up to twice their size, averaged by area.
    Shrink {
        source: Rc<Page>,
        area: Rect,
    },
    /// Lays what is left of an earlier frame over this one.
    Transition {
        old: Rc<Still>,
        area: Rect,
        style: Transition,
        progress: f32,
    },
}

#[derive(Default)]
pub(crate) struct Frame {
    pub steps: Vec<Step>,
    /// One for each layer of each view. An index stays with its layer while that is shown.
    pub lists: Vec<DisplayList>,
}

/// An earlier frame, and the texture that it is drawn into once.
pub(crate) struct Still {
    pub frame: Frame,
    pub page: Rc<Page>,
}

impl PartialEq for Still {
    fn eq(&self, other: &Self) -> bool {
        self.page == other.page
    }
}
