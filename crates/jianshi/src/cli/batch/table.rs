//! The rows of a spreadsheet. Its header fixes the separator and the width, so each cell is one number or a fault.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};
use dashu_int::UBig;

use super::header::{self, SEPARATORS};
use super::numbers::refuse_spaced_thousands;
use super::scan;
use crate::error::{Error, Result};
use crate::number::list;
use crate::text::command::{self, sheets};
use crate::text::typed::quoted;
use crate::text::{Message, input, joined};

/// Room for so many cells spares most rows a second allocation.
const USUAL_CELLS: usize = 8;

/// Cuts one line at a time into cells, so that no read waits for the next line.
struct Splitter {
    separator: char,
    reader: Reader<Cursor<Vec<u8>>>,
}

impl Splitter {
    fn new(separator: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true);
        Self { separator, reader: builder.from_reader(Cursor::default()) }
    }

    fn split(&mut self, line: &str) -> Result<StringRecord> {
        // CSV allows no space before an opening quote, but people type one.
        let line = if line.contains(" \"") {
            line.replace(&format!("{} \"", self.separator), &format!("{}\"", self.separator))
        } else {
            line.to_owned()
        };
        let length = line.len();
        *self.reader.get_mut() = Cursor::new(line.into_bytes());
        let mut cells = StringRecord::with_capacity(length, USUAL_CELLS);
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).map_err(command::cannot_read_input)?;
        self.reader.read_record(&mut cells).map_err(command::cannot_read_input)?;
        cells.trim();
        Ok(cells)
    }
}

pub(super) struct Table {
    splitter: Splitter,
    header: String,
    names: StringRecord,
    /// For each column, whether it holds numbers of the position. The others have row numbers, or no name.
    kept: Vec<bool>,
    /// How many do.
    width: usize,
    /// Only the first cell has a name. A spreadsheet saves a title so, which tells the separator and nothing else.
    is_title: bool,
    /// Every column has a name, so a row with a word in every cell needs no closer look.
    is_regular: bool,
    noted_short_row: bool,
}

/// `3, 5` for `(3, 5)`.
fn without_brackets(row: &str) -> &str {
    for (open, close) in [('(', ')'), ('[', ']'), ('{', '}')] {
        if let Some(inner) = row.strip_prefix(open).and_then(|rest| rest.strip_suffix(close))
            && !inner.contains([open, close])
        {
            return inner;
        }
    }
    row
}

impl Table {
    /// The table under this line, unless one of its cells is a number.
    pub(super) fn under(line: &str, separator: char) -> Result<Option<Self>> {
        let mut splitter = Splitter::new(separator);
        let names = splitter.split(line)?;
        if names.iter().any(header::starts_as_number) {
            return Ok(None);
        }
        let is_board = names.iter().any(header::names_a_board_column);
        let numbers_rows = |name: &str| header::names_row_numbers(name) || header::names_a_board_row(name) && !is_board;
        let kept: Vec<bool> = names.iter().map(|name| !name.is_empty() && !numbers_rows(name)).collect();
        let is_title = names.iter().skip(1).all(str::is_empty);
        Ok(Some(Self {
            splitter,
            header: quoted(line),
            width: kept.iter().filter(|&&is_kept| is_kept).count(),
            is_title,
            is_regular: !names.iter().any(str::is_empty) && kept.contains(&true),
            names,
            kept,
            noted_short_row: false,
        }))
    }

    /// The columns of row numbers, and their names.
    fn skipped(&self) -> impl Iterator<Item = (usize, &str)> {
        let is_skipped = |&(column, name): &(usize, &str)| !self.is_title && !name.is_empty() && !self.kept[column];
        self.names.iter().enumerate().filter(is_skipped)
    }

    /// Says which columns are skipped, if any are.
    pub(super) fn note(&self) -> Option<Message> {
        let names = joined(self.skipped().map(|(_, name)| name), ", ");
        (!names.is_empty()).then(|| sheets::row_numbers_skipped(quoted(&names)))
    }

    /// Whether this stays the header although another follows. A row of units must not turn row numbers into heaps.
    pub(super) fn outranks(&self, below: &Self) -> bool {
        self.names.len() == below.names.len() && self.skipped().count() > below.skipped().count()
    }

    /// Whether the row has a cell for each of the header's.
    pub(super) fn fits(&mut self, row: &str) -> Result<bool> {
        Ok(self.splitter.split(row)?.len() == self.names.len())
    }

    #[inline]
    pub(super) fn scan(&self, block: &[u8], at: usize, words: &mut Vec<u64>) -> Option<usize> {
        if !self.is_regular {
            return None;
        }
        scan::row(block, at, self.splitter.separator as u8, &self.kept, words)
    }

    fn cells(&mut self, row: &str) -> Result<StringRecord> {
        let row = without_brackets(row);
        // No spreadsheet wrote a row without a separator, and with a word for each name it has only one reading.
        let is_separator = |mark: char| mark == self.splitter.separator || mark != '\t' && SEPARATORS.contains(&mark);
        if !row.contains(is_separator) && row.split_whitespace().count() == self.names.len() {
            refuse_spaced_thousands(row)?;
            return Ok(row.split_whitespace().collect());
        }
        self.splitter.split(row)
    }

