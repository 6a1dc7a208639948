//! The leaves of a tween that change something.

use super::motion::Span;
use super::property::Reach;
use super::{Property, jump};
use crate::Result;
use crate::anim::{Lerp, Track};
use crate::game::Context;
use crate::time::Duration;

pub(super) trait Change {
    fn reach(&self) -> Reach;

    fn apply(&mut self, cx: &mut Context, progress: f32) -> Result<()>;

    /// Whether it may start elsewhere than its property is, and can be applied once more to find out.
    fn may_start_with_a_jump(&self) -> bool {
        false
    }

    /// If it is a move or a fade, and has begun.
    fn span(&self) -> Option<Span> {
        None
    }
}

/// From whatever a property is when its turn first comes.
pub(super) struct Towards<T, F> {
    pub property: Property<T>,
    /// Works the end out from the start.
    pub end: F,
    pub ends: Option<(T, T)>,
}

impl<T: Lerp, F: Fn(T) -> T> Change for Towards<T, F> {
    fn reach(&self) -> Reach {
        self.property.reach
    }

    fn apply(&mut self, cx: &mut Context, progress: f32) -> Result<()> {
        let (start, end) = match &self.ends {
            Some(ends) => ends,
            None => {
                let start = self.property.get(cx)?;
                self.ends.insert((start.clone(), (self.end)(start)))
            }
        };
        self.property.set(cx, start.mix(end, progress))
    }

    fn may_start_with_a_jump(&self) -> bool {
        self.ends.is_some()
    }

    fn span(&self) -> Option<Span> {
        let (start, end) = self.ends.clone()?;
        Some(self.property.span?(start, end))
    }
}

pub(super) struct AlongTrack<T> {
    pub property: Property<T>,
    pub track: Track<T>,
    /// The time on the track that it last showed.
    pub shown: Option<Duration>,
}

impl<T: Lerp> Change for AlongTrack<T> {
    fn reach(&self) -> Reach {
        self.property.reach
    }

    fn apply(&mut self, cx: &mut Context, progress: f32) -> Result<()> {
        let duration = self.track.duration();
        let time = crate::secs(duration.as_secs_f64() * f64::from(progress));
        let time = if progress == 1.0 { duration } else { time };
        let before = self.shown.replace(time).unwrap_or(time);
        let set = |cx: &mut Context| self.property.set(cx, self.track.sample(time));
        if self.track.jumps_between(before, time) {
            jump::at_once(cx, self.reach(), set)
        } else {
            set(cx)
        }
    }

    fn may_start_with_a_jump(&self) -> bool {
        true
    }
}

/// Hands each value to the game's code.
pub(super) struct Reported<T, F> {
    pub start: T,
    pub end: T,
    pub changed: F,
}

impl<T: Lerp, F: FnMut(&mut Context, T) -> Result<()>> Change for Reported<T, F> {
    fn reach(&self) -> Reach {
        Reach::Anything
    }

    fn apply(&mut self, cx: &mut Context, progress: f32) -> Result<()> {
        (self.changed)(cx, self.start.mix(&self.end, progress))
    }
}
