//! Writes a program that stands alone, and reads and prints what `batch` does.
//!
//! Each language has a template for the whole, and a file of helpers from which a program gets those that it calls.
//! The rules and the formula are translated from their trees. Of the user's text, only names and the words to print
//! reach the code, and those are made safe.

mod bounds;
mod code;
mod expression;
mod format;
mod lows;
mod method;
mod rules;
mod shape;

use std::sync::Arc;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use serde_json::{Value, json};

pub use format::Print;
pub(crate) use format::{Format, Grouping};
pub(crate) use method::Method;

use crate::lang::script::Script;
use crate::model::{Convention, next_arrangement};
use crate::text::joined;
use rules::Writer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Cpp,
    Python,
}

/// How a program finds what its method does not give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Search {
    /// The values of single heaps, from 0 up to at most this.
    InOrder(u64),
    Values,
    /// The outcomes of whole sums.
    Sums,
}

/// How the game's own positions are typed, which the rules of a theorem may not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typing {
    /// Each number is a heap, and a line is their sum.
    Heaps,
    /// A built-in game takes any count of numbers.
    Any,
    /// As the rules say.
    ByRules,
}

pub(crate) struct Program<'a> {
    pub(crate) heading: Vec<String>,
    pub(crate) script: Arc<Script>,
    /// How many of its free parameters come from the input. One more is the value to move to.
    pub(crate) holes: usize,
    pub(crate) convention: Convention,
    pub(crate) typing: Typing,
    pub(crate) counts_stones: &'a dyn Fn(usize) -> bool,
    pub(crate) format: &'a Format,
    pub(crate) method: Option<&'a Method>,
    pub(crate) gives_values: bool,
    /// The method speaks of the typed numbers, so the `start` rule is left out.
    pub(crate) is_of_typed: bool,
    pub(crate) search: Option<Search>,
}

/// The names of the functions that some code calls or defines, and that of the exception for voids.
fn names_in(code: &str) -> Vec<&str> {
    let is_in_a_name = |character: char| character.is_alphanumeric() || character == '_';
    let lines = code.lines().filter(|line| !line.trim_start().starts_with(['/', '#', '"']));
    let words = lines.flat_map(|line| line.split_inclusive(move |character| !is_in_a_name(character)));
    let is_wanted = |word: &&str| word.ends_with(['(', '<']) || word.starts_with("Void") || word.starts_with("VOID");
    let is_a_type = |name: &&str| ["", "vector", "pair"].contains(name);
    words
        .filter(is_wanted)
        .map(|word| word.trim_end_matches(|last| !is_in_a_name(last)))
        .filter(|name| !is_a_type(name))
        .collect()
}

impl Dialect {
    /// The helpers that some code calls, and those that they call. Each uses only earlier ones.
    fn helpers(self, code: &str) -> Vec<&'static str> {
        let (file, gap) = self.pick((include_str!("helpers.cpp"), "\n\n"), (include_str!("helpers.py"), "\n\n\n"));
        let (_, helpers) = file.split_once(self.pick("\n\n", "import typing\n\n")).unwrap_or_default();
        let mut used = names_in(code);
        let mut wanted = Vec::new();
        for helper in helpers.rsplit(gap) {
            let own = names_in(helper);
            if own.first().is_some_and(|defined| used.contains(defined)) {
                used.extend(own);
                wanted.insert(0, helper.trim_end());
            }
        }
        wanted
    }

    /// In a template, a line that starts with `@` is a statement, and an expression stands in `«…»`.
    fn render(self, context: &Value) -> Result<String, minijinja::Error> {
        let mut syntax = SyntaxConfig::builder();
        syntax.variable_delimiters("«", "»").block_delimiters("‹%", "%›").comment_delimiters("‹#", "#›");
        let mut environment = minijinja::Environment::empty();
        environment.set_syntax(syntax.line_statement_prefix("@ ").keep_trailing_newline(true).build()?);
        environment
            .render_str(self.pick(include_str!("program.cpp.jinja"), include_str!("program.py.jinja")), Serde(context))
    }
}

