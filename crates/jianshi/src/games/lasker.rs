//! Lasker's Nim: take any number from a heap, or split a heap in two.
//!
//! A heap's value is its size, except that 4k + 3 and 4k + 4 swap values.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};
use smallvec::smallvec;

use super::remainders::xor_zero;
use super::{Form, Stated, Theorem, Theory};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Emit, Goal, Moves, Scope, Tally, Want};
use crate::table::tally::{arrange, triangle};
use crate::text::limits;

#[derive(Clone, Debug)]
pub(crate) struct Lasker;

/// The value of a heap. Swapping twice changes nothing, so this is also the heap of a value.
pub(crate) fn swapped(n: &UBig) -> UBig {
    match n % 4u8 {
        3 => n + 1u8,
        0 if !n.is_zero() => n - 1u8,
        _ => n.clone(),
    }
}

/// Adds the splits of `heap` whose values u and v have xor `value`.
///
/// The last two bits of u fix those of v, and so the sum u + v, which fixes the bits that u and v
/// share. The higher bits of `value` may be dealt between them in any way.
fn splits(heap: &UBig, value: &UBig, moves: &mut Moves) -> Result<()> {
    let (free, low_value) = (value >> 2 << 2, value % 4u8);
    let excess = |low: u8| [1, 0, 0, -1][usize::from(low)];
    for low in 0..4u8 {
        let Ok(twice_shared) = UBig::try_from(IBig::from(heap.clone()) + excess(low) + excess(low ^ low_value) - value)
        else {
            continue;
        };
        let shared = &twice_shared >> 1;
        if &twice_shared % 2u8 == 1 || !(&shared & value).is_zero() || &shared % 4u8 != low & !low_value {
            continue;
        }
        if moves.want() == Want::All {
            moves.budget.reserve(256 << free.count_ones().min(100), limits::the_splits)?;
        }
        // The subsets of the free bits, ascending. Only the first can leave a heap of 0.
        let mut dealt = UBig::ZERO;
        for _ in 0..if moves.want() == Want::All { u64::MAX } else { 2 } {
            let first = &shared | &dealt | low;
            let pair = [swapped(&first), swapped(&(&first ^ value))];
            if !pair[0].is_zero() && pair[0] <= pair[1] && &pair[0] + &pair[1] == *heap {
                moves.add_step(IBig::ZERO, pair.into_iter().map(|part| smallvec![part]).collect())?;
            }
            if dealt == free {
                break;
            }
            dealt = &free ^ (((&free ^ dealt) - 1u8) & &free);
        }
    }
    Ok(())
}

/// The heaps up to a maximum, by value: every value below `whole`, a multiple of 4, and a few more.
struct Values {
    whole: UBig,
    last: Vec<UBig>,
}

impl Values {
    /// How many `length`-tuples of values below `whole` have this xor.
    fn with_xor(&self, xor: &UBig, length: usize, budget: &Budget) -> Result<UBig> {
        let below = |bound: &UBig| xor_zero(bound, &[(&self.whole, length)], budget).map(|tally| tally.count);
        Ok(below(&(xor + 1u8))? - below(xor)?)
    }

    /// The tuples with this xor whose `others`, after the first, are below `whole`, and the sum of
    /// their first heaps.
    fn tuples_with_xor(&self, xor: &UBig, others: usize, budget: &Budget) -> Result<Tally> {
        let below = |bound: &UBig| xor_zero(&self.whole, &[(&self.whole, others), (bound, 1)], budget);
        let mut tally = below(&(xor + 1u8))? - below(xor)?;
        // Another value makes the first one's last two bits even, so the swaps cancel, except at 0.
        if others > 0 && !self.whole.is_zero() {
            tally.sum += self.with_xor(xor, others, budget)?;
        } else if *xor < self.whole {
            tally.sum = swapped(xor);
        }
        self.last.iter().try_fold(tally, |tally, value| {
            let count = self.with_xor(&(xor ^ value), others, budget)?;
            Ok(tally + Tally { sum: &count * swapped(value), count })
        })
    }

    /// The `length`-tuples that xor to 0, and the sum of their first heaps.
    fn tuples(&self, length: usize, budget: &Budget) -> Result<Tally> {
        let (mut total, mut choices, mut xors) =
            (Tally::default(), UBig::ONE, BTreeMap::from([(UBig::ZERO, UBig::ONE)]));
        // `late` of the heaps after the first have one of the last values.
        for late in 0..length {
            let mut next: BTreeMap<UBig, UBig> = BTreeMap::new();
            for (xor, ways) in &xors {
                total = total + self.tuples_with_xor(xor, length - 1 - late, budget)? * &(ways * &choices);
                self.last.iter().for_each(|value| *next.entry(xor ^ value).or_default() += ways);
            }
            (xors, choices) = (next, choices * (length - 1 - late) / (late + 1));
        }
        Ok(total)
    }
}

impl Theory for Lasker {
    fn name(&self) -> String {
        "lasker".to_owned()
    }

    fn covers(&self, _coordinates: usize, goal: Goal) -> bool {
        goal != Goal::MISERE
    }

    fn form(&self) -> Form {
        Form::ONE_HEAP
    }

    fn theorem(&self, _heaps: Option<usize>, goal: Goal) -> Option<Theorem> {
        (goal != Goal::MISERE).then_some(Theorem {
            law: Stated::Value("(n + 1 if n % 4 == 3 else n - 1 if n % 4 == 0 and n > 0 else n)"),
            moves: "n -> n - k; n -> split(k, n - k) if 2 * k <= n",
            has_few_moves: false,
            parameter: None,
        })
    }

    fn rules(&self, _coordinates: usize) -> String {
        "n -> n - k\nn -> split(k, n - k) if 2*k <= n".to_owned()
    }

    fn splits(&self) -> bool {
        true
    }

    fn value(&self, part: &[UBig]) -> Option<UBig> {
        Some(swapped(&part[0]))
    }

    fn list(&self, scope: &Scope, _budget: &Budget, emit: &mut Emit) -> Result<bool> {
        if scope.heaps > 1 || scope.convention.is_misere() {
            return Ok(false);
        }
        emit(&[UBig::ZERO]).map(|_| true)
    }

    fn tally(&self, scope: &Scope, max: &UBig, budget: &Budget) -> Result<Option<Tally>> {
        if scope.convention.is_misere() {
            return Ok(None);
        }
        let whole = max >> 2 << 2;
        let last = [0u8, 1, 2, 4].into_iter().take(usize::from(max % 4u8) + 1).map(|above| &whole + above).collect();
        let (values, heaps) = (Values { whole, last }, max + 1u8);
        arrange(scope, &Tally { sum: triangle(&heaps), count: heaps }, budget, |length| values.tuples(length, budget))
            .map(Some)
    }

    fn period_of_values(&self) -> Option<[UBig; 3]> {
        Some([1u8, 4, 4].map(UBig::from))
    }

    fn moves_to(&self, part: &[UBig], value: &UBig, moves: &mut Moves) -> Result<bool> {
        let left = swapped(value);
        if left < part[0] {
            moves.lower(&part[0], left)?;
        }
        splits(&part[0], value, moves).map(|()| true)
    }
}
