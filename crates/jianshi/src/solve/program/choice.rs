//! The methods that a program may answer by, the best first.

use std::sync::Arc;
use std::time::Duration;

use super::Order;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::export::Method;
use crate::games::{Arity, Stated};
use crate::lang::script::{Arguments, Formula, Kind, Script, Signature};
use crate::model::Goal;
use crate::prove::Subject;
use crate::sequence::Periodicity;
use crate::solve::PLAN;
use crate::solve::engine::Growth;
use crate::solve::formulas::{Extent, Patience, Study};
use crate::solve::period::{find_period, heap_sequence};
use crate::solve::proof::{search_aside, subject};
use crate::solve::scan::{Bounds, Scan};
use crate::text::{Message, names, programs};

/// A judge takes only so long a program: about so many numbers in its tables.
const MOST_ENTRIES: usize = 12_000;
/// The work that a period or an automaton may take before the next method is tried.
const STEPS: u64 = 1 << 28;

/// A method, with what a program's heading says of it.
pub(super) struct Choice {
    pub(super) method: Method,
    pub(super) goal: Goal,
    pub(super) is_of_typed: bool,
    /// The rules to find moves by, if they are not the game's own.
    pub(super) moves: Option<Arc<Script>>,
    pub(super) has_few_moves: bool,
    pub(super) is_certain: bool,
    pub(super) basis: Message,
}

impl Choice {
    fn new(method: Method, goal: Goal, basis: Message) -> Self {
        Self { method, goal, is_of_typed: false, moves: None, has_few_moves: false, is_certain: true, basis }
    }
}

/// What `work` gives, unless it is undecided or fails in a way that another method may not.
fn attempt(method: fn() -> Message, budget: &Budget, work: impl FnOnce() -> Result<Choice>) -> Result<Option<Choice>> {
    match budget.trial(method, work) {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        result => Ok(result.ok()),
    }
}

fn too_long() -> Error {
    Error::undecided(programs::too_long(), Remedy::Nothing)
}

