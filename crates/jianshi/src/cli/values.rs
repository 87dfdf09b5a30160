//! `jianshi values`.

use std::io::Write;

use clap::ArgMatches;

use super::picture::Picture;
use super::{Done, Failure, Session, arguments, game, limits};
use crate::plot::{HeatMap, Scatter};
use crate::query::values::Values;
use crate::text::grid::push_right;
use crate::text::{command, joined};

pub(super) fn run(matches: &ArgMatches, session: &mut Session) -> Done {
    let (game, budget, picture) = (game::of(matches)?, limits::budget(matches, None, session)?, Picture::of(matches)?);
    let max = arguments::number(matches, "max")?.unwrap_or_default();
    let format = arguments::format(matches, session)?;
    let mut values = Values::new(&game, &max, arguments::heaps(matches)?, &budget)?;
    if let Some(picture) = picture {
        let title = format!("Grundy values of {game}");
        let drawing = match values.names.clone()[..] {
            [ref name] => {
                let mut scatter = Scatter::new(vec![name.clone(), format!("G({name})")]);
                values.each(|position, value| {
                    value.into_iter().for_each(|value| scatter.add(&[position[0] as f64, value as f64]));
                    Done::Ok(())
                })?;
                scatter.draw(&title)
            }
            [ref across, ref up] => {
                HeatMap::sample(values.max, |position| values.get(position))?.draw(&title, across, up)
            }
            _ => return Err(command::values_plot_needs_two().into()),
        };
        picture.save(&drawing)?;
    }
    match format {
        _ if matches.get_flag("summary") => summary(&mut values, session),
        "json" => json(&mut values, session),
        "text" if values.names.len() <= 2 => text(&mut values, session),
        "csv" => {
            // The header waits for the first value, which may prove undecided.
            values.get(&vec![0; values.names.len()])?;
            writeln!(session.out, "{},grundy", values.names.join(","))?;
            lines(&mut values, b',', session)
        }
        _ => lines(&mut values, b' ', session),
    }
}

fn summary(values: &mut Values, session: &mut Session) -> Done {
    let mut largest: Option<(u64, Vec<u64>)> = None;
    values.each(|position, value| {
        if value > largest.as_ref().map(|(largest, _)| *largest) {
            largest = value.map(|value| (value, position.to_vec()));
        }
        Done::Ok(())
    })?;
    if session.json {
        let at = largest.as_ref().map(|(_, at)| at.iter().map(u64::to_string).collect::<Vec<String>>());
        return session
            .print_json(&serde_json::json!({ "largest": largest.map(|(value, _)| value.to_string()), "at": at }));
    }
    let message =
        largest.map_or_else(command::no_positions, |(value, at)| command::largest_value(value, joined(at, " ")));
    Ok(writeln!(session.out, "{}", message.text(session.language))?)
}

/// One line for each position that exists: its numbers, then its value.
fn lines(values: &mut Values, separator: u8, session: &mut Session) -> Done {
    let mut digits = itoa::Buffer::new();
    values.each(|position, value| {
        let Some(value) = value else { return Ok(()) };
        for (number, after) in position.iter().map(|&number| (number, separator)).chain([(value, b'\n')]) {
            session.out.write_all(digits.format(number).as_bytes())?;
            session.out.write_all(&[after])?;
        }
        Ok(())
    })
}

/// Lists nested as deep as a position has numbers.
fn json(values: &mut Values, session: &mut Session) -> Done {
    let (depth, mut started) = (values.names.len(), false);
    let done = values.each(|position, value| {
        let opened = position.iter().rev().take_while(|&&number| number == 0).count();
        let before = if started { format!("{},", "]".repeat(opened)) } else { "{\"values\":".to_owned() };
        started = true;
        write!(session.out, "{before}{}", "[".repeat(opened))?;
        Ok(if let Some(value) = value { write!(session.out, "\"{value}\"") } else { write!(session.out, "null") }?)
    });
    if started && !matches!(done, Err(Failure::Output(_))) {
        session.json_is_open = done.is_err();
        write!(session.out, "{}{}", "]".repeat(depth), if done.is_ok() { "}\n" } else { "" })?;
    }
    done
}

/// One heap in rows of ten, or two as a grid. Each row and column is labelled.
fn text(values: &mut Values, session: &mut Session) -> Done {
    let (max, is_grid) = (values.max, values.names.len() == 2);
    let (columns, label_width) = (if is_grid { max } else { max.min(9) }, max.to_string().len());
    let (mut largest, mut line) = (columns, String::new());
    // A theorem can give more values than could be read through first. Its values are near their heaps.
    if is_grid || max < 1 << 24 {
        values.each(|_, value| {
            largest = largest.max(value.unwrap_or(0));
            Done::Ok(())
        })?;
    } else {
        largest = largest.max(values.get(&[max])?.unwrap_or(0).saturating_mul(10));
    }
    let width = largest.to_string().len() + 1;
    push_right(&mut line, "", label_width + 2);
    (0..=columns).for_each(|column| push_right(&mut line, &column.to_string(), width));
    values.each(|position, value| {
        if if is_grid { position[1] == 0 } else { position[0] % 10 == 0 } {
            writeln!(session.out, "{line}")?;
            line = format!("{:>label_width$} |", position[0]);
        }
        push_right(&mut line, &value.map_or_else(|| "-".to_owned(), |value| value.to_string()), width);
        Done::Ok(())
    })?;
    Ok(writeln!(session.out, "{line}")?)
}