    /// Appends the numbers of a row. Returns a note for the first row that is short.
    pub(super) fn read(&mut self, row: &str, numbers: &mut Vec<UBig>) -> Result<Option<Message>> {
        let cells = self.cells(row)?;
        if self.is_title {
            for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
                self.check_neighbour(&cells, column)?;
                self.read_cell(cell, row, numbers).map_err(|error| self.in_column(column, error))?;
            }
            return Ok(None);
        }
        self.check_names(&cells)?;
        for (column, _) in self.skipped() {
            let cell = cells.get(column).unwrap_or_default();
            if !cell.is_empty() && !cell.contains(char::is_numeric) {
                return Err(self.in_column(column, sheets::not_a_row_number(quoted(cell)).into()));
            }
        }
        let mut first_empty = None;
        let mut filled = 0;
        for column in (0..self.kept.len()).filter(|&column| self.kept[column]) {
            let cell = cells.get(column).unwrap_or_default();
            if cell.is_empty() {
                first_empty.get_or_insert(column);
                continue;
            }
            if let Some(empty) = first_empty {
                return Err(self.empty_cell(empty));
            }
            self.check_neighbour(&cells, column)?;
            self.read_cell(cell, row, numbers).map_err(|error| self.in_column(column, error))?;
            filled += 1;
        }
        match first_empty {
            None if filled == 0 => Err(sheets::only_row_numbers(&self.header).into()),
            Some(empty) if filled == 0 => Err(self.empty_cell(empty)),
            Some(_) if !self.noted_short_row => {
                self.noted_short_row = true;
                Ok(Some(sheets::short_row(filled, self.width)))
            }
            _ => Ok(None),
        }
    }

    fn in_column(&self, column: usize, error: Error) -> Error {
        error.within(|fault| sheets::in_column(column + 1, fault))
    }

    fn empty_cell(&self, column: usize) -> Error {
        if column == 0 {
            return sheets::first_cell_empty().into();
        }
        self.in_column(column, sheets::missing_number(quoted(&self.names[column])).into())
    }

    /// Refuses a cell that has no name above it.
    fn check_names(&self, cells: &StringRecord) -> std::result::Result<(), Message> {
        let is_stray = |&column: &usize| !cells[column].is_empty() && self.names.get(column).is_none_or(str::is_empty);
        let Some(stray) = (0..cells.len()).rfind(is_stray) else { return Ok(()) };
        Err(if stray == 0 {
            sheets::unnamed_first_column(&self.header)
        } else if stray < self.names.len() {
            sheets::unnamed_column(&self.header, stray + 1)
        } else {
            sheets::too_many_cells(stray + 1, self.names.len(), &self.header)
        })
    }

    /// Refuses what a list would refuse between this cell and those before it: a gap, or the halves of `1,000`.
    fn check_neighbour(&self, cells: &StringRecord, column: usize) -> Result<()> {
        if column == 0 {
            return Ok(());
        }
        let (before, cell) = (&cells[column - 1], &cells[column]);
        if self.is_title && before.is_empty() && cells.iter().take(column).any(|earlier| !earlier.is_empty()) {
            return Err(self.in_column(column - 1, input::empty_cell().into()));
        }
        if self.splitter.separator == ',' && cell.starts_with('0') && (self.is_title || self.kept[column - 1]) {
            let both = format!("{before},{cell}");
            if list::is_thousands(&both) {
                let apart = format!("{before},{}", cell.parse::<u16>().unwrap_or_default());
                return Err(input::one_number_or_several(&both, both.replace(',', ""), apart).into());
            }
        }
        Ok(())
    }

    fn read_cell(&self, cell: &str, row: &str, numbers: &mut Vec<UBig>) -> Result<()> {
        if let Ok(word) = cell.parse::<u64>() {
            numbers.push(word.into());
            return Ok(());
        }
        // A spreadsheet marks a number kept as text with a leading apostrophe.
        let cell = cell.trim_matches('\'');
        refuse_spaced_thousands(cell)?;
        if let Some((whole, fraction)) = cell.split_once(',')
            && cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b',' || byte == b'.')
        {
            numbers.push(self.read_with_comma(cell, whole, fraction, row)?);
        } else if self.is_title || self.width == 1 {
            // The only column for the heaps may list them all.
            list::read_list(cell, numbers)?;
        } else if cell.contains(SEPARATORS) || cell.contains(' ') && list::close_up(cell).contains(' ') {
            return Err(sheets::not_one_number(quoted(cell), &self.header).into());
        } else {
            numbers.push(list::read_one(cell)?);
        }
        Ok(())
    }

    /// Reads a cell of digits with a comma in it, which marks thousands or decimals.
    fn read_with_comma(&self, cell: &str, whole: &str, fraction: &str, row: &str) -> Result<UBig> {
        if list::is_thousands(cell) {
            let digits = cell.replace(',', "");
            // Decimals have one comma, and where commas mark them a spreadsheet puts no quotes around them.
            let is_quoted = self.splitter.separator == ',' || row.contains(&format!("\"{cell}\""));
            if is_quoted || fraction.contains(',') {
                return list::read_one(&digits);
            }
            return Err(sheets::comma_or_thousands(cell, digits).into());
        }
        // `3,0` and `3,00` are 3. Under a lone name they could also be two heaps.
        if self.width > 1 && matches!(fraction, "0" | "00") {
            return list::read_one(whole);
        }
        Err(sheets::decimal_comma(quoted(cell), &self.header).into())
    }
}
