//! Programs that stand alone: a template, with the automata filled in.

use crate::budget::Budget;
use crate::certificate::check::Checked;
use crate::certificate::check::digits::System;
use crate::certificate::check::evaluate::Evaluator;
use crate::certificate::check::logic::{Formula, Translator};
use crate::certificate::check::machine::Machine;
use crate::certificate::law::Automaton;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::lang::{Cond, Expr, Op};
use crate::text::{certificates, joined};

/// For lines of so many `numbers`: those that are positions, and those that lose.
pub(super) struct Recogniser {
    numbers: usize,
    automata: [Automaton; 2],
    is_all_legal: bool,
}

impl Recogniser {
    fn new(numbers: usize, automata: [Automaton; 2], evaluator: &mut Evaluator) -> Result<Self> {
        let all = evaluator.on(&Formula::All(Vec::new()), 0..numbers)?;
        // Minimal automata are written in one order, so those of one language are equal.
        let is_all_legal = evaluator.write(&all)? == automata[0];
        Ok(Self { numbers, automata, is_all_legal })
    }
}

/// The law for what the `start` rule reads, if there is one, and for whole positions.
pub(super) fn laws(checked: &mut Checked, budget: &Budget) -> Result<Vec<Recogniser>> {
    let Checked { rules, system, game, losing, evaluator, .. } = checked;
    let (heaps, size) = (losing.tracks.len(), rules.names.len());
    let legal = evaluator.on(&game.legal, 0..heaps)?;
    let whole = Recogniser::new(heaps, [evaluator.write(&legal)?, evaluator.write(losing)?], evaluator)?;
    let Some(start) = rules.start.as_ref().filter(|start| heaps == size || start.names.len() == 1) else {
        return Ok(vec![whole]);
    };
    // The typed numbers come first, and the position that they stand for follows.
    let numbers = if heaps == size { start.names.len() } else { heaps };
    let mut translator = Translator::new(system.clone(), numbers + heaps, budget);
    let ties = (0..heaps).map(|axis| {
        let result = start.results[axis % size].substitute(&|var| Expr::var(var + axis / size));
        translator.cond(&Cond::zero(Expr::call(Op::Max, result, 0.into()) - Expr::var(numbers + axis)))
    });
    let ties = ties.collect::<Result<Vec<Formula>>>().map_err(|error| match error.kind() {
        ErrorKind::Rejected => Error::undecided(certificates::start_inexpressible(), Remedy::Nothing),
        _ => error,
    })?;
    let mut typed = |positions: &Automaton| {
        let inside = Formula::Digits(positions.clone().into(), (numbers..numbers + heaps).collect());
        let machine: Machine = evaluator.on(&Formula::exists(numbers, [&ties[..], &[inside]].concat()), 0..numbers)?;
        evaluator.write(&machine)
    };
    let first = Recogniser::new(numbers, [typed(&whole.automata[0])?, typed(&whole.automata[1])?], evaluator)?;
    Ok([first].into_iter().chain(Some(whole).filter(|_| numbers != heaps)).collect())
}

/// The numbers in lines of moderate length.
fn wrapped(numbers: &[u64], indent: &str) -> String {
    joined(numbers.chunks(18).map(|line| format!("{indent}{},\n", joined(line, ", "))), "")
}

/// The accepting states, and each transition as its state, its letter and the next state.
fn lists(automaton: &Automaton, system: &System, indent: &str) -> [String; 2] {
    let letter = |digits: &[u64]| digits.iter().rfold(0, |letter, digit| letter * system.radix() + digit);
    let flat = automaton.transitions.iter().flat_map(|(state, digits, next)| [*state, letter(digits), *next]);
    [wrapped(&automaton.accepting, indent), wrapped(&flat.collect::<Vec<u64>>(), indent)]
}

/// A, B and BEFORE of the templates. A system that has a recurrence instead gives only its radix, as A.
fn two_terms(system: &System) -> [u64; 3] {
    system.classic().map_or([system.radix(), 0, 0], |places| [places.a, places.b, places.before()])
}

/// The coefficients and the first places of such a system, each with commas between.
fn recurrence(system: &System) -> [String; 2] {
    let System::Recurrence(recurrence) = system else { return Default::default() };
    [&recurrence.factors, &recurrence.first].map(|numbers| joined(numbers, ", "))
}

pub(super) fn cpp(laws: &[Recogniser], system: &System) -> String {
    let automaton = |automaton: &Automaton| {
        let [accepting, transitions] = lists(automaton, system, "            ");
        format!("        Automaton({{\n{accepting}        }}, {{\n{transitions}        }}),\n")
    };
    let law = |law: &Recogniser| {
        format!("    {{\n        {},\n{}    }},\n", law.numbers, joined(law.automata.iter().map(automaton), ""))
    };
    let ([a, b, before], [coefficients, first]) = (two_terms(system), recurrence(system));
    include_str!("program.cpp")
        .replace("A = 2, B = 0, BEFORE = 0", &format!("A = {a}, B = {b}, BEFORE = {before}"))
        .replace("COEFFICIENTS = {}, FIRST = {}", &format!("COEFFICIENTS = {{{coefficients}}}, FIRST = {{{first}}}"))
        .replace("LAWS = {};", &format!("LAWS = {{\n{}}};", joined(laws.iter().map(law), "")))
}

pub(super) fn python(laws: &[Recogniser], system: &System) -> String {
    let automaton = |automaton: &Automaton| {
        let [accepting, transitions] = lists(automaton, system, "            ");
        format!("        Automaton([\n{accepting}        ], [\n{transitions}        ]),\n")
    };
    let law = |law: &Recogniser| {
        let [legal, losing] = &law.automata;
        // Most winning positions show in their first digits, but legality takes them all.
        let legal = if law.is_all_legal { "        None,\n".to_owned() } else { automaton(legal) };
        format!("    {}: (\n{legal}{}    ),\n", law.numbers, automaton(losing))
    };
    let ([a, b, before], [coefficients, first]) = (two_terms(system), recurrence(system));
    include_str!("program.py")
        .replace("BEFORE = 2, 0, 0", &format!("BEFORE = {a}, {b}, {before}"))
        .replace("COEFFICIENTS: list[int] = []", &format!("COEFFICIENTS: list[int] = [{coefficients}]"))
        .replace("PLACES: list[int] = []", &format!("PLACES: list[int] = [{first}]"))
        .replace("]] = {}", &format!("]] = {{\n{}}}", joined(laws.iter().map(law), "")))
}
