//! Guessing and verifying: in turn, or on two threads once guesses seldom fail.

use super::classes::Classes;
use super::code::Code;
use super::guess::Guesser;
use super::kernel::{Kernel, LANES};
use super::verify::{BATCH, Verifier};
use super::window::LONGEST;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::threads::side_by_side;

pub(super) struct Sparse {
    pub(super) classes: Classes,
    guesser: Guesser,
    verifier: Verifier,
    /// How many heaps the next batch has. It shrinks when guesses fail.
    batch: usize,
    /// No guess has failed from this heap on.
    quiet_from: usize,
}

/// The first heap from `start` on whose guess is wrong, or else the end.
fn first_wrong(verifier: &mut Verifier, code: &Code, values: &[u16], start: usize, quiet_from: usize) -> usize {
    // Guessing overlooks one kind of common option: a take that leaves a rare heap of the other parity.
    let mut wary = start..values.len().min(quiet_from + code.reach());
    let sound = wary.find(|&heap| code.take_reaches(&values[..heap], values[heap])).unwrap_or(values.len());
    let mut batches = (start..sound).step_by(BATCH).map(|start| (start, sound.min(start + BATCH)));
    let failure =
        |(start, end): (usize, usize)| Some(verifier.verify(code, &values[..end], start)).filter(|&at| at < end);
    batches.find_map(failure).unwrap_or(sound)
}

impl Sparse {
    /// Two threads meet about once in so many cycles.
    const MEETING: usize = 1 << 23;

    pub(super) fn new(code: &Code, kernel: Kernel, classes: Classes, values: &[u16], top: u16) -> Self {
        let guesser = Guesser::new(code, kernel, classes, values);
        let verifier = Verifier::new(kernel, classes, values.len(), top.max(guesser.top()));
        Self { classes, guesser, verifier, batch: LANES, quiet_from: values.len() }
    }

    /// No guess exceeds this.
    pub(super) fn top(&self) -> u16 {
        self.guesser.top()
    }

    /// Extends `values` to `length`, or up to a heap that must be worked out exactly.
    pub(super) fn extend(&mut self, code: &Code, values: &mut Vec<u16>, length: usize, budget: &Budget) -> Result<()> {
        let (cost, mut meter, mut has_helper) = (self.guesser.cost(), Meter::new(budget), None);
        let stretch = (Self::MEETING / cost).clamp(BATCH, LONGEST / 2) / BATCH * BATCH;
        while values.len() < length {
            let start = values.len();
            // A failure would waste two stretches, so they wait until failures are rarer than that.
            if start - self.quiet_from >= 2 * stretch
                && length - start >= 3 * stretch
                && *has_helper.get_or_insert_with(|| budget.workers() > 1)
            {
                return self.extend_together(code, values, length, stretch, budget);
            }
            meter.spend((self.batch * cost / 8) as u64)?;
            let goal = length.min(start + self.batch);
            while values.len() < goal {
                let (before, wanted) = (values.len(), LANES.min(goal - values.len()));
                let (block, count) = self.guesser.guess(values, wanted);
                if count == LANES {
                    values.extend_from_slice(&block)
                } else {
                    values.extend(&block[..count])
                }
                if values.len() < before + wanted {
                    break;
                }
            }
            let end = first_wrong(&mut self.verifier, code, values, start, self.quiet_from);
            values.truncate(end);
            self.guesser.take_back(values);
            if end < goal {
                self.batch = (self.batch / 4).next_multiple_of(LANES);
                break;
            }
            self.batch = BATCH.min(2 * self.batch);
        }
        Ok(())
    }

    /// One thread verifies a stretch of heaps while the other guesses the next.
    fn extend_together(
        &mut self,
        code: &Code,
        values: &mut Vec<u16>,
        length: usize,
        stretch: usize,
        budget: &Budget,
    ) -> Result<()> {
        let (mut verified, mut guesses, mut goal) = (values.len(), Vec::with_capacity(stretch), length);
        let (guesser, verifier) = (&mut self.guesser, &mut self.verifier);
        let mut checked = Ok(());
        while verified < goal && checked.is_ok() {
            let (known, count) = (&values[..], stretch.min(goal - values.len()));
            guesses.clear();
            let guess = || {
                while guesses.len() < count {
                    let wanted = LANES.min(count - guesses.len());
                    let (block, count) = guesser.guess(known, wanted);
                    guesses.extend_from_slice(&block[..count]);
                    if count < wanted {
                        break;
                    }
                }
            };
            verified = side_by_side(guess, || first_wrong(verifier, code, known, verified, self.quiet_from));
            if verified < values.len() {
                break;
            }
            values.extend_from_slice(&guesses);
            goal = if guesses.len() < count { values.len() } else { goal };
            checked = budget.check();
        }
        values.truncate(verified);
        self.guesser.take_back(values);
        checked
    }

    /// Takes note of the last value, which was worked out exactly.
    pub(super) fn learn(&mut self, code: &Code, values: &[u16], top: u16) {
        self.guesser.learn(code, values);
        self.verifier.widen(top.max(self.guesser.top()));
        self.quiet_from = values.len();
    }
}
