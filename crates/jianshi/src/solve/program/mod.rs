//! A program that stands alone, by the best that is known of a game.

mod choice;

use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::export::{Dialect, Format, Grouping, Print, Program, Search, Typing};
use crate::games::{Arity, Family};
use crate::lang;
use crate::lang::script::Script;
use crate::model::{Convention, Goal};
use crate::text::{Language, Message, input, joined, programs, settings};
use choice::Choice;

pub(crate) struct Order<'a> {
    pub(crate) family: Family,
    pub(crate) convention: Convention,
    /// How many numbers a position has, if the game takes any count and the user has said.
    pub(crate) heaps: Option<usize>,
    pub(crate) format: &'a Format,
    /// No number exceeds this.
    pub(crate) max: Option<u64>,
    /// A formula need hold only where this does.
    pub(crate) condition: Option<&'a str>,
    pub(crate) allows_conjecture: bool,
}

impl Order<'_> {
    fn typing(&self) -> Typing {
        match self.family.game.form().arity {
            Arity::Heaps => Typing::Heaps,
            Arity::Any if self.family.game.script().is_none() => Typing::Any,
            _ => Typing::ByRules,
        }
    }

    fn is_heaps(&self) -> bool {
        self.typing() == Typing::Heaps
    }

    /// Whether most positions are sums, or their values are asked for.
    fn needs_values(&self) -> bool {
        let Format { grouping, print, .. } = *self.format;
        let reads_sums = grouping == Grouping::Parts || grouping == Grouping::Counted && self.is_heaps();
        reads_sums || print == Print::Grundy || print.wants_moves() && self.family.game.splits()
    }

    /// Whether the Grundy values of parts say who wins their sum.
    fn values_decide(&self) -> bool {
        let game = &self.family.game;
        // Written rules may be tame for some parameters only.
        let is_tame = game.is_tame() && (self.family.free.is_empty() || game.written().is_none());
        game.script().is_none_or(|script| !script.has_draws && !script.has_sides())
            && (!self.convention.is_misere() || is_tame)
    }

    /// The search that is needed beside a method, or in place of one.
    fn search(&self, choice: Option<&Choice>, script: &Script) -> Option<Search> {
        /// A table of more heaps would not fit a judge's memory.
        const MOST_HEAPS: u64 = 1 << 24;
        let meets_others =
            self.is_heaps() || self.format.print.wants_moves() && (script.has_sides() || script.has_win());
        if choice.is_some_and(|choice| choice.goal == Goal::Value || choice.is_of_typed || !meets_others) {
            return None;
        }
        let shrinks =
            self.family.game.written().is_some_and(|program| program.progress.shrinks && program.coordinates() == 1);
        let has_every_heap = self.family.free.is_empty() && !script.has_start() && script.legal.is_empty();
        Some(match self.max {
            _ if !self.values_decide() => Search::Sums,
            Some(max) if max <= MOST_HEAPS && shrinks && has_every_heap => Search::InOrder(max),
            _ => Search::Values,
        })
    }

    fn heading(
        &self,
        script: &Script,
        choice: Option<&Choice>,
        search: Option<Search>,
        dialect: Dialect,
    ) -> Result<Vec<String>> {
        let family = &self.family;
        let basis = match (choice, search) {
            (Some(choice), _) => choice.basis.clone(),
            (None, Some(Search::InOrder(max))) => programs::table(max),
            (None, _) => programs::search(),
        };
        let tries_every_move = self.format.print.wants_moves() && choice.is_some_and(|choice| !choice.has_few_moves);
        let mut sentences = vec![programs::answers_by(basis)];
        sentences.extend(choice.and(search).map(|_| programs::searches_sums()));
        sentences.extend(tries_every_move.then(programs::tries_every_move));
        sentences.extend((dialect == Dialect::Cpp).then(programs::word_limit));
        sentences.push(programs::the_game(if self.convention.is_misere() {
            programs::wins()
        } else {
            programs::loses()
        }));
        let rules = if self.typing() == Typing::Any {
            let name = family.game.name();
            let name = name
                .split_once(':')
                .filter(|_| !family.free.is_empty())
                .map_or(name.clone(), |(kind, _)| format!("{kind}:m"));
            if script.layout.lists > 0 { name } else { format!("{name}, on {} heaps", script.layout.numbers()) }
        } else {
            lang::closed(&family.source, &family.fixed())?
        };
        sentences.extend(rules.lines().map(|line| Message::verbatim(format!("    {line}"))));
        sentences.extend((!family.free.is_empty()).then(|| programs::parameters(joined(&family.free, ", "))));
        Ok(sentences.iter().map(|sentence| sentence.text(Language::English).to_owned()).collect())
    }

    pub(crate) fn write(&self, dialect: Dialect, budget: &Budget) -> Result<String> {
        let game = &self.family.game;
        let own = self.family.script().ok();
        if game.script().is_some_and(|script| script.has_draws)
            && matches!(self.format.print, Print::Grundy | Print::Move)
        {
            return Err(programs::not_under_draws().into());
        } else if own.as_ref().is_some_and(|script| !Program::is_readable(script, self.format)) {
            return Err(programs::needs_counts(settings::counted()).into());
        } else if self.condition.is_some() {
            self.study(Goal::Outcome(self.convention)).map_err(|error| error.within(input::in_condition))?;
        }
        let unwritable = || {
            Error::undecided(
                programs::rules_unwritable(),
                Remedy::Instead(programs::try_max_or_conjecture(settings::max_or_conjecture())),
            )
        };
        let choice = self.choose(budget)?;
        let choice = choice.as_ref();
        let script = choice.and_then(|choice| choice.moves.clone()).or(own).ok_or_else(unwritable)?;
        let counts_stones = |axis: usize| game.script().is_some() || game.counts_stones(axis);
        // A method can do without its search, for single heaps.
        for search in [self.search(choice, &script)].into_iter().chain(choice.map(|_| None)) {
            let program = Program {
                heading: self.heading(&script, choice, search, dialect)?,
                script: script.clone(),
                holes: self.family.free.len(),
                convention: self.convention,
                typing: self.typing(),
                counts_stones: &counts_stones,
                format: self.format,
                method: choice.map(|choice| &choice.method),
                gives_values: choice.is_some_and(|choice| choice.goal == Goal::Value),
                is_of_typed: choice.is_some_and(|choice| choice.is_of_typed),
                search,
            };
            if let Some(text) = program.write(dialect) {
                return Ok(text);
            }
        }
        Err(unwritable())
    }
}
