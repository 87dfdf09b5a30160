//! Times whole runs of the command beside hand-written C++, and checks that their answers agree.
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

/// Commands that have no peer, and are long enough to be timed once.
const ALONE: [&[&str]; 5] = [
    &["count", "wythoff", "--heaps=4", "--max=1023", "--ordered"],
    &["solve", "wythoff", "512", "506", "493", "270"],
    &["values", "wythoff", "--max=4095", "--summary"],
    &["values", "squares", "--max=10^6", "--summary"],
    &["solve", "(n, m) -> (n - 1, m + 1)", "10^7", "0"],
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

fn compare(name: &str, ours: &Job, peer: &Job, essence: fn(&str) -> String) -> Result<()> {
    let mut alone = ours.clone();
    alone.arguments.push("--threads=1".to_owned());
    let [peer, alone, all] = race([peer, &alone, ours], essence)?;
    println!("| {name} | {peer:.3} s | {alone:.3} s | {:.1} | {all:.3} s | {:.1} |", peer / alone, peer / all);
    Ok(())
}

fn numbers_in(text: &str) -> String {
    text.split(|character: char| !character.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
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
