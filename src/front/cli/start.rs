//! The position that a command starts from.

use std::path::Path;

use clap::Args;
use serde_json::json;

use super::console::{Console, Failure, Status};
use crate::{
    Game, Variant,
    front::json,
    notation::MAX_FEN_BYTES,
    text::{Code, Diagnostic, Lines, Result, unreadable},
};

#[derive(Args)]
pub(super) struct Start {
    /// Start from this position, such as "W:Wc3,Kd4:Bb6"
    #[arg(long)]
    pub fen: Option<String>,
    /// Make these moves first, such as "c3-d4 f6-e5"
    #[arg(long, value_name = "MOVES")]
    pub play: Option<String>,
}

impl Start {
    pub fn game(&self, variant: &Variant) -> Result<Game> {
        if self.reads_input() {
            let fault = Diagnostic::error(Code::BadFen, "only `moves` and `perft` read FENs from standard input");
            return Err(fault.help("give the FEN itself after `--fen`").into());
        }
        self.game_from(variant, self.fen.as_deref())
    }

    pub fn reads_input(&self) -> bool {
        self.fen.as_deref() == Some("-")
    }

    /// Runs `answer` on the one game, or under `--fen -` on each line of standard input. A faulty line is
    /// reported and the rest are still answered.
    pub fn for_each_game(
        &self,
        variant: &Variant,
        console: &mut Console,
        is_json: bool,
        mut answer: impl FnMut(&mut Console, &Game) -> Status,
    ) -> Status {
        if !self.reads_input() {
            return answer(console, &self.game(variant)?);
        }
        let failed = |cause| unreadable(Path::new("standard input"), &cause);
        let mut lines = Lines::stdin().map_err(failed)?;
        let mut number = 0;
        while let Some(fen) = lines.next_line(MAX_FEN_BYTES).map_err(failed)? {
            number += 1;
            if fen.trim().is_empty() {
                continue;
            }
            match self.game_from(variant, Some(&fen)).map_err(Failure::from).and_then(|game| answer(console, &game)) {
                Err(Failure::Input(error)) => {
                    let fault = error.first().clone().within(format!("line {number}"));
                    console.fail_later();
                    console.report(&fault);
                    // One object for each FEN keeps a program's questions and answers in step.
                    if is_json {
                        console.json(&json!({ "error": json::diagnostic(&fault) }))?;
                    }
                }
                other => other?,
            }
            console.flush()?;
        }
        Ok(())
    }

    fn game_from(&self, variant: &Variant, fen: Option<&str>) -> Result<Game> {
        let mut game = Game::new(fen.map_or_else(|| Ok(variant.start()), |fen| variant.position(fen))?);
        game.play_line(self.play.as_deref().unwrap_or_default())?;
        Ok(game)
    }
}
