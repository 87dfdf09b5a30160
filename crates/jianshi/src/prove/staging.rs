//! The positions from which a move leads into a set, found one variable at a time.
//!
//! The automaton of a whole move reads two positions at once, and in most numeral systems it is huge. It is never
//! needed. A condition such as B − A = b − a is three facts on few tracks, once x names B − A and y names b − a. The
//! set is then carried through the facts in turn, and each track is dropped as soon as no other fact has it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use dashu_base::{Abs, UnsignedAbs};
use dashu_int::{IBig, UBig};
use jianshi_automata::{Dfa, Effort};

use super::allowance::Built;
use super::formula::Compiler;
use super::steps::{OPTION, Step};
use crate::lang::{Atom, Cond, Expr};

/// The first track that names a form of the option, and the first that names one of the position.
const OPTION_NAMES: usize = 3 << 10;
const POSITION_NAMES: usize = 1 << 12;
/// A condition on fewer variables is cheap as it stands.
const MANY_VARIABLES: usize = 4;
/// Each name doubles the cases, since its form may have either sign.
const MOST_NAMES: usize = 4;
const MOST_ALTERNATIVES: usize = 16;

fn variables(cond: &Cond) -> BTreeSet<usize> {
    let mut variables = BTreeSet::new();
    cond.each_expr(&mut |expr| {
        expr.each_atom(&mut |atom| {
            if let Atom::Var(var) = atom {
                variables.insert(*var);
            }
        });
    });
    variables
}

/// The conditions, with each wide `or` split into a list for each of its sides.
fn alternatives(conds: &[Cond]) -> Vec<Vec<Cond>> {
    let (mut pending, mut done) = (vec![conds.to_vec()], Vec::new());
    while let Some(mut conds) = pending.pop() {
        let room = MOST_ALTERNATIVES.saturating_sub(pending.len() + done.len());
        let is_wide_or = |cond: &mut Cond| {
            matches!(cond, Cond::Any(sides) if sides.len() <= room)
                && cond.is_total()
                && variables(cond).len() >= MANY_VARIABLES
        };
        let wide = conds.extract_if(.., is_wide_or).next();
        let Some(Cond::Any(sides)) = wide else {
            done.push(conds);
            continue;
        };
        for side in sides {
            let mut conds = conds.clone();
            side.push_conjuncts(&mut conds);
            pending.push(conds);
        }
    }
    done
}

/// Leaves out each linear bound that is the sum of two others, as j ≥ 1 is of j ≥ k and k ≥ 1. It would hold a track.
fn without_sums(mut conds: Vec<Cond>) -> Vec<Cond> {
    /// The search is cubic.
    const MOST_CONDITIONS: usize = 24;
    let bound = |cond: &Cond| match cond {
        Cond::NotNegative(expr) if expr.is_linear() => Some(expr.clone()),
        _ => None,
    };
    for index in (0..conds.len()).rev().filter(|&index| index < MOST_CONDITIONS) {
        let cond = conds.remove(index);
        let others = Vec::from_iter(conds.iter().take(MOST_CONDITIONS).filter_map(bound));
        let is_sum = |own: Expr| {
            let mut rests = others.iter().flat_map(|x| others.iter().map(|y| own.clone() - x.clone() - y.clone()));
            rests.any(|rest| rest.as_constant().is_some_and(|rest| *rest >= IBig::ZERO))
        };
        if !bound(&cond).is_some_and(is_sum) {
            conds.insert(index, cond);
        }
    }
    conds
}

/// The terms of a linear comparison that belong to the option, and those that belong to the position.
fn forms(cond: &Cond) -> Option<[Expr; 2]> {
    let (Cond::NotNegative(expr) | Cond::Zero(expr) | Cond::NotZero(expr)) = cond else { return None };
    let is_of_option = |(atom, _): &(Atom, IBig)| atom.uses(&|var| (OPTION..POSITION_NAMES).contains(&var));
    let (option, position) = expr.terms.iter().cloned().partition(is_of_option);
    expr.is_linear().then(|| [option, position].map(|terms| Expr { terms, constant: IBig::ZERO }))
}

/// The sum of the sizes of all factors. The carries grow with it.
fn weight(conds: &[Cond]) -> UBig {
    let terms = conds.iter().filter_map(forms).flatten().flat_map(|form| form.terms);
    terms.map(|(_, factor)| factor.unsigned_abs()).sum()
}

/// Conditions in which some forms have names.
#[derive(Clone)]
struct Named {
    conds: Vec<Cond>,
    /// For each name, that it equals its form.
    definitions: Vec<Cond>,
}

