//! The games, and what theorems say about them.

pub(crate) mod catalog;
pub(crate) mod euclid;
mod family;
pub(crate) mod fibonacci;
pub(crate) mod lasker;
pub(crate) mod moore;
pub(crate) mod nim;
mod remainders;
mod scripted;
mod staircase;
pub(crate) mod template;
mod written;
pub(crate) mod wythoff;

use std::ops::Deref;
use std::sync::Arc;

use dashu_int::{IBig, UBig};

pub(crate) use family::Family;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::lang::Program;
use crate::lang::script::{Layout, Script};
use crate::model::{Convention, Coords, Emit, Goal, Moves, Scope, Tally, letters};
use crate::text::typed::quoted;
use crate::text::{Language, Message, joined, limits, rules};

/// Names for rules to use. `k` is kept for the amount taken.
fn coordinate_names(count: usize) -> Vec<String> {
    letters().filter(|name| name != "k").take(count).collect()
}

/// A move in the rule language. `change` gives what follows each name in the result.
fn written_move(names: &[String], change: impl Fn(usize) -> Option<String>) -> String {
    let results = names.iter().enumerate().map(|(axis, name)| format!("{name}{}", change(axis).unwrap_or_default()));
    format!("({}) -> ({})", names.join(", "), joined(results, ", "))
}

/// How a list of numbers becomes a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arity {
    /// Each number is a heap, and the position is their sum.
    Heaps,
    /// Any count of numbers, as one part.
    Any,
    /// One part of `coordinates` numbers, or of `typed` numbers that a start rule completes.
    Fixed { coordinates: usize, typed: usize },
}

impl Arity {
    pub(crate) fn exactly(coordinates: usize) -> Self {
        Self::Fixed { coordinates, typed: coordinates }
    }
}

/// The shape of a game's positions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    pub(crate) arity: Arity,
    /// How many numbers a table has unless the user says.
    pub(crate) heaps: usize,
    /// Reordering the numbers never changes who wins.
    pub(crate) interchangeable: bool,
}

impl Form {
    pub(crate) const ONE_HEAP: Self = Self { arity: Arity::Heaps, heaps: 1, interchangeable: true };
}

/// A theorem as a program can use it. Its texts call the number after the game's colon `m`.
pub(crate) struct Theorem {
    pub(crate) law: Stated,
    /// Rules that give every option of the value `target`, or every losing one, and perhaps others.
    pub(crate) moves: &'static str,
    /// Those are few, however large the position.
    pub(crate) has_few_moves: bool,
    pub(crate) parameter: Option<UBig>,
}

