//! The library against the plain definitions of its games.

mod api;
mod built_in;
mod certificates;
mod classics;
mod language;
mod laws;
mod mistakes;
mod numerals;
mod oracle;
mod periods;
mod random_rules;
mod scripts;
mod simple_games;
mod tables;
mod wordings;
mod written;
