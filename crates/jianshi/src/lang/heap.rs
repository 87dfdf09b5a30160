//! Recognises the one-heap games whose moves take fixed amounts and perhaps split what is left,
//! however they are spelt: octal and hexadecimal games, subtraction games, and those with endless sets of amounts.

use dashu_base::{DivEuclid, UnsignedAbs};
use dashu_int::IBig;

use super::Program;
use super::cond::Cond;
use super::eventual::{eventually, undivided};
use super::expr::{Atom, Expr};
use super::options::{LARGEST, Options, Workspace};
use super::partition::Partition;
use super::rule::Rule;
use super::shape::by_amount;
use crate::budget::Budget;
use crate::model::Run;

/// The amounts `first`, `first + step` and so on, as long as `least_left` stones remain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Endless {
    pub(crate) first: u64,
    pub(crate) step: u64,
    pub(crate) least_left: u64,
}

/// Take `taken`, and leave two heaps of at least `least`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Split {
    pub(crate) taken: u64,
    pub(crate) least: u64,
    pub(crate) unequal: bool,
}

/// The moves from every large heap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct HeapRules {
    /// Smaller heaps may have other moves. It exceeds every amount named here.
    pub(crate) threshold: u64,
    /// Ranges of amounts, with both ends included, ascending and apart.
    pub(crate) takes: Vec<(u64, u64)>,
    pub(crate) endless: Vec<Endless>,
    pub(crate) splits: Vec<Split>,
    /// The splits into three parts or more.
    pub(crate) partitions: Vec<Partition>,
}

const HEAP: usize = 0;
/// More amounts or splits than this are left to the general tables.
const MOST: usize = 1 << 20;

fn word(number: &IBig) -> Option<u64> {
    u64::try_from(number).ok().filter(|&number| number <= LARGEST as u64)
}

/// Visits the values of `exprs` over all the choices that `guard` allows, unless those are too many to list
/// or `visit` gives up. Neither may use the heap.
fn each_listed(
    rule: &Rule,
    guard: Vec<Cond>,
    exprs: Vec<Expr>,
    budget: &Budget,
    mut visit: impl FnMut(Run) -> Option<()>,
) -> Option<()> {
    let free = Rule { guard, parts: exprs.into_iter().map(|expr| vec![expr]).collect(), ..rule.clone() }.renumbered();
    if free.guard.contains(&Cond::FALSE) {
        return Some(());
    } else if free.choices.is_empty() && free.guard.is_empty() {
        let start =
            free.parts.iter().map(|part| part[0].as_constant()?.try_into().ok()).collect::<Option<Vec<i64>>>()?;
        return visit(Run { start: &start, step: &start, count: 1 });
    }
    // An unbounded choice is an error that quotes the source, and nobody reads it here.
    let free = Rule { choices: vec![(String::new(), 0..0); free.choices.len()], ..free };
    let mut runs = 0;
    let is_complete = Options::new(free).each("", &[0], &mut Workspace::new(budget), &mut |run: Run| {
        runs += 1;
        Ok(visit(run).is_some() && runs < MOST)
    });
    is_complete.ok()?.then_some(())
}

impl HeapRules {
    pub(super) fn of(program: &Program) -> Option<Self> {
        if program.coordinates() != 1 || program.has_illegal_positions() || !program.progress.shrinks {
            return None;
        }
        let (mut rules, budget) = (Self { threshold: 1, ..Self::default() }, Budget::default().steps(1 << 22));
        for end in &program.end {
            rules.settle(end.cond()).filter(|ends| !ends)?;
        }
        for rule in program.moves.iter().map(|options| &options.rule) {
            let is_alone = |cond: &&Cond| !cond.uses(&|var| var != HEAP);
            if rule.guard.iter().filter(is_alone).any(|cond| rules.settle(cond) == Some(false)) {
                continue;
            }
            match rule.parts.len() {
                1 => rules.add_take(&by_amount(rule), &budget)?,
                2 => rules.add_splits(rule, &budget)?,
                _ => rules.add_partition(Partition::of(rule)?),
            }
        }
        rules.tidy();
        Some(rules)
    }

    /// Whether a condition on the heap alone holds for large heaps. Raises the threshold to those.
    fn settle(&mut self, cond: &Cond) -> Option<bool> {
        let mut limits = Vec::new();
        let settled = eventually(cond, HEAP, &mut limits).filter(|cond| [Cond::TRUE, Cond::FALSE].contains(cond))?;
        for limit in limits {
            self.exceed(word(&limit.as_constant()?.unsigned_abs().into())?);
        }
        Some(settled == Cond::TRUE)
    }

    fn exceed(&mut self, number: u64) {
        self.threshold = self.threshold.max(number + 1);
    }

