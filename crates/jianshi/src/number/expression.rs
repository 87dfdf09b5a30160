//! One typed number: `1_000`, `1e6`, `10^18+7`, `3*2**30`.

use dashu_base::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::caps::{self, Caps};
use crate::error::Error;
use crate::text::typed::quoted;
use crate::text::{input, limits};

pub(crate) const MAX_DEPTH: usize = 200;

enum Fault {
    Syntax,
    Fraction,
    Grouped,
    Rounded,
    TooLarge,
    TooDeep,
    OutOfBudget(Error),
}

/// Evaluates `text`, which is plain ASCII with no spaces.
pub(crate) fn evaluate(text: &str) -> Result<UBig, Error> {
    let mut reader = Reader { rest: text };
    let value = reader.sum(0).and_then(|value| match reader.rest.bytes().next() {
        None => Ok(value),
        Some(b'/') => Err(Fault::Fraction),
        Some(_) => Err(Fault::Syntax),
    });
    let fault = match value.map(UBig::try_from) {
        Ok(Ok(number)) => return Ok(number),
        Err(Fault::OutOfBudget(error)) => return Err(error),
        Ok(Err(_)) => input::negative(quoted(text)),
        Err(Fault::Syntax) => input::not_a_number(quoted(text)),
        Err(Fault::Fraction) => input::fractional(quoted(text)),
        Err(Fault::Grouped) => input::point_or_thousands(quoted(text)),
        Err(Fault::Rounded) => input::rounded_by_spreadsheet(quoted(text)),
        Err(Fault::TooLarge) if Caps::current().digits < Caps::USUAL.digits => {
            input::too_long_here(quoted(text), Caps::current().digits)
        }
        Err(Fault::TooLarge) => input::too_many_digits(quoted(text)),
        Err(Fault::TooDeep) => input::too_deep(MAX_DEPTH),
    };
    Err(fault.into())
}

/// Fails if the time is up, or if numbers of so many `digits` in all could not be answered in the memory.
pub(super) fn afford(digits: f64) -> Result<(), Error> {
    /// Shorter numbers cost less than asking would.
    const FREE_DIGITS: f64 = 1000.0;
    /// A number is held with a few results of its size, and those as text in both languages.
    const BYTES_A_DIGIT: f64 = 12.0;
    if digits > FREE_DIGITS {
        caps::check()?;
        caps::reserve((BYTES_A_DIGIT * digits) as u128, limits::the_numbers)?;
    }
    Ok(())
}

/// About log10 of the magnitude. It only decides whether a number is worth computing.
fn size(number: &IBig) -> f64 {
    let dropped = number.bit_len().saturating_sub(64);
    ((number >> dropped).to_f64().value().abs().log2() + dropped as f64) * std::f64::consts::LOG10_2
}

fn within_limit(size: f64) -> Result<(), Fault> {
    if size > Caps::current().digits as f64 - 1e-7 {
        return Err(Fault::TooLarge);
    }
    afford(size).map_err(Fault::OutOfBudget)
}

fn power(base: &IBig, exponent: &IBig) -> Result<IBig, Fault> {
    if *exponent < IBig::ZERO {
        return Err(Fault::Fraction);
    }
    if base.unsigned_abs() <= UBig::ONE && !exponent.is_zero() {
        return Ok(base.pow(if exponent.bit(0) { 1 } else { 2 }));
    }
    let exponent = usize::try_from(exponent).map_err(|_| Fault::TooLarge)?;
    within_limit(size(base) * exponent as f64)?;
    Ok(base.pow(exponent))
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self, depth: usize) -> Result<IBig, Fault> {
        let mut total = if self.eat("-") {
            -self.product(depth)?
        } else {
            self.eat("+");
            self.product(depth)?
        };
        loop {
            if self.eat("+") {
                total += self.product(depth)?;
            } else if self.eat("-") {
                total -= self.product(depth)?;
            } else {
                return Ok(total);
            }
        }
    }

    fn product(&mut self, depth: usize) -> Result<IBig, Fault> {
        let mut total = self.tower(depth)?;
        while self.eat("*") {
            let factor = self.tower(depth)?;
            within_limit(size(&total) + size(&factor))?;
            total *= factor;
        }
        Ok(total)
    }

    fn tower(&mut self, depth: usize) -> Result<IBig, Fault> {
        if depth > MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        let base = if self.eat("(") {
            let inner = self.sum(depth + 1)?;
            self.eat(")").then_some(inner).ok_or(Fault::Syntax)?
        } else {
            self.literal()?
        };
        if !(self.eat("^") || self.eat("**")) {
            Ok(base)
        } else if self.eat("-") {
            Err(Fault::Fraction)
        } else {
            power(&base, &self.tower(depth + 1)?)
        }
    }

    fn digits(&mut self) -> &'a str {
        let length = self.rest.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'_').count();
        let digits;
        (digits, self.rest) = self.rest.split_at(length);
        digits
    }

    /// Digits, then perhaps a fraction and an exponent, provided the whole is an integer.
    fn literal(&mut self) -> Result<IBig, Fault> {
        let whole = self.digits();
        let fraction = if self.eat(".") { Some(self.digits()) } else { None };
        let mut value = match fraction {
            Some(digits) if whole.is_empty() && !digits.is_empty() => IBig::ZERO,
            _ => decimal(whole)?,
        };
        let fraction = fraction.unwrap_or("");
        let ten = IBig::from(10);
        let mut exponent = -IBig::from(fraction.bytes().filter(u8::is_ascii_digit).count());
        if !fraction.is_empty() {
            value = value * power(&ten, &-&exponent)? + decimal(fraction)?;
        }
        if self.eat("e") || self.eat("E") {
            let (plus, minus) = (self.eat("+"), self.eat("-"));
            let written = decimal(self.digits())?;
            exponent += if minus { -written } else { written };
            // 1.23457E+17 is how a spreadsheet saves a number after dropping its last digits.
            if plus && !fraction.trim_end_matches('0').is_empty() && exponent > IBig::ZERO {
                return Err(Fault::Rounded);
            }
        } else if fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0') {
            return Err(Fault::Grouped);
        }
        if exponent.is_zero() || value.is_zero() {
            return Ok(value);
        }
        if exponent > IBig::ZERO {
            within_limit(size(&value) + exponent.to_f64().value())?;
            return Ok(value * power(&ten, &exponent)?);
        }
        if -exponent.to_f64().value() > size(&value) + 1.0 {
            return Err(Fault::Fraction);
        }
        let (value, rest) = value.div_rem(power(&ten, &-exponent)?);
        if rest.is_zero() { Ok(value) } else { Err(Fault::Fraction) }
    }
}

fn decimal(digits: &str) -> Result<IBig, Fault> {
    if digits.starts_with('_') || digits.ends_with('_') {
        return Err(Fault::Syntax);
    }
    let length = digits.bytes().filter(u8::is_ascii_digit).count();
    if length > Caps::current().digits {
        return Err(Fault::TooLarge);
    }
    afford(length as f64).map_err(Fault::OutOfBudget)?;
    IBig::from_str_radix(digits, 10).map_err(|_| Fault::Syntax)
}
