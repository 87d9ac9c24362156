//! Describes what a player has done to lose a game that the rules have not ended.

use std::fmt;

use crate::{
    Error,
    diagnostics::{Code, Diagnostic},
};

/// A foul is the grounds for a forfeit. It displays as a clause that follows "it".
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Foul {
    /// Says what the player did, such as `crashed`.
    pub deed: String,
    /// Holds the move, if the foul was an illegal one.
    pub illegal_move: Option<IllegalMove>,
    /// Holds the last lines in which the player may have said what was wrong.
    pub said: Vec<String>,
    /// Says whether the player resigned, and so lost the game in good order.
    pub is_resignation: bool,
}

/// An illegal move is one that another program has sent, and that the rules do not allow.
#[derive(Clone, Debug)]
pub struct IllegalMove {
    /// Holds the move in the variant's notation, or as it was sent if it names no squares of the
    /// board.
    pub text: String,
    /// Holds the reason that `why` gives.
    pub why: String,
}

impl Foul {
    /// Makes the error that stops a match, with the player's own words. `summary` comes before
    /// "it".
    pub(crate) fn to_error(&self, summary: &str) -> Diagnostic {
        let error = Diagnostic::error(Code::EngineFailed, format!("{summary}: it {self}"));
        let add_line = |error: Diagnostic, line| error.more_help(format!("it said: {line}"));
        self.said.iter().fold(error, add_line)
    }

    /// Makes a foul from what the player did, such as `crashed`.
    pub fn new(deed: impl Into<String>) -> Self {
        Self {
            deed: deed.into(),
            illegal_move: None,
            said: Vec::new(),
            is_resignation: false,
        }
    }

    /// Adds the lines in which the player may have said what was wrong.
    #[must_use]
    pub fn saying(self, said: Vec<String>) -> Self {
        Self { said, ..self }
    }

    /// Makes the foul of a player that gives up.
    pub fn resignation() -> Self {
        Self {
            is_resignation: true,
            ..Self::new("resigned")
        }
    }
}

impl From<IllegalMove> for Foul {
    fn from(illegal: IllegalMove) -> Self {
        let deed = format!(
            "played the illegal move {}",
            crate::diagnostics::quote(&illegal.text)
        );
        Self {
            illegal_move: Some(illegal),
            ..Self::new(deed)
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.deed)?;
        match &self.illegal_move {
            Some(illegal) => write!(out, ": {}", illegal.why),
            None => Ok(()),
        }
    }
}

/// A player error says why a player cannot do what it is asked.
#[derive(Debug)]
pub enum PlayerError {
    /// The player loses the game.
    Forfeit(Foul),
    /// The match cannot go on.
    Fatal(Error),
}

impl From<Foul> for PlayerError {
    fn from(foul: Foul) -> Self {
        Self::Forfeit(foul)
    }
}

impl From<Error> for PlayerError {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}
