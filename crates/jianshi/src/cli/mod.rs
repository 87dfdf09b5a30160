//! The `jianshi` command: arguments in, rendered reports out. It holds no game logic.

mod arguments;
mod batch;
mod checkpoint;
mod clash;
mod export;
mod game;
mod games;
mod grammar;
mod limits;
mod numeral;
mod output;
mod period;
mod picture;
mod play;
mod progress;
mod prove;
mod quotient;
mod rows;
mod serve;
mod solve;
mod source;
mod table;
mod usage;
mod values;
mod verbose;
mod watchdog;

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::ArgMatches;

use crate::budget::Budget;
use crate::error::{Error, ErrorKind};
use crate::text::{Interface, Language, Message, command};
use output::Output;
use progress::Progress;

/// Why a command stopped early.
enum Failure {
    Unanswered(Error),
    /// The claim is false, and the answer that says so has been written.
    False,
    /// Standard output could not be written.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Unanswered(error)
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Unanswered(message.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

type Done = Result<(), Failure>;

/// What every command shares.
struct Session {
    language: Language,
    json: bool,
    verbose: bool,
    /// The command puts its question to methods that `--verbose` would list.
    has_methods: bool,
    out: Output,
    progress: Arc<Progress>,
    /// A JSON object has been started on standard output, so an error must become its last key.
    json_is_open: bool,
    /// The command's JSON has a `status`, which also stands beside an error of running out.
    has_status: bool,
    /// Ctrl-C must leave time to write a checkpoint.
    has_unsaved_work: Arc<AtomicBool>,
}

impl Session {
    fn new(language: Language, json: bool, progress: Arc<Progress>) -> Self {
        Self {
            language,
            json,
            verbose: false,
            has_methods: false,
            out: Output::new(Arc::clone(&progress)),
            progress,
            json_is_open: false,
            has_status: false,
            has_unsaved_work: Arc::default(),
        }
    }

    fn text<'a>(&self, message: &'a Message) -> &'a str {
        message.text_for(Interface::Command, self.language)
    }

    /// Writes a line to standard error. If even that is closed, there is nobody left to tell.
    fn tell(&self, message: &Message) {
        self.progress.clear();
        let _ = writeln!(io::stderr(), "{}", self.text(message));
    }

    fn note(&self, note: Message) {
        self.tell(&command::note(note));
    }

    fn print_json(&mut self, value: &impl serde::Serialize) -> Done {
        serde_json::to_writer(&mut self.out, value).map_err(io::Error::from)?;
        Ok(self.out.write_all(b"\n")?)
    }

    fn undecided(&self, message: Message) -> Message {
        command::undecided(if self.has_methods && !self.verbose { command::see_verbose(message) } else { message })
    }

    /// Reports a failure, and returns the exit status.
    fn fail(&mut self, failure: Failure) -> u8 {
        let error = match failure {
            Failure::False => return self.out.flush().map_or_else(|error| self.fail(error.into()).max(1), |()| 1),
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Failure::Output(error) => command::cannot_write(error).into(),
            Failure::Unanswered(error) => error,
        };
        let message = error.clone().into_message();
        let text = self.text(&message).to_owned();
        let (status, kind, line) = match error.kind() {
            ErrorKind::BadInput => (2, "bad-input", command::error(message)),
            ErrorKind::Undecided => (3, "undecided", self.undecided(message)),
            ErrorKind::Cancelled => (limits::INTERRUPTED, "undecided", message),
            ErrorKind::Rejected => (1, "rejected", command::rejected(message)),
        };
        if self.json && status == 1 {
            let _ = writeln!(self.out, "{}", serde_json::json!({ "status": kind, "reason": text }));
        } else if self.json {
            let fields = serde_json::json!({ "kind": kind, "message": text });
            let before = if self.json_is_open {
                ","
            } else if self.has_status && kind == "undecided" {
                "{\"status\":\"undecided\","
            } else {
                "{"
            };
            let leads = crate::text::joined(error.leads().iter().map(|(key, lead)| format!(",\"{key}\":{lead}")), "");
            let _ = writeln!(self.out, "{before}\"error\":{fields}{leads}}}");
        }
        let _ = self.out.flush();
        self.tell(&line);
        status
    }
}

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    crate::simd::hold_to(std::env::var("JIANSHI_VECTORS").unwrap_or_default());
    let mut session = Session::new(usage::language(&arguments), usage::wants_json(&arguments), Arc::default());
    let done = match grammar::command(session.language).try_get_matches_from(&arguments) {
        Ok(matches) => dispatch(&matches, &mut session),
        Err(error) => usage::explain(&error, &mut session),
    };
    let done = done.and_then(|()| Ok(session.out.flush()?));
    session.progress.clear();
    done.map_or_else(|failure| session.fail(failure), |()| 0)
}

fn dispatch(matches: &ArgMatches, session: &mut Session) -> Done {
    let Some((name, matches)) = matches.subcommand() else { return help(None, session) };
    let run: fn(&ArgMatches, &Budget, &mut Session) -> Done = match name {
        "solve" => solve::run,
        "batch" => batch::run,
        "table" => table::list,
        "count" => table::count,
        "values" if matches.get_flag("genus") => quotient::genus,
        "values" => values::run,
        "period" => period::run,
        "quotient" => quotient::run,
        "guess" => prove::guess,
        "prove" => prove::prove,
        "check" => prove::check,
        "export" => export::run,
        "play" => play::run,
        "serve" => serve::run,
        "numeral" => numeral::run,
        "games" => games::run,
        "completions" => return completions(matches, session),
        _ => return help(arguments::text(matches, "COMMAND"), session),
    };
    clash::refuse(name, matches)?;
    session.verbose = matches.get_flag("verbose");
    session.has_methods = matches!(name, "solve" | "batch" | "table" | "count" | "values" | "prove" | "guess");
    let budget = limits::budget(name, matches, session)?;
    // These two give the time limit to each of their questions.
    if matches!(name, "play" | "serve") {
        return run(matches, &budget, session);
    }
    session.has_status = matches!(name, "prove" | "guess" | "check");
    watchdog::within(&budget, session, |session| run(matches, &budget, session))
}

fn completions(matches: &ArgMatches, session: &mut Session) -> Done {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<clap_complete::Shell>("SHELL") {
        clap_complete::generate(shell, &mut grammar::command(session.language), "jianshi", &mut script);
    }
    Ok(session.out.write_all(&script)?)
}

fn help(topic: Option<&str>, session: &mut Session) -> Done {
    let words = ["jianshi"].into_iter().chain(topic).chain(["--help"]);
    match grammar::command(session.language).try_get_matches_from(words) {
        Err(help) => usage::explain(&help, session),
        Ok(_) => Ok(()),
    }
}
