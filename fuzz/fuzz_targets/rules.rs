//! Any text as rules, which are played on small numbers, or else as a condition.
#![no_main]

use jianshi::{Game, Region};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(game) = text.parse::<Game>() {
        let _ = game.count(&Region::up_to(3u32), &jianshi_fuzz::budget());
        // A list has no count of its own, and three numbers are written out.
        let _ = game.count(&Region::up_to(2u32).heaps(3), &jianshi_fuzz::budget());
    } else if let Ok(nim) = "nim".parse::<Game>() {
        let _ = nim.count(&Region::up_to(2u32).such_that(text), &jianshi_fuzz::budget());
    }
});
