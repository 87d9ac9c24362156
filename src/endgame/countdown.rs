//! Measures a win against *the counts*, which are the draw rules that count moves.
//!
//! A table has no history, so it cannot hold the counts themselves. It holds a *distance*: the plies to
//! the end of the game, or to the first move that restarts every count that is running. A win stands if no
//! distance on its way is longer than the shortest of the counts there. That never takes a draw for a win.
//! It can miss a win where one distance cannot follow all the counts, and `is_exact` is then false.

use std::hint::select_unpredictable;

use super::{Materials, cell::Cell, pieces};
use crate::rules::{Kind, RulesOfPlay};

/// A countdown sums up the counts that run in one set of material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Countdown {
    /// Holds the plies that the shortest count allows, of those that run in every position.
    pub limit: u16,
    /// Holds the plies that are allowed while a king stands on the long diagonal, if they are fewer than `limit`.
    pub diagonal_limit: Option<u16>,
    /// Has a bit for each `ending` line that may hold, for White and for Black. Where there are more lines
    /// than bits, they share them.
    endings: u64,
    /// Says whether a count runs that only a capture or a crowning restarts.
    counts_men: bool,
    /// Says whether a count runs that the crowning of a piece other than a man does not restart.
    outlasts_crowning: bool,
    /// Says whether a position can come again until a piece has left the board.
    has_cycles: bool,
    pieces: u16,
    /// Says whether it finds every win, as far as its own counts go.
    is_exact: bool,
}

impl Countdown {
    /// Under this one nothing is counted and no move restarts anything, so distances are to the game's end.
    pub const NONE: Self = Self {
        limit: Cell::LATE - 1,
        diagonal_limit: None,
        endings: 1,
        counts_men: true,
        outlasts_crowning: false,
        has_cycles: false,
        pieces: 0,
        is_exact: true,
    };

    /// Finds the counts of `materials`. `men_only_advance` says whether no move of a man can be undone.
    pub fn new(rules: &RulesOfPlay, materials: Materials, men_only_advance: bool) -> Self {
        // Sets that turn into each other are solved together, and so share all their counts.
        let has_cycles = rules.has_cycle_of_kinds();
        let mut endings = 0;
        let (mut by_ending, mut by_diagonal) = (None, None);
        for (line, ending) in rules
            .endings
            .iter()
            .enumerate()
            .filter(|(_, it)| it.moves > 0)
        {
            let [one, other] = &ending.armies.0;
            for first in 0..2 {
                let holds = one.matches(materials[first]) && other.matches(materials[1 - first]);
                if holds || has_cycles {
                    endings |= 1_u64.rotate_left((2 * line + first) as u32);
                    let by_such = if ending.armies.needs_long_diagonal() {
                        &mut by_diagonal
                    } else {
                        &mut by_ending
                    };
                    *by_such = least(*by_such, Some(ending.moves));
                }
            }
        }
        let [white_has_king, black_has_king] = materials.map(|it| it.pieces() > it.men);
        let mut by_progress = rules.no_progress;
        for line in rules.unchanged.iter().filter(|it| it.moves > 0) {
            let has_kings = !line.needs_kings || (white_has_king && black_has_king) || has_cycles;
            if line.pieces.contains(&pieces(materials)) && has_kings {
                by_progress = least(by_progress, Some(line.moves));
            }
        }
        let by_kings = rules
            .kings_only
            .filter(|_| white_has_king || black_has_king || has_cycles);
        let moves = least(by_ending, least(by_progress, by_kings));
        let outlasts_crowning = rules.kings_only.is_some()
            && rules
                .each_piece()
                .any(|(side, kind)| kind != Kind::Man && rules.crowning(side, kind).is_some());
        let has_men = materials.iter().any(|it| it.men > 0);
        // The shortest count must be the last that is restarted.
        let is_exact = match (by_ending, by_progress) {
            (Some(_), _) => by_ending == moves && rules.endings.len() <= 32,
            (None, Some(_)) => by_progress == moves || !has_men,
            (None, None) => by_kings.is_none() || men_only_advance || !has_men,
        };
        let plies = |moves: u16| moves.saturating_mul(2).min(Self::NONE.limit);
        let limit = moves.map_or(Self::NONE.limit, plies);
        Self {
            limit,
            diagonal_limit: by_diagonal.map(plies).filter(|&it| it < limit),
            endings,
            counts_men: endings != 0 || by_progress.is_some(),
            outlasts_crowning,
            has_cycles,
            pieces: pieces(materials),
            is_exact: is_exact && by_diagonal.is_none() && !has_cycles && !outlasts_crowning,
        }
    }

    /// Gives the countdown of the same material with the colours exchanged.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        const WHITE: u64 = u64::MAX / 3;
        Self {
            endings: (self.endings & WHITE) << 1 | (self.endings >> 1) & WHITE,
            ..self
        }
    }

    /// Says whether the counts start again when a man steps where it can never come back from.
    #[inline(always)]
    pub fn is_restarted_by_advance(&self) -> bool {
        !self.counts_men
    }

    /// Says whether the counts start again at a move to other material, which has the countdown `next`.
    #[inline(always)]
    pub fn is_restarted_by_change(&self, next: &Self, is_quiet_move_of_king: bool) -> bool {
        self.endings & next.endings == 0
            && !(self.outlasts_crowning && is_quiet_move_of_king)
            && !(self.has_cycles && self.pieces == next.pieces)
    }

    /// Says whether a move from other material can come here with a count still running.
    #[inline(always)]
    pub fn can_be_inherited(&self) -> bool {
        self.endings != 0 || self.has_cycles || self.outlasts_crowning
    }

    /// Says whether every win is found at a move to material that has the countdown `next`. Its own
    /// `ending` lines must all go on there, or all end.
    pub fn is_exact_before(&self, next: &Self) -> bool {
        self.is_exact && [0, self.endings].contains(&(self.endings & next.endings))
    }

    /// Gives the value of a move that leads to `next`.
    #[inline(always)]
    pub fn before(&self, next: Cell, restarts: bool) -> Cell {
        let plies = next.plies();
        next.turned(match restarts {
            true => select_unpredictable(plies < Cell::LATE, 1, Cell::LATE),
            false => plies
                .saturating_add(1)
                .max(Cell::LATE * u16::from(plies >= self.limit)),
        })
    }
}

fn least(one: Option<u16>, other: Option<u16>) -> Option<u16> {
    one.into_iter().chain(other).min()
}
