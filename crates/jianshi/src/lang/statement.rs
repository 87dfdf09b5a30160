//! Reads the statements of a game, and catches the slips that would make it another game.

use dashu_int::{IBig, UBig};

use super::claim::{Claim, Draft, is_quantifier};
use super::cond::Cond;
use super::expr::Expr;
use super::parser::{Names, Parser, Set};
use super::rule::Rule;
use super::token::{Kind, Span, Token, error_at, tokenize};
use crate::error::Result;
use crate::text::typed::quoted;
use crate::text::{Message, joined, nearest, or_did_you_mean, rules};

pub(crate) const MAX_SOURCE_BYTES: usize = 1 << 20;
pub(crate) const MAX_COORDINATES: usize = 16;
pub(super) const MAX_CHOICES: usize = 32;
pub(super) const MAX_PARAMETERS: usize = 1000;
const MAX_PARTS: usize = 64;

/// `start FROM -> TO`.
#[derive(Debug)]
pub(crate) struct Start {
    pub(crate) names: Vec<String>,
    pub(crate) results: Vec<Expr>,
}

/// A game as it was written.
#[derive(Debug, Default)]
pub(crate) struct Statements {
    /// The coordinates, as the first move names them.
    pub(crate) names: Vec<String>,
    pub(crate) parameters: Vec<(String, IBig)>,
    pub(crate) moves: Vec<Rule>,
    pub(crate) start: Option<Start>,
    pub(crate) legal: Vec<Cond>,
    pub(crate) end: Vec<Cond>,
    pub(crate) symmetric: bool,
    pub(crate) misere: bool,
    /// How long the text was.
    pub(super) tokens: usize,
}

type Parameters = [(String, IBig)];

#[derive(Default)]
struct Scope<'a> {
    parameters: &'a Parameters,
    /// The coordinates, then the choices.
    variables: Vec<(String, Span)>,
    /// Further names for the coordinates.
    aliases: &'a [(String, usize)],
    /// Any other single letter is a new choice.
    open: bool,
    draft: Option<Draft>,
}

impl Names for Scope<'_> {
    fn draft(&mut self) -> Option<&mut Draft> {
        self.draft.as_mut()
    }

    fn is_taken(&self, name: &str) -> bool {
        self.variables.iter().any(|(known, _)| known == name)
    }

    fn resolve(&mut self, name: &str, span: &Span) -> std::result::Result<Expr, Message> {
        if let Some(bound) = self.draft.as_ref().and_then(|draft| draft.resolve(name)) {
            return Ok(bound);
        } else if let Some(var) = self.variables.iter().position(|(known, _)| known == name) {
            return Ok(Expr::var(var));
        } else if let Some((_, value)) = self.parameters.iter().find(|(known, _)| known == name) {
            return Ok(value.clone().into());
        } else if let Some((_, var)) = self.aliases.iter().find(|(known, _)| known == name) {
            return Ok(Expr::var(*var));
        }
        let known =
            self.variables.iter().map(|(known, _)| &**known).chain(self.parameters.iter().map(|(known, _)| &**known));
        if let Some(other) = known.clone().find(|known| known.eq_ignore_ascii_case(name)) {
            return Err(rules::wrong_case(quoted(name), other));
        }
        let hint = or_did_you_mean(nearest(name, known.clone()));
        if !self.open {
            return Err(rules::unknown_name(quoted(name), quoted(&joined(known, ", "))));
        } else if name.chars().count() > 1 {
            return Err(rules::misspelt_name(quoted(name), hint));
        }
        self.variables.push((name.to_owned(), span.clone()));
        Ok(Expr::var(self.variables.len() - 1))
    }
}

type Reader<'a> = Parser<'a, Scope<'a>>;

pub(super) fn statements(source: &str) -> Result<Vec<Vec<Token>>> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(rules::too_long().into());
    }
    let tokens = tokenize(source)?;
    Ok(tokens
        .split_inclusive(|token| token.kind == Kind::End)
        .filter(|tokens| tokens.len() > 1)
        .map(<[Token]>::to_vec)
        .collect())
}

fn read_parameters(source: &str, statements: &[Vec<Token>]) -> Result<Vec<(String, IBig)>> {
    let mut parameters: Vec<(String, IBig)> = Vec::new();
    for tokens in statements.iter().filter(|tokens| tokens[0].kind == Kind::Symbol("param")) {
        let mut reader = Reader::new(source, &tokens[1..], Scope::default());
        let (name, span) = reader.name()?;
        reader.expect("=")?;
        let value = reader.number()?;
        reader.finish()?;
        if parameters.iter().any(|(known, _)| known == name) || parameters.len() == MAX_PARAMETERS {
            return Err(reader.error(span, rules::name_in_use(quoted(name))));
        }
        parameters
            .push((name.to_owned(), value.as_constant().ok_or_else(|| reader.error(span, rules::no_value()))?.clone()));
    }
    Ok(parameters)
}

