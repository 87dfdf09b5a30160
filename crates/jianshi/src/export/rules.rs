//! Writes the statements of a game as the bodies of functions.

use super::Dialect::{self, Cpp};
use super::bounds;
use super::code::{Binding, Code};
use super::expression::{Coder, member_type};
use super::shape::{assembled, coordinate, type_of};
use crate::lang::script::rule::{Check, Move, Pattern, Piece, Position, Stage, Target};
use crate::lang::script::tree::{Condition, Form, List, Number, Relation, Set, Slot};
use crate::lang::script::{Coordinate, Script};
use crate::text::joined;

/// Each line but a plain statement holds all the lines after it.
enum Line {
    Statement(String),
    Opening(String),
    /// What is void within it is skipped.
    Try,
}

pub(super) struct Writer<'a> {
    script: &'a Script,
    dialect: Dialect,
    pub(super) coder: Coder<'a>,
    lines: Vec<Line>,
    /// Where the innermost loop's body starts, unless that has its `try` already.
    unguarded: Option<usize>,
}

/// Lines.
impl<'a> Writer<'a> {
    pub(super) fn new(dialect: Dialect, script: &'a Script) -> Self {
        let mut coder = Coder::new(dialect, &script.slots);
        coder.lows.0.extend(script.free.iter().map(|&(slot, _)| (slot, 0)));
        Self { script, dialect, coder, lines: Vec::new(), unguarded: Some(0) }
    }

    /// Adds a line, within a `try` if it may be void.
    fn push(&mut self, line: Line) {
        if std::mem::take(&mut self.coder.may_be_void)
            && let Some(start) = self.unguarded.take()
        {
            self.lines.insert(start, Line::Try);
        }
        self.lines.push(line);
    }

    fn bind(&mut self, kind: &str, slot: Slot, value: &str) {
        self.push(Line::Statement(self.dialect.binding(kind, &self.coder.name(slot), value)));
    }

    fn provided(&mut self, test: &str) {
        self.push(Line::Opening(self.dialect.pick(format!("if ({test})"), format!("if {test}"))));
    }

    fn open_loop(&mut self, head: String) {
        self.push(Line::Opening(head));
        self.unguarded = Some(self.lines.len());
    }

    fn each(&mut self, kind: &str, name: &str, members: &str) {
        self.open_loop(
            self.dialect.pick(format!("for ({kind} {name} : {members})"), format!("for {name} in {members}")),
        );
    }

    /// The lines so far as text, within a function.
    fn finish(&mut self) -> String {
        let dialect = self.dialect;
        let mut text = String::new();
        let mut closings = Vec::new();
        // The names of each statement of the rules need a scope of their own in C++.
        if dialect == Cpp && matches!(self.lines[..], [Line::Statement(_), _, ..]) {
            self.lines.insert(0, Line::Opening(String::new()));
        }
        for line in self.lines.drain(..) {
            let indent = "    ".repeat(1 + closings.len());
            let (head, closing) = match line {
                Line::Statement(statement) => {
                    text += &format!("{indent}{statement}\n");
                    continue;
                }
                Line::Opening(head) => (head, dialect.pick(format!("{indent}}}\n"), String::new())),
                Line::Try => {
                    let cpp = format!("{indent}}} catch (const Void&) {{}}\n");
                    ("try".to_owned(), dialect.pick(cpp, format!("{indent}except VOID:\n{indent}    pass\n")))
                }
            };
            text += &format!("{indent}{}\n", dialect.pick(format!("{head} {{").trim_start(), &format!("{head}:")));
            closings.push(closing);
        }
        self.unguarded = Some(0);
        text + &joined(closings.iter().rev(), "")
    }
}

