//! The probes of [a verifier](super::verify) whose values are many.
//!
//! Each value then takes hundreds of probes, and the rows that they read do not fit the first-level cache. So one row
//! is taken at a time, copied at all eight shifts, and probed for every value that still needs it.

use super::kernel::Batch;

/// No probe looks further back.
pub(super) const REACH: usize = 1 << 14;
/// The bytes of a row that probes read: those of the batch, and those before it.
const SPAN: usize = REACH / 8 + size_of::<Batch>();
/// The most probes of one row for one value. Neighbouring parts are alike, so more would add little.
const TURNS: usize = 48;
/// Probes are listed in fours, so that their loop has no remainder.
type Starts = [u16; 4];

/// The heaps of a batch that have yet to be shown to reach a value.
pub(super) struct Need {
    pub(super) value: u16,
    pub(super) heaps: Batch,
}

pub(super) struct ByRows {
    /// The values of the rows, the fullest first.
    partners: Vec<u16>,
    /// For each value, where the probes of its small parts start in the copies.
    starts: Vec<Vec<Starts>>,
    /// Long enough for a probe from any start.
    copies: Box<[u8; (1 << 16) + size_of::<Batch>()]>,
}

fn starts_of(backs: &[u16]) -> Vec<Starts> {
    let bits = backs.iter().step_by(backs.len() / TURNS + 1).map(|&back| REACH - usize::from(back));
    let starts: Vec<u16> = bits.map(|bit| (bit % 8 * SPAN + bit / 8) as u16).collect();
    starts.chunks(4).map(|few| std::array::from_fn(|index| few[index % few.len()])).collect()
}

impl ByRows {
    /// `counts` says how full each row is. `backs` has, for each value, how far back the other part lies when a
    /// small part of that value is split off.
    pub(super) fn new(counts: &[u32], backs: &[Vec<u16>]) -> Self {
        let mut partners: Vec<u16> = (0..counts.len() as u16).filter(|&value| counts[usize::from(value)] > 0).collect();
        partners.sort_by_key(|&value| std::cmp::Reverse(counts[usize::from(value)]));
        let starts = backs.iter().map(|backs| starts_of(backs)).collect();
        Self { partners, starts, copies: bytemuck::zeroed_box() }
    }

    /// The last word of each copy stays 0.
    #[inline(always)]
    fn copy(&mut self, row: &[u8]) {
        let words = row[..SPAN].as_chunks::<8>().0;
        for (shift, copy) in self.copies.as_chunks_mut::<SPAN>().0[..8].iter_mut().enumerate() {
            for ((to, word), next) in copy.as_chunks_mut::<8>().0.iter_mut().zip(words).zip(&words[1..]) {
                let bits = u64::from_le_bytes(*word) >> shift | u64::from_le_bytes(*next) << 1 << (63 - shift);
                *to = bits.to_le_bytes();
            }
        }
    }

    /// Probes the copies, which are of the row of `partner`.
    #[inline(always)]
    fn probe(&self, partner: u16, need: &mut Need) {
        let Some(starts) = self.starts.get(usize::from(need.value ^ partner)) else { return };
        let mut reached = Batch::default();
        for &start in starts.as_flattened() {
            let probe: Batch = bytemuck::pod_read_unaligned(&self.copies[start.into()..][..size_of::<Batch>()]);
            reached.iter_mut().zip(probe).for_each(|(reached, probe)| *reached |= probe);
        }
        need.heaps.iter_mut().zip(reached).for_each(|(heaps, reached)| *heaps &= !u64::from_le(reached));
    }

    /// Clears from the `needs` the heaps that probes show to reach their values. The batch is [`REACH`] bits into
    /// each of the `rows`, which are `pitch` bytes apart.
    #[inline(always)]
    pub(super) fn cover(&mut self, rows: &[u8], pitch: usize, needs: &mut [Need]) {
        /// So few heaps, or values, are settled sooner one by one.
        const FEW: usize = 4;
        /// Counting the heaps that are left costs about as much as probing a row.
        const ROWS_PER_COUNT: usize = 4;
        let mut open: Vec<&mut Need> = needs.iter_mut().collect();
        for index in 0..self.partners.len() {
            if index % ROWS_PER_COUNT == 0 {
                // `retain` would not be inlined, and so would count bits without the instruction for it.
                let mut kept = 0;
                for at in 0..open.len() {
                    let left: u32 = open[at].heaps.iter().map(|word| word.count_ones()).sum();
                    open.swap(kept, at);
                    kept += usize::from(left as usize > FEW);
                }
                open.truncate(kept);
            }
            if open.len() <= FEW {
                return;
            }
            let partner = self.partners[index];
            self.copy(&rows[usize::from(partner) * pitch..]);
            open.iter_mut().for_each(|need| self.probe(partner, need));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probes_clear_just_the_heaps_that_a_part_reaches() {
        const VALUES: usize = 16;
        let mut random = fastrand::Rng::with_seed(13);
        let rows: Vec<u8> = (0..VALUES * SPAN).map(|_| u8::from(random.u8(..8) == 0) << random.u8(..8)).collect();
        let backs: Vec<Vec<u16>> =
            (0..VALUES).map(|value| (0..value % 7).map(|_| random.u16(64..REACH as u16)).collect()).collect();
        let mut needs: Vec<Need> = (0..VALUES as u16).map(|value| Need { value, heaps: [!0; 8] }).collect();
        ByRows::new(&[1; VALUES], &backs).cover(&rows, SPAN, &mut needs);
        for (value, need) in needs.iter().enumerate() {
            let has = |row: usize, bit: usize| rows[row * SPAN + bit / 8] >> (bit % 8) & 1 == 1;
            for heap in 0..512 {
                let reaches =
                    |part: usize| backs[part].iter().any(|&back| has(value ^ part, REACH + heap - back as usize));
                assert_eq!(
                    need.heaps[heap / 64] >> (heap % 64) & 1 == 0,
                    (0..VALUES).any(reaches),
                    "{value} at {heap}"
                );
            }
        }
    }
}
