//! The plain count of a position's move tree.

use super::{Position, Variant};
use crate::{
    diagnostics::{Code, Diagnostic, Error, Result},
    jobs::cancelled,
    movegen::{CountFailure, Counter, Counting, batch::InstructionSet, with_generator},
};

pub(crate) const MAX_PERFT_DEPTH: u32 = 64;

impl Position {
    /// The number of lines of `depth` moves from here, at most 64. Draws are ignored.
    ///
    /// For threads, a cache or progress, see [`perft`](crate::perft).
    pub fn perft(&self, depth: u32) -> Result<u128> {
        check_perft_depth(depth)?;
        let leaves = with_generator!(self.variant.generator(), generator => {
            Counter::new(generator, Counting::Moves, Some(InstructionSet::best()), None)
                .count(&self.state.resize(), depth)
        });
        leaves.map_err(|failure| self.variant.count_failed(failure, depth))
    }
}

pub(crate) fn check_perft_depth(depth: u32) -> Result<()> {
    if depth <= MAX_PERFT_DEPTH {
        return Ok(());
    }
    let message = format!("depth {depth} is past the limit of {MAX_PERFT_DEPTH}");
    Err(Diagnostic::error(Code::OutOfRange, message).into())
}

impl Variant {
    pub(crate) fn count_failed(&self, failure: CountFailure, depth: u32) -> Error {
        match failure {
            CountFailure::Jumps(jumps) => self.too_many_jumps(jumps),
            CountFailure::Cancelled => cancelled(),
            CountFailure::Overflow => {
                let message = format!("the count at depth {depth} passes the limit of 2^128");
                Diagnostic::error(Code::CountOverflow, message).into()
            }
        }
    }
}
