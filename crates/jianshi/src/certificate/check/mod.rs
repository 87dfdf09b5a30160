//! Proves a certificate's statement from nothing but its text.
//!
//! The checker shares the parser and big integers with the rest of jianshi, and nothing else: it
//! has its own reading of the moves, its own arithmetic and its own automata.

mod cases;
pub(super) mod digits;
pub(super) mod evaluate;
pub(super) mod game;
pub(super) mod logic;
pub(super) mod machine;
pub(super) mod measure;
pub(super) mod quotient;
mod recurrence;
mod thinning;

use hashbrown::HashMap;

use super::law::LawCertificate;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::lang::Statements;
use crate::text::typed::quoted;
use crate::text::{Message, certificates, games};
use cases::Case;
use digits::System;
use evaluate::Evaluator;
use game::Game;
use machine::Machine;
use measure::Measure;

/// More numbers would not fit a letter.
const MAX_HEAPS: usize = 60;

/// What a sound certificate has been found to say.
pub(super) struct Checked<'a> {
    pub(super) rules: Statements,
    pub(super) system: System,
    pub(super) game: Game,
    pub(super) losing: Machine,
    /// Every move lowers these, in lexicographic order.
    pub(super) measure: Vec<Measure>,
    pub(super) evaluator: Evaluator<'a>,
}

fn require(holds: bool, flaw: impl FnOnce() -> Message) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::rejected(flaw())) }
}

/// The automaton must be one: a digit of the system for each number, and at most one way on.
fn check_form(certificate: &LawCertificate, rules: &Statements, system: &System) -> Result<()> {
    let (heaps, mut nexts) = (certificate.heaps, HashMap::new());
    let fits = heaps == rules.names.len() || rules.names.len() == 1 && (1..=MAX_HEAPS).contains(&heaps);
    require(fits, || certificates::wrong_heaps(heaps, rules.names.len()))?;
    require(!rules.misere || certificate.is_misere(), certificates::two_conventions)?;
    require(!(certificate.grundy && certificate.is_misere()), games::no_misere_values)?;
    require(rules.moves.iter().all(|rule| rule.parts.len() == 1), certificates::splits)?;
    for ((state, digits, next), number) in certificate.automaton.transitions.iter().zip(1usize..) {
        let is_column = digits.len() == certificate.tracks() && digits.iter().all(|&digit| digit < system.radix());
        require(is_column, || certificates::bad_digits(number, certificate.tracks(), system.radix()))?;
        require(*nexts.entry((state, digits)).or_insert(next) == next, || certificates::two_ways(number))?;
    }
    Ok(())
}

/// The positions from which one of the moves leads into `target`.
fn leading_into(cases: &[Case], target: &Machine, evaluator: &mut Evaluator) -> Result<Machine> {
    let mut sides = Vec::new();
    for case in cases {
        let from = case.leading_into(target, &[], evaluator)?;
        evaluator.shop.held += from.size();
        sides.push(from);
    }
    evaluator.shop.either(target.tracks.clone(), &sides)
}

/// No move joins two `losing` positions, and each other one of `playing` has a move to one.
fn check_kernel(cases: &[Case], losing: &Machine, playing: &Machine, evaluator: &mut Evaluator) -> Result<()> {
    if evaluator.is_base() {
        let wins = leading_into(cases, losing, evaluator)?;
        require(evaluator.shop.both(losing, &wins)?.is_empty(), certificates::not_stable)?;
        let others = evaluator.shop.without(playing, losing)?;
        return require(evaluator.shop.includes(&wins, &others)?, certificates::not_absorbing);
    }
    // With carries it is quicker to take away what each move explains, so that the next has less to look at.
    let mut open = playing.clone();
    for case in cases {
        let wins = case.leading_into(losing, &[&open], evaluator)?;
        require(evaluator.shop.both(losing, &wins)?.is_empty(), certificates::not_stable)?;
        let wins = evaluator.shop.minimal(&wins)?;
        let left = evaluator.shop.without(&open, &wins)?;
        open = evaluator.shop.minimal(&left)?;
    }
    require(evaluator.shop.includes(losing, &open)?, certificates::not_absorbing)
}

/// Reads the statement, and rejects one that automata cannot decide.
pub(super) fn read(certificate: &LawCertificate, budget: &Budget) -> Result<(Statements, System, Game)> {
    let (rules, system) = (certificate.statements()?, System::named(&certificate.numeral));
    let system = system.ok_or_else(|| Error::rejected(certificates::unknown_numeral(quoted(&certificate.numeral))))?;
    check_form(certificate, &rules, &system)?;
    let mut game = Game::new(&rules, certificate.heaps, certificate.tracks(), &system, budget)?;
    if certificate.grundy {
        game.add_nim_heap(certificate.heaps, certificate.up_to);
    }
    Ok((rules, system, game))
}

pub(super) fn check<'a>(certificate: &LawCertificate, budget: &'a Budget) -> Result<Checked<'a>> {
    let (rules, system, game) = read(certificate, budget)?;
    let (heaps, mut evaluator) = (certificate.tracks(), Evaluator::new(system.clone(), budget)?);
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

    let cases = Case::of(&game.moves, &mut evaluator)?;
    let mut playing = legal.clone();
    if certificate.is_misere() {
        let movable = leading_into(&cases, &legal, &mut evaluator)?;
        let movable = evaluator.shop.minimal(&movable)?;
        playing = evaluator.shop.both(&legal, &movable)?;
        require(evaluator.shop.includes(&playing, &losing)?, certificates::accepts_stuck)?;
    }
    check_kernel(&cases, &losing, &playing, &mut evaluator)?;
    let measure = if system.classic().is_none() && measure::total_plainly_falls(&game.moves) {
        vec![Measure::Sum(vec![1; heaps])]
    } else {
        measure::find(cases, &evaluator.evaluate(&game.legal)?, &mut evaluator)?
    };
    Ok(Checked { rules, system, game, losing, measure, evaluator })
}
