//! The kinds of table, and the rules that each can hold.

use super::flats::{sparse_flats, too_many_offsets};
use super::growing::{Growing, Table};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::lang::{Flats, Licensed, Options, Program};
use crate::model::{Goal, Tally};
use crate::sequence::{Amounts, Kernel};
use crate::simd::Vectors;
use crate::solve::solver::{Problem, Reason};
use crate::table::flats::{FlatValues, Losers};
use crate::table::grid::{Grid, ILLEGAL};
use crate::table::sieve::Sieve;
use crate::table::steps::Steps;
use crate::table::swept::Stored;
use crate::text::{Message, methods};

pub(in crate::solve) type BySieve = Growing<Sieve>;
pub(in crate::solve) type ByAmounts = Growing<Amounts>;
pub(in crate::solve) type ByStoredSweep = Growing<Stored>;
pub(in crate::solve) type BySteps = Growing<Steps>;
pub(in crate::solve) type ByLosers = Growing<Losers>;
pub(in crate::solve) type ByFlatValues = Growing<FlatValues>;
pub(in crate::solve) type ByGrid = Growing<Grid>;

/// Why the sieve and the sweep, which find outcomes under fixed moves, do not apply.
fn lattice_objection(problem: &Problem, program: &Program) -> Option<Reason> {
    if problem.goal == Goal::Value {
        Some(methods::outcomes_only)
    } else if !program.is_lattice() {
        Some(methods::not_rays_and_offsets)
    } else {
        too_many_offsets(program)
    }
}

impl Table for Sieve {
    fn name() -> Message {
        methods::sieve()
    }

    fn objection(problem: &Problem, program: &Program) -> Option<Reason> {
        if problem.width == 1 { lattice_objection(problem, program) } else { Some(methods::not_one_heap) }
    }

    fn check_size(_: &Problem, extents: &[u64], budget: &Budget) -> Result<()> {
        Self::check_size(extents[0], budget)
    }

    fn build(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<Option<Self>> {
        Self::build(problem.program()?, extents[0], problem.goal.convention(), budget).map(Some)
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }

    #[inline]
    fn cell(&self, part: &[i64]) -> Option<u64> {
        self.loses(part[0]).map(|loses| u64::from(!loses))
    }

    fn skip_wins(&self, heap: u64) -> Option<u64> {
        Some(self.skip_wins(heap))
    }

    fn tally(&self) -> Option<Tally> {
        Some(self.tally())
    }
}

impl Table for Stored {
    fn name() -> Message {
        methods::sweep()
    }

    fn objection(problem: &Problem, program: &Program) -> Option<Reason> {
        if problem.width > 1 { lattice_objection(problem, program) } else { Some(methods::not_one_part) }
    }

    fn check_size(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<()> {
        Self::check_size(&problem.program()?.lattices(problem.goal.convention()), extents, budget)
    }

    fn build(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<Option<Self>> {
        Self::build(&problem.program()?.lattices(problem.goal.convention()), extents, budget).map(Some)
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }

    #[inline]
    fn cell(&self, part: &[i64]) -> Option<u64> {
        self.loses(part).map(|loses| u64::from(!loses))
    }
}

impl Table for Grid {
    fn name() -> Message {
        methods::grid()
    }

    fn objection(_: &Problem, _: &Program) -> Option<Reason> {
        None
    }

    fn check_size(_: &Problem, extents: &[u64], budget: &Budget) -> Result<()> {
        Self::check_size(extents, budget)
    }

    fn build(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<Option<Self>> {
        let program = problem.program()?;
        Self::build(program, program.progress.order.as_deref().unwrap_or_default(), extents, problem.goal, budget)
            .map(Some)
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }

    #[inline]
    fn cell(&self, part: &[i64]) -> Option<u64> {
        self.get(part).filter(|&cell| cell != ILLEGAL).map(u64::from)
    }

    fn too_short(&self) -> &[bool] {
        &self.too_short
    }
}

impl Table for Amounts {
    fn name() -> Message {
        methods::amounts()
    }

    fn objection(problem: &Problem, program: &Program) -> Option<Reason> {
        // The grid takes a whole range of amounts in one step.
        let is_a_range = |options: &Options| options.step.is_some() && !options.rule.choices.is_empty();
        if problem.goal != Goal::Value {
            Some(methods::values_only)
        } else if !program.is_subtraction() || program.moves.iter().any(is_a_range) {
            Some(methods::not_a_list_of_amounts)
        } else {
            None
        }
    }

    fn check_size(_: &Problem, extents: &[u64], budget: &Budget) -> Result<()> {
        Self::check_size(extents[0], budget)
    }

    fn build(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<Option<Self>> {
        Self::build(problem.program()?, extents[0], Kernel::fastest(), budget)
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }

    #[inline]
    fn cell(&self, part: &[i64]) -> Option<u64> {
        self.get(part[0])
    }
}

fn licensed(problem: &Problem) -> Result<&Licensed> {
    problem.program()?.licensed().ok_or_else(|| Error::undecided(methods::no_limit(), Remedy::Nothing))
}

impl Table for Steps {
    fn name() -> Message {
        methods::steps()
    }

    fn objection(_: &Problem, program: &Program) -> Option<Reason> {
        if program.licensed().is_some() { None } else { Some(methods::no_limit) }
    }

    fn check_size(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<()> {
        Self::check_size(licensed(problem)?, extents, budget)
    }

    fn build(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<Option<Self>> {
        Self::build(licensed(problem)?, extents, problem.goal, budget).map(Some)
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }

    #[inline]
    fn cell(&self, part: &[i64]) -> Option<u64> {
        self.get(part)
    }
}

fn flats(problem: &Problem) -> Result<&Flats> {
    problem.program()?.flats().ok_or_else(|| Error::undecided(methods::not_linear(), Remedy::Nothing))
}

impl Table for Losers {
    fn name() -> Message {
        methods::flats()
    }

    fn objection(problem: &Problem, program: &Program) -> Option<Reason> {
        if problem.goal == Goal::Value { Some(methods::outcomes_only) } else { sparse_flats(program).err() }
    }

    fn check_size(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<()> {
        Self::check_size(problem.program()?, flats(problem)?, extents, budget)
    }

    fn build(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<Option<Self>> {
        Self::build(problem.program()?, flats(problem)?, extents, problem.goal.convention(), budget).map(Some)
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }

    #[inline]
    fn cell(&self, part: &[i64]) -> Option<u64> {
        self.loses(part).map(|loses| u64::from(!loses))
    }
}

impl Table for FlatValues {
    fn name() -> Message {
        methods::flat_values()
    }

    fn objection(problem: &Problem, program: &Program) -> Option<Reason> {
        if problem.goal != Goal::Value {
            return Some(methods::values_only);
        }
        match sparse_flats(program) {
            Ok(flats) if Self::can_hold(flats) => None,
            Ok(_) => Some(methods::part_of_a_line),
            Err(reason) => Some(reason),
        }
    }

    fn check_size(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<()> {
        Self::check_size(problem.program()?, flats(problem)?, extents, budget)
    }

    fn build(problem: &Problem, extents: &[u64], budget: &Budget) -> Result<Option<Self>> {
        Self::build(problem.program()?, flats(problem)?, extents, Vectors::widest(), budget)
    }

    fn bytes(&self) -> u64 {
        self.bytes()
    }

    #[inline]
    fn cell(&self, part: &[i64]) -> Option<u64> {
        self.get(part)
    }

    fn largest(&self) -> Option<(u64, Vec<u64>)> {
        self.largest()
    }
}
