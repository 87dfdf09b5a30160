//! The Grundy values of every position up to a maximum.

use super::engine::Growth;
use super::period::heap_sequence;
#[cfg(feature = "service")]
use super::period::{ProvedPeriod, find_period};
use super::scan::{Bounds, Scan};
use super::solver::Plan;
use crate::budget::{Budget, Ending, Meter, Trial};
use crate::clock::Stopwatch;
use crate::error::{Error, Result};
use crate::games::Ruleset;
use crate::model::{Goal, Scope};
use crate::sequence::{Pause, Sequence};
use crate::text::methods;

/// The game's sequence, if that is the fastest way to the values of positions of so many numbers.
pub(crate) fn stepped_sequence(game: &Ruleset, heaps: usize) -> Option<Sequence> {
    heap_sequence(game).filter(|sequence| heaps == 1 && (sequence.is_stepped() || sequence.law().is_some()))
}

/// Single heaps, worked out as they are read.
struct Run<'a> {
    sequence: &'a mut Sequence,
    pause: Box<Pause<'a>>,
    budget: &'a Budget,
    stopwatch: Stopwatch,
    /// What stopped it, if anything did.
    failure: Option<Error>,
}

impl Run<'_> {
    #[inline]
    fn value(&mut self, heap: u64, max: u64) -> Result<u64> {
        while !self.sequence.covers(heap) {
            self.sequence.advance_to(max, self.budget).inspect_err(|error| self.failure = Some(error.clone()))?;
            (self.pause)(self.sequence)?;
        }
        Ok(self.sequence.value(heap))
    }

    /// Only a period could serve more heaps than fit. If none is found, it is the memory that is lacking.
    fn make_room(&mut self, max: u64) -> Result<()> {
        let Err(refusal) = self.sequence.check_size(max, self.budget) else { return Ok(()) };
        match self.budget.trial(methods::period, || self.sequence.attempt(self.budget, &mut self.pause)) {
            Err(error) if error.is_undecided() => Err(self.failure.insert(refusal).clone()),
            attempted => attempted,
        }
    }
}

/// The work is spread over the reading of the values, so it is traced once that is over.
impl Drop for Run<'_> {
    fn drop(&mut self) {
        let ending = self.failure.as_ref().map_or(Ending::Answered, |error| Ending::GaveUp(error.reason()));
        self.budget.record(Trial {
            method: methods::heap_by_heap(methods::period()),
            time: self.stopwatch.elapsed(),
            ending,
        });
    }
}

enum Source<'a> {
    Scan(Scan<'a>),
    Run(Run<'a>),
}

pub(crate) struct Values<'a> {
    pub(crate) max: u64,
    scope: Scope,
    source: Source<'a>,
    budget: &'a Budget,
}

impl<'a> Values<'a> {
    /// `run` is what [`stepped_sequence`] gave, perhaps resumed, with what to do whenever it pauses.
    pub(crate) fn new(
        plan: &'static Plan,
        game: &Ruleset,
        scope: Scope,
        run: Option<(&'a mut Sequence, Box<Pause<'a>>)>,
        budget: &'a Budget,
    ) -> Result<Self> {
        let max = scope.word_max();
        let source = match run {
            Some((sequence, pause)) => {
                let mut run = Run { sequence, pause, budget, stopwatch: Stopwatch::start(), failure: None };
                run.make_room(max)?;
                Source::Run(run)
            }
            None => Source::Scan(Scan::new(plan, game, Goal::Value, Bounds::of(&scope), Growth::AtOnce, budget)?),
        };
        Ok(Self { max, scope, source, budget })
    }

    /// The value of one position, or `None` if `legal` rules it out.
    #[cfg(feature = "cli")]
    pub(crate) fn get(&mut self, position: &[u64]) -> Result<Option<u64>> {
        match &mut self.source {
            Source::Scan(scan) => scan.get(position),
            Source::Run(run) => run.value(position[0], self.max).map(Some),
        }
    }

