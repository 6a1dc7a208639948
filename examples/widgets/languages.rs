//! The string tables, the fonts that they need, and a menu to switch between them.

use proscenium::prelude::*;

/// Each tag, with the language's own name for itself.
pub const LANGUAGES: [(&str, &str); 6] = [
    ("en", "English"),
    ("zh", "中文"),
    ("ja", "日本語"),
    ("ar", "العربية"),
    ("hi", "हिन्दी"),
    ("th", "ไทย"),
];

pub fn load(cx: &mut Context) -> Result<()> {
    for (tag, _) in LANGUAGES {
        let table = cx.load(format!("widgets/{tag}.toml"))?;
        cx.strings_mut().add(tag, table);
    }
    let font = |name: &str| cx.load::<Font>(format!("widgets/fonts/{name}"));
    let mut chain = Font::default();
    for script in ["Arabic", "Devanagari", "Thai"] {
        let bold = font(&format!("{script}-Bold.ttf"))?;
        chain = chain.with_fallback(&font(&format!("{script}-Regular.ttf"))?.with_face(&bold));
    }
    // These two draw many of the same characters, each in its own way.
    let chain = chain
        .with_fallback_for("zh", &font("Chinese.otf")?)
        .with_fallback_for("ja", &font("Japanese.otf")?)
        .with_fallback(&font("Emoji.ttf")?);

    let mut theme = Theme::default();
    theme.text.font = chain;
    cx.set_theme(theme);
    Ok(())
}

pub fn open_menu(cx: &mut Context) -> Result<()> {
    let mut menu = Menu::new(LANGUAGES.map(|(_, name)| Phrase::plain(name))).centered();
    let current = LANGUAGES.iter().position(|&(tag, _)| Some(tag) == cx.strings().language());
    menu.set_cursor(current.unwrap_or(0));
    let menu = menu.named("languages").tooltip(Phrase::key("model_made"));
    let menu = menu.on_event(|cx, event| match **event {
        UiEvent::Chosen(index) => cx.strings_mut().set_language(LANGUAGES[index].0),
        _ => Ok(()),
    });
    // It stands between the cards and the altar, which stay where they are in Arabic.
    let window = Window::new(menu.unmirrored()).place(Place::Screen(vec2(0.71, 1.0)));
    cx.open(window.focused()).map(drop)
}
