//! The order in which the solvers are tried. Every choice of an engine, and every threshold for one, is here.
//!
//! The idea throughout: work that may fail gets a small share of what the sure way would cost, and gets all
//! the time that there is only when no sure way fits.

use super::solver::Effort::{Brief, Exhaustive, Full, Instant};
use super::solver::Role::{LastResort, Recall, Shortcut, Sure};
use super::solver::{
    Attempt, Counted, Method, MisereCondition, MisereTask, PartCondition, Plan, Purpose, RegionCondition, RegionTask,
    Step, SumCondition, SumTask, Task, method,
};
use super::solvers::{
    ByAmounts, ByFlatValues, ByFlats, ByGrid, ByLargeHeaps, ByLaw, ByLosers, ByParts, ByPeriod, ByQuotient,
    ByRetrograde, BySearch, BySieve, BySteps, ByStoredSweep, BySumSearch, BySweep, ByTameness, ByTheorem, ByWholeSums,
    ByWritingOut, OneByOne, SingleHeaps,
};
use crate::budget::Budget;
use crate::games::Arity;
use crate::lang::Program;
use crate::misere::can_be_numbered;
use crate::number::saturated;
use crate::table::grid::Grid;

pub(crate) static PLAN: Plan =
    Plan { part: PART, boxes: BOXES, sums: SUMS, misere: MISERE, list: LIST, tableless: TABLELESS, tally: TALLY };

const THEOREM: &[Method] = &[method::<ByTheorem>()];
const PERIOD: &[Method] = &[method::<ByPeriod>()];
const LAW: &[Method] = &[method::<ByLaw>()];
const SEARCH: &[Method] = &[method::<BySearch>()];
const QUOTIENT: &[Method] = &[method::<ByQuotient>()];
const TAMENESS: &[Method] = &[method::<ByTameness>()];
const LARGE_HEAPS: &[Method] = &[method::<ByLargeHeaps>()];
const SUM_SEARCH: &[Method] = &[method::<BySumSearch>()];
/// The fastest first. The grid takes any rules.
const TABLES: &[Method] = &[
    method::<BySieve>(),
    method::<ByAmounts>(),
    method::<ByStoredSweep>(),
    method::<BySteps>(),
    method::<ByLosers>(),
    method::<ByFlatValues>(),
    method::<ByGrid>(),
];
const GRID: &[Method] = &[method::<ByGrid>()];
const ONE_BY_ONE: &[Method] = &[method::<OneByOne>()];
/// The ways through every position of a region, the fastest first. The last takes any rules.
const WALKS: &[Method] =
    &[method::<ByTheorem>(), method::<SingleHeaps>(), method::<BySweep>(), method::<ByFlats>(), method::<OneByOne>()];

/// One part of a position.
const PART: &[Step<PartCondition>] = &[
    Step::new(Shortcut, THEOREM, Instant).when(&[is_in_the_position]),
    Step::new(Recall, PERIOD, Instant).when(&[is_a_large_heap]),
    Step::new(Recall, LAW, Instant).when(&[is_in_the_position, is_large]),
    Step::new(Recall, TABLES, Instant),
    Step::new(Recall, SEARCH, Instant),
    // One heap whose moves take fixed amounts. Most such games show a period among their first values.
    Step::new(Shortcut, PERIOD, Brief(QUICK_PERIOD)).one_part_in(PERIOD_SHARE).when(&[is_a_large_heap]),
    Step::new(Shortcut, SEARCH, Brief(SHORT_SEARCH)).when(&[takes_without_splitting, may_reach_few_positions]),
    Step::new(Sure, PERIOD, Exhaustive).when(&[is_a_large_heap]),
    Step::new(Shortcut, PERIOD, Brief(u64::MAX)).one_part_in(PERIOD_SHARE).when(&[may_have_a_period, a_table_fits]),
    Step::new(Shortcut, PERIOD, Full).when(&[may_have_a_period, no_table_fits]),
    // Any rules.
    Step::new(Shortcut, LAW, Brief(QUICK_LAW)).one_part_in(LAW_SHARE).when(&[is_in_the_position, is_large]),
    Step::new(Shortcut, SEARCH, Brief(SHORT_SEARCH)).when(&[may_reach_few_positions]),
    Step::new(Shortcut, LAW, Full).when(&[is_in_the_position, is_large, no_table_fits]),
    Step::new(Shortcut, LAW, Brief(LONG_LAW)).one_part_in(LONG_LAW_SHARE).when(&[is_in_the_position, is_beyond_a_grid]),
    Step::new(Sure, TABLES, Full),
    Step::new(Sure, GRID, Full).when(&[only_the_grid_fits]),
    Step::new(LastResort, SEARCH, Brief(LAST_SEARCH)).when(&[has_only_offsets]),
    Step::new(LastResort, SEARCH, Full).when(&[depends_on_the_position]),
];

