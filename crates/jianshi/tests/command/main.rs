//! The installed command, as scripts and people use it.
#![cfg(feature = "cli")]

mod batch;
mod binding;
mod browser;
mod cases;
mod certificates;
mod checkpoints;
mod errors;
mod exports;
mod files;
mod formats;
mod guesses;
mod laws;
mod limits;
mod periods;
mod play;
#[path = "../programs/mod.rs"]
mod programs;
mod recurrences;
mod run;
mod scripts;
mod serve;
#[path = "../skip/mod.rs"]
mod skip;
mod spreadsheets;
mod undecided;
mod values;
mod written;
