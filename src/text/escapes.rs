//! Between double quotes, JSON and TOML turn `\r`, `\b` and `\f` into control characters. Most often
//! they were meant as codes.

use std::borrow::Cow;

/// The text with such characters as codes again. One that ends a line or a page stays.
pub(super) fn restore_codes(text: &str) -> Cow<'_, str> {
    if !text.contains(['\r', '\u{8}', '\u{c}']) {
        return text.into();
    }
    let mut restored = String::with_capacity(text.len() + 8);
    let mut has_color = false;
    let mut has_font = false;
    for (at, character) in text.char_indices() {
        let rest = &text[at + character.len_utf8()..];
        match character {
            '\u{8}' => restored.push_str(r"\b"),
            // With no font to reset, a bare one is a page break.
            '\u{c}' if has_font || rest.starts_with('[') => {
                has_font = rest.starts_with('[');
                restored.push_str(r"\f");
            }
            // With no colour to reset, a bare one can only be part of a line end.
            '\r' if has_color || rest.starts_with('[') => {
                has_color = rest.starts_with('[');
                restored.push_str(r"\r");
            }
            other => restored.push(other),
        }
    }
    if restored == text { text.into() } else { restored.into() }
}
