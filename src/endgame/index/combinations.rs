//! Ranks the ways to put some like pieces on a set of squares.

use std::hint::select_unpredictable;

use crate::table::Bitboard;

/// The combinations are the binomial coefficients, which rank a set by its highest member first.
#[derive(Clone)]
pub(super) struct Combinations {
    /// `choose[k][n]` is the number of ways to choose `k + 1` of `n`. It saturates.
    choose: Vec<[u64; 256]>,
}

impl Combinations {
    pub fn new(most_pieces: usize) -> Self {
        let mut choose = Vec::with_capacity(most_pieces);
        let mut fewer = [1_u64; 256];
        for _ in 0..most_pieces {
            let mut row = [0_u64; 256];
            for n in 1..row.len() {
                row[n] = row[n - 1].saturating_add(fewer[n - 1]);
            }
            choose.push(row);
            fewer = row;
        }
        Self { choose }
    }

    /// Counts the ways to put `pieces` on so many `squares`.
    pub fn count(&self, pieces: usize, squares: usize) -> u64 {
        match (pieces, squares) {
            (0, _) => 1,
            (_, ..256) => self.choose[pieces - 1][squares],
            _ => self
                .count(pieces, 255)
                .saturating_add(self.count(pieces - 1, 255)),
        }
    }

    /// Gives the rank of `pieces`, which stand on some of `squares`.
    #[inline(always)]
    pub fn rank<const N: usize>(&self, pieces: Bitboard<N>, squares: Bitboard<N>) -> u64 {
        let (mut rank, mut nth) = (0, 0);
        for bit in pieces.bits() {
            rank += self.choose[nth][usize::from(squares.below(bit).len() as u8)];
            nth += 1;
        }
        rank
    }

    /// Gives the set of `pieces` of `squares` that has `rank`.
    #[inline(always)]
    pub fn set<const N: usize>(
        &self,
        mut pieces: usize,
        mut rank: u64,
        squares: Bitboard<N>,
    ) -> Bitboard<N> {
        let mut set = Bitboard::none();
        while pieces > 0 {
            pieces -= 1;
            let choose = &self.choose[pieces];
            let nth = if pieces == 0 {
                rank as usize
            } else {
                last_within(&choose[..squares.len() as usize], rank)
            };
            rank -= choose[nth];
            set |= Bitboard::bit(squares.nth(nth as u32));
        }
        set
    }
}

/// Finds the last of the rising `ways` that is no more than `rank`. The first must be.
#[inline(always)]
fn last_within(ways: &[u64], rank: u64) -> usize {
    let (mut first, mut length) = (0, ways.len());
    while length > 1 {
        let half = length / 2;
        first = select_unpredictable(ways[first + half] <= rank, first + half, first);
        length -= half;
    }
    first
}

#[test]
fn each_set_has_a_rank_of_its_own() {
    let combinations = Combinations::new(3);
    let squares: Bitboard<2> = (3..120).step_by(7).collect();
    assert_eq!(combinations.count(3, 17), 680);
    assert_eq!(combinations.count(2, 256), 32_640);
    for rank in 0..680 {
        let set = combinations.set(3, rank, squares);
        assert!(set.len() == 3 && !set.meets(!squares));
        assert_eq!(combinations.rank(set, squares), rank);
    }
}
