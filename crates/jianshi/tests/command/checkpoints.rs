//! Runs that are saved, killed, resumed and extended.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Child;
use std::time::Duration;

use crate::run::{Ran, answer, command, run};

fn values(game: &str, max: &str, file: &Path) -> Ran {
    run(&["values", game, "--max", max, "--format", "bfile", "--checkpoint", file.to_str().unwrap()], b"")
}

fn unbroken(game: &str, max: &str) -> String {
    answer(&format!("values '{game}' --max {max} --format bfile"), "")
}

#[test]
fn a_run_is_extended_under_any_spelling_and_never_shortened() {
    let folder = tempfile::tempdir().unwrap();
    for (index, spellings) in [
        ["officers", "0.6", "n -> n - 1 if n > 1; n -> split(k, n - 1 - k) if k < n - 1"],
        ["grundy", "grundy", "n -> split(k, n - k) if k < n and 2*k != n"],
        ["subtract:5,20..40,1000", "subtract:1000,5,20..40", "n -> n - k if k == 5 or k == 1000 or 20 <= k <= 40"],
    ]
    .into_iter()
    .enumerate()
    {
        let (file, mut size) = (folder.path().join(index.to_string()), 0);
        for (game, max) in spellings.into_iter().cycle().zip(["0", "2", "700", "1500", "30000", "100", "40000"]) {
            let ran = values(game, max, &file);
            assert!(ran.out == unbroken(spellings[0], max), "{game} up to {max}: {}", ran.err);
            assert!(fs::metadata(&file).unwrap().len() + 100 >= size);
            size = fs::metadata(&file).unwrap().len();
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_run_that_is_killed_at_random_moments_gives_the_same_values() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(8));
    let file = folder.path().join("run");
    let arguments = ["values", "0.014", "--max", "10^9", "--summary", "--checkpoint", file.to_str().unwrap()];
    let size = || fs::metadata(&file).map_or(0, |metadata| metadata.len());
    for round in 0..4 {
        let (before, mut child) = (size(), command(&arguments).spawn().unwrap());
        // A new checkpoint starts as a header with no values.
        while round % 2 == 0 && size() <= before.max(200) && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        std::thread::sleep(Duration::from_millis(random.u64(..600)));
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), if cfg!(unix) { None } else { Some(1) });
    }
    let max = (size() / 2 + 20_000).to_string();
    assert!(size() > 0 && values("0.014", &max, &file).out == unbroken("0.014", &max));
}

#[test]
#[cfg(unix)]
fn ctrl_c_and_the_time_limit_save_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run");
    let mut child =
        command(&["values", "0.6", "--max", "10^8", "--checkpoint", file.to_str().unwrap()]).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert!(
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let output = child.wait_with_output().unwrap();
    assert!(output.status.code() == Some(130) && String::from_utf8_lossy(&output.stderr).contains("are saved in"));
    let size = fs::metadata(&file).unwrap().len();
    let ran = run(&["period", "0.6", "--time", "0.4", "--checkpoint", file.to_str().unwrap()], b"");
    assert!(ran.status == 3 && fs::metadata(&file).unwrap().len() > size, "{}", ran.err);
}

#[test]
fn a_file_of_version_1_resumes_and_a_damaged_or_foreign_one_is_left_alone() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), include_bytes!("../data/checkpoint-1.bin"));
    let file = folder.path().join("run");
    let refuses = |game: &str, bytes: &[u8], reason: &str| {
        fs::write(&file, bytes).unwrap();
        let ran = values(game, "5000", &file);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(reason), "{game}: {}", ran.err);
        assert_eq!(fs::read(&file).unwrap(), bytes);
    };
    for place in (0..130).chain((130..whole.len()).step_by(97)).chain([whole.len() - 1]) {
        let mut bytes = whole.to_vec();
        bytes[place] ^= 1 << (place % 8);
        refuses("0.6", &bytes, if place < 20 { "not a checkpoint" } else { "damaged" });
        refuses("0.6", &whole[..place], if place < 20 { "not a checkpoint" } else { "damaged" });
    }
    refuses("0.6", &[&whole[..], b"\n"].concat(), "damaged");
    // 0.7 has the same moves from every heap but 1.
    ["0.7", "0.64", "0.06", "grundy", "subtract:1"].iter().for_each(|game| refuses(game, whole, "another game, '0.6'"));
    ["squares", "wythoff", "nim"].iter().for_each(|game| refuses(game, whole, "checkpoints are for"));
    assert!(values("0.6", "5000", &file).out == unbroken("0.6", "5000"));
    assert_eq!(values("0.6", "9", folder.path()).status, 2);
    assert_eq!(values("0.6", "9", &folder.path().join("missing/run")).status, 2);
}

/// A run that holds the checkpoint. Once it has printed, it waits for a reader that never comes.
fn holder(file: &Path) -> Child {
    let arguments = ["values", "0.6", "--max", "10^8", "--format", "bfile", "--checkpoint", file.to_str().unwrap()];
    let mut child = command(&arguments).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

fn assert_refused(ran: &Ran) {
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("in use by another run"), "{}", ran.err);
}

#[test]
#[cfg(unix)]
fn a_second_run_is_refused_until_the_first_has_died() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("below")).unwrap();
    std::os::unix::fs::symlink("run", path("link")).unwrap();
    // The link dangles, since the checkpoint is new.
    let mut first = holder(&path("link"));
    fs::hard_link(path("run"), path("twin")).unwrap();
    for name in ["run", "./run", "below/../run", "link", "twin"] {
        assert_refused(&values("0.6", "10", &path(name)));
    }
    assert_refused(&values("kayles", "10", &path("run")));
    assert_refused(&run(&["prove", "bash:3", "--out", path("run").to_str().unwrap()], b""));
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(values("0.6", "10", &path("link")).out, unbroken("0.6", "10"));
    assert!(path("link").is_symlink());
}

#[test]
#[cfg(unix)]
fn the_lock_and_the_permissions_outlast_a_save() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run");
    assert_eq!(values("0.6", "10", &file).status, 0);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    let before = fs::metadata(&file).unwrap().len();
    let mut first = command(&["period", "0.6", "--checkpoint", file.to_str().unwrap()]).spawn().unwrap();
    while fs::metadata(&file).unwrap().len() == before && first.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let second = values("0.6", "10", &file);
    first.kill().unwrap();
    first.wait().unwrap();
    assert_refused(&second);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}
