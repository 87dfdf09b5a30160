//! Writes a formula in the rule language.

use crate::operation::Op;
use crate::table::{Answers, Table};
use crate::term::{Fold, List, Source, Stage, Term};

/// How tightly a piece of text binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Or,
    And,
    Comparison,
    /// Few readers know how the operators on bits bind, so these are always in brackets within another.
    Bits,
    Sum,
    Product,
    Power,
    Atom,
}

#[derive(Clone)]
struct Text(String, Binding);

impl Text {
    fn atom(text: impl ToString) -> Self {
        Self(text.to_string(), Binding::Atom)
    }

    fn at_least(&self, binding: Binding) -> String {
        if self.1 >= binding { self.0.clone() } else { format!("({})", self.0) }
    }

    fn and(self, other: Self) -> Self {
        Self(format!("{} and {}", self.at_least(Binding::And), other.at_least(Binding::And)), Binding::And)
    }

    fn or(self, other: Self) -> Self {
        let [left, right] =
            [self, other].map(|side| if side.1 == Binding::And { format!("({})", side.0) } else { side.0 });
        Self(format!("{left} or {right}"), Binding::Or)
    }
}

/// Stand for a list's member and its place, until it is known how the comprehension runs.
const MEMBER: &str = "\u{1}";
const PLACE: &str = "\u{2}";

/// A list in the making: a comprehension over the list `over`.
struct Comprehension {
    over: String,
    /// The first place, and the last if that is not the list's own.
    first: usize,
    last: Option<String>,
    member: Text,
    filters: Vec<Text>,
}

impl Comprehension {
    fn of(over: String) -> Self {
        Self { over, first: 0, last: None, member: Text::atom(MEMBER), filters: Vec::new() }
    }

    /// Whether its members have the places that they are drawn from.
    fn keeps_places(&self) -> bool {
        self.first == 0 && self.filters.is_empty()
    }

    fn is_plain(&self) -> bool {
        self.keeps_places() && self.member.0 == MEMBER
    }
}

struct Printer<'a> {
    table: &'a Table,
    /// The names that comprehensions of the fold in hand have taken.
    taken: Vec<String>,
    member: Text,
}

pub(crate) fn print(term: &Term, table: &Table) -> String {
    let mut printer = Printer { table, taken: Vec::new(), member: Text::atom(MEMBER) };
    match table.answers {
        Answers::Losses => printer.condition(term, true).0,
        Answers::Values => printer.number(term).0,
    }
}

fn listed(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<String>>().join(", ")
}