impl Order<'_> {
    fn typed_count(&self) -> usize {
        let form = self.family.game.form();
        if form.arity == Arity::Heaps { 1 } else { self.heaps.unwrap_or(form.heaps) }
    }

    fn is_started(&self) -> bool {
        self.family.game.starts_from(self.typed_count())
    }

    /// Whether a method for the typed numbers can serve, although it knows nothing of the positions that follow.
    fn typed_will_do(&self) -> bool {
        !self.format.print.wants_moves() || !self.is_started()
    }

    fn by_theorem(&self, goal: Goal) -> Result<Option<Choice>> {
        let Some(theorem) = self.family.game.theorem(self.heaps, goal) else { return Ok(None) };
        let numbers = Vec::from_iter(theorem.parameter.clone().map(|value| ("m".to_owned(), value)));
        let mut free = self.family.free.clone();
        free.extend(theorem.moves.contains("target").then(|| "target".to_owned()));
        let rules = format!("param m = 1; param target = 0\n{}", theorem.moves);
        let script = Script::open(&rules, &Arguments { numbers: &numbers, lists: &[], free: &free })?;
        let fixed = numbers.into_iter().map(|(name, value)| (name, value.into())).collect();
        let signature = Signature {
            names: script.names_beside_list().into_iter().chain(self.family.free.clone()).collect(),
            parameters: self.family.free.len(),
            list: (script.layout.lists > 0).then(|| "heaps".to_owned()),
            fixed,
            aliases: Vec::new(),
        };
        let of_formula = |text: &str, kind: Kind| {
            Formula::law(text, &signature, kind).map(|formula| Method::Formula { formula, filter: None })
        };
        let (method, goal) = match theorem.law {
            Stated::Value(text) => (of_formula(text, Kind::Number)?, Goal::Value),
            Stated::Loses(text) => (of_formula(text, Kind::Condition)?, goal),
            Stated::LeastTerm => (Method::LeastTerm(theorem.parameter.filter(|_| self.family.free.is_empty())), goal),
        };
        Ok(Some(Choice {
            moves: Some(Arc::new(script)),
            has_few_moves: theorem.has_few_moves,
            ..Choice::new(method, goal, programs::theorem())
        }))
    }

    /// The values of all positions of so many numbers up to `max`, or the indices of those that lose.
    fn entries(&self, goal: Goal, max: u64, budget: &Budget) -> Result<Vec<u64>> {
        let numbers = self.typed_count();
        let mut scan =
            Scan::new(&PLAN, &self.family.game, goal, Bounds { numbers, max: Some(max) }, Growth::AtOnce, budget)?;
        let mut position = vec![0; numbers];
        let mut entries = Vec::new();
        for index in 0.. {
            // What an illegal position has is never looked up.
            let cell = scan.get(&position)?.unwrap_or(1);
            entries.extend(if goal == Goal::Value { Some(cell) } else { (cell == 0).then_some(index) });
            if entries.len() > MOST_ENTRIES {
                return Err(too_long());
            }
            let Some(rising) = position.iter().rposition(|&number| number < max) else { break };
            position[rising] += 1;
            position[rising + 1..].fill(0);
        }
        Ok(entries)
    }

    fn by_period(&self, budget: &Budget) -> Result<Choice> {
        let game = &self.family.game;
        let mut sequence = heap_sequence(game);
        find_period(game, sequence.as_mut(), 4 * MOST_ENTRIES as u64, budget, &mut |_| Ok(()))?;
        let periodicity = sequence.and_then(|sequence| sequence.law()).ok_or_else(too_long)?;
        if let Periodicity::Range { low, high } = periodicity {
            let text = high.map_or_else(|| format!("n / {low}"), |high| format!("n % {} / {low}", low + high));
            let signature = Signature { names: vec!["n".to_owned()], ..Signature::default() };
            let formula = Formula::law(text.trim_end_matches(" / 1"), &signature, Kind::Number)?;
            return Ok(Choice::new(Method::Formula { formula, filter: None }, Goal::Value, programs::theorem()));
        }
        let cycle = periodicity.cycle();
        let values = self.entries(Goal::Value, cycle.span() - 1, budget)?;
        Ok(Choice::new(Method::Period { cycle, values }, Goal::Value, programs::period()))
    }

    fn by_automaton(&self, goal: Goal, budget: &Budget) -> Result<Choice> {
        let game = &self.family.game;
        let with_heap = goal == Goal::Value;
        // Values are only a convenience where outcomes would do, so they get a smaller table to learn from.
        let cells = if with_heap && !self.needs_values() { 1 << 14 } else { 1 << 20 };
        let subject = Subject { with_heap, ..subject(game, goal.convention(), self.typed_count())? };
        let law = search_aside(&PLAN, game, subject, None, cells, budget)?;
        let dfa = law.automaton().clone();
        if dfa.states() as usize * dfa.alphabet().letters() > MOST_ENTRIES {
            return Err(too_long());
        }
        let basis = programs::automaton(names::system(law.system().to_string()));
        Ok(Choice::new(Method::Automaton { dfa, system: law.system() }, goal, basis))
    }

    pub(super) fn study(&self, goal: Goal) -> Result<Study> {
        let count = self.typed_count();
        let mut study =
            Study::new(self.family.clone(), goal, (count > 0).then(|| self.family.game.typed_names(count)))?;
        self.condition.map_or(Ok(()), |condition| study.narrow(condition))?;
        Ok(study)
    }

    fn by_formula(&self, goal: Goal, budget: &Budget) -> Result<Choice> {
        let mut study = self.study(goal)?;
        let has_gaps =
            self.family.game.script().is_some_and(|script| script.has_draws || goal == Goal::Value && script.has_win());
        let is_of_use = self.allows_conjecture || study.may_be_proved(budget);
        if has_gaps || !self.typed_will_do() || !is_of_use {
            return Err(Error::undecided(programs::no_formula_serves(), Remedy::Nothing));
        }
        let is_last_hope = self.allows_conjecture && (goal != Goal::Value || self.needs_values());
        let share = budget.share(2);
        let fit = study.guess(if is_last_hope { Patience::Full } else { Patience::Brief }, &share)?;
        // With free parameters no later method is certain at all sizes, so the proof is worth a wait.
        const LONGEST_PROOF: Duration = Duration::from_secs(20);
        let patience = if self.family.free.is_empty() { Patience::Brief } else { Patience::Full };
        let standing = study.establish(&fit.formula, patience, &budget.share(2).at_most(LONGEST_PROOF))?;
        let is_certain = standing.proof.is_ok();
        if let Err(reason) = standing.proof
            && !self.allows_conjecture
        {
            return Err(Error::undecided(reason, Remedy::Nothing));
        }
        let mut basis = programs::proved_formula();
        if !is_certain {
            fit.require_reach()?;
            basis = programs::conjecture(fit.table.rows.len(), Extent::of(&fit.table.rows, &fit.table).bounds());
        }
        if let Some(filter) = &study.filter {
            basis = programs::only_where(basis, &filter.text);
        }
        let method = Method::Formula { formula: fit.formula, filter: study.filter.map(Box::new) };
        Ok(Choice { is_of_typed: self.is_started(), is_certain, ..Choice::new(method, goal, basis) })
    }

    fn by_table(&self, goal: Goal, max: u64, budget: &Budget) -> Result<Choice> {
        const MOST_CELLS: u64 = 1 << 26;
        let game = &self.family.game;
        let cells = max.saturating_add(1).saturating_pow(self.typed_count() as u32);
        let most_cells = if goal == Goal::Value { MOST_ENTRIES as u64 } else { MOST_CELLS };
        let stays_within = !self.format.print.wants_moves()
            || game.program(self.typed_count()).is_ok_and(|program| program.progress.shrinks);
        let is_plain = game
            .script()
            .is_none_or(|script| script.typed_layout().lists == 0 && !script.has_draws && !script.has_win());
        if cells > most_cells || !stays_within || !is_plain || !self.typed_will_do() {
            return Err(too_long());
        }
        let mut entries = self.entries(goal, max, budget)?;
        // No array is empty in C++, and no position has this index.
        entries.extend(entries.is_empty().then_some(cells));
        Ok(Choice {
            is_of_typed: self.is_started(),
            ..Choice::new(Method::Table { max, entries }, goal, programs::table(max))
        })
    }

    /// `None` if only a search is left.
    pub(super) fn choose(&self, budget: &Budget) -> Result<Option<Choice>> {
        let wants_values = self.values_decide() && (self.is_heaps() || self.needs_values());
        let goals =
            [wants_values.then_some(Goal::Value), (!self.needs_values()).then_some(Goal::Outcome(self.convention))];
        let goals = || goals.into_iter().flatten();
        for goal in goals() {
            if let Some(choice) = self.by_theorem(goal)? {
                return Ok(Some(choice));
            }
        }
        let is_one_game = self.family.free.is_empty();
        let quiet = &budget.untraced();
        let brief = || budget.untraced().steps(STEPS);
        if is_one_game
            && wants_values
            && self.is_heaps()
            && let Some(choice) = attempt(programs::a_period, budget, || self.by_period(&brief()))?
        {
            return Ok(Some(choice));
        }
        for goal in goals().filter(|_| is_one_game && self.family.game.script().is_none()) {
            if let Some(choice) = attempt(programs::an_automaton, budget, || self.by_automaton(goal, &brief()))? {
                return Ok(Some(choice));
            }
        }
        let mut conjecture = None;
        for goal in goals() {
            match attempt(programs::a_formula, budget, || self.by_formula(goal, quiet))? {
                Some(choice) if choice.is_certain => return Ok(Some(choice)),
                guessed => conjecture = conjecture.or(guessed),
            }
        }
        for (goal, max) in goals().filter(|_| is_one_game).filter_map(|goal| Some((goal, self.max?))) {
            if let Some(choice) = attempt(programs::a_table, budget, || self.by_table(goal, max, quiet))? {
                return Ok(Some(choice));
            }
        }
        Ok(conjecture)
    }
}
