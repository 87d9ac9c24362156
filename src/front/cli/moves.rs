//! The `moves` command shows a position and its legal moves.

use std::path::PathBuf;

use clap::Args;

use super::{
    columns::paragraph,
    console::{Console, Status},
    json,
    start::Start,
};
use crate::{Game, Route, Side, diagnostics::count, front::input};

#[derive(Args)]
#[command(after_help = "With `--fen -`, each line of standard input is a FEN.")]
pub(super) struct Moves {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    #[command(flatten)]
    start: Start,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

impl Moves {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        self.start
            .for_each_game(&variant, console, self.json, |console, game| {
                if self.json {
                    console.json(&json::Moves::new(game)?)
                } else {
                    describe(console, game)
                }
            })
    }
}

fn describe(console: &mut Console, game: &Game) -> Status {
    let position = game.position();
    let moves = position.routes()?;
    console.board(position, game.last_move()?.as_ref(), Side::White)?;
    writeln!(console, "\n{}", position.written_fen())?;
    if let Some(outcome) = game.outcome() {
        writeln!(
            console,
            "{}",
            outcome.describe(game.variant().rules_of_play())
        )?;
    }
    if !moves.is_empty() {
        writeln!(
            console,
            "{} has {}:",
            position.side_to_move(),
            count(moves.len(), "move")
        )?;
        write_moves(console, &moves)?;
    }
    Ok(())
}

/// Writes quiet moves as a paragraph, and each capture on a line that says what it takes.
pub(super) fn write_moves(console: &mut Console, moves: &[Route]) -> Status {
    let (captures, quiet): (Vec<&Route>, Vec<&Route>) =
        moves.iter().partition(|legal| legal.as_move().is_capture());
    let width = captures
        .iter()
        .map(|capture| capture.to_string().len())
        .max()
        .unwrap_or(0);
    for capture in captures {
        writeln!(console, "  {capture:width$}  {}", capture.effect())?;
    }
    if !quiet.is_empty() {
        let names: Vec<String> = quiet.iter().map(ToString::to_string).collect();
        writeln!(console, "  {}", paragraph(&names.join(" "), 2))?;
    }
    Ok(())
}
