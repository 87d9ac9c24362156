//! Scores the nodes that need no search: those that the rules have ended, and those that are in tables.

use super::{
    endings::sure_score,
    score::WIN,
    search::{Search, Stopped},
    stored_endings::score_of,
};
use crate::{
    movegen::{State, Storage},
    rules::Side,
    tablebase::{Probe, Reader},
};

/// A probe of the files counts as this much work.
const WORK_OF_PROBE: u64 = 32;

impl<const N: usize, S: Storage> Search<'_, N, S> {
    /// Gives the score of a position that a win, a draw rule or a table has settled.
    #[inline(always)]
    pub(super) fn settled_score(
        &mut self,
        state: &State<N, S>,
        ply: usize,
    ) -> Result<Option<i32>, Stopped> {
        let may_be_settled = self.generator.has_win_lines
            || self.referee.may_be_drawn()
            || self.endings.is_some()
            || self.files.is_some_and(|files| files.may_have(state));
        if !may_be_settled {
            return Ok(None);
        }
        self.generator.instructions.with_popcount_if_narrow::<N, _>(
            #[inline(always)]
            || self.look_for_score(state, ply),
        )
    }

    #[inline(always)]
    fn look_for_score(&mut self, state: &State<N, S>, ply: usize) -> Result<Option<i32>, Stopped> {
        if let Some(end) = self.generator.decision(state) {
            return Ok(Some(score_of_end(end.winner, state, ply)));
        }
        // A line that comes back to a position can come back again, so once is as good as a draw.
        if self.referee.earlier_occurrences() > 0 && !self.forgives_repeat(ply) {
            return Ok(Some(0));
        }
        if self.referee.counted_draw().is_some() {
            return Ok(Some(if self.generator.has_move(state) {
                0
            } else {
                self.final_score(state, ply)
            }));
        }
        if let Some(endings) = self.endings
            && let Some(value) = endings.probe(state)
            && let Some(score) = sure_score(value, &self.referee, ply)
        {
            return Ok(Some(score));
        }
        match self.files {
            Some(files) if files.may_have(state) => self.score_in(files, state, ply),
            _ => Ok(None),
        }
    }

    /// Gives the score that the files prove. Captures are left to the search, which follows them as the files would.
    #[inline(never)]
    fn score_in(
        &mut self,
        files: &Reader<N, S>,
        state: &State<N, S>,
        ply: usize,
    ) -> Result<Option<i32>, Stopped> {
        if self.generator.must_capture && self.generator.can_capture(state)
            || !self.generator.has_move(state)
        {
            return Ok(None);
        }
        // A block that must be read takes as long as hundreds of nodes.
        self.work += WORK_OF_PROBE;
        match files.probe(&self.referee) {
            Ok(probe) => Ok(probe.and_then(Probe::result).map(|it| score_of(it, ply))),
            Err(error) => {
                self.fault = Some(error);
                Err(Stopped)
            }
        }
    }

    /// Says whether a position that has stood before is still to be searched, and not scored as a
    /// draw.
    #[cold]
    fn forgives_repeat(&self, ply: usize) -> bool {
        self.timer.limits.forgives_repeats
            && !self.referee.has_stood_within(ply - 1)
            && self.referee.draw().is_none()
    }

    /// Scores a position that has no legal move.
    #[cold]
    pub(super) fn final_score(&self, state: &State<N, S>, ply: usize) -> i32 {
        score_of_end(self.generator.winner_without_moves(state), state, ply)
    }
}

fn score_of_end<const N: usize, S: Storage>(
    winner: Option<Side>,
    state: &State<N, S>,
    ply: usize,
) -> i32 {
    let win = WIN - ply as i32;
    winner.map_or(0, |winner| if winner == state.side { win } else { -win })
}
