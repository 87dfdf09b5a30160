//! Times whole runs of the command beside hand-written C++ and ogsolve, and checks that their answers agree.
//!
//! `cargo bench` runs everything, and `cargo bench -- WORD` the rows whose names hold WORD.
//! The two programs take turns, so a machine that slows down slows both.

use std::error::Error;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 5;
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// Name, jianshi's game and flags, and the baseline's workload and maximum.
const TABLES: [(&str, &str, &str, &str, &str); 9] = [
    ("wythoff4 built in", "wythoff", "--heaps 4 --ordered", "wythoff4", "383"),
    ("squares", "n -> n - k*k", "", "squares", "20000000"),
    (
        "maharaja",
        "symmetric; (a,b) -> (a-k,b); (a,b) -> (a-k,b-k); (a,b) -> (a-1,b-2)",
        "--ordered",
        "maharaja",
        "50000",
    ),
    (
        "subsets",
        "symmetric; (a,b,c) -> (a-k,b,c); (a,b,c) -> (a-k,b-k,c); (a,b,c) -> (a-k,b-k,c-k)",
        "--sorted",
        "subsets",
        "1500",
    ),
    ("wythoff4", "symmetric; (a,b,c,d) -> (a-k,b,c,d); (a,b,c,d) -> (a-k,b-k,c-k,d-k)", "--ordered", "wythoff4", "383"),
    ("squares respelt", "x -> y for y in 0..x-1 if square(x - y)", "", "squares", "20000000"),
    (
        "maharaja respelt",
        "(x,y) -> (x-2,y-1); (x,y) -> (x,t) for t in 0..y-1; (x,y) -> (x-1,y-2); (x,y) -> (t,y-x+t) for t in 0..x-1; (p,q) -> (p-t,q)",
        "--ordered",
        "maharaja",
        "50000",
    ),
    (
        "subsets respelt",
        "symmetric; (x,y,z) -> (x-i,y-j,z-k) for i in 0..x for j in 0..y if (i == 0 or i == k) and (j == 0 or j == k)",
        "--sorted",
        "subsets",
        "1500",
    ),
    (
        "wythoff4 respelt",
        "(w,x,y,z) -> (w-t,x-t,y-t,z-t) if t <= min(w,x,y,z); symmetric; (w,x,y,z) -> (w,x,t,z) for t in 0..y-1",
        "--ordered",
        "wythoff4",
        "383",
    ),
];

const CHOMP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/chomp.game");

/// Moves that depend on the position, and Grundy values: the baseline's workload, the maximum, and jianshi's
/// command, game and flag.
const SHAPES: [(&str, &str, [&str; 3]); 8] = [
    ("wythoff", "4095", ["values", "symmetric; (a,b) -> (a-k,b); (a,b) -> (a-k,b-k)", "--summary"]),
    ("squares", "1000000", ["values", "n -> n - k*k", "--summary"]),
    ("primes", "100000", ["values", "n -> n - k if prime(k)", "--summary"]),
    ("divisors", "3000000", ["values", "n -> n - k if n % k == 0 and k < n", "--summary"]),
    ("fibonacci", "15000", ["values", "start n -> (n, n-1); (n,m) -> (n-k,2*k) if k <= m", "--summary"]),
    ("three-parts", "4000", ["values", "n -> split(i, j, n-2-i-j) for i in 0..n for j in 0..n", "--summary"]),
    (
        "distinct",
        "1000",
        ["count", "symmetric; (a,b,c) -> (a-k,b,c); (a,b,c) -> (a-k,b-k,c); legal a != b", "--sorted"],
    ),
    ("chomp", "1500", ["count", CHOMP, "--ordered"]),
];

/// A code, the last heap, and ogsolve's fastest method there. The first seven make the mean.
const OCTALS: [(&str, &str, &str); 20] = [
    ("0.16", "509621", "rc"),
    ("0.56", "653569", "rcs"),
    ("0.354", "20126194", "rcs"),
    ("0.6", "1048576", "rc"),
    ("0.161", "1048576", "rcs"),
    ("0.014", "1048576", "rc"),
    ("0.106", "16777216", "rc2s"),
    ("0.127", "93166", "rc2"),
    ("0.007", "131072", "naive"),
    ("0.054", "4194304", "rc"),
    ("0.104", "4194304", "rc2"),
    ("0.454", "4194304", "rc"),
    ("0.14", "524288", "rc"),
    ("0.36", "524288", "rcs"),
    ("0.64", "524288", "rc"),
    ("4.045", "524288", "rcs"),
    ("0.143", "262144", "rcs"),
    ("0.564", "131072", "rcs"),
    ("0.163", "131072", "rc"),
    ("0.04", "65536", "naive"),
];

/// A code, and the largest heap unless the quotient is that of all.
const QUOTIENTS: [(&str, Option<&str>); 10] = [
    ("0.77", None),
    ("0.15", None),
    ("0.644", None),
    ("4.7", Some("30")),
    ("0.07", Some("33")),
    ("0.04", Some("44")),
    ("0.64", Some("14")),
    ("0.16", Some("18")),
    ("0.74", Some("15")),
    ("0.776", Some("902")),
];