    fn add_take(&mut self, rule: &Rule, budget: &Budget) -> Option<()> {
        let amount = Expr::var(HEAP) - rule.parts[0][0].clone();
        if amount.uses(&|var| var == HEAP) {
            return None;
        } else if self.add_bounded(rule, &amount, budget).is_some() {
            return Some(());
        }
        // One choice without end: past its last exception it gives amounts at even steps.
        let (1, Some((step, _))) = (rule.choices.len(), amount.linear_in(1)) else { return None };
        let rule = rule.replace(1, &Expr::var(1).times(&step.signum()));
        let (left, amount) = (&rule.parts[0][0], Expr::var(HEAP) - rule.parts[0][0].clone());
        let (mut limits, mut least_left) = (Vec::new(), IBig::ZERO);
        for cond in &rule.guard {
            match cond {
                _ if !cond.uses(&|var| var == HEAP) => {
                    eventually(cond, 1, &mut limits).filter(|cond| *cond == Cond::TRUE).map(drop)?
                }
                _ if !cond.uses(&|var| var != HEAP) => self.settle(cond).filter(|&holds| holds).map(drop)?,
                Cond::NotNegative(expr) => {
                    least_left = least_left.max((left.clone() - expr.clone()).as_constant()?.clone())
                }
                _ => return None,
            }
        }
        let sizes = limits.iter().map(|limit| Some(IBig::from(limit.as_constant()?.unsigned_abs())));
        let last = sizes.collect::<Option<Vec<IBig>>>()?.into_iter().max()?;
        let first = amount.substitute(&|_| Expr::from(&last + IBig::ONE));
        let (first, step, least_left) =
            (word(first.as_constant()?)?, word(&step.unsigned_abs().into())?, word(&least_left)?);
        self.exceed(first + least_left);
        self.endless.push(Endless { first, step, least_left });
        self.add_bounded(&rule.with(Cond::at_most(Expr::var(1), last.into())), &amount, budget).filter(|()| step > 0)
    }

    /// Adds a move whose choices are bounded without regard to the heap.
    fn add_bounded(&mut self, rule: &Rule, amount: &Expr, budget: &Budget) -> Option<()> {
        let mut limits = vec![amount.clone()];
        let settled =
            rule.guard.iter().map(|cond| eventually(cond, HEAP, &mut limits)).collect::<Option<Vec<Cond>>>()?;
        // The threshold must also serve the choices that only a small heap allows.
        let free = rule.guard.iter().filter(|cond| !cond.uses(&|var| var == HEAP)).cloned().collect();
        let mut largest = 0;
        each_listed(rule, free, limits, budget, |run| {
            for (&start, &step) in run.start.iter().zip(run.step) {
                let last = IBig::from(step) * (run.count - 1) + start;
                largest = largest.max(word(&last.unsigned_abs().max(start.unsigned_abs().into()).into())?);
            }
            Some(())
        })?;
        let mut takes = Vec::new();
        each_listed(rule, settled, vec![amount.clone()], budget, |Run { start, step, count }| {
            let amount = |index: i64| u64::try_from(start[0] + step[0] * index).ok().filter(|&amount| amount > 0);
            let (first, last) = (amount(0)?, amount(count - 1)?);
            if step[0].abs() == 1 {
                takes.push((first.min(last), first.max(last)));
            } else if (self.takes.len() + takes.len()) as u64 + count as u64 <= MOST as u64 {
                takes.extend((0..count).filter_map(amount).map(|amount| (amount, amount)));
            } else {
                return None;
            }
            Some(())
        })?;
        self.exceed(largest);
        self.takes.append(&mut takes);
        Some(())
    }

    fn add_splits(&mut self, rule: &Rule, budget: &Budget) -> Option<()> {
        let (first, second) = (&rule.parts[0][0], &rule.parts[1][0]);
        let taken = Expr::var(HEAP) - first.clone() - second.clone();
        // One choice says where the cut is, and is made to be the first part. The others say what is taken.
        let (cut, sign, rest) = (1..rule.variables()).find_map(|var| {
            let (sign, rest) = first.linear_in(var).filter(|(sign, _)| sign.unsigned_abs().is_one())?;
            (!taken.uses(&|other| other == var)).then_some((var, sign, rest))
        })?;
        let rule = rule.replace(cut, &(Expr::var(cut) - rest).times(&sign));
        let mut allowance: u32 = 1 << 12;
        let others: Vec<usize> = (1..rule.variables()).filter(|&var| var != cut).collect();
        let free = rule.guard.iter().filter(|cond| !cond.uses(&|var| var == HEAP || var == cut)).cloned().collect();
        let choices = others.iter().map(|&var| Expr::var(var)).collect();
        each_listed(&rule, free, choices, budget, |Run { start, step, count }| {
            for index in 0..count {
                allowance = allowance.checked_sub(1)?;
                let chosen =
                    |var: usize| others.iter().position(|&other| other == var).map(|at| start[at] + step[at] * index);
                self.add_split(&rule.substitute(&|var| chosen(var).map_or(Expr::var(var), Expr::from)), cut)?;
            }
            Some(())
        })
    }

