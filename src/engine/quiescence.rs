//! Searches past the horizon: it plays captures out, and answers a threat once, before it trusts the evaluation.

use super::{
    ordering::pick,
    piece_values::MAN,
    score::{DECIDED, WIN},
    search::{MAX_PLY, Search, Stopped},
    window::Window,
};
use crate::{
    movegen::{State, Storage},
    rules::Goal,
};

/// Limits the work of one quiescence search. Where both sides can always capture, it would never
/// end.
const WORK_PAST_ONE_HORIZON: u64 = 1 << 11;

impl<const N: usize, S: Storage> Search<'_, N, S> {
    /// Runs the quiescence search. A side that is threatened with a capture tries all its moves, if it
    /// `answers_threats`, which holds until one side has had a choice.
    #[inline(always)]
    pub(super) fn quiesce(
        &mut self,
        state: &State<N, S>,
        answers_threats: bool,
        ply: usize,
        window: Window,
    ) -> Result<i32, Stopped> {
        self.generator.instructions.with_popcount_if_narrow::<N, _>(
            #[inline(always)]
            move || self.quiesce_node(state, answers_threats, ply, window),
        )
    }

    #[inline(always)]
    fn quiesce_node(
        &mut self,
        state: &State<N, S>,
        answers_threats: bool,
        ply: usize,
        mut window: Window,
    ) -> Result<i32, Stopped> {
        self.begin_node(ply)?;
        if let Some(score) = self.settled_score(state, ply)? {
            return Ok(score);
        }
        let generator = self.generator;
        let jumpers = generator.jumpers(state);
        let can_capture = !jumpers.is_empty();
        if !can_capture && !generator.has_quiet_move(state) && !generator.can_huff(state) {
            return Ok(self.final_score(state, ply));
        }
        let is_quiet = !(can_capture || answers_threats && generator.can_capture(&state.turned()));
        let is_spent = ply >= MAX_PLY || self.work - self.work_at_horizon > WORK_PAST_ONE_HORIZON;
        if is_quiet || is_spent || generator.has_only_captures {
            return Ok(self.scores.get_or(
                state.hash(),
                #[inline(always)]
                || self.evaluator.score(state),
            ));
        }
        let jumps = generator.list_moves_with(state, jumpers, &mut self.frames[ply].moves);
        if !self.count_listing(jumps.ok()) {
            return Ok(self.score_unlisted(state, ply));
        }
        let mut best = -WIN;
        if can_capture && !generator.must_capture {
            best = self.stand_pat(state, ply);
            window.alpha = window.alpha.max(best);
        }
        let count = self.frames[ply].moves.len();
        if count == 0 {
            return Ok(self.final_score(state, ply));
        }
        if count > 1 {
            self.history.order(state, &mut self.frames[ply]);
        }
        for nth in 0..count {
            if best >= window.beta {
                break;
            }
            let frame = &mut self.frames[ply];
            let mv = frame.moves[if count > 1 {
                pick(&mut frame.order, nth)
            } else {
                0
            }];
            let child = self.make(state, &mv, ply);
            let score = -self.quiesce(
                &child,
                answers_threats && count == 1,
                ply + 1,
                window.negated(),
            )?;
            self.referee.pop();
            best = best.max(score);
            if !window.is_null() && score > window.alpha {
                self.record_line(ply, mv);
                window.alpha = score;
            }
        }
        Ok(best)
    }

    /// Scores declining to capture, and keeps only the captures among the moves at `ply`.
    #[inline(never)]
    fn stand_pat(&mut self, state: &State<N, S>, ply: usize) -> i32 {
        let generator = self.generator;
        self.frames[ply]
            .moves
            .retain(|mv| mv.is_capture() && !mv.penalties().is_offence);
        // Under the huff, to stand pat is to give up a piece.
        let is_huffed = S::HAS_KINDS && generator.has_huff && generator.goal != Goal::Giveaway;
        self.evaluator.score(state) - if is_huffed { MAN } else { 0 }
    }

    /// Scores a position that has too many captures to list: its evaluation, plus the longest
    /// capture that was found. It is never a decided score.
    #[cold]
    pub(super) fn score_unlisted(&mut self, state: &State<N, S>, ply: usize) -> i32 {
        let taken = self.frames[ply]
            .moves
            .iter()
            .map(|mv| mv.taken.len())
            .max()
            .unwrap_or(1) as i32;
        let gain = if self.generator.goal == Goal::Giveaway {
            -MAN * taken
        } else {
            MAN * taken
        };
        (self.evaluator.score(state) + gain).clamp(-DECIDED / 2, DECIDED / 2)
    }
}
