//! The limits that every front end sets where the user has set none.

use std::time::Duration;

use super::Budget;

/// The kinds of work that have different limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// One position, proof or certificate. Nobody can tell beforehand how long that takes.
    OneAnswer,
    /// A table or a period with no maximum.
    Endless,
    /// Work whose size the user has given, and so may well be meant to take hours.
    Sized,
    /// One request to the server, which has others waiting.
    Request,
}

impl Work {
    fn time(self) -> Option<Duration> {
        match self {
            Self::OneAnswer | Self::Endless => Some(Duration::from_secs(60)),
            Self::Sized => None,
            Self::Request => Some(Duration::from_secs(20)),
        }
    }

    /// Half is left for the allocator's waste and for other programs. A server runs for long beside those.
    fn memory(self, available: u64) -> u64 {
        const SERVER_BYTES: u64 = 2 << 30;
        if self == Self::Request { (available / 2).min(SERVER_BYTES) } else { available / 2 }
    }

    /// The budget for this work under the limits that the user set, on a computer with so many bytes `available`.
    pub(crate) fn budget(self, time: Option<Duration>, memory: Option<u64>, available: u64) -> Budget {
        let mut budget = Budget::default().memory(memory.unwrap_or(self.memory(available)));
        budget.machine_memory = available;
        if let Some(limit) = time.or(self.time()) {
            budget = budget.time(limit);
        }
        // The rows of a table should keep coming, so a default limit is no leave to spend half of it on a proof.
        if self == Self::Endless && time.is_none() {
            budget.side_time = Budget::SIDE_TIME;
        }
        budget
    }
}
