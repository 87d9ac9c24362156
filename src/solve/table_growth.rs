//! Solves the tables of all the endings that a position can lead to, one piece more at a time.

use crate::{
    Position, Progress,
    diagnostics::Result,
    endgame::{BYTES_PER_POSITION, Materials, Tables, pieces},
    movegen::Generator,
};

/// Growing tables have every ending below one root, up to some number of pieces.
pub(super) struct GrowingTables<const N: usize> {
    pub tables: Tables<N>,
    root: Materials,
    /// No table holds a position with men in hand.
    is_root_on_board: bool,
    most_pieces: u16,
}

impl<const N: usize> GrowingTables<N> {
    /// Starts with nothing solved.
    pub fn new(root: &Position, generator: Generator<N>) -> Self {
        Self {
            tables: Tables::new(root.variant(), generator),
            root: root.state.materials(),
            is_root_on_board: !root.state.has_men_in_hand(),
            most_pieces: 0,
        }
    }

    /// Gives the number of pieces up to which they have every position that has no men in hand and
    /// cannot have a streak.
    pub fn most_pieces(&self) -> u16 {
        self.most_pieces
    }

    pub fn bytes(&self) -> u64 {
        self.tables.bytes()
    }

    /// Gives what they would take with one piece more, or `None` if no table has that many.
    pub fn bytes_when_grown(&self) -> Option<u64> {
        let sets = self.tables.sets_within(self.root, self.most_pieces + 1);
        let grows = sets.iter().any(|&it| !self.tables.has(it));
        grows.then(|| self.bytes_of(&sets))
    }

    /// Says whether they can grow to hold the root itself within `bytes`.
    pub fn can_reach_root(&self, bytes: u64) -> bool {
        // Listing the smaller sets of a huge one would itself take long.
        self.is_root_on_board && self.bytes_of(&[self.root]) <= bytes && {
            let sets = self.tables.sets_within(self.root, pieces(self.root));
            sets.contains(&self.root) && self.bytes_of(&sets) <= bytes
        }
    }

    /// Solves those with one piece more, on rayon's current thread pool.
    pub fn grow(&mut self, progress: &Progress) -> Result<()> {
        let sets = self.tables.sets_within(self.root, self.most_pieces + 1);
        self.tables.solve(&sets, progress)?;
        self.most_pieces += 1;
        Ok(())
    }

    fn bytes_of(&self, sets: &[Materials]) -> u64 {
        self.tables
            .positions_in(sets)
            .saturating_mul(BYTES_PER_POSITION)
    }
}
