//! The misère quotient: a sum loses just when the product of its parts' classes does.

use std::sync::Arc;

use super::{Patience, known_places, list, places, tally};
use crate::budget::Budget;
use crate::error::{Remedy, Result};
use crate::misere::{Class, HeapClasses, Place, Quotient};
use crate::model::{Emit, Evidence, Moves, Tally, Want};
use crate::solve::answer::{Answer, Classes, Reasons};
use crate::solve::heaps::Classification;
use crate::solve::solver::{Attempt, Counted, Effort, MisereTask, RegionTask, Solver};
use crate::text::{Message, methods, misere};

#[derive(Default)]
pub(in crate::solve) struct ByQuotient {
    quotient: Quotient,
    patience: Patience,
}

impl ByQuotient {
    fn attempt<T>(
        &mut self,
        effort: Effort,
        budget: &Budget,
        work: impl FnOnce(&mut Quotient, &Budget) -> Result<T>,
    ) -> Result<Attempt<T>> {
        let attempt = self.patience.attempt(effort, budget, |budget| work(&mut self.quotient, budget))?;
        // Whatever is tried next needs the memory.
        if let Attempt::GaveUp(error) = &attempt
            && (effort == Effort::Full || *error.remedy() == Remedy::MoreMemory)
        {
            self.quotient.abandon(error.clone());
        }
        Ok(attempt)
    }

    fn answer(&self, task: &MisereTask, places: &[Place], budget: &Budget, answer: &mut Answer) -> Result<()> {
        let (quotient, parts) = (&self.quotient, &task.sum.parts);
        let monoid = quotient.monoid();
        let classes: Vec<Class> =
            places.iter().zip(parts).map(|(&place, part)| quotient.class_of(place, &part.coords)).collect();
        // There are no inverses, so the product of the other parts comes from those before and those after.
        let mut from_here_on = vec![0; classes.len() + 1];
        for (index, &class) in classes.iter().enumerate().rev() {
            from_here_on[index] = quotient.times(class, from_here_on[index + 1]);
        }
        answer.clear();
        answer.loses = monoid.loses(from_here_on[0]);
        let mut moves = Moves::new(task.ask.moves, &mut answer.moves, budget);
        let mut before = 0;
        for (index, part) in parts.iter().enumerate() {
            if answer.loses || moves.want() == Want::Any || moves.has_enough() {
                break;
            }
            moves.enter(index);
            moves.meter.spend(64)?;
            quotient.add_moves(
                places[index].game,
                &part.coords,
                monoid.times(before, from_here_on[index + 1]),
                &mut moves,
            )?;
            before = quotient.times(classes[index], before);
        }
        moves.finish();

        let left = answer.moves.first().and_then(|step| {
            step.to.iter().try_fold(0, |product, piece| {
                let game = places[step.part].game;
                let number = quotient.catalog.games[game].known_number(piece)?;
                Some(quotient.times(quotient.class_of(Place { game, number }, piece), product))
            })
        });
        let mut cycles = Vec::new();
        for (place, part) in places.iter().zip(parts) {
            if place.number >= quotient.classes(place.game).len() as u64
                && cycles.iter().all(|(term, _)| *term != part.term)
            {
                cycles.extend(quotient.cycle(place.game).map(|cycle| (part.term, cycle)));
            }
        }
        answer.grounds.evidence = if cycles.is_empty() { Evidence::Searched } else { Evidence::Proved };
        answer.grounds.misere =
            Some(Reasons::Classes(Classes { monoid: Arc::clone(monoid), of_parts: classes, left, cycles }));
        Ok(())
    }

    fn region<T>(
        &mut self,
        task: &RegionTask,
        effort: Effort,
        budget: &Budget,
        answer: impl FnOnce(&HeapClasses) -> Result<Attempt<T>>,
    ) -> Result<Attempt<T>> {
        let classify = |quotient: &mut Quotient, budget: &Budget| {
            Classification::new(quotient, task.game, task.scope.word_max(), budget)
        };
        self.attempt(effort, budget, classify)?.and_then(|Classification { classes, cycle, .. }| {
            let monoid = self.quotient.monoid();
            let losing = (0..monoid.order() as Class).map(|class| monoid.loses(class)).collect();
            let times = &|left, right| self.quotient.times(left, right);
            answer(&HeapClasses { classes, cycle, losing, times, budget: &budget.less(self.bytes()) })
        })
    }
}

impl Solver for ByQuotient {
    fn name() -> Message {
        methods::quotient()
    }

    fn bytes(&self) -> u64 {
        self.quotient.bytes()
    }

    fn misere_sum(
        &mut self,
        task: &MisereTask,
        effort: Effort,
        budget: &Budget,
        answer: &mut Answer,
    ) -> Result<Attempt<()>> {
        let known = known_places(&self.quotient.catalog, task.sum);
        let attempt = match known.filter(|places| places.iter().all(|&place| self.quotient.covers(place))) {
            Some(places) => Attempt::Done(places),
            None => self.attempt(effort, budget, |quotient, budget| {
                // Half the time is kept for a search, if that has a chance.
                let budget =
                    &if effort == Effort::Full && task.can_be_searched() { budget.share(2) } else { budget.clone() };
                let places = places(&mut quotient.catalog, task.sum, budget)?;
                quotient.cover(&places, budget).map(|()| places)
            })?,
        };
        attempt.and_then(|places| self.answer(task, &places, budget, answer).map(Attempt::Done))
    }

    #[cfg(feature = "cli")]
    fn word_loses(&self, heaps: &[u64]) -> Option<bool> {
        let quotient = &self.quotient;
        quotient.catalog.games.first()?.heap_rules()?;
        let product = heaps.iter().try_fold(0, |product, &number| {
            let place = Place { game: 0, number };
            quotient.covers(place).then(|| quotient.times(quotient.class(place), product))
        });
        Some(quotient.monoid().loses(product?))
    }

    fn solved_so_far(&self) -> Option<Message> {
        let [game] = &self.quotient.catalog.games[..] else { return None };
        let last = self
            .quotient
            .classes(0)
            .len()
            .checked_sub(1)
            .filter(|_| game.is_a_row() && self.quotient.cycle(0).is_none())?;
        Some(misere::solved_up_to(last, self.quotient.monoid().order()))
    }

    fn list(&mut self, task: &RegionTask, effort: Effort, budget: &Budget, emit: &mut Emit) -> Result<Attempt<()>> {
        self.region(task, effort, budget, |heaps| list(heaps, task, emit))
    }

    fn tally(&mut self, task: &RegionTask, effort: Effort, budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        self.region(task, effort, budget, |heaps| tally(heaps, task))
    }
}
