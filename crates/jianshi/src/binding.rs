//! What the Python package shares with the command, beyond the public API. None of it is promised.

use std::path::Path;
use std::sync::LazyLock;

pub use crate::budget::Work;
use crate::export::Format;
pub use crate::host::stored::read_certificate;
use crate::host::{file, machine, stored, units};
use crate::number::{list, work};
use crate::plot::{Drawing, Points, draw_values};
use crate::query::game::{Template, default_parameters, is_rules};
use crate::query::tabulate::{Counted, Tabulation, Totals};
use crate::query::values::{self, Values};
use crate::text::limits::the_rows;
use crate::text::typed::quoted;
use crate::text::{Interface, command, games, input, settings};
use crate::{
    Analysis, Budget, Error, Export, Game, Language, Number, Print, Quotient, Region, Result, Statement, Thesis,
    Verdict,
};

/// The locale's language.
pub fn language() -> Language {
    machine::language(None)
}

/// The budget for this kind of work, under these values of `time` and `memory`.
pub fn budget(work: Work, time: Option<&str>, memory: Option<&str>) -> Result<Budget> {
    static AVAILABLE: LazyLock<u64> = LazyLock::new(machine::available_memory);
    Ok(work.budget(time.map(units::seconds).transpose()?, memory.map(units::bytes).transpose()?, *AVAILABLE).with_z3())
}

/// An error's message, with Python's keywords.
pub fn message(error: Error, language: Language) -> String {
    error.into_message().text_for(Interface::Python, language).to_owned()
}

/// An answer's text, likewise.
pub fn report_text(analysis: &Analysis, language: Language) -> String {
    analysis.0.text_for(Interface::Python, language)
}

/// Runs `work`, and holds the reading of numbers and rules to the budget too.
pub fn within<T>(budget: &Budget, work: impl FnOnce(&Budget) -> T) -> T {
    crate::caps::within(budget, || work(budget))
}

/// The bytes that a value of `--memory` stands for.
pub fn bytes(text: &str) -> Result<u64> {
    units::bytes(text)
}

/// The rules that GAME is or names the file of, if any, and the arguments after a file's name.
pub fn read_game(text: &str) -> Result<Option<(String, &str)>> {
    Ok(stored::read(text)?.or_else(|| is_rules(text).then(|| (text.to_owned(), ""))))
}

/// The game, from what [`read_game`] gave. It reads no file, so it works on any machine.
pub fn game(name: &str, source: Option<&str>, arguments: &str) -> Result<Game> {
    Game::from_template(match source {
        Some(source) => stored::compile(name, source, arguments)?,
        None if arguments.is_empty() => Template::parse(name)?,
        None => return Err(input::parameters_need_rules(quoted(name)).into()),
    })
}

/// Its rules on its usual count of heaps, and whether it is played misère.
pub fn rules(game: &Game) -> (String, bool) {
    (game.source(None), game.convention.is_misere())
}

/// The parameters of written rules in order, each with its default in decimal.
pub fn defaults(source: &str) -> Result<Vec<(String, String)>> {
    default_parameters(source)
}

/// What `prove --json` prints.
pub fn verdict_json(verdict: &Verdict, language: Language) -> String {
    verdict.json(language).to_string()
}

/// A formula in words, with Python's keywords, and as `guess --json` prints it.
pub fn statement(statement: &Statement, language: Language) -> (String, String) {
    (statement.text_for(Interface::Python, language), statement.json().to_string())
}

/// A quotient in words, as `quotient --json` prints it, and as a certificate.
pub fn quotient(quotient: &Quotient, language: Language) -> (String, String, Option<String>) {
    let certificate = quotient.certificate().ok().map(|certificate| certificate.to_string());
    (quotient.text(language), serde_json::json!(quotient).to_string(), certificate)
}

/// Adds the flags of `export` that have no method of their own.
pub fn export(mut export: Export, thesis: Thesis, words: Option<&str>, print: &str) -> Result<Option<Export>> {
    export.format.words = words.map(Format::read_words).transpose()?;
    let Thesis { heaps, condition, free, .. } = thesis;
    Ok(Print::named(print).map(|print| Export { heaps, condition, free, ..export.print(print) }))
}