impl Printer<'_> {
    fn number(&mut self, term: &Term) -> Text {
        match term {
            Term::Constant(value) => Text(value.to_string(), if *value < 0 { Binding::Sum } else { Binding::Atom }),
            Term::Name(name) => Text::atom(&self.table.names[*name]),
            Term::Member => self.member.clone(),
            Term::Place => Text::atom(PLACE),
            Term::Apply(op, operands) => self.operation(*op, &operands[0], &operands[1]),
            Term::Case(_) => {
                let mut text = String::new();
                let mut rest = term;
                while let Term::Case(parts) = rest {
                    text += &format!("{} if {} else ", self.number(&parts[1]).0, self.condition(&parts[0], true).0);
                    rest = &parts[2];
                }
                Text::atom(format!("({text}{})", self.number(rest).0))
            }
            Term::Earlier(number) => {
                let name = if self.table.answers == Answers::Losses { "loses" } else { "G" };
                Text::atom(format!("{name}({})", self.number(number).0))
            }
            Term::Entry(entries, place) => Text::atom(format!("[{}][{}]", listed(entries), self.number(place).0)),
            Term::Among(..) => self.condition(term, true),
            Term::Fold(folded) => self.fold(&folded.0, &folded.1),
        }
    }

    fn operation(&mut self, op: Op, x: &Term, y: &Term) -> Text {
        // People write n + 1, 2 * n and a + b.
        let is_backwards = op.commutes() && matches!(if op == Op::Multiply { y } else { x }, Term::Constant(_));
        let is_backwards = is_backwards || op.commutes() && matches!((x, y), (Term::Name(x), Term::Name(y)) if x > y);
        let [x, y] = if is_backwards { [y, x] } else { [x, y] }.map(|operand| self.number(operand));
        let infix = |symbol: &str, own: Binding, left: Binding, right: Binding| {
            Text(format!("{}{symbol}{}", x.at_least(left), y.at_least(right)), own)
        };
        let of_bits = |symbol: &str| infix(symbol, Binding::Bits, Binding::Power, Binding::Power);
        let call = |name: &str| {
            let second = if op.takes_one_number() { String::new() } else { format!(", {}", y.0) };
            Text::atom(format!("{name}({}{second})", x.0))
        };
        match op {
            Op::Add => infix(" + ", Binding::Sum, Binding::Sum, Binding::Sum),
            Op::Subtract => infix(" - ", Binding::Sum, Binding::Sum, Binding::Product),
            Op::Multiply => infix(" * ", Binding::Product, Binding::Product, Binding::Power),
            Op::Divide => infix(" / ", Binding::Product, Binding::Product, Binding::Power),
            Op::Modulo => infix(" % ", Binding::Product, Binding::Product, Binding::Power),
            Op::Power => infix("**", Binding::Power, Binding::Atom, Binding::Atom),
            Op::Xor => of_bits(" xor "),
            Op::And => of_bits(" & "),
            Op::Or => of_bits(" | "),
            Op::ShiftRight => of_bits(" >> "),
            Op::Distance => Text::atom(format!("abs({} - {})", x.at_least(Binding::Sum), y.at_least(Binding::Product))),
            Op::FloorPhi => Text::atom(format!("floor({} * phi)", x.at_least(Binding::Atom))),
            Op::IsPower => call("power"),
            Op::IsPrime => call("prime"),
            Op::IsSquare => call("square"),
            Op::IsFibonacci => call("fibonacci"),
            _ => call(&format!("{op:?}").to_lowercase()),
        }
    }

    fn comparison(&mut self, op: Op, x: &Term, y: &Term, holds: bool) -> Text {
        let is_parity =
            |term: &Term| matches!(term, Term::Apply(Op::Modulo, operands) if operands[1] == Term::Constant(2));
        let (left, symbol, right) = match (op, x, y) {
            (Op::Equal, _, Term::Constant(bit @ 0..2)) if is_parity(x) && !holds => (x, "==", &Term::Constant(1 - bit)),
            (Op::Less, Term::Constant(0), _) if is_parity(y) => (y, "==", &Term::Constant(holds.into())),
            (Op::Equal, Term::Constant(_), _) => (y, if holds { "==" } else { "!=" }, x),
            (Op::Equal, ..) => (x, if holds { "==" } else { "!=" }, y),
            (_, Term::Constant(_), _) => (y, if holds { ">" } else { "<=" }, x),
            _ => (x, if holds { "<" } else { ">=" }, y),
        };
        let [left, right] = [left, right].map(|side| self.number(side).at_least(Binding::Sum));
        Text(format!("{left} {symbol} {right}"), Binding::Comparison)
    }

    /// The condition if it `holds`, and otherwise its negation.
    fn condition(&mut self, term: &Term, holds: bool) -> Text {
        let truth = |term: &Term| if let Term::Constant(truth) = term { Some((*truth == 1) == holds) } else { None };
        match term {
            Term::Constant(_) => {
                Text(if truth(term) == Some(true) { "0 == 0" } else { "0 != 0" }.into(), Binding::Comparison)
            }
            Term::Apply(Op::Not, operands) => self.condition(&operands[0], !holds),
            Term::Apply(op @ (Op::Equal | Op::Less), operands) => {
                self.comparison(*op, &operands[0], &operands[1], holds)
            }
            Term::Among(members, number) => {
                let word = if holds { "in" } else { "not in" };
                Text(
                    format!("{} {word} {{{}}}", self.number(number).at_least(Binding::Sum), listed(members)),
                    Binding::Comparison,
                )
            }
            Term::Case(parts) => {
                let [test, then, otherwise] = &**parts;
                let [passes, fails] = [true, false].map(|holds| self.condition(test, holds));
                let [first, second] = [then, otherwise].map(|part| self.condition(part, holds));
                match (truth(then), truth(otherwise)) {
                    (Some(true), Some(false)) => passes,
                    (Some(false), Some(true)) => fails,
                    (Some(true), _) => passes.or(second),
                    (Some(false), _) => fails.and(second),
                    (_, Some(true)) => fails.or(first),
                    (_, Some(false)) => passes.and(first),
                    (None, None) => passes.and(first).or(fails.and(second)),
                }
            }
            _ if holds => self.number(term),
            _ => Text(format!("not {}", self.number(term).0), Binding::Comparison),
        }
    }
}

