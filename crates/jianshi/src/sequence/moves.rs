//! The moves from a heap of any size to a given value.

use dashu_int::{IBig, UBig};

use super::{Periodicity, Sequence, add_moves};
use crate::error::Result;
use crate::games::Theory;
use crate::games::lasker::Lasker;
use crate::model::{Cycle, Moves, Want};
use crate::number::{saturated, word};
use crate::text::limits;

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
            Some(Periodicity::Cycle(cycle)) => Some(cycle),
            None => None,
        };
        let Some(target) = word(target) else { return Ok(()) };
        let wins = |parts: &[u64]| parts.iter().fold(0, |total, &part| total ^ self.value(part)) == target;
        add_moves(&self.rules, cycle, heap, wins, moves)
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
