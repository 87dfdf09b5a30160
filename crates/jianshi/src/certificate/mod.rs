//! A proof as a file that stands alone: the rules, and what is stated about them.

mod check;
mod export;
mod law;
mod quotient;

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

pub use export::Target;
pub(crate) use law::{Automaton, LawCertificate};
pub(crate) use quotient::QuotientCertificate;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::prove::Law;
use crate::text::{certificates, misere};

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Law(LawCertificate),
    Quotient(QuotientCertificate),
}

/// States that an automaton accepts exactly the losing positions of some rules, or gives their Grundy values,
/// or that a monoid is their misère quotient. `Display` writes the JSON file and `FromStr` reads it.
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
pub struct Certificate(pub(crate) Content);

impl Certificate {
    /// Undecided if the checker could not read it. The finder sees the rules rewritten, which may
    /// have lost an operation that no automaton can follow.
    pub(crate) fn of(law: &Law, budget: &Budget) -> Result<Self> {
        let certificate = LawCertificate::of(law)?;
        match check::read(&certificate, budget) {
            Err(error) if error.kind() == ErrorKind::Rejected => {
                Err(Error::undecided(certificates::uncheckable(error.into_message()), Remedy::Nothing))
            }
            _ => Ok(Self(Content::Law(certificate))),
        }
    }

    /// Proves the statement again from the rules, with code that took no part in finding it.
    ///
    /// # Errors
    /// [`Rejected`](crate::ErrorKind::Rejected), with the condition that fails. Undecided if the budget runs out.
    pub fn check(&self, budget: &Budget) -> Result<()> {
        match &self.0 {
            Content::Law(law) => check::check(law, budget).map(drop),
            Content::Quotient(quotient) => check::quotient::check(quotient, budget),
        }
    }

    /// Checks the certificate, and writes it for another tool.
    ///
    /// # Errors
    /// As [`Self::check`]. Bad input for a quotient, which has no automaton.
    pub fn export(&self, target: Target, budget: &Budget) -> Result<String> {
        match &self.0 {
            Content::Law(law) => export::export(law, target, budget),
            Content::Quotient(_) => Err(misere::not_exported().into()),
        }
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
        let latest = match header.format.as_str() {
            law::FORMAT => law::LATEST_VERSION,
            quotient::FORMAT => quotient::VERSION,
            _ => return Err(certificates::malformed(certificates::other_format(law::FORMAT, quotient::FORMAT)).into()),
        };
        if !(1..=latest).contains(&header.version) {
            return Err(certificates::other_version(header.version, latest).into());
        }
        let content = if header.format == law::FORMAT {
            LawCertificate::read(text, header.version).map(Content::Law)
        } else {
            serde_json::from_str(text).map(Content::Quotient)
        };
        Ok(Self(content.map_err(malformed)?))
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Content::Law(law) => {
                // It gets the first version that can express it.
                let is_classic = check::digits::Places::named(&law.numeral).is_some() && !law.grundy;
                law.write(if is_classic { 1 } else { law::LATEST_VERSION }, formatter)
            }
            Content::Quotient(quotient) => quotient.fmt(formatter),
        }
    }
}
