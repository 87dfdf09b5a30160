//! Works out the cells of a grid.

use super::offsets::Offsets;
use super::partitions::Partitions;
use super::seen::Seen;
use super::window::Window;
use super::{Grid, ILLEGAL, UNKNOWN};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::lang::{Form, Options, Program, Workspace};
use crate::model::{Goal, Run};
use crate::text::limits;

/// How one rule's options are read.
enum Reading {
    /// One run a position: through the window for its remainder modulo the stride.
    Windows { stride: usize, windows: Vec<Window> },
    /// All the splits of a heap at once.
    Partitions(Partitions),
    /// Cell by cell.
    Direct,
}

/// Runs shorter than this are read directly.
const SHORT: i64 = 4;

impl Grid {
    fn reading(&self, program: &Program, options: &Options, budget: &Budget) -> Reading {
        let rule = &options.rule;
        if let Some(shape) = options.partition() {
            return Reading::Partitions(Partitions::new(shape));
        } else if let (Some(step), 1, 1) = (&options.step, rule.choices.len(), rule.parts.len())
            && step.iter().zip(&self.extents).all(|(step, extent)| step.abs() <= extent / SHORT)
            && let stride @ 1.. = self.index(step).unsigned_abs() as usize
            && (stride * size_of::<Window>() * program.moves.len()) as u64 <= budget.bytes() / 4
        {
            return Reading::Windows { stride, windows: vec![Window::default(); stride] };
        }
        Reading::Direct
    }

    /// Notes the coordinates along which a run leaves the box, given the largest of each of its numbers.
    #[inline]
    fn leaves(&mut self, largest: impl Iterator<Item = i64>) -> bool {
        let mut leaves = false;
        for (number, axis) in largest.zip((0..self.extents.len()).cycle()) {
            let outside = number > self.extents[axis];
            self.too_short[axis] |= outside;
            leaves |= outside;
        }
        leaves
    }

    /// The first cell of one part of a run, and the distance to the next.
    #[inline]
    fn line(&self, run: Run, part: usize) -> (i64, i64) {
        let numbers = part * self.extents.len()..(part + 1) * self.extents.len();
        (self.index(&run.start[numbers.clone()]), if run.count > 1 { self.index(&run.step[numbers]) } else { 0 })
    }

    /// Reads evenly spaced cells. Returns the window that now holds them, if one does.
    #[inline(always)]
    fn read_line(
        &self,
        reading: &mut Reading,
        (first, step): (i64, i64),
        count: i64,
        seen: &mut Seen,
    ) -> Option<usize> {
        let (&mut Reading::Windows { stride, ref mut windows }, SHORT..) = (reading, count) else {
            for index in 0..count {
                seen.note(self.cells[(first + index * step) as usize]);
                seen.work += 1;
                if seen.wins {
                    break;
                }
            }
            return None;
        };
        let low = first.min(first + step * (count - 1)) as usize;
        let slot = if stride == 1 { 0 } else { (low as u32 % stride as u32) as usize };
        let window = &mut windows[slot];
        let travel = window.slide(&self.cells, low, low + count as usize * stride, stride, seen.with_values);
        seen.work += if travel > 64 * stride { travel / stride } else { 8 };
        seen.unknown |= window.unknown > 0;
        seen.wins |= window.losing > 0 && !seen.with_values;
        Some(slot)
    }

    fn read_split(&self, run: Run, all_known: bool, seen: &mut Seen) {
        let (parts, count, line) =
            (run.start.len() / self.extents.len(), run.count as usize, |part: usize| self.line(run, part));
        seen.work += count;
        if let (2, true, [(rising, 1), (falling, -1)] | [(falling, -1), (rising, 1)]) =
            (parts, all_known, [line(0), line(1)])
        {
            // A heap split in two: the hot loop of octal games.
            let (rising, falling) =
                (&self.cells[rising as usize..][..count], &self.cells[falling as usize + 1 - count..][..count]);
            let (marks, stamp) = (&mut seen.marks[..], seen.stamp);
            rising.iter().zip(falling.iter().rev()).for_each(|(left, right)| marks[(left ^ right) as usize] = stamp);
        } else {
            let lines: smallvec::SmallVec<[(i64, i64); 4]> = (0..parts).map(line).collect();
            for index in 0..run.count {
                let mut values = lines.iter().map(|(start, step)| self.cells[(start + index * step) as usize]);
                seen.note(values.try_fold(0, |xor, value| (value < ILLEGAL).then_some(xor ^ value)).unwrap_or(UNKNOWN));
            }
        }
    }
}

