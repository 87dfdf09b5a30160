//! Tells the coordinates that record the play, such as the most that may be taken next, from the heaps.
//!
//! This changes how a move is worded and how moves are ordered, and never who wins.

use super::expr::{Atom, Expr};
use super::operation::Op;
use super::rule::Rule;
use super::statement::Statements;

/// Whether `result` sets a coordinate afresh: it ignores the old value, or at most keeps a larger one.
fn overwrites(result: &Expr, axis: usize) -> bool {
    let is_own = |var: usize| var == axis;
    match &result.terms[..] {
        [(Atom::Call(Op::Max, sides), _)] if sides.contains(&Expr::var(axis)) => true,
        _ => !result.uses(&is_own),
    }
}

/// Whether the move takes from another coordinate, and sets this one by what it took.
fn notes_the_move(rule: &Rule, part: &[Expr], axis: usize) -> bool {
    let is_taken_from = |other: usize| {
        let taken = Expr::var(other) - part[other].clone();
        if taken.uses(&|var| var < rule.coordinates) {
            return false;
        }
        let shares_a_choice = part[axis].uses(&|var| var >= rule.coordinates && taken.uses(&|used| used == var));
        shares_a_choice || taken != 0.into() && part[axis].as_constant().is_some_and(|value| !value.is_zero())
    };
    overwrites(&part[axis], axis) && (0..part.len()).any(|other| other != axis && is_taken_from(other))
}

/// Whether some move changes the coordinate, and every such move only notes there what it took elsewhere.
fn is_kept_by_the_moves(game: &Statements, axis: usize) -> bool {
    let parts = game.moves.iter().flat_map(|rule| rule.parts.iter().map(move |part| (rule, part)));
    let mut changes = parts.filter(|(_, part)| part[axis] != Expr::var(axis)).peekable();
    !game.symmetric && changes.peek().is_some() && changes.all(|(rule, part)| notes_the_move(rule, part, axis))
}

/// Whether the `start` rule works the coordinate out, while it passes some typed number on as it is.
fn is_set_up_by_start(game: &Statements, axis: usize) -> bool {
    let Some(start) = &game.start else { return false };
    let is_typed = |result: &Expr| (0..start.names.len()).any(|var| *result == Expr::var(var));
    !is_typed(&start.results[axis]) && start.results.iter().any(is_typed)
}

/// For each coordinate, whether it records the play. At least one does not.
pub(super) fn of(game: &Statements) -> Vec<bool> {
    let axes = 0..game.names.len();
    let by_start: Vec<bool> = axes.clone().map(|axis| is_set_up_by_start(game, axis)).collect();
    let by_either: Vec<bool> = axes.map(|axis| by_start[axis] || is_kept_by_the_moves(game, axis)).collect();
    if by_either.contains(&false) { by_either } else { by_start }
}
