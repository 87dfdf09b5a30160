//! What the targets share: limits small enough for many inputs a second, and a way to run the command on a file.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use jianshi::Budget;
use tempfile::TempDir;

const TIME: Duration = Duration::from_millis(50);
const MEMORY: u64 = 16 << 20;

pub fn budget() -> Budget {
    Budget::default().time(TIME).memory(MEMORY).threads(1)
}

/// Saves the bytes in a file that the next input replaces.
pub fn file_of(bytes: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    let path = FOLDER.path().join("input");
    std::fs::write(&path, bytes).unwrap();
    path
}

/// Runs `jianshi WORDS FILE`, and returns its exit status.
pub fn run(words: &str, file: PathBuf) -> u8 {
    let line = format!("jianshi --lang en --threads 1 --memory {MEMORY} {words}");
    let status = jianshi::cli::run(line.split(' ').map(Into::into).chain([file.into()]));
    assert!(matches!(status, 0 | 2 | 3), "exit status {status}");
    status
}
