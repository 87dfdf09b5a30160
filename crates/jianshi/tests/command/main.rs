//! The installed command, as scripts and people use it.
#![cfg(feature = "cli")]

mod batch;
mod cases;
mod errors;
mod formats;
mod run;
mod written;
