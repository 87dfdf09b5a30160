//! The misère quotient of the parts of some games, which takes in more parts as they are asked for.
//!
//! Once the classes of a row of heaps repeat for long enough, each later heap has options of the same classes as the
//! heap a period below. It then changes nothing, so the [periodicity theorems](crate::sequence) hold for classes too.

use std::sync::Arc;

use dashu_int::UBig;
use jianshi_misere::{Class, Heap, Mex, Monoid, Tower};

use super::allowance::within;
use super::options::OptionValues;
use super::parts::{Catalog, Place};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Remedy, Result};
use crate::model::{Cycle, Moves};
use crate::number::saturated;
use crate::sequence::proved_cycle;
use crate::text::misere;

/// What is known of one game.
#[derive(Default)]
struct Classified {
    classes: Vec<Class>,
    cycle: Option<Cycle>,
    /// So many classes have been tested for a period.
    tested: usize,
    /// The parts that the tower has.
    heaps: Vec<Heap>,
    options: OptionValues,
}

/// How the next part gets its class.
#[derive(Default)]
enum Stage {
    /// The quotient has just grown.
    #[default]
    Grown,
    Steady(Box<Mex>),
    /// The next part of this game has no class in it.
    Growing(usize),
    /// The tower has been given up, for this reason.
    Abandoned(Error),
}

#[derive(Default)]
pub(crate) struct Quotient {
    pub(crate) catalog: Catalog,
    games: Vec<Classified>,
    monoid: Arc<Monoid>,
    /// For each class of some part, its product with every class.
    multiples: Vec<Vec<Class>>,
    multiples_bytes: u64,
    tower: Tower,
    stage: Stage,
}

impl Quotient {
    pub(crate) fn monoid(&self) -> &Arc<Monoid> {
        &self.monoid
    }

    /// The classes of a game's first parts.
    pub(crate) fn classes(&self, game: usize) -> &[Class] {
        self.games.get(game).map_or(&[], |game| &game.classes)
    }

    pub(crate) fn cycle(&self, game: usize) -> Option<Cycle> {
        self.games.get(game)?.cycle
    }

    pub(crate) fn covers(&self, place: Place) -> bool {
        place.number < self.classes(place.game).len() as u64 || self.cycle(place.game).is_some()
    }

    /// Whether the next part must wait for the quotient to grow.
    pub(super) fn is_growing(&self) -> bool {
        matches!(self.stage, Stage::Growing(_))
    }

    /// Of a part that is covered, and whose number is exact.
    #[inline]
    pub(crate) fn class(&self, place: Place) -> Class {
        let Classified { classes, cycle, .. } = &self.games[place.game];
        match cycle {
            Some(cycle) if place.number >= classes.len() as u64 => classes[cycle.reduce(place.number).0 as usize],
            _ => classes[place.number as usize],
        }
    }

    /// The same for a heap of any size.
    pub(crate) fn class_of(&self, place: Place, part: &[UBig]) -> Class {
        match self.cycle(place.game) {
            Some(cycle) => self.class(Place { number: cycle.reduce_big(&part[0]).0, ..place }),
            None => self.class(place),
        }
    }

    /// The first factor is the class of some part.
    #[inline]
    pub(crate) fn times(&self, of_part: Class, other: Class) -> Class {
        self.multiples[of_part as usize][other as usize]
    }

    /// Adds the moves from a covered part that lead to a loser, when the other parts are of the class `beside`.
    pub(crate) fn add_moves(&self, game: usize, from: &[UBig], beside: Class, moves: &mut Moves) -> Result<()> {
        let times = |class: Class, &number: &u64| self.times(self.class(Place { game, number }), class);
        let wins = |pieces: &[u64]| self.monoid.loses(pieces.iter().fold(beside, times));
        let cycle = self.cycle(game).filter(|_| saturated(&from[0]) >= self.classes(game).len() as u64);
        self.catalog.games[game].add_moves(from, cycle, wins, moves)
    }

    fn bytes_of_classes(&self) -> u64 {
        let of_game = |game: &Classified| 8 * (game.classes.len() + game.heaps.len()) as u64 + game.options.bytes();
        let monoid = self.monoid.bytes() + size_of_val(&self.multiples[..]);
        self.catalog.bytes() + self.games.iter().map(of_game).sum::<u64>() + monoid as u64 + self.multiples_bytes
    }

    pub(crate) fn bytes(&self) -> u64 {
        let mex = if let Stage::Steady(mex) = &self.stage { mex.bytes() } else { 0 };
        self.bytes_of_classes() + (self.tower.bytes() + mex) as u64
    }

    /// Frees most of the memory. The parts that are covered stay so, and any other meets this `failure`.
    pub(crate) fn abandon(&mut self, failure: Error) {
        self.tower = Tower::default();
        self.stage = Stage::Abandoned(failure);
    }

    fn learn_multiples(&mut self, class: Class, budget: &Budget) -> Result<()> {
        self.multiples.resize(self.monoid.order(), Vec::new());
        if self.multiples[class as usize].is_empty() {
            self.multiples[class as usize] = self.monoid.multiples(class);
            self.multiples_bytes += 4 * self.monoid.order() as u64;
        }
        budget.reserve_so_far(self.multiples_bytes.into(), misere::the_quotient)
    }

