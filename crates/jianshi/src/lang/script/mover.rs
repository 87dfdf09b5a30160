//! Lists the options of a position.

use smallvec::SmallVec;

use super::ceiling::ceiling;
use super::layout::{Coordinate, Layout};
use super::machine::{Halt, Machine, Next, Place, Worked};
use super::rule::{Check, Move, Pattern, Position, Stage, Target};
use super::tree::{Clause, Item, Set};
use super::{MOST_NUMBERS, Script};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::lang::LARGEST;
use crate::lang::token::error_at;
use crate::model::{Pieces, Side, next_arrangement};
use crate::number::saturated_size;
use crate::text::{rules, scripts};

type Places = SmallVec<[Place; 4]>;

/// Takes the options, and says whether more are wanted.
pub(crate) type VisitPieces<'v> = &'v mut dyn FnMut(&Pieces) -> Result<bool>;

pub(crate) struct Mover<'a> {
    script: &'a Script,
    machine: Machine<'a>,
    pieces: Pieces,
}

/// Puts a position in the store, and gives the place of each coordinate.
#[inline]
fn load(machine: &mut Machine, layout: &Layout, row: &[i64]) -> Places {
    let first = machine.store.len();
    machine.store.extend_from_slice(row);
    layout.ranges(row).into_iter().map(|range| Place { start: first + range.start, end: first + range.end }).collect()
}

/// Tries a pattern on a position, and under `symmetric` on each reordering. `next` is told where each coordinate came from.
#[inline]
fn each_match<'a>(
    script: &Script,
    machine: &mut Machine<'a>,
    pattern: &Pattern,
    places: &[Place],
    mut next: impl FnMut(&mut Machine<'a>, &[usize]) -> Worked<bool>,
) -> Worked<bool> {
    let kinds = &script.layout.coordinates;
    if !script.is_symmetric {
        return machine.each_match(pattern, kinds, places, &mut |machine| next(machine, &[]));
    }
    let mut order: SmallVec<[usize; 8]> = (0..places.len()).collect();
    loop {
        let reordered: Places = order.iter().map(|&axis| places[axis]).collect();
        if !machine.each_match(pattern, kinds, &reordered, &mut |machine| next(machine, &order))? {
            return Ok(false);
        } else if !next_arrangement(&mut order) {
            return Ok(true);
        }
    }
}

/// Whether the test of some match of some check comes out as `wanted`.
#[inline]
fn some_match(script: &Script, machine: &mut Machine, checks: &[Check], row: &[i64], wanted: bool) -> Worked<bool> {
    if checks.is_empty() {
        return Ok(false);
    }
    machine.scoped(|machine| {
        let places = load(machine, &script.layout, row);
        for check in checks {
            if !each_match(script, machine, &check.from, &places, |machine, _| {
                Ok(machine.passes(&check.test)? != wanted)
            })? {
                return Ok(true);
            }
        }
        Ok(false)
    })
}

/// Adds so many copies of a position to the pieces. Its numbers may yet be negative.
#[inline]
fn add_position(
    machine: &mut Machine,
    layout: &Layout,
    position: &Position,
    copies: usize,
    pieces: &mut Pieces,
) -> Worked<()> {
    let first = machine.built.len();
    machine.built.resize(first + layout.lengths(), 0);
    let mut lists = 0;
    for item in position {
        let start = machine.built.len();
        if let Item::List(list) = item {
            machine.append(list)?;
            if lists < layout.lengths() {
                machine.built[first + lists] = (machine.built.len() - start) as i64;
            }
            lists += 1;
        } else {
            machine.append_item(item)?;
        }
    }
    pieces.push(&machine.built[first..], copies);
    machine.built.truncate(first);
    machine.limit(pieces.count().max(pieces.words().len() / 4))
}

