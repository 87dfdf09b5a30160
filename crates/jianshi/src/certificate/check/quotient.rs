//! Proves the certificate of a misère quotient. It shares the rule language with the builder, and nothing else.
//!
//! Call a sum a loser if the product of its classes is a losing one. The losers are right if no move joins two of them,
//! and every other sum that has a move has one to a loser. For the second, a pair (z, y) is *open* if some sum of class y
//! is no loser beside z, and has no move of its own that makes it one. Each heap with a move opens further pairs, and
//! none of those may have the empty sum as its z.

use dashu_base::Gcd;
use hashbrown::{HashMap, HashSet};

use super::require;
use crate::budget::{Budget, Meter};
use crate::certificate::quotient::QuotientCertificate;
use crate::error::{Error, ErrorKind, Result};
use crate::lang::script::{Mover, Script};
use crate::lang::{HeapRules, LARGEST, MAX_COORDINATES, Program};
use crate::text::{certificates, misere};

/// A set of classes.
type Set = Vec<u64>;

fn has(set: &[u64], class: usize) -> bool {
    set[class / 64] & 1 << (class % 64) != 0
}

fn put(set: &mut [u64], class: usize) {
    set[class / 64] |= 1 << (class % 64);
}

fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    let bits = |word: u64| {
        std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1))).take_while(|&rest| rest != 0)
    };
    set.iter()
        .enumerate()
        .flat_map(move |(index, &word)| bits(word).map(move |rest| 64 * index + rest.trailing_zeros() as usize))
}

/// Maps that commute, and together lead from class 0 to every class, are the products of a commutative monoid.
struct Table<'a> {
    products: &'a [Vec<u32>],
    /// Every class but 0, as the product of a generator and a class that comes before.
    steps: Vec<Factors>,
    /// For each class, those beside which it loses.
    loses_beside: Vec<Set>,
}

struct Factors {
    product: usize,
    generator: usize,
    earlier: usize,
}

impl<'a> Table<'a> {
    fn new(certificate: &'a QuotientCertificate, budget: &Budget) -> Result<Self> {
        let QuotientCertificate { order, products, losing, .. } = certificate;
        let (order, mut meter) = (*order, Meter::new(budget));
        let is_a_map = |map: &Vec<u32>| map.len() == order && map.iter().all(|&class| (class as usize) < order);
        require(order > 0 && products.iter().all(is_a_map), || misere::bad_products(order))?;
        require(order == 1 || !products.is_empty(), misere::not_generated)?;
        let is_in_range = losing.iter().all(|&class| (1..order).contains(&(class as usize)));
        require(is_in_range && losing.is_sorted_by(u32::lt), misere::bad_losing)?;
        for (first, left) in products.iter().enumerate() {
            for (second, right) in products.iter().enumerate().skip(first + 1) {
                meter.spend(order as u64)?;
                let commute = (0..order).all(|class| left[right[class] as usize] == right[left[class] as usize]);
                require(commute, || misere::not_commutative(first + 1, second + 1))?;
            }
        }
        let mut steps: Vec<Factors> = Vec::new();
        let mut is_reached = vec![false; order];
        is_reached[0] = true;
        let mut unvisited = vec![0];
        while let Some(earlier) = unvisited.pop() {
            for (generator, map) in products.iter().enumerate() {
                let product = map[earlier] as usize;
                if !std::mem::replace(&mut is_reached[product], true) {
                    steps.push(Factors { product, generator, earlier });
                    unvisited.push(product);
                }
            }
        }
        require(steps.len() + 1 == order, misere::not_generated)?;

        // The open pairs will take as much again.
        budget.reserve(2 * order as u128 * (64 + order as u128 / 8), misere::the_quotient)?;
        let mut loses_beside = vec![Set::new(); order];
        loses_beside[0] = vec![0; order.div_ceil(64)];
        for &class in losing {
            put(&mut loses_beside[0], class as usize);
        }
        for step in &steps {
            meter.spend(order as u64 / 2)?;
            let earlier = &loses_beside[step.earlier];
            let word = |classes: &[u32]| {
                classes.iter().rfold(0, |word, &class| word << 1 | u64::from(has(earlier, class as usize)))
            };
            loses_beside[step.product] = products[step.generator].chunks(64).map(word).collect();
        }
        Ok(Self { products, steps, loses_beside })
    }

    fn order(&self) -> usize {
        self.loses_beside.len()
    }

    fn empty_set(&self) -> Set {
        vec![0; self.order().div_ceil(64)]
    }

    fn products_with(&self, class: usize) -> Vec<u32> {
        let mut products = vec![class as u32; self.order()];
        for step in &self.steps {
            products[step.product] = self.products[step.generator][products[step.earlier] as usize];
        }
        products
    }

