//! Defines a position and a move as bitboards, and plays the one on the other.

use super::{
    AnyRawMove, AnyState, Flat, Generator, Penalties, Removed, Storage, storage::called_if_long,
};
use crate::{
    rules::{Kind, Material, Side},
    table::Bitboard,
};

/// A state is a position, seen from the side to move. Moves are made by copying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<const N: usize, S: Storage = Flat> {
    pub own: Bitboard<N>,
    pub foe: Bitboard<N>,
    /// Holds the pieces of both sides that are not men. The storage tells any named kinds from kings.
    pub kings: Bitboard<N>,
    pub side: Side,
    pub off_board: OffBoard,
    /// With stacks, the bitboards above show only the tops, the top pieces of columns.
    pub storage: S,
}

/// `OffBoard` is the part of a position that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OffBoard {
    /// The mover's streak comes first, and then the other side's.
    pub streaks: [Streak; 2],
    /// Counts the men that each `Side` has in hand.
    pub hands: [u8; 2],
}

impl Default for OffBoard {
    // An array's own `default` stays a call.
    #[inline(always)]
    fn default() -> Self {
        Self {
            streaks: [Streak::default(); 2],
            hands: [0; 2],
        }
    }
}

/// A streak is the quiet moves that one king has made in a row. With none, the square is 0 too, so
/// equal positions compare equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Streak {
    pub square: u8,
    pub moves: u8,
}

/// A raw move is what one move changes, without the route that it takes. A placing starts where it
/// ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RawMove<const N: usize, S: Storage = Flat> {
    pub from: u8,
    pub to: u8,
    pub taken: Bitboard<N>,
    pub crowns: bool,
    pub effects: S::Effects,
}

impl<const N: usize, S: Storage> RawMove<N, S> {
    #[inline(always)]
    pub fn quiet(from: u8, to: u8, crowns: bool) -> Self {
        Self {
            from,
            to,
            taken: Bitboard::none(),
            crowns,
            effects: S::Effects::default(),
        }
    }

    #[inline(always)]
    pub fn is_capture(&self) -> bool {
        !self.taken.is_empty()
    }

    #[inline(always)]
    pub fn is_placing(&self) -> bool {
        self.from == self.to && !self.is_capture() && !self.penalties().removed.is_whole_move()
    }

    #[inline(always)]
    pub fn penalties(&self) -> Penalties {
        S::penalties(self.effects)
    }

    /// Says whether it captures or huffs.
    #[inline(always)]
    pub fn takes_any(&self) -> bool {
        self.is_capture() || self.penalties().removed != Removed::Nothing
    }

    /// Says whether it captures, huffs, crowns or places, which starts the counts toward a draw again.
    #[inline(always)]
    pub fn is_progress(&self) -> bool {
        self.takes_any() || self.crowns || self.from == self.to
    }

    /// Gives the move as a game without stacks, huff or bonus would have it.
    pub fn without_effects(self) -> Self {
        Self {
            effects: S::Effects::default(),
            ..self
        }
    }

    /// Counts the pieces that it takes.
    pub fn jumps(&self) -> u32 {
        self.taken.len() + self.effects.into().prisoners.repeated_jumps()
    }

    /// Gives the same move in the form that holds any variant's.
    #[inline(always)]
    pub fn widen(self) -> AnyRawMove {
        RawMove {
            from: self.from,
            to: self.to,
            taken: self.taken.resize(),
            crowns: self.crowns,
            effects: self.effects.into(),
        }
    }
}

impl AnyRawMove {
    /// Gives the same move in the form that its variant's generator uses.
    #[inline(always)]
    pub fn narrow<const N: usize, S: Storage>(self) -> RawMove<N, S> {
        RawMove {
            from: self.from,
            to: self.to,
            taken: self.taken.resize(),
            crowns: self.crowns,
            effects: self.effects.into(),
        }
    }
}

impl<const N: usize, S: Storage> State<N, S> {
    #[inline(always)]
    pub fn new(side: Side, own: Bitboard<N>, foe: Bitboard<N>, kings: Bitboard<N>) -> Self {
        Self {
            own,
            foe,
            kings,
            side,
            off_board: OffBoard::default(),
            storage: S::default(),
        }
    }

    /// Gives the same position in the form that holds any variant's.
    #[inline(always)]
    pub fn widen(self) -> AnyState {
        self.with_storage(self.storage.into())
    }

    /// Gives the position without the pieces that lie under the tops, and with a king for each piece of a
    /// named kind.
    #[inline(always)]
    pub fn tops(self) -> State<N> {
        self.with_storage(Flat)
    }

    #[inline(always)]
    fn with_storage<const W: usize, O: Storage>(self, storage: O) -> State<W, O> {
        State {
            own: self.own.resize(),
            foe: self.foe.resize(),
            kings: self.kings.resize(),
            side: self.side,
            off_board: self.off_board,
            storage,
        }
    }

