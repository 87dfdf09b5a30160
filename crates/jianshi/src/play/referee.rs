//! Finds the legal move that a player means, or says why there is none.

use dashu_int::UBig;

use super::scripted::without_signs;
use super::spoken::{self, Action};
use super::{Contest, Heap};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::lang::Wanted;
use crate::model::Step;
use crate::number::brief;
use crate::text::{Message, joined, play};

/// The pieces of a split may be typed in any order, up to so many.
const MOST_REORDERED: usize = 6;

/// A part, and what is to become of it.
type Proposal = (usize, Vec<Wanted>);

/// Every order of the pieces, each of `size` numbers.
fn orders(wanted: &[Wanted], size: usize) -> Vec<Vec<Wanted>> {
    let count = wanted.len() / size;
    if !(2..=MOST_REORDERED).contains(&count) {
        return vec![wanted.to_vec()];
    }
    let starting_with = |first: usize| {
        let (head, tail) = (&wanted[first * size..][..size], [&wanted[..first * size], &wanted[(first + 1) * size..]]);
        orders(&tail.concat(), size).into_iter().map(move |rest| [head, &rest].concat())
    };
    (0..count).flat_map(starting_with).collect()
}

impl Contest {
    /// The move that `typed` stands for. Bad input says why it is not one.
    pub(crate) fn read(&self, typed: &str, budget: &Budget) -> Result<Step> {
        if !self.has_scripts() {
            return self.read_heaps(typed, budget);
        } else if self.is_won(budget)? {
            return Err(play::game_is_over().into());
        }
        match self.spelt_as(typed, budget)? {
            Some(step) => Ok(step),
            None => self.read_heaps(&without_signs(typed), budget),
        }
    }

    /// The same, for a move that is told by its heaps.
    fn read_heaps(&self, typed: &str, budget: &Budget) -> Result<Step> {
        let spoken = spoken::read(typed)?;
        let Some(numbers) = spoken.position else {
            return self.settle(self.propose_action(&spoken.action.unwrap_or_default())?, budget);
        };
        let step = self.settle(self.propose_position(&numbers)?, budget)?;
        let amounts = spoken.action.map(|action| (action.every_heap || action.heaps.len() > 1, action.amounts));
        match amounts.as_ref().map(|(is_several, amounts)| (is_several, &amounts[..])) {
            Some((false, [Some(amount)])) if step.taken > 0.into() && step.taken != amount.clone().into() => {
                Err(play::halves_disagree(brief(amount), self.say(&step)).into())
            }
            _ => Ok(step),
        }
    }

    /// The first proposal that is a move.
    fn settle(&self, proposals: Vec<Proposal>, budget: &Budget) -> Result<Step> {
        for (part, wanted) in &proposals {
            let (from, mut steps) = (&self.position.parts[*part].coords, Vec::new());
            if let Some(program) = self.program(*part) {
                for wanted in orders(wanted, from.len()) {
                    steps.extend(self.steps(*part, program, &program.options_like(from, &wanted, budget)?.options));
                }
            } else {
                steps = self.scripted_steps(*part, 2, budget, |step| self.leaves(step, wanted))?;
            }
            steps.sort_unstable();
            steps.dedup();
            match &steps[..] {
                [] => {}
                [step] => return Ok(step.clone()),
                [one, other, ..] => return Err(play::ambiguous(self.notation(one), self.notation(other)).into()),
            }
        }
        Err(self.objection(proposals.first().map_or(0, |(part, _)| *part), budget)?)
    }

    /// Says what the rules allow in a part instead.
    fn objection(&self, part: usize, budget: &Budget) -> Result<Error> {
        let from = &self.position.parts[part].coords;
        let (mut steps, is_partial) = self.options_in(part, 1 << 10, budget)?;
        steps.sort_unstable();
        steps.dedup();
        let Some(example) = steps.first() else { return Ok(play::no_move_there().into()) };
        let runs: Vec<&[Step]> = steps.chunk_by(|one, next| next.taken == &one.taken + 1).collect();
        let only_takes = self.game(part).heaps(from).count() == 1
            && steps
                .iter()
                .all(|step| matches!(&step.to[..], [left] if left.len() == from.len()) && step.taken > 0.into());
        if only_takes && !is_partial && runs.len() <= 12 {
            let amounts = runs.iter().map(|run| match run {
                [first, _, .., last] => play::from_to(first.taken.to_string(), last.taken.to_string()),
                _ => Message::verbatim(joined(run.iter().map(|step| &step.taken), ", ")),
            });
            return Ok(play::may_take(Message::join(&amounts.collect::<Vec<_>>(), &Message::verbatim(", "))).into());
        }
        Ok(play::against_the_rules(self.rules(self.position.parts[part].term), self.say(example)).into())
    }

    /// These heaps in place of a part's, with whatever the rules then remember.
    fn with_heaps(&self, part: usize, heaps: impl IntoIterator<Item = Wanted>) -> Proposal {
        if self.program(part).is_none() {
            return (part, heaps.into_iter().collect());
        }
        let (mut heaps, size) = (heaps.into_iter().peekable(), self.position.parts[part].coords.len());
        let mut wanted = Vec::new();
        while heaps.peek().is_some() {
            for axis in 0..size {
                let heap = if self.game(part).counts_stones(axis) { heaps.next() } else { None };
                wanted.push(heap.unwrap_or(Wanted::AtLeast(UBig::ZERO)));
            }
        }
        (part, wanted)
    }

