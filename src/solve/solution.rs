//! Defines the `Solution`, which is all that the solver has proved of a position.

use std::collections::HashMap;

use super::findings::{Findings, Proved};
use crate::{Game, Move, Outcome, Route, diagnostics::Result, endgame::Value};

/// A limit is what ended the work before all was proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time was up, or the work was cancelled.
    Time,
    /// The memory was full.
    Memory,
    /// The search held as many positions as its options allow.
    Positions,
    /// Some position has too many captures to list.
    Jumps,
}

impl Limit {
    /// Gives its name in lower case.
    pub fn word(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Positions => "positions",
            Self::Jumps => "jumps",
        }
    }
}

/// A solution is all that is proved of the position that a game has reached, for the side to move.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) game: Game,
    /// Holds the legal moves, in the generator's order. There are none if the game is over.
    pub(super) moves: Vec<Move>,
    /// Holds what is proved under all the rules of the file.
    pub(super) findings: Findings,
    /// Holds what is proved without the draw rules that count moves or repeats.
    pub(super) without_counts: Findings,
    pub(super) limit: Option<Limit>,
    /// Counts the positions that the last search held, besides the tables.
    pub positions: u64,
    /// Counts the pieces in the largest table that was solved or was on disk.
    pub table_pieces: u16,
}

/// A proved move is a legal move, with what is proved of it for the side that makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProvedMove {
    /// Holds the move, with its text.
    pub route: Route,
    /// Says what is proved under all the rules.
    pub proved: Proved,
    /// Says what is proved without the draw rules that count moves or repeats.
    pub without_counts: Proved,
}

impl Solution {
    /// Makes a solution with nothing proved but a draw that has ended the game.
    pub(super) fn new(game: &Game) -> Result<Self> {
        let moves = match game.outcome() {
            Some(_) => Vec::new(),
            None => game.position().moves()?,
        };
        let mut solution = Self {
            game: game.clone(),
            findings: Findings::none(moves.len()),
            without_counts: Findings::none(moves.len()),
            moves,
            limit: None,
            positions: 0,
            table_pieces: 0,
        };
        if solution.draw_on_board().is_some() {
            solution.findings.proved = Proved::Draw;
        }
        Ok(solution)
    }

    /// Gives the draw that has ended the game, if one has.
    pub(super) fn draw_on_board(&self) -> Option<Outcome> {
        self.game.outcome().filter(|end| end.winner().is_none())
    }

    /// Gives the game whose position it solves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Says what is proved, which may be only a bound.
    pub fn proved(&self) -> Proved {
        self.findings.proved
    }

    /// Says what is proved with the counts left out.
    pub fn proved_without_counts(&self) -> Proved {
        self.without_counts.proved
    }

    /// Says whether a win, with the counts or without, is proved to stand under them. It gives `None` if there is
    /// no such win.
    pub fn beats_draw_rules(&self) -> Option<bool> {
        let stands = self.proved().is_decisive();
        (stands || self.proved_without_counts().is_decisive()).then_some(stands)
    }

    /// Gives the value, if one is proved. Its plies are the most that the win takes. A win that rests on tablebase
    /// files has no known length, and so no value here.
    pub fn value(&self) -> Option<Value> {
        self.findings.value()
    }

    /// Gives the value that is proved with the counts left out.
    pub fn value_without_counts(&self) -> Option<Value> {
        self.without_counts.value()
    }

    /// Says whether a win is just as long as perfect play makes it.
    pub fn is_shortest(&self) -> bool {
        self.findings.win.as_ref().is_some_and(|it| it.is_shortest)
    }

    /// Gives a win played out, or else one move that cannot lose, or else no move.
    pub fn line(&self) -> Game {
        if let Some(win) = &self.findings.win {
            return win.line.clone();
        }
        let mut line = Game::new(self.game.position().clone());
        let moves = self.moves.iter().zip(&self.findings.moves);
        let holding = moves.filter(|(_, proved)| !proved.may_lose());
        if let Some((&mv, _)) = holding.max_by_key(|(_, proved)| proved.may_win()) {
            line.push(mv);
        }
        line
    }

    /// Gives each legal move with what is proved of it, in the order in which moves are listed.
    pub fn moves(&self) -> Result<Vec<ProvedMove>> {
        let indices: HashMap<Move, usize> = self.moves.iter().copied().zip(0..).collect();
        let with_proof = |legal: Route| {
            let index = *indices.get(legal.as_move())?;
            Some(ProvedMove {
                route: legal,
                proved: self.findings.moves[index],
                without_counts: self.without_counts.moves[index],
            })
        };
        let legal = self.game.position().routes()?;
        Ok(legal.into_iter().filter_map(with_proof).collect())
    }

    /// Gives the limit that left a value unknown.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.limit.filter(|_| !self.findings.has_every_value())
    }

    /// Gives what a search under the counts has left to settle: the wins that are proved only
    /// without them. All else is marked as a draw, which raises no question.
    pub(super) fn unsettled(&self, with_moves: bool) -> Option<Findings> {
        let doubt = |with: Proved, without: Proved| match without.is_decisive() && !with.is_value()
        {
            true => with,
            false => Proved::Draw,
        };
        let (with, without) = (&self.findings, &self.without_counts);
        let wins = with.win.as_ref().zip(without.win.as_ref());
        let may_be_shorter = wins.is_some_and(|(with, without)| {
            without.length().is_some()
                && !with.is_shortest
                && (without.is_shortest || without.plies < with.plies)
        });
        let moves = with.moves.iter().zip(&without.moves);
        let unsettled = Findings {
            proved: match may_be_shorter {
                true => with.proved,
                false => doubt(with.proved, without.proved),
            },
            moves: moves
                .map(|(&with, &without)| doubt(with, without))
                .collect(),
            win: None,
        };
        let has_open_move = with_moves && unsettled.moves.iter().any(|it| !it.is_value());
        (unsettled.proved != Proved::Draw || has_open_move).then_some(unsettled)
    }
}
