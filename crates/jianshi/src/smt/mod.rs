//! Proves a formula for all sizes and all parameters at once, with an SMT solver.
//!
//! Let play stay within a domain, and end. By induction on the length of play, a formula gives the Grundy values
//! there if no move keeps its value, and every smaller value can be reached. Outcomes are the same with two values.
//! Each of these *obligations* is written as its own denial, which the solver must find unsatisfiable.
//!
//! Solvers are poor at finding the moves, so those are found by trial and handed over as terms: the *witnesses*.
//! Nothing that is found by trial is trusted. A poor choice only makes the proof fail.

mod encoder;
mod game;
mod obligations;
mod sample;
mod witness;

use std::time::Duration;

pub(crate) use game::Claim;
pub(crate) use witness::Witnesses;

use crate::budget::Budget;
use crate::error::Result;
use crate::text::{Message, guesses};
use encoder::Encoding;
use obligations::{Obligation, Writer};

/// How a proof fared.
pub(crate) struct Attempt {
    /// The obligations as SMT-LIB, if they can be written.
    pub(crate) script: Option<String>,
    /// Why there is no proof, unless there is one.
    pub(crate) failure: Option<Message>,
}

/// A solver either answers at once or takes very long, and which it does depends on the encoding. So each is
/// tried for the first of the `times`, then each for the next.
fn discharge(writer: &Writer, obligation: Obligation, times: &[Duration], budget: &Budget) -> Result<Option<String>> {
    let Some(solver) = budget.smt() else { return Ok(None) };
    let mut scripts: Vec<String> = Vec::new();
    for script in Encoding::ALL.into_iter().filter_map(|encoding| writer.write(obligation, encoding)) {
        if !scripts.contains(&script) {
            scripts.push(script);
        }
    }
    for &time in times {
        let mut unfinished = Vec::new();
        for script in scripts {
            budget.check()?;
            let turn = budget.at_most(time);
            if solver.refutes(&script, &turn)? {
                return Ok(Some(script));
            } else if turn.check().is_err() {
                unfinished.push(script);
            }
        }
        scripts = unfinished;
    }
    Ok(None)
}

/// Whether the rules and the formula are within the solver's arithmetic.
pub(crate) fn is_writable(claim: &Claim) -> bool {
    claim.game().is_some_and(|game| Writer::new(&game).write(Obligation::Stable, Encoding::Exact).is_some())
}

pub(crate) fn prove(claim: &Claim, times: &[Duration], budget: &Budget) -> Result<Attempt> {
    let declined = |reason: Message| Ok(Attempt { script: None, failure: Some(reason) });
    let Some(game) = claim.game() else { return declined(guesses::moves_beyond_arithmetic()) };
    if !is_writable(claim) {
        return declined(guesses::beyond_arithmetic());
    }
    let mut writer = Writer::new(&game);
    writer.prepare(budget)?;
    let mut failure = budget.smt().is_none().then(guesses::z3_may_prove);
    let mut script = writer.heading()?;
    for obligation in writer.obligations() {
        let mut proved = None;
        if failure.is_none() {
            match discharge(&writer, obligation, times, budget) {
                Ok(None) => failure = Some(guesses::z3_did_not_show(obligation.statement(claim))),
                Ok(script) => proved = script,
                Err(error) if error.is_undecided() => failure = Some(error.reason()),
                Err(error) => return Err(error),
            }
        }
        let Some(text) = proved.or_else(|| writer.write(obligation, Encoding::Exact)) else {
            return declined(guesses::beyond_arithmetic());
        };
        script += &format!("\n{text}(reset)\n");
    }
    Ok(Attempt { script: Some(script), failure })
}