/// Every part up to some corner. An exhaustive step is asked only whether it has room.
const BOXES: &[Step<PartCondition>] = &[
    Step::new(Sure, PERIOD, Exhaustive).when(&[is_a_large_heap]),
    Step::new(Sure, TABLES, Exhaustive),
    Step::new(Sure, GRID, Exhaustive),
    Step::new(Shortcut, PERIOD, Full).when(&[may_have_a_period]),
];

/// A position with a part of a script.
const SUMS: &[Step<SumCondition>] = &[
    Step::new(Shortcut, &[method::<ByWritingOut>()], Full).when(&[has_few_large_numbers]),
    Step::new(Sure, &[method::<ByParts>()], Full).when(&[needs_the_values_of_parts]),
    Step::new(Sure, &[method::<ByRetrograde>()], Full).when(&[|task| task.has_draws]),
    Step::new(Sure, &[method::<ByWholeSums>()], Full).when(&[|task| !task.has_draws]),
];

/// A misère sum. A quotient may be infinite where a search is short, and small where no search would end. Neither
/// can be told beforehand, so they take turns.
const MISERE: &[Step<MisereCondition>] = MISERE_ROUNDS.as_flattened();

static MISERE_ROUNDS: [[Step<MisereCondition>; 4]; 7] = [
    [
        Step::new(Recall, QUOTIENT, Instant),
        Step::new(Recall, TAMENESS, Instant),
        Step::new(Recall, LARGE_HEAPS, Instant),
        Step::new(Shortcut, QUOTIENT, Brief(QUICK_TURN)),
    ],
    turns(QUICK_TURN),
    turns(4 * QUICK_TURN),
    turns(SHORT_TURN),
    turns(4 * SHORT_TURN),
    turns(LONG_TURN),
    [
        Step::new(Shortcut, TAMENESS, Brief(8 * LONG_TURN)),
        Step::new(Shortcut, SUM_SEARCH, Brief(4 * LONG_TURN)).when(&[can_be_searched]),
        Step::new(Sure, QUOTIENT, Full),
        Step::new(LastResort, SUM_SEARCH, Full).when(&[can_be_searched]),
    ],
];

/// A search starts afresh at each turn. The others go on from where they were, and so get less.
const fn turns(steps: u64) -> [Step<MisereCondition>; 4] {
    [
        Step::new(Shortcut, TAMENESS, Brief(steps)),
        Step::new(Shortcut, SUM_SEARCH, Brief(steps)).when(&[can_be_searched]),
        Step::new(Shortcut, LARGE_HEAPS, Brief(steps / 4)),
        Step::new(Shortcut, QUOTIENT, Brief(steps / 2)),
    ]
}

/// The rows of a table. Nobody can tell how far it must go for the rows that are wanted, so a walk gets a
/// little work, then more, with an attempt at a law after each. Each step goes on after the rows that are out.
const LIST: &[Step<RegionCondition>] = &[
    Step::new(Shortcut, THEOREM, Full).when(&[is_unfiltered]),
    Step::new(Shortcut, QUOTIENT, Brief(QUICK_TURN)).when(&[is_of_wild_sums]),
    Step::new(Shortcut, TAMENESS, Brief(QUICK_TURN)).when(&[is_of_wild_sums]),
    Step::new(Shortcut, WALKS, Brief(SHORT_WALK)).when(&[is_a_large_region, wants_a_law]),
    Step::new(Shortcut, LAW, Brief(QUICK_LAW_OF_ROWS)).when(&[is_a_large_region, wants_a_law]),
    Step::new(Shortcut, WALKS, Brief(LONG_WALK)).when(&[is_a_vast_region, wants_a_law]),
    Step::new(Shortcut, LAW, Full).when(&[is_a_vast_region, wants_a_law]),
    Step::new(Sure, WALKS, Full),
    Step::new(LastResort, LAW, Full).when(&[wants_a_law]),
];