/// Lists.
impl Printer<'_> {
    fn fresh(&mut self, letters: &str) -> String {
        let numbered = (1..).map(|number| format!("{}{number}", &letters[..1]));
        let mut names = letters.chars().map(String::from).chain(numbered);
        let is_free = |name: &String| !self.taken.contains(name) && !self.table.names.contains(name);
        let name = names.find(is_free).unwrap_or_default();
        self.taken.push(name.clone());
        name
    }

    /// What stands between the brackets of a comprehension.
    fn clauses(&mut self, list: Comprehension) -> String {
        let filter = list.filters.into_iter().reduce(Text::and).map_or(String::new(), |test| format!(" if {}", test.0));
        let over = list.over;
        if list.first == 0 && !list.member.0.contains(PLACE) && !filter.contains(PLACE) {
            let name = self.fresh("xyzuvw");
            return format!("{} for {name} in {over}{filter}", list.member.0).replace(MEMBER, &name);
        }
        let name = self.fresh("ijhgf");
        let last = list.last.unwrap_or_else(|| format!("len({over}) - 1"));
        let text = format!("{} for {name} in {}..{last}{filter}", list.member.0, list.first);
        text.replace(MEMBER, &format!("{over}[{name}]")).replace(PLACE, &name)
    }

    fn whole(&mut self, list: Comprehension) -> String {
        if list.is_plain() { list.over } else { format!("[{}]", self.clauses(list)) }
    }

    fn with_its_places(&mut self, list: Comprehension) -> Comprehension {
        if list.keeps_places() { list } else { Comprehension::of(self.whole(list)) }
    }

    /// Gets ready to write a term about each member of the list.
    fn entered(&mut self, list: Comprehension, term: &Term) -> Comprehension {
        let list = if term.holds_a(&|part| *part == Term::Place) { self.with_its_places(list) } else { list };
        self.member = list.member.clone();
        list
    }

    fn source(&self, source: Source) -> Comprehension {
        let name = |name: usize| &self.table.names[name];
        match source {
            Source::Typed => Comprehension::of(self.table.list.clone().unwrap_or_default()),
            Source::Factors(number) => Comprehension::of(format!("factors({})", name(number))),
            Source::Digits { name: number, base: 10 } => Comprehension::of(format!("digits({})", name(number))),
            Source::Digits { name: number, base } => Comprehension::of(format!("digits({}, {base})", name(number))),
            Source::Exponents(number) => Comprehension {
                member: Text::atom(format!("valuation({}, {MEMBER})", name(number))),
                filters: vec![Text::atom(format!("prime({MEMBER})"))],
                ..Comprehension::of(format!("divisors({})", name(number)))
            },
        }
    }

    fn stage(&mut self, list: Comprehension, stage: &Stage) -> Comprehension {
        match stage {
            Stage::Sorted => Comprehension::of(format!("sorted({})", self.whole(list))),
            Stage::Reversed => Comprehension::of(format!("reversed({})", self.whole(list))),
            Stage::Gaps => {
                let over = self.whole(list);
                let gap = format!("{MEMBER} - ({over}[{PLACE} - 1] if {PLACE} > 0 else 0)");
                Comprehension { member: Text(gap, Binding::Sum), ..Comprehension::of(over) }
            }
            Stage::EverySecond(remainder) => {
                let filters = vec![Text(format!("{PLACE} % 2 == {remainder}"), Binding::Comparison)];
                Comprehension { filters, ..self.with_its_places(list) }
            }
            Stage::Tail => Comprehension { first: 1, ..self.with_its_places(list) },
            Stage::Counts => {
                let over = self.whole(list);
                let other = self.fresh("yzuvw");
                let count = format!("sum(1 for {other} in {over} if {other} == {MEMBER})");
                Comprehension { member: Text::atom(count), ..Comprehension::of(over) }
            }
            Stage::Columns => {
                let over = self.whole(list);
                let number = self.fresh("xyzuvw");
                let member = Text::atom(format!("sum({number} / 2**{PLACE} % 2 for {number} in {over})"));
                Comprehension { member, last: Some(format!("ilog(sum({over}) + 1, 2)")), ..Comprehension::of(over) }
            }
            Stage::Map(term) => {
                let list = self.entered(list, term);
                Comprehension { member: self.number(term), ..list }
            }
            Stage::Filter(test) => {
                let mut list = self.entered(list, test);
                list.filters.push(self.condition(test, true));
                list
            }
        }
    }

    fn fold(&mut self, fold: &Fold, list: &List) -> Text {
        let taken = self.taken.len();
        let outer_member = self.member.clone();
        let list = list.stages.iter().fold(self.source(list.source), |list, stage| self.stage(list, stage));
        let text = match fold {
            Fold::Len if list.filters.is_empty() => format!("len({})", self.whole(list)),
            Fold::Len => format!("sum({})", self.clauses(Comprehension { member: Text::atom(1), ..list })),
            Fold::By(op) => {
                let name = if *op == Op::Add { "sum".to_owned() } else { format!("{op:?}").to_lowercase() };
                format!("{name}({})", if list.is_plain() { list.over } else { self.clauses(list) })
            }
            Fold::First => format!("{}[0]", self.whole(list)),
            Fold::Last => format!("{}[-1]", self.whole(list)),
            Fold::All(test) => {
                let list = self.entered(list, test);
                let member = self.condition(test, true);
                format!("all({})", self.clauses(Comprehension { member, ..list }))
            }
            Fold::Until(test) => {
                let over = self.whole(list);
                let list = self.entered(Comprehension::of(over.clone()), test);
                let stops = Text::atom(format!("{PLACE} == len({over})")).or(self.condition(test, true));
                let last = Some(format!("len({over})"));
                format!(
                    "min({})",
                    self.clauses(Comprehension { member: Text::atom(PLACE), last, filters: vec![stops], ..list })
                )
            }
        };
        self.taken.truncate(taken);
        self.member = outer_member;
        Text::atom(text)
    }
}
