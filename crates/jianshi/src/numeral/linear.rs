//! Systems whose places obey U(n) = c1·U(n − 1) + … + cd·U(n − d), after some that are listed.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

use dashu_base::{DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::digits::Digits;
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::number::{saturated, work};
use crate::text::{input, joined};

const MOST_COEFFICIENTS: usize = 8;
const MOST_LISTED: usize = 20;

/// The places are certain to increase for ever, and exponentially.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Linear {
    coefficients: [i8; MOST_COEFFICIENTS],
    order: usize,
    first: [u32; MOST_LISTED],
    listed: usize,
}

impl Linear {
    pub(crate) fn new(coefficients: &[i8], first: &[u32]) -> Result<Self> {
        let (order, listed) = (coefficients.len(), first.len());
        if order > MOST_COEFFICIENTS || listed > MOST_LISTED || coefficients.last().is_none_or(|&last| last == 0) {
            return Err(input::recurrence_form(MOST_COEFFICIENTS, MOST_LISTED).into());
        } else if listed < order {
            return Err(input::too_few_places(order).into());
        } else if first[0] != 1 {
            return Err(input::basis_start(first[0]).into());
        }
        let mut system = Self { coefficients: [0; MOST_COEFFICIENTS], order, first: [0; MOST_LISTED], listed };
        system.coefficients[..order].copy_from_slice(coefficients);
        system.first[..listed].copy_from_slice(first);
        // In either case the steps between places stay positive once `order` of them in a row are.
        let total: i32 = coefficients.iter().map(|&coefficient| i32::from(coefficient)).sum();
        if total < 2 || !(system.has_no_negative_coefficient() || system.has_positive_partial_sums()) {
            return Err(input::recurrence_may_not_grow().into());
        }
        let places: Vec<IBig> = system.signed_places().take(listed + order + 1).collect();
        match places.windows(2).find(|pair| pair[0] >= pair[1]) {
            Some(pair) => Err(input::basis_order(&pair[1], &pair[0]).into()),
            None => Ok(system),
        }
    }

    pub(crate) fn coefficients(&self) -> &[i8] {
        &self.coefficients[..self.order]
    }

    pub(crate) fn first(&self) -> &[u32] {
        &self.first[..self.listed]
    }

    pub(crate) fn has_no_negative_coefficient(&self) -> bool {
        self.coefficients().iter().all(|&coefficient| coefficient >= 0)
    }

    fn has_positive_partial_sums(&self) -> bool {
        let mut sum = 0;
        self.coefficients().iter().all(|&coefficient| {
            sum += i32::from(coefficient);
            sum >= 1
        })
    }

    fn signed_places(self) -> impl Iterator<Item = IBig> {
        let mut latest: VecDeque<IBig> = VecDeque::new();
        (0..).map(move |index| {
            let place = match self.first().get(index) {
                Some(&listed) => IBig::from(listed),
                None => latest.iter().zip(self.coefficients()).map(|(place, &factor)| place * factor).sum(),
            };
            latest.push_front(place.clone());
            latest.truncate(self.order);
            place
        })
    }

    /// Every place value, ascending.
    pub(crate) fn places(self) -> impl Iterator<Item = UBig> {
        self.signed_places().map(UnsignedAbs::unsigned_abs)
    }

    /// One more than the largest digit on the early places. Whoever relies on it for all must prove that.
    pub(crate) fn radix(self) -> usize {
        let places: Vec<UBig> = self.places().take(self.listed + 2 * self.order + 2).collect();
        let largest = places.windows(2).map(|pair| saturated(&((&pair[1] - 1u8) / &pair[0]))).max();
        largest.unwrap_or(0) as usize + 1
    }

    /// Only a few places are held at a time, since the recurrence also gives them from the top down.
    pub(super) fn digits(self, number: &UBig, budget: &Budget) -> Result<Digits> {
        let (mut meter, cost) = (Meter::new(budget), 4 * self.order as u64 * work(number));
        let (mut window, mut top) = (VecDeque::new(), 0);
        for (index, place) in self.places().enumerate() {
            meter.spend(cost)?;
            window.push_front(place);
            window.truncate(self.order);
            top = index;
            if window[0] > *number {
                break;
            }
        }
        let (mut digits, mut rest) = (Digits::default(), number.clone());
        for index in (0..=top).rev() {
            meter.spend(cost)?;
            let Some(place) = window.pop_front() else { break };
            let digit;
            (digit, rest) = rest.div_rem(&place);
            digits.add(index, digit);
            let Some(lower) = index.checked_sub(self.order) else { continue };
            window.push_back(self.first().get(lower).map_or_else(
                || {
                    let terms = window.iter().zip(self.coefficients());
                    let known: IBig = terms.map(|(place, &factor)| IBig::from(place.clone()) * factor).sum();
                    ((IBig::from(place) - known) / self.coefficients[self.order - 1]).unsigned_abs()
                },
                |&listed| listed.into(),
            ));
        }
        Ok(digits)
    }

    pub(super) fn value(self, digits: &Digits, budget: &Budget) -> Result<UBig> {
        let (mut value, mut meter) = (UBig::ZERO, Meter::new(budget));
        for (index, place) in self.places().take(digits.len()).enumerate() {
            meter.spend(4 * self.order as u64 * work(&place))?;
            value += place * digits.get(index);
        }
        Ok(value)
    }
}

fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(',').map(|number| number.trim().parse().ok()).collect()
}

/// Reads the coefficients and the first places, as in `1,1,1/1,2,4`.
impl FromStr for Linear {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lists = text.split_once('/').and_then(|(left, right)| Some((numbers(left)?, numbers(right)?)));
        let (coefficients, first) = lists.ok_or_else(|| input::recurrence_form(MOST_COEFFICIENTS, MOST_LISTED))?;
        Self::new(&coefficients, &first)
    }
}

impl fmt::Display for Linear {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.coefficients(), self.first()) {
            ([1, 1, 1], [1, 2, 4]) => formatter.write_str("tribonacci"),
            (coefficients, first) => {
                write!(formatter, "recurrence:{}/{}", joined(coefficients, ","), joined(first, ","))
            }
        }
    }
}
