//! The library against the plain definitions of its games.

mod built_in;
mod classics;
mod language;
mod mistakes;
mod numerals;
mod oracle;
mod periods;
mod random_rules;
mod tables;
mod written;