/// The numbers of a typed list.
pub fn numbers(text: &str) -> Result<Vec<Number>> {
    let mut numbers = Vec::new();
    list::read_list(&list::close_up(text), &mut numbers)?;
    Ok(numbers.into_iter().map(Number).collect())
}

/// Writes a file under a temporary name, and renames it.
pub fn save(path: &Path, contents: &[u8]) -> Result<()> {
    file::Destination::new(path)?.save(|| Ok(contents.to_vec()))
}

/// A plot as SVG and as PNG.
pub type Picture = (String, Vec<u8>);

fn picture(mut drawing: Drawing, title: Option<&str>) -> Result<Picture> {
    if let Some(title) = title {
        drawing.set_title(title);
    }
    Ok((drawing.svg(), drawing.png().map_err(command::cannot_write)?))
}

fn tabulate(game: &Game, region: &Region, first: Option<u64>) -> Result<Tabulation> {
    if first.is_none() && region.max.is_none() {
        Err(games::table_needs_size(settings::max_or_first()).into())
    } else {
        Tabulation::new(game, region)
    }
}

/// The names of a row's numbers, and the numbers of all the rows.
pub fn table(game: &Game, region: &Region, first: Option<u64>, budget: &Budget) -> Result<(Vec<String>, Vec<Number>)> {
    let (table, mut numbers, mut bytes) = (tabulate(game, region, first)?, Vec::new(), 0);
    table.list_first(first, budget, &mut |row| {
        // Each is held here and again as Python's objects.
        bytes += 64 + 24 * u128::from(row.iter().map(work).sum::<u64>());
        numbers.extend(row.iter().cloned().map(Number));
        budget.reserve(bytes, the_rows).map(|()| true)
    })?;
    Ok((table.names, numbers))
}

/// The picture of `table --plot`.
pub fn plot_table(
    game: &Game,
    region: &Region,
    first: Option<u64>,
    title: Option<&str>,
    budget: &Budget,
) -> Result<Picture> {
    let table = tabulate(game, region, first)?;
    let mut points = Points::new(&table, region);
    table.list_first(first, budget, &mut |row| {
        points.add(row);
        Ok(true)
    })?;
    picture(points.draw(game), title)
}

/// The count of the losing positions or else of the `winning` ones, or the `sum` of their numbers.
pub fn count(game: &Game, region: &Region, sum: bool, winning: bool, budget: &Budget) -> Result<Number> {
    let counted = if winning { Counted::Winning } else { Counted::Losing };
    let totals = if sum { Totals::CountAndSum } else { Totals::Count };
    let tally = Tabulation::new(game, region)?.tally(counted, totals, budget)?;
    Ok(Number(if sum { tally.sum } else { tally.count }))
}

fn with_values<T>(
    game: &Game,
    region: &Region,
    budget: &Budget,
    read: impl FnOnce(&mut Values) -> Result<T>,
) -> Result<T> {
    let max = region.max.as_ref().ok_or_else(|| games::table_needs_size(settings::max_or_first()))?;
    values::read(game, max, region.heaps, budget, read)
}

/// The shape of the table of Grundy values, and the values, with −1 for an illegal position.
pub fn values(game: &Game, region: &Region, budget: &Budget) -> Result<(Vec<u64>, Vec<i64>)> {
    with_values(game, region, budget, |values| {
        let shape = vec![values.max.saturating_add(1); values.names.len()];
        let count = shape.iter().fold(1u128, |count, &side| count.saturating_mul(side.into()));
        // The array is copied once on its way to Python.
        budget.reserve(count.saturating_mul(16), the_rows)?;
        let mut all = crate::budget::zeroed::<i64>(count as usize)?;
        let mut slots = all.iter_mut();
        values.each(|_, value| {
            if let Some(slot) = slots.next() {
                *slot = value.map_or(-1, |value| value as i64);
            }
            Result::Ok(())
        })?;
        Ok((shape, all))
    })
}

/// The picture of `values --plot`.
pub fn plot_values(game: &Game, region: &Region, title: Option<&str>, budget: &Budget) -> Result<Picture> {
    with_values(game, region, budget, |values| picture(draw_values(values, game)?, title))
}
