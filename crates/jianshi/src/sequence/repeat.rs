//! Finds the nearest earlier copy of the end of a sequence, in linear time and constant space.

use bytemuck::{Pod, cast_slice};
use memchr::memmem::FinderRev;

/// Places that are ruled out together.
const BLOCK: usize = 64;

/// How many items two slices share at their start.
fn shared<T: Eq>(left: &[T], right: &[T]) -> usize {
    let blocks = left.chunks_exact(BLOCK).zip(right.chunks_exact(BLOCK)).take_while(|(left, right)| left == right);
    let whole = BLOCK * blocks.count();
    whole + left[whole..].iter().zip(&right[whole..]).take_while(|(left, right)| left == right).count()
}

/// The least distance at which `items[from..]`, which is not empty, also starts at `floor` or later.
///
/// A few items of the end rule out nearly every place, far faster than a two-way search can even
/// prepare. That search takes over if they let too many through.
pub(super) fn nearest_copy<T: Pod + Eq>(items: &[T], from: usize, floor: usize) -> Option<usize> {
    let end = &items[from..];
    let (mut samples, mut allowance) = ([0, end.len() / 3, end.len() / 2, end.len() - 1], 8 * items.len());
    let (mut above, mut replaced) = (from, 0);
    while above > floor {
        let places = above.saturating_sub(BLOCK).max(floor)..above;
        let [first, second, third, fourth] = samples.map(|at| (&items[at..][places.clone()], end[at]));
        let agrees = |index: usize| {
            (first.0[index] == first.1)
                & (second.0[index] == second.1)
                & (third.0[index] == third.1)
                & (fourth.0[index] == fourth.1)
        };
        if (0..places.len()).fold(false, |any, index| any | agrees(index)) {
            for place in places.clone().rev().filter(|place| agrees(place - places.start)) {
                let length = shared(end, &items[place..]);
                if length == end.len() {
                    return Some(from - place);
                }
                let Some(left) = allowance.checked_sub(length) else { return two_way(items, from, floor) };
                // A difference that came late will probably tell other near copies apart too.
                (samples[replaced % 2], replaced, allowance) = (length, replaced + 1, left);
            }
        }
        above = places.start;
    }
    None
}

fn two_way<T: Pod>(items: &[T], from: usize, floor: usize) -> Option<usize> {
    let end: &[u8] = cast_slice(&items[from..]);
    let (finder, mut bytes): (_, &[u8]) = (FinderRev::new(end), cast_slice(items.get(floor..items.len() - 1)?));
    loop {
        let at = finder.rfind(bytes)?;
        if at % size_of::<T>() == 0 {
            return Some(from - floor - at / size_of::<T>());
        }
        bytes = &bytes[..at + end.len() - 1];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_searches_find_the_nearest_copy() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let block: Vec<u16> = (0..random.usize(1..90)).map(|_| [0, 1, 256, 257][random.usize(..4)]).collect();
            let mut items: Vec<u16> = block.iter().copied().cycle().take(random.usize(2..700)).collect();
            for _ in 0..random.usize(..3) {
                let place = random.usize(..items.len());
                items[place] ^= 1;
            }
            let from = random.usize(1..items.len());
            let floor = random.usize(..=from);
            let expected = (1..=from - floor).find(|distance| items[from - distance..].starts_with(&items[from..]));
            assert_eq!(nearest_copy(&items, from, floor), expected);
            assert_eq!(two_way(&items, from, floor), expected);
        }
    }
}