/// Commands that have no peer, and are long enough to be timed once.
const ALONE: [&[&str]; 5] = [
    &["period", "0.354"],
    &["period", "0.104"],
    &["count", "wythoff", "--heaps=4", "--max=1023", "--ordered"],
    &["solve", "wythoff", "512", "506", "493", "270"],
    &["count", "symmetric; (a,b) -> (a-k,b); (a,b) -> (a-k,b-j) if k <= j < 2*k + 2", "--max=8000"],
];

#[derive(Clone)]
struct Job {
    program: PathBuf,
    arguments: Vec<String>,
    input: Option<PathBuf>,
}

impl Job {
    fn new<'a>(program: impl Into<PathBuf>, arguments: impl IntoIterator<Item = &'a str>) -> Self {
        Self { program: program.into(), arguments: arguments.into_iter().map(str::to_owned).collect(), input: None }
    }

    fn jianshi<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(env!("CARGO_BIN_EXE_jianshi"), arguments)
    }

    fn reading(self, name: &str, text: &str) -> Result<Self> {
        let path = Path::new(SCRATCH).join(name);
        fs::write(&path, text)?;
        Ok(Self { input: Some(path), ..self })
    }

    /// The seconds that one run takes, and what it prints.
    fn run(&self) -> Result<(f64, String)> {
        let output = Path::new(SCRATCH).join("output");
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).stdout(File::create(&output)?);
        if let Some(input) = &self.input {
            command.stdin(File::open(input)?);
        }
        let start = Instant::now();
        if !command.status()?.success() {
            return Err(format!("{command:?} failed").into());
        }
        Ok((start.elapsed().as_secs_f64(), fs::read_to_string(output)?))
    }
}

fn baseline(name: &str) -> Result<PathBuf> {
    let (source, program) =
        (format!("{}/benches/baselines/{name}.cc", env!("CARGO_MANIFEST_DIR")), Path::new(SCRATCH).join(name));
    let compiler = std::env::var("CXX").unwrap_or_else(|_| "c++".to_owned());
    let status = Command::new(&compiler).args(["-O3", "-march=native", &source, "-o"]).arg(&program).status();
    match status {
        Ok(status) if status.success() => Ok(program),
        _ => Err(format!("the baselines need a C++ compiler, and `{compiler}` did not work; set CXX").into()),
    }
}

/// The median seconds of each job, which must all print the same once `essence` is applied.
fn race<const N: usize>(jobs: [&Job; N], essence: fn(&str) -> String) -> Result<[f64; N]> {
    let (mut times, mut first) = ([const { Vec::new() }; N], None);
    for _ in 0..ROUNDS {
        for (job, times) in jobs.iter().zip(&mut times) {
            let (seconds, output) = job.run()?;
            if *first.get_or_insert_with(|| essence(&output)) != essence(&output) {
                return Err(format!("{} disagrees with its peer", job.program.display()).into());
            }
            times.push(seconds);
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    }))
}

/// Prints a row, and returns the ratios on one thread and on all.
fn compare(name: &str, ours: &Job, peer: &Job, essence: fn(&str) -> String) -> Result<[f64; 2]> {
    let mut alone = ours.clone();
    alone.arguments.push("--threads=1".to_owned());
    let [peer, alone, all] = race([peer, &alone, ours], essence)?;
    println!("| {name} | {peer:.3} s | {alone:.3} s | {:.1} | {all:.3} s | {:.1} |", peer / alone, peer / all);
    Ok([peer / alone, peer / all])
}

/// Fletcher's checksum of a b-file's values, which ogsolve prints of its own.
fn checksum(lines: &str) -> Result<String> {
    let (mut sum, mut sum_of_sums) = (0u16, 0u16);
    for value in lines.split_whitespace().skip(1).step_by(2) {
        sum = sum.wrapping_add(value.parse()?);
        sum_of_sums = sum_of_sums.wrapping_add(sum);
    }
    Ok(format!("checksum: {:X}", u32::from(sum_of_sums) << 16 | u32::from(sum)))
}

/// Neither program prints its values while it is timed, so they are compared in a run before that.
fn octals(filter: &str) -> Result<()> {
    let ogsolve = std::env::var("OGSOLVE").unwrap_or_else(|_| "ogsolve".to_owned());
    if Command::new(&ogsolve).arg("--version").output().is_err() {
        println!("\nThe octal games are skipped: put ogsolve on the path, or name it in OGSOLVE.");
        return Ok(());
    }
    println!(
        "\n| game, last heap, method | ogsolve | one thread | ratio | all threads | ratio |\n|---|---:|---:|---:|---:|---:|"
    );
    let mut ratios = Vec::new();
    for (code, max, method) in OCTALS.into_iter().filter(|octal| format!("octal {}", octal.0).contains(filter)) {
        let peer = Job::new(&ogsolve, [code, "-n", max, "-m", method]);
        if !peer.run()?.1.contains(&checksum(&Job::jianshi(["values", code, "--max", max, "--format=bfile"]).run()?.1)?)
        {
            return Err(format!("ogsolve has other values for {code}").into());
        }
        let ours = Job::jianshi(["values", code, "--max", max, "--summary"]);
        ratios.push(compare(&format!("{code}, {max}, {method}"), &ours, &peer, |_| String::new())?);
        if ratios.len() == 7 && "octal".contains(filter) {
            let [alone, all] = geometric_means(&ratios);
            println!("| geometric mean of these seven | | | {alone:.1} | | {all:.1} |");
        }
    }
    Ok(())
}

