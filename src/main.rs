//! The `draughtsman` command.

fn main() -> std::process::ExitCode {
    draughtsman::run_command_line()
}
