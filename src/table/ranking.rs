//! Compiles the `priority` setting to weights, so that captures compare as numbers.

use super::Bitboard;
use crate::rules::{Criterion, Duty, Kind, RulesOfPlay, Side};

/// A ranking says which captures go first.
///
/// Every criterion but `earliest-kings` is a sum over the mover and the pieces taken. Giving each
/// its own field of bits, the first criterion highest, makes one sum that sorts as the whole list
/// does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ranking {
    /// Holds the weight for each `Kind` of capturing piece.
    pub mover: [u64; Kind::COUNT],
    /// Holds the weight for each `Kind` of piece taken.
    pub victim: [u64; Kind::COUNT],
    /// Masks the bits of the sum that belong to the criteria after `earliest-kings`, if that is
    /// used.
    pub after_order: Option<u64>,
    pub has_criteria: bool,
}

impl Ranking {
    /// No sum needs more bits than this.
    pub const BITS: u32 = 40;

    pub(super) fn new(rules: &RulesOfPlay, side: Side) -> Self {
        // Under the huff every capture is legal, and another table says which are due.
        let criteria = if rules.obligation == Duty::Huff {
            &[]
        } else {
            &rules.priority[..]
        };
        let mut ranking = Self {
            has_criteria: !criteria.is_empty(),
            ..Self::default()
        };
        let mut unit = 1;
        let values = Kind::ALL.map(|kind| rules.piece(side.opponent(), kind).value.into());
        let [none, all] = [0, 1].map(|weight| [weight; Kind::COUNT]);
        let [men, kings] = [true, false]
            .map(|is_man| Kind::ALL.map(|kind| u64::from((kind == Kind::Man) == is_man)));
        for criterion in criteria.iter().rev() {
            // A capture takes at most 255 pieces, each worth at most 10000.
            let (mover, victim, bits) = match criterion {
                Criterion::MostPieces => (none, all, 8),
                Criterion::MostKings => (none, kings, 8),
                Criterion::MostValue => (none, values, 22),
                Criterion::WithKing => (kings, none, 1),
                Criterion::WithMan => (men, none, 1),
                Criterion::EarliestKings => {
                    ranking.after_order = Some(unit - 1);
                    continue;
                }
            };
            for kind in 0..Kind::COUNT {
                ranking.mover[kind] += mover[kind] * unit;
                ranking.victim[kind] += victim[kind] * unit;
            }
            unit <<= bits;
        }
        ranking
    }

    /// Says whether every capture ranks as high as any other.
    pub fn is_level(&self) -> bool {
        !self.has_criteria
    }

    /// Says whether taking a king can rank otherwise than taking a man.
    #[inline(always)]
    pub fn tells_victims_apart(&self) -> bool {
        self.victim[0] != self.victim[1] || self.after_order.is_some()
    }

    /// Says whether taking one more man raises the rank.
    #[inline(always)]
    pub fn prefers_longer(&self) -> bool {
        self.victim[0] > 0
    }

    /// Gives the rank of a capture by `mover` before its first jump.
    #[inline(always)]
    pub fn start<const N: usize>(&self, mover: Kind) -> Rank<N> {
        self.split(self.mover[mover as usize], Bitboard::none())
    }

    /// Gives the rank after jump number `jump`, from 0, takes `victim`.
    #[inline(always)]
    pub fn after_jump<const N: usize>(&self, rank: Rank<N>, jump: u8, victim: Kind) -> Rank<N> {
        let mut order = rank.order;
        if self.after_order.is_some() && victim != Kind::Man {
            order.0[usize::from(jump / 64) % N] |= 1 << (63 - jump % 64);
        }
        self.split(
            rank.before_order + rank.after_order + self.victim[victim as usize],
            order,
        )
    }

    #[inline(always)]
    fn split<const N: usize>(&self, sum: u64, order: Bitboard<N>) -> Rank<N> {
        let low = self.after_order.unwrap_or(0);
        Rank {
            before_order: sum & !low,
            order,
            after_order: sum & low,
        }
    }
}

/// A rank is the priority of one capture. The greater of two goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank<const N: usize> {
    before_order: u64,
    /// Has a bit for each jump that takes a king, the first jump highest.
    order: Bitboard<N>,
    after_order: u64,
}

impl<const N: usize> Rank<N> {
    pub const LOWEST: Self = Self {
        before_order: 0,
        order: super::Bits([0; N]),
        after_order: 0,
    };
}
