//! What has changed on each layer since the last frame, so that the renderer looks only at that.
//!
//! A layer logs nothing until a frame has been made of it. A log that nobody reads is dropped once it
//! has more removals than the scene has rows, and whoever comes back to it then starts afresh.

use super::placement::{Placements, index_of};
use super::{Layer, Row};
use crate::bits::BitSet;

/// A shorter list of removals is never dropped.
const SHORT: usize = 4096;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct Changes: u8 {
        /// Its origin or bounds have changed, or whether it is shown.
        const POSE = 1;
        /// Its kind, matrix, tint, clip or filters may have changed.
        const PICTURE = 1 << 1;
        /// Its run, its z or its age has changed. A new y counts as a new pose.
        const ORDER = 1 << 2;
        /// It was borrowed mutably, after which a game's own drawing code must run again.
        const BORROWED = 1 << 3;
        /// An ancestor has changed, which may change nothing here.
        const INHERITED = 1 << 4;
        /// Its bounds have another shape, or lie in another cell of the grid.
        const AREA = 1 << 5;
    }
}

#[derive(Default)]
pub(crate) struct ChangeLog {
    /// The rows with any [`Changes`]. However they were changed, they are read in the order of memory.
    pub changed: BitSet,
    /// The rows whose clips have gone on to other frames.
    pub new_frames: BitSet,
    /// The rows that were vacated or went to another layer. Read these first, since rows are reused.
    pub removed: Vec<Row>,
    /// How often the log has been emptied.
    pub epoch: u64,
    is_on: bool,
}

impl ChangeLog {
    /// Whether this holds all that has changed since a reader saw it in some epoch.
    pub fn follows(&self, epoch: u64) -> bool {
        self.is_on && self.epoch == epoch + 1
    }

    #[inline]
    pub(super) fn note(&mut self, row: Row, logged: &mut Changes, changes: Changes) {
        if self.is_on {
            *logged |= changes;
            self.changed.insert(row.index());
        }
    }

    #[inline]
    pub(super) fn note_frame(&mut self, row: Row) {
        if self.is_on {
            self.new_frames.insert(row.index());
        }
    }

    /// This may clear other layers' changes too, so call it for all of them.
    fn clear(&mut self, changes: &mut [Changes]) {
        for rows in self.changed.filled_ranges() {
            let end = rows.end.min(changes.len());
            changes[rows.start..end].fill(Changes::empty());
        }
        self.changed.clear();
        self.new_frames.clear();
        self.removed.clear();
        self.epoch += 1;
    }
}

impl Placements {
    #[inline]
    pub(super) fn log(&mut self, row: Row, changes: Changes) {
        if !changes.is_empty() {
            let log = &mut index_of(&mut self.layers, self.poses[row].layer).log;
            log.note(row, &mut self.changes[row], changes);
        }
    }

    /// Notes that a row has left a layer.
    pub(super) fn log_removal(&mut self, row: Row, layer: Layer) {
        self.changes[row] = Changes::empty();
        let log = &mut index_of(&mut self.layers, layer).log;
        if !log.is_on {
            return;
        }
        log.changed.remove(row.index());
        log.new_frames.remove(row.index());
        log.removed.push(row);
        if log.removed.len() > SHORT + self.poses.len() {
            // The layers share the table of changes, so all of them start afresh.
            for index in &mut self.layers {
                index.log.clear(&mut self.changes);
                index.log.is_on = false;
            }
        }
    }

    /// Says that every view has seen the changes so far.
    pub fn end_frame(&mut self) {
        for index in &mut self.layers {
            index.log.clear(&mut self.changes);
            index.log.is_on = true;
        }
    }
}
