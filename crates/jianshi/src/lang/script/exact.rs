//! Works out formulas and the arithmetic of rules on numbers of any size. It has no lists of lists.

use std::rc::Rc;

use dashu_base::DivRem;
use dashu_int::IBig;
use hashbrown::HashMap;

use super::arithmetic::positive;
use super::formula::{Body, Formula};
use super::tree::{Clause, Condition, Fold, Form, Item, List, Number, Operator, Set, Slot};
use super::{MOST_NUMBERS, Script};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Remedy, Result};
use crate::lang::operation::{Fault, Op};
use crate::number::primes::{Divisors, prime_factors};
use crate::text::{limits, scripts};

/// Why an expression has no value.
enum Halt {
    Void,
    /// The formula must first be worked out at this number.
    Needs(IBig),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Void => Self::Void,
            Fault::Overflow => Error::undecided(scripts::formula_overflows(), Remedy::SmallerNumbers).into(),
        }
    }
}

type Worked<T> = std::result::Result<T, Halt>;
type Members = Rc<[IBig]>;

pub(crate) struct Exact<'a> {
    /// By slot.
    numbers: Vec<IBig>,
    lists: Vec<Members>,
    /// The slots from this one on belong to the comprehensions of a formula.
    first_bound: Slot,
    /// The lists and folds that depend on none of those, by their address. A fold is a list of one.
    invariants: HashMap<(usize, bool), Members>,
    depth: usize,
    earlier: HashMap<IBig, IBig>,
    budget: &'a Budget,
    meter: Meter<'a>,
}

