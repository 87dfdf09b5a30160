//! Any text as rules: parsed, compiled, and played on small numbers.
#![no_main]

use jianshi::{Game, Region};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(game) = text.parse::<Game>() {
        let _ = game.count(&Region::up_to(3u32), &jianshi_fuzz::budget());
    }
});
