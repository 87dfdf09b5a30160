//! Many positions of one game, sharing buffers and tables.

mod shape;

use std::ops::Range;

use dashu_int::UBig;

pub(crate) use shape::{Cut, Shape};

use super::question::Question;
use super::report::Json;
use crate::budget::Budget;
use crate::error::Result;
use crate::explain::phrase::parts_after;
use crate::export::Grouping;
use crate::games::template::Template;
use crate::games::{Arity, Ruleset};
use crate::lang::script::{Layout, row};
use crate::model::{Convention, Coords, Evidence, Want};
use crate::number::push_decimal;
use crate::solve::formulas::Conjecturer;
use crate::solve::{Analyst, Answer, PLAN, Sum, suggest_guessing};
use crate::text::{Message, games, joined};

pub(crate) struct Batch {
    template: Template,
    /// What the template's holes were last filled with.
    parameters: Coords,
    /// The same, where some of them are lists.
    each_parameter: Vec<Vec<UBig>>,
    position: Sum,
    analyst: Analyst,
    conjecturer: Option<Box<Conjecturer>>,
    answer: Answer,
}

impl Batch {
    pub(crate) fn new(mut template: Template, convention: Convention) -> Result<Self> {
        // Open parameters are 1 until the first line sets them. If the rules refuse that, any game will do meanwhile.
        let rules = template.fill(&[]).unwrap_or(Ruleset::Nim(crate::games::nim::Nim::UNLIMITED));
        let convention = if convention.is_misere() { convention } else { rules.convention() };
        let position = Sum::of(rules, convention);
        Ok(Self {
            template,
            parameters: Coords::new(),
            each_parameter: Vec::new(),
            position,
            analyst: Analyst::new(&PLAN),
            conjecturer: None,
            answer: Answer::default(),
        })
    }

    /// Allows guessed formulas where nothing certain answers.
    pub(crate) fn allow_conjectures(&mut self) -> Result<()> {
        let mut conjecturer = Conjecturer::default();
        if self.holes() > 0 {
            conjecturer.family = Some(self.template.family(None)?);
        }
        self.conjecturer = Some(Box::new(conjecturer));
        Ok(())
    }

    /// What the user has yet to be told of the formulas that were used.
    pub(crate) fn take_notes(&mut self) -> Vec<Message> {
        self.conjecturer.as_mut().map_or_else(Vec::new, |conjecturer| std::mem::take(&mut conjecturer.notes))
    }

    #[inline]
    fn answer(&mut self, question: Question, budget: &Budget) -> Result<&Answer> {
        let Self { analyst, position, answer, .. } = self;
        if let Some(conjecturer) = &mut self.conjecturer {
            conjecturer.parameters =
                self.parameters.iter().chain(self.each_parameter.iter().flatten()).cloned().collect();
            conjecturer.solve(analyst, position, question.ask(), budget, answer)?;
        } else {
            analyst
                .solve(position, question.ask(), budget, answer)
                .map_err(|error| suggest_guessing(position, question.ask().moves, error))?;
        }
        Ok(answer)
    }

    /// How many parameters follow the heaps of each position.
    #[inline]
    pub(crate) fn holes(&self) -> usize {
        self.template.holes()
    }

    /// How to cut the input, unless each position is a plain run of numbers.
    pub(crate) fn shape(&self, grouping: Grouping) -> Option<Shape> {
        Shape::new(&self.position.terms[0], self.template.list_holes().collect(), grouping)
    }

    /// The shape of a position, if a line must show it with brackets.
    pub(crate) fn several_lists(&self) -> Option<&Layout> {
        self.position.terms[0].several_lists()
    }

    /// Whether a position is or holds a list, which may be empty.
    pub(crate) fn takes_a_list(&self) -> bool {
        self.position.terms[0].takes_a_list()
    }

    fn change_to(&mut self, game: Ruleset) {
        if game.convention().is_misere() {
            self.position.convention = Convention::Misere;
        }
        self.position.terms[0] = game;
        self.analyst.reset();
    }

    /// Solves a position that has been cut from these numbers.
    pub(crate) fn solve_cut(
        &mut self,
        numbers: &[UBig],
        cut: &Cut,
        question: Question,
        budget: &Budget,
    ) -> Result<&Answer> {
        let each = |ranges: &[Range<usize>]| -> Vec<Vec<UBig>> {
            ranges.iter().map(|range| numbers[range.clone()].to_vec()).collect()
        };
        let parameters = each(&cut.parameters);
        if parameters != self.each_parameter {
            let game = self.template.fill_each(&parameters)?;
            self.change_to(game);
            self.each_parameter = parameters;
        }
        self.position.parts.clear();
        for part in cut.coordinates.chunks(cut.to_a_part).map(each) {
            let layout = self.several_lists().filter(|_| part.len() > 1);
            self.position.push_parts(&layout.map_or_else(|| part.concat(), |layout| layout.pack(&part)))?;
        }
        self.answer(question, budget)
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
            let game = self.template.fill(&parameters)?;
            self.change_to(game);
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
        self.answer(question, budget)
    }

    /// Whether a position with the last one's parameters is a sum of heaps whose values say who wins.
    /// Such a position can be valued a stretch at a time.
    pub(crate) fn values_add_up(&self) -> bool {
        let game = &self.position.terms[0];
        !self.position.convention.is_misere() && game.form().arity == Arity::Heaps && game.script().is_none()
    }

    /// Sets the parameters for the positions that follow. `numbers` are a heap and then the parameters.
    pub(crate) fn prepare(&mut self, numbers: &[UBig]) -> Result<()> {
        self.take_parameters(numbers).map(drop)
    }

    /// The Grundy value of a position.
    pub(crate) fn value(&mut self, numbers: &[UBig], budget: &Budget) -> Result<UBig> {
        let question = Question { moves: Want::Any, grundy: true, ..Question::default() };
        Ok(self.solve(numbers, question, budget)?.grundy.clone().unwrap_or_default())
    }

    /// Gives back the room that a long position took.
    pub(crate) fn shrink(&mut self) {
        self.position.parts = Vec::new();
        self.answer = Answer::default();
    }

    /// Writes the last position after its first winning move, or `?` if a conjecture gives none. False if it has none.
    pub(crate) fn write_after_move(&self, line: &mut String) -> bool {
        let Some(step) = self.answer.moves.first() else {
            let is_unknown = self.answer.grounds.evidence == Evidence::Conjecture && !self.answer.loses;
            line.extend(is_unknown.then_some('?'));
            return is_unknown;
        };
        let parts = || parts_after(&self.position, step, 0);
        let layout = self.position.terms[0].script().map(|script| &script.layout);
        // Numbers alone would not show where each list ends.
        let needs_brackets = |layout: &&Layout| {
            layout.lists > 1 || layout.lists == 1 && (parts().count() > 1 || parts().any(<[UBig]>::is_empty))
        };
        if let Some(layout) = layout.filter(needs_brackets) {
            line.push_str(&joined(parts().map(|part| layout.spell(&row(part))), " + "));
            return true;
        }
        for (index, number) in parts().flatten().enumerate() {
            line.push_str(if index == 0 { "" } else { " " });
            push_decimal(line, number);
        }
        true
    }

    /// The last answer.
    pub(crate) fn json(&self) -> Json<'_> {
        Json { position: &self.position, answer: &self.answer, explanation: None }
    }
}
