//! Records what searches have proved of a position and its moves.

use super::files::UNKNOWN_LENGTH;
use crate::{Game, endgame::Value};

/// `Proved` says what is proved of a position or a move, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proved {
    /// It may be a win, a draw or a loss.
    Nothing,
    /// It is a draw or a loss.
    NoWin,
    /// It is a draw or a win.
    NoLoss,
    /// It is a win.
    Win,
    /// It is a draw.
    Draw,
    /// It is a loss.
    Loss,
}

impl Proved {
    /// Says whether it is a win, a draw or a loss, and not only a bound.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Win | Self::Draw | Self::Loss)
    }

    pub(crate) fn is_decisive(self) -> bool {
        matches!(self, Self::Win | Self::Loss)
    }

    /// Gives what is left of it if a draw rule may end a win first.
    pub(super) fn or_draw(self) -> Self {
        match self {
            Self::Win => Self::NoLoss,
            Self::Loss => Self::NoWin,
            other => other,
        }
    }

    /// Gives all that this and `other` prove together.
    pub(super) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::NoWin, Self::NoLoss) | (Self::NoLoss, Self::NoWin) => Self::Draw,
            _ if self.is_value() || other == Self::Nothing => self,
            _ => other,
        }
    }

    pub(crate) fn may_win(self) -> bool {
        matches!(self, Self::Nothing | Self::NoLoss | Self::Win)
    }

    pub(crate) fn may_lose(self) -> bool {
        matches!(self, Self::Nothing | Self::NoWin | Self::Loss)
    }

    /// Gives the least and the most that its value can be, each as `loss`, `draw` or `win`.
    pub fn bounds(self) -> [&'static str; 2] {
        match self {
            Self::Nothing => ["loss", "win"],
            Self::NoWin => ["loss", "draw"],
            Self::NoLoss => ["draw", "win"],
            Self::Win => ["win"; 2],
            Self::Draw => ["draw"; 2],
            Self::Loss => ["loss"; 2],
        }
    }

    /// Gives `win`, `draw`, `loss` or `unknown`.
    pub fn word(self) -> &'static str {
        if self.is_value() {
            self.bounds()[0]
        } else {
            "unknown"
        }
    }
}

/// The findings are the values of a position and its moves, either all under the counts (the draw
/// rules that count moves or repeats) or all without.
#[derive(Clone, Debug)]
pub(super) struct Findings {
    pub proved: Proved,
    /// Has one entry for each move, in the generator's order.
    pub moves: Vec<Proved>,
    /// Holds the win just when a win or a loss is proved.
    pub win: Option<Win>,
}

/// A `Win` is a win by either side, played out.
#[derive(Clone, Debug)]
pub(super) struct Win {
    /// Holds the most plies that it takes, or more than `UNKNOWN_LENGTH`.
    pub plies: u16,
    /// Says whether that is just as long as perfect play makes it.
    pub is_shortest: bool,
    pub line: Game,
}

impl Win {
    /// Gives the most plies that it takes, unless it rests on the files.
    pub fn length(&self) -> Option<u16> {
        (self.plies < UNKNOWN_LENGTH).then_some(self.plies)
    }
}

impl Findings {
    pub fn none(moves: usize) -> Self {
        Self {
            proved: Proved::Nothing,
            moves: vec![Proved::Nothing; moves],
            win: None,
        }
    }

    /// Keeps `win` unless a better one is known.
    pub fn add_win(&mut self, win: Win) {
        let drawbacks = |win: &Win| (win.plies, !win.is_shortest);
        if self
            .win
            .as_ref()
            .is_none_or(|known| drawbacks(&win) <= drawbacks(known))
        {
            self.win = Some(win);
        }
    }

    pub fn value(&self) -> Option<Value> {
        let plies = self.win.as_ref().and_then(Win::length);
        match self.proved {
            Proved::Win => plies.map(Value::Win),
            Proved::Draw => Some(Value::Draw),
            Proved::Loss => plies.map(Value::Loss),
            Proved::Nothing | Proved::NoWin | Proved::NoLoss => None,
        }
    }

    pub fn has_every_value(&self) -> bool {
        self.proved.is_value() && self.moves.iter().all(|it| it.is_value())
    }
}
