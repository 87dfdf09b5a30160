//! Tables and counts: by theorem, from the values of single heaps, by sweep, or one by one.

use std::cell::Cell;
use std::sync::Arc;

use dashu_int::UBig;
use jianshi_automata::Dfa;

use super::engine::{Words, lattice, may_go_on};
use super::game::Game;
use super::heaps::Heaps;
use super::judge::Judge;
use super::lawful::Lawful;
use super::proof::{Zeal, attempt, subject};
use super::region::Region;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::games::{Arity, Ruleset, letters};
use crate::lang::{self, Program, Registers, Test, too_large};
use crate::model::{Emit, Goal, Scope, Tally};
use crate::prove::{Allowance, Built, Law, Search};
use crate::sequence::Progression;
use crate::table::order::{Scan, walk, walk_words};
use crate::table::sieve::Sieve;
use crate::table::sweep::Plan;
use crate::table::swept;
use crate::table::tally::{self, WordTally};
use crate::text::typed::quoted;
use crate::text::{games, input};

const MAX_HEAPS: usize = 1000;

/// A region, checked against its game.
pub(crate) struct Tabulation<'a> {
    game: &'a Game,
    pub(crate) scope: Scope,
    /// The names of the numbers of a row.
    pub(crate) names: Vec<String>,
    filter: Option<Test>,
}

fn written(game: &Game) -> Option<&Program> {
    if let Ruleset::Written(written) = &game.rules { Some(&written.program) } else { None }
}

/// The names that the rules give to so many typed numbers, or else `n`, or `a`, `b`, `c`, ….
fn names(program: Option<&Program>, count: usize) -> Vec<String> {
    let written =
        program.into_iter().flat_map(|program| program.start.iter().map(|start| &start.names).chain([&program.names]));
    let default = || if count == 1 { vec!["n".to_owned()] } else { letters().take(count).collect() };
    written.into_iter().find(|names| names.len() == count).cloned().unwrap_or_else(default)
}

impl<'a> Tabulation<'a> {
    pub(crate) fn new(game: &'a Game, region: &Region) -> Result<Self> {
        let form = game.rules.form();
        let heaps = region.heaps.unwrap_or(form.heaps);
        match form.arity {
            Arity::Fixed { coordinates, typed } if heaps != coordinates && heaps != typed => {
                return Err(
                    games::wrong_heaps(quoted(&game.rules.name()), games::counts(typed, coordinates), heaps).into()
                );
            }
            _ if !(1..=MAX_HEAPS).contains(&heaps) => return Err(games::heaps_out_of_range(MAX_HEAPS, heaps).into()),
            _ => {}
        }
        let names = names(written(game), heaps);
        let sorted = region.sorted.unwrap_or(form.interchangeable);
        let scope = Scope { heaps, max: region.max.clone(), sorted, misere: game.misere, needs_sum: false };
        let unfiltered = Self { game, scope, names, filter: None };
        let filter = region.condition.as_ref().map(|text| unfiltered.condition(text));
        Ok(Self { filter: filter.transpose().map_err(|error| error.within(input::in_condition))?, ..unfiltered })
    }

    /// Compiles a condition on the numbers of a row.
    pub(crate) fn condition(&self, text: &str) -> Result<Test> {
        let heaps = self.scope.heaps;
        let aliases: Vec<(String, usize)> =
            letters().zip(0..heaps).chain((heaps == 1).then(|| ("n".to_owned(), 0))).collect();
        lang::condition(text, &self.names, &aliases, &self.game.rules.parameters())
    }

    #[inline]
    fn keeps(&self, row: &[u64], registers: &mut Registers) -> Result<bool> {
        let Some(filter) = &self.filter else { return Ok(true) };
        match row.iter().map(|&number| i64::try_from(number).ok()).collect::<Option<Words>>() {
            Some(words) => filter.holds(&words, registers),
            None => filter.holds_exactly(&|var| row[var].into()),
        }
        .ok_or_else(too_large)
    }

    /// The rules, if the sweep is the way to tabulate them.
    fn sweepable(&self) -> Result<Option<Arc<Program>>> {
        let (game, heaps) = (self.game, self.scope.heaps);
        let is_one_part = matches!(game.rules.form().arity, Arity::Any | Arity::Fixed { .. })
            && (2..=Plan::MAX_DIMENSIONS).contains(&heaps);
        if !is_one_part || !game.misere && game.has_outcome_theorem(heaps) {
            return Ok(None);
        }
        Ok(Some(game.rules.program(heaps)?).filter(|program| program.is_lattice() && program.start.is_none()))
    }

