//! Outcomes of one heap, when the amounts that may be taken do not depend on its size.
//!
//! The winning heaps are the sums of a losing heap and an amount. For a block of heaps that is
//! the OR of shifted copies of one set, one copy for each member of the other, and the sparser
//! set supplies the shifts. Threads share the sums that reach a stretch of blocks from before it.
//! The rest is done in order, and within a block each losing heap marks those that reach it.

mod kernel;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use kernel::{TILE, or_all};

use super::tally::WordTally;
use crate::budget::{Budget, largest_that_fits, tabulating_in_order, zeroed};
use crate::error::Result;
use crate::lang::{Program, Shape};
use crate::model::{Convention, Tally};
use crate::simd::Vectors;
use crate::text::limits;
use crate::threads::{self, on_threads};

/// Heaps in a block: whole tiles, less the word that a shift by some bits needs.
const BLOCK: usize = 8 * (16 * TILE - 8);
const BLOCKS_A_STRETCH: usize = 16;
const WORDS: usize = BLOCK / 64;

/// A set of numbers, with zeros on both sides so that a block may be read across either end.
struct Bits {
    bytes: Vec<u8>,
    /// The members, ascending, for as long as they are sparse enough to serve as shifts.
    members: Option<Vec<usize>>,
    limit: usize,
}

impl Bits {
    const MARGIN: usize = BLOCK + 128;

    fn new(limit: usize) -> Result<Self> {
        Ok(Self { bytes: zeroed((limit + 3 * Self::MARGIN) / 8)?, members: Some(Vec::new()), limit })
    }

    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(bytemuck::pod_read_unaligned(&self.bytes[Self::MARGIN / 8 + 8 * index..][..8]))
    }

    #[inline]
    fn set(&mut self, number: usize) {
        self.bytes[(Self::MARGIN + number) / 8] |= 1 << (number % 8);
    }

    fn each(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let words = (range.start / 64..range.end.div_ceil(64))
            .map(|index| (index, self.word(index)))
            .filter(|(_, word)| *word != 0);
        let members = words.flat_map(|(index, word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0));
            rests.map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        });
        members.filter(move |member| range.contains(member))
    }

    /// Extends the list of members, or drops it once it would outgrow the bits.
    fn list(&mut self, range: Range<usize>) {
        if let Some(mut members) = self.members.take() {
            let most = self.limit / 64 + BLOCK;
            members.extend(self.each(range).take(most + 1 - members.len()));
            self.members = (members.len() <= most).then_some(members);
        }
    }

    fn listed(&self, range: &Range<usize>) -> Option<&[usize]> {
        let members = self.members.as_deref()?;
        Some(
            &members[members.partition_point(|&member| member < range.start)
                ..members.partition_point(|&member| member < range.end)],
        )
    }
}

pub(crate) struct Sieve {
    losing: Bits,
    max: usize,
}

struct Sifter {
    losing: Bits,
    amounts: Bits,
    /// One more than the largest amount.
    reach: usize,
    vectors: Vectors,
}

impl Sifter {
    /// Marks in `wins`, the block from `first`, every sum of an amount and a losing heap in `sources`.
    fn add_sums(&self, wins: &mut [u64], first: usize, sources: Range<usize>) {
        let sources = sources.start.max(first.saturating_sub(self.reach))..sources.end;
        if sources.is_empty() {
            return;
        }
        let amounts = first + 1 - sources.end..self.reach.min(first + BLOCK - sources.start);
        let mut starts: [Vec<usize>; 8] = Default::default();
        let mut add = |shift: usize| {
            let start = Bits::MARGIN + first - shift;
            starts[start % 8].push(start / 8);
        };
        let (by_heap, by_amount) = (self.losing.listed(&sources), self.amounts.listed(&amounts));
        let copied = match (by_heap, by_amount) {
            (Some(heaps), _) if by_amount.is_none_or(|amounts| heaps.len() < amounts.len()) => {
                heaps.iter().copied().for_each(&mut add);
                &self.amounts
            }
            (_, listed) => {
                match listed {
                    Some(listed) => listed.iter().copied().for_each(&mut add),
                    None => self.amounts.each(amounts).for_each(&mut add),
                }
                &self.losing
            }
        };
        for (shift, starts) in starts.iter().enumerate().filter(|(_, starts)| !starts.is_empty()) {
            let mut sum = [0u64; WORDS + 1];
            or_all(self.vectors, bytemuck::cast_slice_mut(&mut sum), &copied.bytes, starts);
            for (word, pair) in wins.iter_mut().zip(sum.windows(2)) {
                *word |= u64::from_le(pair[0]) >> shift | u64::from_le(pair[1]) << 1 << (63 - shift);
            }
        }
    }

