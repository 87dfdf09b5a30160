//! Tame games, whose misère sums play as Nim does. It tests the parts one by one, and needs no quotient.

use super::as_nim::{AsNim, Engines};
use super::{Patience, list, place, tally};
use crate::budget::Budget;
use crate::error::Result;
use crate::misere::{Catalog, HeapClasses, NimValue, Place, Values};
use crate::model::{Convention, Emit, Tally};
use crate::solve::answer::{Answer, Reasons};
use crate::solve::heaps::TypedHeaps;
use crate::solve::solver::{Attempt, Counted, Effort, MisereTask, Reason, RegionTask, Solver};
use crate::text::{Message, methods, misere};

#[derive(Default)]
struct Tested {
    catalog: Catalog,
    values: Vec<Values>,
}

impl Tested {
    /// Why the part is not known to be tame, unless it is.
    fn test(&mut self, Place { game, number }: Place, budget: &Budget) -> Result<Option<Reason>> {
        /// No more heaps could be gone through one by one.
        const MOST_HEAPS: u64 = 1 << 28;
        self.values.resize_with(self.catalog.games.len(), Values::default);
        let parts = &self.catalog.games[game];
        if number > MOST_HEAPS && parts.heap_rules().is_none_or(|rules| rules.endless.is_empty()) {
            return Ok(Some(misere::too_large_to_test));
        }
        let is_tame = self.values[game].test(parts, number, &budget.less(self.catalog.bytes()))?;
        Ok((!is_tame).then_some(misere::not_tame))
    }

    /// The places of a sum's parts, if it is known that they are all tame.
    fn known_places(&self, task: &MisereTask) -> Option<Vec<Option<Place>>> {
        let places = task.sum.parts.iter().map(|part| {
            if task.sum.game_of(part).is_tame() {
                return Some(None);
            }
            let place = self.catalog.known_place(part.term, &part.coords)?;
            self.values.get(place.game)?.is_tame(place.number).then_some(Some(place))
        });
        places.collect()
    }

    fn test_sum(&mut self, task: &MisereTask, budget: &Budget) -> Result<Option<Reason>> {
        for part in task.sum.parts.iter().filter(|part| !task.sum.game_of(part).is_tame()) {
            let place = place(&mut self.catalog, task.sum, part, budget)?;
            if let Some(reason) = self.test(place, budget)? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }
}

#[derive(Default)]
pub(in crate::solve) struct ByTameness {
    tested: Tested,
    engines: Engines,
    patience: Patience,
}

impl ByTameness {
    fn region<T>(
        &mut self,
        task: &RegionTask,
        effort: Effort,
        budget: &Budget,
        answer: impl FnOnce(&HeapClasses) -> Result<Attempt<T>>,
    ) -> Result<Attempt<T>> {
        let Tested { catalog, values } = &mut self.tested;
        let attempt = self.patience.attempt(effort, budget, |budget| {
            TypedHeaps::new(task.game, task.scope.word_max()).tame_values(catalog, values, budget)
        })?;
        attempt.and_then(|found| {
            let Some(found) = found else { return Ok(Attempt::Declined(misere::not_tame)) };
            let bound = values.iter().map(Values::bound).max().unwrap_or(2) as u32;
            let classes = found.into_iter().map(|value| Some(value?.0)).collect();
            let losing = (0..bound).map(|value| NimValue(value).misere() == 0).collect();
            let times = &|left, right| NimValue(left).plus(NimValue(right)).0;
            answer(&HeapClasses { classes, cycle: None, losing, times, budget })
        })
    }
}

impl Solver for ByTameness {
    fn name() -> Message {
        methods::tameness()
    }

    fn bytes(&self) -> u64 {
        self.tested.catalog.bytes() + self.tested.values.iter().map(Values::bytes).sum::<u64>() + self.engines.bytes()
    }

    fn misere_sum(
        &mut self,
        task: &MisereTask,
        effort: Effort,
        budget: &Budget,
        answer: &mut Answer,
    ) -> Result<Attempt<()>> {
        let Some(places) = self.tested.known_places(task) else {
            return self.patience.attempt(effort, budget, |budget| self.tested.test_sum(task, budget))?.and_then(
                |refusal| match refusal {
                    Some(reason) => Ok(Attempt::Declined(reason)),
                    None => self.misere_sum(task, Effort::Instant, budget, answer),
                },
            );
        };
        let Tested { catalog, values } = &self.tested;
        let mut as_nim =
            AsNim { task, catalog, values, places: &places, engines: &mut self.engines, ending: Convention::Misere };
        answer.grounds.misere = Some(Reasons::Tame { are_firm: as_nim.solve(budget, answer)? });
        Ok(Attempt::Done(()))
    }

    fn list(&mut self, task: &RegionTask, effort: Effort, budget: &Budget, emit: &mut Emit) -> Result<Attempt<()>> {
        self.region(task, effort, budget, |heaps| list(heaps, task, emit))
    }

    fn tally(&mut self, task: &RegionTask, effort: Effort, budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        self.region(task, effort, budget, |heaps| tally(heaps, task))
    }
}
