//! Reads the position that a command starts from.

use std::{io, path::Path, sync::OnceLock};

use clap::Args;

use super::console::{Console, Failure, Status};
use crate::{
    Game, Variant,
    arena::fen_on,
    diagnostics::{Code, Diagnostic, Lines, Result, unreadable},
    explain::play_line,
    front::input,
    notation::MAX_FEN_BYTES,
    service::reply,
};

#[derive(Args)]
pub(super) struct Start {
    /// Start from this position, such as "W:Wc3,Kd4:Bb6"; - reads it from standard input
    #[arg(long)]
    pub fen: Option<String>,
    /// Make these moves first, such as "c3-d4 f6-e5"
    #[arg(long, value_name = "MOVES")]
    pub play: Option<String>,
}

impl Start {
    /// Gives the game to start from. Under `--fen -`, standard input must hold one FEN.
    pub fn game(&self, variant: &Variant) -> Result<Game> {
        if !self.reads_input() {
            return self.game_from(variant, self.fen.as_deref());
        }
        static ONLY_FEN: OnceLock<Result<String>> = OnceLock::new();
        self.game_from(variant, Some(&ONLY_FEN.get_or_init(read_only_fen).clone()?))
    }

    pub fn reads_input(&self) -> bool {
        self.fen.as_deref() == Some("-")
    }

    /// Runs `answer` on the one game, or under `--fen -` on each line of standard input. A faulty
    /// line is reported and the rest are still answered.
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
        let mut lines = Lines::stdin(input::encoding());
        let mut number = 0;
        while let Some(line) = lines.next_line(MAX_FEN_BYTES).map_err(unreadable_input)? {
            number += 1;
            let Some(fen) = fen_on(&line) else {
                continue;
            };
            match self
                .game_from(variant, Some(fen))
                .map_err(Failure::from)
                .and_then(|game| answer(console, &game))
            {
                Err(Failure::Input(error)) => {
                    let error = error.first().clone().within(format!("line {number}"));
                    console.fail_later();
                    console.report(&error);
                    // One object for each FEN keeps a program's questions and answers in step.
                    if is_json {
                        console.json(&reply::Failure::from(&error))?;
                    }
                }
                other => other?,
            }
            console.flush()?;
        }
        Ok(())
    }

    fn game_from(&self, variant: &Variant, fen: Option<&str>) -> Result<Game> {
        let mut game =
            Game::new(fen.map_or_else(|| Ok(variant.start()), |fen| variant.position(fen))?);
        play_line(&mut game, self.play.as_deref().unwrap_or_default())?;
        Ok(game)
    }
}

fn read_only_fen() -> Result<String> {
    let mut lines = Lines::stdin(input::encoding());
    let mut fens = Vec::new();
    while fens.len() < 2
        && let Some(line) = lines.next_line(MAX_FEN_BYTES).map_err(unreadable_input)?
    {
        fens.extend(fen_on(&line).map(str::to_owned));
    }
    fens.pop().filter(|_| fens.is_empty()).ok_or_else(|| {
        let error = Diagnostic::error(
            Code::BadFen,
            "this command takes exactly one FEN from standard input",
        );
        error
            .help("`moves`, `perft` and `best` take any number")
            .into()
    })
}

fn unreadable_input(cause: io::Error) -> Diagnostic {
    unreadable(Path::new("standard input"), &cause)
}
