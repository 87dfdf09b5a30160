//! Wythoff's game: take from one heap, or equally from all.
//!
//! On two heaps, the amounts taken from both may differ by less than a parameter A, usually 1.
//! The losing pairs are (floor(nα), floor(nα) + An) with α = (2 − A + √(A² + 4)) / 2, and each
//! positive number stands in exactly one of them. On an odd number of heaps they are Nim's.

use dashu_base::{BitTest, DivRem};
use dashu_int::{IBig, UBig};
use smallvec::smallvec;

use super::nim::{Nim, lower_to_xor};
use super::{Arity, Form, Stated, Theorem, Theory, coordinate_names, written_move};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Convention, Coords, Emit, Goal, Moves, Scope, Tally, word_heaps_lose};
use crate::number::surd::Surd;
use crate::table::tally::triangle;
use crate::text::games;

#[derive(Clone, Debug)]
pub(crate) struct Wythoff {
    gap: UBig,
}

impl Wythoff {
    /// The game in which two amounts taken together differ by less than `gap`.
    pub(crate) fn new(gap: &UBig) -> Result<Self> {
        if gap.is_zero() {
            return Err(games::zero_gap().into());
        }
        Ok(Self { gap: gap.clone() })
    }

    pub(crate) fn gap(&self) -> &UBig {
        &self.gap
    }

    /// floor(nα): the smaller heap of the nth losing pair.
    pub(crate) fn lower(&self, n: &UBig) -> UBig {
        Surd::new(IBig::from(2) - &self.gap, self.gap.sqr() + 4u8, 2u8.into()).floor_times(n)
    }

    /// floor((x + 1) / α): how many of the pairs after (0, 0) have a smaller heap of at most `x`.
    fn lowers_up_to(&self, x: &UBig) -> UBig {
        Surd::new(&self.gap - IBig::from(2), self.gap.sqr() + 4u8, &self.gap << 1).floor_times(&(x + 1u8))
    }

    /// The other heap of the losing pair that holds `heap`.
    fn partner(&self, heap: &UBig) -> UBig {
        let lowers = self.lowers_up_to(heap);
        if self.lower(&lowers) == *heap { heap + lowers * &self.gap } else { heap - (heap - lowers) * &self.gap }
    }

    fn pair_moves(&self, heaps: &[UBig], moves: &mut Moves) -> Result<()> {
        for kept in 0..2 {
            let partner = self.partner(&heaps[kept]);
            if partner == heaps[1 - kept] {
                return Ok(());
            } else if partner < heaps[1 - kept] {
                moves.lower_one(heaps, 1 - kept, partner)?;
            }
            moves.budget.check()?;
        }
        // Taking from both changes the difference by less than A, so two pairs at most are in reach.
        let small = usize::from(heaps[1] < heaps[0]);
        let (n, rest) = (&heaps[1 - small] - &heaps[small]).div_rem(&self.gap);
        for n in [(!rest.is_zero()).then(|| &n + 1u8), Some(n)].into_iter().flatten() {
            let lower = self.lower(&n);
            let mut to: Coords = smallvec![lower.clone(), lower];
            to[1 - small] += n * &self.gap;
            if to[0] < heaps[0] && to[1] < heaps[1] {
                moves.add(heaps, to)?;
            }
        }
        Ok(())
    }

    /// The sum of floor(kα) for k from 1 to n. The numbers up to m = floor(nα) are those n
    /// and the larger heaps of the first m − n pairs, which gives a shorter sum of the same kind.
    fn sum_of_lowers(&self, mut n: UBig, budget: &Budget) -> Result<UBig> {
        let (mut added, mut subtracted) = (UBig::ZERO, UBig::ZERO);
        let (bits, mut adding) = (n.bit_len(), true);
        while !n.is_zero() {
            budget.advance((bits - n.bit_len()) as u64, bits as u64)?;
            let m = self.lower(&n);
            n = &m - n;
            *(if adding { &mut added } else { &mut subtracted }) +=
                triangle(&(m + 1u8)) - triangle(&(&n + 1u8)) * &self.gap;
            adding = !adding;
        }
        Ok(added - subtracted)
    }
}

