//! Writes a script again in the forms that compiled rules have, where it spells one of their shapes, so that the
//! fast engines can serve it.
//!
//! Its positions must be numbers, or hold a list that keeps its length, which is then [written out](unroll).
//! Any other list must be a constant, or the divisors that a choice runs over.

mod unroll;

use super::formula::{Body, Formula};
use super::layout::Coordinate;
use super::machine::{Machine, Store};
use super::rule::{Check, Move, Pattern, Piece, Position, Target};
use super::tree::{Condition, Form, List, Number, Operator, Set, Slot};
use super::{Script, Start};
use crate::caps;
use crate::lang::operation::Op;
use crate::text::joined;
use unroll::{Bound, value_of, ways};

/// A longer list would take more to compile than it saves.
const MOST_LISTED: usize = 10_000;

/// A pattern matches a longer list in too many ways.
const MOST_WRITTEN_OUT: usize = 6;

struct Writer<'a> {
    /// The name of each slot.
    slots: &'a [String],
    machine: Machine<'a>,
    /// The slots of the statement in hand, and what each is written as.
    bound: Bound,
}

fn tuple(items: Vec<String>) -> String {
    if items.len() == 1 { items.concat() } else { format!("({})", items.join(", ")) }
}

fn literal(value: i64) -> String {
    if value < 0 { format!("({value})") } else { value.to_string() }
}

