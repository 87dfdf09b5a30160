//! Tries to prove a formula: by automata if it has no free parameter, and else by an SMT solver.

use std::time::Duration;

use super::Study;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::lang;
use crate::lang::script::{Formula, Script};
use crate::model::{Goal, Scope};
use crate::prove::{Allowance, Law, LawSearch, Subject};
use crate::smt::{self, Claim};
use crate::solve::PLAN;
use crate::solve::proof::{search_aside, subject};
use crate::text::{Message, guesses};

/// What a proof rests on.
pub(crate) enum Ground {
    /// This law, which the formula agrees with.
    Automata(Box<Law>),
    Z3,
}

pub(crate) struct Standing {
    /// Or why there is no proof.
    pub(crate) proof: std::result::Result<Ground, Message>,
    /// As SMT-LIB, if they were written.
    pub(crate) obligations: Option<String>,
}

/// How much a formula, or its proof, is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patience {
    /// It is welcome if it comes within moments.
    Brief,
    /// It is what was asked for.
    Full,
}

impl Patience {
    /// The largest table for automata to learn from.
    fn cells(self) -> u64 {
        if self == Self::Brief { 1 << 14 } else { 1 << 20 }
    }

    /// How long the solver gets for one obligation in one encoding, in each round.
    fn times(self) -> Vec<Duration> {
        let millis: &[u64] = if self == Self::Brief { &[250, 1000] } else { &[250, 2000, 15_000, 120_000] };
        millis.iter().copied().map(Duration::from_millis).collect()
    }
}

impl Study {
    fn by_automata(&self, formula: &Formula, patience: Patience, budget: &Budget) -> Result<Law> {
        let declined = || Error::undecided(guesses::beyond_automata(), Remedy::Nothing);
        let heaps = self.signature.numbers();
        let with_heap = self.goal == Goal::Value;
        let names: Vec<String> = (0..heaps + usize::from(with_heap)).map(|track| format!("x{track}")).collect();
        let compiled =
            |formula: &Formula| lang::condition(&formula.lowered(&names).ok_or_else(declined)?, &names, &[], &[]);
        let claim = compiled(formula)?;
        let filter = self.filter.as_ref().map_or_else(|| lang::condition("0 == 0", &names, &[], &[]), compiled)?;
        let convention = self.goal.convention();
        let game = &self.family.game.on_typed(heaps);
        let subject = Subject { with_heap, ..subject(game, convention, heaps)? };
        if with_heap && (subject.is_sum() || subject.program.start.is_some()) {
            return Err(declined());
        }
        let law = search_aside(&PLAN, game, subject, Some(&claim), patience.cells(), budget)?;
        let scope = Scope { heaps, max: None, sorted: false, convention, needs_sum: false };
        let steps = LawSearch::steps(patience.cells());
        match Allowance::run(budget, steps, |effort| law.agrees(claim.cond(), filter.cond(), &scope, effort))? {
            Some(true) => Ok(law),
            _ => Err(declined()),
        }
    }

    /// The obligations of a formula, if they can be written soon.
    pub(crate) fn obligations(&self, formula: &Formula, budget: &Budget) -> Option<String> {
        const STEPS: u64 = 1 << 24;
        self.by_solver(formula, &[], &budget.aside().steps(STEPS)).ok()?.script
    }

    /// Whether a solver is at hand, and can be told the rules.
    pub(crate) fn may_be_proved(&self, budget: &Budget) -> bool {
        let any_formula = self.read(if self.goal == Goal::Value { "0" } else { "0 == 0" });
        let (Ok(script), Ok(formula)) = (self.family.script(), any_formula) else { return false };
        budget.smt().is_some() && smt::is_writable(&self.claim(&script, &formula))
    }

    /// The obligations of a formula, with whatever a solver makes of them in these `times`.
    fn by_solver(&self, formula: &Formula, times: &[Duration], budget: &Budget) -> Result<smt::Attempt> {
        let script = self.family.script()?;
        smt::prove(&self.claim(&script, formula), times, budget)
    }

    pub(super) fn claim<'a>(&'a self, script: &'a Script, formula: &'a Formula) -> Claim<'a> {
        Claim {
            script,
            convention: self.goal.convention(),
            signature: &self.signature,
            formula,
            filter: self.filter.as_ref(),
        }
    }

    /// A formula is not lost for want of time to prove it, so only an interruption is an error.
    pub(crate) fn establish(&self, formula: &Formula, patience: Patience, budget: &Budget) -> Result<Standing> {
        let reason = |error: Error| if error.kind() == ErrorKind::Cancelled { Err(error) } else { Ok(error.reason()) };
        if self.family.free.is_empty() && self.signature.list.is_none() {
            match budget.trial(guesses::proof_by_automata, || self.by_automata(formula, patience, budget)) {
                Ok(law) => return Ok(Standing { proof: Ok(Ground::Automata(Box::new(law))), obligations: None }),
                Err(error) => drop(reason(error)?),
            }
        }
        let mut obligations = None;
        let proved = budget.trial(guesses::proof_by_z3, || {
            let attempt = self.by_solver(formula, &patience.times(), budget)?;
            obligations = attempt.script;
            attempt.failure.map_or(Ok(()), |failure| Err(Error::undecided(failure, Remedy::Nothing)))
        });
        let proof = match proved {
            Ok(()) => Ok(Ground::Z3),
            Err(error) => Err(reason(error)?),
        };
        Ok(Standing { proof, obligations })
    }
}
