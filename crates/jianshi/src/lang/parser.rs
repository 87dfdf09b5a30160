//! Reads the expressions and conditions of one statement.

use dashu_base::BitTest;

use super::allowance::TERM_BYTES;
use super::claim::{DIGIT_FUNCTIONS, Draft};
use super::cond::Cond;
use super::expr::Expr;
use super::operation::{Fault, Op};
use super::token::{Kind, Span, Token, error_at};
use crate::caps;
use crate::error::{Error, Result};
use crate::number::expression::MAX_DEPTH;
use crate::text::typed::quoted;
use crate::text::{Message, input, joined, limits, nearest, or_did_you_mean, rules};

/// What the names of a statement stand for.
pub(super) trait Names {
    fn resolve(&mut self, name: &str, span: &Span) -> std::result::Result<Expr, Message>;

    /// Where a claim is being read, what it has defined so far.
    fn draft(&mut self) -> Option<&mut Draft> {
        None
    }

    /// Whether it names a number of the position.
    fn is_taken(&self, _name: &str) -> bool {
        false
    }
}

enum Value {
    Number(Expr),
    Truth(Cond),
}

struct Parsed {
    value: Value,
    span: Span,
    /// How deeply its operations nest, which every later pass recurses through.
    height: usize,
}

pub(super) enum Set {
    Range(Expr, Expr),
    List(Vec<Expr>),
}

impl Set {
    pub(super) fn contains(self, member: &Expr) -> Cond {
        match self {
            Self::Range(low, high) => {
                Cond::all([Cond::at_most(low, member.clone()), Cond::at_most(member.clone(), high)])
            }
            Self::List(items) => Cond::any(items.into_iter().map(|item| Cond::zero(member.clone() - item))),
        }
    }
}

/// Name, operation, and the least and most arguments. Those from `square` on are tests.
pub(super) const FUNCTIONS: [(&str, Op, usize, usize); 10] = [
    ("abs", Op::Abs, 1, 1),
    ("isqrt", Op::Isqrt, 1, 1),
    ("popcount", Op::Popcount, 1, 1),
    ("min", Op::Min, 2, usize::MAX),
    ("max", Op::Max, 2, usize::MAX),
    ("gcd", Op::Gcd, 2, usize::MAX),
    ("square", Op::IsSquare, 1, 1),
    ("prime", Op::IsPrime, 1, 1),
    ("fibonacci", Op::IsFibonacci, 1, 1),
    ("power", Op::IsPower, 2, 2),
];

/// The infix operators, from loosest to tightest. `not` binds between `and` and the comparisons.
const LEVELS: [&[&str]; 6] =
    [&["or"], &["and"], &["==", "!=", "<", "<=", ">", ">=", "in", "="], &["xor"], &["+", "-"], &["*", "/", "%"]];
const COMPARISON: usize = 2;
const ARITHMETIC: usize = 3;
const SUM: usize = 4;
const UNARY: usize = LEVELS.len();

/// Comparing a long expression with a long list copies it for each member.
const MAX_COPIES: usize = 1 << 20;

pub(super) struct Parser<'a, N> {
    source: &'a str,
    /// Ends with [`Kind::End`].
    tokens: &'a [Token],
    pub(super) at: usize,
    depth: usize,
    /// How many have been read, and the bytes of what is longer than its text: large constants, and copies for lists.
    operands: usize,
    expanded_bytes: u128,
    pub(super) names: N,
}

pub(super) fn unknown_function(name: &str, known: &[&str]) -> Message {
    if name.chars().count() == 1 {
        rules::missing_times(name, "(…)")
    } else if name == "sqrt" {
        rules::bare_sqrt()
    } else {
        rules::unknown_function(
            quoted(name),
            or_did_you_mean(nearest(name, known.iter().copied())),
            joined(known, ", "),
        )
    }
}

impl<'a, N> Parser<'a, N> {
    pub(super) fn new(source: &'a str, tokens: &'a [Token], names: N) -> Self {
        Self { source, tokens, at: 0, depth: 0, operands: 0, expanded_bytes: 0, names }
    }

