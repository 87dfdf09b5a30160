//! Writes the expressions of rules and formulas in C++ or Python. What is void there throws an exception.
//! Each function gives `None` if it meets a number beyond a machine word.

use hashbrown::{HashMap, HashSet};

use super::Dialect::{self, Cpp, Python};
use super::code::{Binding, Code};
use super::lows::Lows;
use crate::lang::Op;
use crate::lang::script::tree::{Clause, Condition, Fold, Form, Item, List, Number, Operator, Set, Slot};
use crate::text::joined;

pub(super) struct Coder<'a> {
    pub(super) dialect: Dialect,
    /// The user's name for each slot.
    slots: &'a [String],
    pub(super) lows: Lows,
    /// Slots that are written as this text.
    pub(super) replaced: HashMap<Slot, String>,
    /// Those of the comprehensions that are being written.
    bound: HashSet<Slot>,
    /// In a formula: the statements that work out beforehand what is the same for every member of a comprehension.
    pub(super) hoisted: Option<Vec<String>>,
    /// What has been written since this was cleared may be void.
    pub(super) may_be_void: bool,
}

/// The first `for` of some clauses, in C++.
struct Loop<'c> {
    members: Code,
    /// That of a function of one member.
    head: String,
    filter: Option<Code>,
    rest: &'c [Clause],
}

/// A list that is never void.
fn is_total(list: &List) -> bool {
    match &list.form {
        Form::Variable(_) => true,
        Form::Sorted(inner) | Form::Reversed(inner) => is_total(inner),
        _ => false,
    }
}

/// The C++ type of a name that runs over a set.
pub(super) fn member_type(set: &Set) -> &'static str {
    if matches!(set, Set::List(list) if list.is_nested) { "const List&" } else { "Int" }
}

/// Numbers.
impl<'a> Coder<'a> {
    pub(super) fn new(dialect: Dialect, slots: &'a [String]) -> Self {
        Self {
            dialect,
            slots,
            lows: Lows::default(),
            replaced: HashMap::new(),
            bound: HashSet::new(),
            hoisted: None,
            may_be_void: false,
        }
    }

    /// The user's own name if it is short, since then it is neither a keyword nor a name of the program's.
    pub(super) fn name(&self, slot: Slot) -> String {
        const TAKEN: [&str; 15] =
            ["A", "B", "as", "do", "if", "in", "is", "or", "re", "j0", "j1", "jn", "y0", "y1", "yn"];
        let name = &self.slots[slot];
        let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        match self.replaced.get(&slot) {
            Some(text) => text.clone(),
            None if is_plain && name.len() <= 2 && !TAKEN.contains(&&**name) || name == "heaps" => name.clone(),
            None if is_plain => format!("{name}_"),
            None => format!("name_{slot}"),
        }
    }

    /// A call of a function that may be void.
    fn partial(&mut self, name: &str, arguments: &[&Code]) -> Code {
        self.may_be_void = true;
        Code::call(name, arguments)
    }

    fn natural(&mut self, code: &Code, low: Option<i64>) -> Code {
        if low >= Some(0) { code.clone() } else { self.partial("natural", &[code]) }
    }

    fn on_bits(&mut self, operator: Operator, x: &Code, y: &Code) -> Code {
        let symbol = match (operator, self.dialect) {
            (Operator::ShiftLeft, Cpp) => return Code::call("shifted_left", &[x, y]),
            (Operator::ShiftRight, Cpp) => return Code::call("shifted_right", &[x, y]),
            (Operator::ShiftLeft, Python) => "<<",
            (Operator::ShiftRight, Python) => ">>",
            (Operator::And, _) => "&",
            (Operator::Or, _) => "|",
            _ => "^",
        };
        x.infix(symbol, y, [Binding::Bits, Binding::Atom, Binding::Atom])
    }

