//! The checker's own automata: plain lists of edges, and the textbook constructions on them.
//!
//! A letter is the number whose digits are those of the tracks, the first track's least significant.

use std::collections::{BTreeSet, VecDeque};
use std::hash::Hash;

use hashbrown::{HashMap, HashSet};

use crate::budget::{Budget, Meter};
use crate::error::{Error, Remedy, Result};
use crate::text::{certificates, limits};

/// It may guess. Every state lies on the path of some accepted word.
#[derive(Clone, Debug)]
pub(in crate::certificate) struct Machine {
    /// Ascending.
    pub(in crate::certificate) tracks: Vec<usize>,
    pub(super) starts: Vec<usize>,
    /// For each state, letters and the states after them, ascending.
    pub(super) edges: Vec<Vec<(u64, usize)>>,
    pub(super) accepting: Vec<bool>,
}

impl Machine {
    pub(in crate::certificate) fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    pub(super) fn size(&self) -> usize {
        self.edges.iter().map(|edges| 2 + edges.len()).sum()
    }

    fn accepts_some(&self, states: &[usize]) -> bool {
        states.iter().any(|&state| self.accepting[state])
    }

    /// Each letter that some of the states can read, with the states after it.
    fn after(&self, states: &[usize]) -> Vec<(u64, Vec<usize>)> {
        let mut edges: Vec<(u64, usize)> = states.iter().flat_map(|&state| &self.edges[state]).copied().collect();
        edges.sort();
        edges.dedup();
        edges
            .chunk_by(|left, right| left.0 == right.0)
            .map(|same| (same[0].0, same.iter().map(|edge| edge.1).collect()))
            .collect()
    }

    /// Drops the states from which nothing is accepted.
    fn trimmed(self) -> Self {
        let mut earlier = vec![Vec::new(); self.edges.len()];
        for (state, edges) in self.edges.iter().enumerate() {
            edges.iter().for_each(|edge| earlier[edge.1].push(state));
        }
        let mut live: Vec<usize> = (0..earlier.len()).filter(|&state| self.accepting[state]).collect();
        let (mut numbers, mut done) = (vec![None; earlier.len()], 0);
        live.iter().enumerate().for_each(|(number, &state)| numbers[state] = Some(number));
        while let Some(&state) = live.get(done) {
            for &before in &earlier[state] {
                numbers[before].get_or_insert_with(|| {
                    live.push(before);
                    live.len() - 1
                });
            }
            done += 1;
        }
        let edges = |&state: &usize| {
            let mut edges: Vec<(u64, usize)> =
                self.edges[state].iter().filter_map(|&(letter, after)| Some((letter, numbers[after]?))).collect();
            edges.sort_unstable();
            edges.dedup();
            edges
        };
        Self {
            starts: self.starts.iter().filter_map(|&state| numbers[state]).collect(),
            edges: live.iter().map(edges).collect(),
            accepting: live.iter().map(|&state| self.accepting[state]).collect(),
            tracks: self.tracks,
        }
    }
}

/// Builds machines within a budget.
pub(in crate::certificate) struct Workshop<'a> {
    pub(super) radix: u64,
    /// The size of the machines that are kept meanwhile.
    pub(super) held: usize,
    budget: &'a Budget,
    meter: Meter<'a>,
}

impl<'a> Workshop<'a> {
    pub(super) fn new(radix: u64, budget: &'a Budget) -> Self {
        Self { radix, held: 0, budget, meter: Meter::new(budget) }
    }

    /// Takes so much `work`, for something that has reached this `size`.
    pub(super) fn spend(&mut self, work: usize, size: usize) -> Result<()> {
        self.meter.spend(4 * work as u64)?;
        self.budget.reserve(32 * self.held as u128 + 192 * size as u128, limits::the_search)
    }

    /// How many letters so many tracks have.
    pub(super) fn letters(&self, tracks: usize) -> Result<u64> {
        self.radix.checked_pow(tracks as u32).ok_or_else(|| Error::undecided(certificates::too_wide(), Remedy::Nothing))
    }

    /// Takes a letter on the tracks `from` to the letter on `to` with its digits, and 0 on other tracks.
    pub(super) fn respell(&self, from: &[usize], to: &[usize]) -> Result<impl Fn(u64) -> u64 + use<>> {
        let (radix, _) = (self.radix, self.letters(to.len())?);
        let worth =
            |track: &usize| to.iter().position(|other| other == track).map_or(0, |place| radix.pow(place as u32));
        let worths: Vec<u64> = from.iter().map(worth).collect();
        Ok(move |letter: u64| {
            worths.iter().fold((0, letter), |(new, rest), worth| (new + rest % radix * worth, rest / radix)).0
        })
    }

