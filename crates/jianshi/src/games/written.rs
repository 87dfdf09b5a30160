//! Games that are known only by their rules: a user's, and the built-in ones with no theorem.

use std::fmt::Write;
use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::scripted::Scripted;
use super::{Arity, Form, Ruleset, Theory};
use crate::error::{ErrorKind, Result};
use crate::lang::script::{Arguments, Script};
use crate::lang::{MAX_COORDINATES, Program};
use crate::model::Coords;
use crate::number::brief;
use crate::text::typed::quoted;
use crate::text::{games, joined, rules};

#[derive(Clone, Debug)]
pub(crate) struct Written {
    name: String,
    pub(crate) program: Arc<Program>,
    /// Kept, since every question asks and the rules may be many.
    splits: bool,
}

fn of_program(name: String, program: Program) -> Ruleset {
    Ruleset::Written(Written { name, splits: program.splits(), program: Arc::new(program) })
}

/// Compiles the `plain` rules that a script has been written as.
fn lowered(name: String, script: &Script, plain: &str) -> Option<Ruleset> {
    let mut program = Program::compile(plain, &[], MAX_COORDINATES).ok()?;
    program.parameters.clone_from(&script.parameters);
    Some(of_program(name, program))
}

impl Scripted {
    /// The same game as compiled rules, on its positions of play that have so many numbers, if those can state it.
    pub(crate) fn written_out(&self, count: usize) -> Option<Ruleset> {
        lowered(self.name.clone(), &self.script, &self.script.written_out(count)?)
    }
}

/// Compiles rules, or else keeps them as a script. `given` replaces the defaults of the parameters that it names.
pub(crate) fn compile(name: impl Into<String>, source: &str, given: &Arguments) -> Result<Ruleset> {
    let name = name.into();
    let script = match Program::compile(source, given.numbers, MAX_COORDINATES) {
        Ok(program) if given.lists.is_empty() => return Ok(of_program(name, program)),
        Ok(_) => Script::open(source, given)?,
        Err(error) if error.kind() != ErrorKind::BadInput => return Err(error),
        Err(error) => Script::read(source, given).ok_or(error)??,
    };
    let compiled = script.lowered().and_then(|plain| lowered(name.clone(), &script, &plain));
    Ok(compiled.unwrap_or_else(|| Ruleset::Script(Scripted { name, script: Arc::new(script) })))
}

/// The subtraction game on these ranges, both ends included.
pub(crate) fn subtract(ranges: &[(&UBig, &UBig)]) -> Result<Ruleset> {
    let mut source = String::new();
    let listed: Vec<&UBig> = ranges.iter().filter(|(low, high)| low == high).map(|(low, _)| *low).collect();
    if !listed.is_empty() {
        let _ = writeln!(source, "n -> n - k for k in {{{}}}", joined(listed, ", "));
    }
    for &(low, high) in ranges {
        if low.is_zero() {
            return Err(games::subtract_zero().into());
        } else if low > high {
            return Err(games::empty_range(brief(low), brief(high)).into());
        } else if low < high {
            let _ = writeln!(source, "n -> n - k for k in {low}..{high}");
        }
    }
    let items = ranges.iter().map(|(low, high)| if low == high { low.to_string() } else { format!("{low}..{high}") });
    compile(format!("subtract:{}", joined(items, ",")), source.trim_end(), &Arguments::default())
}

/// The octal or hexadecimal game with this code. Bits 1, 2, 4 and 8 of digit j allow taking j and leaving no heap,
/// one heap, two or three.
pub(crate) fn octal(name: &str, code: &str) -> Result<Ruleset> {
    let (whole, fraction) = code.split_once('.').unwrap_or((code, ""));
    let whole = if whole.is_empty() && !fraction.is_empty() { "0" } else { whole };
    let digits: Option<Vec<u32>> = whole.chars().chain(fraction.chars()).map(|digit| digit.to_digit(16)).collect();
    // A move that takes nothing must split.
    let Some(digits) = digits.filter(|digits| whole.len() == 1 && digits[0] & 3 == 0) else {
        return Err(games::bad_octal(quoted(code)).into());
    };
    let mut lines = Vec::new();
    for (taken, digit) in digits.into_iter().enumerate() {
        let rest = if taken == 0 { "n".to_owned() } else { format!("n - {taken}") };
        match digit & 3 {
            1 => lines.push(format!("n -> 0 if n == {taken}")),
            2 => lines.push(format!("n -> {rest} if n > {taken}")),
            3 => lines.push(format!("n -> {rest}")),
            _ => {}
        }
        if digit & 4 != 0 {
            lines.push(format!("n -> split(k, {rest} - k) if 2*k <= {rest}"));
        }
        if digit & 8 != 0 {
            lines.push(format!("n -> split(j, k, {rest} - j - k) if 3*j <= {rest} and j + 2*k <= {rest}"));
        }
    }
    if lines.is_empty() {
        lines.push("n -> n - 1 if n < 0".to_owned());
    }
    compile(name, &lines.join("\n"), &Arguments::default())
}

impl Theory for Written {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn form(&self) -> Form {
        let coordinates = self.program.coordinates();
        let typed = self.program.start.as_ref().map_or(coordinates, |start| start.names.len());
        if (coordinates, typed) == (1, 1) {
            return Form::ONE_HEAP;
        }
        Form {
            arity: Arity::Fixed { coordinates, typed },
            heaps: typed,
            interchangeable: self.program.symmetric && self.program.start.is_none(),
        }
    }

    fn start(&self, typed: &[UBig]) -> Result<Coords> {
        let position = self.program.first_position(typed)?;
        if self.program.is_legal_exactly(&position)? {
            Ok(position)
        } else {
            Err(rules::illegal(joined(position.iter().map(brief), " ")).into())
        }
    }

    /// In a subtraction game, a heap of value 0 that has a move has one to value 1. Ferguson (1974)
    /// showed that this makes every misère sum play as Nim.
    fn is_tame(&self) -> bool {
        self.program.is_subtraction()
    }

    fn splits(&self) -> bool {
        self.splits
    }

    fn rules(&self, _coordinates: usize) -> String {
        self.program.source.clone()
    }

    fn parameters(&self) -> Vec<(String, IBig)> {
        self.program.parameters.clone()
    }

    fn program(&self, _coordinates: usize) -> Result<Arc<Program>> {
        Ok(Arc::clone(&self.program))
    }
}
