//! Stores positions that have more than men and kings, or offenders, and makes moves in them.

use super::{AnyEffects, AnyStorage, Generator, Prisoners, RawMove, State, Storage};
use crate::{
    rules::Kind,
    table::{Bitboard, WIDEST},
};

/// `Kinds` tells apart the pieces that a state's `kings` lumps together, on bitboards of `W` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Kinds<const W: usize> {
    /// Holds, for each piece that is not a man, the binary digits of how many kinds after the king
    /// its own comes.
    pub(super) digits: [Bitboard<W>; 3],
    /// Holds the pieces that the side to move may huff.
    pub offenders: Bitboard<W>,
}

impl<const W: usize> Default for Kinds<W> {
    // An array's own `default` stays a call, even where the result is unused.
    #[inline(always)]
    fn default() -> Self {
        Self {
            digits: [Bitboard::none(); 3],
            offenders: Bitboard::none(),
        }
    }
}

/// The penalties are what a move has to do with the huff or the bonus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Penalties {
    pub removed: Removed,
    /// Says whether captures were due and the move is none of them, so that it leaves offenders.
    pub is_offence: bool,
}

/// Holds the square of the enemy piece that a move removes without a jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Removed {
    #[default]
    Nothing,
    Huff(u8),
    /// The huff of a side's last piece is a whole move, whose two ends are this square too.
    LastPiece(u8),
    Bonus(u8),
}

impl Removed {
    #[inline(always)]
    pub fn square(self) -> Option<u8> {
        match self {
            Self::Nothing => None,
            Self::Huff(bit) | Self::LastPiece(bit) | Self::Bonus(bit) => Some(bit),
        }
    }

    pub fn huffed(self) -> Option<u8> {
        self.square().filter(|_| self.bonus().is_none())
    }

    pub fn bonus(self) -> Option<u8> {
        self.square().filter(|_| matches!(self, Self::Bonus(_)))
    }

    #[inline(always)]
    pub fn is_whole_move(self) -> bool {
        matches!(self, Self::LastPiece(_))
    }
}

impl<const W: usize> Kinds<W> {
    #[inline(always)]
    pub fn resize<const N: usize>(self) -> Kinds<N> {
        let [ones, twos, fours] = self.digits;
        Kinds {
            digits: [ones.resize(), twos.resize(), fours.resize()],
            offenders: self.offenders.resize(),
        }
    }

    /// Gives those of `kings` that are of `kind`, which is not the man.
    #[inline(always)]
    pub(super) fn select(&self, kings: Bitboard<W>, kind: Kind) -> Bitboard<W> {
        let [ones, twos, fours] = self.digits;
        match kind {
            Kind::Man | Kind::King => kings & !(ones | twos | fours),
            Kind::Third => kings & ones & !twos,
            Kind::Fourth => kings & twos & !ones,
            Kind::Fifth => kings & ones & twos,
            Kind::Sixth => kings & fours,
        }
    }

    /// Gives the kind on `bit`, whose piece is not a man.
    #[inline(always)]
    pub(super) fn kind_at(&self, bit: u8) -> Kind {
        let [ones, twos, fours] = self.digits;
        match (fours.has(bit), twos.has(bit), ones.has(bit)) {
            (true, ..) => Kind::Sixth,
            (_, false, false) => Kind::King,
            (_, false, true) => Kind::Third,
            (_, true, false) => Kind::Fourth,
            (_, true, true) => Kind::Fifth,
        }
    }

    /// Makes the pieces on `squares` of `kind`. For a man, that leaves nothing of them here.
    #[inline(always)]
    pub(super) fn set(&mut self, squares: Bitboard<W>, kind: Kind) {
        let number = (kind as u8).saturating_sub(Kind::King as u8);
        let digit =
            |old: Bitboard<W>, value: u8| old & !squares | squares.only_if(number & value != 0);
        let [ones, twos, fours] = self.digits;
        self.digits = [digit(ones, 1), digit(twos, 2), digit(fours, 4)];
    }
}

impl<const W: usize> Storage for Kinds<W> {
    const HAS_KINDS: bool = true;

    type Effects = Penalties;
    type CaptureState = ();

    #[inline(always)]
    fn mix(&self, hash: u64) -> u64 {
        let [ones, twos, fours] = self.digits;
        self.offenders.mix(fours.mix(twos.mix(ones.mix(hash))))
    }

    #[inline(always)]
    fn kinds<const N: usize>(&self) -> Kinds<N> {
        self.resize()
    }

    #[inline(always)]
    fn set_kinds<const N: usize>(&mut self, kinds: Kinds<N>) {
        *self = kinds.resize();
    }

    #[inline(always)]
    fn penalties(effects: Penalties) -> Penalties {
        effects
    }
}

impl<const W: usize> From<AnyStorage> for Kinds<W> {
    #[inline(always)]
    fn from(any: AnyStorage) -> Self {
        any.kinds.resize()
    }
}

impl<const W: usize> From<Kinds<W>> for AnyStorage {
    #[inline(always)]
    fn from(kinds: Kinds<W>) -> Self {
        Self {
            kinds: kinds.resize::<WIDEST>(),
            ..Self::default()
        }
    }
}

impl From<AnyEffects> for Penalties {
    #[inline(always)]
    fn from(any: AnyEffects) -> Self {
        any.penalties
    }
}

impl From<Penalties> for AnyEffects {
    #[inline(always)]
    fn from(penalties: Penalties) -> Self {
        Self {
            prisoners: Prisoners::default(),
            penalties,
        }
    }
}

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Does as `play` does, for a storage that has kinds.
    #[inline(always)]
    pub(super) fn play_with_kinds(&self, state: &State<N, S>, mv: &RawMove<N, S>) -> State<N, S> {
        let mut next = *state;
        let Penalties {
            removed,
            is_offence,
        } = mv.penalties();
        let (from, to) = (Bitboard::bit(mv.from), Bitboard::bit(mv.to));
        let mut offenders = Bitboard::none();
        if is_offence {
            offenders = self.pieces_with_due_captures(&state.after_huff(removed.huffed()));
            offenders = offenders & !from | to.only_if(offenders.meets(from));
        }
        if mv.is_capture() {
            next.remove(mv.taken);
            for &[kind, demoted] in &self.side(state.side.opponent()).demotions {
                let survivors = state.of_kind(mv.taken, kind);
                next.foe |= survivors;
                next.set_kind(survivors, demoted);
            }
        }
        if let Some(bit) = removed.square() {
            next.remove(Bitboard::bit(bit));
        }
        if !removed.is_whole_move() {
            // A man may be placed on the square of a piece that is huffed.
            let kind = if mv.is_placing() {
                Kind::Man
            } else {
                state.kind_at(mv.from)
            };
            next.remove(from);
            next.own |= to;
            next.set_kind(
                to,
                if mv.crowns {
                    self.side(state.side).piece(kind).crowned
                } else {
                    kind
                },
            );
            next.off_board.hands[state.side as usize] -= u8::from(mv.is_placing());
        }
        next.set_offenders(offenders);
        State {
            own: next.foe,
            foe: next.own,
            side: state.side.opponent(),
            ..next
        }
    }

    /// Gives the enemy pieces that stay on the board when they are taken.
    #[inline(always)]
    pub(super) fn survivors(&self, state: &State<N, S>) -> Bitboard<N> {
        let mut survivors = Bitboard::none();
        if const { S::HAS_KINDS } {
            for &[kind, _] in &self.side(state.side.opponent()).demotions {
                survivors |= state.of_kind(state.foe, kind);
            }
        }
        survivors
    }
}
