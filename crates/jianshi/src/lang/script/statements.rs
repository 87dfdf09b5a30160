//! Reads the statements of a game.

use dashu_int::{IBig, UBig};

use super::layout::{Coordinate, Layout};
use super::machine::Store;
use super::reader::{ARITHMETIC, Parsed, Reader, Shared, Value, constant};
use super::rule::{Check, Move, Open, Pattern, Piece, Position, Target};
use super::tree::{Condition, Form, Item, List, Number, Set, Slot};
use super::{Arguments, Script, Start};
use crate::error::Result;
use crate::lang::statement::{MAX_CHOICES, MAX_COORDINATES, MAX_PARAMETERS, statements};
use crate::lang::token::{Kind, Span, Token, error_at, tokenize};
use crate::model::{Convention, Side};
use crate::text::typed::quoted;
use crate::text::{input, nearest, rules, scripts};

/// Every reordering of a symmetric position is tried, so its coordinates must be few.
const MOST_SYMMETRIC: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heading {
    Move,
    Param,
    Start,
    Legal,
    End,
    Win,
    Symmetric,
    Misere,
    Draws,
}

fn heading(tokens: &[Token]) -> Heading {
    let has_arrow = tokens.iter().any(|token| token.kind == Kind::Symbol("->"));
    match &tokens[0].kind {
        Kind::Symbol("param") => Heading::Param,
        Kind::Symbol("start") => Heading::Start,
        Kind::Symbol("legal") => Heading::Legal,
        Kind::Symbol("end") => Heading::End,
        Kind::Symbol("symmetric") => Heading::Symmetric,
        Kind::Symbol("misere") => Heading::Misere,
        Kind::Name(word) if !has_arrow && word.eq_ignore_ascii_case("win") => Heading::Win,
        Kind::Name(word) if !has_arrow && word.eq_ignore_ascii_case("draws") => Heading::Draws,
        _ => Heading::Move,
    }
}

/// A FROM as it was read.
struct From {
    pattern: Pattern,
    layout: Layout,
    span: Span,
}

impl From {
    /// The name of each coordinate that has one for all of it.
    fn whole_names(&self) -> impl Iterator<Item = Option<Slot>> {
        self.pattern.iter().zip(&self.layout.coordinates).map(|(pieces, coordinate)| match (&pieces[..], coordinate) {
            ([Piece::Name(slot)], Coordinate::Number) | ([Piece::Stretch(slot)], _) => Some(*slot),
            _ => None,
        })
    }
}

