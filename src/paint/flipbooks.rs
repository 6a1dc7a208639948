//! Records every frame of a small animation at once.

use std::rc::Rc;

use super::Painter;
use super::recording::{Flipbook, Piece, Reads, frame_at};
use crate::time::Duration;

/// A longer loop is drawn anew instead.
const MAX_FRAMES: usize = 16;

impl Painter<'_> {
    /// Draws one frame of a loop by `draw`, where `ends` says when each is over. If all frames are as
    /// many quads of one style, time passing does not draw the entity again.
    pub(crate) fn flipbook(&mut self, ends: &Rc<[Duration]>, draw: impl Fn(&mut Painter, usize)) {
        let first_quad = self.recording.quads.len();
        draw(self, frame_at(ends, self.surface.time).0);
        let quads = first_quad..self.recording.quads.len();
        let first_frame = self.recording.frames.len();
        let is_one_piece = self.last_piece_length() >= quads.len();
        let mut record = |frame| self.record_frame(quads.len(), |painter| draw(painter, frame));
        if is_one_piece && ends.len() <= MAX_FRAMES && (0..ends.len()).all(&mut record) {
            self.recording.flipbooks.push(Flipbook { quads, first_frame, ends: ends.clone() });
            self.recording.note(Reads::FLIPBOOKS);
        } else {
            self.recording.frames.truncate(first_frame);
            self.recording.note(Reads::TIME);
        }
    }

    /// Draws a frame aside. Returns whether it was `length` quads that joined the last piece.
    fn record_frame(&mut self, length: usize, draw: impl FnOnce(&mut Painter)) -> bool {
        let quads_before = self.recording.quads.len();
        let pieces_before = self.recording.pieces.len();
        let length_before = self.last_piece_length();
        draw(self);
        let recording = &mut *self.recording;
        let fits = recording.pieces.len() == pieces_before
            && recording.quads.len() == quads_before + length;
        recording.frames.extend(recording.quads.drain(quads_before..));
        recording.pieces.truncate(pieces_before);
        if let Some(Piece::Quads { count, .. }) = recording.pieces.last_mut() {
            *count = length_before as u32;
        }
        fits
    }

    fn last_piece_length(&self) -> usize {
        match self.recording.pieces.last() {
            Some(Piece::Quads { count, .. }) => *count as usize,
            _ => 0,
        }
    }
}
