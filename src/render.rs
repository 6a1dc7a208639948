//! Turns views into display lists, and those into OpenGL calls.
//!
//! The [`Renderer`] decides how each kind is drawn. A game can replace that for any kind:
//!
//! ```
//! # use proscenium::prelude::*;
//! # let mut game = Harness::new(App::new("Outlines"))?;
//! # let cx = game.context();
//! cx.renderer_mut().set_draw(|sprite: &Sprite, painter| {
//!     sprite.draw(painter);
//!     painter.stroke(&Path::rect(sprite.bounds()), &Stroke::new(1.0, Color::WHITE));
//! });
//! # Ok::<(), Error>(())
//! ```

mod entity_painter;
mod frame;
#[allow(unsafe_code)]
pub(crate) mod gl;
mod layer_cache;
mod list;
mod ranks;
mod renderer;
mod snap;
mod view;

pub use frame::Transition;
pub(crate) use frame::{Frame, ScreenToDraw};
pub use renderer::{RenderStats, Renderer};