    /// The ways in which `typed` is the position with one part replaced. It may list every number,
    /// or only the heaps.
    fn propose_position(&self, typed: &[UBig]) -> Result<Vec<Proposal>> {
        let (mut proposals, parts) = (Vec::new(), &self.position.parts);
        let every: Vec<(usize, &UBig)> = parts
            .iter()
            .enumerate()
            .flat_map(|(index, part)| part.coords.iter().map(move |number| (index, number)))
            .collect();
        let heaps: Vec<(usize, &UBig)> = self.heaps().iter().map(|heap| (heap.part, heap.size)).collect();
        for (old, is_whole) in [(&every, true), (&heaps, false)].into_iter().take(1 + usize::from(every != heaps)) {
            let same = |(old, new): &(&(usize, &UBig), &UBig)| old.1 == *new;
            let head = old.iter().zip(typed).take_while(same).count();
            let tail = old.iter().rev().zip(typed.iter().rev()).take_while(same).count();
            if is_whole && head == old.len() && head == typed.len() {
                return Err(play::nothing_changed().into());
            }
            let mut start = 0;
            for numbers in old.chunk_by(|one, other| one.0 == other.0) {
                let (part, size, after) = (numbers[0].0, numbers.len(), old.len() - start - numbers.len());
                if start <= head && after <= tail && start + after <= typed.len() {
                    let new = &typed[start..typed.len() - after];
                    // A heap that is taken whole may be left out.
                    let new = if new.is_empty() && size == 1 { &[UBig::ZERO] } else { new };
                    let wanted = new.iter().cloned().map(Wanted::Exactly);
                    let is_a_split = !new.is_empty() && new.len() % size == 0 && self.splits(part);
                    if new.len() == size || is_a_split || self.program(part).is_none() {
                        proposals.push(if is_whole { (part, wanted.collect()) } else { self.with_heaps(part, wanted) });
                    }
                }
                start += size;
            }
        }
        match typed.len() {
            _ if !proposals.is_empty() => Ok(proposals),
            count if count == heaps.len() => Err(play::one_part_only().into()),
            count => Err(play::wrong_count(heaps.len(), count).into()),
        }
    }

    /// The heaps that an action names, each with its number.
    fn named<'a>(action: &Action, heaps: &[Heap<'a>]) -> Result<Vec<(usize, Heap<'a>)>> {
        let numbered = (1..).zip(heaps.iter().copied());
        let nth = |number: &UBig| numbered.clone().nth(usize::try_from(number).ok()?.checked_sub(1)?);
        let no_such = |number: &UBig| Error::from(play::no_such_heap(brief(number), heaps.len()));
        let filled: Vec<(usize, Heap)> = numbered.clone().filter(|(_, heap)| !heap.size.is_zero()).collect();
        if !action.heaps.is_empty() {
            action.heaps.iter().map(|number| nth(number).ok_or_else(|| no_such(number))).collect()
        } else if let Some(subject) = &action.subject {
            let needed: UBig = action.pieces.iter().chain(action.amounts.iter().flatten()).sum();
            let by_number = nth(subject).filter(|(_, heap)| *heap.size >= needed);
            let by_size = filled.into_iter().find(|(_, heap)| heap.size == subject);
            Ok(vec![by_number.or(by_size).or(nth(subject)).ok_or_else(|| no_such(subject))?])
        } else if action.every_heap {
            // In a sum, `both` means the one part that has several heaps.
            let wide: Vec<(usize, Heap)> = numbered.clone().collect();
            let mut wide = wide.chunk_by(|one, other| one.1.part == other.1.part).filter(|part| part.len() > 1);
            Ok(wide.next().filter(|_| wide.next().is_none()).map_or_else(|| numbered.collect(), <[_]>::to_vec))
        } else if filled.len() <= 1 {
            Ok(filled)
        } else {
            Err(play::which_heap().into())
        }
    }

    fn propose_action(&self, action: &Action) -> Result<Vec<Proposal>> {
        let heaps = self.heaps();
        let named = Self::named(action, &heaps)?;
        let Some(part) = named.first().map(|(_, heap)| heap.part) else { return Err(play::which_heap().into()) };
        if named.iter().any(|(_, heap)| heap.part != part) {
            return Err(play::one_part_only().into());
        } else if action.amounts.len() > 1 && action.amounts.len() != named.len() {
            return Err(play::which_heap().into());
        }
        let mut left: Vec<(Heap, Option<UBig>)> =
            heaps.iter().filter(|heap| heap.part == part).map(|heap| (*heap, None)).collect();
        for ((number, heap), amount) in named.iter().zip(action.amounts.iter().cycle()) {
            let Some((_, slot)) = left.iter_mut().find(|(other, _)| other.axis == heap.axis) else { continue };
            let size = slot.as_ref().unwrap_or(heap.size);
            match amount.as_ref().unwrap_or(size) {
                amount if amount > size => return Err(play::not_so_many(number, brief(size)).into()),
                amount => *slot = Some(size - amount),
            }
        }
        if !action.pieces.is_empty() {
            let total: UBig = action.pieces.iter().sum();
            if let [(_, Some(rest))] = &left[..]
                && *rest != total
            {
                return Err(play::pieces_differ(brief(&total), brief(rest)).into());
            }
            return Ok(vec![self.with_heaps(part, action.pieces.iter().cloned().map(Wanted::Exactly))]);
        } else if left.iter().all(|(heap, rest)| rest.as_ref().is_none_or(|rest| rest == heap.size)) {
            return Err(play::nothing_changed().into());
        }
        // What is taken may land on another heap, as on a staircase.
        let others_are = |wanted: fn(UBig) -> Wanted| {
            let each =
                left.iter().map(|(heap, rest)| rest.clone().map_or_else(|| wanted(heap.size.clone()), Wanted::Exactly));
            self.with_heaps(part, each)
        };
        Ok(vec![others_are(Wanted::Exactly), others_are(Wanted::AtLeast)])
    }
}
