//! Refuses a command that would write over one of its inputs, or write two outputs to one file.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use same_file::Handle;

use crate::host::file::place::Place;
use crate::host::file::shown;
use crate::host::stored;
use crate::text::Message;
use crate::text::command::files;

/// The flags that name a file to write, in any command.
const OUTPUT_FLAGS: [&str; 3] = ["checkpoint", "out", "plot"];

/// A file, and the words for what the command does with it.
type Use = (Option<Place>, Message);

/// The path given for an argument, if the command has that argument.
fn path_of<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a Path> {
    matches.try_get_one::<PathBuf>(name).ok()?.map(PathBuf::as_path)
}

fn inputs(command: &str, matches: &ArgMatches) -> Vec<Use> {
    let mut inputs = Vec::new();
    // The later games of a sum are among its numbers.
    for name in ["GAME", "NUMBERS"] {
        let words = matches.try_get_many::<String>(name).ok().flatten().into_iter().flatten();
        for path in words.filter_map(|word| stored::path(word)) {
            inputs.push((Place::of_path(path), files::the_rules(shown(path))));
        }
    }
    if let Some(path) = path_of(matches, "CERTIFICATE") {
        // `export` takes a file of rules here too.
        inputs.push(match path.to_str().and_then(stored::path) {
            Some(rules) => (Place::of_path(rules), files::the_rules(shown(rules))),
            None => (Place::of_path(path), files::the_certificate(shown(path))),
        });
    }
    if let Some(path) = path_of(matches, "FILE").filter(|path| path.as_os_str() != "-") {
        inputs.push((Place::of_path(path), files::the_input(shown(path))));
    } else if matches!(command, "batch" | "play") {
        inputs.push((Place::of_stream(Handle::stdin()), files::standard_input()));
    }
    inputs
}

fn refuse_among((place, role): &Use, others: &[Use]) -> Result<(), Message> {
    for (other_place, other_role) in others {
        if let (Some(place), Some(other_place)) = (place, other_place)
            && place.is(other_place)
        {
            return Err(files::same_file(role.clone(), other_role.clone()));
        }
    }
    Ok(())
}

/// Called before the command reads or writes anything.
pub(super) fn refuse(command: &str, matches: &ArgMatches) -> Result<(), Message> {
    let mut used = inputs(command, matches);
    let answers = (Place::of_stream(Handle::stdout()), files::standard_output());
    refuse_among(&answers, &used)?;
    // The two streams may share a file, as under `2>&1`.
    used.extend([answers, (Place::of_stream(Handle::stderr()), files::standard_error())]);
    for flag in OUTPUT_FLAGS {
        if let Some(path) = path_of(matches, flag) {
            let output = (Place::of_path(path), files::flag_and_path(flag, shown(path)));
            refuse_among(&output, &used)?;
            used.push(output);
        }
    }
    Ok(())
}
