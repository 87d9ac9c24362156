//! The value of any position, a game's start among them, with the draw rules left out.
//!
//! Tables work back from the game's end, a piece more at a time, and a proof search works forward
//! to meet them. Either may be the cheaper, so they take turns, with about the same work for each.

mod answer;
mod buckets;
mod draw_rules;
mod explorer;
mod graph;
mod lead;
mod positions;
mod proof;
#[cfg(test)]
mod random_games;
mod wording;

pub(crate) use answer::{Answer, Limit, Proved};

use crate::{Error, text::Code};

/// Why a search has ended without its answer.
#[derive(Debug)]
enum Stop {
    At(Limit),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error.kind() {
            Code::Cancelled => Self::At(Limit::Time),
            Code::OutOfMemory => Self::At(Limit::Memory),
            _ => Self::Failed(error),
        }
    }
}
