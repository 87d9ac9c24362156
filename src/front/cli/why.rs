//! The `why` command says why a move is or is not legal.

use std::path::PathBuf;

use clap::Args;

use super::{
    console::{Console, Status},
    json,
    start::Start,
};
use crate::{
    Position,
    explain::{Ruling, why},
    front::input,
};

#[derive(Args)]
pub(super) struct Why {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// The move, such as c3-d4 or 32x21
    #[arg(value_name = "MOVE")]
    text: String,
    #[command(flatten)]
    start: Start,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Why {
    pub fn run(self, console: &mut Console) -> Status {
        let game = self.start.game(&input::variant(&self.variant)?)?;
        let position = game.position();
        if !self.json {
            return write_why(console, position, &self.text);
        }
        console.json(&json::Why::from(&why(position, &self.text)?))
    }
}

pub(super) fn write_why(console: &mut Console, position: &Position, text: &str) -> Status {
    match why(position, text)? {
        Ruling::Illegal(refusal) => console.explain(refusal.diagnostic()),
        legal => writeln!(console, "{}.", json::Why::from(&legal).message),
    }
}
