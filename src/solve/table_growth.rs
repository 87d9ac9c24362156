//! Solves the tables of all the endings that a position can lead to, one piece more at a time.

use crate::{
    Position, Progress,
    diagnostics::{Code, Result},
    endgame::{Materials, Tables, pieces},
    movegen::{Generator, Storage},
};

/// Growing tables have every ending below one root, up to some number of pieces.
pub(super) struct GrowingTables<const N: usize, S: Storage> {
    pub tables: Tables<N, S>,
    root: Materials,
    /// No table holds a position with men in hand.
    is_root_on_board: bool,
    most_pieces: u16,
    /// Says whether they have run out of memory. What the moves of kinds take cannot be foreseen.
    is_full: bool,
}

impl<const N: usize, S: Storage> GrowingTables<N, S> {
    /// Starts with nothing solved. Tables are of use only once they have more than the `stored_pieces` of any files.
    pub fn new(root: &Position, generator: &Generator<N, S>, stored_pieces: u16) -> Self {
        Self {
            tables: Tables::new(root.variant(), generator),
            root: root.state.materials(),
            is_root_on_board: !root.state.has_men_in_hand(),
            most_pieces: stored_pieces,
            is_full: false,
        }
    }

    /// Gives the number of pieces up to which they have every position that has no men in hand.
    pub fn most_pieces(&self) -> u16 {
        self.most_pieces
    }

    pub fn bytes(&self) -> u64 {
        self.tables.bytes()
    }

    /// Gives what they would take with one piece more, or `None` if they can grow no more.
    pub fn bytes_when_grown(&self) -> Option<u64> {
        let classes = self.tables.classes_within(self.root, self.most_pieces + 1);
        let grows = !self.is_full && classes.iter().any(|it| !self.tables.has(it[0]));
        grows.then(|| self.tables.bytes_for(&classes))
    }

    /// Says whether they can grow to hold the root itself within `bytes`.
    pub fn can_reach_root(&self, bytes: u64) -> bool {
        // Listing the smaller sets of a huge one would itself take long.
        self.is_root_on_board && self.tables.bytes_for(&[vec![self.root]]) <= bytes && {
            let classes = self.tables.classes_within(self.root, pieces(self.root));
            !classes.is_empty() && self.tables.bytes_for(&classes) <= bytes
        }
    }

    /// Solves those with one piece more, on rayon's current thread pool.
    pub fn grow(&mut self, memory: u64, progress: &Progress) -> Result<()> {
        let classes = self.tables.classes_within(self.root, self.most_pieces + 1);
        match self.tables.solve(&classes, memory, progress) {
            Ok(()) => self.most_pieces += 1,
            Err(error) if error.code() == Code::OutOfMemory => self.is_full = true,
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
