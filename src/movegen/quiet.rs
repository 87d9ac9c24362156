//! Generates the quiet moves, which capture nothing.

use super::{Generator, RawMove, State, Storage, storage::called_if_long};
use crate::{rules::Stride, table::Bitboard};

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Adds the quiet moves of the pieces on `starts`, and the placings there, whether or not a capture
    /// is due.
    #[inline(always)]
    pub fn push_quiet_moves(
        &self,
        state: &State<N, S>,
        starts: Bitboard<N>,
        moves: &mut Vec<RawMove<N, S>>,
    ) {
        if let Some(tracks) = &self.tracks {
            return self.push_quiet_moves_on(tracks, state, starts, moves);
        }
        called_if_long::<N, S, _>(
            #[inline(always)]
            || {
                self.for_each_quiet_move(
                    state,
                    starts,
                    #[inline(always)]
                    |mv| moves.push(mv),
                )
            },
        );
    }

    /// Says whether `push_quiet_moves` would add `mv`.
    pub(super) fn is_quiet_move(&self, state: &State<N, S>, mv: &RawMove<N, S>) -> bool {
        if let Some(tracks) = &self.tracks {
            return self.is_quiet_move_on(tracks, state, mv);
        }
        let mut is_found = false;
        self.for_each_quiet_move(state, Bitboard::bit(mv.from), |quiet| {
            is_found |= quiet == *mv
        });
        is_found
    }

    #[inline(always)]
    fn for_each_quiet_move(
        &self,
        state: &State<N, S>,
        starts: Bitboard<N>,
        mut visit: impl FnMut(RawMove<N, S>),
    ) {
        let side = self.side(state.side);
        let empty = self.empty(state);
        let free = self.free_to_move(state) & starts;
        self.for_each_kind(
            state,
            free,
            #[inline(always)]
            |kind, pieces| {
                let zone = self.zone(state.side, kind);
                let mut push = |from: u8, to: u8| {
                    visit(RawMove::quiet(from, to, zone.has(to)));
                };
                for ray in &side.piece(kind).moves {
                    for from in (ray.movers(pieces, empty) & free).bits() {
                        let ends = match ray.stride() {
                            Stride::Step => {
                                push(from, from.wrapping_add_signed(ray.shift));
                                continue;
                            }
                            Stride::Flying => ray.destinations(Bitboard::bit(from), empty),
                            Stride::InLine => ray.past_line(Bitboard::bit(from), pieces),
                        };
                        for to in ends.bits() {
                            push(from, to);
                        }
                    }
                }
            },
        );
    }

    /// Counts the moves that `push_quiet_moves` would add for the whole side.
    #[inline(always)]
    pub fn count_quiet_moves(&self, state: &State<N, S>) -> u32 {
        if let Some(tracks) = &self.tracks {
            return self.count_quiet_moves_on(tracks, state);
        }
        called_if_long::<N, S, _>(
            #[inline(always)]
            || self.count_quiet_moves_on_rays(state),
        )
    }

    #[inline(always)]
    fn count_quiet_moves_on_rays(&self, state: &State<N, S>) -> u32 {
        let side = self.side(state.side);
        let empty = self.empty(state);
        let free = self.free_to_move(state);
        let mut count = 0;
        self.for_each_kind(
            state,
            free,
            #[inline(always)]
            |kind, pieces| count += side.piece(kind).count_moves(pieces, free, empty),
        );
        count
    }

    #[inline(always)]
    pub fn has_quiet_move(&self, state: &State<N, S>) -> bool {
        if let Some(tracks) = &self.tracks {
            return self.has_quiet_move_on(tracks, state);
        }
        called_if_long::<N, S, _>(
            #[inline(always)]
            || self.has_quiet_move_on_rays(state),
        )
    }

    #[inline(always)]
    fn has_quiet_move_on_rays(&self, state: &State<N, S>) -> bool {
        let side = self.side(state.side);
        let empty = self.empty(state);
        let free = self.free_to_move(state);
        let mut has_move = false;
        self.for_each_kind(
            state,
            free,
            #[inline(always)]
            |kind, pieces| has_move = has_move || side.piece(kind).has_move(pieces, free, empty),
        );
        has_move
    }

    /// Gives the mover's pieces, less a king at the end of its streak.
    #[inline(always)]
    pub(super) fn free_to_move(&self, state: &State<N, S>) -> Bitboard<N> {
        let movers = self.movers(state);
        let streak = state.off_board.streaks[0];
        let is_spent = self.streak.is_some_and(|limit| streak.moves >= limit);
        if is_spent {
            movers & !Bitboard::bit(streak.square)
        } else {
            movers
        }
    }
}