    fn operation(&mut self, operator: Operator, [x, y]: [&Code; 2], [x_low, y_low]: [Option<i64>; 2]) -> Code {
        const SUM: [Binding; 3] = [Binding::Sum, Binding::Sum, Binding::Product];
        const PRODUCT: [Binding; 3] = [Binding::Product, Binding::Product, Binding::Atom];
        let op = match operator {
            Operator::Add => return x.infix("+", y, SUM),
            Operator::Subtract => return x.infix("-", y, SUM),
            Operator::Valuation => return self.partial("valuation", &[x, y]),
            Operator::Ilog => return self.partial("ilog", &[x, y]),
            Operator::Omega => return self.partial("omega", &[x]),
            Operator::BigOmega => return Code::call("len", &[&self.partial("factors", &[x])]),
            Operator::Plain(op) if op != Op::Xor => op,
            _ => {
                let [x, y] = [self.natural(x, x_low), self.natural(y, y_low)];
                return self.on_bits(operator, &x, &y);
            }
        };
        let rounds_as_cpp = x_low >= Some(0) && y_low >= Some(1);
        self.may_be_void |= matches!(op, Op::Divide | Op::Modulo) && y_low < Some(1);
        match (op, self.dialect) {
            (Op::Multiply, Cpp) => Code::call("times", &[x, y]),
            (Op::Multiply, Python) => x.infix("*", y, PRODUCT),
            (Op::Divide | Op::Modulo, Cpp) if !rounds_as_cpp => Code::call(&op.name(), &[x, y]),
            (Op::Divide, dialect) => x.infix(dialect.pick("/", "//"), y, PRODUCT),
            (Op::Modulo, _) => x.infix("%", y, PRODUCT),
            (Op::Power, Cpp) => Code::call("raised", &[x, &self.natural(y, y_low)]),
            (Op::Power, Python) => {
                x.infix("**", &self.natural(y, y_low), [Binding::Product, Binding::Atom, Binding::Atom])
            }
            (Op::Min | Op::Max, dialect) => {
                Code::call(&dialect.pick(format!("std::{}<Int>", op.name()), op.name()), &[x, y])
            }
            (Op::Gcd, dialect) => Code::call(dialect.pick("gcd", "math.gcd"), &[x, y]),
            (Op::Abs, dialect) => Code::call(dialect.pick("absolute", "abs"), &[x]),
            (Op::Isqrt, dialect) => self.partial(dialect.pick("isqrt", "math.isqrt"), &[x]),
            (Op::Popcount, _) => self.partial("popcount", &[x]),
            (Op::FloorPhi, _) => Code::call("floor_phi", &[x]),
            (Op::FloorSqrt, _) => self.partial("floor_sqrt", &[x, y]),
            (Op::IsPower, _) => Code::call("is_power", &[x, y]),
            _ => Code::call(&format!("is_{}", op.name()), &[x]),
        }
    }

    fn chain(&mut self, first: &Number, rest: &[(Operator, Number)]) -> Option<Code> {
        // `floor` reads its factors as a product that starts from 1.
        if let (Number::Constant(1), [(Operator::Plain(Op::Multiply), factor), later @ ..]) = (first, rest) {
            return self.chain(factor, later);
        }
        let mut total = self.number(first)?;
        let mut low = self.lows.of(first);
        for (operator, operand) in rest {
            let code = self.number(operand)?;
            total = self.operation(*operator, [&total, &code], [low, self.lows.of(operand)]);
            low = self.lows.after(low, *operator, operand);
        }
        Some(total)
    }

    pub(super) fn number(&mut self, number: &Number) -> Option<Code> {
        match number {
            Number::Constant(value) => Some(self.dialect.literal(*value)),
            Number::TooLarge => None,
            Number::Variable(slot) => Some(Code::atom(self.name(*slot))),
            Number::Chain(first, rest) => self.chain(first, rest),
            Number::Member(list, index) => self.member(list, index),
            Number::Fold(fold, list) => self.fold(*fold, list),
            Number::Either(test, cases) => {
                Some(self.dialect.choice(&self.condition(test)?, &self.number(&cases[0])?, &self.number(&cases[1])?))
            }
            Number::Earlier(argument) => Some(Code::call("earlier", &[&self.number(argument)?])),
        }
    }
}

