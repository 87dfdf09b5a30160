//! Reads calls of functions.

use super::reader::{ARITHMETIC, Parsed, Reader, UNARY, Value};
use super::tree::{Condition, Fold, Form, List, Number, Operator, Relation};
use crate::error::Result;
use crate::lang::operation::Op;
use crate::lang::parser::{FUNCTIONS, unknown_function};
use crate::lang::token::{Kind, Span};
use crate::text::{Message, rules, scripts};

/// The functions that compiled rules lack, and the least and most arguments of each.
const NEW_FUNCTIONS: [(&str, usize, usize); 16] = [
    ("len", 1, 1),
    ("sum", 1, 1),
    ("product", 1, 1),
    ("xor", 1, 1),
    ("sorted", 1, 1),
    ("reversed", 1, 1),
    ("upto", 1, 1),
    ("all", 1, 1),
    ("any", 1, 1),
    ("divisors", 1, 1),
    ("factors", 1, 1),
    ("omega", 1, 1),
    ("bigomega", 1, 1),
    ("digits", 1, 2),
    ("valuation", 2, 2),
    ("ilog", 2, 2),
];

fn fold_named(name: &str) -> Option<Fold> {
    Some(match name {
        "len" => Fold::Len,
        "sum" => Fold::Sum,
        "product" => Fold::Product,
        "gcd" => Fold::Gcd,
        "xor" => Fold::Xor,
        "min" => Fold::Min,
        "max" => Fold::Max,
        _ => return None,
    })
}

impl Reader<'_, '_> {
    /// Reads from after an opening bracket. A comprehension is one argument.
    fn arguments(&mut self) -> Result<Vec<Parsed>> {
        let start = self.cursor.peek(0).span.start;
        if let Some((clauses, member)) = self.comprehension(")", Self::inner)? {
            return Ok(vec![self.parsed(self.collected(clauses, member)?, start)]);
        }
        self.separated(")", Self::inner)
    }

