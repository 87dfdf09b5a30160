//! The moves from a heap of any size to a given value.

use dashu_int::{IBig, UBig};
use smallvec::smallvec;

use super::{Periodicity, Sequence};
use crate::error::Result;
use crate::games::Theory;
use crate::games::lasker::Lasker;
use crate::model::{Cycle, Moves, Want};
use crate::number::{brief, saturated, saturated_size, word, work};
use crate::text::{Message, answers, limits, periods};

/// Winning moves that differ by whole periods: in the amount taken, or else in the smaller part.
struct Family {
    taken: u64,
    smaller: Option<u64>,
    count: UBig,
}

/// Finds moves on a heap that fits a word and has the same options but for some whole periods.
struct Finder<'a> {
    sequence: &'a Sequence,
    heap: &'a UBig,
    target: u64,
    proxy: u64,
    /// If the proxy is smaller: the heap from which values repeat, and a period that suits every move.
    repeats: Option<(u64, u64)>,
    families: Vec<Family>,
}

fn add_split(heap: &UBig, taken: u64, smaller: UBig, moves: &mut Moves) -> Result<()> {
    let larger = heap - taken - &smaller;
    moves.add_step(IBig::from(taken), smallvec![smallvec![smaller], smallvec![larger]])
}

/// Calls `found` on each of the `candidates` that `wins`, or on the first if one move is enough.
fn each_winner(
    candidates: impl Iterator<Item = u64>,
    wins: impl Fn(u64) -> bool,
    moves: &mut Moves,
    mut found: impl FnMut(u64, &mut Moves) -> Result<()>,
) -> Result<()> {
    for candidate in candidates {
        moves.meter.spend(2)?;
        if wins(candidate) {
            found(candidate, moves)?;
            if moves.want() != Want::All {
                break;
            }
        }
    }
    Ok(())
}

impl Finder<'_> {
    fn find(mut self, moves: &mut Moves) -> Result<()> {
        let Self { sequence, heap, target, proxy, repeats, .. } = self;
        let take_wins = |amount: u64| sequence.value(proxy - amount) == target;
        let amounts = sequence.rules.takes.iter().flat_map(|&(low, high)| low..=high);
        each_winner(amounts, take_wins, moves, |amount, moves| moves.lower(heap, heap - amount))?;
        for ray in &sequence.rules.endless {
            let amounts = (ray.first..=proxy - ray.least_left).step_by(saturated_size(ray.step));
            each_winner(amounts, take_wins, moves, |amount, moves| match repeats {
                Some((start, cycle)) if proxy - amount >= start.max(ray.least_left) => {
                    let count = (heap - amount - start.max(ray.least_left)) / cycle + 1u8;
                    self.families.extend((amount < ray.first + cycle).then_some(Family {
                        taken: amount,
                        smaller: None,
                        count,
                    }));
                    Ok(())
                }
                _ => moves.lower(heap, (proxy - amount).into()),
            })?;
        }
        for split in &sequence.rules.splits {
            let (total, lost) = (proxy - split.taken, split.taken + u64::from(split.unequal));
            let last = repeats.map_or((proxy - lost) / 2, |(start, cycle)| start.max(split.least) + cycle - 1);
            let wins = |smaller: u64| sequence.value(smaller) ^ sequence.value(total - smaller) == target;
            each_winner(split.least..=last, wins, moves, |smaller, moves| match repeats {
                Some((start, cycle)) if smaller >= start => {
                    let count = (((heap - lost) >> 1) - smaller) / cycle + 1u8;
                    self.families.push(Family { taken: split.taken, smaller: Some(smaller), count });
                    Ok(())
                }
                _ => add_split(heap, split.taken, smaller.into(), moves),
            })?;
        }
        self.add_families(moves)
    }

    fn add_families(&self, moves: &mut Moves) -> Result<()> {
        let Some((_, cycle)) = self.repeats else { return Ok(()) };
        if moves.want() == Want::All {
            let count = saturated(&self.families.iter().map(|family| &family.count).sum());
            let bytes = u128::from(count) * u128::from(512 + 96 * work(self.heap));
            moves
                .budget
                .reserve(bytes, limits::the_moves)
                .map_err(|error| error.with_reach(|| self.describe(cycle)))?;
        }
        for &Family { taken, smaller, ref count } in &self.families {
            for index in 0..if moves.want() == Want::All { saturated(count) } else { 1 } {
                let shift = UBig::from(index) * cycle;
                match smaller {
                    Some(smaller) => add_split(self.heap, taken, shift + smaller, moves)?,
                    None => moves.lower(self.heap, self.heap - taken - shift)?,
                }
            }
        }
        Ok(())
    }

    fn describe(&self, cycle: u64) -> Message {
        const SHOWN: usize = 12;
        let families = self.families.iter().take(SHOWN).map(|family| {
            let last = brief(&(&family.count - 1u8));
            answers::listed(match family.smaller {
                Some(smaller) => periods::split_family(family.taken, smaller, cycle, last),
                None => periods::take_family(family.taken, cycle, last),
            })
        });
        let more =
            self.families.len().checked_sub(SHOWN + 1).map(|more| answers::listed(periods::more_families(more + 1)));
        periods::families(
            brief(self.heap),
            Message::join(&families.chain(more).collect::<Vec<Message>>(), &Message::verbatim("\n")),
        )
    }
}

