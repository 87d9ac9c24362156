//! An action is a pair of squares: `from * squares + to`, counting in the order of their numbers.

use crate::Variant;

/// A pair is the two squares of an action, as bits.
pub(super) type Pair = [u8; 2];

pub(super) struct Actions {
    /// The squares have these bits, in the order of their numbers.
    bits: Vec<u8>,
    /// Each bit indexes its square's place in that order.
    ranks: [usize; 256],
}

impl Actions {
    pub fn new(variant: &Variant) -> Self {
        let squares = variant.numbering().squares().iter();
        let bits: Vec<u8> = squares.map(|&it| variant.layout().bit(it)).collect();
        let mut ranks = [0; 256];
        for (rank, &bit) in bits.iter().enumerate() {
            ranks[usize::from(bit)] = rank;
        }
        Self { bits, ranks }
    }

    pub fn count(&self) -> usize {
        self.bits.len() * self.bits.len()
    }

    pub fn of(&self, [from, to]: Pair) -> usize {
        self.ranks[usize::from(from)] * self.bits.len() + self.ranks[usize::from(to)]
    }

    /// Gives the squares of `action`, or `None` if there is no such action.
    pub fn pair(&self, action: i64) -> Option<Pair> {
        let (action, squares) = (u32::try_from(action).ok()?, self.bits.len() as u32);
        let bit = |rank: u32| self.bits.get(rank as usize).copied();
        Some([bit(action / squares)?, bit(action % squares)?])
    }
}
