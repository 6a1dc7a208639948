//! Keeps the frames of a playing clip side by side among the quads, which is a *reel*.
//!
//! Each frame is recorded when it is first shown. Showing it again only points the order at it, so
//! nothing is painted and no quad is uploaded. Any other new picture makes all the frames blank.
//!
//! A slot's span is at one of its reel's frames. Every frame has the count and the style of its record.

use std::rc::Rc;

use super::{Difference, DisplayList};
use crate::paint::recording::Recording;
use crate::scene::frames::ClipFrame;

/// A list with more quads than this starts no reel. The least GPU has room for 838,000.
const MAX_QUADS: usize = 1 << 19;

#[derive(Clone, Copy, Default)]
pub(super) struct Reel {
    first: u32,
    quads_a_frame: u32,
    /// A bit for each frame that is not blank.
    recorded: u32,
    /// Zero if the slot has no reel.
    frames: u8,
}

const _: () = assert!(ClipFrame::MAX_COUNT <= u32::BITS as usize);

impl Reel {
    #[inline]
    fn has(&self, frame: ClipFrame) -> bool {
        self.recorded & (1 << frame.index) != 0
    }

    #[inline]
    fn first_of(&self, frame: ClipFrame) -> u32 {
        self.first + u32::from(frame.index) * self.quads_a_frame
    }

    pub fn blank(&mut self) {
        self.recorded = 0;
    }
}

impl DisplayList {
    /// Shows a frame again, and returns whether that is a change. `None` if it has not been recorded.
    #[inline]
    pub(in crate::render) fn show_frame(&mut self, slot: u32, frame: ClipFrame) -> Option<bool> {
        let index = slot as usize;
        let reel = self.reels.get(index).filter(|reel| reel.has(frame))?;
        let first = reel.first_of(frame);
        let old_first = std::mem::replace(&mut self.spans[index].first, first);
        let start = self.order_starts[index] as usize;
        let entries = start..start + reel.quads_a_frame as usize;
        // If these are no longer the slot's, the order is about to be built anew.
        if first != old_first && entries.end <= self.order.items().len() {
            for entry in self.order.write(entries) {
                *entry = entry.wrapping_sub(old_first).wrapping_add(first);
            }
        }
        Some(first != old_first)
    }

    /// As [`Self::store`], for a recording that differs from the slot's last only in being another frame.
    pub(in crate::render) fn store_frame(
        &mut self,
        slot: u32,
        frame: ClipFrame,
        recording: &mut Recording,
    ) -> Difference {
        let index = slot as usize;
        let has_room = self.reels.get(index).is_some_and(|reel| reel.frames >= frame.count);
        let needed = recording.quads.len() * usize::from(frame.count);
        let may_start = frame.count > 1 && self.quads.items().len() + needed <= MAX_QUADS;
        if !self.is_like_last(index, recording) || !(has_room || may_start) {
            return self.store(slot, recording);
        }
        let quads_a_frame = recording.quads.len() as u32;
        if !has_room {
            self.make_room(index, needed);
            self.make_reel_tables();
            let first = self.spans[index].first;
            self.reels[index] = Reel { first, quads_a_frame, recorded: 0, frames: frame.count };
        }

        let reel = &mut self.reels[index];
        reel.recorded |= 1 << frame.index;
        let first = reel.first_of(frame);
        recording.assign_slot(slot);
        self.write_quads(first as usize, &recording.quads);
        let kept = &mut self.records[index].bitmaps;
        for bitmap in recording.bitmaps.drain(..) {
            if !kept.iter().any(|kept| Rc::ptr_eq(kept, &bitmap)) {
                kept.push(bitmap);
            }
        }
        self.show_frame(slot, frame);
        if has_room { Difference::Quads } else { Difference::Commands }
    }

    /// Whether a recording and a slot's last are both just so many quads of one style.
    pub(super) fn is_like_last(&self, index: usize, recording: &Recording) -> bool {
        let record = &self.records[index];
        record.style.is_some()
            && record.style == recording.sole_style()
            && record.count as usize == recording.quads.len()
            && recording.shadings.is_empty()
            && recording.flipbooks.is_empty()
    }

    pub(super) fn has_reel(&self, index: usize) -> bool {
        self.reels.get(index).is_some_and(|reel| reel.frames > 0)
    }

    /// Takes a slot's span back to the start of its range.
    pub(super) fn drop_reel(&mut self, index: usize) {
        if self.has_reel(index) {
            self.spans[index].first = std::mem::take(&mut self.reels[index]).first;
        }
    }

    pub(super) fn make_reel_tables(&mut self) {
        self.reels.resize(self.spans.len(), Reel::default());
        self.order_starts.resize(self.spans.len(), 0);
    }
}
