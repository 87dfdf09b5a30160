//! Writes a script again in the forms that compiled rules have, where it spells one of their shapes, so that the
//! fast engines can serve it.
//!
//! Its positions must be numbers, and any list in it a constant or the divisors that a choice runs over.

use dashu_int::IBig;

use super::formula::{Body, Formula};
use super::layout::Coordinate;
use super::machine::{Machine, Store};
use super::rule::{Check, Move, Pattern, Piece, Position, Target};
use super::tree::{Condition, Form, Item, List, Number, Operator, Set, Slot};
use super::{Script, Start};
use crate::caps;
use crate::lang::operation::Op;
use crate::text::joined;

/// A longer list would take more to compile than it saves.
const MOST_LISTED: usize = 10_000;

struct Writer<'a> {
    /// The name of each slot.
    slots: &'a [String],
    parameters: &'a [(String, IBig)],
    machine: Machine<'a>,
    /// The slots of the statement in hand, and what each is written as.
    names: Vec<(Slot, String)>,
}

fn tuple(items: Vec<String>) -> String {
    if items.len() == 1 { items.concat() } else { format!("({})", items.join(", ")) }
}

fn literal(value: i64) -> String {
    if value < 0 { format!("({value})") } else { value.to_string() }
}

impl Writer<'_> {
    fn is_named(&self, slot: Slot) -> bool {
        self.names.iter().any(|(named, _)| *named == slot)
    }

    fn number(&mut self, number: &Number) -> Option<String> {
        if !number.uses(&|slot| self.is_named(slot)) {
            return self.machine.number(number).ok().map(literal);
        }
        let (first, rest) = match number {
            Number::Variable(slot) => {
                return self.names.iter().find(|(named, _)| named == slot).map(|(_, name)| name.clone());
            }
            Number::Chain(first, rest) => (first, rest),
            _ => return None,
        };
        let mut text = self.number(first)?;
        for (operator, operand) in rest {
            let other = self.number(operand)?;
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
            Set::List(list) => match &self.constants(list)?[..] {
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
            _ if test.as_call().is_some() && test.uses(&|slot| self.is_named(slot)) => self.number(test.as_call()?),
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

    fn position(&mut self, position: &Position) -> Option<String> {
        let number = |item: &Item| if let Item::Number(number) = item { self.number(number) } else { None };
        position.iter().map(number).collect::<Option<Vec<String>>>().map(tuple)
    }

    /// Gives a pattern's names to the coordinates. Returns the conditions that its literals make.
    fn bind(&mut self, pattern: &Pattern, coordinates: &[String]) -> Vec<String> {
        self.names.clear();
        let mut tests = Vec::new();
        for (pieces, name) in pattern.iter().zip(coordinates) {
            match pieces[0] {
                Piece::Literal(value) => tests.push(format!("{name} == {value}")),
                Piece::Name(slot) | Piece::Stretch(slot) => self.names.push((slot, name.clone())),
            }
        }
        tests
    }

    /// The names of a pattern, with new ones for its literals.
    fn names_of(&self, pattern: &Pattern) -> Vec<String> {
        let is_free =
            |name: &String| !self.slots.contains(name) && self.parameters.iter().all(|(used, _)| used != name);
        let mut free = (1..).map(|index| format!("x{index}")).filter(is_free);
        let name = |pieces: &Vec<Piece>| match pieces[0] {
            Piece::Name(slot) => self.slots[slot].clone(),
            _ => free.next().unwrap_or_default(),
        };
        pattern.iter().map(name).collect()
    }

    fn rule(&mut self, rule: &Move) -> Option<String> {
        let coordinates = self.names_of(&rule.from);
        let mut tests = self.bind(&rule.from, &coordinates);
        let choices = rule.sets.iter().map(|(slot, _)| *slot).chain(rule.open.iter().map(|open| open.slot));
        self.names.extend(choices.map(|slot| (slot, self.slots[slot].clone())));
        let Target::Each(positions) = &rule.to else { return None };
        let positions = positions.iter().map(|position| self.position(position)).collect::<Option<Vec<String>>>()?;
        let to = if positions.len() == 1 { positions.concat() } else { format!("split({})", positions.join(", ")) };
        let mut text = format!("{} -> {to}", tuple(coordinates));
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

    fn check(&mut self, check: &Check, coordinates: &[String], is_legal: bool) -> Option<String> {
        let mut parts = self.bind(&check.from, coordinates);
        if is_legal {
            parts.iter_mut().for_each(|test| *test = format!("not {test}"));
        }
        parts.push(self.condition(&check.test)?);
        Some(if is_legal { format!("legal {}", parts.join(" or ")) } else { format!("end {}", parts.join(" and ")) })
    }

    fn start(&mut self, start: Option<&Start>) -> Option<String> {
        let Some(start) = start else { return Some(String::new()) };
        let (Target::Each(positions), false) = (&start.to, start.is_always_taken) else { return None };
        self.names = start.slots.iter().map(|&slot| (slot, self.slots[slot].clone())).collect();
        let names = self.names.iter().map(|(_, name)| name.clone()).collect();
        Some(format!("start {} -> {}", tuple(names), self.position(&positions[0])?))
    }
}

impl Script {
    /// The same game as rules to compile, if those can state it.
    pub(crate) fn lowered(&self) -> Option<String> {
        let is_of_numbers = self.layout.coordinates.iter().all(|&coordinate| coordinate == Coordinate::Number);
        if !is_of_numbers || self.has_draws || self.has_win() || self.has_sides() {
            return None;
        }
        let budget = caps::lent();
        let machine = Machine::new(&self.constants, self.slots.len(), &budget);
        let mut writer = Writer { slots: &self.slots, parameters: &self.parameters, machine, names: Vec::new() };
        let mut lines: Vec<String> =
            self.parameters.iter().map(|(name, value)| format!("param {name} = {value}")).collect();
        lines.extend(self.is_symmetric.then(|| "symmetric".to_owned()));
        lines.extend(self.convention.is_misere().then(|| "misere".to_owned()));
        lines.push(writer.start(self.start.as_ref())?);
        for rule in &self.moves {
            lines.push(writer.rule(rule)?);
        }
        let coordinates = writer.names_of(&self.moves[0].from);
        for (checks, is_legal) in [(&self.legal, true), (&self.ends, false)] {
            for check in checks {
                lines.push(writer.check(check, &coordinates, is_legal)?);
            }
        }
        Some(joined(lines.iter().filter(|line| !line.is_empty()), "\n"))
    }
}

impl Formula {
    /// The same as a condition to compile, if those can state it. Its numbers have these `names`. A formula for a
    /// number becomes an equation with the last of them.
    pub(crate) fn lowered(&self, names: &[String]) -> Option<String> {
        let budget = caps::lent();
        let machine = Machine::new(&Store::default(), self.slots.len(), &budget);
        let named = names.iter().cloned().enumerate().take(self.numbers).collect();
        let mut writer = Writer { slots: &self.slots, parameters: &[], machine, names: named };
        match &self.body {
            _ if self.has_list => None,
            Body::Condition(test) => writer.condition(test),
            Body::Number(number) => writer.equation(number, names.last()?),
        }
    }
}
