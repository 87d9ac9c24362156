//! The JSON forms that several commands share. Their keys are a promise to programs.

use serde_json::{Value, json};

use crate::{
    Diagnostic, Game, Move, Outcome, Side, Square,
    arena::{Estimate, Summary},
    explain::{Difference, Finding},
    text::Result,
};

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
        "fen": legal.position_after().fen(),
    })
}

pub(super) fn moves(moves: &[Move]) -> Value {
    moves.iter().map(one_move).collect()
}

/// The text of each move.
pub(super) fn line(moves: &[Move]) -> Value {
    moves.iter().map(Move::to_string).collect()
}

pub(super) fn difference(difference: &Difference) -> Result<Value> {
    let settings = difference
        .settings()
        .iter()
        .map(|it| json!({ "setting": it.name(), "a": it.values()[0], "b": it.values()[1] }));
    let (finding, witness) = match &difference.finding {
        Finding::Witness(witness) => {
            let witness = json!({
                "fen": witness.game().position().fen(),
                "start": witness.game().start().fen(),
                "line": line(&witness.game().moves()?),
                "only_a": moves(witness.moves_only_in()[0]),
                "only_b": moves(witness.moves_only_in()[1]),
            });
            ("witness", witness)
        }
        Finding::SameMoveRules => ("same-move-rules", Value::Null),
        Finding::DifferentBoards => ("different-boards", Value::Null),
        Finding::NoneFound(_) => ("none-found", Value::Null),
    };
    Ok(
        json!({ "settings": settings.collect::<Value>(), "witness": witness, "finding": finding, "message": difference.to_string() }),
    )
}

pub(super) fn summary(name: &str, summary: &Summary) -> Value {
    let estimate =
        |estimate: Option<Estimate>| estimate.map(|it| json!({ "value": it.value, "low": it.low, "high": it.high }));
    let width = Summary::bin_width(summary.longest());
    json!({
        "variant": name,
        "games": summary.games(),
        "white": summary.wins[Side::White as usize],
        "black": summary.wins[Side::Black as usize],
        "draws": summary.draws,
        "unfinished": summary.unfinished,
        "mean_plies": summary.mean_plies(),
        "branching": summary.branching(),
        "first_player_score": estimate(summary.first_player_score()),
        "draw_rate": estimate(summary.draw_rate()),
        "endings": summary.endings,
        "histogram": { "plies_per_bin": width, "games": summary.histogram(width, summary.longest()) },
    })
}

fn squares(squares: impl Iterator<Item = Square>) -> Value {
    squares.map(|square| square.to_string()).collect()
}
