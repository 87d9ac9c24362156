//! A position and a move, as bitboards.

use super::{Flat, Generator, Model};
use crate::{
    rules::{Kind, Material, Side},
    table::Bitboard,
};

/// Seen from the side to move. Moves are made by copying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<const N: usize, M: Model = Flat> {
    pub own: Bitboard<N>,
    pub foe: Bitboard<N>,
    /// Of both sides.
    pub kings: Bitboard<N>,
    pub side: Side,
    /// The mover's, then the other side's.
    pub streaks: [Streak; 2],
    /// The sets above are of the tops alone.
    pub under: M,
}

/// The quiet moves that one king has made in a row. With none, the square is 0 too, so equal
/// positions compare equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Streak {
    pub square: u8,
    pub moves: u8,
}

/// One move: what it changes, and not the route it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ply<const N: usize, M: Model = Flat> {
    pub from: u8,
    pub to: u8,
    pub taken: Bitboard<N>,
    pub crowns: bool,
    pub haul: M::Haul,
}

impl<const N: usize, M: Model> Ply<N, M> {
    #[inline(always)]
    pub fn is_capture(&self) -> bool {
        !self.taken.is_empty()
    }

    /// As a flat game has it.
    pub fn without_haul(self) -> Self {
        Self {
            haul: M::Haul::default(),
            ..self
        }
    }

    /// The pieces that it takes.
    pub fn jumps(&self) -> u32 {
        self.taken.len() + self.haul.into().repeated_jumps()
    }

    /// At another width or in another model. A flat one leaves the haul out.
    #[inline(always)]
    pub fn resize<const W: usize, O: Model>(self) -> Ply<W, O> {
        Ply {
            from: self.from,
            to: self.to,
            taken: self.taken.resize(),
            crowns: self.crowns,
            haul: O::Haul::from(self.haul.into()),
        }
    }
}

impl<const N: usize, M: Model> State<N, M> {
    #[inline(always)]
    pub fn new(side: Side, own: Bitboard<N>, foe: Bitboard<N>, kings: Bitboard<N>) -> Self {
        Self {
            own,
            foe,
            kings,
            side,
            streaks: Default::default(),
            under: M::default(),
        }
    }

    /// At another width or in another model. A flat one has the tops alone.
    #[inline(always)]
    pub fn resize<const W: usize, O: Model>(self) -> State<W, O> {
        let Self {
            own,
            foe,
            kings,
            side,
            streaks,
            under,
        } = self;
        State {
            own: own.resize(),
            foe: foe.resize(),
            kings: kings.resize(),
            side,
            streaks,
            under: O::from(under.into()),
        }
    }

    /// The same pieces with the other side to move, and no streaks.
    #[inline(always)]
    pub fn turned(&self) -> Self {
        Self {
            under: self.under,
            ..Self::new(self.side.opponent(), self.foe, self.own, self.kings)
        }
    }

    #[inline(always)]
    pub fn pieces(&self, side: Side) -> Bitboard<N> {
        if side == self.side {
            self.own
        } else {
            self.foe
        }
    }

    #[inline(always)]
    pub fn of_kind(&self, pieces: Bitboard<N>, kind: Kind) -> Bitboard<N> {
        if kind == Kind::King {
            pieces & self.kings
        } else {
            pieces & !self.kings
        }
    }

    #[inline(always)]
    pub fn kind_at(&self, bit: u8) -> Kind {
        Kind::king_if(self.kings.has(bit))
    }

    pub fn material(&self, side: Side) -> Material {
        let pieces = self.pieces(side);
        Material {
            men: (pieces & !self.kings).len() as u16,
            kings: (pieces & self.kings).len() as u16,
        }
    }

    /// Covers every field, the streaks too.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let [own, foe] = self.streaks;
        let rest = u64::from_le_bytes([
            0,
            0,
            0,
            own.square,
            own.moves,
            foe.square,
            foe.moves,
            self.side as u8,
        ]);
        self.under
            .mix(self.kings.mix(self.foe.mix(self.own.mix(0)) ^ rest))
    }
}

impl<const N: usize, M: Model> Generator<N, M> {
    #[inline(always)]
    pub fn empty(&self, state: &State<N, M>) -> Bitboard<N> {
        self.playable & !(state.own | state.foe)
    }

    #[inline(always)]
    pub fn is_won_by_king(&self, state: &State<N, M>) -> bool {
        self.deciding_kings(state.kings)
            .is_some_and(|kings| !kings.is_empty())
    }

    /// The mover's pieces, or none once the game is won by a king. Every move starts from these.
    #[inline(always)]
    pub(super) fn movers(&self, state: &State<N, M>) -> Bitboard<N> {
        if self.is_won_by_king(state) {
            Bitboard::none()
        } else {
            state.own
        }
    }

    #[inline(always)]
    pub fn play(&self, state: &State<N, M>, ply: &Ply<N, M>) -> State<N, M> {
        let from = Bitboard::bit(ply.from);
        let to = Bitboard::bit(ply.to);
        let was_king = state.kings.meets(from);
        let crown = if was_king || ply.crowns {
            to
        } else {
            Bitboard::none()
        };
        let kings = state.kings & !(ply.taken | from) | crown;
        let mut next = State::new(
            state.side.opponent(),
            state.foe & !ply.taken,
            state.own & !from | to,
            kings,
        );
        M::restack(state, ply, &mut next);
        if self.streak.is_some() {
            let [mover, other] = state.streaks;
            if next.own.has(other.square) && next.own.meets(!kings) {
                next.streaks[0] = other;
            }
            if was_king && !ply.is_capture() && next.foe.meets(!kings) {
                let before = if mover.square == ply.from {
                    mover.moves
                } else {
                    0
                };
                next.streaks[1] = Streak {
                    square: ply.to,
                    moves: before + 1,
                };
            }
        }
        next
    }
}
