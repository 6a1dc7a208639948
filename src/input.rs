//! Keys, gamepads, named actions and pointers.
//!
//! A game asks about *actions*, which players can rebind. These are bound from the start:
//!
//! | Action | Keys | Gamepad |
//! |---|---|---|
//! | `left`, `right`, `up`, `down` | the arrows | the D-pad, the left stick |
//! | `confirm` | Enter, Space | south |
//! | `cancel` | Escape | east |
//! | `next` (moves the focus; back with Shift) | Tab | right bumper |
//! | `skip_text` (in a dialog, while held) | left Control | right trigger |
//! | `backlog` (in a dialog) | Page Up | left bumper |
//!
//! A game with [a story](crate::game::Context::add_script) also gets `step_back` (Backspace, left trigger) and
//! `step_forward` (Page Down, north), unless it has bound those itself.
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
mod device;
mod event;
pub(crate) mod gesture;
pub(crate) mod key;
pub(crate) mod names;
mod pad;
mod picked;
mod state;
mod sticks;

pub use bindings::{Binding, Bindings};
pub use controller::{CommandQueue, Controller, KeyController, Recording};
pub use device::{Device, Mouse, PadEvent, PadId, Player};
pub use event::{InputEvent, PointerButton, PointerId};
pub use gesture::PointerPhase;
pub use key::Key;
pub(crate) use names::KeyLabels;
pub use pad::Pad;
pub use picked::PickedFile;
pub use state::Input;
pub(crate) use state::{Asked, Modifiers, Notification, Typed};
