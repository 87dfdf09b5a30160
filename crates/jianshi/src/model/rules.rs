//! A game's moves, as a search needs them.

use dashu_int::UBig;

use crate::budget::Budget;
use crate::error::Result;

/// The options `start`, `start + step`, and so on. Each is its parts' numbers in a row.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) start: &'a [i64],
    pub(crate) step: &'a [i64],
    pub(crate) count: i64,
}

impl Run<'_> {
    #[inline]
    pub(crate) fn write_option(&self, index: i64, option: &mut Vec<i64>) {
        option.clear();
        option.extend(self.start.iter().zip(self.step).map(|(start, step)| start + step * index));
    }
}

/// Takes the options, and says whether more are wanted.
pub(crate) trait Visit: FnMut(Run) -> Result<bool> {}
impl<F: FnMut(Run) -> Result<bool>> Visit for F {}

/// What is known of a game before any position is looked at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    /// How many numbers a part has.
    pub(crate) width: usize,
    /// Play has been shown to end.
    pub(crate) ends: bool,
}

pub(crate) trait Rules: Send + Sync {
    /// Scratch space, which one caller keeps from position to position.
    type Workspace<'a>;

    fn workspace(budget: &Budget) -> Self::Workspace<'_>;

    fn profile(&self) -> Profile;

    /// Visits every option of a part, some perhaps twice. False if `visit` stopped it.
    fn each_option(&self, part: &[i64], work: &mut Self::Workspace<'_>, visit: &mut impl Visit) -> Result<bool>;

    /// The sum of the numbers of a part that count stones.
    fn stones(&self, part: &[UBig]) -> UBig;
}
