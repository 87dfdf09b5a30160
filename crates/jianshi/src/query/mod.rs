//! The public types: a question goes in, and a report comes out. Every front end goes through here.

pub(crate) mod analysis;
#[cfg(feature = "cli")]
pub(crate) mod batch;
#[cfg(feature = "service")]
pub(crate) mod catalog;
pub(crate) mod export;
pub(crate) mod game;
pub(crate) mod genus;
mod guess;
pub(crate) mod period;
pub(crate) mod position;
pub(crate) mod proof;
pub(crate) mod question;
pub(crate) mod quotient;
pub(crate) mod region;
pub(crate) mod report;
pub(crate) mod run;
mod setting;
pub(crate) mod statement;
pub(crate) mod tabulate;
pub(crate) mod values;
pub(crate) mod verdict;
