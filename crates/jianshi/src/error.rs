//! The one error type: what went wrong, and what kind of failure it is.

use std::fmt;
use std::ops::Range;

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
    /// Boxed, to keep a `Result` small.
    detail: Box<Detail>,
}

#[derive(Clone, Debug)]
struct Detail {
    message: Message,
    /// The bytes at fault, in the rules or the condition that was being read.
    span: Option<Range<usize>>,
}

impl Error {
    #[cold]
    fn new(kind: ErrorKind, message: Message) -> Self {
        Self { kind, detail: Box::new(Detail { message, span: None }) }
    }

    pub(crate) fn bad_input(message: Message) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }

    pub(crate) fn undecided(message: Message) -> Self {
        Self::new(ErrorKind::Undecided, message)
    }

    pub(crate) fn rejected(message: Message) -> Self {
        Self::new(ErrorKind::Rejected, message)
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, crate::text::limits::cancelled())
    }

    /// Rewords the message, usually to add the place.
    pub(crate) fn within(mut self, place: impl FnOnce(Message) -> Message) -> Self {
        self.detail.message = place(self.detail.message);
        self
    }

    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.detail.span = Some(span);
        self
    }

    pub(crate) fn span(&self) -> Option<Range<usize>> {
        self.detail.span.clone()
    }

    pub(crate) fn into_message(self) -> Message {
        self.detail.message
    }

    /// What kind of failure this is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message, for a person to read.
    #[must_use]
    pub fn message(&self, language: Language) -> &str {
        self.detail.message.text(language)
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
