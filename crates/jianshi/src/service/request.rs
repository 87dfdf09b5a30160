//! The body of a request, read into games, positions and numbers. Nothing here opens a file.

use dashu_int::UBig;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::Error;
use crate::games::template::is_rules;
use crate::number::{list, saturated};
use crate::numeral::Numeral;
use crate::query::game::Game;
use crate::query::position::{Position, words};
use crate::text::{Language, Message, server};

/// An error, and where in the request it lies, if that is known.
pub(crate) struct Fault {
    pub(crate) error: Error,
    pub(crate) place: Option<Value>,
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self { error: error.into(), place: None }
    }
}

impl Fault {
    /// A fault in `text`, which is the value of `key`.
    pub(crate) fn in_key(key: &str, text: &str, error: Error) -> Self {
        let mut place = json!({ "key": key });
        if let Some(span) = error.span() {
            let characters = |bytes: usize| text.char_indices().take_while(|(index, _)| *index < bytes).count();
            (place["start"], place["end"]) = (characters(span.start).into(), characters(span.end).into());
        }
        Self { error, place: Some(place) }
    }
}

/// Numbers may be sent as JSON's own, or as text that the command line would take.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, a whole number, or a list of those")]
enum Typed {
    Text(String),
    Word(u64),
    List(Vec<Typed>),
}

impl Typed {
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Word(word) => word.to_string(),
            Self::List(items) => crate::text::joined(items.iter().map(Self::text), " "),
        }
    }
}

/// The keys of every route. Each route ignores the ones that it has no use for.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Query {
    #[serde(skip)]
    pub(crate) language: Language,
    lang: Option<String>,
    pub(crate) game: String,
    misere: bool,
    numbers: Option<Typed>,
    pub(crate) all: bool,
    pub(crate) explain: bool,
    pub(crate) grundy: bool,
    pub(crate) moves: Vec<String>,
    pub(crate) reply: Option<String>,
    seed: Option<Typed>,
    heaps: Option<Typed>,
    max: Option<Typed>,
    first: Option<Typed>,
    pub(crate) sorted: Option<bool>,
    #[serde(rename = "where")]
    pub(crate) condition: Option<String>,
    numeral: Option<String>,
    pub(crate) claim: Option<String>,
}

pub(crate) fn language(code: &str) -> Option<Language> {
    [("en", Language::English), ("zh", Language::Chinese)]
        .into_iter()
        .find(|known| known.0 == code)
        .map(|known| known.1)
}

fn number(key: &str, typed: Option<&Typed>) -> Result<Option<UBig>, Fault> {
    let read = typed.map(|typed| list::read_one(&typed.text())).transpose();
    read.map_err(|error| Fault::in_key(key, "", error.within(|fault| server::in_key(key, fault))))
}

impl Query {
    pub(crate) fn read(body: &[u8], default: Language) -> Result<Self, Message> {
        let query: Self = serde_json::from_slice(body).map_err(server::bad_body)?;
        let language = query.lang.as_deref().map_or(Some(default), language);
        Ok(Self { language: language.ok_or_else(|| server::in_key("lang", server::one_of("en, zh")))?, ..query })
    }

    fn named(&self, text: &str) -> Result<Game, Error> {
        if !is_rules(text) && text.to_ascii_lowercase().contains(".game") {
            return Err(server::no_files().into());
        }
        text.parse().map(|game: Game| if self.misere { game.misere() } else { game })
    }

    pub(crate) fn game(&self) -> Result<Game, Fault> {
        self.named(&self.game).map_err(|error| Fault::in_key("game", &self.game, error))
    }

    /// `numbers` may go on with `+ GAME NUMBERS`.
    pub(crate) fn position(&self) -> Result<Position, Fault> {
        let (first, numbers) = (self.game()?, self.numbers.as_ref().map(Typed::text).unwrap_or_default());
        let words: Vec<&str> = [&*self.game].into_iter().chain(words(&numbers)).collect();
        let game = |text: &str| if text == self.game { Ok(first.clone()) } else { self.named(text) };
        Position::read(&words, game, &mut Vec::new())
            .map_err(|error| Fault { error, place: Some(json!({ "key": "numbers" })) })
    }

    pub(crate) fn heaps(&self) -> Result<Option<usize>, Fault> {
        Ok(number("heaps", self.heaps.as_ref())?.map(|heaps| usize::try_from(heaps).unwrap_or(usize::MAX)))
    }

    pub(crate) fn max(&self) -> Result<Option<UBig>, Fault> {
        number("max", self.max.as_ref())
    }

    pub(crate) fn first(&self) -> Result<Option<u64>, Fault> {
        Ok(number("first", self.first.as_ref())?.as_ref().map(saturated))
    }

    pub(crate) fn seed(&self) -> Result<u64, Fault> {
        Ok(number("seed", self.seed.as_ref())?.as_ref().map_or_else(|| fastrand::u64(..), saturated))
    }

    pub(crate) fn numeral(&self) -> Result<Option<Numeral>, Fault> {
        self.numeral.as_deref().map(str::parse).transpose().map_err(|error| Fault::in_key("numeral", "", error))
    }
}