    fn loses_beside_any(&self, classes: impl Iterator<Item = usize>) -> Set {
        let mut union = self.empty_set();
        for class in classes {
            union.iter_mut().zip(&self.loses_beside[class]).for_each(|(word, more)| *word |= more);
        }
        union
    }

    fn require_reduced(&self) -> Result<()> {
        let mut by_set: HashMap<&Set, usize> = HashMap::new();
        for (class, set) in self.loses_beside.iter().enumerate() {
            let first = *by_set.entry(set).or_insert(class);
            require(first == class, || misere::not_reduced(first, class))?;
        }
        Ok(())
    }
}

/// The heaps so far, and the pairs that their sums leave open.
struct Sums<'a> {
    table: &'a Table<'a>,
    /// For each z, every y.
    open: Vec<Set>,
    /// A heap is known by its class, and the classes beside which it has a winning move.
    kinds: HashSet<(usize, Set)>,
    budget: &'a Budget,
    meter: Meter<'a>,
}

impl<'a> Sums<'a> {
    fn new(table: &'a Table, budget: &'a Budget) -> Self {
        let mut open = vec![table.empty_set(); table.order()];
        for beside in (0..table.order()).filter(|&class| !has(&table.loses_beside[0], class)) {
            put(&mut open[beside], 0);
        }
        Self { table, open, kinds: HashSet::new(), budget, meter: Meter::new(budget) }
    }

    /// Takes in any number of copies of a heap that has a move.
    fn add(&mut self, class: usize, options: &Set, shown: impl Fn() -> String) -> Result<()> {
        let (table, order) = (self.table, self.table.order());
        let wins = table.loses_beside_any(members(options));
        let joins_losers = wins.iter().zip(&table.loses_beside[class]).any(|(wins, loses)| wins & loses != 0);
        require(!joins_losers, || misere::loser_to_loser(shown()))?;
        if !self.kinds.insert((class, wins)) {
            return Ok(());
        }
        let bytes = order as u128 * (128 + 4 * members(options).count() as u128 + self.kinds.len() as u128 / 8);
        self.budget.reserve(bytes, misere::the_quotient)?;
        let with_heap = table.products_with(class);
        let with_options: Vec<Vec<u32>> = members(options).map(|option| table.products_with(option)).collect();
        let mut cofactors = vec![Vec::new(); order];
        for (beside, &product) in with_heap.iter().enumerate() {
            cofactors[product as usize].push(beside);
        }
        // The heap passes from what stands beside the sum into the sum: (z·x, y) opens (z, x·y), unless it has a winning move.
        let mut due: Vec<usize> = (0..order).collect();
        let mut is_due = vec![true; order];
        while let Some(beside) = due.pop() {
            is_due[beside] = false;
            self.meter.spend((16 + with_options.len() * options.len()) as u64)?;
            let won = table.loses_beside_any(with_options.iter().map(|products| products[beside] as usize));
            let unmet: Set =
                self.open[with_heap[beside] as usize].iter().zip(&won).map(|(open, won)| open & !won).collect();
            let mut has_grown = false;
            for product in members(&unmet).map(|class| with_heap[class] as usize) {
                require(beside != 0, || misere::no_winning_move(shown()))?;
                has_grown |= !has(&self.open[beside], product);
                put(&mut self.open[beside], product);
            }
            if has_grown {
                due.extend(cofactors[beside].iter().filter(|&&other| !std::mem::replace(&mut is_due[other], true)));
            }
        }
        Ok(())
    }
}

/// The class of each position that has been checked. Heaps are mostly listed from 0, and then need no hashing.
#[derive(Default)]
struct Listed {
    from_zero: Vec<usize>,
    others: HashMap<Vec<i64>, usize>,
}

impl Listed {
    fn class(&self, position: &[i64]) -> Option<usize> {
        match position {
            &[heap] if (heap as u64) < self.from_zero.len() as u64 => Some(self.from_zero[heap as usize]),
            _ => self.others.get(position).copied(),
        }
    }

    fn add(&mut self, position: Vec<i64>, class: usize) {
        if position == [self.from_zero.len() as i64] {
            self.from_zero.push(class);
        } else {
            self.others.insert(position, class);
        }
    }
}

