//! A part: one summand of a position, such as one heap of Nim or the pair of heaps in Wythoff's game.

use dashu_int::UBig;
use smallvec::SmallVec;

/// The numbers of one part of a position. Up to four need no allocation.
pub(crate) type Coords = SmallVec<[UBig; 4]>;
/// The same in machine words, as tables and searches take them.
pub(crate) type Words = SmallVec<[i64; 8]>;

/// Steps to the next arrangement in lexicographic order. False after the last.
pub(crate) fn next_arrangement<T: Ord>(items: &mut [T]) -> bool {
    let Some(rise) = (1..items.len()).rfind(|&index| items[index - 1] < items[index]) else { return false };
    items[rise..].reverse();
    let next = rise + items[rise..].partition_point(|item| *item <= items[rise - 1]);
    items.swap(rise - 1, next);
    true
}

/// The usual names of a position's numbers: a, b, c, …, z, then x27 and so on.
pub(crate) fn letters() -> impl Iterator<Item = String> {
    ('a'..='z').map(String::from).chain((27..).map(|number| format!("x{number}")))
}
