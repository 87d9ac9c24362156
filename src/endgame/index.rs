//! Numbers the placements of one set of material.
//!
//! Each kind of piece is a combination of the squares open to it. The two sides' men are numbered
//! apart, so a few numbers put two men on one square and stand for nothing.

use crate::{
    Side,
    movegen::{Generator, State},
    rules::Material,
    table::Bitboard,
};

/// Holds White's material, and then Black's.
pub(crate) type Materials = [Material; 2];

/// An index maps the positions of one set of material to numbers, and back.
pub(super) struct Index<const N: usize> {
    playable: Bitboard<N>,
    /// Holds, for each `Side`, the squares on which its men may stand.
    open_to_men: [Bitboard<N>; 2],
    /// Holds White's men, Black's men, White's kings and Black's kings, in that order.
    groups: [Group; 4],
    /// Holds, for each bit, the bits below it.
    below: Vec<Bitboard<N>>,
    /// `choose[k][n]` is the number of ways to choose `k` of `n`.
    choose: Vec<[u64; 257]>,
}

/// A group is the pieces of one side and kind.
struct Group {
    pieces: usize,
    placements: u64,
}

impl<const N: usize> Index<N> {
    pub fn new(generator: &Generator<N>, [white, black]: Materials) -> Self {
        let counts = [white.men, black.men, white.kings, black.kings].map(usize::from);
        let mut choose = vec![[1_u64; 257]];
        for k in 1..=counts.into_iter().max().unwrap_or(0) {
            let mut row = [0_u64; 257];
            (1..row.len()).for_each(|n| row[n] = row[n - 1].saturating_add(choose[k - 1][n - 1]));
            choose.push(row);
        }
        let open_to_men = Side::BOTH.map(|side| generator.side(side).open_to_men);
        let after_men = (generator.playable.len() as usize).saturating_sub(counts[0] + counts[1]);
        let room = [
            open_to_men[0].len() as usize,
            open_to_men[1].len() as usize,
            after_men,
            after_men.saturating_sub(counts[2]),
        ];
        let groups = std::array::from_fn(|group| Group {
            pieces: counts[group],
            placements: choose[counts[group]][room[group]],
        });
        let below = (0..64 * N)
            .map(|bit| (0..bit).map(|lower| lower as u8).collect())
            .collect();
        Self {
            playable: generator.playable,
            open_to_men,
            groups,
            below,
            choose,
        }
    }

    /// Counts the numbers, with either side to move. It saturates at `u64::MAX`.
    pub fn size(&self) -> u64 {
        self.groups
            .iter()
            .fold(2, |size, group| size.saturating_mul(group.placements))
    }

    #[inline(always)]
    fn squares_for(&self, group: usize, taken: Bitboard<N>) -> Bitboard<N> {
        self.open_to_men
            .get(group)
            .copied()
            .unwrap_or(self.playable & !taken)
    }

    #[inline(always)]
    pub fn number(&self, state: &State<N>) -> usize {
        let [white, black] = [state.pieces(Side::White), state.pieces(Side::Black)];
        let mut number = state.side as u64;
        let mut taken = Bitboard::none();
        for (group, pieces) in [
            white & !state.kings,
            black & !state.kings,
            white & state.kings,
            black & state.kings,
        ]
        .into_iter()
        .enumerate()
        {
            let squares = self.squares_for(group, taken);
            number *= self.groups[group].placements;
            for (bit, choose) in pieces.bits().zip(&self.choose[1..]) {
                number += choose[(squares & self.below[usize::from(bit)]).len() as usize];
            }
            taken |= pieces;
        }
        number as usize
    }

    #[inline(always)]
    pub fn state(&self, number: usize) -> Option<State<N>> {
        let mut rest = number as u64;
        let mut ranks = [0; 4];
        for group in (0..4).rev() {
            ranks[group] = rest % self.groups[group].placements;
            rest /= self.groups[group].placements;
        }
        let mut sets = [Bitboard::none(); 4];
        let mut taken = Bitboard::none();
        for group in 0..4 {
            let squares = self.squares_for(group, taken);
            for choose in self.choose[1..=self.groups[group].pieces].iter().rev() {
                let nth = last_within(&choose[..squares.len() as usize], ranks[group]);
                ranks[group] -= choose[nth];
                sets[group] |= Bitboard::bit(squares.nth(nth)?);
            }
            taken |= sets[group];
        }
        let white = sets[0] | sets[2];
        let black = sets[1] | sets[3];
        let kings = sets[2] | sets[3];
        let state = if rest == 0 {
            State::new(Side::White, white, black, kings)
        } else {
            State::new(Side::Black, black, white, kings)
        };
        (!sets[0].meets(sets[1])).then_some(state)
    }
}

/// Finds the last of the rising `ways` that is no more than `rank`. The first must be.
#[inline(always)]
fn last_within(ways: &[u64], rank: u64) -> usize {
    let (mut first, mut length) = (0, ways.len());
    while length > 1 {
        let half = length / 2;
        first = std::hint::select_unpredictable(ways[first + half] <= rank, first + half, first);
        length -= half;
    }
    first
}
