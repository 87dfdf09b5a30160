//! The certificate of a law: the rules, and the automaton of their losing positions.

use std::fmt;

use jianshi_automata::Dfa;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::lang::{self, MAX_COORDINATES, Statements};
use crate::model::Convention;
use crate::prove::Law;
use crate::text::{certificates, joined};

pub(super) const FORMAT: &str = "jianshi-certificate";
/// Version 2 adds the systems that are given by a recurrence, and the laws of Grundy values.
pub(super) const LATEST_VERSION: u64 = 2;

/// A state, a digit for each number, and the state after them.
pub(crate) type Transition = (u64, Vec<u64>, u64);

/// Reads numbers in step, most significant digits first. A missing transition rejects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Automaton {
    pub(crate) start: u64,
    pub(crate) accepting: Vec<u64>,
    pub(crate) transitions: Vec<Transition>,
}

impl Automaton {
    /// The dead state is left out, so the others count from 0.
    pub(crate) fn of(dfa: &Dfa) -> Self {
        let mut transitions = Vec::new();
        for state in 1..=dfa.states() {
            for (letter, next) in dfa.row(state).iter().enumerate().filter(|(_, next)| **next != 0) {
                let digits = dfa.alphabet().digits(letter).map(|digit| digit as u64).collect();
                transitions.push((u64::from(state - 1), digits, u64::from(next - 1)));
            }
        }
        let accepting = (0..dfa.states()).filter(|state| dfa.is_accepting(state + 1)).map(u64::from).collect();
        Self { start: 0, accepting, transitions }
    }

    /// How many states there are, if they are numbered from 0 and none is dead.
    pub(crate) fn states(&self) -> usize {
        let states = self.transitions.iter().map(|edge| edge.0).chain(self.accepting.iter().copied());
        states.max().map_or(0, |last| last as usize + 1)
    }
}

/// States that an automaton accepts exactly the losing positions of some rules, or gives their Grundy values.
#[derive(Clone, Debug)]
pub(crate) struct LawCertificate {
    pub(crate) rules: String,
    pub(crate) heaps: usize,
    pub(crate) convention: Convention,
    pub(crate) numeral: String,
    /// The automaton reads one more number, and accepts when that is the position's Grundy value.
    pub(crate) grundy: bool,
    /// It does so only for the values up to this.
    pub(crate) up_to: Option<u64>,
    pub(crate) automaton: Automaton,
}

impl LawCertificate {
    pub(super) fn of(law: &Law) -> Result<Self> {
        let subject = law.subject();
        Ok(Self {
            rules: lang::closed(&subject.program.source, &subject.program.parameters)?,
            heaps: subject.heaps,
            convention: subject.convention,
            numeral: law.system().to_string(),
            grundy: subject.with_heap,
            up_to: subject.last_value,
            automaton: Automaton::of(law.automaton()),
        })
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.convention == Convention::Misere
    }

    /// How many numbers the automaton reads.
    pub(super) fn tracks(&self) -> usize {
        self.heaps.saturating_add(self.grundy.into())
    }

    pub(super) fn statements(&self) -> Result<Statements> {
        lang::read(&self.rules, &[], MAX_COORDINATES)
            .map_err(|error| Error::rejected(certificates::bad_rules(error.into_message())))
    }

    /// The rules in nothing but the words of the language, whatever else the file holds.
    pub(crate) fn plain_rules(&self) -> Result<String> {
        lang::closed(&self.rules, &self.statements()?.parameters)
    }

    pub(super) fn read(text: &str, version: u64) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Body {
            rules: String,
            heaps: usize,
            convention: Convention,
            numeral: String,
            automaton: Automaton,
        }
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Values {
            grundy: bool,
            up_to: Option<u64>,
        }
        let Body { rules, heaps, convention, numeral, automaton } = serde_json::from_str(text)?;
        // Version 1 gives those keys no meaning.
        let Values { grundy, up_to } = if version == 1 { Values::default() } else { serde_json::from_str(text)? };
        Ok(Self { rules, heaps, convention, numeral, grundy, up_to: up_to.filter(|_| grundy), automaton })
    }

    /// One transition a line, so that the file can be read and compared.
    pub(super) fn write(&self, version: u64, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        use serde_json::json;
        let Automaton { start, accepting, transitions } = &self.automaton;
        let line = |(state, digits, next): &Transition| format!("\n      [{state}, {digits:?}, {next}]");
        writeln!(formatter, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {version},")?;
        writeln!(formatter, "  \"rules\": {},\n  \"heaps\": {},", json!(self.rules), self.heaps)?;
        writeln!(formatter, "  \"convention\": {},\n  \"numeral\": {},", json!(self.convention), json!(self.numeral))?;
        if self.grundy {
            writeln!(formatter, "  \"grundy\": true,\n  \"up_to\": {},", json!(self.up_to))?;
        }
        writeln!(formatter, "  \"automaton\": {{\n    \"start\": {start},\n    \"accepting\": {accepting:?},")?;
        writeln!(formatter, "    \"transitions\": [{}\n    ]\n  }}\n}}", joined(transitions.iter().map(line), ","))
    }
}
