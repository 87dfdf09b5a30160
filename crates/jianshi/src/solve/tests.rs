//! Each solver alone against the definition. The real plan would let a quick solver hide a wrong slow one.

#[allow(dead_code, reason = "the tests of the public API use the rest")]
#[path = "../../tests/theory/oracle.rs"]
pub(super) mod oracle;
#[path = "../../tests/theory/random_codes.rs"]
pub(super) mod random_codes;
#[path = "../../tests/theory/random_rules.rs"]
pub(super) mod random_rules;
#[path = "../../tests/theory/random_shapes.rs"]
mod random_shapes;

use std::rc::Rc;

use dashu_int::UBig;

use super::engine::Growth;
use super::scan::{Bounds, Scan};
use super::solver::Effort::{self, Brief, Exhaustive, Full, Instant};
use super::solver::Role::{Recall, Sure};
use super::solver::{Method, PartCondition, Plan, Purpose, Step, method};
use super::solvers::{
    ByAmounts, ByFlatValues, ByFlats, ByGrid, ByLaw, ByLosers, ByPeriod, ByQuotient, BySearch, BySieve, BySteps,
    ByStoredSweep, BySweep, ByTameness, ByTheorem, OneByOne, SingleHeaps,
};
use super::{Analyst, Answer, Ask, Counted, PLAN, RegionTask, Sum, list, tally};
use crate::budget::Budget;
use crate::error::Result;
use crate::games::Ruleset;
use crate::games::template::Template;
use crate::model::{Convention, Goal, Scope, Want};
use crate::number::saturated;
use crate::simd::Vectors;
use crate::table::flats::FlatValues;
use crate::table::grid::{Grid, ILLEGAL};
use crate::text::Language;
use oracle::{Oracle, Part, Rules, as_one_part, positions};
use random_rules::RandomGame;
use random_shapes::{SHAPES, Shape, shaped_game};

const THREADS: [usize; 3] = [1, 2, 8];
const SEEDS: u64 = 120;
/// A law is looked for on the smallest table only, so that games without one take no time.
const SMALL_LAW: Effort = Brief(0);

/// A game with the answers of the definition.
struct Case {
    text: String,
    game: Ruleset,
    convention: Convention,
    oracle: Oracle,
    size: usize,
    max: u64,
    /// The legal positions up to `max`, in table order.
    legal: Vec<Part>,
}

impl Case {
    fn new(text: &str, rules: Rules, size: usize, max: u64, convention: Convention) -> Self {
        let game = Template::parse(text).unwrap().fill(&[]).unwrap();
        let oracle = Oracle::new(vec![rules], convention.is_misere());
        Self { text: text.to_owned(), game, convention, oracle, size, max, legal: positions(size, max) }
    }

    fn random(random: &Rc<RandomGame>, convention: Convention) -> Self {
        let max = if random.splits { [0, 9, 3][random.size] } else { [0, 300, 13, 4][random.size] };
        Self::up_to(max, random, convention)
    }

    fn up_to(max: u64, random: &Rc<RandomGame>, convention: Convention) -> Self {
        let mut case = Self::new(&random.text, random.rules(), random.size, max, convention);
        case.legal.retain(|position| random.is_legal(position));
        case
    }

    /// Only built-in games have theorems, so some stand among the random ones.
    fn all() -> impl Iterator<Item = Self> {
        [Convention::Normal, Convention::Misere].into_iter().flat_map(|convention| {
            let built_in = [
                Self::new("bash:3", oracle::take_up_to(3), 1, 60, convention),
                Self::new("wythoff", oracle::wythoff(1), 2, 13, convention),
                Self::new("wythoff:2", oracle::wythoff(2), 2, 13, convention),
            ];
            let shaped =
                (0..SEEDS / 6).flat_map(|seed| [Shape::Linear, Shape::Licence].map(|shape| shaped_game(shape, seed)));
            let random = (0..SEEDS).map(RandomGame::new).chain(shaped);
            built_in.into_iter().chain(random.map(move |random| Self::random(&random, convention)))
        })
    }
}

fn leaked<T>(items: Vec<T>) -> &'static [T] {
    items.leak()
}

/// A plan in which only this solver may answer about a position.
fn for_parts(solver: Method, effort: Effort) -> &'static Plan {
    const IN_THE_POSITION: &[PartCondition] = &[|task, _| task.purpose == Purpose::Position];
    const FOR_A_TABLE: &[PartCondition] = &[|task, _| task.purpose == Purpose::Cell];
    let alone = leaked(vec![solver]);
    let mut steps = vec![Step::new(Recall, alone, Instant), Step::new(Sure, alone, effort)];
    // A law is learnt from a table, which another solver must make.
    if effort == SMALL_LAW {
        steps = steps.into_iter().map(|step| step.when(IN_THE_POSITION)).collect();
        let tables = [method::<ByGrid>(), method::<BySearch>()];
        steps.extend(tables.map(|table| Step::new(Sure, leaked(vec![table]), Full).when(FOR_A_TABLE)));
    }
    Box::leak(Box::new(Plan { part: leaked(steps), ..PLAN }))
}

