//! A finite commutative monoid with its losing classes, kept as the products with its generators.

/// An element of a [`Monoid`]. They are numbered by their shortest words, so 0 is the identity.
pub type Class = u32;

/// A misère quotient. The generators are the classes of the heaps that are no products of earlier heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monoid {
    /// By generator, then by class.
    products: Vec<Vec<Class>>,
    /// The least word of each class but 0, as that of an earlier class and a last generator.
    words: Vec<(Class, u32)>,
    losing: Vec<bool>,
}

/// The quotient of no heaps.
impl Default for Monoid {
    fn default() -> Self {
        Self { products: Vec::new(), words: vec![(0, 0)], losing: vec![false] }
    }
}

/// The maps that lead from state 0 to a state which the earlier ones cannot reach together.
fn generators<'a>(maps: &[&'a [u32]], states: usize) -> Vec<&'a [u32]> {
    let mut generators = Vec::new();
    let mut is_reached = vec![false; states];
    is_reached[0] = true;
    let mut reached = vec![0];
    for &map in maps {
        if is_reached[map[0] as usize] {
            continue;
        }
        generators.push(map);
        let mut done = 0;
        while let Some(&state) = reached.get(done) {
            let next = map[state] as usize;
            if !std::mem::replace(&mut is_reached[next], true) {
                reached.push(next);
            }
            done += 1;
        }
    }
    generators
}

impl Monoid {
    /// The monoid of maps that commute, and that reach every state from state 0. Also gives the state of each class.
    pub(crate) fn of_shifts(maps: &[&[u32]], losing: &[bool]) -> (Self, Vec<u32>) {
        let generators = generators(maps, losing.len());
        let mut classes = vec![Class::MAX; losing.len()];
        classes[0] = 0;
        let mut states = vec![0];
        let mut words = vec![(0, 0)];
        let mut class = 0;
        while let Some(&state) = states.get(class) {
            for generator in words[class].1..generators.len() as u32 {
                let next = generators[generator as usize][state as usize];
                if classes[next as usize] == Class::MAX {
                    classes[next as usize] = states.len() as Class;
                    states.push(next);
                    words.push((class as Class, generator));
                }
            }
            class += 1;
        }
        let products = |map: &&[u32]| states.iter().map(|&state| classes[map[state as usize] as usize]).collect();
        let losing = states.iter().map(|&state| losing[state as usize]).collect();
        (Self { products: generators.iter().map(products).collect(), words, losing }, states)
    }

    /// How many classes there are.
    #[must_use]
    pub fn order(&self) -> usize {
        self.losing.len()
    }

    /// The memory that it keeps.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.order() * (9 + 4 * self.products.len())
    }

    /// Whether the player to move loses a sum of this class.
    #[inline]
    #[must_use]
    pub fn loses(&self, class: Class) -> bool {
        self.losing[class as usize]
    }

    /// For each generator, its product with every class.
    #[must_use]
    pub fn products(&self) -> &[Vec<Class>] {
        &self.products
    }

    /// The generators of the least word of a class, from the last to the first.
    fn letters(&self, mut class: Class) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let (before, generator) = self.words[class as usize];
            (std::mem::replace(&mut class, before) != 0).then_some(generator)
        })
    }

    /// The shortest product of generators that gives a class, and of those the first in the dictionary. It ascends.
    #[must_use]
    pub fn word(&self, class: Class) -> Vec<u32> {
        let mut word: Vec<u32> = self.letters(class).collect();
        word.reverse();
        word
    }

    /// Takes as many steps as the word of `left` has letters.
    #[inline]
    #[must_use]
    pub fn times(&self, left: Class, right: Class) -> Class {
        self.letters(left).fold(right, |class, generator| self.products[generator as usize][class as usize])
    }

    /// The product of this class with each.
    #[must_use]
    pub fn multiples(&self, class: Class) -> Vec<Class> {
        let mut multiples = Vec::with_capacity(self.order());
        multiples.push(class);
        for &(before, generator) in &self.words[1..] {
            multiples.push(self.products[generator as usize][multiples[before as usize] as usize]);
        }
        multiples
    }

    /// The class of a word, if it is that class's least.
    fn spelt_by(&self, word: impl IntoIterator<Item = u32>) -> Option<Class> {
        word.into_iter().try_fold(0, |class, generator| {
            let next = self.products[generator as usize][class as usize];
            (next != 0 && self.words[next as usize] == (class, generator)).then_some(next)
        })
    }

    /// A presentation: each word that is not least though all its divisors are, with its class. Putting the least
    /// word for any of these, for as long as one divides a word, leads to that word's own least.
    pub fn relations(&self) -> impl Iterator<Item = (Vec<u32>, Class)> {
        let longer = move |class: Class| {
            (self.words[class as usize].1..self.products.len() as u32).map(move |generator| (class, generator))
        };
        (0..self.order() as Class).flat_map(longer).filter_map(|(class, generator)| {
            let product = self.products[generator as usize][class as usize];
            if product != 0 && self.words[product as usize] == (class, generator) {
                return None;
            }
            let mut word = self.word(class);
            word.push(generator);
            let without = |place: usize| word[..place].iter().chain(&word[place + 1..]).copied();
            let mut places = (0..word.len() - 1).filter(|&place| word[place] != word[place + 1]);
            places.all(|place| self.spelt_by(without(place)).is_some()).then_some((word, product))
        })
    }
}
