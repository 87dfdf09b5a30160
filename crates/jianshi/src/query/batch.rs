//! Many positions of one game, sharing buffers and tables.

use dashu_int::UBig;

use super::question::Question;
use super::report::Json;
use crate::budget::Budget;
use crate::error::Result;
use crate::explain::phrase::parts_after;
use crate::games::Arity;
use crate::games::template::Template;
use crate::model::{Convention, Coords, Want};
use crate::solve::{Analyst, Answer, PLAN, Sum};
use crate::text::games;

pub(crate) struct Batch {
    template: Template,
    /// What the template's holes were last filled with.
    parameters: Coords,
    position: Sum,
    analyst: Analyst,
    answer: Answer,
}

impl Batch {
    pub(crate) fn new(mut template: Template, convention: Convention) -> Result<Self> {
        // Open parameters are 1 until the first line sets them. If the rules refuse that, any game will do meanwhile.
        let rules = template.fill(&[]).unwrap_or(crate::games::Ruleset::Nim(crate::games::nim::Nim::UNLIMITED));
        let convention = if convention.is_misere() { convention } else { rules.convention() };
        let position = Sum::of(rules, convention);
        Ok(Self {
            template,
            parameters: Coords::new(),
            position,
            analyst: Analyst::new(&PLAN),
            answer: Answer::default(),
        })
    }

    /// How many parameters follow the heaps of each position.
    #[inline]
    pub(crate) fn holes(&self) -> usize {
        self.template.holes()
    }

    /// Reads the parameters off the end of a line, and returns the heaps before them.
    fn take_parameters<'a, T: Clone + Into<UBig>>(&mut self, numbers: &'a [T]) -> Result<&'a [T]> {
        let heaps = numbers
            .len()
            .checked_sub(self.holes())
            .filter(|&heaps| heaps > 0 || self.holes() == 0)
            .ok_or_else(|| games::missing_parameters(self.holes()))?;
        let parameters: Coords = numbers[heaps..].iter().cloned().map(Into::into).collect();
        if parameters != self.parameters {
            self.position.terms[0] = self.template.fill(&parameters)?;
            if self.position.terms[0].convention().is_misere() {
                self.position.convention = Convention::Misere;
            }
            self.analyst.reset();
            self.parameters = parameters;
        }
        Ok(&numbers[..heaps])
    }

    /// Whether a position of machine words loses, if that is known at once.
    #[inline]
    pub(crate) fn word_loses(&mut self, numbers: &[u64]) -> Result<Option<bool>> {
        let heaps = if self.holes() == 0 { numbers } else { self.take_parameters(numbers)? };
        let by_theorem = self.position.terms[0].word_loses(heaps, self.position.convention);
        Ok(by_theorem.or_else(|| self.analyst.word_loses(&self.position, heaps)))
    }

    pub(crate) fn solve(&mut self, numbers: &[UBig], question: Question, budget: &Budget) -> Result<&Answer> {
        let heaps = self.take_parameters(numbers)?;
        self.position.parts.clear();
        self.position.push_parts(heaps)?;
        self.analyst.solve(&self.position, question.ask(), budget, &mut self.answer)?;
        Ok(&self.answer)
    }

    /// Whether a position with the last one's parameters is a sum of heaps whose values say who wins.
    /// Such a position can be valued a stretch at a time.
    pub(crate) fn values_add_up(&self) -> bool {
        !self.position.convention.is_misere() && self.position.terms[0].form().arity == Arity::Heaps
    }

    /// Sets the parameters for the positions that follow. `numbers` are a heap and then the parameters.
    pub(crate) fn prepare(&mut self, numbers: &[UBig]) -> Result<()> {
        self.take_parameters(numbers).map(drop)
    }

    /// The Grundy value of a position.
    pub(crate) fn value(&mut self, numbers: &[UBig], budget: &Budget) -> Result<UBig> {
        let question = Question { moves: Want::Any, grundy: true, explain: false };
        Ok(self.solve(numbers, question, budget)?.grundy.clone().unwrap_or_default())
    }

    /// Gives back the room that a long position took.
    pub(crate) fn shrink(&mut self) {
        self.position.parts = Vec::new();
        self.answer = Answer::default();
    }

    /// The last position after its first winning move.
    pub(crate) fn after_move(&self) -> Option<impl Iterator<Item = &UBig>> {
        self.answer.moves.first().map(|step| parts_after(&self.position, step, 0).flatten())
    }

    /// The last answer.
    pub(crate) fn json(&self) -> Json<'_> {
        Json { position: &self.position, answer: &self.answer, explanation: None }
    }
}
