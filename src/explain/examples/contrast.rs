//! Compares what two variants make of one position.

use crate::{Position, Variant};

/// A digest stands for all the positions that the legal moves lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Digest {
    pub moves: usize,
    sum: u64,
}

impl Digest {
    /// Makes the digest of `position`, unless it has too many captures to list.
    pub fn of(position: &Position) -> Option<Self> {
        let moves = position.moves().ok()?;
        let hashes = moves.iter().map(|mv| position.state_after(mv).hash());
        Some(Self {
            moves: moves.len(),
            sum: hashes.fold(0, u64::wrapping_add),
        })
    }
}

/// A contrast is the way in which two variants differ in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Contrast {
    /// They allow different numbers of moves.
    Count,
    /// They allow as many moves, which lead to different positions.
    Effects,
    /// They allow the same moves, and give different results.
    Result,
}

impl Contrast {
    /// Compares `position` with the same under `other`, which must have the same board.
    pub fn between(position: &Position, other: &Variant) -> Option<Self> {
        Self::given(position, Digest::of(position)?, other)
    }

    /// Does as `between` does, for a position whose `digest` is known.
    pub fn given(position: &Position, digest: Digest, other: &Variant) -> Option<Self> {
        let compare = |twin: &Position| {
            let theirs = Digest::of(twin)?;
            let winner = |it: &Position| it.result().map(|outcome| outcome.winner());
            if theirs.moves != digest.moves {
                Some(Self::Count)
            } else if theirs != digest {
                Some(Self::Effects)
            } else {
                (winner(position) != winner(twin)).then_some(Self::Result)
            }
        };
        compare(&Position::new(other, position.state))?;
        // Only a FEN shows whether the other rules have such a position at all.
        compare(&position.under(other)?)
    }
}
