//! Adds `Position::perft`, the count with no threads, cache or progress.

use super::{check_depth, counter::Counter};
use crate::{
    Position,
    cpu::InstructionSet,
    diagnostics::Result,
    movegen::{Counting, with_generator},
};

impl Position {
    /// Counts the lines of `depth` moves from here. The depth is at most 64, and draws are ignored.
    ///
    /// For threads, a cache or progress, see [`perft`](crate::perft).
    pub fn perft(&self, depth: u32) -> Result<u128> {
        check_depth(depth)?;
        let leaves = with_generator!(self.variant.generator(), generator => {
            Counter::new(generator, Counting::Moves, Some(InstructionSet::best()), None)
                .count(&self.state.narrow(), depth)
        });
        leaves.map_err(|failure| failure.into_error(&self.variant, depth))
    }
}
