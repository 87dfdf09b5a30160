//! Numerals and linear conditions in a system that is given by any recurrence.
//!
//! The *worth* of a prefix is the sequence V whose term V(r) is its value with r zeros appended. It obeys the
//! recurrence, so its first terms stand for it. A worth is dropped only when no suffix can change the verdict, which
//! needs no fact about the roots. If the recurrence is not Pisot's kind, the worths are endless and the effort runs out.

use std::cmp::Ordering;

use hashbrown::HashMap;
use jianshi_automata::{Alphabet, Dfa, Effort};

use super::allowance::{Built, Stop};
use crate::numeral::Linear;

/// The first terms of a sequence that obeys the recurrence: as many as the system lists.
type Worth = Vec<i64>;

/// No product with a coefficient overflows while the terms are below this.
const LARGEST_TERM: i64 = 1 << 48;

/// A state of the numerals' automaton for each track.
pub(super) type Progress = u128;
const STATE_BITS: usize = 7;

/// Follows the digits of every track of an alphabet.
pub(super) struct Numerals {
    valid: Dfa,
    tracks: usize,
    /// The digits of all the letters, one letter after the other.
    digits: Vec<u8>,
}

impl Numerals {
    pub(super) fn start(&self) -> Progress {
        (0..self.tracks).map(|track| Progress::from(self.valid.start()) << (STATE_BITS * track)).sum()
    }

    fn state(progress: Progress, track: usize) -> u32 {
        (progress >> (STATE_BITS * track)) as u32 % (1 << STATE_BITS)
    }

    /// `None` if some track is no numeral any more.
    pub(super) fn step(&self, progress: Progress, letter: usize) -> Option<Progress> {
        let digits = &self.digits[letter * self.tracks..][..self.tracks];
        digits.iter().enumerate().try_fold(0, |after, (track, &digit)| {
            let state = self.valid.row(Self::state(progress, track))[usize::from(digit)];
            (state != 0).then(|| after | Progress::from(state) << (STATE_BITS * track))
        })
    }

    pub(super) fn accepts(&self, progress: Progress) -> bool {
        (0..self.tracks).all(|track| self.valid.is_accepting(Self::state(progress, track)))
    }
}

/// How a prefix compares with a range.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Standing {
    Open(Worth),
    Settled(Ordering),
}

pub(super) struct Carries {
    system: Linear,
    places: Worth,
    has_overflowed: std::cell::Cell<bool>,
}

impl Carries {
    pub(super) fn new(system: Linear) -> Self {
        let places = system.first().iter().map(|&place| place.into()).collect();
        Self { system, places, has_overflowed: false.into() }
    }

    /// For remainders alone, whose products with a weight are then small.
    pub(super) fn modulo(system: Linear, modulus: i64) -> Self {
        Self { places: system.first().iter().map(|&place| i64::from(place) % modulus).collect(), ..Self::new(system) }
    }

    fn next_term(&self, terms: &[i64]) -> i64 {
        terms.iter().rev().zip(self.system.coefficients()).map(|(term, &factor)| term * i64::from(factor)).sum()
    }

    /// The worth after one more column, whose digits weigh so much.
    pub(super) fn after(&self, worth: &[i64], weight: i64) -> Worth {
        let shifted = worth[1..].iter().copied().chain([self.next_term(worth)]);
        shifted.zip(&self.places).map(|(term, place)| term + weight * place).collect()
    }

    /// The same, unless its terms get too large to go on with.
    fn checked_after(&self, worth: &[i64], weight: i64) -> Option<Worth> {
        let after = Some(self.after(worth, weight)).filter(|after| after.iter().all(|term| term.abs() < LARGEST_TERM));
        self.has_overflowed.set(self.has_overflowed.get() || after.is_none());
        after
    }

    /// Whether every term of `sign`·worth − `slack`·U is certain to be at least `least`.
    ///
    /// The last d terms settle the rest if they are not negative: without a negative coefficient no later term is below
    /// their least, and where all partial sums of the coefficients are positive, terms that have not fallen never do.
    fn stays(&self, sign: i64, worth: &[i64], slack: i64, least: i64) -> bool {
        const MOST_TERMS: usize = 96;
        let mut terms: Worth =
            worth.iter().zip(&self.places).map(|(term, place)| sign * term - slack * place).collect();
        if terms.iter().any(|&term| term < least) {
            return false;
        }
        while terms.len() < MOST_TERMS && terms.iter().all(|term| term.abs() < LARGEST_TERM) {
            let last = &terms[terms.len() - self.system.coefficients().len()..];
            if last.iter().all(|&term| term >= 0) && (self.system.has_no_negative_coefficient() || last.is_sorted()) {
                return true;
            }
            match self.next_term(&terms) {
                term if term < least => return false,
                term => terms.push(term),
            }
        }
        false
    }

