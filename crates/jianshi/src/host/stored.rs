//! Games and certificates that are kept in files.

use std::path::Path;

use super::file;
use crate::Certificate;
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::query::game::{MAX_SOURCE_BYTES, Template, is_rules};
use crate::text::{certificates, input, rules};

/// Splits `take.game:m=5` into the path and the arguments.
fn as_file(text: &str) -> Option<(&str, &str)> {
    let end = text.to_ascii_lowercase().rfind(".game")? + ".game".len();
    let (path, rest) = text.split_at(end);
    let arguments = if rest.is_empty() { rest } else { rest.strip_prefix([':', '：'])? };
    (!is_rules(text) || Path::new(path).is_file()).then_some((path, arguments))
}

/// The file of rules that `text` names, if it names one.
pub(crate) fn path(text: &str) -> Option<&Path> {
    as_file(text).map(|(path, _)| Path::new(path))
}

/// The rules in the file that `text` names, if it names one, and the arguments after its name.
pub(crate) fn read(text: &str) -> Result<Option<(String, &str)>> {
    // UTF-16 may take two bytes for each byte of the text.
    let rules =
        |path: &str| file::read_text(path.as_ref(), 2 * MAX_SOURCE_BYTES as u64 + 3, || rules::too_long().into());
    as_file(text).map(|(path, arguments)| Ok((rules(path)?, arguments))).transpose()
}

/// Compiles rules, and names their file in any error.
pub(crate) fn compile(name: &str, source: &str, arguments: &str) -> Result<Template> {
    Template::from_rules(name, source, arguments).map_err(|error| match as_file(name) {
        Some((path, _)) => error.within(|fault| input::in_text(file::shown(path.as_ref()), fault)),
        None => error,
    })
}

pub(crate) fn template(text: &str) -> Result<Template> {
    read(text)?.map_or_else(|| Template::parse(text), |(source, arguments)| compile(text, &source, arguments))
}

/// Reads a certificate's file, however it was saved.
pub fn read_certificate(path: &Path, budget: &Budget) -> Result<Certificate> {
    /// A transition of ten bytes takes a hundred once it is parsed, and the checker copies it several times.
    const TEXT_GROWTH: u64 = 40;
    let too_long = || Error::undecided(certificates::too_long(), Remedy::MoreMemory);
    let text = file::read_text(path, budget.bytes() / TEXT_GROWTH, too_long)?;
    text.parse().map_err(|error: Error| error.within(|fault| input::in_text(file::shown(path), fault)))
}