/// A plan in which only this solver may answer about a region.
fn for_regions(solver: Method, effort: Effort) -> &'static Plan {
    let steps = leaked(vec![Step::new(Sure, leaked(vec![solver]), effort)]);
    Box::leak(Box::new(Plan { list: steps, tally: steps, ..PLAN }))
}

/// Whether there was an answer. A solver may decline, but no other error is allowed.
fn answered<T>(result: Result<T>) -> Option<T> {
    match result {
        Err(error) if error.is_undecided() => None,
        result => Some(result.unwrap()),
    }
}

fn words(numbers: &[UBig]) -> Part {
    numbers.iter().map(saturated).collect()
}

/// Asks about a few positions, and says whether any was answered.
fn check_parts(plan: &'static Plan, case: &mut Case, budget: &Budget) -> bool {
    let mut has_answered = false;
    let mut analyst = Analyst::new(plan);
    for position in fastrand::Rng::with_seed(case.max).choose_multiple(case.legal.iter(), 3) {
        let mut sum = Sum::of(case.game.clone(), case.convention);
        sum.push_parts(&position.iter().map(|&number| number.into()).collect::<Vec<UBig>>()).unwrap();
        // Misère play of a game that splits has solvers of its own, which are tested beside them.
        let is_misere = case.convention.is_misere();
        if is_misere && case.game.splits() {
            continue;
        }
        for grundy in [false, !is_misere] {
            let mut answer = Answer::default();
            if answered(analyst.solve(&sum, Ask { moves: Want::All, grundy }, budget, &mut answer)).is_none() {
                continue;
            }
            has_answered = true;
            let context = format!("{position:?} in {} under {:?}", case.text, case.convention);
            assert_eq!(answer.loses, case.oracle.loses(&as_one_part(position)), "{context}");
            let mut moves: Vec<oracle::Move> =
                answer.moves.iter().map(|step| (step.part, step.to.iter().map(|to| words(to)).collect())).collect();
            moves.sort();
            assert_eq!(moves, Vec::from_iter(case.oracle.winning_moves(&as_one_part(position))), "{context}");
            if grundy {
                assert_eq!(answer.grundy, Some(case.oracle.value(position).into()), "{context}");
            }
        }
    }
    has_answered
}

/// Asks for the table and the count, and says whether both were answered. Single heaps come in pairs too.
fn check_region(plan: &'static Plan, case: &mut Case, budget: &Budget) -> bool {
    let mut has_answered = check_box(plan, case, case.size, case.max, budget);
    if case.size == 1 {
        has_answered |= check_box(plan, case, 2, 5, budget);
    }
    has_answered
}

fn check_box(plan: &'static Plan, case: &mut Case, heaps: usize, max: u64, budget: &Budget) -> bool {
    let mut losing = positions(heaps, max);
    losing.retain(|position| {
        let parts: Vec<(usize, Part)> = position.chunks(case.size).map(|part| (0, part.to_vec())).collect();
        parts.iter().all(|(_, part)| case.legal.contains(part)) && case.oracle.loses(&parts)
    });
    let scope = Scope { heaps, max: Some(max.into()), sorted: false, convention: case.convention, needs_sum: true };
    let task = RegionTask { plan, game: &case.game, scope: &scope, filter: None, counted: Counted::Losing };
    let context = format!("{heaps} numbers of {} under {:?}", case.text, case.convention);

    let mut rows = Vec::new();
    let listed = answered(list(&task, budget, &mut |row| {
        rows.push(words(row));
        Ok(true)
    }));
    if listed.is_some() {
        assert_eq!(rows, losing, "{context}");
    }
    let counted = answered(tally(&task, budget));
    if let Some(tally) = &counted {
        assert_eq!(tally.count, UBig::from(losing.len()), "{context}");
        assert_eq!(tally.sum, UBig::from(losing.concat().iter().sum::<u64>()), "{context}");
    }
    listed.is_some() && counted.is_some()
}

