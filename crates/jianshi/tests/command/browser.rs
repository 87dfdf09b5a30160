//! Runs the tests in `tests/browser`, on the server and on the static site.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::skip::skip;

fn chromium() -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let mut candidates = std::env::split_paths(&folders).flat_map(|folder| names.map(|name| folder.join(name)));
    std::env::var_os("JIANSHI_BROWSER").map(Into::into).or_else(|| candidates.find(|path| path.is_file()))
}

/// `site` is the folder of the static site, or empty for the server.
fn run(site: OsString) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let has_node = Command::new("node").arg("--version").output().is_ok();
    let Some(browser) = chromium().filter(|_| has_node && root.join("node_modules/playwright-core").exists()) else {
        return skip("the browser tests, which need Chromium, Node.js and `npm ci`");
    };
    let mut node = Command::new("node");
    node.args(["--test", "crates/jianshi/tests/browser/page.test.js"]).current_dir(root);
    node.env("JIANSHI", env!("CARGO_BIN_EXE_jianshi")).env("JIANSHI_BROWSER", browser).env("JIANSHI_SITE", site);
    let ran = node.output().unwrap();
    assert!(ran.status.success(), "{}{}", String::from_utf8_lossy(&ran.stdout), String::from_utf8_lossy(&ran.stderr));
}

#[test]
fn the_page_works_on_the_server() {
    run(OsString::new());
}

#[test]
fn the_page_works_as_a_static_site() {
    match std::env::var_os("JIANSHI_SITE") {
        Some(site) => run(site),
        None => skip("the tests of the static site, which need `cargo site` and JIANSHI_SITE=target/site"),
    }
}
