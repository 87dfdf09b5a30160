//! The periodicity theorems: how long a pattern must hold before it holds for ever.
//!
//! Let G(n + p) = G(n) + s from n₀ on, among the first N values. Let t be the largest amount that
//! the rules name, and P a multiple of p and of the step of each endless set of amounts. Each
//! theorem shows that heap N has the options of heap N − P, so the pattern goes on by induction.
//!
//! - **Takes alone.** A value depends only on the t before it, so N ≥ n₀ + p + t is enough.
//! - **Splits** (Guy and Smith, 1956). If N ≥ 2n₀ + 2p + t, the larger part of any split is at least
//!   n₀ + p, and may give up p. Here n₀ is raised to the least size of a part, and to 1.
//! - **Splits into k parts.** Likewise with N ≥ k·(n₀ + p) + t, for the largest part.
//! - **Unequal parts.** One more p lets the value of (a, a) come from (a − p, a + p) instead.
//! - **Endless amounts, s = 0.** With one more P, the heaps that only N reaches repeat those P lower.
//! - **Endless amounts, s > 0, no splits.** Let M be s·P/p more than the values below n₀ + P. Above
//!   M, the options of n + P are those of n, raised. If the last t + P values exceed M, then the
//!   endless amounts reach all of 0 to M from the last P heaps, and so from every later one.

use bytemuck::Pod;

use super::repeat::nearest_copy;
use crate::lang::HeapRules;
use crate::model::Cycle;
use crate::number::saturated_size;

/// The least period and preperiod, if these values prove them.
pub(crate) fn cycle<T: Pod + Ord + Into<u64>>(rules: &HeapRules, values: &[T]) -> Option<Cycle> {
    let (length, reach) = (values.len(), rules.reach().max(1) as usize);
    if length as u64 <= rules.threshold.max(1) {
        return None;
    }
    let (floor, parts) = (saturated_size(rules.least_part()), rules.most_parts());
    let is_plain = rules.endless.is_empty() && !rules.splits.iter().any(|split| split.unequal);
    let period = match (parts == 1, rules.endless.is_empty()) {
        (true, true) => nearest_copy(values, length - reach, 0)?,
        (true, false) => {
            let steps: Vec<u32> =
                values.windows(2).map(|pair| pair[1].into().wrapping_sub(pair[0].into()) as u32).collect();
            nearest_copy(&steps, (length - reach) / 3, floor)?
        }
        (false, _) => nearest_copy(
            values,
            (length - rules.reach() as usize) / if is_plain { parts } else { parts.max(3) },
            floor,
        )?,
    };
    let value = |heap: usize| -> u64 { values[heap].into() };
    let saltus = value(length - 1).checked_sub(value(length - 1 - period))?;
    let preperiod =
        (0..length - period).rfind(|&heap| value(heap + period) != value(heap) + saltus).map_or(0, |heap| heap + 1);
    let (start, cycle) = (preperiod.max(floor), usize::try_from(rules.cycle(period as u64)?).ok()?);
    let has_room = length >= (2 * start + 3 * cycle).max(parts * (start + cycle)) + reach;
    let is_long_enough = (is_plain || has_room) && length - cycle >= rules.threshold as usize;
    let has_risen = || {
        let early = (0..start + cycle).map(value).fold(0, u64::max) + saltus * (cycle / period) as u64;
        (length - reach - cycle..length).all(|heap| value(heap) > early)
    };
    (is_long_enough && (saltus == 0 || has_risen())).then_some(Cycle {
        preperiod: preperiod as u64,
        period: period as u64,
        saltus,
    })
}
