//! Works out expressions, on machine words and without allocating.
//!
//! Lists live in a *store* that is used as a stack, and are named by their place in it. A list of lists holds two
//! words for each member: where that starts and ends. A new list is put together on a second stack, so that the
//! lists that it needs on the way do not come between its members.

use super::MOST_NUMBERS;
use super::arithmetic::positive;
use super::tree::{Clause, Condition, Fold, Form, Item, List, Number, Set, Slot};
use crate::budget::{Budget, Meter};
use crate::caps;
use crate::error::{Error, Remedy, Result};
use crate::lang::operation::Fault;
use crate::lang::too_large;
use crate::number::primes::{Divisors, prime_factors};
use crate::text::{limits, scripts};

/// Why an expression has no value. It is small, since every step passes one on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Void,
    Overflow,
    /// The machine holds the error.
    Failed,
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        if fault == Fault::Void { Self::Void } else { Self::Overflow }
    }
}

pub(super) type Worked<T> = std::result::Result<T, Halt>;

/// Goes on to the next member or match, and says whether more are wanted.
pub(super) type Next<'n, 'a> = &'n mut dyn FnMut(&mut Machine<'a>) -> Worked<bool>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Place {
    pub(super) fn len(self) -> usize {
        self.end - self.start
    }
}

/// The lists of the parameters, which every machine starts with.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Store {
    words: Vec<i64>,
    places: Vec<(Slot, Place)>,
}

impl Store {
    /// Each list by its slot. A list of lists comes as where each member starts and ends among the [`Self::words`].
    pub(super) fn lists(&self) -> impl Iterator<Item = (Slot, &[i64])> {
        self.places.iter().map(|&(slot, place)| (slot, self.words(place)))
    }

    pub(super) fn words(&self, place: Place) -> &[i64] {
        &self.words[place.start..place.end]
    }

    /// The value of a number with no names but those of parameters, unless it is void.
    pub(super) fn constant(&self, number: &Number, slots: usize) -> Result<Option<Number>> {
        let budget = caps::lent();
        let mut machine = Machine::new(self, slots, &budget);
        match machine.number(number) {
            Err(Halt::Overflow) => Ok(Some(Number::TooLarge)),
            worked => Ok(machine.settle(worked)?.map(Number::Constant)),
        }
    }

    /// Works out such a list, and keeps it for a slot. False if it is void.
    pub(super) fn keep(&mut self, slot: Slot, list: &List, slots: usize) -> Result<bool> {
        let budget = caps::lent();
        let mut machine = Machine::new(&Self::default(), slots, &budget);
        let before = self.words.len();
        machine.store = std::mem::take(&mut self.words);
        let place = machine.list(list);
        let members = place.map_or(0, |place| place.len() / if list.is_nested { 1 } else { usize::MAX });
        if machine.has_too_long_a_list || machine.store.len() - before - members > MOST_NUMBERS && list.is_nested {
            return Err(scripts::too_many_numbers(MOST_NUMBERS).into());
        }
        let place = machine.settle(place)?;
        self.words = machine.store;
        self.places.extend(place.map(|place| (slot, place)));
        Ok(place.is_some())
    }
}

pub(super) struct Machine<'a> {
    /// By slot.
    pub(super) numbers: Vec<i64>,
    pub(super) lists: Vec<Place>,
    pub(super) store: Vec<i64>,
    /// The members of the lists that are being put together.
    pub(super) built: Vec<i64>,
    divisors: Divisors,
    budget: &'a Budget,
    meter: Meter<'a>,
    failure: Option<Error>,
    has_too_long_a_list: bool,
}

impl<'a> Machine<'a> {
    pub(super) fn new(constants: &Store, slots: usize, budget: &'a Budget) -> Self {
        let mut lists = vec![Place::default(); slots];
        constants.places.iter().for_each(|&(slot, place)| lists[slot] = place);
        Self {
            numbers: vec![0; slots],
            lists,
            store: constants.words.clone(),
            built: Vec::new(),
            divisors: Divisors::default(),
            budget,
            meter: Meter::new(budget),
            failure: None,
            has_too_long_a_list: false,
        }
    }

    #[cold]
    pub(super) fn fail(&mut self, error: Error) -> Halt {
        self.failure = Some(error);
        Halt::Failed
    }