impl Sequence {
    /// Adds the moves to the value `target` from a heap that is covered and described.
    pub(crate) fn moves_to(&self, heap: &UBig, target: &UBig, moves: &mut Moves) -> Result<()> {
        let cycle = match self.law {
            Some(Periodicity::TakeOrSplit) => {
                return Lasker.moves_to(std::slice::from_ref(heap), target, moves).map(drop);
            }
            Some(Periodicity::Range { low, high }) => return self.range_moves(low, high, heap, target, moves),
            Some(Periodicity::Cycle(cycle)) if cycle.saltus > 0 => {
                return self.rising_moves(cycle, heap, target, moves);
            }
            Some(Periodicity::Cycle(cycle)) => self.rules.cycle(cycle.period).map(|period| (cycle.preperiod, period)),
            None => None,
        };
        let Some(target) = word(target) else { return Ok(()) };
        // From this size on, both ends of every run of options have room for a whole period.
        let ample = |(start, cycle): (u64, u64)| 2 * (start + cycle + self.threshold());
        let repeats = cycle.filter(|&cycle| saturated(heap) > ample(cycle));
        let proxy = repeats.map_or_else(|| saturated(heap), |cycle| ample(cycle) + (heap - ample(cycle)) % cycle.1);
        Finder { sequence: self, heap, target, proxy, repeats, families: Vec::new() }.find(moves)
    }

    /// The heaps of one value are a block of `low`, once or in every period.
    fn range_moves(&self, low: u64, high: Option<u64>, heap: &UBig, target: &UBig, moves: &mut Moves) -> Result<()> {
        let block = target * low;
        if *heap < &block + low {
            return Ok(());
        }
        let (top, beyond) = (heap - low, heap - low - &block);
        // The options are fewer than a period less a block, so they meet only the nearest block.
        let (first, length) = match high {
            None => (block, low),
            Some(high) if block < UBig::from(low + high) => {
                (&top - beyond % (low + high), low.min(low + high - saturated(&block)))
            }
            Some(_) => return Ok(()),
        };
        let (largest, smallest) = (
            top.min(&first + (length - 1)),
            high.map_or(UBig::ZERO, |high| heap - high.min(saturated(heap))).max(first),
        );
        let count = if largest < smallest { 0 } else { saturated(&(&largest - smallest)) + 1 };
        let count = if moves.want() == Want::All { count } else { count.min(1) };
        moves.budget.reserve(u128::from(count) * 256, limits::the_moves)?;
        (0..count).try_for_each(|index| moves.lower(heap, &largest - index))
    }

    /// When the values rise, each heap of the first period leads to at most one of the value.
    fn rising_moves(&self, cycle: Cycle, heap: &UBig, target: &UBig, moves: &mut Moves) -> Result<()> {
        let rest = target % cycle.saltus;
        for early in 0..cycle.span() {
            moves.meter.spend(2)?;
            let value = self.stored(early);
            if value % cycle.saltus != rest
                || saturated(target) < value
                || early < cycle.preperiod && *target != value.into()
            {
                continue;
            }
            let left = (target - value) / cycle.saltus * cycle.period + early;
            let Ok(amount) = UBig::try_from(IBig::from(heap.clone()) - &left) else { continue };
            let (size, least) = (saturated(&amount), saturated(&left));
            let is_listed = self.rules.takes.iter().any(|&(low, high)| (low..=high).contains(&size));
            let mut rays = self.rules.endless.iter().filter(|ray| size >= ray.first && least >= ray.least_left);
            if is_listed || rays.any(|ray| (&amount - ray.first) % ray.step == 0) {
                moves.lower(heap, left)?;
            }
        }
        Ok(())
    }
}
