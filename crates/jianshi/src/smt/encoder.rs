//! Writes the arithmetic of rules and formulas as SMT-LIB. It gives `None` for whatever that theory lacks.

use hashbrown::HashMap;

use crate::lang::Op;
use crate::lang::script::Script;
use crate::lang::script::tree::{Condition, Form, Item, List, Number, Operator, Relation, Set, Slot};
use crate::text::joined;

/// How to write a division by a variable, which is what solvers find hard, and whether to name the winning moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    /// The quotient and the remainder are unknowns, of which only linear facts are stated. That allows more than is
    /// true, so "unsat" still means what it should.
    Linear,
    /// With the solver's own division.
    Plain,
    /// The linear facts, and the product that defines the two.
    Exact,
    /// As `Plain`, but with a quantifier over all moves in place of the witnesses.
    Quantified,
}

impl Encoding {
    pub(super) const ALL: [Self; 4] = [Self::Linear, Self::Exact, Self::Plain, Self::Quantified];
}

/// The text that each slot stands for.
pub(super) type Names = HashMap<Slot, String>;

/// A number or a truth, and what must hold for it not to be void.
#[derive(Clone)]
pub(super) struct Term {
    pub(super) value: String,
    pub(super) defined: String,
}

pub(super) fn all(parts: impl IntoIterator<Item = String>) -> String {
    junction("and", "true", parts)
}

pub(super) fn any(parts: impl IntoIterator<Item = String>) -> String {
    junction("or", "false", parts)
}

fn junction(word: &str, neutral: &str, parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<String> = parts.into_iter().filter(|part| part != neutral).collect();
    match &parts[..] {
        [] => neutral.to_owned(),
        [only] => only.clone(),
        _ => format!("({word} {})", parts.join(" ")),
    }
}

pub(super) fn not(truth: &str) -> String {
    match truth {
        "true" => "false".to_owned(),
        "false" => "true".to_owned(),
        _ => format!("(not {truth})"),
    }
}

fn implies(premise: &str, truth: String) -> String {
    if truth == "true" || premise == "true" { truth } else { format!("(=> {premise} {truth})") }
}

pub(super) fn literal(value: i64) -> String {
    if value < 0 { format!("(- {})", value.unsigned_abs()) } else { value.to_string() }
}

impl Term {
    fn total(value: String) -> Self {
        Self { value, defined: "true".to_owned() }
    }

    /// A test that is void is false.
    pub(super) fn passes(self) -> String {
        all([self.defined, self.value])
    }

    /// `and` and `or` look at their second part only if the first does not decide.
    fn and(self, other: Self) -> Self {
        Self {
            defined: all([self.defined, implies(&self.value, other.defined)]),
            value: all([self.value, other.value]),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            defined: all([self.defined, implies(&not(&self.value), other.defined)]),
            value: any([self.value, other.value]),
        }
    }

    fn compared(&self, relation: Relation, other: &Self) -> Self {
        let symbol = match relation {
            Relation::Equal => "=",
            Relation::Unequal => "distinct",
            _ => relation.symbol(),
        };
        Self {
            value: format!("({symbol} {} {})", self.value, other.value),
            defined: all([self.defined.clone(), other.defined.clone()]),
        }
    }
}

pub(super) struct Encoder<'a> {
    script: &'a Script,
    pub(super) encoding: Encoding,
    /// The declarations of the unknowns, and what is known of them.
    pub(super) lines: Vec<String>,
    /// The dividend and the divisor of each quotient `q1`, `q2`, … and remainder `r1`, `r2`, ….
    divisions: Vec<[String; 2]>,
}

impl<'a> Encoder<'a> {
    /// No solver would finish with a longer term, and terms repeat their parts.
    const LONGEST: usize = 1 << 16;
    /// There is a fact for each pair of divisions.
    const MOST_DIVISIONS: usize = 64;

    pub(super) fn new(script: &'a Script, encoding: Encoding) -> Self {
        Self { script, encoding, lines: Vec::new(), divisions: Vec::new() }
    }

    pub(super) fn declare(&mut self, name: &str) {
        self.lines.push(format!("(declare-const {name} Int)"));
    }

    pub(super) fn assert(&mut self, truth: &str) {
        self.lines.push(format!("(assert {truth})"));
    }

