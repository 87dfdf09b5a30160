//! The search for a law: the numeral systems take turns, in rounds on growing tables.

use std::ops::Range;
use std::time::Duration;

use jianshi_automata::Dfa;

use super::allowance::Allowance;
use super::claims::Claimed;
use super::discovery::{MOST_POSITIONS, with_places};
use super::law::Law;
use super::learner::{Aim, Learner};
use super::offers::systems_to_try;
use super::subject::Subject;
use super::system::System;
use super::tables::{Cube, Losers, Tables};
use super::typed::Unknowns;
use crate::budget::{Budget, Ending, Trial};
use crate::clock::Stopwatch;
use crate::error::{Error, Remedy, Result};
use crate::lang::Expr;
use crate::number::saturated;
use crate::numeral::Linear;
use crate::text::{Message, limits, methods, names, proofs, settings};

/// Most laws in the usual systems are found before the tables have so many cells.
const LARGE_TABLE: u64 = 1 << 18;

/// The table that one system learns from in a round: every number of so many digits.
#[derive(Clone, Copy)]
struct SampleSize {
    digits: usize,
    /// The first number with more digits.
    side: u64,
}

impl SampleSize {
    /// The largest of at most so many `cells`.
    fn within(cells: u64, system: System, tracks: usize) -> Self {
        let sides = system.places().map(|place| saturated(&place));
        let fitting = sides.take_while(|side| side.saturating_pow(tracks as u32) <= cells);
        let (digits, side) = fitting.enumerate().last().unwrap_or((0, 1));
        Self { digits, side }
    }
}

/// The systems that the tables themselves suggest.
struct Proposals {
    /// How many learners come before theirs.
    after: usize,
    /// The side of the table that suggested the latest.
    side: u64,
    /// The best first.
    ranked: Vec<Linear>,
}

/// What a round learns from.
enum Table {
    Cube(Cube),
    List(Losers),
}

/// What a search that found no law has to show.
#[derive(Default)]
pub(crate) struct Leads {
    /// For each system, a proved lower bound on the states of any automaton.
    pub(crate) at_least: Vec<(System, u64)>,
    /// The best guess that was not refuted.
    pub(crate) candidate: Option<(System, Dfa)>,
}

pub(crate) struct LawSearch {
    subject: Subject,
    /// One for each system, with the time that it has taken.
    learners: Vec<(Learner, Duration)>,
    /// `None` if the systems are fixed.
    proposals: Option<Proposals>,
    /// Whether the losers may be so few that a list of them is better than a cube.
    may_be_sparse: bool,
    /// Whether anyone will read its [`Leads`].
    has_reader: bool,
}

impl LawSearch {
    /// The positions in the first table. Each later one has four times as many.
    pub(crate) const FIRST_CELLS: u64 = 1 << 8;

    /// What to do about a game whose law no automaton can state.
    pub(crate) fn tabulate_instead() -> Remedy {
        Remedy::Instead(limits::try_table(settings::table()))
    }

    /// Searches in the `only` system, or else in all that can express the rules and the expressions
    /// of a `claim`. Undecided if none can express the rules.
    pub(crate) fn new(subject: Subject, only: Option<System>, claim: &[&Expr]) -> Result<Self> {
        if subject.program.splits() {
            // A period speaks of normal play, and needs moves that take fixed amounts from one heap.
            let may_have_period = !subject.convention.is_misere() && subject.program.heap_rules().is_some();
            let remedy = if may_have_period {
                Remedy::Instead(limits::try_period(settings::period()))
            } else {
                Self::tabulate_instead()
            };
            return Err(Error::undecided(proofs::splits(), remedy));
        }
        let offered = only.map_or_else(|| systems_to_try(&subject, claim), |system| vec![system]);
        let mut systems: Vec<System> =
            offered.iter().copied().filter(|&system| subject.obstacle(system).is_none()).collect();
        if systems.is_empty()
            && let Some(op) = subject.obstacle(offered[0])
        {
            let cause = proofs::inexpressible(op.described(), names::systems(&offered));
            return Err(Error::undecided(cause, Self::tabulate_instead()));
        }
        systems.retain(|&system| {
            let unknowns = Unknowns::of(&subject, system);
            let follows_claim = claim.iter().all(|expr| system.obstacle(&unknowns.put_in(expr)).is_none());
            follows_claim && system.alphabet(0..subject.tracks()).is_ok()
        });
        let learners = systems.into_iter().map(|system| (Learner::new(system), Duration::ZERO)).collect();
        Ok(Self { subject, learners, proposals: None, may_be_sparse: true, has_reader: false })
    }

