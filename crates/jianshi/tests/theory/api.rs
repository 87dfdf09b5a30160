//! The released API, item by item. A change that would break a user's program stops this from compiling.
#![allow(clippy::type_complexity, reason = "the types are written out to pin them")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use jianshi::{
    Budget, Certificate, Counterexample, Error, ErrorKind, Evidence, Game, Language, Move, Number, Numeral, Outcome,
    Period, Position, Proof, Question, Region, Report, Result, Target, Thesis, Verdict,
};
use serde::Serialize;

fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
fn textual<T: Display + FromStr<Err = Error>>() {}
fn comparable<T: Copy + Eq>() {}
fn serialisable<T: Serialize>() {}
fn defaulted<T: Default + Clone + Debug + Send + Sync>() {}

type Visit = fn(&[Number]) -> ControlFlow<()>;

#[test]
fn the_released_items_keep_their_signatures() {
    let _ = (plain::<Game>, plain::<Position>, plain::<Report>, plain::<Region>, plain::<Period>, plain::<Error>);
    let _ = (plain::<Verdict>, plain::<Proof>, plain::<Counterexample>, plain::<Certificate>, plain::<Move>);
    let _ = (textual::<Game>, textual::<Number>, textual::<Numeral>, textual::<Certificate>);
    let _ = (comparable::<Outcome>, comparable::<Evidence>, comparable::<ErrorKind>, comparable::<Language>);
    let _ = (serialisable::<Report>, serialisable::<Move>, serialisable::<Period>, serialisable::<Number>);
    let _ = (defaulted::<Budget>, defaulted::<Question>, defaulted::<Thesis>, defaulted::<Evidence>);

    let _: fn(Budget, Duration) -> Budget = Budget::time;
    let _: fn(Budget, u64) -> Budget = Budget::memory;
    let _: fn(Budget, usize) -> Budget = Budget::threads;
    let _: fn(Budget, Arc<AtomicBool>) -> Budget = Budget::cancel_on;
    let _: fn(Budget, fn(u64, u64)) -> Budget = Budget::on_progress;
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error, Language) -> &str = Error::message;
    let _: fn(&Number) -> Option<u64> = Number::to_u64;
    let _: fn(&[u8]) -> Number = Number::from_le_bytes;
    let _: fn(&Number) -> Vec<u8> = Number::to_le_bytes;
    let _: fn(&Numeral, &Number, &Budget) -> Result<String> = Numeral::encode;
    let _: fn(&Numeral, &str, &Budget) -> Result<Number> = Numeral::decode;

    let _: fn(Game) -> Game = Game::misere;
    let _: fn(&Game, u64, &Budget) -> Result<Vec<Option<u64>>> = Game::values;
    let _: fn(&Game, Option<u64>, &Budget) -> Result<Period> = Game::period;
    let _: fn(&Game, &Thesis, &Budget) -> Result<Verdict> = Game::prove;
    let _: fn(&Game, &Region, &Budget, Visit) -> Result<()> = Game::table;
    let _: fn(&Game, &Region, &Budget) -> Result<Number> = Game::count;
    let _: fn(&Game, &Region, &Budget) -> Result<(Number, Number)> = Game::count_and_sum;
    let _: fn(u64) -> Region = Region::up_to;
    let _: fn() -> Region = Region::unbounded;
    let _: fn(Region, usize) -> Region = Region::heaps;
    let _: fn(Region, &str) -> Region = Region::such_that;
    let _: fn(Region, bool) -> Region = Region::sorted;
    let _: [fn(&Period) -> Number; 3] = [Period::preperiod, Period::period, Period::saltus];
    let _: fn(&Period) -> Evidence = Period::evidence;
    let _: fn(&Period, Language) -> String = Period::text;

    let _: fn(&Game, Vec<u64>) -> Result<Position> = Position::new;
    let _: fn(&str) -> Result<Position> = Position::parse;
    let _: fn(Position, Position) -> Result<Position> = Position::plus;
    let _: fn(&Position, &Budget) -> Result<Report> = Position::solve;
    let _: fn(&Position, Question, &Budget) -> Result<Report> = Position::ask;
    let _: [fn(Question) -> Question; 3] = [Question::all_moves, Question::grundy, Question::explain];
    let _: fn(&Report) -> Outcome = Report::outcome;
    let _: fn(&Report) -> Option<Number> = Report::grundy;
    let _: fn(&Report) -> Evidence = Report::evidence;
    let _: fn(&Report, Language) -> String = Report::text;
    let _: fn(&Report) -> usize = |report| report.moves().len();
    let _: fn(Move) -> (usize, Vec<Number>, Vec<Vec<Number>>) = |step| (step.part(), step.from(), step.to());

    let _: fn(Thesis, usize) -> Thesis = Thesis::heaps;
    let _: fn(Thesis, Numeral) -> Thesis = Thesis::numeral;
    let _: fn(Thesis, &str) -> Thesis = Thesis::claim;
    let _: fn(Box<Proof>) -> Verdict = Verdict::Proved;
    let _: fn(Counterexample) -> Verdict = Verdict::Refuted;
    let _: fn(&Verdict, Language) -> String = Verdict::text;
    let _: fn(&Proof) -> &str = Proof::numeral;
    let _: fn(&Proof) -> usize = Proof::states;
    let _: fn(&Proof, Language) -> Option<&str> = Proof::law;
    let _: fn(&Proof) -> Option<&str> = Proof::formula;
    let _: fn(&Proof) -> Vec<(String, String)> = Proof::parameters;
    let _: fn(&Proof) -> &Certificate = Proof::certificate;
    let _: fn(&Counterexample) -> Vec<Number> = Counterexample::position;
    let _: fn(&Counterexample) -> Outcome = Counterexample::outcome;
    let _: fn(&Certificate, &Budget) -> Result<()> = Certificate::check;
    let _: fn(&Certificate, Target, &Budget) -> Result<String> = Certificate::export;
    let _ = [Target::Walnut, Target::WalnutAutomaton, Target::WalnutScript, Target::Cpp, Target::Python, Target::Dot];
    let _ = [ErrorKind::BadInput, ErrorKind::Undecided, ErrorKind::Cancelled, ErrorKind::Rejected];

    // Users match on an outcome without a wildcard, order evidence, and keep numbers in maps.
    let (Outcome::Win | Outcome::Loss) = Outcome::Win;
    assert!(Evidence::Theorem < Evidence::Searched && Evidence::Searched < Evidence::Proved);
    fn key<T: Ord + Hash + Default + From<u8> + From<u128> + From<usize>>() {}
    key::<Number>();
}
