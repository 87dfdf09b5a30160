//! Numbers the parts of each game from 0, so that the pieces of every option come before the part itself.

use std::sync::Arc;

use dashu_int::{IBig, UBig};
use hashbrown::{HashMap, HashSet};
use jianshi_misere::{Heap, Options, Tower};
use smallvec::SmallVec;

use crate::budget::{Budget, Meter};
use crate::error::{Error, Remedy, Result};
use crate::games::Ruleset;
use crate::lang::script::{Mover, Script};
use crate::lang::{HeapRules, Program, Registers, Workspace, words};
use crate::model::{Coords, Cycle, Moves, Rules, Run, Words};
use crate::number::saturated;
use crate::sequence::add_moves;
use crate::text::{limits, misere};

/// Of a larger heap only the heaps that it reaches are numbered, unless a period may serve it.
const LARGEST_OF_A_ROW: u64 = 1 << 20;

/// Whether the game's parts are a fixed count of numbers, with the same moves for both players until none is left.
pub(crate) fn can_be_numbered(game: &Ruleset) -> bool {
    game.script()
        .is_none_or(|script| script.layout.lists == 0 && !script.has_draws && !script.has_sides() && !script.has_win())
}

enum Source {
    Program(Arc<Program>),
    Script(Arc<Script>),
}

/// The parts that have been reached.
#[derive(Default)]
struct Reached {
    numbers: HashMap<Words, u32>,
    /// In their order, one after the other.
    parts: Vec<i64>,
}

/// The parts of one game.
pub(crate) struct Parts {
    source: Source,
    width: usize,
    /// `None` if the parts are the row of heaps 0, 1, 2, …, each with its size as its number.
    reached: Option<Reached>,
}

impl Parts {
    /// The moves of large heaps, if the parts are a row and those take fixed amounts.
    pub(crate) fn heap_rules(&self) -> Option<&HeapRules> {
        match &self.source {
            Source::Program(program) if self.is_a_row() => program.heap_rules().map(Arc::as_ref),
            _ => None,
        }
    }

    pub(crate) fn is_a_row(&self) -> bool {
        self.reached.is_none()
    }

    fn bytes(&self) -> u64 {
        let bytes =
            |reached: &Reached| 3 * size_of::<(Words, u32)>() * reached.numbers.len() + 24 * reached.parts.len();
        self.reached.as_ref().map_or(0, bytes) as u64
    }

    /// The numbers of a part.
    pub(crate) fn part(&self, number: u64) -> Words {
        match &self.reached {
            Some(reached) => Words::from_slice(&reached.parts[number as usize * self.width..][..self.width]),
            None => Words::from_slice(&[number as i64]),
        }
    }

    /// Only a row has numbers that are no position. Nothing leads to those, and they have no option.
    pub(crate) fn exists(&self, number: u64) -> Result<bool> {
        match &self.source {
            Source::Program(program) if self.is_a_row() => program.is_legal(&[number as i64], &mut Registers::new()),
            _ => Ok(true),
        }
    }

    fn each_option(&self, part: &[i64], budget: &Budget, mut visit: impl FnMut(Run) -> Result<()>) -> Result<()> {
        let mut visit = |run: Run| visit(run).map(|()| true);
        match &self.source {
            Source::Program(program) => program.each_option(part, &mut Workspace::new(budget), &mut visit),
            Source::Script(script) => {
                let (mut start, mut step) = (Vec::new(), Vec::new());
                Mover::new(script, budget).each_option(part, None, &mut |pieces| {
                    start.clear();
                    start
                        .extend(pieces.iter().flat_map(|(piece, copies)| std::iter::repeat_n(piece, copies)).flatten());
                    step.resize(start.len(), 0);
                    visit(Run { start: &start, step: &step, count: 1 })
                })
            }
        }
        .map(drop)
    }

