//! What goes into a frame, and the plain data that comes out for GL.

use std::rc::Rc;

use super::list::{DisplayList, GroupComposite};
use super::view::ViewLayer;
use crate::assets::atlas::Page;
use crate::color::Color;
use crate::geom::{Affine2, Rect, UVec2, Vec2};
use crate::paint::Stencil;
use crate::scene::{Layer, Stage, ViewId};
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
pub(crate) struct ScreenToDraw<'a> {
    pub stage: &'a Stage,
    pub background: Color,
    pub overlay_color: Color,
    pub time: Duration,
}

#[derive(PartialEq)]
pub(crate) enum FrameStep {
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
        /// The list's id and version, and its materials' revisions, by which two frames are compared.
        version: [u64; 3],
        /// Zero, unless a material reads it.
        time: f32,
        area: Rect,
        to_pixels: Affine2,
    },
    /// Draws the normals of the lists since this earlier step, for the lights that follow.
    Normals {
        since: usize,
    },
    /// Draws apart from here until the matching `EndGroup`, over a colour.
    BeginGroup {
        area: Rect,
        color: Color,
    },
    EndGroup(GroupComposite),
    /// Fills some device pixels with a texture of up to twice their size, averaged by area.
    Shrink {
        source: Rc<Page>,
        area: Rect,
    },
    /// Lays what is left of an earlier frame over this one.
    Transition {
        old: Rc<CapturedFrame>,
        area: Rect,
        style: Transition,
        progress: f32,
    },
}

#[derive(Default)]
pub(crate) struct Frame {
    pub steps: Vec<FrameStep>,
    /// One for each layer of each view, and for each camera's stencil. A list keeps its place for as
    /// long as it is shown.
    pub(super) lists: Vec<Option<KeptList>>,
}

/// A list, with what it takes to keep it up to date.
pub(super) struct KeptList {
    /// One with no layer is the camera's stencil.
    pub owner: (ViewId, Option<Layer>),
    pub content: ListContent,
    pub is_in_use: bool,
}

pub(super) enum ListContent {
    Layer(Box<ViewLayer>),
    Stencil(Stencil, Box<DisplayList>),
}

impl KeptList {
    pub fn list(&self) -> &DisplayList {
        match &self.content {
            ListContent::Layer(layer) => &layer.cache.list,
            ListContent::Stencil(_, list) => list,
        }
    }
}

/// An earlier frame, and the texture that it is drawn into once.
pub(crate) struct CapturedFrame {
    pub frame: Frame,
    pub page: Rc<Page>,
}

impl PartialEq for CapturedFrame {
    fn eq(&self, other: &Self) -> bool {
        self.page == other.page
    }
}
