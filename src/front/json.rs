//! The JSON forms that several commands share. Their keys are a promise to programs.

use serde_json::{Value, json};

use crate::{Diagnostic, Game, Move, Outcome, Square, rules::Choice, text::Result};

pub(super) fn diagnostic(diagnostic: &Diagnostic) -> Value {
    json!({
        "severity": diagnostic.severity_name(),
        "code": diagnostic.code(),
        "message": diagnostic.message(),
        "file": diagnostic.file(),
        "line": diagnostic.line(),
        "column": diagnostic.column(),
        "help": diagnostic.advice(),
        "label": diagnostic.label(),
    })
}

pub(super) fn one_move(legal: &Move) -> Value {
    json!({
        "text": legal.to_string(),
        "from": legal.from().to_string(),
        "to": legal.to().to_string(),
        "path": squares(legal.path()),
        "captured": squares(legal.captured()),
        "crowns": legal.crowns(),
    })
}

pub(super) fn moves(moves: &[Move]) -> Value {
    moves.iter().map(one_move).collect()
}

/// The text of each move.
pub(super) fn line(moves: &[Move]) -> Value {
    moves.iter().map(Move::to_string).collect()
}

/// The position now, its result and its legal moves.
pub(super) fn game(game: &Game) -> Result<Value> {
    let legal = game.position().moves()?;
    let outcome = game.outcome()?;
    Ok(json!({
        "fen": game.position().fen(),
        "result": Outcome::verdict(outcome).word(),
        "reason": outcome.map(Outcome::reason),
        "moves": moves(&legal),
    }))
}

fn squares(squares: impl Iterator<Item = Square>) -> Value {
    squares.map(|square| square.to_string()).collect()
}