    /// Works out lower bounds too.
    pub(crate) fn with_leads(self) -> Self {
        Self { has_reader: true, ..self }
    }

    /// Decides whether a claim's own automaton is the law. The outer `None` means that the steps were too few.
    pub(crate) fn judge(&mut self, claimed: &Claimed, steps: u64, budget: &Budget) -> Result<Option<Option<Law>>> {
        let Some((learner, time)) = self.learners.iter_mut().find(|(learner, _)| learner.system == claimed.system)
        else {
            return Ok(Some(None));
        };
        let stopwatch = Stopwatch::start();
        let verdict = learner.judge(&claimed.automaton, &self.subject, steps, budget);
        *time += stopwatch.elapsed();
        verdict?.map(ended).transpose()
    }

    /// Tries also the recurrences that the tables suggest. Their proofs are slow, so it is for a search with time to spare.
    pub(crate) fn proposing(mut self) -> Self {
        // A recurrence follows only what every system does, and on more numbers its letters are too many.
        let is_plain =
            |expr: &Expr| [System::BINARY, System::FIBONACCI].iter().all(|system| system.obstacle(expr).is_none());
        let mut is_suited = self.subject.tracks() <= 3;
        self.subject.each_expr(&mut |expr| is_suited &= is_plain(expr));
        self.proposals = is_suited.then_some(Proposals { after: self.learners.len(), side: 0, ranked: Vec::new() });
        self
    }

    /// The system whose places are the single numbers that lose as they are typed, if there is one.
    fn suggested_by_start(&self, cube: &Cube) -> Option<Linear> {
        /// No recurrence that grows has more places within a table.
        const MOST_PLACES: usize = 128;
        if self.subject.with_heap || self.subject.is_sum() {
            return None;
        }
        let results = self.subject.start_for(1).or_else(|| (self.subject.heaps == 1).then(|| vec![Expr::var(0)]))?;
        let loses = |&heap: &u64| {
            let number = |result: &Expr| u64::try_from(result.exact(&|_| heap.into()).ok()?).ok();
            results.iter().map(number).collect::<Option<Vec<u64>>>().is_some_and(|position| cube.has_loser(&position))
        };
        let heaps = (1..cube.side.min(1 << 16) as u64).filter(loses).take(MOST_PLACES);
        with_places(&Vec::from_iter(heaps))
    }

    /// Puts the systems that a table suggests in the place of those that were suggested before, unless they have a guess.
    fn propose(&mut self, table: &Table, cells: u64) {
        let (likeliest, count) = match table {
            Table::Cube(cube) => (self.suggested_by_start(cube), 3),
            // Learning from a list costs little.
            Table::List(_) => (None, 12),
        };
        let Some(proposals) = &mut self.proposals else { return };
        if cells >= LARGE_TABLE {
            let losers = match table {
                Table::Cube(cube) => cube.losers(self.subject.tracks(), MOST_POSITIONS),
                Table::List(losers) => losers.at_most(MOST_POSITIONS),
            };
            if proposals.side * 5 / 4 < losers.side {
                (proposals.ranked, proposals.side) = (losers.systems(), losers.side);
            }
        }
        let mut earlier = self.learners.split_off(proposals.after);
        for system in likeliest.iter().chain(proposals.ranked.iter().take(count)).copied().map(System::of_recurrence) {
            if self.learners.iter().all(|(learner, _)| learner.system != system) {
                let known = earlier.extract_if(.., |(learner, _)| learner.system == system).next();
                self.learners.push(known.unwrap_or((Learner::new(system), Duration::ZERO)));
            }
        }
        self.learners.extend(earlier.into_iter().filter(|(learner, _)| learner.has_guess()));
    }