fn check_heaps(certificate: &QuotientCertificate, script: &Script, table: &Table, budget: &Budget) -> Result<Listed> {
    let mut sums = Sums::new(table, budget);
    let mut mover = Mover::new(script, budget);
    let mut listed = Listed::default();
    // For the class of each heap.
    let mut products: Vec<Vec<u32>> = vec![Vec::new(); table.order()];
    let mut bytes = 0;
    for (entry, number) in certificate.heaps.iter().zip(1usize..) {
        let is_in_range = |&(&class, numbers): &(&u64, &[u64])| {
            class < table.order() as u64
                && numbers.len() == script.layout.coordinates.len()
                && numbers.iter().all(|&number| number <= LARGEST as u64)
        };
        let (&class, numbers) =
            entry.split_last().filter(is_in_range).ok_or_else(|| Error::rejected(misere::bad_entry(number)))?;
        let (class, position) = (class as usize, Vec::from_iter(numbers.iter().map(|&number| number as i64)));
        require(listed.class(&position).is_none() && mover.is_legal(&position)?, || misere::bad_entry(number))?;

        let shown = || script.brief(&position);
        let mut options = table.empty_set();
        mover.each_option(&position, None, &mut |pieces| {
            let mut product = 0;
            for (piece, copies) in pieces.iter() {
                let class = listed.class(piece).ok_or_else(|| Error::rejected(misere::option_not_listed(shown())))?;
                product = (0..copies).fold(product, |product, _| products[class][product] as usize);
            }
            put(&mut options, product);
            Ok(true)
        })?;
        if members(&options).next().is_some() {
            sums.add(class, &options, shown)?;
        } else {
            require(class == 0, || misere::stuck_is_not_identity(shown()))?;
        }
        if products[class].is_empty() {
            bytes += 4 * table.order() as u128;
            budget.reserve(bytes, misere::the_quotient)?;
            products[class] = table.products_with(class);
        }
        listed.add(position, class);
    }
    let is_a_heap = |generator: &Vec<u32>| !products[generator[0] as usize].is_empty();
    require(certificate.products.iter().all(is_a_heap), misere::not_generated)?;
    Ok(listed)
}

/// From so many heaps on, each has options of the same classes as the heap a period below.
fn heaps_needed(rules: &HeapRules, preperiod: u64, period: u64) -> u128 {
    let widened = |cycle: u128, step: u64| cycle.saturating_mul(u128::from(step) / cycle.gcd(u128::from(step)));
    let cycle = rules.endless.iter().fold(u128::from(period), |cycle, ray| widened(cycle, ray.step)).min(1 << 100);
    let (start, parts) = (u128::from(preperiod.max(rules.least_part())), rules.most_parts() as u128);
    let is_plain = rules.endless.is_empty() && rules.splits.iter().all(|split| !split.unequal);
    let room = match (is_plain, parts) {
        (true, 1) => u128::from(preperiod) + cycle,
        (true, _) => parts * (start + cycle),
        (false, _) => (parts * (start + cycle)).max(2 * start + 3 * cycle),
    };
    (room + u128::from(rules.reach())).max(u128::from(rules.threshold) + cycle)
}

fn check_period(source: &str, listed: &Listed, preperiod: u64, period: u64) -> Result<()> {
    let program = Program::compile(source, &[], MAX_COORDINATES).ok().filter(|program| program.start.is_none());
    let rules = program.as_ref().and_then(Program::heap_rules).filter(|_| listed.others.is_empty());
    let rules = rules.ok_or_else(|| Error::rejected(misere::no_periodicity_theorem()))?;
    require(period > 0, misere::not_the_period)?;
    let (classes, needed) = (&listed.from_zero, heaps_needed(rules, preperiod, period));
    require(classes.len() as u128 >= needed, || misere::too_few_heaps(needed))?;
    let (preperiod, period) = (preperiod as usize, period as usize);
    let repeats = |from: usize, period: usize| classes[from..classes.len() - period] == classes[from + period..];
    let cycle = &classes[preperiod..preperiod + period];
    let is_shorter = |part: usize| period % part == 0 && cycle[..period - part] == cycle[part..];
    let is_least = !(1..period).any(is_shorter) && (preperiod == 0 || !repeats(preperiod - 1, period));
    require(repeats(preperiod, period) && is_least, misere::not_the_period)
}

/// A fault of the rules is a fault of the certificate.
fn as_flaw(error: Error) -> Error {
    if error.kind() == ErrorKind::BadInput {
        Error::rejected(certificates::bad_rules(error.into_message()))
    } else {
        error
    }
}

pub(in crate::certificate) fn check(certificate: &QuotientCertificate, budget: &Budget) -> Result<()> {
    let script = Script::open(&certificate.rules, &Default::default()).map_err(as_flaw)?;
    let is_plain = script.layout.lists == 0 && !script.has_draws && !script.has_sides() && !script.has_win();
    require(is_plain && script.list_parameters.is_empty(), misere::not_plain_play)?;
    let table = Table::new(certificate, budget)?;
    table.require_reduced()?;
    let budget = &budget.less((table.order() as u64).pow(2) / 4);
    let listed = check_heaps(certificate, &script, &table, budget).map_err(as_flaw)?;
    match (certificate.preperiod, certificate.period) {
        (None, None) => Ok(()),
        (Some(preperiod), Some(period)) => check_period(&certificate.rules, &listed, preperiod, period),
        _ => Err(Error::rejected(misere::not_the_period())),
    }
}