impl<'a> Reader<'a, '_> {
    fn piece(&mut self, is_in_a_list: bool) -> Result<Piece> {
        let token = self.cursor.peek(0);
        if let Kind::Number(number) = &token.kind {
            self.extended();
            self.cursor.at += 1;
            let literal =
                number.try_into().map_err(|_| self.cursor.error(&token.span, scripts::literal_too_large()))?;
            return Ok(Piece::Literal(literal));
        }
        let is_stretch = is_in_a_list && self.cursor.eat("..");
        let name = self.fresh_name()?;
        let slot = self.declare(name, is_stretch);
        if self.names.len() > MAX_COORDINATES + MAX_CHOICES {
            return Err(self.cursor.error(&token.span, rules::too_complex()));
        }
        Ok(if is_stretch { Piece::Stretch(slot) } else { Piece::Name(slot) })
    }

    fn coordinate(&mut self) -> Result<(Coordinate, Vec<Piece>)> {
        /// Each piece is one more call when a position is matched.
        const MOST_PIECES: usize = 64;
        let start = self.cursor.peek(0).span.start;
        let (coordinate, close) = match self.cursor.peek(0).kind {
            Kind::Symbol("[") => (Coordinate::Row, "]"),
            Kind::Symbol("{") => (Coordinate::Bag, "}"),
            _ => return Ok((Coordinate::Number, vec![self.piece(false)?])),
        };
        self.extended();
        self.cursor.at += 1;
        let mut pieces =
            if self.cursor.eat(close) { Vec::new() } else { self.separated(close, |reader| reader.piece(true))? };
        if pieces.len() > MOST_PIECES {
            return Err(self.cursor.error(&self.cursor.since(start), rules::too_complex()));
        } else if coordinate == Coordinate::Bag {
            pieces.sort_by_key(|piece| matches!(piece, Piece::Stretch(_)));
        }
        Ok((coordinate, pieces))
    }

    fn from(&mut self) -> Result<From> {
        let start = self.cursor.peek(0).span.start;
        let read = if self.cursor.eat("(") { self.separated(")", Self::coordinate)? } else { vec![self.coordinate()?] };
        let span = self.cursor.since(start);
        if read.len() > MAX_COORDINATES {
            return Err(self.cursor.error(&span, rules::too_many_coordinates(MAX_COORDINATES)));
        }
        let (coordinates, pattern) = read.into_iter().unzip();
        Ok(From { pattern, layout: Layout::new(coordinates), span })
    }

    fn require_shape(&self, from: &From, layout: &Layout) -> Result<()> {
        if from.layout == *layout {
            return Ok(());
        }
        Err(self.cursor.error(&from.span, scripts::other_shape(from.layout.sketch(), layout.sketch())))
    }

    fn result(&self, parsed: Parsed, coordinate: Coordinate) -> Result<Item> {
        Ok(match coordinate {
            Coordinate::Number => Item::Number(self.as_number(parsed)?),
            Coordinate::Row => Item::List(self.as_flat_list(parsed)?),
            Coordinate::Bag => Item::List(self.as_flat_list(parsed)?.sorted()),
        })
    }

    /// With one coordinate, round brackets are just part of the expression.
    fn position(&mut self, layout: &Layout, is_in_brackets: bool) -> Result<Position> {
        let at = self.cursor.at;
        let start = self.cursor.peek(0).span.start;
        let is_tuple = self.cursor.eat("(") && self.cursor.find_at_this_depth(&[","]).is_some();
        let results = if is_tuple {
            self.separated(")", Self::inner)?
        } else {
            self.cursor.at = at;
            vec![if is_in_brackets { self.inner()? } else { self.infix(ARITHMETIC)? }]
        };
        if results.len() != layout.coordinates.len() {
            let fault = rules::result_count(results.len(), layout.coordinates.len());
            return Err(self.cursor.error(&self.cursor.since(start), fault));
        }
        results
            .into_iter()
            .zip(&layout.coordinates)
            .map(|(parsed, &coordinate)| self.result(parsed, coordinate))
            .collect()
    }

    fn target(&mut self, layout: &Layout) -> Result<Target> {
        if !self.cursor.eat("split") {
            return Ok(Target::Each(vec![self.position(layout, false)?]));
        }
        self.cursor.expect("(")?;
        if self.cursor.eat(")") {
            self.extended();
            return Ok(Target::Each(Vec::new()));
        }
        let position = |reader: &mut Self| reader.position(layout, true);
        match self.nested(|reader| reader.comprehension(")", position))? {
            Some((clauses, position)) => Ok(Target::Comprehension(clauses, position)),
            None => self.separated(")", position).map(Target::Each),
        }
    }

    fn side(&mut self) -> Result<Option<Side>> {
        let (Kind::Name(word), Kind::Symbol(":")) = (&self.cursor.peek(0).kind, &self.cursor.peek(1).kind) else {
            return Ok(None);
        };
        self.extended();
        let side = match &*word.to_lowercase() {
            "first" => Side::First,
            "second" => Side::Second,
            _ => return Err(self.cursor.error(&self.cursor.peek(0).span, scripts::unknown_side(quoted(word)))),
        };
        self.cursor.at += 2;
        Ok(Some(side))
    }

    fn arrow(&mut self, first: &Token) -> Result<()> {
        if let Kind::Name(word) = &first.kind
            && !self.cursor.sees("->")
            && let Some(keyword) =
                nearest(word, ["symmetric", "misere", "legal", "start", "param", "end", "win", "draws"])
        {
            return Err(self.cursor.error(&first.span, rules::unknown_statement(quoted(word), keyword)));
        }
        self.cursor.expect("->")
    }

    /// Reads the `for` clauses of a move, which declare names that its result has used before them.
    /// Each comes with the place after it.
    fn sets(&mut self) -> Result<Vec<(Slot, Set, usize)>> {
        let mut clauses = Vec::new();
        while let Some(at) = self.cursor.find_at_this_depth(&["for"]) {
            self.cursor.at = at + 1;
            let name = self.fresh_name()?;
            self.later.push(name);
            clauses.push(self.cursor.at);
            if clauses.len() > MAX_CHOICES {
                return Err(self.cursor.error(&self.cursor.peek(0).span, rules::too_complex()));
            }
        }
        let mut sets = Vec::new();
        for at in clauses {
            self.cursor.at = at;
            self.cursor.expect("in")?;
            let set = self.set()?;
            let name = self.later.remove(0);
            sets.push((self.declare(name, matches!(&set, Set::List(list) if list.is_nested)), set, self.cursor.at));
        }
        Ok(sets)
    }

    /// Reads a move from after its arrow.
    fn rest_of_move(&mut self, side: Option<Side>, from: From) -> Result<Move> {
        let body = self.cursor.at;
        self.choices = Some(Vec::new());
        let sets = self.sets()?;
        self.cursor.at = body;
        let to = self.target(&from.layout)?;
        let mut guard = Vec::new();
        let mut ends = sets.iter().map(|(.., end)| *end);
        loop {
            if self.cursor.eat("if") {
                self.condition()?.push_conjuncts(&mut guard);
            } else if let Some(end) = self.cursor.sees("for").then(|| ends.next()).flatten() {
                self.cursor.at = end;
            } else {
                break;
            }
        }
        if self.cursor.sees_word("else") {
            return Err(self.cursor.error(&self.cursor.peek(0).span, scripts::else_needs_brackets()));
        }
        self.cursor.finish()?;
        let open: Vec<Open> =
            self.choices.take().into_iter().flatten().map(|(_, slot, span)| Open { slot, span }).collect();
        if (self.names.len() + open.len()).saturating_sub(from.layout.numbers()) > MAX_CHOICES {
            return Err(self.cursor.error(&self.cursor.since(from.span.start), rules::too_complex()));
        }
        let sets = sets.into_iter().map(|(slot, set, _)| (slot, set)).collect();
        let mut rule = Move { side, from: from.pattern, sets, open, guard, to, stages: Vec::new() };
        self.refuse_slips(&rule)?;
        rule.plan();
        Ok(rule)
    }

    /// An open choice that nothing could bound, or that only a plain bound mentions, is a slip.
    fn refuse_slips(&self, rule: &Move) -> Result<()> {
        for Open { slot, span } in &rule.open {
            let is_it = |other: Slot| other == *slot;
            let name = &self.shared.slots[*slot];
            let is_bare = |number: &Number| matches!(number, Number::Variable(_)) || !number.uses(&is_it);
            let is_other_choice = |other: Slot| {
                other != *slot
                    && (rule.open.iter().any(|open| open.slot == other) || rule.sets.iter().any(|set| set.0 == other))
            };
            let matters = |test: &Condition| match test {
                Condition::Compare(left, rest) if is_bare(left) && is_bare(&rest[0].1) => test.uses(&is_other_choice),
                _ => true,
            };
            let mut tests = rule.guard.iter().filter(|test| test.uses(&is_it));
            let is_in_a_set = rule.sets.iter().any(|(_, set)| set.uses(&is_it));
            if tests.clone().next().is_none()
                && !is_in_a_set
                && !rule.to.written_out().iter().any(|number| number.uses(&is_it))
            {
                return Err(self.cursor.error(span, scripts::needs_a_bound(name)));
            } else if !rule.to.uses(&is_it) && !is_in_a_set && !tests.any(matters) {
                return Err(self.cursor.error(span, rules::idle_choice(name)));
            }
        }
        Ok(())
    }

    /// Whether only names, numbers and brackets come before the next `if` or the end.
    fn sees_a_from(&self) -> bool {
        for ahead in 0.. {
            match (&self.cursor.peek(ahead).kind, &self.cursor.peek(ahead + 1).kind) {
                (Kind::End | Kind::Symbol("if"), _) => return ahead > 0,
                (Kind::Name(_), Kind::Symbol("(" | "[")) => break,
                (Kind::Name(_) | Kind::Number(_), Kind::Name(_) | Kind::Number(_)) => break,
                (Kind::Name(_) | Kind::Number(_) | Kind::Symbol("," | ".." | "(" | ")" | "[" | "]" | "{" | "}"), _) => {
                }
                _ => break,
            }
        }
        false
    }

    /// Reads what follows `legal`, `end` or `win`. `names` has those that the first move gives to whole coordinates.
    fn check(&mut self, heading: Heading, layout: &Layout, names: &'a [Option<String>]) -> Result<Check> {
        if self.sees_a_from() {
            let from = self.from()?;
            self.require_shape(&from, layout)?;
            let is_tested = self.cursor.eat("if");
            if !is_tested && heading == Heading::Legal {
                return Err(self.cursor.unexpected(rules::symbol("if")));
            }
            self.extended();
            let test = if is_tested { self.condition()? } else { Condition::All(Vec::new()) };
            return Ok(Check { from: from.pattern, test, is_bare: false });
        }
        let mut from = Pattern::new();
        for (name, &coordinate) in names.iter().zip(&layout.coordinates) {
            let is_list = coordinate != Coordinate::Number;
            let slot = match name {
                Some(name) => self.declare(name, is_list),
                None => self.new_slot(""),
            };
            from.push(vec![if is_list { Piece::Stretch(slot) } else { Piece::Name(slot) }]);
        }
        Ok(Check { from, test: self.condition()?, is_bare: true })
    }

    fn start(&mut self, layout: &Layout) -> Result<Start> {
        let from = self.from()?;
        let Some(slots) = from.whole_names().collect::<Option<Vec<Slot>>>() else {
            return Err(self.cursor.error(&from.span, scripts::start_needs_whole_names()));
        };
        self.cursor.expect("->")?;
        let is_split = self.cursor.sees("split");
        self.shared.is_extended |= is_split;
        let to = self.target(layout)?;
        let is_always_taken = is_split || layout.lists + from.layout.lists > 0;
        Ok(Start { slots, layout: from.layout, to, is_split, is_always_taken })
    }
}

