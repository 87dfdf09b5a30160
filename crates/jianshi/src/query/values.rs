//! The Grundy values of every position up to a maximum.

use dashu_int::UBig;

use super::game::Game;
use super::judge::Judge;
use super::period::{self, Period};
use super::region::Region;
use super::tabulate::Tabulation;
use crate::budget::{Budget, Meter, while_trying};
use crate::error::{Error, Result};
use crate::games::Arity;
use crate::model::{Goal, Scope};
use crate::sequence::{Pause, Sequence};
use crate::text::{games, limits, periods};

enum Source<'a> {
    Judge(Box<Judge<'a>>),
    /// Single heaps, worked out as they are read.
    Run(&'a mut Sequence, &'a mut Pause<'a>),
}

pub(crate) struct Values<'a> {
    /// The names of a position's numbers.
    pub(crate) names: Vec<String>,
    pub(crate) max: u64,
    game: &'a Game,
    scope: Scope,
    source: Source<'a>,
    budget: &'a Budget,
}

/// The game's sequence, if that is the fastest way to the values of positions of so many numbers.
pub(crate) fn run(game: &Game, heaps: Option<usize>) -> Option<Sequence> {
    period::sequence(game)
        .filter(|sequence| heaps.unwrap_or(1) == 1 && (sequence.is_stepped() || sequence.law().is_some()))
}

/// How many numbers a position has: as many as were asked for, or a single heap, or the game's own count.
pub(crate) fn heaps(game: &Game, asked: Option<usize>) -> usize {
    let form = game.rules.form();
    asked.unwrap_or(if form.arity == Arity::Heaps { 1 } else { form.heaps })
}

/// Reads the values up to `max`, in a run that is not saved.
pub(crate) fn read<T>(
    game: &Game,
    max: &UBig,
    heaps: Option<usize>,
    budget: &Budget,
    read: impl FnOnce(&mut Values) -> Result<T>,
) -> Result<T> {
    let (mut run, mut pause) = (run(game, heaps), |_: &Sequence| Ok(()));
    let run = run.as_mut().map(|sequence| (sequence, &mut pause as &mut Pause));
    read(&mut Values::new(game, max, heaps, run, budget)?)
}

impl<'a> Values<'a> {
    /// For single heaps, or for positions of the game's usual count of numbers. `run` is what
    /// [`run`] gave, perhaps resumed, with what to do whenever it pauses.
    pub(crate) fn new(
        game: &'a Game,
        max: &UBig,
        heaps: Option<usize>,
        run: Option<(&'a mut Sequence, &'a mut Pause<'a>)>,
        budget: &'a Budget,
    ) -> Result<Self> {
        if game.misere {
            return Err(games::no_misere_values().into());
        }
        let heaps = Some(self::heaps(game, heaps));
        let Tabulation { scope, names, .. } =
            Tabulation::new(game, &Region { heaps, max: Some(max.clone()), ..Region::unbounded() })?;
        let max = scope.word_max();
        let source = match run {
            Some((sequence, pause)) => {
                let capacity = sequence.capacity(budget);
                if max >= capacity {
                    // Only a period could serve so many heaps. If none is found, it is the memory that is lacking.
                    match sequence.attempt(budget, pause) {
                        Err(error) if error.kind() == crate::ErrorKind::Undecided => {
                            let refusal = Error::undecided(limits::beyond_memory(limits::the_values(max)));
                            let refusal = while_trying(refusal, || limits::size_that_fits(capacity.saturating_sub(1)));
                            return Err(while_trying(refusal, || {
                                periods::looked_up_to(sequence.len().saturating_sub(1))
                            }));
                        }
                        attempted => attempted?,
                    }
                }
                Source::Run(sequence, pause)
            }
            None => Source::Judge(Box::new(Judge::new(game, scope.heaps, Goal::Value, Some(max), true, budget)?)),
        };
        Ok(Self { names, max, game, scope, source, budget })
    }

    /// The value of one position, or `None` if `legal` rules it out.
    pub(crate) fn get(&mut self, position: &[u64]) -> Result<Option<u64>> {
        match &mut self.source {
            Source::Judge(judge) => judge.get(position),
            Source::Run(sequence, pause) => {
                while !sequence.covers(position[0]) {
                    sequence.advance_to(self.max, self.budget)?;
                    pause(sequence)?;
                }
                Ok(Some(sequence.value(position[0])))
            }
        }
    }

    /// Whether values may be long in coming, so that each should be passed on as it comes.
    pub(crate) fn is_run(&self) -> bool {
        matches!(self.source, Source::Run(..))
    }

    /// Visits every position with its value, the last number changing fastest.
    pub(crate) fn each<E: From<crate::Error>>(
        &mut self,
        mut visit: impl FnMut(&[u64], Option<u64>) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        self.scope.check_walk()?;
        let (mut position, mut meter) = (vec![0; self.names.len()], Meter::new(self.budget));
        if let Source::Run(sequence, pause) = &mut self.source {
            for heap in 0..=self.max {
                if !sequence.covers(heap) {
                    sequence.advance_to(self.max, self.budget)?;
                    pause(sequence)?;
                }
                if sequence.law().is_some() {
                    meter.advance(2, heap, self.max)?
                } else {
                    meter.spend(2)?
                }
                visit(&[heap], Some(sequence.value(heap)))?;
            }
            return Ok(());
        }
        loop {
            meter.advance(8, position[0], self.max)?;
            visit(&position, self.get(&position)?)?;
            let Some(axis) = position.iter().rposition(|&number| number < self.max) else { return Ok(()) };
            position[axis] += 1;
            position[axis + 1..].fill(0);
        }
    }

    /// The largest value, and the first position that has it.
    pub(crate) fn largest(&mut self) -> Result<Option<(u64, Vec<u64>)>> {
        if self.is_run() {
            self.get(&[self.max])?;
        }
        if let Source::Run(sequence, _) = &self.source
            && let Some((value, heap)) = sequence.largest(self.max)
        {
            return Ok(Some((value, vec![heap])));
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

    /// The period, if a theorem gives it or these values prove it.
    pub(crate) fn period(&mut self) -> Result<Option<Period>> {
        let mut own = None;
        let sequence = match &mut self.source {
            _ if self.names.len() > 1 => return Ok(None),
            Source::Run(sequence, _) => Some(&mut **sequence),
            Source::Judge(_) => period::sequence(self.game).map(|sequence| own.insert(sequence)),
        };
        match period::find(self.game, sequence, self.max, self.budget, &mut |_| Ok(())) {
            Err(error) if error.kind() == crate::ErrorKind::Cancelled => Err(error),
            found => Ok(found.ok()),
        }
    }
}
