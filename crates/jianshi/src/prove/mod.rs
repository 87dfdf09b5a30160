//! Finds the law of a game's losing positions, and proves it for all sizes.
//!
//! A table suggests an automaton that reads the numbers in some numeral system. The moves are
//! automata too, so whether the guess is right can be [decided](model). The systems take turns on
//! growing tables.

mod allowance;
mod arithmetic;
mod attempt;
mod formula;
mod law;
mod listing;
mod model;
mod positions;
mod system;
#[cfg(test)]
mod tests;
mod typed;
mod wording;

use dashu_base::UnsignedAbs;

pub(crate) use allowance::{Allowance, Built};
use attempt::Attempt;
pub(crate) use attempt::Cube;
pub(crate) use law::Law;
pub(crate) use model::Subject;
pub(crate) use system::System;
use typed::Unknowns;
pub(crate) use wording::Wording;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::lang::{Atom, Expr, Op};
use crate::number::saturated;
use crate::text::{Message, joined, proofs};

pub(crate) struct Search {
    subject: Subject,
    attempts: Vec<Attempt>,
}

/// The systems worth trying, in order: the usual ones, and those that the rules or a claim suggest.
fn systems(subject: &Subject, claim: &[&Expr]) -> Vec<System> {
    let mut systems =
        vec![System::BINARY, System::FIBONACCI, System::Base(3), System::Ostrowski(2), System::Ostrowski(3)];
    let mut suggest = |number: &dashu_int::IBig| {
        // A power of a base has the same laws as the base.
        let number = saturated(&number.unsigned_abs());
        let root = (2..=16u8).find(|&root| number > 1 && u64::from(root).pow(number.ilog(root.into())) == number);
        systems.extend(root.map(System::Base).filter(|system| !systems.contains(system)));
    };
    subject.each_expr(&mut |expr| {
        expr.terms.iter().for_each(|(_, factor)| suggest(factor));
        expr.each_atom(&mut |atom| {
            if let Atom::Call(Op::IsPower | Op::Divide, arguments) = atom {
                arguments[1].as_constant().into_iter().for_each(&mut suggest);
            }
        });
    });
    systems.extend((4..=5).map(System::Ostrowski).filter(|_| subject.tracks() == 2));
    // A square root or a test for powers may need one particular system.
    let mut provide_for = |expr: &Expr| {
        if systems.iter().all(|system| system.obstacle(expr).is_some()) {
            systems.extend(System::all().find(|system| system.obstacle(expr).is_none()));
        }
    };
    subject.each_expr(&mut provide_for);
    claim.iter().copied().for_each(provide_for);
    systems
}

impl Search {
    /// The positions in the first table. Each later one has four times as many.
    pub(crate) const FIRST: u64 = 1 << 8;

    /// Searches in the `only` system, or else in all that can express the rules and the expressions
    /// of a `claim`. Undecided if there is none.
    pub(crate) fn new(subject: Subject, only: Option<System>, claim: &[&Expr]) -> Result<Self> {
        if subject.program.splits() {
            // A period speaks of normal play, and needs moves that take fixed amounts from one heap.
            let may_have_period = !subject.misere && subject.program.heap_rules().is_some();
            return Err(Error::undecided(if may_have_period {
                proofs::try_period(proofs::splits())
            } else {
                proofs::splits()
            }));
        }
        let offered = only.map_or_else(|| systems(&subject, claim), |system| vec![system]);
        let obstacles: Vec<Option<Op>> = offered.iter().map(|&system| subject.obstacle(system)).collect();
        let usable =
            offered.iter().zip(&obstacles).filter(|(_, obstacle)| obstacle.is_none()).map(|(&system, _)| system);
        let mut systems: Vec<System> = usable.collect();
        if let (true, Some(&Some(op))) = (systems.is_empty(), obstacles.first()) {
            return Err(Error::undecided(proofs::inexpressible(op.described(), joined(&offered, ", "))));
        }
        systems.retain(|&system| {
            let unknowns = Unknowns::of(&subject, system);
            claim.iter().all(|expr| system.obstacle(&unknowns.put_in(expr)).is_none())
        });
        let attempts = systems
            .into_iter()
            .filter(|system| system.alphabet(0..subject.tracks()).is_ok())
            .map(Attempt::new)
            .collect();
        Ok(Self { subject, attempts })
    }

    pub(crate) fn is_hopeless(&self) -> bool {
        self.attempts.is_empty()
    }

    /// What automata may take in the round whose table has so many `cells`.
    pub(crate) fn steps(cells: u64) -> u64 {
        (1 << 21) + 256 * cells
    }

    /// Tries each system on about so many `cells`. `tabulate` gives a cube of at least some side.
    pub(crate) fn round(
        &mut self,
        cells: u64,
        budget: &Budget,
        tabulate: &mut dyn FnMut(usize) -> Result<Cube>,
    ) -> Result<Option<Law>> {
        let (subject, heaps) = (&self.subject, self.subject.tracks());
        // A law that shows in several systems should be found in the first, so that one is ahead.
        let later = (cells / 8).max(cells.saturating_sub(1 << 18));
        let sizes = self.attempts.iter().enumerate().map(|(index, attempt)| {
            let fits = |place: &u64| place.saturating_pow(heaps as u32) <= if index == 0 { cells } else { later };
            attempt.system.places().map(|place| saturated(&place)).take_while(fits).enumerate().last().unwrap_or((0, 1))
        });
        let sizes: Vec<(usize, u64)> = sizes.collect();
        let grown = sizes.iter().zip(&self.attempts).filter(|(size, attempt)| size.0 > attempt.digits());
        let cube = grown.map(|(size, _)| size.1 as usize).max().map(tabulate).transpose()?;
        for (index, (attempt, (digits, _))) in self.attempts.iter_mut().zip(sizes).enumerate() {
            if let Some(cube) = cube.as_ref().filter(|_| digits > attempt.digits()) {
                Allowance::run(budget, u64::MAX, |effort| attempt.learn(heaps, digits, cube, effort))?;
            }
            let only_to_test = index > 0 && attempt.has_guess();
            let steps = Self::deep_steps(subject, cells, index == 0, only_to_test);
            if steps > 0 {
                Allowance::run(budget, steps, |effort| attempt.deepen(subject, only_to_test, effort))?;
            }
            if let Some(law) = attempt.decide(subject, (1 << 20) + 16 * cells, budget)? {
                return if law.ends() { Ok(Some(law)) } else { Err(Error::undecided(proofs::may_not_end())) };
            }
        }
        Ok(None)
    }

    /// What a system may spend on samples beyond the table.
    fn deep_steps(subject: &Subject, cells: u64, is_first: bool, has_guess: bool) -> u64 {
        // A cell of the table costs more for each choice that a move has.
        let choices = subject.program.moves.iter().map(|options| options.rule.choices.len()).max().unwrap_or(0);
        let steps = match (is_first, has_guess) {
            (true, _) => (16 * cells) << (2 * choices.clamp(1, 4) - 2),
            (false, true) => 64 * cells,
            (false, false) => cells / 2,
        };
        if subject.program.progress.shrinks && steps >= 1 << 17 { steps } else { 0 }
    }

    /// Which systems were tried, and how far.
    pub(crate) fn tried(&self) -> Message {
        let tried: Vec<Message> = self.attempts.iter().filter_map(Attempt::tried).collect();
        if tried.is_empty() { proofs::nothing_tried() } else { proofs::no_law(Message::join(&tried, &proofs::comma())) }
    }
}
