//! Which positions a table or a count covers, as the user asks for them.

use dashu_int::UBig;

use crate::number::Number;

/// The positions that a table or a count covers. Every number starts at 0.
///
/// ```
/// use jianshi::{Budget, Game, Region};
///
/// let region = Region::up_to(7u32).heaps(3).such_that("a > 0");
/// assert_eq!("nim".parse::<Game>()?.count(&region, &Budget::default())?.to_u64(), Some(7));
/// # Ok::<(), jianshi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Region {
    pub(crate) max: Option<UBig>,
    pub(crate) heaps: Option<usize>,
    pub(crate) sorted: Option<bool>,
    pub(crate) condition: Option<String>,
}

impl Region {
    /// The positions with no number above `max`.
    #[must_use]
    pub fn up_to(max: impl Into<Number>) -> Self {
        Self { max: Some(max.into().0), ..Self::unbounded() }
    }

    /// All positions, for a table that its reader will stop.
    #[must_use]
    pub fn unbounded() -> Self {
        Self { max: None, heaps: None, sorted: None, condition: None }
    }

    /// Positions of so many numbers, instead of the game's own count.
    #[must_use]
    pub fn heaps(mut self, heaps: usize) -> Self {
        self.heaps = Some(heaps);
        self
    }

    /// Only positions where `condition` holds. It is in the rule language, and calls the numbers
    /// `a`, `b`, `c`, … or what the game's rules call them.
    #[must_use]
    pub fn such_that(mut self, condition: &str) -> Self {
        self.condition = Some(condition.to_owned());
        self
    }

    /// Whether to keep only positions whose numbers do not decrease. That is the default for a
    /// game whose heaps are interchangeable.
    #[must_use]
    pub fn sorted(mut self, sorted: bool) -> Self {
        self.sorted = Some(sorted);
        self
    }
}
