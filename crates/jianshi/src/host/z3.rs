//! Runs z3, if it is installed.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use crate::budget::{Budget, Smt};
use crate::error::{Error, Remedy, Result};
use crate::text::guesses;

/// On the path, or beside this program, where pip puts it in a virtual environment that has not been activated.
static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let beside = || which::which_in("z3", std::env::current_exe().ok()?.parent(), ".").ok();
    which::which("z3").ok().or_else(beside)
});

struct Z3;

/// Its output, unless the budget ends first.
fn converse(child: &mut Child, script: &str, budget: &Budget) -> io::Result<Option<String>> {
    const BETWEEN_LOOKS: Duration = Duration::from_millis(1);
    let (Some(mut input), Some(mut output)) = (child.stdin.take(), child.stdout.take()) else { return Ok(None) };
    std::thread::scope(|scope| {
        // Either pipe may fill, so neither is left to the thread that watches the clock.
        std::thread::Builder::new().spawn_scoped(scope, move || input.write_all(script.as_bytes()))?;
        let reader = std::thread::Builder::new().spawn_scoped(scope, move || {
            let mut answer = String::new();
            output.read_to_string(&mut answer).map(|_| answer)
        });
        while reader.as_ref().is_ok_and(|reader| !reader.is_finished()) && budget.check().is_ok() {
            std::thread::sleep(BETWEEN_LOOKS);
        }
        child.kill()?;
        reader?.join().ok().transpose()
    })
}

impl Smt for Z3 {
    fn is_installed(&self) -> bool {
        PROGRAM.is_some()
    }

    fn refutes(&self, script: &str, budget: &Budget) -> Result<bool> {
        let Some(program) = &*PROGRAM else { return Ok(false) };
        let failed = |error: io::Error| Error::undecided(guesses::z3_failed(error), Remedy::Nothing);
        let mut command = Command::new(program);
        command.args(["-in", "-smt2", &format!("-memory:{}", (budget.bytes() >> 20).clamp(1, 1 << 20))]);
        // With a limit of its own it ends even if this process is killed.
        command.args(budget.time_left().map(|left| format!("-T:{}", left.as_secs().min(1 << 20) + 1)));
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map_err(failed)?;
        let answer = converse(&mut child, script, budget);
        child.kill().and_then(|()| child.wait()).map_err(failed)?;
        Ok(answer.map_err(failed)?.is_some_and(|answer| answer.trim() == "unsat"))
    }
}

impl Budget {
    /// Lets [`Game::guess`](crate::Game::guess) and [`Game::prove`](crate::Game::prove) run the program `z3`, if it is
    /// installed. Without this, the library starts no program.
    #[must_use]
    pub fn with_z3(self) -> Self {
        self.with_smt(Z3)
    }
}
