//! What must be known even when the arguments do not parse, and how to say that they did not.

use std::ffi::OsString;
use std::io::Write;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::{Done, Session, grammar};
use crate::host::machine;
use crate::text::typed::quoted;
use crate::text::{Language, Message, command, joined, nearest};

/// The last value given to a flag, as `--flag value` or `--flag=value`.
fn value_of<'a>(arguments: &'a [OsString], flag: &str) -> Option<&'a str> {
    (0..arguments.len()).rev().find_map(|index| match arguments[index].to_str()?.strip_prefix(flag)? {
        "" => arguments.get(index + 1)?.to_str(),
        rest => rest.strip_prefix('='),
    })
}

pub(super) fn language(arguments: &[OsString]) -> Language {
    machine::language(value_of(arguments, "--lang"))
}

pub(super) fn wants_json(arguments: &[OsString]) -> bool {
    arguments.iter().any(|argument| argument == "--json") || value_of(arguments, "--format") == Some("json")
}

/// Prints the help that was asked for, or rewords the parser's complaint.
pub(super) fn explain(error: &clap::Error, session: &mut Session) -> Done {
    if !error.use_stderr() {
        return Ok(write!(session.out, "{}", error.render())?);
    }
    let context = |kind: ContextKind| error.get(kind).map(|value| quoted(&value.to_string())).unwrap_or_default();
    let (argument, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let fault = match error.kind() {
        ErrorKind::InvalidSubcommand if context(ContextKind::InvalidSubcommand) == "survey" => {
            return Err(command::survey_is_in_python().into());
        }
        ErrorKind::InvalidSubcommand => command::unknown_command(context(ContextKind::InvalidSubcommand)),
        ErrorKind::UnknownArgument
            if argument.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
                && argument.starts_with('-') =>
        {
            command::negative_argument(&argument)
        }
        ErrorKind::UnknownArgument => command::unexpected_argument(&argument),
        ErrorKind::MissingRequiredArgument => command::missing_argument(&argument),
        ErrorKind::InvalidValue if value.is_empty() => command::missing_value(&argument),
        ErrorKind::InvalidValue => command::invalid_value(value, &argument, context(ContextKind::ValidValue)),
        ErrorKind::ArgumentConflict => command::conflict(&argument, context(ContextKind::PriorArg)),
        ErrorKind::TooManyValues => command::takes_no_value(&argument),
        ErrorKind::InvalidUtf8 => command::argument_not_text(),
        _ => Message::verbatim(
            error.render().to_string().lines().next().unwrap_or_default().trim_start_matches("error: "),
        ),
    };
    let advice = match error.kind() {
        ErrorKind::UnknownArgument if !commands_with(&argument).is_empty() => {
            command::flag_of(fault, joined(commands_with(&argument), ", "))
        }
        _ => match suggestion(error) {
            // The parser may pick the alias `--misère`, which is harder to type.
            Some(name) => command::did_you_mean(fault, name.replace('è', "e")),
            None => command::see_help(fault),
        },
    };
    Err(advice.into())
}

/// The commands whose help lists this flag.
fn commands_with(flag: &str) -> Vec<String> {
    let Some(name) = flag.strip_prefix("--") else { return Vec::new() };
    let is_flag = |argument: &clap::Arg| argument.get_long() == Some(name) && !argument.is_hide_set();
    let program = grammar::command(Language::English);
    let takers = program.get_subcommands().filter(|command| command.get_arguments().any(is_flag));
    takers.map(|command| format!("`{}`", command.get_name())).collect()
}

/// The parser's best guess at a mistyped flag or command, of those that are really like it.
fn suggestion(error: &clap::Error) -> Option<&str> {
    let typed = error.get(ContextKind::InvalidSubcommand).or(error.get(ContextKind::InvalidArg))?.to_string();
    let guesses = match error.get(ContextKind::SuggestedSubcommand).or(error.get(ContextKind::SuggestedArg))? {
        ContextValue::String(guess) => std::slice::from_ref(guess),
        ContextValue::Strings(guesses) => guesses,
        _ => return None,
    };
    let meant = nearest(&bare(&typed).to_lowercase(), guesses.iter().map(|guess| bare(guess)))?;
    guesses.iter().map(String::as_str).find(|guess| bare(guess) == meant)
}

fn bare(flag: &str) -> &str {
    flag.trim_start_matches('-')
}
