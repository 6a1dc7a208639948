//! Scripts that can be saved on any line, and rolled back.
//!
//! A future cannot be stored. So such a script leaves a checkpoint where it starts, and a journal of
//! the answers that it got. To resume it, it is run again from that checkpoint, skipped and in silence,
//! on a scratch copy of the state, until it comes to the line. The real history is then put back, so
//! whatever the script did on the way is not done twice.
//!
//! An Ink story can store its own state. It is one entry of the journal however many lines it has.
//!
//! - `records` is what lies in the history.
//! - `scripts` starts and ends them, and `turns` is what dialog and stories call as they go.
//! - `replay` runs one again, `rollback` chooses the line, and `read` remembers which have been read.

mod read;
mod records;
mod replay;
mod rollback;
mod scripts;
mod turns;

use std::path::PathBuf;
use std::rc::Weak;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) use self::records::{Said, digest_of};
pub(super) use self::replay::Resumption;
#[cfg(feature = "story")]
pub(crate) use self::turns::StoryTurn;
pub(crate) use self::turns::{Speech, Turn};
use super::Task;
use crate::history::{CheckpointId, Snapshot};

/// The message that a [resumable script](super::Context::add_script) goes on after a load, a step back
/// or a reload. The history is as it should be by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resumed {
    /// It is where it was.
    Exactly,
    /// The script or story has changed, but its line was found.
    SameLine,
    /// It has changed too much for that, and has gone back to the start of the scene: of the script, or
    /// of an Ink story's knot.
    SceneStart,
    /// The screen has no script of its name, or its start was pruned. It has been dropped.
    Nowhere,
}

/// All that is known of resumable scripts outside the history.
#[derive(Default)]
pub(super) struct Resumer {
    /// The task that runs them, one after another.
    root: Option<Task>,
    /// The line that it rests at.
    line: Option<Task>,
    progress: Progress,
    /// Where the script of the line before began, by the hash of that line's record.
    known_start: std::cell::Cell<Option<(u64, CheckpointId)>>,
    /// These live as long as the script is in `remember`, in a story (with its digest), or has a line open.
    remembering: Weak<()>,
    story: Weak<u64>,
    speaking: Weak<()>,
    replay: Option<replay::Replay>,
    /// What a try at resuming has left for the next.
    retry: replay::Retry,
    /// The story's next line is the one in the history, which is shown again.
    is_back_in_story: bool,
    /// The replay came to its line with another state than the real one, as a changed script may.
    has_strayed: bool,
    /// From when a restore has found a script to resume until that runs.
    resuming: Option<records::Call>,
    /// A screen that has just opened has the script, and what it started since must stop as well.
    stops_again: bool,
    /// The state at the script's start, which can be far to go to.
    start: Option<Snapshot>,
    /// The chain of each line that this very program has come to. If it cannot come there again, the
    /// script has broken the rules, since it cannot have changed.
    played: FxHashSet<u64>,
    /// The lines that the player has stepped back from, nearest last.
    ahead: Vec<CheckpointId>,
    /// The files that the script is playing, and whether one has changed between two lines.
    sources: Vec<PathBuf>,
    is_stale: bool,
    read: read::ReadLines,
}

/// What the script has said so far, by the digests of its lines.
#[derive(Default)]
struct Progress {
    /// A hash of them all, in order.
    chain: u64,
    /// The place of each among those since the last answer, or `None` if it came twice.
    stretch: FxHashMap<u64, Option<usize>>,
    count: usize,
}

/// How to know a line again.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
struct Bearing {
    digest: u64,
    chain: u64,
    /// Its place among those since the last answer, and whether none of those before it was alike.
    index: usize,
    is_unique: bool,
}

impl Progress {
    fn note(&mut self, digest: u64) -> Bearing {
        let index = self.count;
        self.count += 1;
        self.chain = xxh3_64_with_seed(&digest.to_le_bytes(), self.chain);
        let place = self.stretch.entry(digest).and_modify(|it| *it = None).or_insert(Some(index));
        Bearing { digest, chain: self.chain, index, is_unique: place.is_some() }
    }

    fn begin_stretch(&mut self) {
        self.stretch.clear();
        self.count = 0;
    }
}