/// The names of the parameters, in order.
pub(crate) fn parameter_names(source: &str) -> Result<Vec<String>> {
    let statements = statements(source)?;
    let declarations = statements.iter().filter(|tokens| tokens[0].kind == Kind::Symbol("param"));
    declarations.map(|tokens| Ok(Parser::new(source, &tokens[1..], ()).name()?.0.to_owned())).collect()
}

/// Reads a game. `values` replaces the defaults of the parameters that it names.
pub(crate) fn read(source: &str, values: &[(String, UBig)], max_coordinates: usize) -> Result<Statements> {
    let statements = statements(source)?;
    let mut parameters = read_parameters(source, &statements)?;
    for (name, value) in &mut parameters {
        values.iter().filter(|(given, _)| given == name).for_each(|(_, given)| *value = given.clone().into());
    }
    let reader = |tokens| Reader::new(source, tokens, Scope { parameters: &parameters, ..Scope::default() });
    let is_move = |tokens: &&Vec<Token>| {
        !matches!(tokens[0].kind, Kind::Symbol("param" | "start" | "legal" | "end" | "symmetric" | "misere"))
    };
    let mut game = Statements::default();
    for tokens in statements.iter().filter(is_move) {
        let mut reader = reader(tokens);
        let (names, span) = read_from(&mut reader)?;
        if names.len() > max_coordinates {
            return Err(reader.error(&span, rules::too_many_coordinates(max_coordinates)));
        } else if game.names.is_empty() {
            game.names = names;
        } else if names.len() != game.names.len() {
            return Err(reader.error(&span, rules::coordinate_count(names.len(), game.names.len())));
        }
        game.moves.push(read_move(&mut reader, span.start)?);
    }
    if game.moves.is_empty() {
        return Err(rules::no_moves().into());
    }
    for tokens in statements.iter().filter(|tokens| !is_move(tokens)) {
        let mut reader = reader(&tokens[1..]);
        match tokens[0].kind {
            Kind::Symbol("param") => continue,
            Kind::Symbol("symmetric") => game.symmetric = true,
            Kind::Symbol("misere") => game.misere = true,
            Kind::Symbol("start") if game.start.is_some() => {
                return Err(error_at(source, &tokens[0].span, rules::second_start()));
            }
            Kind::Symbol("start") => {
                let (names, span) = read_from(&mut reader)?;
                if names.len() > max_coordinates {
                    return Err(reader.error(&span, rules::too_many_coordinates(max_coordinates)));
                }
                game.start = Some(Start { names, results: read_to(&mut reader, game.names.len())? });
            }
            ref keyword => {
                reader.names.variables = game.names.iter().map(|name| (name.clone(), 0..0)).collect();
                if *keyword == Kind::Symbol("legal") { &mut game.legal } else { &mut game.end }
                    .push(reader.condition()?);
            }
        }
        reader.finish()?;
    }
    Ok(Statements { parameters, tokens: statements.iter().map(Vec::len).sum(), ..game })
}

/// Reads a lone condition on numbers that have these names, and perhaps aliases.
pub(crate) fn read_condition(
    source: &str,
    names: &[String],
    aliases: &[(String, usize)],
    parameters: &Parameters,
) -> Result<Cond> {
    Ok(read_alone(source, names, Scope { parameters, aliases, ..Scope::default() })?.0)
}

/// The same with quantifiers and the functions of digits.
pub(crate) fn read_claim(
    source: &str,
    names: &[String],
    aliases: &[(String, usize)],
    parameters: &Parameters,
) -> Result<Claim> {
    let scope = Scope { parameters, aliases, draft: Some(Draft::default()), ..Scope::default() };
    let (cond, draft) = read_alone(source, names, scope)?;
    draft.unwrap_or_default().finish(cond)
}

fn read_alone(source: &str, names: &[String], scope: Scope) -> Result<(Cond, Option<Draft>)> {
    let tokens = tokenize(source)?;
    let variables = names.iter().map(|name| (name.clone(), 0..0)).collect();
    let mut reader = Reader::new(source, &tokens, Scope { variables, ..scope });
    let is_quantified = tokens.iter().any(|token| matches!(&token.kind, Kind::Name(name) if is_quantifier(name)));
    let is_foreign = |token: &&Token| token.is_of_a_script() && !(is_quantified && token.kind == Kind::Symbol(":"));
    if let Some(token) = tokens.iter().find(is_foreign) {
        let hint = match token.kind {
            Kind::Symbol("&" | "|") => rules::use_and_or(),
            Kind::Symbol("[" | "]") => rules::use_round_brackets(),
            _ => rules::no_meaning(),
        };
        return Err(reader.error(&token.span, rules::bad_character(quoted(&source[token.span.clone()]), hint)));
    }
    let condition = reader.condition()?;
    while reader.at + 1 < tokens.len() {
        reader.finish()?;
        reader.at += 1;
    }
    Ok((condition, reader.names.draft))
}

