//! Rules that are interpreted: those with lists, digits and divisors, `win`, `draws` or sides.
//!
//! A [`Program`](super::Program) turns rules into algebra, from which an engine is chosen. That needs a fixed count of
//! numbers and plain arithmetic. A *script* keeps the rules as they were written, and can only list the options of a
//! position, which is all that a search needs.

mod arithmetic;
mod calls;
mod ceiling;
mod exact;
mod formula;
mod layout;
mod lower;
mod machine;
mod matching;
mod mover;
mod reader;
pub(crate) mod rule;
mod statements;
pub(crate) mod tree;

use dashu_int::{IBig, UBig};

pub(crate) use exact::Exact;
pub(crate) use formula::{Body, Formula, Kind, Signature};
pub(crate) use layout::{Coordinate, Layout, row};
use machine::{Place, Store};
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
    /// These get no value, and stay variables.
    pub(crate) free: &'a [String],
}

#[derive(Debug)]
pub(crate) struct Start {
    /// The name of each coordinate that is typed.
    pub(crate) slots: Vec<Slot>,
    layout: Layout,
    pub(crate) to: Target,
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
    pub(crate) list_parameters: Vec<tree::List>,
    /// Those that are [free](Arguments::free), in the order given, each with whether it is a list.
    pub(crate) free: Vec<(Slot, bool)>,
    pub(crate) convention: Convention,
    pub(crate) is_symmetric: bool,
    pub(crate) has_draws: bool,
    /// What the first move calls each coordinate, if it names all of it.
    pub(crate) names: Vec<Option<String>>,
    /// The name of each slot.
    pub(crate) slots: Vec<String>,
    constants: Store,
    pub(crate) start: Option<Start>,
    pub(crate) moves: Vec<Move>,
    pub(crate) legal: Vec<Check>,
    pub(crate) ends: Vec<Check>,
    pub(crate) wins: Vec<Check>,
}

impl Script {
    fn new(source: &str, layout: Layout, moves: Vec<Move>, constants: Store) -> Self {
        Self {
            source: source.to_owned(),
            layout,
            parameters: Vec::new(),
            list_parameters: Vec::new(),
            free: Vec::new(),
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

    /// Reads any rules, for whoever wants them as they were written.
    pub(crate) fn open(source: &str, given: &Arguments) -> Result<Self> {
        statements::read(source, given, &mut Shared::default())
    }

    /// The value of a parameter that is a list of numbers, if the slot is such a one's.
    pub(crate) fn constant_list(&self, slot: Slot) -> Option<&[i64]> {
        self.constants.lists().filter(|(known, _)| *known == slot).map(|(_, members)| members).next()
    }

    /// The same for a list of lists.
    pub(crate) fn constant_lists(&self, slot: Slot) -> Option<Vec<&[i64]>> {
        let member = |ends: &[i64]| self.constants.words(Place { start: ends[0] as usize, end: ends[1] as usize });
        Some(self.constant_list(slot)?.chunks(2).map(member).collect())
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

    /// The names of the typed numbers that are in no list. Those that the rules leave nameless get letters.
    pub(crate) fn names_beside_list(&self) -> Vec<String> {
        let names = match &self.start {
            Some(start) => start.slots.iter().map(|&slot| Some(self.slots[slot].clone())).collect(),
            None => self.names.clone(),
        };
        let is_unused =
            |name: &String| !self.slots.contains(name) && self.parameters.iter().all(|(used, _)| used != name);
        let mut letters = ('a'..='z').map(String::from).filter(is_unused);
        let numbers =
            names.into_iter().zip(&self.typed_layout().coordinates).filter(|(_, kind)| **kind == Coordinate::Number);
        numbers.filter_map(|(name, _)| name.or_else(|| letters.next())).collect()
    }

    /// A position, cut short for a message.
    pub(crate) fn brief(&self, position: &[i64]) -> String {
        quoted(&self.layout.show(position))
    }

    pub(crate) fn has_the_rules_of(&self, other: &Self) -> bool {
        self.source == other.source && self.parameters == other.parameters && self.constants == other.constants
    }
}
