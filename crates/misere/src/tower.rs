//! Works out the set of all losing sums, one heap after another, with a [`Layer`] for each.
//!
//! With m copies of the newest heap, a sum of the others is won outright if a move in a copy leads to a loser with
//! m − 1 copies. So the losers for each m solve a game on the layer below, in which some sums are won outright. That
//! game is solved in the same way, down to the layer with no heap. The shifts of the set of all losers are the classes
//! of the quotient. No layer has more nodes than that, so the work ends just when the quotient is finite.

use crate::bits::{inverse, leave_distinct};
use crate::index::{Floor, Index, Sums};
use crate::layer::{Layer, Node, Rhythm};
use crate::mex::Mex;
use crate::monoid::{Class, Monoid};
use crate::moves::{Heap, Moves, Options};
use crate::{Beside, Effort, Stopped};

struct Storey {
    layer: Layer,
    moves: Moves,
    index: Index,
    /// The steps spent, since the index was made, on finding nodes that the layer had already.
    wasted: usize,
    /// As it was last counted.
    bytes: usize,
}

/// A game on one layer, in the course of being solved.
struct Game {
    height: usize,
    /// The sums in these nodes are won outright.
    won: Vec<Node>,
    rhythm: Rhythm,
    /// The losers beside no copy of the layer's heap, one copy, and so on.
    losers: Vec<Node>,
    /// When it began: the tower's steps, and the layer's nodes.
    steps: usize,
    nodes: usize,
}

/// Heaps, and the losing sums of those that have been solved.
pub struct Tower {
    storeys: Vec<Storey>,
    /// The height up to which the losers are known. They are the first node of that layer.
    solved: usize,
    sums: Sums,
    steps: usize,
    bytes: usize,
    /// The node of each class of the last [`Self::quotient`].
    nodes: Vec<Node>,
    seen: Vec<bool>,
}

impl Default for Tower {
    fn default() -> Self {
        let moves = Moves::default();
        let lowest = Storey { layer: Layer::lowest(), moves, index: Index::lowest(), wasted: 0, bytes: 0 };
        Self {
            storeys: vec![lowest],
            solved: 0,
            sums: Sums::new(),
            steps: 0,
            bytes: 0,
            nodes: vec![Layer::NO_SUM],
            seen: Vec::new(),
        }
    }
}

impl Tower {
    /// Adds a heap, which is not solved until the quotient is asked for.
    pub fn push(&mut self, options: Options) -> Heap {
        if options.is_empty() {
            return Heap(0);
        }
        let height = self.storeys.len();
        let moves = Moves::new(options);
        self.storeys.push(Storey { layer: Layer::new(), moves, index: Index::default(), wasted: 0, bytes: 0 });
        self.count_bytes(height);
        Heap(height as u32)
    }

