//! Any bytes as the input of `batch`. The first byte chooses the game and the flags.
#![no_main]

/// Theorems answer all of these, so the time goes to the reader.
const COMMANDS: [&str; 8] = [
    "batch nim",
    "batch nim --print grundy",
    "batch nim --print move --cases",
    "batch nim --counted --json",
    "batch nim --counted --cases --until-zero --misere",
    "batch bash:_ --until-zero",
    "batch bash:_ --counted --print move-count",
    "batch staircase --print move",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((&choice, input)) = bytes.split_first() {
        jianshi_fuzz::run(COMMANDS[usize::from(choice) % COMMANDS.len()], jianshi_fuzz::file_of(input));
    }
});
