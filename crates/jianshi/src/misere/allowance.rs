//! A budget, as the crate of quotients asks for it.

use jianshi_misere::{Effort, Stopped};

use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::text::misere;

struct Allowance<'a> {
    budget: &'a Budget,
    meter: Meter<'a>,
    held: u64,
    failure: Option<Error>,
}

impl Effort for Allowance<'_> {
    fn spend(&mut self, steps: usize, bytes: usize) -> std::result::Result<(), Stopped> {
        let room = self.budget.reserve_so_far(bytes as u128 + u128::from(self.held), misere::the_quotient);
        self.failure = room.and_then(|()| self.meter.spend(steps as u64)).err();
        if self.failure.is_some() { Err(Stopped) } else { Ok(()) }
    }
}

/// Runs `work` while so many bytes are `held` beside it. Its steps go on the `meter`.
pub(super) fn within<'a, T>(
    budget: &'a Budget,
    meter: &mut Meter<'a>,
    held: u64,
    work: impl FnOnce(&mut dyn Effort) -> std::result::Result<T, Stopped>,
) -> Result<T> {
    let mut allowance = Allowance { budget, meter: std::mem::replace(meter, Meter::new(budget)), held, failure: None };
    let done = work(&mut allowance);
    *meter = allowance.meter;
    done.map_err(|Stopped| allowance.failure.expect("only a failure stops the work"))
}
