//! `jianshi values`.

use std::io::Write;

use clap::ArgMatches;

use super::picture::Picture;
use super::{Done, Failure, Session, arguments, checkpoint, game};
use crate::budget::Budget;
use crate::number::saturated;
use crate::plot::draw_values;
use crate::query::game::Game;
use crate::query::run::LongRun;
use crate::query::values::{self, Values};
use crate::text::grid::push_right;
use crate::text::{command, joined};

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let game = game::of(matches)?;
    let picture = Picture::of(matches)?;
    let max = arguments::number(matches, "max")?.unwrap_or_default();
    let format = arguments::format(matches, session.json)?;
    let heaps = values::heaps(&game, arguments::heaps(matches)?);
    let run = LongRun::for_values(&game, heaps);
    checkpoint::around(matches, &game, run, saturated(&max), budget, session, |run, pause, session| {
        let mut values = Values::new(&game, &max, heaps, run, pause, budget)?;
        if let Some(picture) = picture {
            picture.save(&draw_values(&mut values, &game)?)?;
        }
        if matches.get_flag("summary") {
            summary(&mut values, &game, session)
        } else {
            print(&mut values, format, session)
        }
    })
}

fn print(values: &mut Values, format: &str, session: &mut Session) -> Done {
    match format {
        "json" => json(values, session),
        "text" if values.names.len() <= 2 => text(values, session),
        "csv" => {
            // The header waits for the first value, which may prove undecided.
            let origin = vec![0; values.names.len()];
            values.get(&origin)?;
            writeln!(session.out, "{},grundy", values.names.join(","))?;
            lines(values, b',', session)
        }
        "bfile" if values.names.len() == 1 => b_file(values, session),
        _ => lines(values, b' ', session),
    }
}

fn summary(values: &mut Values, game: &Game, session: &mut Session) -> Done {
    let largest = values.largest()?;
    let period = values.period(game)?;
    if session.json {
        let mut fields = period.map_or_else(|| serde_json::json!({}), |period| serde_json::json!(period));
        fields["at"] = largest.as_ref().map(|(_, at)| at.iter().map(u64::to_string).collect::<Vec<String>>()).into();
        fields["largest"] = largest.map(|(value, _)| value.to_string()).into();
        return session.print_json(&fields);
    }
    let message =
        largest.map_or_else(command::no_positions, |(value, at)| command::largest_value(value, joined(at, " ")));
    writeln!(session.out, "{}", message.text(session.language))?;
    Ok(period.map_or(Ok(()), |period| writeln!(session.out, "{}", period.text(session.language)))?)
}

/// One line for each position that exists: its numbers, then its value.
fn lines(values: &mut Values, separator: u8, session: &mut Session) -> Done {
    values.each(|position, value| {
        let Some(value) = value else { return Ok(()) };
        position.iter().try_for_each(|&number| session.out.write_number(number, separator))?;
        Ok(session.out.write_number(value, b'\n')?)
    })
}

/// As [`lines`], for single heaps, with a note at the first gap. Illegal heaps at either end leave none.
fn b_file(values: &mut Values, session: &mut Session) -> Done {
    let mut expected = None;
    let mut noted = false;
    values.each(|position, value| {
        let (heap, Some(value)) = (position[0], value) else { return Ok(()) };
        if let Some(missing) = expected
            && missing != heap
            && !noted
        {
            noted = true;
            session.note(command::gap_in_b_file(missing));
        }
        expected = heap.checked_add(1);
        session.out.write_number(heap, b' ')?;
        Ok(session.out.write_number(value, b'\n')?)
    })
}

/// Lists nested as deep as a position has numbers.
fn json(values: &mut Values, session: &mut Session) -> Done {
    let (depth, mut started) = (values.names.len(), false);
    let done = values.each(|position, value| {
        let opened = position.iter().rev().take_while(|&&number| number == 0).count();
        if opened > 0 {
            let before = if started { format!("{},", "]".repeat(opened)) } else { "{\"values\":".to_owned() };
            write!(session.out, "{before}{}", "[".repeat(opened))?;
        } else {
            session.out.write_all(b",")?;
        }
        started = true;
        let Some(value) = value else { return Ok(session.out.write_all(b"null")?) };
        session.out.write_all(b"\"")?;
        Ok(session.out.write_number(value, b'"')?)
    });
    if started && !matches!(done, Err(Failure::Output(_))) {
        session.json_is_open = done.is_err();
        write!(session.out, "{}{}", "]".repeat(depth), if done.is_ok() { "}\n" } else { "" })?;
    }
    done
}

/// One heap in rows of ten, or two as a grid. Each row and column is labelled.
fn text(values: &mut Values, session: &mut Session) -> Done {
    const PREVIEW: u64 = 1 << 14;
    let (max, is_grid) = (values.max, values.names.len() == 2);
    let (columns, label_width) = (if is_grid { max } else { max.min(9) }, max.to_string().len());
    let (mut largest, mut line) = (columns, String::new());
    // The width of a column is guessed where the rows should not wait until every value is known.
    if values.is_run() && max > PREVIEW {
        (0..=PREVIEW)
            .try_for_each(|heap| values.get(&[heap]).map(|value| largest = largest.max(10 * value.unwrap_or(0))))?;
    } else if is_grid || max < 1 << 24 {
        values.each(|_, value| {
            largest = largest.max(value.unwrap_or(0));
            Done::Ok(())
        })?;
    } else {
        largest = largest.max(values.get(&[max])?.unwrap_or(0).saturating_mul(10));
    }
    let (width, mut digits) = (largest.to_string().len() + 1, itoa::Buffer::new());
    push_right(&mut line, "", label_width + 2);
    (0..=columns).for_each(|column| push_right(&mut line, &column.to_string(), width));
    values.each(|position, value| {
        if if is_grid { position[1] == 0 } else { position[0] % 10 == 0 } {
            writeln!(session.out, "{line}")?;
            line = format!("{:>label_width$} |", position[0]);
        }
        line.push(' ');
        push_right(&mut line, value.map_or("-", |value| digits.format(value)), width - 1);
        Done::Ok(())
    })?;
    Ok(writeln!(session.out, "{line}")?)
}
