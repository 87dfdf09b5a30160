//! Solves a sum in normal play, with the same moves for both, from what each part is worth.
//!
//! A hot part wins. Otherwise the values add as in Nim. One loopy part wins if it has an option that makes them
//! cancel, and draws if not. Two always draw.

use dashu_int::UBig;

use super::Solving;
use super::chosen::{Chosen, Preference, Scale};
use super::players::Tagged;
use crate::error::Result;
use crate::games::Ruleset;
use crate::games::nim::Nim;
use crate::model::{Coords, OutcomeClass, Pieces, Want};
use crate::number::word;
use crate::search::spaces::Worth;
use crate::solve::answer::{Answer, Ask};
use crate::solve::position::{Part, Sum};

/// What some parts come to.
#[derive(Clone, Default)]
pub(super) struct Total {
    hot: usize,
    loopy: usize,
    /// The values of the options of some loopy part.
    option_values: Vec<u32>,
    xor: UBig,
}

impl Total {
    fn add(&mut self, worth: &Worth, copies: usize) {
        match worth {
            Worth::Hot => self.hot += copies,
            Worth::Heap { value, .. } if copies % 2 == 1 => self.xor ^= *value,
            Worth::Heap { .. } => {}
            Worth::Loopy { option_values } => {
                self.loopy += copies;
                self.option_values.clone_from(option_values);
            }
        }
    }

    fn class(&self) -> OutcomeClass {
        let cancels = || self.option_values.iter().any(|&value| word(&self.xor) == Some(value.into()));
        match (self.hot, self.loopy) {
            (0, 0) if self.xor.is_zero() => OutcomeClass::Loss,
            (0, 1) if !cancels() => OutcomeClass::Draw,
            (0, 2..) => OutcomeClass::Draw,
            _ => OutcomeClass::Win,
        }
    }

    pub(super) fn value(&self) -> Option<UBig> {
        (self.hot + self.loopy == 0).then(|| self.xor.clone())
    }
}

/// What the parts of a sum are worth.
pub(super) struct Appraisal {
    /// For each part of a script, its index.
    scripted: Vec<(usize, Tagged, Worth)>,
    /// The indices of the other parts, and their values.
    compiled: Vec<(usize, UBig)>,
    pub(super) total: Total,
}

impl Appraisal {
    /// All but one part of a script.
    fn without(&self, place: usize) -> Total {
        let mut rest = self.total.clone();
        match &self.scripted[place].2 {
            Worth::Hot => rest.hot -= 1,
            Worth::Heap { value, .. } => rest.xor ^= *value,
            Worth::Loopy { .. } if rest.loopy == 2 => {
                rest.loopy = 0;
                let others =
                    self.scripted.iter().enumerate().filter(|(other, _)| *other != place).map(|(_, (.., worth))| worth);
                others.filter(|worth| matches!(worth, Worth::Loopy { .. })).for_each(|worth| rest.add(worth, 1));
            }
            Worth::Loopy { .. } => rest.loopy -= 1,
        }
        rest
    }
}

/// Under `draws` the winner must come nearer to the end. A move in a game that ends always does. Among the others,
/// it is enough to leave the least total of values, and then of ranks (Fraenkel and Yesha, 1986).
fn preference(from: &Worth, to: &Worth) -> Preference {
    let pair = |worth: &Worth| {
        if let Worth::Heap { value, rank } = worth { [i64::from(*value), i64::from(*rank)] } else { [0; 2] }
    };
    [1, pair(to)[0] - pair(from)[0], pair(to)[1] - pair(from)[1]]
}

