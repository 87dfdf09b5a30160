//! Mistakes that circulate in tutorials and solutions.

use jianshi::{Outcome, Region};

use crate::classics::solve;
use crate::tables::rows;

#[test]
fn the_golden_ratio_multiplies_the_difference_not_the_smaller_heap() {
    for pair in ["2 5", "3 7"] {
        assert_eq!(solve(&format!("wythoff {pair}")).outcome(), Outcome::Win);
    }
}

#[test]
fn pairs_that_a_rounded_golden_ratio_calls_winning_lose() {
    for pair in ["377 610", "165580140 267914295", "72723460248141 117669030460994"] {
        assert_eq!(solve(&format!("wythoff {pair}")).outcome(), Outcome::Loss);
    }
}

#[test]
fn the_table_of_nim_triples_has_3_5_6() {
    let table = rows(&"nim".parse().unwrap(), &Region::unbounded(), 17);
    let written: Vec<String> = table.iter().map(|row| format!("{}{}{}", row[0], row[1], row[2])).collect();
    assert_eq!(written.join(" "), "000 011 022 123 033 044 145 055 246 356 066 347 257 167 077 088 189");
}
