//! What a proved law says of many positions: how many lose, and whether a claim describes them.

use std::cmp::Ordering;

use dashu_int::UBig;
use hashbrown::HashMap;
use jianshi_automata::Dfa;

use super::allowance::{Allowance, Built};
use super::arithmetic::tracks_where;
use super::claims::Refutation;
use super::formula::Compiler;
use super::law::Law;
use super::listing;
use super::typed::LosingSet;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::lang::{Claim, Cond, Expr};
use crate::model::{Emit, Scope, Tally};
use crate::text::limits;

/// The first of the tracks that are dropped again.
const HIDDEN: usize = 1 << 10;

fn ascending(numbers: usize) -> Cond {
    Cond::all((1..numbers).map(|axis| Cond::at_most(Expr::var(axis - 1), Expr::var(axis))))
}

impl Law {
    /// The losing positions of the scope that pass the filter, whatever their size.
    pub(crate) fn select_losing(&self, scope: &Scope, filter: Option<&Cond>, effort: &mut Allowance) -> Built<Dfa> {
        self.select(&self.losing, scope, filter, effort)
    }

    /// The winning ones.
    pub(crate) fn select_winning(&self, scope: &Scope, filter: Option<&Cond>, effort: &mut Allowance) -> Built<Dfa> {
        self.select(&self.model.legal.without(&self.losing, effort)?, scope, filter, effort)
    }

    /// Whether the legal positions that pass the `filter` lose just where they pass the `claim` too.
    pub(crate) fn agrees(&self, claim: &Cond, filter: &Cond, scope: &Scope, effort: &mut Allowance) -> Built<bool> {
        let losing = self.select_losing(scope, Some(filter), effort)?;
        let claimed =
            self.select(&self.model.legal, scope, Some(&Cond::all([filter.clone(), claim.clone()])), effort)?;
        Ok(losing.differs(&claimed, effort)?.is_empty())
    }

    fn select(&self, positions: &Dfa, scope: &Scope, filter: Option<&Cond>, effort: &mut Allowance) -> Built<Dfa> {
        let mut compiler = Compiler::new(self.system(), effort);
        let mut selected = self.subject.typed(positions, scope.heaps, &mut compiler)?;
        for cond in filter.into_iter().chain(scope.sorted.then(|| ascending(scope.heaps)).as_ref()) {
            selected = selected.and(&compiler.cond(cond)?, compiler.effort)?;
        }
        Ok(selected)
    }

    /// The `selected` positions of the scope, each followed by its largest number unless that is its last.
    pub(crate) fn with_largest(&self, selected: Dfa, scope: &Scope, effort: &mut Allowance) -> Built<Dfa> {
        if scope.sorted || scope.heaps == 1 {
            return Ok(selected);
        }
        let (numbers, largest) = (|| (0..scope.heaps).map(Expr::var), || Expr::var(HIDDEN));
        let is_one = Cond::any(numbers().map(|number| Cond::zero(number - largest())));
        let is_largest = Cond::all(numbers().map(|number| Cond::at_most(number, largest())).chain([is_one]));
        Ok(Compiler::new(self.system(), effort).cond(&is_largest)?.and(&selected, effort)?)
    }

    /// Lists in table order what [`Self::with_largest`] gave.
    pub(crate) fn list(&self, ranked: &Dfa, scope: &Scope, budget: &Budget, emit: &mut Emit) -> Result<()> {
        listing::list(ranked, self.system(), budget, &mut |row| {
            Ok(scope.allows(&row[row.len() - 1]) && emit(&row[..scope.heaps])?)
        })
    }

