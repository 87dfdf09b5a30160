//! The one error type: what went wrong, and what kind of failure it is.

use std::fmt;

use crate::text::{Language, Message};

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question is malformed. The message names the cause and the place.
    BadInput,
    /// The [`Budget`](crate::Budget) ran out. The message says what was tried.
    Undecided,
    /// The caller cancelled the work.
    Cancelled,
    /// A certificate does not prove what it states. The message says which condition fails.
    Rejected,
}

/// A question that was not answered. `Display` gives the English message.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: Message,
}

impl Error {
    pub(crate) fn bad_input(message: Message) -> Self {
        Self { kind: ErrorKind::BadInput, message }
    }

    pub(crate) fn undecided(message: Message) -> Self {
        Self { kind: ErrorKind::Undecided, message }
    }

    pub(crate) fn rejected(message: Message) -> Self {
        Self { kind: ErrorKind::Rejected, message }
    }

    pub(crate) fn cancelled() -> Self {
        Self { kind: ErrorKind::Cancelled, message: crate::text::limits::cancelled() }
    }

    /// Rewords the message, usually to add the place.
    pub(crate) fn within(self, place: impl FnOnce(Message) -> Message) -> Self {
        Self { kind: self.kind, message: place(self.message) }
    }

    pub(crate) fn into_message(self) -> Message {
        self.message
    }

    /// What kind of failure this is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message, for a person to read.
    #[must_use]
    pub fn message(&self, language: Language) -> &str {
        self.message.text(language)
    }
}

/// A bare message is a complaint about the input, so `Err(message)?` reads naturally.
impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self::bad_input(message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message(Language::English))
    }
}

impl std::error::Error for Error {}
