//! `why`: why a move is or is not legal.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::{
    console::{Console, Status},
    start::Start,
};
use crate::{Variant, front::json};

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
        match position.judge(&self.text)? {
            Ok(ply) => {
                let legal = position.to_move(&ply)?;
                let message = format!(
                    "{legal}{} is legal",
                    Some(legal.effect_clause()).filter(|it| !it.is_empty()).map_or(String::new(), |it| it + ",")
                );
                if self.json {
                    console.json(&json!({ "legal": true, "setting": null, "message": message }))
                } else {
                    writeln!(console, "{message}.")
                }
            }
            Err(refusal) if self.json => console.json(&json::refusal(&refusal, position, &self.text)),
            Err(refusal) => console.explain(&refusal.diagnostic(position, &self.text)),
        }
    }
}
