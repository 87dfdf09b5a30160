//! A part: one summand of a position, such as one heap of Nim or the pair of heaps in Wythoff's game.

use dashu_int::UBig;
use smallvec::SmallVec;

/// The numbers of one part of a position. Up to four need no allocation.
pub(crate) type Coords = SmallVec<[UBig; 4]>;
/// The same in machine words, as tables and searches take them.
pub(crate) type Words = SmallVec<[i64; 8]>;