/// Whether Nim's law holds: on an odd number of heaps, or when an empty heap rules out taking from all.
pub(crate) fn plays_as_nim(heaps: &[UBig]) -> bool {
    heaps.len() % 2 == 1 || heaps.iter().any(UBig::is_zero)
}

/// The k for which taking k from each of an odd number of heaps makes their xor 0, if it is legal.
/// Each bit of k flips that bit of the xor, so the bits are forced one by one from the lowest.
fn equal_take(heaps: &[UBig], moves: &mut Moves) -> Result<Option<UBig>> {
    let length = heaps.iter().map(BitTest::bit_len).max().unwrap_or(0);
    let mut borrows: smallvec::SmallVec<[bool; 64]> = smallvec![false; heaps.len()];
    let mut take = UBig::ZERO;
    for bit in 0..length {
        moves.meter.spend(heaps.len() as u64)?;
        let set = heaps.iter().zip(&borrows).fold(false, |xor, (heap, borrow)| xor ^ heap.bit(bit) ^ borrow);
        for (heap, borrow) in heaps.iter().zip(&mut borrows) {
            *borrow = u8::from(heap.bit(bit)) < u8::from(set) + u8::from(*borrow);
        }
        if set {
            take.set_bit(bit);
        }
    }
    Ok((!take.is_zero() && !borrows.contains(&true)).then_some(take))
}

impl Theory for Wythoff {
    fn name(&self) -> String {
        if self.gap.is_one() { "wythoff".to_owned() } else { format!("wythoff:{}", self.gap) }
    }

    fn covers(&self, coordinates: usize, goal: Goal) -> bool {
        match goal {
            Goal::Value => coordinates == 1,
            Goal::Outcome(Convention::Normal) => coordinates == 2 || coordinates % 2 == 1,
            Goal::Outcome(Convention::Misere) => false,
        }
    }

    fn form(&self) -> Form {
        Form { arity: if self.gap.is_one() { Arity::Any } else { Arity::exactly(2) }, heaps: 2, interchangeable: true }
    }

    fn value(&self, part: &[UBig]) -> Option<UBig> {
        let is_nim = part.len() == 1 || part.iter().any(UBig::is_zero);
        is_nim.then(|| part.iter().fold(UBig::ZERO, |xor, heap| xor ^ heap))
    }

