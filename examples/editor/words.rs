//! The editor's languages.

use proscenium::prelude::*;
use proscenium::text::Strings;

use crate::editor::ASSETS;

pub const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("zh", "中文")];
/// The setting that keeps the chosen language.
const CHOSEN: &str = "language";

/// Loads the string tables, and returns a font that has their characters.
pub fn load(cx: &mut Context) -> Result<Font> {
    for (code, _) in LANGUAGES {
        let table = cx.load(format!("{ASSETS}/editor/{code}.toml"))?;
        cx.strings_mut().add(code, table);
    }
    // The editor is usable in the system's language, whatever is wrong with its settings.
    if let Err(error) = recall_language(cx) {
        log::warn!("the chosen language is left out: {error}");
    }
    let chinese = cx.load(format!("{ASSETS}/editor/NotoSansSC-subset.otf"))?;
    Ok(Font::default().with_fallback(&chinese))
}

fn recall_language(cx: &mut Context) -> Result<()> {
    // `proscenium strings pseudo` has chosen for this run.
    if cx.strings().language() == Some(Strings::PSEUDO) {
        return Ok(());
    }
    match cx.saves().setting::<String>(CHOSEN)? {
        Some(code) => cx.strings_mut().set_language(&code),
        None => Ok(()),
    }
}

/// Changes the language, for later runs too.
pub fn choose_language(cx: &mut Context, code: &str) -> Result<()> {
    cx.strings_mut().set_language(code)?;
    cx.saves().set_setting(CHOSEN, code)
}

/// The code and the name of the language that is not in use.
pub fn other_language(cx: &Context) -> (&'static str, &'static str) {
    LANGUAGES[usize::from(cx.strings().language() == Some(LANGUAGES[0].0))]
}

/// The editor's own errors are keys. The library's are in English.
pub fn explain(cx: &Context, error: &Error) -> Phrase {
    let text = error.to_string();
    if cx.strings().get(&text).is_some() { Phrase::key(text) } else { Phrase::plain(text) }
}

pub fn plain_text(cx: &Context, key: &str) -> String {
    cx.rich_text(&Phrase::key(key)).as_str().into()
}
