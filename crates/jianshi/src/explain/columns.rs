//! Nim's binary columns.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::Lesson;
use crate::number::brief;
use crate::text::grid::{grid, push_right};
use crate::text::{Message, lessons};

/// The indices to show of `length` items, with `None` for each stretch left out.
fn shown(length: usize, most: usize, focus: Option<usize>) -> Vec<Option<usize>> {
    let near = |index: usize, place: usize| index.abs_diff(place) < most / 5;
    let keep = |index: usize| {
        length <= most
            || near(index, 0)
            || near(index, length - 1)
            || focus.is_some_and(|focus| index.abs_diff(focus) < 2)
    };
    let mut indices = Vec::new();
    for index in (0..length).map(|index| keep(index).then_some(index)) {
        if indices.last() != Some(&index) {
            indices.push(index);
        }
    }
    indices
}

pub(super) fn shown_rows(length: usize, focus: Option<usize>) -> Vec<Option<usize>> {
    shown(length, 20, focus)
}

/// The numbers in binary, with the sum of each column and a mark under the odd ones.
pub(super) fn table(numbers: &[UBig], focus: Option<usize>, label: &dyn Fn(usize) -> Message) -> Message {
    marked_table(numbers, focus, label, 2)
}

/// Heaps in binary, with a mark under each column whose sum is not a multiple of `modulus`.
pub(super) fn sums(heaps: &[UBig], modulus: usize) -> Message {
    marked_table(heaps, None, &|number| lessons::heap(number), modulus)
}

fn marked_table(numbers: &[UBig], focus: Option<usize>, label: &dyn Fn(usize) -> Message, modulus: usize) -> Message {
    let length = numbers.iter().map(BitTest::bit_len).max().unwrap_or(0).max(1);
    let sum = |bit: usize| numbers.iter().filter(|number| number.bit(bit)).count();
    let first_marked = (0..length).rfind(|&bit| sum(bit) % modulus != 0);
    let bits = shown(length, 32, first_marked);
    let width = bits.iter().flatten().map(|&bit| sum(bit).to_string().len()).max().unwrap_or(1);
    let cells = |cell: &dyn Fn(usize) -> String, gap: &str| {
        let mut line = String::new();
        for bit in bits.iter().rev() {
            push_right(&mut line, &bit.map_or_else(|| gap.to_owned(), cell), width + 1);
        }
        Message::verbatim(line)
    };
    let blank = || Message::verbatim("");
    let row = |index: usize| {
        let digits = cells(&|bit| u8::from(numbers[index].bit(bit)).to_string(), "…");
        vec![label(index + 1), Message::verbatim(brief(&numbers[index])), digits]
    };
    let mut rows: Vec<Vec<Message>> = shown_rows(numbers.len(), focus)
        .into_iter()
        .map(|index| index.map_or_else(|| vec![Message::verbatim("…")], row))
        .collect();
    rows.push(vec![lessons::column_sums(), blank(), cells(&|bit| sum(bit).to_string(), "…")]);
    if first_marked.is_some() {
        let name = if modulus == 2 { lessons::odd() } else { blank() };
        rows.push(vec![name, blank(), cells(&|bit| if sum(bit) % modulus != 0 { "^" } else { "" }.to_owned(), "")]);
    }
    grid("lrl", &rows)
}

/// Explains Nim. `lowered` is the heap that the winning move takes from, and what it leaves.
pub(super) fn nim(heaps: &[UBig], lowered: Option<(usize, &UBig)>) -> Lesson {
    match (heaps, lowered) {
        _ if heaps.iter().all(UBig::is_zero) => vec![lessons::nothing_left()],
        ([_], _) => vec![lessons::lone_heap()],
        ([_, _], None) => vec![lessons::mirrored()],
        ([_, _], Some((_, left))) => vec![lessons::mirror(brief(left))],
        _ => {
            let table = table(heaps, lowered.map(|(heap, _)| heap), &|number| lessons::heap(number));
            let verdict = lowered.map_or_else(lessons::all_even, |(heap, left)| {
                lessons::flip_odd_columns(heap + 1, brief(&heaps[heap]), brief(left))
            });
            vec![lessons::heaps_in_binary(), table, lessons::even_columns_lose(), verdict]
        }
    }
}
