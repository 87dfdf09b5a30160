//! The small positions of a law, on which wordings are fitted and first tried.

use super::fit;
use crate::budget::{Budget, largest_that_fits};
use crate::error::Result;
use crate::number::saturated;
use crate::prove::system::System;
use crate::prove::typed::LosingSet;

/// About how many positions a formula is fitted to.
const SIZE: u64 = 1 << 12;

/// The positions of a small cube that are legal, and whether each loses.
pub(super) struct Sample {
    pub(super) side: i64,
    pub(super) positions: Vec<Vec<i64>>,
    pub(super) loses: Vec<bool>,
    pub(super) is_all_legal: bool,
}

/// The numeral of a small number, the last place first. In big integers this would double the time of a quick proof.
fn greedy_digits(mut number: u64, places: &[u64]) -> Vec<u32> {
    let mut digits = vec![0; places.len()];
    for (digit, place) in digits.iter_mut().zip(places).rev() {
        *digit = (number / place) as u32;
        number %= place;
    }
    digits
}

impl Sample {
    pub(super) fn of(set: &LosingSet, budget: &Budget) -> Result<Self> {
        let numbers = set.numbers() as u32;
        let radix = set.system.radix() as u32;
        let side = largest_that_fits(SIZE / 4, |side| side.saturating_pow(numbers) <= SIZE);
        budget.check()?;
        let places: Vec<u64> =
            set.system.places().map(|place| saturated(&place)).take_while(|&place| place < side).collect();
        let numerals: Vec<Vec<u32>> = (0..side).map(|number| greedy_digits(number, &places)).collect();
        let length = places.len();
        let mut sample = Self { side: side as i64, positions: Vec::new(), loses: Vec::new(), is_all_legal: true };
        for cell in 0..side.pow(numbers) {
            let position: Vec<i64> = (0..numbers).map(|axis| (cell / side.pow(axis) % side) as i64).collect();
            let letter = |place: usize| {
                let digit = |number: i64| numerals[number as usize][place];
                position.iter().rfold(0, |letter, &number| letter * radix + digit(number)) as usize
            };
            let word = || (0..length).rev().map(letter);
            if set.legal.accepts(word()) {
                sample.loses.push(set.losing.accepts(word()));
                sample.positions.push(position);
            } else {
                sample.is_all_legal = false;
            }
        }
        Ok(sample)
    }

    /// The least b for which the pair (1, b) loses.
    pub(super) fn partner_of_one(&self) -> Option<u32> {
        let cell = (0..self.loses.len()).find(|&cell| self.loses[cell] && self.positions[cell][0] == 1)?;
        Some(self.positions[cell][1] as u32)
    }

    /// Formulas that fit it, but perhaps for a corner of small positions.
    pub(super) fn fitted_formulas(&self, names: &[String], system: System) -> Vec<String> {
        let features = fit::features(names, system, &self.positions);
        let mut formulas = Vec::new();
        for corner in [0, 1, 2, 4].map(|sixteenths| sixteenths * self.side / 16) {
            let is_outside = |cell: &usize| self.positions[*cell].iter().any(|&number| number >= corner);
            let cells = (0..self.loses.len()).filter(is_outside).collect();
            if let Some(formula) = fit::formula(&features, &self.loses, cells, self.side / 3)
                && !formulas.contains(&formula)
            {
                formulas.push(formula);
            }
        }
        formulas
    }
}
