//! Systems whose places are simply listed: a user's basis, and 1 followed by the primes.

use dashu_base::DivRem;
use dashu_int::UBig;

use super::digits::Digits;
use crate::budget::{Budget, Meter, zeroed};
use crate::error::Result;
use crate::number::{brief, list};
use crate::text::{input, limits};

pub(super) fn read_basis(terms: &str) -> Result<Vec<UBig>> {
    let basis = terms.split(',').map(list::read_one).collect::<Result<Vec<UBig>>>()?;
    if !basis[0].is_one() {
        return Err(input::basis_start(brief(&basis[0])).into());
    }
    match basis.windows(2).find(|pair| pair[0] >= pair[1]) {
        Some(pair) => Err(input::basis_order(brief(&pair[1]), brief(&pair[0])).into()),
        None => Ok(basis),
    }
}

/// The largest term may be used any number of times, so a finite basis writes every number.
pub(super) fn digits_in_basis(basis: &[UBig], number: &UBig) -> Digits {
    let (mut digits, mut rest) = (Digits::default(), number.clone());
    for (place, term) in basis.iter().enumerate().rev() {
        let digit;
        (digit, rest) = rest.div_rem(term);
        digits.add(place, digit);
    }
    digits
}

pub(super) fn value_in_basis(basis: &[UBig], digits: &Digits) -> Result<UBig> {
    if digits.len() > basis.len() {
        return Err(input::more_digits_than_places(digits.len(), basis.len()).into());
    }
    Ok(digits.places().map(|place| digits.get(place) * &basis[place]).sum())
}

/// The numbers up to a limit that are places: 1 and the primes.
struct PrimePlaces {
    /// Bit i is set if 2i + 1 is composite.
    composite: Vec<u64>,
}

impl PrimePlaces {
    fn up_to(limit: u64, budget: &Budget) -> Result<Self> {
        // The numeral has a digit for each prime, held as a digit and as text.
        let primes = limit / u64::from((limit.max(4).ilog2() * 6 / 10).max(1));
        budget.reserve(u128::from(limit / 16 + 2 * primes), limits::the_prime_numeral)?;
        let mut composite: Vec<u64> = zeroed((limit / 128) as usize + 1)?;
        let (odds, mut meter) = (composite.len() as u64 * 64, Meter::new(budget));
        // One cache-sized segment at a time.
        const SEGMENT: u64 = 1 << 21;
        for start in (0..odds).step_by(SEGMENT as usize) {
            let end = odds.min(start + SEGMENT);
            for index in (1..).take_while(|index| 2 * index * (index + 1) < end) {
                if composite[(index / 64) as usize] >> (index % 64) & 1 == 0 {
                    let (prime, square) = (2 * index + 1, 2 * index * (index + 1));
                    let first = square + start.saturating_sub(square).next_multiple_of(prime);
                    for multiple in (first..end).step_by(prime as usize) {
                        composite[(multiple / 64) as usize] |= 1 << (multiple % 64);
                    }
                }
            }
            meter.advance(end - start, end, odds)?;
        }
        Ok(Self { composite })
    }

    fn contains(&self, number: u64) -> bool {
        number == 2 || number % 2 == 1 && self.composite[(number / 128) as usize] >> (number / 2 % 64) & 1 == 0
    }

    /// The count of places below `term`.
    fn place_of(&self, term: u64) -> usize {
        let (words, bits) = ((term / 128) as usize, term / 2 % 64);
        let whole: usize = self.composite[..words].iter().map(|word| word.count_zeros() as usize).sum();
        whole + (!self.composite[words] & ((1 << bits) - 1)).count_ones() as usize + usize::from(term > 2)
    }
}

pub(super) fn digits_in_primes(mut number: u64, budget: &Budget) -> Result<Digits> {
    let places = PrimePlaces::up_to(number, budget)?;
    let mut digits = Digits::default();
    while let Some(term) = (1..=number).rev().find(|&term| places.contains(term)) {
        digits.add(places.place_of(term), 1u8);
        number -= term;
    }
    Ok(digits)
}

pub(super) fn value_in_primes(digits: &Digits, budget: &Budget) -> Result<UBig> {
    // The nth prime is below n·(log2 n + 1) for n ≥ 4.
    let count = digits.len().max(4) as u64;
    let limit = count * u64::from(count.ilog2() + 2);
    let places = PrimePlaces::up_to(limit, budget)?;
    let terms = (1..=limit).filter(|&term| places.contains(term)).take(digits.len());
    Ok(terms.enumerate().map(|(place, term)| digits.get(place) * term).sum())
}
