//! The search for a law in one numeral system: samples, the guesses that they suggest, and the verdicts.

use jianshi_automata::{Dfa, Effort, Kernel, Sample};

use super::allowance::{Allowance, Built};
use super::arithmetic::tracks_where;
use super::carries::{Carries, Progress};
use super::law::Law;
use super::model::Model;
use super::subject::Subject;
use super::system::System;
use super::tables::{Cube, Losers, spell};
use crate::budget::Budget;
use crate::error::Result;
use crate::number::saturated;
use crate::text::{Message, names, proofs};

#[derive(Default)]
struct Guesses {
    /// The digits of the longest sample.
    digits: usize,
    /// What that suggested, and the same if it is worth deciding and still in doubt.
    last: Option<Dfa>,
    open: Option<Dfa>,
    /// The sample before suggested the same.
    is_confirmed: bool,
    refuted: Option<Dfa>,
}

impl Guesses {
    /// A guess with more than `few` states has probably just learnt its sample by heart, unless it comes twice.
    fn offer(&mut self, guess: Option<Dfa>, digits: usize, few: u64) {
        self.is_confirmed = guess.is_some() && guess == self.last;
        let is_likely = |guess: &Dfa| u64::from(guess.states()) <= few || self.is_confirmed;
        self.open = guess.clone().filter(|guess| is_likely(guess) && self.refuted.as_ref() != Some(guess));
        (self.last, self.digits) = (guess, digits);
    }

    fn is_promising(&self) -> bool {
        self.is_confirmed && self.open.is_some()
    }
}

/// When to stop learning from longer samples, if none confirms a guess first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// At the longest.
    FindGuess,
    /// As soon as the open guess is dropped.
    TestGuess,
}

pub(super) struct Learner {
    pub(super) system: System,
    guesses: Guesses,
    model: Option<Model>,
    /// A sample without a guess is to give a bound, which takes about as long again.
    pub(super) seeks_bound: bool,
    /// No automaton in the system has fewer states.
    pub(super) at_least: u64,
}

/// How many times more work a guess gets once a longer sample has confirmed it.
const CONFIRMED_FACTOR: u64 = 128;
/// A guess of so few states is worth deciding, however long the sample that it came from.
const FEW_STATES: u64 = 32;

/// The more numbers a letter has, the more one letter of a suffix tells.
fn margin(tracks: usize) -> usize {
    4usize.saturating_sub(tracks)
}

/// The model, which is built once.
fn built<'a>(
    model: &'a mut Option<Model>,
    subject: &Subject,
    system: System,
    effort: &mut Allowance,
) -> Built<&'a mut Model> {
    Ok(match model {
        Some(model) => model,
        none => none.insert(Model::new(subject, system, effort)?),
    })
}

impl Learner {
    pub(super) fn new(system: System) -> Self {
        Self { system, guesses: Guesses::default(), model: None, seeks_bound: false, at_least: 0 }
    }

    pub(super) fn digits(&self) -> usize {
        self.guesses.digits
    }

    fn guess_from(&mut self, sample: &Sample, margin: usize, effort: &mut Allowance) -> Built<Option<Dfa>> {
        let guess = sample.learn(margin, effort)?;
        self.at_least = self.at_least.max(match &guess {
            // The sample tells all the states of its guess apart.
            Some(guess) => guess.states().into(),
            None if self.seeks_bound => sample.states_at_least(effort)?,
            None => 0,
        });
        Ok(guess)
    }

    /// Learns from the positions of `digits` digits, which the cube holds.
    pub(super) fn learn(&mut self, tracks: usize, digits: usize, cube: &Cube, effort: &mut Allowance) -> Built<()> {
        let (system, alphabet) = (self.system, self.system.alphabet(0..tracks)?);
        let places: Vec<usize> = system.places().take(digits).map(|place| saturated(&place) as usize).collect();
        let offsets = alphabet.weighted(|track| (cube.side as i64).pow(track as u32));
        let moved = |cell: usize, letter: usize, place: usize| cell + offsets[letter] as usize * places[place];
        let sample = if let System::Linear(system) = system {
            let numerals = Carries::new(system).numerals(&alphabet, effort)?;
            let step = |&(cell, progress): &(usize, Progress), letter: usize, place: usize| {
                let progress = numerals.step(progress, letter).filter(|&after| place > 0 || numerals.accepts(after))?;
                Some((moved(cell, letter, place), progress))
            };
            Sample::new(alphabet, digits, &(0, numerals.start()), step, |&(cell, _)| cube.loses[cell], effort)?
        } else {
            let full = tracks_where(&alphabet, |digit| Some(digit) == system.full_digit());
            let nonzero = tracks_where(&alphabet, |digit| digit != 0);
            let step = |&(cell, were_full): &(usize, u32), letter: usize, place: usize| {
                let is_valid =
                    were_full & nonzero[letter] == 0 && (place > 0 || full[letter] == 0 || system.may_end_full());
                is_valid.then(|| (moved(cell, letter, place), full[letter]))
            };
            Sample::new(alphabet, digits, &(0, 0), step, |&(cell, _)| cube.loses[cell], effort)?
        };
        let guess = self.guess_from(&sample, margin(tracks), effort)?.filter(|guess| self.fits(guess, cube));
        self.guesses.offer(guess, digits, 2 * cube.loses.len().isqrt() as u64);
        Ok(())
    }