    /// `None` if it is void.
    pub(super) fn settle<T>(&mut self, worked: Worked<T>) -> Result<Option<T>> {
        match worked {
            Ok(value) => Ok(Some(value)),
            Err(Halt::Void) => Ok(None),
            Err(_) => Err(self.failure.take().unwrap_or_else(too_large)),
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Worked<()> {
        self.meter.spend(work as u64).map_err(|error| self.fail(error))
    }

    /// Refuses a list, or a split, of so many members.
    #[inline]
    pub(super) fn limit(&mut self, members: usize) -> Worked<()> {
        if members <= MOST_NUMBERS {
            return Ok(());
        }
        self.has_too_long_a_list = true;
        Err(self.fail(Error::undecided(scripts::builds_too_much(MOST_NUMBERS), Remedy::SmallerNumbers)))
    }

    /// Runs `work`, and then drops the lists that it has stored, and on failure what it was putting together.
    #[inline]
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Worked<T>) -> Worked<T> {
        let stored = self.store.len();
        let built = self.built.len();
        let worked = work(self);
        self.store.truncate(stored);
        if worked.is_err() {
            self.built.truncate(built);
        }
        worked
    }

    #[inline]
    pub(super) fn words(&self, place: Place) -> &[i64] {
        &self.store[place.start..place.end]
    }

    /// The place that a list of lists has at this word.
    fn member_at(&self, word: usize) -> Place {
        Place { start: self.store[word] as usize, end: self.store[word + 1] as usize }
    }

    #[inline]
    pub(super) fn number(&mut self, number: &Number) -> Worked<i64> {
        match number {
            Number::Constant(value) => Ok(*value),
            Number::Variable(slot) => Ok(self.numbers[*slot]),
            _ => self.compound_number(number),
        }
    }

    fn compound_number(&mut self, number: &Number) -> Worked<i64> {
        match number {
            Number::Constant(_) | Number::Variable(_) => self.number(number),
            // Only a formula calls itself, and those are worked out exactly.
            Number::TooLarge | Number::Earlier(_) => Err(Halt::Overflow),
            Number::Chain(first, rest) => {
                let mut total = self.number(first)?;
                for (operator, operand) in rest {
                    total = operator.apply(total, self.number(operand)?)?;
                }
                Ok(total)
            }
            Number::Member(list, index) => self.scoped(|machine| {
                let place = machine.list(list)?;
                let offset = position(machine.number(index)?, place.len())?;
                Ok(machine.store[place.start + offset])
            }),
            Number::Fold(fold, list) => self.scoped(|machine| {
                let place = machine.list(list)?;
                if *fold == Fold::Len {
                    return Ok((place.len() >> usize::from(list.is_nested)) as i64);
                }
                machine.spend(place.len() / 4)?;
                Ok(fold.apply(machine.words(place))?)
            }),
            Number::Either(test, numbers) => {
                let holds = self.test(test)?;
                self.number(&numbers[usize::from(!holds)])
            }
        }
    }

    /// Puts a list in the store, unless it is there.
    #[inline]
    pub(super) fn list(&mut self, list: &List) -> Worked<Place> {
        match &list.form {
            Form::Variable(slot) => Ok(self.lists[*slot]),
            _ => self.compound_list(list),
        }
    }

    fn compound_list(&mut self, list: &List) -> Worked<Place> {
        if let Form::Member(lists, index) = &list.form {
            let place = self.list(lists)?;
            let index = position(self.number(index)?, place.len() / 2)?;
            return Ok(self.member_at(place.start + 2 * index));
        }
        let first = self.built.len();
        let appended = self.append(list);
        let start = self.store.len();
        self.store.extend_from_slice(&self.built[first..]);
        self.built.truncate(first);
        appended?;
        if self.store.len() > MOST_NUMBERS {
            let bytes = 2 * size_of_val(&self.store[..]) as u128;
            self.budget.reserve_so_far(bytes, limits::the_rules).map_err(|error| self.fail(error))?;
        }
        Ok(Place { start, end: self.store.len() })
    }

    #[inline]
    pub(super) fn append_item(&mut self, item: &Item) -> Worked<()> {
        match item {
            Item::Number(number) => {
                let value = self.number(number)?;
                self.built.push(value);
            }
            Item::List(list) => {
                let place = self.list(list)?;
                self.built.extend([place.start as i64, place.end as i64]);
            }
            Item::Spread(list) => self.append(list)?,
        }
        Ok(())
    }

    /// Adds the members of a list to what is being put together.
    #[inline]
    pub(super) fn append(&mut self, list: &List) -> Worked<()> {
        let Form::Variable(slot) = list.form else { return self.append_compound(list) };
        let place = self.lists[slot];
        self.built.extend_from_slice(&self.store[place.start..place.end]);
        Ok(())
    }

    fn append_compound(&mut self, list: &List) -> Worked<()> {
        let first = self.built.len();
        let members = |machine: &Self| (machine.built.len() - first) >> usize::from(list.is_nested);
        match &list.form {
            Form::Variable(_) | Form::Member(..) => {
                let place = self.list(list)?;
                self.built.extend_from_slice(&self.store[place.start..place.end]);
            }
            Form::Items(items) => {
                for item in items {
                    self.append_item(item)?;
                    self.limit(members(self))?;
                }
            }
            Form::Comprehension(clauses, item) => {
                self.each(clauses, list.is_nested, &mut |machine| {
                    machine.append_item(item)?;
                    machine.limit(members(machine)).map(|()| true)
                })?;
            }
            Form::Sorted(inner) => {
                self.append(inner)?;
                self.built[first..].sort_unstable();
            }
            Form::Reversed(inner) => {
                self.append(inner)?;
                match &mut self.built[first..] {
                    places if list.is_nested => places.as_chunks_mut::<2>().0.reverse(),
                    numbers => numbers.reverse(),
                }
            }
            Form::Upto(tops) => {
                let stored = self.store.len();
                self.each_upto(tops, true, &mut |machine, place| {
                    machine.built.extend([place.start as i64, place.end as i64]);
                    machine.limit(members(machine).max((machine.store.len() - stored) / 2)).map(|()| true)
                })?;
            }
            Form::Divisors(number) => {
                let number = positive(self.number(number)?)?;
                self.built.extend(self.divisors.of(number).iter().map(|&divisor| divisor as i64));
                self.built[first..].sort_unstable();
            }
            Form::Factors(number) => {
                let number = positive(self.number(number)?)?;
                self.built.extend(prime_factors(number).into_iter().map(|factor| factor as i64));
            }
            Form::Digits(number, base) => {
                let (number @ 0.., base @ 2..) = (self.number(number)?, self.number(base)?) else {
                    return Err(Halt::Void);
                };
                let rests = std::iter::successors(Some(number), |&rest| (rest >= base).then(|| rest / base));
                self.built.extend(rests.map(|rest| rest % base));
                self.built[first..].reverse();
            }
            Form::Either(test, lists) => {
                let holds = self.test(test)?;
                self.append(&lists[usize::from(!holds)])?;
            }
        }
        self.spend(1 + self.built.len() - first)
    }

    /// Visits each list from all zeros to `tops`. Unless they are to be `kept`, each overwrites the one before.
    fn each_upto(
        &mut self,
        tops: &List,
        kept: bool,
        visit: &mut dyn FnMut(&mut Self, Place) -> Worked<bool>,
    ) -> Worked<bool> {
        let tops = self.list(tops)?;
        if self.words(tops).iter().any(|&top| top < 0) {
            return Ok(true);
        }
        let mut place = Place { start: self.store.len(), end: self.store.len() + tops.len() };
        self.store.resize(place.end, 0);
        loop {
            if !visit(self, place)? {
                return Ok(false);
            }
            let rising =
                (0..tops.len()).rfind(|&index| self.store[place.start + index] < self.store[tops.start + index]);
            let Some(rising) = rising else { return Ok(true) };
            if kept {
                self.store.extend_from_within(place.start..place.end);
                place = Place { start: self.store.len() - tops.len(), end: self.store.len() };
            }
            self.store[place.start + rising] += 1;
            self.store[place.start + rising + 1..place.end].fill(0);
        }
    }

    /// Goes on with a slot at one member. What that stores is dropped, unless it is to be `kept`.
    #[inline]
    fn turn(&mut self, kept: bool, next: Next<'_, 'a>) -> Worked<bool> {
        self.spend(2)?;
        if kept { next(self) } else { self.scoped(next) }
    }

    #[inline]
    pub(super) fn each_in_range(
        &mut self,
        slot: Slot,
        low: i64,
        high: i64,
        kept: bool,
        next: Next<'_, 'a>,
    ) -> Worked<bool> {
        for value in low..=high {
            self.numbers[slot] = value;
            if !self.turn(kept, next)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives a slot each member of a set in turn.
    pub(super) fn each_in(&mut self, slot: Slot, set: &Set, kept: bool, next: Next<'_, 'a>) -> Worked<bool> {
        match set {
            Set::Range(low, high) => {
                let low = self.number(low)?;
                let high = self.number(high)?;
                return self.each_in_range(slot, low, high, kept, next);
            }
            Set::Plain(members) => {
                for member in members {
                    match self.number(member) {
                        Err(Halt::Void) => continue,
                        value => self.numbers[slot] = value?,
                    }
                    if !self.turn(kept, next)? {
                        return Ok(false);
                    }
                }
            }
            Set::List(List { form: Form::Upto(tops), .. }) => {
                return self.each_upto(tops, kept, &mut |machine, place| {
                    machine.lists[slot] = place;
                    machine.turn(kept, next)
                });
            }
            Set::List(list) => {
                let place = self.list(list)?;
                for word in (place.start..place.end).step_by(1 + usize::from(list.is_nested)) {
                    if list.is_nested {
                        self.lists[slot] = self.member_at(word);
                    } else {
                        self.numbers[slot] = self.store[word];
                    }
                    if !self.turn(kept, next)? {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    /// Runs the clauses of a comprehension. False if `next` stopped it.
    pub(super) fn each(&mut self, clauses: &[Clause], kept: bool, next: Next<'_, 'a>) -> Worked<bool> {
        match clauses {
            [] => next(self),
            [Clause::If(test), rest @ ..] => Ok(!self.test(test)? || self.each(rest, kept, next)?),
            [Clause::For(slot, set)] => self.each_in(*slot, set, kept, next),
            [Clause::For(slot, set), rest @ ..] => {
                self.each_in(*slot, set, kept, &mut |machine| machine.each(rest, kept, next))
            }
        }
    }

    fn are_equal(&self, left: Place, right: Place, is_nested: bool) -> bool {
        if !is_nested {
            return self.words(left) == self.words(right);
        }
        let is_equal_at =
            |word| self.are_equal(self.member_at(left.start + word), self.member_at(right.start + word), false);
        left.len() == right.len() && (0..left.len()).step_by(2).all(is_equal_at)
    }

    fn is_in(&mut self, member: i64, set: &Set) -> Worked<bool> {
        match set {
            Set::Range(low, high) => Ok(self.number(low)? <= member && member <= self.number(high)?),
            Set::Plain(members) => {
                members.iter().try_fold(false, |found, other| Ok(found || self.number(other)? == member))
            }
            Set::List(list) => self.scoped(|machine| {
                let place = machine.list(list)?;
                machine.spend(place.len() / 4)?;
                Ok(machine.words(place).contains(&member))
            }),
        }
    }

    fn is_among(&mut self, list: &List, lists: &List) -> Worked<bool> {
        let member = self.list(list)?;
        if let Form::Upto(tops) = &lists.form {
            let tops = self.list(tops)?;
            let mut pairs = self.words(member).iter().zip(self.words(tops));
            return Ok(member.len() == tops.len() && pairs.all(|(number, &top)| (0..=top).contains(number)));
        }
        let all = self.list(lists)?;
        self.spend(all.len())?;
        Ok((all.start..all.end).step_by(2).any(|word| self.are_equal(member, self.member_at(word), false)))
    }

    pub(super) fn test(&mut self, test: &Condition) -> Worked<bool> {
        match test {
            Condition::Compare(first, rest) => {
                let mut left = self.number(first)?;
                for (relation, right) in rest {
                    let right = self.number(right)?;
                    if !relation.holds(left, right) {
                        return Ok(false);
                    }
                    left = right;
                }
                Ok(true)
            }
            Condition::CompareLists(first, rest) => self.scoped(|machine| {
                let mut left = machine.list(first)?;
                for (is_equal, right) in rest {
                    let right = machine.list(right)?;
                    if machine.are_equal(left, right, first.is_nested) != *is_equal {
                        return Ok(false);
                    }
                    left = right;
                }
                Ok(true)
            }),
            Condition::In(member, set) => {
                let member = self.number(member)?;
                self.is_in(member, set)
            }
            Condition::ListIn(list, lists) => self.scoped(|machine| machine.is_among(list, lists)),
            Condition::Not(test) => Ok(!self.test(test)?),
            Condition::All(tests) => tests.iter().try_fold(true, |holds, test| Ok(holds && self.test(test)?)),
            Condition::Any(tests) => tests.iter().try_fold(false, |holds, test| Ok(holds || self.test(test)?)),
            Condition::Always(clauses, test) => {
                self.scoped(|machine| machine.each(clauses, false, &mut |machine| machine.test(test)))
            }
        }
    }

    /// A test that is void is false.
    #[inline]
    pub(super) fn passes(&mut self, test: &Condition) -> Worked<bool> {
        match self.test(test) {
            Err(Halt::Void) => Ok(false),
            worked => worked,
        }
    }
}

/// An index from the start, or if it is negative from the end, among so many members.
#[inline]
fn position(index: i64, members: usize) -> Worked<usize> {
    let index = if index < 0 { index + members as i64 } else { index };
    usize::try_from(index).ok().filter(|&index| index < members).ok_or(Halt::Void)
}
