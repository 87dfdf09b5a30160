//! Checks guesses: every rare value below a heap's guess must be among its options.
//!
//! Each value has a *row*, with a bit for each recent heap that has it. One small part then shows
//! at once which heaps of a batch reach a value by splitting it off: those in the row of the value
//! that the other part needs, shifted. Such a *probe* is best when that row is full. Where
//! several amounts allow a split, each bit is spread over the next heaps, and one probe serves all.

use super::by_rows::{ByRows, Need, REACH};
use super::classes::Classes;
use super::code::Code;
use super::kernel::{Batch, Kernel, Round};

/// Heaps that are checked together: whole blocks, with room to align and to shift.
pub(super) const BATCH: usize = 480;
/// The bytes of a row. An odd count of cache lines keeps rows in different cache sets.
pub(super) const ROW: usize = REACH / 4 + 192;
const WITNESSES: usize = 32;
/// The most probes of one row for one value.
const TURNS: u8 = 64;

/// With so many values, the probes are made row by row.
const MANY_VALUES: usize = 512;

pub(super) struct Verifier {
    classes: Classes,
    kernel: Kernel,
    rows: Vec<u8>,
    /// For each value, the heaps of the last batch that have it.
    own: Vec<Batch>,
    /// The rows are right for the heaps before this multiple of 8, which is at this byte.
    entered: usize,
    at: usize,
    /// The rows to probe, the most promising first, each with how often it has come before.
    schedule: Vec<(u16, u8)>,
    /// For each value, how far back the other part lies when a small part of that value is split off.
    backs: Vec<Vec<u16>>,
    /// For each value, its probes, and the most that were asked for.
    probes: Vec<(Vec<Round>, usize)>,
    /// For each value, parts that gave it when it was hard to find, the latest first.
    witnesses: Vec<Vec<usize>>,
    /// The heap at which the probes are chosen afresh.
    stale_at: usize,
    /// In place of the schedule and the probes of each value.
    by_rows: Option<ByRows>,
    needs: Vec<Need>,
}

impl Verifier {
    /// For guesses from heap `start` on, with no value above `top`.
    pub(super) fn new(kernel: Kernel, classes: Classes, start: usize, top: u16) -> Self {
        let (rows, own, schedule, backs, probes, witnesses) = Default::default();
        let entered = start.saturating_sub(REACH) / 8 * 8;
        let mut verifier = Self {
            classes,
            kernel,
            rows,
            own,
            entered,
            at: REACH / 8,
            schedule,
            backs,
            probes,
            witnesses,
            stale_at: 0,
            by_rows: None,
            needs: Vec::new(),
        };
        verifier.widen(top);
        verifier
    }

    pub(super) fn widen(&mut self, top: u16) {
        let rows = self.probes.len().max((usize::from(top) + 1).next_multiple_of(8));
        self.rows.resize(rows * ROW, 0);
        self.own.resize(rows, [0; 8]);
        self.witnesses.resize(rows, Vec::new());
        self.probes.resize(rows, (Vec::new(), 0));
    }

