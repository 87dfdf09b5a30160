//! The questions of the page, as JSON in and JSON out. Every remote front end calls this: the server over
//! HTTP, and a Web Worker directly. It opens no file, starts no thread of its own, and keeps nothing between calls.

mod contest;
mod drawing;
mod formulas;
mod misere;
mod request;
mod routes;

use serde_json::{Map, Value, json};

use crate::budget::Budget;
use crate::caps::{self, Caps};
#[cfg(target_family = "wasm")]
pub use crate::clock::install_clock;
use crate::error::ErrorKind;
use crate::text::typed::quoted;
use crate::text::{Interface, Language, Message, server};
use request::{Mistake, Query};

/// A request that was not answered.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Whether the request was wrong, or too hard.
    pub kind: ErrorKind,
    /// `{"error": {…}}`, as the page expects it.
    pub json: String,
}

impl Fault {
    /// `place` says where in the request the fault lies. The other `keys` stand beside the error.
    fn worded(kind: ErrorKind, message: Value, place: Option<Value>, mut keys: Map<String, Value>) -> Self {
        let name = if kind == ErrorKind::BadInput { "bad-input" } else { "undecided" };
        let mut error = json!({ "kind": name, "message": message });
        if let Some(place) = place {
            error["place"] = place;
        }
        keys.insert("error".to_owned(), error);
        Self { kind, json: Value::Object(keys).to_string() }
    }

    pub(crate) fn new(kind: ErrorKind, message: &Message, language: Language) -> Self {
        Self::worded(kind, message.text_for(Interface::Page, language).into(), None, Map::new())
    }
}

/// What cannot be interrupted must be short, so the page takes smaller numbers and rules than the command.
const CAPS: Caps = Caps { digits: 10_000, bits: 1 << 20, terms: 100_000 };

/// Holds the requests that this thread answers to the page's limits on numbers and rules.
pub fn impose_caps() {
    CAPS.impose();
}

/// Whether there is a route of this name, such as `solve`.
#[must_use]
pub fn has_route(route: &str) -> bool {
    routes::handler(route).is_some()
}

/// The language that a request asks for, or else the `default`.
#[must_use]
pub fn language_of(body: &str, default: Language) -> Language {
    Query::read(body, default).map_or(default, |query| query.language)
}

/// Answers one request. `language` is for a `body` that names none.
///
/// # Errors
/// If the request is malformed, or the budget runs out.
pub fn answer(route: &str, body: &str, language: Language, budget: &Budget) -> Result<String, Fault> {
    let malformed = |message: Message| Fault::new(ErrorKind::BadInput, &message, language);
    let handler = routes::handler(route).ok_or_else(|| malformed(server::no_route(quoted(route))))?;
    let query = Query::read(body, language).map_err(malformed)?;
    match caps::within(budget, || handler(&query, budget)) {
        Ok(answer) => Ok(answer.to_string()),
        Err(Mistake { error, place }) => {
            let leads = error.leads().clone();
            Err(Fault::worded(error.kind(), query.say(&error.into_message()), place, leads))
        }
    }
}
