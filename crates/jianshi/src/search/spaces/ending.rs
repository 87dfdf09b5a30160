//! A depth-first search of a game that must end. It keeps its own stack, so play may be of any length.
//!
//! For a value it visits all that can be reached, and so meets any cycle. For an outcome it stops at the first
//! winning move.

use super::keys::{ID_BITS, Id, Keys};
use super::{Space, Worth};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::model::{Convention, Goal};
use crate::text::{joined, limits, rules};

/// What a cell holds besides a value, or for an outcome 0 and 1.
const UNSEEN: u32 = u32::MAX;
const ON_THE_PATH: u32 = u32::MAX - 1;
const HOT: u32 = u32::MAX - 2;

/// An option is its pieces' ids in a row. These bits say that another follows, and that this one's copies cancel.
const GOES_ON: u32 = 1 << ID_BITS;
const CANCELS: u32 = 2 << ID_BITS;
const ID: u32 = GOES_ON - 1;
/// Stands for the pieces of an option that has none.
const NOTHING: u32 = ID;

struct Frame {
    id: Id,
    is_hot: bool,
    /// Its options are the pieces from here to the top, of which those before `next` are known.
    first: usize,
    next: usize,
}

#[derive(Default)]
pub(crate) struct Ending {
    keys: Keys,
    cells: Vec<u32>,
    path: Vec<Frame>,
    pieces: Vec<u32>,
    marks: Vec<bool>,
}

impl Ending {
    fn bytes_beside_keys(&self) -> u64 {
        (4 * (self.cells.capacity() + self.pieces.capacity()) + size_of::<Frame>() * self.path.capacity()) as u64
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.keys.bytes() + self.bytes_beside_keys()
    }

    pub(crate) fn worth(&mut self, space: &mut impl Space, position: &[i64], budget: &Budget) -> Result<Worth> {
        let cell = self.cell(space, position, Goal::Value, budget)?;
        Ok(if cell == HOT { Worth::Hot } else { Worth::Heap { value: cell, rank: 0 } })
    }

    /// Each option must be one piece, and one search must serve one convention.
    pub(crate) fn loses(
        &mut self,
        space: &mut impl Space,
        position: &[i64],
        convention: Convention,
        budget: &Budget,
    ) -> Result<bool> {
        Ok(self.cell(space, position, Goal::Outcome(convention), budget)? == 0)
    }

    fn cell(&mut self, space: &mut impl Space, position: &[i64], goal: Goal, budget: &Budget) -> Result<u32> {
        let held = self.bytes_beside_keys();
        let root = self.keys.id(position, budget, || held)?;
        self.cells.resize(self.keys.len(), UNSEEN);
        if self.cells[root as usize] == UNSEEN
            && let Err(error) = self.search(space, root, goal, budget)
        {
            self.path.drain(..).for_each(|frame| self.cells[frame.id as usize] = UNSEEN);
            self.pieces.clear();
            return Err(self.keys.noting_reach(error));
        }
        Ok(self.cells[root as usize])
    }

    fn enter(
        &mut self,
        space: &mut impl Space,
        id: Id,
        goal: Goal,
        position: &mut Vec<i64>,
        budget: &Budget,
    ) -> Result<()> {
        self.keys.decode(id, position);
        let first = self.pieces.len();
        let held = self.bytes_beside_keys();
        let mut is_hot = false;
        let Self { keys, pieces, cells, .. } = self;
        space.each_option(position, &mut |option| {
            if option.wins {
                is_hot = true;
                return Ok(goal == Goal::Value);
            }
            for (piece, copies) in option.iter() {
                let id = keys.id(piece, budget, || held)?;
                pieces.push(id | GOES_ON | if copies % 2 == 0 { CANCELS } else { 0 });
            }
            match pieces.last_mut() {
                Some(last) if option.count() > 0 => *last &= !GOES_ON,
                _ => pieces.push(NOTHING),
            }
            if pieces.len() + option.words().len() >= pieces.capacity() {
                budget
                    .reserve_so_far(u128::from(keys.bytes() + held) + 12 * pieces.len() as u128, limits::the_search)?;
            }
            Ok(goal == Goal::Value || pieces.last().and_then(|&last| cells.get((last & ID) as usize)) != Some(&0))
        })?;
        self.cells.resize(self.keys.len(), UNSEEN);
        self.cells[id as usize] = ON_THE_PATH;
        self.path.push(Frame { id, is_hot, first, next: first });
        Ok(())
    }