impl Named {
    /// The conditions where `form`, one side of some of them, equals `value`.
    fn with(&self, form: &Expr, value: &Expr) -> Self {
        let side = |cond: &Cond| forms(cond)?.into_iter().find(|side| side.terms.len() > 1 && shares(side, form));
        let rewritten = |change: &dyn Fn(&Expr) -> Expr| -> Vec<Cond> {
            let one = |cond: &Cond| match side(cond) {
                Some(side) => cond.map(&|expr| expr.clone() - side.clone() + change(&side)),
                None => cond.clone(),
            };
            self.conds.iter().map(one).collect()
        };
        let only_itself = rewritten(&|side| if side == form { value.clone() } else { side.clone() });
        // The name takes the place of a variable in the other forms too, so that no step needs more tracks.
        let replacing = form.terms.iter().filter(|(_, factor)| factor.abs().is_one()).map(|(atom, factor)| {
            let solved = Expr::atom(atom.clone()) + (value.clone() - form.clone()).times(factor);
            rewritten(&|side| side.replace_atoms(&|other| (other == atom).then(|| solved.clone())))
        });
        let conds = replacing.min_by_key(|conds| weight(conds)).unwrap_or(only_itself);
        let definition = Cond::zero(form.clone() - value.clone());
        Self { conds, definitions: self.definitions.iter().cloned().chain([definition]).collect() }
    }

    /// Names the forms of every wide comparison, the lightest first. Tracks are never negative, so each sign is a case.
    fn push_cases(self, cases: &mut Vec<Vec<Cond>>) {
        let is_wide = |[option, position]: &[Expr; 2]| {
            let sizes = [option.terms.len(), position.terms.len()];
            !sizes.contains(&0) && sizes[0] + sizes[1] >= MANY_VARIABLES
        };
        let wide = self.conds.iter().filter(|cond| forms(cond).as_ref().is_some_and(is_wide));
        let lightest = wide.min_by_key(|cond| weight(std::slice::from_ref(cond))).and_then(forms);
        let Some(sides) = lightest.filter(|_| self.definitions.len() < MOST_NAMES) else {
            cases.push([self.conds, self.definitions].concat());
            return;
        };
        let names = [OPTION_NAMES, POSITION_NAMES].map(|first| Expr::var(first + self.definitions.len()));
        let mut signed = vec![self];
        for (form, name) in sides.iter().zip(names).filter(|(form, _)| form.terms.len() > 1) {
            let values = [name.clone(), -name - 1.into()];
            signed = signed.iter().flat_map(|case| values.iter().map(|value| case.with(form, value))).collect();
        }
        signed.into_iter().for_each(|case| case.push_cases(cases));
    }
}

/// Whether two forms have a variable in common.
fn shares(left: &Expr, right: &Expr) -> bool {
    left.terms.iter().any(|(atom, _)| !right.coefficient(atom).is_zero())
}

/// A step as facts on few tracks.
pub(super) struct Stages {
    facts: Vec<Dfa>,
    to: Vec<usize>,
}

impl Stages {
    /// The cases of all the steps, the cheapest first.
    pub(super) fn of(steps: &[Step], compiler: &mut Compiler) -> Built<Vec<Self>> {
        let (mut all, mut bytes) = (Vec::new(), 0);
        for step in steps {
            let mut cases = Vec::new();
            for conds in alternatives(&step.conds) {
                Named { conds: without_sums(conds), definitions: Vec::new() }.push_cases(&mut cases);
            }
            for conds in cases {
                let mut facts = conds.iter().map(|cond| compiler.cond(cond)).collect::<Built<Vec<Dfa>>>()?;
                facts.push(step.from.clone());
                if !facts.iter().any(Dfa::is_empty) {
                    bytes += facts.iter().map(Dfa::bytes).sum::<usize>();
                    compiler.effort.spend(1, bytes)?;
                    all.push(Self { facts, to: step.to.clone() });
                }
            }
        }
        all.sort_by_key(|stages| stages.facts.iter().map(Dfa::bytes).sum::<usize>());
        Ok(all)
    }

    /// The positions of `among` that have such a move into `target`.
    pub(super) fn leading_into(&self, target: &Dfa, among: &Dfa, effort: &mut dyn Effort) -> Built<Dfa> {
        let mut facts: Vec<&Dfa> = self.facts.iter().chain([among]).collect();
        let mut set = target.renamed(|axis| self.to[axis], effort)?;
        while !set.is_empty() {
            let own = set.alphabet().tracks();
            let tied_to = |track: usize| -> BTreeSet<usize> {
                let tracks = facts.iter().map(|fact| fact.alphabet().tracks()).filter(|tracks| tracks.contains(&track));
                tracks.flatten().chain(own).copied().collect()
            };
            let hidden = facts.iter().flat_map(|fact| fact.alphabet().tracks()).chain(own).copied();
            let next = hidden.filter(|&track| track >= OPTION).min_by_key(|&track| {
                (!own.contains(&track), tied_to(track).len(), Reverse(track < POSITION_NAMES), Reverse(track))
            });
            let Some(track) = next else {
                return Ok(facts.iter().try_fold(set, |set, fact| set.and(fact, effort))?);
            };
            let tracks = tied_to(track);
            let is_ready = |fact: &mut &Dfa| fact.alphabet().tracks().iter().all(|track| tracks.contains(track));
            let mut ready: Vec<&Dfa> = facts.extract_if(.., is_ready).collect();
            ready.sort_by_key(|fact| (!fact.alphabet().tracks().contains(&track), fact.bytes()));
            for fact in ready {
                set = set.and(fact, effort)?;
            }
            set = set.exists(track, effort)?;
        }
        Ok(Dfa::constant(among.alphabet().clone(), false))
    }
}