/// Lists.
impl Coder<'_> {
    /// Gives a name to what would be worked out again for every member, if `list` is the same for all.
    fn hoist(&mut self, list: &List, kind: &str, code: impl FnOnce(&mut Self) -> Option<Code>) -> Option<Code> {
        if self.bound.is_empty()
            || self.hoisted.is_none()
            || !is_total(list)
            || list.uses(&|slot| self.bound.contains(&slot))
        {
            return None;
        }
        let bound = std::mem::take(&mut self.bound);
        let code = code(self);
        self.bound = bound;
        let statements = self.hoisted.as_mut()?;
        let name = format!("fixed{}", statements.len() + 1);
        statements.push(self.dialect.binding(kind, &name, &code?.text));
        Some(Code::atom(name))
    }

    fn fold(&mut self, fold: Fold, list: &List) -> Option<Code> {
        let name = format!("{fold:?}").to_lowercase();
        if fold == Fold::Len {
            return Some(Code::call(&name, &[&self.list(list)?]));
        }
        // A law is never void, so it does not look at the least member of an empty list.
        let unless_empty = |coder: &mut Self| {
            let has_members = Code::call("len", &[&coder.list(list)?]).compared(">", &Code::atom(0));
            Some(coder.dialect.choice(
                &has_members,
                &coder.fold(fold, list)?,
                &Code::atom(u8::from(fold == Fold::Product)),
            ))
        };
        if let Some(hoisted) = self.hoist(list, "Int", unless_empty) {
            return Some(hoisted);
        }
        self.may_be_void |= matches!(fold, Fold::Min | Fold::Max | Fold::Xor);
        let members = match (&list.form, self.dialect) {
            (Form::Comprehension(clauses, item), Python) => self.generator(clauses, |coder| coder.item(item))?,
            _ => self.list(list)?,
        };
        let is_built_in = self.dialect == Python && matches!(fold, Fold::Sum | Fold::Min | Fold::Max);
        Some(Code::call(&if is_built_in { name } else { format!("{name}_of") }, &[&members]))
    }

    fn member(&mut self, list: &List, index: &Number) -> Option<Code> {
        let list = self.list(list)?;
        let index = self.number(index)?;
        self.may_be_void = true;
        Some(self.dialect.pick(
            Code::call("member", &[&list, &index]),
            Code::atom(format!("{}[{}]", list.at_least(Binding::Atom), index.text)),
        ))
    }

    pub(super) fn item(&mut self, item: &Item) -> Option<Code> {
        match item {
            Item::Number(number) => self.number(number),
            Item::List(list) | Item::Spread(list) => self.list(list),
        }
    }

    fn items(&mut self, items: &[Item], kind: &str) -> Option<Code> {
        let is_spread = |item: &Item| matches!(item, Item::Spread(_));
        let mut runs = Vec::new();
        for run in items.chunk_by(|one, other| !is_spread(one) && !is_spread(other)) {
            let members = run.iter().map(|item| self.item(item)).collect::<Option<Vec<Code>>>()?;
            let listed = joined(members.iter().map(|member| &member.text), ", ");
            runs.push(match (is_spread(&run[0]), self.dialect) {
                (true, dialect) => format!("{}{}", dialect.pick("", "*"), members[0].at_least(Binding::Atom)),
                (false, dialect) => dialect.pick(format!("{kind}{{{listed}}}"), listed),
            });
        }
        Some(Code::atom(match (self.dialect, &runs[..]) {
            (Python, _) => format!("({}{})", runs.join(", "), if items.len() == 1 { "," } else { "" }),
            (Cpp, []) => format!("{kind}()"),
            (Cpp, [only]) => only.clone(),
            (Cpp, _) => format!("joined<{kind}>({{{}}})", runs.join(", ")),
        }))
    }

    pub(super) fn list(&mut self, list: &List) -> Option<Code> {
        let kind = if list.is_nested { "Lists" } else { "List" };
        if !matches!(list.form, Form::Variable(_))
            && let Some(hoisted) = self.hoist(list, kind, |coder| coder.list(list))
        {
            return Some(hoisted);
        }
        match &list.form {
            Form::Variable(slot) => Some(Code::atom(self.name(*slot))),
            Form::Items(items) => self.items(items, kind),
            Form::Comprehension(clauses, item) => {
                self.comprehension(clauses, if list.is_nested { "List" } else { "Int" }, &mut |coder| coder.item(item))
            }
            Form::Member(lists, index) => self.member(lists, index),
            Form::Sorted(inner) => Some(Code::call("ascending", &[&self.list(inner)?])),
            Form::Reversed(inner) => Some(Code::call("backwards", &[&self.list(inner)?])),
            Form::Upto(tops) => Some(Code::call("upto", &[&self.list(tops)?])),
            Form::Divisors(number) => self.number(number).map(|number| self.partial("divisors", &[&number])),
            Form::Factors(number) => self.number(number).map(|number| self.partial("factors", &[&number])),
            Form::Digits(number, base) => {
                let arguments = [self.number(number)?, self.number(base)?];
                Some(self.partial("digits", &arguments.each_ref()))
            }
            Form::Either(test, lists) => {
                Some(self.dialect.choice(&self.condition(test)?, &self.list(&lists[0])?, &self.list(&lists[1])?))
            }
        }
    }

    pub(super) fn set(&mut self, set: &Set) -> Option<Code> {
        match set {
            Set::Range(low, high) => Some(Code::call("span", &[&self.number(low)?, &self.number(high)?])),
            Set::Plain(members) => {
                self.items(&members.iter().cloned().map(Item::Number).collect::<Vec<Item>>(), "List")
            }
            Set::List(list) => self.list(list),
        }
    }

    /// The members of a set, over which a slot is to run.
    fn enter(&mut self, slot: Slot, set: &Set) -> Option<Code> {
        let members = self.set(set);
        self.lows.runs_over(slot, set);
        self.bound.insert(slot);
        members
    }

    /// Python's `member for … in … if …`.
    fn generator(&mut self, clauses: &[Clause], member: impl FnOnce(&mut Self) -> Option<Code>) -> Option<Code> {
        let outer = self.bound.clone();
        let mut text = String::new();
        for clause in clauses {
            text += &match clause {
                Clause::If(test) => format!(" if {}", self.condition(test)?.at_least(Binding::Or)),
                Clause::For(slot, set) => {
                    format!(" for {} in {}", self.name(*slot), self.enter(*slot, set)?.at_least(Binding::Or))
                }
            };
        }
        let member = member(self)?;
        self.bound = outer;
        Some(Code::atom(member.text + &text))
    }

    fn first_loop<'c>(&mut self, clauses: &'c [Clause]) -> Option<Loop<'c>> {
        let [Clause::For(slot, set), rest @ ..] = clauses else { return None };
        let members = self.enter(*slot, set)?;
        let tests: Vec<Condition> = rest
            .iter()
            .map_while(|clause| if let Clause::If(test) = clause { Some(test.clone()) } else { None })
            .collect();
        let rest = &rest[tests.len()..];
        let filter = if tests.is_empty() { None } else { Some(self.condition(&Condition::All(tests))?) };
        Some(Loop { members, head: format!("[&]({} {})", member_type(set), self.name(*slot)), filter, rest })
    }

    /// A list of members of this C++ type.
    pub(super) fn comprehension(
        &mut self,
        clauses: &[Clause],
        kind: &str,
        member: &mut dyn FnMut(&mut Self) -> Option<Code>,
    ) -> Option<Code> {
        if self.dialect == Python {
            return Some(Code::call("tuple", &[&self.generator(clauses, member)?]));
        }
        let outer = self.bound.clone();
        let Loop { mut members, head, filter, rest } = self.first_loop(clauses)?;
        if let Some(test) = filter {
            members = Code::atom(format!("filtered({}, {head} {{ return {}; }})", members.text, test.text));
        }
        let mapped =
            |kind: &str, code: Code| format!("mapped<{kind}>({}, {head} {{ return {}; }})", members.text, code.text);
        let text = if rest.is_empty() {
            mapped(kind, member(self)?)
        } else {
            format!("joined({})", mapped(&format!("std::vector<{kind}>"), self.comprehension(rest, kind, member)?))
        };
        self.bound = outer;
        Some(Code::atom(text))
    }
}

