//! Tables and counts for sums of heaps of one game, from the Grundy values of single heaps.

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::games::Arity;
use crate::model::{Emit, Goal, Scope, Tally};
use crate::solve::engine::Growth;
use crate::solve::scan::{Bounds, Scan};
use crate::solve::solver::{Attempt, Counted, Effort, RegionTask, Solver};
use crate::table::order::{Lines, walk};
use crate::table::tally::losing_sums;
use crate::text::{Message, limits, methods};

#[derive(Default)]
pub(in crate::solve) struct SingleHeaps;

fn is_sum(task: &RegionTask) -> bool {
    task.game.form().arity == Arity::Heaps && task.scope.heaps > 1
}

impl Solver for SingleHeaps {
    fn name() -> Message {
        methods::single_heaps()
    }

    fn list(&mut self, task: &RegionTask, effort: Effort, budget: &Budget, emit: &mut Emit) -> Result<Attempt<()>> {
        if !is_sum(task) || task.scope.convention.is_misere() {
            return Ok(Attempt::Declined(methods::not_a_sum));
        }
        let budget = &effort.limit(budget);
        let mut heaps = Heaps::new(task, Growth::AsAsked, budget)?;
        task.filtered(budget, emit, |emit| walk(&mut heaps, task.scope, budget, emit)).map(Attempt::Done)
    }

    fn tally(&mut self, task: &RegionTask, _effort: Effort, budget: &Budget) -> Result<Attempt<(Counted, Tally)>> {
        // Counting by value can allow for the ending of a tame misère game, but a walk cannot.
        let values_decide = !task.scope.convention.is_misere() || task.game.is_tame() && task.filter.is_none();
        if !is_sum(task) || !values_decide {
            return Ok(Attempt::Declined(methods::not_a_sum));
        }
        let mut heaps = Heaps::new(task, Growth::AtOnce, budget)?;
        Ok(Attempt::Done(match heaps.scan.tally_at_once(task)? {
            Some(tally) => tally,
            None if task.filter.is_none() => (Counted::Losing, heaps.tally_by_value(task.scope)?),
            None => (Counted::Losing, task.tally_by_walking(&mut heaps, budget)?),
        }))
    }
}

/// The heaps so far, and for each value those that have it.
struct Heaps<'a> {
    scan: Scan<'a>,
    values: Vec<Option<u32>>,
    by_value: Vec<Vec<u64>>,
    budget: &'a Budget,
}

impl<'a> Heaps<'a> {
    fn new(task: &RegionTask, growth: Growth, budget: &'a Budget) -> Result<Self> {
        let scan = Scan::new(
            task.plan,
            task.game,
            Goal::Value,
            Bounds { numbers: 1, ..Bounds::of(task.scope) },
            growth,
            budget,
        )?;
        Ok(Self { scan, values: Vec::new(), by_value: Vec::new(), budget })
    }

    fn extend_to(&mut self, largest: u64) -> Result<()> {
        /// A heap is in both lists, which grow by doubling, and may have a value of its own.
        const HEAP_BYTES: u128 = 96;
        for heap in self.values.len() as u64..=largest {
            self.budget.reserve(HEAP_BYTES * u128::from(heap), limits::the_table)?;
            // A value is at most the count of options, and the memory runs out long before 2^32 heaps.
            let value = self.scan.get(&[heap])?.map(|value| value as u32);
            self.values.push(value);
            if let Some(value) = value.map(|value| value as usize) {
                self.by_value.resize(self.by_value.len().max(value + 1), Vec::new());
                self.by_value[value].push(heap);
            }
        }
        Ok(())
    }

    fn tally_by_value(mut self, scope: &Scope) -> Result<Tally> {
        /// The tally of a value, and its share of the transforms that count the sums.
        const VALUE_BYTES: u128 = 256;
        Scope { heaps: 1, ..scope.clone() }.check_walk()?;
        let max = scope.word_max();
        let mut meter = Meter::new(self.budget);
        let mut by_value: Vec<Tally> = Vec::new();
        // The largest heap comes first, so that one table serves all.
        for heap in (0..=max).rev() {
            meter.advance(4, max - heap, max)?;
            let Some(value) = self.scan.get(&[heap])? else { continue };
            if value >= by_value.len() as u64 {
                self.budget.reserve(VALUE_BYTES * u128::from(value), limits::the_table)?;
                by_value.resize(value as usize + 1, Tally::default());
            }
            by_value[value as usize].count += 1u8;
            by_value[value as usize].sum += heap;
        }
        losing_sums(by_value, scope, self.budget)
    }
}

impl Lines for Heaps<'_> {
    /// The heap on `axis` must have the value that cancels the others'.
    fn next_losing(&mut self, position: &mut [u64], axis: usize, from: u64, to: u64) -> Result<Option<u64>> {
        position[axis] = to;
        self.extend_to(position.iter().copied().max().unwrap_or(0))?;
        let mut wanted = 0;
        for other in (0..position.len()).filter(|&other| other != axis) {
            let Some(value) = self.values[position[other] as usize] else { return Ok(None) };
            wanted ^= value;
        }
        let Some(heaps) = self.by_value.get(wanted as usize) else { return Ok(None) };
        let next = heaps.get(heaps.partition_point(|&heap| heap < from));
        Ok(next.copied().filter(|&heap| heap <= to))
    }
}
