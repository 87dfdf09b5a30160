//! Cuts rules into tokens, and shows a place in them.

use std::ops::Range;

use dashu_int::IBig;
use unicode_width::UnicodeWidthStr;

use crate::error::{Error, Result};
use crate::number::expression::evaluate;
use crate::text::typed::{plain_char, quoted};
use crate::text::{Message, rules};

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

/// Each spelling with its meaning, longer ones first.
const SYMBOLS: [(&str, &str); 40] = [
    ("-->", "->"),
    ("->", "->"),
    ("**", "**"),
    ("..", ".."),
    ("==", "=="),
    ("!=", "!="),
    ("<=", "<="),
    (">=", ">="),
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

pub(super) fn tokenize(source: &str) -> Result<Vec<Token>> {
    // The plain text, and for each of its bytes the place that it came from.
    let (mut text, mut origins) = (String::new(), Vec::new());
    for (index, character) in source.char_indices().filter_map(|(index, typed)| Some((index, plain_char(typed)?))) {
        text.push(character);
        origins.resize(text.len(), index);
    }
    origins.push(source.len());
    let (mut tokens, mut at, mut depth) = (Vec::new(), 0, 0usize);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |keep: &dyn Fn(char) -> bool| rest.find(|character| !keep(character)).unwrap_or(rest.len());
        let fault = |length: usize, fault: Message| error_at(source, &(origins[at]..origins[at + length]), fault);
        let (kind, length) = if first == '#' || rest.starts_with("```") {
            (None, run(&|character| !matches!(character, '\n' | '\r')))
        } else if first == ';' || matches!(first, '\n' | '\r') && depth == 0 {
            (Some(Kind::End), 1)
        } else if first.is_whitespace() {
            (None, first.len_utf8())
        } else if let Some(&(spelling, meaning)) = SYMBOLS.iter().find(|(spelling, _)| rest.starts_with(spelling)) {
            depth =
                if "({".contains(meaning) { depth + 1 } else { depth.saturating_sub(")}".contains(meaning).into()) };
            (Some(Kind::Symbol(meaning)), spelling.len())
        } else if first.is_ascii_digit() {
            let length = run(&|character| character.is_alphanumeric() || character == '_');
            let digits = run(&|character| character.is_ascii_digit());
            if rest[length..]
                .strip_prefix('.')
                .is_some_and(|after| after.starts_with(|next: char| next.is_ascii_digit()))
            {
                return Err(fault(length + 2, rules::decimal_point()));
            }
            let number = evaluate(&rest[..length]).map_err(|cause| {
                let name = &rest[digits..length];
                fault(
                    length,
                    if name.chars().all(char::is_alphabetic) && !name.is_empty() {
                        rules::missing_times(quoted(&rest[..digits]), quoted(name))
                    } else {
                        cause
                    },
                )
            })?;
            (Some(Kind::Number(number.into())), length)
        } else if first.is_alphabetic() || first == '_' {
            let name =
                &rest[..run(&|character| character.is_alphabetic() || character.is_ascii_digit() || character == '_')];
            let lowered = name.to_lowercase().replace('è', "e");
            let keyword = KEYWORDS.into_iter().find(|keyword| *keyword == lowered);
            (Some(keyword.map_or_else(|| Kind::Name(name.to_owned()), Kind::Symbol)), name.len())
        } else {
            let hint = match first {
                '&' | '|' => rules::use_and_or(),
                '[' | ']' => rules::use_round_brackets(),
                '²' | '³' => rules::use_stars(),
                _ => rules::no_meaning(),
            };
            return Err(fault(first.len_utf8(), rules::bad_character(quoted(&first.to_string()), hint)));
        };
        tokens.extend(kind.map(|kind| Token { kind, span: origins[at]..origins[at + length] }));
        at += length;
    }
    let end = source.trim_end().len();
    tokens.push(Token { kind: Kind::End, span: end..end });
    Ok(tokens)
}
