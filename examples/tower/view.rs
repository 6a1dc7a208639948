//! What is always on screen during play.

mod bars;
mod board;
mod overlay;
mod status;
pub mod words;

pub use bars::Bar;
pub use board::{BOARD, Board, CELL, centre};
pub use overlay::{Overlay, damage_color};
pub use status::Status;
