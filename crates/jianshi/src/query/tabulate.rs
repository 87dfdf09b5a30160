//! Tables and counts, by theorem where there is one and by sweep otherwise.

use dashu_int::UBig;

use super::engine::lattice;
use super::game::Game;
use super::position::{Position, Question};
use super::region::Region;
use super::report::Answer;
use super::solver::Solver;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::games::Arity;
use crate::games::moves::Want;
use crate::table::order::{Scan, walk};
use crate::table::{Emit, Scope, Tally, swept, tally};
use crate::text::games;
use crate::text::typed::quoted;

const MAX_HEAPS: usize = 1000;

/// A region, checked against its game.
pub(crate) struct Tabulation<'a> {
    game: &'a Game,
    pub(crate) scope: Scope,
}

impl<'a> Tabulation<'a> {
    pub(crate) fn new(game: &'a Game, region: &Region) -> Result<Self> {
        let form = game.rules.form();
        let heaps = region.heaps.unwrap_or(form.heaps);
        match form.arity {
            Arity::Fixed { coordinates, typed } if heaps != coordinates && heaps != typed => {
                return Err(
                    games::wrong_heaps(quoted(&game.rules.name()), games::counts(typed, coordinates), heaps).into()
                );
            }
            _ if !(1..=MAX_HEAPS).contains(&heaps) => return Err(games::heaps_out_of_range(MAX_HEAPS, heaps).into()),
            _ => {}
        }
        let sorted = region.sorted.unwrap_or(form.interchangeable);
        Ok(Self {
            game,
            scope: Scope { heaps, max: region.max.clone(), sorted, misere: game.misere, needs_sum: false },
        })
    }

    /// The names of the columns: a, b, c, …, z, then x27 and so on.
    pub(crate) fn names(&self) -> Vec<String> {
        let letters = ('a'..='z').map(String::from);
        match self.scope.heaps {
            1 => vec!["n".to_owned()],
            heaps => letters.chain((27..).map(|number| format!("x{number}"))).take(heaps).collect(),
        }
    }

    pub(crate) fn list(&self, budget: &Budget, emit: &mut Emit) -> Result<()> {
        let (rules, scope, mut meter) = (&self.game.rules, &self.scope, Meter::new(budget));
        let emit = &mut |row: &[UBig]| {
            meter.spend(row.iter().map(crate::number::work).sum::<u64>().pow(2))?;
            emit(row)
        };
        if rules.list(scope, budget, emit)? {
            return Ok(());
        } else if rules.lattice(2).is_some() {
            return swept::list(&|_| lattice(rules, scope.heaps), scope, budget, emit);
        }
        let mut position = Position::new(self.game, vec![0u8; scope.heaps])?;
        let (mut solver, mut answer) = (Solver::default(), Answer::default());
        let loses = |typed: &[u64]| {
            if let Some(loses) = rules.word_loses(typed, scope.misere) {
                return Ok(loses);
            }
            position.parts.clear();
            position.push_parts(&typed.iter().map(|&number| number.into()).collect::<crate::games::Coords>())?;
            solver.solve(&position, Question { moves: Want::Any, ..Question::default() }, budget, &mut answer)?;
            Ok(answer.loses)
        };
        walk(&mut Scan(loses, Meter::new(budget)), scope, budget, emit)
    }

    /// Counts the losing positions, or else the `winning` ones.
    pub(crate) fn tally(&self, needs_sum: bool, winning: bool, budget: &Budget) -> Result<Tally> {
        let (rules, scope) = (&self.game.rules, &Scope { needs_sum, ..self.scope.clone() });
        let max = scope.max.as_ref().ok_or_else(games::count_needs_max)?;
        tally::check_size(scope, max, budget)?;
        let mut losing = Tally::default();
        if let Some(tally) = rules.tally(scope, max, budget)? {
            losing = tally;
        } else if rules.lattice(2).is_some() {
            losing = swept::count(&|_| lattice(rules, scope.heaps), scope, budget)?;
        } else {
            self.list(budget, &mut |row| {
                losing.count += 1u8;
                losing.sum += row.iter().sum::<UBig>();
                Ok(true)
            })?;
        }
        Ok(if winning { tally::everything(scope, max) - losing } else { losing })
    }
}
