//! Finds a short formula that fits a table. It knows nothing of games, and what it finds is only a conjecture.
//!
//! Terms are enumerated by cost, each held as its values on a sample of the rows, so that equal terms are kept once.
//! A formula is one term, two that meet in the middle, or a short list of cases. It is fitted on the first rows of
//! the table, and the others only accept or reject it. It is written in jianshi's rule language.
//!
//! ```
//! use jianshi_guess::{Answers, Row, Search, Table};
//!
//! let rows = (0..4000).map(|n| Row { numbers: vec![n], list: Vec::new(), answer: i64::from(n % 3 == 1) }).collect();
//! let names = vec!["n".into()];
//! let table = Table { names, parameters: 0, list: None, constants: vec![], answers: Answers::Losses, rows, fitted: 1000 };
//! let search = Search::new(&table);
//! let found = search.attempts(0).iter().find_map(|attempt| search.run(attempt, 1 << 26, &|| true));
//! assert_eq!(found.unwrap().formula, "n % 3 == 1");
//! ```

mod bank;
mod cases;
mod conditions;
mod grammar;
mod lanes;
mod leaves;
mod mask;
mod matching;
mod operation;
mod print;
mod sample;
mod search;
mod simplify;
mod table;
mod term;
mod verify;

pub use search::{Attempt, Found, Search};
pub use table::{Answers, Row, Table};

/// Says whether the work may go on. It is asked about once a millisecond.
pub type GoOn<'a> = &'a dyn Fn() -> bool;
