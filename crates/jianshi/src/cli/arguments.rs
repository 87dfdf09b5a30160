//! Reading the values of the flags that were given.

use clap::ArgMatches;
use dashu_int::UBig;

use crate::error::Result;
use crate::model::Convention;
use crate::number::{list, saturated};
use crate::text::command;

pub(super) fn text<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a str> {
    matches.get_one::<String>(name).map(String::as_str)
}

pub(super) fn texts<'a>(matches: &'a ArgMatches, name: &str) -> impl Iterator<Item = &'a str> {
    matches.get_many::<String>(name).into_iter().flatten().map(String::as_str)
}

/// Reads a flag's value, naming the flag if that fails.
pub(super) fn parsed<T>(matches: &ArgMatches, flag: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    text(matches, flag).map(parse).transpose().map_err(|error| error.within(|fault| command::in_flag(flag, fault)))
}

pub(super) fn number(matches: &ArgMatches, flag: &str) -> Result<Option<UBig>> {
    parsed(matches, flag, list::read_one)
}

/// A count of things, for which the largest word is as good as any larger number.
pub(super) fn amount(matches: &ArgMatches, flag: &str) -> Result<Option<u64>> {
    Ok(number(matches, flag)?.as_ref().map(saturated))
}

pub(super) fn heaps(matches: &ArgMatches) -> Result<Option<usize>> {
    Ok(amount(matches, "heaps")?.map(|heaps| usize::try_from(heaps).unwrap_or(usize::MAX)))
}

pub(super) fn free(matches: &ArgMatches) -> Vec<String> {
    texts(matches, "free").map(|name| name.trim().to_owned()).collect()
}

pub(super) fn convention(matches: &ArgMatches) -> Convention {
    if matches.get_flag("misere") { Convention::Misere } else { Convention::Normal }
}

/// The value of `--format`, which `--json` also sets.
pub(super) fn format(matches: &ArgMatches, wants_json: bool) -> Result<&str> {
    match text(matches, "format") {
        Some(format) if wants_json && format != "json" => {
            Err(command::conflict("--json", format!("--format {format}")).into())
        }
        format => Ok(format.unwrap_or(if wants_json { "json" } else { "text" })),
    }
}
