//! Tries every way in which a FROM fits a position.

use super::layout::Coordinate;
use super::machine::{Machine, Next, Place, Worked};
use super::rule::Piece;

impl<'a> Machine<'a> {
    /// Goes on after each match, with its names set. The position's coordinates are at these `places` of the store.
    pub(super) fn each_match(
        &mut self,
        pattern: &[Vec<Piece>],
        kinds: &[Coordinate],
        places: &[Place],
        next: Next<'_, 'a>,
    ) -> Worked<bool> {
        let [pieces, later @ ..] = pattern else { return next(self) };
        let mut rest = |machine: &mut Self| machine.each_match(later, &kinds[1..], &places[1..], next);
        match kinds[0] {
            Coordinate::Bag => self.match_bag(pieces, places[0], &mut rest),
            _ => self.match_row(pieces, places[0], &mut rest),
        }
    }

    #[inline]
    fn fits(&mut self, piece: Piece, number: i64) -> bool {
        if let Piece::Name(slot) = piece {
            self.numbers[slot] = number;
        }
        !matches!(piece, Piece::Literal(literal) if literal != number)
    }

    fn match_row(&mut self, mut pieces: &[Piece], mut row: Place, next: Next<'_, 'a>) -> Worked<bool> {
        while let [piece @ (Piece::Name(_) | Piece::Literal(_)), later @ ..] = pieces {
            if row.len() == 0 || !self.fits(*piece, self.store[row.start]) {
                return Ok(true);
            }
            pieces = later;
            row.start += 1;
        }
        let [Piece::Stretch(slot), later @ ..] = pieces else {
            return if row.len() == 0 { next(self) } else { Ok(true) };
        };
        let singles = later.iter().filter(|piece| !matches!(piece, Piece::Stretch(_))).count();
        let Some(longest) = row.len().checked_sub(singles) else { return Ok(true) };
        // The last stretch must take all that the others leave.
        let shortest = if singles == later.len() { longest } else { 0 };
        self.spend(1 + longest - shortest)?;
        for end in row.start + shortest..=row.start + longest {
            if matches!(later, [Piece::Literal(literal), ..] if *literal != self.store[end]) {
                continue;
            }
            self.lists[*slot] = Place { end, ..row };
            if !self.match_row(later, Place { start: end, ..row }, next)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Equal numbers of a bag are not told apart, so each match comes once.
    fn match_bag(&mut self, pieces: &[Piece], bag: Place, next: Next<'_, 'a>) -> Worked<bool> {
        match pieces {
            [] | [Piece::Stretch(_)] => self.match_row(pieces, bag, next),
            [Piece::Stretch(slot), later @ ..] => self.each_part_of_bag(bag, &mut |machine, taken, left| {
                machine.lists[*slot] = taken;
                machine.match_bag(later, left, next)
            }),
            [piece, later @ ..] => {
                for at in bag.start..bag.end {
                    let is_repeat = at > bag.start && self.store[at] == self.store[at - 1];
                    if is_repeat || !self.fits(*piece, self.store[at]) {
                        continue;
                    }
                    self.spend(bag.len())?;
                    let wants_more = self.scoped(|machine| {
                        let start = machine.store.len();
                        machine.store.extend_from_within(bag.start..at);
                        machine.store.extend_from_within(at + 1..bag.end);
                        machine.match_bag(later, Place { start, end: machine.store.len() }, next)
                    })?;
                    if !wants_more {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
    }

    /// Visits each way to take some numbers from a bag, with those that are taken and those that are left.
    fn each_part_of_bag(
        &mut self,
        bag: Place,
        visit: &mut dyn FnMut(&mut Self, Place, Place) -> Worked<bool>,
    ) -> Worked<bool> {
        let runs: Vec<(i64, usize)> = self.words(bag).chunk_by(i64::eq).map(|run| (run[0], run.len())).collect();
        let mut taken = vec![0; runs.len()];
        loop {
            self.spend(1 + bag.len())?;
            let wants_more = self.scoped(|machine| {
                let start = machine.store.len();
                for (&(number, _), &taken) in runs.iter().zip(&taken) {
                    machine.store.extend(std::iter::repeat_n(number, taken));
                }
                let middle = machine.store.len();
                for (&(number, count), &taken) in runs.iter().zip(&taken) {
                    machine.store.extend(std::iter::repeat_n(number, count - taken));
                }
                visit(machine, Place { start, end: middle }, Place { start: middle, end: machine.store.len() })
            })?;
            let rising = (0..runs.len()).find(|&run| taken[run] < runs[run].1);
            let Some(rising) = rising.filter(|_| wants_more) else { return Ok(wants_more) };
            taken[..rising].fill(0);
            taken[rising] += 1;
        }
    }
}
