//! What has gone wrong, and how to know it again.

use std::hash::Hash;

use super::sight::{digest, without_numbers};
use super::take::Take;
use crate::error::Error;
use crate::text::TextFault;

/// The sort of thing that a [`Finding`](super::Finding) is, from the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The game panicked.
    Panic,
    /// The game ended with an error, such as a story's loose end.
    Error,
    /// One of the game's own invariants was broken.
    Invariant,
    /// Nothing that the player can do changes anything.
    Stuck,
    /// The same input gave another game.
    Replay,
    /// A save could not be made, or did not bring the game back.
    Save,
    /// A key is missing, a code is broken, or a character has no glyph.
    Text,
    /// Text is cut off, or off screen.
    Layout,
    /// Keys cannot reach a widget, or the focus cannot be seen.
    Focus,
    /// No route reached a goal, or some lines of a story.
    Unreached,
}

#[derive(Clone)]
pub(super) struct Symptom {
    pub fault: Fault,
    /// The same for all that are one mistake of the game's maker.
    pub cause: u64,
    pub message: String,
}

/// A symptom, and the input up to it.
#[derive(Clone)]
pub(super) struct Found {
    pub symptom: Symptom,
    pub take: Take,
    /// It was seen to need each of its presses.
    pub is_shortest: bool,
}

impl Symptom {
    pub fn new(fault: Fault, cause: impl Hash, message: String) -> Self {
        Self { fault, cause: digest((fault, cause)), message }
    }

    pub fn of_error(error: &Error) -> Self {
        let message = error.to_string();
        let origin =
            if let Error::Task { origin, .. } = error { Some(origin.to_string()) } else { None };
        Self::new(Fault::Error, (origin, without_numbers(&message)), format!("error: {message}"))
    }

    pub fn of_text(fault: &TextFault, language: Option<&str>) -> Self {
        let message = match fault {
            TextFault::MissingKey(key) => format!("missing key: no string table has `{key}`"),
            TextFault::Untranslated(key) => {
                format!("missing key: `{key}` has no text in `{}`", language.unwrap_or_default())
            }
            TextFault::BrokenCode(problem) => {
                let message = format!("broken code{}: {problem}", in_language(language));
                return Self::new(Fault::Text, without_numbers(problem), message);
            }
        };
        Self::new(Fault::Text, message.clone(), message)
    }

    pub fn after(self, take: Take) -> Found {
        Found { symptom: self, take, is_shortest: false }
    }
}

pub(super) fn in_language(language: Option<&str>) -> String {
    language.map(|language| format!(" in `{language}`")).unwrap_or_default()
}

/// A text on one line and between quotes, without the rest of a long one.
pub(super) fn quoted(text: &str) -> String {
    const MOST: usize = 80;
    let start: String =
        text.chars().take(MOST).map(|it| if it == '\n' { ' ' } else { it }).collect();
    format!("\"{start}{}\"", if text.chars().nth(MOST).is_some() { "..." } else { "" })
}
