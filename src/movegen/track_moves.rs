//! Generates the quiet moves of rules that have tracks.
//!
//! The ends of one piece's moves are gathered as a set, so several ways to one square make one move.

use super::{Generator, RawMove, State, Storage, hops::Hopper, track_jumps::leading};
use crate::{
    rules::Kind,
    table::{Bitboard, Tracks, Ways},
};

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Gives the mover's pieces that may make a quiet move.
    #[inline(always)]
    fn movers_on(&self, tracks: &Tracks<N>, state: &State<N, S>) -> Bitboard<N> {
        self.free_to_move(state).only_if(!state.must_place(tracks))
    }

    /// Gives the squares on which the mover can place a man.
    #[inline(always)]
    fn placings(&self, tracks: &Tracks<N>, state: &State<N, S>) -> Bitboard<N> {
        if state.in_hand(state.side) == 0 || self.is_won_by_king(state) {
            return Bitboard::none();
        }
        tracks.hand_zones[state.side as usize] & self.empty(state)
    }

    /// Gives the squares to which the mover's piece on `from` has a quiet move.
    #[inline(always)]
    pub(super) fn ends_from(
        &self,
        tracks: &Tracks<N>,
        state: &State<N, S>,
        kind: Kind,
        from: u8,
    ) -> Bitboard<N> {
        let piece = tracks.moves(state.side, kind);
        let (ways, empty) = (piece.at(from), self.empty(state));
        if piece.only_steps {
            return ways.steps & empty;
        }
        ways.steps & empty
            | self.slide_ends(ways, state, kind)
            | Hopper::new(piece, state, empty, from).ends()
    }

    #[inline(always)]
    fn slide_ends(&self, ways: &Ways<N>, state: &State<N, S>, kind: Kind) -> Bitboard<N> {
        let empty = self.empty(state);
        let mut ends = Bitboard::none();
        for slide in &ways.slides {
            let squares = if slide.is_in_line {
                let line = leading(&slide.ahead, state.of_kind(state.own, kind)).len();
                slide.ahead.get(line..=line).unwrap_or_default()
            } else {
                leading(&slide.ahead, empty)
            };
            for &square in squares {
                ends |= Bitboard::bit(square);
            }
        }
        ends & empty
    }

    /// Says whether the mover's piece on `from` can get to `to` without a hop.
    pub fn can_walk(&self, state: &State<N, S>, from: u8, to: u8) -> bool {
        let kind = state.kind_at(from);
        self.tracks.as_ref().is_none_or(|tracks| {
            let ways = tracks.moves(state.side, kind).at(from);
            (ways.steps | self.slide_ends(ways, state, kind)).has(to)
        })
    }

    /// Does as `push_quiet_moves` does.
    #[inline(never)]
    pub(super) fn push_quiet_moves_on(
        &self,
        tracks: &Tracks<N>,
        state: &State<N, S>,
        starts: Bitboard<N>,
        moves: &mut Vec<RawMove<N, S>>,
    ) {
        for square in (self.placings(tracks, state) & starts).bits() {
            moves.push(RawMove::quiet(square, square, false));
        }
        let free = self.movers_on(tracks, state) & starts;
        for &kind in self.each_kind() {
            for from in state.of_kind(free, kind).bits() {
                for to in self.ends_from(tracks, state, kind, from).bits() {
                    moves.push(RawMove::quiet(
                        from,
                        to,
                        self.zone(state.side, kind).has(to),
                    ));
                }
            }
        }
    }

    /// Does as `count_quiet_moves` does.
    #[inline(never)]
    pub(super) fn count_quiet_moves_on(&self, tracks: &Tracks<N>, state: &State<N, S>) -> u32 {
        tracks.instructions.with_popcount(
            #[inline(always)]
            || self.add_up_quiet_moves(tracks, state),
        )
    }

    #[inline(always)]
    fn add_up_quiet_moves(&self, tracks: &Tracks<N>, state: &State<N, S>) -> u32 {
        let (free, empty) = (self.movers_on(tracks, state), self.empty(state));
        let mut count = self.placings(tracks, state).len();
        for &kind in self.each_kind() {
            let (moves, pieces) = (tracks.moves(state.side, kind), state.of_kind(free, kind));
            if moves.only_steps && empty.len() < pieces.len() {
                for to in empty.bits() {
                    count += (moves.at(to).steps_here & pieces).len();
                }
                continue;
            }
            for from in pieces.bits() {
                count += self.ends_from(tracks, state, kind, from).len();
            }
        }
        count
    }

    /// Does as `has_quiet_move` does.
    #[inline(never)]
    pub(super) fn has_quiet_move_on(&self, tracks: &Tracks<N>, state: &State<N, S>) -> bool {
        for from in self.movers_on(tracks, state).bits() {
            if !self
                .ends_from(tracks, state, state.kind_at(from), from)
                .is_empty()
            {
                return true;
            }
        }
        !self.placings(tracks, state).is_empty()
    }

    /// Does as `is_legal` does for a quiet move, whether or not a capture is due.
    #[inline(never)]
    pub(super) fn is_quiet_move_on(
        &self,
        tracks: &Tracks<N>,
        state: &State<N, S>,
        mv: &RawMove<N, S>,
    ) -> bool {
        if mv.is_placing() {
            return self.placings(tracks, state).has(mv.to) && !mv.crowns;
        }
        let kind = state.kind_at(mv.from);
        let crowns = self.zone(state.side, kind).has(mv.to);
        self.movers_on(tracks, state).has(mv.from)
            && self.ends_from(tracks, state, kind, mv.from).has(mv.to)
            && *mv == RawMove::quiet(mv.from, mv.to, crowns)
    }
}

impl<const N: usize, S: Storage> State<N, S> {
    /// Says whether the mover can do nothing but place a man.
    #[inline(always)]
    pub(super) fn must_place(&self, tracks: &Tracks<N>) -> bool {
        tracks.places_first && self.in_hand(self.side) > 0
    }
}
