//! Guessing and verifying: in turn, or on two threads once guesses seldom fail.

use std::sync::{PoisonError, RwLock};

use super::classes::Classes;
use super::code::Code;
use super::guess::Guesser;
use super::kernel::{Kernel, LANES};
use super::verify::{BATCH, Verifier};
use super::window::LONGEST;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::threads::{with_helper, workers};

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
    const MEETING: usize = 1 << 22;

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
                && *has_helper.get_or_insert_with(|| workers(budget) > 1)
            {
                if let Some(done) = self.extend_together(code, values, length, stretch, budget) {
                    return done;
                }
                has_helper = Some(false);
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

    /// One thread verifies a stretch of heaps while the other guesses the next. `None` without a second thread.
    fn extend_together(
        &mut self,
        code: &Code,
        values: &mut Vec<u16>,
        length: usize,
        stretch: usize,
        budget: &Budget,
    ) -> Option<Result<()>> {
        let (mut verified, mut goal, shared) = (values.len(), length, RwLock::new(&mut *values));
        let read = || shared.read().unwrap_or_else(PoisonError::into_inner);
        let guess = |count: usize| {
            let (known, mut guesses) = (read(), Vec::with_capacity(count));
            while guesses.len() < count {
                let wanted = LANES.min(count - guesses.len());
                let (block, found) = self.guesser.guess(&known, wanted);
                guesses.extend_from_slice(&block[..found]);
                if found < wanted {
                    break;
                }
            }
            guesses
        };
        let done = with_helper(guess, |jobs, results| {
            while verified < goal {
                let known = read().len();
                let count = stretch.min(goal - known);
                // Only a panic ends the helper early, and that is passed on when it is joined.
                let _ = jobs.send(count);
                verified = first_wrong(&mut self.verifier, code, &read(), verified, self.quiet_from);
                let Some(guesses) = results.recv().ok().filter(|_| verified == known) else { break };
                shared.write().unwrap_or_else(PoisonError::into_inner).extend_from_slice(&guesses);
                goal = if guesses.len() < count { known + guesses.len() } else { goal };
                budget.check()?;
            }
            Ok(())
        });
        values.truncate(verified);
        self.guesser.take_back(values);
        done
    }

    /// Takes note of the last value, which was worked out exactly.
    pub(super) fn learn(&mut self, code: &Code, values: &[u16], top: u16) {
        self.guesser.learn(code, values);
        self.verifier.widen(top.max(self.guesser.top()));
        self.quiet_from = values.len();
    }
}
