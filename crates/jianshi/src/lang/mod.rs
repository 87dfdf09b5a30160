//! The rule language: from text to a program that lists the options of a position.

pub(crate) mod affine;
mod allowance;
mod claim;
mod closed;
mod code;
mod cond;
mod divisible;
mod eventual;
mod expr;
mod facts;
mod flats;
mod heap;
mod interval;
mod licence;
mod line;
mod linear;
mod measure;
mod operation;
mod options;
mod parser;
mod partition;
mod print;
#[cfg(feature = "service")]
mod reach;
mod records;
mod rule;
pub(crate) mod script;
mod shape;
mod statement;
mod token;

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use dashu_int::{IBig, UBig};

pub(crate) use claim::{Claim, Definition, has_words_of_a_claim};
pub(crate) use closed::{closed, literals};
pub(crate) use code::{Registers, Test};
pub(crate) use cond::Cond;
pub(crate) use expr::{Atom, Expr};
pub(crate) use flats::{Flat, Flats};
pub(crate) use heap::{HeapRules, Split};
pub(crate) use licence::{Licensed, LicensedMove};
pub(crate) use line::Form;
pub(crate) use operation::Op;
pub(crate) use options::{LARGEST, Options, Workspace, too_large, words};
pub(crate) use partition::Partition;
#[cfg(feature = "service")]
pub(crate) use reach::Wanted;
pub(crate) use rule::Rule;
pub(crate) use shape::Shape;
#[cfg(feature = "cli")]
pub(crate) use statement::MAX_SOURCE_BYTES;
pub(crate) use statement::{MAX_COORDINATES, Start, Statements, parameter_names, read, read_claim};

use crate::budget::Budget;
use crate::caps;
use crate::error::{ErrorKind, Result};
use crate::model::{Convention, Coords, Lattice, Profile, Ray, Rules, Run, Vector, Visit};
use crate::number::brief;
use crate::text::{joined, limits, rules};
use allowance::{Allowance, COMPILED_RULE_BYTES, COMPILED_TERM_BYTES, TERM_BYTES};
use measure::Progress;
use operation::Fault;
use rule::{reordered_conds, reordered_rules};
use token::error_at;

/// A game's rules, compiled.
#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) source: String,
    /// The coordinates, as the first move names them.
    pub(crate) names: Vec<String>,
    pub(crate) parameters: Vec<(String, IBig)>,
    pub(crate) start: Option<Start>,
    pub(crate) symmetric: bool,
    pub(crate) convention: Convention,
    pub(crate) moves: Vec<Options>,
    /// The moves without regard to `legal`, where that is safe for a table whose illegal cells are
    /// neutral. A ray that passes over illegal positions is then still a ray.
    pub(crate) free_moves: Option<Vec<Options>>,
    legal: Vec<Test>,
    end: Vec<Test>,
    /// For each coordinate, whether it records the play rather than counts stones.
    records: Vec<bool>,
    pub(crate) progress: Progress,
    /// The work of trying every rule once at a position, as a [`Meter`](crate::budget::Meter) counts.
    pub(crate) cost: u64,
    /// About how much memory compiling took.
    pub(crate) bytes: u64,
    shapes: Shapes,
    heap_rules: OnceLock<Option<Arc<HeapRules>>>,
    flats: OnceLock<Option<Flats>>,
    licensed: OnceLock<Option<Licensed>>,
}

/// What kinds of move a game has. Every question asks, and the moves may be many, so this is worked out once.
#[derive(Debug, Default)]
struct Shapes {
    is_lattice: bool,
    has_ray: bool,
    has_choices: bool,
    splits: bool,
}

impl Shapes {
    fn of(program: &Program) -> Self {
        let any = |test: fn(&Options) -> bool| program.moves.iter().any(test);
        let applies_everywhere = program.legal.is_empty() && program.end.is_empty();
        Self {
            is_lattice: program.progress.shrinks && applies_everywhere && !any(|options| options.shape == Shape::Other),
            has_ray: any(|options| matches!(options.shape, Shape::Ray(_))),
            has_choices: any(|options| !options.rule.choices.is_empty()),
            splits: any(|options| options.rule.parts.len() > 1),
        }
    }
}

