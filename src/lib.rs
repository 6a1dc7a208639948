//! x
pub mod anim;
mod app;
pub mod assets;
pub mod game;
pub mod testing;
pub use app::App;
mod color;
mod error;
pub mod geom;
pub mod input;
pub mod paint;
pub mod render;
pub mod scene;
pub mod text;
mod time;
pub use color::Color;
pub use error::{Error, Result};
pub use time::secs;
