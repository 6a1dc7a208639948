//! Keys, named actions and pointers.
//!
//! A game asks about *actions*, which players can rebind. These are bound from the start:
//!
//! | Action | Keys |
//! |---|---|
//! | `left`, `right`, `up`, `down` | the arrows |
//! | `confirm` | Enter, Space |
//! | `cancel` | Escape |
//! | `next` (moves the focus; back with Shift) | Tab |
//! | `skip_text` (in a dialog, while held) | left Control |
//! | `backlog` (in a dialog) | Page Up |
//!
//! ```
//! # use proscenium::prelude::*;
//! let mut game = Harness::new(App::new("Input"))?;
//! game.context().bindings_mut().bind("jump", Key::W);
//! game.send(InputEvent::KeyDown(Key::W));
//! game.tick()?;
//! assert!(game.context().input().pressed("jump"));
//! game.tick()?;
//! assert!(!game.context().input().pressed("jump"));
//! assert!(game.context().input().held("jump"));
//! # Ok::<(), Error>(())
//! ```

mod bindings;
mod controller;
mod event;
pub(crate) mod gesture;
pub(crate) mod key;
mod state;

pub use bindings::{Binding, Bindings};
pub use controller::{CommandQueue, Controller, KeyController, Recording};
pub use event::{InputEvent, PointerButton, PointerId};
pub use gesture::PointerPhase;
pub use key::Key;
pub use state::Input;
pub(crate) use state::Typed;
