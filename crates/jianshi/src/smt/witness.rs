//! Finds the winning moves of a law as terms, such as "take n % (m + 1)".
//!
//! The candidates are the law's own subterms, with up to two more operators. A few are picked greedily, until one of
//! them wins at every point of a sample. Points at which they fail later join the sample.

use dashu_int::IBig;
use hashbrown::{HashMap, HashSet};

use super::game::{Claim, Player};
use super::sample::Domain;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::lang::Op;
use crate::lang::script::Body;
use crate::lang::script::tree::{Condition, Number, Operator};

const MOST_WITNESSES: usize = 8;

/// A step, and a term for each of its choices. The slots of those are a point, and then the value to move to.
#[derive(Clone)]
pub(super) struct Witness {
    pub(super) step: usize,
    pub(super) choices: Vec<Number>,
}

#[derive(Clone, Default)]
pub(crate) struct Witnesses(pub(super) Vec<Witness>);

/// What a move is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To reach a value below the claimed one.
    Reach,
    /// To show that a position of the claimed value 0 has a move.
    Exist,
}

/// A point, and then the value to move to.
type Row = Vec<IBig>;

/// A candidate, with its value at each row.
struct Term {
    number: Number,
    values: Vec<Option<i64>>,
}

fn add_subterms(number: &Number, terms: &mut Vec<Number>) {
    match number {
        Number::Chain(first, rest) => {
            add_subterms(first, terms);
            for (index, (_, operand)) in rest.iter().enumerate() {
                add_subterms(operand, terms);
                terms.push(Number::Chain(first.clone(), rest[..=index].to_vec()));
            }
        }
        Number::Either(test, cases) => {
            add_subterms_of_test(test, terms);
            cases.iter().for_each(|case| add_subterms(case, terms));
        }
        _ => terms.push(number.clone()),
    }
}

fn add_subterms_of_test(test: &Condition, terms: &mut Vec<Number>) {
    match test {
        Condition::Compare(first, rest) => {
            [first].into_iter().chain(rest.iter().map(|(_, next)| next)).for_each(|side| add_subterms(side, terms));
        }
        Condition::In(member, _) => add_subterms(member, terms),
        Condition::Not(test) => add_subterms_of_test(test, terms),
        Condition::All(tests) | Condition::Any(tests) => {
            tests.iter().for_each(|test| add_subterms_of_test(test, terms))
        }
        _ => {}
    }
}

/// The terms with one more operator, which joins one of the `latest` to one of the `atoms`.
fn compounds(latest: &[Term], atoms: &[Term], seen: &mut HashSet<Vec<Option<i64>>>) -> Vec<Term> {
    const OPERATORS: [Operator; 5] = [
        Operator::Subtract,
        Operator::Add,
        Operator::Plain(Op::Multiply),
        Operator::Plain(Op::Modulo),
        Operator::Plain(Op::Divide),
    ];
    const MOST: usize = 30_000;
    let mut terms = Vec::new();
    for operator in OPERATORS {
        for (left, right) in
            latest.iter().flat_map(|term| atoms.iter().flat_map(move |atom| [(term, atom), (atom, term)]))
        {
            let value = |(x, y): (&Option<i64>, &Option<i64>)| operator.apply((*x)?, (*y)?).ok();
            let values: Vec<Option<i64>> = left.values.iter().zip(&right.values).map(value).collect();
            if terms.len() == MOST {
                return terms;
            } else if seen.insert(values.clone()) {
                terms.push(Term { number: left.number.clone().apply(operator, right.number.clone()), values });
            }
        }
    }
    terms
}

struct Finder<'a, 'b> {
    player: &'b mut Player<'a>,
    purpose: Purpose,
    meter: Meter<'b>,
}

impl Finder<'_, '_> {
    fn serves(&mut self, step: usize, row: &[IBig], choices: &[IBig]) -> Result<bool> {
        let (point, target) = row.split_at(row.len() - 1);
        let Some(option) = self.player.option(step, point, choices)? else { return Ok(false) };
        Ok(self.purpose == Purpose::Exist || self.player.claimed(&option)?.as_ref() == target.first())
    }

