//! The winning moves from a heap of any size, where whether a move wins repeats with the sizes of its parts.

use dashu_int::{IBig, UBig};
use smallvec::smallvec;

use crate::error::Result;
use crate::lang::{HeapRules, Partition};
use crate::model::{Cycle, Moves, Want};
use crate::number::{brief, saturated, saturated_size, work};
use crate::text::{Message, answers, limits, periods};

/// Adds the moves that leave parts for which `wins` holds, from a heap that has reached the threshold of the `rules`.
/// With a `cycle` it is asked about parts of any size, and otherwise about none larger than the heap.
pub(crate) fn add_moves(
    rules: &HeapRules,
    cycle: Option<Cycle>,
    heap: &UBig,
    wins: impl Fn(&[u64]) -> bool,
    moves: &mut Moves,
) -> Result<()> {
    let cycle = cycle.and_then(|cycle| Some((cycle.preperiod, rules.cycle(cycle.period)?)));
    // From this size on, both ends of every run of options have room for a whole period.
    let ample = |(start, cycle): (u64, u64)| 2 * (start + cycle + rules.threshold);
    let repeats = cycle.filter(|&cycle| saturated(heap) > ample(cycle));
    let proxy = repeats.map_or_else(|| saturated(heap), |cycle| ample(cycle) + (heap - ample(cycle)) % cycle.1);
    Finder { rules, heap, wins: &wins, proxy, repeats, families: Vec::new() }.find(moves)?;
    for &shape in &rules.partitions {
        let total = match cycle {
            Some((_, cycle)) if saturated(heap) > VAST => VAST + (heap - VAST) % cycle,
            _ => saturated(heap),
        };
        let mut divider = Divider { shape, heap, wins: &wins, cycle, parts: Vec::new() };
        divider.divide(total - shape.taken as u64, shape.least as u64, moves)?;
    }
    Ok(())
}

/// A heap so large has room for any periods, and a family of its moves is too long to list.
const VAST: u64 = 1 << 61;

/// The memory of so many moves from a heap, as a list and as text.
fn bytes_of_moves(count: u64, heap: &UBig) -> u128 {
    u128::from(count) * u128::from(512 + 96 * work(heap))
}

/// Finds the winning splits into three parts or more, with the parts ascending.
struct Divider<'a, Wins> {
    shape: Partition,
    heap: &'a UBig,
    wins: Wins,
    /// The heap from which values repeat, and their period.
    cycle: Option<(u64, u64)>,
    parts: Vec<u64>,
}

impl<Wins: Fn(&[u64]) -> bool> Divider<'_, Wins> {
    /// Divides the `rest` into the parts that are still lacking, of at least `least`. Says whether any way wins.
    fn divide(&mut self, rest: u64, least: u64, moves: &mut Moves) -> Result<bool> {
        let lacking = (self.shape.parts - self.parts.len()) as u64;
        if lacking == 1 {
            return self.finish(rest, moves);
        }
        let largest = rest / lacking;
        // A part beyond a whole period could give one to the last part.
        let last = self.cycle.map_or(largest, |(start, cycle)| largest.min(start.max(least) + cycle - 1));
        let mut has_won = false;
        for part in least..=last {
            if !self.divide_after(part, rest, moves)? {
                continue;
            } else if moves.want() != Want::All {
                return Ok(true);
            }
            has_won = true;
            if let Some((start, cycle)) = self.cycle
                && part >= start
            {
                moves.budget.reserve(bytes_of_moves((largest - part) / cycle, self.heap), limits::the_moves)?;
                for larger in (part + cycle..=largest).step_by(saturated_size(cycle)) {
                    self.divide_after(larger, rest, moves)?;
                }
            }
        }
        Ok(has_won)
    }

    fn divide_after(&mut self, part: u64, rest: u64, moves: &mut Moves) -> Result<bool> {
        self.parts.push(part);
        let wins = self.divide(rest - part, part, moves);
        self.parts.pop();
        wins
    }

    fn finish(&mut self, last: u64, moves: &mut Moves) -> Result<bool> {
        moves.meter.spend(4)?;
        self.parts.push(last);
        let wins = (self.wins)(&self.parts);
        self.parts.pop();
        if wins {
            let last = self.heap - self.shape.taken - self.parts.iter().sum::<u64>();
            let parts = self.parts.iter().map(|&part| UBig::from(part)).chain([last]);
            moves.add_step(self.shape.taken.into(), parts.map(|part| smallvec![part]).collect())?;
        }
        Ok(wins)
    }
}

/// Winning moves that differ by whole periods: in the amount taken, or else in the smaller part.
struct Family {
    taken: u64,
    smaller: Option<u64>,
    count: UBig,
}

/// Finds moves on a heap that fits a word and has the same options but for some whole periods.
struct Finder<'a, Wins> {
    rules: &'a HeapRules,
    heap: &'a UBig,
    wins: &'a Wins,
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

impl<Wins: Fn(&[u64]) -> bool> Finder<'_, Wins> {
    fn find(mut self, moves: &mut Moves) -> Result<()> {
        let Self { rules, heap, wins, proxy, repeats, .. } = self;
        let take_wins = |amount: u64| wins(&[proxy - amount]);
        let amounts = rules.takes.iter().flat_map(|&(low, high)| low..=high);
        each_winner(amounts, take_wins, moves, |amount, moves| moves.lower(heap, heap - amount))?;
        for ray in &rules.endless {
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
        for split in &rules.splits {
            let (total, lost) = (proxy - split.taken, split.taken + u64::from(split.unequal));
            let last = repeats.map_or((proxy - lost) / 2, |(start, cycle)| start.max(split.least) + cycle - 1);
            let split_wins = |smaller: u64| wins(&[smaller, total - smaller]);
            each_winner(split.least..=last, split_wins, moves, |smaller, moves| match repeats {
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
            moves
                .budget
                .reserve(bytes_of_moves(count, self.heap), limits::the_moves)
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
