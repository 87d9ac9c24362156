//! Why a move is not legal, and which line of the rules says so.
//!
//! The generator is the only judge. Settings are relaxed one at a time until it allows the move, and the last
//! one relaxed is the reason. Only a move that no rules allow is explained from the board alone.

mod board;
mod priority;
mod relax;

use crate::{
    Game, Position,
    game::{AnyPly, Misfit, Reason},
    notation::{MoveText, move_words},
    rules::Key,
    text::{Code, Diagnostic, Result, quote},
};

pub(crate) struct Refusal {
    pub setting: Option<Key>,
    /// In a player's words.
    pub reason: String,
}

impl Refusal {
    fn by(setting: Key, reason: impl Into<String>) -> Self {
        Self { setting: Some(setting), reason: reason.into() }
    }

    fn plain(reason: impl Into<String>) -> Self {
        Self { setting: None, reason: reason.into() }
    }

    /// `text` is the move as it was typed in `position`.
    pub fn diagnostic(&self, position: &Position, text: &str) -> Diagnostic {
        let message = format!("{} is not legal: {}", quote(text), self.reason);
        let fault = Diagnostic::error(Code::IllegalMove, message).help(position.legal_moves_advice());
        let Some(key) = self.setting else { return fault };
        let resolved = position.variant().resolved();
        match resolved.origins.of(key) {
            Some(place) => fault.at(place, "this rule decides it"),
            None => {
                let label =
                    format!("this variant keeps the default, `{} {}`", key.name(), key.value_in(&resolved.rules));
                fault.at(resolved.origins.of(Key::Variant), label)
            }
        }
    }
}

/// Text that is no move at all, or fits two, is an error.
pub(crate) fn judge(position: &Position, text: &str) -> Result<Result<AnyPly, Refusal>> {
    let squares = match MoveText::read(position.variant().numbering(), text) {
        Ok(squares) => squares,
        Err(fault) if MoveText::is_well_formed(text) => return Ok(Err(Refusal::by(Key::Board, fault))),
        Err(_) => position.read_move_text(text)?,
    };
    match position.fit(&squares)? {
        Ok(ply) => Ok(Ok(ply)),
        Err(Misfit::Illegal) => refusal(position, &squares).map(Err),
        Err(misfit) => Err(position.misfit(text, &misfit)?.into()),
    }
}

/// The legal move that `text` means. The error gives the reason that there is none.
pub(crate) fn read_explained(position: &Position, text: &str) -> Result<AnyPly> {
    judge(position, text)?.map_err(|refusal| refusal.diagnostic(position, text).into())
}

/// Makes the moves of `line`, up to the first that is not legal.
pub(crate) fn play_line(game: &mut Game, line: &str) -> Result<()> {
    for (number, word) in (1..).zip(move_words(line)) {
        let ply = read_explained(game.position(), word);
        game.push(ply.map_err(|error| error.first().clone().within(format!("move {number} of the line")))?);
    }
    Ok(())
}

fn refusal(position: &Position, text: &MoveText) -> Result<Refusal> {
    let has_won_by_king = position.win().filter(|outcome| outcome.kind() == Reason::FirstKing);
    if let Some(winner) = has_won_by_king.and_then(|outcome| outcome.winner()) {
        return Ok(Refusal::by(Key::Goal, format!("the game is over: {winner} has the first king")));
    }
    let (from, kind) = match board::mover(position, text) {
        Ok(mover) => mover,
        Err(refusal) => return Ok(refusal),
    };
    Ok(relax::find_setting(position, text, from, kind)?.unwrap_or_else(|| board::obstacle(position, text, from, kind)))
}
