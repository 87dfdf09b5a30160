//! Lists the options that one plain rule gives a position.
//!
//! The choices are nested loops. Linear conditions are solved to each loop's range. If nothing else
//! restricts the innermost loop, its options lie evenly on a line and are handed over as one run.

use dashu_base::DivEuclid;
use dashu_int::{IBig, UBig};

use super::code::{Code, Formula, LANES, Registers, Test, VOID};
use super::cond::Cond;
use super::divisible::{Candidates, DivisorLine};
use super::expr::{Atom, Expr};
use super::facts::eliminate;
use super::interval::{ENDLESS, Interval, may_hold};
use super::line::Line;
use super::operation::Fault;
use super::partition::Partition;
use super::rule::Rule;
use super::shape::{Shape, recognise};
use super::token::error_at;
use crate::budget::{Budget, Meter};
use crate::error::{Error, Remedy, Result};
use crate::model::{Run, Visit};
use crate::number::primes::Divisors;
use crate::text::{joined, rules};

/// No coordinate or choice goes beyond this, so that differences fit a word.
pub(crate) const LARGEST: i64 = (1 << 62) - 1;

/// Scratch space for listing options.
pub(crate) struct Workspace<'a> {
    variables: Vec<i64>,
    option: Vec<i64>,
    ranges: Vec<Interval>,
    pub(crate) registers: Registers,
    pub(crate) divisors: Divisors,
    pub(crate) meter: Meter<'a>,
}

impl<'a> Workspace<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self {
            variables: Vec::new(),
            option: Vec::new(),
            ranges: Vec::new(),
            registers: Vec::new(),
            divisors: Divisors::default(),
            meter: Meter::new(budget),
        }
    }
}

/// `factor`·choice + `rest` ≥ 0.
#[derive(Debug)]
struct Bound {
    factor: IBig,
    word_factor: Option<i64>,
    rest: Formula,
}

#[derive(Debug, Default)]
struct Level {
    bounds: Vec<Bound>,
    /// The other conditions whose last variable is this choice.
    tests: Vec<Test>,
    /// A condition that is not linear may limit this choice.
    may_narrow: bool,
    candidates: Option<Candidates>,
}

#[derive(Debug)]
pub(crate) struct Options {
    pub(crate) rule: Rule,
    pub(crate) shape: Shape,
    pub(crate) line: Option<Line>,
    pub(crate) divisor_line: Option<Box<DivisorLine>>,
    surcharge: u64,
    /// The conditions on the position alone.
    tests: Vec<Test>,
    levels: Vec<Level>,
    results: Vec<Formula>,
    /// The step of this rule's runs, if the innermost choice needs no test.
    pub(crate) step: Option<Vec<i64>>,
    /// Otherwise: that choice's tests, then each result, for a batch of its values.
    code: Code,
    registers: Vec<usize>,
}

/// The work of reading so many terms, beyond what is counted for any rule. It is 0 for a rule of usual length.
pub(super) fn surcharge(terms: usize) -> u64 {
    const USUAL_TERMS: usize = 64;
    terms.saturating_sub(USUAL_TERMS) as u64
}

pub(crate) fn too_large() -> Error {
    Error::undecided(rules::numbers_too_large(), Remedy::SmallerNumbers)
}

/// The numbers as machine words, unless one is beyond [`LARGEST`].
pub(crate) fn words(numbers: &[UBig]) -> Result<Vec<i64>> {
    let word = |number: &UBig| i64::try_from(number).ok().filter(|&word| word <= LARGEST).ok_or_else(too_large);
    numbers.iter().map(word).collect()
}

