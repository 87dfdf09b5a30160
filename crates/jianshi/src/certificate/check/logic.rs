//! Conditions of the rule language as formulas about natural numbers.

use std::collections::BTreeSet;
use std::rc::Rc;

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use super::digits::{Places, System};
use crate::budget::{Budget, Meter};
use crate::certificate::law::Automaton;
use crate::error::{Error, Result};
use crate::lang::{Atom, Cond, Expr, Op};
use crate::text::{certificates, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::certificate) enum Sign {
    NotNegative,
    Zero,
    NotZero,
}

#[derive(Clone, Debug)]
pub(in crate::certificate) enum Formula {
    /// The expression is linear.
    Compare(Expr, Sign),
    /// The automaton accepts these variables, which differ.
    Digits(Rc<Automaton>, Vec<usize>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Box<Formula>),
    Exists(Vec<usize>, Box<Formula>),
}

/// The variables of a linear expression, ascending, with their factors.
pub(in crate::certificate) fn terms(expr: &Expr) -> impl Iterator<Item = (usize, &IBig)> {
    expr.terms.iter().filter_map(|(atom, factor)| match atom {
        Atom::Var(var) => Some((*var, factor)),
        Atom::Call(..) => None,
    })
}

impl Formula {
    pub(in crate::certificate) fn free(&self) -> BTreeSet<usize> {
        match self {
            Self::Compare(expr, _) => terms(expr).map(|(var, _)| var).collect(),
            Self::Digits(_, vars) => vars.iter().copied().collect(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::free).collect(),
            Self::Not(inner) => inner.free(),
            Self::Exists(bound, inner) => inner.free().into_iter().filter(|var| !bound.contains(var)).collect(),
        }
    }

    pub(super) fn not(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// All the `facts` hold, for some values of the variables from `first` on.
    pub(in crate::certificate) fn exists(first: usize, facts: Vec<Self>) -> Self {
        let all = Self::All(facts);
        let bound: Vec<usize> = all.free().range(first..).copied().collect();
        if bound.is_empty() { all } else { Self::Exists(bound, Box::new(all)) }
    }
}

/// One way for an expression to have a value: where the facts hold, it is this linear one.
type Case = (Vec<Formula>, Expr);

pub(in crate::certificate) struct Translator<'a> {
    system: System,
    /// The first variable that is not in use.
    next: usize,
    bytes: u128,
    budget: &'a Budget,
    meter: Meter<'a>,
}

impl<'a> Translator<'a> {
    /// A larger constant is spelt out in digits, or an automaton would have to count up to it.
    const SMALL: u8 = 100;

    pub(in crate::certificate) fn new(system: System, first_unused: usize, budget: &'a Budget) -> Self {
        Self { system, next: first_unused, bytes: 0, budget, meter: Meter::new(budget) }
    }

    /// Accounts for so many more terms.
    pub(super) fn spend(&mut self, terms: usize) -> Result<()> {
        self.bytes += 512 * terms as u128;
        self.meter.spend(64 * terms as u64)?;
        self.budget.reserve(self.bytes, limits::the_search)
    }

    fn fresh(&mut self) -> usize {
        self.next += 1;
        self.next - 1
    }

    fn compare(&mut self, expr: Expr, sign: Sign) -> Result<Formula> {
        let size = (&expr.constant).unsigned_abs();
        self.spend(expr.size() + 16 * size.as_words().len())?;
        if size <= Self::SMALL.into() || expr.terms.is_empty() {
            return Ok(Formula::Compare(expr, sign));
        }
        if self.system.classic().is_none() {
            // All its places are held at once.
            self.spend(size.as_words().len().saturating_pow(2) * 4)?;
        }
        let var = self.fresh();
        let spelt = Expr::var(var).times(&expr.constant.signum()) + Expr { constant: IBig::ZERO, ..expr };
        Ok(Formula::exists(
            var,
            vec![Formula::Digits(self.system.number(&size).into(), vec![var]), Formula::Compare(spelt, sign)],
        ))
    }

