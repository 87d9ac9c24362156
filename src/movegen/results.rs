//! Decides who has won a position, as far as that needs no history.

use super::{Generator, State, Storage};
use crate::{
    rules::{Armies, Army, Diagonal, Goal, Side},
    table::Bitboard,
};

/// A material win is a win by one of the rule file's `win` lines.
#[derive(Clone, Copy)]
pub(crate) struct MaterialWin {
    pub winner: Side,
    pub line: usize,
}

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Gives the side that has won, or `None` while the game goes on.
    pub fn winner(&self, state: &State<N, S>) -> Option<Side> {
        let by_material = self.material_win(state).map(|win| win.winner);
        by_material.or_else(|| (!self.has_move(state)).then(|| self.winner_without_moves(state)))
    }

    /// Says who has won a position that has no legal move.
    #[inline(always)]
    pub fn winner_without_moves(&self, state: &State<N, S>) -> Side {
        let has_only_king = self.is_won_by_king(state) && !state.foe.meets(state.kings);
        if has_only_king || self.goal == Goal::Giveaway {
            state.side
        } else {
            state.side.opponent()
        }
    }

    /// Finds a win by a `win` line. It outranks having no move, and a first king outranks it. Moves
    /// are listed all the same.
    #[inline(always)]
    pub fn material_win(&self, state: &State<N, S>) -> Option<MaterialWin> {
        if self.wins.is_empty() || self.is_won_by_king(state) {
            return None;
        }
        // If both sides match, the one that has just moved wins.
        [state.side.opponent(), state.side]
            .into_iter()
            .find_map(|winner| {
                let holds = |armies| state.has_armies(armies, winner, self.long_diagonal, false);
                let line = self.wins.iter().position(holds)?;
                Some(MaterialWin { winner, line })
            })
    }
}

impl<const N: usize, S: Storage> State<N, S> {
    /// Says whether `first` has the first army and its opponent the second. If they `had` them a
    /// ply ago, a king that was once on the long diagonal need not be there now.
    #[inline]
    pub fn has_armies(
        &self,
        Armies([one, other]): &Armies,
        first: Side,
        long_diagonal: Bitboard<N>,
        had: bool,
    ) -> bool {
        let has = |army: &Army, side| {
            let is_on_diagonal = (self.pieces(side) & self.kings).meets(long_diagonal);
            army.matches(self.material(side))
                && match army.diagonal {
                    Diagonal::Ignored => true,
                    Diagonal::Held => is_on_diagonal,
                    Diagonal::Reached => is_on_diagonal || had,
                    Diagonal::Alone => {
                        is_on_diagonal && ((self.own | self.foe) & long_diagonal).len() == 1
                    }
                }
        };
        has(one, first) && has(other, first.opponent())
    }
}