    /// Gives the same pieces with the other side to move, and no streaks or offenders.
    #[inline(always)]
    pub fn turned(&self) -> Self {
        let mut turned = Self {
            storage: self.storage,
            off_board: OffBoard {
                hands: self.off_board.hands,
                ..OffBoard::default()
            },
            ..Self::new(self.side.opponent(), self.foe, self.own, self.kings)
        };
        turned.set_offenders(Bitboard::none());
        turned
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
        match kind {
            Kind::Man => pieces & !self.kings,
            _ if const { S::HAS_KINDS } => self.storage.kinds().select(pieces & self.kings, kind),
            _ => pieces & self.kings,
        }
    }

    #[inline(always)]
    pub fn kind_at(&self, bit: u8) -> Kind {
        if const { S::HAS_KINDS } && self.kings.has(bit) {
            return self.storage.kinds::<N>().kind_at(bit);
        }
        Kind::king_if(self.kings.has(bit))
    }

    /// Makes the pieces on `squares` of `kind`. Without `Kinds`, a named kind is a king.
    #[inline(always)]
    pub fn set_kind(&mut self, squares: Bitboard<N>, kind: Kind) {
        self.kings = self.kings & !squares | squares.only_if(kind != Kind::Man);
        let mut kinds = self.storage.kinds();
        kinds.set(squares, kind);
        self.storage.set_kinds(kinds);
    }

    /// Puts pieces of one side and kind on `squares`, which must be empty.
    #[inline(always)]
    pub fn put(&mut self, squares: Bitboard<N>, side: Side, kind: Kind) {
        *if side == self.side {
            &mut self.own
        } else {
            &mut self.foe
        } |= squares;
        self.set_kind(squares, kind);
    }

    /// Takes the pieces on `squares` off the board. They must have nothing under them.
    #[inline(always)]
    pub fn remove(&mut self, squares: Bitboard<N>) {
        self.own &= !squares;
        self.foe &= !squares;
        self.set_kind(squares, Kind::Man);
    }

    /// Gives the pieces that the side to move may huff.
    #[inline(always)]
    pub fn offenders(&self) -> Bitboard<N> {
        self.storage.kinds().offenders
    }

    #[inline(always)]
    pub fn set_offenders(&mut self, offenders: Bitboard<N>) {
        let mut kinds = self.storage.kinds();
        kinds.offenders = offenders;
        self.storage.set_kinds(kinds);
    }

    #[inline(always)]
    pub fn in_hand(&self, side: Side) -> u8 {
        self.off_board.hands[side as usize]
    }

    #[inline(always)]
    pub fn has_men_in_hand(&self) -> bool {
        self.off_board.hands != [0; 2]
    }

    /// Counts the pieces of both sides, with the men in hand. A column counts once.
    #[inline(always)]
    pub fn piece_count(&self) -> u32 {
        let [white, black] = self.off_board.hands;
        (self.own | self.foe).len() + u32::from(white) + u32::from(black)
    }

    /// Counts each kind of piece of `side`, with its men in hand.
    #[inline]
    pub fn material(&self, side: Side) -> Material {
        let pieces = self.pieces(side);
        let mut material = Material {
            men: (pieces & !self.kings).len() as u16 + u16::from(self.in_hand(side)),
            kings: (pieces & self.kings).len() as u16,
            named: [0; _],
        };
        if const { S::HAS_KINDS } && self.of_kind(pieces, Kind::King) != pieces & self.kings {
            self.count_named(pieces, &mut material);
        }
        material
    }

    /// Tells the named kinds among `pieces` from the kings, with which `material` has counted them.
    #[inline(never)]
    fn count_named(&self, pieces: Bitboard<N>, material: &mut Material) {
        for kind in Kind::NAMED {
            *material.of_mut(kind) = self.of_kind(pieces, kind).len() as u16;
            material.kings -= material.of(kind);
        }
    }

    /// Hashes every field, the streaks and hands too.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let [own, foe] = self.off_board.streaks;
        let rest = u64::from_le_bytes([
            0,
            self.off_board.hands[0],
            self.off_board.hands[1],
            own.square,
            own.moves,
            foe.square,
            foe.moves,
            self.side as u8,
        ]);
        self.storage
            .mix(self.kings.mix(self.foe.mix(self.own.mix(0)) ^ rest))
    }

    /// Gives White's material, and then Black's.
    #[inline]
    pub fn materials(&self) -> [Material; 2] {
        [self.material(Side::White), self.material(Side::Black)]
    }
}

impl AnyState {
    /// Gives the same position in the form that its variant's generator uses.
    #[inline(always)]
    pub fn narrow<const N: usize, S: Storage>(self) -> State<N, S> {
        self.with_storage(self.storage.into())
    }
}

