use std::time::Duration;

use jianshi::{Budget, ErrorKind, Game, Outcome, Position};

use crate::classics::solve;
use crate::oracle::moves;
use crate::random_rules::RandomGame;

fn values(rules: &str) -> Vec<Option<u64>> {
    rules.parse::<Game>().unwrap_or_else(|error| panic!("{rules}: {error}")).values(40, &Budget::default()).unwrap()
}

#[test]
fn spellings_of_one_game_agree() {
    let plain = values("n -> n - k if k <= 3");
    for rules in [
        "\u{feff}# Bash\r\nparam m = 3\r\n\r\nn -> n - k if k <= m # at most m\r\n",
        "ｎ　→　ｎ − ｋ　if　ｋ ≤ ３；",
        "n -> n - take for take in 1..3",
        "石子 -> 石子 - k for k in {1，2，3}",
        "n ——》 n - k for k in 1……3",
        "n -> k for k in n-3..n-1",
        "n -> n - k if k in {3, 2, 1}",
        "n -> n - 1; n -> n - 2\nn -> (n - 3)",
        "n -> (n - k) * 1 if 0 < k < 4",
        "n -> n - k if !(k > 3) && (k == k || n / 0 > 1)",
        "n -> n - k if k*k < 10",
        "n -> n - k for j in 0..10**18 if k*k < 10",
        "n -> n - k if k*k - k <= 6",
        "n -> n - k if (3*k*k - k) / 2 <= 12",
        "n -> n - k if 2**k <= 2^3",
        "n -> n - k if -2**2 + k < 0 and 1 + 2 xor 1 == 2",
        "n -> n - k if floor(k * phi) <= 4",
        "n -> n - k if floor(sqrt(2) * k) < 5 and n < 10**30",
        "n -> n - k if k <= 3 and k * 10**30 * (n + 1) > 2**64",
        "n -> n - k if k <= m; param m = 3",
        "n -> n - k if k <= 3 and n < 2**65535 and n < 3**41348 and n < 2**40000 * 2**25535",
    ] {
        assert_eq!(values(rules), plain, "{rules}");
    }
}

#[test]
fn slips_are_refused_with_their_place() {
    for (rules, cause) in [
        ("n -> n - 2^k", "write ** or xor\n  n -> n - 2^k\n            ^"),
        (
            "（a，b）→（a − k，bb）",
            "did you mean 'b'? A choice is one letter, unless `for` declares it\n  （a，b）→（a − k，bb）\n                    ^^",
        ),
        ("n -> n - 1\r\nn -> m - 1", "line 2, column 6: the choice 'm' has no bound"),
        ("n -> n - k if k <= m", "'m' has no bound"),
        ("(a, b) -> (a - 1, k) if k < 5 or a > 2", "'k' has no bound"),
        ("n -> n - k if j <= 3", "'j' is not a coordinate"),
        ("n -> N - 1", "letter case"),
        ("(a, b) -> (a, b)", "changes nothing"),
        ("n -> n - k for k in 0..3", "as it is"),
        ("n -> n - 2k", "write 2*k"),
        ("n -> n - k if k = 2", "write =="),
        ("n -> n - k if k % 2", "a condition belongs here"),
        ("n -> n - k if k <= 1.5*n", "whole numbers"),
        ("n -> n - k if prim(k)", "did you mean 'prime'"),
        ("n -> n - min(k)", "2 or more"),
        ("symetric; (a, b) -> (a - k, b)", "did you mean 'symmetric'"),
        ("a, b -> a - k, b", "in brackets"),
        ("n -> (k, n - k)", "split"),
        ("n -> n - 1; (a, b) -> (a - 1, b)", "this one has 2"),
        ("(a, a) -> (a - 1, a)", "already in use"),
        ("n -> n - 1; legal x > 0", "unknown name 'x'"),
        ("n -> (n - 1", "expected ')'"),
        ("n -> n - 10^10^10", "too large"),
        ("# n -> n - 1", "no move"),
        ("(a, b) -> (a - k, b\n(a, b) -> (a, b - k)", "line 1, column 11: expected ')' to close this '('"),
        ("n -> n - k for k in {1, 2\nn -> n - 5", "expected '}' to close this '{'"),
        ("n -> n - 1 if n mod 4 == 0", "'mod' is not an operator here; write %"),
        ("n -> n - 1 if n 4 == 0", "expected an operator"),
        ("n -> n - k if k < floor(n/2*sqrt(2))", "needs brackets, as in floor((x/2) * sqrt(2))"),
        ("n -> n - k if k < floor(n/2)", "rounds down by itself"),
        ("n -> n - k if k < sqrt(n)", "isqrt(x)"),
        ("n -> n - k if totient(k)", "unknown function 'totient'. The functions are abs,"),
        ("[..p] -> p + [1]", "write [..x, ..y]"),
        ("n -> n - k for k in [1..3]", "only straight after `in`"),
        ("[..p] -> [k for x in p]", "'k' is in no number that the result writes out"),
        ("[a, ..r] -> r; {a, ..r} -> r", "the first move's is ([…])"),
        ("third: n -> n - 1", "unknown side 'third'"),
        ("symmetric; [a, ..r] -> r", "cannot reorder lists"),
        ("draws; n -> split(k, n - k)", "cannot go with a move that splits"),
        ("n -> n - stones", "unknown name 'stones'. A choice"),
        ("n - > n - 1", "its arrow has a space"),
        ("n -> n - 1; n - > n - 2", "the arrow has a space"),
        ("chess", "unknown game 'chess'. `jianshi games`"),
        ("n -> n - 1 if n < 2**65536", "below 2^65536"),
        ("n -> n - 1 if n < 3**41349", "below 2^65536"),
    ] {
        let error = rules.parse::<Game>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(error.to_string().contains(cause), "{rules}: {error}");
    }
}