impl Writer<'_> {
    fn is_named(&self, slot: Slot) -> bool {
        self.bound.numbers.contains_key(&slot) || self.bound.lists.contains_key(&slot)
    }

    fn number(&mut self, number: &Number) -> Option<String> {
        if !number.uses(&|slot| self.is_named(slot)) {
            return self.machine.number(number).ok().map(literal);
        }
        let (first, rest) = match number {
            Number::Variable(slot) => return self.bound.numbers.get(slot).cloned(),
            Number::Chain(first, rest) => (first, rest),
            Number::Member(list, index) => return self.member(list, index),
            Number::Fold(fold, list) => return self.fold(*fold, list),
            _ => return None,
        };
        let mut text = self.number(first)?;
        for (operator, operand) in rest {
            let other = self.number(operand)?;
            if let (Some(x), Some(y)) = (value_of(&text), value_of(&other)) {
                text = literal(operator.apply(x, y).ok()?);
                continue;
            }
            text = match *operator {
                Operator::Add => format!("({text} + {other})"),
                Operator::Subtract => format!("({text} - {other})"),
                Operator::Plain(Op::Multiply) => format!("({text} * {other})"),
                Operator::Plain(Op::Divide) => format!("({text} / {other})"),
                Operator::Plain(Op::Modulo) => format!("({text} % {other})"),
                Operator::Plain(Op::Power) => format!("({text} ** {other})"),
                Operator::Plain(Op::Xor) => format!("({text} xor {other})"),
                Operator::Plain(Op::FloorPhi) => format!("floor({text} * phi)"),
                Operator::Plain(Op::FloorSqrt) => format!("floor({text} * sqrt({other}))"),
                Operator::Plain(op @ (Op::Min | Op::Max | Op::Gcd | Op::IsPower)) => {
                    format!("{}({text}, {other})", op.name())
                }
                Operator::Plain(op) => format!("{}({text})", op.name()),
                _ => return None,
            };
        }
        Some(text)
    }

    fn constants(&mut self, list: &List) -> Option<Vec<i64>> {
        if list.is_nested || list.uses(&|slot| self.is_named(slot)) {
            return None;
        }
        let place = self.machine.list(list).ok()?;
        (place.len() <= MOST_LISTED).then(|| self.machine.words(place).to_vec())
    }

    fn set(&mut self, set: &Set) -> Option<String> {
        Some(match set {
            Set::Range(low, high) => format!("{}..{}", self.number(low)?, self.number(high)?),
            Set::Plain(members) => {
                format!(
                    "{{{}}}",
                    members.iter().map(|member| self.number(member)).collect::<Option<Vec<String>>>()?.join(", ")
                )
            }
            // A void member would void a list, but not the set that it is written as.
            Set::List(list) => match &self.plain_members(list)?.texts[..] {
                [] => "1..0".to_owned(),
                members => format!("{{{}}}", joined(members, ", ")),
            },
        })
    }

    fn condition(&mut self, test: &Condition) -> Option<String> {
        let mut joined_by = |tests: &[Condition], word: &str| {
            let parts = tests.iter().map(|test| self.condition(test)).collect::<Option<Vec<String>>>()?;
            Some(if parts.is_empty() { "0 == 0".to_owned() } else { format!("({})", parts.join(word)) })
        };
        match test {
            Condition::All(tests) => joined_by(tests, " and "),
            Condition::Any(tests) => joined_by(tests, " or "),
            _ if test.as_call().is_some() => {
                self.number(test.as_call()?).map(|call| if value_of(&call).is_some() { call + " != 0" } else { call })
            }
            Condition::Always(clauses, test) => self.always(clauses, test),
            Condition::Compare(first, rest) => rest.iter().try_fold(self.number(first)?, |text, (relation, next)| {
                Some(format!("{text} {} {}", relation.symbol(), self.number(next)?))
            }),
            Condition::In(member, set) => Some(format!("{} in {}", self.number(member)?, self.set(set)?)),
            Condition::Not(test) => Some(format!("not ({})", self.condition(test)?)),
            _ => None,
        }
    }

    /// That a number is equal to the one of this name.
    fn equation(&mut self, number: &Number, name: &str) -> Option<String> {
        let Number::Either(test, cases) = number else { return Some(format!("{} == {name}", self.number(number)?)) };
        let test = self.condition(test)?;
        let then = self.equation(&cases[0], name)?;
        let otherwise = self.equation(&cases[1], name)?;
        Some(format!("({test} and {then} or not ({test}) and {otherwise})"))
    }

    /// `None` unless it has so many numbers.
    fn position(&mut self, position: &Position, script: &Script, count: usize) -> Option<String> {
        let mut numbers = Vec::new();
        for (item, &kind) in position.iter().zip(&script.layout.coordinates) {
            let members = self.item(item).filter(|members| members.is_ordered || kind == Coordinate::Bag)?;
            numbers.extend(members.texts);
        }
        (numbers.len() == count).then(|| tuple(numbers))
    }

    /// A move, in one way that its pattern matches these coordinates.
    fn rule(&mut self, rule: &Move, script: &Script, coordinates: &[String], way: Bound) -> Option<String> {
        let mut tests = way.tests.clone();
        self.bound = way;
        let choices = rule.sets.iter().map(|(slot, _)| *slot).chain(rule.open.iter().map(|open| open.slot));
        self.bound.numbers.extend(choices.map(|slot| (slot, self.slots[slot].clone())));
        let Target::Each(positions) = &rule.to else { return None };
        let written = |position: &Position| self.position(position, script, coordinates.len());
        let to = match &positions.iter().map(written).collect::<Option<Vec<String>>>()?[..] {
            [only] => only.clone(),
            pieces => format!("split({})", pieces.join(", ")),
        };
        let mut text = format!("{} -> {to}", tuple(coordinates.to_vec()));
        for (slot, set) in &rule.sets {
            let name = &self.slots[*slot];
            let set = match set {
                Set::List(List { form: Form::Divisors(number), .. }) => {
                    let number = self.number(number)?;
                    tests.push(format!("{number} % {name} == 0"));
                    format!("1..{number}")
                }
                set => self.set(set)?,
            };
            text += &format!(" for {name} in {set}");
        }
        for test in &rule.guard {
            tests.push(self.condition(test)?);
        }
        Some(if tests.is_empty() { text } else { format!("{text} if {}", tests.join(" and ")) })
    }

    fn check(&mut self, check: &Check, way: Bound, is_legal: bool) -> Option<String> {
        let mut parts: Vec<String> =
            way.tests.iter().map(|test| if is_legal { format!("not {test}") } else { test.clone() }).collect();
        self.bound = way;
        parts.push(self.condition(&check.test)?);
        Some(if is_legal { format!("legal {}", parts.join(" or ")) } else { format!("end {}", parts.join(" and ")) })
    }

    fn start(&mut self, start: &Start, script: &Script) -> Option<String> {
        let (Target::Each(positions), false) = (&start.to, start.is_always_taken) else { return None };
        let names: Vec<String> = start.slots.iter().map(|&slot| self.slots[slot].clone()).collect();
        self.bound = Bound { numbers: start.slots.iter().copied().zip(names.clone()).collect(), ..Bound::default() };
        Some(format!("start {} -> {}", tuple(names), self.position(&positions[0], script, script.layout.numbers())?))
    }
}

