//! Moore's minimisation: states stay in one class for as long as no letter tells them apart.

use hashbrown::HashMap;

use crate::{Dfa, Effort, Result};

/// A round over more states asks again on the way, since it may take seconds.
const LONG_ROUND: usize = 1 << 16;

/// State 0 of `dfa` is dead, and state 1 starts. The result numbers its states breadth first.
pub(crate) fn minimal(dfa: Dfa, effort: &mut dyn Effort) -> Result<Dfa> {
    // Most edges of an automaton of many tracks are dead, and leaving them out shortens every round.
    let (mut edges, mut ends) = (Vec::new(), vec![0]);
    for state in 0..=dfa.states() {
        edges.extend((0u32..).zip(dfa.row(state).iter().copied()).filter(|&(_, after)| after != 0));
        ends.push(edges.len());
    }
    let (mut classes, mut count): (Vec<u32>, usize) =
        (dfa.accepting.iter().map(|&accepts| accepts.into()).collect(), 0);
    let (mut signatures, mut bounds) = (Vec::new(), Vec::new());
    loop {
        effort.spend(edges.len() + 8 * classes.len(), 4 * dfa.next.len() + 24 * edges.len() + 64 * classes.len())?;
        signatures.clear();
        bounds.clear();
        for (state, range) in ends.windows(2).enumerate() {
            let first = signatures.len();
            signatures.push(u64::from(classes[state]));
            let live = edges[range[0]..range[1]].iter().map(|&(letter, after)| (letter, classes[after as usize]));
            signatures.extend(
                live.filter(|&(_, class)| class != 0).map(|(letter, class)| u64::from(letter) << 32 | u64::from(class)),
            );
            bounds.push(first..signatures.len());
        }
        // The dead state comes first, so its class is always 0.
        let mut numbers: HashMap<&[u64], u32> = HashMap::with_capacity(2 * count);
        for (state, (class, range)) in classes.iter_mut().zip(&bounds).enumerate() {
            if (state + 1) % LONG_ROUND == 0 {
                effort.spend(LONG_ROUND, 0)?;
            }
            let fresh = numbers.len() as u32;
            *class = *numbers.entry(&signatures[range.clone()]).or_insert(fresh);
        }
        if std::mem::replace(&mut count, numbers.len()) == numbers.len() {
            break;
        }
    }
    let (mut numbers, mut members) = (vec![u32::MAX; count], Vec::new());
    let mut number = |state: u32, members: &mut Vec<u32>| {
        let number = &mut numbers[classes[state as usize] as usize];
        if *number == u32::MAX {
            *number = members.len() as u32;
            members.push(state);
        }
        *number
    };
    let (mut next, mut accepting) = (Vec::with_capacity(count * dfa.alphabet.letters()), Vec::new());
    [0, dfa.start()].into_iter().for_each(|state| _ = number(state, &mut members));
    while let Some(&state) = members.get(accepting.len()) {
        accepting.push(dfa.is_accepting(state));
        next.extend(dfa.row(state).iter().map(|&after| number(after, &mut members)));
    }
    Ok(Dfa { alphabet: dfa.alphabet, next, accepting })
}