/// Patterns. A name is bound only if it `is_used`.
impl Writer<'_> {
    fn match_piece(&mut self, piece: Piece, value: &str, is_used: &dyn Fn(Slot) -> bool) {
        match piece {
            Piece::Literal(literal) => self.provided(&format!("{value} == {}", self.dialect.literal(literal).text)),
            Piece::Name(slot) | Piece::Stretch(slot) if is_used(slot) => {
                self.coder.lows.0.insert(slot, 0);
                self.bind(if matches!(piece, Piece::Name(_)) { "Int" } else { "List&" }, slot, value);
            }
            _ => {}
        }
    }

    /// Each piece but the last takes something off the list in every way, and leaves the rest to the next.
    fn match_list(&mut self, pieces: &[Piece], kind: Coordinate, mut rest: String, is_used: &dyn Fn(Slot) -> bool) {
        let dialect = self.dialect;
        for (index, &piece) in pieces.iter().enumerate() {
            let ways = match (piece, kind) {
                (Piece::Stretch(_), _) if index + 1 == pieces.len() => return self.match_piece(piece, &rest, is_used),
                (Piece::Stretch(_), Coordinate::Bag) => "selections",
                (Piece::Stretch(_), _) => "prefixes",
                (_, Coordinate::Bag) => "picks",
                _ => "heads",
            };
            let cut = format!("cut{}", self.lines.len() + 1);
            self.each("const auto&", &cut, &format!("{ways}({rest})"));
            self.match_piece(piece, &format!("{cut}{}", dialect.pick(".first", "[0]")), is_used);
            rest = format!("{cut}{}", dialect.pick(".second", "[1]"));
        }
        self.provided(&dialect.pick(format!("{rest}.empty()"), format!("not {rest}")));
    }

    fn is_reordered(&self) -> bool {
        self.script.is_symmetric && self.script.layout.coordinates.len() > 1
    }

    /// Tries every way in which a pattern fits `part`.
    fn match_pattern(&mut self, pattern: &Pattern, is_used: &dyn Fn(Slot) -> bool) {
        let layout = &self.script.layout;
        if self.is_reordered() {
            self.each("const Part&", "order", "ORDERS");
        }
        for (index, (pieces, &kind)) in pattern.iter().zip(&layout.coordinates).enumerate() {
            let value = if self.is_reordered() {
                format!("part[order[{index}]]")
            } else {
                coordinate(self.dialect, layout, "part", index)
            };
            if kind == Coordinate::Number {
                self.match_piece(pieces[0], &value, is_used);
            } else {
                self.match_list(pieces, kind, value, is_used);
            }
        }
    }
}

