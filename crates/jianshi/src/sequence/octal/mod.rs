//! The values of an octal game, by the sparse-space method where it pays and otherwise [densely](dense).
//!
//! In most games nearly every heap falls in one of two [classes]. A batch of heaps is
//! [guessed](guess) from the few that do not, and then [verified](verify). The first guess that
//! fails is replaced by its exact value, and the later ones are dropped.

mod amounts;
mod by_rows;
mod classes;
mod code;
mod dense;
mod guess;
mod kernel;
mod sift;
mod sparse;
#[cfg(test)]
mod tests;
mod verify;
mod window;

pub(crate) use amounts::Amounts;
use classes::Census;
pub(crate) use code::Code;
use dense::Dense;
use guess::Guesser;
pub(crate) use kernel::Kernel;
use kernel::{LANES, SILENT};
use sparse::Sparse;

use crate::budget::{Budget, Meter};
use crate::error::Result;

pub(crate) struct Octal {
    code: Code,
    kernel: Kernel,
    dense: Dense,
    sparse: Option<Sparse>,
    census: Census,
    /// The method is chosen again at about this heap, or after so many more failed guesses.
    review_at: usize,
    failures_left: usize,
}

impl Octal {
    /// Goes on from `values`, which cover every heap that the code does not describe.
    pub(crate) fn new(code: Code, kernel: Kernel, values: &[u16]) -> Self {
        let dense = Dense::new(kernel, values.iter().copied().fold(0, u16::max));
        Self { code, kernel, dense, sparse: None, census: Census::default(), review_at: 256, failures_left: 0 }
    }

    /// Chooses the classes, and the method that should cost less.
    fn review(&mut self, values: &[u16], budget: &Budget) {
        let (length, top, old) = (values.len(), self.dense.top, self.sparse.take());
        self.review_at = length + length / 4;
        if top >= SILENT {
            return;
        }
        let (classes, rare) = self.census.best(values, top, &self.code.splits);
        let sample = (length / 4).min(1 << 16);
        let recent = (length - sample..length).filter(|&heap| !classes.is_common(values[heap], heap)).count();
        let (offsets, values_count) =
            (rare * Guesser::offsets_each(&self.code) + self.code.takes.len(), usize::from(top) + 1);
        let block = offsets * self.kernel.decoding_cost(values_count.div_ceil(32));
        let dense = self.dense.cost(&self.code, length);
        // A failure wastes a block or more, and some rounds of probes for every value.
        let failure = 2 * (dense + block) + 100 * values_count;
        let is_faster = block / LANES + 2 * values_count + failure * recent / sample < dense;
        if is_faster && (2 * verify::ROW * values_count + 64 * offsets) as u64 <= budget.bytes() {
            self.failures_left = rare / 2 + 32;
            let kept = old.filter(|old| old.classes == classes);
            self.sparse = kept.or_else(|| Some(Sparse::new(&self.code, self.kernel, classes, values, top)));
        }
    }

    /// Extends `values` to `length`. If the budget stops it, those that it has added are true.
    pub(crate) fn extend(&mut self, values: &mut Vec<u16>, length: usize, budget: &Budget) -> Result<()> {
        let mut meter = Meter::new(budget);
        while values.len() < length {
            let Some(sparse) = &mut self.sparse else {
                if values.len() >= self.review_at {
                    self.review(values, budget);
                } else {
                    self.dense.extend(&self.code, values, length.min(self.review_at), budget)?;
                }
                continue;
            };
            self.dense.top = self.dense.top.max(sparse.top());
            sparse.extend(&self.code, values, length, budget)?;
            if values.len() == length {
                break;
            }
            meter.spend(self.dense.cost(&self.code, values.len()) as u64)?;
            self.dense.push(&self.code, values)?;
            self.failures_left -= 1;
            if self.dense.top < SILENT {
                sparse.learn(&self.code, values, self.dense.top);
            }
            if self.failures_left == 0 || values.len() >= 2 * self.review_at || self.dense.top >= SILENT {
                self.review(values, budget);
            }
        }
        Ok(())
    }
}
