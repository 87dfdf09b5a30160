//! Games whose rules are a [script](crate::lang::script).

use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::{Arity, Form, Theory};
use crate::caps;
use crate::error::{Error, Remedy, Result};
use crate::lang::script::{Coordinate, MOST_NUMBERS, Mover, Script};
use crate::lang::{Program, words};
use crate::model::Coords;
use crate::text::{limits, rules, scripts, settings};

#[derive(Clone, Debug)]
pub(crate) struct Scripted {
    pub(super) name: String,
    pub(crate) script: Arc<Script>,
}

impl Scripted {
    /// The parts that one typed position stands for, or else the first of them that `legal` rules out.
    /// With several lists, `typed` begins with their lengths, as their [`Layout`](crate::lang::script::Layout) says.
    pub(crate) fn parts(&self, typed: &[UBig]) -> Result<std::result::Result<Vec<Coords>, Error>> {
        let layout = self.script.typed_layout();
        if typed.len() > MOST_NUMBERS * layout.lists.max(1) + layout.numbers() + layout.lengths() {
            return Err(scripts::too_many_numbers(MOST_NUMBERS).into());
        }
        if layout.lists > 0 && typed.len() < layout.numbers() + layout.lengths() {
            return Err(scripts::too_few_numbers(layout.sketch(), layout.numbers(), typed.len()).into());
        }
        let budget = caps::lent();
        let mut mover = Mover::new(&self.script, &budget);
        let pieces = mover.first_parts(&words(typed)?)?;
        budget.reserve(2 * (pieces.count() * size_of::<Coords>()) as u128, limits::the_position)?;
        let mut parts = Vec::new();
        for (piece, copies) in pieces.iter() {
            if !mover.is_legal(piece)? {
                return Ok(Err(rules::illegal(self.script.brief(piece)).into()));
            }
            budget.reserve((copies * piece.len()) as u128 * 2 * size_of::<UBig>() as u128, limits::the_position)?;
            parts.extend(std::iter::repeat_n(piece.iter().map(|&number| UBig::from(number as u64)).collect(), copies));
        }
        Ok(Ok(parts))
    }
}

impl Theory for Scripted {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn form(&self) -> Form {
        let script = &self.script;
        let typed = script.typed_layout();
        let count = typed.coordinates.len();
        if typed.lists > 0 {
            // No count of numbers is the usual one.
            return Form { arity: Arity::Any, heaps: 0, interchangeable: typed.coordinates == [Coordinate::Bag] };
        } else if count == 1 && script.layout.coordinates == [Coordinate::Number] {
            return Form::ONE_HEAP;
        }
        let coordinates = if script.may_skip_start() { script.layout.coordinates.len() } else { count };
        Form {
            arity: Arity::Fixed { coordinates, typed: count },
            heaps: count,
            interchangeable: script.is_symmetric && !script.has_start(),
        }
    }

    fn splits(&self) -> bool {
        self.script.splits()
    }

    fn rules(&self, _coordinates: usize) -> String {
        self.script.source.clone()
    }

    fn parameters(&self) -> Vec<(String, IBig)> {
        self.script.parameters.clone()
    }

    fn program(&self, _coordinates: usize) -> Result<Arc<Program>> {
        Err(Error::undecided(scripts::only_searched(), Remedy::Instead(limits::try_table(settings::table()))))
    }
}