/// Statements.
impl Writer<'_> {
    /// The parts that a move leaves. `order` names the reordering to undo, if there is one.
    fn target(&mut self, target: &Target, order: Option<&str>) -> Option<String> {
        let layout = &self.script.layout;
        let part = |coder: &mut Coder, position: &Position| {
            let coordinates =
                position.iter().map(|item| Some(coder.item(item)?.text)).collect::<Option<Vec<String>>>()?;
            let part = assembled(coder.dialect, layout, "Part", &coordinates);
            Some(order.map(|order| format!("put_back({part}, {order})")).unwrap_or(part))
        };
        match target {
            Target::Comprehension(clauses, position) => Some(
                self.coder.comprehension(clauses, "Part", &mut |coder| part(coder, position).map(Code::atom))?.text,
            ),
            Target::Each(positions) => {
                let parts = positions
                    .iter()
                    .map(|position| part(&mut self.coder, position))
                    .collect::<Option<Vec<String>>>()?
                    .join(", ");
                Some(self.dialect.pick(format!("Sum{{{parts}}}"), format!("[{parts}]")))
            }
        }
    }

    /// A loop from `low` up, for as long as the tests hold.
    fn count_up(&mut self, slot: Slot, low: &Number, tests: Vec<Condition>, later: &[Slot]) -> Option<()> {
        let low = self.coder.number(low)?.text;
        for slot in later {
            if let Some(&least) = self.coder.lows.0.get(slot) {
                self.coder.replaced.insert(*slot, self.dialect.literal(least).at_least(Binding::Atom));
            }
        }
        let test = self.coder.condition(&Condition::All(tests))?.text;
        self.coder.replaced.clear();
        let name = self.coder.name(slot);
        self.open_loop(self.dialect.pick(
            format!("for (Int {name} = {low}; {test}; ++{name})"),
            format!("for {name} in itertools.takewhile(lambda {name}: {test}, itertools.count({low}))"),
        ));
        Some(())
    }

    /// A void member of `{a, b}` voids no other, so each is worked out in its own turn.
    fn each_in_turn(&mut self, slot: Slot, members: &[Number]) -> Option<()> {
        let turn = Code::atom(format!("turn{slot}"));
        self.coder.may_be_void = false;
        self.each("Int", &turn.text, &format!("span(1, {})", members.len()));
        let mut value = self.coder.number(&members[0])?;
        for (member, place) in members.iter().zip(1..).skip(1) {
            value = self.dialect.choice(&turn.compared("==", &Code::atom(place)), &self.coder.number(member)?, &value);
        }
        self.bind("Int", slot, &value.text);
        Some(())
    }

    fn choose(&mut self, rule: &Move, slot: Slot, set: Option<&Set>, later: &[Slot]) -> Option<()> {
        let mut tests = bounds::of(&self.coder.lows, rule, slot, later);
        let set = match set {
            None if tests.is_empty() => return None,
            None => return self.count_up(slot, &Number::Constant(1), tests, later),
            Some(Set::Range(low, high)) => {
                tests.insert(0, bounds::compared(Number::Variable(slot), Relation::AtMost, high.clone()));
                return self.count_up(slot, low, tests, later);
            }
            Some(set) => set,
        };
        let members = self.coder.set(set)?.text;
        match set {
            Set::Plain(members) if self.coder.may_be_void && members.len() > 1 => self.each_in_turn(slot, members)?,
            _ => self.each(member_type(set), &self.coder.name(slot), &members),
        }
        Some(())
    }

    fn rule(&mut self, rule: &Move) -> Option<String> {
        if let Some(side) = rule.side {
            self.provided(&format!("turn == {}", side as u8));
        }
        self.match_pattern(&rule.from, &|slot| {
            let is_it = |other: Slot| other == slot;
            rule.to.uses(&is_it)
                || rule.guard.iter().any(|test| test.uses(&is_it))
                || rule.sets.iter().any(|(_, set)| set.uses(&is_it))
        });
        self.coder.lows.0.extend(rule.open.iter().map(|open| (open.slot, 1)));
        rule.sets.iter().for_each(|(slot, set)| self.coder.lows.runs_over(*slot, set));
        let chosen = |stage: &Stage| if let Stage::Choose { slot, .. } = stage { Some(*slot) } else { None };
        for (index, stage) in rule.stages.iter().enumerate() {
            match stage {
                Stage::Test(test) => self.coder.condition(&rule.guard[*test]).map(|test| self.provided(&test.text))?,
                Stage::Choose { slot, set, .. } => {
                    let later: Vec<Slot> = rule.stages[index + 1..].iter().filter_map(chosen).collect();
                    self.choose(rule, *slot, set.map(|set| &rule.sets[set].1), &later)?;
                }
            }
        }
        let parts = self.target(&rule.to, self.is_reordered().then_some("order"))?;
        self.push(Line::Statement(
            self.dialect.pick(format!("found.push_back({parts});"), format!("found.append({parts})")),
        ));
        Some(self.finish())
    }

    /// Adds what each move of `part` leaves to `found`, legal or not. `None` if a choice has no plain bound.
    pub(super) fn moves(&mut self) -> Option<String> {
        self.script.moves.iter().map(|rule| self.rule(rule)).collect()
    }

    /// Returns true if the test of some match comes out as `wanted`. A test that is void is false.
    pub(super) fn checks(&mut self, checks: &[Check], wanted: bool) -> Option<String> {
        let dialect = self.dialect;
        let mut text = String::new();
        for check in checks {
            self.match_pattern(&check.from, &|slot| check.test.uses(&|other| other == slot));
            let mut test = self.coder.condition(&check.test)?;
            if std::mem::take(&mut self.coder.may_be_void) {
                test = Code::atom(dialect.pick(
                    format!("passes([&] {{ return {}; }})", test.text),
                    format!("passes(lambda: {})", test.text),
                ));
            }
            self.provided(&if wanted { test.text } else { dialect.negation(&test).text });
            self.push(Line::Statement(dialect.pick("return true;", "return True").to_owned()));
            text += &self.finish();
        }
        Some(text)
    }

    /// Returns the parts that `typed` stands for. Their numbers may yet be negative.
    pub(super) fn start(&mut self) -> Option<String> {
        let Some(start) = &self.script.start else { return Some(String::new()) };
        let layout = self.script.typed_layout();
        let mut text = String::new();
        for (index, (&slot, &kind)) in start.slots.iter().zip(&layout.coordinates).enumerate() {
            self.coder.lows.0.insert(slot, 0);
            let value = coordinate(self.dialect, layout, "typed", index);
            text += &format!("    {}\n", self.dialect.binding(type_of(kind), &self.coder.name(slot), &value));
        }
        let parts = self.target(&start.to, None)?;
        self.coder.may_be_void = false;
        Some(format!("{text}    return {parts}{}\n", self.dialect.pick(";", "")))
    }

    /// The declarations of the parameters that are lists and have a value.
    pub(super) fn constants(&self) -> String {
        let listed = |members: Vec<String>| {
            let tuple = format!("({}{})", members.join(", "), if members.len() == 1 { "," } else { "" });
            self.dialect.pick(format!("{{{}}}", members.join(", ")), tuple)
        };
        let numbers = |members: &[i64]| listed(members.iter().map(i64::to_string).collect());
        let mut text = String::new();
        for List { form, is_nested } in &self.script.list_parameters {
            let &Form::Variable(slot) = form else { continue };
            let Some(members) = self.script.constant_list(slot) else { continue };
            let (kind, value) = if *is_nested {
                let lists = self.script.constant_lists(slot).into_iter().flatten();
                (
                    "Lists",
                    listed(lists.map(|list| format!("{}{}", self.dialect.pick("List", ""), numbers(list))).collect()),
                )
            } else {
                ("List", numbers(members))
            };
            text += &(self.dialect.binding(kind, &self.coder.name(slot), &value) + "\n");
        }
        text
    }
}