    /// The same, one option at a time.
    fn each_single(
        &self,
        part: &[i64],
        budget: &Budget,
        meter: &mut Meter,
        mut visit: impl FnMut(&[i64]) -> Result<()>,
    ) -> Result<()> {
        let mut option = Vec::new();
        self.each_option(part, budget, |run| {
            for index in 0..run.count {
                meter.spend(8 + 8 * run.start.len() as u64)?;
                run.write_option(index, &mut option);
                visit(&option)?;
            }
            Ok(())
        })
    }

    /// The numbers of the pieces of an option of a numbered part.
    fn numbers_of(&self, option: &[i64]) -> Words {
        match &self.reached {
            Some(reached) => option.chunks(self.width).map(|piece| reached.numbers[piece].into()).collect(),
            None => Words::from_slice(option),
        }
    }

    /// Visits the options of a part, with each piece as its number.
    pub(super) fn each_run(
        &self,
        number: u64,
        budget: &Budget,
        meter: &mut Meter,
        mut visit: impl FnMut(Run, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        /// Setting out to list options takes about so many steps.
        const SETTING_OUT: u64 = 128;
        meter.spend(SETTING_OUT)?;
        if !self.exists(number)? {
            return Ok(());
        } else if self.is_a_row() {
            return self.each_option(&[number as i64], budget, |run| visit(run, meter));
        }
        self.each_single(&self.part(number), budget, meter, |option| {
            let numbers = self.numbers_of(option);
            visit(Run { start: &numbers, step: &numbers, count: 1 }, &mut Meter::new(budget))
        })
    }

    /// Adds parts to a tower until it has so many. `heaps` are those that it has.
    pub(super) fn add_to(
        &self,
        tower: &mut Tower,
        heaps: &mut Vec<Heap>,
        count: usize,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut pieces = Vec::new();
        while heaps.len() < count {
            let mut options = Options::default();
            self.each_run(heaps.len() as u64, budget, meter, |run, meter| {
                let grown = options.bytes() as u128 + 4 * run.count as u128 * (1 + run.start.len() as u128);
                budget.reserve_so_far(tower.bytes() as u128 + 3 * grown, misere::the_quotient)?;
                for index in 0..run.count {
                    run.write_option(index, &mut pieces);
                    options.push(pieces.iter().map(|&piece| heaps[piece as usize]));
                }
                meter.spend(4 * run.count as u64)
            })?;
            heaps.push(tower.push(options));
        }
        Ok(())
    }

    /// A heap beyond a word has the largest word.
    pub(crate) fn known_number(&self, part: &[UBig]) -> Option<u64> {
        match &self.reached {
            Some(reached) => reached.numbers.get(&words(part).ok()?[..]).map(|&number| number.into()),
            None => Some(saturated(&part[0])),
        }
    }

    /// The number of a part, which is first given to all that it reaches.
    fn number(&mut self, part: &[UBig], budget: &Budget) -> Result<u64> {
        if let Some(number) = self.known_number(part) {
            return Ok(number);
        }
        let mut meter = Meter::new(budget);
        // A part stays on the stack while it is open, under the pieces that it waits for.
        let mut stack = vec![Words::from_vec(words(part)?)];
        let mut open: HashSet<Words> = HashSet::new();
        while let Some(part) = stack.last().cloned() {
            let is_numbered = |piece: &[i64]| self.reached.iter().any(|reached| reached.numbers.contains_key(piece));
            if is_numbered(&part) {
                stack.pop();
            } else if open.remove(&part) {
                let reached = self.reached.get_or_insert_default();
                reached.parts.extend_from_slice(&part);
                reached.numbers.insert(part, reached.numbers.len() as u32);
            } else {
                open.insert(part.clone());
                let first = stack.len();
                meter.spend(128)?;
                self.each_single(&part, budget, &mut meter, |option| {
                    for piece in option.chunks(self.width).filter(|piece| !is_numbered(piece)) {
                        if open.contains(piece) {
                            return Err(Error::undecided(misere::may_not_end(), Remedy::Nothing));
                        }
                        stack.push(Words::from_slice(piece));
                    }
                    let stacked = 3 * (size_of::<Words>() + 8 * self.width) * (stack.len() + open.len());
                    budget.reserve_so_far(u128::from(self.bytes()) + stacked as u128, limits::the_search)
                })?;
                // With the smallest on top, few pieces are stacked twice.
                stack[first..].sort_unstable_by(|left, right| right.cmp(left));
            }
        }
        self.number(part, budget)
    }

    /// Adds the moves from a part to the pieces for whose numbers `wins` holds. The part is numbered, or a `cycle` serves.
    pub(crate) fn add_moves(
        &self,
        from: &[UBig],
        cycle: Option<Cycle>,
        wins: impl Fn(&[u64]) -> bool,
        moves: &mut Moves,
    ) -> Result<()> {
        if let Some(rules) = self.heap_rules()
            && saturated(&from[0]) >= rules.threshold
        {
            return add_moves(rules, cycle, &from[0], wins, moves);
        }
        let budget = moves.budget;
        self.each_single(&words(from)?, budget, &mut Meter::new(budget), |option| {
            if !wins(bytemuck::cast_slice(&self.numbers_of(option))) {
                return Ok(());
            } else if let Source::Program(program) = &self.source {
                return moves.add_option(&**program, from, option);
            }
            let coords = |piece: &[i64]| piece.iter().map(|&number| UBig::from(number as u64)).collect();
            let mut to: SmallVec<[Coords; 1]> = option.chunks(self.width).map(coords).collect();
            to.sort_unstable();
            moves.add_step(IBig::from(from.iter().sum::<UBig>()) - to.iter().flatten().sum::<UBig>(), to)
        })
    }
}

/// A part of some game in a [`Catalog`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) game: usize,
    pub(crate) number: u64,
}

