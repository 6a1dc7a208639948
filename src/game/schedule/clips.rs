//! Clips that are advanced from a dense table.
//!
//! A frame with no event runs none of the game's code. So showing it needs neither the clip's task
//! nor its process, which are left behind until anything else happens to it. Each change to a task is
//! read before the next turn, and takes its clip out of here or leaves it as plain as it was.

use super::{Nanos, Schedule, nanos};
use crate::anim::{AnimatedSprite, Doll, Playable};
use crate::scene::frames::FrameChange;
use crate::scene::{EntityId, Stage};
use crate::time::Duration;

/// A clip that is playing, has no events, and is owned by the entity that it plays on.
#[derive(Clone, Copy)]
pub(in crate::game) struct PlainClip {
    pub entity: EntityId,
    /// How many frames have been shown.
    pub shown: u64,
}

impl PlainClip {
    /// Shows the frame that is due at `now`, and returns when that ends. `None`, with the frame as it
    /// was, if there is more to do than that.
    #[inline]
    fn advance(&mut self, stage: &mut Stage, deadline: Nanos, now: Nanos) -> Option<Nanos> {
        if deadline > now {
            return None;
        }
        let mut next_deadline = None;
        stage.scene_mut(self.entity).ok()?.change_frame(self.entity, |entity| {
            // Each kind gets code of its own, short enough for the processor to overlap several clips.
            let (change, end) = match entity.kind_mut::<AnimatedSprite>() {
                Some(sprite) => self.show(sprite, deadline, now)?,
                None => self.show(entity.kind_mut::<Doll>()?, deadline, now)?,
            };
            next_deadline = Some(end);
            Some(change)
        });
        next_deadline
    }

    #[inline]
    fn show(
        &mut self,
        kind: &mut impl Playable,
        deadline: Nanos,
        now: Nanos,
    ) -> Option<(FrameChange, Nanos)> {
        let timing = kind.timing().filter(|timing| timing.events.is_empty())?;
        let mut shown = self.shown;
        let mut end = deadline;
        loop {
            let frame = timing.frame_at(shown)?;
            shown += 1;
            end = end.checked_add(nanos(timing.durations[frame]))?;
            if end > now {
                self.shown = shown;
                return Some((kind.set_frame(frame), end));
            }
        }
    }
}

impl Schedule {
    pub(super) fn note_plain_clip(&mut self, index: usize, clip: PlainClip) {
        if self.plain_clips.len() <= index {
            self.plain_clips.resize(index + 1, None);
        }
        self.plain_clips[index] = Some(clip);
    }

    /// When a plain clip's frame ends. `None` for any other activity.
    pub(super) fn end_of_frame(&self, index: usize) -> Option<Nanos> {
        self.plain_clips.get(index)?.map(|_| self.deadlines.time_of(index))
    }

    /// Hands a plain clip back to its process. Call this before that is run or asked.
    pub(super) fn settle_clip(&mut self, index: usize) {
        let Some(clip) = self.plain_clips.get_mut(index).and_then(Option::take) else { return };
        if let Some(activity) = &mut self.activities[index]
            && let Some(process) = &mut activity.process
        {
            let left = self.deadlines.time_of(index).saturating_sub(activity.time);
            process.seek(clip.shown, Duration::from_nanos(left));
        }
    }

    /// Gives the waiting activities that are due their turns, from an index on, for as long as they are
    /// plain clips. Returns the first that is not.
    pub(super) fn advance_plain_clips(
        &mut self,
        stage: &mut Stage,
        mut from: usize,
    ) -> Option<usize> {
        let now = self.clock.now.time;
        loop {
            let index = self.due.next_from(from).filter(|&index| index < self.clock.waiting.end)?;
            let clip = self.plain_clips.get_mut(index).and_then(Option::as_mut);
            let advance =
                |clip: &mut PlainClip| clip.advance(stage, self.deadlines.time_of(index), now);
            let Some(deadline) = clip.and_then(advance) else { return Some(index) };
            self.deadlines.postpone(index, deadline);
            self.due.remove(index);
            from = index + 1;
        }
    }
}
