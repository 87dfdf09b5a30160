//! The examples in the README and the manual print what they say they print.
#![cfg(feature = "cli")]

#[test]
fn examples_run() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new().env("LC_ALL", "C").case("README.md").case("docs/*.md");
}
