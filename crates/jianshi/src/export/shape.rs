//! The pieces of code that depend only on the shape of a position.

use serde_json::{Value, json};

use super::Dialect::{self, Cpp, Python};
use crate::lang::script::{Coordinate, Layout};
use crate::text::joined;

/// The coordinate of `whole` at an index.
pub(super) fn coordinate(dialect: Dialect, layout: &Layout, whole: &str, index: usize) -> String {
    match dialect {
        _ if layout.coordinates.len() == 1 => whole.to_owned(),
        Cpp if layout.lists > 0 => format!("std::get<{index}>({whole})"),
        _ => format!("{whole}[{index}]"),
    }
}

/// A position of the C++ type `kind`, from its coordinates.
pub(super) fn assembled(dialect: Dialect, layout: &Layout, kind: &str, coordinates: &[String]) -> String {
    let listed = coordinates.join(", ");
    match dialect {
        _ if coordinates.len() == 1 => listed,
        Cpp if layout.lists > 0 => format!("{kind}{{{listed}}}"),
        Cpp => format!("{kind}{{{{{listed}}}}}"),
        Python => format!("({listed})"),
    }
}

pub(super) fn type_of(coordinate: Coordinate) -> &'static str {
    if coordinate == Coordinate::Number { "Int" } else { "List" }
}

/// The coordinates of `whole`, as the arguments of a function.
pub(super) fn unpacked(dialect: Dialect, layout: &Layout, whole: &str) -> String {
    joined((0..layout.coordinates.len()).map(|index| coordinate(dialect, layout, whole, index)), ", ")
}

/// A coordinate, cut from the `numbers` of a line. A list takes what the others leave.
fn cut(dialect: Dialect, layout: &Layout, index: usize) -> String {
    let after = layout.coordinates.len() - 1 - index;
    match layout.coordinates.iter().position(|&kind| kind != Coordinate::Number) {
        Some(_) if layout.coordinates.len() == 1 => "numbers".to_owned(),
        Some(list) if index == list => dialect.pick(
            format!("List(numbers.begin() + {index}, numbers.end() - {after})"),
            format!("numbers[{index} : len(numbers) - {after}]"),
        ),
        Some(list) if index > list => format!("numbers{}[-{}]", dialect.pick(".end()", ""), after + 1),
        _ => format!("numbers[{index}]"),
    }
}

/// For the templates. `name` is that of the C++ type, and the code speaks of a variable `part`.
pub(super) fn describe(dialect: Dialect, layout: &Layout, name: &str, counts_stones: &dyn Fn(usize) -> bool) -> Value {
    let count = layout.coordinates.len();
    let indexed = || layout.coordinates.iter().copied().enumerate();
    let code = |index: usize| coordinate(dialect, layout, "part", index);
    // What becomes of each coordinate, if it is a number and if it is a list. A `#` stands for it.
    let each = |of_number: &str, of_row: &str, of_bag: &str| -> Vec<String> {
        let pattern = |kind: Coordinate| [of_number, of_row, of_bag][kind as usize];
        indexed().map(|(index, kind)| pattern(kind).replace('#', &code(index))).collect()
    };
    let either = |of_number: &str, of_list: &str| each(of_number, of_list, of_list);
    let assemble = |coordinates: Vec<String>| assembled(dialect, layout, name, &coordinates);
    let kind = match (count, layout.lists) {
        (1, _) => type_of(layout.coordinates[0]).to_owned(),
        (_, 0) => format!("std::array<Int, {count}>"),
        _ => format!("std::tuple<{}>", either("Int", "List").join(", ")),
    };
    let has_a_negative = dialect.pick("!every(#, [](Int number) { return number >= 0; })", "min(#, default=0) < 0");
    let stones = either("#", dialect.pick("sum_of(#)", "sum(#)")).into_iter().enumerate();
    let stones: Vec<String> = stones.filter_map(|(index, code)| counts_stones(index).then_some(code)).collect();
    json!({
        "name": name,
        "kind": kind,
        "count": layout.numbers(),
        "lists": layout.lists,
        "has_bag": layout.coordinates.contains(&Coordinate::Bag),
        "is_negative": either("# < 0", has_a_negative).join(dialect.pick(" || ", " or ")),
        "stones": if stones.is_empty() { "0".to_owned() } else { stones.join(" + ") },
        "spelling": either(dialect.pick("spelt(#)", "str(#)"), "\"[\" + spelt(#) + \"]\"").join(" + \" \" + "),
        "flattened": dialect.pick(either("List{#}", "#").join(", "), either("#,", "*#,").join(" ")),
        "with_sorted_bags": assemble(each("#", "#", "ascending(#)")),
        "at_least_zero": assemble(dialect.pick(
            either("std::max<Int>(#, 0)", "mapped<Int>(#, [](Int number) { return std::max<Int>(number, 0); })"),
            either("max(#, 0)", "tuple(max(number, 0) for number in #)"),
        )),
        "taken": assemble(either("take()", "take_list(take())")),
        "of_numbers": assemble((0..count).map(|index| cut(dialect, layout, index)).collect()),
        "of_first": unpacked(dialect, layout, "position[0]"),
    })
}
