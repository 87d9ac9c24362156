//! Unmakes the quiet moves of men and kings, for retrograde analysis.

use super::{Generator, State, Storage, Streak};
use crate::{
    rules::{Kind, Stride},
    table::{Bitboard, Tracks},
};

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Gives the squares from which the piece on `to`, whose side has just moved, can have come without
    /// capturing or being crowned. It does not ask whether a capture was due.
    #[inline(always)]
    pub fn origins(&self, state: &State<N, S>, to: u8) -> Bitboard<N> {
        if let Some(tracks) = &self.tracks {
            return self.origins_on(tracks, state, to);
        }
        let (side, kind) = (self.side(state.side.opponent()), state.kind_at(to));
        let (empty, end) = (self.empty(state), Bitboard::bit(to));
        let mut origins = Bitboard::none();
        for ray in &side.piece(kind).moves {
            let rear = match ray.stride() {
                Stride::InLine => ray.back.slide(end, state.of_kind(state.foe, kind)),
                Stride::Step | Stride::Flying => end,
            };
            origins |= ray.origins(rear, empty);
        }
        origins & empty & !side.zone.only_if(kind == Kind::Man)
    }

    /// Does as `origins` does. It tries each square that may be the start of a move.
    #[inline(never)]
    fn origins_on(&self, tracks: &Tracks<N>, state: &State<N, S>, to: u8) -> Bitboard<N> {
        let (side, kind) = (self.side(state.side.opponent()), state.kind_at(to));
        let starts = match kind {
            // A man that had moved into the zone would have been crowned.
            Kind::Man => (self.empty(state) & side.open_to_men).only_if(!side.zone.has(to)),
            _ => self.empty(state),
        };
        let ways = tracks.moves(state.side.opponent(), kind).at(to);
        // A chain of hops may have started anywhere.
        let may_have_hopped = ways.hurdles_here.meets(state.own | state.foe);
        let near = ways.steps_here | ways.slides_here | starts.only_if(may_have_hopped);
        let leads_here = |&from: &u8| {
            self.ends_from(tracks, &state.before_quiet_move(from, to), kind, from)
                .has(to)
        };
        (starts & near).bits().filter(leads_here).collect()
    }

    /// Lists the streaks that a side can have had before its quiet move to `state`. There are none if that
    /// move cannot have left the streak that it has now.
    #[inline(always)]
    pub fn earlier_streaks(
        &self,
        state: &State<N, S>,
        from: u8,
        to: u8,
    ) -> impl Iterator<Item = Streak> + use<N, S> {
        let now = state.off_board.streaks[1];
        let longest = self
            .streak
            .filter(|_| state.foe.meets(!state.kings))
            .unwrap_or(0);
        let was_first = match longest > 0 && state.kings.has(to) {
            true => {
                now == Streak {
                    square: to,
                    moves: 1,
                }
            }
            false => now.moves == 0,
        };
        let own = match was_first {
            true => Some(Streak::default()),
            false => (now.square == to && now.moves > 1).then(|| Streak {
                square: from,
                moves: now.moves - 1,
            }),
        };
        let other_kings =
            (state.foe & state.kings & !Bitboard::bit(to)).only_if(was_first && longest > 0);
        let of_king = move |square| (1..=longest).map(move |moves| Streak { square, moves });
        own.into_iter().chain(other_kings.bits().flat_map(of_king))
    }
}

impl<const N: usize, S: Storage> State<N, S> {
    /// Gives the position from which the man or king on `to` has come from `from`, with no streaks.
    #[inline(always)]
    pub fn before_quiet_move(&self, from: u8, to: u8) -> Self {
        let both = Bitboard::bit(from) | Bitboard::bit(to);
        let kings = self.kings ^ both.only_if(self.kings.has(to));
        Self::new(self.side.opponent(), self.foe ^ both, self.own, kings)
    }
}
