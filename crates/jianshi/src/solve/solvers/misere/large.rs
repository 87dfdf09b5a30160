//! Sums with a heap so large that they play as in normal play, which its own solvers then answer.

use super::as_nim::{AsNim, Engines};
use super::{Patience, known_places, places};
use crate::budget::Budget;
use crate::error::{Remedy, Result};
use crate::misere::{LargeHeaps, Place};
use crate::model::{Convention, Evidence};
use crate::solve::answer::{Answer, Reasons};
use crate::solve::solver::{Attempt, Effort, MisereTask, Solver};
use crate::text::{Message, methods, misere};

#[derive(Default)]
pub(in crate::solve) struct ByLargeHeaps {
    large: LargeHeaps,
    engines: Engines,
    patience: Patience,
}

impl Solver for ByLargeHeaps {
    fn name() -> Message {
        methods::large_heaps()
    }

    fn bytes(&self) -> u64 {
        self.large.bytes() + self.engines.bytes()
    }

    fn misere_sum(
        &mut self,
        task: &MisereTask,
        effort: Effort,
        budget: &Budget,
        answer: &mut Answer,
    ) -> Result<Attempt<()>> {
        let large = &mut self.large;
        let known = known_places(&large.quotient.catalog, task.sum);
        let Some((above, places)) = known.and_then(|places| Some((large.normal_above(&places)?, places))) else {
            let attempt = self.patience.attempt(effort, budget, |budget| {
                let places = places(&mut large.quotient.catalog, task.sum, budget)?;
                large.show(&places, budget)
            })?;
            if let Attempt::GaveUp(error) = &attempt
                && *error.remedy() == Remedy::MoreMemory
            {
                large.quotient.abandon(error.clone());
            }
            return attempt.and_then(|is_shown| {
                if is_shown {
                    self.misere_sum(task, Effort::Instant, budget, answer)
                } else {
                    Ok(Attempt::Declined(misere::no_large_heap))
                }
            });
        };
        let places: Vec<Option<Place>> = places.into_iter().map(Some).collect();
        let budget = &budget.less(large.bytes());
        let (catalog, values) = (&large.quotient.catalog, &large.values);
        AsNim { task, catalog, values, places: &places, engines: &mut self.engines, ending: Convention::Normal }
            .solve(budget, answer)?;
        answer.grounds.evidence = Evidence::Proved;
        answer.grounds.misere = Some(Reasons::Large { above });
        Ok(Attempt::Done(()))
    }
}
