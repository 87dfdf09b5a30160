//! Reads the expressions of one statement, and checks their types.

use dashu_int::IBig;

use super::tree::{Clause, Condition, Form, Item, List, Number, Operator, Relation, Set, Slot};
use crate::caps;
use crate::error::Result;
use crate::lang::operation::Op;
use crate::lang::parser::Parser;
use crate::lang::token::{Kind, Span, Token};
use crate::number::expression::MAX_DEPTH;
use crate::text::typed::quoted;
use crate::text::{Message, input, joined, nearest, or_did_you_mean, rules, scripts};

#[derive(Clone, Debug)]
pub(super) enum Value {
    Number(Number),
    List(List),
    Condition(Condition),
    /// A comprehension of conditions, which only `all` and `any` take.
    Conditions(Vec<Clause>, Condition),
}

pub(super) struct Parsed {
    pub(super) value: Value,
    pub(super) span: Span,
}

/// What all the statements of a game share.
#[derive(Default)]
pub(super) struct Shared {
    /// The name of each slot.
    pub(super) slots: Vec<String>,
    pub(super) parameters: Vec<(String, Value)>,
    /// Some form has been read that compiled rules do not have.
    pub(super) is_extended: bool,
    /// What a formula is for, if it may call itself, and how often it does.
    pub(super) recurrence: Option<super::Kind>,
    pub(super) calls: usize,
}

