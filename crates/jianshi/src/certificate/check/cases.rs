//! A move as cases, each a list of machines on few tracks. Outside the bases, one machine for a whole move is huge.
//!
//! Only three rewritings are used. An `or` is split into its sides. A bound that is the sum of two others is left out.
//! And a linear form gets a name: a new variable n with form = n, or in another case form = −1 − n. Any multiple of
//! that equation may then be added to a comparison.

use std::collections::BTreeSet;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::evaluate::Evaluator;
use super::game::Move;
use super::logic::{Formula, Sign, terms};
use super::machine::Machine;
use crate::error::Result;
use crate::lang::{Atom, Expr};

/// The first variable that names a form of the option, and the first that names one of the position.
const OPTION_NAMES: usize = 1 << 29;
const POSITION_NAMES: usize = 1 << 30;
/// A formula on fewer variables is cheap as it stands.
const WIDE: usize = 4;
const MOST_NAMES: usize = 4;
const MOST_SPLITS: usize = 32;
const MOST_ADDED: usize = 24;

fn push_conjuncts(formula: &Formula, conjuncts: &mut Vec<Formula>) {
    match formula {
        Formula::All(parts) => parts.iter().for_each(|part| push_conjuncts(part, conjuncts)),
        Formula::Any(parts) if parts.len() == 1 => push_conjuncts(&parts[0], conjuncts),
        other => conjuncts.push(other.clone()),
    }
}

/// Lists of facts, such that the move exists just where all the facts of some list hold for some choices.
pub(super) fn split(holds: &Formula) -> Vec<Vec<Formula>> {
    let mut facts = Vec::new();
    push_conjuncts(if let Formula::Exists(_, inner) = holds { inner } else { holds }, &mut facts);
    let (mut pending, mut done) = (vec![facts], Vec::new());
    while let Some(mut facts) = pending.pop() {
        let room = MOST_SPLITS.saturating_sub(pending.len() + done.len());
        let is_wide_or = |fact: &mut Formula| {
            fact.free().len() >= WIDE && matches!(fact, Formula::Any(sides) if sides.len() <= room)
        };
        let wide = facts.extract_if(.., is_wide_or).next();
        let Some(Formula::Any(sides)) = wide else {
            done.push(facts);
            continue;
        };
        for side in &sides {
            let mut facts = facts.clone();
            push_conjuncts(side, &mut facts);
            pending.push(facts);
        }
    }
    done
}

/// Leaves out each bound that follows by adding two of those that stay.
fn pruned(mut pending: Vec<Formula>) -> Vec<Formula> {
    let bound = |fact: &Formula| match fact {
        Formula::Compare(expr, Sign::NotNegative) => Some(expr.clone()),
        _ => None,
    };
    let mut kept = Vec::new();
    while let Some(fact) = pending.pop() {
        let others = Vec::from_iter(pending.iter().chain(&kept).filter_map(bound).take(MOST_ADDED));
        let follows = bound(&fact).is_some_and(|own| {
            let mut sums = others.iter().flat_map(|x| others.iter().map(|y| x.clone() + y.clone()));
            sums.any(|sum| sum.terms == own.terms && sum.constant <= own.constant)
        });
        if !follows {
            kept.push(fact);
        }
    }
    kept.reverse();
    kept
}

/// Gives names to forms, in a game of so many numbers.
struct Namer(usize);

impl Namer {
    /// The terms of a comparison on the option's side, and those on the position's.
    fn sides(&self, fact: &Formula) -> [Expr; 2] {
        let mut sides = [Expr::default(), Expr::default()];
        if let Formula::Compare(expr, _) = fact {
            for (var, factor) in terms(expr) {
                sides[usize::from(var < self.0 || var >= POSITION_NAMES)].terms.push((Atom::Var(var), factor.clone()));
            }
        }
        sides
    }

    fn weight(&self, fact: &Formula) -> UBig {
        self.sides(fact).iter().flat_map(terms).map(|(_, factor)| factor.unsigned_abs()).sum()
    }

    /// Adds to each comparison whose `side` has several terms the multiple of `zero` that cancels the `pivot`.
    fn cancelled(&self, facts: &[Formula], side: usize, zero: &Expr, pivot: &Atom) -> Vec<Formula> {
        let one = |fact: &Formula| match fact {
            Formula::Compare(expr, sign) if self.sides(fact)[side].terms.len() > 1 => {
                let multiple: IBig = expr.coefficient(pivot) / zero.coefficient(pivot);
                Formula::Compare(expr.clone() - zero.clone().times(&multiple), *sign)
            }
            other => other.clone(),
        };
        facts.iter().map(one).collect()
    }

