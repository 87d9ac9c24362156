//! `why`: why a move is or is not legal.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{
    console::{Console, Status},
    start::Start,
};
use crate::{
    Move, Position, Variant,
    explain::{Ruling, why},
    front::json,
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
        let game = self.start.game(&Variant::find(&self.variant)?)?;
        let position = game.position();
        if !self.json {
            return write_why(console, position, &self.text);
        }
        console.json(&match why(position, &self.text)? {
            Ruling::Legal(legal) => json!({ "legal": true, "setting": null, "message": approval(&legal) }),
            Ruling::Illegal(refusal) => json::refusal(&refusal),
        })
    }
}

pub(super) fn write_why(console: &mut Console, position: &Position, text: &str) -> Status {
    match why(position, text)? {
        Ruling::Legal(legal) => writeln!(console, "{}.", approval(&legal)),
        Ruling::Illegal(refusal) => console.explain(refusal.diagnostic()),
    }
}

fn approval(legal: &Move) -> String {
    match legal.effect_clause() {
        clause if clause.is_empty() => format!("{legal} is legal"),
        clause => format!("{legal}{clause}, is legal"),
    }
}
