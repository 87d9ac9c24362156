//! Counts the leaves of the move tree (perft), with threads, a cache and progress.
//!
//! For a short count, [`Position::perft`] is enough.
//!
//! ```
//! use draughtsman::perft::{Options, Perft};
//! use draughtsman::{Progress, Variant};
//!
//! let variant = Variant::bundled("international")?;
//! let perft = Perft::new(&variant, Options::default().with_threads(2).with_cache(16 << 20));
//! assert_eq!(perft.count(&variant.start(), 8, &Progress::new())?, 6_483_961);
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod batch;

mod cache;
mod counter;
mod position;
mod session;
mod split;

use std::fmt;

use counter::CountFailure;
use session::{AnySession, Session};

use crate::{
    Position, Route, Variant,
    cpu::InstructionSet,
    diagnostics::{Code, Diagnostic, Result, printable},
    jobs::{Progress, Shard},
    movegen::{Counting, with_generator},
};

const GENERAL: &str = "general";

/// No count can go deeper than this.
pub const MAX_DEPTH: u32 = 64;

pub(crate) fn check_depth(depth: u32) -> Result<()> {
    if depth <= MAX_DEPTH {
        return Ok(());
    }
    let message = format!("depth {depth} is past the limit of {MAX_DEPTH}");
    Err(Diagnostic::error(Code::OutOfRange, message).into())
}

/// Lists the names of the instruction sets that a count can use, the slowest first. The first is
/// `general`, which is the general path with no vectors.
pub fn instruction_sets() -> impl Iterator<Item = &'static str> {
    [GENERAL]
        .into_iter()
        .chain(InstructionSet::NAMES.iter().copied())
}

/// These options say how to count. The default is one thread and no cache.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub(crate) counting: Counting,
    pub(crate) threads: usize,
    pub(crate) cache_bytes: usize,
    pub(crate) shard: Shard,
    /// Chooses the batch path's vectors. `None` counts by the general path alone.
    pub(crate) instructions: Option<InstructionSet>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            counting: Counting::Moves,
            threads: 1,
            cache_bytes: 0,
            shard: Shard::WHOLE,
            instructions: Some(InstructionSet::best()),
        }
    }
}

impl Options {
    /// Counts on up to this many threads, the caller's among them.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Counts each route of a capture as a move of its own, as some other programs do.
    #[must_use]
    pub fn counting_routes(self) -> Self {
        Self {
            counting: Counting::Routes,
            ..self
        }
    }

    /// Counts only one part of the tree. The parts add up to the whole.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Counts with one of the [`instruction_sets`], and not with the fastest that this processor
    /// has. It fails if the processor lacks that one.
    pub fn with_instruction_set(self, name: &str) -> Result<Self> {
        let instructions = InstructionSet::named(name);
        if instructions.is_none() && name != GENERAL {
            let message = format!("this processor does not have {}", printable(name));
            return Err(Diagnostic::error(Code::Unsupported, message).into());
        }
        Ok(Self {
            instructions,
            ..self
        })
    }

    /// Keeps counts already made in up to this many bytes. They are exact: no hash stands for a
    /// position.
    #[must_use]
    pub fn with_cache(self, bytes: usize) -> Self {
        Self {
            cache_bytes: bytes,
            ..self
        }
    }
}

/// A `Perft` counts positions of one variant, and keeps its cache from one count to the next.
pub struct Perft {
    variant: Variant,
    counting: Counting,
    session: Box<dyn AnySession>,
}

/// A branch is the part of a count that is under one first move.
#[derive(Clone, Debug)]
pub struct Branch {
    /// Holds the first move.
    pub first: Route,
    /// Counts the leaves under that move.
    pub leaves: u128,
}

impl Perft {
    /// Makes a counter with an empty cache.
    pub fn new(variant: &Variant, options: Options) -> Self {
        let session: Box<dyn AnySession> = with_generator!(variant.generator(), generator => {
            Box::new(Session::new(generator, options))
        });
        Self {
            variant: variant.clone(),
            counting: options.counting,
            session,
        }
    }

    /// Counts the lines of `depth` moves from `position`. The depth is at most 64, and draws are
    /// ignored.
    pub fn count(&self, position: &Position, depth: u32, progress: &Progress) -> Result<u128> {
        self.variant.check_owns(position)?;
        check_depth(depth)?;
        let leaves = self.session.count(&position.state, depth, progress);
        let leaves = leaves.map_err(|failure| failure.into_error(&self.variant, depth))?;
        progress.unless_cancelled()?;
        Ok(leaves)
    }

    /// Counts under each first move apart. Their sum is known to fit, and at depth 0 there are
    /// none.
    pub fn divide(
        &self,
        position: &Position,
        depth: u32,
        progress: &Progress,
    ) -> Result<Vec<Branch>> {
        if depth == 0 {
            return Ok(Vec::new());
        }
        let overflow = || CountFailure::Overflow.into_error(&self.variant, depth);
        let mut moves = position.moves_by(self.counting)?;
        moves.sort_unstable();
        let mut total = 0_u128;
        let mut branches = Vec::new();
        for first in position.routes()? {
            let routes = moves.partition_point(|mv| mv <= first.as_move())
                - moves.partition_point(|mv| mv < first.as_move());
            let under_each = self.count(&position.after(first.as_move()), depth - 1, progress)?;
            let leaves = under_each
                .checked_mul(routes as u128)
                .ok_or_else(overflow)?;
            total = total.checked_add(leaves).ok_or_else(overflow)?;
            branches.push(Branch { first, leaves });
        }
        Ok(branches)
    }
}

impl fmt::Debug for Perft {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Perft").field(&self.variant).finish()
    }
}
