//! Moore's Nim: take any numbers from up to K heaps at once.
//!
//! A position loses when every binary column sums to a multiple of K + 1.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::{Arity, Form, Stated, Theorem, Theory, coordinate_names, written_move};
use crate::error::Result;
use crate::model::{Convention, Coords, Goal, Moves, Want};
use crate::number::saturated;
use crate::text::{games, joined, limits};

#[derive(Clone, Debug)]
pub(crate) struct Moore {
    most: UBig,
}

/// With more choices than this to try, the one move given is a winning move but perhaps not the first.
const MAX_STEPS_FOR_FIRST: usize = 1 << 21;

impl Moore {
    pub(crate) fn new(most: &UBig) -> Result<Self> {
        if most.is_zero() {
            return Err(games::zero_limit().into());
        }
        Ok(Self { most: most.clone() })
    }

    /// K + 1, or something above every column's sum.
    pub(crate) fn modulus(&self) -> usize {
        saturated(&self.most).min(i32::MAX as u64) as usize + 1
    }
}

/// Writes the digits of a losing option, column by column from the left, trying every way.
///
/// A heap is *free* once one of its ones has become a zero: its later digits may be anything.
/// Any column can be completed, whatever came before: with f heaps free and the others' ones at r
/// modulo K + 1, either the free heaps make up the rest, or freeing r more keeps within K.
struct Columns<'a> {
    heaps: &'a [UBig],
    modulus: usize,
    length: usize,
    /// The digits so far, column by column.
    digits: Vec<bool>,
    /// For each heap, the digit that freed it.
    freed_at: Vec<Option<usize>>,
    free: usize,
}

impl Columns<'_> {
    /// Appends a digit, unless it is illegal or leaves no way to complete its column.
    fn push(&mut self, digit: bool) -> bool {
        let (at, count) = (self.digits.len(), self.heaps.len());
        let (heap, bit) = (at % count, self.length - 1 - at / count);
        let changes = self.freed_at[heap].is_none() && digit != self.heaps[heap].bit(bit);
        let Some(spare) =
            (self.modulus - 1).checked_sub(self.free + usize::from(changes)).filter(|_| !(changes && digit))
        else {
            return false;
        };
        let ones = self.digits[at - heap..].iter().filter(|&&one| one).count() + usize::from(digit);
        let free = (heap + 1..count).filter(|&later| self.freed_at[later].is_some()).count();
        let fixed =
            (heap + 1..count).filter(|&later| self.freed_at[later].is_none() && self.heaps[later].bit(bit)).count();
        if (ones + fixed.saturating_sub(spare)).next_multiple_of(self.modulus) > ones + fixed + free {
            return false;
        } else if changes {
            (self.freed_at[heap], self.free) = (Some(at), self.free + 1);
        }
        self.digits.push(digit);
        true
    }

    fn pop(&mut self) -> Option<bool> {
        let at = self.digits.len().checked_sub(1)?;
        let freed = self.freed_at[at % self.heaps.len()].take_if(|freed_at| *freed_at == at);
        self.free -= usize::from(freed.is_some());
        self.digits.pop()
    }

    fn option(&self) -> Coords {
        let mut option: Coords = self.heaps.iter().map(|_| UBig::ZERO).collect();
        for (at, _) in self.digits.iter().enumerate().filter(|(_, one)| **one) {
            option[at % self.heaps.len()].set_bit(self.length - 1 - at / self.heaps.len());
        }
        option
    }
}

impl Theory for Moore {
    fn name(&self) -> String {
        format!("moore:{}", self.most)
    }

    fn covers(&self, _coordinates: usize, goal: Goal) -> bool {
        goal == Goal::NORMAL
    }

    fn form(&self) -> Form {
        Form { arity: Arity::Any, heaps: self.modulus(), interchangeable: true }
    }

    fn theorem(&self, _heaps: Option<usize>, goal: Goal) -> Option<Theorem> {
        (goal == Goal::NORMAL).then(|| Theorem {
            law: Stated::Loses(
                "all(sum(x >> i & 1 for x in heaps) % (m + 1) == 0 for i in 0..ilog(sum(heaps) + 1, 2))",
            ),
            moves: "[..p] -> t for t in upto(p) if 1 <= sum(1 for i in 0..len(p) - 1 if t[i] < p[i]) <= m",
            has_few_moves: false,
            parameter: Some(self.most.clone()),
        })
    }

    fn rules(&self, coordinates: usize) -> String {
        let names = coordinate_names(coordinates);
        let taking_from = |count: usize| {
            let sets = names[..count].iter().enumerate().map(|(heap, name)| format!(" for k{} in 1..{name}", heap + 1));
            written_move(&names, |heap| (heap < count).then(|| format!(" - k{}", heap + 1))) + &joined(sets, "")
        };
        format!("symmetric\n{}", joined((1..self.modulus().min(coordinates + 1)).map(taking_from), "\n"))
    }

    fn moves_to(&self, heaps: &[UBig], value: &UBig, moves: &mut Moves) -> Result<bool> {
        if !value.is_zero() {
            return Ok(false);
        }
        let length = heaps.iter().map(BitTest::bit_len).max().unwrap_or(0);
        let total = length * heaps.len();
        moves.budget.reserve(2 * total as u128, limits::the_search)?;
        let mut columns = Columns {
            heaps,
            modulus: self.modulus(),
            length,
            digits: Vec::new(),
            freed_at: vec![None; heaps.len()],
            free: 0,
        };
        let mut steps = 0;
        loop {
            // Ones first, so that the options that take little come early.
            while columns.digits.len() < total && (columns.push(true) || columns.push(false)) {
                moves.meter.spend(heaps.len() as u64)?;
            }
            if columns.free == 0 {
                return Ok(true);
            }
            moves.add(heaps, columns.option())?;
            steps += total;
            if moves.want() == Want::Any || moves.want() == Want::First && steps > MAX_STEPS_FOR_FIRST {
                return Ok(true);
            }
            loop {
                moves.meter.spend(heaps.len() as u64)?;
                match columns.pop() {
                    None => return Ok(true),
                    Some(true) if columns.push(false) => break,
                    Some(_) => {}
                }
            }
        }
    }

    fn word_loses(&self, typed: &[u64], convention: Convention) -> Option<bool> {
        let (length, modulus) = (typed.iter().fold(0, |all, heap| all | heap).bit_len(), self.modulus());
        (convention == Convention::Normal)
            .then(|| (0..length).all(|bit| typed.iter().filter(|heap| heap.bit(bit)).count() % modulus == 0))
    }
}