/// A count.
const TALLY: &[Step<RegionCondition>] = &[
    Step::new(Shortcut, THEOREM, Instant).when(&[is_unfiltered]),
    Step::new(Shortcut, QUOTIENT, Brief(QUICK_TURN)).when(&[is_of_wild_sums]),
    Step::new(Shortcut, TAMENESS, Brief(LONG_TURN)).when(&[is_of_wild_sums]),
    Step::new(Shortcut, QUOTIENT, Brief(LONG_TURN)).when(&[is_of_wild_sums, has_many_sums]),
    Step::new(Sure, QUOTIENT, Full).when(&[is_of_wild_sums, is_a_vast_region, has_no_use_for_a_law]),
    Step::new(Shortcut, LAW, Full).when(&[is_a_vast_region, wants_a_law]),
    Step::new(Shortcut, LAW, Brief(QUICK_LAW))
        .one_part_in(LAW_SHARE_OF_A_COUNT)
        .when(&[is_a_large_region, wants_a_law]),
    Step::new(Sure, WALKS, Full),
    Step::new(LastResort, LAW, Full),
];

/// A region whose rules, or whose kind of rows, no other solver takes.
const SINGLY: &[Step<RegionCondition>] = &[
    Step::new(Shortcut, QUOTIENT, Brief(QUICK_TURN)).when(&[is_of_wild_sums, is_of_losers]),
    Step::new(Shortcut, TAMENESS, Brief(SHORT_TURN)).when(&[is_of_wild_sums, is_of_losers]),
    Step::new(Sure, ONE_BY_ONE, Full),
];

const TABLELESS: &[Step<RegionCondition>] =
    &[Step::new(Sure, &[method::<ByTheorem>(), method::<BySweep>(), method::<ByFlats>()], Full)];

impl Plan {
    pub(super) fn for_list(&self, task: &RegionTask) -> &'static [Step<RegionCondition>] {
        if task.game.script().is_some() || task.counted != Counted::Losing { SINGLY } else { self.list }
    }

    pub(super) fn for_tally(&self, task: &RegionTask) -> &'static [Step<RegionCondition>] {
        if task.game.script().is_some() { SINGLY } else { self.tally }
    }
}

/// A search of fewer positions is quicker than compiling rules.
const FEW_TO_SEARCH: u64 = 1 << 12;
/// With more numbers, a table is so much larger than what a search meets that the search is better.
const FEW_NUMBERS: usize = 4;

/// Smaller heaps are tabulated sooner than their rules are recognised.
const SMALL_HEAP: u64 = 256;
/// A period that is not needed may work out one value for so many that the table would have.
const PERIOD_SHARE: u64 = 64;
/// So many values take a few milliseconds, and prove the periods of most games that have one.
const QUICK_PERIOD: u64 = 1 << 14;

/// A table of fewer positions is quicker than any proof.
const FEW_CELLS: u64 = 1 << 22;
/// The most that a table takes for a cell, with all that it holds beside.
const CELL_BYTES: u64 = 16;
/// A cell that a law is learnt from costs about a hundred of a plain table, so this keeps it to a tenth of the work.
const LAW_SHARE: u64 = 1 << 10;
/// A count keeps no table and takes 64 positions at a time, so a law gets less beside it.
const LAW_SHARE_OF_A_COUNT: u64 = 1 << 18;
/// Most laws that exist show on tables of so many cells, within milliseconds.
const QUICK_LAW: u64 = 1 << 14;
/// Some tables keep so little that they fit where they take many seconds. A law then gets a second, longer look.
const LONG_LAW: u64 = 1 << 22;
const LONG_LAW_SHARE: u64 = 1 << 16;
/// A table that has outlasted a short walk is slow, and worth a longer look.
const QUICK_LAW_OF_ROWS: u64 = 1 << 16;

/// The steps of a search before a large table is built: some milliseconds.
const SHORT_SEARCH: u64 = 1 << 19;
/// The steps of a search when no table fits, in a game where nearly all positions are reachable: about a second.
const LAST_SEARCH: u64 = 1 << 26;

/// The steps of the turns at a misère sum: about ten milliseconds, a sixth of a second, and a few seconds.
const QUICK_TURN: u64 = 1 << 21;
const SHORT_TURN: u64 = 1 << 25;
const LONG_TURN: u64 = 1 << 29;
/// So many misère sums take most of a second one by one.
const MANY_SUMS: u64 = 1 << 20;

/// A walk through so many positions takes a second or more.
const LARGE_REGION: u64 = 1 << 30;
/// No walk would get through so many in a day.
const VAST_REGION: u64 = 1 << 44;
/// The steps of the first walks: a tenth of a second, and a few seconds.
const SHORT_WALK: u64 = 1 << 25;
const LONG_WALK: u64 = 1 << 30;

fn rules_are(task: &Task, test: impl FnOnce(&Program) -> bool) -> bool {
    task.problem.program().is_ok_and(|program| test(program))
}

/// Theorems and laws cost too much for each option of a position. A region has steps of its own for them.
fn is_in_the_position(task: &Task, _: &Budget) -> bool {
    task.purpose == Purpose::Position
}

