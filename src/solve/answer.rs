//! What is proved of a position.

use std::collections::HashMap;

use crate::{Game, Move, Position, endgame::Value, game::AnyPly, text::Result};

/// What is proved of a position or a move, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proved {
    Nothing,
    /// It is a draw or a loss.
    NoWin,
    /// It is a draw or a win.
    NoLoss,
    Win,
    Draw,
    Loss,
}

impl Proved {
    pub fn is_value(self) -> bool {
        matches!(self, Self::Win | Self::Draw | Self::Loss)
    }

    /// All that this and `other` prove together.
    pub(super) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::NoWin, Self::NoLoss) | (Self::NoLoss, Self::NoWin) => Self::Draw,
            _ if self.is_value() || other == Self::Nothing => self,
            _ => other,
        }
    }

    pub fn may_win(self) -> bool {
        matches!(self, Self::Nothing | Self::NoLoss | Self::Win)
    }

    pub fn may_lose(self) -> bool {
        matches!(self, Self::Nothing | Self::NoWin | Self::Loss)
    }

    /// The least and the most that it can be worth, each as `loss`, `draw` or `win`.
    #[cfg(feature = "cli")]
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

    #[cfg(feature = "cli")]
    pub fn word(self) -> &'static str {
        if self.is_value() {
            self.bounds()[0]
        } else {
            "unknown"
        }
    }
}

/// The limit that ended the work before all was proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    /// Or it was cancelled.
    Time,
    Memory,
    Positions,
}

#[cfg(feature = "cli")]
impl Limit {
    pub fn word(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Positions => "positions",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub proved: Proved,
    /// Each legal move, in the generator's order.
    pub(super) moves: Vec<(AnyPly, Proved)>,
    /// A win played out, or one move that cannot lose. Otherwise it has no moves.
    pub line: Game,
    /// The most that a win takes.
    pub(super) plies: u16,
    /// Whether that is just as long as perfect play makes it.
    pub is_shortest: bool,
    /// Whether the win is proved to stand under the draw rules too.
    pub beats_draw_rules: bool,
    pub(super) limit: Option<Limit>,
    /// Those that the last search held, besides the tables.
    pub positions: u64,
    /// The most of any table that was solved.
    pub table_pieces: u16,
}

impl Answer {
    /// With nothing proved.
    pub(super) fn new(position: &Position) -> Result<Self> {
        let moves = match position.win() {
            Some(_) => Vec::new(),
            None => position.plies()?,
        };
        Ok(Self {
            proved: Proved::Nothing,
            moves: moves.into_iter().map(|it| (it, Proved::Nothing)).collect(),
            line: Game::new(position.clone()),
            plies: 0,
            is_shortest: false,
            beats_draw_rules: false,
            limit: None,
            positions: 0,
            table_pieces: 0,
        })
    }

    /// Makes a move that cannot lose the line, unless it has a win.
    pub(super) fn add_holding_move(&mut self) {
        let holding = self.moves.iter().rfind(|(_, proved)| !proved.may_lose());
        if let Some(&(ply, _)) = holding.filter(|_| self.line.plies().is_empty()) {
            self.line.push(ply);
        }
    }

    /// Each legal move, in the order in which moves are listed. There is none if the game is over.
    pub fn moves(&self) -> Result<Vec<(Move, Proved)>> {
        let proved: HashMap<AnyPly, Proved> = self.moves.iter().copied().collect();
        let with_proof = |legal: Move| proved.get(legal.ply()).map(|&proved| (legal, proved));
        let legal = self.line.start().moves()?;
        Ok(legal.into_iter().filter_map(with_proof).collect())
    }

    /// The limit that left a value unknown.
    pub fn stopped_by(&self) -> Option<Limit> {
        let is_open = |proved: Proved| !proved.is_value();
        let has_open = is_open(self.proved) || self.moves.iter().any(|&(_, it)| is_open(it));
        self.limit.filter(|_| has_open)
    }

    pub fn value(&self) -> Option<Value> {
        match self.proved {
            Proved::Win => Some(Value::Win(self.plies)),
            Proved::Draw => Some(Value::Draw),
            Proved::Loss => Some(Value::Loss(self.plies)),
            Proved::Nothing | Proved::NoWin | Proved::NoLoss => None,
        }
    }
}
