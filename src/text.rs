//! Fonts, styled text, control codes, string tables and layout.
//!
//! [`Markup`] turns a [`Phrase`] with control codes into [`RichText`], and [`TextLayout`] shapes and
//! wraps that. To put text on screen, use the [`Text`](crate::scene::Text) kind.
//!
//! ```
//! # use proscenium::{prelude::*, text::*};
//! let phrase = Phrase::from(r"\r[gold]{hero}\r wins!").with("hero", r"\b0b");
//! let text = Markup::default().parse(&phrase);
//! assert_eq!(text.as_str(), r"\b0b wins!");
//!
//! let layout = TextLayout::new(text, TextStyle::default()).wrapped(50.0);
//! assert_eq!(layout.line_count(), 2);
//! ```

mod bidi;
mod check;
mod clusters;
mod coverage;
mod escapes;
mod face;
mod fallback;
mod family;
mod font;
pub(crate) mod glyph_cache;
mod language;
pub(crate) mod layout;
mod markup;
mod message;
mod numbers;
mod phrase;
mod picture;
mod pseudo;
#[cfg(test)]
mod reference_tests;
mod rich;
pub(crate) mod ruby;
pub(crate) mod shape;
mod strings;
mod style;
mod system_fonts;

pub(crate) use self::clusters::is_invisible;
pub(crate) use self::phrase::StoredPhrase;
pub use font::Font;
pub use layout::TextLayout;
pub use markup::{Markup, MarkupError};
pub use phrase::Phrase;
pub use rich::{Cue, RichText, SpanStyle};
pub use strings::{StringTable, Strings};
pub use style::{TextAlign, TextStyle};

/// For the [probe](crate::probe): a mistake in a text that was about to be shown.
#[cfg_attr(target_family = "wasm", allow(dead_code))]
pub(crate) enum TextFault {
    /// No table has the key.
    MissingKey(String),
    /// Only the first language's has.
    Untranslated(String),
    BrokenCode(String),
}
