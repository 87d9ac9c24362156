//! Defines the objects that both the workbench and `--json` give. Their keys are a promise to
//! programs.

mod explain;
mod explore;
mod game;
mod puzzle;
mod selfplay;

pub(crate) use explain::Difference;
pub(crate) use explore::Candidate;
pub(crate) use game::{BundledVariant, Diagnostic, Failure, Move};
pub(crate) use puzzle::Puzzle;
pub(crate) use selfplay::{Estimate, Summary};

pub(crate) fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
