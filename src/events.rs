//! Events for role-playing games, written as data: actors with pages, triggers, conditions and
//! commands. This needs the feature `events`.
//!
//! A [`Runner`] plays them through dialog, tweens and sound, and they can then be saved on any line.
//!
//! Under that, and with no need of a window, an [`Interpreter`] works through the commands and keeps switches, flags and actors in the game's
//! [`History`](crate::history::History). Whatever needs showing, it hands to the game as an [`Effect`].
//!
//! ```
//! # use proscenium::{prelude::*, events::*};
//! let file = r#"
//!     [[actors]]
//!     name = "cat"
//!     at = [2, 1]
//!     pages = [
//!         { look = "cat", on.collide = [{ say = "Mew." }, { set = "own.met", to = "true" }] },
//!         { look = "cat", when = "own.met", on.collide = [{ hide = "cat" }] },
//!     ]
//! "#;
//! let (town, report) = Vocabulary::<()>::new().read("town", file);
//! assert!(report.problems.is_empty());
//!
//! let (mut world, mut interpreter) = (History::new(0), Interpreter::new());
//! interpreter.raise("collide", Some(ivec2(2, 1)), &[&town]);
//! assert!(matches!(interpreter.next(&mut world)?, Some(Effect::Say { text, .. }) if text == "Mew."));
//! assert!(matches!(interpreter.next(&mut world)?, Some(Effect::Actors(_))));
//! assert!(interpreter.next(&mut world)?.is_none());
//!
//! interpreter.raise("collide", Some(ivec2(2, 1)), &[&town]);
//! while interpreter.next(&mut world)?.is_some() {}
//! assert!(town.actors(&world)?.is_empty());
//! # Ok::<(), Error>(())
//! ```

mod command;
mod expression;
mod interpreter;
mod memory;
mod model;
mod reader;
mod runner;
mod showing;
mod vocabulary;
mod world;

pub use command::{Choice, Effect};
pub use expression::{Expression, Value, Variables};
pub use interpreter::Interpreter;
pub use model::{Actor, Events};
pub use reader::{Mention, Report};
pub use runner::Runner;
pub use vocabulary::Vocabulary;
pub use world::{Facts, World};
