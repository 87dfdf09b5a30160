//! A claim: a condition that may also quantify over numbers, and look at their digits.
//!
//! Each such part is *defined* apart, and stands in the condition as a variable of its own. Only automata can
//! follow those.

use std::cell::RefCell;

use super::code::Test;
use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::operation::Op;
use super::token::{Kind, tokenize};
use crate::error::Result;
use crate::text::{Message, rules};

/// The first variable that a quantifier binds.
const BOUND: usize = 1 << 13;
const MOST_DEFINITIONS: usize = 256;
const LARGEST_MODULUS: u8 = 64;

/// The functions of a number's digits. A negative number counts as 0.
pub(super) const DIGIT_FUNCTIONS: [&str; 3] = ["shift", "lowest", "trailing"];

pub(super) fn is_quantifier(word: &str) -> bool {
    ["exists", "forall"].iter().any(|quantifier| word.eq_ignore_ascii_case(quantifier))
}

#[derive(Clone, Debug)]
pub(crate) enum Definition {
    /// 1 if the condition holds for some value of the variable, and else 0.
    Exists(usize, Cond),
    /// The same for every value.
    Forall(usize, Cond),
    /// The number with a zero appended.
    Shift(Expr),
    /// The smallest place value that it uses, or 0.
    Lowest(Expr),
    /// Its count of trailing zeros, modulo something. That of 0 is 0.
    Trailing(Expr, u8),
}

impl Definition {
    fn map(&self, change: &impl Fn(&Expr) -> Expr) -> Self {
        match self {
            Self::Exists(var, cond) => Self::Exists(*var, cond.map(change)),
            Self::Forall(var, cond) => Self::Forall(*var, cond.map(change)),
            Self::Shift(number) => Self::Shift(change(number)),
            Self::Lowest(number) => Self::Lowest(change(number)),
            Self::Trailing(number, modulus) => Self::Trailing(change(number), *modulus),
        }
    }
}

/// What the reading of a claim has met so far.
#[derive(Default)]
pub(super) struct Draft {
    /// The names that the quantifiers around this place bind, the outermost first.
    bound: Vec<String>,
    definitions: Vec<Definition>,
}

impl Draft {
    pub(super) fn resolve(&self, name: &str) -> Option<Expr> {
        self.bound.iter().rposition(|bound| bound == name).map(|depth| Expr::var(BOUND + depth))
    }

    pub(super) fn bind(&mut self, name: &str) {
        self.bound.push(name.to_owned());
    }

    fn define(&mut self, definition: Definition) -> std::result::Result<Expr, Message> {
        if self.definitions.len() == MOST_DEFINITIONS {
            return Err(rules::too_complex());
        }
        self.definitions.push(definition);
        Ok(Expr::var(Claim::DEFINED + self.definitions.len() - 1))
    }

    /// Closes the innermost quantifier around its `body`.
    pub(super) fn quantify(&mut self, is_universal: bool, body: Cond) -> std::result::Result<Cond, Message> {
        self.bound.pop();
        let quantifier = if is_universal { Definition::Forall } else { Definition::Exists };
        Ok(Cond::zero(self.define(quantifier(BOUND + self.bound.len(), body))?).negated())
    }

    /// One of the [`DIGIT_FUNCTIONS`]. A count of zeros gets its modulus when the claim is finished.
    pub(super) fn call(&mut self, function: &str, number: Expr) -> std::result::Result<Expr, Message> {
        self.define(match function {
            "shift" => Definition::Shift(number),
            "lowest" => Definition::Lowest(number),
            _ => Definition::Trailing(number, 0),
        })
    }

    /// The claim that `cond` holds. A count of zeros has no automaton, but its remainder has.
    pub(super) fn finish(self, cond: Cond) -> Result<Claim> {
        let definitions = RefCell::new(self.definitions.clone());
        let remainder = |atom: &Atom| {
            let Atom::Call(Op::Modulo, arguments) = atom else { return None };
            let index = (0..self.definitions.len()).find(|index| arguments[0] == Expr::var(Claim::DEFINED + index))?;
            let wanted = u8::try_from(arguments[1].as_constant()?).ok()?;
            let Definition::Trailing(_, modulus) = &mut definitions.borrow_mut()[index] else { return None };
            (1..=LARGEST_MODULUS).contains(&wanted).then(|| {
                *modulus = wanted;
                arguments[0].clone()
            })
        };
        let change = |expr: &Expr| expr.replace_atoms(&remainder);
        for (index, definition) in self.definitions.iter().enumerate() {
            let changed = definition.map(&change);
            definitions.borrow_mut()[index] = changed;
        }
        let cond = cond.map(&change);
        let definitions = definitions.into_inner();
        if definitions.iter().any(|definition| matches!(definition, Definition::Trailing(_, 0))) {
            return Err(rules::bare_trailing(LARGEST_MODULUS).into());
        }
        Ok(Claim { test: definitions.is_empty().then(|| Test::new(cond.clone())), cond, definitions })
    }
}

pub(crate) struct Claim {
    pub(crate) cond: Cond,
    /// Each uses only those before it.
    pub(crate) definitions: Vec<Definition>,
    /// The condition as code, if it has no definitions.
    pub(crate) test: Option<Test>,
}

impl Claim {
    /// The variable of the first definition.
    pub(crate) const DEFINED: usize = 1 << 14;

    pub(crate) fn expressions(&self) -> Vec<&Expr> {
        let mut exprs = Vec::new();
        self.cond.each_expr(&mut |expr| exprs.push(expr));
        for definition in &self.definitions {
            match definition {
                Definition::Exists(_, cond) | Definition::Forall(_, cond) => {
                    cond.each_expr(&mut |expr| exprs.push(expr))
                }
                Definition::Shift(number) | Definition::Lowest(number) | Definition::Trailing(number, _) => {
                    exprs.push(number)
                }
            }
        }
        exprs
    }

    /// Whether its meaning depends on the numeral system.
    pub(crate) fn reads_digits(&self) -> bool {
        self.definitions.iter().any(|definition| !matches!(definition, Definition::Exists(..) | Definition::Forall(..)))
    }

    pub(crate) fn shifts(&self) -> bool {
        self.definitions.iter().any(|definition| matches!(definition, Definition::Shift(_)))
    }
}

/// Whether the text has a word that only a claim may have, even if it cannot be read as one.
pub(crate) fn has_words_of_a_claim(source: &str) -> bool {
    let is_one = |word: &Kind, next: &Kind| match (word, next) {
        (Kind::Name(word), Kind::Name(_)) => is_quantifier(word),
        (Kind::Name(word), Kind::Symbol("(")) => DIGIT_FUNCTIONS.contains(&&*word.to_lowercase()),
        _ => false,
    };
    tokenize(source).is_ok_and(|tokens| tokens.windows(2).any(|pair| is_one(&pair[0].kind, &pair[1].kind)))
}
