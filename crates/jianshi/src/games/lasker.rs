//! Lasker's Nim: take any number from a heap, or split a heap in two.
//!
//! A heap's value is its size, except that 4k + 3 and 4k + 4 swap values.

use dashu_int::{IBig, UBig};
use smallvec::smallvec;

use super::moves::{Moves, Want};
use super::{Form, Theory};
use crate::error::Result;
use crate::text::limits;

#[derive(Clone, Debug)]
pub(crate) struct Lasker;

/// The value of a heap. Swapping twice changes nothing, so this is also the heap of a value.
fn swapped(n: &UBig) -> UBig {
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

impl Theory for Lasker {
    fn name(&self) -> String {
        "lasker".to_owned()
    }

    fn form(&self) -> Form {
        Form::ONE_HEAP
    }

    fn rules(&self, _coordinates: usize) -> String {
        "n -> n - k\nn -> split(k, n - k) if 2*k <= n".to_owned()
    }

    fn value(&self, part: &[UBig]) -> Option<UBig> {
        Some(swapped(&part[0]))
    }

    fn moves_to(&self, part: &[UBig], value: &UBig, moves: &mut Moves) -> Result<bool> {
        let left = swapped(value);
        if left < part[0] {
            moves.lower(&part[0], left)?;
        }
        splits(&part[0], value, moves).map(|()| true)
    }
}