    /// Writes the rows for the next 512 heaps, without moving on. Each is the heaps that agree
    /// with its value in every bit. Bits for heaps beyond the `values` mean nothing.
    #[inline(always)]
    fn enter(&mut self, code: &Code, values: &[u16]) {
        if self.at + 64 > ROW {
            self.rows.as_chunks_mut::<ROW>().0.iter_mut().for_each(|row| row.copy_within(self.at - REACH / 8.., 0));
            self.at = REACH / 8;
        }
        let (mut chunk, mut bits) = ([0; 512], [[0; 8]; 12]);
        chunk.iter_mut().zip(&values[self.entered..]).for_each(|(place, &value)| *place = value);
        let bits = &mut bits[..self.probes.len().next_power_of_two().ilog2() as usize];
        self.kernel.slice(&chunk, bits);
        let agreeing = |bits: &[Batch], value: usize| {
            let mut heaps: Batch = [!0; 8];
            for (bit, words) in bits.iter().enumerate() {
                let flip = (value as u64 >> bit & 1).wrapping_sub(1);
                heaps.iter_mut().zip(words).for_each(|(heaps, word)| *heaps &= word ^ flip);
            }
            heaps
        };
        let lows: [Batch; 8] = std::array::from_fn(|low| agreeing(&bits[..3], low));
        for (high, own) in self.own.chunks_mut(8).enumerate() {
            let high = agreeing(&bits[3..], high);
            own.iter_mut().zip(&lows).for_each(|(own, low)| *own = std::array::from_fn(|word| high[word] & low[word]));
        }
        for (row, own) in self.rows.as_chunks_mut::<ROW>().0.iter_mut().zip(&self.own) {
            // The few bits that should cross into the next word are dropped. A later probe makes up for them.
            let mut spread = *own;
            for shift in code.shifts().take_while(|&shift| shift < 64) {
                spread.iter_mut().zip(own).for_each(|(spread, own)| *spread |= own << shift);
            }
            spread.iter_mut().for_each(|word| *word = word.to_le());
            row[self.at..][..64].copy_from_slice(bytemuck::bytes_of(&spread));
        }
    }

    fn survey(&mut self, code: &Code, values: &[u16]) {
        let length = values.len();
        self.stale_at = if length < 2 * REACH { 3 * length } else { 16 * length };
        let mut counts = vec![0u32; self.probes.len()];
        values[length - (length / 2).min(REACH)..].iter().for_each(|&value| counts[usize::from(value)] += 1);
        self.backs = vec![Vec::new(); counts.len()];
        // The other part is the larger, so it is neither empty nor equal.
        let small = length.saturating_sub(code.reach()) / 2;
        for (part, &value) in values[..small.min(REACH.saturating_sub(code.reach()))].iter().enumerate().skip(1) {
            self.backs[usize::from(value)].push((part + code.splits[0]) as u16);
        }
        if counts.len() >= MANY_VALUES {
            self.by_rows = Some(ByRows::new(&counts, &self.backs));
            return;
        }
        let recent = (0..counts.len() as u16).filter(|&value| counts[usize::from(value)] > 0);
        self.schedule = recent.flat_map(|value| (0..TURNS).map(move |turn| (value, turn))).collect();
        // Probes of one row tend to settle the same heaps, so each is worth less than the last.
        let promise = |&(value, turn): &(u16, u8)| (counts[usize::from(value)] << 8) / (16 + u32::from(turn));
        self.schedule.sort_by_cached_key(|probe| std::cmp::Reverse(promise(probe)));
        self.probes.fill((Vec::new(), 0));
    }

    /// The probes for a value, as places in the rows when the batch is [`REACH`] bits in.
    #[inline(never)]
    fn choose(&self, value: u16, most: usize) -> Vec<Round> {
        let (mut rounds, mut open) = (Vec::new(), [(0, [0; 8]); 8]);
        for &(partner, turn) in &self.schedule {
            let Some(backs) = self.backs.get(usize::from(value ^ partner)).filter(|backs| backs.len() > turn.into())
            else {
                continue;
            };
            // Neighbouring parts are alike too, so the turns are spread over all the parts.
            let is_plenty = backs.len() >= TURNS.into();
            let place = if is_plenty { usize::from(turn.reverse_bits()) * backs.len() / 256 } else { turn.into() };
            let bit = REACH - usize::from(backs[place]);
            let (count, starts) = &mut open[bit % 8];
            starts[*count..].fill((usize::from(partner) * ROW + bit / 8) as u32);
            *count = (*count + 1) % 8;
            rounds.extend((*count == 0).then_some(Round { shift: bit as u32 % 8, starts: *starts }));
            if rounds.len() == most {
                return rounds;
            }
        }
        let unfinished = (0..).zip(open).filter(|(_, (count, _))| *count > 0);
        rounds.extend(unfinished.map(|(shift, (_, starts))| Round { shift, starts }));
        rounds
    }