fn settle<T>(worked: Worked<T>) -> Result<Option<T>> {
    match worked {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Void | Halt::Needs(_)) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn lists_of_lists() -> Halt {
    Halt::Failed(scripts::formula_with_lists_of_lists().into())
}

fn factorisable(number: &IBig) -> Worked<u64> {
    match i64::try_from(number) {
        Ok(number) => Ok(positive(number)?),
        Err(_) if *number < IBig::ZERO => Err(Halt::Void),
        Err(_) => Ok(u64::try_from(number).or(Err(Fault::Overflow))?),
    }
}

fn folded(fold: Fold, members: &[IBig]) -> Worked<IBig> {
    let by = |operator: Operator, empty: u8| {
        members.iter().try_fold(IBig::from(empty), |total, member| operator.exact(&total, member))
    };
    Ok(match fold {
        Fold::Len => members.len().into(),
        Fold::Sum => by(Operator::Add, 0)?,
        Fold::Product => by(Operator::Plain(Op::Multiply), 1)?,
        Fold::Gcd => by(Operator::Plain(Op::Gcd), 0)?,
        Fold::Xor => by(Operator::Plain(Op::Xor), 0)?,
        Fold::Min => members.iter().min().ok_or(Halt::Void)?.clone(),
        Fold::Max => members.iter().max().ok_or(Halt::Void)?.clone(),
    })
}

impl<'a> Exact<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self {
            numbers: Vec::new(),
            lists: Vec::new(),
            first_bound: 0,
            invariants: HashMap::new(),
            depth: 0,
            earlier: HashMap::new(),
            budget,
            meter: Meter::new(budget),
        }
    }

    /// For the expressions of these rules.
    pub(crate) fn of_script(script: &Script, budget: &'a Budget) -> Self {
        let mut exact = Self::new(budget);
        exact.make_room(script.slots.len());
        for (slot, members) in script.constants.lists() {
            exact.lists[slot] = members.iter().map(|&member| member.into()).collect();
        }
        exact
    }

    fn make_room(&mut self, slots: usize) {
        if self.numbers.len() < slots {
            self.numbers.resize(slots, IBig::ZERO);
            self.lists.resize(slots, Rc::new([]));
        }
    }

    pub(crate) fn set(&mut self, slot: Slot, value: IBig) {
        self.make_room(slot + 1);
        self.numbers[slot] = value;
    }

    /// `None` if it is void.
    pub(crate) fn value(&mut self, number: &Number) -> Result<Option<IBig>> {
        self.invariants.clear();
        settle(self.number(number))
    }

    /// A test that is void is false.
    pub(crate) fn passes(&mut self, test: &Condition) -> Result<bool> {
        self.invariants.clear();
        Ok(settle(self.test(test))? == Some(true))
    }

    /// What a formula gives for the numbers of its signature and a list: for a condition, 1 or 0. `None` if it is void.
    pub(crate) fn formula<T: Clone + Into<IBig>>(
        &mut self,
        formula: &Formula,
        numbers: &[T],
        list: &[T],
    ) -> Result<Option<IBig>> {
        self.make_room(formula.slots.len());
        self.first_bound = formula.numbers + usize::from(formula.has_list);
        for (slot, number) in numbers.iter().enumerate() {
            self.numbers[slot] = number.clone().into();
        }
        if formula.has_list {
            self.lists[formula.numbers] = list.iter().cloned().map(Into::into).collect();
        }
        self.earlier.clear();
        // A recurrence may run deep, so the numbers that wait for another are kept here and not on the stack.
        let mut waiting = Vec::new();
        loop {
            self.invariants.clear();
            self.depth = 0;
            self.meter.spend(32)?;
            let worked = match &formula.body {
                Body::Condition(test) => self.test(test).map(IBig::from),
                Body::Number(number) => self.number(number),
            };
            match (worked, waiting.pop()) {
                (Ok(value), Some(caller)) => {
                    self.earlier.insert(std::mem::replace(&mut self.numbers[0], caller), value);
                }
                (Err(Halt::Needs(number)), caller) => {
                    waiting.extend(caller);
                    let held = (waiting.len() + self.earlier.len()) as u128
                        * (96 + 2 * number.as_sign_words().1.len() as u128 * 8);
                    self.budget.reserve_so_far(held, limits::the_numbers)?;
                    waiting.push(std::mem::replace(&mut self.numbers[0], number));
                }
                (worked, _) => return settle(worked),
            }
        }
    }

    /// Whether a condition holds there.
    pub(crate) fn holds<T: Clone + Into<IBig>>(&mut self, test: &Formula, numbers: &[T], list: &[T]) -> Result<bool> {
        Ok(self.formula(test, numbers, list)? == Some(IBig::ONE))
    }

    /// Works a list or its fold out only once, if it stands in a comprehension but is the same for every member.
    fn once(
        &mut self,
        list: &List,
        fold: Option<Fold>,
        work: impl FnOnce(&mut Self) -> Worked<Members>,
    ) -> Worked<Members> {
        let address = (std::ptr::from_ref(list).addr(), fold.is_some());
        if self.depth == 0 || list.uses(&|slot| slot >= self.first_bound) {
            return work(self);
        } else if let Some(members) = self.invariants.get(&address) {
            return Ok(Rc::clone(members));
        }
        let members = work(self)?;
        self.invariants.insert(address, Rc::clone(&members));
        Ok(members)
    }

    fn number(&mut self, number: &Number) -> Worked<IBig> {
        match number {
            Number::Constant(value) => Ok((*value).into()),
            Number::TooLarge => Err(Fault::Overflow.into()),
            Number::Variable(slot) => Ok(self.numbers[*slot].clone()),
            Number::Chain(first, rest) => {
                let mut total = self.number(first)?;
                for (operator, operand) in rest {
                    total = operator.exact(&total, &self.number(operand)?)?;
                    self.meter.spend(4 + (total.as_sign_words().1.len() as u64).pow(2))?;
                }
                Ok(total)
            }
            Number::Member(list, index) => {
                let members = self.list(list)?;
                let index = self.number(index)?;
                let index = if index < IBig::ZERO { index + members.len() } else { index };
                usize::try_from(index).ok().and_then(|index| members.get(index)).cloned().ok_or(Halt::Void)
            }
            Number::Fold(Fold::Len, list) => Ok(self.list(list)?.len().into()),
            Number::Fold(fold, list) => {
                let work = |exact: &mut Self| {
                    let members = exact.list(list)?;
                    exact.meter.spend(4 * members.len() as u64)?;
                    Ok(Rc::from([folded(*fold, &members)?]))
                };
                Ok(self.once(list, Some(*fold), work)?[0].clone())
            }
            Number::Either(test, numbers) => {
                let holds = self.test(test)?;
                self.number(&numbers[usize::from(!holds)])
            }
            Number::Earlier(argument) => {
                let argument = self.number(argument)?;
                if argument < IBig::ZERO || argument >= self.numbers[0] {
                    return Err(Halt::Void);
                }
                self.earlier.get(&argument).cloned().ok_or(Halt::Needs(argument))
            }
        }
    }

    fn list(&mut self, list: &List) -> Worked<Members> {
        match list.form {
            _ if list.is_nested => Err(lists_of_lists()),
            Form::Variable(slot) => Ok(Rc::clone(&self.lists[slot])),
            _ => self.once(list, None, |exact| {
                let members = exact.compound_list(list)?;
                exact.meter.spend(8 + 8 * members.len() as u64)?;
                Ok(members.into())
            }),
        }
    }

    fn append(&mut self, item: &Item, members: &mut Vec<IBig>) -> Worked<()> {
        match item {
            Item::Number(number) => members.push(self.number(number)?),
            Item::List(list) | Item::Spread(list) => members.extend_from_slice(&self.list(list)?),
        }
        if members.len() > MOST_NUMBERS {
            return Err(Error::undecided(scripts::builds_too_much(MOST_NUMBERS), Remedy::SmallerNumbers).into());
        }
        Ok(())
    }

    fn compound_list(&mut self, list: &List) -> Worked<Vec<IBig>> {
        let mut members = Vec::new();
        match &list.form {
            Form::Items(items) => items.iter().try_for_each(|item| self.append(item, &mut members))?,
            Form::Comprehension(clauses, item) => {
                self.each(clauses, &mut |exact| exact.append(item, &mut members).map(|()| true))?;
            }
            Form::Sorted(inner) => {
                members = self.list(inner)?.to_vec();
                members.sort_unstable();
            }
            Form::Reversed(inner) => members.extend(self.list(inner)?.iter().rev().cloned()),
            Form::Divisors(number) => {
                let number = factorisable(&self.number(number)?)?;
                members.extend(Divisors::default().of(number).iter().map(|&divisor| IBig::from(divisor)));
                members.sort_unstable();
            }
            Form::Factors(number) => {
                members.extend(prime_factors(factorisable(&self.number(number)?)?).into_iter().map(IBig::from));
            }
            Form::Digits(number, base) => {
                let mut rest = self.number(number)?;
                let base = self.number(base)?;
                if rest < IBig::ZERO || base < 2.into() {
                    return Err(Halt::Void);
                }
                while members.is_empty() || !rest.is_zero() {
                    self.meter.spend(rest.as_sign_words().1.len() as u64)?;
                    let digit;
                    (rest, digit) = rest.div_rem(&base);
                    members.push(digit);
                }
                members.reverse();
            }
            Form::Either(test, lists) => {
                let holds = self.test(test)?;
                members = self.list(&lists[usize::from(!holds)])?.to_vec();
            }
            Form::Variable(_) => members = self.list(list)?.to_vec(),
            Form::Member(..) | Form::Upto(_) => return Err(lists_of_lists()),
        }
        Ok(members)
    }

    /// Runs the clauses of a comprehension. False if `next` stopped it.
    fn each(&mut self, clauses: &[Clause], next: &mut dyn FnMut(&mut Self) -> Worked<bool>) -> Worked<bool> {
        let (slot, set, rest) = match clauses {
            [] => return next(self),
            [Clause::If(test), rest @ ..] => return Ok(!self.test(test)? || self.each(rest, next)?),
            [Clause::For(slot, set), rest @ ..] => (*slot, set, rest),
        };
        let members: Box<dyn Iterator<Item = IBig>> = match set {
            Set::Range(low, high) => {
                let low = self.number(low)?;
                let high = self.number(high)?;
                Box::new(
                    std::iter::successors(Some(low), |member| Some(member + 1))
                        .take_while(move |member| *member <= high),
                )
            }
            Set::Plain(numbers) => {
                Box::new(numbers.iter().map(|number| self.number(number)).collect::<Worked<Vec<IBig>>>()?.into_iter())
            }
            Set::List(list) => {
                let members = self.list(list)?;
                Box::new((0..members.len()).map(move |index| members[index].clone()))
            }
        };
        self.make_room(slot + 1);
        self.depth += 1;
        let mut goes_on = true;
        for member in members {
            self.meter.spend(8)?;
            self.numbers[slot] = member;
            goes_on = self.each(rest, next)?;
            if !goes_on {
                break;
            }
        }
        self.depth -= 1;
        Ok(goes_on)
    }

    fn is_in(&mut self, member: &IBig, set: &Set) -> Worked<bool> {
        match set {
            Set::Range(low, high) => Ok(self.number(low)? <= *member && *member <= self.number(high)?),
            Set::Plain(others) => {
                others.iter().try_fold(false, |found, other| Ok(found || self.number(other)? == *member))
            }
            Set::List(list) => Ok(self.list(list)?.contains(member)),
        }
    }

    fn test(&mut self, test: &Condition) -> Worked<bool> {
        match test {
            Condition::Compare(first, rest) => {
                let mut left = self.number(first)?;
                for (relation, right) in rest {
                    let right = self.number(right)?;
                    if !relation.holds(&left, &right) {
                        return Ok(false);
                    }
                    left = right;
                }
                Ok(true)
            }
            Condition::CompareLists(first, rest) => {
                let mut left = self.list(first)?;
                for (is_equal, right) in rest {
                    let right = self.list(right)?;
                    if (left == right) != *is_equal {
                        return Ok(false);
                    }
                    left = right;
                }
                Ok(true)
            }
            Condition::In(member, set) => {
                let member = self.number(member)?;
                self.is_in(&member, set)
            }
            Condition::ListIn(..) => Err(lists_of_lists()),
            Condition::Not(test) => Ok(!self.test(test)?),
            Condition::All(tests) => tests.iter().try_fold(true, |holds, test| Ok(holds && self.test(test)?)),
            Condition::Any(tests) => tests.iter().try_fold(false, |holds, test| Ok(holds || self.test(test)?)),
            Condition::Always(clauses, test) => self.each(clauses, &mut |exact| exact.test(test)),
        }
    }
}