/// How a theorem is stated, in the names of the first of its moves, or of the list `heaps`.
pub(crate) enum Stated {
    Value(&'static str),
    Loses(&'static str),
    /// A heap loses when its least term in the basis of Fibonacci Nim is more than may be taken.
    LeastTerm,
}

/// A game's rules and theorems. Any theorem may decline, with `None` or `false`, which sends the
/// question on to the tables. All speak of normal play unless they are given the convention.
pub(crate) trait Theory {
    /// The game as a user would type it.
    fn name(&self) -> String;

    fn form(&self) -> Form;

    /// The moves on so many coordinates, in the rule language.
    fn rules(&self, coordinates: usize) -> String;

    /// The rules with the number after the game's colon as the parameter `m`, if they can be written so.
    fn general_rules(&self) -> Option<String> {
        None
    }

    /// A theorem that meets the goal, in the rule language. `heaps` is the count of numbers, if that is fixed.
    fn theorem(&self, _heaps: Option<usize>, _goal: Goal) -> Option<Theorem> {
        None
    }

    /// The values of the `param` lines of those rules.
    fn parameters(&self) -> Vec<(String, IBig)> {
        Vec::new()
    }

    /// Those rules, compiled, for the questions that no theorem answers.
    fn program(&self, coordinates: usize) -> Result<Arc<Program>> {
        let too_many_heaps =
            || Error::undecided(rules::too_many_heaps(coordinates), Remedy::Instead(limits::try_fewer_heaps()));
        // Writing out a symmetric rule is cubic in the count of coordinates.
        if coordinates > crate::table::sweep::Plan::MAX_DIMENSIONS {
            return Err(too_many_heaps());
        }
        match Program::compile(&self.rules(coordinates), &[], coordinates) {
            // These rules are sound, so they can fail only by their size.
            Err(error) if error.kind() == ErrorKind::BadInput => Err(too_many_heaps()),
            compiled => compiled.map(Arc::new),
        }
    }

    /// The first position for what the user typed, which has a count that the arity allows.
    fn start(&self, typed: &[UBig]) -> Result<Coords> {
        Ok(typed.iter().cloned().collect())
    }

    /// Whether a theorem meets the goal for every part of so many numbers. It may do so for some parts regardless.
    fn covers(&self, _coordinates: usize, _goal: Goal) -> bool {
        false
    }

    /// Whether some move leaves several parts.
    fn splits(&self) -> bool {
        false
    }

    /// The Grundy value of one part.
    fn value(&self, _part: &[UBig]) -> Option<UBig> {
        None
    }

    /// The least preperiod and period of the values of single heaps, and the saltus.
    fn period_of_values(&self) -> Option<[UBig; 3]> {
        None
    }

    /// Adds the moves from one part to Grundy value `value`.
    fn moves_to(&self, _part: &[UBig], _value: &UBig, _moves: &mut Moves) -> Result<bool> {
        Ok(false)
    }

    /// Whether the whole position loses, given as the user typed it. The hot path of `batch`.
    fn word_loses(&self, _typed: &[u64], _convention: Convention) -> Option<bool> {
        None
    }

    /// In misère sums too, a part behaves as the Nim heap of its Grundy value.
    fn is_tame(&self) -> bool {
        false
    }

    /// Lists the losing positions in table order.
    fn list(&self, _scope: &Scope, _budget: &Budget, _emit: &mut Emit) -> Result<bool> {
        Ok(false)
    }

    /// Counts the losing positions with no number above `max`, without listing them.
    fn tally(&self, _scope: &Scope, _max: &UBig, _budget: &Budget) -> Result<Option<Tally>> {
        Ok(None)
    }

    /// A smaller position that has exactly the same winning options.
    fn stand_in(&self, _part: &[UBig]) -> Option<Coords> {
        None
    }
}

/// A game with its parameters. An enum rather than a box, so that `batch` can change a parameter
/// on every line without allocating.
#[derive(Clone, Debug)]
pub(crate) enum Ruleset {
    Nim(nim::Nim),
    Wythoff(wythoff::Wythoff),
    Fibonacci(fibonacci::Fibonacci),
    Lasker(lasker::Lasker),
    Moore(moore::Moore),
    Staircase(staircase::Staircase),
    Euclid(euclid::Euclid),
    Written(written::Written),
    Script(scripted::Scripted),
}

impl Ruleset {
    /// Whether a coordinate is a heap, rather than a memory of play as in Fibonacci Nim.
    pub(crate) fn counts_stones(&self, axis: usize) -> bool {
        match self {
            Self::Written(game) => game.program.counts_stones(axis),
            Self::Script(game) => axis >= game.script.layout.lengths(),
            Self::Fibonacci(_) => axis == 0,
            _ => true,
        }
    }

    /// The numbers of a part that are heaps.
    pub(crate) fn heaps<'a>(&'a self, part: &'a [UBig]) -> impl Iterator<Item = &'a UBig> {
        part.iter().enumerate().filter(|(axis, _)| self.counts_stones(*axis)).map(|(_, heap)| heap)
    }

    /// The names that the rules give to so many typed numbers, or else `n`, or `a`, `b`, `c`, ….
    pub(crate) fn typed_names(&self, count: usize) -> Vec<String> {
        let own = match self {
            _ if self.takes_a_list() => Some(letters().take(count).collect()),
            Self::Script(game) => game.script.typed_names(count),
            Self::Written(game) => {
                let lists = game.program.start.iter().map(|start| &start.names).chain([&game.program.names]);
                lists.into_iter().find(|names| names.len() == count).cloned()
            }
            _ => None,
        };
        own.unwrap_or_else(|| if count == 1 { vec!["n".to_owned()] } else { letters().take(count).collect() })
    }

    /// Whether so many typed numbers go through a `start` rule that the user wrote.
    #[inline]
    pub(crate) fn starts_from(&self, count: usize) -> bool {
        match self {
            Self::Written(game) => game.program.start.as_ref().is_some_and(|start| start.names.len() == count),
            Self::Script(game) => game
                .script
                .start
                .as_ref()
                .is_some_and(|start| !game.script.may_skip_start() || start.slots.len() == count),
            _ => false,
        }
    }

    /// The convention that the rules themselves state.
    pub(crate) fn convention(&self) -> Convention {
        match self {
            Self::Written(game) => game.program.convention,
            Self::Script(game) => game.script.convention,
            _ => Convention::Normal,
        }
    }

    /// Whether a typed position is or holds a list, and so has no usual count of numbers.
    pub(crate) fn takes_a_list(&self) -> bool {
        self.script().is_some_and(|script| script.typed_layout().lists > 0)
    }

    /// The game that is best tabulated, or proved, in place of this one on so many typed numbers.
    pub(crate) fn on_typed(&self, count: usize) -> Self {
        match self {
            Self::Script(game) if !game.script.has_start() => game.written_out(count).unwrap_or_else(|| self.clone()),
            _ => self.clone(),
        }
    }

    /// The shape of a typed position, if it has several lists, so that its numbers alone do not tell it.
    pub(crate) fn several_lists(&self) -> Option<&Layout> {
        self.script().map(Script::typed_layout).filter(|layout| layout.lists > 1)
    }

    /// The rules, if they can only be interpreted.
    #[inline]
    pub(crate) fn script(&self) -> Option<&Script> {
        if let Self::Script(game) = self { Some(&game.script) } else { None }
    }

    /// The compiled rules, if the game is known only by those.
    pub(crate) fn written(&self) -> Option<&Arc<Program>> {
        if let Self::Written(game) = self { Some(&game.program) } else { None }
    }

    /// Its name on one line, in quotes if it is rules.
    pub(crate) fn quoted_name(&self) -> String {
        let name = quoted(&joined(self.name().lines(), "; "));
        if name.contains(' ') { format!("'{name}'") } else { name }
    }

    /// Its name within a sentence: as it is typed, or in Chinese the title of a built-in game.
    pub(crate) fn called(&self) -> Message {
        let name = self.quoted_name();
        let family = name.split(':').next().unwrap_or_default();
        Message::build(|language| match catalog::find(family) {
            Some(entry) if language == Language::Chinese => name.replacen(family, (entry.title)().text(language), 1),
            _ => name.clone(),
        })
    }

    /// Whether both have the same moves, so that one table can serve them.
    pub(crate) fn has_the_rules_of(&self, other: &Self) -> bool {
        match (self.written(), other.written()) {
            (Some(own), Some(other)) => {
                Arc::ptr_eq(own, other) || own.source == other.source && own.parameters == other.parameters
            }
            (None, None) => match (self.script(), other.script()) {
                (Some(own), Some(other)) => own.has_the_rules_of(other),
                (None, None) => self.name() == other.name(),
                _ => false,
            },
            _ => false,
        }
    }
}

impl Deref for Ruleset {
    type Target = dyn Theory;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::Nim(game) => game,
            Self::Wythoff(game) => game,
            Self::Fibonacci(game) => game,
            Self::Lasker(game) => game,
            Self::Moore(game) => game,
            Self::Staircase(game) => game,
            Self::Euclid(game) => game,
            Self::Written(game) => game,
            Self::Script(game) => game,
        }
    }
}