    /// Reads one or more things with commas between them, and the bracket that closes them.
    pub(super) fn separated<T>(
        &mut self,
        close: &'static str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.cursor.eat(",") && !self.cursor.sees(close) {
            items.push(item(self)?);
        }
        self.cursor.expect(close).map(|()| items)
    }

    /// Reads a call from after its name.
    pub(super) fn call(&mut self, name: &str, span: &Span) -> Result<Value> {
        let name = &*name.to_lowercase();
        match (name, self.shared.recurrence) {
            ("g", Some(super::Kind::Number)) => return self.earlier().map(Value::Number),
            ("loses", Some(super::Kind::Condition)) => return self.earlier().map(is_not_zero),
            _ => {}
        }
        let plain = FUNCTIONS.iter().find(|function| function.0 == name);
        let new = NEW_FUNCTIONS.iter().find(|function| function.0 == name);
        let Some((least, most)) = plain.map(|plain| (plain.2, plain.3)).or(new.map(|new| (new.1, new.2))) else {
            // Only this reader knows every function, so its message is the better one.
            self.extended();
            let known = [&FUNCTIONS.map(|function| function.0)[..], &NEW_FUNCTIONS.map(|function| function.0)].concat();
            return Err(self.cursor.error(span, unknown_function(name, &known)));
        };
        self.shared.is_extended |= new.is_some();
        self.cursor.expect("(")?;
        let mut arguments = self.arguments()?;
        let is_of_one_list =
            matches!(arguments[..], [Parsed { value: Value::List(_), .. }]) && fold_named(name).is_some();
        if !is_of_one_list && !(least..=most).contains(&arguments.len()) {
            let wanted = match most - least {
                0 => Message::verbatim(least),
                1 => scripts::one_or_two(),
                _ => rules::or_more(least),
            };
            let fault = rules::argument_count(name, wanted, arguments.len());
            return Err(self.cursor.error(&self.cursor.since(span.start), fault));
        }
        let first = arguments.remove(0);
        let rest = arguments.into_iter().map(|argument| self.as_number(argument)).collect::<Result<Vec<Number>>>()?;
        match (fold_named(name).filter(|_| rest.is_empty()), plain) {
            (Some(Fold::Len), _) => Ok(Value::Number(Number::Fold(Fold::Len, Box::new(self.as_list(first)?)))),
            (Some(fold), _) => Ok(Value::Number(Number::Fold(fold, Box::new(self.as_flat_list(first)?)))),
            (None, Some(&(_, op, ..))) => {
                let number = applied(self.as_number(first)?, Operator::Plain(op), rest);
                Ok(if op >= Op::IsSquare { is_not_zero(number) } else { Value::Number(number) })
            }
            (None, None) => self.new_function(name, first, rest),
        }
    }

    fn earlier(&mut self) -> Result<Number> {
        self.shared.calls += 1;
        self.cursor.expect("(")?;
        let argument = self.inner()?;
        self.cursor.expect(")")?;
        Ok(Number::Earlier(Box::new(self.as_number(argument)?)))
    }

    fn new_function(&self, name: &str, first: Parsed, mut rest: Vec<Number>) -> Result<Value> {
        let operator = match name {
            "all" | "any" => {
                let Value::Conditions(clauses, test) = first.value else {
                    return self.wrong_type(&first, scripts::conditions());
                };
                let always = |test: Condition| Condition::Always(clauses, Box::new(test));
                return Ok(Value::Condition(if name == "all" {
                    always(test)
                } else {
                    always(test.negated()).negated()
                }));
            }
            "sorted" => return Ok(Value::List(self.as_flat_list(first)?.sorted())),
            "reversed" => {
                let list = self.as_list(first)?;
                return Ok(Value::List(List { is_nested: list.is_nested, form: Form::Reversed(Box::new(list)) }));
            }
            "upto" => {
                return Ok(Value::List(List {
                    form: Form::Upto(Box::new(self.as_flat_list(first)?)),
                    is_nested: true,
                }));
            }
            "divisors" => return Ok(Value::List(List::flat(Form::Divisors(self.as_number(first)?)))),
            "factors" => return Ok(Value::List(List::flat(Form::Factors(self.as_number(first)?)))),
            "digits" => {
                let base = rest.pop().unwrap_or(Number::Constant(10));
                return Ok(Value::List(List::flat(Form::Digits(self.as_number(first)?, base))));
            }
            "omega" => Operator::Omega,
            "bigomega" => Operator::BigOmega,
            "valuation" => Operator::Valuation,
            _ => Operator::Ilog,
        };
        Ok(Value::Number(applied(self.as_number(first)?, operator, rest)))
    }

    /// `floor(x * phi)` or `floor(x * sqrt(D))`, with the factors in any order, from after the word.
    pub(super) fn floor(&mut self, word: &Span) -> Result<Number> {
        self.cursor.expect("(")?;
        let mut factors = Vec::new();
        let mut irrationals = Vec::new();
        loop {
            if self.cursor.eat("phi") {
                irrationals.push((Operator::Plain(Op::FloorPhi), Number::Constant(0)));
            } else if self.cursor.sees_word("sqrt") && self.cursor.peek(1).kind == Kind::Symbol("(") {
                self.cursor.at += 2;
                let radicand = self.infix(ARITHMETIC)?;
                irrationals.push((Operator::Plain(Op::FloorSqrt), self.as_number(radicand)?));
                self.cursor.expect(")")?;
            } else {
                let factor = self.infix(UNARY)?;
                factors.push((Operator::Plain(Op::Multiply), self.as_number(factor)?));
            }
            if !self.cursor.eat("*") {
                break;
            }
        }
        if irrationals.len() != 1 || !self.cursor.eat(")") {
            return Err(self.cursor.error(&self.cursor.since(word.start), rules::floor_form()));
        }
        factors.extend(irrationals);
        Ok(Number::Chain(Box::new(Number::Constant(1)), factors))
    }
}

fn is_not_zero(number: Number) -> Value {
    Value::Condition(Condition::Compare(number, vec![(Relation::Unequal, Number::Constant(0))]))
}

/// The operator with each of the `rest` in turn, or once if it takes a single number.
fn applied(first: Number, operator: Operator, rest: Vec<Number>) -> Number {
    if rest.is_empty() {
        return first.apply(operator, Number::Constant(0));
    }
    Number::Chain(Box::new(first), rest.into_iter().map(|other| (operator, other)).collect())
}
