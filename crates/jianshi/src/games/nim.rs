//! Nim, and Bash's game, which is Nim with a limit on what a move may take.
//!
//! A heap's Grundy value is its size in Nim, and its remainder modulo `limit + 1` in Bash's game.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::remainders::Remainders;
use super::{Form, Stated, Theorem, Theory};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Convention, Emit, Goal, Moves, Scope, Tally, Want, word_heaps_lose};
use crate::number::saturated;
use crate::text::games;

#[derive(Clone, Debug)]
pub(crate) struct Nim {
    /// One more than the most that a move may take, if there is a limit.
    period: Option<UBig>,
}

impl Nim {
    pub(crate) const UNLIMITED: Self = Self { period: None };

    /// Bash's game: a move takes 1 to `limit` stones.
    pub(crate) fn bash(limit: &UBig) -> Result<Self> {
        if limit.is_zero() {
            return Err(games::zero_limit().into());
        }
        Ok(Self { period: Some(limit + 1u8) })
    }

    pub(crate) fn period(&self) -> Option<&UBig> {
        self.period.as_ref()
    }
}

/// Adds the moves that make the xor of the heaps equal `value`, by lowering one.
pub(crate) fn lower_to_xor(heaps: &[UBig], value: &UBig, moves: &mut Moves) -> Result<()> {
    let change = heaps.iter().fold(value.clone(), |xor, heap| xor ^ heap);
    let Some(top) = change.bit_len().checked_sub(1) else { return Ok(()) };
    // A heap gets smaller exactly when it has the highest bit that must change.
    let mut movable = (0..heaps.len()).filter(|&index| heaps[index].bit(top));
    let lower = |index: usize, moves: &mut Moves| moves.lower_one(heaps, index, &heaps[index] ^ &change);
    if moves.want() == Want::All {
        return movable.try_for_each(|index| lower(index, moves));
    }
    // The less a heap shares with the change, the less it gives up.
    movable.min_by_key(|&index| &heaps[index] & &change).map_or(Ok(()), |index| lower(index, moves))
}

impl Theory for Nim {
    fn name(&self) -> String {
        self.period.as_ref().map_or_else(|| "nim".to_owned(), |period| format!("bash:{}", period - 1u8))
    }

    fn covers(&self, _coordinates: usize, _goal: Goal) -> bool {
        true
    }

    fn form(&self) -> Form {
        Form { heaps: if self.period.is_some() { 1 } else { 3 }, ..Form::ONE_HEAP }
    }

    fn general_rules(&self) -> Option<String> {
        self.period.as_ref().map(|_| self.rules(1))
    }

    fn theorem(&self, _heaps: Option<usize>, _goal: Goal) -> Option<Theorem> {
        let (value, moves) = match self.period {
            Some(_) => ("n % (m + 1)", "n -> n - k for k in {(n - target) % (m + 1)} if k > 0"),
            None => ("n", "n -> target if target < n"),
        };
        let parameter = self.period.as_ref().map(|period| period - 1u8);
        Some(Theorem { law: Stated::Value(value), moves, has_few_moves: true, parameter })
    }

    fn rules(&self, _coordinates: usize) -> String {
        let limited = |period: &UBig| format!("param m = {}\nn -> n - k if k <= m", period - 1u8);
        self.period.as_ref().map_or_else(|| "n -> n - k".to_owned(), limited)
    }

    fn parameters(&self) -> Vec<(String, IBig)> {
        self.period.iter().map(|period| ("m".to_owned(), (period - 1u8).into())).collect()
    }

    fn is_tame(&self) -> bool {
        true
    }

    fn value(&self, part: &[UBig]) -> Option<UBig> {
        Some(self.period.as_ref().map_or_else(|| part[0].clone(), |period| &part[0] % period))
    }

    fn period_of_values(&self) -> Option<[UBig; 3]> {
        Some([UBig::ZERO, self.period.clone().unwrap_or(UBig::ONE), self.period.is_none().into()])
    }

    fn moves_to(&self, part: &[UBig], value: &UBig, moves: &mut Moves) -> Result<bool> {
        let heap = &part[0];
        match &self.period {
            None if value < heap => moves.lower(heap, value.clone())?,
            // The options have every other remainder once, unless the heap runs out first.
            Some(period) if value < period && value < heap => {
                let taken = (heap - value) % period;
                if !taken.is_zero() {
                    moves.lower(heap, heap - taken)?;
                }
            }
            _ => {}
        }
        Ok(true)
    }

    fn word_loses(&self, typed: &[u64], convention: Convention) -> Option<bool> {
        let heaps = typed.iter().copied();
        Some(match self.period.as_ref().and_then(crate::number::word) {
            Some(period) => word_heaps_lose(heaps.map(|heap| heap % period), convention),
            None => word_heaps_lose(heaps, convention),
        })
    }

    fn list(&self, scope: &Scope, budget: &Budget, emit: &mut Emit) -> Result<bool> {
        if scope.heaps > 1 {
            let period = self.period.as_ref().map_or(u64::MAX, saturated);
            super::remainders::list(period, scope, budget, emit)?;
            return Ok(true);
        }
        let mut heap = UBig::from(scope.convention.losing_heap());
        while scope.allows(&heap) && emit(std::slice::from_ref(&heap))? {
            let Some(period) = &self.period else { break };
            heap += period;
        }
        Ok(true)
    }

    fn tally(&self, scope: &Scope, max: &UBig, budget: &Budget) -> Result<Option<Tally>> {
        Remainders::up_to(max, self.period.as_ref()).tally(scope, budget).map(Some)
    }
}
