//! Output files: none replaces an input or another output, and what is at the path stays what it is.
#![cfg(unix)]

use std::fs::{self, File};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output};

use crate::run::{command, split};

const RULES: &str = "n -> n - k if k <= 2";

/// A folder with rules in `r.game` and their certificate in `c.json`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("r.game"), RULES).unwrap();
        folder.succeed("prove r.game --out c.json");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = command(&split(line));
        command.current_dir(self.0.path());
        command
    }

    fn succeed(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}

fn assert_clash(line: &str, output: &Output) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains("are the same file"), "{line}: {said}");
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let folder = Folder::new();
    let certificate = folder.read("c.json");
    fs::create_dir(folder.path("below")).unwrap();
    symlink("r.game", folder.path("link.svg")).unwrap();
    symlink("../new.svg", folder.path("below/dangling")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    fs::hard_link(folder.path("r.game"), folder.path("twin")).unwrap();
    for line in [
        "prove r.game --out r.game",
        "prove ./r.game --out below/../r.game",
        "prove r.game --out link.svg",
        "prove r.game --out twin",
        "table r.game --max 5 --plot link.svg",
        "period r.game --checkpoint twin",
        "export c.json --to cpp --out here/c.json",
        "values 0.6 --max 5 --checkpoint new.svg --plot new.svg",
        "values 0.6 --max 5 --checkpoint below/dangling --plot here/new.svg",
    ] {
        assert_clash(line, &folder.command(line).output().unwrap());
    }
    fs::write(folder.path("heaps"), "1 2\n").unwrap();
    for (line, target) in [
        ("solve nim 1 + r.game 4", "twin"),
        ("export c.json --to dot", "c.json"),
        ("prove r.game --out c.json", "c.json"),
        ("batch nim heaps", "heaps"),
        ("batch nim", "heaps"),
    ] {
        let mut command = folder.command(line);
        command.stdin(File::open(folder.path("heaps")).unwrap());
        command.stdout(File::options().append(true).open(folder.path(target)).unwrap());
        assert_clash(line, &command.output().unwrap());
    }
    assert_eq!([folder.read("r.game"), folder.read("c.json"), folder.read("heaps")], [RULES, &certificate, "1 2\n"]);
    assert!(!folder.path("new.svg").exists());
}

#[test]
fn every_output_keeps_links_pipes_and_permissions() {
    let folder = Folder::new();
    symlink("target", folder.path("link.svg")).unwrap();
    assert!(Command::new("mkfifo").arg(folder.path("pipe.svg")).status().unwrap().success());
    for line in ["prove r.game --out", "export c.json --to dot --out", "table wythoff --max 9 --plot"] {
        // The link dangles at first.
        folder.succeed(&format!("{line} link.svg"));
        let expected = folder.read("target");

        fs::write(folder.path("target"), "older").unwrap();
        fs::set_permissions(folder.path("target"), fs::Permissions::from_mode(0o640)).unwrap();
        folder.succeed(&format!("{line} link.svg"));
        assert!(folder.path("link.svg").is_symlink() && folder.read("target") == expected, "{line}");
        assert_eq!(fs::metadata(folder.path("target")).unwrap().permissions().mode() & 0o777, 0o640);

        fs::hard_link(folder.path("target"), folder.path("twin.svg")).unwrap();
        for older_length in [1, 100_000] {
            fs::write(folder.path("target"), "x".repeat(older_length)).unwrap();
            folder.succeed(&format!("{line} twin.svg"));
            assert_eq!(folder.read("target"), expected);
        }
        fs::remove_file(folder.path("target")).unwrap();
        fs::remove_file(folder.path("twin.svg")).unwrap();

        let pipe = folder.path("pipe.svg");
        let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
        folder.succeed(&format!("{line} pipe.svg"));
        assert!(fs::metadata(folder.path("pipe.svg")).unwrap().file_type().is_fifo());
        assert_eq!(reader.join().unwrap(), expected);
    }
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 4);
}

#[test]
fn export_saves_what_it_would_print() {
    let folder = Folder::new();
    assert_eq!(folder.succeed("export c.json --to cpp --out c.cpp"), "");
    assert_eq!(folder.read("c.cpp"), folder.succeed("export c.json --to cpp"));
}

#[test]
fn a_write_that_fails_leaves_the_older_file_whole() {
    let folder = Folder::new();
    fs::write(folder.path("alone"), "older").unwrap();
    fs::write(folder.path("linked"), "older").unwrap();
    fs::hard_link(folder.path("linked"), folder.path("twin")).unwrap();
    for name in ["alone", "linked"] {
        // No file may grow beyond one block, which the program exceeds.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" export c.json --to cpp --out {name}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_jianshi")]).current_dir(folder.0.path());
        assert_eq!((shell.output().unwrap().status.code(), &*folder.read(name)), (Some(2), "older"));
    }
    for path in [".", "new/", "missing/new"] {
        assert_eq!(folder.command(&format!("prove r.game --out {path}")).output().unwrap().status.code(), Some(2));
    }
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 5);
}
