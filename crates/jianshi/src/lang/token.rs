//! Cuts rules into tokens, and shows a place in them.

use std::ops::Range;

use dashu_base::BitTest;
use dashu_int::IBig;
use unicode_width::UnicodeWidthStr;

use super::allowance::TOKEN_BYTES;
use crate::caps;
use crate::error::{Error, ErrorKind, Result};
use crate::number::expression::evaluate;
use crate::text::typed::{plain_char, quoted};
use crate::text::{Message, limits, rules};

/// Bytes of the text as it was typed.
pub(crate) type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Number(IBig),
    Name(String),
    Symbol(&'static str),
    /// A newline outside brackets, or `;`.
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Span,
}

impl Token {
    /// Whether it belongs to a form that only a [script](super::script) has.
    pub(super) fn is_of_a_script(&self) -> bool {
        matches!(self.kind, Kind::Symbol("[" | "]" | "&" | "|" | "<<" | ">>" | ":"))
    }
}

/// Each spelling with its meaning, longer ones first.
const SYMBOLS: [(&str, &str); 47] = [
    ("-->", "->"),
    ("->", "->"),
    ("**", "**"),
    ("..", ".."),
    ("==", "=="),
    ("!=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("<<", "<<"),
    (">>", ">>"),
    ("&&", "and"),
    ("||", "or"),
    ("//", "/"),
    ("→", "->"),
    ("⟶", "->"),
    ("≤", "<="),
    ("⩽", "<="),
    ("≦", "<="),
    ("≥", ">="),
    ("⩾", ">="),
    ("≧", ">="),
    ("≠", "!="),
    ("……", ".."),
    ("…", ".."),
    ("∈", "in"),
    ("⊕", "xor"),
    ("!", "not"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("<", "<"),
    (">", ">"),
    ("=", "="),
    ("(", "("),
    (")", ")"),
    ("{", "{"),
    ("}", "}"),
    ("[", "["),
    ("]", "]"),
    ("&", "&"),
    ("|", "|"),
    (":", ":"),
    (",", ","),
    ("φ", "phi"),
];

const KEYWORDS: [&str; 16] = [
    "and",
    "or",
    "not",
    "xor",
    "in",
    "for",
    "if",
    "split",
    "start",
    "param",
    "symmetric",
    "legal",
    "end",
    "misere",
    "phi",
    "floor",
];

/// An error that quotes the line of `span`, and underlines it.
pub(crate) fn error_at(source: &str, span: &Span, fault: Message) -> Error {
    const CONTEXT: usize = 60;
    let is_end = |character: char| matches!(character, '\n' | '\r');
    let (before, after) = source.split_at(span.start);
    let line = 1 + before.matches(is_end).count() - before.matches("\r\n").count();
    let visible = |text: &str| -> Vec<char> {
        text.chars()
            .filter(|&character| plain_char(character).is_some())
            .map(|character| if character.is_control() { ' ' } else { character })
            .collect()
    };
    let left = visible(before.rsplit(is_end).next().unwrap_or_default());
    let right = after.split(is_end).next().unwrap_or_default();
    let (marked, right) = right.split_at(span.len().min(right.len()));
    let shown: String = left[left.len().saturating_sub(CONTEXT)..].iter().collect();
    let [marked, right] = [marked, right].map(|text| visible(text).into_iter().take(CONTEXT).collect::<String>());
    let picture = format!(
        "  {shown}{marked}{}\n  {}{}",
        right.trim_end(),
        " ".repeat(shown.width()),
        "^".repeat(marked.width().max(1))
    );
    Error::from(rules::at_place(line, left.len() + 1, fault, picture)).at(span.clone())
}

/// The brackets that are open, each with its place.
#[derive(Default)]
struct Brackets(Vec<(&'static str, Span)>);

impl Brackets {
    /// Follows a token. A bracket that is still open at an arrow or at the end of a statement was never closed.
    fn follow(&mut self, token: &Token, source: &str) -> Result<()> {
        match token.kind {
            Kind::Symbol(open @ ("(" | "{" | "[")) => self.0.push((open, token.span.clone())),
            Kind::Symbol(")" | "}" | "]") => drop(self.0.pop()),
            Kind::Symbol("->") | Kind::End => {
                if let Some((open, span)) = self.0.last() {
                    let close = match *open {
                        "(" => ")",
                        "[" => "]",
                        _ => "}",
                    };
                    return Err(error_at(source, span, rules::unclosed(open, close)));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Reads the number that `rest` starts with, and gives its length. A fault comes with the length of what is wrong.
fn number(rest: &str) -> std::result::Result<(IBig, usize), (Error, usize)> {
    let length = run(rest, |character| character.is_alphanumeric() || character == '_');
    let digits = run(rest, |character| character.is_ascii_digit());
    if rest[length..].strip_prefix('.').is_some_and(|after| after.starts_with(|next: char| next.is_ascii_digit())) {
        return Err((rules::decimal_point().into(), length + 2));
    }
    let name = &rest[digits..length];
    match evaluate(&rest[..length]) {
        Ok(number) => Ok((number.into(), length)),
        Err(_) if !name.is_empty() && name.chars().all(char::is_alphabetic) => {
            Err((rules::missing_times(quoted(&rest[..digits]), quoted(name)).into(), length))
        }
        Err(error) => Err((error, length)),
    }
}

/// How many bytes at the start of `text` are characters to `keep`.
fn run(text: &str, keep: impl Fn(char) -> bool) -> usize {
    text.find(|character| !keep(character)).unwrap_or(text.len())
}

fn word(name: &str) -> Kind {
    let lowered = name.to_lowercase().replace('è', "e");
    let keyword = KEYWORDS.into_iter().find(|keyword| *keyword == lowered);
    keyword.map_or_else(|| Kind::Name(name.to_owned()), Kind::Symbol)
}

fn bad_character(character: char) -> Message {
    let hint = match character {
        '²' | '³' => rules::use_stars(),
        _ => rules::no_meaning(),
    };
    rules::bad_character(quoted(&character.to_string()), hint)
}

pub(super) fn tokenize(source: &str) -> Result<Vec<Token>> {
    // The plain text, and for each of its bytes the place that it came from.
    let mut text = String::new();
    let mut origins: Vec<u32> = Vec::new();
    for (index, character) in source.char_indices().filter_map(|(index, typed)| Some((index, plain_char(typed)?))) {
        text.push(character);
        origins.resize(text.len(), index as u32);
    }
    origins.push(source.len() as u32);
    let mut tokens = Vec::new();
    let mut brackets = Brackets::default();
    let mut bytes = 0;
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let span = |length: usize| origins[at] as usize..origins[at + length] as usize;
        let (kind, length) = if first == '#' || rest.starts_with("```") {
            (None, run(rest, |character| !matches!(character, '\n' | '\r')))
        } else if first == ';' || matches!(first, '\n' | '\r') && brackets.0.is_empty() {
            (Some(Kind::End), 1)
        } else if first.is_whitespace() {
            (None, first.len_utf8())
        } else if rest.starts_with("- >") {
            return Err(error_at(source, &span(3), rules::space_in_arrow()));
        } else if first.is_ascii_digit() {
            let (number, length) = number(rest).map_err(|(error, length)| match error.kind() {
                ErrorKind::BadInput => error_at(source, &span(length), error.into_message()),
                _ => error,
            })?;
            bytes += number.bit_len() / 4;
            (Some(Kind::Number(number)), length)
        } else if let Some(&(spelling, meaning)) = SYMBOLS.iter().find(|(spelling, _)| rest.starts_with(spelling)) {
            (Some(Kind::Symbol(meaning)), spelling.len())
        } else if first.is_alphabetic() || first == '_' {
            let length =
                run(rest, |character| character.is_alphabetic() || character.is_ascii_digit() || character == '_');
            (Some(word(&rest[..length])), length)
        } else {
            return Err(error_at(source, &span(first.len_utf8()), bad_character(first)));
        };
        if let Some(kind) = kind {
            let token = Token { kind, span: span(length) };
            brackets.follow(&token, source)?;
            tokens.push(token);
            bytes += TOKEN_BYTES;
            caps::reserve(bytes as u128, limits::the_rules)?;
        }
        at += length;
    }
    let end = source.trim_end().len();
    let end = Token { kind: Kind::End, span: end..end };
    brackets.follow(&end, source)?;
    tokens.push(end);
    Ok(tokens)
}
