//! Packs the pieces that lie under the tops (the top pieces of columns), so that a position is a
//! few words to copy and compare.

use std::iter;

use crate::{
    rules::{Kind, MAX_STACKED_PIECES, Piece, Side},
    table::{Bitboard, Bits},
};

const _: () = assert!(MAX_STACKED_PIECES <= 64);

/// A pile is a run of fewer than 64 pieces, from the top down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pile {
    /// Has a bit for each piece, the top one lowest, which is set if it is Black's.
    black: u64,
    kings: u64,
    len: u8,
}

impl Pile {
    /// Makes a pile of one side's pieces, with a bit in `kings` for each king.
    #[inline(always)]
    pub(super) fn of(side: Side, kings: u64, len: u8) -> Self {
        let black = if side == Side::Black { below(len) } else { 0 };
        Self { black, kings, len }
    }

    #[inline(always)]
    pub fn top(self) -> Option<Piece> {
        (self.len > 0).then(|| Piece {
            side: Side::BOTH[(self.black & 1) as usize],
            kind: Kind::king_if(self.kings & 1 == 1),
        })
    }

    #[inline(always)]
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let mut rest = self;
        iter::from_fn(move || {
            let top = rest.top()?;
            rest = rest.without_first(1);
            Some(top)
        })
    }

    /// Removes the top `count` pieces, of which there must be that many.
    #[inline(always)]
    pub(super) fn without_first(self, count: u8) -> Self {
        Self {
            black: self.black >> count,
            kings: self.kings >> count,
            len: self.len - count,
        }
    }

    #[inline(always)]
    fn first(self, count: u8) -> Self {
        Self {
            black: self.black & below(count),
            kings: self.kings & below(count),
            len: count,
        }
    }

    #[inline(always)]
    pub(super) fn over(self, lower: Self) -> Self {
        Self {
            black: self.black | lower.black << self.len,
            kings: self.kings | lower.kings << self.len,
            len: self.len + lower.len,
        }
    }
}

impl FromIterator<Piece> for Pile {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let one = |piece: Piece| Self::of(piece.side, piece.is_king().into(), 1);
        pieces
            .into_iter()
            .map(one)
            .fold(Self::default(), Self::over)
    }
}

#[inline(always)]
fn below(bit: u8) -> u64 {
    (1 << bit) - 1
}

/// `Stacks` holds all the pieces under the tops of a one-word board: the piles of its squares, end
/// to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stacks {
    /// Holds the squares that have a pile.
    tall: Bitboard<1>,
    all: Pile,
    /// Has a bit for the last piece of each square's pile.
    ends: u64,
}

/// A bit range says where a square's pile is among them all, or would be.
#[derive(Clone, Copy)]
pub(super) struct BitRange {
    pub start: u8,
    pub len: u8,
}

impl BitRange {
    #[inline(always)]
    pub fn bits(self) -> u64 {
        below(self.len) << self.start
    }
}

impl Stacks {
    #[inline(always)]
    pub fn is_tall(&self, square: u8) -> bool {
        square < 64 && self.tall.has(square)
    }

    #[inline(always)]
    pub(super) fn range(&self, square: u8) -> BitRange {
        let mut later_ends = self.ends;
        let mut start = 0;
        let mut earlier = self.tall.0[0] & below(square);
        while earlier != 0 {
            start = later_ends.trailing_zeros() as u8 + 1;
            later_ends &= later_ends - 1;
            earlier &= earlier - 1;
        }
        let end = if self.tall.has(square) {
            later_ends.trailing_zeros() as u8 + 1
        } else {
            start
        };
        BitRange {
            start,
            len: end - start,
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, range: BitRange) -> Pile {
        self.all.without_first(range.start).first(range.len)
    }

    /// Gives the pile under the top piece of `square`.
    pub fn under(&self, square: u8) -> Pile {
        if self.is_tall(square) {
            self.at(self.range(square))
        } else {
            Pile::default()
        }
    }

    /// Lists each square that has a pile, with that pile.
    #[inline(always)]
    pub fn piles(self) -> impl Iterator<Item = (u8, Pile)> {
        let mut start = 0;
        self.tall.bits().map(move |square| {
            let len = (self.ends >> start).trailing_zeros() as u8 + 1;
            let pile = self.at(BitRange { start, len });
            start += len;
            (square, pile)
        })
    }

    /// Puts `pile` under the top of `square`, and gives what was there.
    #[inline(always)]
    pub fn replace(&mut self, square: u8, pile: Pile) -> Pile {
        if pile.len == 0 && !self.is_tall(square) {
            return pile;
        }
        let range @ BitRange { start, len } = self.range(square);
        let old = self.at(range);
        self.all = self
            .all
            .first(start)
            .over(pile)
            .over(self.all.without_first(start + len));
        let own_end = (1 << pile.len >> 1) << start;
        self.ends =
            self.ends & below(start) | own_end | self.ends >> (start + len) << (start + pile.len);
        self.tall &= !Bitboard::bit(square);
        if pile.len > 0 {
            self.tall |= Bitboard::bit(square);
        }
        old
    }

    #[inline(always)]
    pub(in crate::movegen) fn words(&self) -> Bitboard<4> {
        Bits([self.tall.0[0], self.all.black, self.all.kings, self.ends])
    }

    /// Rebuilds the stacks from what `words` gave.
    pub(in crate::movegen) fn from_words([tall, black, kings, ends]: [u64; 4]) -> Self {
        let len = (u64::BITS - ends.leading_zeros()) as u8;
        Self {
            tall: Bits([tall]),
            all: Pile { black, kings, len },
            ends,
        }
    }
}

#[test]
fn piles_read_back_whatever_the_order_of_changes() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut stacks = Stacks::default();
    let mut plain = vec![Vec::new(); 64];
    for _ in 0..20_000 {
        let square = random.u8(..64);
        plain[usize::from(square)].clear();
        let room = 63 - plain.iter().map(Vec::len).sum::<usize>();
        let height = [0, 0, room, random.usize(..=room.min(3))][random.usize(..4)];
        let piece = |_| Piece {
            side: Side::BOTH[random.usize(..2)],
            kind: Kind::king_if(random.bool()),
        };
        plain[usize::from(square)] = (0..height).map(piece).collect();
        stacks.replace(square, plain[usize::from(square)].iter().copied().collect());

        let mut afresh = Stacks::default();
        for (square, pieces) in (0..).zip(&plain) {
            assert_eq!(stacks.under(square).pieces().collect::<Vec<_>>(), *pieces);
            afresh.replace(square, pieces.iter().copied().collect());
        }
        assert_eq!(stacks, afresh);
        assert!(
            stacks
                .piles()
                .all(|(square, pile)| pile == stacks.under(square))
        );
    }
}
