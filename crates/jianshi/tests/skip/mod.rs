use std::io::Write;

/// Says what a test leaves out, past the harness, which would hide it. CI may leave nothing out.
pub fn skip(what: &str) {
    assert!(std::env::var_os("JIANSHI_NEEDS_TOOLS").is_none(), "cannot run {what}");
    std::io::stderr().write_all(format!("skipped {what}\n").as_bytes()).unwrap();
}