impl Options {
    pub(super) fn new(rule: Rule) -> Self {
        let (coordinates, variables) = (rule.coordinates, rule.variables());
        let last_choice = |cond: &Cond| (coordinates..variables).rfind(|&var| cond.uses(&|other| other == var));
        let is_plain = |expr: &Expr| {
            expr.is_linear() && expr.constant >= IBig::ZERO && expr.terms.iter().all(|(_, factor)| *factor > IBig::ZERO)
        };
        let tests = rule
            .guard
            .iter()
            .filter(|cond| last_choice(cond).is_none() && !matches!(cond, Cond::NotNegative(expr) if is_plain(expr)));
        let tests = Test::all_of(tests.cloned().collect());
        let (mut levels, mut implied, mut innermost) = (Vec::new(), Vec::<Expr>::new(), Vec::new());
        let mut may_narrow = false;
        for var in (coordinates..variables).rev() {
            let (mut inequalities, mut others) = (std::mem::take(&mut implied), Vec::new());
            for cond in rule.guard.iter().filter(|cond| last_choice(cond) == Some(var)) {
                match cond {
                    Cond::NotNegative(expr) if expr.linear_in(var).is_some() => inequalities.push(expr.clone()),
                    Cond::Zero(expr) if expr.linear_in(var).is_some() => {
                        inequalities.extend([expr.clone(), -expr.clone()])
                    }
                    _ => others.push(cond.clone()),
                }
            }
            let mut level = Level::default();
            inequalities.retain(|expr| {
                let split = expr.linear_in(var);
                may_narrow |= split.is_none();
                let bound = split.clone().filter(|(factor, _)| !factor.is_zero());
                level.bounds.extend(bound.map(|(factor, rest)| Bound {
                    word_factor: i32::try_from(&factor).ok().map(i64::from),
                    factor,
                    rest: Formula::new(rest),
                }));
                split.is_some()
            });
            implied = eliminate(inequalities, &Atom::Var(var));
            may_narrow |= !others.is_empty();
            if levels.is_empty() {
                innermost.clone_from(&others);
            }
            levels.insert(
                0,
                Level { tests: Test::all_of(others), may_narrow, candidates: Candidates::of(&rule, var), ..level },
            );
        }
        let results: Vec<&Expr> = rule.parts.iter().flatten().collect();
        let slope = |result: &&Expr| {
            if levels.is_empty() { Some(0) } else { result.linear_in(variables - 1)?.0.try_into().ok() }
        };
        let step: Option<Vec<i64>> = results.iter().map(slope).collect::<Option<_>>().filter(|_| innermost.is_empty());
        let (mut code, mut registers) = (Code::default(), Vec::new());
        if step.is_none() {
            registers.push(code.cond(&Cond::all(innermost)));
            registers.extend(results.iter().map(|result| code.expr(result)));
        }
        let results = results.into_iter().cloned().map(Formula::new).collect();
        let surcharge = surcharge(rule.size());
        Self {
            shape: recognise(&rule),
            line: Line::new(&rule),
            divisor_line: DivisorLine::of(&rule).map(Box::new),
            surcharge,
            rule,
            tests,
            levels,
            results,
            step,
            code,
            registers,
        }
    }

    pub(crate) fn partition(&self) -> Option<Partition> {
        Partition::of(&self.rule)
    }

    /// Visits the options of `position`. False if `visit` stopped it. `source` is for errors.
    #[inline]
    pub(super) fn each(
        &self,
        source: &str,
        position: &[i64],
        work: &mut Workspace,
        visit: &mut impl Visit,
    ) -> Result<bool> {
        if !all_hold(&self.tests, position, &mut work.registers)? {
            return Ok(true);
        }
        work.variables.clear();
        work.variables.extend(position.iter().copied());
        if self.levels.is_empty() { self.run(1, work, visit) } else { self.choose(source, work, visit) }
    }

