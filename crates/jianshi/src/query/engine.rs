//! Answers from tables, for the positions that no theorem covers.

use dashu_int::UBig;

use crate::error::{Error, Result};
use crate::games::Ruleset;
use crate::games::moves::Moves;
use crate::number::saturated;
use crate::table::sweep::Lattice;
use crate::table::swept::Stored;
use crate::text::limits;

#[derive(Default)]
pub(super) struct Engine {
    stored: Option<(usize, Stored)>,
}

pub(super) fn lattice(game: &Ruleset, coordinates: usize) -> Result<Lattice> {
    game.lattice(coordinates).filter(|_| coordinates <= 128).ok_or_else(|| Error::undecided(limits::no_method()))
}

impl Engine {
    pub(super) fn winning_moves(&mut self, game: &Ruleset, part: &[UBig], moves: &mut Moves) -> Result<()> {
        let lattice = lattice(game, part.len())?;
        let extents: Vec<u64> = game.stand_in(part).as_deref().unwrap_or(part).iter().map(saturated).collect();
        let position: Vec<i64> = extents.iter().map(|&extent| i64::try_from(extent).unwrap_or(i64::MAX)).collect();
        let known =
            self.stored.take().filter(|(length, stored)| *length == part.len() && stored.loses(&position).is_some());
        let stored = match known {
            Some((_, stored)) => stored,
            None => Stored::build(&|_| Ok(lattice.clone()), &extents, moves.budget)?,
        };
        for ray in &lattice.rays {
            let mut option: Vec<i64> = position.iter().zip(&ray.first).map(|(heap, take)| heap - take).collect();
            while option.iter().all(|&heap| heap >= 0) {
                if stored.loses(&option) == Some(true) {
                    moves.add(part, option.iter().map(|&heap| UBig::from(heap as u64)).collect())?;
                }
                option.iter_mut().zip(&ray.step).for_each(|(heap, take)| *heap -= take);
            }
        }
        self.stored = Some((part.len(), stored));
        Ok(())
    }
}