fn build(machine: &mut Machine, layout: &Layout, target: &Target, pieces: &mut Pieces) -> Worked<()> {
    pieces.clear();
    let (clauses, position) = match target {
        Target::Each(positions) => {
            return positions.iter().try_for_each(|position| add_position(machine, layout, position, 1, pieces));
        }
        Target::Comprehension(clauses, position) => (clauses, position),
    };
    // A range that only repeats a position is counted, and not gone through.
    if let [outer @ .., Clause::For(counter, Set::Range(low, high))] = &clauses[..]
        && !position.iter().any(|item| item.uses(&|slot| slot == *counter))
    {
        let mut add_copies = |machine: &mut Machine| {
            let low = machine.number(low)?;
            let copies = machine.number(high)?.saturating_sub(low).saturating_add(1);
            if copies > 0 {
                add_position(machine, layout, position, saturated_size(copies as u64).min(MOST_NUMBERS + 1), pieces)?;
            }
            Ok(true)
        };
        return machine.each(outer, false, &mut add_copies).map(drop);
    }
    machine
        .each(clauses, false, &mut |machine| add_position(machine, layout, position, 1, pieces).map(|()| true))
        .map(drop)
}

/// One move being tried at one position.
struct Attempt<'m> {
    script: &'m Script,
    rule: &'m Move,
    position: &'m [i64],
}

impl Attempt<'_> {
    fn unbounded(&self, slot: usize) -> Error {
        let span = self.rule.open.iter().find(|open| open.slot == slot).map_or(0..0, |open| open.span.clone());
        let fault = rules::unbounded(&self.script.slots[slot], self.script.brief(self.position));
        error_at(&self.script.source, &span, fault)
    }

    /// Makes the choices of these stages in every way. What is void on the way is no move.
    #[inline]
    fn choose<'a>(&self, machine: &mut Machine<'a>, stages: &[Stage], done: Next<'_, 'a>) -> Worked<bool> {
        let worked =
            machine.scoped(|machine| if stages.is_empty() { done(machine) } else { self.go_on(machine, stages, done) });
        if worked == Err(Halt::Void) { Ok(true) } else { worked }
    }

    fn go_on<'a>(&self, machine: &mut Machine<'a>, stages: &[Stage], done: Next<'_, 'a>) -> Worked<bool> {
        let (slot, set, ceilings) = match &stages[0] {
            Stage::Test(test) => {
                return Ok(!machine.test(&self.rule.guard[*test])? || self.choose(machine, &stages[1..], done)?);
            }
            Stage::Choose { slot, set, ceilings } => (*slot, set.map(|set| &self.rule.sets[set].1), ceilings),
        };
        let mut next = |machine: &mut Machine<'a>| self.choose(machine, &stages[1..], done);
        let (low, mut high) = match set {
            Some(Set::Range(low, high)) => (machine.number(low)?, Some(machine.number(high)?)),
            Some(set) => return machine.each_in(slot, set, false, &mut next),
            None => (1, None),
        };
        machine.numbers[slot] = 0;
        for ceiling in ceilings {
            match machine.number(ceiling) {
                Ok(ceiling) => high = Some(high.map_or(ceiling, |high| high.min(ceiling))),
                Err(Halt::Overflow) => {}
                Err(halt) => return Err(halt),
            }
        }
        if high.is_none() {
            high = ceiling(machine, self.rule, &self.script.legal, stages)?;
        }
        let high = high.ok_or_else(|| machine.fail(self.unbounded(slot)))?;
        machine.each_in_range(slot, low, high, false, &mut next)
    }
}

/// Whether the pieces are positions. If so, it notes whether one of them wins.
#[inline]
fn judge(script: &Script, machine: &mut Machine, pieces: &mut Pieces) -> Worked<bool> {
    match pieces.words().iter().fold(0, |bits, number| bits | number) {
        ..0 => return Ok(false),
        bits if bits > LARGEST && pieces.words().iter().any(|&number| number > LARGEST) => return Err(Halt::Overflow),
        _ => {}
    }
    let mut wins = false;
    for (piece, _) in pieces.iter() {
        if some_match(script, machine, &script.legal, piece, false)? {
            return Ok(false);
        }
        wins = wins || some_match(script, machine, &script.wins, piece, true)?;
    }
    pieces.wins = wins;
    Ok(true)
}