fn is_a_large_heap(task: &Task, _: &Budget) -> bool {
    matches!(task.part, [heap] if saturated(heap) >= SMALL_HEAP)
}

fn may_have_a_period(task: &Task, budget: &Budget) -> bool {
    is_a_large_heap(task, budget) && rules_are(task, |program| program.heap_rules().is_some())
}

/// Then a large heap may reach so few others that a search is quickest.
fn takes_without_splitting(task: &Task, budget: &Budget) -> bool {
    may_have_a_period(task, budget) && !task.problem.game.splits()
}

/// Even a quick table may not fit a small budget.
fn is_large(task: &Task, budget: &Budget) -> bool {
    task.cells() > FEW_CELLS.min(budget.bytes() / CELL_BYTES)
}

fn is_beyond_a_grid(task: &Task, _: &Budget) -> bool {
    task.cells() > Grid::MOST_CELLS && rules_are(task, |program| !program.is_lattice())
}

/// A ray reaches all that lies along it, and a small table is as quick as a short search.
fn may_reach_few_positions(task: &Task, _: &Budget) -> bool {
    !task.problem.is_scan && task.cells() > SHORT_SEARCH && rules_are(task, |program| !program.has_ray())
}

fn a_table_fits(task: &Task, budget: &Budget) -> bool {
    first_has_room(TABLES, task, budget) || first_has_room(GRID, task, budget)
}

/// A long thin box has about as many lines as cells, and then a summary for each line takes more than the grid.
fn only_the_grid_fits(task: &Task, budget: &Budget) -> bool {
    !first_has_room(TABLES, task, budget) && first_has_room(GRID, task, budget)
}

/// Of the tables that do not decline.
fn first_has_room(tables: &[Method], task: &Task, budget: &Budget) -> bool {
    for table in tables {
        match (table.build)().room(task, budget) {
            Ok(Attempt::Declined(_)) => {}
            room => return matches!(room, Ok(Attempt::Done(()))),
        }
    }
    false
}

fn no_table_fits(task: &Task, budget: &Budget) -> bool {
    !a_table_fits(task, budget)
}

/// With a ray as well, a search would meet every position of the table that did not fit, at far greater cost.
fn has_only_offsets(task: &Task, _: &Budget) -> bool {
    rules_are(task, |program| program.is_lattice() && !program.has_ray())
}

/// Splits of fixed amounts reach every smaller heap, so a search is of no use for them either.
fn depends_on_the_position(task: &Task, budget: &Budget) -> bool {
    let is_octal = task.problem.game.splits() && may_have_a_period(task, budget);
    !is_octal && rules_are(task, |program| !program.is_lattice())
}

fn has_few_large_numbers(task: &SumTask) -> bool {
    task.width <= FEW_NUMBERS && task.cells > FEW_TO_SEARCH && !task.has_draws && !task.has_sides
}

/// One part that may draw is searched breadth first, which often needs few of the positions that it reaches.
fn needs_the_values_of_parts(task: &SumTask) -> bool {
    task.values_add_up() && (task.wants_value || !task.is_lone_and_loopy())
}

fn can_be_searched(task: &MisereTask) -> bool {
    task.can_be_searched()
}

/// Whether the positions are misère sums of heaps that no theorem adds up.
fn is_of_wild_sums(task: &RegionTask) -> bool {
    let game = task.game;
    let is_a_sum = task.scope.heaps > 1 || game.splits();
    let is_of_heaps = game.form().arity == Arity::Heaps && !game.starts_from(1) && can_be_numbered(game);
    task.scope.convention.is_misere() && is_a_sum && is_of_heaps && !game.is_tame()
}

fn is_of_losers(task: &RegionTask) -> bool {
    task.counted == Counted::Losing
}

fn has_many_sums(task: &RegionTask) -> bool {
    task.cells() >= MANY_SUMS
}

fn has_no_use_for_a_law(task: &RegionTask) -> bool {
    task.game.splits() || !wants_a_law(task)
}

fn is_unfiltered(task: &RegionTask) -> bool {
    task.filter.is_none()
}

/// A period is quicker to prove than a law, and the walks know how to look for one.
fn wants_a_law(task: &RegionTask) -> bool {
    let may_have_a_period = task.game.written().is_some_and(|program| program.heap_rules().is_some());
    task.filter.is_some() || !may_have_a_period
}

fn is_a_large_region(task: &RegionTask) -> bool {
    task.cells() >= LARGE_REGION
}

fn is_a_vast_region(task: &RegionTask) -> bool {
    task.cells() >= VAST_REGION
}