    /// Adds a split whose first part is the choice `cut`, its only one.
    fn add_split(&mut self, rule: &Rule, cut: usize) -> Option<()> {
        let (uses_cut, alone): (Vec<&Cond>, Vec<&Cond>) =
            rule.guard.iter().partition(|cond| cond.uses(&|var| var == cut));
        for cond in alone {
            if !self.settle(cond)? {
                return Some(());
            }
        }
        let taken = word((Expr::var(HEAP) - Expr::var(cut) - rule.parts[1][0].clone()).as_constant()?)?;
        // The least size of each part, and by how much each must exceed the other.
        let (mut least, mut margin, mut unequal) = ([IBig::ZERO, IBig::ZERO], [None, None], false);
        for cond in uses_cut {
            let expr = match cond {
                Cond::NotNegative(expr) => undivided(expr),
                Cond::NotZero(expr) => expr.clone(),
                _ => return None,
            };
            // As a condition on the parts: x·first + y·second + rest.
            let y = Some(expr.coefficient(&Atom::Var(HEAP))).filter(|_| expr.is_linear())?;
            let (x, rest) = (expr.coefficient(&Atom::Var(cut)) + &y, &y * taken + &expr.constant);
            let (side, is_difference) = (usize::from(y > x), (&x + &y).is_zero());
            let (smaller, larger) = if y > x { (x, y) } else { (y, x) };
            let needed = || Some(-(&rest).div_euclid(Some(&larger).filter(|larger| **larger > IBig::ZERO)?));
            match cond {
                Cond::NotZero(_) if is_difference && rest.is_zero() => unequal = true,
                Cond::NotZero(_) => return None,
                _ if is_difference => margin[side] = margin[side].take().max(Some(needed()?)),
                _ if smaller.is_zero() => least[side] = needed()?.max(least[side].clone()),
                _ if smaller > IBig::ZERO => self.exceed(word(&((&rest).unsigned_abs() + taken).into())?),
                _ => return None,
            }
        }
        let least = [word(&least[0])?, word(&least[1])?];
        let (smallest, margin) = match margin {
            [None, None] => (least[0].min(least[1]), IBig::ZERO),
            [Some(margin), None] => (least[1], margin),
            [None, Some(margin)] => (least[0], margin),
            _ => return None,
        };
        let overlap = word(&(1 - &margin))?.saturating_sub(1);
        self.exceed(word(&(IBig::from(least[0].max(least[1])) * 2 + taken + overlap))?);
        self.splits.push(Split { taken, least: smallest, unequal: unequal || margin.is_one() });
        Some(())
    }

    fn add_partition(&mut self, partition: Partition) {
        self.exceed((partition.taken + partition.parts * partition.least) as u64);
        self.partitions.push(partition);
    }

    /// Puts the moves in one form, whatever order and overlaps they came in.
    fn tidy(&mut self) {
        self.takes.sort_unstable();
        self.takes.dedup_by(|later, earlier| {
            let touches = later.0 <= earlier.1 + 1;
            earlier.1 = if touches { earlier.1.max(later.1) } else { earlier.1 };
            touches
        });
        self.endless.sort_unstable();
        self.endless.dedup();
        self.splits.sort_unstable();
        self.splits.dedup_by(|later, earlier| later.taken == earlier.taken && later.unequal >= earlier.unequal);
    }

    /// The largest amount that is named.
    pub(crate) fn reach(&self) -> u64 {
        let (endless, splits) = (self.endless.iter().map(|ray| ray.first), self.splits.iter().map(|split| split.taken));
        let partitions = self.partitions.iter().map(|partition| partition.taken as u64);
        self.takes
            .last()
            .map(|take| take.1)
            .into_iter()
            .chain(endless)
            .chain(splits)
            .chain(partitions)
            .max()
            .unwrap_or(0)
    }

    /// The most parts that a move leaves, and at least 1.
    pub(crate) fn most_parts(&self) -> usize {
        self.partitions
            .iter()
            .map(|partition| partition.parts)
            .fold(1 + usize::from(!self.splits.is_empty()), usize::max)
    }

    /// A size, of at least 1, that every move allows a part to have.
    pub(crate) fn least_part(&self) -> u64 {
        let splits = self.splits.iter().map(|split| split.least);
        let partitions = self.partitions.iter().map(|partition| partition.least as u64);
        splits.chain(partitions).chain(self.endless.iter().map(|ray| ray.least_left)).fold(1, u64::max)
    }

    /// The least multiple of `period` that every endless set of amounts repeats with, if it is modest.
    pub(crate) fn cycle(&self, period: u64) -> Option<u64> {
        let widened = |cycle: u64, step: u64| cycle.checked_mul(step / dashu_base::Gcd::gcd(cycle, step));
        self.endless.iter().try_fold(period, |cycle, ray| widened(cycle, ray.step)).filter(|cycle| cycle >> 56 == 0)
    }

    /// The least amount, if exactly the amounts from it on may be taken, whole heaps included.
    pub(crate) fn takes_all_from(&self) -> Option<u64> {
        let ray = self.endless.iter().find(|ray| ray.step == 1 && ray.least_left == 0)?;
        let least = match self.takes.first() {
            Some(&(low, high)) if high + 1 >= ray.first => low.min(ray.first),
            Some(_) => return None,
            None => ray.first,
        };
        self.endless.iter().all(|ray| ray.first >= least).then_some(least)
    }
}