    /// Whether values may be long in coming, so that each should be passed on as it comes.
    #[cfg(feature = "cli")]
    pub(crate) fn is_run(&self) -> bool {
        matches!(self.source, Source::Run(_))
    }

    /// Visits every position with its value, the last number changing fastest.
    pub(crate) fn each<E: From<Error>>(
        &mut self,
        mut visit: impl FnMut(&[u64], Option<u64>) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        self.scope.check_walk()?;
        let max = self.max;
        let mut meter = Meter::new(self.budget);
        let scan = match &mut self.source {
            Source::Scan(scan) => scan,
            Source::Run(run) => {
                for heap in 0..=max {
                    let value = run.value(heap, max)?;
                    // Until there is a period, the sequence shows its own progress.
                    if run.sequence.law().is_some() {
                        meter.advance(2, heap, max)?
                    } else {
                        meter.spend(2)?
                    }
                    visit(&[heap], Some(value))?;
                }
                return Ok(());
            }
        };
        let mut position = vec![0; self.scope.heaps];
        let last = position.len() - 1;
        let mut cells = [0; 256];
        loop {
            let wanted = (max - position[last]).min(cells.len() as u64 - 1) as usize + 1;
            let known = scan.known_row(&position, &mut cells[..wanted]);
            meter.advance(8 * known.max(1) as u64, position[0], max)?;
            if known == 0 {
                visit(&position, scan.get(&position)?)?;
            }
            let first = position[last];
            for (offset, &cell) in (0..).zip(&cells[..known]) {
                position[last] = first + offset;
                visit(&position, Some(cell))?;
            }
            let Some(axis) = position.iter().rposition(|&number| number < max) else { return Ok(()) };
            position[axis] += 1;
            position[axis + 1..].fill(0);
        }
    }

    /// The largest value, and the first position that has it.
    #[cfg(feature = "cli")]
    pub(crate) fn largest(&mut self) -> Result<Option<(u64, Vec<u64>)>> {
        if let Source::Run(run) = &mut self.source {
            run.value(self.max, self.max)?;
            if let Some((value, heap)) = run.sequence.largest(self.max) {
                return Ok(Some((value, vec![heap])));
            }
        } else if let Source::Scan(scan) = &mut self.source
            && let Some(largest) = scan.largest_at_once(self.max)?
        {
            return Ok(Some(largest));
        }
        let mut largest: Option<(u64, Vec<u64>)> = None;
        self.each(|position, value| {
            if value > largest.as_ref().map(|(largest, _)| *largest) {
                largest = value.map(|value| (value, position.to_vec()));
            }
            Result::Ok(())
        })?;
        Ok(largest)
    }

    /// The period of the `game`, if a theorem gives it or these values prove it.
    #[cfg(feature = "service")]
    pub(crate) fn period(&mut self, game: &Ruleset) -> Result<Option<ProvedPeriod>> {
        /// More heaps of a slow sequence have been worked out only if a period gave them.
        const MOST_COPIED: u64 = 1 << 17;
        if self.scope.heaps > 1 {
            return Ok(None);
        }
        let mut own = None;
        let sequence = match &mut self.source {
            Source::Run(run) => Some(&mut *run.sequence),
            Source::Scan(scan) => match heap_sequence(game) {
                Some(mut sequence) if sequence.is_slow() && self.max < MOST_COPIED => {
                    let value = |heap| Ok(scan.get(&[heap])?.unwrap_or(0) as u32);
                    sequence.adopt((0..=self.max).map(value).collect::<Result<_>>()?);
                    Some(own.insert(sequence))
                }
                sequence => sequence.map(|sequence| own.insert(sequence)),
            },
        };
        match find_period(game, sequence, self.max, self.budget, &mut |_| Ok(())) {
            Err(error) if error.kind() == crate::error::ErrorKind::Cancelled => Err(error),
            found => Ok(found.ok()),
        }
    }
}
