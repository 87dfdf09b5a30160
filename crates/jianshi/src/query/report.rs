//! The answer to a question about one position, and its JSON.

use dashu_int::UBig;
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::question::Question;
use crate::budget::Budget;
use crate::error::Result;
use crate::explain::{explain, phrase};
use crate::lang::script::{Coordinate, Layout, row};
use crate::model::{Coords, Evidence, Step};
use crate::number::Number;
use crate::solve::formulas::Conjecturer;
use crate::solve::{Analyst, Answer, Sum, suggest_guessing};
use crate::text::{Interface, Language, Message, limits};

/// What happens to the player who is to move, when both play perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Outcome {
    /// An N-position: the next player wins.
    #[serde(rename = "N")]
    Win,
    /// A P-position: the previous player wins.
    #[serde(rename = "P")]
    Loss,
}

impl Outcome {
    pub(super) fn of(loses: bool) -> Self {
        if loses { Self::Loss } else { Self::Win }
    }
}

/// Who wins a position, how, and how that is known. It serialises as `solve --json` prints it.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) position: Sum,
    pub(crate) question: Question,
    pub(crate) answer: Answer,
    pub(crate) explanation: Option<Message>,
    /// The guessed formulas that it rests on.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) conjectures: Vec<Message>,
}

/// A move that wins, or that keeps a draw.
#[derive(Clone, Copy, Debug)]
pub struct Move<'a> {
    from: &'a [UBig],
    step: &'a Step,
    /// The shape of its positions, if they have lists.
    layout: Option<&'a Layout>,
}

pub(super) fn moves<'a>(position: &'a Sum, steps: &'a [Step]) -> impl ExactSizeIterator<Item = Move<'a>> + Clone {
    steps.iter().map(|step| {
        let part = &position.parts[step.part];
        Move { from: &part.coords, step, layout: position.game_of(part).script().map(|script| &script.layout) }
    })
}

impl Move<'_> {
    fn numbers(&self, coords: &[UBig]) -> Vec<Number> {
        coords[self.layout.map_or(0, Layout::lengths)..].iter().cloned().map(Number).collect()
    }

    /// The part that is moved in, from 0. Each heap of a one-heap game is a part.
    #[must_use]
    pub fn part(&self) -> usize {
        self.step.part
    }

    /// That part's numbers before the move. Those of a list stand in a row with the others.
    #[must_use]
    pub fn from(&self) -> Vec<Number> {
        self.numbers(self.from)
    }

    /// The positions that replace the part: one, or any number after a split.
    #[must_use]
    pub fn to(&self) -> Vec<Vec<Number>> {
        self.step.to.iter().map(|coords| self.numbers(coords)).collect()
    }
}

impl Report {
    pub(crate) fn new(analyst: &mut Analyst, position: &Sum, question: Question, budget: &Budget) -> Result<Self> {
        let mut answer = Answer::default();
        let mut conjecturer = Conjecturer::default();
        if question.conjecture {
            conjecturer.solve(analyst, position, question.ask(), budget, &mut answer)?;
        } else {
            analyst
                .solve(position, question.ask(), budget, &mut answer)
                .map_err(|error| suggest_guessing(position, question.ask().moves, error))?;
        }
        let conjectures = (answer.grounds.evidence == Evidence::Conjecture).then_some(conjecturer.notes);
        let explanation = match &conjectures {
            _ if !question.explain => None,
            Some(notes) => Some(limits::sentence(Message::join(notes, &Message::verbatim("\n")))),
            None => Some(explain(position, &answer, budget)?),
        };
        Ok(Self {
            position: position.clone(),
            question,
            answer,
            explanation,
            conjectures: conjectures.unwrap_or_default(),
        })
    }

    /// Whether the player to move wins.
    #[must_use]
    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.answer.loses)
    }

    /// The Grundy value of the whole position, where it was needed or came free.
    #[must_use]
    pub fn grundy(&self) -> Option<Number> {
        self.answer.grundy.clone().map(Number)
    }

    /// What the answer rests on.
    #[must_use]
    pub fn evidence(&self) -> Evidence {
        self.answer.grounds.evidence
    }

    /// The winning moves that were asked for: by part, then by the amount taken, then by result.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move<'_>> {
        moves(&self.position, &self.answer.moves)
    }

    /// The answer in words, followed by the reasons if they were asked for.
    #[must_use]
    pub fn text(&self, language: Language) -> String {
        self.text_for(Interface::Library, language)
    }

    pub(crate) fn text_for(&self, interface: Interface, language: Language) -> String {
        let answer = phrase::report(&self.position, &self.answer, self.question.ask(), language);
        match &self.explanation {
            Some(explanation) => format!("{answer}\n\n{}", explanation.text_for(interface, language)),
            None => answer,
        }
    }

    pub(crate) fn json(&self, interface: Interface, language: Language) -> Json<'_> {
        let explanation = self.explanation.as_ref().map(|explanation| explanation.text_for(interface, language));
        Json { position: &self.position, answer: &self.answer, explanation }
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.json(Interface::Library, Language::English).serialize(serializer)
    }
}

/// A view that serialises without copying anything.
pub(crate) struct Json<'a> {
    pub(crate) position: &'a Sum,
    pub(crate) answer: &'a Answer,
    pub(crate) explanation: Option<&'a str>,
}

struct Decimal<'a>(&'a UBig);

impl Serialize for Decimal<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

/// Serialises what an iterator yields.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A part, in which a list beside other coordinates is an array of its own.
struct Nested<'a>(&'a [UBig], Option<&'a Layout>);

impl Serialize for Nested<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Some(layout) = self.1.filter(|layout| layout.lists > 0 && layout.coordinates.len() > 1) else {
            return serializer.collect_seq(self.0.iter().map(Decimal));
        };
        let mut coordinates = serializer.serialize_seq(None)?;
        for (range, coordinate) in layout.ranges(&row(self.0)).into_iter().zip(&layout.coordinates) {
            match coordinate {
                Coordinate::Number => coordinates.serialize_element(&Decimal(&self.0[range.start]))?,
                _ => coordinates.serialize_element(&Each(self.0[range].iter().map(Decimal)))?,
            }
        }
        coordinates.end()
    }
}

impl Serialize for Move<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("part", &self.step.part)?;
        map.serialize_entry("from", &Nested(self.from, self.layout))?;
        map.serialize_entry("to", &Each(self.step.to.iter().map(|coords: &Coords| Nested(coords, self.layout))))?;
        map.end()
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("outcome", &self.answer.class())?;
        map.serialize_entry("grundy", &self.answer.grundy.as_ref().map(Decimal))?;
        map.serialize_entry("evidence", &self.answer.grounds.evidence)?;
        map.serialize_entry("moves", &Each(moves(self.position, &self.answer.moves)))?;
        if self.answer.draws {
            map.serialize_entry("drawing", &Each(moves(self.position, &self.answer.drawing)))?;
        }
        if let Some(explanation) = self.explanation {
            map.serialize_entry("explanation", explanation)?;
        }
        map.end()
    }
}
