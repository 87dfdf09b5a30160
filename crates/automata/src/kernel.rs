//! Samples the kernel of some relations without visiting its words one by one.
//!
//! Let every relation lead from a word to earlier words of its length. The *kernel* then has those
//! words that lead to none of its own. It is worked out one branch of the tree at a time. A branch
//! depends only on which of its words the earlier branches leave open, and on the states of the
//! relations, so each such case is worked out once. If an automaton accepts the kernel, the cases
//! soon repeat, and a letter more costs little more work.

use hashbrown::HashMap;

use crate::forest::{EMPTY, Forest, LEAF};
use crate::{Dfa, Effort, Relation, Result, Sample};

/// A relation's index, and its state.
type Reader = (u32, u32);

/// Something done to nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Task {
    /// The words of so many letters that a state of the allowed words accepts.
    Unroll(u32, u32),
    Union(u32, u32),
    Without(u32, u32),
    /// The words that the reader takes into the node.
    Into(Reader, u32),
    /// The kernel of the open words of a node, under a numbered list of readers.
    Solve(u32, u32),
}

/// The kernel of some relations within the words that an automaton allows. Work for one length
/// serves the next.
#[derive(Debug)]
pub struct Kernel<'a> {
    relations: &'a [Relation],
    allowed: &'a Dfa,
    sample: Sample,
    done: HashMap<Task, u32>,
    /// Lists of readers. The first is empty.
    lists: Vec<Vec<Reader>>,
    /// For a list and a letter, the list after reading it as both tuples.
    staying: HashMap<(u32, u32), u32>,
    numbers: HashMap<Vec<Reader>, u32>,
    /// The children of the nodes that are being built.
    stack: Vec<u32>,
}

impl<'a> Kernel<'a> {
    /// Steps of a relation to a later word are ignored.
    #[must_use]
    pub fn new(relations: &'a [Relation], allowed: &'a Dfa) -> Self {
        let (alphabet, starts) = (allowed.alphabet().clone(), (0..).zip(relations.iter().map(Relation::start)));
        Self {
            relations,
            allowed,
            sample: Sample { forest: Forest::new(alphabet.letters()), alphabet, length: 0, root: EMPTY },
            done: HashMap::new(),
            lists: vec![Vec::new(), starts.collect()],
            staying: HashMap::new(),
            numbers: HashMap::from([(Vec::new(), 0)]),
            stack: Vec::new(),
        }
    }

    /// The words of `length` letters, which is from 1 to 64.
    pub fn sample(&mut self, length: usize, effort: &mut dyn Effort) -> Result<&Sample> {
        let length = length.clamp(1, 64);
        let open = self.get(Task::Unroll(self.allowed.start(), length as u32), effort)?;
        (self.sample.root, self.sample.length) = (self.get(Task::Solve(open, 1), effort)?, length);
        Ok(&self.sample)
    }

    fn child(&self, node: u32, letter: u32) -> u32 {
        self.sample.forest.children(node)[letter as usize]
    }

    fn stay(&mut self, list: u32, letter: u32) -> u32 {
        *self.staying.entry((list, letter)).or_insert_with(|| {
            let after = self.lists[list as usize].iter().filter_map(|&(index, state)| {
                let edges = self.relations[index as usize].edges(state, letter);
                Some((index, edges.iter().find(|edge| edge.to == letter)?.next))
            });
            *self.numbers.entry(after.collect()).or_insert_with_key(|after| {
                self.lists.push(after.clone());
                self.lists.len() as u32 - 1
            })
        })
    }

    #[inline]
    fn get(&mut self, task: Task, effort: &mut dyn Effort) -> Result<u32> {
        Ok(match task {
            Task::Unroll(0, _) | Task::Without(EMPTY, _) | Task::Into(_, EMPTY) => EMPTY,
            Task::Unroll(state, 0) => self.allowed.is_accepting(state).into(),
            Task::Union(node, EMPTY) | Task::Union(EMPTY, node) | Task::Without(node, EMPTY) => node,
            Task::Solve(node @ (EMPTY | LEAF), _) | Task::Solve(node, 0) => node,
            Task::Union(left, right) if left == right => left,
            Task::Without(left, right) if left == right => EMPTY,
            Task::Into((index, state), LEAF) => self.relations[index as usize].is_accepting(state).into(),
            _ => return self.done.get(&task).copied().map_or_else(|| self.work_out(task, effort), Ok),
        })
    }

    fn work_out(&mut self, task: Task, effort: &mut dyn Effort) -> Result<u32> {
        let (relations, first, mut work) = (self.relations, self.stack.len(), 24);
        for letter in 0..self.sample.alphabet.letters() as u32 {
            let child = match task {
                Task::Unroll(state, length) => {
                    self.get(Task::Unroll(self.allowed.row(state)[letter as usize], length - 1), effort)?
                }
                Task::Union(left, right) => {
                    self.get(Task::Union(self.child(left, letter), self.child(right, letter)), effort)?
                }
                Task::Without(left, right) => {
                    self.get(Task::Without(self.child(left, letter), self.child(right, letter)), effort)?
                }
                Task::Into((index, state), node) => {
                    let mut union = EMPTY;
                    for edge in relations[index as usize].edges(state, letter) {
                        let more = self.get(Task::Into((index, edge.next), self.child(node, edge.to)), effort)?;
                        (union, work) = (self.get(Task::Union(union, more), effort)?, work + 4);
                    }
                    union
                }
                Task::Solve(node, list) => {
                    let mut open = self.child(node, letter);
                    for reader in 0..self.lists[list as usize].len() {
                        let (index, state) = self.lists[list as usize][reader];
                        let edges = relations[index as usize].edges(state, letter).iter();
                        for edge in edges.take_while(|edge| edge.to < letter) {
                            if open == EMPTY {
                                break;
                            }
                            let earlier = self.stack[first + edge.to as usize];
                            let reaching = self.get(Task::Into((index, edge.next), earlier), effort)?;
                            (open, work) = (self.get(Task::Without(open, reaching), effort)?, work + 4);
                        }
                    }
                    let staying = self.stay(list, letter);
                    self.get(Task::Solve(open, staying), effort)?
                }
            };
            self.stack.push(child);
            work += 3;
        }
        let lists = self.staying.len() * 48 + self.lists.len() * (96 + 16 * relations.len());
        effort.spend(work, self.sample.forest.bytes() + 64 * self.done.len() + lists)?;
        let node = self.sample.forest.node(&self.stack[first..]);
        self.stack.truncate(first);
        self.done.insert(task, node);
        Ok(node)
    }
}