    /// Counts the `selected` positions with no number above `max`. Greedy numerals of one length are
    /// in the order of their values, so a number need only be compared while it equals `max` so far.
    pub(crate) fn tally(&self, selected: &Dfa, max: &UBig, budget: &Budget) -> Result<Tally> {
        let (alphabet, digits) = (selected.alphabet(), self.system().letters(std::slice::from_ref(max), budget)?);
        let (heaps, words) = (alphabet.tracks().len(), crate::number::work(max));
        budget.reserve(
            u128::from(words)
                * (8 * digits.len() as u128 + ((32 * heaps as u128 * u128::from(selected.states())) << heaps)),
            limits::the_count,
        )?;
        let (places, totals): (Vec<UBig>, _) =
            (self.system().places().take(digits.len()).collect(), alphabet.weighted(|_| 1));
        let mut paths: HashMap<(u32, u32), Tally> =
            HashMap::from([((selected.start(), (1 << heaps) - 1), Tally { count: UBig::ONE, sum: UBig::ZERO })]);
        let mut meter = Meter::new(budget);
        for (&bound, place) in digits.iter().zip(&places).rev() {
            let [above, equal] = [Ordering::Greater, Ordering::Equal]
                .map(|order| tracks_where(alphabet, |digit| digit.cmp(&(bound as usize)) == order));
            let mut longer: HashMap<(u32, u32), Tally> = HashMap::new();
            for ((state, tight), tally) in paths {
                meter.spend(alphabet.letters() as u64 * (16 + words) + words * words)?;
                let worth = &tally.count * place;
                for (letter, &after) in selected
                    .row(state)
                    .iter()
                    .enumerate()
                    .filter(|&(letter, &after)| after != 0 && above[letter] & tight == 0)
                {
                    let total = longer.entry((after, tight & equal[letter])).or_default();
                    total.count += &tally.count;
                    total.sum += &tally.sum + &worth * totals[letter] as u64;
                }
            }
            paths = longer;
        }
        let accepted = paths.into_iter().filter(|((state, _), _)| selected.is_accepting(*state));
        Ok(accepted.fold(Tally::default(), |total, (_, tally)| total + tally))
    }

    /// The first legal position in table order on which the claim is wrong. If the scope is sorted, a sorted position
    /// comes before any other. A claim about all values must hold of each position and its value.
    pub(crate) fn counterexample(
        &self,
        claim: &Claim,
        scope: &Scope,
        effort: &mut Allowance,
    ) -> Built<Option<Refutation>> {
        let numbers = scope.heaps;
        if claim.definitions.is_empty() && self.follows_from_start(&claim.cond, numbers, effort)? {
            return Ok(None);
        }
        let LosingSet { losing, legal, .. } = self.as_typed(numbers, effort)?;
        let mut compiler = Compiler::new(self.system(), effort);
        let claimed = compiler.claim(claim, numbers)?;
        let mut wrong = if self.subject.is_of_all_values() {
            let right = losing.and(&claimed, compiler.effort)?.exists(numbers, compiler.effort)?;
            legal.exists(numbers, compiler.effort)?.without(&right, compiler.effort)?
        } else {
            claimed.and(&legal, compiler.effort)?.differs(&losing, compiler.effort)?
        };
        if wrong.is_empty() {
            return Ok(None);
        }
        let sorted = wrong.and(&compiler.cond(&ascending(if scope.sorted { numbers } else { 0 }))?, compiler.effort)?;
        wrong = if sorted.is_empty() { wrong } else { sorted };
        wrong = wrong.and(
            &compiler.cond(&Cond::all((0..numbers).map(|axis| Cond::at_most(Expr::var(axis), Expr::var(HIDDEN)))))?,
            compiler.effort,
        )?;
        let mut position = Vec::new();
        for track in [HIDDEN].into_iter().chain((0..numbers).rev()) {
            let least = self.system().least(&wrong, track, effort)?;
            wrong = wrong.and(&self.system().constant(track, &least, effort)?, effort)?;
            position.insert(0, least);
        }
        position.pop();
        let all_losing = self.subject.typed(&self.losing, numbers, &mut Compiler::new(self.system(), effort))?;
        let found = wrong.and(&all_losing, effort)?;
        let has_value = self.subject.with_heap && !found.is_empty();
        let value = has_value.then(|| self.system().least(&found, numbers, effort)).transpose()?;
        Ok(Some(Refutation { position, loses: !found.is_empty() && value.as_ref().is_none_or(UBig::is_zero), value }))
    }
}
