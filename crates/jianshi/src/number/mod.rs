//! Non-negative integers of any size: reading them, shortening them, and exact irrational floors.

pub(crate) mod expression;
pub(crate) mod list;
pub(crate) mod primes;
pub(crate) mod surd;

use std::fmt;
use std::str::FromStr;

use dashu_int::UBig;

use crate::error::{Error, Result};

/// A non-negative integer of any size: a heap, a Grundy value, a count.
///
/// It converts from unsigned integers, parses as the command line does, and prints in decimal.
///
/// ```
/// let number: jianshi::Number = "2^64-1".parse()?;
/// assert_eq!(number.to_u64(), Some(u64::MAX));
/// assert_eq!(number.to_string(), "18446744073709551615");
/// # Ok::<(), jianshi::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub(crate) UBig);

impl Number {
    /// The number as a machine word, if it fits.
    #[must_use]
    pub fn to_u64(&self) -> Option<u64> {
        word(&self.0)
    }

    /// The number with these bytes, least significant first.
    #[must_use]
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(UBig::from_le_bytes(bytes))
    }

    /// The number's bytes, least significant first.
    #[must_use]
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }
}

macro_rules! from_unsigned {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            fn from(value: $integer) -> Self {
                Self(value.into())
            }
        }
    )*};
}
from_unsigned!(u8, u16, u32, u64, u128, usize);

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        list::read_one(text).map(Self)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

/// A decimal string, since JSON readers round large numbers.
impl serde::Serialize for Number {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[inline]
pub(crate) fn word(number: &UBig) -> Option<u64> {
    number.try_into().ok()
}

/// The number, or the largest word if it is larger still.
#[inline]
pub(crate) fn saturated(number: &UBig) -> u64 {
    word(number).unwrap_or(u64::MAX)
}

/// The same as a size, which has only 32 bits in a browser.
#[inline]
pub(crate) fn saturated_size(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// A rough cost of one pass over the number, for a [`Meter`](crate::budget::Meter).
#[inline]
pub(crate) fn work(number: &UBig) -> u64 {
    number.as_words().len() as u64 + 4
}

/// Appends the decimal digits, without allocating for a machine word.
#[cfg(feature = "cli")]
pub(crate) fn push_decimal(text: &mut String, number: &UBig) {
    match word(number) {
        Some(small) => text.push_str(itoa::Buffer::new().format(small)),
        None => text.push_str(&number.to_string()),
    }
}

/// The number in decimal with its middle left out if it is long. Never used in an answer.
pub(crate) fn brief(number: &UBig) -> String {
    const LONGEST: usize = 40;
    const KEPT: usize = 12;
    let digits = number.to_string();
    if digits.len() <= LONGEST {
        return digits;
    }
    format!("{}…{}", &digits[..KEPT], &digits[digits.len() - KEPT..])
}
