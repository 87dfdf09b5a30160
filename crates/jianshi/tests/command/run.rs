use std::io::Write;
use std::process::{Command, Stdio};

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn command<S: AsRef<str>>(arguments: &[S]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jianshi"));
    command.args(arguments.iter().map(AsRef::as_ref)).env("LC_ALL", "C");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run<S: AsRef<str>>(arguments: &[S], input: &[u8]) -> Ran {
    let mut child = command(arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Splits at spaces, except within single quotes.
pub fn split(line: &str) -> Vec<&str> {
    let pieces = line.split('\'').enumerate();
    pieces
        .flat_map(|(index, piece)| if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() })
        .collect()
}

/// The output of a command that must succeed.
pub fn answer(line: &str, input: impl AsRef<[u8]>) -> String {
    let ran = run(&split(line), input.as_ref());
    assert_eq!(ran.status, 0, "{line}: {}", ran.err);
    ran.out
}

pub fn json(line: &str) -> serde_json::Value {
    serde_json::from_str(&run(&split(line), b"").out).unwrap()
}
