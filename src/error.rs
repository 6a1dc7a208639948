//! The one error type of the crate.

use std::fmt;
use std::path::PathBuf;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// What went wrong. The message includes the cause.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read, understood or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Cause,
    },
    /// An id names an entity, scene or view that was removed, or that belongs to something else.
    #[error("that entity, scene or view was removed, or belongs to another scene or screen")]
    StaleId,
    /// An entity was about to become its own ancestor.
    #[error("an entity cannot be moved under itself or one of its descendants")]
    ParentCycle,
    /// What was awaited ended early. A script that returns this just stops; nothing is reported.
    #[error("cancelled")]
    Cancelled,
    /// An argument or a piece of data cannot be used.
    #[error("{0}")]
    Invalid(String),
    /// No window or no usable OpenGL. The message says what to install.
    #[error("{0}")]
    Graphics(String),
    /// A script, timer or listener failed.
    #[error("in the task started at {origin}: {cause}")]
    #[non_exhaustive]
    Task {
        /// The line of code that started it.
        origin: &'static std::panic::Location<'static>,
        /// What it returned.
        cause: Box<Error>,
    },
    /// A replay does not play as it was recorded.
    #[error("the replay diverged: it differs at tick {tick}, and last agreed at tick {agreed}")]
    #[non_exhaustive]
    Diverged {
        /// The first tick whose recorded state hash is not matched.
        tick: u64,
        /// The last one that is.
        agreed: u64,
    },
    /// An error of the game's own, or of another crate.
    #[error("{0}")]
    Other(Cause),
}

impl Error {
    /// Wraps a message or any error, so that a game can return it.
    pub fn other(cause: impl Into<Cause>) -> Self {
        Self::Other(cause.into())
    }

    /// Blames a file.
    pub fn file(path: impl Into<PathBuf>, cause: impl Into<Cause>) -> Self {
        Self::File { path: path.into(), cause: cause.into() }
    }

    /// For an error of a file that is about to be blamed again.
    #[cfg(any(feature = "aseprite", feature = "ldtk"))]
    pub(crate) fn without_file(self) -> Self {
        match self {
            Self::File { cause, .. } => Self::other(cause),
            other => other,
        }
    }

    /// For an error about an unknown `name`: adds the nearest of the `known` ones, if any is near.
    ///
    /// ```
    /// # use proscenium::Error;
    /// let error = Error::other("there is no item `swrod`").suggesting("swrod", ["shield", "sword"]);
    /// assert_eq!(error.to_string(), "there is no item `swrod`; did you mean `sword`?");
    /// ```
    #[must_use]
    pub fn suggesting(self, name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let suggestion = crate::typos::suggestion(name, known);
        if suggestion.is_empty() { self } else { Self::Invalid(format!("{self}{suggestion}")) }
    }
}

// `main` prints a returned error with `Debug`, and players should get the sentence.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Builds an [`Error::Invalid`] from a format string.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::Invalid(format!($($message)*)) };
}
pub(crate) use invalid;