    /// Loops over the next choice.
    fn choose(&self, source: &str, work: &mut Workspace, visit: &mut impl Visit) -> Result<bool> {
        let depth = work.variables.len() - self.rule.coordinates;
        let (level, is_last) = (&self.levels[depth], depth + 1 == self.levels.len());
        let Some((low, high)) = Self::linear_range(level, work)? else { return Ok(true) };
        if let Some(candidates) = &level.candidates
            && high.saturating_sub(low) > LANES as i64
            && let Some(mut choices) = candidates.list(&work.variables, &mut work.registers, &mut work.divisors)
        {
            /// About the work of factorising a number of usual size.
            const FACTORISING: u64 = 256;
            work.meter.spend(FACTORISING + choices.len() as u64 * (8 + self.surcharge))?;
            choices.retain(|choice| (low..=high).contains(choice));
            return self.choose_among(source, &choices, work, visit);
        }
        let Some((low, high)) = self.narrowed(source, level, (low, high), work)? else { return Ok(true) };
        let var = work.variables.len();
        work.variables.push(low);
        let mut more = true;
        if is_last && self.step.is_some() {
            // A choice that changes no result gives one option, however long its range.
            let count = if self.step.iter().flatten().all(|&step| step == 0) { 1 } else { high - low + 1 };
            // Inside another loop, reading the runs can outweigh everything else.
            work.meter.spend(if depth > 0 { count as u64 } else { 0 })?;
            more = self.run(count, work, visit)?;
        } else {
            while more && work.variables[var] <= high {
                let lanes = if is_last { (high - work.variables[var] + 1).min(LANES as i64) } else { 1 };
                let length = if is_last { surcharge(self.code.len()) / 4 } else { self.surcharge };
                work.meter.spend((4 + length) * lanes as u64)?;
                if is_last {
                    more = self.batch(level, lanes as usize, work, visit)?;
                } else if all_hold(&level.tests, &work.variables, &mut work.registers)? {
                    more = self.choose(source, work, visit)?;
                }
                work.variables[var] += lanes;
            }
        }
        work.variables.pop();
        Ok(more)
    }

