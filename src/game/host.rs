//! What a game asks of whatever runs it. A window follows these; a test can read them.

use std::cell::RefCell;
use std::rc::Rc;

use super::Rumble;
use crate::Result;
use crate::assets::Pixels;
use crate::audio::Audio;
use crate::geom::UVec2;
use crate::input::KeyLabels;
use crate::paint::ShaderUse;
use crate::render::Frame;
use crate::time::Duration;

/// What outlasts a game that is restarted.
pub(crate) struct Host {
    pub clipboard: Box<dyn Clipboard>,
    pub graphics: Option<Rc<RefCell<dyn Graphics>>>,
    /// For a game that names none.
    pub seed: u64,
    pub key_labels: KeyLabels,
    /// The system's, best first. With no window there are none, so that tests repeat.
    pub languages: Vec<String>,
    pub audio: Audio,
    pub frame_times: FrameTimes,
    /// Those that no pad has been told of yet.
    pub rumbles: Vec<Rumble>,
    /// With no window, background loading takes a tick for each file, so that tests repeat.
    pub loads_in_real_time: bool,
    /// Whether text fields know word keys and double clicks. They do not while a recording by 0.1.0 plays.
    pub edits_by_word: bool,
}

/// How long each phase of the last drawn frame took.
#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) struct FrameTimes {
    /// Input and ticks: the game's code, scripts, tweens and layout.
    pub update: Duration,
    /// Placing, culling, painting and sorting what changed.
    pub prepare: Duration,
    /// Uploading, and telling OpenGL what to draw.
    pub draw: Duration,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            clipboard: Box::new(None),
            graphics: None,
            seed: 0,
            key_labels: KeyLabels::default(),
            languages: Vec::new(),
            audio: Audio::default(),
            frame_times: FrameTimes::default(),
            rumbles: Vec::new(),
            loads_in_real_time: false,
            edits_by_word: true,
        }
    }
}

/// The few things that a game may ask of OpenGL in the middle of a tick.
pub(crate) trait Graphics {
    /// Whether [`Self::capture`] looks at its frame. If not, none need be built.
    fn draws(&self) -> bool {
        true
    }

    /// Draws a frame without showing it.
    fn capture(&mut self, frame: &Frame, size: UVec2) -> Result<Pixels>;

    /// Compiles a game's shader, and returns whether that may read the time.
    fn compile(&mut self, source: &Rc<str>, purpose: ShaderUse) -> Result<bool>;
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
