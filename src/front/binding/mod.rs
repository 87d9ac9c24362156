//! What the Python package needs beyond the library. Like `service`, it is no promise.

use std::{path::Path, time::Duration};

pub use super::cli::run_with as run_command;
use crate::{
    Game, Move, Outcome, Position, Progress, Reason, Route, Square, Variant,
    diagnostics::{Code, Diagnostic, Result, printable},
    engine::{self, Limits},
    explain::read_explained,
    pdn::{self, Record},
    rules::{Files, RuleFile},
    service::reply,
    solve::Options,
};

/// The variant that a path or a name means, as commands take it.
pub fn find_variant(name: &Path) -> Result<Variant> {
    let files = Files::on_disk();
    Variant::from_file(RuleFile::find(name, &files)?, &files)
}

/// A line for each of its files that is used in place of a bundled variant.
pub fn shadowing_notices(variant: &Variant) -> Vec<String> {
    let files = variant.files().iter();
    files.filter_map(RuleFile::shadowing_notice).collect()
}

/// One file that needs no parent.
pub fn rules_text(variant: &Variant) -> String {
    variant.rules().flat()
}

pub fn bundled_name(variant: &Variant) -> Option<&'static str> {
    variant.bundled_name()
}

/// In the order of their numbers.
pub fn squares(variant: &Variant) -> &[Square] {
    variant.numbering().squares()
}

pub fn square_name(variant: &Variant, square: Square) -> String {
    variant.square_name(square)
}

pub fn read_square(variant: &Variant, text: &str) -> Result<Square> {
    let square = variant.numbering().read(text);
    square.map_err(|error| Diagnostic::error(Code::OutOfRange, printable(&error)).into())
}

/// Gives the FEN in the variant's notation.
pub fn written_fen(position: &Position) -> String {
    position.written_fen()
}

/// A win that leaves the loser with moves.
pub fn material_win(game: &Game) -> Option<Outcome> {
    let has_such_wins = !game.variant().rules_of_play().wins.is_empty();
    let win = has_such_wins.then(|| game.position().win()).flatten();
    win.filter(|win| win.reason() == Reason::Material)
}

/// Reads a move. The error for an illegal one says which rule forbids it.
pub fn read_move(position: &Position, text: &str) -> Result<Move> {
    read_explained(position, text)
}

pub fn check_not_won(game: &Game) -> Result<()> {
    let Some(win) = material_win(game) else {
        return Ok(());
    };
    let message = format!("the game is over. {}", describe(win, game.variant()));
    Err(Diagnostic::error(Code::GameOver, message).into())
}

pub fn describe(outcome: Outcome, variant: &Variant) -> String {
    outcome.describe(variant.rules_of_play())
}

/// As PDN's `Result` tag has it.
pub fn result(game: &Game) -> Result<&'static str> {
    let verdict = Outcome::verdict(game.outcome());
    Ok(pdn::result_text(verdict, game.position().variant(), None))
}

/// Just as its file has it.
pub fn record_text(record: &Record) -> &str {
    &record.source.text
}

pub const MAX_DEPTH: u32 = engine::MAX_DEPTH;

/// As `best` has them.
pub fn limits(depth: Option<u32>, time: Option<Duration>, nodes: Option<u64>) -> Limits {
    Limits::for_best_move(depth, time, nodes)
}

pub struct Solution {
    pub details: reply::SolvedLine,
    /// In the order of `details.moves`.
    pub moves: Vec<Route>,
    pub line: Game,
    pub sentences: String,
}

/// On rayon's current thread pool, within `memory` bytes, until `progress` ends.
pub fn solve(game: &Game, memory: usize, progress: &Progress) -> Result<Solution> {
    let answer = crate::solve::solve(
        game,
        &Options {
            memory,
            ..Options::default()
        },
        progress,
    )?;
    Ok(Solution {
        details: reply::SolvedLine::new(&answer)?,
        moves: answer.moves()?.into_iter().map(|it| it.route).collect(),
        sentences: answer.to_string(),
        line: answer.line(),
    })
}
