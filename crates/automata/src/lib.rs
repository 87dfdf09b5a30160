//! Finite automata that read several numbers at once, most significant digits first.
//!
//! Each number is a *track*, and a *letter* is one digit of every track. Shorter numbers are padded
//! with zeros, so the automata here are meant to ignore leading zero letters. Nothing in this crate
//! knows what the digits are worth.
//!
//! ```
//! use jianshi_automata::{Alphabet, Dfa, Unlimited};
//!
//! // In binary, track 0 is twice track 1: its digits come one place sooner.
//! let step = |&owed: &usize, letter: usize| (letter >> 1 == owed).then_some(letter & 1);
//! let double = Dfa::explore(Alphabet::new(2, [0, 1])?, 0, step, |&owed| owed == 0, &mut Unlimited)?;
//! let even = double.exists(1, &mut Unlimited)?;
//! assert!(even.accepts([1, 1, 0]) && !even.accepts([1, 0, 1]));
//! # Ok::<(), jianshi_automata::Exhausted>(())
//! ```

mod alphabet;
mod bound;
mod cover;
mod dfa;
mod effort;
mod forest;
mod kernel;
mod learn;
mod minimise;
mod nfa;
mod relation;

pub use alphabet::Alphabet;
pub use dfa::Dfa;
pub use effort::{Effort, Exhausted, Unlimited};
pub use kernel::Kernel;
pub use learn::Sample;
pub use nfa::Nfa;
pub use relation::{Edge, Relation};

type Result<T> = std::result::Result<T, Exhausted>;
