//! A short visual novel, written in Ink, in English and Chinese. It can be saved on any line, and rolled back.
//!
//! The story is `assets/dialog/tea.ink`. `setup` makes the app, `novel` plays the story,
//! `room` follows its tags, `title` and `toolbar`
//! are the menus, and `transcript` plays a story in a terminal.

#[path = "../common/mod.rs"]
mod common;
mod novel;
mod room;
mod setup;
mod skins;
#[cfg(test)]
mod tests;
mod title;
mod toolbar;
mod transcript;

use proscenium::prelude::*;

use crate::setup::{Options, app};

fn main() -> Result<()> {
    common::run_with(|options: &Options| {
        let story = options.story.as_deref().map(common::platform::absolute).transpose()?;
        let app = app(Options { story, ..options.clone() });
        if options.transcript { transcript::play(app).map(|()| None) } else { Ok(Some(app)) }
    })
}
