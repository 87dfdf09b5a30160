//! Collects the moves of an answer, in their order: by part, by the fall in the total, and then by what they leave.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use dashu_int::UBig;

use super::players::Player;
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Coords, Pieces, Step, Want};
use crate::text::limits;

/// Where one move is wanted, the least of these comes before the order.
pub(super) type Preference = [i64; 3];

/// Pieces in ascending order. Each is its coordinates, its numbers in a row, and its copies.
#[derive(Eq)]
struct Left(Vec<(Vec<Vec<i64>>, Vec<i64>, usize)>);

impl Left {
    fn each(&self) -> impl Iterator<Item = &Vec<Vec<i64>>> {
        self.0.iter().flat_map(|(coordinates, _, copies)| std::iter::repeat_n(coordinates, *copies))
    }
}

impl Ord for Left {
    fn cmp(&self, other: &Self) -> Ordering {
        self.each().cmp(other.each())
    }
}

impl PartialOrd for Left {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Left {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Found {
    preference: Preference,
    part: usize,
    taken: i128,
    left: Left,
}

pub(super) struct Chosen<'a> {
    want: Want,
    found: BTreeSet<Found>,
    bytes: u128,
    budget: &'a Budget,
}

/// How a game's parts are told apart and weighed.
#[derive(Clone)]
pub(super) struct Scale {
    layout: Option<crate::lang::script::Layout>,
    /// The numbers of a part that count no stones.
    unweighed: Vec<usize>,
}

impl Scale {
    pub(super) fn of(player: &Player) -> Self {
        match player {
            Player::Script(script, _) => {
                Self { layout: Some(script.layout.clone()), unweighed: (0..script.layout.lengths()).collect() }
            }
            Player::Program(program, _) => Self {
                layout: None,
                unweighed: (0..program.coordinates()).filter(|&axis| !program.counts_stones(axis)).collect(),
            },
        }
    }

    fn stones(&self, part: &[i64]) -> i128 {
        let weighed = part.iter().enumerate().filter(|(axis, _)| !self.unweighed.contains(axis));
        weighed.map(|(_, &number)| i128::from(number)).sum()
    }
}

impl<'a> Chosen<'a> {
    pub(super) fn new(want: Want, budget: &'a Budget) -> Self {
        Self { want, found: BTreeSet::new(), bytes: 0, budget }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Whether moves in later parts could only come after one that is kept.
    pub(super) fn has_enough(&self) -> bool {
        self.want != Want::All && self.found.first().is_some_and(|found| found.preference == [0; 3])
    }

    pub(super) fn add(
        &mut self,
        part: usize,
        scale: &Scale,
        from: &[i64],
        to: &Pieces,
        preference: Preference,
    ) -> Result<()> {
        /// A number is held here twice, then as a big integer, and then as text.
        const NUMBER_BYTES: u128 = 80;
        const PIECE_BYTES: u128 = 256;
        let coordinates =
            |piece: &[i64]| scale.layout.as_ref().map_or_else(|| vec![piece.to_vec()], |layout| layout.unpack(piece));
        let mut left: Vec<_> = to.iter().map(|(piece, copies)| (coordinates(piece), piece.to_vec(), copies)).collect();
        left.sort_unstable();
        let taken =
            scale.stones(from) - to.iter().map(|(piece, copies)| scale.stones(piece) * copies as i128).sum::<i128>();
        let bytes: u128 =
            to.iter().map(|(piece, copies)| copies as u128 * (PIECE_BYTES + NUMBER_BYTES * piece.len() as u128)).sum();
        if self.want == Want::All {
            if self.found.insert(Found { preference: [0; 3], part, taken, left: Left(left) }) {
                self.bytes += bytes + PIECE_BYTES;
            }
            return self.budget.reserve(self.bytes, || limits::the_move_list(self.found.len()));
        }
        let found = Found { preference, part, taken, left: Left(left) };
        if self.found.first().is_none_or(|best| found < *best) {
            self.found = BTreeSet::from([found]);
            self.bytes = bytes;
        }
        Ok(())
    }

    pub(super) fn into_steps(self) -> Result<Vec<Step>> {
        self.budget.reserve(self.bytes, || limits::the_move_list(self.found.len()))?;
        let step = |Found { part, taken, left, .. }: Found| {
            let coords = |row: &[i64]| row.iter().map(|&number| UBig::from(number as u64)).collect::<Coords>();
            let to = left.0.iter().flat_map(|(_, row, copies)| std::iter::repeat_n(coords(row), *copies));
            Step { part, taken: taken.into(), to: to.collect() }
        };
        Ok(self.found.into_iter().map(step).collect())
    }
}