/// The value of an expression with no names, as a parameter keeps it.
fn parameter(reader: &mut Reader, store: &mut Store, name: &str) -> Result<Value> {
    let parsed = reader.infix(ARITHMETIC)?;
    reader.cursor.finish()?;
    let span = parsed.span.clone();
    let value = if let Value::List(list) = parsed.value {
        let slot = reader.new_slot(name);
        let kept = store.keep(slot, &list, reader.shared.slots.len())?;
        kept.then_some(Value::List(List { form: Form::Variable(slot), ..list }))
    } else {
        store.constant(&reader.as_number(parsed)?, reader.shared.slots.len())?.map(Value::Number)
    };
    value.ok_or_else(|| reader.cursor.error(&span, rules::no_value()))
}

fn given_list(text: &str, name: &str, is_nested: bool, shared: &mut Shared, store: &mut Store) -> Result<Value> {
    let tokens = tokenize(text)?;
    let Value::List(list) = parameter(&mut Reader::new(text, &tokens, shared), store, name)? else {
        return Err(scripts::wrong_parameter(name, scripts::a_list()).into());
    };
    let is_empty = tokens.len() == 3;
    if list.is_nested != is_nested && !is_empty {
        let wanted = if is_nested { scripts::a_list_of_lists() } else { scripts::a_list() };
        return Err(scripts::wrong_parameter(name, wanted).into());
    }
    Ok(Value::List(List { is_nested, ..list }))
}

