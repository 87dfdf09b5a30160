//! Fibonacci Nim: a move takes at most K times the move before, usually twice.
//!
//! A position is the heap and the most that may be taken. Write the heap greedily in the game's
//! basis, which for K = 2 is the Fibonacci numbers: each term is more than K times the next.
//! The winning moves take the sum t of the smallest few terms, where the next term exceeds K·t.

use std::collections::VecDeque;

use dashu_base::BitTest;
use dashu_int::UBig;
use smallvec::smallvec;

use super::{Arity, Form, Stated, Theorem, Theory};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::model::{Convention, Coords, Emit, Goal, Moves, Scope, Tally, Want};
use crate::number::{saturated, word, work};
use crate::numeral::recurrence::Recurrence;
use crate::text::{games, limits};

#[derive(Clone, Debug)]
pub(crate) struct Fibonacci {
    factor: UBig,
}

/// The Fibonacci numbers that fit a word, from 1, 2, 3.
const WORD_TERMS: [u64; 92] = {
    let mut terms = [1; 92];
    terms[1] = 2;
    let mut index = 2;
    while index < terms.len() {
        terms[index] = terms[index - 1] + terms[index - 2];
        index += 1;
    }
    terms
};

/// The Zeckendorf terms of a word, largest first.
fn word_terms(mut rest: u64) -> impl Iterator<Item = u64> {
    // A number of b bits has fewer than 1.45·b + 1 places.
    let places = (rest.bit_len() * 3 / 2 + 1).min(WORD_TERMS.len());
    WORD_TERMS[..places].iter().rev().copied().filter(move |&term| {
        let fits = term <= rest;
        rest -= if fits { term } else { 0 };
        fits
    })
}

/// Walks a game's basis: after a term H comes H + J, with J the least term such that K·J ≥ H.
struct Basis<'a> {
    factor: &'a UBig,
    /// The terms from J to H. J moves on by one term at most when H does.
    window: VecDeque<UBig>,
    budget: &'a Budget,
    meter: Meter<'a>,
}

impl<'a> Basis<'a> {
    fn new(factor: &'a UBig, budget: &'a Budget) -> Self {
        Self { factor, window: VecDeque::from([UBig::ONE]), budget, meter: Meter::new(budget) }
    }

    fn term(&self) -> &UBig {
        &self.window[self.window.len() - 1]
    }

    fn up(&mut self) -> Result<()> {
        self.meter.spend(work(self.term()))?;
        self.budget.reserve(self.window.len() as u128 * u128::from(work(self.term())) * 24, limits::the_basis)?;
        if self.window.len() > 1 && &self.window[0] * self.factor < *self.term() {
            self.window.pop_front();
        }
        self.window.push_back(self.term() + &self.window[0]);
        Ok(())
    }

    /// Steps back from a term above 1. Its difference from the one before is that one's J.
    fn down(&mut self) -> Result<()> {
        self.meter.spend(work(self.term()))?;
        let Some(above) = self.window.pop_back() else { return Ok(()) };
        let Some(term) = self.window.back() else {
            self.window.push_back(above >> 1);
            return Ok(());
        };
        let earlier = above - term;
        if earlier < self.window[0] {
            self.window.push_front(earlier);
        }
        Ok(())
    }
}

impl Fibonacci {
    /// The game in which a move takes at most `factor` times the move before.
    pub(crate) fn new(factor: &UBig) -> Result<Self> {
        if factor.is_zero() {
            return Err(games::zero_factor().into());
        }
        Ok(Self { factor: factor.clone() })
    }

    pub(crate) fn factor(&self) -> &UBig {
        &self.factor
    }

    pub(crate) fn is_classic(&self) -> bool {
        saturated(&self.factor) == 2
    }

    /// Visits the terms of `heap`, largest first, each with the sum of those after it.
    pub(crate) fn each_term(
        &self,
        heap: &UBig,
        budget: &Budget,
        mut visit: impl FnMut(&UBig, &UBig) -> Result<()>,
    ) -> Result<()> {
        let mut rest = heap.clone();
        let mut take = |term: &UBig, rest: &mut UBig| {
            *rest -= term;
            visit(term, rest)
        };
        if let Some(heap) = word(heap).filter(|_| self.is_classic()) {
            return word_terms(heap).try_for_each(|term| take(&term.into(), &mut rest));
        }
        // The basis starts 1, 2, …, K + 1, which need not be walked when K is large.
        let initial = &self.factor + 1u8;
        let mut basis = Basis::new(&self.factor, budget);
        while rest > initial && basis.term() < heap {
            basis.up()?;
        }
        while rest > initial {
            if *basis.term() <= rest {
                take(basis.term(), &mut rest)?;
            }
            basis.down()?;
        }
        if rest.is_zero() { Ok(()) } else { take(&rest.clone(), &mut rest) }
    }

    fn add_take(&self, heap: &UBig, taken: &UBig, moves: &mut Moves) -> Result<()> {
        moves.add_step(taken.clone().into(), smallvec![smallvec![heap - taken, taken * &self.factor]])
    }

