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

// Some of the core serves only the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod binding;
mod budget;
mod caps;
mod certificate;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod explain;
mod games;
#[cfg(feature = "cli")]
mod host;
mod lang;
mod model;
mod number;
mod numeral;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod plot;
mod prove;
mod query;
mod search;
mod sequence;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod service;
mod table;
mod text;
mod threads;

pub use budget::Budget;
pub use certificate::{Certificate, Target};
pub use error::{Error, ErrorKind, Result};
pub use number::Number;
pub use numeral::Numeral;
pub use query::game::Game;
pub use query::period::Period;
pub use query::position::{Position, Question};
pub use query::proof::Thesis;
pub use query::region::Region;
pub use query::report::{Evidence, Move, Outcome, Report};
pub use query::verdict::{Counterexample, Proof, Verdict};
pub use text::Language;
