//! The numbers on one line: as a free list, or as a row of the table that a header has shown.

use dashu_int::UBig;

use super::header::{self, SEPARATORS};
use super::numbers::{Numbers, refuse_spaced_thousands};
use super::scan::{self, Commas};
use super::table::Table;
use crate::error::Result;
use crate::host::encoding::decode;
use crate::number::list;
use crate::text::Message;
use crate::text::command::sheets;
use crate::text::typed::{plain, quoted};

#[derive(Default)]
pub(super) struct LineReader {
    /// Lines with no number, before the first that has one.
    pub(super) headers: usize,
    pub(super) past_headers: bool,
    /// The last of them, which may come again where files were joined.
    header: String,
    /// The start of a header that breaks off inside quotes.
    broken_header: Option<String>,
    table: Option<Table>,
    commas: Commas,
    noted_mixed_separators: bool,
    /// What the user has yet to be told about the last line.
    pub(super) notes: Vec<Message>,
}

impl LineReader {
    /// Reads a line of plain words from `at`, and returns the index of its line end.
    /// Anything doubtful is left to [`Self::read`].
    #[inline(always)]
    pub(super) fn scan(&mut self, block: &[u8], at: usize, words: &mut Vec<u64>) -> Option<usize> {
        match &self.table {
            Some(table) if self.past_headers => table.scan(block, at, words),
            Some(_) => None,
            None => {
                let end = scan::list(block, at, self.commas, words)?;
                self.past_headers |= !words.is_empty();
                Some(end)
            }
        }
    }

    /// Reads any line.
    pub(super) fn read(&mut self, line: &[u8], numbers: &mut Numbers) -> Result<()> {
        let line = decode(line)?;
        let line = plain(&line);
        let line = line.trim_matches(' ');
        let names = header::without_comment(line);
        let is_repeated = !names.is_empty() && names == self.header;
        if is_repeated || line.starts_with("```") || !self.past_headers && self.read_header(names)? {
            return Ok(());
        }
        let text = without_comment(line).trim_end_matches(' ');
        if is_blank(text) {
            return Ok(());
        }
        if !self.past_headers {
            self.begin_rows(text)?;
        }
        let mut read = Vec::new();
        match &mut self.table {
            Some(table) => self.notes.extend(table.read(text, &mut read)?),
            None => self.read_list(text, &mut read)?,
        }
        for number in read {
            numbers.push(number);
        }
        Ok(())
    }

    /// Takes the line as the header, if it has no number.
    fn read_header(&mut self, line: &str) -> Result<bool> {
        let is_comment = line.starts_with('#') && (self.table.is_some() || !line.contains(SEPARATORS));
        if is_blank(line) || is_comment {
            return Ok(false);
        }
        // A name in quotes may run over several lines.
        let has_open_quote = line.matches('"').count() % 2 == 1;
        if has_open_quote
            && let Some(start) = self.broken_header.take()
            && self.read_header(&format!("{start} {line}"))?
        {
            return Ok(true);
        }
        match header::separator(line) {
            Some(separator) => {
                let Some(table) = Table::under(line, separator)? else { return Ok(false) };
                if self.table.as_ref().is_some_and(|above| above.outranks(&table)) {
                    return Ok(true);
                }
                self.table = Some(table);
            }
            None if is_title(line) => self.table = None,
            None => return Ok(false),
        }
        if has_open_quote {
            self.broken_header = Some(line.to_owned());
        }
        self.headers += 1;
        line.clone_into(&mut self.header);
        Ok(true)
    }

    fn begin_rows(&mut self, first_row: &str) -> Result<()> {
        self.past_headers = true;
        let Some(table) = &mut self.table else { return Ok(()) };
        // `#,a,b` is a comment after all, unless the rows agree with it.
        if self.header.starts_with('#') && !table.fits(first_row)? {
            self.table = None;
        } else {
            self.notes.extend(table.note());
        }
        Ok(())
    }

    fn read_list(&mut self, text: &str, numbers: &mut Vec<UBig>) -> Result<()> {
        if text.contains(SEPARATORS) {
            for cell in text.split(SEPARATORS) {
                refuse_spaced_thousands(cell.trim())?;
            }
        }
        let note = list::read_list(text, numbers)?;
        if note.is_some() && self.commas == Commas::MayMarkThousands {
            self.commas = Commas::Separate;
            self.notes.extend(note);
        } else if !self.noted_mixed_separators
            && let Some(cell) = maybe_decimal(text)
        {
            self.noted_mixed_separators = true;
            self.notes.push(sheets::comma_separates(quoted(cell)));
        }
        Ok(())
    }
}

fn is_blank(text: &str) -> bool {
    text.trim_matches([',', ';', '"', ' ', '\t']).is_empty()
}

/// Whether a line without separators is a title, or one name in quotes.
fn is_title(line: &str) -> bool {
    let is_one_cell = line.starts_with('"') && line.matches('"').count() <= 2;
    if is_one_cell { !header::starts_as_number(line) } else { !line.split(' ').any(header::starts_as_number) }
}

/// A cell such as `1,5` between semicolons or tabs.
fn maybe_decimal(text: &str) -> Option<&str> {
    if !text.trim_matches([';', '\t']).contains([';', '\t']) {
        return None;
    }
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let mut cells = text.split([';', '\t']).map(str::trim);
    cells.find(|cell| cell.split_once(',').is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction)))
}

/// A spreadsheet's `#N/A`, `#DIV/0!` or `####` is a bad cell, not a comment.
fn without_comment(text: &str) -> &str {
    const ERRORS: [&str; 9] = ["N/A", "DIV/0", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!", "SPILL!", "CALC!"];
    let Some((before, after)) = text.split_once('#') else { return text };
    let is_cell = before.ends_with(SEPARATORS) || after.trim_start_matches('#').starts_with(SEPARATORS);
    let is_overflow = is_cell && after.starts_with("##") && !after.contains(char::is_alphabetic);
    if is_overflow || ERRORS.iter().any(|error| after.starts_with(error)) { text } else { before }
}
