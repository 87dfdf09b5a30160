//! Reads the player's lines: with editing and history at a terminal, and plainly from a pipe.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::budget::Budget;
use crate::cli::source::{Source, is_line_end};
use crate::cli::{Failure, Session};
use crate::error::Error;
use crate::host::encoding::decode;
use crate::text::command;
use crate::text::typed::{plain, quoted};

/// Two bytes of a line can be a number, which is held as a word of the move and again in the position.
const LINE_GROWTH: u128 = 128;

pub(super) enum Prompt {
    Terminal(Box<DefaultEditor>),
    /// With the lines that have arrived and not been asked for.
    Pipe(Box<Source>, VecDeque<String>),
}

impl Prompt {
    pub(super) fn new() -> Self {
        let editor = (io::stdin().is_terminal() && io::stdout().is_terminal()).then(DefaultEditor::new);
        match editor {
            Some(Ok(editor)) => Self::Terminal(Box::new(editor)),
            _ => Self::Pipe(Box::new(Source::new(Box::new(io::stdin()), LINE_GROWTH)), VecDeque::new()),
        }
    }

    /// The next line that is neither blank nor a comment, or `None` at the end of the input.
    pub(super) fn ask(
        &mut self,
        prompt: &str,
        budget: &Budget,
        session: &mut Session,
    ) -> Result<Option<String>, Failure> {
        let content =
            |line: &str| Some(plain(line).trim().to_owned()).filter(|line| !line.is_empty() && !line.starts_with('#'));
        session.progress.clear();
        match self {
            Self::Terminal(editor) => loop {
                session.out.flush()?;
                match editor.readline(prompt).map(|line| content(&line)) {
                    Ok(None) => {}
                    Ok(Some(line)) => {
                        let _ = editor.add_history_entry(&line);
                        return Ok(Some(line));
                    }
                    Err(ReadlineError::Eof) => return Ok(None),
                    Err(ReadlineError::Interrupted) => return Err(Error::cancelled().into()),
                    Err(error) => return Err(command::cannot_read_input(error).into()),
                }
            },
            Self::Pipe(source, lines) => {
                write!(session.out, "{prompt}")?;
                session.out.flush()?;
                while lines.is_empty() {
                    let block = source.next_block(budget)?;
                    if block.is_empty() {
                        break;
                    }
                    for line in block.split(|&byte| is_line_end(byte)) {
                        lines.extend(content(&decode(line)?));
                    }
                }
                // The echo makes the output read as the game would on a screen.
                writeln!(session.out, "{}", lines.front().map_or_else(String::new, |line| quoted(line)))?;
                Ok(lines.pop_front())
            }
        }
    }
}
