//! The routes that guess a formula and write a program.

use serde_json::json;

use super::request::{Answer, Mistake, Query};
use crate::budget::Budget;
use crate::certificate::Target;
use crate::export::{Format, Grouping, Print};
use crate::number::saturated;
use crate::query::export::Export;
use crate::query::proof::Thesis;
use crate::text::{Interface, server};

impl Query {
    /// The keys that guessing and proving share.
    pub(super) fn thesis(&self) -> Result<Thesis, Mistake> {
        Ok(Thesis {
            heaps: self.heaps()?,
            condition: self.condition.clone(),
            free: self.free.clone(),
            grundy: self.grundy,
            ..Thesis::default()
        })
    }
}

pub(super) fn guess(query: &Query, budget: &Budget) -> Answer {
    let statement = query.game()?.guess(&query.thesis()?, budget)?;
    let mut answer = statement.json();
    answer["text"] = query.word(|language| statement.text_for(Interface::Page, language));
    answer["obligations"] = statement.obligations().into();
    Ok(answer)
}

pub(super) fn export(query: &Query, budget: &Budget) -> Answer {
    let target = match &*query.to {
        "cpp" => Target::Cpp,
        "python" => Target::Python,
        _ => return Err(server::in_key("to", server::one_of("cpp, python")).into()),
    };
    let print = query.print.as_deref().map_or(Some(Print::Winner), Print::named);
    let format = Format {
        has_cases: query.cases,
        grouping: Grouping::of_flags(query.counted, query.parts),
        until_zero: query.until_zero,
        words: query.words.as_deref().map(Format::read_words).transpose()?,
        print: print.ok_or_else(|| server::in_key("print", server::one_of("winner, grundy, move, move-count")))?,
    };
    let Thesis { heaps, condition, free, .. } = query.thesis()?;
    let max = query.max()?.as_ref().map(saturated);
    let export = Export { format, heaps, max, condition, free, conjecture: query.conjecture };
    Ok(json!({ "text": query.game()?.export(target, &export, budget)? }))
}
