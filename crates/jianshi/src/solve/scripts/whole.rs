//! Solves a sum by searching it whole: in misère play, with sides, or where its parts reach too many positions to
//! have their values found.

use dashu_int::UBig;

use super::Solving;
use super::chosen::{Chosen, Scale};
use super::players::{Sums, Tagged};
use crate::error::Result;
use crate::games::Theory;
use crate::games::nim::Nim;
use crate::model::OutcomeClass::{self, Draw, Loss, Win};
use crate::model::{Pieces, Side, Want};
use crate::search::spaces::Space;
use crate::solve::answer::Answer;

impl Solving<'_> {
    fn all_parts(&mut self) -> Result<Vec<Tagged>> {
        (0..self.sum.parts.len()).map(|index| self.players.part(index)).collect()
    }

    /// A search for an outcome stops at the first winning move, and so might miss a cycle.
    fn require_an_end(&mut self, parts: &[Tagged]) -> Result<()> {
        for part in parts {
            let budget = &self.budget.less(self.kept.bytes_beside(Some(part.tag)));
            let player = self.players.get(part.tag);
            if !player.has_draws() && !player.is_known_to_end() {
                let words = player.canonical(&part.words);
                self.kept.of_parts.entry(part.tag).or_default().ending.worth(player, &words, budget)?;
            }
        }
        Ok(())
    }

    fn position<'t>(&mut self, parts: impl Iterator<Item = (usize, &'t [i64])>, side: Side) -> Vec<i64> {
        Sums { players: &mut self.players, has_sides: self.has_sides, budget: self.budget }.position(parts, side)
    }

    fn class(&mut self, position: &[i64]) -> Result<OutcomeClass> {
        let budget = &self.budget.less(self.kept.bytes_of_parts());
        let mut sums = Sums { players: &mut self.players, has_sides: self.has_sides, budget: self.budget };
        if self.has_draws {
            return self.kept.drawn_sums.class(&mut sums, position, self.sum.convention, budget);
        }
        Ok(if self.kept.ending_sums.loses(&mut sums, position, self.sum.convention, budget)? { Loss } else { Win })
    }

    fn after(&mut self, parts: &[Tagged], moved: usize, option: &Pieces) -> Vec<i64> {
        let others =
            parts.iter().enumerate().filter(|(index, _)| *index != moved).map(|(_, part)| (part.tag, &part.words[..]));
        let pieces = option.iter().flat_map(|(piece, copies)| std::iter::repeat_n((parts[moved].tag, piece), copies));
        self.position(others.chain(pieces), self.sum.side.other())
    }

    pub(super) fn whole(&mut self, answer: &mut Answer) -> Result<()> {
        let parts = self.all_parts()?;
        self.require_an_end(&parts)?;
        let root = self.position(parts.iter().map(|part| (part.tag, &part.words[..])), self.sum.side);
        let class = self.class(&root)?;
        answer.set_class(class);
        if class == Loss || self.want == Want::Any {
            return Ok(());
        }
        let must_hurry = class == Win && self.has_draws && self.want == Want::First;
        if must_hurry {
            let mut sums = Sums { players: &mut self.players, has_sides: self.has_sides, budget: self.budget };
            self.kept.drawn_sums.hurry(&mut sums, &root, self.sum.convention, self.budget)?;
        }
        let mut chosen = Chosen::new(self.want, self.budget);
        for (index, part) in parts.iter().enumerate() {
            if chosen.has_enough() {
                break;
            }
            let scale = Scale::of(self.players.get(part.tag));
            self.each_listed(part, Some(self.sum.side), &mut |solving, option| {
                solving.budget.check()?;
                let next = solving.after(&parts, index, option);
                let moves_left = if option.wins {
                    Some(0)
                } else if must_hurry {
                    solving.kept.drawn_sums.moves_to_lose(&next, solving.budget)?
                } else {
                    (solving.class(&next)? == if class == Win { Loss } else { Draw }).then_some(0)
                };
                if let Some(moves_left) = moves_left {
                    chosen.add(index, &scale, &part.words, option, [moves_left.into(), 0, 0])?;
                }
                Ok(true)
            })?;
        }
        *if class == Win { &mut answer.moves } else { &mut answer.drawing } = chosen.into_steps()?;
        Ok(())
    }

    /// The Nim heap beside which the sum loses, if there is one. It is no larger than the count of options.
    pub(super) fn value_by_trial(&mut self) -> Result<Option<UBig>> {
        let parts = self.all_parts()?;
        let tagged = || parts.iter().map(|part| (part.tag, &part.words[..]));
        let root = self.position(tagged(), Side::First);
        let mut options = 0;
        Sums { players: &mut self.players, has_sides: false, budget: self.budget }.each_option(&root, &mut |_| {
            options += 1;
            Ok(true)
        })?;
        let nim = self.players.add(Nim::UNLIMITED.program(1)?);
        for heap in 0..=options {
            let heap = [heap];
            let beside = parts.iter().map(|part| (part.tag, &part.words[..])).chain([(nim, &heap[..])]);
            let position = self.position(beside, Side::First);
            match self.class(&position)? {
                Loss => return Ok(Some(UBig::from(heap[0] as u64))),
                // A position that has a value draws beside no heap.
                Draw => break,
                Win => {}
            }
        }
        Ok(None)
    }
}