struct Filler<'a> {
    program: &'a Program,
    offsets: Offsets,
    /// The rules that are not among the offsets.
    moves: &'a [&'a Options],
    readings: Vec<Reading>,
    /// For each rule that is a line, the cell of its option.
    cells: Vec<Form>,
    goal: Goal,
    seen: Seen,
    /// The rule and the window of each run of the position in hand.
    used: Vec<(usize, usize)>,
    /// No cell so far is unknown or illegal.
    all_known: bool,
    work: Workspace<'a>,
}

impl Filler<'_> {
    #[inline]
    fn evaluate(&mut self, grid: &mut Grid, position: &[i64], cell: usize) -> Result<u32> {
        let Self { program, seen, used, work, .. } = self;
        if !program.is_legal(position, &mut work.registers)? {
            return Ok(ILLEGAL);
        }
        (seen.has_move, seen.wins, seen.unknown, seen.stamp) = (false, false, false, cell as u32 + 1);
        used.clear();
        let mut moves = self.moves;
        if program.is_end(position, &mut work.registers)? {
            moves = &[];
        } else if seen.with_values && self.all_known {
            let (marks, stamp) = (&mut seen.marks[..], seen.stamp);
            seen.work += self.offsets.each(position, &grid.cells[..cell], |value| {
                marks[value as usize] = stamp;
                true
            });
        } else {
            seen.work += self.offsets.each(position, &grid.cells[..cell], |value| {
                seen.has_move = true;
                seen.note(value);
                !seen.wins
            });
        }
        for (rule, (options, reading)) in moves.iter().zip(&mut self.readings).enumerate() {
            if seen.wins {
                break;
            } else if let Some(line) = &options.line {
                let Some((low, high)) = line.choices(position) else { continue };
                seen.has_move = true;
                let largest = |result: &Form| {
                    result
                        .slope
                        .saturating_mul(if result.slope > 0 { high } else { low })
                        .saturating_add(result.at(position))
                };
                if !program.progress.shrinks && grid.leaves(line.results().iter().map(largest)) {
                    seen.unknown = true;
                    continue;
                }
                let form = &self.cells[rule];
                let first = form.at(position).wrapping_add(form.slope.wrapping_mul(low));
                let count = if form.slope == 0 { 1 } else { high - low + 1 };
                used.extend(grid.read_line(reading, (first, form.slope), count, seen).map(|slot| (rule, slot)));
            } else if self.all_known
                && seen.with_values
                && let Reading::Partitions(partitions) = reading
            {
                seen.work += partitions.each(&grid.cells[..cell], seen.marks.len(), |value| seen.note(value));
            } else if program.progress.shrinks
                && let Some(rule_of_divisors) = &options.divisor_line
                && let dividend @ 1.. = rule_of_divisors.dividend.at(position)
                && let Some((low @ 1.., high)) = rule_of_divisors.line.choices(position)
            {
                let form = &self.cells[rule];
                let origin = form.at(position);
                let divisors = work.divisors.of(dividend as u64);
                seen.work += divisors.len();
                let allowed =
                    divisors.iter().map(|&divisor| divisor as i64).filter(|divisor| (low..=high).contains(divisor));
                let cells = &grid.cells[..];
                let values =
                    allowed.map(|divisor| cells[origin.wrapping_add(form.slope.wrapping_mul(divisor)) as usize]);
                seen.note_all(values, self.all_known);
            } else {
                program.each_of(options, position, work, &mut |run: Run| {
                    seen.has_move = true;
                    let largest = run
                        .start
                        .iter()
                        .zip(run.step)
                        .map(|(start, step)| *start.max(&(start + step * (run.count - 1))));
                    if !program.progress.shrinks && grid.leaves(largest) {
                        seen.unknown = true;
                    } else if run.start.len() > position.len() {
                        grid.read_split(run, self.all_known, seen);
                    } else {
                        used.extend(
                            grid.read_line(reading, grid.line(run, 0), run.count, seen).map(|slot| (rule, slot)),
                        );
                    }
                    Ok(!seen.wins)
                })?;
            }
        }
        Ok(match self.goal {
            _ if seen.wins => 1,
            _ if seen.unknown => UNKNOWN,
            Goal::Outcome(convention) => u32::from(convention.is_misere() && !seen.has_move),
            Goal::Value if used.is_empty() => seen.marks.iter().take_while(|&&mark| mark == seen.stamp).count() as u32,
            Goal::Value => {
                let window = |&(rule, slot): &(usize, usize)| {
                    if let Reading::Windows { windows, .. } = &self.readings[rule] { windows.get(slot) } else { None }
                };
                seen.least_missing(&used.iter().filter_map(window).collect::<smallvec::SmallVec<[&Window; 8]>>())
            }
        })
    }

    fn reading_bytes(&self) -> usize {
        let bytes = |reading: &Reading| match reading {
            Reading::Windows { windows, .. } => windows.iter().map(Window::bytes).sum(),
            Reading::Partitions(partitions) => partitions.bytes,
            Reading::Direct => 0,
        };
        self.readings.iter().map(bytes).sum()
    }
}

