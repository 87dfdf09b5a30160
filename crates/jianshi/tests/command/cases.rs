//! Known answers from judges, Project Euler and the OEIS; each case names its source.

use serde_json::{Value, json};

use crate::run::run;

#[test]
fn known_answers_are_reproduced() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/cases.json")).unwrap();
    for case in cases {
        let arguments: Vec<&str> = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        let (id, ran) = (&case["id"], run(&arguments, case["stdin"].as_str().unwrap_or("").as_bytes()));
        assert_eq!(i64::from(ran.status), case["exit"].as_i64().unwrap_or(0), "{id}: {}", ran.err);
        if let Some(expected) = case["stdout"].as_str() {
            assert_eq!(Vec::from_iter(ran.out.split_whitespace()).join(" "), expected, "{id}");
        }
        let printed: Value = serde_json::from_str(&ran.out).unwrap_or_default();
        for (key, expected) in case["json"].as_object().into_iter().flatten() {
            assert_eq!(&printed[key], expected, "{id}");
        }
        if let Some(expected) = case["moves"].as_array() {
            let moves = printed["moves"].as_array().unwrap();
            assert_eq!(moves.len(), expected.len(), "{id}");
            assert!(
                expected.iter().all(|wanted| moves.iter().any(|step| json!([step["part"], step["to"]]) == *wanted)),
                "{id}"
            );
        }
    }
}
