//! What a program answers by, and the code for that.

use dashu_int::UBig;
use jianshi_automata::Dfa;
use serde_json::{Value, json};

use super::Dialect;
use super::expression::Coder;
use crate::lang::script::{Body, Coordinate, Formula, Layout};
use crate::model::Cycle;
use crate::prove::System;
use crate::text::joined;

/// It gives the Grundy value of a part, or else whether the part loses.
pub(crate) enum Method {
    /// Its names are the numbers of a part, and then the free parameters.
    Formula { formula: Formula, filter: Option<Box<Formula>> },
    /// The theorem of Fibonacci Nim, with its factor unless that is free.
    LeastTerm(Option<UBig>),
    /// With the values that stand for all the others.
    Period { cycle: Cycle, values: Vec<u64> },
    /// It reads the numbers of a part, and for values then the value.
    Automaton { dfa: Dfa, system: System },
    /// The value of each position up to `max`, or the indices of those that lose.
    Table { max: u64, entries: Vec<u64> },
}

/// The numbers in lines of moderate length.
fn wrapped(numbers: &[u64]) -> String {
    let width = numbers.iter().max().map_or(1, |largest| largest.to_string().len());
    joined(numbers.chunks(110 / (width + 2)).map(|line| format!("    {},\n", joined(line, ", "))), "")
}

fn automaton(dialect: Dialect, dfa: &Dfa, system: System) -> Value {
    /// A value is seldom longer than its position at all, and never by more digits than there are states.
    const MOST_PADDING: u32 = 12;
    let [open, close] = dialect.pick(["{", "}"], ["[", "]"]);
    // The automaton of the empty set has only its dead state, and starts there.
    let states = (0..=dfa.states()).chain((dfa.states() == 0).then_some(0));
    let (coefficients, first) = system.recurrence();
    json!({
        "method": "automaton",
        "coefficients": joined(coefficients, ", "),
        "first": joined(first, ", "),
        "radix": dfa.alphabet().radix(),
        "letters": dfa.alphabet().letters(),
        "table": joined(states.clone().map(|state| format!("    {open}{}{close},\n", joined(dfa.row(state), ", "))), ""),
        "accepting": joined(states.map(|state| u8::from(dfa.is_accepting(state))), ", "),
        "padding": dfa.states().min(MOST_PADDING),
    })
}

/// `free` has the program's names for the parameters.
fn coder_for<'a>(dialect: Dialect, formula: &'a Formula, free: &[String]) -> Coder<'a> {
    let mut coder = Coder::new(dialect, &formula.slots);
    coder.lows.0.extend((0..formula.numbers + usize::from(formula.has_list)).map(|slot| (slot, 0)));
    coder.replaced.extend((formula.numbers - free.len()..).zip(free.iter().cloned()));
    coder
}

fn written(coder: &mut Coder, formula: &Formula) -> Option<String> {
    match &formula.body {
        Body::Condition(test) => Some(coder.condition(test)?.text),
        Body::Number(number) => Some(coder.number(number)?.text),
    }
}

impl Method {
    /// For the templates. `None` if a number is too large to write.
    pub(super) fn describe(
        &self,
        dialect: Dialect,
        gives_values: bool,
        layout: &Layout,
        free: &[String],
    ) -> Option<Value> {
        let mut names: Vec<String> = (1..=layout.coordinates.len()).map(|index| format!("heap{index}")).collect();
        let mut fields = match self {
            Self::Formula { formula, filter } => {
                let mut coder = coder_for(dialect, formula, free);
                coder.hoisted = Some(Vec::new());
                let mut numbers = 0..;
                let slot = |&kind: &Coordinate| {
                    if kind == Coordinate::Number { numbers.next() } else { Some(formula.numbers) }
                };
                names = layout.coordinates.iter().filter_map(slot).map(|slot| coder.name(slot)).collect();
                let filter = filter
                    .as_ref()
                    .map_or(Some(String::new()), |filter| written(&mut coder_for(dialect, filter, free), filter))?;
                let code = written(&mut coder, formula)?;
                json!({ "method": "formula", "formula": code, "filter": filter, "hoisted": coder.hoisted, "recurs": formula.calls > 0 })
            }
            Self::LeastTerm(Some(factor)) => json!({ "method": "least term", "factor": i64::try_from(factor).ok()? }),
            Self::LeastTerm(None) => json!({ "method": "least term", "factor": free.first()? }),
            Self::Period { cycle: Cycle { preperiod, period, saltus }, values } => {
                json!({ "method": "period", "preperiod": preperiod, "period": period, "saltus": saltus, "table": wrapped(values) })
            }
            Self::Automaton { dfa, system } => automaton(dialect, dfa, *system),
            Self::Table { max, entries } => json!({ "method": "table", "max": max, "table": wrapped(entries) }),
        };
        let argument = |(name, &kind): (&String, &Coordinate)| match kind {
            Coordinate::Number => dialect.pick(format!("Int {name}"), format!("{name}: int")),
            _ => dialect.pick(format!("const List& {name}"), format!("{name}: tuple[int, ...]")),
        };
        fields["law"] = json!({
            "name": if gives_values { "value" } else { "loses" },
            "kind": if gives_values { dialect.pick("Int", "int") } else { "bool" },
            "arguments": joined(names.iter().zip(&layout.coordinates).map(argument), ", "),
            "names": names.join(", "),
        });
        Some(fields)
    }
}
