//! Exact solutions of take-away games: Nim, Bash, Wythoff, Fibonacci Nim and others.
//!
//! Two players move in turn, and whoever cannot move loses. Every answer rests on a theorem, a
//! finished proof or an exhaustive search, and says which. Work that does not fit its [`Budget`] is *undecided*.
//!
//! ```
//! use jianshi::{Budget, Game, Language, Outcome, Position, Region};
//!
//! let budget = Budget::default();
//! let report = Position::parse("nim 3 4 5")?.solve(&budget)?;
//! assert_eq!(report.outcome(), Outcome::Win);
//! assert!(report.text(Language::English).contains("take 2 from heap 1, leaving 1 4 5"));
//!
//! let wythoff: Game = "wythoff".parse()?;
//! let losing = wythoff.count(&Region::up_to(11u32).heaps(4), &budget)?;
//! assert_eq!(losing.to_u64(), Some(94));
//! # Ok::<(), jianshi::Error>(())
//! ```

// The solvers' own tests share the oracle, which is written against the public API.
#[cfg(test)]
extern crate self as jianshi;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod binding;
mod budget;
mod caps;
mod certificate;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod clock;
mod error;
mod explain;
mod export;
mod games;
#[cfg(feature = "cli")]
mod host;
mod lang;
mod misere;
mod model;
mod number;
mod numeral;
#[cfg(feature = "service")]
mod play;
#[cfg(feature = "cli")]
mod plot;
mod prove;
mod query;
mod search;
mod sequence;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod server;
#[cfg(feature = "service")]
#[doc(hidden)]
pub mod service;
mod simd;
mod smt;
mod solve;
mod table;
mod text;
mod threads;

pub use budget::Budget;
pub use certificate::{Certificate, Target};
pub use error::{Error, ErrorKind, Result};
pub use export::Print;
pub use model::{Evidence, OutcomeClass};
pub use number::Number;
pub use numeral::Numeral;
pub use query::analysis::Analysis;
pub use query::export::Export;
pub use query::game::Game;
pub use query::genus::Genus;
pub use query::period::Period;
pub use query::position::Position;
pub use query::proof::Thesis;
pub use query::question::Question;
pub use query::quotient::Quotient;
pub use query::region::Region;
pub use query::report::{Move, Outcome, Report};
pub use query::statement::Statement;
pub use query::verdict::{Counterexample, Proof, Verdict};
pub use text::Language;