    /// The greedy numerals: every suffix of r digits is worth less than U(r).
    ///
    /// A state has, for each suffix that is still in doubt, the room that is left for the rest.
    fn valid(&self, effort: &mut dyn Effort) -> Built<Dfa> {
        /// A system of Pisot's kind needs few.
        const MOST_STEPS: usize = 1 << 16;
        let radix = self.system.radix();
        // No digit is ever larger if radix·U(r) − U(r + 1) is never negative.
        if !self.stays(-1, &self.after(&self.places, 0), -(radix as i64), 0) {
            return Err(Stop::Exhausted);
        }
        let mut steps = 0;
        let step = |rooms: &Vec<Worth>, digit: usize| {
            steps += 1 + rooms.len();
            let mut left = Vec::new();
            for room in rooms.iter().chain([&self.places]) {
                let room = self.checked_after(room, -(digit as i64))?;
                if steps > MOST_STEPS || self.stays(-1, &room, 0, 0) {
                    return None;
                } else if !self.stays(1, &room, 1, 0) {
                    left.push(room);
                }
            }
            left.sort();
            left.dedup();
            Some(left)
        };
        let accepts = |rooms: &Vec<Worth>| rooms.iter().all(|room| room[0] > 0);
        let valid = Dfa::explore(Alphabet::new(radix, [0])?, Vec::new(), step, accepts, effort)?;
        let is_whole = steps <= MOST_STEPS && !self.has_overflowed.get();
        if is_whole && valid.states() < 1 << STATE_BITS { Ok(valid) } else { Err(Stop::Exhausted) }
    }

    pub(super) fn numerals(&self, alphabet: &Alphabet, effort: &mut dyn Effort) -> Built<Numerals> {
        let digits = (0..alphabet.letters()).flat_map(|letter| alphabet.digits(letter)).map(|digit| digit as u8);
        Ok(Numerals { valid: self.valid(effort)?, tracks: alphabet.tracks().len(), digits: digits.collect() })
    }

    /// The numbers times their `factors` add up to something below, within or above the `range`, in a way that `holds`.
    ///
    /// A suffix of r digits is below U(r). So if the negative factors total −M, it adds at least −M·(U(r) − 1).
    pub(super) fn compare(
        &self,
        alphabet: Alphabet,
        factors: &[(usize, i64)],
        [low, high]: [i64; 2],
        holds: fn(Ordering) -> bool,
        effort: &mut dyn Effort,
    ) -> Built<Dfa> {
        const LARGEST_FACTORS: i64 = 1 << 16;
        let total = |sign: i64| factors.iter().map(|(_, factor)| (sign * factor).max(0)).sum::<i64>();
        let (rise, fall) = (total(1), total(-1));
        if rise + fall > LARGEST_FACTORS {
            return Err(Stop::Exhausted);
        }
        let weights = alphabet.weighted(|track| factors.iter().find(|term| term.0 == track).map_or(0, |term| term.1));
        let numerals = self.numerals(&alphabet, effort)?;
        let standing = |worth: Worth| {
            if self.stays(1, &worth, fall, high + 1 - fall) {
                Standing::Settled(Ordering::Greater)
            } else if self.stays(-1, &worth, rise, 1 - low - rise) {
                Standing::Settled(Ordering::Less)
            } else {
                Standing::Open(worth)
            }
        };
        let start = Standing::Open(vec![0; self.places.len()]);
        let standings = std::cell::RefCell::new(vec![start.clone()]);
        let mut numbers: HashMap<Standing, u32> = HashMap::from([(start, 0)]);
        let mut follow = |number: u32, weight: i64| {
            let Standing::Open(worth) = standings.borrow()[number as usize].clone() else { return Some(number) };
            let after = standing(self.checked_after(&worth, weight)?);
            if matches!(after, Standing::Settled(order) if !holds(order)) {
                return None;
            }
            Some(*numbers.entry(after).or_insert_with_key(|after| {
                standings.borrow_mut().push(after.clone());
                standings.borrow().len() as u32 - 1
            }))
        };
        // Many letters weigh the same, and the letters of one state are asked for together.
        let (mut current, mut known) = (0, HashMap::new());
        let step = |&(number, progress): &(u32, Progress), letter: usize| {
            let progress = numerals.step(progress, letter)?;
            if std::mem::replace(&mut current, number) != number {
                known.clear();
            }
            Some(((*known.entry(weights[letter]).or_insert_with(|| follow(number, weights[letter])))?, progress))
        };
        let accepts = |&(number, progress): &(u32, Progress)| {
            numerals.accepts(progress)
                && holds(match &standings.borrow()[number as usize] {
                    Standing::Open(worth) => worth[0].cmp(&worth[0].clamp(low, high)),
                    Standing::Settled(order) => *order,
                })
        };
        let dfa = Dfa::explore(alphabet, (0, numerals.start()), step, accepts, &mut Weighty(effort))?;
        if self.has_overflowed.get() { Err(Stop::Exhausted) } else { Ok(dfa) }
    }
}

/// Counts the worths too, which are held beside the states.
struct Weighty<'a>(&'a mut dyn Effort);

impl Effort for Weighty<'_> {
    fn spend(&mut self, steps: usize, bytes: usize) -> Result<(), jianshi_automata::Exhausted> {
        self.0.spend(2 * steps, 2 * bytes)
    }
}
