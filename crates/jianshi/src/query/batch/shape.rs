//! Cuts a stream of numbers into positions whose lists, parts or parameters have counts of their own.

use std::ops::Range;

use crate::error::Result;
use crate::export::Grouping;
use crate::games::{Arity, Ruleset};
use crate::lang::script::Coordinate;
use crate::text::scripts;

/// Where the numbers of one position lie.
#[derive(Default)]
pub(crate) struct Cut {
    /// The coordinates of each part in turn, so many to a part.
    pub(super) coordinates: Vec<Range<usize>>,
    pub(super) to_a_part: usize,
    pub(super) parameters: Vec<Range<usize>>,
    pub(crate) length: usize,
}

pub(crate) struct Shape {
    grouping: Grouping,
    /// For each coordinate of a part, and for each open parameter, whether it has a count.
    coordinates: Vec<bool>,
    parameters: Vec<bool>,
    arity: Arity,
    /// No position is whole with fewer numbers, as far as the last attempt could tell.
    awaited: usize,
}

/// Cuts items off from `at`. If the words end first, it gives how many there must be at least.
fn cut_items(
    words: &[u64],
    at: &mut usize,
    items: &[bool],
    cut: &mut Vec<Range<usize>>,
) -> std::result::Result<(), usize> {
    for &has_count in items {
        let first = *words.get(*at).ok_or(*at + 1)?;
        let start = *at + usize::from(has_count);
        *at = start.saturating_add(if has_count { usize::try_from(first).unwrap_or(usize::MAX) } else { 1 });
        if *at > words.len() {
            return Err(*at);
        }
        cut.push(start..*at);
    }
    Ok(())
}

impl Shape {
    /// `None` if a position is one run of numbers, and each parameter one number.
    pub(super) fn new(game: &Ruleset, parameters: Vec<bool>, grouping: Grouping) -> Option<Self> {
        let layout = game.script().map(|script| script.typed_layout()).filter(|layout| layout.lists > 0);
        if grouping != Grouping::Parts && layout.is_none() && !parameters.contains(&true) {
            return None;
        }
        let arity = game.form().arity;
        let coordinates = match (layout, arity, grouping) {
            (Some(layout), ..) => layout.coordinates.iter().map(|&kind| kind != Coordinate::Number).collect(),
            (None, Arity::Heaps, Grouping::Parts) => vec![false],
            (None, Arity::Fixed { typed, .. }, Grouping::Parts) => vec![false; typed],
            _ => vec![true],
        };
        Some(Self { grouping, coordinates, parameters, arity, awaited: 0 })
    }

    /// The first position among these words, if it is all there.
    pub(crate) fn cut(&mut self, words: &[u64]) -> Result<Option<Cut>> {
        if self.grouping == Grouping::Line {
            return self.cut_line(words).map(Some);
        } else if words.len() < self.awaited {
            return Ok(None);
        }
        let cut = self.cut_counted(words);
        self.awaited = *cut.as_ref().err().unwrap_or(&0);
        Ok(cut.ok())
    }

    fn cut_counted(&self, words: &[u64]) -> std::result::Result<Cut, usize> {
        let mut cut = Cut { to_a_part: self.coordinates.len(), ..Cut::default() };
        let mut parts = 1;
        if self.grouping == Grouping::Parts {
            parts = usize::try_from(words[0]).unwrap_or(usize::MAX);
            cut.length = 1;
        }
        for later in (0..parts).rev() {
            cut_items(words, &mut cut.length, &self.coordinates, &mut cut.coordinates)
                .map_err(|least| least.saturating_add(later))?;
        }
        cut_items(words, &mut cut.length, &self.parameters, &mut cut.parameters)?;
        Ok(cut)
    }

    /// The parameters end the line, and must be able to begin in just one place.
    fn cut_line(&self, words: &[u64]) -> Result<Cut> {
        let is_possible = |&length: &usize| match self.arity {
            Arity::Fixed { coordinates, typed } => length == coordinates || length == typed,
            Arity::Heaps => length > 0,
            Arity::Any => true,
        };
        let earliest =
            if self.parameters.contains(&true) { 0 } else { words.len().saturating_sub(self.parameters.len()) };
        let mut cuts = (earliest..=words.len()).filter(is_possible).filter_map(|length| {
            let mut cut =
                Cut { coordinates: Vec::from_iter(Some(0..length)), to_a_part: 1, parameters: Vec::new(), length };
            cut_items(words, &mut cut.length, &self.parameters, &mut cut.parameters).ok()?;
            (cut.length == words.len()).then_some(cut)
        });
        Ok(cuts.next().filter(|_| cuts.next().is_none()).ok_or_else(scripts::unclear_parameters)?)
    }
}
