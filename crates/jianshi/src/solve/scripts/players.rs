//! The games of a sum, each able to list the options of its parts, and the spaces that searches make of them.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::lang::script::{Mover, Script, VisitPieces};
use crate::lang::{Program, Workspace, words};
use crate::model::{Pieces, Rules, Run, Side};
use crate::search::spaces::Space;
use crate::solve::position::Sum;
use crate::text::joined;

pub(super) enum Player<'a> {
    Script(&'a Script, Box<Mover<'a>>),
    Program(Arc<Program>, Box<Workspace<'a>>),
}

impl Player<'_> {
    pub(super) fn script(&self) -> Option<&Script> {
        if let Self::Script(script, _) = self { Some(script) } else { None }
    }

    pub(super) fn has_draws(&self) -> bool {
        self.script().is_some_and(|script| script.has_draws)
    }

    /// Whether a measure shows that play ends.
    pub(super) fn is_known_to_end(&self) -> bool {
        matches!(self, Self::Program(program, _) if program.progress.ends)
    }

    fn is_symmetric(&self) -> bool {
        match self {
            Self::Script(script, _) => script.is_symmetric,
            Self::Program(program, _) => program.symmetric,
        }
    }

    /// The numbers that stand for this part and all that are like it.
    pub(super) fn canonical(&self, part: &[i64]) -> Vec<i64> {
        let mut part = part.to_vec();
        if self.is_symmetric() {
            part.sort_unstable();
        }
        part
    }

    pub(super) fn each_move(&mut self, part: &[i64], side: Option<Side>, visit: VisitPieces) -> Result<bool> {
        let (program, work) = match self {
            Self::Script(_, mover) => return mover.each_option(part, side, visit),
            Self::Program(program, work) => (program, work),
        };
        let mut pieces = Pieces::default();
        let mut option = Vec::new();
        program.each_option(part, work, &mut |run: Run| {
            for index in 0..run.count {
                run.write_option(index, &mut option);
                pieces.clear();
                option.chunks(part.len()).for_each(|piece| pieces.push(piece, 1));
                if !visit(&pieces)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}

/// The parts of one game, with the moves of both sides.
impl Space for Player<'_> {
    fn each_option(&mut self, position: &[i64], visit: VisitPieces) -> Result<bool> {
        if !self.is_symmetric() {
            return self.each_move(position, None, visit);
        }
        let mut sorted = Pieces::default();
        self.each_move(position, None, &mut |pieces| {
            sorted.clone_from(pieces);
            sorted.change_each(<[i64]>::sort_unstable);
            visit(&sorted)
        })
    }

    fn show(&self, position: &[i64]) -> String {
        self.script().map_or_else(|| joined(position, " "), |script| script.brief(position))
    }
}

/// A part, with the *tag* of its game: the first term that has those rules.
pub(super) struct Tagged {
    pub(super) tag: usize,
    pub(super) words: Vec<i64>,
}

pub(super) struct Players<'a> {
    sum: &'a Sum,
    budget: &'a Budget,
    tags: Vec<usize>,
    by_tag: HashMap<usize, Player<'a>>,
}

impl<'a> Players<'a> {
    pub(super) fn new(sum: &'a Sum, budget: &'a Budget) -> Self {
        let mut firsts: Vec<usize> = Vec::new();
        let tag = |term: usize| {
            let game = &sum.terms[term];
            // A built-in game may have another count of numbers in another term.
            let twin = firsts
                .iter()
                .copied()
                .find(|&first| game.script().is_some() && sum.terms[first].has_the_rules_of(game));
            twin.unwrap_or_else(|| {
                firsts.push(term);
                term
            })
        };
        Self { sum, budget, tags: (0..sum.terms.len()).map(tag).collect(), by_tag: HashMap::new() }
    }

    /// One part of the sum. Its game is made ready for [`Self::get`].
    pub(super) fn part(&mut self, index: usize) -> Result<Tagged> {
        let part = &self.sum.parts[index];
        let tag = self.tags[part.term];
        if !self.by_tag.contains_key(&tag) {
            let game = &self.sum.terms[tag];
            let player = match game.script() {
                Some(script) => Player::Script(script, Box::new(Mover::new(script, self.budget))),
                None => Player::Program(game.program(part.coords.len())?, Box::new(Workspace::new(self.budget))),
            };
            self.by_tag.insert(tag, player);
        }
        Ok(Tagged { tag, words: words(&part.coords)?.to_vec() })
    }

    /// Adds a game that the sum does not have, and returns its tag.
    pub(super) fn add(&mut self, program: Arc<Program>) -> usize {
        self.by_tag.insert(self.tags.len(), Player::Program(program, Box::new(Workspace::new(self.budget))));
        self.tags.len()
    }

    pub(super) fn get(&mut self, tag: usize) -> &mut Player<'a> {
        self.by_tag.get_mut(&tag).expect("a tag comes from `part` or `add`")
    }
}

