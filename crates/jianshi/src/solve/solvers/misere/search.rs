//! A search of whole sums, which needs no pattern, and stops at the first winning move.

use crate::budget::Budget;
use crate::error::Result;
use crate::solve::answer::Answer;
use crate::solve::scripts::{self, Kept};
use crate::solve::solver::{Attempt, Effort, MisereTask, Solver};
use crate::solve::sum::Adder;
use crate::text::{Message, methods};

#[derive(Default)]
pub(in crate::solve) struct BySumSearch {
    searches: Option<Box<(Adder, Kept)>>,
    /// The most steps that have not been enough.
    too_few_steps: u64,
}

impl Solver for BySumSearch {
    fn name() -> Message {
        methods::search_of_sums()
    }

    fn bytes(&self) -> u64 {
        self.searches.as_deref().map_or(0, |(adder, kept)| adder.bytes_with_sums() + kept.bytes())
    }

    fn misere_sum(
        &mut self,
        task: &MisereTask,
        effort: Effort,
        budget: &Budget,
        answer: &mut Answer,
    ) -> Result<Attempt<()>> {
        /// About what a search has spent for each byte that it keeps. Many brief ones are not brief together.
        const STEPS_A_BYTE: u64 = 4;
        if let Effort::Brief(steps) = effort
            && steps <= self.too_few_steps.max(STEPS_A_BYTE * self.bytes())
        {
            return Ok(Attempt::Declined(methods::tried_already));
        }
        let (adder, kept) =
            &mut **self.searches.get_or_insert_with(|| Box::new((Adder::new(task.plan), Kept::default())));
        let limited = &effort.limit(budget);
        let solved = if task.sum.has_a_script() {
            scripts::solve(adder, kept, task.sum, task.ask, limited, answer)
        } else {
            adder.solve(task.sum, task.ask, limited, answer)
        };
        let Err(error) = solved else { return Ok(Attempt::Done(())) };
        self.searches = None;
        if !error.is_undecided() || budget.check().is_err() {
            return Err(error);
        } else if let Effort::Brief(steps) = effort {
            self.too_few_steps = steps;
        }
        Ok(Attempt::GaveUp(error))
    }
}
