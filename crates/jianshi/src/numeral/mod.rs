//! Numeral systems: a basis 1 = q0 < q1 < q2 < …, in which numbers are written greedily.

mod digits;
mod linear;
mod listed;
mod radix;
pub(crate) mod recurrence;

use std::fmt;
use std::str::FromStr;

use dashu_base::BitTest;
use dashu_int::UBig;

pub(crate) use digits::Digits;
pub(crate) use linear::Linear;
use radix::Radix;
use recurrence::Recurrence;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::number::{Number, brief, list, saturated};
use crate::text::typed::{plain, quoted};
use crate::text::{input, joined, limits, nearest, or_did_you_mean};

/// A way of writing numbers: `binary`, `base:Q`, `fibonacci`, `ostrowski:A`, `pell`, `tribonacci`,
/// `recurrence:2,2/1,3`, `factorial`, `primes` or `basis:1,3,7,20`.
///
/// ```
/// use jianshi::{Budget, Number, Numeral};
///
/// let (system, budget): (Numeral, _) = ("fibonacci".parse()?, Budget::default());
/// assert_eq!(system.encode(&100u32.into(), &budget)?, "1000010100");
/// assert_eq!(system.decode("10101", &budget)?, Number::from(12u32));
/// # Ok::<(), jianshi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Numeral(System);

#[derive(Clone, Debug)]
enum System {
    Radix(Radix),
    Recurrence(Recurrence),
    Linear(Linear),
    Primes,
    Basis(Vec<UBig>),
}

const NAMES: [&str; 10] =
    ["binary", "base", "fibonacci", "ostrowski", "pell", "tribonacci", "recurrence", "factorial", "primes", "basis"];

impl Numeral {
    pub(crate) fn binary() -> Self {
        Self::base(2)
    }

    pub(crate) fn base(base: u8) -> Self {
        Self(System::Radix(Radix::Fixed(base.into())))
    }

    pub(crate) fn ostrowski(a: u8) -> Self {
        Self(System::Recurrence(Recurrence::ostrowski(a.into())))
    }

    pub(crate) fn fibonacci() -> Self {
        Self(System::Recurrence(Recurrence::fibonacci()))
    }

    pub(crate) fn linear(system: Linear) -> Self {
        Self(System::Linear(system))
    }

    pub(crate) fn as_linear(&self) -> Option<Linear> {
        if let System::Linear(system) = self.0 { Some(system) } else { None }
    }

    /// Writes `number`, largest place first. A digit above 9 stands in brackets.
    ///
    /// # Errors
    /// Undecided if the numeral is too long for the budget, as 10^18 is in `primes`.
    pub fn encode(&self, number: &Number, budget: &Budget) -> Result<String> {
        Ok(self.digits(&number.0, budget)?.to_string())
    }

    /// Reads a numeral back. Leading zeros are allowed.
    ///
    /// # Errors
    /// Fails on digits that are not the greedy form of their value, and shows the form that is.
    pub fn decode(&self, numeral: &str, budget: &Budget) -> Result<Number> {
        let digits = Digits::parse(numeral)?;
        let value = match &self.0 {
            System::Radix(radix) => radix.value(&digits, budget)?,
            System::Recurrence(recurrence) => recurrence.value(&digits, budget)?,
            System::Linear(system) => system.value(&digits, budget)?,
            System::Primes => listed::value_in_primes(&digits, budget)?,
            System::Basis(basis) => listed::value_in_basis(basis, &digits)?,
        };
        let greedy = self.digits(&value, budget)?;
        if greedy != digits {
            let shown = if greedy.len() > 10_000 { quoted(&greedy.to_string()) } else { greedy.to_string() };
            return Err(input::not_greedy(quoted(numeral), self, brief(&value), shown).into());
        }
        Ok(Number(value))
    }

    pub(crate) fn digits(&self, number: &UBig, budget: &Budget) -> Result<Digits> {
        // Some few digits a bit, held as digits and as text, beside a tree of big products.
        budget.reserve(number.bit_len() as u128 * 6, || limits::the_numeral(brief(number)))?;
        match &self.0 {
            System::Radix(radix) => radix.digits(number, budget),
            System::Recurrence(recurrence) => recurrence.digits(number, budget),
            System::Linear(system) => system.digits(number, budget),
            System::Primes => listed::digits_in_primes(saturated(number), budget),
            System::Basis(basis) => Ok(listed::digits_in_basis(basis, number)),
        }
    }
}

impl FromStr for Numeral {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = plain(text).trim().to_lowercase();
        let (name, parameter) = text.split_once(':').map_or((&*text, None), |(name, rest)| (name, Some(rest)));
        let in_system = |error: Error| error.within(|fault| input::in_text(quoted(&text), fault));
        let at_least_two = |typed: &str| match list::read_one(typed).map_err(in_system)? {
            number if number > UBig::ONE => Ok(number),
            _ => Err(in_system(input::places_do_not_grow().into())),
        };
        Ok(Self(match (name, parameter) {
            ("binary", None) => return Ok(Self::binary()),
            ("fibonacci" | "zeckendorf", None) => return Ok(Self::fibonacci()),
            ("decimal", None) => System::Radix(Radix::Fixed(10u8.into())),
            ("factorial", None) => System::Radix(Radix::Factorial),
            ("pell", None) => System::Recurrence(Recurrence::ostrowski(2u8.into())),
            ("tribonacci", None) => System::Linear(Linear::new(&[1, 1, 1], &[1, 2, 4])?),
            ("recurrence", Some(lists)) => System::Linear(lists.parse().map_err(in_system)?),
            ("recurrence", None) => return Err(input::needs_parameter(name, "recurrence:2,2/1,3").into()),
            ("primes", None) => System::Primes,
            ("base", Some(base)) => System::Radix(Radix::Fixed(at_least_two(base)?)),
            ("ostrowski", Some(a)) => System::Recurrence(Recurrence::ostrowski(at_least_two(a)?)),
            ("basis", Some(terms)) => System::Basis(listed::read_basis(terms).map_err(in_system)?),
            ("base", None) => return Err(input::needs_parameter(name, "base:3").into()),
            ("ostrowski", None) => return Err(input::needs_parameter(name, "ostrowski:3").into()),
            ("basis", None) => return Err(input::needs_parameter(name, "basis:1,3,7,20").into()),
            _ if NAMES.contains(&name) => return Err(input::takes_no_parameter(name).into()),
            _ => return Err(input::unknown_numeral(quoted(name), or_did_you_mean(nearest(name, NAMES))).into()),
        }))
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            System::Radix(Radix::Fixed(base)) if saturated(base) == 2 => formatter.write_str("binary"),
            System::Radix(Radix::Fixed(base)) => write!(formatter, "base:{base}"),
            System::Radix(Radix::Factorial) => formatter.write_str("factorial"),
            System::Recurrence(recurrence) => match saturated(recurrence.multiplier()) {
                1 => formatter.write_str("fibonacci"),
                2 => formatter.write_str("pell"),
                _ => write!(formatter, "ostrowski:{}", recurrence.multiplier()),
            },
            System::Linear(system) => system.fmt(formatter),
            System::Primes => formatter.write_str("primes"),
            System::Basis(basis) => write!(formatter, "basis:{}", joined(basis, ",")),
        }
    }
}
