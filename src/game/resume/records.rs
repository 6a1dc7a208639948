//! The sections of the history in which a script keeps its place. `docs/formats.md` lists them.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Bearing;
use crate::history::{CheckpointId, History};
use crate::text::StoredPhrase;

/// A [`Journal`], while a script is half done.
pub(super) const JOURNAL: &str = "proscenium/story/journal";
/// The newest [`Entry`]. The checkpoint that holds one has this as its label too.
pub(super) const ENTRY: &str = History::KEPT_LABEL;
/// The [`Call`]s that wait for their turn.
pub(super) const QUEUE: &str = "proscenium/story/queue";
/// A [`Place`].
pub(super) const PLACE: &str = "proscenium/story/place";
/// The label of a line's checkpoint.
pub(super) const LINE: &str = "proscenium/story/line";

#[derive(Clone, PartialEq, Default, Serialize, Deserialize)]
pub(super) struct Call {
    pub name: String,
    /// In JSON, as are all answers.
    pub arguments: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Journal {
    pub call: Call,
    /// The checkpoint of the newest [`Entry`].
    pub last: Option<CheckpointId>,
    /// The script has done nothing but go into a story.
    pub is_all_story: bool,
}

/// What a question, a story or `remember` gave; or a plain line during which something else changed the
/// state. Each has a checkpoint, with the state that the script went on from.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    /// For a plain line, its chain.
    pub digest: u64,
    /// `None` for a plain line.
    pub answer: Option<String>,
    pub previous: Option<CheckpointId>,
}

/// The line that is shown, or else the way to the next one so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Place {
    pub way: Way,
    pub shown: Option<Shown>,
}

/// What lies between one line and the next.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Way {
    pub previous: Option<CheckpointId>,
    pub(super) is_barred: bool,
    /// To the previous line.
    pub(super) answer: String,
    /// A story called the game, which going this way again must not repeat.
    pub(super) has_calls: bool,
    /// What the backlog got: answers, and lines that were not waited for.
    pub said: Vec<Said>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Shown {
    pub said: Said,
    /// The checkpoint from which its script started.
    pub(super) start: CheckpointId,
    /// For a story's line, this is the bearing of the whole story.
    pub(super) bearing: Bearing,
    pub(super) is_story: bool,
    pub(super) bars_next: bool,
    /// The same line in an older version of its script, which the lines after it still lead back to.
    pub(super) original: Option<CheckpointId>,
}

/// An entry of the backlog.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Said {
    pub speaker: Option<StoredPhrase>,
    pub text: StoredPhrase,
    pub is_answer: bool,
}

/// A hash that is the same in every run.
pub(crate) fn digest_of(value: &impl Serialize) -> u64 {
    xxh3_64(&rmp_serde::to_vec(value).unwrap_or_default())
}