    fn push_cases(&self, facts: Vec<Formula>, equations: Vec<Formula>, cases: &mut Vec<Vec<Formula>>) {
        let is_wide = |fact: &&Formula| {
            let sizes = self.sides(fact).map(|side| side.terms.len());
            !sizes.contains(&0) && sizes[0] + sizes[1] >= WIDE
        };
        let lightest = facts.iter().filter(is_wide).min_by_key(|fact| self.weight(fact));
        let Some(forms) = lightest.filter(|_| equations.len() < MOST_NAMES).map(|fact| self.sides(fact)) else {
            cases.push([facts, equations].concat());
            return;
        };
        let names = [OPTION_NAMES, POSITION_NAMES].map(|first| Expr::var(first + equations.len()));
        let mut signed = vec![(facts, equations)];
        for (side, form) in forms.iter().enumerate().filter(|(_, form)| form.terms.len() > 1) {
            let zeros = [form.clone() - names[side].clone(), form.clone() + names[side].clone() + 1.into()];
            let named = |(facts, equations): &(Vec<Formula>, Vec<Formula>), zero: &Expr| {
                let rewritten = form.terms.iter().map(|(pivot, _)| self.cancelled(facts, side, zero, pivot));
                let facts = rewritten.min_by_key(|facts| facts.iter().map(|fact| self.weight(fact)).sum::<UBig>());
                (facts.unwrap_or_default(), [&equations[..], &[Formula::Compare(zero.clone(), Sign::Zero)]].concat())
            };
            signed = signed.iter().flat_map(|case| zeros.iter().map(|zero| named(case, zero))).collect();
        }
        signed.into_iter().for_each(|(facts, equations)| self.push_cases(facts, equations, cases));
    }
}

/// One way to move: all the facts hold, for some numbers on the tracks that are neither position nor option.
pub(super) struct Case<'a> {
    pub(super) facts: Vec<Machine>,
    pub(super) to: &'a [usize],
}

impl<'a> Case<'a> {
    /// The cases of all the moves, the smallest first.
    pub(super) fn of(moves: &'a [Move], evaluator: &mut Evaluator) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        for step in moves {
            let mut lists = Vec::new();
            if evaluator.is_base() {
                lists.push(vec![step.holds.clone()]);
            } else {
                let namer = Namer(step.to.len());
                split(&step.holds)
                    .into_iter()
                    .for_each(|facts| namer.push_cases(pruned(facts), Vec::new(), &mut lists));
            }
            for list in lists {
                let facts = list.iter().map(|fact| evaluator.evaluate(fact)).collect::<Result<Vec<Machine>>>()?;
                if !facts.iter().any(Machine::is_empty) {
                    evaluator.shop.held += facts.iter().map(Machine::size).sum::<usize>();
                    cases.push(Self { facts, to: &step.to });
                }
            }
        }
        cases.sort_by_key(|case| case.facts.iter().map(Machine::size).sum::<usize>());
        Ok(cases)
    }

    /// The numbers on the tracks below `kept` for which `first`, the facts and the `others` can all hold. The other
    /// tracks are dropped one at a time, each once all the machines that have it are in the product.
    pub(super) fn joined(
        &self,
        first: Machine,
        others: &[&Machine],
        kept: usize,
        evaluator: &mut Evaluator,
    ) -> Result<Machine> {
        let mut waiting: Vec<&Machine> = self.facts.iter().chain(others.iter().copied()).collect();
        let mut product = first;
        while !waiting.is_empty() && !product.is_empty() {
            let tied_to = |track: usize| -> BTreeSet<usize> {
                let machines = waiting.iter().copied().filter(|machine| machine.tracks.contains(&track));
                machines.chain([&product]).flat_map(|machine| &machine.tracks).copied().collect()
            };
            let all_tracks = || waiting.iter().flat_map(|machine| &machine.tracks).copied();
            let cost = |&track: &usize| {
                (!product.tracks.contains(&track), tied_to(track).len(), track >= POSITION_NAMES, usize::MAX - track)
            };
            let next = all_tracks().filter(|&track| track >= kept).min_by_key(cost);
            let tracks = next.map_or_else(|| all_tracks().collect(), tied_to);
            let is_ready = |machine: &mut &Machine| machine.tracks.iter().all(|track| tracks.contains(track));
            let mut ready: Vec<&Machine> = waiting.extract_if(.., is_ready).collect();
            ready.sort_by_key(|machine| (next.is_none_or(|track| !machine.tracks.contains(&track)), machine.size()));
            for machine in ready {
                product = evaluator.shop.both(&product, machine)?;
            }
            let is_needed = |track: &usize| *track < kept || waiting.iter().any(|other| other.tracks.contains(track));
            if !waiting.is_empty() || !evaluator.is_base() {
                product = evaluator.shop.projected(&product, |track| is_needed(&track))?;
            }
        }
        evaluator.shop.renamed(&product, |track| (track < kept).then_some(track))
    }

    /// The positions from which it leads into `target`, of those that all the `others` accept. The result may guess.
    pub(super) fn leading_into(
        &self,
        target: &Machine,
        among: &[&Machine],
        evaluator: &mut Evaluator,
    ) -> Result<Machine> {
        let option = evaluator.shop.renamed(target, |axis| Some(self.to[axis]))?;
        let from = self.joined(option, among, self.to.len(), evaluator)?;
        evaluator.widened(from, 0..self.to.len())
    }
}
