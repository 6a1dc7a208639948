use std::rc::Rc;

use crate::error::{Result, invalid};
use crate::time::Duration;

/// When each frame of a clip or a doll's action is shown.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timing {
    pub durations: Vec<Duration>,
    pub ping_pong: bool,
    /// `None` for ever. Each way of a ping-pong is one pass.
    pub passes: Option<u32>,
    pub events: Vec<(usize, Rc<str>)>,
}

impl Timing {
    /// The frame shown after `step` changes of frame, or `None` once it is over.
    #[inline]
    pub fn frame_at(&self, step: u64) -> Option<usize> {
        let count = self.durations.len() as u64;
        let last = count.checked_sub(1)?;
        // A ping-pong does not show the frame at each turn twice.
        let bounces = self.ping_pong && last > 0;
        let steps =
            |passes: u32| u64::from(passes) * (count - u64::from(bounces)) + u64::from(bounces);
        let frame = if bounces { last - last.abs_diff(step % (2 * last)) } else { step % count };
        self.passes.is_none_or(|passes| step < steps(passes)).then_some(frame as usize)
    }

    pub(super) fn check(&self) -> Result<()> {
        let count = self.durations.len();
        if count == 0 {
            return Err(invalid!("it has no frames"));
        }
        if let Some(frame) = self.durations.iter().position(|time| *time < Duration::from_millis(1))
        {
            return Err(invalid!("frame {frame} must last at least a millisecond"));
        }
        match self.events.iter().find(|(frame, _)| *frame >= count) {
            Some((frame, name)) => {
                Err(invalid!("the event `{name}` is on frame {frame} of 0 to {}", count - 1))
            }
            None => Ok(()),
        }
    }
}

/// A run of a sheet's frames, and how it plays. It loops unless told otherwise.
///
/// ```
/// use proscenium::anim::Clip;
/// use proscenium::prelude::*;
///
/// let walk = Clip::new(0..4, secs(0.15));
/// let swing = Clip::new(4..7, secs(0.08)).times(1).event(2, "hit");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Clip {
    pub(super) frames: Vec<usize>,
    pub(super) timing: Rc<Timing>,
}

impl Clip {
    /// Frames of a sheet, by index, each shown for the same time.
    pub fn new(frames: impl IntoIterator<Item = usize>, frame_time: Duration) -> Self {
        Self::timed(frames.into_iter().map(|frame| (frame, frame_time)))
    }

    /// Frames of a sheet, by index, each with its own time.
    pub fn timed(frames: impl IntoIterator<Item = (usize, Duration)>) -> Self {
        let (frames, durations) = frames.into_iter().unzip();
        let timing = Timing { durations, ping_pong: false, passes: None, events: Vec::new() };
        Self { frames, timing: Rc::new(timing) }
    }

    /// Plays this many times, at least once, and stops on its last frame.
    /// Each way of a ping-pong counts as one time.
    pub fn times(mut self, times: u32) -> Self {
        Rc::make_mut(&mut self.timing).passes = Some(times.max(1));
        self
    }

    /// Plays forwards, then backwards.
    pub fn ping_pong(mut self) -> Self {
        Rc::make_mut(&mut self.timing).ping_pong = true;
        self
    }

    /// Sends a [`FrameEvent`](crate::game::FrameEvent) each time that a frame of the clip comes up.
    pub fn event(mut self, frame: usize, name: &str) -> Self {
        Rc::make_mut(&mut self.timing).events.push((frame, name.into()));
        self
    }

    /// Its frames, as indices into the sheet.
    pub fn frames(&self) -> &[usize] {
        &self.frames
    }

    /// How long each frame is shown.
    pub fn durations(&self) -> &[Duration] {
        &self.timing.durations
    }
}