impl<const N: usize, S: Storage> Generator<N, S> {
    #[inline(always)]
    pub fn empty(&self, state: &State<N, S>) -> Bitboard<N> {
        self.playable & !(state.own | state.foe)
    }

    /// Lists the kinds that a position can have. Without `Kinds`, the compiler knows them.
    #[inline(always)]
    pub fn each_kind(&self) -> &'static [Kind] {
        if const { S::HAS_KINDS } {
            self.kinds
        } else {
            &Kind::BOTH
        }
    }

    /// Gives `visit` each kind of which the mover has one on `squares`, with all its pieces of that kind. It may
    /// give others too.
    #[inline(always)]
    pub(super) fn for_each_kind(
        &self,
        state: &State<N, S>,
        squares: Bitboard<N>,
        mut visit: impl FnMut(Kind, Bitboard<N>),
    ) {
        // The commonest games get a copy of the code for each kind, which then has no loop.
        if const { N == 1 && !S::HAS_KINDS } {
            visit(Kind::Man, state.own & !state.kings);
            if squares.meets(state.kings) {
                visit(Kind::King, state.own & state.kings);
            }
            return;
        }
        for &kind in self.each_kind() {
            let pieces = state.of_kind(state.own, kind);
            if pieces.meets(squares) {
                visit(kind, pieces);
            }
        }
    }

    /// Gives the squares on which a piece is crowned.
    #[inline(always)]
    pub(super) fn zone(&self, side: Side, kind: Kind) -> Bitboard<N> {
        match kind {
            _ if const { S::HAS_KINDS } => self.side(side).piece(kind).zone,
            Kind::Man => self.side(side).zone,
            _ => Bitboard::none(),
        }
    }

    /// Gives the enemy pieces that the mover's pieces of `kind` may take.
    #[inline(always)]
    pub(super) fn prey(&self, state: &State<N, S>, kind: Kind) -> Bitboard<N> {
        let piece = self.side(state.side).piece(kind);
        if const { !S::HAS_KINDS } {
            return piece.prey(state.foe, state.kings);
        }
        let mut prey = state.foe;
        for &spared in &piece.spared {
            prey ^= state.of_kind(state.foe, spared);
        }
        prey
    }

    #[inline(always)]
    pub fn is_won_by_king(&self, state: &State<N, S>) -> bool {
        self.deciding_kings(state.of_kind(state.kings, Kind::King))
            .is_some_and(|kings| !kings.is_empty())
    }

    /// Gives the mover's pieces, or none once the game is won by a king. Every move starts from
    /// these.
    #[inline(always)]
    pub(super) fn movers(&self, state: &State<N, S>) -> Bitboard<N> {
        if self.is_won_by_king(state) {
            Bitboard::none()
        } else {
            state.own
        }
    }

    #[inline(always)]
    pub fn play(&self, state: &State<N, S>, mv: &RawMove<N, S>) -> State<N, S> {
        called_if_long::<N, S, _>(
            #[inline(always)]
            || {
                if const { S::HAS_KINDS } {
                    self.play_with_kinds(state, mv)
                } else {
                    self.play_with_men_and_kings(state, mv)
                }
            },
        )
    }

    #[inline(always)]
    fn play_with_men_and_kings(&self, state: &State<N, S>, mv: &RawMove<N, S>) -> State<N, S> {
        let from = Bitboard::bit(mv.from);
        let to = Bitboard::bit(mv.to);
        let was_king = state.kings.meets(from);
        let crown = if was_king || mv.crowns {
            to
        } else {
            Bitboard::none()
        };
        let kings = state.kings & !(mv.taken | from) | crown;
        let mut next = State::new(
            state.side.opponent(),
            state.foe & !mv.taken,
            state.own & !from | to,
            kings,
        );
        S::restack(state, mv, &mut next);
        if self.has_off_board {
            next.off_board = match self.streak {
                Some(_) => state.streaks_after(mv, &next),
                None => state.hands_after(mv),
            };
        }
        next
    }
}

impl<const N: usize, S: Storage> State<N, S> {
    #[inline(always)]
    fn hands_after(&self, mv: &RawMove<N, S>) -> OffBoard {
        let mut after = self.off_board;
        after.hands[self.side as usize] -= u8::from(mv.is_placing());
        after
    }

    /// Gives the streaks in `next`, to which `mv` leads.
    #[inline(always)]
    fn streaks_after(&self, mv: &RawMove<N, S>, next: &Self) -> OffBoard {
        let mut after = OffBoard::default();
        let [mover, other] = self.off_board.streaks;
        if next.own.has(other.square) && next.own.meets(!next.kings) {
            after.streaks[0] = other;
        }
        if self.kings.has(mv.from) && !mv.is_capture() && next.foe.meets(!next.kings) {
            let before = if mover.square == mv.from {
                mover.moves
            } else {
                0
            };
            after.streaks[1] = Streak {
                square: mv.to,
                moves: before + 1,
            };
        }
        after
    }
}