fn read_parameters(
    source: &str,
    lines: &[Vec<Token>],
    given: &Arguments,
    shared: &mut Shared,
    store: &mut Store,
) -> Result<()> {
    let mut parameters: Vec<(String, Value)> = Vec::new();
    for tokens in lines.iter().filter(|tokens| heading(tokens) == Heading::Param) {
        let mut reader = Reader::new(source, &tokens[1..], shared);
        let (name, span) = reader.cursor.name()?;
        reader.cursor.expect("=")?;
        if parameters.iter().any(|(known, _)| known == name) || parameters.len() == MAX_PARAMETERS {
            return Err(reader.cursor.error(span, rules::name_in_use(quoted(name))));
        }
        let default = parameter(&mut reader, store, name)?;
        let number: Option<&UBig> = given.numbers.iter().find(|(known, _)| known == name).map(|(_, number)| number);
        let list = given.lists.iter().find(|(known, _)| known == name).map(|(_, text)| text);
        let is_free = given.free.iter().any(|free| free == name);
        let value = match (default, number, list) {
            (Value::List(list), ..) if is_free => {
                Value::List(List { form: Form::Variable(reader.new_slot(name)), ..list })
            }
            _ if is_free => Value::Number(Number::Variable(reader.new_slot(name))),
            (Value::List(_), Some(_), _) => return Err(scripts::wrong_parameter(name, scripts::a_list()).into()),
            (Value::List(default), _, Some(text)) => given_list(text, name, default.is_nested, shared, store)
                .map_err(|error| error.within(|fault| input::in_text(name, fault)))?,
            (_, _, Some(_)) => return Err(scripts::wrong_parameter(name, scripts::a_number()).into()),
            (_, Some(number), _) => Value::Number(constant(&IBig::from(number.clone()))),
            (default, None, None) => default,
        };
        parameters.push((name.to_owned(), value));
    }
    shared.parameters = parameters;
    Ok(())
}

