//! The heaps of each value, up to any size, from a law.

use dashu_base::Gcd;
use dashu_int::UBig;

use super::{Periodicity, Sequence};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::games::Theory;
use crate::games::lasker::Lasker;
use crate::games::nim::Nim;
use crate::lang::{Test, too_large};
use crate::model::{Convention, Scope, Tally};
use crate::number::saturated;
use crate::table::tally::{losing_sums, triangle};
use crate::text::limits;

/// A block of `length` heaps from `first`, which comes again every `period`, if there is one.
#[derive(Clone, Copy)]
pub(crate) struct Progression {
    first: u64,
    length: u64,
    period: Option<u64>,
}

/// The numbers `first`, `first + step` and so on that are below `end`.
fn evenly(first: UBig, step: &UBig, end: &UBig) -> Tally {
    let count = if first < *end { (end - &first - 1u8) / step + 1u8 } else { UBig::ZERO };
    Tally { sum: triangle(&count) * step + first * &count, count }
}

impl Progression {
    pub(crate) const ALL: Self = Self { first: 0, length: 1, period: Some(1) };

    pub(crate) fn of_one(first: u64, period: Option<u64>) -> Self {
        Self { first, length: 1, period }
    }

    /// The heaps below `end`.
    pub(crate) fn tally(self, end: &UBig) -> Tally {
        let (first, period) = (UBig::from(self.first), self.period.map_or_else(|| end + 1u8, UBig::from));
        let blocks = evenly(&first + (self.length - 1), &period, end);
        let rest = first + &blocks.count * period;
        let whole = Tally {
            sum: blocks.sum * self.length - triangle(&self.length.into()) * &blocks.count,
            count: blocks.count * self.length,
        };
        whole + evenly(rest, &UBig::ONE, end)
    }

    /// The heaps up to `max` that pass the filter, if it is plain enough to repeat.
    pub(crate) fn tally_where(
        all: impl Iterator<Item = Self>,
        filter: &Test,
        max: &UBig,
        budget: &Budget,
    ) -> Result<Option<Tally>> {
        let Some(stretches) = filter.stretches() else { return Ok(None) };
        let (mut tally, mut meter, limit) = (Tally::default(), Meter::new(budget), max + 1u8);
        let passes = |heap: &UBig| filter.holds_exactly(&|_| heap.clone().into()).ok_or_else(too_large);
        for progression in all {
            let period = progression.period.map_or_else(|| limit.clone(), UBig::from);
            let step = &period / (&period).gcd(&stretches.period) * &stretches.period;
            for (start, end) in stretches.starts.iter().zip(stretches.starts[1..].iter().chain([&limit])) {
                let end = end.min(&limit);
                meter.spend(64)?;
                if stretches.period.is_one() && start < end && passes(start)? {
                    tally = tally + progression.tally(end) - progression.tally(start);
                }
                for first in (progression.first..progression.first + progression.length)
                    .take_while(|_| !stretches.period.is_one())
                {
                    let mut heap = evenly(first.into(), &period, start).count * &period + first;
                    let round_end = (&heap + &step).min(end.clone());
                    meter.spend(64)?;
                    while heap < round_end {
                        meter.spend(64)?;
                        tally = if passes(&heap)? { tally + evenly(heap.clone(), &step, end) } else { tally };
                        heap += &period;
                    }
                }
            }
        }
        Ok(Some(tally))
    }
}

impl Sequence {
    /// The heaps of the first period and before it, each with its repeats, if the values do not rise.
    fn progressions(&self, law: Periodicity) -> Box<dyn Iterator<Item = (u64, Progression)> + '_> {
        let cycle = law.cycle();
        let period = move |first: u64| (cycle.saltus == 0 && first >= cycle.preperiod).then_some(cycle.period);
        match law {
            Periodicity::Range { low, high } => {
                let end = high.map_or(2 * low, |high| low + high);
                let block = move |value: u64| Progression {
                    first: value * low,
                    length: low.min(end - value * low),
                    period: period(0),
                };
                Box::new((0..end.div_ceil(low)).map(move |value| (value, block(value))))
            }
            // No value below 2 comes after the second period of a rising law.
            _ => {
                let end = cycle.span() + if cycle.saltus > 0 { cycle.period } else { 0 };
                Box::new((0..end).map(move |first| (self.value(first), Progression::of_one(first, period(first)))))
            }
        }
    }

    /// The heaps that lose by themselves: those of value 0, or 1 in a misère subtraction game.
    fn losing(&self, law: Periodicity, convention: Convention) -> impl Iterator<Item = Progression> {
        let few = if matches!(law, Periodicity::Range { .. }) { 2 } else { usize::MAX };
        self.progressions(law)
            .take(few)
            .filter(move |(value, _)| *value == convention.losing_heap())
            .map(|(_, heaps)| heaps)
    }

    /// The first heap from `from` on that may lose by itself, if any does.
    pub(crate) fn skip_wins(&self, from: u64, convention: Convention) -> Option<u64> {
        match self.law {
            Some(law @ Periodicity::Range { .. }) => {
                let Progression { first, length, period } = self.losing(law, convention).next()?;
                let into = from.saturating_sub(first) % period.unwrap_or(u64::MAX);
                if into < length { Some(from.max(first)) } else { (from - into).checked_add(period?) }
            }
            Some(law) if !self.recurs[convention.losing_heap() as usize] => {
                (from < law.cycle().span() + law.cycle().period).then_some(from)
            }
            _ => Some(from),
        }
    }

    /// Counts the losing positions of the scope, if there is a law and it serves. Only a subtraction
    /// game may be asked about misère play.
    pub(crate) fn tally(
        &self,
        scope: &Scope,
        max: &UBig,
        filter: Option<&Test>,
        budget: &Budget,
    ) -> Result<Option<Tally>> {
        let Some(law) = self.law else { return Ok(None) };
        let (end, mut meter) = (max + 1u8, Meter::new(budget));
        match (law, filter) {
            (_, Some(filter)) if scope.heaps == 1 => {
                Progression::tally_where(self.losing(law, scope.convention), filter, max, budget)
            }
            (_, Some(_)) => Ok(None),
            _ if scope.heaps == 1 => {
                let add = |tally: Tally, heaps: Progression| meter.spend(64).map(|()| tally + heaps.tally(&end));
                self.losing(law, scope.convention).try_fold(Tally::default(), add).map(Some)
            }
            (Periodicity::TakeOrSplit, _) => Lasker.tally(scope, max, budget),
            (Periodicity::Range { low: 1, high }, _) => {
                high.map_or(Ok(Nim::UNLIMITED), |high| Nim::bash(&high.into()))?.tally(scope, max, budget)
            }
            _ if law.cycle().saltus > 0 => Ok(None),
            _ => {
                let largest = self.largest(saturated(max)).map_or(0, |(largest, _)| largest);
                budget.reserve(512 * u128::from(largest), limits::the_table)?;
                let mut by_value = vec![Tally::default(); largest as usize + 1];
                for (value, heaps) in self.progressions(law).take_while(|(_, heaps)| heaps.first <= saturated(max)) {
                    meter.spend(64)?;
                    by_value[value as usize] = std::mem::take(&mut by_value[value as usize]) + heaps.tally(&end);
                }
                losing_sums(by_value, scope, budget).map(Some)
            }
        }
    }
}