    fn rows(&mut self, domain: &Domain) -> Result<Vec<Row>> {
        const TRIES: usize = 4000;
        let mut random = fastrand::Rng::with_seed(2);
        let mut rows = Vec::new();
        for mut point in self.player.points(domain, TRIES, &mut random)? {
            let Some(Ok(value @ 0..)) = self.player.claimed(&point)?.map(i64::try_from) else { continue };
            if (value == 0) == (self.purpose == Purpose::Exist) {
                point.push(random.i64(0..value.max(1)).into());
                rows.push(point);
            }
        }
        Ok(rows)
    }

    fn atoms(&mut self, rows: &[Row], seen: &mut HashSet<Vec<Option<i64>>>) -> Result<Vec<Term>> {
        const MOST: usize = 32;
        let claim = self.player.game.claim;
        let mut numbers: Vec<Number> = (1..=3).map(Number::Constant).collect();
        numbers.extend((0..=claim.formula.numbers).map(Number::Variable));
        let mut subterms = Vec::new();
        match &claim.formula.body {
            Body::Condition(test) => add_subterms_of_test(test, &mut subterms),
            Body::Number(number) => add_subterms(number, &mut subterms),
        }
        numbers.extend(subterms.into_iter().filter(|term| !term.uses(&|slot| slot >= claim.formula.numbers)));
        let constants = crate::lang::literals(&claim.script.source)?.into_iter();
        let constants = constants.chain(claim.script.parameters.iter().map(|(_, value)| value.clone()));
        numbers.extend(constants.filter_map(|constant| constant.try_into().ok()).map(Number::Constant));
        let mut atoms = Vec::new();
        for number in numbers.into_iter().take(8 * MOST) {
            let mut value = |row: &Row| Ok(self.player.at(row).value(&number)?.and_then(|value| value.try_into().ok()));
            let values = rows.iter().map(&mut value).collect::<Result<Vec<Option<i64>>>>()?;
            if atoms.len() < MOST && seen.insert(values.clone()) {
                atoms.push(Term { number, values });
            }
        }
        Ok(atoms)
    }

    /// Each witness that is made of these terms and serves at all, with the rows that it serves.
    fn candidates(&mut self, terms: &[Term], rows: &[Row]) -> Result<Vec<(Witness, Vec<usize>)>> {
        /// With several choices, each is made among so few terms that there are about so many ways.
        const MOST_WAYS: usize = 2000;
        let mut candidates = Vec::new();
        for (step, count) in self.player.game.steps.iter().map(|step| step.choices.len() as u32).enumerate() {
            let fits = |&pool: &usize| count < 2 || pool.saturating_pow(count) <= MOST_WAYS;
            let pool = (1..=terms.len()).take_while(fits).last().unwrap_or(1);
            let mut known: HashMap<(usize, smallvec::SmallVec<[i64; 2]>), bool> = HashMap::new();
            for way in 0..pool.pow(count) {
                self.meter.spend(8 * rows.len() as u64)?;
                let chosen: Vec<&Term> = (0..count).map(|place| &terms[way / pool.pow(place) % pool]).collect();
                let mut served = Vec::new();
                for (index, row) in rows.iter().enumerate() {
                    let Some(choices) = chosen.iter().map(|term| term.values[index]).collect() else { continue };
                    let key = (index, choices);
                    let serves = match known.get(&key) {
                        Some(&serves) => serves,
                        None => {
                            let serves =
                                self.serves(step, row, &key.1.iter().map(|&choice| choice.into()).collect::<Row>())?;
                            *known.entry(key).or_insert(serves)
                        }
                    };
                    served.extend(serves.then_some(index));
                }
                if !served.is_empty() {
                    candidates.push((
                        Witness { step, choices: chosen.iter().map(|term| term.number.clone()).collect() },
                        served,
                    ));
                }
            }
        }
        Ok(candidates)
    }