    /// Clears from `need` the heaps that probes show to reach `value`. True if none is left.
    #[inline(always)]
    fn cover(&mut self, value: u16, need: &mut Batch) -> bool {
        // The more values there are, the less each probe settles.
        let limit = 80 + self.probes.len() / 32;
        let (rows, mut done) = (&self.rows[self.at - REACH / 8..], 0);
        loop {
            let (rounds, most) = &self.probes[usize::from(value)];
            if self.kernel.cover(need, rows, &rounds[done..]) {
                return true;
            } else if rounds.len() < *most || *most >= limit {
                return false;
            }
            // Most values never need many probes, so more are chosen only when these fall short.
            let most = (4 * most).clamp(6, limit);
            done = rounds.len();
            let more = self.choose(value, most);
            done = done.min(more.len());
            self.probes[usize::from(value)] = (more, most);
        }
    }

    /// Whether the heap after those `before` has an option of this value, by whatever it takes.
    fn reaches(&mut self, code: &Code, before: &[u16], value: u16) -> bool {
        // Once the values nearly repeat, one odd heap may be all that ever gives some value.
        let known = &mut self.witnesses[usize::from(value)];
        let mut recall = |count: usize| {
            let index = known.iter().take(count).position(|&part| code.part_reaches(before, part, value));
            index.inspect(|&index| known[..=index].rotate_right(1)).is_some()
        };
        if recall(4)
            || code.take_reaches(before, value)
            || code.sample_reaches(self.kernel, before, value)
            || recall(WITNESSES)
        {
            return true;
        }
        let Some(parts) = code.witness(self.kernel, before, value) else { return false };
        known.splice(..0, parts);
        known.truncate(WITNESSES);
        true
    }

    /// Checks the guesses from heap `start` on, a batch at most. Returns the first heap whose
    /// guess is too large, or else the end.
    pub(super) fn verify(&mut self, code: &Code, values: &[u16], start: usize) -> usize {
        if start >= self.stale_at {
            self.survey(code, &values[..start]);
        }
        self.kernel.run(
            #[inline(always)]
            || self.verify_batch(code, values, start),
        )
    }

    #[inline(always)]
    fn verify_batch(&mut self, code: &Code, values: &[u16], start: usize) -> usize {
        let (first, mut end) = (start / 8 * 8, values.len());
        loop {
            self.enter(code, values);
            match (first - self.entered).min(512) {
                0 => break,
                heaps => (self.entered, self.at) = (self.entered + heaps, self.at + heaps / 8),
            }
        }
        let base = self.at;
        let below = |heap: usize, word: usize| !(!0u64).unbounded_shl((heap - first).saturating_sub(64 * word) as u32);
        let mut needs = std::mem::take(&mut self.needs);
        // The heaps whose guess is above the value in hand.
        let mut above: Batch = std::array::from_fn(|word| below(end, word) & !below(start, word));
        for value in 0..self.probes.len() as u16 {
            above.iter_mut().zip(&self.own[usize::from(value)]).for_each(|(above, own)| *above &= !own);
            if above.into_iter().fold(0, |any, word| any | word) == 0 {
                break;
            }
            let rare_at = |heap: usize| if self.classes.is_common(value, heap) { 0 } else { (!0 / 3) << heap };
            let rare: u64 = rare_at(0) | rare_at(1);
            if rare == 0 {
                continue;
            }
            let mut heaps = above;
            heaps.iter_mut().for_each(|word| *word &= rare);
            if self.by_rows.is_some() || !self.cover(value, &mut heaps) {
                needs.push(Need { value, heaps });
            }
        }
        if let Some(by_rows) = &mut self.by_rows {
            by_rows.cover(&self.rows[self.at - REACH / 8..], ROW, &mut needs);
        }
        for need in needs.drain(..) {
            for (word, mut left) in need.heaps.into_iter().enumerate() {
                while left != 0 {
                    let heap = first + 64 * word + left.trailing_zeros() as usize;
                    if heap < end && !self.reaches(code, &values[..heap], need.value) {
                        end = heap;
                    }
                    left &= left - 1;
                }
            }
        }
        self.needs = needs;
        (self.entered, self.at) = (end / 8 * 8, base + (end - first) / 8);
        end
    }
}
