//! `jianshi numeral`.

use std::io::Write;

use clap::ArgMatches;

use super::{Done, Session, arguments};
use crate::budget::Budget;
use crate::number::{Number, list};
use crate::numeral::Numeral;
use crate::text::typed::plain;
use crate::text::{command, joined};

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let system: Numeral = arguments::text(matches, "SYSTEM").unwrap_or_default().parse()?;
    let text = joined(arguments::texts(matches, "NUMBERS").map(|word| list::close_up(&plain(word))), " ");
    let decode = matches.get_flag("decode");
    let (mut numbers, mut numerals) = (Vec::new(), Vec::new());
    if decode {
        for numeral in text.split([' ', ',', ';', '\t', '\n', '\r']).filter(|numeral| !numeral.is_empty()) {
            numbers.push(system.decode(numeral, budget)?);
            numerals.push(numeral.to_owned());
        }
    } else {
        let mut values = Vec::new();
        list::read_list(&text, &mut values)?.into_iter().for_each(|note| session.note(note));
        numbers.extend(values.into_iter().map(Number));
        numerals = numbers.iter().map(|number| system.encode(number, budget)).collect::<Result<_, _>>()?;
    }
    if numbers.is_empty() {
        return Err(command::missing_argument("<NUMBERS>").into());
    }
    if session.json {
        return session.print_json(
            &serde_json::json!({ "system": system.to_string(), "numbers": numbers, "numerals": numerals }),
        );
    }
    for (number, numeral) in numbers.iter().zip(&numerals) {
        if decode { writeln!(session.out, "{number}") } else { writeln!(session.out, "{numeral}") }?;
    }
    Ok(())
}