    pub(super) fn peek(&self, ahead: usize) -> &'a Token {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub(super) fn sees(&self, symbol: &'static str) -> bool {
        self.peek(0).kind == Kind::Symbol(symbol)
    }

    /// Whether the next token is this word, which is a keyword only here.
    pub(super) fn sees_word(&self, word: &str) -> bool {
        matches!(&self.peek(0).kind, Kind::Name(name) if name.eq_ignore_ascii_case(word))
    }

    /// The place of the next of these symbols within the current brackets, and in no deeper ones.
    pub(super) fn find_at_this_depth(&self, symbols: &[&str]) -> Option<usize> {
        let mut depth: usize = 0;
        for (at, token) in self.tokens.iter().enumerate().skip(self.at) {
            match token.kind {
                Kind::Symbol("(" | "[" | "{") => depth += 1,
                Kind::Symbol(")" | "]" | "}") => depth = depth.checked_sub(1)?,
                Kind::Symbol(symbol) if depth == 0 && symbols.contains(&symbol) => return Some(at),
                _ => {}
            }
        }
        None
    }

    pub(super) fn eat(&mut self, symbol: &'static str) -> bool {
        let found = self.sees(symbol);
        self.at += usize::from(found);
        found
    }

    pub(super) fn error(&self, span: &Span, fault: Message) -> Error {
        error_at(self.source, span, fault)
    }

    /// The fault, if the next word is an operator of another language.
    fn foreign_operator(&self) -> Option<Error> {
        let Token { kind: Kind::Name(word), span } = self.peek(0) else { return None };
        let own = match &*word.to_lowercase() {
            "mod" | "rem" => "%",
            "div" => "/",
            "is" | "eq" => "==",
            _ => return None,
        };
        Some(self.error(span, rules::foreign_operator(word, own)))
    }

    pub(super) fn unexpected(&self, wanted: Message) -> Error {
        if let Some(fault) = self.foreign_operator() {
            return fault;
        }
        let token = self.peek(0);
        let found = match token.kind {
            Kind::End => rules::the_end(),
            _ => rules::symbol(quoted(&self.source[token.span.clone()])),
        };
        self.error(&token.span, rules::expected(wanted, found))
    }

    pub(super) fn expect(&mut self, symbol: &'static str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(rules::symbol(symbol))) }
    }

    pub(super) fn finish(&self) -> Result<()> {
        if self.peek(0).kind == Kind::End { Ok(()) } else { Err(self.unexpected(rules::the_end())) }
    }

    pub(super) fn name(&mut self) -> Result<(&'a str, &'a Span)> {
        let Token { kind: Kind::Name(name), span } = self.peek(0) else { return Err(self.unexpected(rules::a_name())) };
        self.at += 1;
        Ok((name, span))
    }

    /// From `start` to the end of the last token read.
    pub(super) fn since(&self, start: usize) -> Span {
        start..self.tokens[self.at.saturating_sub(1)].span.end.max(start)
    }

    /// Reads items separated by commas, and the bracket that closes them.
    pub(super) fn list<T>(
        &mut self,
        close: &'static str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") && !self.sees(close) {
            items.push(item(self)?);
        }
        self.expect(close).map(|()| items)
    }
}

