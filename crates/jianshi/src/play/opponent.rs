//! How the computer chooses its move.

use hashbrown::HashMap;

use super::Contest;
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::lang::{Program, words};
use crate::model::{Convention, Step};
use crate::search::{Graph, Sums};
use crate::text::play;

/// How many moves are considered, when there are more.
const CHOICES: usize = 256;

/// The work of looking for the longest defence. It is not timed, so that a game repeats exactly.
const STALLING_WORK: u64 = 1 << 23;

/// How often in a hundred the computer moves at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(u8);

impl Level {
    pub(crate) const NAMES: [&str; 5] = ["perfect", "hard", "medium", "easy", "random"];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(|index| Self([0, 10, 30, 60, 100][index]))
    }

    /// Whether it needs to know who wins.
    #[cfg(feature = "cli")]
    pub(crate) fn thinks(self) -> bool {
        self.0 < 100
    }
}

/// Steinhaus's remoteness: how many moves are left when the winner hurries and the loser stalls.
/// It is odd exactly when the player to move wins, so a misère game ends on 1.
struct Remoteness<'a> {
    graph: Sums<'a, Program>,
    known: HashMap<Vec<i64>, u32>,
    convention: Convention,
}

impl Remoteness<'_> {
    fn of(&mut self, root: Vec<i64>) -> Result<u32> {
        let mut stack = vec![root.clone()];
        while let Some(sum) = stack.last().cloned() {
            let (depth, mut quickest_win, mut slowest) = (stack.len(), None, None);
            if !self.known.contains_key(&sum) {
                self.graph.each_next(&sum, |next| {
                    match self.known.get(next) {
                        Some(&moves) if moves % 2 == 0 => quickest_win = quickest_win.into_iter().chain([moves]).min(),
                        Some(&moves) => slowest = slowest.max(Some(moves)),
                        None => stack.push(next.to_vec()),
                    }
                    Ok(())
                })?;
            }
            if stack.len() == depth {
                self.known
                    .entry(sum)
                    .or_insert(quickest_win.or(slowest).map_or(self.convention.is_misere().into(), |moves| moves + 1));
                stack.pop();
            }
        }
        Ok(self.known[&root])
    }
}

impl Contest {
    /// The computer's move. The same seed gives the same move at the same point of a game.
    pub(crate) fn reply(&mut self, level: Level, seed: u64, budget: &Budget) -> Result<Step> {
        let mut random = fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ self.moves_made() as u64);
        let errs = random.u32(..100) < level.0.into();
        if !errs && let Some((step, _)) = self.good_move(budget)? {
            return Ok(step);
        }
        let (mut options, _) = self.options(CHOICES, budget)?;
        if errs {
            random.shuffle(&mut options);
        } else {
            // Where the longest defence is out of reach, the least is taken from the most.
            options.sort_by_cached_key(|step| {
                let size: dashu_int::UBig = self.position.parts[step.part].coords.iter().sum();
                (step.taken.clone(), std::cmp::Reverse(size))
            });
            match self.longest(&options, &budget.clone().steps(STALLING_WORK)) {
                Ok(index) => options.rotate_left(index),
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(_) => {}
            }
        }
        Ok(options.into_iter().next().ok_or_else(play::game_is_over)?)
    }

    /// The first of these moves after which the game lasts longest.
    fn longest(&self, options: &[Step], budget: &Budget) -> Result<usize> {
        let Some(programs) = self.programs.iter().cloned().collect::<Option<Vec<_>>>() else { return Ok(0) };
        let mut remoteness = Remoteness {
            graph: Sums::new(&programs, budget),
            known: HashMap::new(),
            convention: self.position.convention,
        };
        if !remoteness.graph.ends() {
            return Ok(0);
        }
        let mut best = (0, 0);
        for (index, step) in options.iter().enumerate() {
            let mut parts = Vec::new();
            for (term, coords) in self.position.after(step) {
                let part = [vec![term as i64], words(coords)?].concat();
                parts.extend(remoteness.graph.can_move(&part)?.then_some(part));
            }
            parts.sort_unstable();
            let moves = remoteness.of(parts.concat())?;
            best = if moves > best.1 { (index, moves) } else { best };
        }
        Ok(best.0)
    }
}
