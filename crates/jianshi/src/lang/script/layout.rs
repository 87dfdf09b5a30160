//! The shape of a position, and how its coordinates lie in one row of numbers.
//!
//! The row is all their numbers in order, after the lengths of every list but the last. So a position with one list
//! or none is just what a user types.

use std::fmt::Display;
use std::ops::Range;

use dashu_int::UBig;
use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::number::list;
use crate::text::typed::plain;
use crate::text::{joined, scripts};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coordinate {
    Number,
    Row,
    /// Its numbers are kept in ascending order.
    Bag,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) coordinates: Vec<Coordinate>,
    pub(crate) lists: usize,
}

/// The numbers of a part of a script. They are made from machine words, so they fit.
pub(crate) fn row(part: &[UBig]) -> Vec<i64> {
    part.iter().map(|number| i64::try_from(number).unwrap_or(i64::MAX)).collect()
}

impl Layout {
    pub(super) fn new(coordinates: Vec<Coordinate>) -> Self {
        let lists = coordinates.iter().filter(|&&coordinate| coordinate != Coordinate::Number).count();
        Self { coordinates, lists }
    }

    /// How many of its coordinates are numbers.
    pub(crate) fn numbers(&self) -> usize {
        self.coordinates.len() - self.lists
    }

    /// How many lengths a row begins with.
    pub(crate) fn lengths(&self) -> usize {
        self.lists.saturating_sub(1)
    }

    /// Where each coordinate lies in a row.
    #[inline]
    pub(crate) fn ranges(&self, row: &[i64]) -> SmallVec<[Range<usize>; 4]> {
        let lengths = &row[..self.lengths()];
        let last = row.len() - lengths.len() - self.numbers() - lengths.iter().sum::<i64>() as usize;
        let mut start = lengths.len();
        let mut lengths = lengths.iter().map(|&length| length as usize);
        let range = |&coordinate: &Coordinate| {
            let length = if coordinate == Coordinate::Number { 1 } else { lengths.next().unwrap_or(last) };
            start += length;
            start - length..start
        };
        self.coordinates.iter().map(range).collect()
    }

    /// The numbers of each coordinate.
    pub(crate) fn unpack(&self, row: &[i64]) -> Vec<Vec<i64>> {
        self.ranges(row).into_iter().map(|range| row[range].to_vec()).collect()
    }

    pub(crate) fn pack<T: Clone + From<u32>>(&self, coordinates: &[Vec<T>]) -> Vec<T> {
        let lists = coordinates.iter().zip(&self.coordinates).filter(|(_, kind)| **kind != Coordinate::Number);
        let lengths = lists.take(self.lengths()).map(|(list, _)| T::from(list.len() as u32));
        lengths.chain(coordinates.iter().flatten().cloned()).collect()
    }

    /// The row of a typed position in which each list has its brackets.
    pub(crate) fn read(&self, typed: &str) -> Result<Vec<UBig>> {
        let typed = plain(typed);
        let typed = typed.trim();
        let mut rest = typed.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(typed);
        let misshapen = || Error::from(scripts::needs_brackets(self.sketch()));
        let is_gap = |character: char| character.is_whitespace() || matches!(character, ',' | ';');
        let mut coordinates = Vec::new();
        for &coordinate in &self.coordinates {
            rest = rest.trim_start_matches(is_gap);
            let length = match (coordinate, rest.starts_with(['[', '{'])) {
                (Coordinate::Number, false) => {
                    rest.find(|character| is_gap(character) || matches!(character, '[' | '{')).unwrap_or(rest.len())
                }
                (Coordinate::Row | Coordinate::Bag, true) => 1 + rest.find([']', '}']).ok_or_else(misshapen)?,
                _ => return Err(misshapen()),
            };
            let mut numbers = Vec::new();
            list::read_list(&rest[..length], &mut numbers)?;
            if coordinate == Coordinate::Number && numbers.len() != 1 {
                return Err(misshapen());
            }
            coordinates.push(numbers);
            rest = &rest[length..];
        }
        if rest.chars().all(is_gap) { Ok(self.pack(&coordinates)) } else { Err(misshapen()) }
    }

    pub(super) fn sort_bags(&self, row: &mut [i64]) {
        for (range, &coordinate) in self.ranges(row).into_iter().zip(&self.coordinates) {
            if coordinate == Coordinate::Bag {
                row[range].sort_unstable();
            }
        }
    }

    fn written<T: Display>(&self, coordinates: impl Iterator<Item = Vec<T>>, comma: &str) -> Vec<String> {
        let written = |(numbers, coordinate): (Vec<T>, &Coordinate)| match coordinate {
            Coordinate::Number => joined(numbers, ""),
            Coordinate::Row => format!("[{}]", joined(numbers, comma)),
            Coordinate::Bag => format!("{{{}}}", joined(numbers, comma)),
        };
        coordinates.zip(&self.coordinates).map(written).collect()
    }

    /// A position as the rules would write it.
    pub(crate) fn show(&self, row: &[i64]) -> String {
        let coordinates = self.written(self.unpack(row).into_iter(), ", ");
        if coordinates.len() == 1 { coordinates.concat() } else { format!("({})", coordinates.join(", ")) }
    }

    /// A position as it may be typed, with no comma.
    #[cfg(feature = "service")]
    pub(crate) fn spell(&self, row: &[i64]) -> String {
        self.written(self.unpack(row).into_iter(), " ").join(" ").replace('{', "[").replace('}', "]")
    }

    /// The shape itself, for a message.
    pub(crate) fn sketch(&self) -> String {
        self.written(self.coordinates.iter().map(|_| vec!['…']), "").join(", ")
    }
}