impl<N: Names> Parser<'_, N> {
    pub(super) fn number(&mut self) -> Result<Expr> {
        let parsed = self.infix(ARITHMETIC)?;
        self.as_number(parsed)
    }

    pub(super) fn condition(&mut self) -> Result<Cond> {
        let parsed = self.infix(0)?;
        self.as_truth(parsed)
    }

    pub(super) fn set(&mut self) -> Result<Set> {
        if self.eat("{") {
            return self.list("}", Self::number).map(Set::List);
        }
        let low = self.number()?;
        if !self.eat("..") {
            return Err(self.unexpected(rules::a_set()));
        }
        Ok(Set::Range(low, self.number()?))
    }

    fn as_number(&self, parsed: Parsed) -> Result<Expr> {
        match parsed.value {
            Value::Number(expr) => Ok(expr),
            Value::Truth(_) => Err(self.error(&parsed.span, rules::condition_for_number())),
        }
    }

    fn as_truth(&self, parsed: Parsed) -> Result<Cond> {
        match parsed.value {
            Value::Truth(cond) => Ok(cond),
            // The comparison may well follow, behind a word that stopped the reading.
            Value::Number(_) if matches!(self.peek(0).kind, Kind::Name(_) | Kind::Number(_)) => {
                Err(self.unexpected(rules::an_operator()))
            }
            Value::Number(_) => Err(self.error(&parsed.span, rules::number_for_condition())),
        }
    }

    fn node(&self, value: Value, start: usize, height: usize) -> Result<Parsed> {
        let span = self.since(start);
        if height > 2 * MAX_DEPTH + 8 {
            return Err(self.error(&span, input::too_deep(MAX_DEPTH)));
        }
        Ok(Parsed { value, span, height })
    }

    /// A value that may take far more memory than its text, and is copied several times on the way to a program.
    fn constant(&mut self, value: Expr, start: usize) -> Result<Parsed> {
        const COPIES: u128 = 8;
        self.expanded_bytes += COPIES * value.constant.bit_len() as u128 / 8;
        caps::reserve(self.expanded_bytes, limits::the_rules)?;
        self.node(Value::Number(value), start, 0)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.error(&self.peek(0).span, input::too_deep(MAX_DEPTH)));
        }
        self.depth += 1;
        let parsed = read(self);
        self.depth -= 1;
        parsed
    }

    /// A short operand such as `3**30000` can be slow to work out, so the time is checked often.
    fn count_work(&mut self) -> Result<()> {
        self.operands += 1;
        if self.operands.is_multiple_of(64) { caps::check() } else { Ok(()) }
    }

    fn operator(&self) -> Option<(&'static str, usize)> {
        let Kind::Symbol(symbol) = self.peek(0).kind else { return None };
        LEVELS.iter().position(|level| level.contains(&symbol)).map(|level| (symbol, level))
    }

    /// Reads everything joined by operators of `loosest` level or tighter.
    fn infix(&mut self, loosest: usize) -> Result<Parsed> {
        let mut left = self.prefix()?;
        while let Some((_, level)) = self.operator().filter(|&(_, level)| level >= loosest) {
            left = if level == COMPARISON { self.comparisons(left) } else { self.chain(left, level) }?;
        }
        Ok(left)
    }

    /// Reads all the operators of one level at once, so that a long sum is flat.
    fn chain(&mut self, first: Parsed, level: usize) -> Result<Parsed> {
        let (start, mut height) = (first.span.start, first.height);
        let mut operands = vec![("+", first)];
        while let Some((symbol, _)) = self.operator().filter(|&(_, next)| next == level) {
            self.at += 1;
            let operand = self.infix(level + 1)?;
            height = height.max(operand.height);
            operands.push((symbol, operand));
        }
        if level < COMPARISON {
            let parts =
                operands.into_iter().map(|(_, operand)| self.as_truth(operand)).collect::<Result<Vec<Cond>>>()?;
            return self.node(
                Value::Truth(if level == 0 { Cond::any(parts) } else { Cond::all(parts) }),
                start,
                height + 1,
            );
        }
        let operands = operands
            .into_iter()
            .map(|(symbol, operand)| Ok((symbol, self.as_number(operand)?)))
            .collect::<Result<Vec<_>>>()?;
        if level == SUM {
            let terms = operands.into_iter().map(|(sign, term)| if sign == "-" { -term } else { term });
            return self.node(Value::Number(Expr::sum(terms)), start, height);
        }
        let op = |symbol: &str| match symbol {
            "*" => Op::Multiply,
            "/" => Op::Divide,
            "%" => Op::Modulo,
            _ => Op::Xor,
        };
        self.fold(operands.into_iter().map(|(symbol, operand)| (op(symbol), operand)).collect(), start, height)
    }

    /// Applies each operation in turn to the first operand.
    fn fold(&self, operands: Vec<(Op, Expr)>, start: usize, height: usize) -> Result<Parsed> {
        let mut folded = self.node(Value::Number(0.into()), start, height + operands.len() - 1)?;
        let result = operands.into_iter().reduce(|(_, left), (op, right)| (op, Expr::call(op, left, right)));
        folded.value = Value::Number(result.map(|(_, expr)| expr).unwrap_or_default());
        Ok(folded)
    }

    fn comparisons(&mut self, first: Parsed) -> Result<Parsed> {
        let (start, mut height) = (first.span.start, first.height);
        let (mut left, mut parts) = (self.as_number(first)?, Vec::new());
        while let Some((symbol, COMPARISON)) = self.operator() {
            let span = &self.peek(0).span;
            self.at += 1;
            if symbol == "in" {
                let set = self.nested(Self::set)?;
                if let Set::List(items) = &set {
                    let copies = items.len() * left.size();
                    if copies > MAX_COPIES {
                        return Err(self.error(span, rules::too_complex()));
                    }
                    self.expanded_bytes += (copies * TERM_BYTES) as u128;
                    caps::reserve(self.expanded_bytes, limits::the_rules)?;
                }
                parts.push(set.contains(&left));
                break;
            }
            let right = self.infix(ARITHMETIC)?;
            height = height.max(right.height);
            let right = self.as_number(right)?;
            let excess = std::mem::replace(&mut left, right.clone()) - right;
            parts.push(match symbol {
                "==" => Cond::zero(excess),
                "!=" => Cond::zero(excess).negated(),
                ">=" => Cond::not_negative(excess),
                "<" => Cond::not_negative(excess).negated(),
                "<=" => Cond::not_negative(-excess),
                ">" => Cond::not_negative(-excess).negated(),
                _ => return Err(self.error(span, rules::single_equals())),
            });
        }
        self.node(Value::Truth(Cond::all(parts)), start, height + 1)
    }

    fn prefix(&mut self) -> Result<Parsed> {
        let start = self.peek(0).span.start;
        let is_universal = self.sees_word("forall");
        if (is_universal || self.sees_word("exists")) && matches!(self.peek(1).kind, Kind::Name(_)) {
            self.at += 1;
            return self.nested(|parser| parser.quantified(is_universal, start));
        } else if self.eat("not") {
            let operand = self.nested(|parser| parser.infix(COMPARISON))?;
            let height = operand.height;
            return self.node(Value::Truth(self.as_truth(operand)?.negated()), start, height);
        } else if self.eat("-") {
            let operand = self.nested(|parser| parser.infix(UNARY))?;
            let height = operand.height;
            return self.node(Value::Number(-self.as_number(operand)?), start, height);
        }
        let is_literal = |token: &Token| matches!(token.kind, Kind::Number(_));
        let literals = is_literal(self.peek(0)) && is_literal(self.peek(2));
        let base = self.primary()?;
        if self.sees("^") && !literals {
            return Err(self.error(&self.peek(0).span, rules::caret()));
        } else if !(self.eat("**") || self.eat("^")) {
            return Ok(base);
        }
        let exponent = self.nested(|parser| parser.infix(UNARY))?;
        let height = base.height.max(exponent.height);
        let operands = [self.as_number(base)?, self.as_number(exponent)?];
        if let [Some(base), Some(exponent)] = [operands[0].as_constant(), operands[1].as_constant()] {
            match Op::Power.exact(base, exponent) {
                Ok(power) => return self.constant(power.into(), start),
                Err(Fault::Overflow) => return Err(self.error(&self.since(start), rules::constant_too_large())),
                Err(Fault::Void) => {}
            }
        }
        self.fold(operands.map(|operand| (Op::Power, operand)).into(), start, height)
    }

    /// What follows `exists` or `forall`: names, a colon, and a condition that reaches as far as it can.
    fn quantified(&mut self, is_universal: bool, start: usize) -> Result<Parsed> {
        let (name, span) = self.name()?;
        if self.names.is_taken(name) {
            return Err(self.error(span, rules::name_in_use(quoted(name))));
        }
        self.with_draft(start, |draft| {
            draft.bind(name);
            Ok(())
        })?;
        let body = if self.eat(",") {
            self.nested(|parser| parser.quantified(is_universal, start))?
        } else {
            self.expect(":")?;
            self.infix(0)?
        };
        let (height, body) = (body.height, self.as_truth(body)?);
        let truth = self.with_draft(start, |draft| draft.quantify(is_universal, body))?;
        self.node(Value::Truth(truth), start, height + 1)
    }

    /// Adds to a claim what has been read since `start`.
    fn with_draft<T>(
        &mut self,
        start: usize,
        add: impl FnOnce(&mut Draft) -> std::result::Result<T, Message>,
    ) -> Result<T> {
        let added = self.names.draft().ok_or_else(rules::only_in_a_claim).and_then(add);
        added.map_err(|fault| self.error(&self.since(start), fault))
    }

    fn primary(&mut self) -> Result<Parsed> {
        self.count_work()?;
        let token = self.peek(0);
        let value = match &token.kind {
            Kind::Number(number) => number.clone().into(),
            Kind::Name(name) if self.peek(1).kind == Kind::Symbol("(") => {
                return self.nested(|parser| parser.function(name, &token.span));
            }
            Kind::Name(name) => {
                self.names.resolve(name, &token.span).map_err(|fault| self.error(&token.span, fault))?
            }
            Kind::Symbol("floor") => return self.nested(Self::floor),
            Kind::Symbol("phi") => return Err(self.error(&token.span, rules::floor_form())),
            Kind::Symbol("(") => {
                self.at += 1;
                let inner = self.nested(|parser| parser.infix(0))?;
                self.expect(")")?;
                return self.node(inner.value, token.span.start, inner.height);
            }
            _ => return Err(self.unexpected(rules::a_number())),
        };
        self.at += 1;
        self.constant(value, token.span.start)
    }

    fn function(&mut self, name: &str, span: &Span) -> Result<Parsed> {
        let name = name.to_lowercase();
        if DIGIT_FUNCTIONS.contains(&&*name) {
            self.at += 2;
            let number = self.number()?;
            self.expect(")")?;
            let value = self.with_draft(span.start, |draft| draft.call(&name, number))?;
            return self.node(Value::Number(value), span.start, 1);
        }
        let Some(&(_, op, least, most)) = FUNCTIONS.iter().find(|function| function.0 == name) else {
            let fault = unknown_function(&name, &FUNCTIONS.map(|function| function.0));
            return Err(self.error(span, fault));
        };
        self.at += 2;
        let arguments = self.list(")", |parser| parser.infix(ARITHMETIC))?;
        if !(least..=most).contains(&arguments.len()) {
            let wanted = if least == most { Message::verbatim(least) } else { rules::or_more(least) };
            return Err(self.error(&self.since(span.start), rules::argument_count(name, wanted, arguments.len())));
        }
        let height = arguments.iter().map(|argument| argument.height).max().unwrap_or(0);
        let mut operands =
            arguments.into_iter().map(|argument| Ok((op, self.as_number(argument)?))).collect::<Result<Vec<_>>>()?;
        if op.commutes() {
            operands.sort();
        } else if operands.len() == 1 {
            operands.push((op, 0.into()));
        }
        let mut parsed = self.fold(operands, span.start, height)?;
        if let (Value::Number(test), true) = (&parsed.value, op >= Op::IsSquare) {
            parsed.value = Value::Truth(Cond::zero(test.clone()).negated());
        }
        Ok(parsed)
    }

    /// Whether `phi` or `sqrt` is still to come within the current brackets.
    fn sees_irrational_before_close(&self) -> bool {
        let mut depth = 0;
        for token in &self.tokens[self.at..] {
            match &token.kind {
                Kind::Symbol("phi") => return true,
                Kind::Name(name) if name == "sqrt" => return true,
                Kind::Symbol(")") if depth == 0 => break,
                Kind::Symbol(")") => depth -= 1,
                Kind::Symbol("(") => depth += 1,
                _ => {}
            }
        }
        false
    }

    /// `floor(x * phi)` or `floor(x * sqrt(D))`, with the factors in any order.
    fn floor(&mut self) -> Result<Parsed> {
        let start = self.peek(0).span.start;
        self.at += 1;
        self.expect("(")?;
        let (mut factors, mut irrationals, mut height) = (vec![(Op::Multiply, 1.into())], Vec::new(), 0);
        loop {
            let mut read = |parser: &mut Self, level: usize| {
                let parsed = parser.infix(level)?;
                height = height.max(parsed.height);
                parser.as_number(parsed)
            };
            if self.eat("phi") {
                irrationals.push((Op::FloorPhi, 0.into()));
            } else if matches!(&self.peek(0).kind, Kind::Name(name) if name == "sqrt")
                && self.peek(1).kind == Kind::Symbol("(")
            {
                self.at += 2;
                irrationals.push((Op::FloorSqrt, read(self, ARITHMETIC)?));
                self.expect(")")?;
            } else {
                factors.push((Op::Multiply, read(self, UNARY)?));
            }
            if !self.eat("*") {
                break;
            }
        }
        if irrationals.is_empty() && self.operator().is_some() && self.sees_irrational_before_close() {
            return Err(self.error(&self.peek(0).span, rules::bracket_the_factor()));
        } else if irrationals.len() != 1 || !self.eat(")") {
            return Err(self.error(&self.since(start), rules::floor_form()));
        }
        factors.extend(irrationals);
        self.fold(factors, start, height)
    }
}
