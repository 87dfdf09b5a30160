//! A compiled game, and the questions about it.

use jianshi::binding::{self, Picture, Work};
use jianshi::{Evidence, Export, Number, OutcomeClass, Position, Question, Region, Target, Thesis, Verdict};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};

use crate::call::{Limits, OrRaise, language};
use crate::integers::{Int, int, ints, number};

#[pyclass(frozen, module = "jianshi._native")]
pub(crate) struct Game(jianshi::Game);

/// `max`, `heaps`, `sorted` and `where`.
#[derive(FromPyObject)]
struct Scope<'py>(Option<Int<'py>>, Option<usize>, Option<bool>, Option<String>);

/// `heaps`, `where` and `free`.
#[derive(FromPyObject)]
struct Subject(Option<usize>, Option<String>, Vec<String>);

impl Subject {
    fn thesis(&self) -> Thesis {
        let thesis = self.0.into_iter().fold(Thesis::default(), Thesis::heaps);
        let thesis = self.1.as_deref().into_iter().fold(thesis, Thesis::such_that);
        self.2.iter().map(String::as_str).fold(thesis, Thesis::free)
    }
}

/// `cases`, `counted`, `parts`, `until_zero` and `conjecture`; then `max`, `words` and `print`.
#[derive(FromPyObject)]
struct Layout([bool; 5], Option<u64>, Option<String>, String);

/// Applies each of the `changes` that is `asked` for.
fn with_flags<T, const N: usize>(start: T, changes: [fn(T) -> T; N], asked: [bool; N]) -> T {
    changes.into_iter().zip(asked).fold(start, |value, (change, is_asked)| if is_asked { change(value) } else { value })
}

impl Scope<'_> {
    fn region(&self) -> PyResult<Region> {
        let region = self.0.as_ref().map(number).transpose()?.map_or_else(Region::unbounded, Region::up_to);
        let region = self.1.into_iter().fold(region, Region::heaps);
        let region = self.2.into_iter().fold(region, Region::sorted);
        Ok(self.3.as_deref().into_iter().fold(region, Region::such_that))
    }
}

fn work_up_to<T>(max: &Option<T>) -> Work {
    if max.is_some() { Work::Sized } else { Work::Endless }
}

fn letter(class: OutcomeClass) -> &'static str {
    match class {
        OutcomeClass::Win => "N",
        OutcomeClass::Loss => "P",
        _ => "D",
    }
}

