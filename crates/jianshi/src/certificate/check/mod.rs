//! Proves a certificate's statement from nothing but its text.
//!
//! The checker shares the parser and big integers with the rest of jianshi, and nothing else: it
//! has its own reading of the moves, its own arithmetic and its own automata.

pub(super) mod digits;
pub(super) mod evaluate;
pub(super) mod game;
pub(super) mod logic;
pub(super) mod machine;
mod recurrence;

use hashbrown::HashMap;

use super::Certificate;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::lang::{Expr, Statements};
use crate::text::typed::quoted;
use crate::text::{Message, certificates};
use digits::System;
use evaluate::Evaluator;
use game::Game;
use logic::{Formula, Sign};
use machine::Machine;

/// More numbers would not fit a letter.
const MAX_HEAPS: usize = 60;

/// What a sound certificate has been found to say.
pub(super) struct Checked<'a> {
    pub(super) rules: Statements,
    pub(super) system: System,
    pub(super) game: Game,
    pub(super) losing: Machine,
    /// Every move lowers these weighted sums, in lexicographic order.
    pub(super) measure: Vec<Vec<i64>>,
    pub(super) evaluator: Evaluator<'a>,
}

fn require(holds: bool, flaw: impl FnOnce() -> Message) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::rejected(flaw())) }
}

/// The automaton must be one: a digit of the system for each number, and at most one way on.
fn check_form(certificate: &Certificate, rules: &Statements, system: &System) -> Result<()> {
    let (heaps, mut nexts) = (certificate.heaps, HashMap::new());
    let fits = heaps == rules.names.len() || rules.names.len() == 1 && (1..=MAX_HEAPS).contains(&heaps);
    require(fits, || certificates::wrong_heaps(heaps, rules.names.len()))?;
    require(!rules.misere || certificate.is_misere(), certificates::two_conventions)?;
    require(rules.moves.iter().all(|rule| rule.parts.len() == 1), certificates::splits)?;
    for ((state, digits, next), number) in certificate.automaton.transitions.iter().zip(1usize..) {
        let is_column = digits.len() == heaps && digits.iter().all(|&digit| digit < system.radix());
        require(is_column, || certificates::bad_digits(number, heaps, system.radix()))?;
        require(*nexts.entry((state, digits)).or_insert(next) == next, || certificates::two_ways(number))?;
    }
    Ok(())
}

/// The weighted sums that a measure may be made of: single numbers first, since they are cheapest.
fn weightings(heaps: usize) -> Vec<Vec<i64>> {
    let mut all: Vec<Vec<i64>> =
        (0..heaps).map(|axis| (0..heaps).map(|other| (axis == other).into()).collect()).collect();
    let most: i64 = [1, 1, 12, 4].get(heaps).copied().unwrap_or(1);
    all.extend(
        (0..most.pow(heaps as u32))
            .map(|index| (0..heaps as u32).map(|axis| 1 + index / most.pow(axis) % most).collect()),
    );
    all[heaps..].sort_by_key(|weights| weights.iter().sum::<i64>());
    for base in
        [2i64, 3, 10].into_iter().filter(|base| base.checked_pow(heaps as u32 - 1).is_some_and(|top| top <= 1 << 20))
    {
        let rising: Vec<i64> = (0..heaps as u32).map(|axis| base.pow(axis)).collect();
        all.extend([rising.iter().rev().copied().collect(), rising]);
    }
    all
}

/// How much a move to the variables `to` lowers a weighted sum.
pub(super) fn fall(weights: &[i64], to: &[usize]) -> Expr {
    Expr::sum(
        weights.iter().enumerate().map(|(axis, &weight)| (Expr::var(axis) - Expr::var(to[axis])).times(&weight.into())),
    )
}

