//! The installed command, as scripts and people use it.
#![cfg(feature = "cli")]

mod batch;
mod browser;
mod cases;
mod certificates;
mod checkpoints;
mod errors;
mod files;
mod formats;
mod laws;
mod limits;
mod periods;
mod play;
mod run;
mod scripts;
mod serve;
#[path = "../skip/mod.rs"]
mod skip;
mod spreadsheets;
mod undecided;
mod written;
