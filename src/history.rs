//! Undo, a tree of checkpoints, save slots and replays. None of it needs a window.
//!
//! A game keeps its state in a [`History`], as sections under keys. A checkpoint stores only the
//! sections that changed, and going to another touches only those that differ.
//!
//! ```
//! # use proscenium::{history::*, Error};
//! let mut history = History::new(7);
//! history.insert("gold", 10_u32);
//! history.checkpoint("start")?;
//! *history.get_mut::<u32>("gold")? += 5;
//!
//! let saves = Saves::in_memory();
//! saves.save("slot 1", &history, &SaveInfo::new("By the gate"))?;
//!
//! let mut loaded = saves.load("slot 1")?;
//! assert_eq!(loaded.get::<u32>("gold")?, &15);
//! loaded.back()?;
//! assert_eq!(loaded.get::<u32>("gold")?, &10);
//! # Ok::<(), Error>(())
//! ```
//!
//! An editor, whose document is too large to copy, uses an [`UndoStack`] of [`Action`]s instead.

mod blob;
mod checkpoints;
mod faithful;
pub(crate) mod folder;
mod player;
mod random;
mod replay;
mod saves;
mod sections;
mod shared;
mod snapshot;
mod state;
pub(crate) mod store;
mod undo;

pub use checkpoints::{Checkpoint, CheckpointId};
pub use folder::write_atomically;
pub use player::{Playback, Player, Simulation};
pub use random::Random;
pub use replay::Replay;
#[cfg(not(target_family = "wasm"))]
pub(crate) use saves::SaveNote;
pub use saves::{Migrated, SaveInfo, Saves, Slot};
pub use sections::Section;
pub(crate) use snapshot::Snapshot;
pub use state::History;
pub use undo::{Action, UndoStack};