fn word(evidence: Evidence) -> String {
    format!("{evidence:?}").to_lowercase()
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python, name: String, source: Option<String>, arguments: String, misere: bool) -> PyResult<Self> {
        let game =
            Limits::default().run(py, Work::Sized, move |_| binding::game(&name, source.as_deref(), &arguments))?;
        Ok(Self(if misere { game.misere() } else { game }))
    }

    fn rules(&self) -> (String, bool) {
        binding::rules(&self.0)
    }

    fn table<'py>(
        &self,
        py: Python<'py>,
        scope: Scope,
        first: Option<u64>,
        limits: Limits,
    ) -> PyResult<(Vec<String>, Vec<Bound<'py, PyTuple>>)> {
        let (game, region) = (self.0.clone(), scope.region()?);
        let (names, numbers) =
            limits.run(py, work_up_to(&scope.0), move |budget| binding::table(&game, &region, first, budget))?;
        let rows =
            numbers.chunks(names.len()).map(|row| py.check_signals().and_then(|()| PyTuple::new(py, ints(py, row)?)));
        let rows = rows.collect::<PyResult<_>>()?;
        Ok((names, rows))
    }

    fn plot(
        &self,
        py: Python,
        scope: Scope,
        first: Option<u64>,
        values: bool,
        title: Option<String>,
        limits: Limits,
    ) -> PyResult<Picture> {
        let (game, region) = (self.0.clone(), scope.region()?);
        limits.run(py, work_up_to(&scope.0), move |budget| {
            if values {
                binding::plot_values(&game, &region, title.as_deref(), budget)
            } else {
                binding::plot_table(&game, &region, first, title.as_deref(), budget)
            }
        })
    }

    fn count<'py>(
        &self,
        py: Python<'py>,
        scope: Scope,
        sum: bool,
        winning: bool,
        limits: Limits,
    ) -> PyResult<Int<'py>> {
        let (game, region) = (self.0.clone(), scope.region()?);
        int(py, &limits.run(py, Work::Sized, move |budget| binding::count(&game, &region, sum, winning, budget))?)
    }

    fn values<'py>(
        &self,
        py: Python<'py>,
        scope: Scope,
        limits: Limits,
    ) -> PyResult<(Vec<u64>, Bound<'py, PyByteArray>)> {
        let (game, region) = (self.0.clone(), scope.region()?);
        let (shape, values) = limits.run(py, Work::Sized, move |budget| binding::values(&game, &region, budget))?;
        let bytes = PyByteArray::new_with(py, size_of_val(&values[..]), |bytes| {
            bytes.as_chunks_mut().0.iter_mut().zip(values).for_each(|(slot, value)| *slot = value.to_ne_bytes());
            Ok(())
        })?;
        Ok((shape, bytes))
    }

    fn period<'py>(
        &self,
        py: Python<'py>,
        max: Option<u64>,
        limits: Limits,
    ) -> PyResult<(Vec<Int<'py>>, String, String)> {
        let game = self.0.clone();
        let period = limits.run(py, work_up_to(&max), move |budget| game.period(max, budget))?;
        let numbers = ints(py, &[period.preperiod(), period.period(), period.saltus()])?;
        Ok((numbers, word(period.evidence()), period.text(language())))
    }

    /// The quotient in words and as JSON, and its certificate if it can have one.
    fn quotient(&self, py: Python, max: Option<u64>, limits: Limits) -> PyResult<(String, String, Option<String>)> {
        let game = self.0.clone();
        limits.run(py, work_up_to(&max), move |budget| Ok(binding::quotient(&game.quotient(max, budget)?, language())))
    }

    /// For each heap that is legal, its Grundy value and its misère values.
    fn genus(&self, py: Python, max: u64, limits: Limits) -> PyResult<Vec<Option<Genus>>> {
        let game = self.0.clone();
        let genera = limits.run(py, Work::Sized, move |budget| game.genus(max, budget))?;
        Ok(genera.into_iter().map(|genus| genus.map(|genus| (genus.grundy(), genus.misere()))).collect())
    }

    /// The formula in words and as JSON, and its obligations.
    fn guess(
        &self,
        py: Python,
        subject: Subject,
        grundy: bool,
        limits: Limits,
    ) -> PyResult<(String, String, Option<String>)> {
        let game = self.0.clone();
        let thesis = with_flags(subject.thesis(), [Thesis::grundy], [grundy]);
        let statement = limits.run(py, Work::OneAnswer, move |budget| game.guess(&thesis, budget))?;
        let (text, json) = binding::statement(&statement, language());
        Ok((text, json, statement.obligations().map(str::to_owned)))
    }

    /// `None` if there is no such thing to print.
    fn export(
        &self,
        py: Python,
        is_cpp: bool,
        subject: Subject,
        layout: Layout,
        limits: Limits,
    ) -> PyResult<Option<String>> {
        let Layout(flags, max, words, print) = layout;
        let changes = [Export::cases, Export::counted, Export::parts, Export::until_zero, Export::conjecture];
        let export = max.into_iter().fold(with_flags(Export::default(), changes, flags), Export::max);
        let Some(export) = binding::export(export, subject.thesis(), words.as_deref(), &print).or_raise()? else {
            return Ok(None);
        };
        let game = self.0.clone();
        let target = if is_cpp { Target::Cpp } else { Target::Python };
        limits.run(py, Work::OneAnswer, move |budget| game.export(target, &export, budget).map(Some))
    }

    /// The verdict in words and as JSON, and the certificate of a proof.
    fn prove(
        &self,
        py: Python,
        subject: Subject,
        numeral: Option<&str>,
        claim: Option<&str>,
        values: (bool, Option<u64>),
        limits: Limits,
    ) -> PyResult<(String, String, Option<String>)> {
        let thesis = with_flags(subject.thesis(), [Thesis::grundy], [values.0]);
        let thesis = values.1.into_iter().fold(thesis, Thesis::value);
        let thesis = numeral.map(str::parse).transpose().or_raise()?.into_iter().fold(thesis, Thesis::numeral);
        let (game, thesis) = (self.0.clone(), claim.into_iter().fold(thesis, Thesis::claim));
        let verdict = limits.run(py, Work::OneAnswer, move |budget| game.prove(&thesis, budget))?;
        let certificate = match &verdict {
            Verdict::Proved(proof) => Some(proof.certificate().to_string()),
            _ => None,
        };
        Ok((verdict.text(language()), binding::verdict_json(&verdict, language()), certificate))
    }
}

type Genus = (u64, Vec<u64>);
type Move<'py> = (usize, Vec<Int<'py>>, Vec<Vec<Int<'py>>>);
/// The outcome, the moves, the Grundy value, the evidence and the text.
type Solution<'py> = (&'static str, Vec<Move<'py>>, Option<Int<'py>>, String, String);

/// Solves a sum, whose terms are games with their numbers. `asked` is `all`, `grundy`, `explain` and `conjecture`.
/// The moves of a drawn position are those that keep the draw.
#[pyfunction]
pub(crate) fn solve<'py>(
    py: Python<'py>,
    first: (Bound<Game>, Vec<Int>),
    others: Vec<(Bound<Game>, Vec<Int>)>,
    asked: [bool; 4],
    limits: Limits,
) -> PyResult<Solution<'py>> {
    let term = |(game, numbers): &(Bound<Game>, Vec<Int>)| -> PyResult<Position> {
        let numbers = numbers.iter().map(number).collect::<PyResult<Vec<Number>>>()?;
        Position::new(&game.get().0, numbers).or_raise()
    };
    let position = others.iter().try_fold(term(&first)?, |sum, other| sum.plus(term(other)?).or_raise())?;
    let extras = [Question::all_moves, Question::grundy, Question::explain, Question::conjecture];
    let question = with_flags(Question::default(), extras, asked);
    let (text, report) = limits.run(py, Work::OneAnswer, move |budget| {
        position.analyse(question, budget).map(|report| (binding::report_text(&report, language()), report))
    })?;
    let moves = report.moves().chain(report.drawing()).map(|step| {
        Ok((
            step.part(),
            ints(py, &step.from())?,
            step.to().iter().map(|part| ints(py, part)).collect::<PyResult<_>>()?,
        ))
    });
    let grundy = report.grundy().map(|value| int(py, &value)).transpose()?;
    Ok((letter(report.class()), moves.collect::<PyResult<_>>()?, grundy, word(report.evidence()), text))
}
