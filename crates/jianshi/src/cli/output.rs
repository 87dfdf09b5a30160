//! Buffered standard output that keeps out of the progress bar's way.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::progress::Progress;

const CAPACITY: usize = 1 << 16;

pub(super) struct Output {
    buffer: Vec<u8>,
    /// Present if the bar could share a screen with this output.
    progress: Option<Arc<Progress>>,
    /// When the last write ended. It is locked during each.
    last_write: Arc<Mutex<Option<Instant>>>,
}

impl Output {
    pub(super) fn new(progress: Arc<Progress>) -> Self {
        Self {
            buffer: Vec::with_capacity(2 * CAPACITY),
            progress: io::stdout().is_terminal().then_some(progress),
            last_write: Arc::default(),
        }
    }

    pub(super) fn last_write(&self) -> Arc<Mutex<Option<Instant>>> {
        Arc::clone(&self.last_write)
    }

    /// Writes a number and the byte after it.
    #[inline]
    pub(super) fn write_number(&mut self, number: u64, after: u8) -> io::Result<()> {
        match u8::try_from(number) {
            Ok(digit @ ..10) => self.write_all(&[b'0' + digit, after]),
            Ok(digits @ ..100) => self.write_all(&[b'0' + digits / 10, b'0' + digits % 10, after]),
            _ => {
                self.buffer.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
                self.write_all(&[after])
            }
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= CAPACITY { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() {
            return Ok(());
        }
        self.progress.as_ref().inspect(|progress| progress.clear());
        let mut last_write = self.last_write.lock().unwrap_or_else(PoisonError::into_inner);
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&self.buffer).and_then(|()| stdout.flush());
        *last_write = Some(Instant::now());
        self.buffer.clear();
        written
    }
}
