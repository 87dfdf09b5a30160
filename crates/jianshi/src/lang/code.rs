//! Bytecode that evaluates expressions for a batch of choices at once, in machine words.
//!
//! Each instruction fills one register, a row of [`LANES`] values. Whatever overflows is worked out
//! again by the plain definition, in big integers.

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

#[derive(Debug)]
enum Instruction {
    Variable(usize),
    /// A constant plus multiples of registers.
    Sum(i64, Vec<(usize, i64)>),
    Call(Op, usize, usize),
    NotNegative(usize),
    Zero(usize),
    NotZero(usize),
    /// The first of the registers that is not this truth value, or else that value.
    Unless(bool, Vec<usize>),
}

#[derive(Debug, Default)]
pub(super) struct Code {
    instructions: Vec<Instruction>,
    /// A constant does not fit a word, so the code always overflows.
    oversized: bool,
}

impl Code {
    fn push(&mut self, instruction: Instruction) -> usize {
        self.instructions.push(instruction);
        self.instructions.len() - 1
    }

    fn constant(&mut self, value: &IBig) -> i64 {
        let word = i64::try_from(value).ok().filter(|&word| word != VOID);
        self.oversized |= word.is_none();
        word.unwrap_or(0)
    }

    /// Adds the code for an expression, and returns its register.
    pub(super) fn expr(&mut self, expr: &Expr) -> usize {
        let mut terms = Vec::new();
        for (atom, factor) in &expr.terms {
            let instruction = match atom {
                Atom::Var(var) => Instruction::Variable(*var),
                Atom::Call(op, arguments) => Instruction::Call(*op, self.expr(&arguments[0]), self.expr(&arguments[1])),
            };
            terms.push((self.push(instruction), self.constant(factor)));
        }
        match (self.constant(&expr.constant), &terms[..]) {
            (0, &[(register, 1)]) => register,
            (constant, _) => self.push(Instruction::Sum(constant, terms)),
        }
    }

    /// Adds the code for a condition, whose register holds 1, 0 or [`VOID`].
    pub(super) fn cond(&mut self, cond: &Cond) -> usize {
        let instruction = match cond {
            Cond::NotNegative(expr) => Instruction::NotNegative(self.expr(expr)),
            Cond::Zero(expr) => Instruction::Zero(self.expr(expr)),
            Cond::NotZero(expr) => Instruction::NotZero(self.expr(expr)),
            Cond::All(parts) => Instruction::Unless(true, parts.iter().map(|part| self.cond(part)).collect()),
            Cond::Any(parts) => Instruction::Unless(false, parts.iter().map(|part| self.cond(part)).collect()),
        };
        self.push(instruction)
    }

    /// Fills the first `lanes` of each register. Lane i has i added to the last variable.
    /// False means that something overflowed.
    pub(super) fn run(&self, variables: &[i64], lanes: usize, registers: &mut Registers) -> bool {
        if registers.len() < self.instructions.len() {
            registers.resize(self.instructions.len(), [0; LANES]);
        }
        let mut overflow = self.oversized;
        for (index, instruction) in self.instructions.iter().enumerate() {
            let (earlier, rest) = registers.split_at_mut(index);
            let out = &mut rest[0][..lanes];
            let test = |out: &mut [i64], register: usize, holds: fn(i64) -> bool| {
                out.iter_mut()
                    .zip(&earlier[register])
                    .for_each(|(out, &x)| *out = if x == VOID { VOID } else { holds(x).into() });
            };
            match *instruction {
                Instruction::Variable(var) if var + 1 == variables.len() => {
                    out.iter_mut().zip(0..).for_each(|(out, lane)| *out = variables[var] + lane)
                }
                Instruction::Variable(var) => out.fill(variables[var]),
                Instruction::Sum(constant, ref terms) => {
                    out.fill(constant);
                    for &(register, factor) in terms {
                        overflow |= combine(out, &earlier[register], |sum, x| {
                            x.checked_mul(factor).and_then(|term| sum.checked_add(term)).ok_or(Fault::Overflow)
                        });
                    }
                }
                Instruction::Call(op, left, right) => {
                    out.copy_from_slice(&earlier[left][..lanes]);
                    // The common operations get a loop of their own, with no dispatch inside.
                    overflow |= match op {
                        Op::Multiply => combine(out, &earlier[right], |x, y| Op::Multiply.word(x, y)),
                        Op::Modulo => combine(out, &earlier[right], |x, y| Op::Modulo.word(x, y)),
                        _ => combine(out, &earlier[right], |x, y| op.word(x, y)),
                    };
                }
                Instruction::NotNegative(register) => test(out, register, |x| x >= 0),
                Instruction::Zero(register) => test(out, register, |x| x == 0),
                Instruction::NotZero(register) => test(out, register, |x| x != 0),
                Instruction::Unless(usual, ref parts) => {
                    let usual = i64::from(usual);
                    out.fill(usual);
                    for &part in parts {
                        out.iter_mut()
                            .zip(&earlier[part])
                            .for_each(|(out, &x)| *out = if *out == usual { x } else { *out });
                    }
                }
            }
        }
        !overflow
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
