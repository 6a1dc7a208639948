//! What is always on screen during play.

mod bars;
mod board;
mod figure;
mod layout;
mod overlay;
mod status;
pub mod words;

pub use bars::Bar;
pub use board::{Board, CELL, centre};
pub use layout::{Layout, MARGIN};
pub use overlay::{Overlay, damage_color};
pub use status::Status;
