//! Searches the root by iterative deepening, a ply deeper each time, with aspiration windows.

use super::{
    Score, SearchResult,
    score::{WIN, plies_to_proof},
    search::{Search, Stopped},
    window::Window,
};
use crate::{
    Move,
    movegen::{RawMove, State, Storage},
};

/// An iteration first looks this far to each side of the last one's score.
const ASPIRATION: i32 = 16;

impl<const N: usize, S: Storage> Search<'_, N, S> {
    /// Searches at each depth from `first_depth` on, until it reaches a limit.
    pub(super) fn deepen(
        &mut self,
        root: &State<N, S>,
        moves: &mut [RawMove<N, S>],
        first_depth: u32,
        found: &mut SearchResult,
        report: &mut dyn FnMut(&SearchResult),
    ) {
        let limits = self.timer.limits;
        for depth in first_depth..=limits.depth {
            let result = self.search_with_aspiration(root, moves, depth, found);
            found.nodes = self.timer.nodes_of_all(self.nodes);
            found.time = self.timer.started.elapsed();
            if let Err(Stopped) = result {
                break;
            }
            self.timer.note_iteration(depth);
            report(found);
            let is_forced = moves.len() == 1 && !limits.is_analysis && depth >= 4;
            let is_decided = plies_to_proof(found.score.0)
                .is_some_and(|plies| plies.unsigned_abs() + 4 <= depth);
            if is_forced || is_decided || self.timer.should_not_go_deeper(found.nodes) {
                break;
            }
        }
    }

    /// Searches in a window around the last score, and widens it until the new score is inside.
    fn search_with_aspiration(
        &mut self,
        root: &State<N, S>,
        moves: &mut [RawMove<N, S>],
        depth: u32,
        found: &mut SearchResult,
    ) -> Result<(), Stopped> {
        let mut margin = if depth < 4 { 2 * WIN } else { ASPIRATION };
        let around = |score: i32, margin: i32| Window {
            alpha: (score - margin).max(-WIN),
            beta: (score + margin).min(WIN),
        };
        let mut window = around(found.score.0, margin);
        loop {
            let score = self.search_root(root, moves, depth, window, found)?;
            margin *= 3;
            match score {
                _ if score <= window.alpha => window.alpha = around(score, margin).alpha,
                _ if score >= window.beta => window.beta = around(score, margin).beta,
                _ => return Ok(()),
            }
        }
    }

    /// Searches each root move once. It records each better move as it is found, so that an
    /// iteration cut short is not wasted.
    fn search_root(
        &mut self,
        root: &State<N, S>,
        moves: &mut [RawMove<N, S>],
        depth: u32,
        mut window: Window,
        found: &mut SearchResult,
    ) -> Result<i32, Stopped> {
        let mut best = -WIN;
        for index in 0..moves.len() {
            let mv = moves[index];
            let score = self.search_move(root, &mv, index, depth as i32 - 1, 0, window)?;
            best = best.max(score);
            if score > window.alpha {
                moves[..=index].rotate_right(1);
                found.line = [mv]
                    .iter()
                    .chain(self.line_after_root())
                    .map(|&mv| Move::new(found.position.variant(), mv))
                    .collect();
                found.score = Score(score);
                found.depth = depth;
                window.alpha = score;
                if score >= window.beta {
                    break;
                }
            }
        }
        Ok(best)
    }
}
