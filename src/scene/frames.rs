//! Tells the renderer that a clip has only gone on to another frame, so that it can show what it recorded
//! the last time round.
//!
//! Like moves, these notes wait in a short queue, and are logged together.

use super::Row;
use super::links::Links;
use super::placement::{Flags, Placements, index_of};

const QUEUE_LENGTH: usize = 256;

/// One of a clip's frames. Until anything else about an entity changes, an index means one picture.
#[derive(Clone, Copy, Default)]
pub(crate) struct ClipFrame {
    pub index: u8,
    pub count: u8,
}

/// What a clip has done to its entity's kind.
#[derive(Clone, Copy)]
pub(crate) struct FrameChange {
    pub index: usize,
    pub count: usize,
    pub has_new_bounds: bool,
}

impl ClipFrame {
    /// The frames of a longer clip are not kept.
    pub const MAX_COUNT: usize = 32;
}

impl Placements {
    #[inline]
    pub(super) fn note_frame(&mut self, links: &Links, row: Row, change: FrameChange) {
        if change.count > ClipFrame::MAX_COUNT {
            return self.note_edit(links, row, true, false);
        }
        if change.has_new_bounds {
            self.note_edit(links, row, false, false);
        }
        let frame = ClipFrame { index: change.index as u8, count: change.count as u8 };
        self.new_frames.push((row, frame));
        if self.new_frames.len() >= QUEUE_LENGTH {
            self.log_frames(links);
        }
    }

    /// Call this before an entity is placed or removed.
    #[inline(never)]
    pub(super) fn log_frames(&mut self, links: &Links) {
        let mut new_frames = std::mem::take(&mut self.new_frames);
        self.frames.resize(self.poses.len(), ClipFrame::default());
        for (row, frame) in new_frames.drain(..) {
            let pose = &self.poses[row];
            if pose.has(Flags::ENCLOSED) {
                self.note_edit(links, row, true, false);
            } else {
                self.frames[row] = frame;
                index_of(&mut self.layers, pose.layer).log.note_frame(row);
            }
        }
        self.new_frames = new_frames;
    }
}
