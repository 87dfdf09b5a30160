//! Staircase Nim: move any number of coins one step down. The first step is next to the floor.
//!
//! The game is Nim on the first, third, fifth… steps, because coins that are moved onto one of
//! them can be moved straight off again.

use dashu_int::UBig;

use super::{Arity, Form, Stated, Theorem, Theory, coordinate_names, written_move};
use crate::error::Result;
use crate::model::{Convention, Coords, Goal, Moves};
use crate::text::joined;

#[derive(Clone, Debug)]
pub(crate) struct Staircase;

impl Theory for Staircase {
    fn name(&self) -> String {
        "staircase".to_owned()
    }

    fn covers(&self, _coordinates: usize, goal: Goal) -> bool {
        goal != Goal::MISERE
    }

    fn form(&self) -> Form {
        Form { arity: Arity::Any, heaps: 3, interchangeable: false }
    }

    fn theorem(&self, _heaps: Option<usize>, goal: Goal) -> Option<Theorem> {
        (goal != Goal::MISERE).then_some(Theorem {
            law: Stated::Value("xor(heaps[i] for i in 0..len(heaps) - 1 if i % 2 == 0)"),
            moves: "[n, ..y] -> [n - k, ..y]; [..x, p, q, ..y] -> [..x, p + k, q - k, ..y]",
            has_few_moves: false,
            parameter: None,
        })
    }

    fn rules(&self, coordinates: usize) -> String {
        let names = coordinate_names(coordinates);
        let moving_from = |step: usize| {
            written_move(&names, |axis| [" - k", " + k"].get(step.wrapping_sub(axis)).map(|&change| change.to_owned()))
        };
        joined((0..coordinates).map(moving_from), "\n")
    }

    fn value(&self, steps: &[UBig]) -> Option<UBig> {
        Some(steps.iter().step_by(2).fold(UBig::ZERO, |xor, coins| xor ^ coins))
    }

    fn moves_to(&self, steps: &[UBig], value: &UBig, moves: &mut Moves) -> Result<bool> {
        let change = self.value(steps).unwrap_or_default() ^ value;
        // Each step that counts must become its xor with the change: by losing coins, or from above.
        let candidates = (0..steps.len()).step_by(2).filter(|_| !change.is_zero()).filter_map(|index| {
            let wanted = &steps[index] ^ &change;
            let (from, coins) = if wanted < steps[index] {
                (index, &steps[index] - wanted)
            } else {
                (index + 1, wanted - &steps[index])
            };
            steps.get(from).is_some_and(|held| coins <= *held).then_some((from, coins))
        });
        // A move from higher up raises a later step, so it comes earlier; one to the floor comes last.
        for (from, coins) in candidates.rev() {
            let mut to: Coords = steps.iter().cloned().collect();
            to[from] -= &coins;
            from.checked_sub(1).into_iter().for_each(|below| to[below] += &coins);
            moves.add(steps, to)?;
            if moves.has_enough() {
                break;
            }
        }
        Ok(true)
    }

    fn word_loses(&self, typed: &[u64], convention: Convention) -> Option<bool> {
        (convention == Convention::Normal).then(|| typed.iter().step_by(2).fold(0, |xor, coins| xor ^ coins) == 0)
    }
}