    /// States what links a division to an earlier one, if their divisors are equal.
    fn link(&mut self, later: usize, earlier: usize) {
        let [[x, y], [u, v]] = [later, earlier].map(|index| &self.divisions[index - 1]);
        let [quotients, remainders] = ["q", "r"].map(|name| format!("(- {name}{later} {name}{earlier})"));
        let gap = format!("(- {x} {u})");
        let cases = [
            format!("(and (= {quotients} 0) (= {gap} {remainders}))"),
            format!("(and (= {quotients} 1) (= {gap} (+ {remainders} {y})))"),
            format!("(and (= {quotients} (- 1)) (= {gap} (- {remainders} {y})))"),
            format!("(and (> {quotients} 1) (>= {gap} (+ {remainders} {y} {y})))"),
            format!("(and (< {quotients} (- 1)) (<= {gap} (- {remainders} {y} {y})))"),
        ];
        self.assert(&implies(&format!("(and (> {y} 0) (= {y} {v}))"), any(cases)));
    }

    /// The quotient, rounded down, and the remainder.
    fn divide(&mut self, x: &str, y: &str) -> Option<[String; 2]> {
        let is_positive_constant = y != "0" && y.bytes().all(|byte| byte.is_ascii_digit());
        if is_positive_constant {
            return Some([format!("(div {x} {y})"), format!("(mod {x} {y})")]);
        } else if matches!(self.encoding, Encoding::Plain | Encoding::Quantified) {
            return Some([
                format!("(ite (> {y} 0) (div {x} {y}) (div (- {x}) (- {y})))"),
                format!("(ite (> {y} 0) (mod {x} {y}) (- (mod (- {x}) (- {y}))))"),
            ]);
        }
        let operands = [x.to_owned(), y.to_owned()];
        let known = self.divisions.iter().position(|known| *known == operands);
        let index = known.unwrap_or(self.divisions.len()) + 1;
        let [q, r] = ["q", "r"].map(|name| format!("{name}{index}"));
        if known.is_none() {
            self.divisions.push(operands);
            self.declare(&q);
            self.declare(&r);
            let cases = [
                format!("(and (= {q} 0) (= {x} {r}))"),
                format!("(and (= {q} 1) (= {x} (+ {r} {y})))"),
                format!("(and (> {q} 1) (>= {x} (+ {r} {y} {y})))"),
                format!("(and (< {q} 0) (<= {x} (- {r} {y})))"),
            ];
            self.assert(&format!("(=> (> {y} 0) (and (<= 0 {r}) (< {r} {y}) {}))", any(cases)));
            if self.encoding == Encoding::Exact {
                self.assert(&format!("(=> (< {y} 0) (and (< {y} {r}) (<= {r} 0)))"));
                self.assert(&format!("(=> (distinct {y} 0) (= {x} (+ (* {y} {q}) {r})))"));
            }
            (1..index).for_each(|earlier| self.link(index, earlier));
        }
        (index <= Self::MOST_DIVISIONS).then_some([q, r])
    }

    fn operation(&mut self, operator: Operator, left: Term, right: Term) -> Option<Term> {
        const HIGHEST_POWER: usize = 4;
        let (x, y) = (&left.value, &right.value);
        let mut defined = vec![left.defined, right.defined];
        let value = match operator {
            Operator::Add => format!("(+ {x} {y})"),
            Operator::Subtract => format!("(- {x} {y})"),
            Operator::Plain(Op::Multiply) => format!("(* {x} {y})"),
            Operator::Plain(op @ (Op::Divide | Op::Modulo)) => {
                if !y.parse::<u64>().is_ok_and(|divisor| divisor > 0) {
                    defined.push(format!("(distinct {y} 0)"));
                }
                let [quotient, remainder] = self.divide(x, y)?;
                if op == Op::Divide { quotient } else { remainder }
            }
            Operator::Plain(Op::Min) => format!("(ite (<= {x} {y}) {x} {y})"),
            Operator::Plain(Op::Max) => format!("(ite (<= {x} {y}) {y} {x})"),
            Operator::Plain(Op::Abs) => format!("(abs {x})"),
            Operator::Plain(Op::Power) => match (x.parse::<i64>(), y.parse::<usize>().ok()?) {
                (Ok(base), exponent) => literal(base.checked_pow(exponent.try_into().ok()?)?),
                (_, exponent @ 2..=HIGHEST_POWER) => format!("(* {})", joined(vec![x; exponent], " ")),
                _ => return None,
            },
            _ => return None,
        };
        (value.len() <= Self::LONGEST).then(|| Term { value, defined: all(defined) })
    }

    /// The members of a list that is written out, or is a parameter.
    fn members(&mut self, list: &List, names: &Names) -> Option<Vec<Term>> {
        match &list.form {
            _ if list.is_nested => None,
            Form::Variable(slot) => {
                Some(self.script.constant_list(*slot)?.iter().map(|&member| Term::total(literal(member))).collect())
            }
            Form::Items(items) => {
                let member =
                    |item: &Item| if let Item::Number(number) = item { self.number(number, names) } else { None };
                items.iter().map(member).collect()
            }
            _ => None,
        }
    }