/// Conditions.
impl Coder<'_> {
    fn always(&mut self, clauses: &[Clause], test: &Condition) -> Option<Code> {
        if clauses.is_empty() {
            return self.condition(test);
        } else if self.dialect == Python {
            return Some(Code::call("all", &[&self.generator(clauses, |coder| coder.condition(test))?]));
        }
        let outer = self.bound.clone();
        let Loop { members, head, filter, rest } = self.first_loop(clauses)?;
        let cases = filter.iter().map(|filter| Cpp.negation(filter)).chain([self.always(rest, test)?]).collect();
        self.bound = outer;
        Some(Code::atom(format!(
            "every({}, {head} {{ return {}; }})",
            members.text,
            Cpp.junction(cases, Binding::Or).text
        )))
    }

    fn is_in(&mut self, member: &Code, set: &Set) -> Option<Code> {
        let dialect = self.dialect;
        Some(match set {
            Set::Range(low, high) => dialect.junction(
                vec![self.number(low)?.compared("<=", member), member.compared("<=", &self.number(high)?)],
                Binding::And,
            ),
            Set::Plain(others) => {
                let is_equal = |other: &Number| Some(member.compared("==", &self.number(other)?));
                dialect.junction(others.iter().map(is_equal).collect::<Option<_>>()?, Binding::Or)
            }
            Set::List(list) => {
                let members = self.list(list)?;
                dialect.pick(Code::call("contains", &[&members, member]), member.compared("in", &members))
            }
        })
    }

    pub(super) fn condition(&mut self, test: &Condition) -> Option<Code> {
        let dialect = self.dialect;
        let chain = |mut left: Code, rest: Vec<(&str, Code)>| {
            let tests = rest
                .into_iter()
                .map(|(symbol, right)| std::mem::replace(&mut left, right.clone()).compared(symbol, &right));
            dialect.junction(tests.collect(), Binding::And)
        };
        match test {
            _ if test.as_call().is_some() => self.number(test.as_call()?),
            Condition::Compare(first, rest) => {
                let rest = rest
                    .iter()
                    .map(|(relation, right)| Some((relation.symbol(), self.number(right)?)))
                    .collect::<Option<_>>()?;
                Some(chain(self.number(first)?, rest))
            }
            Condition::CompareLists(first, rest) => {
                let rest = rest
                    .iter()
                    .map(|(is_equal, right)| Some((if *is_equal { "==" } else { "!=" }, self.list(right)?)))
                    .collect::<Option<_>>()?;
                Some(chain(self.list(first)?, rest))
            }
            Condition::In(member, set) => self.number(member).and_then(|member| self.is_in(&member, set)),
            Condition::ListIn(list, lists) => {
                self.list(list).and_then(|member| self.is_in(&member, &Set::List(lists.clone())))
            }
            Condition::Not(test) => Some(dialect.negation(&self.condition(test)?)),
            Condition::All(parts) | Condition::Any(parts) => {
                let binding = if matches!(test, Condition::All(_)) { Binding::And } else { Binding::Or };
                Some(dialect.junction(parts.iter().map(|part| self.condition(part)).collect::<Option<_>>()?, binding))
            }
            Condition::Always(clauses, test) => self.always(clauses, test),
        }
    }
}
