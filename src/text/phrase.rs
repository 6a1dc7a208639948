use std::fmt::Display;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Source {
    Markup(String),
    Plain(String),
    Key(String),
}

impl Source {
    pub fn as_str(&self) -> &str {
        let (Self::Markup(text) | Self::Plain(text) | Self::Key(text)) = self;
        text
    }
}

/// Something to show to the player: text with control codes, or a key into the string tables, with
/// the values to put into it.
///
/// A string converts into a phrase whose codes are read. Anything that a player typed belongs in
/// [`Self::with`] or [`Self::plain`], where it stays text.
///
/// ```
/// # use proscenium::prelude::*;
/// # let mut game = Harness::new(App::new("Chest"))?;
/// # let cx = game.context();
/// let found = Phrase::from(r"You find \r[gold]{count} coins\r.").with("count", 12);
/// let text = cx.rich_text(&found);
/// assert_eq!(text.as_str(), "You find 12 coins.");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Phrase {
    pub(super) source: Source,
    pub(super) values: Vec<(String, Phrase)>,
    pub(super) fallback: Option<Box<str>>,
}

impl Phrase {
    /// Text to show exactly as it is.
    pub fn plain(text: impl Display) -> Self {
        Self { source: Source::Plain(text.to_string()), values: Vec::new(), fallback: None }
    }

    /// An entry of the [`Strings`](super::Strings). What shows it follows a change of language.
    pub fn key(key: impl Into<String>) -> Self {
        Self { source: Source::Key(key.into()), values: Vec::new(), fallback: None }
    }

    /// For a key: the text, with its codes, to show if no string table has that.
    pub fn or(self, text: impl Into<String>) -> Self {
        Self { fallback: Some(text.into().into()), ..self }
    }

    /// Puts `value` wherever `{name}` stands. The value is never read for codes.
    ///
    /// It also steers `{name, plural, …}` and `{name, select, …}`, and `{name, number}` shows it in
    /// the language's form: see [`Strings`](super::Strings).
    pub fn with(self, name: &str, value: impl Display) -> Self {
        self.with_phrase(name, Self::plain(value))
    }

    /// Puts another phrase wherever `{name}` stands, such as the key of an item's name. That is
    /// translated too, and its codes are read.
    pub fn with_phrase(mut self, name: &str, value: impl Into<Self>) -> Self {
        self.values.retain(|(known, _)| known != name);
        self.values.push((name.into(), value.into()));
        self
    }

    pub(super) fn value(&self, name: &str) -> Option<&Self> {
        self.values.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// The value whose name and closing brace begin `text`, and what follows those.
    pub(super) fn value_at<'a>(&self, text: &'a str) -> Option<(&Self, &'a str)> {
        let mut values = self.values.iter();
        values.find_map(|(name, value)| {
            Some((value, text.strip_prefix(name.as_str())?.strip_prefix('}')?))
        })
    }

    pub(super) fn has_right_to_left(&self) -> bool {
        super::bidi::has_right_to_left(self.source.as_str())
            || self.values.iter().any(|(_, value)| value.has_right_to_left())
    }
}

impl From<String> for Phrase {
    fn from(markup: String) -> Self {
        Self { source: Source::Markup(markup), values: Vec::new(), fallback: None }
    }
}

impl From<&str> for Phrase {
    fn from(markup: &str) -> Self {
        markup.to_owned().into()
    }
}

/// A phrase as the history holds it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredPhrase(Source, Vec<(String, StoredPhrase)>, Option<Box<str>>);

impl StoredPhrase {
    pub fn is_empty(&self) -> bool {
        matches!(&self.0, Source::Markup(text) if text.is_empty())
    }

    /// What tells it from other phrases in any language, and the values that were put into it.
    pub fn identity(&self) -> (impl Serialize, impl Serialize) {
        (&self.0, &self.1)
    }
}

impl From<Phrase> for StoredPhrase {
    fn from(Phrase { source, values, fallback }: Phrase) -> Self {
        Self(
            source,
            values.into_iter().map(|(name, value)| (name, value.into())).collect(),
            fallback,
        )
    }
}

impl From<StoredPhrase> for Phrase {
    fn from(StoredPhrase(source, values, fallback): StoredPhrase) -> Self {
        let values = values.into_iter().map(|(name, value)| (name, value.into())).collect();
        Self { source, values, fallback }
    }
}