    fn at_most(&mut self, low: Expr, high: Expr) -> Result<Formula> {
        self.compare(high - low, Sign::NotNegative)
    }

    /// A new variable, and the fact that it equals `expr`, which thus is not negative.
    fn named(&mut self, expr: Expr) -> Result<(usize, Formula)> {
        let var = self.fresh();
        Ok((var, self.compare(expr - Expr::var(var), Sign::Zero)?))
    }

    /// ⌊x / m⌋, which is some q or −1 − q. It leaves a remainder from 0 to just before m.
    fn quotient(&mut self, x: &Expr, m: &IBig) -> Result<Vec<Case>> {
        let (x, m, q) = (x.clone().times(&m.signum()), m * m.signum(), Expr::var(self.fresh()));
        let may_be_negative = x.constant < IBig::ZERO || terms(&x).any(|(_, factor)| *factor < IBig::ZERO);
        let mut cases = Vec::new();
        for q in [q.clone(), -q - 1.into()].into_iter().take(1 + usize::from(may_be_negative)) {
            let rest = x.clone() - q.clone().times(&m);
            cases.push((
                vec![self.at_most(0.into(), rest.clone())?, self.at_most(rest + 1.into(), m.clone().into())?],
                q,
            ));
        }
        Ok(cases)
    }

    /// ⌊βx⌋. For negative x it is −1 − ⌊β|x|⌋, as β is irrational.
    fn times_root(&mut self, places: Places, x: &Expr) -> Result<Vec<Case>> {
        let (shift, overshoots, mut cases) = (Rc::new(places.shift()), Rc::new(places.overshoots()), Vec::new());
        for is_negative in [false, true] {
            let ((size, is_size), longer) =
                (self.named(if is_negative { -x.clone() } else { x.clone() })?, self.fresh());
            let sign = self.at_most(u8::from(is_negative).into(), Expr::var(size))?;
            let is_over = Formula::Digits(Rc::clone(&overshoots), vec![size]);
            for (fact, excess) in [(is_over.clone().not(), 0), (is_over, 1)] {
                let facts =
                    vec![is_size.clone(), sign.clone(), Formula::Digits(Rc::clone(&shift), vec![size, longer]), fact];
                let product = Expr::var(longer) - excess.into();
                cases.push((facts, if is_negative { -product - 1.into() } else { product }));
            }
        }
        Ok(cases)
    }

    /// 1 if x is in the set, and 0 if not.
    fn member(&mut self, x: Expr, set: Automaton) -> Result<Vec<Case>> {
        let (var, is_x) = self.named(x)?;
        let inside = Formula::exists(var, vec![is_x, Formula::Digits(set.into(), vec![var])]);
        Ok(vec![(vec![inside.clone()], 1.into()), (vec![inside.not()], 0.into())])
    }

