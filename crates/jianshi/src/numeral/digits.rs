//! A string of digits, each of any size.

use std::collections::BTreeMap;
use std::fmt;

use dashu_int::UBig;

use crate::error::Result;
use crate::number::expression::evaluate;
use crate::text::input;
use crate::text::typed::{plain, quoted};

/// Digits by place, place 0 first, with no leading zero. Zero has no digits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digits {
    small: Vec<u8>,
    /// The digits that `small` marks as [`Self::LARGE`].
    large: BTreeMap<usize, UBig>,
}

impl Digits {
    const LARGE: u8 = u8::MAX;

    pub(crate) fn len(&self) -> usize {
        self.small.len()
    }

    pub(crate) fn get(&self, place: usize) -> UBig {
        match self.small.get(place) {
            Some(&Self::LARGE) => self.large[&place].clone(),
            Some(&digit) => digit.into(),
            None => UBig::ZERO,
        }
    }

    /// Adds `amount` to one digit, with no carry.
    pub(crate) fn add(&mut self, place: usize, amount: impl Into<UBig>) {
        let amount = amount.into();
        if amount.is_zero() {
            return;
        }
        let digit = self.get(place) + amount;
        if place >= self.len() {
            self.small.resize(place + 1, 0);
        }
        self.small[place] = u8::try_from(&digit).unwrap_or(Self::LARGE);
        if self.small[place] == Self::LARGE {
            self.large.insert(place, digit);
        }
    }

    /// The places of the digits that are not zero, ascending.
    pub(crate) fn places(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (0..self.len()).filter(|&place| self.small[place] != 0)
    }

    /// Reads digits as [`fmt::Display`] writes them. Underscores may group them.
    pub(crate) fn parse(typed: &str) -> Result<Self> {
        let text = plain(typed);
        let mut rest = text.trim();
        let mut digits = Self::default();
        let mut place = 0;
        let fault = |before: &str| input::not_digits(quoted(typed), before.chars().count().max(1));
        while let Some(last) = rest.chars().next_back() {
            let before = &rest[..rest.len() - last.len_utf8()];
            rest = match last {
                '_' => {
                    rest = before;
                    continue;
                }
                '0'..='9' => {
                    digits.add(place, last as u8 - b'0');
                    before
                }
                ')' => {
                    let (before, digit) = before.rsplit_once('(').ok_or_else(|| fault(rest))?;
                    digits.add(place, evaluate(digit)?);
                    before
                }
                _ => return Err(fault(rest).into()),
            };
            place += 1;
        }
        if place == 0 { Err(fault("").into()) } else { Ok(digits) }
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        if self.small.is_empty() {
            return formatter.write_char('0');
        }
        self.small.iter().enumerate().rev().try_for_each(|(place, &digit)| match digit {
            0..=9 => formatter.write_char(char::from(b'0' + digit)),
            _ => write!(formatter, "({})", self.get(place)),
        })
    }
}

/// Refuses a numeral whose value would pass the limit on numbers, given a bound on its bits.
pub(super) fn check_value_size(bits: f64) -> Result<()> {
    let limit = crate::caps::Caps::current().digits as f64 * std::f64::consts::LOG2_10;
    if bits > limit + 64.0 { Err(input::value_too_large().into()) } else { Ok(()) }
}
