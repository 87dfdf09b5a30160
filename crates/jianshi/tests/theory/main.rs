//! The library against the plain definitions of its games.

mod api;
mod built_in;
mod certificates;
mod classics;
mod hexadecimal;
mod language;
mod laws;
mod misere;
mod mistakes;
mod numerals;
mod oracle;
mod periods;
#[path = "../programs/mod.rs"]
mod programs;
mod random_codes;
mod random_rules;
mod scripts;
mod simple_games;
#[path = "../skip/mod.rs"]
mod skip;
mod tables;
mod wordings;
mod written;
