//! What a player has done to lose a game that the rules have not ended.

use std::fmt;

use crate::diagnostics::{Code, Diagnostic};

/// The grounds for a forfeit. It displays as a clause that follows "it".
#[derive(Clone)]
pub(crate) struct Foul {
    /// What the player did, such as `crashed`.
    pub deed: String,
    pub illegal_move: Option<IllegalMove>,
    /// The last lines in which it may have said what was wrong.
    pub said: Vec<String>,
    /// A player that resigns has lost the game in good order.
    pub is_resignation: bool,
}

/// A move that another program has sent, and that the rules do not allow.
#[derive(Clone, Debug)]
pub(crate) struct IllegalMove {
    /// In the variant's notation, or as it was sent if it names no squares of the board.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `match` reports it")
    )]
    pub text: String,
    /// The reason that `why` gives.
    pub why: String,
}

impl Foul {
    /// The error that stops a match, with the player's own words. `summary` comes before "it".
    pub fn to_error(&self, summary: &str) -> Diagnostic {
        let error = Diagnostic::error(Code::EngineFailed, format!("{summary}: it {self}"));
        let add_line = |error: Diagnostic, line| error.more_help(format!("it said: {line}"));
        self.said.iter().fold(error, add_line)
    }
}

#[cfg(feature = "cli")]
impl Foul {
    pub fn new(deed: impl Into<String>) -> Self {
        Self {
            deed: deed.into(),
            illegal_move: None,
            said: Vec::new(),
            is_resignation: false,
        }
    }

    pub fn saying(self, said: Vec<String>) -> Self {
        Self { said, ..self }
    }

    pub fn resignation() -> Self {
        Self {
            is_resignation: true,
            ..Self::new("resigned")
        }
    }
}

#[cfg(feature = "cli")]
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
