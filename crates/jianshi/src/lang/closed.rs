//! Rules as text that stands alone.

use dashu_int::IBig;

use super::operation::Op;
use super::statement::statements;
use super::token::{Kind, Token};
use crate::error::Result;
use crate::text::joined;

/// The rules with their parameters filled in, one statement a line, without comments or `misere`.
pub(crate) fn closed(source: &str, parameters: &[(String, IBig)]) -> Result<String> {
    let spelt = |token: &Token, next: &Token| match &token.kind {
        // A function may have the name of a parameter.
        Kind::Name(name) => match parameters.iter().find(|(known, _)| known == name) {
            Some((_, value)) if next.kind != Kind::Symbol("(") => {
                if *value < 0.into() {
                    format!("({value})")
                } else {
                    value.to_string()
                }
            }
            _ => name.clone(),
        },
        Kind::Number(_) => source[token.span.clone()].chars().filter_map(crate::text::typed::plain_char).collect(),
        Kind::Symbol(meaning) => (*meaning).to_owned(),
        Kind::End => String::new(),
    };
    let line = |tokens: &[Token]| {
        let mut line = String::new();
        for pair in tokens.windows(2) {
            let word = spelt(&pair[0], &pair[1]);
            // `&&` is spelt `and` here, which must not run into its neighbours.
            let is_word = |character: char| character.is_alphanumeric() || character == '_';
            line.extend((line.ends_with(is_word) && word.starts_with(is_word)).then_some(' '));
            line += &word;
            line.extend((pair[0].span.end < pair[1].span.start).then_some(' '));
        }
        line.trim_end().to_owned()
    };
    let kept = statements(source)?.into_iter();
    let kept = kept.filter(|tokens| !matches!(tokens[0].kind, Kind::Symbol("param" | "misere")));
    Ok(joined(kept.map(|tokens| line(&tokens)), "\n"))
}

/// The numbers that are written in the rules, outside their `param` lines. A power or a product of two counts as one.
pub(crate) fn literals(source: &str) -> Result<Vec<IBig>> {
    let lines = statements(source)?.into_iter().filter(|tokens| tokens[0].kind != Kind::Symbol("param"));
    let mut kinds: Vec<Kind> = Vec::new();
    for token in lines.flatten() {
        let joined = match (&kinds[..], &token.kind) {
            ([.., Kind::Number(x), Kind::Symbol("^" | "**")], Kind::Number(y)) => Some(Op::Power.exact(x, y)),
            ([.., Kind::Number(x), Kind::Symbol("<<")], Kind::Number(y)) => {
                Some(Op::Power.exact(&2.into(), y).map(|power| power * x))
            }
            ([.., Kind::Number(x), Kind::Symbol("*")], Kind::Number(y)) => Some(Op::Multiply.exact(x, y)),
            _ => None,
        };
        if let Some(Ok(number)) = joined {
            kinds.truncate(kinds.len() - 2);
            kinds.push(Kind::Number(number));
        } else {
            kinds.push(token.kind);
        }
    }
    Ok(kinds.into_iter().filter_map(|kind| if let Kind::Number(number) = kind { Some(number) } else { None }).collect())
}
