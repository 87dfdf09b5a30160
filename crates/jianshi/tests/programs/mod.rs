//! Runs an exported program.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::skip::skip;

/// What a program in `cpp` or `python` prints, unless that language is not installed.
pub fn output_of(language: &str, program: &str, input: &str) -> Option<String> {
    let tool = if language == "cpp" { "c++" } else { "python3" };
    if Command::new(tool).arg("--version").output().is_err() {
        skip(&format!("an exported program, which needs {tool}"));
        return None;
    }
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join(if language == "cpp" { "main.cpp" } else { "main.py" });
    std::fs::write(&source, program).unwrap();
    let mut command = Command::new(tool);
    command.arg(&source);
    if language == "cpp" {
        let binary = folder.path().join("main");
        let built =
            command.args(["-std=c++11", "-pedantic-errors", "-Wall", "-Werror", "-o"]).arg(&binary).output().unwrap();
        assert!(built.status.success(), "{program}{}", String::from_utf8_lossy(&built.stderr));
        command = Command::new(binary);
    }
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let ran = child.wait_with_output().unwrap();
    assert!(ran.status.success(), "{program}{}", String::from_utf8_lossy(&ran.stderr));
    Some(String::from_utf8(ran.stdout).unwrap())
}
