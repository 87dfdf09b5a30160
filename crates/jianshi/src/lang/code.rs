//! Bytecode that evaluates expressions for a batch of choices at once, in machine words.
//!
//! A register is a row of [`LANES`] values. They are used as a stack, so their count is the depth of an
//! expression and not its length. Whatever overflows is worked out again by the plain definition, in big integers.

use dashu_int::IBig;

use super::cond::Cond;
use super::eventual::Stretches;
use super::expr::{Atom, Expr};
use super::operation::{Fault, Op};

pub(super) const LANES: usize = 64;

/// Stands for a void value. Any arithmetic that reaches it honestly counts as an overflow.
pub(super) const VOID: i64 = i64::MIN;

/// Scratch space for running code.
pub(crate) type Registers = Vec<[i64; LANES]>;

/// From so many comparisons with constants on, looking a value up among them is quicker than making each.
const LONG_LIST: usize = 16;

/// What to do to one register. The operand, if there is one, is in the next.
#[derive(Debug)]
enum Instruction {
    Variable(usize),
    Constant(i64),
    AddMultiple(i64),
    Call(Op),
    NotNegative,
    Zero,
    NotZero,
    /// Whether being among these values, which ascend, is this truth value.
    Among(Vec<i64>, bool),
    /// Keeps the register unless it is this truth value, and otherwise takes the operand.
    Unless(bool),
}

/// Leaves each of its results in a register of its own, from 0 on.
#[derive(Debug, Default)]
pub(super) struct Code {
    instructions: Vec<(usize, Instruction)>,
    results: usize,
    registers: usize,
    /// A constant does not fit a word, so the code always overflows.
    oversized: bool,
}

/// The expression and the constant of a part that says they are equal, or else unequal.
fn as_listed(part: &Cond, is_equation: bool) -> Option<(&[(Atom, IBig)], i64)> {
    match (part, is_equation) {
        (Cond::Zero(expr), true) | (Cond::NotZero(expr), false) => {
            Some((&expr.terms, (-&expr.constant).try_into().ok()?))
        }
        _ => None,
    }
}

impl Code {
    pub(super) fn len(&self) -> usize {
        self.instructions.len()
    }

    fn push(&mut self, register: usize, instruction: Instruction) {
        self.registers = self.registers.max(register + 2);
        self.instructions.push((register, instruction));
    }

    fn constant(&mut self, value: &IBig) -> i64 {
        let word = i64::try_from(value).ok().filter(|&word| word != VOID);
        self.oversized |= word.is_none();
        word.unwrap_or(0)
    }

    /// Adds the code for an expression, and returns its register.
    pub(super) fn expr(&mut self, expr: &Expr) -> usize {
        self.sum(&expr.terms, &expr.constant, self.results);
        self.results += 1;
        self.results - 1
    }

    /// Adds the code for a condition, whose register holds 1, 0 or [`VOID`].
    pub(super) fn cond(&mut self, cond: &Cond) -> usize {
        self.truth(cond, self.results);
        self.results += 1;
        self.results - 1
    }

    fn atom(&mut self, atom: &Atom, register: usize) {
        match atom {
            Atom::Var(var) => self.push(register, Instruction::Variable(*var)),
            Atom::Call(op, arguments) => {
                self.sum(&arguments[0].terms, &arguments[0].constant, register);
                self.sum(&arguments[1].terms, &arguments[1].constant, register + 1);
                self.push(register, Instruction::Call(*op));
            }
        }
    }

    fn sum(&mut self, terms: &[(Atom, IBig)], constant: &IBig, register: usize) {
        if let [(atom, factor)] = terms
            && factor.is_one()
            && constant.is_zero()
        {
            return self.atom(atom, register);
        }
        let constant = self.constant(constant);
        self.push(register, Instruction::Constant(constant));
        for (atom, factor) in terms {
            self.atom(atom, register + 1);
            let factor = self.constant(factor);
            self.push(register, Instruction::AddMultiple(factor));
        }
    }