    /// The classic game on a long heap: its terms come from the fast conversion, smallest first.
    fn long_moves(&self, heap: &UBig, most: &UBig, moves: &mut Moves) -> Result<()> {
        let system = Recurrence::fibonacci();
        if moves.want() != Want::All {
            let smallest = system.lowest_place(heap, moves.budget)?.map(|place| system.place(place));
            return smallest.filter(|term| term <= most).map_or(Ok(()), |term| self.add_take(heap, &term, moves));
        }
        let digits = system.digits(heap, moves.budget)?;
        let (mut taken, mut at) = (UBig::ZERO, None);
        for place in digits.places() {
            // Stepping costs an addition a place; across a long gap, doubling is cheaper.
            let (term, next) = match at.take() {
                Some((from, mut term, mut next)) if place - from < 4096 => {
                    for _ in from..place {
                        term += &next;
                        std::mem::swap(&mut term, &mut next);
                    }
                    (term, next)
                }
                _ => (system.place(place), system.place(place + 1)),
            };
            moves.meter.spend(work(&term))?;
            if !taken.is_zero() && term > &taken << 1 {
                self.add_take(heap, &taken, moves)?;
            }
            taken += &term;
            if taken > *most {
                return Ok(());
            }
            at = Some((place, term, next));
        }
        self.add_take(heap, heap, moves)
    }

    /// Visits the fresh heaps that lose, while `visit` says to go on.
    fn each_losing(&self, scope: &Scope, budget: &Budget, mut visit: impl FnMut(&UBig) -> Result<bool>) -> Result<()> {
        let mut basis = Basis::new(&self.factor, budget);
        if visit(&UBig::ZERO)? {
            while scope.allows(basis.term()) && visit(basis.term())? {
                basis.up()?;
            }
        }
        Ok(())
    }
}

impl Theory for Fibonacci {
    fn name(&self) -> String {
        if self.is_classic() { "fibonacci".to_owned() } else { format!("fibonacci:{}", self.factor) }
    }

    fn covers(&self, _coordinates: usize, goal: Goal) -> bool {
        goal == Goal::NORMAL
    }

    fn form(&self) -> Form {
        Form { arity: Arity::Fixed { coordinates: 2, typed: 1 }, heaps: 1, interchangeable: false }
    }

    fn general_rules(&self) -> Option<String> {
        Some("param m = 2\nstart n -> (n, n - 1)\n(n, c) -> (n - k, m * k) if k <= c".to_owned())
    }

    fn theorem(&self, _heaps: Option<usize>, goal: Goal) -> Option<Theorem> {
        (goal == Goal::NORMAL).then(|| Theorem {
            law: Stated::LeastTerm,
            moves: "start n -> (n, n - 1); (n, c) -> (n - k, m * k) if k <= c",
            has_few_moves: false,
            parameter: Some(self.factor.clone()),
        })
    }

    fn rules(&self, _coordinates: usize) -> String {
        format!("start n -> (n, n - 1)\n(n, m) -> (n - k, {}*k) if k <= m", self.factor)
    }

    fn start(&self, typed: &[UBig]) -> Result<Coords> {
        Ok(match typed {
            [heap] => smallvec![heap.clone(), heap.max(&UBig::ONE) - 1u8],
            _ => typed.iter().cloned().collect(),
        })
    }

    fn moves_to(&self, part: &[UBig], value: &UBig, moves: &mut Moves) -> Result<bool> {
        let ([heap, most], true) = (part, value.is_zero()) else { return Ok(false) };
        if self.is_classic() && word(heap).is_none() {
            self.long_moves(heap, most, moves)?;
            return Ok(true);
        }
        let (all, mut smallest) = (moves.want() == Want::All, UBig::ZERO);
        if all && !heap.is_zero() && heap <= most {
            self.add_take(heap, heap, moves)?;
        }
        self.each_term(heap, moves.budget, |term, rest| {
            if rest.is_zero() {
                smallest = term.clone();
            } else if all && rest <= most && *term > rest * &self.factor {
                self.add_take(heap, rest, moves)?;
            }
            Ok(())
        })?;
        if !all && !smallest.is_zero() && smallest <= *most {
            self.add_take(heap, &smallest, moves)?;
        }
        Ok(true)
    }

    fn word_loses(&self, typed: &[u64], convention: Convention) -> Option<bool> {
        match *typed {
            _ if convention.is_misere() || !self.is_classic() => None,
            [heap] => Some(heap == 0 || WORD_TERMS.binary_search(&heap).is_ok()),
            [heap, most] => Some(word_terms(heap).last().is_none_or(|smallest| smallest > most)),
            _ => None,
        }
    }

    fn list(&self, scope: &Scope, budget: &Budget, emit: &mut Emit) -> Result<bool> {
        if scope.convention.is_misere() || scope.heaps != 1 {
            return Ok(false);
        }
        self.each_losing(scope, budget, |heap| emit(std::slice::from_ref(heap)))?;
        Ok(true)
    }

    fn tally(&self, scope: &Scope, _max: &UBig, budget: &Budget) -> Result<Option<Tally>> {
        if scope.convention.is_misere() || scope.heaps != 1 {
            return Ok(None);
        }
        let mut tally = Tally::default();
        self.each_losing(scope, budget, |heap| {
            tally.count += 1u8;
            tally.sum += heap;
            Ok(true)
        })?;
        Ok(Some(tally))
    }
}