impl Program {
    /// `values` replaces the defaults of the parameters that it names.
    pub(crate) fn compile(source: &str, values: &[(String, UBig)], max_coordinates: usize) -> Result<Self> {
        let game = statement::read(source, values, max_coordinates)?;
        let coordinates = game.names.len();
        let reordered = if game.symmetric { coordinates } else { 0 };
        let records = records::of(&game);
        let allowance = &mut Allowance::new(game.tokens);
        let mut legal = Vec::new();
        for cond in game.legal {
            cond.push_conjuncts(&mut legal);
        }
        let legal = reordered_conds(legal, reordered, allowance)?;
        let end = reordered_conds(game.end, reordered, allowance)?;
        // What holds at every position that is moved from.
        let mut given = legal.clone();
        for cond in end.iter().filter(|cond| cond.is_total()) {
            cond.clone().negated().push_conjuncts(&mut given);
        }
        let given_terms: usize = given.iter().take(facts::MAX_INEQUALITIES).map(Cond::size).sum();
        let plain = |legal: &[Cond], allowance: &mut Allowance| -> Result<Vec<Rule>> {
            let mut rules = Vec::new();
            for rule in &game.moves {
                rules.extend(rule.plain(legal, allowance)?);
            }
            let rules = reordered_rules(rules, reordered, allowance)?;
            for rule in &rules {
                allowance.hold(COMPILED_RULE_BYTES + COMPILED_TERM_BYTES * rule.size() + TERM_BYTES * given_terms)?;
            }
            Ok(rules)
        };
        let moves = plain(&legal, allowance)?;
        let may_ignore_legal = !legal.is_empty() && moves.iter().all(|rule| rule.parts.len() == 1);
        let free_moves = if may_ignore_legal { plain(&[], allowance).ok() } else { None };
        let free_moves = free_moves.filter(|rules| measure::progress(rules, &given, coordinates).shrinks);
        let compiled = |rules: Vec<Rule>| -> Result<Vec<Options>> {
            rules.into_iter().map(|rule| caps::check().map(|()| Options::new(rule))).collect()
        };
        let condition_terms: usize = legal.iter().chain(&end).map(Cond::size).sum();
        allowance.hold(COMPILED_TERM_BYTES * condition_terms)?;
        let mut program = Self {
            source: source.to_owned(),
            names: game.names,
            parameters: game.parameters,
            start: game.start,
            symmetric: game.symmetric,
            convention: if game.misere { Convention::Misere } else { Convention::Normal },
            records,
            progress: measure::progress(&moves, &given, coordinates),
            cost: moves.iter().map(|rule| 4 + options::surcharge(rule.size())).sum::<u64>()
                + options::surcharge(condition_terms),
            bytes: allowance.bytes(),
            moves: compiled(moves)?,
            free_moves: free_moves.map(compiled).transpose()?,
            legal: Test::all_of(legal),
            end: end.into_iter().map(Test::new).collect(),
            shapes: Shapes::default(),
            heap_rules: OnceLock::new(),
            flats: OnceLock::new(),
            licensed: OnceLock::new(),
        };
        program.shapes = Shapes::of(&program);
        program.try_out()?;
        // The reasoning above sees nothing once the time is up, so such a program is not kept.
        caps::check()?;
        Ok(program)
    }

    /// Catches a choice without a bound, or a move that can change nothing, on a few positions.
    /// Either is reported again, wherever it is met, if these positions miss it.
    fn try_out(&self) -> Result<()> {
        let coordinates = self.coordinates() as i64;
        let samples: [&dyn Fn(i64) -> i64; 4] =
            [&|_| 6, &|axis| 2 + 3 * axis, &|axis| 3 * (coordinates - axis), &|axis| 1000 + axis];
        for sample in samples {
            let position: Vec<i64> = (0..coordinates).map(sample).collect();
            let budget = Budget::default().steps(1 << 17);
            let mut work = Workspace::new(&budget);
            if !self.is_legal(&position, &mut work.registers).unwrap_or(false)
                || self.is_end(&position, &mut work.registers).unwrap_or(true)
            {
                continue;
            }
            for options in self.moves.iter().filter(|options| !self.progress.ends || !options.rule.choices.is_empty()) {
                caps::check()?;
                let (mut left, mut option) = (64, Vec::new());
                let tried = self.each_of(options, &position, &mut work, &mut |run: Run| {
                    for index in [0, run.count - 1] {
                        run.write_option(index, &mut option);
                        if option.chunks(position.len()).any(|part| part == position) {
                            return Err(error_at(
                                &self.source,
                                &options.rule.span,
                                rules::can_change_nothing(joined(&position, " ")),
                            ));
                        }
                    }
                    left -= 1;
                    Ok(left > 0)
                });
                tried.or_else(|error| if error.kind() == ErrorKind::BadInput { Err(error) } else { Ok(true) })?;
            }
        }
        Ok(())
    }