    fn truth(&mut self, cond: &Cond, register: usize) {
        let (expr, test) = match cond {
            Cond::NotNegative(expr) => (expr, Instruction::NotNegative),
            Cond::Zero(expr) => (expr, Instruction::Zero),
            Cond::NotZero(expr) => (expr, Instruction::NotZero),
            Cond::All(parts) => return self.first_unless(true, parts, register),
            Cond::Any(parts) => return self.first_unless(false, parts, register),
        };
        self.sum(&expr.terms, &expr.constant, register);
        self.push(register, test);
    }

    /// The truth of the first part for which it is not the `usual` one.
    fn first_unless(&mut self, usual: bool, mut parts: &[Cond], register: usize) {
        self.push(register, Instruction::Constant(usual.into()));
        while let Some(first) = parts.first() {
            let terms = as_listed(first, !usual).map_or(&[][..], |(terms, _)| terms);
            let listed = parts.iter().map_while(|part| as_listed(part, !usual).filter(|(own, _)| *own == terms));
            let mut values: Vec<i64> = listed.map(|(_, value)| value).collect();
            if values.len() >= LONG_LIST {
                parts = &parts[values.len()..];
                values.sort_unstable();
                self.sum(terms, &IBig::ZERO, register + 1);
                self.push(register + 1, Instruction::Among(values, !usual));
            } else {
                parts = &parts[1..];
                self.truth(first, register + 1);
            }
            self.push(register, Instruction::Unless(usual));
        }
    }

    /// Fills the first `lanes` of each result's register. Lane i has i added to the last variable.
    /// False means that something overflowed.
    pub(super) fn run(&self, variables: &[i64], lanes: usize, registers: &mut Registers) -> bool {
        if registers.len() < self.registers {
            registers.resize(self.registers, [0; LANES]);
        }
        let mut overflow = self.oversized;
        for (register, instruction) in &self.instructions {
            let (own, later) = registers.split_at_mut(register + 1);
            let out = &mut own[*register][..lanes];
            let operand = &later[0];
            match *instruction {
                Instruction::Variable(var) if var + 1 == variables.len() => {
                    out.iter_mut().zip(0..).for_each(|(out, lane)| *out = variables[var] + lane)
                }
                Instruction::Variable(var) => out.fill(variables[var]),
                Instruction::Constant(constant) => out.fill(constant),
                Instruction::AddMultiple(factor) => {
                    overflow |= combine(out, operand, |sum, x| {
                        x.checked_mul(factor).and_then(|term| sum.checked_add(term)).ok_or(Fault::Overflow)
                    });
                }
                // The common operations get a loop of their own, with no dispatch inside.
                Instruction::Call(Op::Multiply) => overflow |= combine(out, operand, |x, y| Op::Multiply.word(x, y)),
                Instruction::Call(Op::Modulo) => overflow |= combine(out, operand, |x, y| Op::Modulo.word(x, y)),
                Instruction::Call(op) => overflow |= combine(out, operand, |x, y| op.word(x, y)),
                Instruction::NotNegative => test(out, |x| x >= 0),
                Instruction::Zero => test(out, |x| x == 0),
                Instruction::NotZero => test(out, |x| x != 0),
                Instruction::Among(ref values, truth) => test(out, |x| values.binary_search(&x).is_ok() == truth),
                Instruction::Unless(usual) => {
                    let usual = i64::from(usual);
                    out.iter_mut().zip(operand).for_each(|(out, &x)| *out = if *out == usual { x } else { *out });
                }
            }
        }
        !overflow
    }
}

/// Replaces each value of `out` that is not void with whether it passes.
#[inline(always)]
fn test(out: &mut [i64], passes: impl Fn(i64) -> bool) {
    for value in out {
        *value = if *value == VOID { VOID } else { passes(*value).into() };
    }
}