/// The infix operators, from loosest to tightest. `not` binds between `and` and the comparisons.
const LEVELS: [&[&str]; 9] = [
    &["or"],
    &["and"],
    &["==", "!=", "<", "<=", ">", ">=", "in", "not", "="],
    &["|"],
    &["xor"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
const COMPARISON: usize = 2;
pub(super) const ARITHMETIC: usize = 3;
pub(super) const UNARY: usize = LEVELS.len();

/// Each clause, and each operator of another level, is one more call when an expression is worked out.
const MOST_NESTED: usize = 2 * MAX_DEPTH;

pub(super) struct Reader<'a, 'b> {
    pub(super) cursor: Parser<'a, ()>,
    pub(super) shared: &'b mut Shared,
    /// The names that are declared here.
    pub(super) names: Vec<(&'a str, Value)>,
    /// Names that a later `for` of the move declares.
    pub(super) later: Vec<&'a str>,
    /// The choices that no `for` declares, if this is a move.
    pub(super) choices: Option<Vec<(&'a str, Slot, Span)>>,
    /// Where the members of the last `in {…}` begin. Compiled rules have such a list too.
    set_members: Option<usize>,
    depth: usize,
}

pub(super) fn constant(number: &IBig) -> Number {
    i64::try_from(number).map_or(Number::TooLarge, Number::Constant)
}

fn operator(symbol: &str) -> Operator {
    match symbol {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "<<" => Operator::ShiftLeft,
        ">>" => Operator::ShiftRight,
        "&" => Operator::And,
        "|" => Operator::Or,
        "*" => Operator::Plain(Op::Multiply),
        "/" => Operator::Plain(Op::Divide),
        "%" => Operator::Plain(Op::Modulo),
        _ => Operator::Plain(Op::Xor),
    }
}

impl Value {
    fn described(&self) -> Message {
        match self {
            Self::Number(_) => scripts::a_number(),
            Self::List(list) if list.is_nested => scripts::a_list_of_lists(),
            Self::List(_) => scripts::a_list(),
            Self::Condition(_) => scripts::a_condition(),
            Self::Conditions(..) => scripts::conditions(),
        }
    }
}

impl<'a, 'b> Reader<'a, 'b> {
    pub(super) fn new(source: &'a str, tokens: &'a [Token], shared: &'b mut Shared) -> Self {
        let cursor = Parser::new(source, tokens, ());
        Self { cursor, shared, names: Vec::new(), later: Vec::new(), choices: None, set_members: None, depth: 0 }
    }

    pub(super) fn extended(&mut self) {
        self.shared.is_extended = true;
    }

    pub(super) fn parsed(&self, value: Value, start: usize) -> Parsed {
        Parsed { value, span: self.cursor.since(start) }
    }

    pub(super) fn wrong_type<T>(&self, parsed: &Parsed, wanted: Message) -> Result<T> {
        Err(self.cursor.error(&parsed.span, scripts::wrong_type(parsed.value.described(), wanted)))
    }

    pub(super) fn as_number(&self, parsed: Parsed) -> Result<Number> {
        match parsed.value {
            Value::Number(number) => Ok(number),
            _ => self.wrong_type(&parsed, scripts::a_number()),
        }
    }

    pub(super) fn as_list(&self, parsed: Parsed) -> Result<List> {
        match parsed.value {
            Value::List(list) => Ok(list),
            _ => self.wrong_type(&parsed, scripts::a_list()),
        }
    }

    pub(super) fn as_flat_list(&self, parsed: Parsed) -> Result<List> {
        match parsed.value {
            Value::List(list) if !list.is_nested => Ok(list),
            _ => self.wrong_type(&parsed, scripts::a_list()),
        }
    }

    pub(super) fn as_condition(&self, parsed: Parsed) -> Result<Condition> {
        match parsed.value {
            Value::Condition(condition) => Ok(condition),
            Value::Number(_) if matches!(self.cursor.peek(0).kind, Kind::Name(_) | Kind::Number(_)) => {
                Err(self.cursor.unexpected(rules::an_operator()))
            }
            Value::Number(_) => Err(self.cursor.error(&parsed.span, rules::number_for_condition())),
            _ => self.wrong_type(&parsed, scripts::a_condition()),
        }
    }

    pub(super) fn number(&mut self) -> Result<Number> {
        let parsed = self.infix(ARITHMETIC)?;
        self.as_number(parsed)
    }

    pub(super) fn condition(&mut self) -> Result<Condition> {
        let parsed = self.infix(0)?;
        self.as_condition(parsed)
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MOST_NESTED {
            return Err(self.cursor.error(&self.cursor.peek(0).span, input::too_deep(MAX_DEPTH)));
        }
        caps::check()
    }

    /// Reads something that lies within what is being read. The names that it declares are forgotten afterwards.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        let names = self.names.len();
        let result = self.deepen().and_then(|()| read(self));
        self.depth = depth;
        self.names.truncate(names);
        result
    }

    fn find(&self, name: &str) -> Option<Value> {
        let declared = self.names.iter().find(|(known, _)| *known == name).map(|(_, value)| value);
        let parameter = self.shared.parameters.iter().find(|(known, _)| known == name).map(|(_, value)| value);
        let choice = self.choices.iter().flatten().find(|(known, ..)| *known == name);
        declared.or(parameter).cloned().or(choice.map(|(_, slot, _)| Value::Number(Number::Variable(*slot))))
    }

    pub(super) fn new_slot(&mut self, name: &str) -> Slot {
        self.shared.slots.push(name.to_owned());
        self.shared.slots.len() - 1
    }

    /// Reads a name that hides no other.
    pub(super) fn fresh_name(&mut self) -> Result<&'a str> {
        let (name, span) = self.cursor.name()?;
        if self.find(name).is_some() || self.later.contains(&name) {
            return Err(self.cursor.error(span, rules::name_in_use(quoted(name))));
        }
        Ok(name)
    }

    pub(super) fn declare(&mut self, name: &'a str, is_list: bool) -> Slot {
        let slot = self.new_slot(name);
        let value =
            if is_list { Value::List(List::flat(Form::Variable(slot))) } else { Value::Number(Number::Variable(slot)) };
        self.names.push((name, value));
        slot
    }

    fn resolve(&mut self, name: &'a str, span: &Span) -> Result<Value> {
        if let Some(value) = self.find(name) {
            return Ok(value);
        }
        let declared = self.names.iter().map(|(known, _)| *known);
        let known = declared.chain(self.shared.parameters.iter().map(|(known, _)| &**known));
        let fault = if self.later.contains(&name) {
            scripts::used_too_soon(name)
        } else if let Some(other) = known.clone().find(|known| known.eq_ignore_ascii_case(name)) {
            rules::wrong_case(quoted(name), other)
        } else if self.choices.is_none() {
            rules::unknown_name(quoted(name), quoted(&joined(known, ", ")))
        } else if name.chars().count() > 1 {
            rules::misspelt_name(quoted(name), or_did_you_mean(nearest(name, known)))
        } else {
            let slot = self.new_slot(name);
            self.choices.get_or_insert_default().push((name, slot, span.clone()));
            return Ok(Value::Number(Number::Variable(slot)));
        };
        Err(self.cursor.error(span, fault))
    }

    fn operator(&self) -> Option<(&'static str, usize)> {
        let Kind::Symbol(symbol) = self.cursor.peek(0).kind else { return None };
        if symbol == "not" && self.cursor.peek(1).kind != Kind::Symbol("in") {
            return None;
        }
        LEVELS.iter().position(|level| level.contains(&symbol)).map(|level| (symbol, level))
    }

    /// Reads what may stand directly inside brackets: anything, perhaps with `if … else`.
    pub(super) fn inner(&mut self) -> Result<Parsed> {
        let first = self.infix(0)?;
        if !self.cursor.eat("if") {
            return Ok(first);
        }
        let start = first.span.start;
        let test = Box::new(self.condition()?);
        if !self.cursor.sees_word("else") {
            return Err(self.cursor.unexpected(rules::symbol("else")));
        }
        self.extended();
        self.cursor.at += 1;
        let second = self.nested(Self::inner)?;
        let value = match (first.value, &second.value) {
            (Value::Number(first), Value::Number(_)) => {
                Value::Number(Number::Either(test, Box::new([first, self.as_number(second)?])))
            }
            (Value::List(first), Value::List(other)) if first.is_nested == other.is_nested => {
                let is_nested = first.is_nested;
                Value::List(List { form: Form::Either(test, Box::new([first, self.as_list(second)?])), is_nested })
            }
            _ => return Err(self.cursor.error(&self.cursor.since(start), scripts::unlike_branches())),
        };
        Ok(self.parsed(value, start))
    }

    /// Reads everything joined by operators of `loosest` level or tighter.
    pub(super) fn infix(&mut self, loosest: usize) -> Result<Parsed> {
        self.nested(|reader| {
            let mut left = reader.prefix()?;
            while let Some((_, level)) = reader.operator().filter(|&(_, level)| level >= loosest) {
                let start = left.span.start;
                let value = match level {
                    ..COMPARISON => reader.logic(left, level)?,
                    COMPARISON => Value::Condition(reader.comparison(left)?),
                    _ => reader.chain(left, level)?,
                };
                left = reader.parsed(value, start);
            }
            Ok(left)
        })
    }

    fn logic(&mut self, first: Parsed, level: usize) -> Result<Value> {
        let mut parts = vec![self.as_condition(first)?];
        while self.cursor.eat(LEVELS[level][0]) {
            let part = self.infix(level + 1)?;
            parts.push(self.as_condition(part)?);
        }
        Ok(Value::Condition(if level == 0 { Condition::Any(parts) } else { Condition::All(parts) }))
    }

    fn operand(&self, parsed: Parsed, symbol: &str) -> Result<Number> {
        match (&parsed.value, symbol) {
            (Value::Condition(_), "&" | "|") => Err(self.cursor.error(&parsed.span, scripts::bits_of_conditions())),
            (Value::List(_), "+") => Err(self.cursor.error(&parsed.span, scripts::adding_lists())),
            _ => self.as_number(parsed),
        }
    }

    fn chain(&mut self, first: Parsed, level: usize) -> Result<Value> {
        self.shared.is_extended |= ["|", "&", "<<"].contains(&LEVELS[level][0]);
        let first = self.operand(first, LEVELS[level][0])?;
        let mut rest = Vec::new();
        while let Some((symbol, _)) = self.operator().filter(|&(_, next)| next == level) {
            self.cursor.at += 1;
            let operand = self.infix(level + 1)?;
            rest.push((operator(symbol), self.operand(operand, symbol)?));
        }
        Ok(Value::Number(Number::Chain(Box::new(first), rest)))
    }

    /// Reads `in SET` or `not in SET`, if that comes next.
    fn membership(&mut self, member: impl FnOnce() -> Value) -> Result<Option<Condition>> {
        let Some((symbol @ ("in" | "not"), _)) = self.operator() else { return Ok(None) };
        self.shared.is_extended |= self.cursor.eat("not");
        let start = self.cursor.peek(0).span.start;
        self.cursor.at += 1;
        let test = match (member(), self.set()?) {
            (Value::List(list), Set::List(lists)) if lists.is_nested && !list.is_nested => {
                Condition::ListIn(list, lists)
            }
            (Value::Number(number), set) if !matches!(&set, Set::List(list) if list.is_nested) => {
                Condition::In(number, Box::new(set))
            }
            _ => return Err(self.cursor.error(&self.cursor.since(start), scripts::unlike_member())),
        };
        Ok(Some(if symbol == "not" { test.negated() } else { test }))
    }

    /// The relation that comes next, unless it is `in` or `not in`.
    fn relation(&mut self) -> Result<Option<Relation>> {
        let relation = match self.operator() {
            Some(("==", _)) => Relation::Equal,
            Some(("!=", _)) => Relation::Unequal,
            Some(("<", _)) => Relation::Less,
            Some(("<=", _)) => Relation::AtMost,
            Some((">", _)) => Relation::Greater,
            Some((">=", _)) => Relation::AtLeast,
            Some(("=", _)) => return Err(self.cursor.error(&self.cursor.peek(0).span, rules::single_equals())),
            _ => return Ok(None),
        };
        self.cursor.at += 1;
        Ok(Some(relation))
    }

    fn comparison(&mut self, first: Parsed) -> Result<Condition> {
        let (chain, member) = if let Value::List(first) = first.value {
            let mut rest = Vec::new();
            while let Some(relation) = self.relation()? {
                let next = self.infix(ARITHMETIC)?;
                let is_alike = matches!(&next.value, Value::List(next) if next.is_nested == first.is_nested);
                if !matches!(relation, Relation::Equal | Relation::Unequal) {
                    return Err(self.cursor.error(&next.span, scripts::ordering_lists()));
                } else if !is_alike {
                    return self.wrong_type(&next, Value::List(first).described());
                }
                rest.push((relation == Relation::Equal, self.as_list(next)?));
            }
            let member = self.membership(|| Value::List(rest.last().map_or(&first, |(_, last)| last).clone()))?;
            ((!rest.is_empty()).then_some(Condition::CompareLists(first, rest)), member)
        } else {
            let first = self.as_number(first)?;
            let mut rest = Vec::new();
            while let Some(relation) = self.relation()? {
                rest.push((relation, self.number()?));
            }
            let member = self.membership(|| Value::Number(rest.last().map_or(&first, |(_, last)| last).clone()))?;
            ((!rest.is_empty()).then_some(Condition::Compare(first, rest)), member)
        };
        Ok(Condition::All(chain.into_iter().chain(member).collect()))
    }

    pub(super) fn set(&mut self) -> Result<Set> {
        let is_braced = self.cursor.sees("{");
        self.set_members = is_braced.then_some(self.cursor.at + 1);
        let first = self.infix(ARITHMETIC)?;
        if let Value::List(list) = first.value {
            let plain = if is_braced { plain_members(&list) } else { None };
            self.shared.is_extended |= plain.is_none();
            return Ok(plain.map_or(Set::List(list), Set::Plain));
        } else if !self.cursor.eat("..") {
            return Err(self.cursor.unexpected(rules::a_set()));
        }
        Ok(Set::Range(self.as_number(first)?, self.number()?))
    }

    fn prefix(&mut self) -> Result<Parsed> {
        let start = self.cursor.peek(0).span.start;
        if self.cursor.eat("not") {
            let operand = self.infix(COMPARISON)?;
            return Ok(self.parsed(Value::Condition(self.as_condition(operand)?.negated()), start));
        } else if self.cursor.eat("-") {
            let operand = self.infix(UNARY)?;
            let negated = Number::Constant(0).apply(Operator::Subtract, self.as_number(operand)?);
            return Ok(self.parsed(Value::Number(negated), start));
        }
        let are_literals = [0, 2].into_iter().all(|ahead| matches!(self.cursor.peek(ahead).kind, Kind::Number(_)));
        let mut base = self.primary()?;
        while self.cursor.eat("[") {
            self.extended();
            let list = self.as_list(base)?;
            let index = self.nested(Self::inner)?;
            let index = self.as_number(index)?;
            self.cursor.expect("]")?;
            let member = if list.is_nested {
                Value::List(List::flat(Form::Member(Box::new(list), index)))
            } else {
                Value::Number(Number::Member(Box::new(list), Box::new(index)))
            };
            base = self.parsed(member, start);
        }
        if self.cursor.sees("^") && !are_literals {
            return Err(self.cursor.error(&self.cursor.peek(0).span, rules::caret()));
        } else if !(self.cursor.eat("**") || self.cursor.eat("^")) {
            return Ok(base);
        }
        let exponent = self.infix(UNARY)?;
        let power = self.as_number(base)?.apply(Operator::Plain(Op::Power), self.as_number(exponent)?);
        Ok(self.parsed(Value::Number(power), start))
    }

    fn primary(&mut self) -> Result<Parsed> {
        let token = self.cursor.peek(0);
        let is_call = self.cursor.peek(1).kind == Kind::Symbol("(");
        self.cursor.at += 1;
        let value = match &token.kind {
            Kind::Number(number) => Value::Number(constant(number)),
            Kind::Name(name) if is_call => self.nested(|reader| reader.call(name, &token.span))?,
            Kind::Symbol("xor") if is_call => self.nested(|reader| reader.call("xor", &token.span))?,
            Kind::Name(name) => self.resolve(name, &token.span)?,
            Kind::Symbol("floor") => Value::Number(self.nested(|reader| reader.floor(&token.span))?),
            Kind::Symbol("phi") => return Err(self.cursor.error(&token.span, rules::floor_form())),
            Kind::Symbol("(") => {
                let inner = self.nested(Self::inner)?;
                self.cursor.expect(")")?;
                inner.value
            }
            Kind::Symbol("[") => self.nested(|reader| reader.contents("]"))?,
            Kind::Symbol("{") => {
                let contents = self.nested(|reader| reader.contents("}"))?;
                Value::List(self.as_flat_list(self.parsed(contents, token.span.start))?.sorted())
            }
            _ => {
                self.cursor.at -= 1;
                return Err(self.cursor.unexpected(rules::a_number()));
            }
        };
        Ok(self.parsed(value, token.span.start))
    }

    /// Reads a comprehension and its closing bracket, if one stands here. Its clauses are read first, since they
    /// declare the names of its `member`.
    pub(super) fn comprehension<T>(
        &mut self,
        close: &'static str,
        member: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<(Vec<Clause>, T)>> {
        let start = self.cursor.at;
        let Some(first_clause) = self.cursor.find_at_this_depth(&["for"]) else { return Ok(None) };
        self.extended();
        self.cursor.at = first_clause;
        let mut clauses = Vec::new();
        while !self.cursor.eat(close) {
            self.deepen()?;
            if self.cursor.eat("if") {
                clauses.push(Clause::If(self.condition()?));
                continue;
            } else if !self.cursor.eat("for") {
                return Err(self.cursor.unexpected(rules::symbol(close)));
            }
            let name = self.fresh_name()?;
            self.cursor.expect("in")?;
            self.later.push(name);
            let set = match self.set()? {
                Set::Plain(numbers) => {
                    Set::List(List::flat(Form::Items(numbers.into_iter().map(Item::Number).collect())).sorted())
                }
                set => set,
            };
            self.later.pop();
            clauses.push(Clause::For(self.declare(name, matches!(&set, Set::List(list) if list.is_nested)), set));
        }
        let end = std::mem::replace(&mut self.cursor.at, start);
        let member = member(self)?;
        if self.cursor.at != first_clause {
            return Err(self.cursor.error(&self.cursor.peek(0).span, scripts::comprehension_stands_alone()));
        }
        self.cursor.at = end;
        Ok(Some((clauses, member)))
    }

    /// The list that a comprehension makes of this member.
    pub(super) fn collected(&self, clauses: Vec<Clause>, member: Parsed) -> Result<Value> {
        if let Value::Condition(test) = member.value {
            return Ok(Value::Conditions(clauses, test));
        }
        let (item, is_nested) = self.as_item(member)?;
        Ok(Value::List(List { form: Form::Comprehension(clauses, Box::new(item)), is_nested }))
    }

    /// With whether it is a list.
    fn as_item(&self, member: Parsed) -> Result<(Item, bool)> {
        match member.value {
            Value::List(_) => Ok((Item::List(self.as_flat_list(member)?), true)),
            _ => Ok((Item::Number(self.as_number(member)?), false)),
        }
    }

    /// Reads a list from after its opening bracket.
    fn contents(&mut self, close: &'static str) -> Result<Value> {
        self.shared.is_extended |= self.set_members != Some(self.cursor.at);
        if let Some((clauses, member)) = self.comprehension(close, Self::inner)? {
            return self.collected(clauses, member);
        }
        let mut items = Vec::new();
        let mut is_nested = None;
        while !self.cursor.eat(close) {
            let start = self.cursor.peek(0).span.start;
            let (item, is_of_lists) = if self.cursor.eat("..") {
                let list = self.infix(ARITHMETIC)?;
                let list = self.as_list(list)?;
                let is_nested = list.is_nested;
                (Item::Spread(list), is_nested)
            } else {
                let member = self.inner()?;
                self.as_item(member)?
            };
            if *is_nested.get_or_insert(is_of_lists) != is_of_lists {
                return Err(self.cursor.error(&self.cursor.since(start), scripts::mixed_members()));
            } else if self.cursor.sees("..") {
                return Err(self.cursor.error(&self.cursor.peek(0).span, scripts::range_in_a_list()));
            } else if !self.cursor.eat(",") && !self.cursor.sees(close) {
                return Err(self.cursor.unexpected(rules::symbol(close)));
            }
            items.push(item);
        }
        Ok(Value::List(List { form: Form::Items(items), is_nested: is_nested == Some(true) }))
    }
}

/// The members of `{a, b}`, if they are all written out.
fn plain_members(list: &List) -> Option<Vec<Number>> {
    let Form::Sorted(inner) = &list.form else { return None };
    let Form::Items(items) = &inner.form else { return None };
    let number = |item: &Item| if let Item::Number(number) = item { Some(number.clone()) } else { None };
    items.iter().map(number).collect::<Option<Vec<Number>>>().filter(|numbers| !numbers.is_empty())
}
