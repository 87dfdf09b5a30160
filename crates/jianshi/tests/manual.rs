//! The examples in the README and the manual, and the pinned commands, print what they say they print.
#![cfg(feature = "cli")]

#[test]
fn examples_run() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new().env("LC_ALL", "C").case("README.md").case("docs/*.md");
    trycmd::TestCases::new().env("LC_ALL", "zh_CN.UTF-8").case("README.zh.md").case("docs/zh/*.md");
}

/// `TRYCMD=overwrite` records a deliberate change.
#[test]
fn pinned_outputs_are_unchanged() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new().env("LC_ALL", "C").case("crates/jianshi/tests/pinned/*.md");
}
