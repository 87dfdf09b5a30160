//! Single moves from a position of any size: some of its options, or those of a given form.
//!
//! With the position filled in, a rule's conditions speak of its choices alone. The narrowest choice
//! is tried first, so an equation costs one try however long the numbers are.

use std::collections::BTreeSet;

use dashu_base::DivEuclid;
use dashu_int::{IBig, UBig};

use super::cond::Cond;
use super::expr::{Atom, Expr};
use super::operation::Fault;
use super::{Program, Rule, Workspace, too_large, words};
use crate::budget::{Budget, Meter};
use crate::error::{ErrorKind, Result};
use crate::model::{Rules, Run};

/// Of a longer range, only so many values are tried.
const SAMPLES: usize = 8;

/// What one number of an option must be.
#[derive(Clone, Debug)]
pub(crate) enum Wanted {
    Exactly(UBig),
    AtLeast(UBig),
}

impl Wanted {
    fn cond(&self, result: &Expr) -> Cond {
        let (Self::Exactly(number) | Self::AtLeast(number)) = self;
        let excess = result.clone() - IBig::from(number.clone()).into();
        if let Self::Exactly(_) = self { Cond::zero(excess) } else { Cond::not_negative(excess) }
    }
}

/// Options, each its parts' numbers in a row.
#[derive(Default)]
pub(crate) struct Reached {
    pub(crate) options: BTreeSet<Vec<UBig>>,
    /// There may be others.
    pub(crate) is_partial: bool,
}

/// The bounds that conditions on `var` alone put on it.
fn bounds(rule: &Rule, var: usize) -> (Option<IBig>, Option<IBig>) {
    let (mut low, mut high): (Option<IBig>, Option<IBig>) = (None, None);
    for cond in &rule.guard {
        let (Cond::NotNegative(expr) | Cond::Zero(expr)) = cond else { continue };
        let [(atom, factor)] = &expr.terms[..] else { continue };
        let signs = if *atom != Atom::Var(var) { 0 } else { 1 + usize::from(matches!(cond, Cond::Zero(_))) };
        for sign in [1, -1].into_iter().take(signs) {
            let (factor, rest): (IBig, IBig) = (factor * sign, &expr.constant * sign);
            if factor > IBig::ZERO {
                low = low.max(Some(-rest.div_euclid(factor)));
            } else {
                high = high.into_iter().chain([rest.div_euclid(-factor)]).min();
            }
        }
    }
    (low, high)
}

impl Reached {
    /// Adds up to `most` options of a rule in which only choices are left.
    fn sample(&mut self, rule: &Rule, most: usize, meter: &mut Meter) -> Result<()> {
        meter.spend(256 * rule.guard.len() as u64)?;
        let open = (rule.coordinates..rule.variables()).filter(|&var| rule.uses(var));
        let ranges = open.map(|var| (var, bounds(rule, var)));
        let width = |(low, high): &(Option<IBig>, Option<IBig>)| Some(high.as_ref()? - low.as_ref()?);
        if rule.guard.contains(&Cond::FALSE) {
            return Ok(());
        } else if self.options.len() >= most {
            self.is_partial = true;
            return Ok(());
        }
        let Some((var, range)) =
            ranges.min_by_key(|(_, range)| width(range).map_or((true, IBig::ZERO), |w| (false, w)))
        else {
            return self.add(rule);
        };
        let count = width(&range)
            .map_or(usize::MAX, |width| usize::try_from((width + 1u8).max(IBig::ZERO)).unwrap_or(usize::MAX));
        self.is_partial |= count > SAMPLES;
        let (low, high) = range;
        let first = (0..count.min(SAMPLES)).map(|index| low.clone().unwrap_or_default() + index);
        let mut values = first.chain(high.filter(|_| count > SAMPLES));
        values.try_for_each(|value| self.sample(&rule.replace(var, &value.into()), most, meter))
    }

    /// Adds the option of a rule in which nothing is left to choose, if its conditions hold.
    fn add(&mut self, rule: &Rule) -> Result<()> {
        let holds = rule.guard.iter().try_fold(true, |holds, cond| Ok(holds && cond.exact(&|_| IBig::ZERO)?));
        let results = rule.parts.iter().flatten().map(|result| {
            result.exact(&|_| IBig::ZERO).and_then(|number| UBig::try_from(number).map_err(|_| Fault::Void))
        });
        match holds.and_then(|holds| holds.then(|| results.collect()).transpose()) {
            Ok(option) => self.options.extend(option),
            Err(Fault::Void) => {}
            Err(Fault::Overflow) => return Err(too_large()),
        }
        Ok(())
    }
}

