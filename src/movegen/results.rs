//! Decides the result of a position, as far as that needs no history.

use std::cmp::Ordering;

use super::{Generator, State, Storage};
use crate::{
    rules::{Armies, Army, Blocked, Diagonal, Goal, Kind, Quota, Side, Verdict},
    table::{Bitboard, ReachTable},
};

/// A decision is the end of a game by one line of the rule file's `win` block.
#[derive(Clone, Copy)]
pub(crate) struct Decision {
    /// Both sides may have reached their goals, which can be a draw.
    pub winner: Option<Side>,
    pub is_by_reach: bool,
    pub line: usize,
}

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Says how the game stands, without the draw rules.
    pub fn verdict(&self, state: &State<N, S>) -> Verdict {
        match self.decision(state) {
            Some(decision) => Verdict::ended(decision.winner),
            None if self.has_move(state) => Verdict::Ongoing,
            None => Verdict::ended(self.winner_without_moves(state)),
        }
    }

    /// Says who has won a position that has no legal move, or gives `None` for a draw.
    #[inline(always)]
    pub fn winner_without_moves(&self, state: &State<N, S>) -> Option<Side> {
        let (mover, other) = (state.side, state.side.opponent());
        let has_only_king =
            self.is_won_by_king(state) && state.of_kind(state.foe, Kind::King).is_empty();
        match self.blocked_rule(state) {
            Blocked::AsGoal if has_only_king || self.goal == Goal::Giveaway => Some(mover),
            Blocked::AsGoal | Blocked::Loses => Some(other),
            Blocked::Wins => Some(mover),
            Blocked::Draws => None,
            Blocked::MostPieces => state.side_with_most_pieces(),
        }
    }

    /// Gives the rule for a position that has no legal move. A first king, or the lack of any piece,
    /// is left to the goal.
    #[inline(always)]
    pub fn blocked_rule(&self, state: &State<N, S>) -> Blocked {
        let has_pieces = !state.own.is_empty() || state.in_hand(state.side) > 0;
        if has_pieces && !self.is_won_by_king(state) {
            self.blocked
        } else {
            Blocked::AsGoal
        }
    }

    /// Finds the line of `win` that has ended the game. It outranks having no move, and a first king
    /// outranks it. Moves are listed all the same.
    #[inline(always)]
    pub fn decision(&self, state: &State<N, S>) -> Option<Decision> {
        if !self.has_win_lines || self.is_won_by_king(state) {
            return None;
        }
        self.material_win(state).or_else(|| self.reached(state))
    }

    #[inline(always)]
    fn material_win(&self, state: &State<N, S>) -> Option<Decision> {
        // If both sides match, the one that has just moved wins.
        for winner in [state.side.opponent(), state.side] {
            for (line, win) in self.wins.iter().enumerate() {
                if win.is_for(winner)
                    && state.has_armies(&win.armies, winner, self.long_diagonal, false)
                {
                    return Some(Decision {
                        winner: Some(winner),
                        is_by_reach: false,
                        line,
                    });
                }
            }
        }
        None
    }

    fn reached(&self, state: &State<N, S>) -> Option<Decision> {
        let (mover, last) = (state.side, state.side.opponent());
        let line_of = |side| {
            self.reaches
                .iter()
                .position(|it| state.has_reached(it, side))
        };
        let (winner, line) = match (line_of(last), line_of(mover)) {
            (None, None) => return None,
            (Some(_), None) if self.replier == Some(mover) => return None,
            (Some(line), Some(_)) if self.replier.is_some() => (None, line),
            (Some(line), _) => (Some(last), line),
            (None, Some(line)) => (Some(mover), line),
        };
        Some(Decision {
            winner,
            is_by_reach: true,
            line,
        })
    }
}

impl<const N: usize, S: Storage> State<N, S> {
    /// Says whether `side` has what one `reach` line asks for.
    #[inline(always)]
    fn has_reached(&self, reach: &ReachTable<N>, side: Side) -> bool {
        let (goal, pieces) = (reach.goals[side as usize], self.pieces(side));
        pieces.meets(goal)
            && match reach.quota {
                Quota::AtLeast(least, kind) => {
                    let counted = kind.map_or(pieces, |kind| self.of_kind(pieces, kind));
                    (counted & goal).len() >= u32::from(least)
                }
                Quota::All => !pieces.meets(!goal) && self.in_hand(side) == 0,
                Quota::Filled => !goal.meets(!(self.own | self.foe)),
            }
    }

    #[cold]
    fn side_with_most_pieces(&self) -> Option<Side> {
        let [white, black] = self.materials();
        match white.pieces().cmp(&black.pieces()) {
            Ordering::Greater => Some(Side::White),
            Ordering::Equal => None,
            Ordering::Less => Some(Side::Black),
        }
    }

    /// Says whether `first` has the first army and its opponent the second. If they `had` them a
    /// ply ago, a king that was once on the long diagonal need not be there now.
    #[inline(always)]
    pub fn has_armies(
        &self,
        Armies([one, other]): &Armies,
        first: Side,
        long_diagonal: Bitboard<N>,
        had: bool,
    ) -> bool {
        self.has_army(one, first, long_diagonal, had)
            && self.has_army(other, first.opponent(), long_diagonal, had)
    }

    #[inline(always)]
    fn has_army(&self, army: &Army, side: Side, long_diagonal: Bitboard<N>, had: bool) -> bool {
        let is_on_diagonal = self
            .of_kind(self.pieces(side), Kind::King)
            .meets(long_diagonal);
        army.matches(self.material(side))
            && match army.diagonal {
                Diagonal::Ignored => true,
                Diagonal::Held => is_on_diagonal,
                Diagonal::Reached => is_on_diagonal || had,
                Diagonal::Alone => {
                    is_on_diagonal && ((self.own | self.foe) & long_diagonal).len() == 1
                }
            }
    }
}
