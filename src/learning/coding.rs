//! Lays out the arrays that an agent reads.

use super::{actions::Actions, planes::Planes};
use crate::{
    Side,
    diagnostics::{Code, Diagnostic, Result, grouped},
};

/// A coding turns the moves and positions of one variant into numbers.
pub(super) struct Coding {
    pub actions: Actions,
    pub planes: Planes,
    /// Against an opponent, the agent plays this side and observes every position.
    pub agent: Option<Side>,
}

/// Buffers are the caller's room for all the games of a batch, one game after another. Every number
/// in them is written.
#[derive(Debug)]
pub struct Buffers<'a> {
    /// Each game takes the product of [`Batch::shape`](super::Batch::shape).
    pub observations: &'a mut [u8],
    /// Each game takes [`Batch::action_count`](super::Batch::action_count) numbers, of which those
    /// of its legal actions are 1.
    pub masks: &'a mut [i8],
    /// Each game takes one number, which is 0 if White is to act and 1 if Black is.
    pub turns: &'a mut [i8],
}

impl<'a> Buffers<'a> {
    /// Fails unless each buffer has just the room for `games` games.
    pub(super) fn check(&self, coding: &Coding, games: usize) -> Result<()> {
        for (name, given, each) in [
            ("observations", self.observations.len(), coding.planes.len()),
            ("masks", self.masks.len(), coding.actions.count()),
            ("turns", self.turns.len(), 1),
        ] {
            if given != games * each {
                let [given, needed] = [given, games * each].map(grouped);
                let message =
                    format!("`{name}` has room for {given} numbers, and must have {needed}");
                let error = Diagnostic::error(Code::OutOfRange, message);
                return Err(error
                    .help(format!("each game takes {}", grouped(each)))
                    .into());
            }
        }
        Ok(())
    }

    /// Splits them into parts of `games` games each.
    pub(super) fn in_parts(
        self,
        coding: &Coding,
        games: usize,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let observations = self.observations.chunks_mut(games * coding.planes.len());
        let masks = self.masks.chunks_mut(games * coding.actions.count());
        let all = observations.zip(masks).zip(self.turns.chunks_mut(games));
        all.map(|((observations, masks), turns)| Self {
            observations,
            masks,
            turns,
        })
    }
}
