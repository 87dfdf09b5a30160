//! The `jianshi` command.

fn main() -> std::process::ExitCode {
    jianshi::cli::run(std::env::args_os()).into()
}
