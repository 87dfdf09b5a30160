//! The routes of misère quotients and genera.

use serde_json::json;

use super::request::{Answer, Query};
use crate::budget::Budget;
use crate::number::saturated;
use crate::text::server;

/// The answer is held as a tree and as text, and a page must show it.
const MOST_HEAPS: u64 = 1 << 17;

pub(super) fn quotient(query: &Query, budget: &Budget) -> Answer {
    let max = query.max()?.as_ref().map(saturated);
    let quotient = query.game()?.quotient(max, &budget.clone().memory(budget.bytes() / 4))?;
    let mut answer = json!(quotient);
    answer["summary"] = query.say(&quotient.summary());
    answer["certificate"] = quotient.certificate().ok().map(|certificate| certificate.to_string()).into();
    Ok(answer)
}

pub(super) fn genus(query: &Query, budget: &Budget) -> Answer {
    let max = query.max()?.as_ref().map(saturated).ok_or_else(|| server::in_key("max", server::is_needed()))?;
    if max >= MOST_HEAPS {
        return Err(server::too_many_values(MOST_HEAPS).into());
    }
    Ok(json!({ "genus": query.game()?.genus(max, budget)? }))
}
