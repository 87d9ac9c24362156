//! Defines what a count needs of the batch path, whatever the storage and the size of its vectors.

use crate::{
    cpu::InstructionSet,
    movegen::{Counting, Generator, Kinds, State, Storage, TooManyJumps},
    rules::Side,
};

/// A pipeline covers at most this many plies: enough that its queues are nearly always full, and
/// too few for a count to overflow.
pub(crate) const MAX_DEPTH: u32 = 7;

/// A batched generator is one whose counts the batch path may be able to take over.
pub(crate) trait Batched<const N: usize, S: Storage> {
    /// Makes a pipeline, unless the rules or the processor leave the count to the general path.
    fn pipeline(&self, _: Counting, _: InstructionSet) -> Option<Box<dyn Pipeline<N, S> + '_>> {
        None
    }
}

impl<const N: usize> Batched<N, Kinds<N>> for Generator<N, Kinds<N>> {}

/// A pipeline counts the leaves under positions that are near them. It has a stage of queues for
/// each ply.
pub(crate) trait Pipeline<const N: usize, S: Storage> {
    /// Queues a position, or gives false if it cannot count it. Until `finish`, all positions must
    /// descend from the same root.
    fn add(&mut self, state: &State<N, S>, depth: usize) -> bool;

    /// Empties the stage at `depth`, in which `side` is to move, into the next.
    fn drain(&mut self, side: Side, depth: usize);

    fn take_leaves(&mut self) -> Result<u64, TooManyJumps>;

    /// Counts the leaves under all that was added, given the side to move and the depth at the
    /// root.
    fn finish(&mut self, mut side: Side, depth: usize) -> Result<u64, TooManyJumps> {
        for depth in (1..=depth).rev() {
            self.drain(side, depth);
            side = side.opponent();
        }
        self.take_leaves()
    }
}
