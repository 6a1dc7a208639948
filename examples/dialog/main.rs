//! The typewriter dialog: a short conversation in a tea house, in English and Chinese.
//!
//! The words and their control codes are in `assets/dialog/en.toml` and `zh.toml`.

#[path = "../common/mod.rs"]
mod common;
mod conversation;
mod room;
mod skins;
#[cfg(test)]
mod tests;
mod toolbar;

use proscenium::prelude::*;

use crate::room::Room;

#[derive(Clone, Default, clap::Args)]
struct Options {
    /// Show this text, with its control codes, instead of the conversation
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    say: Option<String>,
    /// Start in this language
    #[arg(long, value_parser = ["en", "zh"])]
    language: Option<String>,
}

fn main() -> Result<()> {
    common::run_with(|options: &Options| Ok(Some(app(options.clone()))))
}

fn app(Options { say, language }: Options) -> App {
    App::new("The Lantern Tea House")
        .size(320, 180)
        .window_size(960, 540)
        .scaling(Scaling::PixelPerfect)
        .assets(common::assets("dialog"))
        .icon("icon.png")
        .screen(move |cx| {
            add_words(cx, language.as_deref().unwrap_or("en"))?;
            cx.ui_camera_mut().zoom = 1.0 / 3.0;
            cx.configure_dialog(|dialog| (dialog.lines, dialog.speed) = (3, 32.0));
            let room = Room::build(cx)?;
            cx.spawn(async move |cx| {
                match say {
                    Some(text) => cx.say(text).await?,
                    None => conversation::hold(cx, &room).await?,
                }
                cx.with(Context::quit);
                Ok(())
            });
            toolbar::Toolbar::open(cx)
        })
}

/// The string tables, and the icons and the code of our own that they use.
fn add_words(cx: &mut Context, language: &str) -> Result<()> {
    for name in ["en", "zh"] {
        let table = cx.load(format!("{name}.toml"))?;
        cx.strings_mut().add(name, table);
    }
    cx.strings_mut().set_language(language)?;
    let icons = cx.load::<Image>("icons.png")?.cells((16, 16))?;
    for (name, icon) in ["teacup", "coin", "heart", "leaf", "moon"].into_iter().zip(icons) {
        cx.markup_mut().add_icon(name, icon);
    }
    cx.markup_mut().add_code("whisper", |words, text| {
        let usual = text.style_mut().clone();
        (text.style_mut().size, text.style_mut().opacity) = (Some(17.0), Some(0.65));
        text.push_str(words.unwrap_or_default());
        *text.style_mut() = usual;
        Ok(())
    });
    Ok(())
}
