use std::fmt::Display;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Source {
    Markup(String),
    Plain(String),
    Key(String),
}

/// Something to show to the player: text with control codes, or a key into the string tables, with
/// the values to put into it.
///
/// A string converts into a phrase whose codes are read. Anything that a player typed belongs in
/// [`Self::with`] or [`Self::plain`], where it stays text.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Phrase {
    pub(super) source: Source,
    pub(super) values: Vec<(String, String)>,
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
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.values.retain(|(known, _)| known != name);
        self.values.push((name.into(), value.to_string()));
        self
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
pub(crate) struct StoredPhrase(Source, Vec<(String, String)>, Option<Box<str>>);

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
        Self(source, values, fallback)
    }
}

impl From<StoredPhrase> for Phrase {
    fn from(StoredPhrase(source, values, fallback): StoredPhrase) -> Self {
        Self { source, values, fallback }
    }
}
