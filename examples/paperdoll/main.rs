//! A character made of parts, whose order changes frame by frame.
//!
//! Everything about the order is in the data files in `assets/paperdoll`: the code only says what is
//! worn, which way the doll faces and what it is doing.
//!
//! With the feature `skeleton`, K shows a character made of bones.

#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "skeleton")]
mod knight;
mod panel;
#[cfg(test)]
mod tests;
mod yard;

use proscenium::prelude::*;

fn main() -> Result<()> {
    common::run(app)
}

fn app() -> App {
    App::new("Paper doll")
        .size(408, 240)
        .window_size(1224, 720)
        .scaling(Scaling::PixelPerfect)
        .assets(common::assets("paperdoll"))
        .icon("icon.png")
        .screen(yard::Yard::open)
}