fn option_at(run: &Run, index: i64) -> Vec<UBig> {
    run.start.iter().zip(run.step).map(|(start, step)| UBig::from((start + step * index) as u64)).collect()
}

/// The first and the last place in a run where the options are as wanted.
fn span(run: &Run, wanted: &[Wanted]) -> Option<[i64; 2]> {
    let (mut low, mut high) = (0, i128::from(run.count) - 1);
    for ((&start, &step), wanted) in run.start.iter().zip(run.step).zip(wanted) {
        let (Wanted::Exactly(number) | Wanted::AtLeast(number)) = wanted;
        let excess = i128::from(start) - i128::from(i64::try_from(number).ok()?);
        for sign in [1, -1].into_iter().take(1 + usize::from(matches!(wanted, Wanted::Exactly(_)))) {
            match (sign * excess, sign * i128::from(step)) {
                (excess, step @ 1..) => low = low.max(-excess.div_euclid(step)),
                (excess, step @ ..=-1) => high = high.min(excess.div_euclid(-step)),
                (..=-1, _) => return None,
                _ => {}
            }
        }
    }
    (low <= high).then_some([low as i64, high as i64])
}

impl Program {
    /// The rules with the position filled in. There are none at an end.
    fn rules_at<'a>(&'a self, position: &'a [UBig]) -> Result<impl Iterator<Item = Rule> + 'a> {
        let mut is_end = false;
        for test in &self.end {
            is_end |= test.holds_exactly(&|var| position[var].clone().into()).ok_or_else(too_large)?;
        }
        let value =
            |var: usize| position.get(var).map_or_else(|| Expr::var(var), |number| IBig::from(number.clone()).into());
        Ok(self.moves.iter().filter(move |_| !is_end).map(move |options| options.rule.substitute(&value)))
    }

    /// The options of a position: all if there are at most `most`, and otherwise about so many, with
    /// both ends of each long range. It is empty only if there is no move.
    pub(crate) fn some_options(&self, position: &[UBig], most: usize, budget: &Budget) -> Result<Reached> {
        let mut reached = Reached::default();
        let mut take = |run: Run| {
            let step = if run.count > most as i64 { run.count / SAMPLES as i64 } else { 1 };
            let places = std::iter::successors(Some(0), |&index: &i64| index.checked_add(step.max(1)));
            let places = places.take_while(|&index| index < run.count).chain([run.count - 1]);
            reached.options.extend(places.map(|index| option_at(&run, index)));
            reached.is_partial |= step > 1 || reached.options.len() > most;
            Ok(reached.options.len() <= most)
        };
        // Sparse options among a long range of choices are not worth waiting for, once there are some.
        let brief = budget.clone().steps(1 << 22);
        let listed = words(position).and_then(|words| self.each_option(&words, &mut Workspace::new(&brief), &mut take));
        match listed {
            Err(error) if error.kind() == ErrorKind::Undecided => {}
            listed => return listed.map(|_| reached),
        }
        let mut meter = Meter::new(budget);
        for rule in self.rules_at(position)? {
            reached.sample(&rule, reached.options.len() + most.clamp(1, 4 * SAMPLES), &mut meter)?;
        }
        if reached.options.is_empty() && reached.is_partial {
            self.each_option(&words(position)?, &mut Workspace::new(budget), &mut |run: Run| {
                reached.options.insert(option_at(&run, 0));
                Ok(false)
            })?;
        }
        Ok(reached)
    }

    /// The options that are as `wanted`, or at least two of them if there are several.
    pub(crate) fn options_like(&self, position: &[UBig], wanted: &[Wanted], budget: &Budget) -> Result<Reached> {
        let (mut reached, mut meter) = (Reached::default(), Meter::new(budget));
        let mut unsettled = Vec::new();
        for (options, rule) in self.moves.iter().zip(self.rules_at(position)?) {
            if rule.parts.len() * position.len() == wanted.len() {
                let conds = rule.parts.iter().flatten().zip(wanted).map(|(result, wanted)| wanted.cond(result));
                reached.sample(&rule.with(Cond::all(conds)), 2, &mut meter)?;
                unsettled.extend(std::mem::take(&mut reached.is_partial).then_some(options));
            }
        }
        let is_open = |wanted: &Wanted| matches!(wanted, Wanted::AtLeast(_));
        let enough = if wanted.iter().any(is_open) { 2 } else { 1 };
        for options in unsettled {
            if reached.options.len() < enough {
                self.each_of(options, &words(position)?, &mut Workspace::new(budget), &mut |run: Run| {
                    reached
                        .options
                        .extend(span(&run, wanted).into_iter().flatten().map(|index| option_at(&run, index)));
                    Ok(reached.options.len() < enough)
                })?;
            }
        }
        Ok(reached)
    }
}
