//! Giving up: the cause, one remedy in the command's words, and `--verbose`.

use crate::run::{run, split};

/// The methods that `--verbose` lists, each with what became of it.
fn trials(line: &str) -> Vec<String> {
    let ran = run(&split(&format!("{line} --verbose")), b"");
    let is_trial = |line: &&str| [": answered", ": declined", ": gave up"].iter().any(|ending| line.contains(ending));
    let without_time = |line: &str| line.split(" in ").next().unwrap().split(" after ").next().unwrap().to_owned();
    ran.err.lines().filter(is_trial).map(without_time).collect()
}

#[test]
fn verbose_names_the_method_that_answers() {
    for (line, method) in [
        ("solve nim 3 4 5", "theorem"),
        ("solve kayles 10^18", "period, briefly"),
        ("solve squares 100000", "sieve"),
        ("solve wythoff 5 6 7 8", "sweep"),
        ("solve '(a, b) -> (a - k, b) if k*k <= b' 20 30", "grid"),
        ("solve 'n -> n / 2 if n > 0; n -> n / 3 if prime(n % 7)' 10^15", "search, briefly"),
        ("solve 'n -> n - k if 2*k <= n' 10^30", "law, briefly"),
        ("solve squares 1000 --grundy", "blocks of heaps"),
        ("solve wythoff 50 60 --grundy", "lines of values"),
        ("solve '(n, m) -> (n - k, 2*k) if k <= m' 50 7", "steps of a limit"),
        ("solve 'n -> n - k if n % k == 0 and 1 < k < n' 999999937", "search, briefly"),
        ("count '(a, b) -> (k, min(b, k)) for k in 0..a - 1; (a, b) -> (a, b - k)' --max 90", "lines of losers"),
        ("count 'symmetric; (a,b) -> (a-k,b); (a,b) -> (a-k,b-j) if k <= j < 2*k + 2' --max 90", "lines of losers"),
        ("solve kayles 9 --misere", "misère quotient, briefly"),
        ("solve lasker 10^9 1 --misere", "tame games, briefly"),
        ("solve 0.644 10^6 --misere", "large heaps that play normally, briefly"),
        ("solve 0.07 35 --misere", "search of whole sums, briefly"),
        ("count wythoff --max 10^18", "theorem"),
        ("count wythoff --heaps 4 --max 40", "sweep"),
    ] {
        let trials = trials(line);
        let first_answer = trials.iter().find(|trial| trial.ends_with("answered"));
        assert_eq!(first_answer, Some(&format!("{method}: answered")), "{line}: {trials:?}");
    }
}

#[test]
fn verbose_says_why_each_method_failed_and_changes_no_answer() {
    let line = "solve wythoff 10^30 10^30 10^30 10^30 --memory 8M";
    let ran = run(&split(&format!("{line} --verbose")), b"");
    assert!(
        ran.err.contains("theorem: declined in ") && ran.err.contains(": none covers this question"),
        "{}",
        ran.err
    );
    assert!(trials(line).contains(&"sweep: gave up".to_owned()), "{}", ran.err);
    assert!(!ran.err.contains("`--verbose`"), "{}", ran.err);
    assert!(run(&split(line), b"").err.ends_with("`--verbose` shows what was tried.\n"));

    let [plain, verbose] = ["", " --verbose"].map(|flag| run(&split(&format!("solve kayles 500 --json{flag}")), b""));
    assert_eq!((plain.out, &*plain.err), (verbose.out, ""));
}

#[test]
fn the_remedy_is_one_that_can_help() {
    for (line, remedy, useless) in [
        ("solve dawson 300 --misere --time 0.2", "raise --time", "--memory"),
        ("count wythoff --heaps 4 --max 900 --memory 1M", "raise --memory", "--time"),
        ("solve wythoff 10^30 10^30 10^30 10^30 --memory 8M", "would fit", "raise"),
        ("prove squares", "jianshi table", "raise"),
    ] {
        let ran = run(&split(line), b"");
        assert!(ran.status == 3 && ran.err.contains(remedy) && !ran.err.contains(useless), "{line}: {}", ran.err);
    }
}

#[test]
fn a_list_of_moves_is_whole_or_refused() {
    for position in ["fibonacci 10^3000", "'n -> n - 2*k + 1' 40001", "'(a, b) -> (a - 2*k + 1, b)' 40001 10^30"] {
        let all = run(&split(&format!("solve {position} --all")), b"");
        assert_eq!(all.status, 0, "{position}: {}", all.err);
        let cramped = run(&split(&format!("solve {position} --all --memory 2M")), b"");
        assert_eq!((cramped.status, &*cramped.out), (3, ""), "{position}");
        assert!(cramped.err.contains("winning moves"), "{position}: {}", cramped.err);
    }
}

#[test]
fn a_box_too_thin_for_a_quicker_table_goes_to_the_grid() {
    let rules = "'(a, b) -> (a - k, b); (a, b) -> (a, b - k); legal a + b != 2 and not prime(a + b + 100)'";
    let trials = trials(&format!("solve {rules} 50000 2 --grundy --memory 1500K"));
    assert!(trials.contains(&"lines of values: gave up".to_owned()), "{trials:?}");
    assert!(trials.contains(&"grid: answered".to_owned()), "{trials:?}");
}

/// Here b is nothing but a limit, and the second game is linear, so neither may be denied.
#[test]
fn a_table_that_declines_says_what_it_failed_to_find_and_denies_nothing() {
    for (position, reason) in [
        ("'(a, b) -> (a - k, b) if k*k <= b' 20 30", "it found no number that is only a linear limit"),
        (
            "'(a, b, c) -> (a - i, b - j, c - k) if i + j + k <= a' 3 4 5",
            "it could not state the moves as a few linear",
        ),
    ] {
        let ran = run(&split(&format!("solve {position} --verbose")), b"");
        assert!(ran.status == 0 && ran.err.contains(reason), "{position}: {}", ran.err);
    }
}