fn declare(reader: &mut Reader) -> Result<String> {
    let (name, span) = reader.name()?;
    let scope = &reader.names;
    if scope.variables.iter().any(|(known, _)| known == name) || scope.parameters.iter().any(|(known, _)| known == name)
    {
        return Err(reader.error(span, rules::name_in_use(quoted(name))));
    } else if scope.variables.len() > 2000 {
        return Err(reader.error(span, rules::too_complex()));
    }
    reader.names.variables.push((name.to_owned(), span.clone()));
    Ok(name.to_owned())
}

/// Reads the names before the arrow, and the arrow.
fn read_from(reader: &mut Reader) -> Result<(Vec<String>, Span)> {
    let first = reader.peek(0);
    let names = if reader.eat("(") { reader.list(")", declare)? } else { vec![declare(reader)?] };
    let span = reader.since(first.span.start);
    if let (Kind::Name(word), false) = (&first.kind, reader.sees("->")) {
        let keyword = nearest(word, ["symmetric", "misere", "legal", "start", "param", "end"]);
        if let Some(keyword) = keyword {
            return Err(reader.error(&span, rules::unknown_statement(quoted(word), keyword)));
        } else if reader.sees(",") {
            return Err(reader.error(&reader.peek(0).span, rules::bracket_coordinates()));
        }
    }
    reader.expect("->")?;
    Ok((names, span))
}

/// Reads a position. With one coordinate, brackets are just part of the expression.
fn read_to(reader: &mut Reader, coordinates: usize) -> Result<Vec<Expr>> {
    let (start, at) = (reader.peek(0).span.start, reader.at);
    let mut results = if reader.eat("(") { reader.list(")", Reader::number)? } else { Vec::new() };
    if results.len() <= 1 {
        reader.at = at;
        results = vec![reader.number()?];
    }
    if results.len() != coordinates {
        return Err(reader.error(&reader.since(start), rules::result_count(results.len(), coordinates)));
    }
    Ok(results)
}

/// Reads a move from after its arrow.
fn read_move(reader: &mut Reader, start: usize) -> Result<Rule> {
    let (coordinates, body) = (reader.names.variables.len(), reader.at);
    // `for` may declare a name that the result has already used.
    while reader.peek(0).kind != Kind::End {
        if reader.eat("for") { drop(declare(reader)?) } else { reader.at += 1 }
    }
    let declared = reader.names.variables.len();
    (reader.at, reader.names.open) = (body, true);
    let parts = if reader.eat("split") {
        reader.expect("(")?;
        reader.list(")", |reader| read_to(reader, coordinates))?
    } else {
        vec![read_to(reader, coordinates)?]
    };
    let (mut guard, mut lists, mut var) = (Vec::new(), Vec::new(), coordinates);
    loop {
        if reader.eat("if") {
            reader.condition()?.push_conjuncts(&mut guard);
        } else if reader.eat("for") {
            let (name, span) = reader.name()?;
            reader.expect("in")?;
            match reader.set()? {
                Set::List(items) if items.iter().any(|item| item.uses(&|other| (var..declared).contains(&other))) => {
                    return Err(reader.error(span, rules::set_uses_later(name)));
                }
                Set::List(items) => lists.push((var, items)),
                range => range.contains(&Expr::var(var)).push_conjuncts(&mut guard),
            }
            var += 1;
        } else {
            break;
        }
    }
    reader.finish()?;
    let choices = reader.names.variables[coordinates..].to_vec();
    let mut rule = Rule { span: reader.since(start), coordinates, choices, lists, parts, guard };
    if rule.choices.len() > MAX_CHOICES || rule.parts.len() > MAX_PARTS {
        return Err(reader.error(&rule.span, rules::too_complex()));
    } else if rule.parts.iter().any(|part| part.iter().enumerate().all(|(var, result)| *result == Expr::var(var))) {
        return Err(reader.error(&rule.span, rules::changes_nothing()));
    }
    for (var, (name, span)) in reader.names.variables.iter().enumerate().skip(declared) {
        if is_idle(&rule, var) {
            return Err(reader.error(span, rules::idle_choice(name)));
        }
    }
    rule.guard.extend((declared..reader.names.variables.len()).map(|var| Cond::at_most(1.into(), Expr::var(var))));
    Ok(rule)
}

/// Is the choice in no result, and tied to no other choice and to no equation? Then it is a slip.
fn is_idle(rule: &Rule, var: usize) -> bool {
    let is_it = |other: usize| other == var;
    let matters = |cond: &Cond| match cond {
        Cond::NotNegative(expr) if expr.is_linear() => cond.uses(&|other| other != var && other >= rule.coordinates),
        _ => cond.uses(&|other| other != var),
    };
    let mut uses = rule.parts.iter().flatten().chain(rule.lists.iter().flat_map(|(_, items)| items));
    !uses.any(|expr| expr.uses(&is_it)) && !rule.guard.iter().any(|cond| cond.uses(&is_it) && matters(cond))
}