    fn judge<'b>(&self, count: usize, goal: Goal, all_at_once: bool, budget: &'b Budget) -> Result<Judge<'b>> {
        Judge::new(self.game, count, goal, self.scope.max.is_some().then(|| self.scope.word_max()), all_at_once, budget)
    }

    /// Whether the positions are sums of heaps, whose values add up.
    fn is_sum(&self) -> bool {
        self.game.rules.form().arity == Arity::Heaps && self.scope.heaps > 1 && !self.scope.misere
    }

    /// A period is quicker to prove than a law, and the tables know how to look for one.
    fn is_periodic(&self) -> bool {
        self.filter.is_none() && written(self.game).is_some_and(|program| program.heap_rules().is_some())
    }

    fn cells(&self) -> u64 {
        self.scope.word_max().saturating_pow(self.scope.heaps.min(64) as u32)
    }

    /// As [`Self::list`], but no further than the `first` so many rows.
    pub(crate) fn list_first(&self, first: Option<u64>, budget: &Budget, emit: &mut Emit) -> Result<()> {
        let mut left = first.unwrap_or(u64::MAX);
        if left == 0 {
            return Ok(());
        }
        self.list(budget, &mut |row| {
            left -= 1;
            Ok(emit(row)? && left > 0)
        })
    }

    /// Nobody can tell how far a table must go for so many rows. So tables get a little work, then
    /// more, with an attempt at a law after each. Whatever comes next skips the rows that are out.
    pub(crate) fn list(&self, budget: &Budget, emit: &mut Emit) -> Result<()> {
        let has_list = self.filter.is_none() && self.game.rules.list(&self.scope, budget, &mut |_| Ok(false))?;
        if has_list || self.is_periodic() {
            return self.list_by_tables(budget, emit);
        }
        let (done, mut lawful) = (Cell::new(0u64), Lawful::default());
        let mut rest = |list: &mut dyn FnMut(&mut Emit) -> Result<()>| {
            let mut skipped = done.get();
            list(&mut |row| match skipped.checked_sub(1) {
                Some(left) => {
                    skipped = left;
                    Ok(true)
                }
                None => emit(row).inspect(|_| done.set(done.get() + 1)),
            })
        };
        let stages = [(30, 1 << 25, Zeal::Brief(1 << 16)), (44, 1 << 30, Zeal::Full), (0, u64::MAX, Zeal::Full)];
        for (_, steps, zeal) in stages.into_iter().filter(|(bits, ..)| *bits == 0 || self.cells() >> bits > 0) {
            let refusal = match rest(&mut |emit| self.list_by_tables(&budget.clone().steps(steps), emit)) {
                Err(refusal) if may_go_on(&refusal, budget) => refusal,
                listed => return listed.map_err(|error| lawful.with_failure(error)),
            };
            let ranked = |law: &Law, effort: &mut Allowance| {
                law.with_largest(self.select(law, false, effort)?, &self.scope, effort)
            };
            if let Some((law, ranked)) = self.by_law(&mut lawful, zeal, budget, ranked)? {
                return rest(&mut |emit| law.list(&ranked, &self.scope, budget, emit));
            } else if steps == u64::MAX {
                return Err(lawful.with_failure(refusal));
            }
        }
        Ok(())
    }

    fn list_by_tables(&self, budget: &Budget, emit: &mut Emit) -> Result<()> {
        let (scope, mut meter, mut registers) = (&self.scope, Meter::new(budget), Registers::new());
        let emit = &mut |row: &[UBig]| {
            meter.spend(row.iter().map(crate::number::work).sum::<u64>().pow(2))?;
            let Some(filter) = &self.filter else { return emit(row) };
            let keeps = match row.iter().map(crate::number::word).collect::<Option<smallvec::SmallVec<[u64; 8]>>>() {
                Some(words) => self.keeps(&words, &mut registers)?,
                None => filter.holds_exactly(&|var| row[var].clone().into()).ok_or_else(too_large)?,
            };
            if keeps { emit(row) } else { Ok(true) }
        };
        if self.game.rules.list(scope, budget, emit)? {
            Ok(())
        } else if self.is_sum() {
            walk(&mut Heaps::new(self.judge(1, Goal::Value, false, budget)?, budget), scope, budget, emit)
        } else if let Some(program) = self.sweepable()? {
            swept::list(&|extents, budget| lattice(&program, extents, scope.misere, budget), scope, budget, emit)
        } else {
            walk(
                &mut self.judge(scope.heaps, Goal::Outcome { misere: scope.misere }, false, budget)?,
                scope,
                budget,
                emit,
            )
        }
    }

    /// Counts the losing positions, or else the `winning` ones.
    pub(crate) fn tally(&self, needs_sum: bool, winning: bool, budget: &Budget) -> Result<Tally> {
        let scope = &Scope { needs_sum, ..self.scope.clone() };
        let max = scope.max.as_ref().ok_or_else(games::count_needs_max)?;
        tally::check_size(scope, max, budget)?;
        if self.filter.is_none()
            && let Some(losing) = self.game.rules.tally(scope, max, budget)?
        {
            return Ok(if winning { tally::everything(scope, max) - losing } else { losing });
        }
        let cells = self.cells();
        let first = if cells >> 44 > 0 { Some(Zeal::Full) } else { Lawful::brief(cells >> 8) };
        let mut lawful = Lawful::default();
        if let Some(zeal) = first.filter(|_| !self.is_periodic())
            && let Some(tally) = self.tally_by_law(&mut lawful, zeal, max, winning, budget)?
        {
            return Ok(tally);
        }
        match self.tally_by_tables(scope, max, winning, budget) {
            Err(refusal) if may_go_on(&refusal, budget) => self
                .tally_by_law(&mut lawful, Zeal::Full, max, winning, budget)?
                .ok_or_else(|| lawful.with_failure(refusal)),
            tally => tally,
        }
    }

    fn tally_by_law(
        &self,
        lawful: &mut Lawful,
        zeal: Zeal,
        max: &UBig,
        winning: bool,
        budget: &Budget,
    ) -> Result<Option<Tally>> {
        let selected = self.by_law(lawful, zeal, budget, |law, effort| self.select(law, winning, effort))?;
        selected.map(|(law, selected)| law.tally(&selected, max, budget)).transpose()
    }

    fn select(&self, law: &Law, winning: bool, effort: &mut Allowance) -> Built<Dfa> {
        law.select(&self.scope, self.filter.as_ref().map(Test::cond), winning, effort)
    }

    /// The law, if it can be proved, and the automaton that `build` makes with it.
    fn by_law<'b>(
        &self,
        lawful: &'b mut Lawful,
        zeal: Zeal,
        budget: &Budget,
        build: impl FnOnce(&Law, &mut Allowance) -> Built<Dfa>,
    ) -> Result<Option<(&'b Law, Dfa)>> {
        let (game, filter) = (self.game, self.filter.as_ref());
        lawful
            .try_with(zeal, budget, || attempt(&game.rules, subject(game, self.scope.heaps)?, filter, zeal, budget))?;
        let Some(law) = lawful.law.as_deref() else { return Ok(None) };
        let steps = Search::steps(if zeal == Zeal::Full { 1 << 22 } else { 0 });
        Ok(Allowance::run(budget, steps, |effort| build(law, effort))?.map(|dfa| (law, dfa)))
    }

    fn tally_by_tables(&self, scope: &Scope, max: &UBig, winning: bool, budget: &Budget) -> Result<Tally> {
        let losing = self.tally_losing(scope, max, budget)?;
        if !winning {
            return Ok(losing);
        } else if !written(self.game).is_some_and(Program::has_illegal_positions) {
            let all = match &self.filter {
                None => Some(tally::everything(scope, max)),
                Some(filter) if scope.heaps == 1 => {
                    Progression::tally_where([Progression::ALL].into_iter(), filter, max, budget)?
                }
                Some(_) => None,
            };
            if let Some(all) = all {
                return Ok(all - losing);
            }
        }
        let judge = self.judge(scope.heaps, Goal::Outcome { misere: scope.misere }, false, budget)?;
        Ok(self.tally_walk(&mut Scan(|row: &[u64]| judge.exists(row), Meter::new(budget)), budget)? - losing)
    }

    fn tally_losing(&self, scope: &Scope, max: &UBig, budget: &Budget) -> Result<Tally> {
        let (rules, unfiltered) = (&self.game.rules, self.filter.is_none());
        let has_list = rules.list(scope, budget, &mut |_| Ok(false))?;
        let program = if has_list { None } else { self.sweepable()? };
        if let Some(program) = program.as_ref().filter(|_| unfiltered) {
            return swept::count(&|extents, budget| lattice(program, extents, scope.misere, budget), scope, budget);
        } else if has_list || program.is_some() {
            let mut tally = Tally::default();
            self.list_by_tables(budget, &mut |row| {
                tally.count += 1u8;
                tally.sum += row.iter().sum::<UBig>();
                Ok(true)
            })?;
            return Ok(tally);
        }
        let outcome = Goal::Outcome { misere: scope.misere };
        let is_sum = self.is_sum() || rules.is_tame() && unfiltered && scope.heaps > 1;
        let mut judge = if is_sum {
            self.judge(1, Goal::Value, true, budget)?
        } else {
            self.judge(scope.heaps, outcome, true, budget)?
        };
        if let Some(sequence) = judge.law(scope.word_max())?
            && let Some(tally) = sequence.tally(scope, max, self.filter.as_ref(), budget)?
        {
            return Ok(tally);
        }
        match rules {
            Ruleset::Written(game)
                if scope.heaps == 1 && unfiltered && game.program.is_lattice() && game.program.start.is_none() =>
            {
                Ok(Sieve::build(&game.program, scope.word_max(), scope.misere, budget)?.tally())
            }
            _ if is_sum && unfiltered => Heaps::new(judge, budget).tally(scope),
            _ if is_sum => self.tally_walk(&mut Heaps::new(judge, budget), budget),
            _ => self.tally_walk(&mut judge, budget),
        }
    }

    fn tally_walk(&self, lines: &mut impl crate::table::order::Lines, budget: &Budget) -> Result<Tally> {
        self.scope.check_walk()?;
        let (mut tally, mut registers) = (WordTally::default(), Registers::new());
        walk_words(lines, &self.scope, budget, |row| {
            if self.keeps(row, &mut registers)? {
                tally.add(row.iter().map(|&number| u128::from(number)).sum());
            }
            Ok(true)
        })?;
        Ok(tally.into())
    }
}