    /// Gives the next part of a game its class, or else finds that the quotient must grow, or does a step towards that.
    pub(super) fn advance<'a>(&mut self, game: usize, budget: &'a Budget, meter: &mut Meter<'a>) -> Result<()> {
        self.games.resize_with(self.catalog.games.len(), Classified::default);
        let held = self.bytes_of_classes();
        let mex = match &mut self.stage {
            Stage::Steady(mex) => mex,
            Stage::Grown => {
                self.stage = Stage::Steady(Box::new(within(budget, meter, held, |effort| self.tower.mex(effort))?));
                return Ok(());
            }
            &mut Stage::Growing(game) => return self.grow(game, budget, meter),
            Stage::Abandoned(failure) => return Err(failure.clone()),
        };
        let Classified { classes, options, .. } = &mut self.games[game];
        let product = (self.monoid.order(), |left: Class, right: Class| self.multiples[left as usize][right as usize]);
        let options = options.of_next(&self.catalog.games[game], classes, product, budget, meter)?;
        let held = held + self.tower.bytes() as u64;
        match within(budget, meter, held, |effort| mex.add(&self.monoid, options, effort))? {
            Some(class) => {
                self.learn_multiples(class, &budget.less(held - self.multiples_bytes))?;
                self.games[game].classes.push(class);
            }
            None => self.stage = Stage::Growing(game),
        }
        Ok(())
    }

    /// Gives the tower every part that has a class, and the one that has none.
    fn fill_tower(&mut self, growing: usize, budget: &Budget, meter: &mut Meter) -> Result<()> {
        let budget = &budget.less(self.bytes_of_classes());
        for game in (0..self.games.len()).filter(|&game| game != growing).chain([growing]) {
            let Classified { classes, heaps, .. } = &mut self.games[game];
            let count = classes.len() + usize::from(game == growing);
            self.catalog.games[game].add_to(&mut self.tower, heaps, count, budget, meter)?;
        }
        Ok(())
    }

    /// Old parts may change their classes and cease to repeat, so all that was known of them is dropped.
    fn grow<'a>(&mut self, growing: usize, budget: &'a Budget, meter: &mut Meter<'a>) -> Result<()> {
        self.fill_tower(growing, budget, meter)?;
        let held = self.bytes_of_classes();
        let (monoid, class_of) = within(budget, meter, held, |effort| self.tower.quotient(effort))?;
        let mut used: Vec<Class> = self.games.iter().flat_map(|game| &game.heaps).map(|&heap| class_of(heap)).collect();
        used.sort_unstable();
        used.dedup();
        let multiples_bytes = 4 * used.len() as u64 * monoid.order() as u64;
        budget.reserve_so_far(u128::from(self.bytes() + multiples_bytes), misere::the_quotient)?;

        self.multiples = vec![Vec::new(); monoid.order()];
        for class in used {
            self.multiples[class as usize] = monoid.multiples(class);
        }
        for game in &mut self.games {
            let heaps = std::mem::take(&mut game.heaps);
            *game = Classified {
                classes: heaps.iter().map(|&heap| class_of(heap)).collect(),
                heaps,
                ..Classified::default()
            };
        }
        self.monoid = Arc::new(monoid);
        self.multiples_bytes = multiples_bytes;
        self.stage = Stage::Grown;
        Ok(())
    }

    /// Looks for a period in all the classes of a game, unless that has been done.
    pub(crate) fn test(&mut self, game: usize) {
        let (Some(rules), Some(known)) = (self.catalog.games[game].heap_rules(), self.games.get_mut(game)) else {
            return;
        };
        if known.cycle.is_none() && std::mem::replace(&mut known.tested, known.classes.len()) < known.classes.len() {
            // The numbers of classes mean nothing, so neither does a rise in them.
            known.cycle = proved_cycle(rules, &known.classes).filter(|cycle| cycle.saltus == 0);
        }
    }

    /// The place in the game with the fewest classes, among those that are not covered. So all rows advance in step.
    pub(super) fn most_behind(&self, places: impl Iterator<Item = Place>) -> Option<Place> {
        places.filter(|&place| !self.covers(place)).min_by_key(|place| self.classes(place.game).len())
    }

    /// Takes in parts until all these are covered.
    pub(crate) fn cover(&mut self, places: &[Place], budget: &Budget) -> Result<()> {
        /// A period is looked for whenever the classes have grown by one part in so many.
        const TEST_SHARE: usize = 32;
        let mut meter = Meter::new(budget);
        let last_places = last_of_each_game(places);
        while let Some(Place { game, number }) = self.most_behind(last_places.iter().copied()) {
            self.advance(game, budget, &mut meter).map_err(|error| self.explained(game, error))?;
            let Classified { classes, tested, .. } = &self.games[game];
            meter.advance(0, classes.len() as u64, number)?;
            if classes.len() > tested + tested / TEST_SHARE || self.is_growing() {
                self.test(game);
            }
        }
        Ok(())
    }

    /// Says where the work was. The limit of time that it met may have been a share of the user's.
    fn explained(&self, game: usize, error: Error) -> Error {
        let next = self.classes(game).len();
        if *error.remedy() != Remedy::MoreTime || !self.catalog.games[game].is_a_row() {
            error
        } else if matches!(self.stage, Stage::Steady(_)) {
            error.within(|_| misere::out_of_time_at(next))
        } else {
            error.within(|_| misere::still_growing(next))
        }
    }
}

pub(super) fn last_of_each_game(places: &[Place]) -> Vec<Place> {
    let mut last: Vec<Place> = Vec::new();
    for &place in places {
        match last.iter_mut().find(|known| known.game == place.game) {
            Some(known) => known.number = known.number.max(place.number),
            None => last.push(place),
        }
    }
    last
}