    /// The simplest witnesses that serve all the rows. If there are none, those that serve most.
    fn cover(&mut self, rows: &[Row]) -> Result<(Witnesses, bool)> {
        let mut seen = HashSet::new();
        let mut terms = self.atoms(rows, &mut seen)?;
        let atoms = terms.len();
        let mut latest = 0;
        let mut picked = Vec::new();
        for operators in 0..=2 {
            if operators > 0 {
                let more = compounds(&terms[latest..], &terms[..atoms], &mut seen);
                latest = terms.len();
                terms.extend(more);
            }
            let candidates = self.candidates(&terms, rows)?;
            let mut is_left = vec![true; rows.len()];
            picked.clear();
            while picked.len() < MOST_WITNESSES {
                let gain = |served: &[usize]| served.iter().filter(|&&row| is_left[row]).count();
                let best = candidates.iter().rev().max_by_key(|(_, served)| gain(served));
                let Some((witness, served)) = best.filter(|(_, served)| gain(served) > 0) else { break };
                served.iter().for_each(|&row| is_left[row] = false);
                picked.push(witness.clone());
            }
            if !is_left.contains(&true) {
                return Ok((Witnesses(picked), true));
            }
        }
        Ok((Witnesses(picked), false))
    }

    fn is_served(&mut self, witnesses: &Witnesses, row: &Row) -> Result<bool> {
        for witness in &witnesses.0 {
            if let Some(choices) = witness.values(self.player, row)?
                && self.serves(witness.step, row, &choices)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Witness {
    fn values(&self, player: &mut Player, row: &[IBig]) -> Result<Option<Vec<IBig>>> {
        self.choices.iter().map(|choice| player.at(row).value(choice)).collect()
    }
}

impl Witnesses {
    /// Each step with every choice at 1.
    fn least_moves(player: &Player) -> Self {
        let steps = player.game.steps.iter().enumerate();
        Self(
            steps
                .map(|(step, rule)| Witness { step, choices: vec![Number::Constant(1); rule.choices.len()] })
                .collect(),
        )
    }

    fn options(&self, player: &mut Player, row: &[IBig]) -> Result<Vec<Vec<IBig>>> {
        let mut options = Vec::new();
        for witness in &self.0 {
            if let Some(choices) = witness.values(player, row)? {
                options.extend(player.option(witness.step, &row[..row.len() - 1], &choices)?);
            }
        }
        Ok(options)
    }

    pub(super) fn search(player: &mut Player, domain: &Domain, purpose: Purpose, budget: &Budget) -> Result<Self> {
        const FIRST_ROWS: usize = 96;
        const MOST_ADDED: usize = 24;
        const ROUNDS: usize = 5;
        let least_moves = Self::least_moves(player);
        let mut finder = Finder { player, purpose, meter: Meter::new(budget) };
        let mut further = Vec::new();
        for row in finder.rows(domain)? {
            // In misère play a position without a move wins, and needs no witness.
            let may_need_none = purpose == Purpose::Reach && finder.player.game.claim.convention.is_misere();
            if !may_need_none || !least_moves.options(finder.player, &row)?.is_empty() {
                further.push(row);
            }
        }
        let mut rows = further[..further.len().min(FIRST_ROWS)].to_vec();
        let mut witnesses = Self::default();
        for _ in 0..ROUNDS {
            let is_cover;
            (witnesses, is_cover) = finder.cover(&rows)?;
            witnesses.0.extend(least_moves.0.iter().cloned());
            let before = rows.len();
            for row in further.iter().filter(|_| is_cover) {
                if rows.len() < before + MOST_ADDED && !finder.is_served(&witnesses, row)? {
                    rows.push(row.clone());
                }
            }
            if rows.len() == before {
                break;
            }
        }
        Ok(witnesses)
    }

    /// Moves that are likely to reach any value below the claimed one. There are none if the game is no plain one.
    pub(crate) fn find(claim: &Claim, budget: &Budget) -> Result<Self> {
        let Some(game) = claim.game() else { return Ok(Self::default()) };
        let player = &mut Player::new(&game, budget);
        let domain = player.domain()?;
        Self::search(player, &domain, Purpose::Reach, budget)
    }

    /// The legal options that they give from a point, for the value `target`. Each is a point too.
    pub(crate) fn suggest(
        &self,
        claim: &Claim,
        point: &[IBig],
        target: IBig,
        budget: &Budget,
    ) -> Result<Vec<Vec<IBig>>> {
        let Some(game) = claim.game() else { return Ok(Vec::new()) };
        self.options(&mut Player::new(&game, budget), &[point, &[target]].concat())
    }
}
