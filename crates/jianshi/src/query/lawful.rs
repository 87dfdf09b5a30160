//! When a question about large numbers turns to a proof of the game's law.

use dashu_int::UBig;

use super::engine::{Engine, may_go_on};
use super::proof::{Zeal, attempt};
use crate::budget::{Budget, while_trying};
use crate::error::{Error, Result};
use crate::games::Ruleset;
use crate::lang::words;
use crate::model::Goal;
use crate::number::saturated;
use crate::prove::{Law, Search, Subject};
use crate::text::proofs;

/// A table of fewer positions is quicker than any proof.
const FEW: u64 = 1 << 22;

/// The attempts at one game's law.
#[derive(Default)]
pub(super) struct Lawful {
    pub(super) law: Option<Box<Law>>,
    tried: Option<Zeal>,
    /// Why the full attempt failed.
    failure: Option<Error>,
}

impl Lawful {
    /// The effort that is small beside a table of so many `cells`, if any is.
    pub(super) fn brief(cells: u64) -> Option<Zeal> {
        (cells > FEW).then(|| Zeal::Brief((cells >> 10).clamp(Search::FIRST, 1 << 14).next_power_of_two()))
    }

    /// Makes an attempt, unless one as hard has been made. Fails only if the whole budget has run out.
    pub(super) fn try_with(
        &mut self,
        zeal: Zeal,
        budget: &Budget,
        attempt: impl FnOnce() -> Result<Law>,
    ) -> Result<()> {
        if self.law.is_none() && self.tried < Some(zeal) {
            self.tried = Some(zeal);
            match attempt() {
                Ok(law) => self.law = Some(Box::new(law)),
                Err(error) if may_go_on(&error, budget) => self.failure = Some(error).filter(|_| zeal == Zeal::Full),
                // A table for the proof may meet a fault in the rules that the question itself never does.
                Err(_) => budget.check()?,
            }
        }
        Ok(())
    }

    /// Adds the failed attempt, if there was one, to a later refusal.
    pub(super) fn with_failure(&self, refusal: Error) -> Error {
        let Some(failure) = &self.failure else { return refusal };
        while_trying(refusal, || proofs::attempted(failure.clone().into_message()))
    }
}

impl Engine {
    /// The game's law for this goal, if the answer for this part is best had from it and it can be proved.
    pub(super) fn law(&mut self, game: &Ruleset, part: &[UBig], goal: Goal, budget: &Budget) -> Result<Option<&Law>> {
        let (index, with_heap) = (self.goal(goal).1, goal == Goal::Value);
        let stand_in = if with_heap { None } else { game.stand_in(part) };
        let numbers = stand_in.as_deref().unwrap_or(part);
        let extents: Vec<u64> = numbers.iter().map(saturated).collect();
        let cells = extents.iter().fold(1u64, |cells, extent| cells.saturating_mul(extent.saturating_add(1)));
        // Even a quick table may not fit a small budget.
        let brief = Lawful::brief(cells).or((cells > budget.bytes() / 16).then_some(Zeal::Brief(Search::FIRST)));
        let Some(brief) = brief.filter(|_| !self.splits) else { return Ok(None) };
        let misere = goal == Goal::Outcome { misere: true };
        let subject = Subject { program: self.program.clone(), heaps: part.len(), misere, with_heap };
        let own = budget.less(self.bytes());
        let try_with = |lawful: &mut Lawful, zeal: Zeal| {
            lawful.try_with(zeal, budget, || attempt(game, subject.clone(), None, zeal, &own))
        };
        try_with(&mut self.lawful[index], brief)?;
        if self.lawful[index].law.is_none()
            && self.lawful[index].tried < Some(Zeal::Full)
            && self.check_size(&extents, goal, budget).is_err()
        {
            // Few positions may be reachable, however large the table.
            let is_found = words(numbers)
                .ok()
                .map(|words| self.short_search(&words, goal, budget))
                .transpose()?
                .flatten()
                .is_some();
            if !is_found {
                try_with(&mut self.lawful[index], Zeal::Full)?;
            }
        }
        Ok(self.lawful[index].law.as_deref())
    }
}