    /// Whether no system is left: none follows the claim, or the numbers are too many for a letter.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.learners.is_empty()
    }

    pub(crate) fn systems(&self) -> impl Iterator<Item = System> {
        self.learners.iter().map(|(learner, _)| learner.system)
    }

    /// What automata may take beside a table of so many `cells`: about as long as the table, and some milliseconds.
    pub(crate) fn steps(cells: u64) -> u64 {
        (1 << 21) + 256 * cells
    }

    /// The table that a round of so many `cells` learns from, if it has anything new.
    fn table(&mut self, cells: u64, budget: &Budget, tables: &mut dyn Tables) -> Result<Option<Table>> {
        /// What a loser takes in the list, as a word and in a sample.
        const LOSER_BYTES: u64 = 512;
        if self.may_be_sparse && cells >= LARGE_TABLE {
            let most = (cells / 16).min(budget.bytes() / LOSER_BYTES) as usize;
            match tables.losers(64 * cells, most)? {
                Some(losers) if losers.side.saturating_pow(losers.tracks as u32) >= cells => {
                    return Ok(Some(Table::List(losers)));
                }
                _ => self.may_be_sparse = false,
            }
        }
        let sizes = self.learners.iter().enumerate().filter_map(|(index, (learner, _))| {
            Some(self.sample_size(index, cells)).filter(|size| size.digits > learner.digits())
        });
        sizes.map(|size| size.side as usize).max().map(|side| tables.cube(side).map(Table::Cube)).transpose()
    }

    /// How much of a cube of so many `cells` a learner takes.
    fn sample_size(&self, index: usize, cells: u64) -> SampleSize {
        /// A law that shows in several systems should be found in the first, so the others learn from an eighth
        /// of its table. On large tables that would cost too much, and they lag by so many cells.
        const LARGEST_LAG: u64 = 1 << 18;
        let lagging = (cells / 8).max(cells.saturating_sub(LARGEST_LAG));
        SampleSize::within(
            if index == 0 { cells } else { lagging },
            self.learners[index].0.system,
            self.subject.tracks(),
        )
    }

    /// Tries each system on a table that takes about as long as so many `cells`.
    pub(crate) fn round(&mut self, cells: u64, budget: &Budget, tables: &mut dyn Tables) -> Result<Option<Law>> {
        let table = self.table(cells, budget, tables)?;
        let usual = self.proposals.as_ref().map_or(self.learners.len(), |proposals| proposals.after);
        if let Some(law) = self.take_turns(0..usual, cells, table.as_ref(), budget)? {
            return Ok(Some(law));
        }
        if let Some(table) = table.as_ref().filter(|_| cells >= LARGE_TABLE / 16 && self.proposals.is_some()) {
            self.propose(table, cells);
        }
        self.take_turns(usual..self.learners.len(), cells, table.as_ref(), budget)
    }

    fn take_turns(
        &mut self,
        learners: Range<usize>,
        cells: u64,
        table: Option<&Table>,
        budget: &Budget,
    ) -> Result<Option<Law>> {
        /// Guesses in related systems mostly say the same, so only so many of the smallest are decided in a round.
        const MOST_DECIDED: usize = 2;
        let mut proposed = Vec::new();
        for index in learners {
            let (size, stopwatch) = (self.sample_size(index, cells), Stopwatch::start());
            let (learner, time) = &mut self.learners[index];
            learner.seeks_bound = self.has_reader && cells >= LARGE_TABLE / 4;
            let turn = Turn { subject: &self.subject, is_first: index == 0, cells, budget };
            let learnt = turn.learn(learner, size, table);
            *time += stopwatch.elapsed();
            learnt?;
            if !matches!(learner.system, System::Linear(_)) {
                if let Some(law) = self.decide(index, cells, budget)? {
                    return Ok(Some(law));
                }
            } else if let Some(guess) = learner.guess() {
                proposed.push((!learner.is_confirmed(), guess.states(), index));
            }
        }
        proposed.sort_unstable();
        for (rank, (.., index)) in proposed.into_iter().take(MOST_DECIDED).enumerate() {
            if let Some(law) = self.decide(index, cells >> (2 * rank), budget)? {
                return Ok(Some(law));
            }
        }
        Ok(None)
    }

    fn decide(&mut self, index: usize, cells: u64, budget: &Budget) -> Result<Option<Law>> {
        let ((learner, time), stopwatch) = (&mut self.learners[index], Stopwatch::start());
        // Most guesses are wrong, so deciding one gets less than other automata do.
        let found = learner.decide(&self.subject, (1 << 20) + 16 * cells, budget);
        *time += stopwatch.elapsed();
        ended(found?)
    }

    /// The learners that are worth a mention: of the many that a table suggests, the likeliest and those with a guess.
    fn notable(&self) -> impl Iterator<Item = &Learner> {
        const PROPOSALS_NAMED: usize = 2;
        let named = self.proposals.as_ref().map_or(usize::MAX, |proposals| proposals.after + PROPOSALS_NAMED);
        let learners = self.learners.iter().map(|(learner, _)| learner).enumerate();
        learners.filter(move |(index, learner)| *index < named || learner.is_confirmed()).map(|(_, learner)| learner)
    }

    /// Which systems were tried, and how far.
    pub(crate) fn tried(&self) -> Message {
        let tried: Vec<Message> = self.notable().filter_map(Learner::tried).collect();
        if tried.is_empty() { proofs::nothing_tried() } else { proofs::no_law(Message::join(&tried, &proofs::comma())) }
    }

    /// Under one value, the automata read the smaller values too, so they say nothing of that value's own.
    pub(crate) fn leads(&self) -> Leads {
        if self.subject.last_value.is_some() {
            return Leads::default();
        }
        let bounded = self.notable().filter(|learner| learner.at_least > 0);
        let guesses = self.notable().filter(|learner| learner.is_confirmed());
        let guesses = guesses.filter_map(|learner| Some((learner.system, learner.guess()?.clone())));
        Leads {
            at_least: bounded.map(|learner| (learner.system, learner.at_least)).collect(),
            candidate: guesses.min_by_key(|(_, guess)| guess.states()),
        }
    }

    /// Tells the trace how each system fared, once the search has ended with this `law` or without one.
    pub(crate) fn record(&self, law: Option<&Law>, budget: &Budget) {
        for (learner, time) in &self.learners {
            let ending = match law {
                Some(law) if law.system() == learner.system => Ending::Answered,
                Some(_) => Ending::GaveUp(methods::found_sooner()),
                None => Ending::GaveUp(proofs::no_guess_held(learner.digits())),
            };
            budget.record(Trial { method: methods::law_in(learner.system), time: *time, ending });
        }
    }
}

