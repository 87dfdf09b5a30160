//! The computer that the command and the Python package run on: its files, its memory and its locale.

pub(crate) mod encoding;
pub(crate) mod file;
pub(crate) mod machine;
pub(crate) mod stored;
pub(crate) mod units;
mod z3;