/// Replaces each value of `out` with `apply` of it and its partner. True if any overflowed.
#[inline(always)]
fn combine(out: &mut [i64], partners: &[i64], apply: impl Fn(i64, i64) -> Result<i64, Fault>) -> bool {
    let mut overflow = false;
    for (out, &partner) in out.iter_mut().zip(partners) {
        let value = if *out == VOID || partner == VOID { Err(Fault::Void) } else { apply(*out, partner) };
        overflow |= matches!(value, Err(Fault::Overflow) | Ok(VOID));
        *out = value.unwrap_or(VOID);
    }
    overflow
}

/// An expression, ready to be evaluated at one point after another.
#[derive(Debug)]
pub(crate) struct Formula {
    pub(super) expr: Expr,
    /// The constant and the terms, if it is linear and they fit words.
    linear: Option<(i64, Vec<(usize, i64)>)>,
    code: Code,
    register: usize,
}

impl Formula {
    pub(super) fn new(expr: Expr) -> Self {
        let term = |(atom, factor): &(Atom, IBig)| {
            if let Atom::Var(var) = atom { Some((*var, factor.try_into().ok()?)) } else { None }
        };
        let linear = i64::try_from(&expr.constant).ok().zip(expr.terms.iter().map(term).collect());
        let mut code = Code::default();
        let register = if linear.is_some() { 0 } else { code.expr(&expr) };
        Self { expr, linear, code, register }
    }

    #[inline]
    pub(super) fn word(&self, variables: &[i64], registers: &mut Registers) -> Result<i64, Fault> {
        if let Some((constant, terms)) = &self.linear {
            let sum = terms
                .iter()
                .try_fold(*constant, |sum, &(var, factor)| sum.checked_add(variables[var].checked_mul(factor)?));
            if let Some(sum) = sum {
                return Ok(sum);
            }
        }
        self.slow_word(variables, registers)
    }

    fn slow_word(&self, variables: &[i64], registers: &mut Registers) -> Result<i64, Fault> {
        if self.linear.is_none() && self.code.run(variables, 1, registers) {
            return Some(registers[self.register][0]).filter(|&value| value != VOID).ok_or(Fault::Void);
        }
        self.expr.exact(&|var| variables[var].into())?.try_into().map_err(|_| Fault::Overflow)
    }
}

/// A condition, ready to be tested at one point after another. Where it is void, it does not hold.
#[derive(Debug)]
pub(crate) struct Test {
    cond: Cond,
    /// Its expression, if the condition is that this is not negative.
    plain: Option<Formula>,
    code: Code,
    register: usize,
}

impl Test {
    pub(super) fn new(cond: Cond) -> Self {
        let mut code = Code::default();
        let register = code.cond(&cond);
        let plain = if let Cond::NotNegative(expr) = &cond {
            expr.is_linear().then(|| Formula::new(expr.clone()))
        } else {
            None
        };
        Self { cond, plain, code, register }
    }

    /// Tests that together say that all these hold. A few are kept apart, so that the first to fail ends the work.
    pub(super) fn all_of(conds: Vec<Cond>) -> Vec<Self> {
        if conds.len() < LONG_LIST {
            conds.into_iter().map(Self::new).collect()
        } else {
            vec![Self::new(Cond::all(conds))]
        }
    }

    pub(crate) fn cond(&self) -> &Cond {
        &self.cond
    }

    /// Where a test of one number repeats, if that is plain.
    pub(crate) fn stretches(&self) -> Option<Stretches> {
        Stretches::of(&self.cond)
    }

    /// `None` if it needs numbers beyond even the big arithmetic.
    #[inline]
    pub(crate) fn holds(&self, variables: &[i64], registers: &mut Registers) -> Option<bool> {
        match &self.plain {
            Some(formula) => formula.word(variables, registers).ok().map(|value| value >= 0),
            None => self.code.run(variables, 1, registers).then(|| registers[self.register][0] == 1),
        }
        .or_else(|| self.holds_exactly(&|var| variables[var].into()))
    }

    pub(crate) fn holds_exactly(&self, value: &impl Fn(usize) -> IBig) -> Option<bool> {
        match self.cond.exact(value) {
            Err(Fault::Overflow) => None,
            truth => Some(truth == Ok(true)),
        }
    }
}
