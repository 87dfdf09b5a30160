//! Pieces of code, and the ways of joining them that both languages have.

use super::Dialect;
use crate::text::joined;

/// How tightly a piece of code binds. The two languages differ on bits, so those are always in brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Choice,
    Or,
    And,
    Comparison,
    Bits,
    Sum,
    Product,
    Atom,
}

#[derive(Clone)]
pub(super) struct Code {
    pub(super) text: String,
    pub(super) binding: Binding,
}

impl Code {
    pub(super) fn atom(text: impl ToString) -> Self {
        Self { text: text.to_string(), binding: Binding::Atom }
    }

    pub(super) fn at_least(&self, binding: Binding) -> String {
        if self.binding >= binding { self.text.clone() } else { format!("({})", self.text) }
    }

    pub(super) fn call(name: &str, arguments: &[&Self]) -> Self {
        Self::atom(format!("{name}({})", joined(arguments.iter().map(|argument| &argument.text), ", ")))
    }

    /// The bindings are its own, and the least that each side may have without brackets.
    pub(super) fn infix(&self, symbol: &str, other: &Self, [binding, left, right]: [Binding; 3]) -> Self {
        Self { text: format!("{} {symbol} {}", self.at_least(left), other.at_least(right)), binding }
    }

    pub(super) fn compared(&self, symbol: &str, other: &Self) -> Self {
        self.infix(symbol, other, [Binding::Comparison, Binding::Sum, Binding::Sum])
    }
}

impl Dialect {
    pub(super) fn pick<T>(self, cpp: T, python: T) -> T {
        if self == Self::Cpp { cpp } else { python }
    }

    pub(super) fn literal(self, value: i64) -> Code {
        /// Smaller ones cannot overflow an `int` together.
        const LONG: u64 = 1 << 15;
        let suffix = if self == Self::Cpp && value.unsigned_abs() >= LONG { "LL" } else { "" };
        Code { text: format!("{value}{suffix}"), binding: if value < 0 { Binding::Sum } else { Binding::Atom } }
    }

    pub(super) fn quoted(self, text: &str) -> String {
        let is_harmless = |character: char| {
            character.is_alphanumeric() || (' '..='~').contains(&character) && !"\"\\?".contains(character)
        };
        let escaped = |character: char| match self {
            _ if is_harmless(character) => character.to_string(),
            Self::Cpp => joined(character.to_string().bytes().map(|byte| format!("\\{byte:03o}")), ""),
            Self::Python => format!("\\U{:08x}", u32::from(character)),
        };
        format!("\"{}\"", joined(text.chars().map(escaped), ""))
    }

    /// The statement that names a value of this C++ type.
    pub(super) fn binding(self, kind: &str, name: &str, value: &str) -> String {
        self.pick(format!("const {kind} {name} = {value};"), format!("{name} = {value}"))
    }

    pub(super) fn choice(self, test: &Code, then: &Code, otherwise: &Code) -> Code {
        let [test, then] = [test, then].map(|code| code.at_least(Binding::Or));
        let otherwise = &otherwise.text;
        let text = self.pick(format!("{test} ? {then} : {otherwise}"), format!("{then} if {test} else {otherwise}"));
        Code { text, binding: Binding::Choice }
    }

    pub(super) fn negation(self, test: &Code) -> Code {
        Code {
            text: format!("{}{}", self.pick("!", "not "), test.at_least(Binding::Atom)),
            binding: Binding::Comparison,
        }
    }

    /// The tests, joined by `and` or by `or`. Compilers ask for brackets where the two meet.
    pub(super) fn junction(self, mut tests: Vec<Code>, binding: Binding) -> Code {
        let (word, empty) = match binding {
            Binding::And => self.pick((" && ", "true"), (" and ", "True")),
            _ => self.pick((" || ", "false"), (" or ", "False")),
        };
        if tests.len() <= 1 {
            return tests.pop().unwrap_or_else(|| Code::atom(empty));
        }
        let part =
            |test: &Code| if test.binding == binding { test.text.clone() } else { test.at_least(Binding::Comparison) };
        Code { text: joined(tests.iter().map(part), word), binding }
    }
}