impl Solving<'_> {
    /// The worth of a part of a script, unless it reaches too many positions.
    fn worth(&mut self, tag: usize, part: &[i64]) -> Result<Option<Worth>> {
        let budget = &self.budget.less(self.kept.bytes_beside(Some(tag)) + self.adder.bytes());
        let player = self.players.get(tag);
        let part = player.canonical(part);
        let searches = self.kept.of_parts.entry(tag).or_default();
        if player.has_draws() {
            searches.smith.worth(player, &part, budget)
        } else {
            searches.ending.worth(player, &part, budget).map(Some)
        }
    }

    /// Solves some parts of compiled games, beside a Nim heap, as any other sum is solved.
    fn beside_a_heap(&mut self, parts: Vec<Part>, heap: UBig, ask: Ask) -> Result<Answer> {
        let mut sum = Sum { parts, ..Sum::of(Ruleset::Nim(Nim::UNLIMITED), self.sum.convention) };
        sum.terms.splice(..0, self.sum.terms.iter().cloned());
        sum.parts.push(Part { term: self.sum.terms.len(), coords: Coords::from_iter([heap]) });
        let mut answer = Answer::default();
        self.adder.solve(&sum, ask, &self.budget.less(self.kept.bytes_beside(None)), &mut answer)?;
        Ok(answer)
    }

    pub(super) fn appraise(&mut self, answer: &mut Answer) -> Result<Option<Appraisal>> {
        let sum = self.sum;
        let (scripted, compiled): (Vec<usize>, Vec<usize>) =
            (0..sum.parts.len()).partition(|&index| sum.game_of(&sum.parts[index]).script().is_some());
        let mut appraisal = Appraisal { scripted: Vec::new(), compiled: Vec::new(), total: Total::default() };
        for index in scripted {
            let part = self.players.part(index)?;
            let Some(worth) = self.worth(part.tag, &part.words)? else { return Ok(None) };
            appraisal.total.add(&worth, 1);
            appraisal.scripted.push((index, part, worth));
        }
        if !compiled.is_empty() {
            let parts = compiled.iter().map(|&index| sum.parts[index].clone()).collect();
            let found = self.beside_a_heap(parts, UBig::ZERO, Ask { moves: Want::Any, grundy: true })?;
            answer.grounds.evidence = answer.grounds.evidence.max(found.grounds.evidence);
            answer.grounds.law = found.grounds.law;
            appraisal.total.xor ^= found.grundy.unwrap_or_default();
            appraisal.compiled = compiled.into_iter().zip(found.values).collect();
        }
        Ok(Some(appraisal))
    }

    /// Adds the moves in the parts of scripts that leave a sum of the `wanted` class.
    fn scripted_moves(&mut self, appraisal: &Appraisal, wanted: OutcomeClass, chosen: &mut Chosen) -> Result<()> {
        let mut meter = crate::budget::Meter::new(self.budget);
        for (place, (index, part, worth)) in appraisal.scripted.iter().enumerate() {
            // Only a move that wins at once is preferred to one that has been found.
            if chosen.has_enough() && !(self.has_draws && *worth == Worth::Hot) {
                continue;
            }
            let rest = appraisal.without(place);
            let scale = Scale::of(self.players.get(part.tag));
            let may_loop = self.players.get(part.tag).has_draws() && wanted == OutcomeClass::Loss;
            self.each_listed(part, None, &mut |solving, option| {
                meter.spend(64)?;
                let mut total = rest.clone();
                let mut preferred = [-i64::from(solving.has_draws && option.wins), 0, 0];
                for (piece, copies) in option.iter().filter(|_| !option.wins) {
                    let Some(left) = solving.worth(part.tag, piece)? else { continue };
                    total.add(&left, copies);
                    if may_loop {
                        preferred = preference(worth, &left);
                    }
                }
                if option.wins || total.class() == wanted {
                    chosen.add(*index, &scale, &part.words, option, preferred)?;
                }
                Ok(true)
            })?;
        }
        Ok(())
    }

    /// Adds the moves in the other parts that keep a draw.
    fn compiled_drawing_moves(&mut self, appraisal: &Appraisal, chosen: &mut Chosen) -> Result<()> {
        for (index, value) in &appraisal.compiled {
            if chosen.has_enough() {
                break;
            }
            let term = self.sum.parts[*index].term;
            let part = self.players.part(*index)?;
            let scale = Scale::of(self.players.get(part.tag));
            self.each_listed(&part, None, &mut |solving, option: &Pieces| {
                let coords = |piece: &[i64]| piece.iter().map(|&number| UBig::from(number as u64)).collect();
                let pieces = option.iter().map(|(piece, _)| Part { term, coords: coords(piece) }).collect();
                let left = solving.beside_a_heap(
                    pieces,
                    value ^ &appraisal.total.xor,
                    Ask { moves: Want::Any, grundy: true },
                )?;
                if (Total { xor: left.grundy.unwrap_or_default(), ..appraisal.total.clone() }).class()
                    == OutcomeClass::Draw
                {
                    chosen.add(*index, &scale, &part.words, option, [0; 3])?;
                }
                solving.budget.check()?;
                Ok(!chosen.has_enough())
            })?;
        }
        Ok(())
    }

    pub(super) fn by_values(&mut self, appraisal: &Appraisal, answer: &mut Answer) -> Result<()> {
        let class = appraisal.total.class();
        answer.set_class(class);
        answer.grundy = appraisal.total.value();
        if class == OutcomeClass::Loss || self.want == Want::Any {
            return Ok(());
        }
        let mut chosen = Chosen::new(self.want, self.budget);
        if class == OutcomeClass::Draw {
            self.scripted_moves(appraisal, OutcomeClass::Draw, &mut chosen)?;
            self.compiled_drawing_moves(appraisal, &mut chosen)?;
            answer.drawing = chosen.into_steps()?;
            return Ok(());
        }
        self.scripted_moves(appraisal, OutcomeClass::Loss, &mut chosen)?;
        let needs_to_progress = !chosen.is_empty() && !chosen.has_enough();
        answer.moves = chosen.into_steps()?;
        let Some(total) = appraisal.total.value().filter(|_| !appraisal.compiled.is_empty()) else { return Ok(()) };
        let parts = appraisal.compiled.iter().map(|(index, _)| self.sum.parts[*index].clone()).collect();
        let heap = appraisal.compiled.iter().fold(total, |heap, (_, value)| heap ^ value);
        let mut others = self.beside_a_heap(parts, heap, Ask { moves: self.want, grundy: true })?.moves;
        others.retain(|step| step.part < appraisal.compiled.len());
        others.iter_mut().for_each(|step| step.part = appraisal.compiled[step.part].0);
        if self.want == Want::First && needs_to_progress && !others.is_empty() {
            answer.moves.clear();
        }
        answer.moves.append(&mut others);
        answer.moves.sort_by_key(|step| step.part);
        if self.want == Want::First {
            answer.moves.truncate(1);
        }
        Ok(())
    }
}
