//! The one error type: what went wrong, and for work that gave up, what could help.

use std::fmt;
use std::ops::Range;

use crate::text::{Language, Message, limits, settings};

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question is malformed. The message names the cause and the place.
    BadInput,
    /// No method answered within the [`Budget`](crate::Budget). The message names the cause and a remedy.
    Undecided,
    /// The caller cancelled the work.
    Cancelled,
    /// A certificate does not prove what it states. The message says which condition fails.
    Rejected,
}

/// The one thing that could help an undecided question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    MoreTime,
    MoreMemory,
    /// The system refused memory that the budget allows.
    LessMemory,
    /// No limit could be raised far enough.
    SmallerNumbers,
    LargerMax,
    /// A sentence that names another question, or another way to ask this one.
    Instead(Message),
    /// Nothing can help, or nobody reads this error.
    Nothing,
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
    cause: Message,
    /// A sentence on how far the work came, or could have come.
    reach: Option<Message>,
    remedy: Remedy,
    /// Sentences after the remedy, on what was found instead or on another way.
    asides: Vec<Message>,
    /// All those together, which [`Error::message`] lends out.
    message: Message,
    /// The bytes at fault, in the rules or the condition that was being read.
    span: Option<Range<usize>>,
    /// What undecided work did find, as further keys of a JSON answer.
    leads: serde_json::Map<String, serde_json::Value>,
}

impl Detail {
    fn advice(&self) -> Option<Message> {
        Some(match &self.remedy {
            Remedy::MoreTime => limits::to_go_further(settings::raise_time()),
            Remedy::MoreMemory => limits::to_go_further(settings::raise_memory()),
            Remedy::LargerMax => limits::to_go_further(settings::raise_max()),
            Remedy::LessMemory => limits::to_learn_what_fits(settings::lower_memory()),
            // How far the work could come is the better advice.
            Remedy::SmallerNumbers if self.reach.is_some() => return None,
            Remedy::SmallerNumbers => limits::try_smaller(),
            Remedy::Instead(sentence) => sentence.clone(),
            Remedy::Nothing => return None,
        })
    }

    fn cause_and_reach(&self) -> Message {
        match &self.reach {
            Some(reach) => limits::two_sentences(self.cause.clone(), reach.clone()),
            None => self.cause.clone(),
        }
    }
}

impl Error {
    #[cold]
    fn new(kind: ErrorKind, cause: Message) -> Self {
        let detail = Detail {
            message: cause.clone(),
            cause,
            reach: None,
            remedy: Remedy::Nothing,
            asides: Vec::new(),
            span: None,
            leads: Default::default(),
        };
        Self { kind, detail: Box::new(detail) }
    }

    /// Changes a part, and words the whole again.
    fn changed(mut self, change: impl FnOnce(&mut Detail)) -> Self {
        change(&mut self.detail);
        self.detail.message = if self.kind == ErrorKind::Undecided {
            let lines = [self.detail.cause_and_reach()]
                .into_iter()
                .chain(self.detail.advice())
                .chain(self.detail.asides.clone());
            Message::join(&lines.map(limits::sentence).collect::<Vec<Message>>(), &Message::verbatim("\n"))
        } else {
            self.detail.cause.clone()
        };
        self
    }

    #[cold]
    pub(crate) fn undecided(cause: Message, remedy: Remedy) -> Self {
        Self::new(ErrorKind::Undecided, cause).with_remedy(remedy)
    }

    pub(crate) fn rejected(message: Message) -> Self {
        Self::new(ErrorKind::Rejected, message)
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, limits::cancelled())
    }

    pub(crate) fn is_undecided(&self) -> bool {
        self.kind == ErrorKind::Undecided
    }

    /// Rewords the cause, usually to add the place.
    pub(crate) fn within(self, place: impl FnOnce(Message) -> Message) -> Self {
        self.changed(|detail| detail.cause = place(detail.cause.clone()))
    }

    /// Says how far undecided work came, in place of what any part of that work said. Other errors stay as they are.
    pub(crate) fn with_reach(self, reach: impl FnOnce() -> Message) -> Self {
        if self.is_undecided() { self.changed(|detail| detail.reach = Some(reach())) } else { self }
    }

    pub(crate) fn has_reach(&self) -> bool {
        self.detail.reach.is_some()
    }

    /// Adds a last sentence, if the question was undecided.
    pub(crate) fn with_aside(self, sentence: Message) -> Self {
        if self.is_undecided() { self.changed(|detail| detail.asides.push(sentence)) } else { self }
    }

    /// Adds a key to the JSON form, if the question was undecided.
    pub(crate) fn with_lead(mut self, key: &str, value: serde_json::Value) -> Self {
        if self.is_undecided() {
            self.detail.leads.insert(key.to_owned(), value);
        }
        self
    }

    #[cfg(feature = "service")]
    pub(crate) fn leads(&self) -> &serde_json::Map<String, serde_json::Value> {
        &self.detail.leads
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        self.changed(|detail| detail.remedy = remedy)
    }

    pub(crate) fn remedy(&self) -> &Remedy {
        &self.detail.remedy
    }

    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.detail.span = Some(span);
        self
    }

    #[cfg(feature = "service")]
    pub(crate) fn span(&self) -> Option<Range<usize>> {
        self.detail.span.clone()
    }

    /// What happened, without the remedy.
    pub(crate) fn reason(&self) -> Message {
        self.detail.cause_and_reach()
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
        Self::new(ErrorKind::BadInput, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message(Language::English))
    }
}

impl std::error::Error for Error {}
