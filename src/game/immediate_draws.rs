//! Finds the draws that a position alone decides.

use super::Variant;
use crate::{
    movegen::{State, Storage},
    rules::{Armies, Side, Unchanged},
    table::Bitboard,
};

/// Immediate draws are the draw rules that end in `after 0`. They need no history, so tables and
/// proofs can follow them as they follow wins.
#[derive(Clone)]
pub(crate) struct ImmediateDraws<const N: usize> {
    endings: Vec<Armies>,
    unchanged: Vec<Unchanged>,
    long_diagonal: Bitboard<N>,
}

impl<const N: usize> ImmediateDraws<N> {
    pub fn new(variant: &Variant) -> Self {
        let rules = variant.rules_of_play();
        let endings = rules.endings.iter().filter(|it| it.moves == 0);
        let unchanged = rules.unchanged.iter().filter(|it| it.moves == 0);
        Self {
            endings: endings.map(|it| it.armies.clone()).collect(),
            unchanged: unchanged.cloned().collect(),
            long_diagonal: long_diagonal(variant),
        }
    }

    /// Says whether one of them draws `state`. The caller looks for a win, which outranks it.
    #[inline(always)]
    pub fn apply_to<S: Storage>(&self, state: &State<N, S>) -> bool {
        !(self.endings.is_empty() && self.unchanged.is_empty()) && self.one_applies_to(state)
    }

    #[inline(never)]
    fn one_applies_to<S: Storage>(&self, state: &State<N, S>) -> bool {
        let is_on_board = |armies| {
            let has_first = |side| state.has_armies(armies, side, self.long_diagonal, false);
            Side::BOTH.into_iter().any(has_first)
        };
        self.endings.iter().any(is_on_board)
            || self.unchanged.iter().any(|line| is_among(line, state))
    }
}

pub(super) fn long_diagonal<const N: usize>(variant: &Variant) -> Bitboard<N> {
    let board = variant.rules_of_play().board;
    variant
        .layout()
        .set(|square| board.is_on_long_diagonal(square))
}

/// Says whether `state` has the material that `line` counts the moves of.
pub(super) fn is_among<const N: usize, S: Storage>(line: &Unchanged, state: &State<N, S>) -> bool {
    let has_kings = state.own.meets(state.kings) && state.foe.meets(state.kings);
    line.pieces.contains(&(state.piece_count() as u16)) && (has_kings || !line.needs_kings)
}