type Check = fn(&'static Plan, &mut Case, &Budget) -> bool;

fn check_alone(solvers: &[(Method, Effort)], plan_for: fn(Method, Effort) -> &'static Plan, check: Check) {
    let plans: Vec<&Plan> = solvers.iter().map(|&(solver, effort)| plan_for(solver, effort)).collect();
    let mut answers = vec![[0; THREADS.len()]; solvers.len()];
    for mut case in Case::all() {
        for (plan, answers) in plans.iter().zip(&mut answers) {
            for (threads, answers) in THREADS.into_iter().zip(answers) {
                *answers += usize::from(check(plan, &mut case, &Budget::default().threads(threads)));
            }
        }
    }
    for ((solver, effort), answers) in solvers.iter().zip(answers) {
        let name = (solver.name)();
        let name = name.text(Language::English);
        println!("{name}, {effort:?}: {answers:?}");
        assert!(answers[0] > 0, "{name} never answered at {effort:?}");
        assert_eq!(answers, [answers[0]; THREADS.len()], "{name} answers less on some count of threads");
    }
}

const PART_SOLVERS: &[(Method, Effort)] = &[
    (method::<ByTheorem>(), Instant),
    (method::<ByPeriod>(), Brief(1 << 12)),
    (method::<ByPeriod>(), Exhaustive),
    (method::<BySieve>(), Full),
    (method::<ByStoredSweep>(), Full),
    (method::<ByAmounts>(), Full),
    (method::<BySteps>(), Full),
    (method::<ByLosers>(), Full),
    (method::<ByFlatValues>(), Full),
    (method::<ByGrid>(), Full),
    (method::<BySearch>(), Full),
    (method::<ByLaw>(), SMALL_LAW),
];

const REGION_SOLVERS: &[(Method, Effort)] = &[
    (method::<ByTheorem>(), Full),
    (method::<SingleHeaps>(), Full),
    (method::<BySweep>(), Full),
    (method::<ByFlats>(), Full),
    (method::<OneByOne>(), Full),
    (method::<ByLaw>(), SMALL_LAW),
];

/// These serve only misère sums, and are tested in `solvers/misere`.
const MISERE_SOLVERS: &[(Method, Effort)] = &[(method::<ByQuotient>(), Full), (method::<ByTameness>(), Full)];

#[test]
fn each_solver_of_parts_agrees_with_the_definition() {
    check_alone(PART_SOLVERS, for_parts, check_parts);
}

#[test]
fn each_solver_of_regions_agrees_with_the_definition() {
    check_alone(REGION_SOLVERS, for_regions, check_region);
}

#[test]
fn every_solver_of_the_plan_is_tested_alone() {
    let of_parts = PLAN.part.iter().chain(PLAN.boxes).flat_map(|step| step.methods);
    let of_regions = PLAN.list.iter().chain(PLAN.tally).flat_map(|step| step.methods);
    let with_tests = of_parts.map(|used| (used, PART_SOLVERS)).chain(of_regions.map(|used| (used, REGION_SOLVERS)));
    for (used, tested) in with_tests {
        let is_tested = tested.iter().chain(MISERE_SOLVERS).any(|(solver, _)| (solver.id)() == (used.id)());
        assert!(is_tested, "add {} to this file's lists", (used.name)().text(Language::English));
    }
}

/// Every cell of a box as this table has it, in table order, unless it declines.
fn cells(table: Method, case: &Case, goal: Goal) -> Option<Vec<u64>> {
    let budget = Budget::default();
    let bounds = Bounds { numbers: case.size, max: Some(case.max) };
    let mut scan = answered(Scan::new(for_parts(table, Full), &case.game, goal, bounds, Growth::AtOnce, &budget))?;
    let cell = |position: &Part| {
        let cell = answered(scan.get(position))?.unwrap();
        Some(if goal == Goal::Value { cell } else { cell.min(1) })
    };
    case.legal.iter().map(cell).collect()
}

/// The tables that serve a shape. The grid has paths of its own for divisors and for partitions.
fn tables_for(shape: Shape) -> Vec<Method> {
    match shape {
        Shape::Linear => vec![method::<ByLosers>(), method::<ByFlatValues>()],
        Shape::Licence => vec![method::<BySteps>()],
        Shape::Amounts => vec![method::<ByAmounts>()],
        Shape::Divisors => vec![method::<ByGrid>(), method::<BySearch>()],
        Shape::Partitions => vec![method::<ByGrid>()],
    }
}

/// Compares every cell of the tables for a shape with the `expected` ones. A table must take some of the games.
fn check_shape(shape: Shape, seeds: u64, sizes: [u64; 3], expected: fn(&mut Case, Goal) -> Option<Vec<u64>>) {
    let seeds = std::env::var("JIANSHI_SEEDS").map_or(seeds, |seeds| seeds.parse().unwrap());
    let tables = tables_for(shape);
    let mut answers = vec![0; tables.len()];
    for seed in 0..seeds {
        let random = shaped_game(shape, seed);
        let goals: &[Goal] = if random.splits { &[Goal::Value] } else { &[Goal::Value, Goal::NORMAL, Goal::MISERE] };
        for &goal in goals {
            let mut case = Case::up_to(sizes[random.size - 1], &random, goal.convention());
            for (&table, answers) in tables.iter().zip(&mut answers) {
                let Some(found) = cells(table, &case, goal) else { continue };
                let Some(expected) = expected(&mut case, goal) else { continue };
                let wrong = (0..found.len()).find(|&index| found[index] != expected[index]);
                assert_eq!(wrong.map(|index| &case.legal[index]), None, "seed {seed}, {goal:?}: {}", case.text);
                *answers += 1;
            }
        }
    }
    println!("{shape:?}: {answers:?} of {seeds}");
    assert!(answers.iter().all(|answers| 12 * answers >= seeds), "{shape:?}: only {answers:?} were answered");
}

fn by_definition(case: &mut Case, goal: Goal) -> Option<Vec<u64>> {
    let cell = |position: &Part| match goal {
        Goal::Value => case.oracle.value(position),
        Goal::Outcome(_) => u64::from(!case.oracle.loses(&as_one_part(position))),
    };
    Some(case.legal.iter().map(cell).collect())
}

#[test]
fn the_tables_for_each_shape_agree_with_the_definition() {
    for shape in SHAPES {
        let (seeds, sizes) = match shape {
            Shape::Linear => (300, [0, 11, 5]),
            Shape::Licence => (60, [0, 16, 5]),
            Shape::Divisors => (24, [110, 20, 0]),
            Shape::Partitions => (40, [30, 0, 0]),
            Shape::Amounts => (10, [200, 0, 0]),
        };
        check_shape(shape, seeds, sizes, by_definition);
    }
}

/// Rows longer than a word and values beyond a block are too much for the oracle, which has checked these two.
#[test]
fn the_tables_for_each_shape_agree_with_plainer_ones_on_large_boxes() {
    check_shape(Shape::Linear, 50, [0, 140, 20], |case, goal| cells(method::<ByGrid>(), case, goal));
    check_shape(Shape::Partitions, 8, [200, 0, 0], |case, goal| cells(method::<BySearch>(), case, goal));
}

#[test]
fn the_grids_paths_for_divisors_and_partitions_are_taken() {
    let count = |shape: Shape, is_taken: fn(&crate::lang::Options) -> bool| {
        let games = (0..24).map(|seed| Case::up_to(1, &shaped_game(shape, seed), Convention::Normal).game);
        games.filter(|game| game.written().unwrap().moves.iter().any(is_taken)).count()
    };
    assert!(count(Shape::Divisors, |options| options.divisor_line.is_some()) >= 6);
    assert!(count(Shape::Partitions, |options| options.partition().is_some()) >= 6);
}

/// These boxes have several bands of values, so that threads follow one another.
#[test]
fn bands_of_values_agree_with_the_grid_on_every_path_and_count_of_threads() {
    let mut checked = 0;
    for seed in 0..300 {
        let game = Case::up_to(1, &shaped_game(Shape::Linear, seed), Convention::Normal).game;
        let program = game.written().unwrap();
        let Some(flats) = program.flats().filter(|flats| flats.order.len() == 2 && FlatValues::can_hold(flats)) else {
            continue;
        };
        let extents = [330, 350];
        let build = |vectors: Vectors, threads: usize| {
            FlatValues::build(program, flats, &extents, vectors, &Budget::default().threads(threads)).unwrap().unwrap()
        };
        if build(Vectors::widest(), 1).largest().is_none_or(|(largest, _)| largest < 300) {
            continue;
        }
        let order = program.progress.order.as_deref().unwrap();
        let grid = Grid::build(program, order, &extents, Goal::Value, &Budget::default()).unwrap();
        for (vectors, threads) in Vectors::available().into_iter().flat_map(|vectors| [(vectors, 1), (vectors, 3)]) {
            let table = build(vectors, threads);
            for position in (0..=330).flat_map(|first| (first..=350).map(move |second| [first, second])) {
                let expected = grid.get(&position).filter(|&cell| cell != ILLEGAL).map(u64::from);
                assert_eq!(
                    table.get(&position),
                    expected,
                    "{position:?} of seed {seed}, {vectors:?}, {threads} threads"
                );
            }
        }
        checked += 1;
        if checked == 6 {
            return;
        }
    }
    panic!("only {checked} games had two bands of values");
}