#[test]
fn limits_are_refused_and_what_is_within_them_works() {
    let nested = |open: &str, depth: usize| format!("n -> {}n - 1{}", open.repeat(depth), ")".repeat(depth));
    let names = |count: usize| Vec::from_iter((1..count).map(|index| format!("x{index}"))).join(", ");
    let wide = |count: usize| format!("symmetric; (a, {0}) -> (a - k, {0})", names(count));
    for rules in
        [nested("(", 200), nested("min(n - 1, ", 200), wide(16), format!("n -> n - 1{}", " + 0".repeat(200_000))]
    {
        assert!(rules.parse::<Game>().is_ok());
    }
    let chains = [
        format!("n -> n{}", " / n".repeat(100_000)),
        format!("n -> {}n", "-".repeat(100_000)),
        format!("n -> n{}", "**n".repeat(100_000)),
    ];
    for rules in chains.into_iter().chain([nested("(", 201), wide(17), format!("n -> n - 1 #{}", " ".repeat(1 << 20))])
    {
        assert_eq!(rules.parse::<Game>().unwrap_err().kind(), ErrorKind::BadInput);
    }
}

#[test]
fn long_lists_of_comparisons_mean_what_short_ones_do() {
    let list = |each: &dyn Fn(u32) -> String, joint: &str| Vec::from_iter((0..40).map(each)).join(joint);
    let unequal = |name: &'static str| list(&|index| format!("{name} != {}", 3 * index + 2), " and ");
    let equal = |name: &'static str| list(&|index| format!("{name} == {}", 3 * index + 2), " or ");
    for (long, short) in [
        (format!("n -> n - k if {}", unequal("k")), "n -> n - k if k % 3 != 2"),
        (
            format!("n -> n - k if k < 9 and ({} or k == 1)", equal("n")),
            "n -> n - k if k < 9 and (n % 3 == 2 or k == 1)",
        ),
        (format!("n -> n - k if k < 5; legal {}", unequal("n")), "n -> n - k if k < 5; legal n % 3 != 2"),
        (format!("n -> n - k if {}", unequal("n / (k - 1)")), "n -> n - k if n / (k - 1) % 3 != 2"),
    ] {
        assert_eq!(values(&long), values(short), "{short}");
    }
}

