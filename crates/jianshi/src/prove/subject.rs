//! What a proof is about.

use std::sync::Arc;

use super::system::System;
use crate::lang::{Expr, Op, Program};
use crate::model::Convention;

#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub(crate) program: Arc<Program>,
    /// The numbers of a position. If the rules have fewer, it is a sum of heaps.
    pub(crate) heaps: usize,
    pub(crate) convention: Convention,
    /// A Nim heap stands beside the position, on the last track. The two lose exactly when the heap
    /// is the position's Grundy value.
    pub(crate) with_heap: bool,
    /// That heap is at most this, so the law knows only the values up to it.
    pub(crate) last_value: Option<u64>,
}

impl Subject {
    /// How many numbers the automaton reads.
    pub(crate) fn tracks(&self) -> usize {
        self.heaps + usize::from(self.with_heap)
    }

    /// Whether the law gives the value of every position.
    pub(crate) fn is_of_all_values(&self) -> bool {
        self.with_heap && self.last_value.is_none()
    }

    /// Whether the numbers are separate heaps of a one-heap game.
    pub(crate) fn is_sum(&self) -> bool {
        self.heaps > self.program.coordinates()
    }

    pub(super) fn each_expr(&self, visit: &mut impl FnMut(&Expr)) {
        for rule in self.program.moves.iter().map(|options| &options.rule) {
            rule.parts.iter().flatten().for_each(&mut *visit);
            rule.guard.iter().for_each(|cond| cond.each_expr(&mut |expr| visit(expr)));
        }
        self.program.legal().chain(self.program.ends()).for_each(|cond| cond.each_expr(&mut |expr| visit(expr)));
    }

    /// The first operation of the rules that this system cannot express.
    pub(super) fn obstacle(&self, system: System) -> Option<Op> {
        let mut obstacle = None;
        self.each_expr(&mut |expr| obstacle = obstacle.or_else(|| system.obstacle(expr)));
        obstacle
    }
}
