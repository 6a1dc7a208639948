//! What a game asks of whatever runs it. A window follows these; a test can read them.

use std::cell::RefCell;
use std::rc::Rc;

use crate::Result;
use crate::assets::Pixels;
use crate::audio::Audio;
use crate::geom::UVec2;
use crate::input::KeyLabels;
use crate::render::Frame;
use crate::time::Duration;

/// What outlasts a game that is restarted.
pub(crate) struct Host {
    pub clipboard: Box<dyn Clipboard>,
    pub graphics: Option<Rc<RefCell<dyn Graphics>>>,
    /// For a game that names none.
    pub seed: u64,
    pub key_labels: KeyLabels,
    pub audio: Audio,
    /// How long the work of the last frame took.
    pub frame_time: Duration,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            clipboard: Box::new(None),
            graphics: None,
            seed: 0,
            key_labels: KeyLabels::default(),
            audio: Audio::default(),
            frame_time: Duration::ZERO,
        }
    }
}

/// The few things that a game may ask of OpenGL in the middle of a tick.
pub(crate) trait Graphics {
    /// Draws a frame without showing it.
    fn capture(&mut self, frame: &Frame, size: UVec2) -> Result<Pixels>;

    /// Compiles a game's shader, and returns whether that may read the time.
    fn compile(&mut self, source: &Rc<str>) -> Result<bool>;
}

pub(crate) trait Clipboard {
    fn get(&mut self) -> Option<String>;
    fn set(&mut self, text: String);
}

/// With no window, the clipboard is the game's own.
impl Clipboard for Option<String> {
    fn get(&mut self) -> Option<String> {
        self.clone()
    }

    fn set(&mut self, text: String) {
        *self = Some(text);
    }
}
