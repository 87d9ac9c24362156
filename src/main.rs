//! The `draughtsman` command.

fn main() -> std::process::ExitCode {
    draughtsman::run_command(std::env::args_os().collect()).into()
}