    /// Finds the losing heaps of the block from `first`, given the sums that reach it from before.
    /// `near` has the amounts from a word up to a block, unless there are more than their words.
    fn settle(&mut self, wins: &mut [u64], first: usize, near: Option<&[usize]>) {
        let (short, span) = (self.amounts.word(0), self.reach.min(BLOCK).div_ceil(64));
        for index in 0..WORDS {
            let (mut losing, mut rest, mut spill) = (!wins[index], !wins[index], 0);
            while rest != 0 {
                let bit = rest.trailing_zeros();
                (losing, spill) = (losing & !(short << bit), spill | short >> 1 >> (63 - bit));
                rest &= (rest - 1) & losing;
            }
            if losing == 0 {
                continue;
            }
            self.losing.bytes[(Bits::MARGIN + first) / 8 + 8 * index..][..8].copy_from_slice(&losing.to_le_bytes());
            let later = &mut wins[index..];
            later[1] |= spill;
            if let Some(near) = near {
                for &amount in near.iter().take_while(|&&amount| amount / 64 + index < WORDS) {
                    let both = u128::from(losing) << (amount % 64);
                    later[amount / 64] |= both as u64;
                    later[amount / 64 + 1] |= (both >> 64) as u64;
                }
                continue;
            }
            while losing != 0 {
                let bit = losing.trailing_zeros();
                for (place, word) in later.iter_mut().enumerate().take(span + 1).skip(1) {
                    *word |= self.amounts.word(place) << bit | self.amounts.word(place - 1) >> 1 >> (63 - bit);
                }
                losing &= losing - 1;
            }
        }
    }

    fn run(mut self, max: usize, convention: Convention, budget: &Budget) -> Result<Sieve> {
        self.amounts.list(0..self.reach);
        let near: Vec<usize> = self.amounts.each(64..self.reach.clamp(64, BLOCK)).collect();
        let near = (near.len() <= self.reach.min(BLOCK) / 64).then_some(&near[..]);
        // In misère play the heaps that are too small for any move win.
        let stuck =
            if convention.is_misere() { self.amounts.each(0..self.reach).next().unwrap_or(usize::MAX) } else { 0 };
        let workers = if self.reach > BLOCK * BLOCKS_A_STRETCH { threads::workers(budget) } else { 1 };
        for stretch in (0..=max).step_by(BLOCK * BLOCKS_A_STRETCH) {
            let mut blocks: Vec<(usize, Vec<u64>)> = (stretch..=max)
                .step_by(BLOCK)
                .take(BLOCKS_A_STRETCH)
                .map(|first| (first, vec![0; WORDS + 1]))
                .collect();
            let queue = Mutex::new(blocks.iter_mut());
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let share = || {
                std::iter::from_fn(next)
                    .try_for_each(|(first, wins)| budget.check().map(|()| self.add_sums(wins, *first, 0..stretch)))
            };
            on_threads(workers, share).into_iter().collect::<Result<()>>()?;
            for (first, mut wins) in blocks {
                budget.advance(first as u64, max as u64)?;
                self.add_sums(&mut wins, first, stretch..first);
                (0..stuck.saturating_sub(first).min(BLOCK)).for_each(|heap| wins[heap / 64] |= 1 << (heap % 64));
                self.settle(&mut wins, first, near);
                self.losing.list(first..first + BLOCK);
            }
        }
        self.losing.members = None;
        Ok(Sieve { losing: self.losing, max })
    }
}

