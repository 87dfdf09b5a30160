//! A checked certificate, written for other tools.
//!
//! Of the user's text only the rules appear, in comments, and only in the words of the language.

mod program;
mod walnut;

use std::collections::BTreeMap;

use super::check::check;
use super::law::{Automaton, LawCertificate};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::text::{certificates, joined};

/// What a [`Certificate`](crate::Certificate) can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Both of the files for the Walnut prover, each under a comment that names it.
    Walnut,
    /// The automaton, as Walnut's `Automata Library/losing.txt`.
    WalnutAutomaton,
    /// The commands with which Walnut proves that automaton right.
    WalnutScript,
    /// A C++ program that reads positions and prints who wins.
    Cpp,
    /// The same in Python.
    Python,
    /// A drawing of the automaton, for Graphviz.
    Dot,
}

/// What the certificate states, as lines that start with `mark`.
fn comment(certificate: &LawCertificate, mark: &str) -> Result<String> {
    let play = if certificate.is_misere() { "misere" } else { "normal" };
    let (heaps, numeral) = (certificate.heaps, &certificate.numeral);
    let rules = joined(certificate.plain_rules()?.lines().map(|line| format!("{mark}   {line}\n")), "");
    let what = match (certificate.grundy, certificate.up_to) {
        (false, _) => "losing positions".to_owned(),
        (true, None) => "Grundy values, read as the last number,".to_owned(),
        (true, Some(last)) => format!("Grundy values up to {last}, read as the last number,"),
    };
    Ok(format!(
        "{mark} The {what} of this game, as jianshi proved them ({play} play, heaps: {heaps}, numerals: {numeral}).\n{rules}"
    ))
}

fn dot(automaton: &Automaton, radix: u64) -> String {
    let mut arrows: BTreeMap<(u64, u64), Vec<String>> = BTreeMap::new();
    for (state, digits, next) in &automaton.transitions {
        arrows.entry((*state, *next)).or_default().push(joined(digits, if radix > 10 { "," } else { "" }));
    }
    let label = |columns: &[String]| joined(columns.chunks(4).map(|row| row.join(" ")), "\\n");
    let accepting = automaton.accepting.iter().map(|state| format!("  {state} [shape=doublecircle];\n"));
    let arrows =
        arrows.iter().map(|((state, next), columns)| format!("  {state} -> {next} [label=\"{}\"];\n", label(columns)));
    let head = "digraph losing {\n  rankdir=LR;\n  node [shape=circle];\n  start [shape=point];\n  start -> 0;\n";
    format!("{head}{}}}\n", joined(accepting.chain(arrows), ""))
}

pub(super) fn export(certificate: &LawCertificate, target: Target, budget: &Budget) -> Result<String> {
    let mut checked = check(certificate, budget)?;
    if certificate.grundy && target != Target::Dot {
        return Err(Error::undecided(certificates::values_only_drawn(), Remedy::Nothing));
    }
    let system = checked.system.clone();
    let classic = checked.system.classic();
    let places =
        || classic.ok_or_else(|| Error::undecided(certificates::not_for_walnut(&certificate.numeral), Remedy::Nothing));
    let losing = checked.evaluator.write(&checked.losing)?;
    let automaton = || places().map(|places| walnut::automaton(&losing, certificate.heaps, places));
    let script = || walnut::script(&checked, certificate, places()?);
    let has_start = checked.rules.start.is_some();
    let after_start = |mark: &str| {
        let note =
            format!("{mark} The automaton reads the position that the start rule gives, not the typed numbers.\n");
        if has_start { note } else { String::new() }
    };
    Ok(match target {
        Target::Walnut => {
            let about = comment(certificate, "#")? + &after_start("#");
            let advice = "# Save each file without the lines that start with #. Every eval must print TRUE.";
            format!(
                "{about}{advice}\n\n# Automata Library/losing.txt\n{}\n# Command Files/losing.txt\n{}",
                automaton()?,
                script()?
            )
        }
        Target::WalnutAutomaton => automaton()?,
        Target::WalnutScript => script()?,
        Target::Cpp => comment(certificate, "//")? + &program::cpp(&program::laws(&mut checked, budget)?, &system),
        Target::Python => comment(certificate, "#")? + &program::python(&program::laws(&mut checked, budget)?, &system),
        Target::Dot => comment(certificate, "//")? + &after_start("//") + &dot(&losing, checked.system.radix()),
    })
}
