//! Reads input in blocks of whole lines, never waiting for more than one line.

use std::io::{self, Read};

use encoding_rs::Decoder;

use crate::budget::{Budget, refused};
use crate::error::Result;
use crate::host::encoding::{refuse_binary, wide_encoding};
use crate::text::{command, limits};

pub(super) const BLOCK: usize = 1 << 17;

pub(super) struct Source {
    reader: Box<dyn Read>,
    /// `buffer[..filled]` is input, of which `buffer[..handed]` was the last block.
    buffer: Vec<u8>,
    filled: usize,
    handed: usize,
    /// The memory that each byte of a line will take once its reader has it.
    growth: u128,
    sniffed: bool,
    wide: Option<Decoder>,
    ended: bool,
    pub(super) bytes_read: u64,
}

pub(super) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

impl Source {
    pub(super) fn new(reader: Box<dyn Read>, growth: u128) -> Self {
        Self {
            reader,
            buffer: vec![0; 2 * BLOCK],
            filled: 0,
            handed: 0,
            growth,
            sniffed: false,
            wide: None,
            ended: false,
            bytes_read: 0,
        }
    }

    /// The next lines, each with its line end. Empty at the end of the input.
    pub(super) fn next_block(&mut self, budget: &Budget) -> Result<&[u8]> {
        self.buffer.copy_within(self.handed..self.filled, 0);
        self.filled -= std::mem::take(&mut self.handed);
        while !self.ended {
            let fresh = self.read_more(budget)?;
            match self.buffer[fresh..self.filled].iter().rposition(|&byte| is_line_end(byte)) {
                Some(end) => {
                    self.handed = fresh + end + 1;
                    break;
                }
                // An endless line of binary data must not fill the memory before it is noticed.
                None => refuse_binary(&self.buffer[fresh..self.filled])?,
            }
        }
        // The room that a long line left spare, now or earlier, is needed for its numbers.
        if self.buffer.capacity() > self.filled + 4 * BLOCK {
            self.buffer.truncate(self.filled + 2 * BLOCK);
            self.buffer.shrink_to_fit();
        }
        Ok(&self.buffer[..self.handed])
    }

    /// Reads once, and returns where the new text starts.
    fn read_more(&mut self, budget: &Budget) -> Result<usize> {
        budget.check()?;
        if self.buffer.len() < self.filled + 2 * BLOCK {
            budget.reserve(self.growth * self.filled as u128, limits::the_line)?;
            let more = self.filled + 2 * BLOCK - self.buffer.len();
            self.buffer.try_reserve(more).map_err(|_| refused(2 * self.filled as u128))?;
            self.buffer.resize(self.filled + 2 * BLOCK, 0);
        }
        let mut fresh = self.filled;
        let count = loop {
            match self.reader.read(&mut self.buffer[fresh..fresh + BLOCK]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => budget.check()?,
                other => break other.map_err(command::cannot_read_input)?,
            }
        };
        (self.filled, self.ended) = (fresh + count, count == 0);
        self.bytes_read += count as u64;
        if !self.sniffed {
            if self.filled < 2 && !self.ended {
                return Ok(self.filled);
            }
            (self.sniffed, fresh) = (true, 0);
            self.wide = wide_encoding(&self.buffer[..self.filled]).map(encoding_rs::Encoding::new_decoder);
        }
        if let Some(decoder) = &mut self.wide {
            // Two bytes of UTF-16 become three of UTF-8 at most, so the text fits.
            let raw = self.buffer[fresh..self.filled].to_vec();
            self.filled = fresh + decoder.decode_to_utf8(&raw, &mut self.buffer[fresh..], self.ended).2;
        }
        if self.ended && self.filled > 0 {
            self.buffer[self.filled] = b'\n';
            self.filled += 1;
        }
        Ok(fresh)
    }
}