pub(super) fn fill(grid: &mut Grid, program: &Program, order: &[usize], goal: Goal, budget: &Budget) -> Result<()> {
    // In misère play it matters whether a move exists, so moves to illegal cells cannot be let through.
    let moves = match &program.free_moves {
        Some(free_moves) if goal != Goal::MISERE => free_moves,
        _ => &program.moves,
    };
    let (offsets, moves) = Offsets::gather(grid, program, moves, budget);
    let mut filler = Filler {
        program,
        offsets,
        moves: &moves,
        readings: moves.iter().map(|options| grid.reading(program, options, budget)).collect(),
        cells: moves
            .iter()
            .map(|options| options.line.as_ref().or(options.divisor_line.as_ref().map(|divisors| &divisors.line)))
            .map(|line| line.map(|line| line.weighted(&grid.strides)).unwrap_or_default())
            .collect(),
        goal,
        seen: Seen { with_values: goal == Goal::Value, marks: vec![0; 2], ..Seen::default() },
        used: Vec::new(),
        all_known: true,
        work: Workspace::new(budget),
    };
    let (mut position, mut sorted) = (vec![0; order.len()], vec![0; order.len()]);
    let (mirrors, size, mut meter) =
        (program.symmetric && program.progress.shrinks, grid.cells.len(), Meter::new(budget));
    let mut next_review = 4096;
    // The offsets count their own work.
    let cost = 4 + program.cost.saturating_sub(4 * program.moves.len().saturating_sub(moves.len()) as u64);
    for cell in 0..size {
        let value = if mirrors && !position.is_sorted() {
            sorted.copy_from_slice(&position);
            sorted.sort_unstable();
            grid.cells[grid.index(&sorted) as usize]
        } else {
            // A fault at one position matters only if play reaches it, and then the search reports it.
            filler.evaluate(grid, &position, cell).or_else(|_| budget.check().map(|()| UNKNOWN))?
        };
        grid.cells[cell] = value;
        filler.all_known &= value < ILLEGAL;
        if value < ILLEGAL && value as usize >= filler.seen.marks.len() {
            filler.seen.marks.resize((value as usize + 1).next_power_of_two(), 0);
        }
        let work = std::mem::take(&mut filler.seen.work) as u64 + cost;
        meter.advance(work, cell as u64, size as u64)?;
        if cell == next_review {
            next_review += size / 64 + 4096;
            budget
                .reserve((4 * (size + filler.seen.marks.len()) + filler.reading_bytes()) as u128, limits::the_table)?;
        }
        for &axis in order.iter().rev() {
            position[axis] = if position[axis] < grid.extents[axis] { position[axis] + 1 } else { 0 };
            if position[axis] > 0 {
                break;
            }
        }
    }
    Ok(())
}