    pub(super) fn number(&mut self, number: &Number, names: &Names) -> Option<Term> {
        match number {
            Number::Constant(value) => Some(Term::total(literal(*value))),
            Number::Variable(slot) => names.get(slot).cloned().map(Term::total),
            Number::Chain(first, rest) => {
                let mut total = self.number(first, names)?;
                for (operator, operand) in rest {
                    let operand = self.number(operand, names)?;
                    total = self.operation(*operator, total, operand)?;
                }
                Some(total)
            }
            Number::Either(test, cases) => {
                let test = self.condition(test, names)?;
                let then = self.number(&cases[0], names)?;
                let otherwise = self.number(&cases[1], names)?;
                let defined = [implies(&test.value, then.defined), implies(&not(&test.value), otherwise.defined)];
                let value = format!("(ite {} {} {})", test.value, then.value, otherwise.value);
                Some(Term { value, defined: all([test.defined, all(defined)]) })
            }
            Number::Member(list, index) => {
                let members = self.members(list, names)?;
                let Term { value: index, defined } = self.number(index, names)?;
                let count = members.len();
                if count * index.len() > Self::LONGEST {
                    return None;
                }
                let is_at = |place: usize| format!("(or (= {index} {place}) (= {index} (- {})))", count - place);
                let cases = members
                    .iter()
                    .enumerate()
                    .map(|(place, member)| format!("(ite {} {} ", is_at(place), member.value));
                let value = format!("{}0{}", joined(cases, ""), ")".repeat(count));
                let is_inside = format!("(and (<= (- {count}) {index}) (< {index} {count}))");
                Some(Term {
                    value,
                    defined: all(members.into_iter().map(|member| member.defined).chain([defined, is_inside])),
                })
            }
            _ => None,
        }
    }

    fn is_in(&mut self, member: &Term, set: &Set, names: &Names) -> Option<Term> {
        let nothing = Term { value: "false".to_owned(), defined: member.defined.clone() };
        match set {
            Set::Range(low, high) => {
                let above = member.compared(Relation::AtLeast, &self.number(low, names)?);
                Some(above.and(member.compared(Relation::AtMost, &self.number(high, names)?)))
            }
            Set::Plain(others) => others.iter().try_fold(nothing, |found, other| {
                let found = found.or(member.compared(Relation::Equal, &self.number(other, names)?));
                (found.value.len() + found.defined.len() <= Self::LONGEST).then_some(found)
            }),
            Set::List(list) => {
                let tests: Vec<Term> =
                    self.members(list, names)?.iter().map(|other| member.compared(Relation::Equal, other)).collect();
                let defined = all(tests.iter().map(|test| test.defined.clone()).chain([nothing.defined]));
                Some(Term { value: any(tests.into_iter().map(|test| test.value)), defined })
            }
        }
    }

    /// That a move may choose this from a set. There, a void member of `{a, b}` is only skipped.
    pub(super) fn may_choose(&mut self, choice: &str, set: &Set, names: &Names) -> Option<String> {
        let choice = Term::total(choice.to_owned());
        let Set::Plain(members) = set else { return Some(self.is_in(&choice, set, names)?.passes()) };
        let is_it = |member: &Number| Some(choice.compared(Relation::Equal, &self.number(member, names)?).passes());
        members.iter().map(is_it).collect::<Option<Vec<String>>>().map(any)
    }

    pub(super) fn condition(&mut self, test: &Condition, names: &Names) -> Option<Term> {
        let mut fold = |tests: &[Condition], empty: &str, join: fn(Term, Term) -> Term| {
            tests.iter().try_fold(Term::total(empty.to_owned()), |total, test| {
                let total = join(total, self.condition(test, names)?);
                (total.value.len() + total.defined.len() <= Self::LONGEST).then_some(total)
            })
        };
        match test {
            Condition::All(tests) => fold(tests, "true", Term::and),
            Condition::Any(tests) => fold(tests, "false", Term::or),
            Condition::Not(test) => self.condition(test, names).map(|test| Term { value: not(&test.value), ..test }),
            Condition::Compare(first, rest) => {
                let mut left = self.number(first, names)?;
                let mut total = Term::total("true".to_owned());
                for (relation, right) in rest {
                    let right = self.number(right, names)?;
                    total = total.and(left.compared(*relation, &right));
                    left = right;
                }
                Some(total)
            }
            Condition::In(member, set) => {
                let member = self.number(member, names)?;
                self.is_in(&member, set, names)
            }
            _ => None,
        }
    }
}
