//! `jianshi batch`: many positions, in the layouts that online judges use.

mod line;
mod printer;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use clap::ArgMatches;

use super::source::{Source, is_line_end};
use super::{Done, Failure, Session, arguments, game, limits};
use crate::budget::Budget;
use crate::error::Result;
use crate::query::batch::Batch;
use crate::text::typed::quoted;
use crate::text::{self, command};
use line::{LineReader, Numbers};
use printer::Printer;

/// How numbers group into positions, and where they end.
struct Layout {
    /// The count of positions is still to come.
    awaits_cases: bool,
    cases: Option<u64>,
    counted: bool,
    until_zero: bool,
    answered: u64,
    finished: bool,
}

struct Run<'a> {
    layout: Layout,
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
    let unreadable = |error: io::Error| command::cannot_read(super::file::shown(path), error);
    let file = File::open(path).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    if metadata.is_dir() {
        return Err(unreadable(io::ErrorKind::IsADirectory.into()).into());
    }
    Ok((Box::new(file), Some(metadata.len()).filter(|&length| length > 0)))
}

pub(super) fn run(matches: &ArgMatches, session: &mut Session) -> Done {
    let budget = limits::budget(matches, None, session)?;
    let batch =
        Batch::new(game::template(arguments::text(matches, "GAME").unwrap_or_default())?, matches.get_flag("misere"))?;
    let [awaits_cases, counted, until_zero] = ["cases", "counted", "until-zero"].map(|flag| matches.get_flag(flag));
    let mut run = Run {
        layout: Layout { awaits_cases, cases: None, counted, until_zero, answered: 0, finished: false },
        reader: LineReader::default(),
        numbers: Numbers::default(),
        printer: Printer::new(batch, matches, &budget, session.json)?,
        budget: &budget,
        line: 1,
        after_return: false,
    };
    let (reader, length) = open(matches)?;
    match run.read_all(&mut Source::new(reader), length, session) {
        Err(Failure::Unanswered(error)) => Err(error.within(|fault| command::at_line(run.line, fault)).into()),
        done => done.and_then(|()| run.check_complete()),
    }
}

impl Run<'_> {
    fn read_all(&mut self, source: &mut Source, length: Option<u64>, session: &mut Session) -> Done {
        while !self.layout.finished {
            // Whoever is at the other end may be waiting for these answers before asking more.
            session.out.flush()?;
            length.map_or(Ok(()), |length| self.budget.advance(source.bytes_read, length))?;
            let block = source.next_block(self.budget)?;
            if block.is_empty() {
                break;
            }
            let rest = &block[self.read_block(block, session)?..];
            if !self.layout.until_zero
                && (rest.iter().any(u8::is_ascii_digit) || self.layout.finished && !self.numbers.words.is_empty())
            {
                session.out.flush()?;
                session.note(command::more_than_cases(self.layout.answered));
            }
        }
        Ok(())
    }

    /// Answers the lines of a block, and returns how many bytes were needed.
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
                    let end = at + block[at..].iter().take_while(|&&byte| !is_line_end(byte)).count();
                    self.reader
                        .read(&block[at..end], &mut self.numbers)?
                        .into_iter()
                        .for_each(|note| session.note(note));
                    self.budget.check()?;
                    end
                }
            };
            self.answer_complete(session)?;
            (at, self.after_return, self.line) = (end + 1, block[end] == b'\r', self.line + 1);
        }
        Ok(at)
    }

    /// Answers every position that the numbers read so far complete.
    #[inline]
    fn answer_complete(&mut self, session: &mut Session) -> Done {
        let (layout, words, holes) = (&mut self.layout, &self.numbers.words, self.printer.batch.holes());
        let mut at = 0;
        if layout.awaits_cases && !words.is_empty() {
            (layout.awaits_cases, layout.cases, layout.finished, at) = (false, Some(words[0]), words[0] == 0, 1);
        }
        while at < words.len() && !layout.finished {
            let mut position = at..words.len();
            if layout.counted {
                let length = usize::try_from(words[at]).unwrap_or(usize::MAX).saturating_add(holes);
                if layout.until_zero && words[at] == 0 {
                    position = at..at;
                } else if length < words.len() - at {
                    position = at + 1..at + 1 + length;
                } else {
                    self.budget.reserve(16 * words.len() as u128, text::limits::the_position)?;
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
            (Some((count, rest)), _) => command::position_cut_short(quoted(&count.to_string()), rest.len()),
            (None, Some(cases)) => command::too_few_cases(cases, layout.answered),
            (None, None) if self.reader.headers > 1 && !self.reader.past_headers => command::no_numbers(),
            (None, None) if layout.awaits_cases => command::no_case_count(),
            (None, None) => return Ok(()),
        };
        Err(command::at_line(last_line, fault).into())
    }
}