    /// The memory that it keeps.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.bytes + self.sums.bytes()
    }

    fn count_bytes(&mut self, height: usize) {
        let storey = &mut self.storeys[height];
        self.bytes -= storey.bytes;
        storey.bytes = 2 * size_of::<Storey>() + storey.layer.bytes() + storey.moves.bytes() + storey.index.bytes();
        self.bytes += storey.bytes;
    }

    fn spend(&mut self, steps: usize, effort: &mut dyn Effort) -> Result<(), Stopped> {
        self.steps = self.steps.wrapping_add(steps);
        effort.spend(steps, self.bytes())
    }

    /// A storey, and the one below it.
    fn pair(storeys: &mut [Storey], height: usize) -> (&mut Storey, &Storey) {
        let (lower, upper) = storeys.split_at_mut(height);
        (&mut upper[0], &lower[height - 1])
    }

    fn close(&mut self, height: usize, effort: &mut dyn Effort) -> Result<(), Stopped> {
        let others = self.bytes().saturating_sub(self.storeys[height].layer.bytes());
        let (storey, below) = Self::pair(&mut self.storeys, height);
        let closed = storey.layer.close(&below.layer, &mut Beside(effort, others));
        self.count_bytes(height);
        closed
    }

    /// Makes the index of a layer whole, and first those that it is made from.
    fn index(&mut self, top: usize, effort: &mut dyn Effort) -> Result<(), Stopped> {
        let is_whole = |storey: &Storey| storey.index.len() == storey.layer.len();
        let whole = self.storeys[..=top].iter().rposition(is_whole).unwrap_or(0);
        for height in whole + 1..=top {
            self.storeys[height].index = Index::default();
            self.count_bytes(height);
            let held = self.bytes();
            let (storey, below) = Self::pair(&mut self.storeys, height);
            let Storey { layer, moves, index, wasted, .. } = storey;
            let mut floor =
                Floor { height: height as u32, layer, moves, layer_below: &below.layer, below: &below.index };
            *index = floor.index(&mut self.sums, &mut Beside(effort, held))?;
            *wasted = 0;
            self.count_bytes(height);
        }
        Ok(())
    }

    /// The losers, if they are a node that is known already. Without this the work would be exponential in the height.
    fn look_up(&mut self, height: usize, won: &[Node], effort: &mut dyn Effort) -> Result<Option<Node>, Stopped> {
        if height == 0 {
            return Ok(Some(if won.contains(&Layer::EMPTY_SUM) { Layer::NO_SUM } else { Layer::EMPTY_SUM }));
        }
        // A new index costs about a step for each pair of nodes, so it waits until its lack has cost a quarter of that.
        let Storey { layer, wasted, .. } = &self.storeys[height];
        if *wasted > layer.len().saturating_mul(layer.len()) / 4 {
            self.index(height, effort)?;
        }
        let index = &self.storeys[height].index;
        if won.iter().any(|&node| node as usize >= index.len()) {
            return Ok(None);
        }
        let mut groups = Vec::new();
        index.holds.unite(won.iter().copied(), &mut groups);
        let found = index.losers(&groups);
        self.spend(index.len() / 4 + won.len() * groups.len() / 8, effort)?;
        Ok(found)
    }

    fn game(&self, height: usize, won: Vec<Node>) -> Game {
        let layer = &self.storeys[height].layer;
        let rhythm = won.iter().fold(Rhythm::CONSTANT, |rhythm, &node| rhythm.with(layer.list(node).1));
        Game { height, won, rhythm, losers: Vec::new(), steps: self.steps, nodes: layer.len() }
    }

    /// What is won outright on the layer below, beside the next count of copies.
    fn won_below(&mut self, game: &Game, effort: &mut dyn Effort) -> Result<Vec<Node>, Stopped> {
        let (storey, below) = Self::pair(&mut self.storeys, game.height);
        let mut steps = 32 + game.losers.len();
        let mut won = Vec::new();
        if let Some(&before) = game.losers.last() {
            steps += storey.moves.cost(before, &below.layer);
            won.extend_from_slice(storey.moves.shifts(before, &below.layer));
        }
        won.extend(game.won.iter().map(|&node| storey.layer.entry(node, game.losers.len())));
        steps += 4 * won.len();
        leave_distinct(&mut won, below.layer.len(), &mut self.seen);
        self.spend(steps, effort)?;
        Ok(won)
    }

    /// The node of a game's losers, once they and the nodes that are won have both come round again.
    fn conclude(&mut self, game: &mut Game, effort: &mut dyn Effort) -> Result<Option<Node>, Stopped> {
        let Rhythm { start, cycle } = game.rhythm;
        let last = game.losers.len() - 1;
        let mut in_phase = (start..=last).rev().step_by(cycle).skip(1);
        let Some(repeat) = in_phase.find(|&copies| game.losers[copies] == game.losers[last]) else { return Ok(None) };
        game.losers.pop();
        let (storey, below) = Self::pair(&mut self.storeys, game.height);
        let node = storey.layer.node(&mut game.losers, repeat, &below.layer);
        if storey.layer.len() == game.nodes {
            storey.wasted = storey.wasted.saturating_add(self.steps.wrapping_sub(game.steps));
            self.count_bytes(game.height);
        } else {
            self.close(game.height, effort)?;
        }
        Ok(Some(node))
    }

    /// Gives the node of a game's losers. There may be thousands of layers below, so their games are kept on a stack.
    fn solve(&mut self, mut game: Game, effort: &mut dyn Effort) -> Result<Node, Stopped> {
        let mut waiting = Vec::new();
        loop {
            let won = self.won_below(&game, effort)?;
            let Some(losers) = self.look_up(game.height - 1, &won, effort)? else {
                let inner = self.game(game.height - 1, won);
                waiting.push(std::mem::replace(&mut game, inner));
                continue;
            };
            game.losers.push(losers);
            while let Some(losers) = self.conclude(&mut game, effort)? {
                let Some(outer) = waiting.pop() else { return Ok(losers) };
                game = outer;
                game.losers.push(losers);
            }
        }
    }

    fn solve_all(&mut self, effort: &mut dyn Effort) -> Result<(), Stopped> {
        // Earlier work may have been stopped with a layer half closed.
        for height in 1..self.storeys.len() {
            if self.storeys[height].layer.len() > 0 {
                self.close(height, effort)?;
            }
        }
        while self.solved + 1 < self.storeys.len() {
            let mut game = self.game(self.solved + 1, Vec::new());
            game.losers.push(0);
            self.solve(game, effort)?;
            self.solved += 1;
        }
        Ok(())
    }

    /// The losers among the sums of all the heaps, when those in the nodes `won` are won outright. With none they are
    /// the losers of misère play. The top layer then has more nodes than the quotient has classes.
    pub(crate) fn losers(&mut self, won: &[Node], effort: &mut dyn Effort) -> Result<Node, Stopped> {
        self.solve_all(effort)?;
        if won.is_empty() {
            return Ok(0);
        }
        match self.look_up(self.solved, won, effort)? {
            Some(losers) => Ok(losers),
            None => self.solve(self.game(self.solved, won.to_vec()), effort),
        }
    }

    pub(crate) fn top(&self) -> &Layer {
        &self.storeys[self.solved].layer
    }

    /// The quotient of all the heaps, and a function that gives the class of each.
    ///
    /// # Errors
    /// If the effort runs out, as it must if the quotient is infinite.
    pub fn quotient(&mut self, effort: &mut dyn Effort) -> Result<(Monoid, impl Fn(Heap) -> Class + use<>), Stopped> {
        self.solve_all(effort)?;
        let top = &self.storeys[self.solved].layer;
        let shifts: Vec<&[Node]> = (1..=self.solved as u32).map(|layer| top.shifts(top.kind_of(layer))).collect();
        let order = if self.solved == 0 { 1 } else { top.len() };
        effort.spend(order * top.kinds(), self.bytes() + order * (64 + 4 * top.kinds()))?;
        let (monoid, nodes) = Monoid::of_shifts(&shifts, &top.has_the_empty_sum[..order]);
        let class_of = inverse(&nodes);
        let classes: Vec<Class> =
            [0].into_iter().chain(shifts.iter().map(|shifts| class_of[shifts[0] as usize])).collect();
        self.nodes = nodes;
        Ok((monoid, move |heap: Heap| classes[heap.0 as usize]))
    }

    /// What finds the classes of further heaps in the last quotient. No heap may have been added since.
    ///
    /// # Errors
    /// If the effort runs out. It takes two bits for each pair of classes, and the tower two more.
    pub fn mex(&mut self, effort: &mut dyn Effort) -> Result<Mex, Stopped> {
        self.index(self.solved, effort)?;
        let Storey { layer, index, .. } = &self.storeys[self.solved];
        effort.spend(index.bytes() / 16, self.bytes() + index.bytes())?;
        // Sums lie in the same shifts of the losers just when they are of one class.
        let node_of = |&example: &u32| {
            self.sums.summands(example).fold(0, |node, summand| {
                let shifts = layer.shifts(layer.kind_of(summand.layer));
                (0..summand.copies).fold(node, |node, _| shifts[node as usize])
            })
        };
        let class_of = inverse(&self.nodes);
        let classes = index.examples.iter().map(|example| class_of[node_of(example) as usize]).collect();
        Ok(Mex::new(index.clone(), self.nodes.clone(), classes))
    }
}
