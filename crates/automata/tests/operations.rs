//! Each operation against its definition, on random automata and every short word.

use jianshi_automata::{Alphabet, Dfa, Effort, Exhausted, Kernel, Relation, Sample, Unlimited};

/// A random binary automaton that ignores leading zeros.
fn random_dfa(random: &mut fastrand::Rng, tracks: &[usize]) -> Dfa {
    let (alphabet, states) = (Alphabet::new(2, tracks.iter().copied()).unwrap(), random.usize(1..5));
    let letters = alphabet.letters();
    let next: Vec<usize> =
        (0..states * letters).map(|edge| if edge == 0 { 0 } else { random.usize(..=states) }).collect();
    let accepting: Vec<bool> = (0..states).map(|_| random.bool()).collect();
    let step = |&state: &usize, letter: usize| Some(next[state * letters + letter]).filter(|&after| after < states);
    Dfa::explore(alphabet, 0, step, |&state| accepting[state], &mut Unlimited).unwrap()
}

fn holds(dfa: &Dfa, numbers: [usize; 3]) -> bool {
    let letter = |place: usize| {
        dfa.alphabet().tracks().iter().rfold(0, |letter, &track| 2 * letter + (numbers[track] >> place & 1))
    };
    dfa.accepts((0..9).rev().map(letter))
}

fn triples() -> impl Iterator<Item = [usize; 3]> {
    (0..512).map(|index| [index % 8, index / 8 % 8, index / 64])
}

#[test]
fn products_renaming_and_projection_follow_their_definitions() {
    let (mut random, effort) = (fastrand::Rng::with_seed(1), &mut Unlimited);
    for _ in 0..200 {
        let (left, right) = (random_dfa(&mut random, &[0, 1]), random_dfa(&mut random, &[1, 2]));
        let [and, or, without, differs] =
            [Dfa::and, Dfa::or, Dfa::without, Dfa::differs].map(|product| product(&left, &right, effort).unwrap());
        let (swapped, merged) =
            (left.renamed(|track| 2 - 2 * track, effort).unwrap(), left.renamed(|_| 1, effort).unwrap());
        let projected = left.exists(1, effort).unwrap();
        for numbers @ [a, b, c] in triples() {
            let (first, second) = (holds(&left, numbers), holds(&right, numbers));
            let expected = [first && second, first || second, first && !second, first != second];
            assert_eq!([&and, &or, &without, &differs].map(|dfa| holds(dfa, numbers)), expected);
            assert_eq!(
                (holds(&swapped, numbers), holds(&merged, numbers)),
                (holds(&left, [c, a, 0]), holds(&left, [b, b, 0]))
            );
        }
        // With at most four states, a witness is at most four digits longer.
        assert!((0..8).all(|a| holds(&projected, [a, 0, 0]) == (0..128).any(|b| holds(&left, [a, b, 0]))));
        assert_eq!(or.without(&and, effort).unwrap(), differs, "equal languages have equal automata");
        let least = projected.least_word().map(|word| word.into_iter().fold(0, |number, digit| 2 * number + digit));
        assert_eq!(least, (0..512).find(|&a| holds(&projected, [a, 0, 0])));
    }
}

#[test]
fn inclusion_and_intersection_agree_with_determinisation() {
    let (mut random, effort, mut included) = (fastrand::Rng::with_seed(2), &mut Unlimited, 0);
    for _ in 0..500 {
        let pairs = [random_dfa(&mut random, &[0, 1]), random_dfa(&mut random, &[0, 1])];
        let (target, other) = (random_dfa(&mut random, &[0]), random_dfa(&mut random, &[0]));
        let nfa =
            Relation::preimage(&pairs.each_ref().map(|dfa| Relation::new(dfa, &[0], &[1])), &target, effort).unwrap();
        let into =
            pairs[0].or(&pairs[1], effort).unwrap().and(&target.renamed(|_| 1, effort).unwrap(), effort).unwrap();
        let expected = into.exists(1, effort).unwrap();
        assert_eq!(nfa.determinise(effort).unwrap(), expected);
        assert_eq!(nfa.meets(&other, effort).unwrap(), !expected.and(&other, effort).unwrap().is_empty());
        let includes = nfa.includes(&other, effort).unwrap();
        assert_eq!(includes, other.without(&expected, effort).unwrap().is_empty());
        included += usize::from(includes && !other.is_empty());
    }
    assert!((50..450).contains(&included));
}

