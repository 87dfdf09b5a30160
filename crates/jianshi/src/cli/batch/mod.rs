//! `jianshi batch`: many positions, in the layouts that online judges use.

mod header;
mod line;
mod numbers;
mod printer;
mod scan;
mod shaped;
mod table;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use clap::ArgMatches;

use super::source::{BLOCK, Source};
use super::{Done, Failure, Session, arguments};
use crate::budget::{Budget, refused};
use crate::error::Result;
use crate::export::{Format, Grouping, Print};
use crate::host::{file, stored};
use crate::number::brief;
use crate::query::batch::{Batch, Shape};
use crate::text::{self, command};
use line::LineReader;
use numbers::Numbers;
use printer::Printer;

/// The buffer of a line grows by doubling.
const BUFFER_GROWTH: u128 = 2;
/// The full reader holds a line several times over: decoded, in plain characters, and cut into cells.
const TEXT_GROWTH: u64 = 8;
/// And for each number or cell, its entries in the header, the row and the numbers, which grow by doubling.
const ITEM_BYTES: u64 = 96;
/// The clock is read after so many counted positions, since one line may hold millions.
const BETWEEN_CHECKS: u64 = 1 << 12;

/// How numbers group into positions, and where they end.
struct Layout {
    /// The count of positions is still to come.
    awaits_cases: bool,
    cases: Option<u64>,
    /// That count as messages give it, since it may exceed a word.
    promised: String,
    counted: bool,
    until_zero: bool,
    answered: u64,
    finished: bool,
}

impl Layout {
    /// Reads the count of positions if it is awaited, and returns how many numbers that took.
    #[inline(always)]
    fn take_cases(&mut self, numbers: &Numbers) -> usize {
        let Some(&cases) = numbers.words.first().filter(|_| self.awaits_cases) else { return 0 };
        self.awaits_cases = false;
        self.cases = Some(cases);
        self.finished = cases == 0;
        self.promised = brief(&numbers.get(0));
        1
    }
}

struct Run<'a> {
    layout: Layout,
    /// How to cut positions that are more than a run of numbers.
    shape: Option<Shape>,
    reader: LineReader,
    numbers: Numbers,
    printer: Printer<'a>,
    budget: &'a Budget,
    line: u64,
    /// The last line ended with a carriage return, so a line feed may still belong to it.
    after_return: bool,
}

/// The input, and its length if it is a file.
fn open(matches: &ArgMatches) -> Result<(Box<dyn Read>, Option<u64>)> {
    let Some(path) = matches.get_one::<PathBuf>("FILE").filter(|path| path.as_os_str() != "-") else {
        return Ok((Box::new(io::stdin()), None));
    };
    let unreadable = |error: io::Error| command::cannot_read(file::shown(path), error);
    let file = File::open(path).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    if metadata.is_dir() {
        return Err(unreadable(io::ErrorKind::IsADirectory.into()).into());
    }
    Ok((Box::new(file), Some(metadata.len()).filter(|&length| length > 0)))
}

/// What the flags say of the input and the output.
pub(super) fn format(matches: &ArgMatches) -> Result<Format> {
    Ok(Format {
        has_cases: matches.get_flag("cases"),
        grouping: Grouping::of_flags(matches.get_flag("counted"), matches.get_flag("parts")),
        until_zero: matches.get_flag("until-zero"),
        words: arguments::parsed(matches, "words", Format::read_words)?,
        print: arguments::text(matches, "print").and_then(Print::named).unwrap_or_default(),
    })
}

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let mut batch = Batch::new(
        stored::template(arguments::text(matches, "GAME").unwrap_or_default())?,
        arguments::convention(matches),
    )?;
    if matches.get_flag("conjecture") {
        batch.allow_conjectures()?;
    }
    let format = format(matches)?;
    let mut run = Run {
        layout: Layout {
            awaits_cases: format.has_cases,
            cases: None,
            promised: String::new(),
            counted: format.grouping != Grouping::Line,
            until_zero: format.until_zero,
            answered: 0,
            finished: false,
        },
        shape: batch.shape(format.grouping),
        reader: LineReader::default(),
        numbers: Numbers::default(),
        printer: Printer::new(batch, &format, budget, session.json),
        budget,
        line: 1,
        after_return: false,
    };
    let (reader, length) = open(matches)?;
    match run.read_all(&mut Source::new(reader, BUFFER_GROWTH), length, session) {
        Err(Failure::Unanswered(error)) => Err(error.within(|fault| command::at_line(run.line, fault)).into()),
        done => done.and_then(|()| run.check_complete()),
    }
}

/// No line has more numbers than it has runs of digits.
fn digit_runs(text: &[u8]) -> usize {
    let ends = text.windows(2).filter(|pair| pair[0].is_ascii_digit() & !pair[1].is_ascii_digit());
    ends.count() + 1
}

fn may_hold_huge_number(line: &[u8]) -> bool {
    /// A number of fewer digits takes no time worth counting.
    const LONG: usize = 10_000;
    line.len() > LONG || line.iter().any(|byte| matches!(byte, b'^' | b'*' | b'e' | b'E' | 0x80..))
}

