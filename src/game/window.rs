//! What a game asks of its window, and what it learns from it.

use serde::{Deserialize, Serialize};

use super::{Context, Script, Task};
use crate::assets::{Image, Pixels};
use crate::error::{Result, invalid};
use crate::geom::{Rect, UVec2, uvec2};
use crate::input::PickedFile;
use crate::scene::Scaling;

/// What the mouse looks like over the window. See [`Context::set_cursor`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Cursor {
    /// The system's own.
    #[default]
    Arrow,
    /// Nothing. Pointer events still come.
    Hidden,
    /// An image, enlarged with the screen by a whole factor. Systems show at most 128 px a side.
    Image {
        /// Its picture.
        image: Image,
        /// The pixel of it that points.
        hotspot: UVec2,
    },
}

/// The window as the game wants it. A host follows this after each tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WindowState {
    pub title: String,
    pub mode: WindowMode,
    pub vsync: bool,
    pub frame_cap: Option<u32>,
    pub cursor: Cursor,
    pub icon: Option<Image>,
    /// Where the caret of a focused text field is, in screen units, for the input method.
    pub caret: Option<Rect>,
}

/// The part of a window's state that is the player's to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WindowMode {
    pub fullscreen: bool,
    /// In logical pixels, and of the plain window even while it is fullscreen or maximised.
    pub size: UVec2,
    pub scaling: Scaling,
}

/// How a [`WindowMode`] differs from the app's. Storing no more lets a new default reach players.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct WindowPreferences {
    fullscreen: Option<bool>,
    size: Option<UVec2>,
    scaling: Option<Scaling>,
}

impl WindowPreferences {
    pub fn between(usual: WindowMode, chosen: WindowMode) -> Self {
        Self {
            fullscreen: Some(chosen.fullscreen).filter(|&it| it != usual.fullscreen),
            size: Some(chosen.size).filter(|&it| it != usual.size),
            scaling: Some(chosen.scaling).filter(|&it| it != usual.scaling),
        }
    }

    pub fn apply(&self, mode: &mut WindowMode) {
        mode.fullscreen = self.fullscreen.unwrap_or(mode.fullscreen);
        mode.size = self.size.filter(|&size| check_size(size).is_ok()).unwrap_or(mode.size);
        mode.scaling = self.scaling.unwrap_or(mode.scaling);
    }
}

pub(crate) fn check_size(size: UVec2) -> Result<()> {
    if size.min_element() == 0 || size.max_element() > Pixels::MAX_SIDE {
        return Err(invalid!("the app is {}x{}; each side must be 1 to 16384", size.x, size.y));
    }
    Ok(())
}

/// The window. It follows these at the end of the tick.
impl Context {
    /// Sets the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.window.title = title.into();
    }

    /// Whether the game fills the display, or has just asked to. If the system refuses, or leaves
    /// fullscreen by itself, this follows within a second.
    pub fn is_fullscreen(&self) -> bool {
        self.window.mode.fullscreen
    }

    /// Fills the display, or goes back to a window. A browser agrees only just after a key or tap,
    /// and an iPhone never.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.window.mode.fullscreen = fullscreen;
    }

    /// The size that the game or the player last gave the window, in logical pixels. Fullscreen
    /// does not change it. To lay a screen out, use [`Stage::size`](crate::scene::Stage::size).
    pub fn window_size(&self) -> UVec2 {
        self.window.mode.size
    }

    /// Resizes the window, in logical pixels, and [fits](crate::App::window_size) it to the
    /// display. In a browser the page decides.
    pub fn set_window_size(&mut self, width: u32, height: u32) -> Result<()> {
        let size = uvec2(width, height);
        check_size(size)?;
        self.window.mode.size = size;
        Ok(())
    }

    /// How the screen is fitted into the window.
    pub fn scaling(&self) -> Scaling {
        self.window.mode.scaling
    }

    /// Changes how the screen is fitted into the window.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.window.mode.scaling = scaling;
    }

    /// Sets whether frames wait for the display's refresh.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.window.vsync = vsync;
    }

    /// Draws at most this many frames a second, to spare a battery. `None` or 0 lifts the cap.
    /// The game ticks as often as before.
    pub fn set_frame_cap(&mut self, frames: impl Into<Option<u32>>) {
        self.window.frame_cap = frames.into().filter(|&frames| frames > 0);
    }

    /// Sets what the mouse looks like over the window.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.window.cursor = cursor;
    }

    /// Asks the player for a file, in the system's or the browser's own dialog, while the game runs
    /// on. `extensions` are as in `["save", "route"]`, or empty for any. The task gives `None` if
    /// they choose nothing, and is cancelled if this is called again.
    ///
    /// A browser agrees only just after a key or tap. A test answers with
    /// [`InputEvent::FilePicked`](crate::input::InputEvent::FilePicked).
    #[track_caller]
    pub fn pick_file(&mut self, extensions: &[&str]) -> Task<Option<PickedFile>> {
        let promise = self.promise();
        let task = promise.task();
        let extensions = extensions.iter().map(|it| it.trim_start_matches('.').to_owned());
        self.file_request = Some(extensions.collect());
        self.file_promise = Some(promise);
        task
    }
}

impl Script {
    /// See [`Context::pick_file`].
    #[track_caller]
    pub fn pick_file(&self, extensions: &[&str]) -> Task<Option<PickedFile>> {
        self.context().pick_file(extensions)
    }
}