impl<'a> Mover<'a> {
    pub(crate) fn new(script: &'a Script, budget: &'a Budget) -> Self {
        Self { script, machine: Machine::new(&script.constants, script.slots.len(), budget), pieces: Pieces::default() }
    }

    fn some_match(&mut self, checks: &[Check], position: &[i64], wanted: bool) -> Result<bool> {
        let worked = some_match(self.script, &mut self.machine, checks, position, wanted);
        Ok(self.machine.settle(worked)? == Some(true))
    }

    pub(crate) fn is_legal(&mut self, position: &[i64]) -> Result<bool> {
        Ok(!self.some_match(&self.script.legal, position, false)?)
    }

    /// Whether whoever made this position has won.
    pub(crate) fn is_won(&mut self, position: &[i64]) -> Result<bool> {
        self.some_match(&self.script.wins, position, true)
    }

    /// Visits every option that one side has, or that either has, some perhaps twice. False if `visit` stopped it.
    pub(crate) fn each_option(&mut self, position: &[i64], side: Option<Side>, visit: VisitPieces) -> Result<bool> {
        let script = self.script;
        if self.some_match(&script.ends, position, true)? {
            return Ok(true);
        }
        let pieces = &mut self.pieces;
        let worked = self.machine.scoped(|machine| {
            machine.spend(position.len() + script.moves.len())?;
            let places = load(machine, &script.layout, position);
            for rule in script.moves.iter().filter(|rule| side.is_none() || rule.side.is_none() || rule.side == side) {
                let attempt = Attempt { script, rule, position };
                let wants_more = each_match(script, machine, &rule.from, &places, |machine, order| {
                    attempt.choose(machine, &rule.stages, &mut |machine| {
                        build(machine, &script.layout, &rule.to, pieces)?;
                        if !order.is_empty() {
                            pieces.change_each(|piece| put_back(piece, order));
                        }
                        Ok(!judge(script, machine, pieces)? || visit(pieces).map_err(|error| machine.fail(error))?)
                    })
                })?;
                if !wants_more {
                    return Ok(false);
                }
            }
            Ok(true)
        });
        Ok(self.machine.settle(worked)? != Some(false))
    }

    /// The parts that a typed position stands for, legal or not. It has the [typed layout](Script::typed_layout).
    pub(crate) fn first_parts(&mut self, typed: &[i64]) -> Result<Pieces> {
        let script = self.script;
        let mut pieces = Pieces::default();
        let mut typed = typed.to_vec();
        let Some(start) =
            script.start.as_ref().filter(|start| start.is_always_taken || start.slots.len() == typed.len())
        else {
            script.layout.sort_bags(&mut typed);
            pieces.push(&typed, 1);
            return Ok(pieces);
        };
        start.layout.sort_bags(&mut typed);
        let worked = self.machine.scoped(|machine| {
            let places = load(machine, &start.layout, &typed);
            for ((&slot, place), &coordinate) in start.slots.iter().zip(places).zip(&start.layout.coordinates) {
                if coordinate == Coordinate::Number {
                    machine.numbers[slot] = machine.store[place.start];
                } else {
                    machine.lists[slot] = place;
                }
            }
            build(machine, &script.layout, &start.to, &mut pieces)
        });
        let shown = || crate::text::typed::quoted(&start.layout.show(&typed));
        self.machine.settle(worked)?.ok_or_else(|| rules::start_is_void(shown()))?;
        if pieces.count() == 0 {
            return Err(scripts::start_leaves_nothing(shown()).into());
        } else if pieces.words().iter().any(|&number| number > LARGEST) {
            return Err(crate::lang::too_large());
        }
        pieces.change_each(|piece| piece.iter_mut().for_each(|number| *number = (*number).max(0)));
        Ok(pieces)
    }
}

/// Undoes a reordering of the coordinates.
fn put_back(piece: &mut [i64], order: &[usize]) {
    let reordered: SmallVec<[i64; 8]> = SmallVec::from_slice(piece);
    order.iter().zip(reordered).for_each(|(&axis, number)| piece[axis] = number);
}
