use dashu_int::UBig;

use super::System;
use super::formula::Compiler;
use crate::budget::Budget;
use crate::lang::condition;

const SYSTEMS: [System; 7] = [
    System::BINARY,
    System::Base(3),
    System::Base(4),
    System::Base(8),
    System::FIBONACCI,
    System::Ostrowski(2),
    System::Ostrowski(3),
];

#[test]
fn the_automaton_of_a_condition_accepts_just_where_it_is_true() {
    let conditions = [
        "a + 7 == 2*b",
        "3*a - 2*b >= 5",
        "a + b < 1000 and a != b + 31 or a == 10**20",
        "(a - 2*b) % 5 == 3",
        "a % -3 == -1 or b % 4 > a % 3",
        "(a - b) / 3 == -2 or a / -2 + b == 4",
        "a / 0 == 1 or a == 2",
        "a == 2 or a / 0 == 1 or b == 3",
        "max(a, 2*b) - min(a, 9) <= abs(a - b - 4)",
        "(a - 3) xor b == 5 or a == 1",
        "not (a - 3) xor (b + 1) < 4",
        "a xor a == b",
        "power(a - b, 2) or not power(b, 4)",
        "power(a, 3) or power(b + 1, 9)",
        "fibonacci(a - b) and not fibonacci(b)",
        "floor(a * phi) == b",
        "floor((a - b) * phi) + b > 9",
        "floor(a * sqrt(2)) == b or floor((b - a) * sqrt(8)) == -3",
        "floor(a * sqrt(5)) <= b",
        "floor(a * sqrt(13)) == b",
        "a in {1, 4, b} or b in 3..a",
        "min(a, b) == floor((abs(a - b) / 2) * sqrt(2)) - abs(a - b) / 2",
        "(a - b) / 3 + abs((a - b) / 3) == max(a - b, 0) % 4",
        "(a - 2*b) % 7 in {0, 6, 7, -1}",
    ];
    let names = ["a".to_owned(), "b".to_owned()];
    for text in conditions {
        let (test, mut tried) = (condition(text, &names, &[], &[]).unwrap(), 0);
        let recurrences =
            ["1,1,1/1,2,4", "2,2/1,3", "3,-1/1,3", "1,0,1/1,2,3,5"].map(|lists| System::Linear(lists.parse().unwrap()));
        // Their carries are many, so they get the conditions that need few tracks.
        let has_few_tracks = !text.contains('/') && !text.contains("max") && text.matches('%').count() < 2;
        for system in SYSTEMS.into_iter().chain(recurrences.into_iter().filter(|_| has_few_tracks)) {
            let mut obstacle = None;
            test.cond().each_expr(&mut |expr| obstacle = obstacle.or(system.obstacle(expr)));
            // Large digits on many tracks add nothing but time.
            if obstacle.is_some() || system.radix() > 4 && !text.contains("power") {
                continue;
            }
            let effort = &mut jianshi_automata::Unlimited;
            let mut compiler = Compiler::new(system, effort);
            let dfa = compiler.cond(test.cond()).unwrap().and(&compiler.valid(0..2).unwrap(), effort).unwrap();
            let numbers =
                || (0..45u128).chain([64, 243, 256, 499, 500, 501, 610, 986, 987, 10u128.pow(20)]).map(UBig::from);
            for pair in numbers().flat_map(|a| numbers().map(move |b| [a.clone(), b])) {
                let word =
                    system.letters(&pair, &Budget::default()).unwrap().into_iter().rev().map(|letter| letter as usize);
                let expected = test.holds_exactly(&|var| pair[var].clone().into()).unwrap();
                assert_eq!(dfa.accepts([0, 0].into_iter().chain(word)), expected, "{text} at {pair:?} in {system}");
            }
            tried += 1;
        }
        assert!(tried > 0, "{text}");
    }
}
