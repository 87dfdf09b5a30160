//! The search as a whole: rounds of growing size, each with an attempt for every part of the grammar.

use hashbrown::HashMap;

use crate::GoOn;
use crate::bank::Bank;
use crate::cases::{Breadth, Cases};
use crate::conditions::Conditions;
use crate::grammar::Grammar;
use crate::leaves::Leaves;
use crate::mask::Mask;
use crate::matching::{comparisons, last_steps, pairs_of_values, periods};
use crate::print::print;
use crate::sample::Sample;
use crate::simplify::{simplified, weight};
use crate::table::{Answers, Row, Table};
use crate::term::Term;
use crate::verify::{Candidates, exceptions, is_right, with_exceptions};

#[derive(Clone, Copy, Debug)]
struct Round {
    terms: usize,
    breadth: Breadth,
    /// How often the sample may be drawn, each time with the rows that refuted the last candidates.
    samples: u64,
}

/// Most laws show in the first two, within a tenth of a second. The last takes some seconds.
const ROUNDS: [Round; 4] = [
    Round { terms: 1_500, breadth: Breadth { tests: 200, outcomes: 512, beam: 6 }, samples: 4 },
    Round { terms: 10_000, breadth: Breadth { tests: 600, outcomes: 2048, beam: 10 }, samples: 3 },
    Round { terms: 60_000, breadth: Breadth { tests: 1500, outcomes: 8192, beam: 16 }, samples: 2 },
    Round { terms: 300_000, breadth: Breadth { tests: 3000, outcomes: 16_384, beam: 24 }, samples: 2 },
];

/// One part of the grammar in one round. Attempts share nothing, so they may run on any threads.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    grammar: Grammar,
    round: Round,
}

/// A formula that is right on every row.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    /// How hard it is to read.
    pub weight: usize,
    /// In the rule language.
    pub formula: String,
}

impl Found {
    /// Whether a further round would hardly find a plainer one.
    #[must_use]
    pub fn is_plain(&self) -> bool {
        const TWO_SHORT_TESTS: usize = 26;
        self.weight <= TWO_SHORT_TESTS
    }
}

/// The search for a formula for one table.
pub struct Search<'a> {
    table: &'a Table,
    /// For each value of the parameters, the answers by the first number, if a position is one number.
    answers: HashMap<&'a [i64], Vec<Option<i64>>>,
    grammars: Vec<Grammar>,
}

/// Whether the first two numbers of each row may change places.
fn is_symmetric(table: &Table) -> bool {
    if table.list.is_some() || table.names.len() < table.parameters + 2 {
        return false;
    }
    let mut answers = HashMap::new();
    table.inner().iter().all(|row| {
        let [a, b] = [row.numbers[0], row.numbers[1]];
        *answers.entry((a.min(b), a.max(b), &row.numbers[2..])).or_insert(row.answer) == row.answer
    })
}

impl<'a> Search<'a> {
    /// How many rounds there are.
    pub const ROUNDS: usize = ROUNDS.len();
    /// With fewer rows to fit, any formula would be an accident.
    pub const FEWEST_ROWS: usize = 24;

    /// The numbers of the table must not be negative.
    #[must_use]
    pub fn new(table: &'a Table) -> Self {
        let mut answers: HashMap<&[i64], Vec<Option<i64>>> = HashMap::new();
        for row in table.rows.iter().filter(|_| table.is_of_one_number()) {
            let line = answers.entry(&row.numbers[1..]).or_default();
            let number = row.numbers[0] as usize;
            line.resize(line.len().max(number + 1), None);
            line[number] = Some(row.answer);
        }
        let grammars = if table.list.is_some() {
            vec![Grammar::Arithmetic, Grammar::Everything]
        } else {
            let whole = if is_symmetric(table) { Grammar::Symmetric } else { Grammar::Everything };
            let recurrence = table.is_of_one_number().then_some(Grammar::Recurrence);
            [Grammar::Arithmetic, Grammar::Bits, Grammar::Numbers, whole].into_iter().chain(recurrence).collect()
        };
        Self { table, answers, grammars }
    }