    fn moves_to(&self, part: &[UBig], value: &UBig, moves: &mut Moves) -> Result<bool> {
        if part.len() == 1 || part.iter().any(UBig::is_zero) {
            lower_to_xor(part, value, moves)?;
        } else if value.is_zero() && part.len() == 2 {
            self.pair_moves(part, moves)?;
        } else if value.is_zero() && plays_as_nim(part) {
            lower_to_xor(part, value, moves)?;
            if let Some(take) = equal_take(part, moves)? {
                moves.add(part, part.iter().map(|heap| heap - &take).collect())?;
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    #[inline]
    fn word_loses(&self, typed: &[u64], convention: Convention) -> Option<bool> {
        match *typed {
            _ if convention.is_misere() => None,
            [first, second] if self.gap.is_one() => {
                // a ≤ dφ exactly when a² ≤ d(a + d), since φ² = φ + 1. Neither side overflows.
                let (a, b) = (u128::from(first.min(second)), u128::from(first.max(second)));
                let (square, product) = (a * a, (b - a) * b);
                Some((square <= product) & (square + 2 * a >= product + (b - a)))
            }
            _ if self.gap.is_one() && typed.len() % 2 == 1 => Some(word_heaps_lose(typed.iter().copied(), convention)),
            _ => None,
        }
    }

    fn list(&self, scope: &Scope, budget: &Budget, emit: &mut Emit) -> Result<bool> {
        if scope.convention.is_misere() || scope.heaps != 2 {
            return if !scope.convention.is_misere() && scope.heaps % 2 == 1 {
                Nim::UNLIMITED.list(scope, budget, emit)
            } else {
                Ok(false)
            };
        }
        for n in (0u64..).map(UBig::from) {
            let lower = self.lower(&n);
            let mut pair = [&lower + &n * &self.gap, lower];
            if !scope.allows(&pair[0]) || !scope.sorted && !n.is_zero() && !emit(&pair)? {
                break;
            }
            pair.reverse();
            if !emit(&pair)? {
                break;
            }
        }
        Ok(true)
    }

    fn tally(&self, scope: &Scope, max: &UBig, budget: &Budget) -> Result<Option<Tally>> {
        if scope.convention.is_misere() || scope.heaps != 2 {
            return if !scope.convention.is_misere() && scope.heaps % 2 == 1 {
                Nim::UNLIMITED.tally(scope, max, budget)
            } else {
                Ok(None)
            };
        }
        let pairs = max - self.lowers_up_to(max);
        let mut sum = UBig::ZERO;
        if scope.needs_sum {
            sum = (self.sum_of_lowers(pairs.clone(), budget)? << 1) + triangle(&(&pairs + 1u8)) * &self.gap;
        }
        let orders = UBig::from(if scope.sorted { 1u8 } else { 2 });
        Ok(Some(Tally { count: pairs, sum } * &orders + Tally { count: UBig::ONE, sum: UBig::ZERO }))
    }

    /// Beside heaps of total s, the one size of a last heap that loses is at most 2s + 1: a smaller
    /// size wins only by a move in the others, there are at most 2s, and each serves one size.
    /// A last heap above 3s + 1 is still too large after any such move, so it must itself be cut.
    fn stand_in(&self, part: &[UBig]) -> Option<Coords> {
        let largest = (0..part.len()).max_by_key(|&index| &part[index])?;
        let enough = (part.iter().sum::<UBig>() - &part[largest]) * 3u8 + 3u8;
        (self.gap.is_one() && part[largest] > enough).then(|| {
            let mut smaller: Coords = part.iter().cloned().collect();
            smaller[largest] = enough;
            smaller
        })
    }

    fn general_rules(&self) -> Option<String> {
        Some("param m = 2\nsymmetric\n(a, b) -> (a - k, b)\n(a, b) -> (a - k, b - j) if abs(k - j) < m".to_owned())
    }

    fn theorem(&self, heaps: Option<usize>, goal: Goal) -> Option<Theorem> {
        let classic = Theorem {
            law: Stated::Loses("min(a, b) == floor(abs(a - b) * phi)"),
            moves: "symmetric
        (a, b) -> (a, c + d) for c in {floor(a * phi), floor(a * phi) - a} for d in 0..1 if c + d < b
        (a, b) -> (c, c + b - a) for c in {floor((b - a) * phi)} if a <= b and c < a",
            has_few_moves: true,
            parameter: None,
        };
        let wide = Theorem {
            law: Stated::Loses(
                "(a - b) % m == 0 and min(a, b) == (abs(a - b) / m * (2 - m) + isqrt((a - b)**2 + 4 * ((a - b) / m)**2)) / 2",
            ),
            moves: "symmetric; (a, b) -> (a - k, b); (a, b) -> (a - k, b - k - d) for d in 0..m - 1",
            has_few_moves: false,
            parameter: Some(self.gap.clone()),
        };
        (heaps.is_none_or(|heaps| heaps == 2) && goal == Goal::NORMAL).then_some(if self.gap.is_one() {
            classic
        } else {
            wide
        })
    }

    fn rules(&self, coordinates: usize) -> String {
        let names = coordinate_names(coordinates);
        let taking_from = |count: usize| written_move(&names, |heap| (heap < count).then(|| " - k".to_owned()));
        let wide = || format!("(a, b) -> (a - k, b - j) if abs(k - j) < {}", self.gap);
        format!("symmetric\n{}\n{}", taking_from(1), if self.gap.is_one() { taking_from(coordinates) } else { wide() })
    }
}