impl Script {
    /// Names for so many coordinates: a pattern's own where it has them, and else new ones.
    fn names_for(&self, pattern: &Pattern, count: usize) -> Vec<String> {
        let is_free =
            |name: &String| !self.slots.contains(name) && self.parameters.iter().all(|(used, _)| used != name);
        let mut free = (1..).map(|index| format!("x{index}")).filter(is_free);
        let name = |axis: usize| match pattern.get(axis).map(|pieces| &pieces[..]) {
            Some(&[Piece::Name(slot)]) if self.layout.lists == 0 => self.slots[slot].clone(),
            _ => free.next().unwrap_or_default(),
        };
        (0..count).map(name).collect()
    }

    /// The rules for positions of so many numbers, with the `start` rule if one is given.
    fn written(&self, count: usize, start: Option<&Start>) -> Option<String> {
        let budget = caps::lent();
        let machine = Machine::new(&self.constants, self.slots.len(), &budget);
        let mut writer = Writer { slots: &self.slots, machine, bound: Bound::default() };
        let is_symmetric = self.is_symmetric || self.layout.coordinates == [Coordinate::Bag];
        let mut lines: Vec<String> =
            self.parameters.iter().map(|(name, value)| format!("param {name} = {value}")).collect();
        lines.extend(is_symmetric.then(|| "symmetric".to_owned()));
        lines.extend(self.convention.is_misere().then(|| "misere".to_owned()));
        if let Some(start) = start {
            lines.push(writer.start(start, self)?);
        }
        let mut first_names = None;
        for rule in &self.moves {
            let coordinates = self.names_for(&rule.from, count);
            for way in ways(&rule.from, &self.layout, &coordinates) {
                lines.push(writer.rule(rule, self, &coordinates, way)?);
                first_names.get_or_insert_with(|| coordinates.clone());
            }
        }
        let coordinates = first_names?;
        for (checks, is_legal) in [(&self.legal, true), (&self.ends, false)] {
            for check in checks {
                for way in ways(&check.from, &self.layout, &coordinates) {
                    lines.push(writer.check(check, way, is_legal)?);
                }
            }
        }
        Some(lines.join("\n"))
    }

    fn is_impartial_and_ends(&self) -> bool {
        !self.has_draws && !self.has_win() && !self.has_sides()
    }

    /// The same game as rules to compile, if those can state it.
    pub(crate) fn lowered(&self) -> Option<String> {
        (self.layout.lists == 0 && self.is_impartial_and_ends())
            .then(|| self.written(self.layout.numbers(), self.start.as_ref()))?
    }

    /// The same for its positions of play that have so many numbers, one list included, if no move changes that count.
    pub(crate) fn written_out(&self, count: usize) -> Option<String> {
        // Compiled rules can reorder all of their numbers, or none.
        let has_one_list = self.layout.lists == 1
            && (self.layout.numbers() == 0 || !self.layout.coordinates.contains(&Coordinate::Bag));
        let fits = count > self.layout.numbers() && count <= MOST_WRITTEN_OUT;
        (has_one_list && fits && self.is_impartial_and_ends() && !self.splits()).then(|| self.written(count, None))?
    }
}

impl Formula {
    /// The same as a condition to compile, if those can state it. Its numbers have these `names`. A formula for a
    /// number becomes an equation with the last of them.
    pub(crate) fn lowered(&self, names: &[String]) -> Option<String> {
        let budget = caps::lent();
        let machine = Machine::new(&Store::default(), self.slots.len(), &budget);
        let numbers = names.iter().cloned().enumerate().take(self.numbers).collect();
        let mut writer = Writer { slots: &self.slots, machine, bound: Bound { numbers, ..Bound::default() } };
        match &self.body {
            _ if self.has_list => None,
            Body::Condition(test) => writer.condition(test),
            Body::Number(number) => writer.equation(number, names.last()?),
        }
    }
}