/// Whole sums. A position is the side to move, and then each part as its tag, its length and its numbers, in order.
pub(super) struct Sums<'p, 'a> {
    pub(super) players: &'p mut Players<'a>,
    /// Otherwise the side to move makes no difference, and is always the first.
    pub(super) has_sides: bool,
    pub(super) budget: &'a Budget,
}

fn records(position: &[i64]) -> impl Iterator<Item = &[i64]> {
    let mut rest = &position[1..];
    std::iter::from_fn(move || rest.split_off(..2 + *rest.get(1)? as usize))
}

impl Sums<'_, '_> {
    pub(super) fn position<'t>(&mut self, parts: impl Iterator<Item = (usize, &'t [i64])>, side: Side) -> Vec<i64> {
        let record = |(tag, part): (usize, &[i64])| {
            [vec![tag as i64, part.len() as i64], self.players.get(tag).canonical(part)].concat()
        };
        let mut records: Vec<Vec<i64>> = parts.map(record).collect();
        records.sort_unstable();
        [vec![i64::from(self.has_sides && side == Side::Second)], records.concat()].concat()
    }
}

impl Space for Sums<'_, '_> {
    fn each_option(&mut self, position: &[i64], visit: VisitPieces) -> Result<bool> {
        let side = if position[0] == 0 { Side::First } else { Side::Second };
        let next_side = i64::from(self.has_sides && side == Side::First);
        let parts: smallvec::SmallVec<[&[i64]; 8]> = records(position).collect();
        let mut next = Pieces::default();
        let mut added = Vec::new();
        let mut words = Vec::new();
        let mut meter = crate::budget::Meter::new(self.budget);
        for (index, &part) in parts.iter().enumerate() {
            if index > 0 && part == parts[index - 1] {
                continue;
            }
            let player = self.players.get(part[0] as usize);
            let is_symmetric = player.is_symmetric();
            let wants_more = player.each_move(&part[2..], Some(side), &mut |pieces| {
                added.clear();
                added.push(next_side);
                for (piece, copies) in pieces.iter() {
                    self.budget.reserve_so_far(
                        64 * (added.len() + copies * (2 + piece.len())) as u128,
                        crate::text::limits::the_search,
                    )?;
                    for _ in 0..copies {
                        added.extend([part[0], piece.len() as i64]);
                        added.extend_from_slice(piece);
                        if is_symmetric {
                            let end = added.len();
                            added[end - piece.len()..].sort_unstable();
                        }
                    }
                }
                meter.spend((position.len() + added.len()) as u64)?;
                next.clear();
                if parts.len() + pieces.count() == 2 && parts.len() == 1 {
                    next.push(&added, 1);
                } else {
                    let others = parts[..index].iter().chain(&parts[index + 1..]).copied();
                    let mut all: smallvec::SmallVec<[&[i64]; 8]> = others.chain(records(&added)).collect();
                    all.sort_unstable();
                    words.clear();
                    words.push(next_side);
                    all.iter().for_each(|record| words.extend_from_slice(record));
                    next.push(&words, 1);
                }
                next.wins = pieces.wins;
                visit(&next)
            })?;
            if !wants_more {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn show(&self, position: &[i64]) -> String {
        joined(records(position).map(|part| self.players.by_tag[&(part[0] as usize)].show(&part[2..])), " + ")
    }
}
