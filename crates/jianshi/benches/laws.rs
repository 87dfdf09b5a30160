//! Times proofs of the known laws, and counts how many random games are proved within two seconds.
//!
//! Every proof is checked, and every random game's automaton is compared with brute force.
//! `cargo bench --bench laws -- known` runs only the first part, and `-- random` only the second.

#[path = "../tests/theory/simple_games.rs"]
mod simple_games;

use std::collections::BTreeMap;
use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use jianshi::{Budget, ErrorKind, Game, Language, Thesis, Verdict};
use serde_json::Value;
use simple_games::SimpleGame;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// The median time of five whole runs of the command.
fn timed(arguments: &[&str]) -> Result<Duration> {
    let run = |_| {
        let start = Instant::now();
        let status = Command::new(env!("CARGO_BIN_EXE_jianshi")).args(arguments).output()?.status;
        if status.success() { Ok(start.elapsed()) } else { Err(format!("{arguments:?} failed").into()) }
    };
    (0..5).map(run).collect::<Result<_>>().map(median)
}

fn known() -> Result<()> {
    let laws: Vec<Value> = serde_json::from_str(include_str!("../tests/data/laws.json"))?;
    let (file, mut times) = (concat!(env!("CARGO_TARGET_TMPDIR"), "/law.json"), Vec::new());
    println!("| game | system | states | `prove` | `check` |\n|---|---|---:|---:|---:|");
    for law in &laws {
        let [name, rules, numeral] = ["name", "rules", "numeral"].map(|key| law[key].as_str().unwrap_or_default());
        let heaps = law["heaps"].as_u64().map(|heaps| format!("--heaps={heaps}"));
        let flags = heaps.as_deref().into_iter().chain((law["misere"] == true).then_some("--misere"));
        let proving = timed(&Vec::from_iter(["prove", rules, "--out", file].into_iter().chain(flags)))?;
        let checking = timed(&["check", file])?;
        println!(
            "| {name} | {numeral} | {} | {} ms | {} ms |",
            law["states"],
            proving.as_millis(),
            checking.as_millis()
        );
        times.push(proving);
    }
    println!("| median | | | {} ms | |\n", median(times).as_millis());
    Ok(())
}

fn random() -> Result<()> {
    let games = std::env::var("JIANSHI_SEEDS").map_or(Ok(1000), |seeds| seeds.parse())?;
    let (mut times, mut worded, mut systems, mut slowest_check) =
        (Vec::new(), 0, BTreeMap::<String, u32>::new(), Duration::ZERO);
    for seed in 0..games {
        let (simple, start) = (SimpleGame::new(seed), Instant::now());
        let budget = Budget::default().threads(1).time(Duration::from_secs(2));
        let proof = match simple.text.parse::<Game>()?.prove(&Thesis::default(), &budget) {
            Ok(Verdict::Proved(proof)) => proof,
            Err(error) if error.kind() == ErrorKind::Undecided => {
                eprintln!("{seed}: {}: {error}", simple.text);
                continue;
            }
            other => return Err(format!("{}: {other:?}", simple.text).into()),
        };
        times.push(start.elapsed());
        worded += u32::from(proof.law(Language::English).is_some());
        *systems.entry(proof.numeral().to_owned()).or_default() += 1;
        let start = Instant::now();
        proof.certificate().check(&Budget::default())?;
        slowest_check = slowest_check.max(start.elapsed());
        simple.compare(&proof.certificate().to_string(), 1 << 18);
    }
    println!("{} of {games} random games were proved, {worded} of them with a law in words: {systems:?}", times.len());
    println!("The median proof took {:.1?}, and the slowest check {slowest_check:.1?}.", median(times));
    Ok(())
}

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    if "known laws".contains(&filter) {
        known()?;
    }
    if "random laws".contains(&filter) {
        random()?;
    }
    Ok(())
}
