//! The rows that terms are worked out on.

use hashbrown::HashMap;

use crate::lanes::{LANES, Lanes, narrowed};
use crate::mask::Mask;
use crate::table::{Row, Table};
use crate::term::{Recall, Scope, Term};

pub(crate) struct Sample<'a> {
    pub(crate) table: &'a Table,
    pub(crate) recall: Recall<'a>,
    pub(crate) rows: Vec<&'a Row>,
    pub(crate) answers: Lanes,
    /// So many of the first lanes hold the smallest rows, which may turn out to be exceptions.
    pub(crate) doubtful: usize,
}

impl<'a> Sample<'a> {
    /// Takes from each answer in turn, so that a rare one is well seen, and favours small rows.
    /// It has the `wanted` rows in any case.
    pub(crate) fn draw(table: &'a Table, recall: Recall<'a>, wanted: &[usize], seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let doubtful = table.most_exceptions().min(table.fitted / 8);
        let mut others: Vec<(usize, usize)> =
            (doubtful..table.fitted).map(|row| (random.u16(..) as usize * (row + 16).isqrt(), row)).collect();
        others.sort_unstable();
        let mut seen: HashMap<i64, usize> = HashMap::new();
        for (turn, row) in &mut others {
            let earlier = seen.entry(table.rows[*row].answer).or_default();
            *turn = *earlier;
            *earlier += 1;
        }
        others.sort_by_key(|&(turn, _)| turn);
        let others = others.iter().map(|&(_, row)| row).cycle();
        let chosen = (0..doubtful).chain(wanted.iter().copied()).chain(others).take(LANES);
        let rows: Vec<&Row> = chosen.map(|row| &table.rows[row]).collect();
        let answers = std::array::from_fn(|lane| narrowed(Some(rows[lane].answer)));
        Self { table, recall, rows, answers, doubtful }
    }

    pub(crate) fn scope(&self, lane: usize) -> Scope<'a> {
        Scope::new(self.rows[lane], self.recall)
    }

    pub(crate) fn lanes(&self, term: &Term) -> Lanes {
        std::array::from_fn(|lane| narrowed(term.value(self.scope(lane))))
    }

    /// The lanes that no exception can excuse.
    pub(crate) fn sure(&self) -> Mask {
        Mask::without_first(self.doubtful)
    }

    /// The answers at these first numbers. `None` unless they are mostly well below the rows' own, since a
    /// recurrence that only steps down is true of every game and of no use.
    pub(crate) fn earlier(&self, numbers: &Lanes) -> Option<Lanes> {
        let is_far_below = |&(row, &number): &(&&Row, &i16)| (0..=row.numbers[0] * 15 / 16).contains(&number.into());
        let is_useful = self.rows.iter().zip(numbers).filter(is_far_below).count() > LANES * 7 / 8;
        is_useful.then(|| std::array::from_fn(|lane| narrowed((self.recall)(self.rows[lane], numbers[lane].into()))))
    }
}