    fn call(&mut self, op: Op, x: Expr, y: Expr) -> Result<Vec<Case>> {
        let (places, beyond) = (self.system.classic(), || Error::rejected(certificates::inexpressible(op.described())));
        let mut ordered = |low: &Expr, high: &Expr, value: &Expr| -> Result<Case> {
            Ok((vec![self.at_most(low.clone(), high.clone())?], value.clone()))
        };
        Ok(match (op, y.as_constant()) {
            (Op::Min, _) => vec![ordered(&x, &y, &x)?, ordered(&y, &x, &y)?],
            (Op::Max, _) => vec![ordered(&x, &y, &y)?, ordered(&y, &x, &x)?],
            (Op::Abs, _) => vec![ordered(&0.into(), &x, &x)?, ordered(&x, &0.into(), &-x.clone())?],
            (Op::Divide | Op::Modulo, Some(m)) if m.is_zero() => Vec::new(),
            (Op::Divide, Some(m)) => self.quotient(&x, m)?,
            (Op::Modulo, Some(m)) => {
                self.quotient(&x, m)?.into_iter().map(|(facts, q)| (facts, x.clone() - q.times(m))).collect()
            }
            (Op::Xor, _) => {
                let ((x, is_x), (y, is_y), xor) = (self.named(x)?, self.named(y)?, self.fresh());
                vec![(
                    vec![
                        is_x,
                        is_y,
                        Formula::Digits(places.and_then(Places::xor).ok_or_else(beyond)?.into(), vec![x, y, xor]),
                    ],
                    Expr::var(xor),
                )]
            }
            (Op::IsPower, Some(base)) => {
                self.member(x, places.and_then(|places| places.powers(base)).ok_or_else(beyond)?)?
            }
            (Op::IsFibonacci, _) => self.member(x, places.and_then(Places::fibonacci_numbers).ok_or_else(beyond)?)?,
            (Op::FloorPhi, _) if places == Some(Places::FIBONACCI) => self.times_root(Places::FIBONACCI, &x)?,
            (Op::FloorSqrt, Some(square)) => {
                let places = places.ok_or_else(beyond)?;
                let (c, d) = places.root(square).ok_or_else(beyond)?;
                let cases = self.times_root(places, &x.clone().times(&c))?.into_iter();
                cases.map(|(facts, product)| (facts, product - x.clone().times(&d))).collect()
            }
            _ => return Err(beyond()),
        })
    }

    /// Each pair of cases, with the cases that `join` makes of their values.
    fn pairs(
        &mut self,
        lefts: &[Case],
        rights: &[Case],
        join: impl Fn(&mut Self, Expr, Expr) -> Result<Vec<Case>>,
    ) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for (left, right) in lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right))) {
            for (facts, value) in join(self, left.1.clone(), right.1.clone())? {
                self.spend(value.size() + 2 * (left.0.len() + right.0.len()))?;
                cases.push(([&left.0[..], &right.0, &facts].concat(), value));
            }
        }
        Ok(cases)
    }

    /// Where the expression is void, it has no case.
    fn cases(&mut self, expr: &Expr) -> Result<Vec<Case>> {
        let mut sums = vec![(Vec::new(), expr.constant.clone().into())];
        for (atom, factor) in &expr.terms {
            let own = match atom {
                Atom::Var(var) => vec![(Vec::new(), Expr::var(*var))],
                Atom::Call(op, arguments) => {
                    let (firsts, seconds) = (self.cases(&arguments[0])?, self.cases(&arguments[1])?);
                    self.pairs(&firsts, &seconds, |translator, x, y| translator.call(*op, x, y))?
                }
            };
            sums = self.pairs(&sums, &own, |_, sum, term| Ok(vec![(Vec::new(), sum + term.times(factor))]))?;
        }
        Ok(sums)
    }

    /// Where the condition is true, and so not void.
    pub(in crate::certificate) fn cond(&mut self, cond: &Cond) -> Result<Formula> {
        let (expr, sign) = match cond {
            Cond::NotNegative(expr) => (expr, Sign::NotNegative),
            Cond::Zero(expr) => (expr, Sign::Zero),
            Cond::NotZero(expr) => (expr, Sign::NotZero),
            Cond::All(parts) => {
                return parts.iter().map(|part| self.cond(part)).collect::<Result<_>>().map(Formula::All);
            }
            Cond::Any(parts) => {
                // Reading stops at a void side, so those before the true one must be false.
                let mut sides = Vec::new();
                for (index, part) in parts.iter().enumerate() {
                    self.meter.spend(index as u64)?;
                    let earlier = parts[..index].iter().filter(|earlier| !earlier.is_total());
                    let facts = earlier.map(|earlier| earlier.clone().negated()).chain([part.clone()]);
                    sides.push(self.cond(&Cond::All(facts.collect()))?);
                }
                return Ok(Formula::Any(sides));
            }
        };
        let (first, mut sides) = (self.next, Vec::new());
        for (mut facts, value) in self.cases(expr)? {
            facts.push(self.compare(value, sign)?);
            sides.push(Formula::exists(first, facts));
        }
        Ok(Formula::Any(sides))
    }
}
