//! Why a move is not legal, and which line of the rules says so.
//!
//! The generator is the only judge. Settings are relaxed one at a time until it allows the move, and the last
//! one relaxed is the reason. Only a move that no rules allow is explained from the board alone.

mod board;
mod line;
mod priority;
mod relax;

use crate::{
    Position,
    game::{AnyPly, Reason},
    notation::{Misfit, MoveText},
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

impl Position {
    /// Text that is no move at all, or fits two, is an error.
    pub(crate) fn judge(&self, text: &str) -> Result<Result<AnyPly, Refusal>> {
        let squares = match MoveText::read(self.variant(), text) {
            Ok(squares) => squares,
            Err(fault) if MoveText::is_well_formed(text) => {
                return Ok(Err(Refusal::by(Key::Board, fault)));
            }
            Err(_) => self.read_move_text(text)?,
        };
        match squares.fit(self)? {
            Ok(ply) => Ok(Ok(ply)),
            Err(Misfit::Illegal) => self.refusal(&squares).map(Err),
            Err(misfit) => Err(self.misfit(text, &misfit)?.into()),
        }
    }

    /// As `read_ply`, with the reason in the error.
    pub(crate) fn read_explained(&self, text: &str) -> Result<AnyPly> {
        self.judge(text)?.map_err(|refusal| refusal.diagnostic(self, text).into())
    }

    fn refusal(&self, text: &MoveText) -> Result<Refusal> {
        let has_won_by_king = self.win().filter(|outcome| outcome.reason == Reason::FirstKing);
        if let Some(winner) = has_won_by_king.and_then(|outcome| outcome.winner()) {
            return Ok(Refusal::by(Key::Goal, format!("the game is over: {winner} has the first king")));
        }
        Ok(match board::mover(self, text) {
            Ok((from, kind)) => {
                relax::find_setting(self, text, from, kind)?.unwrap_or_else(|| board::obstacle(self, text, from, kind))
            }
            Err(refusal) => refusal,
        })
    }
}