    #[inline]
    fn cell_of(&self, piece: u32) -> u32 {
        if piece == NOTHING { 0 } else { self.cells[(piece & ID) as usize] }
    }

    fn search(&mut self, space: &mut impl Space, root: Id, goal: Goal, budget: &Budget) -> Result<()> {
        let mut position = Vec::new();
        let mut meter = Meter::new(budget);
        self.enter(space, root, goal, &mut position, budget)?;
        while let Some(&Frame { id, is_hot, first, next }) = self.path.last() {
            let wins = |piece: &u32| self.cell_of(*piece) == 0;
            // A winning move that was known when it was met is the last that was listed.
            let is_won = goal != Goal::Value
                && (is_hot
                    || self.pieces[first..].last().is_some_and(wins)
                    || self.pieces[first..next].last().is_some_and(wins));
            let is_of_note = |piece: &u32| self.cell_of(*piece) > HOT || goal != Goal::Value && wins(piece);
            let found = if is_won { None } else { self.pieces[next..].iter().position(is_of_note) };
            meter.spend(8 + found.unwrap_or(self.pieces.len() - first) as u64)?;
            let Some(found) = found else {
                self.cells[id as usize] = match goal {
                    Goal::Value if is_hot => HOT,
                    Goal::Value => self.least_missing(first),
                    Goal::Outcome(convention) => {
                        (is_won || convention.is_misere() && first == self.pieces.len()).into()
                    }
                };
                self.pieces.truncate(first);
                self.path.pop();
                continue;
            };
            let piece = self.pieces[next + found] & ID;
            if let Some(frame) = self.path.last_mut() {
                frame.next += found + 1;
            }
            match self.cell_of(piece) {
                UNSEEN => self.enter(space, piece, goal, &mut position, budget)?,
                ON_THE_PATH => return Err(self.cycle(space, piece)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Of the values of the options from `first` on that leave no hot part.
    fn least_missing(&mut self, first: usize) -> u32 {
        let mut marks = std::mem::take(&mut self.marks);
        marks.clear();
        marks.resize(self.pieces.len() - first + 1, false);
        let mut total = 0;
        let mut is_hot = false;
        for &piece in &self.pieces[first..] {
            let cell = self.cell_of(piece);
            is_hot |= cell == HOT;
            total ^= if piece & CANCELS == 0 { cell } else { 0 };
            if piece & GOES_ON == 0 {
                if !is_hot && let Some(mark) = marks.get_mut(total as usize) {
                    *mark = true;
                }
                total = 0;
                is_hot = false;
            }
        }
        let value = marks.iter().take_while(|&&mark| mark).count();
        self.marks = marks;
        value as u32
    }

    fn cycle(&self, space: &impl Space, again: Id) -> Error {
        const MOST_SHOWN: usize = 8;
        let ids: Vec<Id> = self.path.iter().map(|frame| frame.id).skip_while(|&id| id != again).collect();
        let show = |&id: &Id| {
            let mut position = Vec::new();
            self.keys.decode(id, &mut position);
            space.show(&position)
        };
        let shown = ids.iter().take(MOST_SHOWN).map(show).chain((ids.len() > MOST_SHOWN).then(|| "…".to_owned()));
        rules::cycle(joined(shown.chain([show(&again)]), " -> ")).into()
    }
}