/// Reads the moves, and gives the first one's FROM.
fn read_moves(
    source: &str,
    lines: &[Vec<Token>],
    shared: &mut Shared,
) -> Result<(Vec<Move>, Layout, Vec<Option<String>>)> {
    let mut moves = Vec::new();
    let mut first: Option<(Layout, Vec<Option<String>>)> = None;
    for tokens in lines.iter().filter(|tokens| heading(tokens) == Heading::Move) {
        let mut reader = Reader::new(source, tokens, shared);
        let side = reader.side()?;
        let opening = reader.cursor.peek(0);
        let from = reader.from()?;
        reader.arrow(opening)?;
        let names = from.whole_names().map(|slot| slot.map(|slot| reader.shared.slots[slot].clone()));
        let (layout, _) = first.get_or_insert_with(|| (from.layout.clone(), names.collect()));
        reader.require_shape(&from, layout)?;
        moves.push(reader.rest_of_move(side, from)?);
    }
    let (layout, names) = first.ok_or_else(rules::no_moves)?;
    Ok((moves, layout, names))
}

pub(super) fn read(source: &str, given: &Arguments, shared: &mut Shared) -> Result<Script> {
    let lines = statements(source)?;
    shared.is_extended |= lines.iter().any(|tokens| matches!(heading(tokens), Heading::Win | Heading::Draws));
    shared.is_extended |= lines.iter().flatten().any(Token::is_of_a_script);
    let mut store = Store::default();
    read_parameters(source, &lines, given, shared, &mut store)?;
    let (moves, layout, names) = read_moves(source, &lines, shared)?;
    let mut script = Script::new(source, layout, moves, store);
    for tokens in &lines {
        let mut reader = Reader::new(source, &tokens[1..], shared);
        let refuse = |fault| Err(error_at(source, &tokens[0].span, fault));
        match heading(tokens) {
            Heading::Move | Heading::Param => continue,
            Heading::Symmetric if script.layout.lists > 0 => return refuse(scripts::symmetric_lists()),
            Heading::Symmetric if names.len() > MOST_SYMMETRIC => return refuse(rules::too_complex()),
            Heading::Symmetric => script.is_symmetric = true,
            Heading::Misere => script.convention = Convention::Misere,
            Heading::Draws if script.splits() => return refuse(scripts::draws_with_splits()),
            Heading::Draws => script.has_draws = true,
            Heading::Start if script.start.is_some() => return refuse(rules::second_start()),
            Heading::Start => script.start = Some(reader.start(&script.layout)?),
            Heading::Legal => script.legal.push(reader.check(Heading::Legal, &script.layout, &names)?),
            Heading::End => script.ends.push(reader.check(Heading::End, &script.layout, &names)?),
            Heading::Win => script.wins.push(reader.check(Heading::Win, &script.layout, &names)?),
        }
        reader.cursor.finish()?;
    }
    if script.has_win() && script.convention.is_misere() {
        return Err(scripts::win_in_misere().into());
    }
    for (name, value) in &shared.parameters {
        match value {
            Value::Number(Number::Constant(value)) => script.parameters.push((name.clone(), (*value).into())),
            Value::List(list) => script.list_parameters.push(list.clone()),
            _ => {}
        }
    }
    for free in given.free {
        script.free.extend(shared.parameters.iter().find_map(|(name, value)| match value {
            Value::Number(Number::Variable(slot)) if name == free => Some((*slot, false)),
            Value::List(List { form: Form::Variable(slot), .. }) if name == free => Some((*slot, true)),
            _ => None,
        }));
    }
    script.names = names;
    script.slots = std::mem::take(&mut shared.slots);
    Ok(script)
}
