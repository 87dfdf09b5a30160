//! Answers positions whose lists, parts or parameters have counts or brackets of their own.

use super::Run;
use crate::cli::{Done, Session};
use crate::error::Result;
use crate::host::encoding::decode;
use crate::text::typed::plain;
use crate::text::{limits, scripts};

impl Run<'_> {
    /// Reads a line with several lists again, since the first reading ignored their brackets.
    fn add_lengths(&mut self, line: &str) -> Result<()> {
        let Some(layout) = self.printer.batch.several_lists() else { return Ok(()) };
        if self.printer.batch.holes() > 0 {
            return Err(scripts::unclear_parameters().into());
        }
        self.numbers.consume(self.numbers.words.len());
        layout.read(line)?.into_iter().for_each(|number| self.numbers.push(number));
        Ok(())
    }

    /// As [`Self::answer_complete`], after this `line` has been read.
    #[inline(never)]
    pub(super) fn answer_shaped(&mut self, line: &[u8], session: &mut Session) -> Done {
        let cases = self.layout.take_cases(&self.numbers);
        self.numbers.consume(cases);
        let mut is_an_empty_list = false;
        if !self.layout.counted && self.printer.batch.takes_a_list() {
            let line = decode(line)?;
            let line = plain(&line);
            let line = line.split('#').next().unwrap_or_default();
            let has_no_numbers = self.numbers.words.is_empty();
            is_an_empty_list = has_no_numbers && line.contains(['[', '{']) && !line.contains(char::is_alphanumeric);
            let is_the_end = self.layout.until_zero && line.trim() == "0";
            if is_an_empty_list || !(has_no_numbers || is_the_end) {
                self.add_lengths(line)?;
            }
        }
        let (layout, words) = (&mut self.layout, &self.numbers.words);
        let mut at = 0;
        while let Some(shape) = &mut self.shape
            && (std::mem::take(&mut is_an_empty_list) || at < words.len())
            && !layout.finished
        {
            let ending = &words[at..if layout.counted { at + 1 } else { words.len() }];
            if layout.until_zero && !ending.is_empty() && ending.iter().all(|&word| word == 0) {
                layout.finished = true;
                break;
            }
            let Some(cut) = shape.cut(&words[at..])? else {
                // The list may double on the next line.
                self.budget.reserve(2 * u128::from(self.numbers.bytes()), limits::the_position)?;
                break;
            };
            self.printer.answer_cut(&self.numbers, at, &cut, session)?;
            at += cut.length;
            layout.answered += 1;
            layout.finished = Some(layout.answered) == layout.cases;
        }
        self.numbers.consume(at);
        Ok(())
    }
}
