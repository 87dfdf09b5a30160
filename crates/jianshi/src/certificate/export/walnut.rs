//! Files for the Walnut prover.
//!
//! A definition takes its variables in alphabetical order, and subtraction there is over the
//! natural numbers, so every comparison is written with sums on both sides. Version 6 has no comments.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use crate::certificate::check::Checked;
use crate::certificate::check::digits::Places;
use crate::certificate::check::logic::{Formula, Sign, terms};
use crate::certificate::check::measure::lowers;
use crate::certificate::law::{Automaton, LawCertificate};
use crate::error::{Error, Remedy, Result};
use crate::lang::Expr;
use crate::text::{certificates, joined};

fn system(places: Places) -> String {
    match places {
        Places::FIBONACCI => "msd_fib".to_owned(),
        Places { a, b: 0 } => format!("msd_{a}"),
        Places { a: 2, .. } => "msd_pell".to_owned(),
        Places { a, .. } => format!("msd_ostrowski{a}"),
    }
}

pub(super) fn automaton(automaton: &Automaton, heaps: usize, places: Places) -> String {
    let mut text = vec![system(places); heaps].join(" ") + "\n";
    let mut transitions = automaton.transitions.iter().peekable();
    for state in 0..automaton.states().max(1) as u64 {
        let _ = writeln!(text, "\n{state} {}", u8::from(automaton.accepting.binary_search(&state).is_ok()));
        while let Some((_, digits, next)) = transitions.next_if(|edge| edge.0 == state) {
            let _ = writeln!(text, "{} -> {next}", joined(digits, " "));
        }
    }
    text
}

/// A regular expression for a small automaton, by taking its states out one at a time.
fn expression(automaton: &Automaton) -> Result<String> {
    const LONGEST: usize = 1 << 16;
    let (first, last) = (u64::MAX - 1, u64::MAX);
    let mut paths: BTreeMap<(u64, u64), Vec<String>> =
        BTreeMap::from([((first, automaton.start), vec![String::new()])]);
    paths.extend(automaton.accepting.iter().map(|&state| ((state, last), vec![String::new()])));
    for (state, digits, next) in &automaton.transitions {
        paths.entry((*state, *next)).or_default().push(format!("[{}]", joined(digits, ",")));
    }
    let any = |ways: Vec<String>| {
        let (is_optional, ways) =
            (ways.contains(&String::new()), Vec::from_iter(ways.into_iter().filter(|way| !way.is_empty())));
        match (ways.len(), is_optional) {
            (0, _) | (1, false) => ways.concat(),
            _ => format!("({}){}", ways.join("|"), if is_optional { "?" } else { "" }),
        }
    };
    for state in (0..automaton.states() as u64).rev() {
        let around = paths.remove(&(state, state)).map_or_else(String::new, |ways| format!("({})*", ways.join("|")));
        let (touching, others): (BTreeMap<_, _>, _) =
            paths.into_iter().partition(|((from, to), _)| *from == state || *to == state);
        let (outs, ins): (Vec<_>, Vec<_>) =
            touching.into_iter().map(|(ends, ways)| (ends, any(ways))).partition(|((from, _), _)| *from == state);
        paths = others;
        for (((from, _), before), ((_, to), after)) in
            ins.iter().flat_map(|into| outs.iter().map(move |out| (into, out)))
        {
            if before.len() + around.len() + after.len() > LONGEST {
                return Err(Error::undecided(certificates::too_long_for_walnut(), Remedy::Nothing));
            }
            paths.entry((*from, *to)).or_default().push(format!("{before}{around}{after}"));
        }
    }
    Ok(any(paths.remove(&(first, last)).unwrap_or_default()))
}

struct Writer {
    heaps: usize,
    /// The conditions on digits so far, with their counts of numbers.
    patterns: Vec<(Rc<Automaton>, usize)>,
}

impl Writer {
    /// A position is p, its option q, and the rest are t.
    fn name(&self, var: usize) -> String {
        let (letter, index) = match var / self.heaps {
            0 => ('p', var),
            1 => ('q', var - self.heaps),
            _ => ('t', var - 2 * self.heaps),
        };
        format!("{letter}{:0width$}", index + 1, width = self.heaps.to_string().len())
    }

    fn names(&self, vars: impl IntoIterator<Item = usize>) -> String {
        joined(vars.into_iter().map(|var| self.name(var)), ",")
    }

    /// The terms of `expr` that have this sign, without it.
    fn side(&self, expr: &Expr, sign: &IBig) -> String {
        let term = |(var, factor): (usize, &IBig)| match factor.unsigned_abs() {
            size if size.is_one() => self.name(var),
            size => format!("{size}*{}", self.name(var)),
        };
        let mut parts: Vec<String> = terms(expr).filter(|(_, factor)| factor.signum() == *sign).map(term).collect();
        parts.extend((expr.constant.signum() == *sign).then(|| (&expr.constant).unsigned_abs().to_string()));
        if parts.is_empty() { "0".to_owned() } else { parts.join("+") }
    }

