//! Folds an index along the symmetries of its material, so that it numbers only one of each set of
//! mirror images.

use super::combinations::Combinations;
use crate::{endgame::symmetry::Symmetry, table::Bitboard};

/// A folding has a table of its leader's placements, so a leader with more than this is not folded.
pub(super) const MAX_LEADER_PLACEMENTS: u64 = 1 << 20;

/// A folding keeps the lowest of each set of images of one group of pieces, the leader. Where the leader
/// is its own image, the other pieces decide.
#[derive(Clone)]
pub(super) struct Folding {
    /// The one that changes nothing comes first.
    pub symmetries: Vec<Symmetry>,
    /// Holds the lowest image of each rank of the leader.
    lowest: Vec<Lowest>,
    /// Holds the rank of each placement that is kept, by its digit.
    kept: Vec<u32>,
}

/// `Lowest` describes the lowest image of one placement of the leader.
#[derive(Clone, Copy)]
pub(super) struct Lowest {
    pub digit: u32,
    /// Has a bit for each of the symmetries that give that image.
    pub symmetries: u8,
}

impl Folding {
    /// Makes the folding of a leader of so many `pieces` on `squares`.
    pub fn new<const N: usize>(
        symmetries: Vec<Symmetry>,
        combinations: &Combinations,
        pieces: usize,
        squares: Bitboard<N>,
    ) -> Self {
        let (mut lowest, mut kept) = (Vec::<Lowest>::new(), Vec::new());
        for rank in 0..combinations.count(pieces, squares.len() as usize) {
            let set = combinations.set(pieces, rank, squares);
            let (mut least, mut giving) = (rank, 1);
            for (nth, symmetry) in symmetries.iter().enumerate().skip(1) {
                let image = combinations.rank(symmetry.of_squares(set), squares);
                if image < least {
                    (least, giving) = (image, 0);
                }
                giving |= u8::from(image == least) << nth;
            }
            let digit = lowest
                .get(least as usize)
                .map_or(kept.len() as u32, |it| it.digit);
            kept.extend((least == rank).then_some(rank as u32));
            lowest.push(Lowest {
                digit,
                symmetries: giving,
            });
        }
        Self {
            symmetries,
            lowest,
            kept,
        }
    }

    pub fn digits(&self) -> u64 {
        self.kept.len() as u64
    }

    #[inline(always)]
    pub fn lowest(&self, rank: u64) -> Lowest {
        self.lowest[rank as usize]
    }

    /// Says whether the placement that has `digit` is one of its own images, so that the other pieces decide.
    #[inline(always)]
    pub fn is_own_image(&self, digit: u64) -> bool {
        self.lowest(self.rank_of(digit)).symmetries != 1
    }

    #[inline(always)]
    pub fn rank_of(&self, digit: u64) -> u64 {
        self.kept[digit as usize].into()
    }
}
