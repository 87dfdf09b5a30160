//! A run's values as bytes, so that it can go on later. docs/long-runs.md describes the format.

use std::io::{self, Read, Write};

use crc32fast::Hasher;

use super::{Sequence, code};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::text::typed::quoted;
use crate::text::{limits, periods};

const MAGIC: &[u8; 20] = b"jianshi-checkpoint\r\n";
const VERSION: u32 = 1;
/// The magic, the version, the header's length and the checksum.
const FRAME_BYTES: u64 = MAGIC.len() as u64 + 12;
/// Several times what the longest rules can give.
const LONGEST_HEADER: u32 = 1 << 24;
/// Two bytes of a header can become a word, in a list that grows by doubling.
const HEADER_GROWTH: u128 = 9;
/// Values that are read or written together.
const CHUNK: usize = 1 << 15;

/// The moves from a large heap, which decide the later values however the rules are spelt.
#[derive(PartialEq, serde::Serialize, serde::Deserialize)]
struct Moves {
    takes: Vec<(u64, u64)>,
    splits: Vec<u64>,
    unequal: bool,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Header {
    game: String,
    moves: Moves,
    /// The heap from which those are the moves.
    threshold: u64,
    count: u64,
}

struct Summed<R>(R, Hasher);

impl<R: Read> Summed<R> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.0.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => periods::damaged(periods::cut_short()),
            _ => periods::unreadable(error),
        })?;
        self.1.update(bytes);
        Ok(())
    }

    fn number(&mut self) -> Result<u32> {
        let mut bytes = [0; 4];
        self.fill(&mut bytes).map(|()| u32::from_le_bytes(bytes))
    }
}

impl Sequence {
    fn moves(&self) -> Moves {
        let Some(code) = code(&self.rules) else {
            return Moves { takes: self.rules.takes.clone(), splits: Vec::new(), unequal: false };
        };
        let runs = code.takes.chunk_by(|earlier, later| *later <= earlier + 1);
        Moves {
            takes: runs.map(|run| (run[0] as u64, run[run.len() - 1] as u64)).collect(),
            splits: code.splits.iter().map(|&taken| taken as u64).collect(),
            unequal: code.unequal,
        }
    }

    /// Writes the values of a stepped sequence. `game` is its name, for people.
    pub(crate) fn save(&self, game: &str, mut out: impl Write) -> io::Result<()> {
        let header = Header { game: quoted(game), moves: self.moves(), threshold: self.threshold(), count: self.len() };
        let (header, mut sum) = (serde_json::to_vec(&header)?, Hasher::new());
        let mut write = |bytes: &[u8]| {
            sum.update(bytes);
            out.write_all(bytes)
        };
        write(&[&MAGIC[..], &VERSION.to_le_bytes(), &(header.len() as u32).to_le_bytes(), &header].concat())?;
        for values in self.narrow.chunks(CHUNK) {
            write(bytemuck::cast_slice(&values.iter().map(|value| value.to_le()).collect::<Vec<u16>>()))?;
        }
        out.write_all(&sum.finalize().to_le_bytes())
    }

    /// Takes at most `wanted` values from a checkpoint of `size` bytes, into a stepped sequence that
    /// has none yet. Returns how many the checkpoint has.
    pub(crate) fn resume(&mut self, input: impl Read, size: u64, wanted: u64, budget: &Budget) -> Result<u64> {
        let (mut input, mut magic) = (Summed(input, Hasher::new()), [0; MAGIC.len()]);
        if size < MAGIC.len() as u64 || input.fill(&mut magic).map(|()| magic != *MAGIC)? {
            return Err(periods::not_a_checkpoint().into());
        }
        let (version, length) = (input.number()?, input.number()?);
        if version != VERSION {
            return Err(periods::unknown_version(version, VERSION).into());
        }
        let body = size.checked_sub(FRAME_BYTES + u64::from(length));
        let body = body.ok_or_else(|| periods::damaged(periods::cut_short()))?;
        if length > LONGEST_HEADER {
            return Err(periods::damaged(periods::bad_header()).into());
        }
        budget.reserve(HEADER_GROWTH * u128::from(length), periods::its_header)?;
        let mut header = vec![0; length as usize];
        input.fill(&mut header)?;
        let header: Header = serde_json::from_slice(&header).map_err(|_| periods::damaged(periods::bad_header()))?;
        if header.count.checked_mul(2) != Some(body) {
            return Err(periods::damaged(periods::wrong_length(header.count)).into());
        }
        // Enough are kept to tell the games apart, even if fewer are wanted.
        let compared = header.threshold.max(self.threshold()).min(header.count);
        let kept = header.count.min(wanted).max(compared);
        if kept > self.capacity(budget) {
            return Err(Error::undecided(limits::beyond_memory(periods::its_values(kept)), Remedy::MoreMemory));
        }
        self.reserve(kept, budget)?;
        let (mut values, mut chunk) = (std::mem::take(&mut self.narrow), vec![0u16; CHUNK]);
        for first in (0..header.count).step_by(CHUNK) {
            budget.advance(first, header.count)?;
            let chunk = &mut chunk[..(header.count - first).min(CHUNK as u64) as usize];
            input.fill(bytemuck::cast_slice_mut(chunk))?;
            values.extend(chunk.iter().take((kept - values.len() as u64) as usize).map(|&value| u16::from_le(value)));
        }
        if input.1.clone().finalize() != input.number()? {
            return Err(periods::damaged(periods::wrong_checksum()).into());
        } else if header.moves != self.moves()
            || compared > 0 && !values.starts_with(&self.first_values(compared, budget)?)
        {
            return Err(periods::other_game(quoted(&header.game)).into());
        }
        self.narrow = values;
        self.test();
        Ok(header.count)
    }
}