    fn formula(&mut self, formula: &Formula) -> String {
        let mut list = |parts: &[Formula], between: &str, empty: &str| match parts {
            [] => empty.to_owned(),
            [part] => self.formula(part),
            _ => format!("({})", joined(parts.iter().map(|part| self.formula(part)), between)),
        };
        match formula {
            Formula::All(parts) => list(parts, " & ", "0=0"),
            Formula::Any(parts) => list(parts, " | ", "0=1"),
            Formula::Not(inner) => format!("(~({}))", self.formula(inner)),
            Formula::Exists(bound, inner) => {
                format!("(E {} {})", self.names(bound.iter().copied()), self.formula(inner))
            }
            Formula::Compare(expr, sign) => {
                // Walnut's own numbers have 32 bits, and a constant alone matters only by its sign.
                let expr = expr.as_constant().map_or_else(|| expr.clone(), |value| value.signum().into());
                let relation = match sign {
                    Sign::NotNegative => ">=",
                    Sign::Zero => "=",
                    Sign::NotZero => "!=",
                };
                format!("{}{relation}{}", self.side(&expr, &IBig::ONE), self.side(&expr, &IBig::NEG_ONE))
            }
            Formula::Digits(automaton, vars) => {
                let index = self.patterns.iter().position(|(known, _)| known == automaton).unwrap_or_else(|| {
                    self.patterns.push((Rc::clone(automaton), vars.len()));
                    self.patterns.len() - 1
                });
                format!("$digits{}({})", index + 1, self.names(vars.iter().copied()))
            }
        }
    }

    /// The formula with all these variables free, so that its definition takes them.
    fn body(&mut self, formula: &Formula, vars: &[usize]) -> String {
        let (free, text) = (formula.free(), self.formula(formula));
        let idle = vars.iter().filter(|var| !free.contains(var)).map(|&var| format!("{}>=0", self.name(var)));
        joined([text].into_iter().chain(idle), " & ")
    }
}

pub(super) fn script(checked: &Checked, certificate: &LawCertificate, places: Places) -> Result<String> {
    let (heaps, system) = (certificate.heaps, system(places));
    let (mut writer, position) = (Writer { heaps, patterns: Vec::new() }, Vec::from_iter(0..heaps));
    let p = writer.names(0..heaps);
    let command = |kind: &str, name: &str, text: String| format!("{kind} {name} \"?{system} {text}\";\n");
    let mut definitions = command("def", "legal", writer.body(&checked.game.legal, &position));
    let (mut wins, mut moves, mut descents) = (Vec::new(), Vec::new(), Vec::new());
    for (step, number) in checked.game.moves.iter().zip(1..) {
        let changed: Vec<usize> = step.to.iter().copied().filter(|&var| var >= heaps).collect();
        let vars = [&position[..], &changed].concat();
        let (q, to, all) =
            (writer.names(changed), writer.names(step.to.iter().copied()), writer.names(vars.iter().copied()));
        let (text, call) = (writer.body(&step.holds, &vars), format!("$move{number}({all})"));
        definitions += &command("def", &format!("move{number}"), format!("{text} & $legal({p}) & $legal({to})"));
        let some = if q.is_empty() { q } else { format!("E {q} ") };
        wins.push(format!("({some}{call} & $losing({to}))"));
        moves.push(format!("({some}{call})"));
        descents.push(format!("(A {all} {call} => {})", writer.formula(&lowers(&checked.measure, &step.to))));
    }
    let mut text = String::new();
    if let Places { a: a @ 3.., b: 1 } = places {
        let _ = writeln!(text, "ost ostrowski{a} [0] [{a}];");
    }
    for ((pattern, tracks), number) in writer.patterns.iter().zip(1..) {
        let _ =
            writeln!(text, "reg digits{number} {} \"{}\";", vec![&*system; *tracks].join(" "), expression(pattern)?);
    }
    text += &(definitions + &command("def", "wins", wins.join(" | ")));
    let playing = if certificate.is_misere() { "movable" } else { "legal" };
    if certificate.is_misere() {
        text += &command("def", playing, moves.join(" | "));
    }
    text += &command("eval", "positions", format!("A {p} $losing({p}) => ${playing}({p})"));
    text += &command("eval", "stability", format!("A {p} $losing({p}) => ~$wins({p})"));
    text += &command("eval", "absorption", format!("A {p} (${playing}({p}) & ~$losing({p})) => $wins({p})"));
    Ok(text + &command("eval", "termination", descents.join(" & ")))
}