#[test]
fn a_long_enough_sample_gives_back_its_automaton() {
    let (mut random, effort) = (fastrand::Rng::with_seed(3), &mut Unlimited);
    for _ in 0..100 {
        let dfa = random_dfa(&mut random, &[0, 1]);
        let step = |&state: &u32, letter: usize, _| Some(dfa.row(state)[letter]);
        let sample =
            Sample::new(dfa.alphabet().clone(), 8, &dfa.start(), step, |&state| dfa.is_accepting(state), effort)
                .unwrap();
        assert_eq!(sample.learn(2, effort).unwrap(), Some(dfa));
    }
    let noise: Vec<bool> = (0..1 << 14).map(|_| random.bool()).collect();
    let sample = Sample::new(
        Alphabet::new(2, [0]).unwrap(),
        14,
        &0,
        |number, digit, _| Some(2 * number + digit),
        |&number| noise[number],
        effort,
    );
    assert_eq!(sample.unwrap().learn(4, effort).unwrap(), None);
}

#[test]
fn a_kernel_has_the_allowed_words_that_lead_to_no_earlier_word_of_it() {
    let (mut random, effort) = (fastrand::Rng::with_seed(4), &mut Unlimited);
    for _ in 0..200 {
        let pairs = [random_dfa(&mut random, &[0, 1]), random_dfa(&mut random, &[0, 1])];
        let (allowed, mut kernel) = (random_dfa(&mut random, &[0]), Vec::new());
        for a in 0..64 {
            let leads_in = kernel.iter().any(|&b| pairs.iter().any(|pair| holds(pair, [a, b, 0])));
            kernel.extend((holds(&allowed, [a, 0, 0]) && !leads_in).then_some(a));
        }
        let relations = pairs.each_ref().map(|dfa| Relation::new(dfa, &[0], &[1]));
        let mut sampler = Kernel::new(&relations, &allowed);
        let sample = sampler.sample(6, effort).unwrap();
        let found = (0..64).filter(|a| sample.contains((0..6).rev().map(|place| a >> place & 1)));
        assert_eq!(found.collect::<Vec<_>>(), kernel);
    }
}

#[test]
fn endless_constructions_stop_with_their_effort() {
    struct Steps(usize);
    impl Effort for Steps {
        fn spend(&mut self, steps: usize, _bytes: usize) -> Result<(), Exhausted> {
            self.0.checked_sub(steps).map(|left| self.0 = left).ok_or(Exhausted)
        }
    }
    let counter =
        Dfa::explore(Alphabet::new(2, [0]).unwrap(), 0u64, |count, _| Some(count + 1), |_| true, &mut Steps(9999));
    assert_eq!((counter, Alphabet::new(2, 0..19)), (Err(Exhausted), Err(Exhausted)));
}

#[test]
fn pruning_many_sets_of_states_changes_no_projection() {
    let (mut random, effort, mut large) = (fastrand::Rng::with_seed(5), &mut Unlimited, 0);
    let everything = Dfa::constant(Alphabet::new(2, [0]).unwrap(), true);
    for _ in 0..200 {
        // Among the states of a union, many accept all that another does.
        let mut dfa = random_dfa(&mut random, &[0, 1]);
        for product in [Dfa::or, Dfa::and, Dfa::or, Dfa::and, Dfa::or, Dfa::and] {
            dfa = product(&dfa, &random_dfa(&mut random, &[0, 1]), effort).unwrap();
        }
        let plain = Relation::preimage(&[Relation::new(&dfa, &[0], &[1])], &everything, effort);
        let projected = dfa.exists(1, effort).unwrap();
        assert_eq!(projected, plain.unwrap().determinise(effort).unwrap());
        large += usize::from(projected.states() > 256);
    }
    assert!(large > 0);
}

#[test]
fn the_bound_from_a_sample_rises_to_the_true_size() {
    let (mut random, effort) = (fastrand::Rng::with_seed(6), &mut Unlimited);
    for _ in 0..100 {
        let dfa = random_dfa(&mut random, &[0, 1]);
        let step = |&state: &u32, letter: usize, _| Some(dfa.row(state)[letter]);
        let bounds = [1, 2, 3, 8].map(|length| {
            let accepts = |&state: &u32| dfa.is_accepting(state);
            let sample = Sample::new(dfa.alphabet().clone(), length, &dfa.start(), step, accepts, effort);
            sample.unwrap().states_at_least(effort).unwrap()
        });
        assert!(bounds.iter().all(|&bound| bound <= bounds[3]) && bounds[3] == u64::from(dfa.states()), "{bounds:?}");
    }
}
