//! The library against the plain definitions of its games.

mod classics;
mod mistakes;
mod numerals;
mod oracle;
mod tables;
