//! `why`: why a move is or is not legal.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{
    console::{Console, Status},
    start::Start,
};
use crate::{Move, Position, Variant, explain::why::judge, front::json};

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
        console.json(&match judge(position, &self.text)? {
            Ok(ply) => json!({ "legal": true, "setting": null, "message": approval(&position.to_move(&ply)?) }),
            Err(refusal) => json::refusal(&refusal, position, &self.text),
        })
    }
}

pub(super) fn write_why(console: &mut Console, position: &Position, text: &str) -> Status {
    match judge(position, text)? {
        Ok(ply) => writeln!(console, "{}.", approval(&position.to_move(&ply)?)),
        Err(refusal) => console.explain(&refusal.diagnostic(position, text)),
    }
}

fn approval(legal: &Move) -> String {
    match legal.effect_clause() {
        clause if clause.is_empty() => format!("{legal} is legal"),
        clause => format!("{legal}{clause}, is legal"),
    }
}
