//! Rules that are interpreted: those with lists, digits and divisors, `win`, `draws` or sides.
//!
//! A [`Program`](super::Program) turns rules into algebra, from which an engine is chosen. That needs a fixed count of
//! numbers and plain arithmetic. A *script* keeps the rules as they were written, and can only list the options of a
//! position, which is all that a search needs.

mod arithmetic;
mod calls;
mod ceiling;
mod layout;
mod lower;
mod machine;
mod matching;
mod mover;
mod reader;
mod rule;
mod statements;
mod tree;

use dashu_int::{IBig, UBig};

pub(crate) use layout::{Coordinate, Layout, row};
use machine::Store;
pub(crate) use mover::{Mover, VisitPieces};
use reader::Shared;
use rule::{Check, Move, Target};
use tree::Slot;

use crate::error::Result;
use crate::model::Convention;
use crate::text::typed::quoted;

/// The most numbers in a list, and the most parts in a split.
pub(crate) const MOST_NUMBERS: usize = 1_000_000;

/// What replaces the defaults of parameters.
#[derive(Clone, Copy, Default)]
pub(crate) struct Arguments<'a> {
    pub(crate) numbers: &'a [(String, UBig)],
    /// Each as the rules would write it.
    pub(crate) lists: &'a [(String, String)],
}

#[derive(Debug)]
struct Start {
    /// The name of each coordinate that is typed.
    slots: Vec<Slot>,
    layout: Layout,
    to: Target,
    is_split: bool,
    /// Otherwise a position may be typed as it is, if it has another count of numbers.
    is_always_taken: bool,
}

#[derive(Debug)]
pub(crate) struct Script {
    pub(crate) source: String,
    pub(crate) layout: Layout,
    /// Those that are numbers.
    pub(crate) parameters: Vec<(String, IBig)>,
    pub(crate) convention: Convention,
    pub(crate) is_symmetric: bool,
    pub(crate) has_draws: bool,
    /// What the first move calls each coordinate, if it names all of it.
    names: Vec<Option<String>>,
    /// The name of each slot.
    slots: Vec<String>,
    constants: Store,
    start: Option<Start>,
    moves: Vec<Move>,
    legal: Vec<Check>,
    ends: Vec<Check>,
    wins: Vec<Check>,
}

impl Script {
    fn new(source: &str, layout: Layout, moves: Vec<Move>, constants: Store) -> Self {
        Self {
            source: source.to_owned(),
            layout,
            parameters: Vec::new(),
            convention: Convention::Normal,
            is_symmetric: false,
            has_draws: false,
            names: Vec::new(),
            slots: Vec::new(),
            constants,
            start: None,
            moves,
            legal: Vec::new(),
            ends: Vec::new(),
            wins: Vec::new(),
        }
    }

    /// `None` if the text shows no form that compiled rules lack. Their reader then knows best what is wrong with it.
    pub(crate) fn read(source: &str, given: &Arguments) -> Option<Result<Self>> {
        let mut shared = Shared { is_extended: !given.lists.is_empty(), ..Shared::default() };
        let script = statements::read(source, given, &mut shared);
        shared.is_extended.then_some(script)
    }

    pub(crate) fn has_win(&self) -> bool {
        !self.wins.is_empty()
    }

    pub(crate) fn has_sides(&self) -> bool {
        self.moves.iter().any(|rule| rule.side.is_some())
    }

    pub(crate) fn has_illegal_positions(&self) -> bool {
        !self.legal.is_empty()
    }

    /// Whether some move leaves more or fewer parts than one.
    pub(crate) fn splits(&self) -> bool {
        self.moves.iter().any(|rule| !matches!(&rule.to, Target::Each(positions) if positions.len() == 1))
    }

    pub(crate) fn has_start(&self) -> bool {
        self.start.is_some()
    }

    /// The shape of what a user types.
    pub(crate) fn typed_layout(&self) -> &Layout {
        self.start.as_ref().map_or(&self.layout, |start| &start.layout)
    }

    /// Whether a position may also be typed as it is, without the `start` rule.
    pub(crate) fn may_skip_start(&self) -> bool {
        self.start.as_ref().is_none_or(|start| !start.is_always_taken && !start.is_split)
    }

    /// The names of so many typed numbers, if the rules have one for each.
    pub(crate) fn typed_names(&self, count: usize) -> Option<Vec<String>> {
        match &self.start {
            _ if self.typed_layout().lists > 0 => None,
            Some(start) if start.slots.len() == count => {
                Some(start.slots.iter().map(|&slot| self.slots[slot].clone()).collect())
            }
            _ if self.names.len() == count && self.layout.lists == 0 => self.names.iter().cloned().collect(),
            _ => None,
        }
    }

    /// A position, cut short for a message.
    pub(crate) fn brief(&self, position: &[i64]) -> String {
        quoted(&self.layout.show(position))
    }

    pub(crate) fn has_the_rules_of(&self, other: &Self) -> bool {
        self.source == other.source && self.parameters == other.parameters && self.constants == other.constants
    }
}