    /// The attempts of a round, the likeliest first.
    #[must_use]
    pub fn attempts(&self, round: usize) -> Vec<Attempt> {
        let grammars = self.grammars.iter().filter(|_| self.table.fitted >= Self::FEWEST_ROWS);
        grammars.map(|&grammar| Attempt { grammar, round: ROUNDS[round] }).collect()
    }

    fn recall(&self, row: &Row, number: i64) -> Option<i64> {
        let line = self.answers.get(&row.numbers[1..])?;
        *line[..row.numbers[0] as usize].get(usize::try_from(number).ok()?)?
    }

    fn candidates(&self, attempt: &Attempt, terms: usize, sample: &Sample, go_on: GoOn) -> Candidates {
        let leaves = Leaves::new(attempt.grammar, terms, sample, go_on);
        let bank = Bank::grow(&leaves.numbers, attempt.grammar, terms, sample, go_on);
        let breadth = attempt.round.breadth;
        let mut candidates = Candidates::default();
        let most_conditions = match self.table.answers {
            Answers::Losses => {
                comparisons(&bank, sample, &mut candidates, go_on);
                terms
            }
            Answers::Values => {
                pairs_of_values(&bank, sample, &mut candidates, go_on);
                last_steps(&bank, &attempt.grammar.steps(), sample, &mut candidates, go_on);
                terms.min(16 * breadth.tests)
            }
        };
        if attempt.grammar == Grammar::Arithmetic {
            periods(&bank, sample, &mut candidates);
        }
        let conditions = Conditions::new(&bank, &leaves.tests, attempt.grammar, most_conditions, sample, go_on);
        let cases = Cases::new(&bank, &conditions, breadth, sample);
        cases.search(sample.sure(), &mut candidates, go_on);
        if sample.doubtful > 0 && !candidates.0.is_empty() {
            cases.search(Mask::ALL, &mut candidates, go_on);
        }
        candidates
    }

    /// The plainest formula that an attempt finds in so many `bytes`, if it finds one in time.
    #[must_use]
    pub fn run(&self, attempt: &Attempt, bytes: u64, go_on: GoOn) -> Option<Found> {
        /// So many of the lightest formulas that fit are held to the further rows, and so many that pass are simplified.
        const MOST_TESTED: usize = 16;
        const MOST_SIMPLIFIED: usize = 2;
        let table = self.table;
        let terms = attempt.round.terms.min(usize::try_from(bytes).unwrap_or(usize::MAX) / Bank::TERM_BYTES);
        let recall = |row: &Row, number: i64| self.recall(row, number);
        let fits = |term: &Term| go_on() && table.rows.iter().all(|row| is_right(term, row, &recall));
        let mut refuting = Vec::new();
        for seed in 0..attempt.round.samples {
            let sample = Sample::draw(table, &recall, &refuting, seed + terms as u64);
            let before = refuting.len();
            let mut fitted = Vec::new();
            for (_, term) in self.candidates(attempt, terms, &sample, go_on).0 {
                match exceptions(&term, table, &recall) {
                    Ok(exceptions) => fitted.push(with_exceptions(term, exceptions, table)),
                    Err(row) if !refuting.contains(&row) => refuting.push(row),
                    Err(_) => {}
                }
            }
            fitted.sort_by_cached_key(weight);
            let passed = fitted.into_iter().take(MOST_TESTED).filter(&fits).take(MOST_SIMPLIFIED);
            let passed = passed.map(|term| simplified(term, table.answers == Answers::Losses, fits));
            if let Some(term) = passed.min_by_key(weight) {
                return Some(Found { weight: weight(&term), formula: print(&term, table) });
            } else if refuting.len() == before {
                break;
            }
        }
        None
    }
}
