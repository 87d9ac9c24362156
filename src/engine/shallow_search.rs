//! Searches a few plies and keeps nothing, to give the solver a guess at each of millions of
//! positions.

use super::{Options, evaluate::Evaluator, score::DECIDED};
use crate::{
    Variant,
    movegen::{Generator, RawMove, State, Storage},
    rules::Verdict,
};

/// Limits the nodes of one search. Where both sides can always capture, it would never end.
const MAX_NODES: u32 = 400;
const MAX_JUMPS_IN_NODE: u32 = 1 << 8;

pub(crate) struct ShallowSearch<const N: usize, S: Storage> {
    generator: Generator<N, S>,
    evaluator: Evaluator<N>,
    spare_lists: Vec<Vec<RawMove<N, S>>>,
    nodes: u32,
}

impl<const N: usize, S: Storage> ShallowSearch<N, S> {
    pub fn new(variant: &Variant, generator: &Generator<N, S>) -> Self {
        Self {
            generator: generator.clone().within(MAX_JUMPS_IN_NODE),
            evaluator: Evaluator::new(variant, generator.flat(), Options::default(), None),
            spare_lists: Vec::new(),
            nodes: 0,
        }
    }

    /// Scores a position for the side to move, in hundredths of a man.
    pub fn score(&mut self, state: &State<N, S>, depth: u32) -> i32 {
        self.nodes = 0;
        self.search(state, depth, -DECIDED, DECIDED)
    }

    fn search(&mut self, state: &State<N, S>, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        match self.generator.verdict(state) {
            Verdict::Ongoing => {}
            Verdict::Draw => return 0,
            won if won == Verdict::won_by(state.side) => return DECIDED,
            _ => return -DECIDED,
        }
        let is_unsettled = !self.generator.has_only_captures && self.generator.can_capture(state);
        if self.nodes > MAX_NODES || (depth == 0 && !is_unsettled) {
            return self.evaluator.score(state);
        }
        let mut moves = self.spare_lists.pop().unwrap_or_default();
        let is_listed = self.generator.list_moves(state, &mut moves).is_ok();
        if !is_listed || (depth == 0 && !self.generator.must_capture) {
            alpha = alpha.max(self.evaluator.score(state));
            moves.retain(|mv| is_listed && mv.is_capture());
        }
        let next_depth = depth.saturating_sub((moves.len() > 1).into());
        for mv in &moves {
            if alpha >= beta {
                break;
            }
            let next = self.generator.play(state, mv);
            alpha = alpha.max(-self.search(&next, next_depth, -beta, -alpha));
        }
        self.spare_lists.push(moves);
        alpha
    }
}
