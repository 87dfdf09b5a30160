//! `jianshi play`, over pipes.

use crate::run::{answer, run, split};

fn last_line(text: &str) -> &str {
    text.lines().last().unwrap()
}

#[test]
fn a_game_ends_with_the_winner_and_the_move_that_threw_it_away() {
    let lost = answer("play nim 1 2", "take 1 from 1\n");
    assert_eq!(last_line(&lost), "I win.");
    assert!(lost.contains("thrown away at move 1, from 1 2") && lost.contains("winning: take 1 from heap 2"), "{lost}");
    let won = answer("play wythoff 4 5", "take 3 from both\n0 0\n");
    assert_eq!(last_line(&won), "You win.");
    assert!(won.contains("never had a winning move"), "{won}");
    assert_eq!(last_line(&answer("play nim 2 --misere", "1\n")), "You win.");
    assert_eq!(last_line(&answer("play nim 0 --misere", "")), "You win.");
    assert_eq!(last_line(&answer("play nim 5 --first computer", "")), "I win.");
    assert_eq!(last_line(&answer("play bash:3 5 --humans", "take 2\ntake 3\n")), "Player 2 wins.");
    assert_eq!(last_line(&answer("play nim 1 3 3 --lang zh", "从第一堆取１个\n退出\n")), "请走棋> 退出");
}

#[test]
fn moves_are_read_as_people_type_them() {
    for (game, typed, left) in [
        ("nim 3 4 5", "1 4 5", "1 4 5"),
        ("nim 3 4 5", "(1, 4, 5)", "1 4 5"),
        ("nim 3 4 5", "4 5", "0 4 5"),
        ("nim 3 4 5", "TAKE two matches from the second heap.", "3 2 5"),
        ("nim 3 4 5", "take all from heap 3", "3 4 0"),
        ("nim 3 4 5", "2 from 3rd row", "3 4 3"),
        ("nim 3 4 5", "从第3堆拿走两根", "3 4 3"),
        ("nim 0 4", "take 3", "0 1"),
        ("wythoff 5 8", "take 3 from 1 and 2", "2 5"),
        ("wythoff 5 8", "两堆各取3个", "2 5"),
        ("nim 2 + wythoff 5 8", "take 3 from both", "2 2 5"),
        ("nim 2 + wythoff 5 8", "2 + 5 1", "2 5 1"),
        ("moore:2 3 5 6", "take 1 from 1 and 4 from 3", "2 5 2"),
        ("staircase 1 2 3", "take 2 from 3", "1 4 1"),
        ("fibonacci 17", "14", "14"),
        ("kayles 3 7", "3 4 1", "3 1 4"),
        ("kayles 3 7", "take 2 from 2 and split into 4+1", "3 1 4"),
        ("grundy 3 7", "split 7 into 2 and 5", "3 2 5"),
        ("grundy 3 7", "把第2堆拆成 1 6", "3 1 6"),
    ] {
        let out = answer(&format!("play {game} --humans"), format!("{typed}\n"));
        let board = out.rsplit("Player 1> ").next().unwrap().lines().filter_map(|line| line.strip_prefix("  heap "));
        let heaps: Vec<&str> = board.map(|line| line.split_whitespace().nth(1).unwrap()).collect();
        assert_eq!(heaps.join(" "), left, "{game}: {typed}\n{out}");
    }
}

#[test]
fn an_illegal_move_is_explained_and_asked_for_again() {
    for (game, typed, reason) in [
        ("nim 3 4 5", "3 4 5", "you may not pass"),
        ("nim 3 4 5", "2 3 5", "only one heap"),
        ("nim 3 4 5", "take 9 from 2", "heap 2 has only 4"),
        ("nim 3 4 5", "take 1 from 4", "no heap 4"),
        ("nim 3 4 5", "take 1", "which heap"),
        ("nim 3 4 5", "take -1 from 1", "negative"),
        ("nim 3 4 5", "1", "has 3 numbers, not 1"),
        ("nim 3 4 5", "resign\u{7f}", "not understood"),
        ("nim 3 4 5", "take 1 from 1, leaving 1 4 5", "you take 1, but"),
        ("bash:3 21", "2", "you may take 1 to 3.\nA bare number is what you leave"),
        ("squares 20", "take 5", "you may take 1, 4, 9, 16"),
        ("fibonacci 17", "take 17", "you may take 1 to 16"),
        ("wythoff 5 8", "4 6", "do not allow it (Wythoff"),
        ("grundy 8", "4 4", "two unequal ones"),
        ("kayles 7", "take 1 and split into 2 2", "add up to 4, but 6 are left"),
        ("'start n -> (n, 1); (n, m) -> (n - 1, j) if j <= 2' 9", "take 1", "as in '8 1' or '8 2'"),
    ] {
        let out = answer(&format!("play {game}"), format!("{typed}\n"));
        assert!(
            out.contains(reason) && out.matches("Your move> ").count() == 2 && !out.contains("\nI "),
            "{typed}\n{out}"
        );
    }
}

#[test]
fn hints_reasons_and_undo_leave_the_game_sound() {
    let out = answer("play nim 3 4 5", "undo\nhint\nwhy\n3 4 1\nundo\nhint\nquit\n1 4 5\n");
    assert!(out.contains("no move to take back") && out.contains("binary"), "{out}");
    assert_eq!(out.matches("Hint: take 2 from heap 1, leaving 1 4 5.").count(), 2, "{out}");
    assert_eq!(last_line(&out), "Your move> quit");
}

#[test]
fn a_seed_repeats_a_fallible_game() {
    let game = |seed: u32| answer(&format!("play nim 30 40 50 --level easy --first computer --seed {seed}"), "");
    assert_eq!(game(1), game(1));
    assert!((2..10).any(|seed| game(seed) != game(1)));
}

#[test]
fn input_reads_the_same_however_it_was_saved() {
    let clean = answer("play nim 1 3 3", "take 1 from 1\nhint\n");
    let text = "\u{feff}take 1 from 1 \r\n\r\n# a comment\r\nhint";
    assert_eq!(answer("play nim 1 3 3", text), clean);
    assert_eq!(answer("play nim 1 3 3", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()), clean);
}

#[test]
fn a_game_that_the_computer_cannot_solve_is_refused_before_it_starts() {
    let ran = run(&split("play squares 10^30"), b"");
    assert!(ran.status == 3 && ran.out.is_empty() && ran.err.contains("--level random"), "{}", ran.err);
    let out = answer("play squares 10^30 --level random", "take 4\nhint\n");
    assert!(out.contains("\nI take") && out.contains("undecided"), "{out}");
}