/// What makes two parts belong together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Kind {
    width: usize,
    is_large: bool,
}

impl Kind {
    fn of(part: &[UBig]) -> Self {
        Self { width: part.len(), is_large: saturated(&part[0]) > LARGEST_OF_A_ROW }
    }
}

/// The games of one or more sums.
#[derive(Default)]
pub(crate) struct Catalog {
    pub(crate) games: Vec<Parts>,
    rules: Vec<(Ruleset, Kind)>,
    by_term: HashMap<(usize, Kind), usize>,
    has_no_rows: bool,
}

impl Catalog {
    /// One that numbers only the parts that are reached, and so keeps small and large heaps together.
    pub(crate) fn of_reached_parts() -> Self {
        Self { has_no_rows: true, ..Self::default() }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.games.iter().map(Parts::bytes).sum()
    }

    fn game_for(&mut self, rules: &Ruleset, mut kind: Kind) -> Result<usize> {
        let source = match rules {
            Ruleset::Script(game) => Source::Script(Arc::clone(&game.script)),
            _ => Source::Program(rules.program(kind.width)?),
        };
        let is_a_row = !self.has_no_rows
            && matches!(&source, Source::Program(program)
            if kind.width == 1 && program.progress.shrinks && (!kind.is_large || program.heap_rules().is_some()));
        kind.is_large = !is_a_row;
        let twin = self.rules.iter().position(|(known, own)| *own == kind && known.has_the_rules_of(rules));
        Ok(twin.unwrap_or_else(|| {
            self.games.push(Parts { source, width: kind.width, reached: (!is_a_row).then(Reached::default) });
            self.rules.push((rules.clone(), kind));
            self.games.len() - 1
        }))
    }

    pub(crate) fn known_place(&self, term: usize, part: &[UBig]) -> Option<Place> {
        let game = *self.by_term.get(&(term, Kind::of(part)))?;
        Some(Place { game, number: self.games[game].known_number(part)? })
    }

    /// The place of a part. A `term` must always have the same `rules`, which [can be numbered](can_be_numbered).
    pub(crate) fn place(&mut self, term: usize, rules: &Ruleset, part: &[UBig], budget: &Budget) -> Result<Place> {
        let kind = Kind::of(part);
        let game = match self.by_term.get(&(term, kind)) {
            Some(&game) => game,
            None => self.game_for(rules, kind)?,
        };
        self.by_term.insert((term, kind), game);
        Ok(Place { game, number: self.games[game].number(part, budget)? })
    }
}