    pub(crate) fn coordinates(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn splits(&self) -> bool {
        self.shapes.splits
    }

    /// A position exists if all these hold.
    pub(crate) fn legal(&self) -> impl Iterator<Item = &Cond> {
        self.legal.iter().flat_map(|test| match test.cond() {
            Cond::All(parts) => parts,
            cond => std::slice::from_ref(cond),
        })
    }

    /// It has no move if one of these holds.
    pub(crate) fn ends(&self) -> impl Iterator<Item = &Cond> {
        self.end.iter().map(Test::cond)
    }

    pub(crate) fn has_illegal_positions(&self) -> bool {
        !self.legal.is_empty()
    }

    #[inline]
    pub(crate) fn is_legal(&self, position: &[i64], registers: &mut Registers) -> Result<bool> {
        options::all_hold(&self.legal, position, registers)
    }

    pub(crate) fn is_legal_exactly(&self, position: &[UBig]) -> Result<bool> {
        let holds = |test: &Test| test.holds_exactly(&|var| position[var].clone().into()).ok_or_else(too_large);
        self.legal.iter().try_fold(true, |legal, test| Ok(legal && holds(test)?))
    }

    #[inline]
    pub(crate) fn is_end(&self, position: &[i64], registers: &mut Registers) -> Result<bool> {
        self.end.iter().try_fold(false, |ends, test| Ok(ends || test.holds(position, registers).ok_or_else(too_large)?))
    }

    /// The first position for what the user typed: through the `start` rule, if that reads so many.
    pub(crate) fn first_position(&self, typed: &[UBig]) -> Result<Coords> {
        let Some(start) = self.start.as_ref().filter(|start| start.names.len() == typed.len()) else {
            return Ok(typed.iter().cloned().collect());
        };
        let result = |result: &Expr| match result.exact(&|var| typed[var].clone().into()) {
            Ok(value) => Ok(value.try_into().unwrap_or_default()),
            Err(Fault::Void) => Err(rules::start_is_void(joined(typed.iter().map(brief), " ")).into()),
            Err(Fault::Overflow) => Err(too_large()),
        };
        start.results.iter().map(result).collect()
    }

    /// Whether a coordinate counts stones, rather than records the play.
    pub(crate) fn counts_stones(&self, axis: usize) -> bool {
        !self.records[axis]
    }

    /// Visits the options that one of this program's rules gives a position that is not an end.
    #[inline]
    pub(crate) fn each_of(
        &self,
        options: &Options,
        position: &[i64],
        work: &mut Workspace,
        visit: &mut impl Visit,
    ) -> Result<bool> {
        options.each(&self.source, position, work, visit)
    }

    /// Are all the moves rays and offsets, which apply wherever they fit?
    pub(crate) fn is_lattice(&self) -> bool {
        self.shapes.is_lattice
    }

    /// Whether some move takes every amount along a line.
    pub(crate) fn has_ray(&self) -> bool {
        self.shapes.has_ray
    }

    /// Whether some move leaves the player a choice.
    pub(crate) fn has_choices(&self) -> bool {
        self.shapes.has_choices
    }

    /// Whether this is one heap and a set of amounts, each of which may be taken wherever it fits.
    pub(crate) fn is_subtraction(&self) -> bool {
        self.coordinates() == 1 && self.is_lattice()
    }

    /// The moves from a large heap, if they take fixed amounts and perhaps split the rest.
    pub(crate) fn heap_rules(&self) -> Option<&Arc<HeapRules>> {
        self.heap_rules.get_or_init(|| HeapRules::of(self).map(Arc::new)).as_ref()
    }

    /// The moves as lines and planes of options, if they are linear and no coordinate ever rises.
    pub(crate) fn flats(&self) -> Option<&Flats> {
        let find = || {
            let moves = self.free_moves.as_ref().unwrap_or(&self.moves);
            let rules: Vec<&Rule> = moves.iter().map(|options| &options.rule).collect();
            let legal: Vec<Cond> = self.legal().cloned().collect();
            let ends: Vec<Cond> = self.ends().cloned().collect();
            Flats::new(&rules, &legal, &ends, self.symmetric)
        };
        if self.progress.shrinks { self.flats.get_or_init(find).as_ref() } else { None }
    }

    /// The moves, if one coordinate does nothing but allow them.
    pub(crate) fn licensed(&self) -> Option<&Licensed> {
        let find = || Licensed::new(&self.moves.iter().map(|options| &options.rule).collect::<Vec<&Rule>>());
        let applies_everywhere = self.legal.is_empty() && self.end.is_empty();
        if applies_everywhere && !self.symmetric { self.licensed.get_or_init(find).as_ref() } else { None }
    }

    /// Visits the amounts that a rule of fixed shape can take within the box from 0 to `corner`.
    /// They are the moves from that corner.
    pub(crate) fn each_offset(
        &self,
        options: &Options,
        corner: &[i64],
        budget: &Budget,
        mut visit: impl FnMut(&[i64]) -> Result<()>,
    ) -> Result<()> {
        let (mut offset, mut meter) = (corner.to_vec(), crate::budget::Meter::new(budget));
        let mut each = |run: Run| {
            for index in 0..run.count {
                meter.spend(1)?;
                (0..corner.len())
                    .for_each(|axis| offset[axis] = corner[axis] - run.start[axis] - run.step[axis] * index);
                visit(&offset)?;
            }
            Ok(true)
        };
        self.each_of(options, corner, &mut Workspace::new(budget), &mut each).map(drop)
    }

    /// Gives the moves of a lattice game within any box from 0.
    pub(crate) fn lattices(&self, convention: Convention) -> impl Fn(&[i64], &Budget) -> Result<Lattice> {
        move |extents, budget| self.lattice(extents.iter().copied().max().unwrap_or(0), convention, budget)
    }

    /// The moves of a lattice game that fit the cube from 0 to `side`.
    pub(crate) fn lattice(&self, side: i64, convention: Convention, budget: &Budget) -> Result<Lattice> {
        let (mut rays, mut offsets) = (HashSet::new(), HashSet::new());
        let corner = vec![side; self.coordinates()];
        for options in &self.moves {
            if let Shape::Ray(ray) = &options.shape {
                rays.insert(ray.clone());
                continue;
            }
            self.each_offset(options, &corner, budget, |offset| {
                offsets.insert(offset.to_vec());
                budget.reserve(offsets.len() as u128 * (160 + 24 * offset.len() as u128), limits::the_table)
            })?;
        }
        // One swap and one rotation generate every reordering.
        let reorderings: [fn(&mut Vector); 2] = [|vector| vector.swap(0, 1), |vector| vector.rotate_left(1)];
        let symmetric = reorderings.iter().all(|reorder| {
            let image = |vector: &Vector| {
                let mut image = vector.clone();
                reorder(&mut image);
                image
            };
            offsets.iter().all(|offset| offsets.contains(&image(offset)))
                && rays.iter().all(|ray| rays.contains(&Ray { first: image(&ray.first), step: image(&ray.step) }))
        });
        Ok(Lattice { rays: rays.into_iter().collect(), offsets: offsets.into_iter().collect(), symmetric, convention })
    }
}

impl Rules for Program {
    type Workspace<'a> = Workspace<'a>;

    fn workspace(budget: &Budget) -> Workspace<'_> {
        Workspace::new(budget)
    }

    fn profile(&self) -> Profile {
        Profile { width: self.coordinates(), ends: self.progress.ends }
    }

    fn each_option(&self, part: &[i64], work: &mut Workspace, visit: &mut impl Visit) -> Result<bool> {
        work.meter.spend(self.cost)?;
        if self.is_end(part, &mut work.registers)? {
            return Ok(true);
        }
        for options in &self.moves {
            if !self.each_of(options, part, work, visit)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn stones(&self, part: &[UBig]) -> UBig {
        part.iter().enumerate().filter(|(axis, _)| self.counts_stones(*axis)).map(|(_, number)| number).sum()
    }
}

/// Compiles a condition on numbers with these `names`, or else `aliases`.
pub(crate) fn condition(
    source: &str,
    names: &[String],
    aliases: &[(String, usize)],
    parameters: &[(String, IBig)],
) -> Result<Test> {
    statement::read_condition(source, names, aliases, parameters).map(Test::new)
}