/// A set that is stable and absorbs is the law only if play ends.
fn ended(found: Option<Law>) -> Result<Option<Law>> {
    match found {
        Some(law) if !law.ends() => Err(Error::undecided(proofs::may_not_end(), LawSearch::tabulate_instead())),
        law => Ok(law),
    }
}

/// One system's part in a round.
struct Turn<'a> {
    subject: &'a Subject,
    is_first: bool,
    /// The size of the round's table, which all other work is kept in proportion to.
    cells: u64,
    budget: &'a Budget,
}

impl Turn<'_> {
    fn learn(&self, learner: &mut Learner, size: SampleSize, table: Option<&Table>) -> Result<()> {
        /// Samples without a table are for laws of long words and few states.
        const MOST_STATES: u64 = 4096;
        Allowance::run(self.budget, u64::MAX, |effort| match table {
            Some(Table::List(losers)) => learner.learn_from_list(losers, effort),
            Some(Table::Cube(cube)) if size.digits > learner.digits() && size.side <= cube.side as u64 => {
                learner.learn(self.subject.tracks(), size.digits, cube, effort)
            }
            _ => Ok(()),
        })?;
        let aim = if !self.is_first && learner.has_guess() { Aim::TestGuess } else { Aim::FindGuess };
        let may_deepen = !matches!(learner.system, System::Linear(_)) && learner.at_least <= MOST_STATES;
        if let Some(steps) = self.steps_beyond_the_table(aim).filter(|_| may_deepen) {
            Allowance::run(self.budget, steps, |effort| learner.deepen(self.subject, aim, effort))?;
        }
        Ok(())
    }

    /// What the system may spend on samples that are longer than the table's, if those can be had and that is enough.
    fn steps_beyond_the_table(&self, aim: Aim) -> Option<u64> {
        /// With fewer, not even the moves would be built.
        const LEAST_USEFUL: u64 = 1 << 17;
        let program = &self.subject.program;
        let steps = if self.is_first {
            // As much as the table took, where a cell costs about four times more for each further choice.
            let choices = program.moves.iter().map(|options| options.rule.choices.len()).max().unwrap_or(0);
            16 * self.cells * 4u64.pow(choices.clamp(1, 4) as u32 - 1)
        } else if aim == Aim::TestGuess {
            64 * self.cells
        } else {
            self.cells / 2
        };
        (program.progress.shrinks && steps >= LEAST_USEFUL).then_some(steps)
    }
}
