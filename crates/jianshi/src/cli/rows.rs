//! Writes a table's rows as they come, in any of five formats.

use std::io::Write;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use dashu_int::UBig;

use super::{Done, Failure, Session, arguments};
use crate::budget::Budget;
use crate::error::Result;
use crate::number::{push_decimal, word};
use crate::numeral::Numeral;
use crate::text::grid::push_right;
use crate::text::{joined, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Csv,
    Json,
    Markdown,
    Latex,
}

impl Format {
    pub(super) fn of(matches: &ArgMatches, session: &Session) -> Result<Self> {
        Ok(match arguments::format(matches, session.json)? {
            "json" => Self::Json,
            "csv" => Self::Csv,
            "markdown" => Self::Markdown,
            "latex" => Self::Latex,
            _ => Self::Text,
        })
    }
}

/// A text table holds its first rows back, for so many bytes or so long, to fit its columns to them.
const HELD_BYTES: usize = 1 << 18;
const HELD_TIME: Duration = Duration::from_millis(300);

/// A page of LaTeX holds about so many rows. A longer table must be one that can break across pages.
const LATEX_PAGE: u64 = 40;

pub(super) struct Rows<'a> {
    format: Format,
    names: Vec<String>,
    numeral: Option<Numeral>,
    budget: &'a Budget,
    session: &'a mut Session,
    numbered: bool,
    count: u64,
    started: bool,
    /// The rows outnumber those that were held back.
    is_long: bool,
    flushed: Instant,
    /// The row in hand: its number, its decimals, then its numerals.
    cells: Vec<String>,
    line: String,
    widths: Vec<usize>,
    /// The widths that the last rows will need, where that is known.
    final_widths: Vec<usize>,
    /// Rows that wait for the header, with tabs between cells; or JSON's numerals, which follow its positions.
    held: String,
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        format: Format,
        names: Vec<String>,
        numeral: Option<Numeral>,
        budget: &'a Budget,
        session: &'a mut Session,
    ) -> Self {
        let columns = 1 + names.len() * if numeral.is_some() { 2 } else { 1 };
        Self {
            format,
            names,
            numeral,
            budget,
            session,
            numbered: !matches!(format, Format::Csv | Format::Json),
            count: 0,
            started: false,
            is_long: false,
            flushed: Instant::now(),
            cells: vec![String::new(); columns],
            line: String::new(),
            widths: vec![1; columns],
            final_widths: vec![1; columns],
            held: String::new(),
        }
    }

    pub(super) fn unnumbered(mut self) -> Self {
        self.numbered = false;
        self
    }

    /// Says how large the numbers and the row numbers will get, so that a long table stays aligned.
    pub(super) fn expect(&mut self, max: Option<&UBig>, rows: Option<u64>) {
        self.final_widths[0] = rows.map_or(7, |rows| rows.saturating_sub(1).to_string().len());
        let Some(max) = max.filter(|max| word(max).is_some() && self.format == Format::Text) else { return };
        let small = self.budget.clone().memory(1 << 16);
        let digits = self.numeral.as_ref().and_then(|system| system.digits(max, &small).ok());
        let (decimals, numerals) = self.final_widths[1..].split_at_mut(self.names.len());
        decimals.fill(max.to_string().len());
        numerals.fill(digits.map_or(1, |digits| digits.to_string().len()));
    }

    pub(super) fn push(&mut self, row: &[UBig]) -> Done {
        self.cells.iter_mut().for_each(String::clear);
        self.cells[0].push_str(itoa::Buffer::new().format(self.count));
        for (index, number) in row.iter().enumerate() {
            push_decimal(&mut self.cells[1 + index], number);
            if let Some(system) = &self.numeral {
                self.cells[1 + row.len() + index] = system.digits(number, self.budget)?.to_string();
            }
        }
        // Reading the clock costs as much as a row, so a fast table reads it seldom.
        let waited = (self.count < 4096 || self.count.is_multiple_of(64)) && self.flushed.elapsed() >= HELD_TIME;
        if self.format == Format::Text {
            self.widths.iter_mut().zip(&self.cells).for_each(|(width, cell)| *width = cell.len().max(*width));
        }
        if self.format == Format::Latex && self.count < LATEX_PAGE {
            self.hold_row();
            self.budget.reserve(2 * self.held.len() as u128, limits::the_rows)?;
        } else if self.format == Format::Text && !self.started {
            self.hold_row();
            if waited || self.held.len() > HELD_BYTES {
                self.widths.iter_mut().zip(&self.final_widths).for_each(|(width, last)| *width = *last.max(width));
                self.start()?;
            }
        } else {
            self.is_long = true;
            self.start()?;
            self.write_cells()?;
        }
        self.count += 1;
        if waited {
            self.flushed = Instant::now();
            self.session.out.flush()?;
        }
        Ok(())
    }

    fn hold_row(&mut self) {
        self.held.extend([self.cells.join("\t"), "\n".to_owned()]);
    }

    fn latex_environment(&self) -> &'static str {
        if self.is_long { "longtable" } else { "tabular" }
    }

    /// Writes the header, and the rows that were held back for it.
    fn start(&mut self) -> Done {
        if std::mem::replace(&mut self.started, true) {
            return Ok(());
        }
        if self.format == Format::Json {
            return Ok(write!(self.session.out, "{{\"names\":{},\"positions\":[", serde_json::json!(self.names))?);
        }
        let system = self.numeral.as_ref().map(Numeral::to_string);
        let written = system.iter().flat_map(|system| self.names.iter().map(move |name| (name, system)));
        let written = written.map(|(name, system)| match self.format {
            Format::Text => name.clone(),
            Format::Csv => format!("{name}_{}", system.split(':').next().unwrap_or_default()),
            _ => format!("{name} ({system})"),
        });
        let mut header: Vec<String> =
            ["#".to_owned()].into_iter().chain(self.names.iter().cloned()).chain(written).collect();
        let columns = header.len() - usize::from(!self.numbered);
        if self.format == Format::Latex {
            header = header.iter().map(|name| name.replace('#', "\\#").replace('_', "\\_")).collect();
            let environment = self.latex_environment();
            let reminder = if self.is_long { " % \\usepackage{longtable}" } else { "" };
            writeln!(self.session.out, "\\begin{{{environment}}}{{{}}}{reminder}", "r".repeat(columns))?;
        }
        // Numbers that are compared digit by digit get columns of one width.
        for group in self.widths[1..].chunks_mut(self.names.len()) {
            let widest = group.iter().copied().chain(self.names.iter().map(String::len)).max();
            group.fill(widest.unwrap_or(1));
        }
        let row = std::mem::replace(&mut self.cells, header);
        self.write_cells()?;
        match self.format {
            Format::Markdown => writeln!(self.session.out, "|{}", " ---: |".repeat(columns))?,
            Format::Latex if self.is_long => writeln!(self.session.out, "\\hline\n\\endhead")?,
            Format::Latex => writeln!(self.session.out, "\\hline")?,
            _ => {}
        }
        for line in std::mem::take(&mut self.held).lines() {
            self.cells = line.split('\t').map(str::to_owned).collect();
            self.write_cells()?;
        }
        self.cells = row;
        Ok(())
    }

    fn write_cells(&mut self) -> Done {
        let (line, first_numeral) = (&mut self.line, 1 + self.names.len());
        line.clear();
        let (open, between, close) = match self.format {
            Format::Text => ("", "  ", "\n"),
            Format::Csv => ("", ",", "\n"),
            Format::Json => (if self.count == 0 { "\n[\"" } else { ",\n[\"" }, "\",\"", "\"]"),
            Format::Markdown => ("| ", " | ", " |\n"),
            Format::Latex => ("", " & ", " \\\\\n"),
        };
        let mut cells = &self.cells[..];
        if self.format == Format::Json && self.numeral.is_some() {
            cells = &cells[..first_numeral];
            self.held.extend([open, &joined(&self.cells[first_numeral..], between), close]);
            self.budget.reserve(2 * self.held.len() as u128, limits::the_rows)?;
        }
        let first = usize::from(!self.numbered);
        for (index, cell) in cells.iter().enumerate().skip(first) {
            line.push_str(if index == first { open } else { between });
            if self.format == Format::Text {
                line.push_str(if index == first_numeral {
                    "|  "
                } else if index == 1 {
                    "  "
                } else {
                    ""
                });
                push_right(line, cell, self.widths[index]);
            } else {
                line.push_str(cell);
            }
        }
        line.push_str(close);
        Ok(self.session.out.write_all(line.as_bytes())?)
    }

    /// Closes the table. The rows before a `failure` still stand as a whole document.
    pub(super) fn finish(mut self, failure: Option<Failure>) -> Done {
        let failure = match failure {
            Some(failure) if self.count == 0 || matches!(failure, Failure::Output(_)) => return Err(failure),
            failure => failure,
        };
        self.start()?;
        let environment = self.latex_environment();
        let out = &mut self.session.out;
        if self.format == Format::Latex {
            writeln!(out, "\\end{{{environment}}}")?;
        } else if self.format == Format::Json {
            write!(out, "]")?;
            if let Some(system) = &self.numeral {
                write!(out, ",\"numeral\":\"{system}\",\"numerals\":[{}]", self.held)?;
            }
            self.session.json_is_open = failure.is_some();
            if failure.is_none() {
                writeln!(out, "}}")?;
            }
        }
        failure.map_or(Ok(()), Err)
    }
}
