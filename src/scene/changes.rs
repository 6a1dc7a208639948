//! What has changed on each layer since the last frame, so that the renderer looks only at that.
//!
//! A layer logs nothing until a frame has been made of it. A log that nobody reads is dropped once it
//! is longer than the scene is large, and whoever comes back to it then starts afresh.

use super::placement::{Placements, index_of};
use super::{Layer, Row};

/// A shorter log is never dropped, nor its memory given back.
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
    }
}

#[derive(Default)]
pub(crate) struct ChangeLog {
    /// A row may stand here twice, or have left the layer since.
    pub changed: Vec<Row>,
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
            if logged.is_empty() {
                self.changed.push(row);
            }
            *logged |= changes;
        }
    }

    fn clear(&mut self, changes: &mut [Changes]) {
        let was_short = self.changed.len() < self.changed.capacity() / 16;
        for row in self.changed.drain(..) {
            changes[row.index()] = Changes::empty();
        }
        if was_short {
            self.changed.shrink_to(SHORT.max(self.changed.capacity() / 2));
        }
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
