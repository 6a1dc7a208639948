//! What runs on game time: screens, scripts, tweens, timers and listeners.
//!
//! A game is a stack of [`Screen`]s. Each gets a [`Context`], and owns what it starts through that.
//! Whatever keeps running gives back a [`Task`], to await, pause or cancel.
//!
//! ```
//! # use proscenium::prelude::*;
//! #[derive(Default)]
//! struct Progress {
//!     gate_open: bool,
//! }
//!
//! let app = App::new("Gate").state(Progress::default()).script(async |cx| {
//!     let hero = cx.add(Entity::group());
//!     cx.tween(Tween::move_to(hero, (320.0, 0.0), secs(1.0))).await?;
//!     cx.pressed("confirm").await?;
//!     cx.state(|progress: &mut Progress| progress.gate_open = true)
//! });
//!
//! let mut game = Harness::new(app)?;
//! game.run_for(secs(1.5))?;
//! game.press(Key::Enter)?;
//! assert!(game.context().state::<Progress>()?.gate_open);
//! # Ok::<(), Error>(())
//! ```

mod alike;
mod bus;
mod combine;
mod comfort;
mod conditions;
mod context;
mod devices;
mod drawing;
mod entities;
mod executor;
pub(crate) mod host;
mod loading;
mod message;
mod playback;
mod pointer;
mod preferences;
mod resume;
mod rewind;
pub(crate) mod runner;
mod running;
mod safe_point;
mod schedule;
mod screen;
mod script;
#[cfg(feature = "skeleton")]
mod skeletons;
mod sound;
mod task;
mod tween;
mod type_map;
pub(crate) mod window;

pub use combine::{Race, join, join_all, race};
pub use comfort::Comfort;
pub use context::Context;
pub use devices::Rumble;
pub(crate) use loading::LoadReport;
pub use loading::Loading;
pub use message::{Inbox, Listener, Message, Reloaded};
pub use playback::FrameEvent;
pub use pointer::PointerEvent;
pub use resume::Resumed;
#[cfg(feature = "story")]
pub(crate) use resume::StoryTurn;
pub(crate) use resume::{Said, Speech, Turn, digest_of};
pub use rewind::{Restore, Restored};
pub use screen::Screen;
pub(crate) use screen::{Opener, Service, opener};
pub use script::Script;
pub use task::{Promise, Task, TaskGuard};
pub use tween::{Property, Tween};
pub use window::Cursor;