    /// Learns from the most digits that a list of losers holds in full, and tries the guess on the rest of the list.
    pub(super) fn learn_from_list(&mut self, losers: &Losers, effort: &mut Allowance) -> Built<()> {
        /// A guess that has foretold so many losers is as good as one that two samples gave.
        const CONVINCING: usize = 100;
        let alphabet = self.system.alphabet(0..losers.tracks)?;
        let (radix, all_places) = (alphabet.radix(), self.system.places_below(losers.side + 1));
        let Some((&side, places)) = all_places.split_last().filter(|(_, places)| !places.is_empty()) else {
            return Ok(());
        };
        if all_places.windows(2).any(|pair| pair[1] > pair[0].saturating_mul(radix as u64)) {
            return Ok(());
        }
        let is_sampled = |position: &&[u64]| position.iter().all(|&number| number < side);
        let mut guess = self.guesses.last.clone();
        if places.len() > self.digits() {
            let words = losers.positions().filter(is_sampled).map(|position| spell(position, places, radix));
            guess = self.guess_from(&Sample::of_words(alphabet, places.len(), words, effort)?, 1, effort)?;
            self.guesses.offer(guess.clone(), places.len(), FEW_STATES);
        }
        let Some(guess) = guess.filter(|_| places.len() == self.digits()) else { return Ok(()) };
        let mut foretold = 0;
        for position in losers.positions().filter(|position| !is_sampled(position)) {
            effort.spend(16 * places.len(), 0)?;
            if !guess.accepts(spell(position, &all_places, radix)) {
                self.guesses.offer(None, places.len(), 0);
                return Ok(());
            }
            foretold += 1;
        }
        if foretold >= CONVINCING {
            self.guesses.offer(Some(guess), places.len(), 0);
        }
        Ok(())
    }

    /// Tries a guess on some cells of the cube, which may be larger than the sample. That is far
    /// cheaper than building the moves in a system that does not suit the game.
    fn fits(&self, guess: &Dfa, cube: &Cube) -> bool {
        const TRIED: usize = 500;
        let (places, alphabet) = (self.system.places_below(cube.side as u64), guess.alphabet());
        let agrees = |cell: usize| {
            let position = Vec::from_iter(cube.position(cell, alphabet.tracks().len()));
            guess.accepts(spell(&position, &places, alphabet.radix())) == cube.loses[cell]
        };
        let cells = 0..cube.loses.len();
        let losing = cells.clone().rev().filter(|&cell| cube.loses[cell]).take(TRIED);
        losing.chain(cells.step_by((cube.loses.len() / TRIED) | 1)).all(agrees)
    }

    /// Decides the open guess, if there is one. It stays open if the steps are too few. A guess that
    /// a longer sample has confirmed is nearly always right, and gets many more.
    pub(super) fn decide(&mut self, subject: &Subject, steps: u64, budget: &Budget) -> Result<Option<Law>> {
        let Some(guess) = &self.guesses.open else { return Ok(None) };
        let steps = if self.guesses.is_confirmed { CONFIRMED_FACTOR * steps } else { steps };
        let guess = guess.clone();
        Ok(match self.judge(&guess, subject, steps, budget)? {
            Some(None) => {
                self.guesses.refuted = self.guesses.open.take();
                None
            }
            verdict => verdict.flatten(),
        })
    }

    /// The law, if the legal positions of the `guess` are that. The outer `None` means that the steps were too few.
    pub(super) fn judge(
        &mut self,
        guess: &Dfa,
        subject: &Subject,
        steps: u64,
        budget: &Budget,
    ) -> Result<Option<Option<Law>>> {
        let decided = Allowance::run(budget, steps, |effort| {
            let model = built(&mut self.model, subject, self.system, effort)?;
            let losing = guess.and(&model.legal, effort)?;
            Ok(model.is_kernel(&losing, effort)?.then_some(losing))
        })?;
        let law = |losing: Dfa| Some(Law::new(subject.clone(), self.model.take()?, losing));
        Ok(decided.map(|losing| losing.and_then(law)))
    }

    /// Learns from longer samples, which the moves give without a table if no number ever rises.
    pub(super) fn deepen(&mut self, subject: &Subject, aim: Aim, effort: &mut Allowance) -> Built<()> {
        const LONGEST: usize = 64;
        let model = built(&mut self.model, subject, self.system, effort)?;
        model.relate(effort)?;
        let guesses = &mut self.guesses;
        let mut kernel = Kernel::new(model.relations.as_deref().unwrap_or_default(), &model.may_lose);
        while !guesses.is_promising() && guesses.digits < LONGEST && (guesses.open.is_some() || aim == Aim::FindGuess) {
            let guess = kernel.sample(guesses.digits + 1, effort)?.learn(margin(subject.tracks()), effort)?;
            guesses.offer(guess, guesses.digits + 1, FEW_STATES);
        }
        Ok(())
    }

    /// The guess that is neither proved nor refuted.
    pub(super) fn guess(&self) -> Option<&Dfa> {
        self.guesses.open.as_ref()
    }

    /// Whether the guess has held beyond the sample that it came from.
    pub(super) fn is_confirmed(&self) -> bool {
        self.guesses.is_promising()
    }

    pub(super) fn has_guess(&self) -> bool {
        self.guesses.open.is_some()
    }

    /// How far it has come, if it has begun.
    pub(super) fn tried(&self) -> Option<Message> {
        (self.digits() > 0).then(|| match &self.guesses.open {
            Some(guess) => proofs::tried_in_doubt(names::system(self.system), self.digits(), guess.states()),
            None => proofs::tried(names::system(self.system), self.digits()),
        })
    }
}
