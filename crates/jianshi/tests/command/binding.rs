//! Builds the Python wheel, installs it in a fresh environment outside the checkout, and runs its tests.

use std::path::Path;
use std::process::Command;

use crate::skip::skip;

fn succeed(command: &mut Command) {
    let ran = command.output().unwrap();
    let [out, err] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(ran.status.success(), "{command:?}\n{out}{err}");
}

#[test]
fn the_wheel_passes_its_tests() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), tempfile::tempdir().unwrap());
    let script = "import sys, venv; assert sys.version_info >= (3, 10); venv.create('env', with_pip=True, symlinks=sys.platform != 'win32')";
    let made = Command::new("python3").args(["-c", script]).current_dir(&folder).output();
    if !made.is_ok_and(|made| made.status.success()) {
        return skip("the Python tests, which need python3, version 3.10 or later, with venv");
    }
    let python = || {
        let mut python =
            Command::new(folder.path().join(if cfg!(windows) { "env/Scripts/python" } else { "env/bin/python" }));
        // The tests start many workers, each of which would otherwise compile Dask anew.
        python.current_dir(&folder).env_remove("PYTHONPATH").env_remove("PYTHONDONTWRITEBYTECODE");
        python
    };
    let package = format!("{}[test]", root.display());
    // The sdist is tested with the oldest maturin that pyproject.toml allows.
    succeed(
        python()
            .args(["-m", "pip", "install", "--no-compile", &package, "maturin==1.9.4"])
            .env("MATURIN_PEP517_ARGS", "--profile wheel-test"),
    );
    succeed(python().args(["-m", "pytest", "-q", "-p", "no:cacheprovider"]).arg(root.join("python/tests")));
}