/// Any sum that no remaining move raises may come next in the measure. The moves that keep it remain.
fn find_measure(mut moves: Vec<(Machine, &[usize])>, heaps: usize, evaluator: &mut Evaluator) -> Result<Vec<Vec<i64>>> {
    let (mut untried, mut measure) = (weightings(heaps), Vec::new());
    let mut restricted = |machine: &Machine, expr: Expr, sign: Sign| {
        let condition = evaluator.evaluate(&Formula::Compare(expr, sign))?;
        evaluator.shop.both(machine, &condition)
    };
    loop {
        moves.retain(|(machine, _)| !machine.is_empty());
        if moves.is_empty() {
            return Ok(measure);
        }
        let mut rises = |weights: &[i64]| {
            moves.iter().try_fold(false, |rises, (machine, to)| {
                Result::Ok(rises || !restricted(machine, -fall(weights, to) - 1.into(), Sign::NotNegative)?.is_empty())
            })
        };
        let next = (0..untried.len())
            .find_map(|index| rises(&untried[index]).map(|rises| (!rises).then_some(index)).transpose());
        let weights = untried.remove(next.ok_or_else(|| Error::rejected(certificates::may_not_end()))??);
        for (machine, to) in &mut moves {
            *machine = restricted(machine, fall(&weights, to), Sign::Zero)?;
        }
        measure.push(weights);
    }
}

/// The positions from which one of the moves leads into `target`.
fn leading_into(moves: &[(Machine, &[usize])], target: &Machine, evaluator: &mut Evaluator) -> Result<Machine> {
    let (heaps, mut sides) = (target.tracks.len(), Vec::new());
    for (machine, to) in moves {
        let option = evaluator.shop.renamed(target, |axis| Some(to[axis]))?;
        let joint = evaluator.shop.both(machine, &option)?;
        let from = evaluator.shop.renamed(&joint, |var| (var < heaps).then_some(var))?;
        evaluator.shop.held += from.size();
        sides.push(evaluator.widened(from, 0..heaps)?);
    }
    evaluator.shop.either(target.tracks.clone(), &sides)
}

/// Reads the statement, and rejects one that automata cannot decide.
pub(super) fn read(certificate: &Certificate, budget: &Budget) -> Result<(Statements, System, Game)> {
    let (rules, system) = (certificate.statements()?, System::named(&certificate.numeral));
    let system = system.ok_or_else(|| Error::rejected(certificates::unknown_numeral(quoted(&certificate.numeral))))?;
    check_form(certificate, &rules, &system)?;
    let game = Game::new(&rules, certificate.heaps, &system, budget)?;
    Ok((rules, system, game))
}

pub(super) fn check<'a>(certificate: &Certificate, budget: &'a Budget) -> Result<Checked<'a>> {
    let (rules, system, game) = read(certificate, budget)?;
    let (heaps, mut evaluator) = (certificate.heaps, Evaluator::new(system.clone(), budget)?);
    // A transition with its list of digits takes as much memory as three edges.
    evaluator.shop.held += 3 * certificate.automaton.transitions.len();

    let written = evaluator.read(&certificate.automaton, &Vec::from_iter(0..heaps))?;
    let losing = evaluator.shop.minimal(&written)?;
    // In a minimal automaton, two states with the same words are one.
    require(
        losing.starts.iter().all(|&start| losing.edges[start].contains(&(0, start))),
        certificates::padding_matters,
    )?;
    let legal = evaluator.on(&game.legal, 0..heaps)?;
    require(evaluator.shop.includes(&legal, &losing)?, certificates::accepts_illegal)?;

    let mut moves = Vec::new();
    for step in &game.moves {
        let machine = evaluator.evaluate(&step.holds)?;
        evaluator.shop.held += 2 * machine.size();
        moves.push((machine, &step.to[..]));
    }
    let wins = leading_into(&moves, &losing, &mut evaluator)?;
    require(evaluator.shop.both(&losing, &wins)?.is_empty(), certificates::not_stable)?;

    let mut playing = legal.clone();
    if certificate.is_misere() {
        let movable = leading_into(&moves, &legal, &mut evaluator)?;
        let movable = evaluator.shop.minimal(&movable)?;
        playing = evaluator.shop.both(&legal, &movable)?;
        require(evaluator.shop.includes(&playing, &losing)?, certificates::accepts_stuck)?;
    }
    let others = evaluator.shop.without(&playing, &losing)?;
    require(evaluator.shop.includes(&wins, &others)?, certificates::not_absorbing)?;

    let bare = evaluator.evaluate(&game.legal)?;
    for (machine, to) in &mut moves {
        let (option, from) =
            (evaluator.shop.renamed(&bare, |axis| Some(to[axis]))?, evaluator.shop.both(machine, &bare)?);
        *machine = evaluator.shop.both(&from, &option)?;
    }
    let measure = find_measure(moves, heaps, &mut evaluator)?;
    Ok(Checked { rules, system, game, losing, measure, evaluator })
}
