//! Counting the losing sums of heaps without listing them.

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Scope, Tally};

/// A tally of positions that are visited one by one, so machine words suffice.
#[derive(Clone, Copy, Default)]
pub(crate) struct WordTally {
    pub(crate) count: u64,
    pub(crate) sum: u128,
}

impl WordTally {
    /// Adds a position whose numbers have this sum.
    #[inline]
    pub(crate) fn add(&mut self, sum: u128) {
        self.count += 1;
        self.sum += sum;
    }

    /// Adds a position for each set bit: that of bit i has the sum `base` + i.
    #[inline]
    pub(crate) fn add_word(&mut self, base: u64, bits: u64) {
        // Plane j holds the bits whose index has its own bit j set.
        const PLANES: [u64; 6] = [!0 / 3 * 2, !0 / 5 * 4, !0 / 17 * 16, !0 / 257 * 256, !0 / 65537 * 65536, !0 << 32];
        let indices: u32 = PLANES.iter().enumerate().map(|(j, plane)| (bits & plane).count_ones() << j).sum();
        let count = u64::from(bits.count_ones());
        self.count += count;
        self.sum += u128::from(count * base + u64::from(indices));
    }
}

impl From<WordTally> for Tally {
    fn from(tally: WordTally) -> Self {
        Self { count: tally.count.into(), sum: tally.sum.into() }
    }
}

/// 0 + 1 + … + (n − 1).
pub(crate) fn triangle(n: &UBig) -> UBig {
    (n.sqr() - n) >> 1
}

/// Every position of the scope, winning or losing. The average number is half of `max`.
pub(crate) fn everything(scope: &Scope, max: &UBig) -> Tally {
    let count = if scope.sorted {
        (1..=scope.heaps).fold(UBig::ONE, |ways, heap| ways * (max + heap) / heap)
    } else {
        (max + 1u8).pow(scope.heaps)
    };
    Tally { sum: (&count * max * scope.heaps) >> 1, count }
}

/// Counts the losing sums of `scope.heaps` heaps drawn from the heaps that `all` counts.
/// `tuples(r)` counts the ordered r-tuples whose values xor to 0, and sums their first heaps.
///
/// Sorted sums are multisets, counted by Burnside's lemma. A cycle of even length adds nothing to
/// the xor and may hold any of the M heaps; the r cycles of odd length must form one of the tuples.
/// Let the coefficient of p^r in H(n) weigh the permutations of n places that have r odd cycles.
/// Then H(n + 1) = p·H(n) + n·(M + n − 1)·H(n − 1).
pub(crate) fn arrange(
    scope: &Scope,
    all: &Tally,
    budget: &Budget,
    tuples: impl Fn(usize) -> Result<Tally>,
) -> Result<Tally> {
    let heaps = scope.heaps;
    if !scope.sorted {
        return tuples(heaps).map(|tuples| Tally { sum: tuples.sum * heaps, count: tuples.count });
    }
    // The count of odd cycles has the parity of the count of places.
    let known = (0..=heaps).map(|length| match length {
        _ if (heaps - length) % 2 == 1 => Ok(Tally::default()),
        0 => Ok(Tally { count: UBig::ONE, sum: UBig::ZERO }),
        _ => tuples(length),
    });
    let known = known.collect::<Result<Vec<Tally>>>()?;
    let (mut before, mut weights) = (Vec::new(), vec![UBig::ONE]);
    let (mut sum, mut factorial) = (UBig::ZERO, UBig::ONE);
    for places in 0..heaps {
        budget.check()?;
        // The remaining places form the cycle whose heap is being summed.
        let cycle = |odd: usize| {
            if (heaps - places) % 2 == 1 { known[odd + 1].sum.clone() } else { &known[odd].count * &all.sum }
        };
        sum += weights.iter().enumerate().map(|(odd, weight)| weight * cycle(odd)).sum::<UBig>();
        sum *= places + 1;
        factorial *= places + 1;
        let mut next: Vec<UBig> = [UBig::ZERO].into_iter().chain(weights.iter().cloned()).collect();
        for (next, before) in next.iter_mut().zip(&before) {
            *next += before * (&all.count + places - 1u8) * places;
        }
        before = std::mem::replace(&mut weights, next);
    }
    let count: UBig = weights.iter().zip(&known).map(|(weight, known)| weight * &known.count).sum();
    Ok(Tally { count: count / &factorial, sum: sum / factorial })
}

/// Heaps tallied by Grundy value, after a Walsh–Hadamard transform, which turns xor into products.
struct Histogram(Vec<(IBig, IBig)>);

impl Histogram {
    fn new(by_value: Vec<Tally>) -> Self {
        let mut spectrum: Vec<(IBig, IBig)> =
            by_value.into_iter().map(|heaps| (heaps.count.into(), heaps.sum.into())).collect();
        spectrum.resize(spectrum.len().next_power_of_two(), Default::default());
        for half in (0..spectrum.len().ilog2()).map(|level| 1 << level) {
            for block in spectrum.chunks_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                for (low, high) in low.iter_mut().zip(high) {
                    (*low, *high) = ((&low.0 + &high.0, &low.1 + &high.1), (&low.0 - &high.0, &low.1 - &high.1));
                }
            }
        }
        Self(spectrum)
    }

    fn total(&self) -> Tally {
        Tally { count: (&self.0[0].0).unsigned_abs(), sum: (&self.0[0].1).unsigned_abs() }
    }

    /// The sums of these heaps whose values xor to 0.
    fn tally(&self, scope: &Scope, budget: &Budget) -> Result<Tally> {
        arrange(scope, &self.total(), budget, |length| {
            budget.check()?;
            let (mut count, mut sum) = (IBig::ZERO, IBig::ZERO);
            for (heaps, total) in &self.0 {
                let others = heaps.pow(length - 1);
                sum += total * &others;
                count += heaps * others;
            }
            Ok(Tally { count: count.unsigned_abs() / self.0.len(), sum: sum.unsigned_abs() / self.0.len() })
        })
    }
}

/// The losing sums of heaps that play as Nim, given those of normal play. In misère play, winning
/// and losing change places where no value exceeds 1. `small` tallies the heaps of values 0 and 1.
pub(crate) fn reversed_if_misere(
    normal: Tally,
    small: impl FnOnce() -> Vec<Tally>,
    scope: &Scope,
    budget: &Budget,
) -> Result<Tally> {
    if !scope.convention.is_misere() {
        return Ok(normal);
    }
    let small = Histogram::new(small());
    let reversed = small.tally(scope, budget)?;
    let within = Histogram::new(vec![small.total()]).tally(scope, budget)?;
    Ok(normal + within - reversed.clone() - reversed)
}

/// The losing sums of the heaps that are tallied `by_value`. In misère play they must play as Nim.
pub(crate) fn losing_sums(by_value: Vec<Tally>, scope: &Scope, budget: &Budget) -> Result<Tally> {
    let small = by_value.iter().take(2).cloned().collect();
    reversed_if_misere(Histogram::new(by_value).tally(scope, budget)?, || small, scope, budget)
}

/// Refuses a count that would itself be too long a number to work with.
pub(crate) fn check_size(scope: &Scope, max: &UBig, budget: &Budget) -> Result<()> {
    let (heaps, bytes) = (scope.heaps as u128, 8 * max.as_words().len() as u128);
    // Sorting keeps three rows of weights, each with a number for every count of cycles.
    let numbers = if scope.sorted { 3 * heaps + 16 } else { 16 };
    budget.reserve(numbers * heaps * bytes, crate::text::limits::the_count)
}
