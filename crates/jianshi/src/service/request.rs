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
use crate::text::{Interface, Language, Message, server};

/// An answer stops growing at about so many digits.
pub(super) const MOST_DIGITS: usize = 1 << 21;

pub(super) type Answer = Result<Value, Mistake>;

/// An error, and where in the request it lies, if that is known.
pub(super) struct Mistake {
    pub(super) error: Error,
    pub(super) place: Option<Value>,
}

impl<E: Into<Error>> From<E> for Mistake {
    fn from(error: E) -> Self {
        Self { error: error.into(), place: None }
    }
}

impl Mistake {
    /// A fault in `text`, which is the value of `key`.
    pub(super) fn in_key(key: &str, text: &str, error: Error) -> Self {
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
pub(super) struct Query {
    #[serde(skip)]
    pub(super) language: Language,
    /// Every text is wanted in each language.
    #[serde(skip)]
    is_bilingual: bool,
    lang: Option<String>,
    pub(super) game: String,
    misere: bool,
    numbers: Option<Typed>,
    pub(super) all: bool,
    pub(super) explain: bool,
    pub(super) grundy: bool,
    pub(super) moves: Vec<String>,
    pub(super) reply: Option<String>,
    seed: Option<Typed>,
    heaps: Option<Typed>,
    max: Option<Typed>,
    first: Option<Typed>,
    pub(super) sorted: Option<bool>,
    #[serde(rename = "where")]
    pub(super) condition: Option<String>,
    numeral: Option<String>,
    pub(super) claim: Option<String>,
    value: Option<Typed>,
    pub(super) draw: bool,
    pub(super) free: Vec<String>,
    pub(super) to: String,
    pub(super) cases: bool,
    pub(super) counted: bool,
    pub(super) parts: bool,
    pub(super) until_zero: bool,
    pub(super) words: Option<String>,
    pub(super) print: Option<String>,
    pub(super) conjecture: bool,
}

const LANGUAGES: [(&str, Language); 2] = [("en", Language::English), ("zh", Language::Chinese)];

fn number(key: &str, typed: Option<&Typed>) -> Result<Option<UBig>, Mistake> {
    let read = typed.map(|typed| list::read_one(&typed.text())).transpose();
    read.map_err(|error| Mistake::in_key(key, "", error.within(|fault| server::in_key(key, fault))))
}

impl Query {
    pub(super) fn read(body: &str, default: Language) -> Result<Self, Message> {
        let query: Self = serde_json::from_str(body).map_err(server::bad_body)?;
        let language = match query.lang.as_deref() {
            None | Some("both") => Some(default),
            Some(code) => LANGUAGES.iter().find(|known| known.0 == code).map(|known| known.1),
        };
        let language = language.ok_or_else(|| server::in_key("lang", server::one_of("en, zh, both")))?;
        Ok(Self { language, is_bilingual: query.lang.as_deref() == Some("both"), ..query })
    }

    /// A text in the language that was asked for, or an object with each, so that a page can switch without asking again.
    pub(super) fn word<T: Into<Value>>(&self, text: impl Fn(Language) -> T) -> Value {
        if self.is_bilingual {
            LANGUAGES.into_iter().map(|(code, language)| (code, text(language))).collect()
        } else {
            text(self.language).into()
        }
    }

    pub(super) fn say(&self, message: &Message) -> Value {
        self.word(|language| message.text_for(Interface::Page, language))
    }

    fn named(&self, text: &str) -> Result<Game, Error> {
        if !is_rules(text) && text.to_ascii_lowercase().contains(".game") {
            return Err(server::no_files().into());
        }
        text.parse().map(|game: Game| if self.misere { game.misere() } else { game })
    }

    pub(super) fn game(&self) -> Result<Game, Mistake> {
        self.named(&self.game).map_err(|error| Mistake::in_key("game", &self.game, error))
    }

    /// `numbers` may go on with `+ GAME NUMBERS`.
    pub(super) fn position(&self) -> Result<Position, Mistake> {
        let (first, numbers) = (self.game()?, self.numbers.as_ref().map(Typed::text).unwrap_or_default());
        let words: Vec<&str> = [&*self.game].into_iter().chain(words(&numbers)).collect();
        let game = |text: &str| if text == self.game { Ok(first.clone()) } else { self.named(text) };
        Position::read(&words, game, &mut Vec::new())
            .map_err(|error| Mistake { error, place: Some(json!({ "key": "numbers" })) })
    }

    pub(super) fn heaps(&self) -> Result<Option<usize>, Mistake> {
        Ok(number("heaps", self.heaps.as_ref())?.map(|heaps| usize::try_from(heaps).unwrap_or(usize::MAX)))
    }

    pub(super) fn max(&self) -> Result<Option<UBig>, Mistake> {
        number("max", self.max.as_ref())
    }

    pub(super) fn first(&self) -> Result<Option<u64>, Mistake> {
        Ok(number("first", self.first.as_ref())?.as_ref().map(saturated))
    }

    pub(super) fn value(&self) -> Result<Option<u64>, Mistake> {
        Ok(number("value", self.value.as_ref())?.as_ref().map(saturated))
    }

    pub(super) fn seed(&self) -> Result<u64, Mistake> {
        Ok(number("seed", self.seed.as_ref())?.as_ref().map_or_else(|| fastrand::u64(..), saturated))
    }

    pub(super) fn numeral(&self) -> Result<Option<Numeral>, Mistake> {
        self.numeral.as_deref().map(str::parse).transpose().map_err(|error| Mistake::in_key("numeral", "", error))
    }
}
