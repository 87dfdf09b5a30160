//! `cargo site` builds the static site into `target/site`: the page's own files, and its engine as WebAssembly.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

const TARGET: &str = "wasm32-unknown-unknown";

fn build() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).ok_or("the workspace is not there")?;
    let target = root.join("target");
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "--locked", "--package=jianshi-wasm", "--profile=wasm", "--target", TARGET, "--target-dir"]);
    if !cargo.arg(&target).current_dir(root).status()?.success() {
        return Err(
            format!("the engine did not build. If the target is missing, run `rustup target add {TARGET}`").into()
        );
    }

    let site = target.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    fs::create_dir_all(&site)?;
    for file in fs::read_dir(root.join("crates/jianshi/page"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
    }
    fs::copy(target.join(TARGET).join("wasm/jianshi_wasm.wasm"), site.join("jianshi.wasm"))?;
    let host = fs::read_to_string(site.join("host.js"))?;
    fs::write(site.join("host.js"), host.replace("hasServer: true", "hasServer: false"))?;
    println!("{}", site.display());
    Ok(())
}

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
