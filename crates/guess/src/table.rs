//! What a formula is to fit.

/// What the answers of a table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    /// 1 or 0. The formula is a condition, and calls itself as `loses(…)`.
    Losses,
    /// Numbers. The formula calls itself as `G(…)`.
    Values,
}

/// One position and its answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// One for each name of the table.
    pub numbers: Vec<i64>,
    /// Empty unless the table has a list.
    pub list: Vec<i64>,
    /// What the formula must give.
    pub answer: i64,
}

/// Rows to fit, and further ones to test on.
#[derive(Clone, Debug)]
pub struct Table {
    /// What the formula calls the numbers of a row.
    pub names: Vec<String>,
    /// So many of the last names are parameters, which a recurrence leaves as they are.
    pub parameters: usize,
    /// What it calls the list, if rows have one.
    pub list: Option<String>,
    /// Numbers that a formula is likely to hold, beside the small ones.
    pub constants: Vec<i64>,
    /// What the answers are.
    pub answers: Answers,
    /// Those to fit come first, the smallest first.
    pub rows: Vec<Row>,
    /// How many rows are to be fitted.
    pub fitted: usize,
}

impl Table {
    pub(crate) fn inner(&self) -> &[Row] {
        &self.rows[..self.fitted]
    }

    /// Whether a position is one number, with or without parameters.
    pub(crate) fn is_of_one_number(&self) -> bool {
        self.list.is_none() && self.names.len() == self.parameters + 1
    }

    /// How many rows a formula may set apart. With more it would hardly be a law.
    pub(crate) fn most_exceptions(&self) -> usize {
        match (&self.list, self.names.len()) {
            (Some(_), _) => 0,
            (None, 1) => 6,
            (None, _) => 2,
        }
    }
}