impl Sieve {
    /// Refuses a maximum that is too large, and names the one that would fit.
    pub(crate) fn check_size(max: u64, budget: &Budget) -> Result<()> {
        // Two sets of bits, and for each a growing list that may be as large.
        let bytes = |max: u64| u128::from(max) * 3 / 4;
        let fits = || limits::size_that_fits(largest_that_fits(max, |max| bytes(max) <= budget.bytes().into()));
        budget.reserve(bytes(max), limits::the_table).map_err(|error| error.with_reach(fits))
    }

    /// Tabulates a lattice game of one coordinate.
    pub(crate) fn build(program: &Program, max: u64, convention: Convention, budget: &Budget) -> Result<Self> {
        Self::check_size(max, budget)?;
        let vectors = Vectors::widest();
        tabulating_in_order(budget, max, |budget| Self::build_with(vectors, program, max as usize, convention, budget))
    }

    fn build_with(
        vectors: Vectors,
        program: &Program,
        max: usize,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Self> {
        let mut sifter = Sifter { losing: Bits::new(max)?, amounts: Bits::new(max)?, reach: 1, vectors };
        for options in &program.moves {
            assert!(options.shape != Shape::Other);
            program.each_offset(options, &[max as i64], budget, |offset| {
                sifter.amounts.set(offset[0] as usize);
                sifter.reach = sifter.reach.max(offset[0] as usize + 1);
                Ok(())
            })?;
        }
        sifter.run(max, convention, budget)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.losing.bytes.len() as u64
    }

    #[inline]
    pub(crate) fn loses(&self, heap: i64) -> Option<bool> {
        let heap = heap as usize;
        (heap <= self.max).then(|| self.losing.word(heap / 64) >> (heap % 64) & 1 == 1)
    }

    pub(crate) fn tally(&self) -> Tally {
        let mut tally = WordTally::default();
        for index in 0..=self.max / 64 {
            let bits = self.losing.word(index) & !0 >> (64 * index + 63).saturating_sub(self.max);
            if bits != 0 {
                tally.add_word(64 * index as u64, bits);
            }
        }
        tally.into()
    }

    /// The first heap from `from` on that is not known to win.
    #[inline]
    pub(crate) fn skip_wins(&self, mut from: u64) -> u64 {
        while from <= self.max as u64 {
            match self.losing.word(from as usize / 64) >> (from % 64) {
                0 => from = ((from | 63) + 1).min(self.max as u64 + 1),
                bits => return (from + u64::from(bits.trailing_zeros())).min(self.max as u64 + 1),
            }
        }
        from
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_agrees_with_the_plain_sieve() {
        const MAX: usize = 600_000;
        type MayTake = fn(usize) -> bool;
        let games: [(&str, MayTake); 6] = [
            ("n -> n - k*k", |k| k.isqrt().pow(2) == k),
            ("n -> n - k for k in {1, 3, 4, 64, 70000, 530000}", |k| [1, 3, 4, 64, 70_000, 530_000].contains(&k)),
            ("n -> n - k for k in 17..900", |k| (17..=900).contains(&k)),
            ("n -> n - k if k % 100 != 0", |k| k % 100 != 0),
            ("n -> n - k for k in 40000..40090", |k| (40_000..=40_090).contains(&k)),
            ("n -> n - 2**k", |k| k > 1 && k.is_power_of_two()),
        ];
        for (index, (rules, may_take)) in games.into_iter().enumerate() {
            let (program, misere) = (Program::compile(rules, &[], 1).unwrap(), index % 2 == 0);
            let convention = if misere { Convention::Misere } else { Convention::Normal };
            let max = if index == 3 { MAX / 4 } else { MAX };
            let amounts: Vec<usize> = (1..=max).filter(|&amount| may_take(amount)).collect();
            let mut wins: Vec<bool> = (0..=max).map(|heap| misere && heap < amounts[0]).collect();
            for heap in 0..=max {
                if !wins[heap] {
                    amounts
                        .iter()
                        .take_while(|&&amount| heap + amount <= max)
                        .for_each(|amount| wins[heap + amount] = true);
                }
            }
            for vectors in Vectors::available() {
                let sieve = Sieve::build_with(vectors, &program, max, convention, &Budget::default()).unwrap();
                assert!((0..=max).all(|heap| sieve.loses(heap as i64) == Some(!wins[heap])), "{rules} on {vectors:?}");
            }
        }
    }
}