impl Run<'_> {
    fn read_all(&mut self, source: &mut Source, length: Option<u64>, session: &mut Session) -> Done {
        while !self.layout.finished {
            // Whoever is at the other end may be waiting for these answers before asking more.
            session.out.flush()?;
            length.map_or(Ok(()), |length| self.budget.advance(source.bytes_read, length))?;
            let block = source.next_block(&self.budget.less(self.numbers.bytes()))?;
            if block.is_empty() {
                break;
            }
            self.printer.input_bytes = block.len() as u64;
            let has_long_line = block.len() > 2 * BLOCK;
            if has_long_line {
                self.make_room(block)?;
            } else if !self.numbers.words.is_empty() {
                // A position that runs over many lines grows here, where the system's refusal can be reported.
                self.numbers
                    .words
                    .try_reserve(block.len() / 2)
                    .map_err(|_| refused(2 * u128::from(self.numbers.bytes())))?;
            }
            let rest = &block[self.read_block(block, session)?..];
            if !self.layout.until_zero
                && (rest.iter().any(u8::is_ascii_digit) || self.layout.finished && !self.numbers.words.is_empty())
            {
                session.out.flush()?;
                session.note(match self.layout.answered {
                    1 => command::more_than_one_case(),
                    cases => command::more_than_cases(cases),
                });
            }
            if has_long_line {
                self.numbers.shrink();
            }
        }
        Ok(())
    }

    /// Fails unless `bytes` fit beside the input and the numbers that wait.
    fn reserve(&self, bytes: u64) -> Result<()> {
        self.budget.reserve((self.printer.input_bytes + self.numbers.bytes() + bytes).into(), text::limits::the_line)
    }

    /// Makes room for every word of a block, so that the scan allocates nothing.
    fn make_room(&mut self, block: &[u8]) -> Result<()> {
        let count = digit_runs(block);
        let bytes = (count * size_of::<u64>()) as u64;
        self.reserve(bytes)?;
        self.numbers.words.try_reserve_exact(count).map_err(|_| refused(bytes.into()))
    }

    /// Reads a line that the scan declined.
    #[inline(never)]
    fn read_line(&mut self, line: &[u8], session: &mut Session) -> Done {
        // A byte beyond ASCII may belong to a full-width separator.
        let separators = line.iter().filter(|&&byte| matches!(byte, b',' | b';' | b'\t' | 0x80..)).count();
        let items = digit_runs(line).max(separators);
        self.reserve(TEXT_GROWTH * line.len() as u64 + ITEM_BYTES * items as u64)?;
        if self.budget.time_limit().is_some() && may_hold_huge_number(line) {
            // The time limit may end the process inside this line, and the answers before it must stand.
            session.out.flush()?;
        }
        self.reader.read(line, &mut self.numbers)?;
        for note in self.reader.notes.drain(..) {
            session.note(command::at_line(self.line, note));
        }
        Ok(self.budget.check()?)
    }

    /// Answers the lines of a block, and returns how many bytes were needed.
    #[inline(never)]
    fn read_block(&mut self, block: &[u8], session: &mut Session) -> std::result::Result<usize, Failure> {
        let mut at = 0;
        while at < block.len() && !self.layout.finished {
            if std::mem::take(&mut self.after_return) && block[at] == b'\n' {
                at += 1;
                continue;
            }
            let held = self.numbers.words.len();
            let end = match self.reader.scan(block, at, &mut self.numbers.words) {
                Some(end) => end,
                None => {
                    self.numbers.words.truncate(held);
                    let end = at + memchr::memchr2(b'\n', b'\r', &block[at..]).unwrap_or_default();
                    self.read_line(&block[at..end], session)?;
                    end
                }
            };
            if self.shape.is_some() {
                self.answer_shaped(&block[at..end], session)?;
            } else {
                self.answer_complete(session)?;
            }
            (at, self.after_return, self.line) = (end + 1, block[end] == b'\r', self.line + 1);
        }
        Ok(at)
    }

    /// Answers every position that the numbers read so far complete.
    #[inline(always)]
    fn answer_complete(&mut self, session: &mut Session) -> Done {
        let mut at = self.layout.take_cases(&self.numbers);
        let (layout, words, holes) = (&mut self.layout, &self.numbers.words, self.printer.batch.holes());
        while at < words.len() && !layout.finished {
            let mut position = at..words.len();
            if layout.counted {
                if layout.answered.is_multiple_of(BETWEEN_CHECKS) {
                    self.budget.check()?;
                }
                let length = usize::try_from(words[at]).unwrap_or(usize::MAX).saturating_add(holes);
                if layout.until_zero && words[at] == 0 {
                    position = at..at;
                } else if length < words.len() - at {
                    position = at + 1..at + 1 + length;
                } else {
                    // The list may double on the next line.
                    self.budget.reserve(2 * u128::from(self.numbers.bytes()), text::limits::the_position)?;
                    break;
                }
            }
            // A line of zeros may be shorter than a position, as a lone 0 is.
            let heaps = position.start..if position.len() > holes { position.end - holes } else { position.end };
            if layout.until_zero && words[heaps].iter().all(|&word| word == 0) {
                layout.finished = true;
                break;
            }
            at = position.end;
            self.printer.answer(&self.numbers, position, session)?;
            layout.answered += 1;
            layout.finished = Some(layout.answered) == layout.cases;
        }
        self.numbers.consume(at);
        Ok(())
    }

    fn check_complete(&self) -> Done {
        let (layout, last_line) = (&self.layout, self.line.saturating_sub(1).max(1));
        let fault = match (self.numbers.words.split_first(), layout.cases) {
            _ if layout.finished => return Ok(()),
            (Some(_), _) if self.shape.is_some() => text::scripts::position_cut_short(),
            (Some((_, rest)), _) => command::position_cut_short(brief(&self.numbers.get(0)), rest.len()),
            (None, Some(1)) => command::too_few_for_one_case(),
            (None, Some(_)) => command::too_few_cases(&layout.promised, layout.answered),
            (None, None) if self.reader.headers > 1 && !self.reader.past_headers => command::no_numbers(),
            (None, None) if layout.awaits_cases => command::no_case_count(),
            (None, None) => return Ok(()),
        };
        Err(command::at_line(last_line, fault).into())
    }
}