fn numbers_in(text: &str) -> String {
    text.split(|character: char| !character.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The numbers that the baseline prints too. It does not say where the largest value is.
fn numbers_without_the_place(text: &str) -> String {
    numbers_in(text.rsplit("largest").next().unwrap_or_default())
}

fn geometric_means(ratios: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|column| ratios.iter().map(|row| row[column]).product::<f64>().powf(1.0 / ratios.len() as f64))
}

fn shapes(filter: &str) -> Result<()> {
    let mut ratios = Vec::new();
    for (workload, max, [command, game, flag]) in SHAPES {
        let name = format!("shape {workload}");
        if name.contains(filter) {
            let ours = Job::jianshi([command, game, flag, "--json", "--max", max]);
            let peer = Job::new(baseline("grids")?, [workload, max]);
            ratios.push(compare(&name, &ours, &peer, numbers_without_the_place)?);
        }
    }
    if ratios.len() == SHAPES.len() {
        let [alone, all] = geometric_means(&ratios);
        println!("| geometric mean of the shapes | | | {alone:.1} | | {all:.1} |");
    }
    Ok(())
}

/// The order, the count of losing classes and the period, as the baseline prints them.
fn size_of_quotient(text: &str) -> String {
    numbers_in(text.split("evidence").next().unwrap_or_default())
}

/// Both programs use one thread.
fn quotients(filter: &str) -> Result<()> {
    let rows = Vec::from_iter(QUOTIENTS.into_iter().filter(|(code, _)| format!("quotient {code}").contains(filter)));
    if rows.is_empty() {
        return Ok(());
    }
    let program = baseline("quotients")?;
    let mut product = 1.0;
    println!("\n| game, heaps | C++ | jianshi | ratio |\n|---|---:|---:|---:|");
    for &(code, max) in &rows {
        let ours = Job::jianshi(
            ["quotient", code, "--json"].into_iter().chain(max.into_iter().flat_map(|max| ["--max", max])),
        );
        let [peer, ours] = race([&Job::new(&program, [code].into_iter().chain(max)), &ours], size_of_quotient)?;
        println!("| {code}, {} | {peer:.3} s | {ours:.3} s | {:.1} |", max.unwrap_or("all"), peer / ours);
        product *= peer / ours;
    }
    println!("| geometric mean | | | {:.1} |", product.powf(1.0 / rows.len() as f64));
    Ok(())
}

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let mut random = fastrand::Rng::with_seed(1);
    println!("| workload | C++ | one thread | ratio | all threads | ratio |\n|---|---:|---:|---:|---:|---:|");
    if "batch wythoff".contains(&filter) {
        let mut pairs = String::new();
        for _ in 0..2_000_000 {
            writeln!(pairs, "{} {}", random.u64(..10u64.pow(18)), random.u64(..10u64.pow(18)))?;
        }
        let ours = Job::jianshi(["batch", "wythoff"]).reading("pairs", &pairs)?;
        let peer = Job { input: ours.input.clone(), ..Job::new(baseline("batch")?, []) };
        compare("batch wythoff", &ours, &peer, str::to_owned)?;
    }
    for (name, game, flags, workload, max) in TABLES.into_iter().filter(|table| table.0.contains(&filter)) {
        let ours = Job::jianshi(["count", game, "--json", "--max", max].into_iter().chain(flags.split_whitespace()));
        compare(name, &ours, &Job::new(baseline("tables")?, [workload, max]), numbers_in)?;
    }
    shapes(&filter)?;
    octals(&filter)?;
    quotients(&filter)?;
    println!("\n| command | time |\n|---|---:|");
    for arguments in ALONE.into_iter().filter(|arguments| arguments.join(" ").contains(&filter)) {
        println!("| `{}` | {:.1} s |", arguments.join(" "), Job::jianshi(arguments.iter().copied()).run()?.0);
    }
    println!("\n| long heaps | 100,000 digits | 1,000,000 digits |\n|---|---:|---:|");
    for (game, heaps) in [("nim", 3), ("bash:1000000006", 1), ("wythoff", 2), ("fibonacci", 1)] {
        if !format!("long {game}").contains(&filter) {
            continue;
        }
        print!("| {game} |");
        for digits in [100_000, 1_000_000] {
            let mut number = || -> String { (0..digits).map(|_| random.char('1'..='9')).collect() };
            let line = (0..heaps).map(|_| number()).collect::<Vec<_>>().join(" ");
            let job = Job::jianshi(["batch", game, "--print", "move"]).reading("long", &line)?;
            print!(" {:.2} s |", race([&job], str::to_owned)?[0]);
        }
        println!();
    }
    Ok(())
}
