//! Writes an expression in the rule language, so that it reads back as the same expression.

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use super::expr::{Atom, Expr};
use super::operation::Op;

/// How tightly a piece of text holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Xor,
    Sum,
    Product,
    Whole,
}

struct Printed {
    text: String,
    binding: Binding,
}

impl Printed {
    /// The text, in brackets if it holds together less tightly than is `needed`.
    fn within(self, needed: Binding) -> String {
        if self.binding < needed { format!("({})", self.text) } else { self.text }
    }
}

fn atom(atom: &Atom, names: &[String]) -> Printed {
    let (op, arguments) = match atom {
        Atom::Var(var) => return Printed { text: names[*var].clone(), binding: Binding::Whole },
        Atom::Call(op, arguments) => (*op, arguments),
    };
    let printed = [0, 1].map(|index| sum(&arguments[index], names));
    let [bare_x, bare_y] = printed.each_ref().map(|argument| argument.text.clone());
    let [x, y] = printed.map(|argument| argument.within(Binding::Whole));
    let (text, binding) = match op {
        Op::Multiply if arguments[0] == arguments[1] && arguments[0].is_linear() => {
            (format!("{x}**2"), Binding::Product)
        }
        Op::Multiply => (format!("{x}*{y}"), Binding::Product),
        Op::Divide => (format!("{x} / {y}"), Binding::Product),
        Op::Modulo => (format!("{x} % {y}"), Binding::Product),
        Op::Power => (format!("{x}**{y}"), Binding::Product),
        Op::Xor => (format!("{x} xor {y}"), Binding::Xor),
        Op::FloorPhi => (format!("floor({x} * phi)"), Binding::Whole),
        Op::FloorSqrt => (format!("floor({x} * sqrt({bare_y}))"), Binding::Whole),
        Op::Min | Op::Max | Op::Gcd | Op::IsPower => (format!("{}({bare_x}, {bare_y})", op.name()), Binding::Whole),
        _ => (format!("{}({bare_x})", op.name()), Binding::Whole),
    };
    Printed { text, binding }
}

fn sum(expr: &Expr, names: &[String]) -> Printed {
    let mut added = Vec::new();
    let mut subtracted = Vec::new();
    for (term, factor) in &expr.terms {
        let mut printed = atom(term, names);
        let size = factor.unsigned_abs();
        if !size.is_one() {
            printed = Printed { text: format!("{size}*{}", printed.within(Binding::Whole)), binding: Binding::Product };
        }
        if *factor < IBig::ZERO { subtracted.push(printed) } else { added.push(printed) }
    }
    let constant = Printed { text: (&expr.constant).unsigned_abs().to_string(), binding: Binding::Whole };
    if expr.constant < IBig::ZERO {
        subtracted.push(constant);
    } else if !expr.constant.is_zero() {
        added.push(constant);
    }
    if added.is_empty() {
        added.push(Printed { text: "0".to_owned(), binding: Binding::Whole });
    }
    if added.len() == 1 && subtracted.is_empty() {
        return added.remove(0);
    }
    let added: Vec<String> = added.into_iter().map(|term| term.within(Binding::Product)).collect();
    let mut text = added.join(" + ");
    for term in subtracted {
        text += &format!(" - {}", term.within(Binding::Product));
    }
    Printed { text, binding: Binding::Sum }
}

impl Expr {
    /// As text that can stand wherever a name can. `names` are those of the variables.
    pub(crate) fn as_operand(&self, names: &[String]) -> String {
        sum(self, names).within(Binding::Whole)
    }
}

#[cfg(test)]
mod tests {
    use crate::lang::read;

    #[test]
    fn an_expression_reads_back_as_itself() {
        let start = |text: &str| read(&format!("start (a, b) -> {text}; n -> n - 1"), &[], 2).unwrap().start.unwrap();
        for text in [
            "0",
            "-3",
            "b - 2*a - 7",
            "-a % 3 - b / 2 * 5",
            "(a xor b) + 1 xor 2",
            "(2*a)**2 + 3*a*b + 2**(a - b) - (a / 2)**3",
            "min(a - 1, b, 9) * abs(a - b) + isqrt(a) + popcount(b) + gcd(a, b)",
            "floor((a - b) * phi) - floor(a * 2 * sqrt(b + 1))",
        ] {
            let written = start(text);
            let printed = written.results[0].as_operand(&written.names);
            assert_eq!(start(&printed).results, written.results, "{text} as {printed}");
        }
    }
}
