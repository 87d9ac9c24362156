//! The `completions` command prints a script that teaches a shell the commands.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{
    CommandLine,
    console::{Console, Status},
};

#[derive(Args)]
pub(super) struct Completions {
    /// The shell to complete for
    shell: Shell,
}

impl Completions {
    pub fn run(self, console: &mut Console) -> Status {
        // `generate` panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut CommandLine::command(),
            "draughtsman",
            &mut script,
        );
        write!(console, "{}", String::from_utf8_lossy(&script))
    }
}
