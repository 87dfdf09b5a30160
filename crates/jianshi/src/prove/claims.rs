//! The automaton of a claim, with its quantifiers and its functions of digits.

use dashu_int::UBig;
use jianshi_automata::{Dfa, Effort};

use super::allowance::{Allowance, Built, Stop};
use super::formula::{Branch, Compiler};
use super::system::System;
use super::tables::spell;
use crate::lang::{Claim, Cond, Definition, Expr, Op};

impl System {
    /// Whether a numeral stays one when a zero is appended. Only irregular first places spoil that.
    pub(crate) fn can_shift(self, effort: &mut dyn Effort) -> Built<bool> {
        Ok(self.shifted(|_| true, effort)?.exists(1, effort)? == self.valid([0], effort)?)
    }

    /// Track 1 has a single 1, at the lowest place that track 0 uses. Or both are 0.
    fn lowest(self, effort: &mut dyn Effort) -> Built<Dfa> {
        let step = |&(has_begun, is_marked): &(bool, bool), letter: usize| match (
            letter % self.radix(),
            letter / self.radix(),
            is_marked,
        ) {
            (0, 0, _) => Some((has_begun, is_marked)),
            (1.., mark @ 0..=1, false) => Some((true, mark == 1)),
            _ => None,
        };
        self.explore(
            self.alphabet(0..2)?,
            (false, false),
            step,
            |&(has_begun, is_marked)| has_begun == is_marked,
            effort,
        )
    }

    /// The count of trailing zeros on track 0 leaves this `remainder`.
    fn trailing(self, modulus: u8, remainder: u8, effort: &mut dyn Effort) -> Built<Dfa> {
        let step = |zeros: &Option<u8>, digit: usize| {
            Some(if digit == 0 { zeros.map(|zeros| (zeros + 1) % modulus) } else { Some(0) })
        };
        self.explore(self.alphabet([0])?, None, step, |zeros| zeros.unwrap_or(0) == remainder, effort)
    }
}

impl Compiler<'_> {
    fn complement(&mut self, set: &Dfa) -> Built<Dfa> {
        Ok(self.valid(set.alphabet().tracks().iter().copied())?.without(set, self.effort)?)
    }

    /// The `relation` with a `number` in the place of its track 0, and its track 1 on the `result` track.
    fn applied(&mut self, relation: &Dfa, number: &Expr, result: usize) -> Built<Dfa> {
        // No expression has this variable yet.
        let track = Claim::DEFINED + self.defined.len();
        let number = if number.is_natural() { number.clone() } else { Expr::call(Op::Max, number.clone(), 0.into()) };
        let argument = self.cond(&Cond::zero(number - Expr::var(track)))?;
        let relation = relation.renamed(|own| [track, result][own], self.effort)?;
        Ok(argument.and(&relation, self.effort)?.exists(track, self.effort)?)
    }

    fn branches(&mut self, definition: &Definition) -> Built<Vec<Branch>> {
        let (system, result) = (self.system, self.fresh());
        let branch = |fact: Dfa, value: Expr| Branch { facts: vec![fact], value };
        match definition {
            Definition::Exists(var, cond) | Definition::Forall(var, cond) => {
                let (is_universal, holds) = (matches!(definition, Definition::Forall(..)), self.cond(cond)?);
                let sought = if is_universal { self.complement(&holds)? } else { holds };
                let found = sought.exists(*var, self.effort)?;
                let absent = branch(self.complement(&found)?, u8::from(is_universal).into());
                Ok(vec![absent, branch(found, u8::from(!is_universal).into())])
            }
            Definition::Shift(_) if !system.can_shift(self.effort)? => Err(Stop::Exhausted),
            Definition::Shift(number) => {
                let shifted = system.shifted(|_| true, self.effort)?;
                Ok(vec![branch(self.applied(&shifted, number, result)?, Expr::var(result))])
            }
            Definition::Lowest(number) => {
                let lowest = system.lowest(self.effort)?;
                Ok(vec![branch(self.applied(&lowest, number, result)?, Expr::var(result))])
            }
            Definition::Trailing(number, modulus) => {
                let with = |remainder: u8| {
                    let numbers = system.trailing(*modulus, remainder, self.effort)?;
                    Ok(branch(self.applied(&numbers, number, result)?, remainder.into()))
                };
                (0..*modulus).map(with).collect()
            }
        }
    }

    /// The lists of so many `numbers` for which the claim is true.
    pub(super) fn claim(&mut self, claim: &Claim, numbers: usize) -> Built<Dfa> {
        self.defined.clear();
        for definition in &claim.definitions {
            let branches = self.branches(definition)?;
            self.defined.push(branches);
            self.effort.spend(1, self.defined.iter().flatten().map(|branch| branch.facts[0].bytes()).sum())?;
        }
        Ok(self.cond(&claim.cond)?.and(&self.valid(0..numbers)?, self.effort)?)
    }
}

/// A claim as an automaton in one system.
pub(crate) struct Claimed {
    pub(super) system: System,
    pub(super) automaton: Dfa,
    places: Vec<u64>,
}

impl Claimed {
    pub(crate) fn new(claim: &Claim, numbers: usize, system: System, effort: &mut Allowance) -> Built<Self> {
        let automaton = Compiler::new(system, effort).claim(claim, numbers)?;
        Ok(Self { system, automaton, places: system.places_below(u64::MAX) })
    }

    pub(crate) fn holds(&self, numbers: &[u64]) -> bool {
        let used = self.places.partition_point(|place| numbers.iter().any(|number| place <= number));
        self.automaton.accepts(spell(numbers, &self.places[..used], self.system.radix()))
    }
}

/// A position on which a claim is wrong.
#[derive(Clone, Debug)]
pub(crate) struct Refutation {
    pub(crate) position: Vec<UBig>,
    pub(crate) loses: bool,
    /// Its Grundy value, if the claim is about values and this one is known.
    pub(crate) value: Option<UBig>,
}
