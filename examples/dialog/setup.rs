//! The app, with its options, its words and its keys.

use std::path::PathBuf;

use proscenium::prelude::*;

use crate::novel::{self, Programme};
use crate::{common, skins, title, toolbar};

#[derive(Clone, Default, clap::Args)]
pub struct Options {
    /// Show this text, with its control codes, instead of the story
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub say: Option<String>,
    /// Start in this language
    #[arg(long, value_parser = ["en", "zh"])]
    pub language: Option<String>,
    /// Play another story
    #[arg(long, value_name = "FILE.ink.json", conflicts_with = "say")]
    pub story: Option<PathBuf>,
    /// Open no window: print that story's lines, and read the number of each choice from the input
    #[arg(long, requires = "story")]
    pub transcript: bool,
}

pub fn app(Options { say, language, story, .. }: Options) -> App {
    let app = App::new("The Lantern Tea House")
        .size(320, 180)
        .window_size(960, 540)
        .scaling(Scaling::PixelPerfect)
        .assets(common::assets("dialog"))
        .icon("icon.png")
        .setup(move |cx| set_up(cx, language.as_deref()));
    match say.map(Programme::Line).or(story.map(Programme::File)) {
        Some(programme) => app.screen(|cx| novel::begin(cx, programme)),
        None => app.screen(title::open),
    }
}

fn set_up(cx: &mut Context, language: Option<&str>) -> Result<()> {
    add_words(cx)?;
    skins::apply(cx, 0)?;
    toolbar::bind_keys(cx);
    cx.configure_dialog(|dialog| {
        dialog.speed = 32.0;
        dialog.skips_only_read = true;
    });
    cx.audio().set_volume("voices", 1.0);
    cx.audio().duck("music", "voices", 0.5);
    if let Err(error) = cx.load_preferences() {
        log::warn!("{error}");
    }
    language.map_or(Ok(()), |language| cx.strings_mut().set_language(language))
}

/// The string tables, and the icons and the code of our own that they use.
fn add_words(cx: &mut Context) -> Result<()> {
    // English needs no table for the story: its lines are in the story itself.
    for (language, file) in [("en", "en.toml"), ("zh", "zh.toml"), ("zh", "tea.zh.toml")] {
        let table = cx.load(file)?;
        cx.strings_mut().add(language, table);
    }
    let icons = cx.load::<Image>("icons.png")?.cells((16, 16))?;
    for (name, icon) in ["teacup", "coin", "heart", "leaf", "moon"].into_iter().zip(icons) {
        cx.markup_mut().add_icon(name, icon);
    }
    cx.markup_mut().add_code("whisper", |words, text| {
        let usual = text.style_mut().clone();
        text.style_mut().size = Some(17.0);
        text.style_mut().opacity = Some(0.65);
        text.push_str(words.unwrap_or_default());
        *text.style_mut() = usual;
        Ok(())
    });
    Ok(())
}