    /// The machine of whatever `step` reaches from the `starts`. `step` also says how much it had to look at.
    pub(super) fn build<S: Clone + Eq + Hash>(
        &mut self,
        tracks: Vec<usize>,
        starts: impl IntoIterator<Item = S>,
        step: impl Fn(&S) -> (Vec<(u64, S)>, usize),
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Machine> {
        let (mut states, mut numbers, mut size) = (Vec::new(), HashMap::new(), 0);
        let mut number = |state: S, states: &mut Vec<S>| {
            *numbers.entry(state).or_insert_with_key(|state: &S| {
                states.push(state.clone());
                states.len() - 1
            })
        };
        let starts = starts.into_iter().map(|state| number(state, &mut states)).collect();
        let mut machine = Machine { tracks, starts, edges: Vec::new(), accepting: Vec::new() };
        while let Some(state) = states.get(machine.edges.len()) {
            let (edges, work) = step(state);
            size += 2 + edges.len() + work / 32;
            self.spend(4 + work + edges.len(), size)?;
            machine.accepting.push(accepts(state));
            machine.edges.push(edges.into_iter().map(|(letter, after)| (letter, number(after, &mut states))).collect());
        }
        Ok(machine.trimmed())
    }

    /// The words that both accept, on the tracks of both.
    pub(in crate::certificate) fn both(&mut self, left: &Machine, right: &Machine) -> Result<Machine> {
        let (shared, own): (Vec<usize>, Vec<usize>) =
            right.tracks.iter().partition(|track| left.tracks.contains(track));
        let tracks = Vec::from_iter(left.tracks.iter().chain(&own).copied().collect::<BTreeSet<usize>>());
        // Each edge gets its shared digits as a key, and its share of the joint letter.
        let keyed = |machine: &Machine, given: &[usize]| -> Result<Vec<Vec<(u64, u64, usize)>>> {
            let (key, part) = (self.respell(&machine.tracks, &shared)?, self.respell(&machine.tracks, given)?);
            let joint = self.respell(given, &tracks)?;
            let sorted = |edges: &Vec<(u64, usize)>| {
                let mut edges: Vec<_> =
                    edges.iter().map(|&(letter, after)| (key(letter), joint(part(letter)), after)).collect();
                edges.sort_unstable();
                edges
            };
            Ok(machine.edges.iter().map(sorted).collect())
        };
        let (lefts, rights) = (keyed(left, &left.tracks)?, keyed(right, &own)?);
        let widest = |machine: &Machine| machine.edges.iter().map(Vec::len).max().unwrap_or(0);
        let matches =
            rights.iter().flat_map(|edges| edges.chunk_by(|x, y| x.0 == y.0)).map(<[_]>::len).max().unwrap_or(0);
        self.spend(left.size() + right.size(), widest(left) * matches / 4 + left.starts.len() * right.starts.len())?;
        let step = |&(x, y): &(usize, usize)| {
            let pairs = lefts[x].iter().flat_map(|&(key, letter, after)| {
                let same = rights[y][rights[y].partition_point(|edge| edge.0 < key)..]
                    .iter()
                    .take_while(move |edge| edge.0 == key);
                same.map(move |&(_, rest, other)| (letter + rest, (after, other)))
            });
            (pairs.collect(), lefts[x].len())
        };
        let starts = left.starts.iter().flat_map(|&x| right.starts.iter().map(move |&y| (x, y)));
        self.build(tracks, starts, step, |&(x, y)| left.accepting[x] && right.accepting[y])
    }

    /// The words that one of the machines accepts. All have these tracks.
    pub(super) fn either(&mut self, tracks: Vec<usize>, machines: &[Machine]) -> Result<Machine> {
        let starts = machines
            .iter()
            .enumerate()
            .flat_map(|(index, machine)| machine.starts.iter().map(move |&state| (index, state)));
        let step = |&(index, state): &(usize, usize)| {
            (machines[index].edges[state].iter().map(|&(letter, after)| (letter, (index, after))).collect(), 0)
        };
        self.build(tracks, starts, step, |&(index, state)| machines[index].accepting[state])
    }

    /// Gives each track a new name, or drops it. Names must differ. The states keep their numbers.
    pub(in crate::certificate) fn renamed(
        &mut self,
        machine: &Machine,
        name: impl Fn(usize) -> Option<usize>,
    ) -> Result<Machine> {
        let names: Vec<usize> = machine.tracks.iter().map(|&track| name(track).unwrap_or(usize::MAX)).collect();
        let tracks =
            Vec::from_iter(machine.tracks.iter().filter_map(|&track| name(track)).collect::<BTreeSet<usize>>());
        let letter = self.respell(&names, &tracks)?;
        self.spend(machine.size(), machine.size())?;
        let respelt = |edges: &Vec<(u64, usize)>| {
            let mut edges = Vec::from_iter(edges.iter().map(|&(old, after)| (letter(old), after)));
            edges.sort_unstable();
            edges.dedup();
            edges
        };
        let (starts, accepting) = (machine.starts.clone(), machine.accepting.clone());
        let mut renamed = Machine { tracks, starts, edges: machine.edges.iter().map(respelt).collect(), accepting };
        // A number that was dropped may have been the longest, so the word may start after some zeros.
        let (mut seen, mut done): (HashSet<usize>, _) = (renamed.starts.iter().copied().collect(), 0);
        while let Some(&state) = renamed.starts.get(done) {
            let padded = renamed.edges[state].iter().take_while(|edge| edge.0 == 0).map(|edge| edge.1);
            renamed.starts.extend(padded.filter(|&after| seen.insert(after)));
            done += 1;
        }
        Ok(renamed)
    }

    /// The words of `whole` that `part`, which has the same tracks, does not accept. It guesses
    /// only where `whole` does.
    pub(super) fn without(&mut self, whole: &Machine, part: &Machine) -> Result<Machine> {
        let step = |(state, others): &(usize, Vec<usize>)| {
            let after: HashMap<u64, Vec<usize>> = part.after(others).into_iter().collect();
            let edges = whole.edges[*state]
                .iter()
                .map(|&(letter, next)| (letter, (next, after.get(&letter).cloned().unwrap_or_default())));
            (edges.collect(), others.iter().map(|&other| 4 + part.edges[other].len()).sum())
        };
        let starts = whole.starts.iter().map(|&state| (state, part.starts.clone()));
        self.build(whole.tracks.clone(), starts, step, |(state, others)| {
            whole.accepting[*state] && !part.accepts_some(others)
        })
    }

    /// The minimal machine that does not guess.
    pub(in crate::certificate) fn minimal(&mut self, machine: &Machine) -> Result<Machine> {
        self.minimal_by(machine, |_| 0)
    }

    /// The same, where `thin` may drop from a set of states some that add no word to it, and returns its work.
    pub(super) fn minimal_by(&mut self, machine: &Machine, thin: impl Fn(&mut Vec<usize>) -> usize) -> Result<Machine> {
        let step = |states: &Vec<usize>| {
            let (mut edges, read) = (machine.after(states), states.iter().map(|&state| 4 + machine.edges[state].len()));
            let work = edges.iter_mut().map(|(_, after)| thin(after)).chain(read).sum();
            (edges, work)
        };
        let sure =
            self.build(machine.tracks.clone(), [machine.starts.clone()], step, |states| machine.accepts_some(states))?;
        // States stay in one class until some letter leads them to different classes.
        let (mut classes, mut members): (Vec<usize>, Vec<usize>) =
            (sure.accepting.iter().map(|&accepts| accepts.into()).collect(), Vec::new());
        loop {
            self.spend(sure.size(), 0)?;
            let (mut numbers, count) = (HashMap::new(), std::mem::take(&mut members).len());
            let class = |state: usize| {
                let edges: Vec<(u64, usize)> =
                    sure.edges[state].iter().map(|&(letter, after)| (letter, classes[after])).collect();
                *numbers.entry((classes[state], edges)).or_insert_with(|| {
                    members.push(state);
                    members.len() - 1
                })
            };
            classes = (0..classes.len()).map(class).collect();
            if members.len() == count {
                break;
            }
        }
        let step = |&class: &usize| {
            (sure.edges[members[class]].iter().map(|&(letter, after)| (letter, classes[after])).collect(), 0)
        };
        let starts = sure.starts.iter().map(|&state| classes[state]);
        self.build(sure.tracks.clone(), starts, step, |&class| sure.accepting[members[class]])
    }

    /// Whether `whole` accepts every word of `part`, which has the same tracks.
    ///
    /// The search is for a word that it misses. Whatever a set of its states misses, a subset misses
    /// too, so a set need not be followed if one of its subsets has been.
    pub(super) fn includes(&mut self, whole: &Machine, part: &Machine) -> Result<bool> {
        // Only some of the smallest sets are compared with, since all could take longer than they save.
        const COMPARED: usize = 512;
        let is_within = |small: &[usize], large: &[usize]| small.iter().all(|state| large.binary_search(state).is_ok());
        let (mut smallest, mut seen, mut size) = (vec![Vec::<Vec<usize>>::new(); part.edges.len()], HashSet::new(), 0);
        let first = Vec::from_iter(whole.starts.iter().copied().collect::<BTreeSet<usize>>());
        let mut pending: VecDeque<(usize, Vec<usize>)> =
            part.starts.iter().map(|&state| (state, first.clone())).collect();
        while let Some((state, set)) = pending.pop_front() {
            if part.accepting[state] && !whole.accepts_some(&set) {
                return Ok(false);
            }
            let after: HashMap<u64, Vec<usize>> = whole.after(&set).into_iter().collect();
            self.spend(set.iter().map(|&state| 4 * whole.edges[state].len()).sum(), size)?;
            for &(letter, next) in &part.edges[state] {
                let (set, rivals) = (after.get(&letter).cloned().unwrap_or_default(), &mut smallest[next]);
                let smaller = rivals.partition_point(|rival| rival.len() < set.len());
                self.spend(4 + smaller + set.len(), size)?;
                let pair = (next, set);
                if !seen.contains(&pair) && !rivals[..smaller].iter().any(|rival| is_within(rival, &pair.1)) {
                    size += 1 + pair.1.len() / 6;
                    rivals.insert(smaller, pair.1.clone());
                    rivals.truncate(COMPARED);
                    seen.insert(pair.clone());
                    pending.push_back(pair);
                }
            }
        }
        Ok(true)
    }
}