#[test]
fn a_coordinate_that_records_the_play_is_not_called_a_heap() {
    for (position, step) in [
        ("'start n -> (n,n); (n,m) -> (n-k,2*k) if k <= m' 7", "take 2, leaving 5 4"),
        ("'(n,m) -> (n-k,k) if k <= m' 6 5", "take 2, leaving 4 2"),
        ("'(n,m) -> (n-1,1); (n,m) -> (n-2,2) if m != 2' 1 5", "take 1, leaving 0 1"),
        ("'start n -> (n,n); (a,b) -> (a-k,b); (a,b) -> (a,b-k); (a,b) -> (a-k,b-k)' 3", "take 3 from both heaps"),
        ("'(a,b) -> (k,b) for k in 0..a-1; (a,b) -> (a,b-k)' 3 1", "take 2 from heap 1"),
    ] {
        let text = solve(position).text(jianshi::Language::English);
        assert!(text.contains(step), "{position}: {text}");
    }
}

#[test]
fn a_cycle_is_reported_with_its_positions() {
    for (position, cycle) in [
        ("'n -> n - 1; n -> n + 1' 3", " -> "),
        ("'n -> 0 if n > 0; n -> 9 - n if 3 < n < 6' 4", "4 -> 5 -> 4"),
        ("'(a, b) -> (b, a) if a != b' 1 2", "(1, 2) -> (2, 1) -> (1, 2)"),
    ] {
        let error = Position::parse(position).unwrap().solve(&Budget::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(error.to_string().contains("cycle") && error.to_string().contains(cycle), "{error}");
    }
}

#[test]
fn search_reaches_what_no_table_could() {
    // 27 takes 111 steps to reach 1, although no measure shows that it will.
    assert_eq!(solve("'n -> n/2 if n % 2 == 0; n -> 3*n + 1 if n % 2 == 1; end n <= 1' 27").outcome(), Outcome::Win);
    assert_eq!(solve("'n -> n/2 if n > 0' 2^59").outcome(), Outcome::Loss);
    assert_eq!(solve("'(n, m) -> (n - 1, m + 1) if n*n > 0' 10^6 0").outcome(), Outcome::Loss);
    assert_eq!(moves(&solve("'symmetric; (a, b) -> (a - 2*k, b + k)' 5 0")), [(0, vec![vec![1, 2]])]);
}

/// Mutates valid rules. `JIANSHI_MUTANTS=1000000` tries more.
#[test]
fn no_text_panics() {
    let pieces = [
        "(",
        ")",
        ",",
        "{",
        "}",
        "..",
        "->",
        "-",
        "+",
        "*",
        "**",
        "/",
        "%",
        "^",
        " xor ",
        " in ",
        " for ",
        " if ",
        " or ",
        " not ",
        "==",
        "<",
        "0",
        "1",
        "k",
        "j",
        "a",
        "b",
        "x",
        ";",
        "\n",
        "\r",
        "#",
        "split(",
        "start a -> ",
        "param m = ",
        "legal ",
        "end ",
        "misere",
        "symmetric",
        "floor(",
        "*phi)",
        "sqrt(",
        "≤",
        "（",
        "\u{feff}",
        "é",
        "9223372036854775807",
        "4611686018427387904",
        "2147483648",
        "10**30",
    ];
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(11), 0);
    let count: u64 = std::env::var("JIANSHI_MUTANTS").map_or(20_000, |count| count.parse().unwrap());
    for seed in 0..count {
        let original = RandomGame::new(seed);
        let mut text: Vec<char> = original.text.chars().collect();
        for _ in 0..random.usize(1..3) {
            let (at, piece) = (random.usize(..=text.len()), pieces[random.usize(..pieces.len())]);
            // Swapping one digit for something else often keeps the rules valid.
            let digit = (at..text.len()).find(|&index| text[index].is_ascii_digit()).filter(|_| random.bool());
            text.splice(
                digit.map_or(at..text.len().min(at + random.usize(..3)), |digit| digit..digit + 1),
                piece.chars(),
            );
        }
        let (text, size) = (String::from_iter(text), original.size);
        let outcome = std::panic::catch_unwind(|| {
            let position = text.parse().and_then(|game| Position::new(&game, vec![5u8; size]));
            position
                .and_then(|position| {
                    position.solve(&Budget::default().time(Duration::from_millis(20)).memory(1 << 24).threads(1))
                })
                .is_ok()
        });
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("{text}")));
    }
    assert!(accepted > count / 50);
}
