//! A proved law, and what it says of one position.

use std::borrow::Cow;
use std::cmp::Reverse;

use dashu_int::UBig;
use hashbrown::{HashMap, HashSet};
use jianshi_automata::{Dfa, Relation};

use super::allowance::Allowance;
use super::formula::Compiler;
use super::model::Model;
use super::steps::Step;
use super::subject::Subject;
use super::system::System;
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::model::{Coords, Moves, Rules, Want};
use crate::number::work;
use crate::text::{limits, proofs, rules};

pub(crate) struct Law {
    pub(super) subject: Subject,
    pub(super) model: Model,
    pub(super) losing: Dfa,
}

/// The states of a move's automaton, and of the law's on the option.
type Node = (u32, u32);

impl Law {
    pub(super) fn new(subject: Subject, model: Model, losing: Dfa) -> Self {
        Self { subject, model, losing }
    }

    pub(super) fn ends(&self) -> bool {
        self.model.ends
    }

    pub(crate) fn system(&self) -> System {
        self.model.system
    }

    /// The minimal automaton of the losing positions.
    pub(crate) fn automaton(&self) -> &Dfa {
        &self.losing
    }

    pub(crate) fn subject(&self) -> &Subject {
        &self.subject
    }

    pub(crate) fn loses(&self, position: &[UBig], budget: &Budget) -> Result<bool> {
        Ok(self
            .losing
            .accepts(self.system().letters(position, budget)?.into_iter().rev().map(|letter| letter as usize)))
    }

    /// The option's letters, and the nodes after them, on one letter of the position.
    fn steps<'a>(&'a self, relation: &'a Relation, node: Node, letter: u32) -> impl Iterator<Item = (u32, Node)> + 'a {
        let (edges, row) = (relation.edges(node.0, letter).iter(), self.losing.row(node.1));
        edges.map(|edge| (edge.to, (edge.next, row[edge.to as usize]))).filter(|(_, after)| after.1 != 0)
    }

    /// The losing options under one relation: all, or the first in the order of moves.
    ///
    /// The options are the accepting paths on the position's letters. The nodes are found from the
    /// first letter on, and the options that pass through them from the last letter back.
    fn options(&self, relation: &Relation, letters: &[u32], moves: &mut Moves) -> Result<Vec<Coords>> {
        let (start, program) = ((relation.start(), self.losing.start()), &self.subject.program);
        let (mut padded, mut pending): (HashSet<Node>, _) = (HashSet::from([start]), vec![start]);
        while let Some(node) = pending.pop() {
            pending.extend(self.steps(relation, node, 0).map(|(_, after)| after).filter(|&after| padded.insert(after)));
        }
        // An option that is longer than the position by more than those nodes has endless others.
        let (longest, wants_all) = (letters.len() + padded.len(), moves.want() == Want::All);
        let letter = |place: usize| letters.get(place).copied().unwrap_or(0);
        let (mut layers, mut held) = (vec![vec![start]], 0);
        for place in (0..longest + padded.len()).rev() {
            let nodes = layers[layers.len() - 1].iter().flat_map(|&node| self.steps(relation, node, letter(place)));
            let mut layer: Vec<Node> = nodes.map(|(_, after)| after).collect();
            moves.meter.spend(8 + 4 * layer.len() as u64)?;
            layer.sort_unstable();
            layer.dedup();
            held += 64 + 8 * layer.capacity() as u128;
            moves.budget.reserve(held, limits::the_search)?;
            layers.push(layer);
        }
        let ends = layers
            .pop()
            .into_iter()
            .flatten()
            .filter(|node| relation.is_accepting(node.0) && self.losing.is_accepting(node.1));
        let mut endings: HashMap<Node, Vec<Coords>> =
            ends.map(|node| (node, vec![(0..self.subject.tracks()).map(|_| UBig::ZERO).collect()])).collect();
        for ((place, layer), worth) in layers.into_iter().rev().enumerate().zip(self.system().places()) {
            let (mut earlier, mut count, size) = (HashMap::new(), 0, self.subject.heaps as u64 * work(&worth));
            for node in layer {
                let mut options: Vec<Coords> = Vec::new();
                for (to, later) in
                    self.steps(relation, node, letter(place)).filter_map(|(to, after)| Some((to, endings.get(&after)?)))
                {
                    if to != 0 && place >= longest {
                        return Err(Error::undecided(rules::endless_options(), Remedy::Nothing));
                    }
                    count += later.len() as u128;
                    moves.budget.reserve(held + count * u128::from(512 + 32 * size), limits::the_moves)?;
                    moves.meter.spend(later.len() as u64 * (16 + size))?;
                    let digits = || self.losing.alphabet().digits(to as usize);
                    options.extend(later.iter().map(|option| {
                        option.iter().zip(digits()).map(|(number, digit)| number + &worth * digit).collect()
                    }));
                }
                if !wants_all && options.len() > 1 {
                    options = options
                        .into_iter()
                        .map(|option| (Reverse(program.stones(&option[..self.subject.heaps])), option))
                        .min()
                        .map(|(_, option)| option)
                        .into_iter()
                        .collect();
                }
                if !options.is_empty() {
                    earlier.insert(node, options);
                }
            }
            endings = earlier;
        }
        Ok(endings.remove(&start).unwrap_or_default())
    }

    /// The part of a step's relation that leads from this position to a losing one.
    fn relation_from(&self, step: &Step, position: &[UBig], budget: &Budget) -> Result<Relation> {
        let pairs = Allowance::run(budget, u64::MAX, |effort| {
            step.options_of_one(position, &self.losing, &mut Compiler::new(self.system(), effort))
        })?;
        let pairs = pairs.ok_or_else(|| Error::undecided(proofs::moves_too_large(), Remedy::MoreMemory))?;
        Ok(Relation::new(&pairs, self.losing.alphabet().tracks(), &step.to))
    }

    /// Adds the moves from a position that is one part: to a losing one, or with a Nim heap to this `value`.
    pub(crate) fn moves_to(&self, position: &[UBig], value: Option<&UBig>, moves: &mut Moves) -> Result<()> {
        let numbers: Coords = position.iter().chain(value).cloned().collect();
        let letters = self.system().letters(&numbers, moves.budget)?;
        for (index, step) in self.model.steps.iter().enumerate().rev().skip(usize::from(value.is_some())).rev() {
            let relation = match &self.model.relations {
                Some(relations) => Cow::Borrowed(&relations[index]),
                None => Cow::Owned(self.relation_from(step, &numbers, moves.budget)?),
            };
            for mut option in self.options(&relation, &letters, moves)? {
                option.truncate(position.len());
                moves.add_written(&*self.subject.program, position, smallvec::smallvec![option])?;
            }
        }
        Ok(())
    }

    /// The Grundy value of a legal position, if the law is about a Nim heap too.
    pub(crate) fn value(&self, position: &[UBig], budget: &Budget) -> Result<Option<UBig>> {
        let Some(resize) = &self.model.resize else { return Ok(None) };
        let (letters, mut unused) = (self.system().letters(position, budget)?, Vec::new());
        let options = self.options(resize, &letters, &mut Moves::new(Want::First, &mut unused, budget))?;
        Ok(options.into_iter().next().and_then(|mut option| option.pop()))
    }
}
