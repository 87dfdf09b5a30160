//! The few positions at which a wording is wrong, and how they are added to it.

use jianshi_automata::Dfa;

use super::lists::{MOST_EXCEPTIONS, Position, bracketed_if_it_has, is_among, is_not_among, listed, members};
use super::pattern::Pattern;
use crate::prove::allowance::{Allowance, Built};
use crate::prove::typed::LosingSet;
use crate::text::{Message, proofs};

pub(super) struct Exceptions {
    /// They lose, but the wording leaves them out.
    missed: Vec<Position>,
    /// They win, but the wording includes them.
    extra: Vec<Position>,
}

impl Exceptions {
    /// Where the `claimed` set is wrong, if that is at few positions.
    pub(super) fn of(claimed: &Dfa, set: &LosingSet, effort: &mut Allowance) -> Built<Option<Self>> {
        let claimed = claimed.and(&set.legal, effort)?;
        let Some(missed) = members(&set.losing.without(&claimed, effort)?, set.system, MOST_EXCEPTIONS) else {
            return Ok(None);
        };
        let extra = members(&claimed.without(&set.losing, effort)?, set.system, MOST_EXCEPTIONS);
        Ok(extra.map(|extra| Self { missed, extra }))
    }

    pub(super) fn count(&self) -> usize {
        self.missed.len() + self.extra.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count() == 0
    }

    pub(super) fn added_to_formula(&self, formula: &str, names: &[String]) -> String {
        let mut whole = formula.to_owned();
        if !self.extra.is_empty() && whole == Pattern::always(names) {
            whole = is_not_among(&self.extra, names);
        } else if !self.extra.is_empty() {
            whole = format!("{} and {}", bracketed_if_it_has("or", &whole), is_not_among(&self.extra, names));
        }
        if !self.missed.is_empty() && whole == Pattern::never(names) {
            whole = is_among(&self.missed, names);
        } else if !self.missed.is_empty() {
            let missed = is_among(&self.missed, names);
            let missed = if self.missed.len() == 1 { bracketed_if_it_has("and", &missed) } else { missed };
            whole = format!("{} or {missed}", bracketed_if_it_has("and", &whole));
        }
        whole
    }

    pub(super) fn added_to_words(&self, words: Message) -> Message {
        match (self.missed.is_empty(), self.extra.is_empty()) {
            (true, true) => words,
            (false, true) => proofs::except_losing(words, listed(&self.missed)),
            (true, false) => proofs::except_winning(words, listed(&self.extra)),
            (false, false) => proofs::except_both(words, listed(&self.missed), listed(&self.extra)),
        }
    }

    /// The words for a pattern that has no sentence of its own.
    pub(super) fn added_to_pattern(&self, pattern: &Pattern, names: &[String]) -> Message {
        match pattern {
            Pattern::Formula(text) if *text == Pattern::never(names) => proofs::is_one_of(listed(&self.missed)),
            Pattern::Formula(text) if *text == Pattern::always(names) => proofs::is_none_of(listed(&self.extra)),
            Pattern::Formula(text) => self.added_to_words(Message::verbatim(text)),
            _ => unreachable!("only a formula lacks a sentence"),
        }
    }
}