    /// Tries these values of the next choice.
    fn choose_among(
        &self,
        source: &str,
        choices: &[i64],
        work: &mut Workspace,
        visit: &mut impl Visit,
    ) -> Result<bool> {
        let depth = work.variables.len() - self.rule.coordinates;
        for &choice in choices {
            work.variables.push(choice);
            let wants_more = if !all_hold(&self.levels[depth].tests, &work.variables, &mut work.registers)? {
                true
            } else if depth + 1 == self.levels.len() {
                self.run(1, work, visit)?
            } else {
                self.choose(source, work, visit)?
            };
            work.variables.pop();
            if !wants_more {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The least and the greatest value that the linear bounds leave the next choice. `None` if one is void.
    #[inline]
    fn linear_range(level: &Level, work: &mut Workspace) -> Result<Option<(i64, i64)>> {
        let (mut low, mut high) = (i64::MIN, i64::MAX);
        for bound in &level.bounds {
            // floor(rest / |factor|), held just inside a word so that it still counts as a bound.
            let limit = match (bound.rest.word(&work.variables, &mut work.registers), bound.word_factor) {
                (Err(Fault::Void), _) => return Ok(None),
                (Ok(rest), Some(1 | -1)) => rest,
                (Ok(rest), Some(factor)) => rest.div_euclid(factor.abs()),
                _ => {
                    let rest = bound.rest.expr.exact(&|var| work.variables[var].into()).map_err(|_| too_large())?;
                    let limit = rest.div_euclid(&bound.factor * bound.factor.signum());
                    i64::try_from(&limit).unwrap_or(if limit < IBig::ZERO { i64::MIN } else { i64::MAX })
                }
            };
            let limit = limit.clamp(-i64::MAX + 1, i64::MAX - 1);
            if bound.word_factor.map_or_else(|| bound.factor > IBig::ZERO, |factor| factor > 0) {
                low = low.max(-limit);
            } else {
                high = high.min(limit);
            }
        }
        Ok(Some((low, high)))
    }

    /// That range, less what the other conditions rule out at its upper end.
    #[inline]
    fn narrowed(
        &self,
        source: &str,
        level: &Level,
        (low, mut high): (i64, i64),
        work: &mut Workspace,
    ) -> Result<Option<(i64, i64)>> {
        if (level.may_narrow || high == i64::MAX) && low > i64::MIN && high.saturating_sub(low) > LANES as i64 {
            work.meter.spend(64 * self.surcharge)?;
            high = self.last_possible(low, high, work);
        }
        if low == i64::MIN || high == i64::MAX {
            let (name, span) = &self.rule.choices[work.variables.len() - self.rule.coordinates];
            return Err(error_at(
                source,
                span,
                rules::unbounded(name, joined(&work.variables[..self.rule.coordinates], " ")),
            ));
        } else if low > high {
            return Ok(None);
        }
        if low < -LARGEST || high > LARGEST { Err(too_large()) } else { Ok(Some((low, high))) }
    }

    /// Lowers `high` to where bounds alone rule out every larger value of the next choice.
    fn last_possible(&self, low: i64, high: i64, work: &mut Workspace) -> i64 {
        let var = work.variables.len();
        let mut possible_from = |from: i64| {
            work.ranges.clear();
            work.ranges.extend(work.variables.iter().map(|&value| Interval::point(value.into())));
            work.ranges.push(Interval::new(from.into(), if high == i64::MAX { ENDLESS } else { high.into() }));
            for (later, level) in (var + 1..).zip(&self.levels[var + 1 - self.rule.coordinates..]) {
                work.ranges.push(Interval::ALL);
                level
                    .bounds
                    .iter()
                    .for_each(|bound| Interval::narrow(&mut work.ranges, later, &bound.factor, &bound.rest.expr));
            }
            work.ranges.iter().all(|range| range.low <= range.high)
                && self.rule.guard.iter().all(|cond| may_hold(cond, &work.ranges))
        };
        let (mut possible, mut impossible) = (low - 1, high.min(LARGEST));
        if possible_from(impossible) {
            return high;
        }
        // Gallop up from the low end, where the limit usually is, then bisect.
        let mut stride = 16i64;
        while impossible.saturating_sub(possible) > 1 {
            let next = possible + stride.min(impossible.saturating_sub(possible) / 2);
            if possible_from(next) {
                (possible, stride) = (next, stride.saturating_mul(4));
            } else {
                impossible = next;
            }
        }
        possible
    }

    /// Hands over the run that starts at the current variables.
    #[inline]
    fn run(&self, count: i64, work: &mut Workspace, visit: &mut impl Visit) -> Result<bool> {
        work.option.clear();
        let step = self.step.as_deref().unwrap_or_default();
        for (index, result) in self.results.iter().enumerate() {
            let value = match result.word(&work.variables, &mut work.registers) {
                Err(Fault::Void) => return Ok(true),
                value => value.map_err(|_| too_large())?,
            };
            let end = step.get(index).map_or(value, |step| step.saturating_mul(count - 1).saturating_add(value));
            if value.max(end) > LARGEST {
                return Err(too_large());
            }
            work.option.push(value);
        }
        // A lone option has no step, and any numbers of the right length will do for one.
        visit(Run { start: &work.option, step: self.step.as_deref().unwrap_or(&work.option), count })
    }

    /// Tries `lanes` values of the innermost choice.
    fn batch(&self, level: &Level, lanes: usize, work: &mut Workspace, visit: &mut impl Visit) -> Result<bool> {
        if !self.code.run(&work.variables, lanes, &mut work.registers) {
            let (var, first) = (work.variables.len() - 1, work.variables[work.variables.len() - 1]);
            for lane in 0..lanes as i64 {
                work.variables[var] = first + lane;
                work.meter.spend((1 << 10) + 16 * self.surcharge)?;
                if all_hold(&level.tests, &work.variables, &mut work.registers)? && !self.run(1, work, visit)? {
                    return Ok(false);
                }
            }
            work.variables[var] = first;
            return Ok(true);
        }
        for lane in (0..lanes).filter(|&lane| work.registers[self.registers[0]][lane] == 1) {
            work.option.clear();
            work.option.extend(self.registers[1..].iter().map(|&register| work.registers[register][lane]));
            if work.option.iter().any(|&value| value > LARGEST) {
                return Err(too_large());
            } else if !work.option.contains(&VOID) && !visit(Run { start: &work.option, step: &work.option, count: 1 })?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[inline]
pub(super) fn all_hold(tests: &[Test], variables: &[i64], registers: &mut Registers) -> Result<bool> {
    for test in tests {
        if !test.holds(variables, registers).ok_or_else(too_large)? {
            return Ok(false);
        }
    }
    Ok(true)
}
