//! A proof as a file that stands alone: the rules, and the automaton of their losing positions.

mod check;
mod export;

use std::fmt;
use std::str::FromStr;

use jianshi_automata::Dfa;
use serde::{Deserialize, Serialize};

pub use export::Target;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::lang::{self, MAX_COORDINATES, Statements};
use crate::model::Convention;
use crate::prove::Law;
use crate::text::{certificates, joined};

const FORMAT: &str = "jianshi-certificate";
/// Version 2 adds the systems that are given by a recurrence, and the laws of Grundy values.
const LATEST_VERSION: u64 = 2;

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
/// `Display` writes the JSON file and `FromStr` reads it.
/// One that has been read is only a statement until it is [checked](Self::check).
///
/// ```
/// use jianshi::{Budget, Certificate, ErrorKind, Game, Target, Thesis, Verdict};
///
/// let (game, budget): (Game, _) = ("bash:3".parse()?, Budget::default());
/// let Verdict::Proved(proof) = game.prove(&Thesis::default(), &budget)? else { panic!("there is no claim to refute") };
/// let file = proof.certificate().to_string();
/// assert!(file.parse::<Certificate>()?.export(Target::Dot, &budget)?.contains("digraph"));
///
/// let changed: Certificate = file.replace("normal", "misere").parse()?;
/// assert_eq!(changed.check(&budget).unwrap_err().kind(), ErrorKind::Rejected);
/// # Ok::<(), jianshi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Certificate {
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

impl Certificate {
    /// Undecided if the checker could not read it. The finder sees the rules rewritten, which may
    /// have lost an operation that no automaton can follow.
    pub(crate) fn of(law: &Law, budget: &Budget) -> Result<Self> {
        let subject = law.subject();
        let certificate = Self {
            rules: lang::closed(&subject.program.source, &subject.program.parameters)?,
            heaps: subject.heaps,
            convention: subject.convention,
            numeral: law.system().to_string(),
            grundy: subject.with_heap,
            up_to: subject.last_value,
            automaton: Automaton::of(law.automaton()),
        };
        match check::read(&certificate, budget) {
            Err(error) if error.kind() == ErrorKind::Rejected => {
                Err(Error::undecided(certificates::uncheckable(error.into_message()), Remedy::Nothing))
            }
            _ => Ok(certificate),
        }
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.convention == Convention::Misere
    }

    /// How many numbers the automaton reads.
    fn tracks(&self) -> usize {
        self.heaps.saturating_add(self.grundy.into())
    }

    /// The first that can express it.
    fn version(&self) -> u64 {
        if check::digits::Places::named(&self.numeral).is_some() && !self.grundy { 1 } else { LATEST_VERSION }
    }

    fn statements(&self) -> Result<Statements> {
        lang::read(&self.rules, &[], MAX_COORDINATES)
            .map_err(|error| Error::rejected(certificates::bad_rules(error.into_message())))
    }

    /// The rules in nothing but the words of the language, whatever else the file holds.
    pub(crate) fn plain_rules(&self) -> Result<String> {
        lang::closed(&self.rules, &self.statements()?.parameters)
    }

    /// Proves the statement again from the rules, with code that took no part in finding it.
    ///
    /// # Errors
    /// [`Rejected`](crate::ErrorKind::Rejected), with the condition that fails. Undecided if the budget runs out.
    pub fn check(&self, budget: &Budget) -> Result<()> {
        check::check(self, budget).map(drop)
    }

    /// Checks the certificate, and writes it for another tool.
    ///
    /// # Errors
    /// As [`Self::check`].
    pub fn export(&self, target: Target, budget: &Budget) -> Result<String> {
        export::export(self, target, budget)
    }
}

impl FromStr for Certificate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u64,
        }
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
        let text =
            text.trim_start_matches('\u{feff}').trim_end_matches(|last: char| last.is_whitespace() || last == '\x1a');
        let malformed = |fault: serde_json::Error| {
            // The reader's message may quote the file at any length.
            let (place, fault) = (format!(" at line {} column {}", fault.line(), fault.column()), fault.to_string());
            let cause: String =
                fault.trim_end_matches(&place).chars().filter(|character| !character.is_control()).take(160).collect();
            certificates::malformed(cause + &place)
        };
        let header: Header = serde_json::from_str(text).map_err(malformed)?;
        if header.format != FORMAT {
            return Err(certificates::malformed(certificates::other_format(FORMAT)).into());
        } else if !(1..=LATEST_VERSION).contains(&header.version) {
            return Err(certificates::other_version(header.version, LATEST_VERSION).into());
        }
        let Body { rules, heaps, convention, numeral, automaton } = serde_json::from_str(text).map_err(malformed)?;
        // Version 1 gives those keys no meaning.
        let Values { grundy, up_to } =
            if header.version == 1 { Values::default() } else { serde_json::from_str(text).map_err(malformed)? };
        Ok(Self { rules, heaps, convention, numeral, grundy, up_to: up_to.filter(|_| grundy), automaton })
    }
}

/// One transition a line, so that the file can be read and compared.
impl fmt::Display for Certificate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        use serde_json::json;
        let Automaton { start, accepting, transitions } = &self.automaton;
        let line = |(state, digits, next): &Transition| format!("\n      [{state}, {digits:?}, {next}]");
        writeln!(formatter, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {},", self.version())?;
        writeln!(formatter, "  \"rules\": {},\n  \"heaps\": {},", json!(self.rules), self.heaps)?;
        writeln!(formatter, "  \"convention\": {},\n  \"numeral\": {},", json!(self.convention), json!(self.numeral))?;
        if self.grundy {
            writeln!(formatter, "  \"grundy\": true,\n  \"up_to\": {},", json!(self.up_to))?;
        }
        writeln!(formatter, "  \"automaton\": {{\n    \"start\": {start},\n    \"accepting\": {accepting:?},")?;
        writeln!(formatter, "    \"transitions\": [{}\n    ]\n  }}\n}}", joined(transitions.iter().map(line), ","))
    }
}