impl Program<'_> {
    /// Whether the input can be cut into positions without brackets.
    pub(crate) fn is_readable(script: &Script, format: &Format) -> bool {
        format.grouping != Grouping::Line
            || script.typed_layout().lists <= 1 && script.free.iter().all(|&(_, is_list)| !is_list)
    }

    fn has_options(&self) -> bool {
        self.search.is_some() || self.format.print.wants_moves()
    }

    /// The code that comes from the rules. `None` if a choice has no plain bound, or a number is too large.
    fn of_rules(&self, writer: &mut Writer) -> Option<Value> {
        let script = &*self.script;
        let has_options = self.has_options();
        let mut fields = json!({ "constants": writer.constants(), "has_win": has_options && script.has_win() });
        let mut checks = Vec::new();
        for (name, lines, is_needed) in [
            ("is_illegal", &script.legal, !self.is_of_typed),
            ("has_ended", &script.ends, has_options),
            ("is_won", &script.wins, has_options),
        ] {
            if is_needed && !lines.is_empty() {
                checks.push(json!({ "name": name, "body": writer.checks(lines, name != "is_illegal")? }));
                fields[name] = true.into();
            }
        }
        let mut order: Vec<usize> = (0..script.layout.coordinates.len()).collect();
        let is_reordered = script.is_symmetric && order.len() > 1 && (has_options || !checks.is_empty());
        let mut orders = Vec::new();
        while is_reordered && (orders.is_empty() || next_arrangement(&mut order)) {
            orders.push(format!("Part{{{{{}}}}}", joined(&order, ", ")));
        }
        fields["orders"] = orders.join(", ").into();
        fields["checks"] = checks.into();
        fields["has_sides"] = (has_options && script.has_sides()).into();
        fields["options"] = if has_options { writer.moves()?.into() } else { Value::Null };
        fields["start"] = if self.is_of_typed { Value::Null } else { writer.start()?.into() };
        Some(fields)
    }

    fn of_input(&self, dialect: Dialect, free: &[String]) -> Value {
        let script = &*self.script;
        let format = self.format;
        let typed = script.typed_layout();
        let is_counted = format.grouping != Grouping::Line;
        let has_list_holes = script.free.iter().any(|&(_, is_list)| is_list);
        let has_lists = typed.lists > 0 && self.typing == Typing::ByRules;
        let played_count = script.layout.coordinates.len();
        let may_be_played = !self.is_of_typed && script.may_skip_start() && played_count != typed.coordinates.len();
        let parameters =
            free.iter().zip(&script.free).map(|(name, (_, is_list))| json!({ "name": name, "is_list": is_list }));
        let words = &format.words()[..2 + usize::from(script.has_draws)];
        json!({
            "cases": format.has_cases,
            "parts": format.grouping == Grouping::Parts,
            "until_zero": format.until_zero,
            "print": format.print,
            "words": joined(words.iter().map(|word| dialect.quoted(word)), ", "),
            "is_counted": is_counted,
            "is_shaped": format.grouping == Grouping::Parts || is_counted && has_lists,
            "ends_on_zeros": !has_list_holes,
            "counts_each_part": self.typing == Typing::Any && typed.lists == 0,
            "takes_empty_lists": !is_counted && has_lists,
            "is_sum_of_heaps": self.typing == Typing::Heaps,
            "played_count": may_be_played.then_some(played_count),
            "parameters": Vec::from_iter(parameters),
            "parameter_names": free.join(", "),
            "parameter_count": free.len(),
        })
    }

    fn context(&self, dialect: Dialect) -> Option<Value> {
        let script = &*self.script;
        let layout = if self.is_of_typed { script.typed_layout() } else { &script.layout };
        let mut writer = Writer::new(dialect, script);
        let free: Vec<String> = script.free[..self.holes].iter().map(|&(slot, _)| writer.coder.name(slot)).collect();
        let has_outcomes = self.method.is_some() && !self.gives_values;
        let has_values = self.gives_values || matches!(self.search, Some(Search::InOrder(_) | Search::Values));
        let wants_moves = self.format.print.wants_moves();
        let typed = if script.has_start() && !self.is_of_typed { "Typed" } else { "Part" };
        let mut context = json!({
            "part": shape::describe(dialect, layout, "Part", self.counts_stones),
            "typed": shape::describe(dialect, script.typed_layout(), typed, &|_| true),
            "of_value": if self.gives_values { shape::unpacked(dialect, layout, "part") } else { "part".to_owned() },
            "is_wide": self.method.is_some_and(|method| !matches!(method, Method::Table { .. })),
            "is_misere": self.convention.is_misere(),
            "has_target": script.free.len() > self.holes && wants_moves,
            "has_outcomes": has_outcomes,
            "has_values": has_values,
            "gives_values": self.gives_values,
            "wants_moves": wants_moves,
            "lists_sums": wants_moves && (has_outcomes || !has_values || script.has_win()),
            "remembers": matches!(self.search, Some(Search::Values | Search::Sums)),
            "search": self.search.map(|search| match search {
                Search::InOrder(_) => "in order",
                Search::Values => "values",
                Search::Sums => "sums",
            }),
            "largest_heap": if let Some(Search::InOrder(max)) = self.search { Some(max) } else { None },
            "code": "",
        });
        let method =
            self.method.map_or(Some(json!({})), |method| method.describe(dialect, self.gives_values, layout, &free))?;
        for fields in [self.of_rules(&mut writer)?, self.of_input(dialect, &free), method] {
            context.as_object_mut()?.extend(fields.as_object()?.clone());
        }
        Some(context)
    }

    /// `None` if the rules cannot be written as code.
    pub(crate) fn write(&self, dialect: Dialect) -> Option<String> {
        let render = |context: &Value| {
            dialect.render(context).expect("the templates are fixed, and tested in each of their branches")
        };
        let mut context = self.context(dialect)?;
        // What is included depends on what the rest of the code uses, so that is written first.
        context["helpers"] = dialect.helpers(&render(&context)).into();
        context["code"] = render(&context).into();
        context["heading"] = self.heading.clone().into();
        Some(render(&context))
    }
}
