//! Table order: by the largest number, then by the last number, the one before it, and so on.
//!
//! The positions whose largest number is m form *shell* m.

use std::cmp::Ordering;

use dashu_int::UBig;

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::model::{Emit, Scope};

/// Finds losing positions along one coordinate.
pub(crate) trait Lines {
    /// The least value from `from` to `to` that makes `position` lose when put at `axis`,
    /// which is 0 or 1. May change `position[axis]`.
    fn next_losing(&mut self, position: &mut [u64], axis: usize, from: u64, to: u64) -> Result<Option<u64>>;
}

/// Tries every position with a test of whether it loses.
pub(crate) struct Tested<'a, F>(pub(crate) F, pub(crate) Meter<'a>);

impl<F: FnMut(&[u64]) -> Result<bool>> Lines for Tested<'_, F> {
    fn next_losing(&mut self, position: &mut [u64], axis: usize, from: u64, to: u64) -> Result<Option<u64>> {
        for value in from..=to {
            self.1.spend(position.len() as u64)?;
            position[axis] = value;
            if (self.0)(position)? {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }
}

/// Emits the losing positions of the scope in table order.
pub(crate) fn walk(lines: &mut impl Lines, scope: &Scope, budget: &Budget, emit: &mut Emit) -> Result<()> {
    let mut row = Vec::new();
    walk_words(lines, scope, budget, |position| {
        row.clear();
        row.extend(position.iter().map(|&number| UBig::from(number)));
        emit(&row)
    })
}

pub(crate) fn walk_words(
    lines: &mut impl Lines,
    scope: &Scope,
    budget: &Budget,
    mut emit: impl FnMut(&[u64]) -> Result<bool>,
) -> Result<()> {
    let (last, max) = (scope.heaps - 1, scope.word_max());
    let mut position = vec![0; scope.heaps];
    let mut meter = Meter::new(budget);
    let mut line = |position: &mut [u64], axis: usize, to: u64, shell: u64| -> Result<bool> {
        match scope.max {
            Some(_) => meter.advance(position.len() as u64, shell, max)?,
            None => meter.spend(position.len() as u64)?,
        }
        let mut from = 0;
        while let Some(value) = lines.next_losing(position, axis, from, to)? {
            position[axis] = value;
            if !emit(position)? {
                return Ok(false);
            } else if value == to {
                break;
            }
            from = value + 1;
        }
        Ok(true)
    };
    if last == 0 {
        return line(&mut position, 0, max, 0).map(drop);
    }
    for shell in 0..=max {
        position.fill(0);
        if scope.sorted {
            position[last] = shell;
        }
        loop {
            // Unless a later number is the shell's own, the first or the second must be.
            if !position[1..].contains(&shell) {
                position[0] = shell;
                if !line(&mut position, 1, shell - 1, shell)? {
                    return Ok(());
                }
                position[1] = shell;
            }
            let to = if scope.sorted { position[1] } else { shell };
            if !line(&mut position, 0, to, shell)? {
                return Ok(());
            }
            let limit = |axis: usize| if scope.sorted && axis < last { position[axis + 1] } else { shell };
            let Some(axis) = (1..=last).find(|&axis| position[axis] < limit(axis)) else { break };
            position[axis] += 1;
            position[..axis].fill(0);
        }
    }
    Ok(())
}

/// Compares positions of one shell.
pub(crate) fn within_shell<T: Ord>(left: &[T], right: &[T]) -> Ordering {
    left.iter().rev().cmp(right.iter().rev())
}
